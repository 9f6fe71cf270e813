"""The pyqtgraph side of a `Plot`. It is imported once pyqtgraph has been."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from storyteller_screen.ui import theme
from storyteller_screen.ui.theme import ink, px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.charts import Chart, Series, Ticks

_TICK_SIZE = 11
_MOST_DOTTED = 61  # points of a line

pg.setConfigOptions(exitCleanup=False)  # Qt has deleted the plots by then, and the cleanup only prints warnings
# Nor is it connected to the application: PySide would start a timer to drop that connection after timers have ended.
pg._cleanupConnected = True


class PlotView(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, background=ink("panel"))
        self.hide()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.drawn: tuple[Chart, theme.Colours, int] | None = None
        self._shapes: list[Any] = []
        self._box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self._box.disableAutoRange()
        self._foot, self._side = pg.AxisItem("bottom", linkView=self._box), pg.AxisItem("left", linkView=self._box)
        self._cursor = pg.InfiniteLine()
        self._cursor.setZValue(-1)
        self._box.addItem(self._cursor)
        self._grid = pg.GraphicsLayout()
        self._grid.setSpacing(0)
        self._grid.addItem(self._side, 0, 0)
        self._grid.addItem(self._box, 0, 1)
        self._grid.addItem(self._foot, 1, 1)
        self.setCentralItem(self._grid)

    def draw(self, chart: Chart) -> None:
        if self.drawn == (wanted := (chart, theme.colours(), px(100))):
            return
        self.drawn = wanted
        self.setBackground(ink("panel"))
        is_empty = chart == Chart()
        self._grid.setVisible(not is_empty)  # far quicker than taking the last one apart
        if is_empty:
            return
        self._cursor.setPen(pg.mkPen(ink("line"), width=px(3)))
        for shape in self._shapes:
            self._box.removeItem(shape)
        self._shapes = [*_rules(chart), *(shape for series in chart.series for shape in _shapes(series))]
        for shape in self._shapes:
            self._box.addItem(shape)
        self._draw_axes(chart)
        self._box.setRange(xRange=(chart.left, chart.right), yRange=(0, chart.top), padding=0)

    def _draw_axes(self, chart: Chart) -> None:
        for axis, ticks in ((self._foot, chart.x_ticks), (self._side, chart.y_ticks)):
            axis.setTicks([list(ticks)])
            axis.setPen(pg.mkPen(None))
            axis.setTickPen(pg.mkPen(None))
            axis.setTextPen(ink("faint"))
            axis.setStyle(tickFont=theme.font(_TICK_SIZE), tickLength=0, tickAlpha=0, hideOverlappingLabels=False)
        self._foot.setHeight(px(16))
        self._side.setWidth(_widest(chart.y_ticks) + px(8) if chart.y_ticks else 0)
        overhang = _widest(chart.x_ticks) // 2
        self._grid.setContentsMargins(0 if chart.y_ticks else overhang, px(8) if chart.y_ticks else 0, overhang, 0)

    def move_cursor(self, x: float | None) -> None:
        self._cursor.setVisible(x is not None)
        self._cursor.setPos(x or 0)

    def x_at(self, point: QPointF) -> float:
        return float(self._box.mapSceneToView(self.mapToScene(point.toPoint())).x())

    def minimumSizeHint(self) -> QSize:
        return QSize(px(80), px(48))

    sizeHint = minimumSizeHint


def _widest(ticks: Ticks) -> int:
    return px(max((Canvas(None, 0).measure(text, _TICK_SIZE) for _, text in ticks), default=0))


def _colour(tone: str) -> QColor:
    """Faint bars stand well back, so that they differ from lit ones in brightness as well as in hue."""
    colour = QColor(ink(tone))
    colour.setAlphaF(0.4 if tone == "faint" else 1)
    return colour


def _shapes(series: Series) -> list[Any]:
    xs, ys, colour = list(series.xs), list(series.ys), _colour(series.tone)
    if not xs:
        return []
    if series.bar_width:
        return [pg.BarGraphItem(x=xs, height=ys, width=series.bar_width, brush=colour, pen=pg.mkPen(None))]
    pen = pg.mkPen(colour, width=px(2), style=series.stroke)
    line = pg.PlotCurveItem(xs, ys, pen=pen, connect="finite", antialias=True)
    if len(xs) > _MOST_DOTTED:
        return [line]
    return [line, pg.ScatterPlotItem(xs, ys, size=px(6), brush=colour, pen=pg.mkPen(None), antialias=True)]


def _rules(chart: Chart) -> list[Any]:
    """The grid, the level and the mark."""
    rules = [pg.InfiniteLine(y, angle=0, pen=ink("raised")) for y, _ in chart.y_ticks]
    if chart.level is not None:
        rules.append(pg.InfiniteLine(chart.level, angle=0, pen=pg.mkPen(ink("good"), style=Qt.PenStyle.DashLine)))
    if chart.mark:
        x, words = chart.mark
        rules.append(pg.InfiniteLine(x, pen=pg.mkPen(ink("faint"), style=Qt.PenStyle.DashLine)))
        caption = pg.TextItem(words, ink("plain"), anchor=(int(x > (chart.left + chart.right) / 2), 0))
        caption.setFont(theme.font(_TICK_SIZE))
        caption.setPos(x, chart.top)
        caption.setZValue(1)
        rules.append(caption)
    return rules
