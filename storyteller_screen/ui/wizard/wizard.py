"""One open procedure: its setup, board, odds and prompt."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent

from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import (
    Character,
    Clock,
    Encounter,
    Kept,
    Line,
    OwnCondition,
    Run,
    Scene,
    Settings,
)
from storyteller_screen.model.runs import last_answer, runs, setups
from storyteller_screen.model.runs.view import RunView, view_if_playable
from storyteller_screen.model.text.faults import on_fault
from storyteller_screen.rules.boards import Grid, Ladder, Note, Strip
from storyteller_screen.rules.drafts import Draft
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, slots
from storyteller_screen.rules.prompts import AskRoll
from storyteller_screen.rules.setups.places import Path
from storyteller_screen.rules.setups.roles import roles
from storyteller_screen.rules.words import percent
from storyteller_screen.ui.boards.tables import Chances
from storyteller_screen.ui.boards.view import BoardView
from storyteller_screen.ui.keys.keymap import first_key
from storyteller_screen.ui.keys.table import OFFERS
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Button, Chip, ChipRow
from storyteller_screen.ui.widgets.dialogs import ask_text
from storyteller_screen.ui.widgets.keys import bind_keys, is_enter
from storyteller_screen.ui.widgets.layouts import Scroll, column, holding, row
from storyteller_screen.ui.widgets.pointing import offer_card, offer_names
from storyteller_screen.ui.widgets.text import Label, shortened
from storyteller_screen.ui.wizard.cards import Card, Cards
from storyteller_screen.ui.wizard.corrections import Corrections
from storyteller_screen.ui.wizard.following import OddsFollower
from storyteller_screen.ui.wizard.footer import Footer
from storyteller_screen.ui.wizard.forecast import goal, summary
from storyteller_screen.ui.wizard.form import SetupForm
from storyteller_screen.ui.wizard.ladder_line import LadderLine
from storyteller_screen.ui.wizard.own_chances import OwnChances
from storyteller_screen.ui.wizard.prompt import PromptCard
from storyteller_screen.ui.wizard.ruling import RulingLine
from storyteller_screen.ui.wizard.sections import can_grow, noun_of
from storyteller_screen.ui.wizard.stages import Stages

_MOST_LATEST = 9  # journal lines of the last answer
_ROOMY = (520, 520)  # pixels at 100%; in less, the prompt shrinks and the ruling is left to “Read the rule”
_DICE_SHARE = 0.38  # of a cramped panel's height; a group's further lines scroll, and leave the rest to the board


def _new_row(before: RunView, now: RunView) -> Path:
    """The first that has joined a run under way, and has yet to be set up."""
    if not before.run.begun or before.run.played != now.run.played:
        return ()
    had = {each.path: len(each.value) for each in before.places if can_grow(each)}
    return next(
        ((*each.path, had[each.path]) for each in now.places if each.path in had and len(each.value) > had[each.path]),
        (),
    )


class Wizard(Panel):
    watches = (Character, Settings, Kept, OwnCondition, Encounter, Clock, Scene)

    def __init__(self, context: WindowContext, first: RunView, moved: Callable[[RunView], object]) -> None:
        super().__init__(context)
        self._moved = moved
        self.run_id = first.run.id
        self.now = first
        self._unfolded: bool | None = None  # until the Storyteller says, it folds at the first answer
        self._prompt_failed = False
        self.title, self._stages = Label(look="title"), Stages(first.procedure.summary)
        self._fold = Button("", self._toggle_setup, "quiet")
        self._save = Button("Save…", self._ask_name, "quiet")
        self.form = SetupForm(self.campaign, self._edit_setup)
        fields = {name: slot.field for name, slot in slots(first.procedure.setup).items()}
        self._carded = {name: field for name, field in fields.items() if isinstance(field, Choice) and field.cards}
        self.cards = {name: Cards() for name in self._carded}
        self.board, self.additions = BoardView(), ChipRow()
        self.inner_line = Label(tone="faint", look="small", wrap=True)
        self.corrections = Corrections(self.campaign, self.run_id)
        self.odds_line = Label(tone="faint", wrap=True)
        self.odds = OddsFollower(context.worker, self._show_odds)
        self.latest = Label(wrap=True)
        offer_names(self.latest)
        self.prompt = PromptCard(self.campaign, self.run_id, context.preferences)
        self._ruling = RulingLine(context, first.procedure)
        self._footer = Footer(context, self.run_id, self.prompt)
        self._lay_out()
        self._add_keys()
        context.watching_changed.connect(self._show_footer)

    def _lay_out(self) -> None:
        rulebook = self.campaign.rulebooks[self.now.procedure.rulebook]
        read = Button("Read the rule", self._ruling.read_rule, "link")
        offer_card(read, lambda: f"rule:{self.now.procedure.rule}")
        head = column(
            row((self.title, 1), Label(rulebook.title, "faint"), read, gap=4),
            row((self._stages, 1), self._save, self._fold, gap=0),
            gap=0,
        )
        cards = self.cards.values()
        self.inner_line.setAlignment(Qt.AlignmentFlag.AlignRight)
        beside = row(self.additions, (self.inner_line, 1))
        middle = Scroll(holding(column(self.form, *cards, self.board, self.odds_line, self.odds, None, gap=8)))
        self.ladder_line = LadderLine(middle, self.board)
        foot = (beside, self.latest, self.corrections, self.prompt, self._ruling, self._footer)
        self.setLayout(box := column(head, (middle, 1), *foot, gap=4))
        box.setContentsMargins(14, 6, 14, 4)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def _add_keys(self) -> None:
        offers = {id_: partial(self._take_offer, place) for place, id_ in enumerate(OFFERS)}
        in_setup = {key: partial(self._in_setup, action) for key, action in self.form.keys.items()}
        own = {
            "wizard.setup": self._toggle_setup,
            "wizard.rule": self._ruling.read_rule,
            "wizard.correct": self.corrections.offer,
            "wizard.rest": self.prompt.roll_the_rest,
        }
        bind_keys(self, {**own, **in_setup, **self._footer.keys, **offers})

    def cares_about(self, changed: Changed) -> bool:
        records = [edit.record for edit in changed.edits]
        if any(record.id == self.run_id for record in records):
            return True
        # A setup may be filled from someone's latest roll.
        rolled = not self.now.run.begun and any(isinstance(record, Line) and record.throw for record in records)
        if not (rolled or super().cares_about(changed)):
            return False
        # Most damage, turns and minutes leave a run under way exactly where it stood.
        in_play = self.isVisible() and self.now.run.begun and not self._setup_open
        now = view_if_playable(self.campaign, self.now.run) if in_play else None
        return now is None or now.position != self.now.position

    def refresh(self) -> None:
        run = self.campaign.get(Run, self.run_id)
        if run is None:
            self.odds.stop()
            return
        focus = self.window().focusWidget()
        moved_on = (run.played, run.answers) != (self.now.run.played, self.now.run.answers)
        answering = focus is not None and (self.prompt.isAncestorOf(focus) or (moved_on and self.isAncestorOf(focus)))
        now = view_if_playable(self.campaign, run)
        if now is None or now.procedure.setup is not self.now.procedure.setup:
            self.odds.stop()
            self.outdated.emit()
            return
        new_row = _new_row(self.now, now)
        self.now = now
        self._moved(now)
        if moved_on or new_row:
            self._unfolded = True if new_row else None
        self.odds.ask(now)
        box_stays = focus is self.prompt.entry and isinstance(now.prompt, AskRoll) and len(now.prompt.rolls) == 1
        if answering and moved_on and not box_stays:
            self.prompt.setFocus()  # or hiding the focused field would send the focus wandering
        self._show_frame()
        self.odds.hurry()
        if self.odds.waiting:
            self._show_odds()
        if answering and (moved_on or not focus.isVisible()):
            self.prompt.take_focus()
        if new_row:
            self.form.open(new_row)

    @property
    def _setup_open(self) -> bool:
        """A value that stops the run can be typed over at once."""
        stuck = self.now.board_fault or self.now.prompt_failed or self._prompt_failed
        return bool(stuck or not self.now.run.begun) if self._unfolded is None else self._unfolded

    def _show_frame(self) -> None:
        now = self.now
        self.prompt.cramped = self._is_cramped()
        self.title.setText(now.title)
        self._stages.show_stages(now.shown_board.stages, now.shown_board.stage)
        self._fold.set_text("Setup ▲" if self._setup_open else "Setup ▼")
        self._save.setVisible(self._setup_open)
        if self._setup_open:
            self.form.show_run(now)
        self.form.setVisible(self._setup_open)
        growing = [] if self._setup_open or now.state.outcome else filter(can_grow, now.places)
        add = partial(self._in_setup, self.form.add_row)
        self.additions.show_chips(
            [
                Chip(f"+ {noun_of(each)}", partial(add, each.path), "link", first_key("wizard.add_row"))
                for each in growing
            ]
        )
        self.corrections.show_run(now.run)
        written = last_answer.lines(self.campaign, now.run)
        said = [line.text for line in written if not line.throw or now.run.last_thrown == 1] or [
            line.text for line in written
        ]
        group = isinstance(now.prompt, AskRoll) and len(now.prompt.rolls) > 1  # its lines need the room
        if self.latest.wordWrap() == group:
            self.latest.setWordWrap(not group)
        self.latest.setText(shortened(" · ".join(said[-_MOST_LATEST:]), 260))
        self.latest.setVisible(bool(self.latest.text()))
        self._ruling.show_run(now, cramped=self.prompt.cramped)
        self._show_footer()

    def _show_footer(self) -> None:
        self._footer.show_run(self.now, cramped=self.prompt.cramped)

    def _show_odds(self) -> None:
        with on_fault(self._show_board_fault):
            self._show_board()
        self._prompt_failed = False
        with on_fault(self._show_prompt_fault):
            self.prompt.show_run(self.now, self.odds.forecast)

    def _show_board_fault(self, cause: str) -> None:
        self.board.show_board([Note(f"The board cannot be shown. {cause}", "bad")], Chances())

    def _show_prompt_fault(self, cause: str) -> None:
        self._prompt_failed = True
        self.prompt.show_fault(cause)
        self._show_frame()

    def _show_board(self) -> None:
        now, forecast = self.now, self.odds.forecast
        overall = forecast.overall
        listed = {outcome.id: outcome for outcome in now.procedure.outcomes_of(now.setup)}
        possible = [*(overall.chances if overall else ()), *filter(None, [now.state.outcome])]
        outcomes = listed | {id_: now.procedure.outcome(now.setup, id_) for id_ in possible}
        chances = Chances(list(outcomes.values()), overall.chances if overall else None, now.state.outcome)
        repeated = [each for each in now.shown_board.pieces if isinstance(each, Grid | Strip) and each.lists_setup]
        pieces = [each for each in now.shown_board.pieces if not (self._setup_open and each in repeated)]
        own = OwnChances(now.shown_board.pieces, forecast)
        self.board.show_board([own.in_grid(each) for each in pieces], chances)
        self.ladder_line.follow()
        if self._setup_open:
            self.form.show_chances(own.in_setup())
        self.inner_line.setText(own.in_words(self.form.row_paths if self._setup_open else None))
        self.inner_line.setVisible(bool(self.inner_line.text()))
        laddered = any(isinstance(piece, Ladder) for piece in now.shown_board.pieces)
        self.odds_line.setText(summary(now, overall, with_outcomes=not laddered) if overall else forecast.trouble)
        if self.odds_line.text() or not self.odds.waiting:  # its room is kept for odds that are on their way
            self.odds_line.setVisible(bool(self.odds_line.text()))
        for name, field in self._carded.items():
            self.cards[name].show_cards(
                self._cards_of(name, field) if self._setup_open else [], goal(now), label=field.label
            )
            self.cards[name].setEnabled(not now.run.begun or (field.anytime and not now.over))

    def _cards_of(self, name: str, field: Choice) -> list[Card]:
        if not field.applies(self.now.setup, self.now.house):
            return []
        chances = {id_: percent(chance) for (of, id_), chance in self.odds.forecast.cards.items() if of == name}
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

    def _edit_setup(self, draft: Draft) -> None:
        if self.campaign.get(Run, self.run_id):
            setups.edit(self.campaign, self.run_id, draft)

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
        if not (self._unfolded and self.form.take_focus()):
            self.prompt.take_focus()

    def _in_setup(self, action: Callable[..., object], *given: object) -> None:
        if not self._setup_open:
            self._unfolded = True
            self._show_frame()
            self._show_odds()
        action(*given)

    def _ask_name(self) -> None:
        ask_text(
            self, "Save this setup as", "Save", partial(setups.save, self.campaign, self.run_id), self.now.run.title
        )

    def _take_offer(self, place: int) -> None:
        if not self.now.prompt or place >= len(self.now.prompt.offers):
            raise Refusal(f"There is no offer {place + 1} now.")
        runs.take_offer(self.campaign, self.run_id, self.now.prompt.offers[place])

    def _is_cramped(self) -> bool:
        return self.height() < px(_ROOMY[1]) or self.width() < px(_ROOMY[0])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.prompt.group.setMaximumHeight(round(self.height() * (_DICE_SHARE if self._is_cramped() else 1)))
        if self._is_cramped() != self.prompt.cramped:
            self.invalidate()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The prompt takes it, unless the run is about someone who has yet to be named."""
        self.freshen()
        if self.placeholder:
            super().focusInEvent(event)
            return
        run = self.now.run
        subjects = [role for role in roles(self.now.procedure.setup) if "who" in role.names - run.draft.keys()]
        unnamed = any(role.pick == "nobody" and not role.people_in(self.now.setup)[0].id for role in subjects)
        if not (unnamed and not run.begun and self._setup_open and self.form.take_focus()):
            self.prompt.take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a setup field, once that has taken it, goes back to the prompt."""
        if event.key() == Qt.Key.Key_Escape and self.odds.isVisible() and self.odds.waiting:
            self.odds.pause_or_resume()
        elif is_enter(event) or event.key() == Qt.Key.Key_Escape:
            self.prompt.take_focus()
        elif not self.prompt.take_digit(event):
            super().keyPressEvent(event)
