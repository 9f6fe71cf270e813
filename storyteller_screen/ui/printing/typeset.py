"""Turning a passage into blocks of one column's width."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen.ui.printing.blocks import (
    BLACK,
    LEADING,
    TINT,
    Block,
    Box,
    Mark,
    measure,
    moved,
    one_line,
    tick_box,
    wrap,
)
from storyteller_screen.ui.printing.document import Boxes, Heading, Item, Passage, Prose, Table
from storyteller_screen.ui.printing.tables import set_table
from storyteller_screen.ui.widgets.direction import directed, reads_right_to_left
from storyteller_screen.ui.widgets.text import shortened

_SHORT = 0.2  # of a column: a passage up to this long is kept whole
_TALLEST_TABLE = 0.88  # of a column, which leaves room for the headings over it
_BOX, _BOX_STEP, _FIVES_GAP = 8.5, 10.5, 3.5
_MOST_BOXES = 120


class Column(Struct, frozen=True):
    width: float
    height: float
    size: float  # of the type

    @property
    def reminder_height(self) -> float:
        return self.size * LEADING + 1


def set_passage(passage: Passage, column: Column) -> list[Block]:
    blocks: list[Block] = []
    for item in passage:
        made = _set_item(item, column)
        if blocks and made and isinstance(item, Table) and not item.title:
            blocks[-1] = replace(blocks[-1], clings=True)  # it would top a column with nothing to say what it is
        blocks += made
    if sum(block.height + block.gap for block in blocks) <= column.height * _SHORT:
        blocks[:-1] = [replace(block, clings=True) for block in blocks[:-1]]
    if len(blocks) > 1 and isinstance(heading := passage[0], Heading):
        reminder = _reminder(heading, column)
        blocks[1:] = [replace(block, reminder=reminder) for block in blocks[1:]]
    return blocks


def _reminder(heading: Heading, column: Column) -> Block:
    line = one_line(f"{shortened(heading.text, 32)}, continued", column.width, column.size, "bold")
    return Block(column.reminder_height, [line])


def _set_item(item: Item, column: Column) -> list[Block]:
    match item:
        case Heading(level="section"):
            return [_section(item, column)]
        case Heading():
            return [_heading(item, column)]
        case Prose():
            return _prose(item, column)
        case Table():
            return set_table(item, column.width, column.height * _TALLEST_TABLE, column.size)
        case Boxes():
            return _boxes(item, column)


def _section(heading: Heading, column: Column) -> Block:
    size, note = column.size + 1.5, measure(heading.note, column.size)
    marks = [
        Box(0, 0, column.width, size + 7, TINT),
        Box(0, 0, column.width, 1.2, BLACK),
        *moved([one_line(heading.text, column.width - note - 12, size, "bold")], 4, 2.7),
        *moved([one_line(heading.note, note, column.size)], column.width - note - 4, 4.2),
    ]
    return Block(size + 5, marks, gap=10, clings=True)


def _heading(heading: Heading, column: Column) -> Block:
    size = column.size + 1.5
    lines = wrap([(shortened(heading.text, 160), "bold"), (f"  {heading.note}", "faint")], column.width, size)
    return Block(len(lines) * size * LEADING - 1, lines, gap=7, clings=True)


def _prose(prose: Prose, column: Column) -> list[Block]:
    """A block for each line. The lines cling together, so only a paragraph taller than a column is split."""
    lines = wrap(prose.spans, column.width - prose.indent, column.size)
    blocks, leftward = [], reads_right_to_left("".join(text for text, _ in prose.spans))
    for line in lines:
        first = line is lines[0]
        sign = directed(prose.marker, True) if leftward else prose.marker
        marker = wrap([(sign, "faint")], column.width, column.size) if first and prose.marker else []
        marks = [*marker, replace(line, x=0 if leftward else prose.indent, y=0)]
        gap = (5 if prose.leads else 2) * first
        blocks.append(Block(column.size * LEADING, marks, gap, clings=prose.leads or line is not lines[-1]))
    return blocks


def _boxes(boxes: Boxes, column: Column) -> list[Block]:
    """In fives. On a long track each box stands for several points, and is ticked once all of them are in."""
    worth = next(each * 10**n for n in range(20) for each in (1, 2, 5) if boxes.total <= each * 10**n * _MOST_BOXES)
    notes = [f"{boxes.filled} of {boxes.total}", worth > 1 and f"{worth} a box", boxes.note]
    caption = Prose(((boxes.label, "bold"), (f"  {' · '.join(filter(None, notes))}", "faint")))
    count, five = ceil(boxes.total / worth), 5 * _BOX_STEP + _FIVES_GAP
    across = 5 * int((column.width - 20) // five)
    heavy = {ceil(mark / worth) - 1 for mark in boxes.marks}
    marks: list[Mark] = []
    for place in range(count):
        row, along = divmod(place, across)
        x, y = 0.5 + along * _BOX_STEP + along // 5 * _FIVES_GAP, row * (_BOX_STEP + 1)
        reaches = min((place + 1) * worth, boxes.total)
        marks += tick_box(x, y + 1, _BOX, reaches <= boxes.filled, 1.5 if place in heavy else 0.5)
        if count > 10 and (along == across - 1 or place == count - 1):
            marks += moved(wrap([(str(reaches), "faint")], column.width, column.size), x + _BOX_STEP + 2, y - 0.2)
    captions = [replace(line, clings=True) for line in _prose(caption, column)]
    return [*captions, Block(ceil(count / across) * (_BOX_STEP + 1) + 1, marks, gap=1)]
