"""Everything that happened, newest first. It holds a page of lines, and fetches older ones as they are reached."""

from functools import partial
from itertools import chain

from msgspec import structs
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Line, Session, StoredCalendar, unfolded
from storyteller_screen.model.campaign.store import LineQuery
from storyteller_screen.model.journal import journal
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.time.game_time import DAY
from storyteller_screen.rules.words import count
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.keys.presses import pressed, typed
from storyteller_screen.ui.panels.journal.outline import outline
from storyteller_screen.ui.panels.journal.rows import Row, RowPainter, as_text
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Button, MenuItem, pop_menu
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit, TextEdit
from storyteller_screen.ui.widgets.keys import intercept_keys, is_enter
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.rows import RowList
from storyteller_screen.ui.widgets.timing import timer

with on_first_use():
    from storyteller_screen.model.encounter import corrections
    from storyteller_screen.ui.panels.journal.correcting import ask_correction
    from storyteller_screen.ui.panels.journal.writing import ask_line
    from storyteller_screen.ui.widgets.dialogs import Dialog

PAGE = 12
_LEAST_ROW = 26  # pixels
_FILTERS = {
    "All": LineQuery(),
    "Rolls": LineQuery(kind="roll"),
    "Results": LineQuery(kind="result"),
    "Changes": LineQuery(kind="change"),
    "Time": LineQuery(kind="time"),
    "Notes": LineQuery(kind="note"),
    "Open": LineQuery(public=True),
    "Secret": LineQuery(public=False),
}
_SIFTING = [query for query in _FILTERS.values() if query != LineQuery()]
_EMPTY = "Every roll and result will be written here. {} adds a line of your own."
_NO_MATCH = "No line matches. Escape shows them all again."


class JournalPanel(Panel):
    watches = (Line, StoredCalendar, Session)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.lines: list[Line] = []
        self._has_older = False
        self._sessions: dict[int, Session] = {}
        self._filters = dict(_FILTERS)
        self._painter = RowPainter()
        self.search = LineEdit("Search the journal", hint="Search")
        self.filter = Combo("Which lines", self._start_over, width=92)
        self.filter.show_options({name: name for name in self._filters})
        self.list: RowList[Row] = RowList("Journal", self._painter.draw, lambda each: each.id)
        self.list.look_of = self._painter.look_of
        self.list.setSelectionMode(RowList.SelectionMode.ExtendedSelection)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # so that the width holds still
        write = Button(
            "+", partial(ask_line, context), "quiet", name="Write in the journal", key="Write in the journal"
        )
        tools = row((self.search, 1), self.filter, write, gap=4)
        tools.setContentsMargins(6, 0, 2, 0)
        self.setLayout(box := column(tools, (self.list, 1), gap=2))
        box.setContentsMargins(4, 6, 2, 2)
        self.first_focus = self.list
        self._scrolled = timer(self, 0, self._fetch_older)
        self.list.verticalScrollBar().valueChanged.connect(self._on_scroll)
        self.list.verticalScrollBar().rangeChanged.connect(self._on_scroll)
        self.list.opened.connect(self._open)
        self.list.clicked.connect(self._on_click)
        self.list.customContextMenuRequested.connect(self._offer)
        intercept_keys(self.list, self._on_list_key)
        self.search.textChanged.connect(self._start_over)
        context.turn_passed.connect(self._catch_up)

    def _catch_up(self) -> None:
        """Once a fight goes on without it, the old line that was looked up has served."""
        if not self.isAncestorOf(self.window().focusWidget()):
            self.list.scrollToTop()

    def cares_about(self, changed: Changed) -> bool:
        return super().cares_about(changed) or self.campaign.clock.seconds // DAY != self._painter.today

    @property
    def _folds(self) -> bool:
        """A search or a filter by kind shows every line that it finds."""
        return not self.search.text().strip() and self._filters[self.filter.key()] not in _SIFTING

    def _standing_alone(self, lines: list[Line]) -> list[Line]:
        return unfolded(lines) if self._folds else lines

    def _with_more(self, lines: list[Line], wanted: int) -> list[Line]:
        """Older ones are added until so many stand alone."""
        query = structs.replace(self._filters[self.filter.key()], words=self.search.text())
        self._has_older = True
        while self._has_older and (missing := wanted - len(self._standing_alone(lines))) > 0:
            limit = max(missing, PAGE)
            found = self.campaign.store.lines(
                structs.replace(query, before=lines[-1].id if lines else None, limit=limit)
            )
            lines, self._has_older = [*lines, *found], len(found) == limit
        return lines

    def refresh(self) -> None:
        self._painter.today = self.campaign.clock.seconds // DAY
        self._painter.calendar = self.campaign.calendar
        self._list_sessions()
        bar, top = self.list.verticalScrollBar(), None
        if scrolled := bar.value():
            top = self._first_line_in_view()
        pages_wanted = scrolled or self.list.currentIndex().row() >= PAGE or not bar.maximum()
        enough = max(PAGE, self.list.height() * 3 // 2 // px(_LEAST_ROW))  # with fewer, older ones would be fetched
        self._show(self._with_more([], max(len(self._standing_alone(self.lines)), enough) if pages_wanted else enough))
        places = [place for place, each in enumerate(self.list.items) if top and each.id == top[0]]
        if top and places:
            # What is being read stays where it is, while new lines arrive above it.
            self.list.doItemsLayout()
            bar.setValue(bar.value() + self.list.visualRect(self.list.rows.index(places[0])).top() - top[1])

    def _first_line_in_view(self) -> tuple[str, int] | None:
        """Its id, and how far down it stands."""
        first = max(self.list.indexAt(QPoint(1, 1)).row(), 0)
        for place, each in enumerate(self.list.items[first:], first):
            if isinstance(each, Line):
                return each.id, self.list.visualRect(self.list.rows.index(place)).top()
        return None

    def _list_sessions(self) -> None:
        sessions = {session.number: session for session in self.campaign.all(Session)}
        if sessions != self._sessions:
            self._sessions, chosen = sessions, self.filter.key()
            self._filters = _FILTERS | {f"Session {each}": LineQuery(session=each) for each in reversed(sessions)}
            self.filter.show_options({name: name for name in self._filters}, chosen)

    def _show(self, lines: list[Line]) -> None:
        self.lines = lines
        self._painter.under = set()
        rows = list(outline(self._standing_alone(lines), self._sessions, self._working, rounds=self._folds))
        empty = _EMPTY.format(key_name("Write in the journal"))
        self.list.empty = _NO_MATCH if self.search.text() or self.filter.currentIndex() else empty
        self.list.show_items(rows)
        self.list.executeDelayedItemsLayout()  # or it would be painted a turn after the rest of the window

    def _working(self, line: Line) -> list[Line]:
        working = journal.folded_under(self.campaign, line) if line.id in self._painter.opened else []
        working = [each for each in working if each.undone or not line.undone]
        working = [each for each in working if each.id not in self._painter.under]
        self._painter.under.update(each.id for each in working)
        return working

    def _fold(self, opened: bool | None = None) -> None:
        """Without a direction, the other way."""
        line = self.list.current()
        if isinstance(line, Line) and line.sums_up and opened != (line.id in self._painter.opened):
            self._painter.opened ^= {line.id}
            self._show(self.lines)

    def _on_click(self) -> None:
        if len(self.list.selected()) == 1:
            self._fold()

    def _event_of(self, line: Line) -> Line | None:
        """The line by which it is corrected: itself or, for a line of an attack's working, the attack's."""
        later = journal.newest_first(self.campaign, after=line.id) if line.event and not line.sums_up else ()
        summaries = (each for each in later if each.event == line.event and each.sums_up)
        return next(filter(corrections.can_correct, chain([line], summaries)), None)

    def _correct(self) -> None:
        if not (event := next(filter(None, map(self._event_of, self._chosen()[:1])), None)):
            raise Refusal("Choose an attack, a change to a number or a condition that has not been undone.")
        ask_correction(self.context, event.id)

    def _start_over(self, _: str = "") -> None:
        self.list.scrollToTop()
        self._show(self._with_more([], PAGE))

    def _on_scroll(self) -> None:
        if self._wants_older():
            self._scrolled.start()

    def _wants_older(self) -> bool:
        bar = self.list.verticalScrollBar()
        return self._has_older and bar.value() >= bar.maximum() - bar.pageStep() // 2

    def _fetch_older(self) -> None:
        self.list.executeDelayedItemsLayout()
        if self.isVisible() and self._wants_older():
            self._show(self._with_more(self.lines, len(self._standing_alone(self.lines)) + PAGE))

    def _chosen(self) -> list[Line]:
        chosen: list[Row | None] = [*self.list.selected()] or [self.list.current()]
        return [each for each in chosen if isinstance(each, Line)]

    def _toggle_public(self) -> None:
        """A mixture is hidden, which is the safe way round."""
        if lines := self._chosen():
            reveal, how_many = not any(line.public for line in lines), count(len(lines), "line")
            with self.campaign.change(f"{'revealing' if reveal else 'hiding'} {how_many}"):
                for line in lines:
                    journal.set_public(self.campaign, line.id, reveal)
            self.context.tell(f"{how_many} {'revealed to' if reveal else 'hidden from'} the players")

    def _copy(self) -> None:
        if lines := self._chosen():
            QGuiApplication.clipboard().setText(
                "\n".join(map(partial(as_text, self.campaign.calendar), reversed(lines)))
            )
            self.context.tell(f"{count(len(lines), 'line')} copied")

    def _open(self, opened: Row) -> None:
        if isinstance(opened, Line):
            dialog, text = Dialog(self, "Journal line", width=520), TextEdit("The line in full")
            working = journal.folded_under(self.campaign, opened) if opened.sums_up else []
            text.setPlainText("\n".join(map(partial(as_text, self.campaign.calendar), (opened, *working))))
            text.setReadOnly(True)
            dialog.present([text], [], "Close")
            text.setFocus()

    def _offer(self, at: QPoint) -> None:
        if lines := self._chosen():
            change = "Hide from the players" if any(line.public for line in lines) else "Reveal to the players"
            items: list[MenuItem] = [
                *[("Correct…", self._correct)] * bool(self._event_of(lines[0])),
                (change, self._toggle_public),
                ("Copy", self._copy),
                ("Read in full", partial(self._open, lines[0])),
            ]
            pop_menu(self, items, self.list.viewport().mapToGlobal(at))

    def _on_list_key(self, event: QKeyEvent) -> bool:
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif event.key() in (Qt.Key.Key_Right, Qt.Key.Key_Left):
            self._fold(event.key() == Qt.Key.Key_Right)
        elif pressed(event, "second"):
            attempt(self, self._correct)
        elif event.key() == Qt.Key.Key_Space:
            attempt(self, self._toggle_public)
        elif typed(event).isalnum():
            self.search.setFocus()
            self.search.setText(event.text())
        else:
            return False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.filter.setCurrentIndex(0)
            self.search.clear()
            self._start_over()
            self.list.setFocus()
        elif self.search.hasFocus() and self.lines and (is_enter(event) or event.key() == Qt.Key.Key_Down):
            self.list.setFocus()
            self.list.select(next((each.id for each in self.list.items if isinstance(each, Line)), ""))
        else:
            super().keyPressEvent(event)
