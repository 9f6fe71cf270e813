"""One open procedure: its setup, board, odds and prompt."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QProgressBar, QSizePolicy

from storyteller_screen.model import runs, settings, setups
from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.records import Character, Clock, Encounter, Kept, Line, OwnCondition, Run, Scene, Settings
from storyteller_screen.model.standing import Standing
from storyteller_screen.rules.boards import Ladder, Note, Piece
from storyteller_screen.rules.drafts import Draft
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, slots
from storyteller_screen.rules.prompts import AskRoll
from storyteller_screen.rules.words import percent
from storyteller_screen.ui.boards.tables import Chances
from storyteller_screen.ui.boards.view import BoardView
from storyteller_screen.ui.desk import Desk, Panel
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import ENTER_KEYS, Action, Button, Chip, ChipRow, pop_menu
from storyteller_screen.ui.widgets.dialogs import ask_text
from storyteller_screen.ui.widgets.layouts import Scroll, column, holding, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.text import Label, set_tip, shortened
from storyteller_screen.ui.widgets.timing import timer
from storyteller_screen.ui.wizard.cards import Card, Cards
from storyteller_screen.ui.wizard.forecast import Forecast, forecaster, summary
from storyteller_screen.ui.wizard.form import SetupForm
from storyteller_screen.ui.wizard.prompt import PromptCard
from storyteller_screen.ui.wizard.stages import Stages
from storyteller_screen.ui.worker import Job

_MOST_LATEST = 9  # journal lines of the last answer
_ROOMY = (520, 520)  # pixels at 100%; in less, the prompt shrinks and the ruling is left to “Read the rule”
_QUICK, _FRAME = 0.003, 0.016  # seconds
_PATIENCE = 200  # milliseconds before slow odds show their progress


def _true_pieces(now: Standing) -> Sequence[Piece]:
    """A board works out its figures without the Storyteller's adjustments, so they give way to the prompt's."""
    rolls = now.prompt.rolls if isinstance(now.prompt, AskRoll) else ()
    adjusted = now.run.adjustments.applied(rolls)
    if all((mine.bonus, mine.doomed) == (roll.bonus, roll.doomed) for mine, roll in zip(adjusted, rolls, strict=True)):
        return now.board.pieces
    pieces = [
        replace(piece, needs="", rungs=tuple(replace(rung, needs="") for rung in piece.rungs))
        if isinstance(piece, Ladder)
        else piece
        for piece in now.board.pieces
    ]
    return [
        Note("The prompt and the outcomes’ chances include your adjustments. The other figures do not.", "faint"),
        *pieces,
    ]


class Wizard(Panel):
    watches = (Character, Settings, Kept, OwnCondition, Encounter, Clock, Scene)

    def __init__(self, desk: Desk, first: Standing) -> None:
        super().__init__(desk)
        self.run_id = first.run.id
        self.now = first
        self.forecast = Forecast()
        self._job: Job[Any] | None = None
        self._odds_are_slow = False  # if so, the answer is painted first and the odds follow
        self._unfolded: bool | None = None  # until the Storyteller says, it folds at the first answer
        rulebook = self.campaign.rulebooks[first.procedure.rulebook]
        self._entry = next(entry for entry in rulebook.entries if entry.id == first.procedure.rule)

        self.title, self._stages = Label(look="title"), Stages(first.procedure.summary)
        self._fold = Button("", self._toggle_setup, "quiet")
        self._save = Button("Save…", self._ask_name, "quiet")
        self._more = Button("More fields", self._toggle_more, "quiet")
        self.form = SetupForm(self.campaign, self._edit_setup)
        fields = {name: slot.field for name, slot in slots(first.procedure.setup).items()}
        self._cards = [
            (name, field, Cards()) for name, field in fields.items() if isinstance(field, Choice) and field.cards
        ]
        self.board = BoardView()
        self.odds_line = Label(tone="faint", wrap=True)
        self._progress = QProgressBar()
        self._progress.setRange(0, 0)
        self._progress.setTextVisible(False)
        self._working = holding(
            row(Label("Working out the odds", "faint"), (self._progress, 1), Button("Stop", self._stop_odds, "link"))
        )
        self._slow = timer(self, _PATIENCE, self._working.show)
        self.latest = Label(wrap=True)
        self.prompt = PromptCard(self.campaign, self.run_id)
        self._ruling = Label(tone="faint", look="small")
        self._change = Button("Change", self._offer_house_rules, "link")
        ours = Label("Our ruling", "accent", "small")
        ours.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._ruling_line = holding(row(ours, self._ruling, self._change, None))
        self._change.setProperty("look", "small")
        self._footer = ChipRow()

        read = Button("Read the rule", self._read_rule, "link")
        head = column(
            row((self.title, 1), Label(rulebook.title, "faint"), read, gap=4),
            row((self._stages, 1), self._more, self._save, self._fold, gap=0),
            gap=0,
        )
        middle = holding(
            column(
                self.form,
                *(cards for _, _, cards in self._cards),
                self.board,
                self.odds_line,
                self._working,
                None,
                gap=10,
            )
        )
        self._scroll = Scroll(middle)
        self.setLayout(
            box := column(head, (self._scroll, 1), self.latest, self.prompt, self._ruling_line, self._footer, gap=4)
        )
        box.setContentsMargins(14, 6, 14, 4)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._add_keys()

    def _add_keys(self) -> None:
        keys: dict[str, Action] = {
            "Alt+Left": partial(runs.back, self.campaign, self.run_id),
            "Alt+S": self._toggle_setup,
            "Alt+R": self._read_rule,
            "Alt+O": self._offer_outcomes,
            "Alt+P": self._toggle_shown,
            "Alt+A": self._again,
            **{f"Alt+{place + 1}": partial(self._take_offer, place) for place in range(9)},
        }
        for key, action in keys.items():
            shortcut = QShortcut(QKeySequence(key), self)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(partial(attempt, self, action))

    def cares_about(self, changed: Changed) -> bool:
        records = [edit.record for edit in changed.edits]
        # A setup may be filled from someone's latest roll.
        rolled = not self.now.run.begun and any(isinstance(record, Line) and record.throw for record in records)
        return super().cares_about(changed) or rolled or any(record.id == self.run_id for record in records)

    def refresh(self) -> None:
        run = self.campaign.get(Run, self.run_id)
        if run is None:
            self._stop_odds()
            return
        focus = self.window().focusWidget()
        moved_on = (run.played, run.answers) != (self.now.run.played, self.now.run.answers)
        answering = focus is not None and (self.prompt.isAncestorOf(focus) or (moved_on and self.isAncestorOf(focus)))
        self.now = now = Standing(self.campaign, run)
        if moved_on:
            self._unfolded = None
        self._stop_odds()
        self.forecast = Forecast()
        delay = _FRAME if self._odds_are_slow else 0
        self._job = job = self.desk.worker.submit(forecaster(now), self._show_forecast, self._show_trouble, delay)
        self._slow.start()
        if answering and moved_on:
            self.prompt.setFocus()  # or hiding the focused field would send the focus wandering
        self._show_frame()
        if not delay:
            self.desk.worker.hurry(job)
        if job.wanted:
            self._show_odds()
        if answering and (moved_on or not focus.isVisible()):
            self.prompt.take_focus()

    @property
    def _setup_open(self) -> bool:
        return not self.now.run.begun if self._unfolded is None else self._unfolded

    def _show_frame(self) -> None:
        now, run = self.now, self.now.run
        self.prompt.cramped = self._is_cramped()
        self.title.setText(now.title)
        self._stages.show_stages(now.board.stages, now.board.stage)
        self._fold.set_text("Setup ▲" if self._setup_open else "Setup ▼")
        self._save.setVisible(self._setup_open)
        if self._setup_open:
            self.form.show_standing(now)
        self.form.setVisible(self._setup_open)
        self._more.setVisible(self._setup_open and self.form.has_more)
        self._more.set_text("Fewer fields" if self.form.more else "More fields")
        self.latest.setText(shortened(" · ".join(line.text for line in now.latest_lines[-_MOST_LATEST:]), 260))
        self.latest.setVisible(bool(self.latest.text()))
        rules = {rule.id: rule for rule in self.campaign.rulebooks[now.procedure.rulebook].house_rules}
        rulings = [*(rules[id_].options[now.house[id_]] for id_ in self._entry.house_rules), *self._entry.rulings]
        self._ruling.setText(rulings[0] if rulings else "")
        set_tip(self._ruling, "\n".join(rulings))
        self._change.set_text("Change" if self._entry.house_rules else "All rulings")
        self._ruling_line.setVisible(bool(rulings) and not self.prompt.cramped)
        undecided = not (now.state.outcome or now.over) and len(now.procedure.outcomes_of(now.setup)) > 1
        chips = {
            Chip("‹ Back", partial(runs.back, self.campaign, self.run_id), "quiet", "Alt+Left"): run.begun,
            Chip(
                "Overrule…" if self.prompt.cramped else "Rule an outcome…", self._offer_outcomes, "quiet", "Alt+O"
            ): undecided,
            Chip("Odds…", partial(self.desk.open, f"odds:{self.run_id}"), "quiet"): now.procedure.odds,
            Chip("✓ Shown to players" if run.shown else "Show to players", self._toggle_shown, "quiet", "Alt+P"): True,
            Chip("Set aside", partial(runs.set_aside, self.campaign, self.run_id, True), "quiet"): not now.over,
            Chip("End", partial(runs.close, self.campaign, self.run_id), "quiet"): not now.over,
        }
        self._footer.show_chips([chip for chip, offered in chips.items() if offered])

    def _show_forecast(self, forecast: Forecast) -> None:
        self._stop_odds()
        self._odds_are_slow = self._job is not None and self._job.took > _QUICK
        self.forecast = forecast
        self._show_odds()

    def _show_trouble(self, trouble: str) -> None:
        self._show_forecast(Forecast(trouble=trouble))

    def _show_odds(self) -> None:
        now, overall = self.now, self.forecast.overall
        listed = {outcome.id: outcome for outcome in now.procedure.outcomes_of(now.setup)}
        possible = [*(overall.chances if overall else ()), *filter(None, [now.state.outcome])]
        outcomes = listed | {id_: now.procedure.outcome(now.setup, id_) for id_ in possible}
        chances = Chances(list(outcomes.values()), overall.chances if overall else None, now.state.outcome)
        self.board.show_board(_true_pieces(now), chances)
        laddered = any(isinstance(piece, Ladder) for piece in now.board.pieces)
        self.odds_line.setText(summary(now, overall, with_outcomes=not laddered) if overall else self.forecast.trouble)
        self.odds_line.setVisible(bool(self.odds_line.text()))
        for name, field, cards in self._cards:
            cards.show_cards(self._cards_of(name, field) if self._setup_open else [])
            cards.setEnabled(not now.run.begun or (field.anytime and not now.over))
        self.prompt.show_standing(now, self.forecast)

    def _cards_of(self, name: str, field: Choice) -> list[Card]:
        if not field.applies(self.now.setup, self.now.house):
            return []
        chances = {id_: percent(chance) for (of, id_), chance in self.forecast.cards.items() if of == name}
        chosen = getattr(self.now.setup, name)
        return [
            Card(
                label,
                field.cards.get(id_, ""),
                chances.get(id_, ""),
                partial(self._choose_card, name, id_),
                id_ == chosen,
            )
            for id_, label in field.options.items()
        ]

    def _stop_odds(self) -> None:
        if self._job:
            self._job.cancel()
        self._slow.stop()
        self._working.hide()

    def _edit_setup(self, draft: Draft) -> None:
        if self.campaign.get(Run, self.run_id):
            runs.edit_setup(self.campaign, self.run_id, draft)

    def _choose_card(self, field: str, option: str) -> None:
        self._edit_setup(self.now.run.draft | {field: option})
        self.prompt.take_focus()

    def _toggle_setup(self) -> None:
        """From the prompt, it first moves into an open setup; from there, it folds it."""
        focus = self.window().focusWidget()
        entering = self._setup_open and self.prompt.isAncestorOf(focus) and not self._fold.underMouse()
        self._unfolded = entering or not self._setup_open
        self._show_frame()
        self._show_odds()
        editors = [editor.widget for editor in self.form.editors.values() if editor.widget.isEnabled()]
        editors[0].setFocus(Qt.FocusReason.TabFocusReason) if self._unfolded and editors else self.prompt.take_focus()

    def _toggle_more(self) -> None:
        self.form.more = not self.form.more
        self._show_frame()

    def _ask_name(self) -> None:
        ask_text(
            self, "Save this setup as", "Save", partial(setups.save, self.campaign, self.run_id), self.now.run.title
        )

    def _read_rule(self) -> None:
        self.desk.open(f"rule:{self._entry.id}")

    def _toggle_shown(self) -> None:
        runs.toggle_shown(self.campaign, self.run_id)

    def _again(self) -> None:
        if not self.now.over:
            raise Refusal("Finish or end this run first.")
        runs.again(self.campaign, self.run_id)

    def _take_offer(self, place: int) -> None:
        if self.now.prompt and place < len(self.now.prompt.offers):
            runs.take_offer(self.campaign, self.run_id, self.now.prompt.offers[place])

    def _offer_outcomes(self) -> None:
        outcomes = self.now.procedure.outcomes_of(self.now.setup)
        items = [(each.label, partial(runs.overrule, self.campaign, self.run_id, each.id)) for each in outcomes]
        pop_menu(self.prompt, items, self.prompt.mapToGlobal(self.prompt.rect().topLeft()))

    def _offer_house_rules(self) -> None:
        rulebook = self.campaign.rulebooks[self.now.procedure.rulebook]
        items: list[tuple[str, Action] | None] = []
        for rule in rulebook.house_rules:
            if rule.id in self._entry.house_rules:
                for option, words in rule.options.items():
                    choose = partial(settings.set_house_rule, self.campaign, rulebook.id, rule.id, option)
                    items.append((f"{'✓' if self.now.house[rule.id] == option else '    '} {words}", choose))
                items.append(None)
        pop_menu(self._change, [*items, ("Read all our rulings", self._read_rule)]) if items else self._read_rule()

    def _is_cramped(self) -> bool:
        return self.height() < px(_ROOMY[1]) or self.width() < px(_ROOMY[0])

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_cramped() != self.prompt.cramped:
            self.invalidate()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The prompt takes it, unless the run is about someone who has yet to be named."""
        self.freshen()
        subject = self.form.editors.get(("", 0, "who"))
        unnamed = subject and getattr(subject.slot.field, "pick", "") == "nobody" and "who" not in self.now.run.draft
        if subject and unnamed and not self.now.run.begun and self._setup_open:
            subject.widget.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.prompt.take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a setup field, once that has taken it, goes back to the prompt."""
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape):
            self.prompt.take_focus()
        else:
            super().keyPressEvent(event)
