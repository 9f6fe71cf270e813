"""Flowing blocks into columns and pages, and painting those on a screen, a PDF or a printer."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice

from msgspec import Struct
from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.paper.blocks import BLACK, FINE, Block, Box, Mark, measure, moved, one_line
from storyteller_screen.ui.paper.matter import Chapter, Table
from storyteller_screen.ui.paper.tables import breaks_words
from storyteller_screen.ui.paper.typeset import REMINDER_HEIGHT, Column, set_passage

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}

_MARGIN, _GUTTER = 30, 13
_HEAD, _FOOT = 30, 14
_TITLE, _SMALL = 15, 8

_Clump = list[Block]  # goes into one column


class Page(Struct, frozen=True):
    size: QSizeF  # in points
    marks: Sequence[Mark]

    def paint(self, painter: QPainter, scale: float) -> None:
        """`scale` is the device's pixels to a point."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale / FINE, scale / FINE)
        for mark in self.marks:
            mark.paint(painter)
        painter.restore()


def paginate(chapters: Iterable[Chapter], paper: str) -> Iterator[Page]:
    """Pages are made as they are asked for, so the start of a very long recap is there at once."""
    size, numbers = QPageSize(PAPERS[paper]).size(QPageSize.Unit.Point), count(1)
    for chapter in chapters:
        across, column = _grid(chapter, size)
        for columns in _pages_of(chapter, across, column):
            marks = _frame(chapter, next(numbers), size)
            for place, clumps in enumerate(columns):
                marks += _placed(clumps, _MARGIN + place * (column.width + _GUTTER))
            yield Page(size, marks)


def _grid(chapter: Chapter, size: QSizeF) -> tuple[int, Column]:
    """As many columns as leave every table its words whole, down to two."""
    tables = [item for passage in chapter.passages for item in passage if isinstance(item, Table)]
    for across in range(chapter.columns, 1, -1):
        width = (size.width() - 2 * _MARGIN + _GUTTER) / across - _GUTTER
        if not any(breaks_words(table, width, chapter.size) for table in tables):
            break
    return across, Column(width, size.height() - 2 * _MARGIN - _HEAD - _FOOT, chapter.size)


def _pages_of(chapter: Chapter, across: int, column: Column) -> Iterator[list[list[_Clump]]]:
    blocks = (block for passage in chapter.passages for block in set_passage(passage, column))
    columns = _columns(_clumps(blocks, column.height - REMINDER_HEIGHT), column.height)
    page = list(islice(columns, across))
    while following := list(islice(columns, across)):
        yield page
        page = following
    if page:
        yield _balanced(page, across, column.height)


def _clumps(blocks: Iterable[Block], tallest: float) -> Iterator[_Clump]:
    clump: _Clump = []
    for block in blocks:
        if clump and (not clump[-1].clings or _height([*clump, block]) > tallest):
            yield clump
            clump = []
        clump.append(block)
    if clump:
        yield clump


def _height(clump: _Clump) -> float:
    return sum(block.gap + block.height for block in clump)


def _columns(clumps: Iterable[_Clump], tallest: float) -> Iterator[list[_Clump]]:
    column: list[_Clump] = []
    used = 0.0
    for clump in clumps:
        if column and used + _height(clump) > tallest:
            yield column
            column = []
        used = used + _height(clump) if column else _height(top := _topped(clump)) - top[0].gap
        column.append(clump)
    if column:
        yield column


def _topped(clump: _Clump) -> _Clump:
    return [clump[0].reminder, *clump] if clump[0].reminder else clump


def _balanced(page: list[list[_Clump]], across: int, tallest: float) -> list[list[_Clump]]:
    """A chapter's last page has columns of about equal length."""
    clumps = [clump for column in page for clump in column]
    even = max(sum(map(_height, clumps)) / across, tallest / 5)
    tries = (list(_columns(clumps, height)) for height in range(int(even), int(tallest), 4))
    return next((columns for columns in tries if len(columns) <= across), page)


def _placed(clumps: list[_Clump], x: float) -> list[Mark]:
    marks: list[Mark] = []
    blocks = _topped([block for clump in clumps for block in clump])
    y = _MARGIN + _HEAD - blocks[0].gap
    for block in blocks:
        marks += moved(block.marks, x, y + block.gap)
        y += block.gap + block.height
    return marks


def _frame(chapter: Chapter, number: int, size: QSizeF) -> list[Mark]:
    right, foot = size.width() - _MARGIN, size.height() - _MARGIN - _SMALL
    note, folio = measure(chapter.note, _SMALL + 1), measure(str(number), _SMALL, True)
    return [
        *moved([one_line(chapter.title, right - _MARGIN - note - 12, _TITLE, "bold")], _MARGIN, _MARGIN),
        *moved([one_line(chapter.note, note, _SMALL + 1, "faint")], right - note, _MARGIN + _TITLE - _SMALL - 1),
        Box(_MARGIN, _MARGIN + _TITLE + 6, right - _MARGIN, 0.5, BLACK),
        *moved([one_line(chapter.footer, right - _MARGIN - folio - 12, _SMALL, "faint")], _MARGIN, foot),
        *moved([one_line(str(number), folio, _SMALL, "bold")], right - folio, foot),
    ]


def print_on(device: QPagedPaintDevice, pages: Iterable[Page]) -> int:
    """Gives their number. If the device holds smaller paper than was asked for, the pages shrink to fit it."""
    painter, printed = QPainter(), 0
    if not painter.begin(device):
        raise Refusal("The printer could not be started.")
    try:
        paper = device.pageLayout().fullRectPoints()
        for printed, page in enumerate(pages, 1):
            if printed > 1 and not device.newPage():
                raise Refusal(f"The printer stopped at page {printed}.")
            fit = min(paper.width() / page.size.width(), paper.height() / page.size.height(), 1)
            page.paint(painter, fit * device.logicalDpiX() / 72)
    finally:
        painter.end()
    return printed


def as_pdf(chapters: Sequence[Chapter], paper: str) -> tuple[bytes, int]:
    """The file, and its number of pages."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Storyteller Screen")
    writer.setTitle(chapters[0].note)
    writer.setResolution(72 * FINE)
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    pages = print_on(writer, paginate(chapters, paper))
    return bytes(buffer.data().data()), pages
