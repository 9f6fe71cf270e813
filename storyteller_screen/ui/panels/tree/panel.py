"""The Campaign panel: everything that was prepared, in folders. What is chosen shows in the Notes panel."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent

from storyteller_screen.model import campaign_tree
from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import NoteKind
from storyteller_screen.model.campaign_tree import HOMES, Entry
from storyteller_screen.ui.keys.presses import chosen_by
from storyteller_screen.ui.panels.notes import verbs
from storyteller_screen.ui.panels.notes.panel import NotesPanel
from storyteller_screen.ui.panels.tree.listing import Listing
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.widgets.buttons import Button, MenuItem, pop_menu
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import (
    as_list_key,
    intercept_keys,
    is_enter,
    is_held_delete,
    step_of,
)
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.notices import attempt

_TREASURE = Entry("treasure:", "Party treasure", "")
_NEW = {
    "note": ("Note", ""),
    "place": ("Place", ""),
    "person": ("Person", ""),
    "prepared": ("Encounter", "prepared:new"),
    "track": ("Track", "track:new"),
    "table": ("Table", "table:new"),
    "picture": ("Handout", "picture:new"),
}
_MADE_IN_PANEL = {"hero": "panel:party", "foe": "panel:foes"}


class TreePanel(Panel):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._things: list[Entry] = []
        self._closed = set(context.preferences.closed)
        self._shown = ""  # the address of what the Notes panel has
        self._browsing = False
        self.filter = LineEdit("Filter the tree", hint="Filter")
        self.list = Listing()
        self._new = Button("+", self._offer_new, "quiet", name="New…", key="notes.new")
        self.setLayout(column(row((self.filter, 1), self._new, gap=2), (self.list, 1), gap=4, margin=6))
        self.first_focus = self.list
        self.filter.textChanged.connect(self._on_filter)
        self.list.opened.connect(self._enter)
        self.list.clicked.connect(self._on_click)
        self.list.moved.connect(self._on_drop)
        self.list.customContextMenuRequested.connect(self._offer)
        intercept_keys(self.list, self._on_list_key)
        intercept_keys(self.filter, self._on_filter_key)
        context.reading.connect(self._follow)

    def cares_about(self, changed: Changed) -> bool:
        """Typing in a note and wounds change no row."""
        listed = ("name", "title", "table", "kind", "folder", "aliases", "character", "copy_of")
        return any(
            isinstance(edit.record, campaign_tree.RECORDS)
            and any(getattr(edit.before, field, None) != getattr(edit.after, field, None) for field in listed)
            for edit in changed.edits
        )

    def refresh(self) -> None:
        """A thing that was moved stays in sight. After one that has gone, the keys are on the next."""
        self._things, self._closed = campaign_tree.things(self.campaign), set(self.context.preferences.closed)
        current, place = self.list.current(), self.list.currentIndex().row()
        now = next((each for each in self._things if current and each.address == current.address), None)
        if now and current and now.folder != current.folder:
            self._open_up_to(now)
        self._list()
        if current is None:
            self._follow(self.context.preferences.reading)
        elif self.list.current() is None and self.list.items:
            self.list.select(self.list.items[min(place, len(self.list.items) - 1)].address)

    def _list(self) -> None:
        typed, self.context.preferences.closed = self.filter.text().strip(), tuple(sorted(self._closed))
        treasure = [_TREASURE] if typed.casefold() in _TREASURE.name.casefold() else []
        self.list.show_items([*campaign_tree.rows(self._things, self._closed, typed), *treasure])

    def _open_up_to(self, entry: Entry) -> None:
        self._closed = {path for path in self._closed if not f"{entry.folder}/".startswith(f"{path}/")}

    def _follow(self, address: str) -> None:
        if (current := self.list.current()) and current.address == address:
            return
        if entry := next((each for each in self._things if each.address == address), None):
            self._open_up_to(entry)
            self._list()
            self.list.select(address)

    def begin_filter(self, words: str = "") -> None:
        if words:
            self.filter.setText(words)
        self.filter.setFocus()
        self.filter.selectAll()

    def _on_filter(self) -> None:
        if "#" in self.filter.text():
            self._things = campaign_tree.things(self.campaign)  # tags change with a note's text
        self._list()
        first = next((each for each in self.list.items if not each.path), None)
        if first and self.filter.text().strip():
            self.list.select(first.address)
        else:
            self.list.scrollTo(self.list.currentIndex())

    def _on_filter_key(self, event: QKeyEvent) -> bool:
        if step_of(event):
            self.list.setFocus()
            self._on_list_key(event)
        elif is_enter(event) and (entry := self.list.current()):
            self.filter.clear()
            self._enter(entry)
        elif event.key() == Qt.Key.Key_Escape:
            self.filter.clear()
            self.list.setFocus()
        else:
            return False
        return True

    def _show(self, entry: Entry | None, *, focus: bool = False) -> None:
        """Backspace in the note passes over those that the arrows only went through."""
        if entry and not entry.path:
            panel = self.context.show_panel("notes", focus=focus)
            if isinstance(panel, NotesPanel):
                panel.turn_to(entry.address, remember=not self._browsing or panel.address != self._shown)
                self._shown = entry.address

    def _on_click(self) -> None:
        self._browsing = False
        if (entry := self.list.current()) and entry.path:
            self._open_folder(entry)
        else:
            self._show(entry)

    def _enter(self, entry: Entry) -> None:
        if entry.path:
            self._open_folder(entry)
        else:
            self._show(entry, focus=True)
        self._browsing = False

    def _open_folder(self, entry: Entry) -> None:
        """An empty one makes its first thing."""
        if entry.holds:
            self._fold(entry, entry.is_open)
        else:
            attempt(self, partial(self._make, campaign_tree.kind_made_in(entry.path), entry.path))

    def _fold(self, entry: Entry, closed: bool) -> None:
        if entry.path and entry.is_open == closed:
            self._closed ^= {entry.path}
            self._list()
        elif closed:
            self.list.select(f"folder:{entry.folder}")

    def _on_drop(self, address: str, folder: str) -> None:
        attempt(self, partial(campaign_tree.move, self.campaign, address, folder))

    def _on_list_key(self, event: QKeyEvent) -> bool:
        entry = self.list.current()
        if step_of(event) or event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.list.keyPressEvent(as_list_key(event))
            self._show(self.list.current())
            self._browsing = True
        elif action := chosen_by(event, self._keys(entry or _TREASURE)):
            if not is_held_delete(event):
                attempt(self, action)
        else:
            return False
        return True

    def _keys(self, entry: Entry) -> dict[str, Callable[[], object]]:
        context, address, folder = self.context, entry.address, entry.path or entry.folder
        keys: dict[str, Callable[[], object]] = {
            "tree.filter": self.begin_filter,
            "Left": partial(self._fold, entry, True),
            "Right": partial(self._fold, entry, False),
            "notes.new": partial(self._make, campaign_tree.kind_made_in(folder), folder),
            "notes.rename": partial(verbs.ask_rename, context, address),
            "tree.move": partial(verbs.ask_folder, context, address),
            "delete": partial(verbs.delete, context, address),
        }
        if self.filter.text():
            keys["Esc"] = self.filter.clear
        if not entry.path:
            keys["notes.write"] = partial(verbs.edit, context, address)
            keys["tree.keep"] = partial(context.open, f"keep:{address}")
        return keys

    def _make(self, kind: str, folder: str) -> None:
        if link := _MADE_IN_PANEL.get(kind) or _NEW[kind][1]:
            self.context.open(link)
        else:
            at_home = folder in HOMES.values() or campaign_tree.kind_made_in(folder) not in ("note", kind)
            verbs.ask_new(self.context, cast(NoteKind, kind), "" if at_home else folder)

    def _new_items(self) -> list[MenuItem]:
        entry = self.list.current() or _TREASURE
        folder = entry.path or entry.folder
        parent = (
            folder
            if campaign_tree.note_kind_in(folder) != "note" or (entry.path and folder not in HOMES.values())
            else ""
        )
        things = [(f"New {name.lower()}…", partial(self._make, kind, folder)) for kind, (name, _) in _NEW.items()]
        return [*things, ("New folder…", partial(verbs.ask_new_folder, self.context, parent))]

    def _offer_new(self) -> None:
        pop_menu(self._new, self._new_items())

    def _offer(self, at: QPoint) -> None:
        entry, own = self.list.current(), list[MenuItem]()
        if entry and entry is not _TREASURE and entry.path not in HOMES.values():
            own = verbs.verbs_for(self.context, entry.address)
        pop_menu(
            self.list,
            [*own, None, *self._new_items()] if own else self._new_items(),
            self.list.viewport().mapToGlobal(at),
        )
