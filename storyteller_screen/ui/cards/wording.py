"""A card as a screen reader says it: a line for each paragraph, and for each row with its headings."""

from collections.abc import Iterable, Iterator

from storyteller_screen.model.cards.card import Block, Card, Image, Inset, Pairs, Prose, Span, Table, Words
from storyteller_screen.ui.widgets.speech import with_headings


def read_out(cards: Iterable[Card]) -> str:
    return "\n".join(line for card in cards for line in (card.title, _said(card.hint), *_lines(card.blocks)) if line)


def _said(words: Words) -> str:
    """Buttons are left to the arrow keys."""
    spans = [each for each in words if isinstance(each, Span) and each.shape != "button"]
    return " ".join("".join(map(_text, spans)).split()) + " (struck out)" * any(each.struck for each in spans)


def _text(span: Span) -> str:
    """What a link says when the keys reach it would only repeat the words around it."""
    if span.says and not (span.link and span.text in span.says):
        return f" {span.says} "
    return f" {span.text} " if span.shape else span.text


def _lines(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Prose():
                yield _said((block.marker, Span(" "), *block.words) if block.marker else block.words)
            case Pairs():
                yield from map(_said, block.items)
            case Table():
                headings = [_said(each) for each in block.columns]
                for row in block.rows:
                    yield with_headings(headings, [_said(each) for each in row.cells]) + " (marked)" * row.lit
            case Image():
                yield block.says
            case Inset():
                yield from (_said(block.head), _said(block.hint), *_lines(block.blocks), _said(block.foot))
