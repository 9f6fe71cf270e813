"""A choice that deserves a comparison: each option a card, with its chance of success."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from storyteller_screen.model.standing import Standing
from storyteller_screen.rules.fields import Choice, Slot
from storyteller_screen.rules.words import percent
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.text import set_tip
from storyteller_screen.ui.wizard.forecast import Forecast

_HEIGHT = 48
_MOST_ACROSS = 4


class _Card(Button):
    def __init__(self, label: str, note: str, choose: Callable[[], object]) -> None:
        super().__init__(label, choose)
        self.label, self.note, self.chance, self.chosen = label, note, "", False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        set_tip(self, f"{label}: {note}")

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas = Canvas(painter, self.width())
            edge = "plain" if self.hasFocus() else "accent" if self.chosen else "line"
            canvas.box(0, 0, canvas.width, _HEIGHT, "lit" if self.chosen else "", edge)
            room, tone = canvas.width - 20, "accent" if self.chosen else "plain"
            taken = canvas.text(self.chance, 10, 5, room, tone=tone, size=15, bold=True, align="right")
            canvas.text(f"{'✓ ' if self.chosen else ''}{self.label}", 10, 5, room - taken - 4)
            canvas.text(self.note, 10, 25, room, 18, tone="faint", size=12)


class Cards(QWidget):
    """They fold away with the rest of the setup."""

    def __init__(self, slot: Slot, choose: Callable[[str], object]) -> None:
        super().__init__()
        assert isinstance(slot.field, Choice)
        self._slot = slot
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(px(6))
        options = slot.field.options
        across = len(options) if len(options) <= _MOST_ACROSS else 3
        self.cards = {
            id_: _Card(label, slot.field.cards.get(id_, ""), partial(choose, id_)) for id_, label in options.items()
        }
        for place, card in enumerate(self.cards.values()):
            grid.addWidget(card, place // across, place % across)

    def show_standing(self, now: Standing, forecast: Forecast, unfolded: bool) -> None:
        field = self._slot.field
        under_house = not field.house or now.house[field.house[0]] == field.house[1]
        self.setVisible(unfolded and under_house and (field.when is None or field.when(now.setup)))
        for id_, card in self.cards.items():
            chance = forecast.cards.get((self._slot.name, id_))
            card.chance = "" if chance is None else percent(chance)
            card.chosen = getattr(now.setup, self._slot.name) == id_
            card.setAccessibleDescription(f"{card.note} {card.chance} {'chosen' if card.chosen else ''}")
            card.setEnabled(not now.run.begun or (field.anytime and not now.over))
            card.update()
