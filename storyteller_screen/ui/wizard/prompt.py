"""The one question that is open. Enter rolls or takes the default; digits are real dice, a number or an option."""

from functools import partial

from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.runs import runs
from storyteller_screen.model.runs.own_dice import as_total, totals_in
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.prompts import AskChoice, AskGo, AskNumber, AskRoll, AskText
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.words import number
from storyteller_screen.ui.keys.keymap import first_key, with_key
from storyteller_screen.ui.keys.presses import typed
from storyteller_screen.ui.preferences import Preferences
from storyteller_screen.ui.widgets.buttons import Button, Chip, ChipRow
from storyteller_screen.ui.widgets.inputs import LineEdit, NumberEdit
from storyteller_screen.ui.widgets.keys import follow_keys, is_enter
from storyteller_screen.ui.widgets.layouts import chain_tab_order, column, row
from storyteller_screen.ui.widgets.notices import attempt, tell
from storyteller_screen.ui.widgets.pointing import offer_names
from storyteller_screen.ui.widgets.speech import Topic, give_topics, name_of
from storyteller_screen.ui.widgets.text import Label, restyle, set_tip, shortened
from storyteller_screen.ui.wizard.cards import Card, Cards
from storyteller_screen.ui.wizard.forecast import Forecast
from storyteller_screen.ui.wizard.group_roll import GroupRoll, await_more
from storyteller_screen.ui.wizard.prompt_parts import PromptParts
from storyteller_screen.ui.wizard.typed_dice import ReadBack, read_back
from storyteller_screen.ui.wizard.wording import sentences, word_group, word_roll

_LARGEST_EXTRA = 999


class PromptCard(QFrame):
    def __init__(self, campaign: Campaign, run_id: str, preferences: Preferences) -> None:
        super().__init__()
        self.setObjectName("card")
        self._campaign, self._run_id, self._preferences = campaign, run_id, preferences
        self._now: RunView | None = None
        self._asked = ""  # what the typed text is an answer to
        self._rolls: list[Roll] = []
        self._totals: list[bool] = []  # for each roll, whether one number is its total
        self.title = Label(look="title", wrap=True)
        self.detail = Label(tone="faint", wrap=True)
        offer_names(self.title, self.detail)
        self.read_back = Label()
        self.read_back.setMaximumWidth(320)
        self.entry = LineEdit("Your answer", width=132, keypad=True)
        self.go = Button("", self.submit, "primary")
        self.rest = Button("Roll all that is left", self.roll_the_rest)
        stops = "It stops at the outcome, or where there is something to decide"
        follow_keys(self, lambda: set_tip(self.rest, with_key(stops, "wizard.rest")))
        self.group = GroupRoll(self.submit, self._order_tabs, self._keep_typed)
        self.options, self.chips = Cards(), ChipRow()
        self.extra = NumberEdit("A modifier for this roll", self._set_extra, hint="± mod", width=62)
        set_tip(
            self.extra, "A situational modifier, for this roll only. In a group, it is for the first roller’s side."
        )
        self.extra.setProperty("look", "small")
        self.extra.returnPressed.connect(self.take_focus)
        self.entry.returnPressed.connect(self.go.click)
        self.entry.textChanged.connect(self._read_back)
        self.entry.textChanged.connect(self._keep_typed)
        self.cramped = False
        self._answer = row(self.read_back, self.entry, self.go, gap=8)
        self._top = row(column(self.title, self.detail, gap=1), self._answer, gap=6)
        self._top.setStretch(0, 1)
        self._bottom = row((self.chips, 100), None, self.extra, self.rest)
        self.setLayout(column(self._top, self.group, self.options, self._bottom, margin=10))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Prompt")
        give_topics(self, self._topics)

    def _topics(self) -> list[Topic]:
        options = [each.accessibleName() for each in self.options.buttons if each.isVisible()]
        offers = [name_of(each) for each in self.chips.buttons if each.isVisible() and not each.isCheckable()]
        said = (self.title.text(), self.detail.text(), *options, *offers)
        return [Topic((self._asked, self.title.text()), "\n".join(said))]

    def take_focus(self) -> None:
        if not self.group.isHidden():
            self.group.focus_on(self.group.first_empty)
            return
        target = self.entry if not self.entry.isHidden() else self.go if not self.go.isHidden() else None
        (target or (self.options.buttons[0] if not self.options.isHidden() else self)).setFocus()

    def _order_tabs(self) -> None:
        """Down the boxes of dice first, and only then through each line's chips."""
        lines = self.group.made
        for line in lines:
            line.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        chain_tab_order([self.entry, *(line.entry for line in lines), self.go, *lines])
        for line in lines:
            line.redraw()

    def show_run(self, now: RunView, forecast: Forecast) -> None:
        self._now, prompt, parts = now, now.prompt, PromptParts(self._campaign, now, forecast)
        self._rolls = rolls = parts.rolls
        self._totals = totals_in(self._campaign, now, rolls)
        rollers = [each.who.identity for each in rolls]
        asked = repr((now.run.id, len(now.run.played), len(now.run.answers), prompt and prompt.key, rollers))
        kept = None
        if asked != self._asked:
            self.entry.clear()
            self.group.clear()
            self._asked, kept = asked, self._preferences.half_typed.get(asked)
        options: list[Card] = []
        chips: list[Chip] = []
        hint, button, tone = "", "", "accent"
        title, detail = (prompt.title, prompt.detail) if prompt else ("", "")
        match prompt:
            case AskRoll() if len(rolls) > 1:
                (title, detail, hint), button = word_group(prompt), "Roll"
            case AskRoll():
                title, detail, hint = word_roll(prompt, rolls[0], parts.chance_of(0), total=self._totals[0])
                button, chips = "Roll", parts.modifiers(prompt.rolls[0])
            case AskChoice():
                options = parts.options(prompt)
                detail = detail or "Press a number, or Enter for the first."
            case AskNumber():
                hint, button = number(prompt.default), "Enter"
                detail = sentences(detail, prompt.limits)
            case AskText():
                hint, button = prompt.default or ("a few words" if prompt.required else "optional"), "Enter"
            case AskGo():
                button = prompt.button
            case None if now.over:
                title, tone = (now.outcome.label, now.outcome.tone) if now.outcome else ("Done", "plain")
                button = "Close"
                chips = [
                    Chip(
                        f"{first_key('wizard.again')}  Again".strip(),
                        partial(runs.again, self._campaign, self._run_id),
                        "offer",
                    )
                ]
            case None:
                title, detail, tone = "This cannot go on as it stands", now.blocked, "bad"
        restyle(self, "tone", tone)
        stacked = self.cramped and isinstance(prompt, AskText)
        self._top.setDirection(QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight)
        restyle(self.title, "look", "bold" if self.cramped else "title")
        restyle(self.detail, "look", "small" if self.cramped else "")
        self.title.setText(shortened(title, 160))
        self.detail.setText(detail[:500])
        self.detail.setVisible(bool(detail))
        self.entry.setPlaceholderText(shortened(hint))
        self.entry.set_width(260 if isinstance(prompt, AskText) else 80 if self.cramped else 132)
        self.entry.setVisible(bool(hint))
        self.go.set_text(f"{button} ⏎", 24)
        self.go.setVisible(bool(button))
        self._show_group(parts)
        if kept:
            self.entry.setText(kept[0])
            self.group.fill(kept[1:])
        self.options.show_cards(options, parts.goal, notes=not self.cramped)
        self.chips.show_chips(chips + parts.offers_to(None))
        self.rest.setVisible(now.procedure.long and bool(rolls) and not now.state.outcome)
        self._read_back()
        self.extra.show_number(now.run.adjustments.extra or None)
        self.extra.setVisible(isinstance(prompt, AskRoll))

    def _show_group(self, parts: PromptParts) -> None:
        """A group's modifier and, given room, its other button stand by Roll. That saves a line for the board."""
        rollers = parts.rollers()
        self.group.show_rolls(self._rolls if rollers else (), rollers, self._totals)
        home, other = (self._answer, self._bottom) if rollers else (self._bottom, self._answer)
        if home.indexOf(self.extra) < 0:
            other.removeWidget(self.extra)
            home.insertWidget(self._answer.indexOf(self.entry) + 1 if rollers else 2, self.extra)
        home, other = (self._answer, self._bottom) if rollers and not self.cramped else (self._bottom, self._answer)
        if home.indexOf(self.rest) < 0:
            other.removeWidget(self.rest)
            home.insertWidget(home.count() - (home is self._answer), self.rest)

    def show_fault(self, cause: str) -> None:
        restyle(self, "tone", "bad")
        self.title.setText("The prompt cannot be shown")
        self.detail.setText(cause)
        self.detail.show()
        for part in (self.read_back, self.entry, self.go, self.group, self.options, self.chips, self.extra, self.rest):
            part.hide()

    def _set_extra(self, extra: int | None) -> None:
        if abs(extra or 0) > _LARGEST_EXTRA:
            raise Refusal(f"A modifier is at most {_LARGEST_EXTRA} either way.")
        if self._now:
            runs.adjust(self._campaign, self._run_id, structs.replace(self._now.run.adjustments, extra=extra or 0))

    def _keep_typed(self) -> None:
        self._preferences.note_typed(
            self._asked, [self.entry.text(), *(line.entry.text() for line in self.group.lines)]
        )

    def _read_back(self) -> None:
        said = read_back(self._rolls[0], self._as_called()) if len(self._rolls) == 1 else ReadBack()
        self.read_back.say(said.text, said.tone)
        self.read_back.setVisible(bool(said.text) and not said.refused)

    def _typed(self) -> str | list[str]:
        """Dice may be typed with Enter between them: until they are all there, it says how many are missing."""
        if len(self._rolls) > 1:
            return self.group.typed()
        said = read_back(self._rolls[0], self._as_called()) if self._rolls else ReadBack()
        await_more(self.entry, said)
        if said.unfinished:
            self.entry.setFocus()
            raise Refusal(f"{said.text}, or clear the box to have them all rolled.")
        return self._as_called()

    def _as_called(self) -> str:
        return as_total(self._rolls[0], self.entry.text()) if any(self._totals) else self.entry.text()

    def submit(self) -> None:
        if self._now and self._now.over:
            runs.close(self._campaign, self._run_id)
        else:
            runs.answer(self._campaign, self._run_id, self._typed())

    def roll_the_rest(self) -> None:
        if self.rest.isHidden():
            raise Refusal("There is no long run of rolls to finish here.")
        runs.roll_the_rest(self._campaign, self._run_id, self._typed())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self._now and self._now.blocked:
            tell(self, self._now.blocked, "bad")
        elif not (is_enter(event) or self.take_digit(event)):
            super().keyPressEvent(event)

    def take_digit(self, event: QKeyEvent) -> bool:
        """A digit that no field wanted goes where it is meant. False for any other key."""
        prompt, digit = self._now.prompt if self._now else None, typed(event)
        if not (digit.isascii() and digit.isdigit()):
            return False
        if isinstance(prompt, AskChoice) and 1 <= int(digit) <= len(prompt.options):
            attempt(self, partial(runs.answer, self._campaign, self._run_id, prompt.options[int(digit) - 1].id))
        elif isinstance(prompt, AskChoice):
            tell(self, f"There is no option {digit}: press 1 to {min(len(prompt.options), 9)}.", "bad")
        elif isinstance(prompt, AskRoll | AskNumber | AskText):
            self.take_focus()
            (self.group.lines[self.group.first_empty].entry if self.group.lines else self.entry).insert(digit)
        else:
            tell(self, "No dice are asked for now.", "bad")
        return True
