"""A sheet's checks: each rolls on a click or Enter, with real dice if any are typed."""

from functools import partial

from msgspec import structs
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.characters import checks
from storyteller_screen.model.journal import rolling
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.words import signed
from storyteller_screen.ui.theme import SMALL_SIZE
from storyteller_screen.ui.widgets.buttons import Check, Chip, ChipRow
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import intercept_keys
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.rows import RowList
from storyteller_screen.ui.widgets.text import Label, shortened

_ROW = 25


class SheetChecks(QWidget):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._subject = ("", "")  # the character and the rulebook
        self._off: set[str] = set()  # the labels of modifiers that are switched off
        empty = "No checks here. Procedures has the other rolls."
        self.rows: RowList[Roll] = RowList("Checks", self._draw, lambda roll: roll.title, empty=empty, height=_ROW)
        self.dice, self.secret = LineEdit("Real dice", hint="Real dice", keypad=True), Check("Secret")
        self.modifiers = ChipRow()
        self.result, self.working = Label(look="heading", wrap=True), Label(tone="faint", look="small", wrap=True)
        self.rows.doubleClicked.disconnect()  # its first click has rolled already
        for signal in (self.rows.clicked, self.rows.opened, self.dice.returnPressed):
            signal.connect(self._try_roll)
        self.rows.selectionModel().currentChanged.connect(self._show_modifiers)
        intercept_keys(self.rows, self._on_list_key)
        parts = (row((self.dice, 1), self.secret), (self.rows, 1), self.modifiers, self.result, self.working)
        self.setLayout(column(Label("Checks", "accent", "heading"), *parts, gap=4))

    def show_checks(self, character: Character, rulebook: str) -> None:
        if (character.id, rulebook) != self._subject:
            self._subject = (character.id, rulebook)
            self._off.clear()
            self.dice.clear()
            self.result.clear()
            self.working.setText("A click or Enter rolls. Type real dice first to use them.")
        self.rows.show_items(checks.checks_of(self._campaign, character, rulebook))
        self._show_modifiers()

    def _as_rolled(self, roll: Roll) -> Roll:
        kept = tuple(modifier for modifier in roll.modifiers if modifier.label not in self._off)
        return structs.replace(roll, modifiers=kept, public=roll.public and not self.secret.isChecked())

    def _draw(self, canvas: Canvas, roll: Roll) -> float:
        roll = self._as_rolled(roll)
        figure = "fails" if roll.doomed else roll.notation + (signed(roll.bonus) if roll.bonus else "")
        taken = min(canvas.measure(figure, SMALL_SIZE), canvas.width / 2)
        canvas.text(roll.title, 5, 2, canvas.width - taken - 14)
        canvas.text(
            figure, canvas.width - taken - 5, 3, taken, tone="bad" if roll.doomed else "accent", size=SMALL_SIZE
        )
        return _ROW

    def _show_modifiers(self) -> None:
        roll = self.rows.current()
        self.modifiers.show_chips([self._switch(m) for m in (roll.modifiers if roll else ()) if m.matters])

    def _switch(self, modifier: Modifier) -> Chip:
        off = modifier.label in self._off
        tip = "Switch it back on" if off else "Switch it off for the next roll"
        return Chip(f"{'off · ' * off}{modifier}", partial(self._toggle, modifier.label), "chip", tip, not off)

    def _toggle(self, label: str) -> None:
        self._off ^= {label}
        self._show_modifiers()
        self.rows.viewport().update()

    def _try_roll(self) -> None:
        attempt(self, self._roll)

    def _roll(self) -> None:
        if (roll := self.rows.current()) is None:
            raise Refusal("Select the check that these dice are for.")
        id_, rulebook = self._subject
        if self._campaign.need(Character, id_).kind == "template":
            roll = structs.replace(roll, public=False)
        thrown = rolling.make_roll(self._campaign, rulebook, self._as_rolled(roll), self.dice.text())
        remark = self._campaign.rulebooks[rulebook].remark
        self.result.setText(f"{shortened(roll.title, 24)}: {'fails' if thrown.roll.doomed else thrown.figure}")
        self.working.setText(shortened(" · ".join(filter(None, (thrown.working, remark and remark(thrown)))), 200))
        self.dice.clear()
        self._off.clear()
        self._show_modifiers()
        self.rows.setFocus()
        self.rows.viewport().update()

    def _on_list_key(self, event: QKeyEvent) -> bool:
        """Digits typed at the list are real dice."""
        typed = event.text()
        if typed.isdecimal() or typed == "=":
            self.dice.setText(typed)
            self.dice.setFocus()
            return True
        return False
