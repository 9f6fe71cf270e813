"""A page of the Screen on paper: its cards in three columns, laid out as on a laptop's display."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from storyteller_screen.model.cards.card import Bar, Block, Card, Image, Inset, Pairs, Prose, Span, Table, Words
from storyteller_screen.ui.cards import words as card_words
from storyteller_screen.ui.cards.flow import GAP, bands, even_stacks
from storyteller_screen.ui.cards.layout import COMPACT, HEAD, Layout
from storyteller_screen.ui.printing.blocks import GREY, RULE, TINT, Box, Mark, Photo, advance, moved, wrap
from storyteller_screen.ui.printing.document import Style

_WIDTH, _COLUMNS = 1070, 3  # the Screen's, in a window of 1366×768
_ENLARGED = 800  # the width at which a card on its own is laid out, which gives type of about 12 points
_LONGEST = 600  # characters; more could never stand on one line
_BELOW = 4  # the last line of a part


class _Strip(NamedTuple):
    top: float
    bottom: float


class _Part(NamedTuple):
    """A whole card or, of one that is taller than a sheet, its title and headings over some of its lines."""

    layout: Layout
    strips: Sequence[_Strip]
    marks: Sequence[card_words.Mark]  # all the card's, from the top down

    @property
    def height(self) -> float:
        return sum(bottom - top for top, bottom in self.strips) + _BELOW


def set_cards(cards: Sequence[Card], width: float, height: float) -> Iterator[list[Mark]]:
    """The marks of each sheet, within that many points from the origin.

    A card on its own that would leave columns empty has larger type and fewer columns, if one sheet still holds it.
    """
    cards, scale = [_for_paper(card) for card in cards], width / _WIDTH
    if len(cards) == 1 and not cards[0].wide:
        ((_, (usual,)),) = bands(cards, _WIDTH, _COLUMNS, (), _type(scale))
        for columns in range(1, _COLUMNS) if usual.height < (_COLUMNS - 1) * height / scale else ():
            if len(sheets := list(islice(_sheets(cards, _ENLARGED, columns, width / _ENLARGED, height), 2))) == 1:
                return iter(sheets)
    return _sheets(cards, _WIDTH, _COLUMNS, scale, height)


def _sheets(cards: Sequence[Card], width: float, columns: int, scale: float, height: float) -> Iterator[list[Mark]]:
    """`width` is in a display's pixels, each of `scale` points."""
    tallest = height / scale
    sheet: list[Mark] = []
    top = 0.0
    for across, layouts in bands(cards, width, columns, (), _type(scale)):
        parts = [part for layout in layouts for part in _parts(layout, tallest)]
        while parts:
            taken = _fitting(parts, across, tallest - top)
            bottom = top
            for column, stack in enumerate(
                even_stacks([each.height for each in parts[:taken]], across) if taken else ()
            ):
                y = top
                for part in parts[stack.start : stack.stop]:
                    sheet += moved(_drawn(part, scale), column * (part.layout.width + GAP) * scale, y * scale)
                    y += part.height + GAP
                bottom = max(bottom, y)
            parts, top = parts[taken:], bottom
            if parts:
                yield sheet
                sheet, top = [], 0
    if sheet:
        yield sheet


@cache
def _type(scale: float) -> card_words.Type:
    """Measured as it will be printed, whatever the window's zoom."""
    return COMPACT._replace(ruler=lambda text, size, bold: advance(text[:_LONGEST], size * scale, bold) / scale)


def _fitting(parts: Sequence[_Part], columns: int, room: float) -> int:
    """How many of them go into those columns."""
    used = 0.0
    for place, part in enumerate(parts):
        if used + part.height > room:
            columns, used = columns - 1, 0
            if not columns or part.height > room:
                return place
        used += part.height + GAP
    return len(parts)


def _for_paper(card: Card) -> Card:
    """Without its buttons, and the words that ask for a click."""

    def kept(words: Words) -> Words:
        return tuple(each for each in words if isinstance(each, Bar) or (each.printed and each.shape != "button"))

    def plain(block: Block) -> Block:
        match block:
            case Prose():
                return replace(block, words=kept(block.words))
            case Pairs():
                return Pairs(tuple(map(kept, block.items)))
            case Table():
                rows = (replace(row, cells=tuple(map(kept, row.cells))) for row in block.rows)
                return replace(block, rows=tuple(rows))
            case Image():
                return block
            case Inset():
                return replace(
                    block, blocks=tuple(map(plain, block.blocks)), hint=kept(block.hint), foot=kept(block.foot)
                )

    blocks = (each for each in map(plain, card.blocks) if not isinstance(each, Prose) or each.words)
    hint = (each for each in kept(card.hint) if not getattr(each, "link", ""))
    return replace(card, blocks=tuple(blocks), hint=tuple(hint))


def _parts(layout: Layout, tallest: float) -> Iterator[_Part]:
    """It is cut between rows or paragraphs, and between lines only where one of those is taller than a sheet."""
    marks = sorted(layout.marks, key=lambda mark: mark.y)
    top, end, repeated = 0.0, layout.height - _BELOW, list[_Strip]()
    while (reach := top + tallest - _Part(layout, repeated, marks).height) < end:
        cut = max(layout.breaks[: bisect_right(layout.breaks, reach)][-1:] or [0])
        if cut <= top:
            cut = marks[bisect_right(marks, reach, key=lambda mark: mark.y) - 1].y
        yield _Part(layout, [*repeated, _Strip(top, cut)], marks)
        headings = [_Strip(a, b) for a, b, last in layout.headings if b <= cut < last and b - a < tallest / 4]
        top, repeated = cut, [_Strip(0, HEAD - 2), *headings]
    yield _Part(layout, [*repeated, _Strip(top, end)], marks)


def _drawn(part: _Part, scale: float) -> list[Mark]:
    width = part.layout.width * scale
    drawn: list[Mark] = [Box(0, 0, width, (HEAD - 3) * scale, TINT), Box(0, 0, width, part.height * scale, edge=0.5)]
    y = 0.0
    for top, bottom in part.strips:
        first, last = (bisect_left(part.marks, edge, key=lambda mark: mark.y) for edge in (top, bottom))
        rules = [
            Box(box.x * scale, box.y * scale, box.width * scale, 0.3, RULE)
            for box in part.layout.boxes
            if top <= box.y < bottom - 1 and (box.height == 1 or box.fill == "lit")
        ]
        words = [each for mark in part.marks[first:last] for each in _inked(mark, scale)]
        images = (each for each in part.layout.images if top <= each.y < bottom)
        photos = [Photo(each.digest, *(length * scale for length in each[1:])) for each in images]
        drawn += moved([*rules, *photos, *words], 0, (y - top) * scale)
        y += bottom - top
    return drawn


def _inked(mark: card_words.Mark, scale: float) -> list[Mark]:
    what, (x, y, width, height) = mark.what, (each * scale for each in (mark.x, mark.y, mark.width, mark.height))
    if isinstance(what, Bar):
        bar = Box(x + 2, y + height / 2 - 2, width - 4, 4, edge=0.4)
        return [bar, replace(bar, width=bar.width * max(0, min(what.value / max(what.maximum, 1), 1)), fill=GREY)]
    size, inset = mark.size * scale, 9 * scale * (what.shape == "chip")
    style: Style = "bold" if what.bold else "faint" if what.tone == "faint" else "plain"
    line = wrap([(_cut_to(what, width, size), style)], 10_000, size, "left")[:1]
    chip = [Box(x + inset / 3, y + 1, width - inset * 2 / 3, height - 2, edge=0.4)] if inset else []
    return [*chip, *moved(line, x + inset, y + height / 2 - size * 0.64)]


def _cut_to(span: Span, width: float, size: float) -> str:
    """Only a title or a chip can be longer than its room."""
    text = span.text[:_LONGEST].replace("\n", " ")
    if advance(text, size, span.bold) <= width + 2:
        return text
    fits = bisect_right(range(len(text)), width, key=lambda n: advance(text[:n] + "…", size, span.bold))
    return text[: max(fits - 1, 0)] + "…"
