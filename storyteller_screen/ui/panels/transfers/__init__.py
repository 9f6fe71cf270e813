"""Rosters, packs, vaults and dropped files. The dialogs and readers are loaded on first use."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.panels.pictures.arriving import receive
from storyteller_screen.ui.pictures import adding
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.timing import timer

if TYPE_CHECKING:
    from storyteller_screen.model.characters.rosters import Kind

_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


def install(context: WindowContext) -> None:
    add = context.add_command
    add("Import the party…", "Import", partial(_import_roster, context, "hero"), keywords="roster csv xlsx heroes")
    add("Import foes…", "Import", partial(_import_roster, context, "template"), keywords="roster csv xlsx monsters")
    add("Export the party as CSV…", "Export", partial(_export_roster, context, "hero"), keywords="roster spreadsheet")
    add("Export kept foes as CSV…", "Export", partial(_export_roster, context, "template"), keywords="roster monsters")
    add("Import a pack…", "Import", partial(_import_pack, context), keywords="tables notes conditions foes setups")
    add(
        "Export a pack…",
        "Export",
        partial(_export_pack, context),
        keywords="share tables notes conditions foes setups",
    )
    keywords = "obsidian vault markdown"
    add("Import a folder of notes…", "Import", partial(_import_vault, context), keywords=keywords)
    add("Export the notes as a folder…", "Export", partial(_export_vault, context), keywords=keywords)
    _Drops(context)


def _import_roster(context: WindowContext, kind: "Kind") -> None:
    from storyteller_screen.ui.panels.transfers.rosters import ask_import

    ask_import(context, kind)


def _export_roster(context: WindowContext, kind: "Kind") -> None:
    from storyteller_screen.ui.panels.transfers.rosters import ask_export

    ask_export(context, kind)


def _import_pack(context: WindowContext) -> None:
    from storyteller_screen.ui.panels.transfers.packs import ask_import

    ask_import(context)


def _export_pack(context: WindowContext) -> None:
    from storyteller_screen.ui.panels.transfers.packs import ask_export

    ask_export(context)


def _import_vault(context: WindowContext) -> None:
    from storyteller_screen.ui.panels.transfers.vault import ask_import

    ask_import(context)


def _export_vault(context: WindowContext) -> None:
    from storyteller_screen.ui.panels.transfers.vault import ask_export

    ask_export(context)


class _Drops(QObject):
    """Takes files at each system window, before a text field under the pointer can take their names as text."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context = context
        self._dropped: list[Path] = []
        self._pictures: tuple[QMimeData, QWidget, QPoint] | None = None  # with the window and point that they fell on
        self._soon = timer(self, 0, self._offer)  # the program that the file came from waits until the drop returns
        context.window.setAcceptDrops(True)
        context.docks.settled.connect(self._watch_windows)

    def _windows(self) -> list[QWidget]:
        return [self._context.window, *(dock for dock in self._context.docks.all.values() if dock.isFloating())]

    def _watch_windows(self) -> None:
        for window in self._windows():
            if handle := window.windowHandle():
                handle.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in _DRAGS or not isinstance(event, QDropEvent):
            return False
        data = event.mimeData()
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if not (paths or adding.has_picture(data)):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the file manager would delete the file
        event.accept()
        if kind == QEvent.Type.Drop:
            self._dropped = paths
            only_pictures = adding.picture_files(data) == paths
            window = next(each for each in self._windows() if each.windowHandle() is watched)
            self._pictures = (adding.copy_of(data), window, event.position().toPoint()) if only_pictures else None
            self._soon.start()
        return True

    def _offer(self) -> None:
        from storyteller_screen.ui.panels.transfers.drops import offer

        pictures, self._pictures = self._pictures, None

        def offer_one() -> None:
            if pictures:
                data, window, at = pictures
                receive(self._context, data, window.childAt(at), window.mapToGlobal(at))
            elif len(self._dropped) > 1:
                raise Refusal("Drop one file at a time.")
            else:
                offer(self._context, self._dropped[0])

        attempt(self._context.window, offer_one)
