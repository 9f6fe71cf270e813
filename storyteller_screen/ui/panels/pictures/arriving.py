"""Pictures that are dropped or pasted: onto a character, into a note, or just into the campaign."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import count
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.notices import attempt

with on_first_use():
    from storyteller_screen.ui.cards.view import CardsView
    from storyteller_screen.ui.panels.characters.listing import CharacterList
    from storyteller_screen.ui.panels.pictures.actions import give
    from storyteller_screen.ui.panels.sheet.panel import SheetPanel
    from storyteller_screen.ui.pictures import adding


def receive(context: WindowContext, data: QMimeData, widget: QWidget | None, at: QPoint | None) -> None:
    """`at` is the point of the screen where it was dropped on that widget. A pasted one goes where the keys are."""
    around = list(_outwards(widget))
    character = next(filter(None, (_character_in(each, at) for each in around)), "")
    if character and len(adding.picture_files(data)) > 1:
        raise Refusal("Drop one picture on a character.")
    with context.campaign.change(adding.label_for(data)):
        added = adding.add_all(context.campaign, data)
        if character:
            give(context, character, added[0].id)
            return
        taken = at is not None and any(
            each.take_pictures(added, at) for each in around if hasattr(each, "take_pictures")
        )
    if not taken:
        context.open(f"picture:{added[0].id}")
    context.tell(f"Added {added[0].name if len(added) == 1 else count(len(added), 'picture')}")


def _outwards(widget: QWidget | None) -> Iterator[QWidget]:
    while widget:
        yield widget
        widget = widget.parentWidget()


def _character_in(widget: QWidget, at: QPoint | None) -> str:
    if isinstance(widget, CardsView):
        return widget.character_at(None if at is None else widget.viewport().mapFromGlobal(at))
    if isinstance(widget, CharacterList):
        character = widget.current() if at is None else widget.item_at(widget.viewport().mapFromGlobal(at))
        return character.id if character else ""
    return widget.character_id if isinstance(widget, SheetPanel) else ""


class Pastes(QObject):
    """It gets the key only if whatever has the focus has no use for it."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context = context
        context.window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        data = QGuiApplication.clipboard().mimeData() if event.matches(QKeySequence.StandardKey.Paste) else None
        if data is None or not adding.has_picture(data):
            return False
        attempt(self._context.window, lambda: receive(self._context, data, QApplication.focusWidget(), None))
        return True
