"""What a card is made of. Whatever can be done on one is a link, such as "roll:2d6" or "character:ID"."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen.dice import find_dice
from storyteller_screen.rules.boards import Tone


class Span(Struct, frozen=True):
    text: str
    tone: Tone = "plain"
    link: str = ""
    bold: bool = False
    italic: bool = False
    small: bool = False
    marked: bool = False  # as with a highlighter
    struck: bool = False
    shape: Literal["", "chip", "button"] = ""
    about: str = ""  # the address of the card that resting on it shows, if that is not `link`
    says: str = ""  # for a screen reader, where the text is only a sign
    printed: bool = True  # False for words that only invite a click


class Bar(Struct, frozen=True):
    value: int
    maximum: int
    tone: Tone = "good"


Words = tuple[Span | Bar, ...]
"""Spans follow each other with no gap of their own. A chip, a button and a bar each keep a little room."""


class Prose(Struct, frozen=True):
    words: Words
    style: Literal["plain", "heading", "quote"] = "plain"
    marker: Span | None = None  # a bullet, a number or a tick box
    depth: int = 0


class Row(Struct, frozen=True):
    cells: tuple[Words, ...]
    lit: bool = False
    ruled: bool = True  # a line stands above it
    drags: str = ""  # a condition, as "RULEBOOK/ID"
    takes: str = ""  # the id of the character on whom a dragged condition lands


class Table(Struct, frozen=True):
    rows: tuple[Row, ...]
    columns: tuple[Words, ...] = ()
    right: tuple[bool, ...] = ()  # the columns of figures


class Pairs(Struct, frozen=True):
    """Short facts in even columns, as on a stat block."""

    items: tuple[Words, ...]


class Inset(Struct, frozen=True):
    """Blocks on a ground of their own: another thing's card, a callout, or words to read aloud."""

    blocks: tuple["Block", ...]
    head: Words = ()
    hint: Words = ()  # at the right of the head
    foot: Words = ()
    edge: Tone | None = None  # the bar at the left of a quotation or a callout


class Image(Struct, frozen=True):
    """A picture, as wide as the card allows."""

    digest: str
    width: int
    height: int
    says: str
    link: str = ""
    tallest: int = 170


Block = Prose | Table | Pairs | Image | Inset


class Card(Struct, frozen=True, cache_hash=True):
    """`address` says which thing it is, and is also the link that opens that thing, unless `opens` is given."""

    address: str
    title: str
    blocks: tuple[Block, ...] = ()
    hint: Words = ()  # beside the title
    wide: bool = False  # it takes a page's whole width, and can be filtered
    opens: str = ""
    takes: str = ""  # as for a row
    chances_in: str = ""  # the game whose chosen character and check its figures follow


def faint(text: str, link: str = "") -> Span:
    return Span(text, "faint", link, small=True)


def invitation(text: str, link: str = "", *, small: bool = True) -> Span:
    """Words that say what a click or a drag does. Paper leaves them out."""
    return Span(text, "accent" if link else "faint", link, small=small, printed=False)


PLAIN = Span("")


@lru_cache(maxsize=1024)
def with_dice(text: str, style: Span = PLAIN) -> Words:
    """Plain text, in which dice roll on a click."""
    spans, done = [], 0
    for start, end, notation in find_dice(text):
        if text[start - 1 : start + 1] == ")d":
            continue  # "(Might + 1)d6" is not one die
        spans.append(replace(style, text=text[done:start]))
        spans.append(replace(style, text=text[start:end], tone="accent", link=f"roll:{notation}"))
        done = end
    return tuple(each for each in (*spans, replace(style, text=text[done:])) if each.text)


def text_of(words: Words) -> str:
    return "".join(each.says or each.text for each in words if isinstance(each, Span))


def in_words(card: Card) -> str:
    """All of it as plain text, a line for each paragraph or row."""
    return "\n".join([" · ".join(filter(None, (card.title, text_of(card.hint)))), *lines_of(card.blocks)])


def lines_of(blocks: tuple[Block, ...]) -> list[str]:
    lines: list[str] = []
    for block in blocks:
        if isinstance(block, Inset):
            head = " · ".join(filter(None, map(text_of, (block.head, block.hint))))
            lines += filter(None, (head, *lines_of(block.blocks), text_of(block.foot)))
        elif isinstance(block, Image):
            lines.append(block.says)
        elif isinstance(block, Table):
            lines += [
                " | ".join(map(text_of, cells)) for cells in (block.columns, *(r.cells for r in block.rows)) if cells
            ]
        else:
            lines += map(text_of, block.items if isinstance(block, Pairs) else [block.words])
    return lines
