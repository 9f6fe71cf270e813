"""Typesetting a table as one block or, if no column could hold it, as labelled parts."""

from collections.abc import Sequence

from storyteller_screen.ui.paper.blocks import (
    BLACK,
    LEADING,
    RULE,
    TINT,
    Block,
    Box,
    Mark,
    measure,
    moved,
    tick_box,
    wrap,
)
from storyteller_screen.ui.paper.matter import Style, Table
from storyteller_screen.ui.widgets.text import shortened

_SIDE, _ABOVE = 3, 1.2  # a cell's padding
_TICK = 7
_LONGEST_CELL = 400  # letters
_MOST_LINES = 24  # in a cell, so that any row fits a page
_FIGURE = 9  # letters; a column of nothing longer is centred


def set_table(table: Table, width: float, tallest: float, size: float) -> list[Block]:
    if not table.rows:
        return []
    heads, *rows = _squared([table.columns, *table.rows])
    left = _TICK + 2 * _SIDE if table.ticks else 0
    widths = _widths(heads, rows, width - left, size)
    centred = [place > 0 and _holds_figures(column) for place, column in enumerate(zip(*rows, strict=True))]
    head = [_row(heads, widths, centred, left, size, "bold")] if any(heads) else []
    body = [_row(row, widths, centred, left, size, "plain") for row in rows]
    for place, ticked in enumerate(table.ticks):
        box = tick_box(_SIDE, _ABOVE + (size * LEADING - _TICK) / 2, _TICK, ticked)
        body[place] = Block(body[place].height, [*body[place].marks, *box])
    parts = _parts(body, tallest - sum(row.height for row in head) - 3 * size)
    titles = [f"{table.title} (part {n} of {len(parts)})".strip() for n in range(1, len(parts) + 1)]
    return [
        _stacked(title if len(parts) > 1 else table.title, head, part, width, size)
        for title, part in zip(titles, parts, strict=True)
    ]


def _squared(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Rows of equal length, without the columns that are blank throughout."""
    kept = sorted({place for row in rows for place, cell in enumerate(row) if cell}) or [0]
    return [[shortened(row[place], _LONGEST_CELL) if place < len(row) else "" for place in kept] for row in rows]


def _holds_figures(column: Sequence[str]) -> bool:
    return max(map(len, column)) <= _FIGURE and any(letter.isdigit() for letter in "".join(column))


def breaks_words(table: Table, width: float, size: float) -> bool:
    heads, *rows = _squared([table.columns, *table.rows])
    return sum(_least(head, column, size) for head, *column in zip(heads, *rows, strict=True)) > width


def _least(head: str, column: Sequence[str], size: float) -> float:
    """The width of the longest word. A short cell such as "−2 to −4" counts as one."""
    words = [word for cell in column for word in ([cell] if len(cell) <= _FIGURE else cell.split())]
    widths = [*(measure(word, size, True) for word in head.split()), *(measure(word, size) for word in words)]
    return max(widths, default=0) + 2 * _SIDE


def _widths(heads: Sequence[str], rows: Sequence[Sequence[str]], room: float, size: float) -> list[float]:
    """Each column gets its longest word first, then its cells on one line, then its heading on one line."""
    words, cells, whole = [], [], []
    for head, *column in zip(heads, *rows, strict=True):
        words.append(min(_least(head, column, size), room / 2))
        cells.append(max(words[-1], *(measure(cell, size) + 2 * _SIDE for cell in column)))
        whole.append(max(cells[-1], measure(head, size, True) + 2 * _SIDE))
    widths = [0.0] * len(heads)
    for wanted in (words, cells, whole):
        widths = _grown(widths, wanted, room)
    return [width + (room - sum(widths)) / len(widths) for width in widths]


def _grown(widths: Sequence[float], wanted: Sequence[float], room: float) -> list[float]:
    """Those that lack least are served first, and the rest share what is left."""
    grown = list(widths)
    for served, place in enumerate(sorted(range(len(grown)), key=lambda each: wanted[each] - widths[each])):
        grown[place] += min(wanted[place] - grown[place], (room - sum(grown)) / (len(grown) - served))
    return grown


def _row(
    cells: Sequence[str], widths: Sequence[float], centred: Sequence[bool], x: float, size: float, style: Style
) -> Block:
    marks: list[Mark] = []
    most = 1
    for cell, width, centre in zip(cells, widths, centred, strict=True):
        lines = wrap([(cell, style)], width - 2 * _SIDE + 0.1, size, centred=centre)[:_MOST_LINES]
        marks += moved(lines, x + _SIDE, _ABOVE)
        x, most = x + width, max(most, len(lines))
    return Block(most * size * LEADING + 2 * _ABOVE, marks)


def _parts(rows: Sequence[Block], tallest: float) -> list[list[Block]]:
    parts: list[list[Block]] = [[]]
    height = 0.0
    for row in rows:
        if parts[-1] and height + row.height > tallest:
            parts.append([])
            height = 0
        parts[-1].append(row)
        height += row.height
    return parts


def _stacked(title: str, head: Sequence[Block], rows: Sequence[Block], width: float, size: float) -> Block:
    marks: list[Mark] = [*wrap([(shortened(title, 120), "bold")], width, size)] if title else []
    y = len(marks) * size * LEADING + bool(title)
    rules = [Box(0, y, width, 0.6, BLACK)]
    for row in head:
        marks += moved(row.marks, 0, y)
        y += row.height
        rules.append(Box(0, y, width, 0.3, BLACK))
    for place, row in enumerate(rows):
        marks += [Box(0, y, width, row.height, TINT)] if place % 2 else []
        marks += moved(row.marks, 0, y)
        y += row.height
    return Block(y + 2, [*marks, *rules, Box(0, y, width, 0.3, RULE)], gap=3)
