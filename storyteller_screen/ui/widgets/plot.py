"""A themed pyqtgraph plot of plain data. The library is slow to load, so the plot appears a moment after its panel."""

import sys

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.charts import Chart
from storyteller_screen.ui.widgets.layouts import column
from storyteller_screen.ui.widgets.plot_loading import load_more
from storyteller_screen.ui.widgets.timing import timer

with on_first_use():
    from storyteller_screen.ui.widgets.plot_view import PlotView


_FIRST_WAIT, _BETWEEN_STEPS = 250, 2  # milliseconds


class Plot(QWidget):
    """The mouse neither pans nor zooms it."""

    clicked = Signal(float)  # where, along the foot

    def __init__(self, name: str) -> None:
        super().__init__()
        self.chart = Chart()
        self.view: PlotView | None = None
        self._unshown: PlotView | None = None  # making it and drawing in it take a turn each
        self._cursor: float | None = None
        self._loading = timer(self, 0, self._load_by_stages)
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
        """Bring in pyqtgraph now, instead of by stages."""
        while self._load_more():
            pass

    def _load_more(self) -> bool:
        """False once the chart is shown."""
        if load_more():
            return True
        if self._unshown is None:
            self._unshown = PlotView(self)
            return True
        if self.view is None:
            self.view = self._unshown
            self._box.addWidget(self.view)
            self.view.draw(self.chart)
            self.view.move_cursor(self._cursor)
            self.view.show()
        return False

    def _load_by_stages(self) -> None:
        if self._load_more():
            self._loading.start(_BETWEEN_STEPS)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.view is None and not self._loading.isActive():
            self._loading.start(0 if "pyqtgraph" in sys.modules else _FIRST_WAIT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.view:
            self.clicked.emit(self.view.x_at(event.position()))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(80), px(48))

    sizeHint = minimumSizeHint
