"""The Sheet panel's place in the window, and the links that turn it to a character."""

from typing import cast

from PySide6.QtCore import QObject

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.ui.shell.window_context import Panel, WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.sheet.panel import SheetPanel


def install(context: WindowContext) -> None:
    sheet = _Sheet(context)
    context.add_panel("sheet", "Sheet", sheet.build)
    context.add_link("character", sheet.open)
    context.add_link("sheet", sheet.act)


class _Sheet(QObject):
    """Remembers the encounter's target, which may have been chosen before the panel was built."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context, self._target = context, ""
        context.targeted.connect(self._remember)

    def _remember(self, id_: str) -> None:
        self._target = id_

    def build(self, context: WindowContext) -> Panel:
        return SheetPanel(context, self._target)

    def _panel(self) -> SheetPanel:
        return cast(SheetPanel, self._context.show_panel("sheet"))

    def open(self, id_: str) -> None:
        self._context.campaign.need(Character, id_)
        self._panel().turn_to(id_)

    def act(self, verb: str) -> None:
        panel = self._panel()
        {"edit": panel.edit, "afflict": panel.afflict}.get(verb, panel.choose)()
