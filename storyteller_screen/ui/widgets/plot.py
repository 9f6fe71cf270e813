"""A themed pyqtgraph plot of plain data. The library is slow to load, so the plot appears a moment after its panel."""

import sys
import threading
from importlib import import_module
from math import floor, log10
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from storyteller_screen.rules.words import number
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.layouts import column
from storyteller_screen.ui.widgets.timing import timer

if TYPE_CHECKING:
    from storyteller_screen.ui.widgets.plot_view import PlotView

Ticks = tuple[tuple[float, str], ...]
_LULL = 250  # milliseconds without a key


class Series(Struct, frozen=True):
    """Bars of `bar_width` or, without one, a line. A line breaks at a height that is not a number."""

    xs: tuple[float, ...]
    ys: tuple[float, ...]
    tone: str = "accent"
    bar_width: float = 0
    stroke: Qt.PenStyle = Qt.PenStyle.SolidLine


class Chart(Struct, frozen=True):
    """It shows `left` to `right`, and 0 to `top`. Without `y_ticks` there is no upright axis."""

    series: tuple[Series, ...] = ()
    left: float = 0
    right: float = 1
    top: float = 1
    x_ticks: Ticks = ()
    y_ticks: Ticks = ()
    mark: tuple[float, str] | None = None  # an upright line and its caption
    level: float | None = None  # a line across


def round_step(span: float, most: int) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that cuts `span` into `most` parts or fewer."""
    power = 10.0 ** floor(log10(span / most))
    return next(step * power for step in (1, 2, 5, 10) if span / (step * power) <= most + 1e-9)


def whole_ticks(low: int, high: int) -> Ticks:
    most = 12 if max(-low, high) < 1000 else 5 if max(-low, high) < 10**7 else 2
    step = max(1, round(round_step(max(high - low, 1), most)))
    return tuple((value, number(value)) for value in range(low + -low % step, high + 1, step))


class Plot(QWidget):
    """The mouse neither pans nor zooms it."""

    clicked = Signal(float)  # where, along the foot

    def __init__(self, name: str) -> None:
        super().__init__()
        self.chart = Chart()
        self.view: PlotView | None = None
        self._cursor: float | None = None
        self._numpy: threading.Thread | None = None
        self._lull = timer(self, _LULL, self._load_by_stages)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._box = column()
        self._box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._box)

    def show_chart(self, chart: Chart) -> None:
        """The same chart again costs nothing."""
        self.chart = chart
        if self.view:
            self.view.draw(chart)

    def show_cursor(self, x: float | None) -> None:
        self._cursor = x
        if self.view:
            self.view.move_cursor(x)

    def load(self) -> None:
        """Bring in pyqtgraph now, instead of in the next lull."""
        if self.view is None:
            from storyteller_screen.ui.widgets.plot_view import PlotView

            self._lull.stop()
            self.view = PlotView()
            self._box.addWidget(self.view)
            self.view.draw(self.chart)
            self.view.move_cursor(self._cursor)
            self.view.show()

    def _load_by_stages(self) -> None:
        """NumPy loads on a thread. pyqtgraph touches Qt as it loads, so it must do so here, between keystrokes."""
        if self._numpy is None and "numpy" not in sys.modules:
            self._numpy = threading.Thread(target=import_module, args=("numpy",), name="numpy")
            self._numpy.start()
        if self._numpy and self._numpy.is_alive():
            self._lull.start()
        else:
            self.load()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.view is None and not self._lull.isActive():
            if keyboard := self.window().windowHandle():
                keyboard.installEventFilter(self)
            self._lull.start(0 if "pyqtgraph" in sys.modules else _LULL)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.view:
            watched.removeEventFilter(self)
        elif event.type() == QEvent.Type.KeyPress:
            self._lull.start()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.view:
            self.clicked.emit(self.view.x_at(event.position()))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(80), px(48))

    sizeHint = minimumSizeHint
