"""Several rolls overlaid: the chance of each total, or of at least each total."""

from bisect import bisect_left
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from storyteller_screen import dice
from storyteller_screen.rules.odds.solver import Watch
from storyteller_screen.rules.odds.what_if import exactly
from storyteller_screen.rules.words import decimal, number, percent, percents
from storyteller_screen.ui.panels.dice.chart import visible_totals
from storyteller_screen.ui.panels.odds.figures import Figures, Table, scale
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.theme import ink, px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.charts import Chart, Series, whole_ticks
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.text import Label, set_tip
from storyteller_screen.ui.widgets.timing import timer
from storyteller_screen.ui.worker import Job

_Stroke = Qt.PenStyle
_LOOKS = {
    "A": ("accent", _Stroke.SolidLine),
    "B": ("good", _Stroke.DashLine),
    "C": ("bad", _Stroke.DotLine),
    "D": ("plain", _Stroke.DashDotLine),
}
_MODES = {"exactly": "Exactly this total", "at least": "At least this total"}
_OPENING = ("1d20", "3d6", "", "")
_MOST_POINTS = 200  # of one line


class Curve:
    """One roll's odds, made on the odds thread."""

    def __init__(self, expression: dice.Expression) -> None:
        self._distribution = odds = dice.distribution(expression)
        self.totals = list(odds.weights)
        self._from_each = [*accumulate(reversed(odds.weights.values()), initial=0)][::-1]
        self.plotted = visible_totals(odds)
        self._whole = self._rounded_together()
        passing = f"{percent(odds.chance(expression.test.passes))} to pass" if expression.test else ""
        self.summary = " · ".join(filter(None, (passing, f"avg {decimal(odds.mean)}", expression.reading, odds.note)))

    def _rounded_together(self) -> dict[int, str]:
        """Nothing, where the totals that read "<1%" come to more than rounding could make up."""
        weights, out_of = self._distribution.weights.values(), self._distribution.denominator
        if sum(weight for weight in weights if weight * 100 < out_of) * 100 >= out_of:
            return {}
        return dict(zip(self.totals, percents([Fraction(weight, out_of) for weight in weights]), strict=True))

    def in_words(self, total: int, mode: str) -> str:
        return (mode == "exactly" and self._whole.get(total)) or percent(self.chance(total, mode))

    def _weight(self, total: int, mode: str) -> int:
        if mode == "exactly":
            return self._distribution.weights.get(total, 0)
        return self._from_each[bisect_left(self.totals, total)]

    def chance(self, total: int, mode: str) -> Fraction:
        return Fraction(self._weight(total, mode), self._distribution.denominator)

    def series(self, mode: str, tone: str, stroke: _Stroke) -> Series:
        xs = (*self.plotted[: -1 : len(self.plotted) // _MOST_POINTS + 1], self.plotted[-1])
        return Series(xs, tuple(self._weight(x, mode) / self._distribution.denominator for x in xs), tone, 0, stroke)


class DiceOdds(Panel):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.curves: dict[str, Curve] = {}
        self._jobs: dict[str, Job[Any]] = {}
        self._asked = dict.fromkeys(_LOOKS, "")
        self._pause = timer(self, 200, self._work_out)
        self.fields = {letter: LineEdit(f"Roll {letter}", hint="another roll", width=170) for letter in _LOOKS}
        self.readings = {letter: Label(tone="faint", look="small") for letter in _LOOKS}
        self.mode = Combo("Chance of", self._show_curves, width=170)
        self.mode.show_options(_MODES)
        self.figures = Figures("The chance of each total")
        rows = [row(_Swatch(each), self.fields[each], (self.readings[each], 1)) for each in _LOOKS]
        self.setLayout(column(*rows, row(Label("Chance of", "faint"), self.mode, None), (self.figures, 1), gap=4))
        self.first_focus = self.fields["A"]
        for field, text in zip(self.fields.values(), _OPENING, strict=True):
            field.setText(text)
            field.textChanged.connect(self._on_typing)
            field.returnPressed.connect(self._work_out)

    def refresh(self) -> None:
        self._work_out()
        self._show_curves()

    def _on_typing(self) -> None:
        """A changed roll's curve goes at once. The new one waits for a pause, as its work cannot be interrupted."""
        for letter, field in self.fields.items():
            if field.text().strip() != self._asked[letter]:
                self._asked[letter] = ""
                self._say(letter, "")
                if job := self._jobs.pop(letter, None):
                    job.cancel()
                if self.curves.pop(letter, None):
                    self._show_curves()
        self._pause.start()

    def _work_out(self) -> None:
        for letter, field in self.fields.items():
            if (text := field.text().strip()) and text != self._asked[letter]:
                self._asked[letter] = text
                self._say(letter, "Working out the odds…")
                done, failed = partial(self._take, letter), partial(self._say, letter, tone="bad")
                self._jobs[letter] = self.context.worker.submit(partial(_curve, text), done, failed)

    def _say(self, letter: str, text: str, tone: str = "faint") -> None:
        self.readings[letter].say(text, tone)
        set_tip(self.readings[letter], text)

    def _take(self, letter: str, curve: Curve) -> None:
        self.curves[letter] = curve
        self._say(letter, curve.summary)
        self._show_curves()

    def _show_curves(self, _: str = "") -> None:
        curves, mode = dict(sorted(self.curves.items())), self.mode.key()
        if not curves:
            self.figures.show_figures(Chart(), Table())
            return
        series = tuple(curve.series(mode, *_LOOKS[letter]) for letter, curve in curves.items())
        low, high = min(each.plotted[0] for each in curves.values()), max(each.plotted[-1] for each in curves.values())
        top, y_ticks = scale(max(max(each.ys) for each in series), chances=True)
        margin = max(0.5, (high - low) / 60)
        chart = Chart(series, low - margin, high + margin, top, whole_ticks(low, high), y_ticks)
        totals = sorted({total for curve in curves.values() for total in curve.totals})
        table = Table(
            ("Total", *curves), totals, partial(_cells, curves, mode), partial(_exact, curves, mode), None, 50
        )
        self.figures.show_figures(chart, table)
        if self.figures.list.current() is None:
            self.figures.choose((low + high) / 2)


def _curve(text: str, watch: Watch) -> Curve:
    return Curve(dice.parse_repeated(text).expression)


def _cells(curves: dict[str, Curve], mode: str, total: int) -> list[str]:
    return [number(total), *(curve.in_words(total, mode) for curve in curves.values())]


def _exact(curves: dict[str, Curve], mode: str, total: int) -> str:
    figures = (f"{letter}: {exactly(curve.chance(total, mode))}." for letter, curve in curves.items())
    return " ".join([f"{mode.capitalize()} {number(total)}.", *figures])


class _Swatch(QWidget):
    """A roll's letter, and a sample of its line."""

    def __init__(self, letter: str) -> None:
        super().__init__()
        self._letter = letter

    def sizeHint(self) -> QSize:
        return QSize(px(46), px(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            tone, stroke = _LOOKS[self._letter]
            Canvas(painter, self.width()).text(self._letter, 0, 0, 16, self.height() * 100 / px(100), bold=True)
            painter.setPen(QPen(ink(tone), px(2), stroke))
            painter.drawLine(px(16), self.height() // 2, self.width(), self.height() // 2)
