"""Typeset lines and shapes, in blocks that a page never splits. Lengths are in points."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from math import ceil
from typing import Literal

from msgspec import Struct, structs
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPen,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from storyteller_screen.ui import theme
from storyteller_screen.ui.pictures.gallery import gallery
from storyteller_screen.ui.printing.document import Span, Style
from storyteller_screen.ui.widgets.direction import has_right_to_left, reads_right_to_left

FINE = 10  # type is measured at this many pixels to the point, so a screen, a PDF and a printer break lines alike
_DOTS = 4  # of a picture, to the point
LEADING = 1.26
BLACK, GREY, RULE, TINT = "#000000", "#444444", "#999999", "#ececec"

# Letters that join or stack: a letter with loose accents, and the scripts from Hebrew and Arabic to those of Asia.
_SHAPED = re.compile("(.[\u0300-\u036f]+|[\u0590-\u1cff\u200c\u200d\ua800-\uabff\ufb1d-\ufdff\ufe70-\ufefc]+)")
# Beside Arabic or Hebrew, brackets too, as it is shaping that turns them round.
_SHAPED_OR_MIRRORED = re.compile(_SHAPED.pattern[:-1] + r"|[][(){}<>«»‹›])")


class Line(Struct, frozen=True):
    layout: QTextLayout
    number: int
    x: float
    y: float

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QColor(BLACK))
        self.layout.lineAt(self.number).draw(painter, QPointF(self.x * FINE, self.y * FINE))


class Box(Struct, frozen=True):
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    edge: float = 0  # its thickness

    def paint(self, painter: QPainter) -> None:
        pen = QPen(QColor(BLACK), self.edge * FINE)
        pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
        painter.setPen(pen if self.edge else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(self.x * FINE, self.y * FINE, self.width * FINE, self.height * FINE))


class Photo(Struct, frozen=True):
    digest: str
    x: float
    y: float
    width: float
    height: float

    def paint(self, painter: QPainter) -> None:
        """A picture that is damaged or missing leaves its place blank."""
        with suppress(LookupError):
            image = _printable(self.digest, ceil(max(self.width, self.height) * _DOTS))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRectF(self.x * FINE, self.y * FINE, self.width * FINE, self.height * FINE), image)


@lru_cache(maxsize=8)
def _printable(digest: str, side: int) -> QImage:
    if (image := gallery().now(digest, side)).isNull():
        raise LookupError(digest)  # which is not cached, as the picture may be added again
    return image


Mark = Line | Box | Photo


class Block(Struct, frozen=True):
    height: float
    marks: Sequence[Mark]
    gap: float = 0  # above it, unless it tops a column
    clings: bool = False  # to the next block, if a column can hold both
    reminder: "Block | None" = None  # goes over it if it tops a column: the heading that it continues
    part: bool = False  # of a table that no column could hold


def moved(marks: Sequence[Mark], x: float, y: float) -> list[Mark]:
    return [structs.replace(mark, x=mark.x + x, y=mark.y + y) for mark in marks]


@cache
def _font(size: float, bold: bool, shaped: bool = False) -> QFont:
    font = QFont(theme.family())
    font.setPixelSize(round(size * FINE))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setKerning(False)
    if not shaped:  # Inter would turn "->" into an arrow, and its alternate signs cannot be copied from a PDF
        font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    return font


@lru_cache(maxsize=4096)
def advance(text: str, size: float, bold: bool) -> float:
    parts = enumerate(_SHAPED.split(text))
    return sum(QFontMetricsF(_font(size, bold, bool(n % 2))).horizontalAdvance(part) for n, part in parts) / FINE


def measure(text: str, size: float, bold: bool = False) -> float:
    """A width in which the text is sure not to wrap."""
    return ceil(advance(text, size, bold) * FINE + 1) / FINE


def wrap(
    spans: Sequence[Span], width: float, size: float, align: Literal["start", "left", "centre"] = "start"
) -> list[Line]:
    """Lines from the origin down, `size * LEADING` apart. Arabic and Hebrew start at the right."""
    text = "".join(text for text, _ in spans).translate(_BREAKS)
    layout, leftward = QTextLayout(text, _font(size, False)), reads_right_to_left(text)
    side = Qt.AlignmentFlag.AlignRight if leftward and align == "start" else Qt.AlignmentFlag.AlignLeft
    option = QTextOption(Qt.AlignmentFlag.AlignHCenter if align == "centre" else side)
    option.setTextDirection(Qt.LayoutDirection.RightToLeft if leftward else Qt.LayoutDirection.LeftToRight)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(_formats(spans, _SHAPED_OR_MIRRORED if leftward or has_right_to_left(text) else _SHAPED))
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(width, size) * FINE)
        # Every line has the same baseline, even one with a letter from a taller font.
        line.setPosition(QPointF(0, size * FINE - line.ascent()))
    layout.endLayout()
    return [Line(layout, number, 0, number * size * LEADING) for number in range(layout.lineCount())]


_BREAKS = str.maketrans("\n\r\t", "\N{LINE SEPARATOR}  ")


def _formats(spans: Sequence[Span], to_shape: re.Pattern[str]) -> list[QTextLayout.FormatRange]:
    ranges, start = [], 0
    for text, style in spans:
        for n, part in enumerate(to_shape.split(text)):
            length, shaped = len(part.encode("utf-16-le", "replace")) // 2, bool(n % 2)  # as Qt counts
            if length and (shaped or style != "plain"):
                ranges.append(styled := QTextLayout.FormatRange())
                styled.start, styled.length, styled.format = start, length, _format(style, shaped)  # type: ignore[attr-defined, unused-ignore]
            start += length
    return ranges


@cache
def _format(style: Style, shaped: bool) -> QTextCharFormat:
    made = QTextCharFormat()
    if style == "bold":
        made.setFontWeight(QFont.Weight.DemiBold)
    elif style == "faint":
        made.setForeground(QColor(GREY))
    if shaped:
        made.setFontStyleStrategy(QFont.StyleStrategy.PreferDefault)
    return made


def one_line(text: str, width: float, size: float, style: Style = "plain") -> Line:
    """Cut short with … to fit."""
    metrics = QFontMetricsF(_font(size, style == "bold", bool(_SHAPED.search(text[:600]))))
    cut = metrics.elidedText(" ".join(text[:600].split()), Qt.TextElideMode.ElideRight, width * FINE)
    return wrap([(cut, style)], width + size, size, "left")[0]


def tick_box(x: float, y: float, side: float, ticked: bool, edge: float = 0.5) -> list[Mark]:
    inner = [Box(x + 1.5, y + 1.5, side - 3, side - 3, BLACK)] if ticked else []
    return [Box(x, y, side, side, edge=edge), *inner]
