"""All of a window's docks: revealing, arranging, maximizing, and keeping them on a connected monitor."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMainWindow, QTabBar, QWidget

from storyteller_screen.ui.preferences import Arrangement
from storyteller_screen.ui.shell.dock import Dock
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.timing import timer

HOME = "procedures"  # the dock that wizards and other wide panels join
Plan = Sequence[Sequence[tuple[int, Sequence[str]]]]
"""Two or three columns, each a list of tab groups from the top: a share of the height, and docks, front one first."""

_STATE_VERSION = 1
_AREA = Qt.DockWidgetArea.LeftDockWidgetArea
_SIDE_WIDTH = 318


def _is_in_front(dock: Dock) -> bool:
    """Qt keeps the tabs behind shown, but moves them off the window."""
    return not dock.isHidden() and (dock.isFloating() or dock.geometry().right() >= 0)


class Docks(QObject):
    laid_out = Signal()  # a whole layout has been put in place
    settled = Signal()

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.all: dict[str, Dock] = {}
        self.companions: dict[str, str] = {}  # the dock that each joins when a layout has no place for it
        self.tab_order: Sequence[str] = ()  # these come first in their groups, and the rest as they were added
        self._window = window
        self._empty = window.saveState(_STATE_VERSION)
        self._unmaximised: Arrangement | None = None
        self._settling = timer(self, 0, self.settle)
        window.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)

    def add(self, id_: str, title: str, build: Callable[[], QWidget]) -> Dock:
        dock = self.all[id_] = Dock(self._window, id_, title, build)
        for signal in (dock.visibilityChanged, dock.dockLocationChanged, dock.topLevelChanged):
            signal.connect(self._unsettle)
        dock.title_bar.chosen.connect(lambda chosen: self.reveal(chosen.id))
        dock.title_bar.stepped_to.connect(self._step_to)
        dock.title_bar.maximise.connect(lambda: self.toggle_maximised(dock))
        return dock

    def _step_to(self, dock: Dock) -> None:
        self.reveal(dock.id, focus=False)
        dock.title_bar.tabs.setFocus(Qt.FocusReason.TabFocusReason)

    def remove(self, id_: str, heirs: Sequence[str]) -> None:
        """The first of `heirs` that shares its tabs comes to the front, and takes the focus if that was here."""
        self.restore_size()
        dock = self.all.pop(id_)
        fellows = [other.id for other in dock.group if other.id in self.all]
        had_focus, was_in_front = dock.isAncestorOf(self._window.focusWidget()), dock.in_front
        self._window.removeDockWidget(dock)
        dock.deleteLater()
        if was_in_front and fellows:
            self.reveal(next((heir for heir in heirs if heir in fellows), fellows[-1]), focus=had_focus)
        self.settle()

    def _unsettle(self) -> None:
        self._settling.start()

    def settle(self) -> None:
        """Bring each title bar's tabs, and which panels are live, into line with what Qt has arranged."""
        if not self._window.isVisible():
            return
        self._window.layout().activate()
        ordered = [self.all[id_] for id_ in dict.fromkeys([*self.tab_order, *self.all])]
        for dock in ordered:
            tabbed = [] if dock.isHidden() else self._window.tabifiedDockWidgets(dock)
            group = [each for each in ordered if each is dock or (each in tabbed and not each.isHidden())]
            if group != dock.group:
                dock.group = group
                dock.show_tabs()
            if _is_in_front(dock) != dock.in_front:
                dock.set_in_front(not dock.in_front)
        for child in self._window.children():
            if isinstance(child, QTabBar):
                child.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # folded flat, so Tab would stop on nothing
        self._settling.stop()
        self.settled.emit()

    def front_of(self, id_: str) -> Dock | None:
        """The tab in front of the group that this dock is in."""
        self._window.layout().activate()
        group = [self.all[id_], *self._window.tabifiedDockWidgets(self.all[id_])]
        return next((dock for dock in self.all.values() if dock in group and _is_in_front(dock)), None)

    def reveal(self, id_: str, *, focus: bool = True) -> QWidget:
        """Even without `focus`, it takes the keys from a panel that it covers."""
        dock = self.all[id_]
        if not dock.in_front:
            had_keys = self.focused()
            self.restore_size()
            self.place(dock)
            dock.raise_()
            self.settle()
            focus = focus or (had_keys is not None and had_keys in dock.group)
        if focus:
            if dock.isFloating() or not self._window.isActiveWindow():
                dock.window().activateWindow()
            dock.content.setFocus(Qt.FocusReason.ShortcutFocusReason)
        return dock.content

    def place(self, dock: Dock) -> None:
        """Show it where it last was or, if it has no place yet, as a tab beside its companion."""
        if self._window.dockWidgetArea(dock) == Qt.DockWidgetArea.NoDockWidgetArea:
            docked = [each for each in self.all.values() if not (each.isHidden() or each.isFloating())]
            wanted = (self.companions.get(dock.id), HOME)
            hosts = [each for name in wanted for each in docked if each.id == name]
            host = hosts[0] if hosts else max(docked, key=lambda each: each.width() * each.height(), default=None)
            self._window.addDockWidget(_AREA, dock)
            if host:
                self._window.tabifyDockWidget(host, dock)
        dock.show()
        self._window.layout().activate()

    def focused(self) -> Dock | None:
        widget = QApplication.focusWidget() or self._window.focusWidget()
        return next((dock for dock in self.all.values() if widget and dock.isAncestorOf(widget)), None)

    def _clear(self) -> None:
        self._unmaximised = None
        for dock in self.all.values():
            self._take_out(dock)
        self._window.restoreState(self._empty, _STATE_VERSION)  # or Qt keeps the emptied groups, and saves them

    def _take_out(self, dock: Dock) -> None:
        if dock.isFloating():
            dock.setFloating(False)
        # Qt keeps a place under a removed dock's name, which would follow it into every layout saved from now on.
        name = dock.objectName()
        dock.setObjectName("")
        self._window.removeDockWidget(dock)
        dock.setObjectName(name)

    def lay_out(self, plan: Plan, *, wide_side: bool = False, narrow_first: bool = False) -> None:
        """With `wide_side`, the second of two columns has room for a stat block. With `narrow_first`, the first of
        three has room only for names."""
        self._clear()
        window = self._window
        columns = [[(share, [self.all[id_] for id_ in ids]) for share, ids in groups] for groups in plan]
        tops = [groups[0][1][0] for groups in columns]
        window.addDockWidget(_AREA, tops[0])
        for left, right in pairwise(tops):
            window.splitDockWidget(left, right, Qt.Orientation.Horizontal)
        for groups in columns:
            for (_, above), (_, below) in pairwise(groups):
                window.splitDockWidget(above[0], below[0], Qt.Orientation.Vertical)
            for _, tabs in groups:
                for dock in tabs[1:]:
                    window.tabifyDockWidget(tabs[0], dock)
                for dock in tabs:
                    dock.show()
        window.layout().activate()
        for groups in columns:
            for _, tabs in groups:
                tabs[0].raise_()
            heights = [window.height() * share // 100 for share, _ in groups]
            window.resizeDocks([tabs[0] for _, tabs in groups], heights, Qt.Orientation.Vertical)
        side = min(px(_SIDE_WIDTH), window.width() // 4)
        lone = side * 11 // 10 if wide_side else side * 7 // 8
        first = side * 3 // 4 if narrow_first else side
        widths = (
            [first, window.width() - first - side - 24, side] if len(tops) > 2 else [window.width() - lone - 18, lone]
        )
        window.resizeDocks(tops, widths, Qt.Orientation.Horizontal)

    def arrangement(self) -> Arrangement:
        if self._unmaximised:
            return self._unmaximised
        placed = [dock.objectName() for dock in self.all.values() if not dock.isHidden()]
        return Arrangement(bytes(self._window.saveState(_STATE_VERSION).data()), placed)

    def restore(self, arrangement: Arrangement) -> bool:
        """False if Qt rejects it, or it shows nothing."""
        self._clear()
        if not self._put_back(arrangement):
            return False
        self.rescue_strays()
        return any(not dock.isHidden() for dock in self.all.values())

    def _put_back(self, arrangement: Arrangement) -> bool:
        if not self._window.restoreState(arrangement.state, _STATE_VERSION):
            return False
        for dock in self.all.values():
            if dock.objectName() not in arrangement.docks:
                self._take_out(dock)
        return True

    def rescue_strays(self) -> None:
        """A window whose title bar is on no connected monitor comes back to the main one."""
        screens = [screen.availableGeometry() for screen in QGuiApplication.screens()]
        for window in (self._window, *(dock for dock in self.all.values() if dock.isFloating())):
            grip = window.geometry().adjusted(40, 0, -40, 30 - window.height())
            if screens and not any(screen.intersects(grip) for screen in screens):
                home = QGuiApplication.primaryScreen().availableGeometry()
                window.resize(window.size().boundedTo(home.size()))
                window.move(home.center() - window.rect().center())

    @property
    def has_maximised(self) -> bool:
        return self._unmaximised is not None

    def toggle_maximised(self, dock: Dock | None) -> None:
        if dock and dock.isFloating():
            dock.setWindowState(dock.windowState() ^ Qt.WindowState.WindowMaximized)
        elif self._unmaximised:
            self.restore_size()
        elif dock:
            self.maximise(dock)

    def maximise(self, dock: Dock) -> None:
        self._unmaximised = self.arrangement()
        for other in self.all.values():
            if other is not dock and not other.isFloating():
                other.hide()
        self.settle()

    def restore_size(self) -> None:
        if arrangement := self._unmaximised:
            self._unmaximised, focused = None, self._window.focusWidget()
            self._put_back(arrangement)
            self.settle()
            if focused and focused.isVisible():
                focused.setFocus(Qt.FocusReason.PopupFocusReason)  # Qt hides each dock as it restores them
