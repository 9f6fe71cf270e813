"""What every feature is handed: the campaign, and the ways to add to the window and to reach the rest of it."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import ClassVar, Literal

from msgspec import Struct
from PySide6.QtCore import QObject, QPoint, QRect, Signal
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QWidget
from shiboken6 import isValid

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign, Changed
from storyteller_screen.model.campaign.records import Encounter, Record
from storyteller_screen.model.text.faults import cause_of, on_fault
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.preferences import Preferences
from storyteller_screen.ui.shell.dock import Dock
from storyteller_screen.ui.shell.docks import Docks
from storyteller_screen.ui.shell.way_back import WayBack
from storyteller_screen.ui.widgets.buttons import Chip
from storyteller_screen.ui.widgets.layouts import discard
from storyteller_screen.ui.widgets.notices import tell
from storyteller_screen.ui.widgets.unsaved import Unsaved
from storyteller_screen.ui.worker import Worker

with on_first_use():
    from storyteller_screen.ui.cards.links import CardLinks
    from storyteller_screen.ui.widgets.placeholder import Placeholder


_MARGIN = 12
CampaignGroup = Literal["Games", "Copies and backups", "Import", "Export", "Print"]
TopMenu = Literal["Campaign", "Edit", "Play", "Panels", "Layout", "View", "Help"]
Menu = TopMenu | CampaignGroup


class Command(Struct, frozen=True):
    """Declared once. The menu and the search box come from it, and it can be given a key."""

    title: str
    menu: Menu
    run: Callable[[], object]
    keywords: str = ""

    @property
    def id(self) -> str:
        """In the table of keys."""
        return self.title.rstrip("…")


class WindowContext(QObject):
    """One campaign in one window. Opening another campaign makes a new context."""

    changed = Signal(object)  # with `Changed`
    restyled = Signal()  # the theme, the zoom or a key has changed
    typing_changed = Signal()
    turn_passed = Signal()
    targeted = Signal(str)  # with the id of the character who is now aimed at in the encounter
    reading = Signal(str)  # with the address of the thing that the Notes panel has turned to
    watching_changed = Signal()
    uncovered = Signal()  # `cover` or the window has moved, or `cover` has gone
    closing = Signal()  # the last moment to commit what is being typed

    def __init__(self, window: QMainWindow, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__(window)
        self.window = window
        self.campaign = campaign
        self.preferences = preferences
        self.docks = Docks(window)
        self.way_back = WayBack(self.docks)
        self.worker = Worker(self)
        self.commands: list[Command] = []
        self.selected: tuple[str, ...] = ()  # the characters last picked in any list, until the turn passes
        self.target = ""  # the one at whom the encounter's attack box is aimed
        self.cover: QWidget | None = None  # a dialog so large that panels may be out of sight behind it
        self.players_watching = False  # their window is open
        self.blank = False  # the Storyteller's screen is
        self.typing = Unsaved(self)  # while this is true, the window does not say "Saved"
        self.typing.changed.connect(self.typing_changed)
        self.closing.connect(self.typing.save_all)
        self._turn = (campaign.encounter.round, campaign.encounter.turn)
        self.changed.connect(self._follow_turn)
        self.changed.connect(self.way_back.pass_over_beside)
        self._links: dict[str, Callable[[str], object]] = {"panel": self.show_panel}
        campaign.listeners.append(self.changed.emit)

    @cached_property
    def cards(self) -> CardLinks:
        return CardLinks(self.window, self.campaign, self.open)

    def _follow_turn(self, changed: Changed) -> None:
        encounter = self.campaign.encounter
        if changed.touches(Encounter) and self._turn != (encounter.round, encounter.turn):
            self._turn, self.selected = (encounter.round, encounter.turn), ()
            self.turn_passed.emit()

    def add_panel(self, id_: str, title: str, build: Callable[["WindowContext"], "Panel"]) -> None:
        """The panel is built when it is first seen."""
        self.add_dock(id_, title, partial(build, self))
        self.add_command(title, "Panels", lambda: self.show_panel(id_), keywords="show panel dock")

    def add_dock(self, id_: str, title: str, build: Callable[[], "Panel"], remedies: Sequence[Chip] = ()) -> Dock:
        """If the panel cannot be built or shown, a placeholder offers `remedies` and Undo."""

        def built() -> Panel:
            try:
                panel = build()
            except Exception as error:
                panel = _Unbuilt(self, cause_of(error))
            panel.own_remedies = remedies
            panel.outdated.connect(dock.rebuild)
            return panel

        dock = self.docks.add(id_, title, built)
        return dock

    def show_panel(self, id_: str, *, focus: bool = True) -> QWidget:
        """Bring it back if it was closed, raise it, and give it the focus."""
        return self.docks.reveal(id_, focus=focus)

    def add_command(self, title: str, menu: Menu, run: Callable[[], object], *, keywords: str = "") -> None:
        self.commands.append(Command(title, menu, run, keywords))

    def add_link(self, scheme: str, follow: Callable[[str], object]) -> None:
        self._links[scheme] = follow

    def open(self, link: str) -> None:
        """Follow a link such as "rule:ID", "start:PROCEDURE" or "roll:2d6". None ever leaves the app."""
        scheme, _, target = link.partition(":")
        if scheme not in self._links:
            raise Refusal(f"“{link[:80]}” leads outside the screen, which stays offline.")
        self._links[scheme](target)

    def tell(self, text: str, tone: str = "plain") -> None:
        """A passing message in the status bar."""
        tell(self.window, text, tone)


class Panel(QWidget):
    """A dock's content. `refresh` is called when it is first shown, when a record that it `watches` changes, and when
    the look changes. While it is out of sight, that waits. If it raises, a placeholder covers the panel until a later
    one succeeds."""

    outdated = Signal()  # its dock should build another in its place

    watches: ClassVar[tuple[type[Record], ...]] = ()

    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self.context = context
        self.campaign = context.campaign
        # Not Qt's focus proxy, which makes Tab skip whatever stands before it.
        self.first_focus: QWidget | None = None
        self.own_remedies: Sequence[Chip] = ()
        self.placeholder: Placeholder | None = None
        self._covered: list[QWidget] = []
        self._stale = True
        context.changed.connect(self._on_changed)
        context.restyled.connect(self.invalidate)
        context.uncovered.connect(self._freshen_in_sight)

    def refresh(self) -> None:
        raise NotImplementedError

    def cares_about(self, changed: Changed) -> bool:
        return changed.touches(*self.watches)

    def _on_changed(self, changed: Changed) -> None:
        if self.parent() is None:
            return  # its building failed half way
        with on_fault(lambda _: self.invalidate()):
            if self.cares_about(changed) or self.placeholder:
                self.invalidate()

    def invalidate(self) -> None:
        self._stale = True
        self._freshen_in_sight()

    def _freshen_in_sight(self) -> None:
        if self.isVisible() and not (self.context.cover and _is_behind(self, self.context.cover)):
            self.freshen()

    def freshen(self) -> None:
        if self._stale:
            self._stale = False
            self._uncover()
            with on_fault(self.cover):
                self.refresh()

    def remedies(self) -> list[Chip]:
        label = self.campaign.undo_label
        return [Chip(f"Undo {label}", self.campaign.undo, "plain")] if label else []

    def cover(self, cause: str) -> None:
        """What lies beneath may be half drawn, so it takes no keys."""
        self._uncover()
        self._covered = [each for each in self.children() if isinstance(each, QWidget) and each.isEnabled()]
        self.placeholder = Placeholder(self)
        self.placeholder.show_cause(cause, [*self.own_remedies, *self.remedies()])
        if self.isAncestorOf(self.window().focusWidget()):
            self.placeholder.setFocus()
        for each in self._covered:
            each.setEnabled(each.isWindow())

    def _uncover(self) -> None:
        if placeholder := self.placeholder:
            self.placeholder = None
            for each in filter(isValid, self._covered):
                each.setEnabled(True)
            discard(placeholder)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if target := self.placeholder or self.first_focus:
            target.setFocus(event.reason())

    def showEvent(self, event: QShowEvent) -> None:
        self.freshen()


def _is_behind(panel: QWidget, window: QWidget) -> bool:
    """All of it but its margins."""
    area = QRect(panel.mapToGlobal(QPoint()), panel.size())
    return window.frameGeometry().contains(area.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN))


class _Unbuilt(Panel):
    """It stands for a panel that could not be built, and has that tried again after each change."""

    def __init__(self, context: WindowContext, cause: str) -> None:
        super().__init__(context)
        self._cause = cause

    def cares_about(self, changed: Changed) -> bool:
        self.outdated.emit()
        return False

    def refresh(self) -> None:
        self.cover(self._cause)
