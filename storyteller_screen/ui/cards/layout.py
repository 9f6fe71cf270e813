"""One card laid out at one width. It is worked out once, and painted many times."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from storyteller_screen.model.cards.card import (
    Block,
    Card,
    Image,
    Inset,
    Pairs,
    Prose,
    Row,
    Span,
    Table,
    Words,
    faint,
    text_of,
)
from storyteller_screen.ui import theme
from storyteller_screen.ui.cards import words as type_setting
from storyteller_screen.ui.cards.column_widths import shared_out
from storyteller_screen.ui.cards.words import Mark, Setter, Type, setter_for
from storyteller_screen.ui.pictures.gallery import paint_picture
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.direction import reads_right_to_left

COMPACT, READING = Type(13, 18), Type(14, 21)
HEAD = 27  # the height of the title
_AFTER_TITLE = 50  # room for the handles of a card on a page
_MARGIN, _BETWEEN_COLUMNS, _INDENT, _PADDING = 9, 8, 18, 12


class Spot(NamedTuple):
    """A part that responds to the mouse and the keys."""

    x: float
    y: float
    width: float
    height: float
    says: str
    link: str = ""
    about: str = ""  # the address of the card that resting on it shows
    drags: str = ""
    takes: str = ""
    repeats: bool = False  # it is a button that may be clicked several times in a row

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str


class PlacedImage(NamedTuple):
    digest: str
    x: float
    y: float
    width: float
    height: float


@dataclass(eq=False)
class Layout:
    card: Card
    width: float
    height: float = 0
    boxes: list[_Box] = field(default_factory=list)
    images: list[PlacedImage] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)  # the title first
    rows: list[Spot] = field(default_factory=list)  # those that are dragged, or take a drop
    breaks: list[float] = field(default_factory=list)  # where a printed page may end
    headings: list[tuple[float, float, float]] = field(default_factory=list)  # top, bottom, and their table's end
    lit: float | None = None  # how far down the lit row is

    def differs_from(self, other: "Layout") -> tuple[float, float]:
        """The heights between which they are not painted alike."""
        if (self.width, self.height, self.boxes) != (other.width, other.height, other.boxes):
            return 0, self.height
        marks = [mark for pair in zip_longest(self.marks, other.marks) if pair[0] != pair[1] for mark in pair if mark]
        return min((each.y for each in marks), default=0), max((each.y + each.height for each in marks), default=0)

    def paint(self, canvas: Canvas, top: float = 0, bottom: float = float("inf")) -> None:
        """Whatever lies between those heights."""
        for x, y, width, height, fill in self.boxes:
            if top <= y + height and y < bottom:
                canvas.box(x, y, width, height, fill, radius=min(3, height / 2 - 0.5))
        for image in self.images:
            if top < image.y + image.height and image.y < bottom:
                paint_picture(canvas, *image)
        for mark in self.marks:
            if top < mark.y + mark.height and mark.y < bottom:
                type_setting.paint(canvas, mark)


def lay_out(card: Card, width: float, type_: Type = COMPACT, *, folded: bool = False) -> Layout:
    return _laid_out(card, width, type_, folded, theme.px(100))


@lru_cache(maxsize=512)
def _laid_out(card: Card, width: float, type_: Type, folded: bool, zoom: int) -> Layout:
    builder = _Builder(Layout(card, width), setter_for(type_, zoom))
    if card.title:
        builder.head(folded)
    else:
        builder.layout.spots.append(Spot(0, 0, 0, 0, ""))
    for block in () if folded else card.blocks:
        builder.block(block)
    builder.layout.height = builder.y + (0 if folded else 4)
    return builder.layout


class _Builder:
    def __init__(self, layout: Layout, setter: Setter) -> None:
        self.layout, self._setter = layout, setter
        self._room, self._pitch = layout.width - 2 * _MARGIN, setter.type.pitch
        self._left: float = _MARGIN
        self._gap = self._pitch - 16  # between blocks
        self._asides: list[float] = []  # the widest in each column of the table in hand
        self.y = 0.0

    def _set(self, words: Words, x: float, room: float, *, right: bool = False, y: float | None = None) -> float:
        marks, height = self._setter.set(words, x, self.y if y is None else y, room, right=right)
        self.layout.marks += marks
        for mark in marks:
            if isinstance(span := mark.what, Span) and (span.link or span.about) and span.text.strip():
                says, about = span.says or span.text, span.about or span.link
                self._add_spot(Spot(*mark[1:5], says, span.link, about, repeats=span.shape == "button"))
        return height

    def _add_spot(self, spot: Spot) -> None:
        """Words that touch, and lead to the same place, are one spot."""
        spots = self.layout.spots
        last = spots[-1]
        if (last.y, last.link, last.about) == (spot.y, spot.link, spot.about) and abs(last.x + last.width - spot.x) < 1:
            spots[-1] = last._replace(width=last.width + spot.width)
        else:
            spots.append(spot)

    def head(self, folded: bool) -> None:
        """A hint with no room beside the title keeps only its links or, if it has buttons, goes under it."""
        card = self.layout.card
        hint = (faint("folded", f"fold:{card.address}"),) if folded else card.hint
        wanted = self._setter.widths(hint)[1]
        title, size = Span(card.title, bold=True), self._setter.type.size + 1
        has_buttons = any(isinstance(each, Span) and each.shape == "button" for each in hint)
        whole = self._setter.measure(card.title, size, True)
        crowded = whole + _AFTER_TITLE + wanted > self._room
        under = has_buttons and crowded
        if crowded and not under:
            links = tuple(each for each in hint if isinstance(each, Span) and each.link)
            if links or wanted > self._room / 2:
                hint, wanted = links, self._setter.widths(links)[1]
        beside = 0 if under or (crowded and wanted > self._room / 2) else wanted
        room = min(whole, self._room - beside - _AFTER_TITLE)
        self.layout.marks.append(Mark(title, _MARGIN, 4, room, 20, size))
        self.layout.spots.append(Spot(_MARGIN, 4, room, 20, card.title, card.opens or card.address))
        if wanted <= beside:
            self._set(hint, _MARGIN + self._room - beside, beside, right=True, y=14 - self._pitch / 2)
        self.y = HEAD - 2 * (not folded)
        if under:
            self.y += self._set(hint, _MARGIN, self._room) + self._gap

    def block(self, block: Block) -> None:
        top = self.y
        match block:
            case Prose():
                self._prose(block)
            case Pairs():
                self._pairs(block)
            case Table():
                self._table(block)
            case Image():
                self._image(block)
            case Inset():
                self._inset(block)
        if self.y > top:
            self.y += self._gap
            self.layout.breaks.append(self.y)

    def _prose(self, prose: Prose) -> None:
        x, quoted = self._left + _INDENT * min(prose.depth or bool(prose.marker), 6), prose.style == "quote"
        self.y += self._gap * (prose.style == "heading" or quoted)
        room, leftward = self._left + self._room - x, reads_right_to_left(text_of(prose.words))
        x = self._left if leftward else x
        if prose.marker:
            self._set((prose.marker,), x + room + 4 if leftward else x - _INDENT - 8, _INDENT + 4, right=not leftward)
        inset = 10 * quoted
        height = self._set(prose.words, x + inset, room - 2 * inset)
        if quoted:
            area = _Box(x, self.y - self._gap, room, height + 2 * self._gap, "raised")
            self.layout.boxes += [area, area._replace(width=3, fill="accent")]
        self.layout.breaks += [self.y + line * self._pitch for line in range(2, int(height / self._pitch) - 1)]
        self.y += height + self._gap * quoted

    def _inset(self, inset: Inset) -> None:
        """Its blocks are set within narrower margins, and its ground goes beneath whatever they add."""
        top, beneath, outer = self.y, len(self.layout.boxes), (self._left, self._room)
        ground = _Box(self._left, top, self._room, 0, "raised" if inset.edge else "window")
        padding = min(_PADDING, self._room / 20)
        self._left, self._room, self.y = self._left + padding, self._room - 2 * padding, top + self._gap + 2
        if inset.head:
            self._head_line(inset.head, inset.hint)
        for block in (*inset.blocks, *([Prose(inset.foot)] if inset.foot else [])):
            self.block(block)
        self.y += 2
        self._left, self._room = outer
        ground = ground._replace(height=self.y - top)
        self.layout.boxes[beneath:beneath] = [
            ground,
            *([ground._replace(width=3, fill=inset.edge)] if inset.edge else []),
        ]

    def _head_line(self, head: Words, hint: Words) -> None:
        """A hint that has no room beside the head goes under it."""
        beside = self._setter.widths(hint)[1]
        height = self._set(head, self._left, self._room)
        if self._setter.widths(head)[1] + _BETWEEN_COLUMNS + beside <= self._room:
            self._set(hint, self._left, self._room, right=True)
        elif hint:
            height += self._set(hint, self._left, self._room, y=self.y + height)
        self.y += height + self._gap

    def _image(self, image: Image) -> None:
        scale = min(max(self._room, 1) / image.width, image.tallest / image.height, 1)
        area = self._left, self.y + 2, max(image.width * scale, 1), max(image.height * scale, 1)
        self.layout.images.append(PlacedImage(image.digest, *area))
        self.layout.spots.append(Spot(*area, image.says, image.link))
        self.y += area[3] + 4

    def _pairs(self, pairs: Pairs) -> None:
        widths = sorted(self._setter.widths(item)[1] + _BETWEEN_COLUMNS for item in pairs.items)
        across = max(1, min(int(self._room // widths[len(widths) * 2 // 3]), 4)) if widths else 1
        step, column, tallest = self._room / across, 0, 0.0
        for item in pairs.items:
            span = min(across, ceil((self._setter.widths(item)[1] + 2) / step))
            if column + span > across:
                self.y, column, tallest = self.y + tallest, 0, 0
            tallest = max(tallest, self._set(item, self._left + column * step, span * step))
            column += span
        self.y += tallest

    def _measured(self, cell: Words, column: int) -> tuple[float, float]:
        (least, most), padding = self._setter.widths(cell), self._padding(cell, column)
        return least + padding, most + padding

    def _widths(self, table: Table) -> list[float] | None:
        """None if the longest words do not fit side by side."""
        lines = [cells for cells in (table.columns, *(row.cells for row in table.rows)) if cells]
        count = max(map(len, lines))
        measured = [[self._measured(cells[n] if n < len(cells) else (), n) for cells in lines] for n in range(count)]
        least, most = ([max(each[side] for each in column) for column in measured] for side in (0, 1))
        room = self._room - _BETWEEN_COLUMNS * (count - 1)
        if sum(least) > room:
            return None
        if sum(most) > room:
            return shared_out(least, [[whole for _, whole in column] for column in measured], room)
        right = [n for n in range(count) if table.right[n : n + 1] == (True,)]
        growing = {max(right[0] - 1, 0), *right} if right else {count - 1}
        air = min((room - sum(most)) / count / 2, self._room / 40) * (len(growing) < count)  # after each column
        spare = (room - sum(most) - air * count) / len(growing)
        return [width + air + spare * (n in growing) for n, width in enumerate(most)]

    def _table(self, table: Table) -> None:
        if not (table.rows or table.columns):
            return
        self._asides = [
            max((self._aside(row.cells[n]) for row in table.rows if right and n < len(row.cells)), default=0)
            for n, right in enumerate(table.right)
        ]
        top, widths = self.y, self._widths(table)
        if widths and table.columns:
            self.y += self._cells(table.columns, widths, table.right) - 1
        heading_ends = self.y
        for place, row in enumerate(table.rows):
            self._row(table, row, widths, ruled=row.ruled and bool(place or table.columns))
            self.layout.breaks.append(self.y)
        self.layout.headings.append((top, heading_ends, self.y))

    def _aside(self, cell: Words) -> float:
        """The width of the small words that follow a figure."""
        return self._setter.widths(cell[-1:])[1] if len(cell) > 1 and getattr(cell[-1], "small", False) else 0

    def _padding(self, cell: Words, column: int) -> float:
        """What lines a figure up with those above it, whatever follows them."""
        widest = self._asides[column] if column < len(self._asides) else 0
        return widest - own if widest and (own := self._aside(cell)) else 0

    def _row(self, table: Table, row: Row, widths: list[float] | None, *, ruled: bool) -> None:
        height = self._cells(row.cells, widths, table.right) if widths else self._stacked(table, row)
        if row.lit:
            self.layout.boxes.append(_Box(self._left - 4, self.y, self._room + 8, height, "lit"))
            self.layout.lit = self.layout.lit or self.y
        elif ruled:
            self.layout.boxes.append(_Box(self._left, self.y - 0.5, self._room, 1, "raised"))
        if row.drags or row.takes:
            says = " ".join(map(text_of, row.cells))
            self.layout.rows.append(Spot(0, self.y, self.layout.width, height, says, drags=row.drags, takes=row.takes))
        self.y += height

    def _cells(self, cells: tuple[Words, ...], widths: list[float], right: tuple[bool, ...]) -> float:
        x, height = float(self._left), self._pitch
        for place, (cell, width) in enumerate(zip(cells, widths, strict=False)):
            room = width - self._padding(cell, place)
            height = max(height, self._set(cell, x, room, right=right[place : place + 1] == (True,)))
            x += width + _BETWEEN_COLUMNS
        return height

    def _stacked(self, table: Table, row: Row) -> float:
        """For a table too wide to fit: each cell after its heading."""
        words: Words = ()
        for place, cell in enumerate(row.cells):
            heading = text_of(table.columns[place]) if place and place < len(table.columns) else ""
            words += (Span(" · " * bool(words), "faint"), faint(f"{heading} " * bool(heading)), *cell) if cell else ()
        return self._set(words, self._left, self._room)
