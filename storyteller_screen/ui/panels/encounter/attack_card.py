"""The widgets under the turn order: the moves of whoever acts, and the card with the one box that is typed in."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from storyteller_screen.ui.keys.keymap import with_key
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Action, Button, Chip, ChipRow
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.inputs import LineEdit, NumberEdit
from storyteller_screen.ui.widgets.keys import follow_keys
from storyteller_screen.ui.widgets.layouts import chain_tab_order
from storyteller_screen.ui.widgets.pointing import offer_names
from storyteller_screen.ui.widgets.text import Label, restyle, set_tip, shortened

_GAP = 6
_CALLS_FOR_PLACING = frozenset({QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show})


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


def _place_line(
    area: QRect, first: Sequence[QWidget], wrapping: Sequence[QWidget], last: Sequence[QWidget], least: int = 0
) -> int:
    """Those that wrap stand one under another, in the room that the others leave. Gives the height taken."""
    sizes = {each: each.sizeHint() for each in (*first, *last) if not each.isHidden()}
    wanted = sum(size.width() + px(_GAP) for size in sizes.values())
    share = min(1, (area.width() + px(_GAP)) / max(wanted, 1))
    room = max(area.width() - wanted, 0)
    heights = {each: each.heightForWidth(room) for each in wrapping if not each.isHidden()}
    stacked = sum(heights.values()) + 2 * (len(heights) - 1)
    tallest = max(least, stacked, *(size.height() for size in sizes.values()))
    x, y = area.x(), area.y() + (tallest - stacked) // 2
    for each in (*first, None, *last):
        if each is None:
            for one, height in heights.items():
                one.setGeometry(x, y, room, height)
                y += height + 2
            x += (room + px(_GAP)) * bool(wrapping)
        elif (size := sizes.get(each)) is not None:
            width = int(size.width() * share)
            each.setGeometry(x, area.y() + (tallest - size.height()) // 2, width, size.height())
            x += width + int(px(_GAP) * share)
    return tallest


class AttackCard(QWidget):
    """Most of it changes at every key, so it places its parts itself. Nested layouts take three times as long."""

    def __init__(self, go: Action, set_extra: Callable[[int | None], object]) -> None:
        super().__init__()
        self._roomy, self._tone, self._frame = True, "accent", QRect()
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
        for chips in (self.options, self.chips):
            chips.setObjectName("onCard")
        asking = (self.title, self.detail, self.wanted, self.entry, self.go)
        above, below = (self.actor, self.moves, self.own_dice), (self.options, self.chips, self.extra, self.details)
        for part in (*above, *asking, *below):
            part.setParent(self)
        self.go.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Enter in the box presses it
        chain_tab_order([self.entry, self.options, self.chips, self.extra, self.details, self.moves, self.own_dice])

    def event(self, event: QEvent) -> bool:
        if event.type() in _CALLS_FOR_PLACING:
            self._place_parts()
        return super().event(event)

    def _place_parts(self) -> None:
        whole = QRect(0, 0, self.width(), 1)
        top = 0 if self.moves.isHidden() else _place_line(whole, [self.actor], [self.moves], [self.own_dice]) + px(4)
        words, asking = (self.title, self.detail), (self.wanted, self.entry, self.go)
        lines: list[tuple[Sequence[QWidget], Sequence[QWidget]]]
        lines = [(words, asking)] if self._roomy else [(words, ()), ((), asking)]
        lines += [] if self.options.isHidden() else [((self.options,), ())]
        inside = QRect(13, top + 7, self.width() - 24, 1)
        for wrapping, last in lines:
            inside.translate(0, _place_line(inside, (), wrapping, last) + px(5))
        least = self.details.sizeHint().height()  # so that the card keeps its height once an attack is made
        bottom = inside.y() + _place_line(inside, (), [self.chips], [self.extra, self.details], least) + 7
        if (frame := QRect(0, top, self.width(), bottom - top)) != self._frame:
            self._frame = frame
            self.setFixedHeight(bottom)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas = Canvas(painter, self.width())
            top, height = self._frame.y() / canvas.scale, self._frame.height() / canvas.scale
            canvas.box(0, top, canvas.width, height, "raised", self._tone, radius=8 / canvas.scale)

    def set_roomy(self, roomy: bool) -> None:
        """In a narrow dock, the box goes under the words."""
        self._roomy = roomy
        restyle(self.title, "look", "title" if roomy else "bold")

    def show_moves(self, actor: str, moves: Sequence[Chip], own_dice: str) -> None:
        self.actor.setText(shortened(actor, 24))
        self.moves.show_chips(moves)
        self.own_dice.set_text(own_dice)
        for each in (self.actor, self.own_dice):
            each.setVisible(self._roomy and bool(moves))

    def show_face(self, face: Face) -> None:
        if face.tone != self._tone:
            self._tone = face.tone
            self.update(QRegion(self._frame).subtracted(QRegion(self._frame.adjusted(4, 4, -4, -4))))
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

    def say(self, text: str, tone: str) -> None:
        self.detail.say(shortened(text, 300), tone)
        set_tip(self.detail, text)


def _name_key(button: QWidget) -> None:
    set_tip(button, with_key("Totals, dice, or rolled for", "attack.dice"))
