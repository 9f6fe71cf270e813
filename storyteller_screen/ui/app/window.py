"""The main window of one campaign: its bars, its docks and the features in them."""

from functools import partial

from PySide6.QtCore import QMargins, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QMoveEvent
from PySide6.QtWidgets import QMainWindow

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign, Changed
from storyteller_screen.model.campaign.records import Line, Session, Settings
from storyteller_screen.model.journal import journal
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui import theme
from storyteller_screen.ui.app.first_frame import wait_for_paint
from storyteller_screen.ui.keys import changes
from storyteller_screen.ui.preferences import Preferences
from storyteller_screen.ui.search.box import SearchBox
from storyteller_screen.ui.shell import menus
from storyteller_screen.ui.shell.bars import Banner, TopBar
from storyteller_screen.ui.shell.docks import HOME
from storyteller_screen.ui.shell.layouts import Layouts
from storyteller_screen.ui.shell.status_bar import StatusLine
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.layouts import Insulated, column, holding
from storyteller_screen.ui.widgets.text import set_title, shortened
from storyteller_screen.ui.widgets.timing import timer

with on_first_use():
    from storyteller_screen.ui.app import features
    from storyteller_screen.ui.cards.peek import Peek


TITLE = "Storyteller Screen"
_SIZE = (1366, 768)
_FRAME = QMargins(8, 48, 8, 8)  # room for any system's title bar and borders, which are unknown until it is shown
_MOST_ALERTS = 4  # in one notice


class MainWindow(QMainWindow):
    """It begins with its bars alone. After `add_features`, commands may be added to its context until `present`."""

    close_asked = Signal(QCloseEvent)  # a listener may ignore the event

    def __init__(self, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__()
        theme.apply(preferences.theme, preferences.zoom)
        changes.use(preferences.keys)
        self.context = context = WindowContext(self, campaign, preferences)
        self.unsaved = context.typing  # where the fields in this window report
        self.search = SearchBox(context)
        self._add_commands()
        self.layouts = Layouts(context)
        self.top_bar = TopBar(context, self.layouts, self.search, self._open_menu, self._undo)
        self.banner = Banner()
        self._head = Insulated(self.top_bar)
        self.setMenuWidget(holding(column(self._head, self.banner, gap=0)))
        self.setContentsMargins(6, 0, 6, 0)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._status = StatusLine()
        self.notice, self.saved = self._status.notice, self._status.saved
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self._status, 1)
        self._telling_game = timer(self, 0, self._tell_game)

    def _add_commands(self) -> None:
        add = self.context.add_command
        add("Undo", "Edit", self._undo)
        add("Redo", "Edit", self._redo)
        add("Dark or light theme", "View", self._toggle_theme, keywords="color night day")
        add("Larger text", "View", partial(self._zoom, 1), keywords="zoom in")
        add("Smaller text", "View", partial(self._zoom, -1), keywords="zoom out")
        add("Normal text size", "View", partial(self._zoom, 0), keywords="zoom reset")
        add("Full screen", "View", self._toggle_full_screen)
        add("Card of what has the focus", "View", lambda: self.peeker.show_focused(), keywords="peek look up")
        add("Menu", "View", self._open_menu)

    def show_first_frame(self) -> None:
        """Before the features are loaded. Keys that are pressed meanwhile wait for the search box."""
        self._show_bars()
        self.search.setFocus()
        wait_for_paint(self.search)

    def add_features(self) -> None:
        context = self.context
        features.install(context)
        self._playing = context.campaign.playing
        context.changed.connect(self._on_changed)

    def _show_bars(self) -> None:
        if not self.restoreGeometry(self.context.preferences.geometry):
            self.resize(*_SIZE)
            if QGuiApplication.platformName() != "offscreen":
                room = self.screen().availableGeometry().size().shrunkBy(_FRAME)
                if (fitting := self.size().boundedTo(room)) != self.size():
                    self.resize(fitting)
                    self.setWindowState(Qt.WindowState.WindowMaximized)
        self._show_names()
        self._size_bars()
        self.show()

    def present(self) -> None:
        context, shown_early = self.context, self.isVisible()
        menus.bind_commands(context)
        if not shown_early:
            self._show_bars()
        self.layouts.apply()
        self.top_bar.refresh()
        self.search.searcher.games_loaded.connect(self.top_bar.refresh)
        self.search.searcher.read_later()
        context.docks.rescue_strays()
        if app := QGuiApplication.instance():
            app.screenRemoved.connect(context.docks.rescue_strays)  # type: ignore[attr-defined]
        if shown_early:
            timer(self, 0, self._take_waiting_keys).start()
        else:
            self._focus_front()
        self.layouts.switched.connect(self._focus_front)
        for id_, mistake in context.campaign.compiled.mistakes.items():
            self.show_notice(f"Your game “{shortened(id_)}” is set aside until it is mended. {mistake}", "bad")

    def _take_waiting_keys(self) -> None:
        """They were meant for the search box, which keeps the focus if they began a search."""
        QGuiApplication.processEvents()
        if self.focusWidget() is self.search and not self.search.is_open:
            self._focus_front()

    def _focus_front(self) -> None:
        """The open wizard or sheet if one is in front, or else the search box."""
        front = self.context.docks.front_of(HOME)
        (front.content if front and front.id != HOME else self.search).setFocus()

    def remember(self) -> None:
        if not self.context.blank:  # under a cover, the docks may have lost their names
            self.layouts.remember()
        self.context.preferences.geometry = bytes(self.saveGeometry().data())

    @property
    def peeker(self) -> Peek:
        """It shows cards for the widgets in this window."""
        return self.context.cards.peek

    def show_notice(self, text: str, tone: str) -> None:
        self.notice.say(text, tone)

    def _on_changed(self, changed: Changed) -> None:
        if changed.touches(Settings, Session):
            self._show_names()
        was, self._playing = self._playing, self.context.campaign.playing
        if was.id != self._playing.id:
            self._telling_game.start()  # after whatever else is said of this change
        if alerts := [line for line in changed.new(Line) if line.alert]:
            said = [
                f"{line.text} ({shortened(line.aside, 40)})" if line.aside else line.text
                for line in alerts[:_MOST_ALERTS]
            ]
            more = len(alerts) - len(said)
            self.show_notice(" · ".join([*said, f"{more} more in the journal"] if more else said), "plain")

    def _tell_game(self) -> None:
        self.show_notice(f"Now playing {self._playing.title}. Each game has its own pools.", "plain")

    def _show_names(self) -> None:
        campaign = self.context.campaign
        set_title(self, campaign.settings.name, f" – {TITLE}")
        session = journal.current_session(campaign)
        self._status.session.setText(f"Session {session.number}{', ended' if session.ended else ''}" if session else "")

    def _undo(self) -> None:
        if not (label := self.context.campaign.undo_label):
            raise Refusal("There is nothing to undo.")
        self.context.campaign.undo()
        self.context.tell(f"Undone: {label}")

    def _redo(self) -> None:
        if not (label := self.context.campaign.redo_label):
            raise Refusal("There is nothing to redo.")
        self.context.campaign.redo()
        self.context.tell(f"Redone: {label}")

    def _toggle_theme(self) -> None:
        preferences = self.context.preferences
        preferences.theme = "light" if preferences.theme == "dark" else "dark"
        self._restyle()

    def _zoom(self, by: int) -> None:
        place = theme.ZOOMS.index(theme.px(100)) + by
        self.context.preferences.zoom = theme.ZOOMS[max(0, min(place, len(theme.ZOOMS) - 1))] if by else 100
        self._restyle()

    def _restyle(self) -> None:
        theme.apply(self.context.preferences.theme, self.context.preferences.zoom)
        self._size_bars()
        for dock in self.context.docks.all.values():
            dock.title_bar.fit()
        self.context.restyled.emit()

    def _size_bars(self) -> None:
        self._head.setFixedHeight(theme.px(32) + 12)
        self._status.fit()
        self.top_bar.refresh()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _open_menu(self) -> None:
        menus.open_menu(self.context, self.top_bar.menu_button)

    def moveEvent(self, event: QMoveEvent) -> None:
        self.context.uncovered.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if focus := self.focusWidget():
            focus.clearFocus()  # which commits what was being typed there
        self.context.closing.emit()
        self.close_asked.emit(event)
        if event.isAccepted():
            self.remember()
            self.context.worker.stop()
            self.context.campaign.listeners.clear()
            for dock in self.context.docks.all.values():
                if dock.isFloating():
                    dock.hide()
