"""How any widget has a thing's card shown beside it, when the mouse rests there or a key asks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF
from PySide6.QtGui import QHelpEvent, QImage, QPainter
from PySide6.QtWidgets import QAbstractScrollArea, QLabel, QWidget

from storyteller_screen.ui.widgets.canvas import Canvas, Shown

Showing = Callable[[QPoint | None], Sequence[Shown]]
"""What a widget shows at or round a point of it or, with no point, where its keys are."""


class Peeker(Protocol):
    def show_under(self, offer: "CardOffer", point: QPoint) -> bool: ...

    def show_focused(self) -> None: ...


class CardOffer(QObject):
    """Names in the words are recognised. Where nothing under the mouse has a card, the usual tooltip shows."""

    def __init__(self, widget: QWidget, showing: Showing) -> None:
        """For a widget that scrolls, points and areas are its viewport's."""
        self.surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        super().__init__(self.surface)
        self.showing = showing
        self.follow_mouse(True)

    def follow_mouse(self, wanted: bool) -> None:
        """That has each event of the widget pass through here, which a busy one is spared while the mouse is away."""
        if wanted:
            self.surface.installEventFilter(self)
        else:
            self.surface.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return False
        peeker = peeker_of(watched)
        return peeker is not None and peeker.show_under(self, event.pos())


def offer_card(widget: QWidget, address: Callable[[], str]) -> None:
    """For a button or a label that stands, as a whole, for one thing."""
    CardOffer(widget, lambda _: [Shown(QRectF(widget.rect()), about=address())])


def offer_names(*labels: QLabel) -> None:
    """For labels set to the left, whose words may name things."""

    def showing(label: QLabel, point: QPoint | None) -> list[Shown]:
        area, wraps = QRectF(label.contentsRect()), label.wordWrap()
        return [Shown(area, label.text(), font=label.font(), wraps=wraps)]

    for label in labels:
        CardOffer(label, partial(showing, label))


def shown_by(draw: Callable[[Canvas], object], width: float, top: float = 0) -> list[Shown]:
    """What a painting routine writes, and where, if it begins that far down its widget."""
    nowhere = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(nowhere) as painter:
        canvas = Canvas(painter, width)
        canvas.shown = shown = list[Shown]()
        draw(canvas)
    return [each._replace(area=each.area.translated(0, top)) for each in shown]


def peeker_of(origin: QObject) -> Peeker | None:
    """The nearest ancestor's. The players' window has none."""
    holder: QObject | None = origin
    while holder is not None and not hasattr(holder, "peeker"):
        holder = holder.parent()
    return getattr(holder, "peeker", None)
