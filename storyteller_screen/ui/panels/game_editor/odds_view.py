"""The chance of each result of the procedure that is being edited, against any of its stats and fields."""

from collections.abc import Callable, Mapping
from functools import partial
from math import nan
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from storyteller_screen.rules.fields import Choice
from storyteller_screen.rules.odds.solver import Watch
from storyteller_screen.rules.own_games.forms.trial import Chances, Trial, patient
from storyteller_screen.rules.own_games.game import Game
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.words import percents
from storyteller_screen.ui.panels.odds.figures import scale
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.charts import Chart, Series, whole_ticks
from storyteller_screen.ui.widgets.inputs import Combo, NumberEdit
from storyteller_screen.ui.widgets.layouts import column, holding, row
from storyteller_screen.ui.widgets.plot import Plot
from storyteller_screen.ui.widgets.right_of_way import PAINTING
from storyteller_screen.ui.widgets.rows import RowList
from storyteller_screen.ui.widgets.text import Label, shortened
from storyteller_screen.ui.worker import Job, Worker

_ROW = 22
_MOST_ROWS = 7
_TONES = ("good", "accent", "plain", "faint", "bad")
_STROKES = {Qt.PenStyle.SolidLine: (24,), Qt.PenStyle.DashLine: (9, 9), Qt.PenStyle.DotLine: (3, 3, 3, 3)}
_Row = tuple[int, str, str, str]  # its place, the result, and its chance in short and exactly


def _look(place: int, out_of: int) -> tuple[str, Qt.PenStyle]:
    """Neighbours differ in stroke as well as in color."""
    tone = "bad" if place and place == out_of - 1 else _TONES[place % (len(_TONES) - 1)]
    return tone, list(_STROKES)[place % len(_STROKES)]


class OddsView(QWidget):
    never_found = Signal()

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.trial: Trial | None = None
        self.never: list[str] = []  # the ids of results
        self.chances: Chances = {}
        self.curve: dict[int, Chances] = {}
        self._worker, self._knob = worker, ""
        self._job: Job[Any] | None = None
        self._settings: dict[str, int] = {}
        self._others: Mapping[str, Rulebook] = {}
        self.against = Combo("Plot against", self._choose_knob, width=170)
        self.value = NumberEdit("Its value", self._set)
        self.option = Combo("Its choice", lambda place: self._set(int(place)), width=90)
        self.results: RowList[_Row] = RowList("The chance of each result", self._draw, lambda r: str(r[0]), height=_ROW)
        self.plot, self.note = Plot("The chance of each result, at each value"), Label(look="small", wrap=True)
        self.plot.setMinimumHeight(px(110))
        self.plot.clicked.connect(self._set_nearest)
        self._controls = holding(
            row(Label("Odds by", "faint"), (self.against, 1), Label("at", "faint"), self.value, self.option)
        )
        self.setLayout(column(self._controls, self.results, (self.plot, 1), self.note, gap=4))

    def show_game(self, game: Game, others: Mapping[str, Rulebook]) -> None:
        """`game` has one procedure. Refuses a mistake."""
        if self.trial is None or self.trial.game != game:
            if self.trial is None or self.trial.written.id != game.procedures[0].id:
                self._settings, self._knob = {}, ""
            self._others = others
            self._ask(game)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self.trial, self.never = None, []

    def _choose_knob(self, key: str) -> None:
        self._knob = key
        if self.trial:
            self._ask(self.trial.game)

    def _set(self, value: int | None) -> None:
        """A blank goes back to the usual value."""
        self._settings.pop(key := self.against.key(), None)
        self._settings |= {} if value is None else {key: value}
        self._choose_knob(key)

    def _set_nearest(self, x: float) -> None:
        if self.curve:
            self._set(min(self.curve, key=lambda setting: abs(setting - x)))

    def _ask(self, game: Game) -> None:
        trial = Trial(game, self._others, self._settings)
        self.stop()
        self.trial, self.chances, self.curve = trial, {}, {}
        labels = {
            key: knob.label.removeprefix("Who: ").replace("Opponent: ", "Opponent’s ")
            for key, knob in trial.knobs.items()
        }
        self.against.show_options(labels, self._knob if self._knob in labels else trial.procedure.difficulty)
        self._controls.setVisible(bool(labels))
        if knob := trial.knobs.get(self.against.key()):
            options = list(knob.field.options.values()) if isinstance(knob.field, Choice) else []
            self.option.show_options({str(n): each for n, each in enumerate(options)}, str(trial.present(knob.key)))
            self.value.show_number(trial.present(knob.key))
            self.option.setVisible(bool(options))
            self.value.setVisible(not options)
        self._show_figures("", waiting=True)
        self._work(lambda watch: trial.chances(patient(watch)), self._take_chances, PAINTING)

    def _work(self, work: Callable[[Watch], Any], done: Callable[[Any], None], delay: float = 0) -> None:
        self._job = self._worker.submit(work, done, self._decline, delay)

    def _decline(self, words: str) -> None:
        self._show_figures(f"No odds. {words}")

    def _take_chances(self, chances: Chances) -> None:
        assert self.trial
        self.chances = chances
        self._show_figures("")
        self._work(partial(_survey, self.trial, self.against.key()), self._take_survey)

    def _take_survey(self, found: tuple[dict[int, Chances], list[str]]) -> None:
        assert self.trial
        self.curve, self.never = found
        is_short = self.curve and len(self.curve) < len(self.trial.around(self.against.key()))
        self._show_figures("The plot leaves out the values whose odds are too large." if is_short else "")
        self.never_found.emit()

    def _show_figures(self, note: str, *, waiting: bool = False) -> None:
        """The wait is told in the empty list, since a note that came and went would lay out the plot twice."""
        assert self.trial
        self.results.empty = "Working out the odds…" * waiting
        short = percents(list(self.chances.values()))
        rows = [
            (place, self.trial.label_of(id_), short[place], str(p) if 1 < p.denominator < 10**7 else "")
            for place, (id_, p) in enumerate(self.chances.items())
        ]
        self.results.show_items(rows)
        if rows:
            self.results.setFixedHeight(px(_ROW) * min(len(rows), _MOST_ROWS) + 4)
        self.note.say(note, "faint")
        self.note.setVisible(bool(note))
        self.plot.show_chart(self._chart(self.trial) if self.curve else Chart())

    def _chart(self, trial: Trial) -> Chart:
        knob, settings = trial.knobs[self.against.key()], trial.around(self.against.key())
        series = []
        for place, id_ in enumerate(self.chances):
            heights = tuple(float(self.curve[x].get(id_, 0)) if x in self.curve else nan for x in settings)
            tone, stroke = _look(place, len(self.chances))
            series.append(Series(tuple(settings), heights, tone, stroke=stroke))
        low, high = settings[0], settings[-1]
        words = tuple((x, shortened(knob.words(x), max(44 // len(settings), 2))) for x in settings)
        x_ticks = words if isinstance(knob.field, Choice) else whole_ticks(low, high)
        top, y_ticks = scale(1, chances=True)
        return Chart(tuple(series), low - 0.5, high + 0.5, top, x_ticks, y_ticks, (trial.present(knob.key), ""))

    def _draw(self, canvas: Canvas, item: _Row) -> float:
        (place, name, short, exact), end, x = item, canvas.width - 6, 6
        tone, stroke = _look(place, len(self.results.items))
        for length in _STROKES[stroke]:
            canvas.box(x, _ROW / 2 - 1, length, 3, tone, radius=0)
            x += length + 4
        canvas.text(name, 38, 0, end - 200, _ROW)
        canvas.text(short, end - 48, 0, 48, _ROW, bold=True, align="right")
        canvas.text(exact, end - 160, 0, 108, _ROW, tone="faint", size=SMALL_SIZE, align="right")
        return _ROW


def _survey(trial: Trial, key: str, watch: Watch) -> tuple[dict[int, Chances], list[str]]:
    return trial.curve(key, watch) if key else {}, trial.never(watch)
