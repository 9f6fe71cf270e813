"""The dialog in which any command is given another key."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QKeyEvent

from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import folded
from storyteller_screen.ui.keys import changes, keymap
from storyteller_screen.ui.keys.keymap import all_keys, title_of, usual_keys, written
from storyteller_screen.ui.keys.presses import is_modifier, key_of
from storyteller_screen.ui.keys.table import PLACE_OF, WINDOW
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.dialogs import Dialog
from storyteller_screen.ui.widgets.filtered_list import Finder
from storyteller_screen.ui.widgets.keys import claim_keys, is_enter, show_new_keys
from storyteller_screen.ui.widgets.layouts import holding, row
from storyteller_screen.ui.widgets.rows import RowList

_ROW = 26
_HOW = "Choose a command and press Enter, then press its new key."


class _Row(NamedTuple):
    id: str
    where: str
    keys: str
    is_changed: bool


class KeysDialog(Dialog):
    """Each change is in force at once."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.window, "Change keys", width=760)
        self._context = context
        local = {id_: place.title for id_, place in PLACE_OF.items() if place is not WINDOW}
        self._places: dict[str, str] = {command.id: command.menu for command in context.commands} | local
        self._asked = ""  # the id of what the next key is for
        self._contested = ""  # a key that is taken from others if it is pressed again
        self.rows = RowList[_Row]("Commands", _draw, lambda each: each.id, empty="No command matches.", height=_ROW)
        self.rows.setMinimumHeight(px(12 * _ROW))
        self.finder = Finder("Find a command", self.rows, "Find a command, a panel or a key")
        self.finder.textChanged.connect(self._find)
        self.rows.opened.connect(self._ask)
        claim_keys(self.finder, self._action_for)
        tools = {"Change": self._ask, "No key": self._clear, "Reset": self._reset, "Reset all": self._reset_all}
        buttons = holding(row(*(Button(text, action) for text, action in tools.items()), None))
        self.present([self.finder, (self.rows, 1), buttons], [], cancel="Close")
        self._find()
        self.finder.setFocus()

    def _list(self) -> None:
        words = folded(self.finder.text()).split()
        rows = (_Row(id_, where, all_keys(id_), id_ in keymap.changed) for id_, where in self._places.items())
        found = [
            each for each in rows if all(w in folded(f"{title_of(each.id)} {each.where} {each.keys}") for w in words)
        ]
        self.rows.show_items(sorted(found, key=lambda each: folded(title_of(each.id)).split()[: len(words)] != words))

    def _find(self) -> None:
        self._list()
        self.rows.select_first()
        self._stop_asking(_HOW)

    def _stop_asking(self, said: str) -> None:
        self._asked = self._contested = ""
        self.show_notice(said, "plain")

    def _chosen(self) -> str:
        if (chosen := self.rows.current()) is None:
            raise Refusal("No command matches. Type less.")
        return chosen.id

    def _ask(self) -> None:
        self._asked, self._contested = self._chosen(), ""
        self.finder.setFocus()
        self.show_notice(f"Press the new key for “{title_of(self._asked)}”, or Esc to leave it as it is.", "accent")

    def _action_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        if event.isAutoRepeat() and (self._asked or is_enter(event)):
            return lambda: None
        if self._asked:
            return None if is_modifier(event) else partial(self._take, key_of(event))
        return self._ask if is_enter(event) else None

    def _take(self, key: str) -> None:
        id_, insists, self._contested = self._asked, key == self._contested, ""
        if key == "Esc":
            self._stop_asking(_HOW)
            return
        if objection := changes.objection(id_, key):
            raise Refusal(f"{objection} Press another key.")
        if (rivals := changes.rivals(id_, key)) and not insists:
            self._contested = key
            raise Refusal(f"{self._clash(key, rivals)} Press it again to take it from there, or press another key.")
        self._store({**dict.fromkeys(rivals, ""), id_: None if [key] == usual_keys(id_) else key})
        self._stop_asking(f"“{title_of(id_)}” is now {written(key)}.")

    def _clash(self, key: str, rivals: list[str]) -> str:
        named = (f"“{title_of(id_)}” ({self._places.get(id_, WINDOW.title)})" for id_ in rivals)
        return f"{written(key)} is the key of {' and '.join(named)}."

    def _clear(self) -> None:
        self._store({(id_ := self._chosen()): ""})
        self._stop_asking(f"“{title_of(id_)}” has no key.")

    def _reset(self) -> None:
        for key in usual_keys(id_ := self._chosen()):
            if rivals := changes.rivals(id_, key):
                raise Refusal(f"{self._clash(key, rivals)} Change that first.")
        self._store({id_: None})
        self._stop_asking(f"“{title_of(id_)}” is as it was at first.")

    def _reset_all(self) -> None:
        self._store(dict.fromkeys([*self._places, *keymap.changed]))
        self._stop_asking("Every key is as it was at first.")

    def _store(self, keys: Mapping[str, str | None]) -> None:
        """None is for the usual key. Stored entries that were passed over stay, behind those in force."""
        preferences = self._context.preferences
        stored = preferences.keys if isinstance(preferences.keys, dict) else {}
        merged = {**keymap.changed, **keys, **stored, **keys}
        preferences.keys = {id_: key for id_, key in merged.items() if key is not None}
        changes.use(preferences.keys)
        show_new_keys(self._context.window)
        self._context.restyled.emit()
        self._list()


def _draw(canvas: Canvas, item: _Row) -> float:
    keys_at, where_at = canvas.width - 170, canvas.width - 360
    canvas.text(title_of(item.id), 8, 0, where_at - 16, _ROW)
    canvas.text(item.where, where_at, 0, keys_at - where_at - 8, _ROW, tone="faint", size=SMALL_SIZE)
    tone = "accent" if item.is_changed else "plain" if item.keys else "faint"
    canvas.text(item.keys or "no key", keys_at, 0, 162, _ROW, tone=tone, bold=item.is_changed)
    return _ROW
