"""The menu and the shortcuts, both made from the desk's commands."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from storyteller_screen.ui.desk import Desk, Menu
from storyteller_screen.ui.widgets.buttons import as_caption
from storyteller_screen.ui.widgets.notices import attempt


def key_name(key: str) -> str:
    """As this system writes it."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def bind_keys(desk: Desk) -> None:
    """They work from floating docks too, as those belong to the window."""
    for command in desk.commands:
        if command.key:
            for key in command.key.split(" or "):
                shortcut = QShortcut(QKeySequence(key), desk.window)
                shortcut.setContext(Qt.ShortcutContext.WindowShortcut)
                shortcut.activated.connect(partial(attempt, desk.window, command.run))


def open_menu(desk: Desk, under: QWidget) -> QMenu:
    menu = QMenu(desk.window)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for name in get_args(Menu):
        submenu = menu.addMenu(name)
        for command in desk.commands:
            if command.menu == name:
                action = submenu.addAction(f"{as_caption(command.title)}\t{key_name(command.key.split(' or ')[0])}")
                action.triggered.connect(lambda _=False, run=command.run: attempt(desk.window, run))
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
    return menu
