"""What every feature is handed: the campaign, and the ways to add to the window and to reach the rest of it."""

from collections.abc import Callable, Mapping
from typing import ClassVar, Literal

from msgspec import Struct
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from storyteller_screen.model.campaign import Campaign, Changed
from storyteller_screen.model.records import Record
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.preferences import Preferences
from storyteller_screen.ui.shell.docks import Docks
from storyteller_screen.ui.widgets.notices import tell
from storyteller_screen.ui.worker import Worker

Menu = Literal["Campaign", "Edit", "Play", "Panels", "Layout", "View", "Help"]


class Command(Struct, frozen=True):
    """Declared once. The menu, the shortcut, the search box and the list of shortcuts all come from it."""

    title: str
    menu: Menu
    run: Callable[[], object]
    key: str = ""
    keywords: str = ""

    @property
    def keys(self) -> list[str]:
        """`key` may name several, as in "Ctrl+Shift+Z or Ctrl+Y"."""
        return self.key.split(" or ") if self.key else []

    @property
    def first_key(self) -> str:
        return self.key.partition(" or ")[0]


class Desk(QObject):
    """One campaign in one window. Opening another campaign makes a new desk."""

    changed = Signal(object)  # with `Changed`
    restyled = Signal()  # the theme or the zoom has changed
    typing_changed = Signal()
    closing = Signal()  # the last moment to commit what is being typed

    def __init__(self, window: QMainWindow, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__(window)
        self.window = window
        self.campaign = campaign
        self.preferences = preferences
        self.docks = Docks(window)
        self.worker = Worker(self)
        self.commands: list[Command] = []
        self.local_keys: dict[str, dict[str, str]] = {}
        self.selected: tuple[str, ...] = ()  # the characters last picked in any list
        self.typing: set[QObject] = set()  # editors that hold words which are not in the campaign yet
        self._links: dict[str, Callable[[str], object]] = {}
        campaign.listeners.append(self.changed.emit)

    def add_panel(self, id_: str, title: str, key: str, build: Callable[["Desk"], "Panel"]) -> None:
        """The panel is built when it is first seen."""
        self.docks.add(id_, title, lambda: build(self))
        self.add_command(title, "Panels", lambda: self.show_panel(id_), key, "show panel dock")

    def show_panel(self, id_: str, *, focus: bool = True) -> QWidget:
        """Bring it back if it was closed, raise it, and give it the focus."""
        return self.docks.reveal(id_, focus=focus)

    def add_command(self, title: str, menu: Menu, run: Callable[[], object], key: str = "", keywords: str = "") -> None:
        self.commands.append(Command(title, menu, run, key, keywords))

    def set_typing(self, editor: QObject, typing: bool) -> None:
        """While any editor says so, the window does not say "Saved"."""
        if typing != (editor in self.typing):
            self.typing ^= {editor}
            self.typing_changed.emit()

    def list_keys(self, where: str, keys: Mapping[str, str]) -> None:
        """Name a panel's own keys, each with what it does, in the list of shortcuts."""
        self.local_keys.setdefault(where, {}).update(keys)

    def add_link(self, scheme: str, follow: Callable[[str], object]) -> None:
        self._links[scheme] = follow

    def open(self, link: str) -> None:
        """Follow a link such as "rule:ID", "start:PROCEDURE" or "roll:2d6". None ever leaves the app."""
        scheme, _, target = link.partition(":")
        if scheme not in self._links:
            raise Refusal(f"“{link[:80]}” leads outside the screen, which stays offline.")
        self._links[scheme](target)

    def tell(self, text: str, tone: str = "plain") -> None:
        """A passing notice under the search box."""
        tell(self.window, text, tone)


class Panel(QWidget):
    """A dock's content. `refresh` is called when it is first shown, when a record that it `watches` changes, and when
    the look changes. While it is out of sight, that waits."""

    watches: ClassVar[tuple[type[Record], ...]] = ()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.campaign = desk.campaign
        # Not Qt's focus proxy, which makes Tab skip whatever stands before it.
        self.first_focus: QWidget | None = None
        self._stale = True
        desk.changed.connect(self._on_changed)
        desk.restyled.connect(self.invalidate)

    def refresh(self) -> None:
        raise NotImplementedError

    def cares_about(self, changed: Changed) -> bool:
        return changed.touches(*self.watches)

    def _on_changed(self, changed: Changed) -> None:
        if self.cares_about(changed):
            self.invalidate()

    def invalidate(self) -> None:
        self._stale = True
        if self.isVisible():
            self.freshen()

    def freshen(self) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.first_focus:
            self.first_focus.setFocus(event.reason())

    def showEvent(self, event: QShowEvent) -> None:
        self.freshen()
