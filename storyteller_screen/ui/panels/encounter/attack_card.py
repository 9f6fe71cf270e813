"""The widgets under the turn order: the moves of whoever acts, and the card with the one box that is typed in."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QBoxLayout, QWidget

from storyteller_screen.ui.keys.keymap import with_key
from storyteller_screen.ui.widgets.buttons import Action, Button, Chip, ChipRow
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.inputs import LineEdit, NumberEdit
from storyteller_screen.ui.widgets.keys import follow_keys
from storyteller_screen.ui.widgets.layouts import chain_tab_order, column, holding, row
from storyteller_screen.ui.widgets.pointing import offer_names
from storyteller_screen.ui.widgets.text import Label, restyle, set_tip, shortened


class Face(NamedTuple):
    """All that the card shows."""

    title: str
    detail: str = ""
    button: str = ""
    tone: str = "accent"
    roll: str = ""  # whose roll the box is for, and of what
    wanted: str = ""  # its total, or its dice
    hint: str = ""
    chips: Sequence[Chip] = ()
    options: Sequence[Chip] = ()
    extra: int | None = None  # the modifier that is added to the next roll, where one can be
    has_details: bool = False


class _Frame(QWidget):
    """It looks like the style sheet's card. Its edge changes at every key, and restyling would lay it out again."""

    def __init__(self) -> None:
        super().__init__()
        self.tone = "accent"

    def set_tone(self, tone: str) -> None:
        if tone != self.tone:
            self.tone = tone
            self.update(QRegion(self.rect()).subtracted(QRegion(self.rect().adjusted(4, 4, -4, -4))))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas = Canvas(painter, self.width())
            canvas.box(0, 0, canvas.width, self.height() / canvas.scale, "raised", self.tone, radius=8 / canvas.scale)


class AttackCard(QWidget):
    def __init__(self, go: Action, set_extra: Callable[[int | None], object]) -> None:
        super().__init__()
        self._roomy = True
        self.actor, self.moves = Label(look="bold"), ChipRow()
        self.own_dice = Button("", kind="quiet")
        self.title, self.detail = Label(look="title", wrap=True), Label(tone="faint", wrap=True)
        offer_names(self.actor, self.title, self.detail)
        self.wanted = Button("", kind="quiet")
        self.entry = LineEdit("A target’s letter, or a roll", width=130, keypad=True)
        self.go = Button("", go, "primary")
        self.options, self.chips = ChipRow(), ChipRow()
        self.extra = NumberEdit("A modifier for the next roll", set_extra, hint="± mod", width=58)
        self.extra.setProperty("look", "small")
        self.details = Button("Details  ?", kind="quiet", name="Every step, in the full wizard (?)")
        for button in (self.own_dice, self.wanted):
            follow_keys(button, partial(_name_key, button))
        self._frame = _Frame()
        self._chip_line = holding(row((self.chips, 100), None, self.extra, self.details))
        self._asking = row(column(self.title, self.detail, gap=2), row(self.wanted, self.entry, self.go), gap=6)
        self._asking.setStretch(0, 1)
        self._frame.setLayout(inside := column(self._asking, self.options, self._chip_line, gap=5))
        inside.setContentsMargins(13, 7, 11, 7)
        self._move_line = holding(row(self.actor, (self.moves, 100), None, self.own_dice))
        self.setLayout(column(self._move_line, self._frame, gap=4))
        self.go.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Enter in the box presses it
        chain_tab_order([self.entry, self.options, self.chips, self.extra, self.details, self.moves, self.own_dice])

    def set_roomy(self, roomy: bool) -> None:
        """In a narrow dock, the box goes under the words."""
        self._roomy = roomy
        self._asking.setDirection(QBoxLayout.Direction.LeftToRight if roomy else QBoxLayout.Direction.TopToBottom)
        restyle(self.title, "look", "title" if roomy else "bold")
        self.actor.setVisible(roomy)
        self.own_dice.setVisible(roomy)

    def show_moves(self, actor: str, moves: Sequence[Chip], own_dice: str) -> None:
        self.actor.setText(shortened(actor, 24))
        self.moves.show_chips(moves)
        self.own_dice.set_text(own_dice)
        self._move_line.setVisible(bool(moves))

    def show_face(self, face: Face) -> None:
        self._frame.set_tone(face.tone)
        self.title.setText(shortened(face.title, 200))
        set_tip(self.title, face.title)
        self.wanted.set_text(f"{face.roll}: {face.wanted}" if self._roomy else face.wanted)
        self.wanted.setVisible(bool(face.wanted))
        self.entry.setPlaceholderText(face.hint)
        self.go.set_text(f"{face.button} ⏎", 24)
        self.go.setVisible(bool(face.button))
        self.options.show_chips(face.options)
        self.chips.show_chips(face.chips)
        self.extra.show_number(face.extra or None)
        self.extra.setVisible(face.extra is not None)
        self.details.setVisible(face.has_details)
        self._chip_line.setMinimumHeight(self.details.sizeHint().height())

    def say(self, text: str, tone: str) -> None:
        self.detail.say(shortened(text, 300), tone)
        set_tip(self.detail, text)


def _name_key(button: QWidget) -> None:
    set_tip(button, with_key("Totals, dice, or rolled for", "attack.dice"))
