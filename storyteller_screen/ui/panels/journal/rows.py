"""How the journal's lines and headings are painted. Each line is measured once."""

from typing import NamedTuple

from storyteller_screen.model.campaign.records import Line
from storyteller_screen.rules.time.calendar import COUNTED_DAYS, Calendar
from storyteller_screen.rules.time.game_time import DAY, time_of_day
from storyteller_screen.ui.panels.journal.working import Piece, lay_out, paint
from storyteller_screen.ui.theme import SMALL_SIZE, TEXT_SIZE
from storyteller_screen.ui.widgets.canvas import CHIP_HEIGHT, Canvas

_MARGIN = 6
_TEXT_PITCH, _DETAIL_PITCH = 19, 18
_MOST_TEXT_ROWS, _MOST_DETAIL_ROWS = 8, 4
_MOST_REMEMBERED = 5000


class Heading(NamedTuple):
    id: str
    text: str


Row = Line | Heading
_INDENT = 14


class _Layout(NamedTuple):
    text: list[Piece]
    chips: list[tuple[str, float, float]]  # each with its x and y
    details: list[Piece]
    details_top: float
    height: float
    said: str


def details(line: Line, when: str) -> str:
    told = f"players read “{line.told}”" if line.public and line.told else ""
    source = "" if line.aside in (line.source, f"from {line.source}") else line.source
    return " · ".join(filter(None, (when, line.working, line.aside, source, told)))


def marks(line: Line) -> list[str]:
    return [
        mark
        for mark, applies in (("secret", not line.public), ("undone", line.undone), ("corrected", line.corrected))
        if applies
    ]


def as_text(calendar: Calendar, line: Line) -> str:
    """The whole of a line, for the clipboard."""
    return " · ".join([line.text, details(line, calendar.moment(line.time)), *marks(line)])


class RowPainter:
    def __init__(self) -> None:
        self.today = 0  # lines of any other day name theirs
        self.calendar = COUNTED_DAYS
        self.opened: set[str] = set()  # the lines whose working is in sight
        self.under: set[str] = set()  # that working
        self._layouts: dict[tuple[object, ...], _Layout] = {}

    def draw(self, canvas: Canvas, row: Row) -> float:
        if isinstance(row, Heading):
            taken = canvas.text(row.text, _MARGIN, 0, canvas.width - 2 * _MARGIN, tone="faint", size=SMALL_SIZE)
            canvas.line(taken + 2 * _MARGIN, 10, canvas.width - _MARGIN, 10)
            return 20
        layout = self._layout(canvas, row)
        if canvas.painter is None:
            canvas.said.append(layout.said)
            return layout.height
        tone, left = "faint" if row.undone else "accent" if row.alert else "plain", _MARGIN + self._indent(row)
        if row.sums_up:
            canvas.text("▾" if row.id in self.opened else "▸", _MARGIN, 3, _INDENT, _TEXT_PITCH, tone="faint")
        elif row.id in self.under:
            canvas.line(_MARGIN + 4, 0, _MARGIN + 4, layout.height)
        paint(canvas, layout.text, left, 3, _TEXT_PITCH, TEXT_SIZE, tone, row.undone)
        for mark, x, y in layout.chips:
            canvas.chip(mark, left + x, y, tone="bad" if mark == "undone" else "plain")
        paint(canvas, layout.details, left, layout.details_top, _DETAIL_PITCH, SMALL_SIZE, "faint", row.undone)
        return layout.height

    def look_of(self, row: Row) -> object:
        return row, row.id in self.opened, row.id in self.under, self.today, self.calendar

    def _indent(self, line: Line) -> int:
        return _INDENT * (line.sums_up or line.id in self.under)

    def _layout(self, canvas: Canvas, line: Line) -> _Layout:
        """A folded blow is its text alone, and in a fight the round’s heading stands for the time."""
        dated, brief = line.time // DAY != self.today, bool(line.blow) and line.id not in self.opened
        width = canvas.width - 2 * _MARGIN - self._indent(line)
        when = (
            "" if line.round else self.calendar.moment(line.time, self.today * DAY) if dated else time_of_day(line.time)
        )
        key = (line.id, line.text, line.told, line.working, *marks(line), when, brief, width, canvas.scale)
        if key not in self._layouts:
            if len(self._layouts) > _MOST_REMEMBERED:
                self._layouts.clear()
            self._layouts[key] = measure(canvas, line, "" if brief else details(line, when), width, self.calendar)
        return self._layouts[key]


def measure(canvas: Canvas, line: Line, more: str, width: float, calendar: Calendar) -> _Layout:
    """The chips follow the text or, if there is no room there, the details."""
    text = lay_out(canvas, line.text, width, TEXT_SIZE, _MOST_TEXT_ROWS, dice=False)
    under = lay_out(canvas, more, width, SMALL_SIZE, _MOST_TEXT_ROWS if line.sums_up else _MOST_DETAIL_ROWS, dice=True)
    top = (text[-1].row + 1 if text else 0) * _TEXT_PITCH + 4
    bottom = top + (under[-1].row + 1 if under else 0) * _DETAIL_PITCH
    needed = sum(canvas.chip_width(mark) + 4 for mark in marks(line))
    ends = [(text[-1], top - _TEXT_PITCH - 1.5)] if text else []
    ends += [(last, bottom - _DETAIL_PITCH - 1) for last in under[-1:]]
    places = [(last.x + last.width + 6, y) for last, y in ends if last.x + last.width + needed <= width]
    x, y = places[0] if places else (0, bottom)
    chips = []
    for mark in marks(line):
        chips.append((mark, x, y))
        x += canvas.chip_width(mark) + 4
    return _Layout(
        text, chips, under, top, bottom + 3 + (CHIP_HEIGHT if chips and not places else 0), as_text(calendar, line)
    )
