"""The menu and the shortcuts, both made from the context's commands."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from storyteller_screen.ui.keys.keymap import first_key
from storyteller_screen.ui.shell.window_context import CampaignGroup, TopMenu, WindowContext
from storyteller_screen.ui.widgets.buttons import add_item, as_caption
from storyteller_screen.ui.widgets.keys import bind_keys
from storyteller_screen.ui.widgets.notices import attempt


def bind_commands(context: WindowContext) -> None:
    """Their keys work from floating docks too, as those belong to the window."""
    keys = {command.id: command.run for command in context.commands}
    bind_keys(context.window, keys, Qt.ShortcutContext.WindowShortcut)


def open_menu(context: WindowContext, under: QWidget) -> QMenu:
    menu = QMenu(context.window)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    submenus = {name: QMenu(name, menu) for name in (*get_args(TopMenu), *get_args(CampaignGroup))}
    for command in context.commands:
        caption = f"{as_caption(command.title)}\t{first_key(command.id)}"
        add_item(submenus[command.menu], caption, partial(attempt, context.window, command.run))
    for name in get_args(TopMenu):
        menu.addMenu(submenus[name])
    campaign = submenus["Campaign"]
    last = campaign.actions()[-1]  # Quit
    campaign.insertSeparator(last)
    for name in get_args(CampaignGroup):
        campaign.insertMenu(last, submenus[name])
    campaign.insertSeparator(last)
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
    return menu
