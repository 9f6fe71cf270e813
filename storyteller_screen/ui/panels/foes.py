"""The Foes panel: those kept for reuse and those outside the encounter, ready to be sent in."""

from functools import partial

from storyteller_screen.model import foes
from storyteller_screen.model.records import Character, Encounter, OwnCondition, Settings
from storyteller_screen.rules.words import listed, read_number
from storyteller_screen.ui.desk import Desk, Panel
from storyteller_screen.ui.panels import character_verbs as verbs
from storyteller_screen.ui.panels.character_entry import Question
from storyteller_screen.ui.panels.character_list import CharacterList, Verb
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.notices import attempt


def install(desk: Desk) -> None:
    desk.add_panel("foes", "Foes", "Ctrl+E", FoesPanel)
    desk.add_command("Make a foe…", "Play", partial(ask_for_foe, desk), keywords="new add monster npc enemy")
    keys = {"Enter": "Add one to the encounter", "5, then Enter": "Add five; 5h adds them hidden"}
    verbs.list_keys(desk, "Foes", _VERBS, keys)


def ask_for_foe(desk: Desk) -> None:
    from storyteller_screen.ui.panels.foes_form import FoeForm

    FoeForm(desk)


def _send_in(desk: Desk, ids: list[str], typed: str) -> None:
    """`typed` is how many, followed by h or "hidden" if they are to be hidden."""
    amount, letter, rest = typed.lower().partition("h")
    hidden = bool(letter) and "idden".startswith(rest.strip())
    sent = foes.send_in(desk.campaign, ids, read_number((amount.strip() or "1") if hidden else typed), hidden=hidden)
    desk.tell(f"In the encounter: {listed([foe.name[:40] + ' (hidden)' * foe.hidden for foe in sent])}.")


def _ask_how_many(rows: CharacterList, typed: str = "1") -> None:
    rows.ask(Question(lambda _: "How many? 5h for hidden", partial(_send_in, rows.desk, rows.chosen_ids())), typed)


def _ask_afresh(rows: CharacterList) -> None:
    _ask_how_many(rows)
    rows.entry.field.selectAll()


NEW_FOE = Verb("N", "Make a foe…", lambda rows: ask_for_foe(rows.desk))
_VERBS = (
    Verb("A", "Add to the encounter…", _ask_afresh),
    NEW_FOE,
    verbs.SHEET,
    verbs.HIDE,
    verbs.KEEP,
    verbs.END_CONDITION,
    verbs.DELETE,
)


class _Reserve(CharacterList):
    def type_digit(self, digit: str) -> None:
        _ask_how_many(self, digit)


class FoesPanel(Panel):
    watches = (Character, Encounter, Settings, OwnCondition)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.rows = _Reserve(desk, "Foes", _VERBS, "No foes in reserve. Press N here to make one.")
        self.rows.opened.connect(self._send_one)
        new = Button("New foe", partial(ask_for_foe, desk), name="Make a foe (N)")
        add = Button("Add…", partial(_ask_afresh, self.rows), name="Add the selected foes to the encounter (A)")
        more = Button("More", lambda: self.rows.open_menu(more), "quiet", name="All that can be done with foes")
        self.setLayout(column(row(new, add, None, more, gap=4), (self.rows, 1), gap=2, margin=5))
        self.setFocusProxy(self.rows)

    def refresh(self) -> None:
        self.rows.show_characters(foes.in_reserve(self.campaign))

    def _send_one(self) -> None:
        attempt(self, lambda: _send_in(self.desk, self.rows.chosen_ids(), "1"))
