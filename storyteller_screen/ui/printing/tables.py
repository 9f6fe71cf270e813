"""Typesetting a table as one block or, if no column could hold it, as labelled parts."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from storyteller_screen.ui.printing.blocks import BLACK, LEADING, RULE, TINT, Block, Box, Mark, moved, tick_box, wrap
from storyteller_screen.ui.printing.document import Style, Table
from storyteller_screen.ui.printing.widths import FIGURE, SIDE, share_width, squared
from storyteller_screen.ui.widgets.text import shortened

_ABOVE = 1.2  # a cell's padding
_TICK = 7
_WORD = re.compile(r"[^\W\d]{2}")  # "2d8+7 (2d8+5)" holds none
_MOST_LINES = 24  # in a cell, so that any row fits a page
_PENCIL_SHARE, _PENCIL_ABOVE = 0.38, 3.2  # of a table's width, and the padding that lets a row take handwriting


def set_table(table: Table, width: float, tallest: float, size: float) -> list[Block]:
    if not table.rows:
        return []
    heads, *rows = squared(table)
    left, blank = _TICK + 2 * SIDE if table.ticks else 0, width * _PENCIL_SHARE if table.pencil else 0
    widths = share_width(heads, rows, width - left - blank, size)
    if table.pencil:
        heads, rows, widths = [*heads, table.pencil], [[*row, ""] for row in rows], [*widths, blank]
    above = _PENCIL_ABOVE if table.pencil else _ABOVE
    centred = [place > 0 and _holds_figures(column) for place, column in enumerate(zip(*rows, strict=True))]
    head = [_row(heads, widths, centred, left, _ABOVE, size, "bold")] if any(heads) else []
    body = [_row(row, widths, centred, left, above, size, "plain") for row in rows]
    if table.pencil:
        body = [Block(row.height, [*row.marks, Box(width - blank, 0, 0.3, row.height, RULE)]) for row in body]
    for place, ticked in enumerate(table.ticks):
        box = tick_box(SIDE, above + (size * LEADING - _TICK) / 2, _TICK, ticked)
        body[place] = Block(body[place].height, [*body[place].marks, *box])
    parts = _parts(body, tallest - sum(row.height for row in head) - 3 * size)
    titles = [f"{table.title} (part {n} of {len(parts)})".strip() for n in range(1, len(parts) + 1)]
    return [
        replace(_stacked(title if len(parts) > 1 else table.title, head, part, width, size), part=len(parts) > 1)
        for title, part in zip(titles, parts, strict=True)
    ]


def _holds_figures(column: Sequence[str]) -> bool:
    wordy = any(len(cell) > FIGURE and _WORD.search(cell) for cell in column)
    return not wordy and any(letter.isdigit() for letter in "".join(column))


def _row(
    cells: Sequence[str],
    widths: Sequence[float],
    centred: Sequence[bool],
    x: float,
    y: float,
    size: float,
    style: Style,
) -> Block:
    marks: list[Mark] = []
    most = 1
    for cell, width, centre in zip(cells, widths, centred, strict=True):
        lines = wrap([(cell, style)], width - 2 * SIDE + 0.1, size, "centre" if centre else "start")[:_MOST_LINES]
        marks += moved(lines, x + SIDE, y)
        x, most = x + width, max(most, len(lines))
    return Block(most * size * LEADING + 2 * y, marks)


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
