"""Compact painted lines: a row of a setup that is folded away, or a caption with links."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from storyteller_screen.ui.keys.keymap import with_key
from storyteller_screen.ui.theme import SMALL_SIZE
from storyteller_screen.ui.widgets.buttons import Action
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.painted import Painted, Spot

_HEIGHT, _INDENT, _LINK_SIZE = 24, 16, 13


class Link(NamedTuple):
    text: str
    action: Action
    tip: str = ""
    lit: bool = False
    apart: bool = False  # at the right end of its line


class Line(NamedTuple):
    """With `open`, the whole line can be clicked."""

    title: str
    summary: str = ""
    open: Action | None = None
    remove: Action | None = None
    lit: bool = False
    links: Sequence[Link] = ()
    depth: int = 0
    figure: str = ""  # at the right end: the row's own chance


class Lines(Painted):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.lines: Sequence[Line] = ()

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.setVisible(bool(lines))
        if lines:
            self.redraw()

    def draw(self, canvas: Canvas, spots: list[Spot]) -> float:
        y = 0.0
        for line in self.lines:
            y += _draw_row(canvas, line, line.open, y, spots) if line.open else _draw_links(canvas, line, y, spots)
        return y


def _draw_row(canvas: Canvas, line: Line, open_: Action, y: float, spots: list[Spot]) -> float:
    left, right = line.depth * _INDENT, canvas.width - _HEIGHT
    if line.lit:
        canvas.box(left, y, canvas.width - left, _HEIGHT, "lit", radius=4)
    else:
        canvas.line(left, y, canvas.width, y, "raised")
    title = canvas.text(line.title, left + 6, y, canvas.width / 3, _HEIGHT, bold=True)
    x = left + 6 + (max(title, 84) + 10 if line.title else 0)
    figure = canvas.text(line.figure, x, y, right - x, _HEIGHT, tone="faint", align="right") + 8 if line.figure else 0
    canvas.text(line.summary, x, y, right - x - figure, _HEIGHT)
    tip = " · ".join(filter(None, (line.summary, line.figure)))
    spots.append(Spot(line.title or line.summary, QRectF(left, y, right - left, _HEIGHT), open_, tip))
    if line.remove:
        canvas.text("×", right, y, _HEIGHT, _HEIGHT, tone="faint", align="centre")
        area = QRectF(right, y, _HEIGHT, _HEIGHT)
        spots.append(
            Spot(f"Remove {line.title or line.summary}", area, line.remove, with_key("Remove it", "wizard.remove_row"))
        )
    return _HEIGHT


def _draw_links(canvas: Canvas, line: Line, top: float, spots: list[Spot]) -> float:
    left, y = line.depth * _INDENT, top
    x = (
        left
        + canvas.text(line.title, left, y, canvas.width, _HEIGHT, tone="faint", size=SMALL_SIZE)
        + 3 * bool(line.title)
    )
    for link in line.links:
        width = min(canvas.measure(link.text, _LINK_SIZE) + 14, 260)
        if x + width > canvas.width:
            x, y = left, y + _HEIGHT
        if link.apart:
            x = canvas.width - width
        if link.lit:
            canvas.box(x, y + 1, width, _HEIGHT - 2, "lit", radius=4)
        canvas.text(link.text, x + 7, y, width - 14, _HEIGHT, tone="accent", size=_LINK_SIZE)
        spots.append(Spot(link.text, QRectF(x, y, width, _HEIGHT), link.action, link.tip))
        x += width
    return y - top + _HEIGHT
