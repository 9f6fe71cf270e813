"""Any roll: how it reads, its exact odds, and what it came to."""

from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from storyteller_screen import dice
from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model import settings
from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Settings
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import decimal, number, percent
from storyteller_screen.ui.panels.dice.chart import bar_chart
from storyteller_screen.ui.panels.dice.roller import Rolled, Roller
from storyteller_screen.ui.panels.journal import working
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.buttons import Button, Chip, ChipRow, MenuItem, pop_menu
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.charts import Chart
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import bind_keys
from storyteller_screen.ui.widgets.layouts import Scroll, column, holding, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.plot import Plot
from storyteller_screen.ui.widgets.speech import transcribe
from storyteller_screen.ui.widgets.text import Label, set_tip, shortened
from storyteller_screen.ui.widgets.timing import timer
from storyteller_screen.ui.worker import Job

with on_first_use():
    from storyteller_screen.rules.odds.solver import Watch

_INVITATION = "Type a roll, such as 2d8+7 vs 15."
_WIDE = 300  # totals; the odds of such a roll cannot be interrupted, so they wait for a pause in the typing
_ROOMY = 230  # pixels of height, from which the favorites show as chips
_MOST_CHIPS = 8


class DicePanel(Panel):
    watches = (Settings,)

    def __init__(self, context: WindowContext, roller: Roller) -> None:
        super().__init__(context)
        self._roller = roller
        self._expression: dice.Expression | None = None
        self._job: Job[Any] | None = None
        self._pause = timer(self, 250, self._work_out)
        self.field = LineEdit("Roll", hint="2d8+7 vs 15", keypad=True)
        self.faces = LineEdit("Real dice", hint="faces", width=62, keypad=True)
        set_tip(self.faces, "Rolled real dice? Type their faces here, and press Enter.")
        self.reading, self.chance = Label(tone="faint", look="small", wrap=True), Label(tone="accent", look="bold")
        self.plot, self.result = Plot("The chance of each total"), _Result()
        self.secrecy = Button("Secret", self._show_secrecy, "chip", name="Let the players see rolls made here")
        self.secrecy.setCheckable(True)
        self._star = Button("", self._offer_favourites, "quiet", name="Favorites")
        self.note, self._chips = Label(tone="faint", look="small"), ChipRow()
        body = column(
            row((self.field, 1), self.faces, Button("Roll", self._roll), gap=4),
            row((self.result, 1), self.secrecy, self._star, gap=2),
            row((self.reading, 1), self.chance),
            (self.plot, 1),
            self.note,
            self._chips,
            gap=2,
        )
        body.setContentsMargins(10, 6, 10, 2)
        self.setLayout(column(Scroll(holding(body))))
        self.first_focus = self.field
        self.field.textChanged.connect(self._read)
        self.field.returnPressed.connect(self._try_roll)
        self.faces.returnPressed.connect(self._try_roll)
        roller.rolled.connect(self._take_roll)
        bind_keys(
            self.field,
            {
                "dice.favorite": self._toggle_favourite,
                "Up": partial(self._recall, -1),
                "Down": partial(self._recall, 1),
            },
        )
        self.field.setText(roller.last.text if roller.last else self._opening())
        self._read()

    @property
    def _favourites(self) -> tuple[str, ...]:
        return self.campaign.settings.favourites

    @property
    def _text(self) -> str:
        return self.field.text().strip()

    def _opening(self) -> str:
        for text in self._favourites:
            with suppress(dice.DiceError):
                if dice.parse_repeated(text).expression.test:
                    return text
        return next(iter(self._favourites), "")

    def cares_about(self, changed: Changed) -> bool:
        last = self._roller.last
        return super().cares_about(changed) or any(last and edit.record.id == last.line_id for edit in changed.edits)

    def refresh(self) -> None:
        self._show_result()
        self._show_favourites()
        self.plot.show_chart(self.plot.chart)

    def _show_result(self) -> None:
        last = self._roller.last
        line = self.campaign.store.line(last.line_id) if last and last.text == self._text else None
        self.result.show_roll(last if line and not line.undone else None)

    def _show_favourites(self) -> None:
        self._star.set_text("★" if self._text in self._favourites else "☆")
        shown = self._favourites[:_MOST_CHIPS] if self.height() >= px(_ROOMY) else ()
        self._chips.show_chips([Chip(shortened(text, 24), partial(self._roll_favourite, text)) for text in shown])

    def _show_secrecy(self) -> None:
        self.secrecy.set_text("Open" if self.secrecy.isChecked() else "Secret")

    def _read(self) -> None:
        before, self._expression = self._expression, None
        try:
            if self._text:
                repeated = dice.parse_repeated(self._text)
                self._expression = repeated.expression
                self._say(repeated.reading)
        except dice.DiceError as error:
            self._say(str(error), "bad")
        if not self._text:
            self._say(_INVITATION)
        self._show_result()
        self._star.set_text("★" if self._text in self._favourites else "☆")
        if self._expression is None or self._expression != before:
            self._ask_odds()

    def _say(self, text: str, tone: str = "faint") -> None:
        self.reading.say(shortened(text, 260), tone)
        set_tip(self.reading, text)

    def _ask_odds(self) -> None:
        self._pause.stop()
        if self._job:
            self._job.cancel()
        self._show_odds((Chart(), "", ""))
        if expression := self._expression:
            self.chance.setText("…")
            if expression.maximum - expression.minimum > _WIDE:
                self._pause.start()
            else:
                self._work_out()

    def _work_out(self) -> None:
        assert self._expression
        self._job = self.context.worker.submit(partial(_odds, self._expression), self._show_odds, self._show_no_odds)
        self.context.worker.hurry(self._job)

    def _show_odds(self, found: tuple[Chart, str, str]) -> None:
        chart, figure, note = found
        self.plot.show_chart(chart)
        self.chance.setText(figure)
        self.note.setText(note)
        self.note.setVisible(bool(note))
        set_tip(self.note, note)

    def _show_no_odds(self, trouble: str) -> None:
        self._show_odds((Chart(), "", trouble))

    def _try_roll(self) -> None:
        attempt(self, self._roll)

    def _roll(self) -> None:
        if not self._text:
            raise Refusal(_INVITATION)
        self._roller.roll(self._text, self.faces.text(), public=self.secrecy.isChecked())
        self.faces.clear()
        if self.field.hasFocus():
            self.field.selectAll()

    def _roll_favourite(self, text: str) -> None:
        self._roller.roll(text, public=self.secrecy.isChecked())

    def _take_roll(self) -> None:
        assert self._roller.last
        if self._text != self._roller.last.text:
            self.faces.clear()
            self.field.setText(self._roller.last.text)
            self.field.setCursorPosition(0)
        self.field.setModified(False)  # so that Ctrl+Z takes back the roll, and not the typing
        self._show_result()

    def _toggle_favourite(self) -> None:
        settings.toggle_favourite(self.campaign, self._text)

    def _offer_favourites(self) -> None:
        items: list[MenuItem | None] = [
            (f"Roll {text}", partial(self._roll_favourite, text)) for text in self._favourites
        ]
        change = (
            "Drop this roll from the favorites" if self._text in self._favourites else "Keep this roll as a favorite"
        )
        pop_menu(self._star, [*items, *[None] * bool(items), (change, self._toggle_favourite)])

    def _recall(self, step: int) -> None:
        if favourites := self._favourites:
            place = favourites.index(self._text) + step if self._text in favourites else min(step, 0)
            self.field.setText(favourites[place % len(favourites)])
            self.field.selectAll()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_favourites()


def _odds(expression: dice.Expression, watch: Watch) -> tuple[Chart, str, str]:
    """The chart, the figure to stand above it, and any caveat."""
    distribution, test = dice.distribution(expression), expression.test
    figure = percent(distribution.chance(test.passes)) if test else f"avg {decimal(distribution.mean)}"
    return bar_chart(distribution, test), figure, distribution.note


class _Result(QWidget):
    """The total, the verdict and the dice, on one line."""

    def __init__(self) -> None:
        super().__init__()
        self.rolled: Rolled | None = None
        self.setAccessibleName("Result")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_roll(self, rolled: Rolled | None) -> None:
        self.rolled = rolled
        set_tip(self, shortened(self.read_out(), 600))
        self.update()

    def read_out(self) -> str:
        rolls = self.rolled.rolls if self.rolled else ()
        return " · ".join(f"{roll.working} = {number(roll.total)}" for roll in rolls)

    def sizeHint(self) -> QSize:
        return QSize(px(60), px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        transcribe(self, self.read_out)
        with QPainter(self) as painter:
            canvas = Canvas(painter, self.width())
            if self.rolled is None:
                canvas.text("Enter rolls. ↑ ↓ for favorites.", 0, 0, canvas.width, 24, tone="faint", size=SMALL_SIZE)
                return
            rolls, x = self.rolled.rolls, 0.0
            size = 18 if len(rolls) == 1 else 14
            for roll in rolls:
                tone, sign = {None: ("plain", ""), True: ("good", " ✓"), False: ("bad", " ✗")}[roll.passed]
                if x and x + canvas.measure(f"{number(roll.total)}{sign} …", size + 1) > canvas.width:
                    canvas.text("…", x, 0, canvas.width - x, 24, tone="faint")
                    return
                x += canvas.text(number(roll.total) + sign, x, 0, canvas.width, 24, tone=tone, size=size, bold=True) + 8
            if len(rolls) == 1:
                pieces = working.lay_out(canvas, rolls[0].working, canvas.width - x - 2, SMALL_SIZE, 1, dice=True)
                working.paint(canvas, pieces, x, 1, 24, SMALL_SIZE, "faint")
