"""Cards flowed into columns: down each in turn, as evenly as their order allows. A wide card has its own band."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from storyteller_screen.model.cards.card import Card
from storyteller_screen.ui.cards.layout import COMPACT, Layout, lay_out
from storyteller_screen.ui.cards.words import Type

GAP = 5
_NARROWEST = 25  # a column, in sizes of its type


class Placed(NamedTuple):
    layout: Layout
    x: float
    y: float

    @property
    def bottom(self) -> float:
        return self.y + self.layout.height

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x < self.layout.width and self.y <= y < self.bottom


def columns_in(width: float, type_: Type = COMPACT) -> int:
    return max(1, int((width + GAP) // (_NARROWEST * type_.size)))


def bands(
    cards: Sequence[Card], width: float, columns: int, folded: Collection[str], type_: Type
) -> Iterator[tuple[int, list[Layout]]]:
    """Each run of narrow or of wide cards, laid out, with its number of columns."""
    for wide, band in groupby(cards, lambda card: card.wide):
        across = 1 if wide else columns
        each = (width + GAP) // across - GAP
        yield across, [lay_out(card, each, type_, folded=card.address in folded) for card in band]


def flow(
    cards: Sequence[Card],
    width: float,
    columns: int,
    folded: Collection[str] = (),
    type_: Type = COMPACT,
    held: Mapping[str, float] | None = None,
) -> list[Placed]:
    """`held` keeps each card, by its address, in the column that starts at that x."""
    placed: list[Placed] = []
    for across, layouts in bands(cards, width, columns, folded, type_):
        top = max((other.bottom + GAP for other in placed), default=0)
        if held:
            lengths = [len(list(run)) for _, run in groupby(held[each.card.address] for each in layouts)]
            stacks = [range(*ends) for ends in pairwise(accumulate(lengths, initial=0))]
        else:
            stacks = even_stacks([each.height for each in layouts], across)
        for column, stack in enumerate(stacks):
            y = top
            for layout in layouts[stack.start : stack.stop]:
                placed.append(Placed(layout, column * (layout.width + GAP), y))
                y += layout.height + GAP
    return placed


def even_stacks(heights: Sequence[float], columns: int) -> list[range]:
    """The places in each column. The tallest column is as short as it can be, and the others are as even."""
    if columns == 1:
        return [range(len(heights))]
    ends = list(accumulate((height + GAP for height in heights), initial=0.0))
    last = len(heights)

    @cache
    def tallest(start: int, left: int) -> float:
        if left == 1:
            return ends[last] - ends[start]
        return min(max(ends[stop] - ends[start], tallest(stop, left - 1)) for stop in _stops(start, last, left))

    @cache
    def evenest(start: int, left: int) -> tuple[float, list[range]]:
        options = []
        for stop in reversed(_stops(start, last, left)):
            height = ends[stop] - ends[start]
            cost, rest = evenest(stop, left - 1) if left > 1 else (0, [])
            options.append((cost + height**2 if height <= limit else float("inf"), [range(start, stop), *rest]))
        return min(options, key=lambda option: option[0])

    limit = tallest(0, min(columns, last))
    return evenest(0, min(columns, last))[1]


def _stops(start: int, last: int, left: int) -> range:
    """Where a column may end, if each of those that are left is to hold a card."""
    return range(start + 1 if left > 1 else last, last - left + 2)
