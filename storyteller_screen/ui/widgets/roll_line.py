"""One roller's line: a name, their modifiers, what they need, a box for their dice, and what those come to."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent

from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.buttons import Chip
from storyteller_screen.ui.widgets.canvas import CHIP_HEIGHT, Canvas
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.painted import Painted, Spot
from storyteller_screen.ui.widgets.speech import Topic

LINE_HEIGHT = 28
_NEEDS, _BOX = 78, 84
_WIDEST_NAME, _SECOND_ROW = 180, LINE_HEIGHT + 1
_LEAST_TO_INDENT = 200  # of room after the name; with less, what does not fit there goes under the name


class Roller(NamedTuple):
    name: str = ""
    title: str = ""
    chips: Sequence[Chip] = ()
    needs: str = ""
    chance: str = ""
    hint: str = ""  # for the empty box
    names: tuple[str, ...] = ()  # of the whole group, since the longest sets the width of their column


def _look(roller: Roller) -> Roller:
    return roller._replace(chips=[chip._replace(action=None) for chip in roller.chips])


class Columns(NamedTuple):
    """Where each begins."""

    needs: float
    box: float
    read_back: float


def columns(width: float) -> Columns:
    read_back = width - min(width * 0.2, 190)
    return Columns(read_back - _BOX - _NEEDS - 10, read_back - _BOX - 10, read_back)


class RollLine(Painted):
    """Lines of one width have their columns under one another. Chips that do not fit go on below the dice."""

    def __init__(self) -> None:
        super().__init__("Modifiers and offers")
        self.roller = Roller()
        self.read_back = ("", "faint")
        self.entry = LineEdit("Dice", keypad=True)
        self.entry.setParent(self)

    def show_roller(self, roller: Roller) -> None:
        before, self.roller = self.roller, roller
        if _look(before) == _look(roller) and self.entry.height() == px(LINE_HEIGHT - 3):
            return
        self.entry.setPlaceholderText(roller.hint)
        self.entry.setAccessibleName(f"Dice of {roller.name}, for {roller.title}")
        self.redraw()

    def read_out(self) -> str:
        roller = self.roller
        chips = (chip.text + " (off)" * (chip.checked is False) for chip in roller.chips)
        needs = roller.needs and f"needs {roller.needs}"
        return ", ".join(filter(None, (roller.name, roller.title, *chips, needs, roller.chance, self.read_back[0])))

    def _topics(self) -> list[Topic]:
        return [Topic(self.roller[:2], self.read_out()), *super()._topics()]

    def say(self, text: str, tone: str) -> None:
        if (text, tone) != self.read_back:
            self.read_back = (text, tone)
            self.entry.setAccessibleDescription(text)
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.entry.setGeometry(px(columns(self.width() * 100 / px(100)).box), px(2), px(_BOX), px(LINE_HEIGHT - 3))

    def draw(self, canvas: Canvas, spots: list[Spot]) -> float:
        roller, at, (said, tone) = self.roller, columns(canvas.width), self.read_back
        canvas.line(0, 0, canvas.width, 0)
        longest = max(canvas.measure(name, bold=True) for name in (roller.name, *roller.names))
        right, y = at.needs - 8, 4.0
        x = min(longest + 14, right, _WIDEST_NAME)
        canvas.text(roller.name, 0, 0, x - 6, LINE_HEIGHT, bold=True)
        left = x if right - x >= _LEAST_TO_INDENT else 0
        if x + canvas.measure(roller.title) > right and not left:
            x, right, y = left, canvas.width, _SECOND_ROW
        x += canvas.text(roller.title, x, y, right - x, CHIP_HEIGHT) + 6
        for chip in roller.chips:
            width = canvas.chip_width(chip.text, canvas.width - left)
            if x + width > right:
                x, right, y = left, canvas.width, max(y + CHIP_HEIGHT + 3, _SECOND_ROW)
            _draw_chip(canvas, chip, x, y, width)
            if chip.action:
                name = chip.text + " (off)" * (chip.checked is False)
                spots.append(Spot(name, QRectF(x, y, width, CHIP_HEIGHT), chip.action, chip.tip))
            x += width + 4
        taken = canvas.text(roller.needs, at.needs, 0, _NEEDS - 4, LINE_HEIGHT) + 4
        canvas.text(roller.chance, at.needs + taken, 0, _NEEDS - taken, LINE_HEIGHT, tone="faint", size=SMALL_SIZE)
        canvas.text(said, at.read_back, 0, canvas.width - at.read_back, LINE_HEIGHT, tone=tone)
        return y + CHIP_HEIGHT + 4


def _draw_chip(canvas: Canvas, chip: Chip, x: float, y: float, width: float) -> None:
    off = chip.checked is False
    fill, edge, tone = (
        ("", "line", "faint")
        if off
        else {"offer": ("", "", "accent"), "alarm": ("alarm", "", "bad")}.get(chip.kind, ("", "accent", "plain"))
    )
    canvas.box(x, y, width, CHIP_HEIGHT, fill, edge, CHIP_HEIGHT / 2)
    canvas.text(chip.text, x + 8, y, width - 16, CHIP_HEIGHT, tone=tone, size=SMALL_SIZE, struck=off)
