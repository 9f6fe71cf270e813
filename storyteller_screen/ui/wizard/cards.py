"""Options that deserve a comparison: each a card, with a note and its chance of success."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.buttons import Action, Button
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.layouts import Flow, column, join_tab_order
from storyteller_screen.ui.widgets.text import Label, set_tip


class Card(NamedTuple):
    label: str
    note: str
    chance: str
    choose: Action
    chosen: bool = False


class _CardButton(Button):
    def __init__(self) -> None:
        super().__init__("")
        self.card = Card("", "", "", self.update)
        self.tall = False
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        canvas, card = Canvas(None, 0), self.card
        heading = canvas.measure(f"✓ {card.label}") + canvas.measure(card.chance, 15, True) + 8
        return QSize(
            px(max(heading, canvas.measure(card.note, SMALL_SIZE) * self.tall) + 22), px(48 if self.tall else 30)
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas, card = Canvas(painter, self.width()), self.card
            edge = "plain" if self.hasFocus() else "accent" if card.chosen else "faint" if self.underMouse() else "line"
            canvas.box(0, 0, canvas.width, self.height() / canvas.scale, "lit" if card.chosen else "panel", edge)
            room, tone = canvas.width - 20, "accent" if card.chosen else "plain"
            taken = canvas.text(card.chance, 10, 5, room, tone=tone, size=15, bold=True, align="right")
            canvas.text(f"{'✓ ' if card.chosen else ''}{card.label}", 10, 5, room - taken - 4)
            if self.tall:
                canvas.text(card.note, 10, 25, room, 18, tone="faint", size=SMALL_SIZE)


class Cards(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[_CardButton] = []
        self.caption = Label(tone="faint", look="small")
        self._flow = Flow(gap=6, even=True)
        self.setLayout(column(self.caption, self._flow, gap=2))

    def show_cards(self, cards: Sequence[Card], goal: str, *, label: str = "", notes: bool = True) -> None:
        """`goal` is what their figures are the chance of. Without `notes`, those are only tooltips."""
        figures = f"Each figure is the chance of {goal}" if any(card.chance for card in cards) else ""
        self.caption.setText(" · ".join(filter(None, (label, figures))))
        self.caption.setVisible(bool(self.caption.text()))
        while len(self.buttons) < len(cards):
            self.buttons.append(_CardButton())
            self._flow.addWidget(self.buttons[-1])
            join_tab_order(self, self.buttons)
        tall = notes and any(card.note for card in cards)
        for button, card in zip(self.buttons, cards, strict=False):
            button.action = card.choose
            if (card[:3], card.chosen, tall) != (button.card[:3], button.card.chosen, button.tall):
                button.card, button.tall = card, tall
                button.setAccessibleName(", ".join(filter(None, (card.label, card.chance, "chosen" * card.chosen))))
                button.setAccessibleDescription(card.note)
                set_tip(
                    button,
                    "\n".join(filter(None, (card.label, card.note, card.chance and f"{card.chance} for {goal}"))),
                )
                button.updateGeometry()
                button.update()
            button.show()
        for button in self.buttons[len(cards) :]:
            button.hide()
        self.setVisible(bool(cards))
