"""Setting a card's words in lines. The result is plain marks to paint, and the spots that respond."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count, groupby
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QStaticText

from storyteller_screen.model.cards.card import Bar, Span, Words, text_of
from storyteller_screen.ui import theme
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.direction import directed, has_right_to_left, phrases_against, reads_right_to_left

_BAR, _BUTTON, _AROUND = 56, 16, 3  # widths
_LONGEST_WORD = 2000  # characters
_MOST_REMEMBERED, _MOST_PLACED = 4096, 256
_WORDS = re.compile(r"\n|[^\S\n\xa0]+|[\S\xa0]+")

_Bit = tuple[Span | Bar, str, float]  # a word or a space: what it is part of, its text and its width


class Mark(NamedTuple):
    """A span or a bar in its place."""

    what: Span | Bar
    x: float
    y: float
    width: float
    height: float
    size: float


class Type(NamedTuple):
    """The size of plain words, the height of a line and, for paper, the width of a text at a size, bold or not."""

    size: float = 13
    pitch: float = 18
    ruler: Callable[[str, float, bool], float] | None = None


@lru_cache(maxsize=8)
def setter_for(type_: Type, zoom: int) -> "Setter":
    """`zoom` only keys the cache."""
    return Setter(type_)


class Setter:
    """It remembers its work, as most of a changed card's words are as they were."""

    def __init__(self, type_: Type) -> None:
        self.type = type_
        self._measured = lru_cache(_MOST_REMEMBERED)(self._measure_words)
        self._lines = lru_cache(_MOST_REMEMBERED)(self._set_lines)
        self.set = lru_cache(_MOST_PLACED)(self._set)
        self.measure = type_.ruler or Canvas(None, 0).measure

    def _size(self, span: Span) -> float:
        return self.type.size - 1 if span.small or span.shape == "chip" else self.type.size

    def _width(self, what: Span | Bar, text: str) -> float:
        if isinstance(what, Bar):
            return _BAR + 2 * _AROUND
        if what.shape == "button":
            return max(_BUTTON, self.measure(text, self.type.size, False) + 12 * (len(text) > 1)) + 1
        return self.measure(text, self._size(what), what.bold) + (12 + 2 * _AROUND) * (what.shape == "chip")

    def _units(self, words: Words) -> Iterator[list[_Bit]]:
        """What a line never breaks within: a word, even across spans, with any buttons that follow it."""
        unit: list[_Bit] = []
        for what in words:
            whole = isinstance(what, Bar) or what.shape
            for text in [getattr(what, "text", "")] if whole else _WORDS.findall(getattr(what, "text", "")):
                alone = (not whole and text.isspace() and "\xa0" not in text) or getattr(what, "shape", "") == "chip"
                if alone and unit:
                    yield unit
                    unit = []
                unit.append((what, text, 0 if text == "\n" else self._width(what, text)))
                if alone:
                    yield unit
                    unit = []
        if unit:
            yield unit

    def _measure_words(self, words: Words) -> tuple[list[list[_Bit]], tuple[float, float]]:
        units = list(self._units(words))
        widths = [sum([bit[2] for bit in unit]) for unit in units]
        return units, (max(widths, default=0), sum(widths))

    def widths(self, words: Words) -> tuple[float, float]:
        """Of the longest word, and of all of them in one line."""
        return self._measured(words)[1]

    def _set(self, words: Words, x: float, y: float, room: float, *, right: bool = False) -> tuple[list[Mark], float]:
        """The marks, and the height that they take."""
        taken = min(room, self.widths(words)[1])
        marks, height, at_right = self._lines(words, taken, right)
        x += (room - taken) * at_right
        return [Mark(each[0], x + each[1], y + each[2], *each[3:]) for each in marks], height

    def _set_lines(self, words: Words, room: float, right: bool) -> tuple[list[Mark], float, bool]:
        """Also whether they keep to the right, as Arabic and Hebrew do."""
        text = text_of(words)
        leftward = reads_right_to_left(text)
        lines: list[list[_Bit]] = [[]]
        taken = 0.0
        for unit in self._broken(words, room):
            width, blank = sum(each[2] for each in unit), unit[0][1].isspace() and len(unit) == 1
            if unit[0][1] == "\n" or (taken and taken + width > room + 0.5):
                lines.append([])
                taken = 0
            if taken or not blank:
                lines[-1] += unit
                taken += width
        marks, mixed = [], has_right_to_left(text)
        for row, line in enumerate(lines):
            left = (room - sum(each[2] for each in line)) * (right and not leftward)
            x, y = max(left, 0), row * self.type.pitch
            marks += self._directed_marks(line, x, y, room, leftward) if mixed else self._marks(line, x, y, room)
        return marks, len(lines) * self.type.pitch, right or leftward

    def _broken(self, words: Words, room: float) -> Iterator[list[_Bit]]:
        """Only a word that is longer than a whole line is broken, as unspaced scripts need."""
        units, (longest, _) = self._measured(words)
        for unit in units:
            if longest <= room or sum(each[2] for each in unit) <= room + 0.5:
                yield unit
                continue
            for what, text, width in unit:
                if isinstance(what, Bar) or what.shape or width <= room:
                    yield [(what, text, width)]
                else:
                    for letter in text[:_LONGEST_WORD]:
                        yield [(what, letter, self._width(what, letter))]

    def _marks(self, line: list[_Bit], x: float, y: float, edge: float) -> list[Mark]:
        """Neighbouring words of one span are painted together."""
        marks: list[Mark] = []
        start = 0
        for end, (what, _, _) in enumerate(line, 1):
            if end < len(line) and line[end][0] is what:
                continue
            width = sum(each[2] for each in line[start:end])
            shown, size = what, self.type.size
            if isinstance(what, Span):
                text, size = "".join(each[1] for each in line[start:end]), self._size(what)
                shown = what if text == what.text else replace(what, text=text)
            marks.append(Mark(shown, x, y, min(width, edge - x + 1), self.type.pitch, size))
            x, start = x + width, end
        return marks

    def _directed_marks(self, line: list[_Bit], x: float, y: float, edge: float, leftward: bool) -> list[Mark]:
        """Qt orders the words within a mark. A phrase of several that reads against the line is turned round here."""
        marks: list[Mark] = []
        for against, part in groupby(self._cut_at_phrases(line, leftward), lambda each: each[1]):
            bits = [bit for bit, _ in part]
            end = x + sum(each[2] for each in bits)
            for mark in self._marks(bits, x, y, edge):
                left = x + end - mark.x - mark.width if against else mark.x
                left = edge - left - mark.width if leftward else left
                marks.append(mark._replace(what=_directed(mark.what, leftward != against), x=left))
            x = end
        return marks

    def _cut_at_phrases(self, line: list[_Bit], leftward: bool) -> Iterator[tuple[_Bit, bool]]:
        """Each bit, and whether it is in such a phrase. A chip, a button or a bar ends one."""
        texts = [text if isinstance(what, Span) and not what.shape else "|" for what, text, _ in line]
        owners = [bit[0] for bit, text in zip(line, texts, strict=True) for _ in text]
        phrases = phrases_against("".join(texts), leftward)
        turned = {at for each in phrases if owners[each[0]] is not owners[each[-1]] for at in each}
        places = count()
        for bit, text in zip(line, texts, strict=True):
            for against, letters in groupby(text, lambda _: next(places) in turned):
                piece = "".join(letters)
                yield bit if piece == text else (bit[0], piece, self._width(bit[0], piece)), against


def _directed(what: Span | Bar, leftward: bool) -> Span | Bar:
    if isinstance(what, Span) and not what.shape:
        return replace(what, text=directed(what.text, leftward), says=what.says or what.text)
    return what


@lru_cache(maxsize=_MOST_REMEMBERED)
def _prepared(
    span: Span, size: float, width: float, scale: float, zoom: int
) -> tuple[QFont, QStaticText, float] | None:
    """Its font, its shaped letters and half their height, which paint quickly. Only for plain words that fit."""
    ruler, font, key, half = _face(size, span.bold, span.italic, scale, zoom)
    if span.marked or span.struck or ruler.measure(span.text, size, span.bold) > width + 1.5:
        return None
    return font, _shaped(span.text, key), half


@lru_cache(maxsize=64)
def _face(size: float, bold: bool, italic: bool, scale: float, zoom: int) -> tuple[Canvas, QFont, str, float]:
    magnify = scale / (zoom / 100)
    font = theme.font(size * magnify, bold, italic)
    return Canvas(None, 0, magnify), font, font.key(), QFontMetricsF(font).height() / 2


@lru_cache(maxsize=_MOST_REMEMBERED)
def _shaped(text: str, font: str) -> QStaticText:
    """`font` only keys the cache."""
    shaped = QStaticText(text.replace("\t", " "))
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return shaped


def paint(canvas: Canvas, mark: Mark) -> None:
    what, x, y, width, height, size = mark
    if isinstance(what, Bar):
        canvas.bar(
            x + _AROUND, y + height / 2 - 3, width - 2 * _AROUND, 6, what.value / max(what.maximum, 1), what.tone
        )
    elif what.shape == "chip":
        x, width = x + _AROUND, width - 2 * _AROUND
        canvas.box(x, y + 1, width, height - 2, "alarm" if what.tone == "bad" else "raised", radius=height / 2 - 1)
        canvas.text(what.text, x + 6, y, width - 11, height, tone=what.tone, size=size)
    elif what.shape == "button":
        canvas.box(x + 2, y + 1, width - 2, height - 2, "raised", radius=4)
        canvas.text(what.text, x + 2, y, width - 2, height, tone=what.tone, size=size, align="centre")
    elif (
        (painter := canvas.painter)
        and canvas.shown is None
        and (ready := _prepared(what, size, width, canvas.scale, theme.px(100)))
    ):
        font, shaped, half = ready
        canvas.said.append(what.text)
        painter.setFont(font)
        painter.setPen(theme.ink(what.tone))
        painter.drawStaticText(QPointF(x * canvas.scale, (y + height / 2) * canvas.scale - half), shaped)
    else:
        if what.marked:
            canvas.box(x - 1, y + 1, width + 2, height - 2, "lit", "line", radius=3)
        canvas.text(
            what.text,
            x,
            y,
            width + 1,
            height,
            tone=what.tone,
            size=size,
            bold=what.bold,
            italic=what.italic,
            struck=what.struck,
        )
