"""Rosters, packs, vaults and dropped files."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.timing import timer

with on_first_use():
    from storyteller_screen.ui.panels.pictures.arriving import receive
    from storyteller_screen.ui.panels.transfers.drops import offer
    from storyteller_screen.ui.panels.transfers.packs import ask_export as export_pack
    from storyteller_screen.ui.panels.transfers.packs import ask_import as import_pack
    from storyteller_screen.ui.panels.transfers.rosters import ask_export as export_roster
    from storyteller_screen.ui.panels.transfers.rosters import ask_import as import_roster
    from storyteller_screen.ui.panels.transfers.vault import ask_export as export_vault
    from storyteller_screen.ui.panels.transfers.vault import ask_import as import_vault
    from storyteller_screen.ui.pictures import adding


_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


def install(context: WindowContext) -> None:
    add = context.add_command
    add("Import the party…", "Import", partial(import_roster, context, "hero"), keywords="roster csv xlsx heroes")
    add("Import foes…", "Import", partial(import_roster, context, "template"), keywords="roster csv xlsx monsters")
    add("Export the party as CSV…", "Export", partial(export_roster, context, "hero"), keywords="roster spreadsheet")
    add("Export kept foes as CSV…", "Export", partial(export_roster, context, "template"), keywords="roster monsters")
    add("Import a pack…", "Import", partial(import_pack, context), keywords="tables notes conditions foes setups")
    add(
        "Export a pack…",
        "Export",
        partial(export_pack, context),
        keywords="share tables notes conditions foes setups",
    )
    keywords = "obsidian vault markdown"
    add("Import a folder of notes…", "Import", partial(import_vault, context), keywords=keywords)
    add("Export the notes as a folder…", "Export", partial(export_vault, context), keywords=keywords)
    _Drops(context)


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
