"""A sweep's points so far, as a chart, a table and the words that go with them."""

from fractions import Fraction
from math import nan

from storyteller_screen.rules.fields import Choice
from storyteller_screen.rules.odds.what_if import DAMAGE, Point, exactly
from storyteller_screen.rules.words import decimal, listed, percent, percents
from storyteller_screen.ui.panels.odds.figures import Table, scale
from storyteller_screen.ui.panels.odds.sweep import Question
from storyteller_screen.ui.widgets.charts import Chart, Series, Ticks, whole_ticks
from storyteller_screen.ui.widgets.text import shortened

_LETTERS_ALONG_THE_FOOT = 44


def chart(question: Question, points: dict[int, Point]) -> Chart:
    knob, low, high = question.knob, question.settings[0], question.settings[-1]
    figures = {at: points[at].figure(question.measure) for at in sorted(points) if low <= at <= high}
    heights = {at: nan if figure is None else float(figure) for at, figure in figures.items()}
    known = {at: heights[at] for at, figure in figures.items() if figure is not None}
    chances, tallest = question.measure != DAMAGE, max(known.values(), default=0)
    level = None if question.wanted is None else float(question.wanted)
    top, y_ticks = scale(1 if chances and (tallest > 0.4 or level) else tallest, chances=chances)
    if isinstance(knob.field, Choice):
        letters = _LETTERS_ALONG_THE_FOOT // len(question.settings)
        x_ticks: Ticks = tuple((at, shortened(knob.words(at), letters)) for at in question.settings if letters > 3)
        series = Series(tuple(known), tuple(known.values()), bar_width=0.7)
    else:
        x_ticks, series = whole_ticks(low, high), Series(tuple(heights), tuple(heights.values()))
    mark = None if question.present is None else (question.present, "now")
    margin = max(0.5, (high - low) / 60)
    return Chart((series,) if known else (), low - margin, high + margin, top, x_ticks, y_ticks, mark, level)


def in_words(point: Point, measure: str) -> str:
    """One outcome's chance is rounded among the others, as on the wizard's board."""
    if (value := point.figure(measure)) is None:
        return "–"
    if point.odds and measure in (chances := point.odds.chances):
        return percents(list(chances.values()))[list(chances).index(measure)]
    return decimal(value, 1) if measure == DAMAGE else percent(value)


def table(question: Question, points: dict[int, Point], measure_label: str) -> Table:
    knob, chances = question.knob, question.measure != DAMAGE

    def figure(at: int) -> Fraction | None:
        return points[at].figure(question.measure) if at in points else None

    def cells(at: int) -> tuple[str, str]:
        label = knob.words(at) + (" (now)" if at == question.present else "")
        return label, in_words(points[at], question.measure) if at in points else "…"

    def exact(at: int) -> str:
        if (value := figure(at)) is None:
            return f"{knob.field.label} {knob.words(at)}: {points[at].trouble if at in points else 'not yet known.'}"
        return f"{knob.field.label} {knob.words(at)}. {measure_label}: {exactly(value, chance=chances)}."

    headings = (knob.field.label, "Chance" if chances else "Damage")
    return Table(headings, sorted({*question.settings, *points}), cells, exact, question.present, 130)


def conditions(points: dict[int, Point]) -> str:
    """What the figures assume or, if there are none, why."""
    if points and not any(point.odds for point in points.values()):
        return next(iter(points.values())).trouble
    policies = dict.fromkeys(policy for point in points.values() if point.odds for policy in point.odds.policies)
    return f"These odds hold {listed(list(policies))}." if policies else ""
