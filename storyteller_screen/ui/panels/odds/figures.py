"""A plot, with its figures in a list beside it and the exact ones for the chosen row below."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.canvas import Align, Canvas
from storyteller_screen.ui.widgets.charts import Chart, Ticks, round_step
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.plot import Plot
from storyteller_screen.ui.widgets.rows import RowList
from storyteller_screen.ui.widgets.speech import with_headings
from storyteller_screen.ui.widgets.text import Label

_CELL, _ROW_HEIGHT = 52, 22


class Table(Struct, frozen=True):
    """A row for each of `xs`, in order. Only the rows in view are ever worded."""

    headings: tuple[str, ...] = ()
    xs: Sequence[int] = ()
    cells: Callable[[int], Sequence[str]] = lambda x: ()
    exact: Callable[[int], str] = lambda x: ""
    present: int | None = None
    label_width: int = 100


def scale(tallest: float, *, chances: bool) -> tuple[float, Ticks]:
    """The top of a plot, with room for a caption, and the ticks up its side."""
    tallest = tallest if tallest > 1e-9 else 1
    step = round_step(tallest, 5)
    heights = [step * place for place in range(int(tallest / step + 0.999) + 1)]
    return heights[-1] * 1.07, tuple((y, f"{y * 100:g}%" if chances else f"{y:g}") for y in heights)


class Figures(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.table = Table()
        self.plot, self.exact = Plot(name), Label(wrap=True)
        self.list: RowList[int] = RowList(f"{name}, as figures", self._draw, str, height=_ROW_HEIGHT)
        self.list.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self._headings = _Headings(self)
        self.setLayout(
            column(row((self.plot, 1), column(self._headings, (self.list, 1), gap=0), gap=10), self.exact, gap=8)
        )
        self.plot.clicked.connect(self.choose)
        self.list.selectionModel().currentChanged.connect(self._show_current)

    def show_figures(self, chart: Chart, table: Table) -> None:
        self.table = table
        self.plot.setMinimumHeight(px(150))
        self.plot.show_chart(chart)
        self.list.setFixedWidth(px(table.label_width + _CELL * max(len(table.headings) - 1, 1) + 22))
        self._headings.setFixedHeight(px(_ROW_HEIGHT))
        self._headings.update()
        self.list.show_items(table.xs)
        self._show_current()

    def choose(self, x: float) -> None:
        """The row nearest to it."""
        if xs := self.table.xs:
            after = min(bisect_left(xs, x), len(xs) - 1)
            place = min((max(after - 1, 0), after), key=lambda place: abs(xs[place] - x))
            self.list.setCurrentIndex(index := self.list.rows.index(place))
            self.list.scrollTo(index, RowList.ScrollHint.PositionAtCenter)

    def _show_current(self) -> None:
        x = self.list.current()
        self.plot.show_cursor(x)
        self.exact.setText("" if x is None else self.table.exact(x))

    def _draw(self, canvas: Canvas, x: int) -> float:
        draw_cells(canvas, cells := self.table.cells(x), bold=x == self.table.present)
        canvas.said = [with_headings(self.table.headings, cells)]
        return _ROW_HEIGHT


def draw_cells(canvas: Canvas, cells: Sequence[str], tone: str = "plain", size: int = 13, bold: bool = False) -> None:
    for place, cell in enumerate(cells):
        right = canvas.width - 6 - _CELL * (len(cells) - 1 - place)
        left = right - _CELL + 2 if place else 6
        align: Align = "right" if place else "left"
        canvas.text(cell, left, 0, right - left, _ROW_HEIGHT, tone=tone, size=size, bold=bold, align=align)


class _Headings(QWidget):
    def __init__(self, figures: Figures) -> None:
        super().__init__()
        self._figures = figures

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas = Canvas(painter, self._figures.list.viewport().width())
            draw_cells(canvas, self._figures.table.headings, "faint", SMALL_SIZE)
            canvas.line(0, _ROW_HEIGHT - 1, canvas.width, _ROW_HEIGHT - 1)
