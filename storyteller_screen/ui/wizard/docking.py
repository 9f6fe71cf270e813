"""A dock for each open procedure, coming and going with its record."""

from contextlib import suppress
from functools import partial
from itertools import count

from PySide6.QtCore import QObject

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Run
from storyteller_screen.model.campaign.store import Edit
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.search.searcher import searcher_of
from storyteller_screen.ui.shell.docks import HOME
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.widgets.buttons import Chip
from storyteller_screen.ui.widgets.text import shortened
from storyteller_screen.ui.widgets.timing import timer

with on_first_use():
    from storyteller_screen.model.runs import runs, setups
    from storyteller_screen.model.runs.unplayable import title_of
    from storyteller_screen.model.runs.view import RunView, view_if_playable
    from storyteller_screen.ui.wizard.footer import toggle_shown
    from storyteller_screen.ui.wizard.unplayable import UnplayableRun
    from storyteller_screen.ui.wizard.wizard import Wizard

_PREFIX = "run-"
_RETITLING = 150  # milliseconds


def install(context: WindowContext) -> None:
    Wizards(context)


def _tab_words(now: RunView) -> str:
    return " · ".join(filter(None, (shortened(now.title, 28), "done" if now.over else now.shown_board.status)))


def _is_joined(edit: Edit) -> bool:
    """A run under way has gained a row, as an interlude does when an activity is started."""
    before, after = edit.before, edit.after
    if not (isinstance(before, Run) and isinstance(after, Run) and before.begun and before.played == after.played):
        return False
    lists = {name: rows for name, rows in after.draft.items() if isinstance(rows, list | tuple)}
    return any(len(rows) > len(before.draft.get(name, ())) for name, rows in lists.items())


class Wizards(QObject):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context, self._campaign = context, context.campaign
        self._latest = ""
        self._in_sight = self._campaign.is_at_a_prompt  # which no layout says, after a crash
        self._covered = HOME  # the panel that was in front before any wizard
        self._opened_over: dict[str, str] = {}  # by run, the dock to go back to
        with suppress(ValueError):  # none is open, or one has an id that tells no time
            self._latest = max(self._open_runs().values(), key=lambda run: run.touched).id
        context.add_link("start", self._start)
        context.add_link("start-as", lambda target: self._start(*reversed(target.split("/", 1))))
        context.add_link("setup", lambda id_: setups.start_saved(self._campaign, id_))
        context.add_link("run", self._resume)
        context.add_command("Back to the open procedure", "Play", self._return, keywords="wizard prompt")
        context.add_command("Show this board to the players, or hide it", "Play", self._toggle_shown)
        self._retitling = timer(self, _RETITLING, self._retitle)
        context.closing.connect(self._retitling.stop)
        searcher_of(context).games_loaded.connect(self._retitle)
        context.changed.connect(self._follow)
        context.docks.laid_out.connect(self._place_all)
        context.docks.settled.connect(self._note_front)
        for run in self._open_runs().values():
            self._add(run)

    def _open_runs(self) -> dict[str, Run]:
        return {run.id: run for run in self._campaign.all(Run) if not (run.aside or run.quick)}

    def _add(self, run: Run) -> None:
        # Qt remembers a place for every name that a dock ever had, so a few names are used again and again.
        taken = {dock.objectName() for dock in self._context.docks.all.values()}
        name = next(name for place in count() if (name := f"wizard-{place}") not in taken)
        end = Chip("End the run", lambda: runs.close(self._campaign, run.id), "plain")
        dock = self._context.add_dock(_PREFIX + run.id, self._title(run), partial(self._build, run.id), [end])
        dock.setObjectName(name)
        dock.dismissed.connect(partial(self._dismiss, run.id))

    def _title(self, run: Run) -> str:
        if run.title and run.procedure.partition(".")[0] in self._campaign.compiled.waiting:
            return shortened(run.title, 28)  # the rest follows once its game has loaded
        now = view_if_playable(self._campaign, run)
        return _tab_words(now) if now else f"▲ {shortened(title_of(self._campaign, run), 28)}"

    def _follow_wizard(self, now: RunView) -> None:
        if dock := self._context.docks.all.get(_PREFIX + now.run.id):
            dock.set_title(_tab_words(now))

    def _retitle(self) -> None:
        """A tab's words may follow from the sheets or from another run. A wizard in sight reports its own at once."""
        for run in self._open_runs().values():
            if dock := self._context.docks.all.get(_PREFIX + run.id):
                dock.set_title(self._title(run))

    def _build(self, run_id: str) -> Panel:
        now = view_if_playable(self._campaign, self._campaign.need(Run, run_id))
        return Wizard(self._context, now, self._follow_wizard) if now else UnplayableRun(self._context, run_id)

    def _place_all(self) -> None:
        """Open procedures belong to the campaign, so they show in every layout. One that is in front stays so."""
        docks = self._context.docks
        unplaced = [dock for id_, dock in docks.all.items() if id_.startswith(_PREFIX) and dock.isHidden()]
        front = docks.front_of(HOME)
        for dock in unplaced:
            docks.place(dock)
        if front and front.id != HOME and not front.id.startswith(_PREFIX) and not self._in_sight:
            front.raise_()
        elif latest := docks.all.get(_PREFIX + self._latest):
            latest.raise_()

    def _note_front(self) -> None:
        """A run that the Storyteller has turned to counts as the one last played."""
        docks = self._context.docks.all
        in_sight = [
            id_.removeprefix(_PREFIX) for id_, dock in docks.items() if id_.startswith(_PREFIX) and dock.in_front
        ]
        self._in_sight = bool(in_sight)
        if in_sight and self._latest not in in_sight:
            self._latest = in_sight[0]

    def _follow(self, changed: Changed) -> None:
        docks, open_runs = self._context.docks, self._open_runs()
        touched = [edit.record.id for edit in changed.edits if isinstance(edit.record, Run)]
        added = [id_ for id_ in touched if id_ in open_runs and _PREFIX + id_ not in docks.all]
        if open_runs:
            self._retitling.start()
        if added and (front := docks.front_of(HOME)) and not front.id.startswith(_PREFIX):
            self._covered = HOME if front.id == "sheet" else front.id  # there, one Enter too many would roll a check
            self._opened_over[added[0]] = self._covered
        for id_ in added:
            self._add(open_runs[id_])
            docks.restore_size()
            docks.place(docks.all[_PREFIX + id_])
        for id_ in touched:
            if id_ in open_runs:
                self._latest = id_
        joined = [edit.record.id for edit in changed.edits if edit.record.id in open_runs and _is_joined(edit)]
        if wanted := added or [id_ for id_ in joined if not docks.all[_PREFIX + id_].in_front]:
            self._latest = wanted[0]
            docks.reveal(_PREFIX + wanted[0])
        self._note_front()
        for id_ in touched:
            if id_ not in open_runs and _PREFIX + id_ in docks.all:
                behind = [each for each in docks.all if each.startswith(_PREFIX) and each != _PREFIX + id_]
                heirs = [self._opened_over.pop(id_, ""), *reversed(behind), self._covered, HOME]
                docks.remove(_PREFIX + id_, heirs)

    def _start(self, id_: str, way: str = "") -> None:
        context, preset = self._context, self._campaign.procedure(id_).ways.get(way, {})
        setups.start(self._campaign, id_, {**preset}, selected=context.selected, target=context.target)

    def _resume(self, run_id: str) -> None:
        if self._campaign.need(Run, run_id).quick:
            self._context.open("attack:")
            return
        runs.set_aside(self._campaign, run_id, False)
        self._latest = run_id
        self._context.show_panel(_PREFIX + run_id)

    def _current(self) -> str:
        if not (open_runs := list(self._open_runs())):
            raise Refusal(f"No procedure is open. Start one from the search box, with {key_name('Search')}.")
        return self._latest if self._latest in open_runs else open_runs[-1]

    def _return(self) -> None:
        """With none open, in a fight, it is the encounter's attack."""
        if self._campaign.encounter.combatants and not self._open_runs():
            self._context.open("attack:")
        else:
            self._resume(self._current())

    def _toggle_shown(self) -> None:
        toggle_shown(self._context, self._current())

    def _dismiss(self, run_id: str) -> None:
        """Closing a dock loses nothing: a run under way is only set aside."""
        run = self._campaign.get(Run, run_id)
        if run is None or not self._context.window.isVisible():
            return
        now = view_if_playable(self._campaign, run)
        if (now and now.over) or not run.begun:
            runs.close(self._campaign, run_id)
        else:
            runs.set_aside(self._campaign, run_id, True)
            self._context.tell("Set aside. It waits in Procedures.")
