"""A group's roll: a line for each roller. Real dice go in any order, and an empty line is rolled."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from storyteller_screen.model.runs.own_dice import as_total
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.buttons import Action
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import ARROWS, intercept_keys, is_enter
from storyteller_screen.ui.widgets.layouts import Scroll, column, holding
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.painted import Painted, Spot
from storyteller_screen.ui.widgets.roll_line import LINE_HEIGHT, Roller, RollLine, columns
from storyteller_screen.ui.wizard.typed_dice import ReadBack, read_back, spread

_HEADINGS = 16
_MOST_IN_SIGHT = 13  # lines; any more scroll


def await_more(entry: LineEdit, said: ReadBack) -> None:
    """The next digits add to dice that are too few, and replace any that were refused."""
    if said.unfinished:
        entry.setText(entry.text().strip() + " ")
    else:
        entry.selectAll()


def _by_name(roll: Roll, said: ReadBack) -> str:
    return f"{roll.who.name or roll.title}: {said.text}"


class _Headings(Painted):
    needs, trouble = True, ""

    def draw(self, canvas: Canvas, spots: list[Spot]) -> float:
        at = columns(canvas.width)
        canvas.text(self.trouble, 0, 0, at.needs - 8, _HEADINGS - 2, tone="bad", size=SMALL_SIZE)
        for words, x in (("Needs" * self.needs, at.needs), ("Dice", at.box)):
            canvas.text(words, x, 0, 70, _HEADINGS - 2, tone="faint", size=SMALL_SIZE)
        return _HEADINGS


class GroupRoll(Scroll):
    """Its lines are kept from one prompt to the next."""

    def __init__(self, submit: Action, grown: Action, edited: Action) -> None:
        """`grown` hears that there are new lines for Tab to visit."""
        self._headings = _Headings("Headings")
        self._box = column(self._headings, gap=0)
        self._body = holding(self._box)
        super().__init__(self._body)
        self._submit, self._grown, self._edited = submit, grown, edited
        self._rolls: Sequence[Roll] = ()
        self._totals: Sequence[bool] = ()
        self.made: list[RollLine] = []
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    @property
    def lines(self) -> list[RollLine]:
        return self.made[: len(self._rolls)]

    def show_rolls(self, rolls: Sequence[Roll], rollers: Sequence[Roller], totals: Sequence[bool]) -> None:
        """`totals` says, for each roll, whether one number is its total."""
        self._totals = totals
        self._rolls, had = rolls, len(self.made)
        for place in range(had, len(rolls)):
            self.made.append(line := RollLine())
            self._box.addWidget(line)
            line.entry.textEdited.connect(self._read_back)
            line.entry.textChanged.connect(lambda: self._edited())
            intercept_keys(line.entry, partial(self._on_key, place))
        names = tuple({roller.name: None for roller in rollers})
        for line, roller, total in zip(self.made, rollers, totals, strict=False):
            line.show_roller(roller._replace(hint="total" if total else roller.hint, names=names))
        for place, line in enumerate(self.made):
            line.setVisible(place < len(rolls))
        if len(self.made) > had:
            self._grown()
        self._headings.needs = any(roller.needs for roller in rollers)
        self._read_back()
        self.setVisible(bool(rolls))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        tallest = px(_HEADINGS + LINE_HEIGHT * _MOST_IN_SIGHT)
        return QSize(200, min(self._box.heightForWidth(self.width()), tallest))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def clear(self) -> None:
        for line in self.made:
            line.entry.clear()

    def fill(self, texts: Sequence[str]) -> None:
        for line, text in zip(self.lines, texts, strict=False):
            line.entry.setText(text)
        self._read_back()

    @property
    def first_empty(self) -> int:
        """Or the first of all, when none is."""
        return next((place for place, text in enumerate(self._texts()) if not text.strip()), 0)

    def focus_on(self, place: int) -> None:
        self.made[place].entry.setFocus()
        self.ensureWidgetVisible(self.made[place], 0, 0)

    def _texts(self) -> list[str]:
        typed = zip(self._rolls, [line.entry.text() for line in self.lines], self._totals, strict=False)
        return spread(self._rolls, [as_total(roll, text) if total else text for roll, text, total in typed])

    def _read_back(self) -> None:
        texts = self._texts()
        empty = ReadBack("will be rolled" if any(text.strip() for text in texts) else "")
        troubles = []
        for line, roll, text in zip(self.lines, self._rolls, texts, strict=True):
            said = read_back(roll, text) if text.strip() else empty
            line.say("▲ will not do" if said.refused else said.text, said.tone)
            troubles += [_by_name(roll, said)] * said.refused
        self._headings.trouble = next(iter(troubles), "")
        self._headings.redraw()

    def typed(self) -> list[str]:
        """A line for each roll. The first bad one takes the focus, and is refused by name."""
        texts = self._texts()
        for line, text in zip(self.lines, texts, strict=True):
            if text not in (line.entry.text(), f"={line.entry.text().strip()}"):
                line.entry.setText(text)
        for place, (roll, text) in enumerate(zip(self._rolls, texts, strict=True)):
            if (said := read_back(roll, text)).refused or said.unfinished:
                self.focus_on(place)
                await_more(self.made[place].entry, said)
                raise Refusal(_by_name(roll, said))
        return texts

    def _on_key(self, place: int, event: QKeyEvent) -> bool:
        if step := ARROWS.get(event.key()):
            self.focus_on((place + step) % len(self._rolls))
            self.made[(place + step) % len(self._rolls)].entry.selectAll()
        elif is_enter(event):
            attempt(self, partial(self._enter, place))
        return bool(step) or is_enter(event)

    def _enter(self, place: int) -> None:
        """From a line with dice it goes on to the next empty one. From an empty line, or the last, it answers."""
        texts = self.typed()
        empty = [other for other in (*range(place, len(texts)), *range(place)) if not texts[other].strip()]
        if empty and place not in empty:
            self.focus_on(empty[0])
        else:
            self._submit()
