"""A board as a screen reader says it: a line for each piece, or for each of its rows."""

from collections.abc import Iterator, Sequence

from storyteller_screen.rules import boards
from storyteller_screen.rules.words import number, percents
from storyteller_screen.ui.boards.tables import Chances, rungs_of
from storyteller_screen.ui.widgets.speech import with_headings


def read_out(board: Sequence[boards.Piece], chances: Chances) -> str:
    return "\n".join(line for piece in board for line in _lines(piece, chances) if line)


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _lines(piece: boards.Piece, chances: Chances) -> Iterator[str]:
    match piece:
        case boards.Track():
            yield _joined(piece.label, f"{number(piece.value)} of {number(piece.goal)}", piece.note)
            for mark in sorted(piece.marks, key=lambda mark: mark.at):
                yield _joined(mark.label, f"at {number(mark.at)}", "reached" * (piece.value >= mark.at))
        case boards.Pips():
            yield _joined(piece.label, f"{piece.filled} of {piece.total}", piece.note)
        case boards.Strip():
            yield piece.label
            for place, stop in enumerate(piece.stops):
                yield _joined(stop.label, stop.note, "now here" * (place == piece.at))
        case boards.Versus():
            for name, side in (("left", piece.left), ("right", piece.right)):
                total = "" if side.total is None else f"total {number(side.total)}"
                yield _joined(side.name, side.detail, total, "wins" * (piece.winner == name))
            yield piece.note
        case boards.Sum():
            yield " = ".join(filter(None, (_joined(*piece.parts), piece.result)))
        case boards.Note():
            yield piece.text
        case boards.Grid():
            yield piece.label
            yield from (with_headings(piece.columns, row.cells) + " (marked)" * row.lit for row in piece.rows)
        case boards.Ladder():
            yield from _ladder(piece, chances)


def in_brief(piece: boards.Ladder, chances: Chances) -> str:
    """Only what may yet happen."""
    odds = {} if chances.reached else chances.odds or {}
    figures = dict(zip(odds, percents(list(odds.values())), strict=True))
    said = " · ".join(f"{each.label} {figures[each.id]}" for each in rungs_of(piece, chances)[1] if odds.get(each.id))
    return f"{piece.of}: {said}" if piece.of and said else said


def _ladder(piece: boards.Ladder, chances: Chances) -> Iterator[str]:
    odds = {} if chances.reached else chances.odds or {}
    figures = dict(zip(odds, percents(list(odds.values())), strict=True))
    for rung, outcome in zip(*rungs_of(piece, chances), strict=True):
        cells = (outcome.label, rung.needs, figures.get(rung.outcome, "0%") if odds else "", rung.gives)
        said = with_headings((piece.of, piece.needs, "Chance", piece.gives), cells)
        yield said + " (the result)" * (rung.outcome == chances.reached)
