"""Painting in the screen's style: text, chips, bars and boxes.

Lengths are in pixels at 100%, and the canvas scales them, so one routine serves every zoom and the players' large
type. Without a painter it only measures.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen, QStaticText, QTextLayout, QTextOption, QTransform

from storyteller_screen.ui import theme
from storyteller_screen.ui.theme import SMALL_SIZE, TEXT_SIZE

Align = Literal["left", "centre", "right"]
CHIP_HEIGHT = 20

_SHARES = {"left": 0, "centre": 0.5, "right": 1}  # of the spare room, that goes before the text
_LONGEST = 600  # characters; more could never be seen


class Shown(NamedTuple):
    """Words in their place on a widget, or a place that stands for one thing."""

    area: QRectF  # in real pixels
    text: str = ""
    about: str = ""  # the address of its card; without one, any names in the text show theirs
    font: QFont | None = None  # without one, a name takes the whole area
    wraps: bool = False
    note: str = ""  # what a tooltip would have said


class Canvas:
    def __init__(
        self, painter: QPainter | None, width: float, magnify: float = 1, *, only_heights: bool = False
    ) -> None:
        """`width` is in real pixels; `self.width` is the same in the canvas's own."""
        self.painter = painter
        self.only_heights = only_heights  # so a piece that knows its height need go no further
        self._zoom = theme.px(100)
        self.scale = self._zoom / 100 * magnify
        self.width = width / self.scale
        self.said: list[str] = []  # every text, for screen readers
        self.shown: list[Shown] | None = None  # kept only to find what the mouse rests on
        self._magnify = magnify
        if painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def ruler(self) -> "Canvas":
        """A twin that only measures."""
        return Canvas(None, self.width * self.scale, self._magnify)

    def _rect(self, x: float, y: float, width: float, height: float) -> QRectF:
        return QRectF(x * self.scale, y * self.scale, width * self.scale, height * self.scale)

    def stands_for(self, address: str, x: float, y: float, width: float, height: float) -> None:
        """Resting there shows the card at that address."""
        if self.shown is not None and address:
            self.shown.append(Shown(self._rect(x, y, width, height), about=address))

    def measure(self, text: str, size: float = TEXT_SIZE, bold: bool = False) -> float:
        return _advance(text[:_LONGEST], self._zoom, size * self._magnify, bold) / self.scale

    def text(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        height: float = 20,
        *,
        tone: str = "plain",
        size: float = TEXT_SIZE,
        bold: bool = False,
        italic: bool = False,
        align: Align = "left",
        struck: bool = False,
        about: str = "",
    ) -> float:
        """One line, centred in its height and cut short with … to fit. Gives the width that it took.

        `about` is the address of the card that resting on it shows, where its words might not tell.
        """
        self.said.append(text)
        if not text:
            return 0
        taken = self.measure(text, size, bold)
        if self.painter and width > 0:
            font = theme.font(size * self._magnify, bold, italic)
            if self.shown is not None:
                left = x + max(0, width - taken) * _SHARES[align]
                self.shown.append(Shown(self._rect(left, y, min(taken, width), height), text, about, font))
            if taken > width + 0.5:
                text = QFontMetricsF(font).elidedText(text[:_LONGEST], Qt.TextElideMode.ElideRight, width * self.scale)
            self.painter.setFont(font)
            self.painter.setPen(theme.ink(tone))
            letters, across, down = shaped(text, font)
            left = x * self.scale + (width * self.scale - across) * _SHARES[align]
            self.painter.drawStaticText(QPointF(left, (y + height / 2) * self.scale - down / 2), letters)
            if struck:
                self.line(x, y + height / 2, x + min(taken, width), y + height / 2, tone)
        return min(taken, max(width, 0))

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        *,
        tone: str = "plain",
        size: float = TEXT_SIZE,
        longest: int = _LONGEST,
    ) -> float:
        """Wrapped text, in which only a word wider than the whole line is broken. Gives the height that it took."""
        self.said.append(text)
        text = text if len(text) <= longest else text[:longest] + "…"
        area = self._rect(x, y, max(width, 1), 10_000)
        layout = _wrapped(text, area.width(), self._zoom, size * self._magnify)
        if self.shown is not None:
            self.shown.append(Shown(area, text, font=layout.font(), wraps=True))
        if self.painter:
            self.painter.setPen(theme.ink(tone))
            layout.draw(self.painter, area.topLeft())
        return layout.boundingRect().height() / self.scale

    def box(
        self, x: float, y: float, width: float, height: float, fill: str = "", edge: str = "", radius: float = 6
    ) -> None:
        if self.painter and width > 0:
            self.painter.setPen(QPen(theme.ink(edge), max(1, self.scale)) if edge else Qt.PenStyle.NoPen)
            self.painter.setBrush(theme.ink(fill) if fill else Qt.BrushStyle.NoBrush)
            inset = 0.5 if edge else 0
            area = self._rect(x + inset, y + inset, width - 2 * inset, height - 2 * inset)
            self.painter.drawRoundedRect(area, radius * self.scale, radius * self.scale)

    def line(self, x: float, y: float, to_x: float, to_y: float, tone: str = "line") -> None:
        if not self.painter:
            return
        x, y, to_x, to_y = (int(each * self.scale) for each in (x, y, to_x, to_y))
        if x == to_x or y == to_y:  # far quicker than a pen
            self.painter.fillRect(min(x, to_x), min(y, to_y), abs(to_x - x) + 1, abs(to_y - y) + 1, theme.ink(tone))
        else:
            self.painter.setPen(QPen(theme.ink(tone), 1))
            self.painter.drawLine(QLineF(x + 0.5, y + 0.5, to_x + 0.5, to_y + 0.5))

    def bar(
        self, x: float, y: float, width: float, height: float, share: float, tone: str, ground: str = "raised"
    ) -> None:
        """Any share above nothing shows."""
        radius = min(height / 2, 3)
        self.box(x, y, width, height, ground, radius=radius)
        if share > 0:
            self.box(x, y, max(2, width * min(share, 1)), height, tone, radius=radius)

    def tick_box(self, x: float, y: float, ticked: bool) -> None:
        self.box(x, y, 14, 14, "accent" if ticked else "", "accent" if ticked else "faint", radius=3)
        if ticked:
            self.text("✓", x, y, 14, 14, tone="on_accent", size=11, bold=True, align="centre")
            self.said.pop()
        self.said.append("ticked" if ticked else "not ticked")

    def chip_width(self, text: str, most: float = 220) -> float:
        return min(self.measure(text, SMALL_SIZE) + 16, most)

    def chip(self, text: str, x: float, y: float, *, tone: str = "plain", most: float = 220, about: str = "") -> float:
        """A "bad" one has the ground of a condition. Gives its width."""
        width = self.chip_width(text, most)
        self.box(x, y, width, CHIP_HEIGHT, "alarm" if tone == "bad" else "raised", radius=CHIP_HEIGHT / 2)
        self.text(text, x + 8, y, width - 16, CHIP_HEIGHT, tone=tone, size=SMALL_SIZE, about=about)
        self.stands_for(about, x, y, width, CHIP_HEIGHT)
        return width


@lru_cache(maxsize=256)
def _wrapped(text: str, width: float, zoom: int, size: float) -> QTextLayout:
    """`zoom` only keys the cache."""
    layout, option, y = QTextLayout(text.replace("\n", "\u2028"), theme.font(size)), QTextOption(), 0.0
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, y))
        y += line.height()
    layout.endLayout()
    return layout


@lru_cache(maxsize=4096)
def shaped(text: str, font: QFont) -> tuple[QStaticText, float, float]:
    """One line of letters, ready to paint, with their width and height."""
    letters = QStaticText(text[:_LONGEST].replace("\t", " ").replace("\n", " "))
    letters.setTextFormat(Qt.TextFormat.PlainText)
    letters.prepare(QTransform(), font)
    return letters, letters.size().width(), letters.size().height()


@lru_cache(maxsize=8192)
def _advance(text: str, zoom: int, size: float, bold: bool) -> float:
    """`zoom` only keys the cache."""
    return _metrics(zoom, size, bold).horizontalAdvance(text)


@lru_cache(maxsize=64)
def _metrics(zoom: int, size: float, bold: bool) -> QFontMetricsF:
    """`zoom` only keys the cache."""
    return QFontMetricsF(theme.font(size, bold))
