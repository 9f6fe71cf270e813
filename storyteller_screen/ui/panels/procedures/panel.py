"""The Procedures dock: what is waiting, what was prepared, and everything that can be started."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Run, SavedSetup, Settings
from storyteller_screen.model.runs import runs, setups
from storyteller_screen.ui.keys.keymap import first_key, key_name
from storyteller_screen.ui.keys.presses import pressed, typed
from storyteller_screen.ui.panels.procedures.rows import Row, draw, filtered, listing
from storyteller_screen.ui.search.searcher import searcher_of
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.widgets.buttons import Button, Chip, ChipRow
from storyteller_screen.ui.widgets.filtered_list import SteeredList
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import (
    follow_keys,
    intercept_keys,
    is_enter,
    is_held_delete,
    step_of,
)
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.text import Label, shortened


class _Listing(SteeredList[Row]):
    def address_of(self, item: Row) -> str:
        return f"rule:{item.rule}" if item.rule else ""


class Procedures(Panel):
    """Nothing stays selected once it is started: the Enter that closes a wizard must not start the next."""

    watches = (Settings, SavedSetup)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.filter = LineEdit("Filter the procedures", hint="Type to filter")
        intercept_keys(self.filter, self._on_key)
        self.by_game = Button("By game", partial(self._group, by_situation=False), "quiet")
        self.by_situation = Button("By situation", partial(self._group, by_situation=True), "quiet")
        for button in (self.by_game, self.by_situation):
            button.setCheckable(True)
        self.by_game.setChecked(True)
        self.list = _Listing("Procedures", draw, empty="No procedure matches. Escape shows them all.")
        self.list.steered_from(self.filter)
        self.buttons = ChipRow()
        self._hint = Label(tone="faint")
        follow_keys(
            self, lambda: self._hint.setText(f"↑↓ choose  ·  Enter starts  ·  {key_name('second')} reads the rule")
        )
        self._hint.setContentsMargins(6, 4, 0, 4)
        top = row((self.filter, 1), self.by_game, self.by_situation, gap=4)
        self.setLayout(column(top, (self.list, 1), self.buttons, self._hint, margin=10))
        self.first_focus = self.filter
        self.filter.textEdited.connect(self._on_typed)
        self.list.chosen.connect(self._show_buttons)
        self.list.pressed.connect(self._take_focus)
        self.list.opened.connect(self._on_opened)

    def cares_about(self, changed: Changed) -> bool:
        records = (record for edit in changed.edits for record in (edit.before, edit.after))
        return super().cares_about(changed) or any(isinstance(each, Run) and each.aside for each in records)

    def refresh(self) -> None:
        rows = listing(self.campaign, self.by_situation.isChecked())
        if typed := self.filter.text().strip():
            hits = searcher_of(self.context).find(typed, ("procedure", "setup", "run"))
            rows = filtered(self.campaign, rows, [hit.document.key for hit in hits])
        self.list.show_items(rows)
        self._show_buttons()

    def _group(self, *, by_situation: bool) -> None:
        self.by_game.setChecked(not by_situation)
        self.by_situation.setChecked(by_situation)
        self._reset()

    def _on_typed(self) -> None:
        if self.filter.text():
            self.refresh()
            self.list.choose_first()
        else:
            self._reset()

    def _reset(self) -> None:
        self.filter.clear()
        self.list.selectionModel().clear()
        self.refresh()
        self.list.scrollToTop()

    def _take_focus(self) -> None:
        self.filter.setFocus()

    def _show_buttons(self) -> None:
        chips = []
        if chosen := self.list.choice():
            verb = "Resume" if chosen.scheme == "run" else "Start"
            chips.append(Chip(f"{verb} {shortened(chosen.title, 28)}", partial(self._start, chosen), "link", "Enter"))
            if chosen.rule:
                chips.append(Chip("Read the rule", partial(self._read, chosen), "quiet", first_key("second")))
            if removal := {"run": "End the run", "setup": "Delete"}.get(chosen.scheme):
                chips.append(Chip(removal, partial(self._remove, chosen), "quiet", first_key("procedures.delete")))
        self.buttons.show_chips(chips)
        self._hint.setVisible(not chips)

    def _on_opened(self, chosen: Row) -> None:
        if not chosen.is_heading:
            attempt(self, partial(self._start, chosen))

    def _start(self, chosen: Row) -> None:
        self.context.open(chosen.key)
        self._reset()

    def _read(self, chosen: Row) -> None:
        self.context.open(f"rule:{chosen.rule}")

    def _remove(self, chosen: Row) -> None:
        remove = runs.close if chosen.scheme == "run" else setups.delete_saved
        remove(self.campaign, chosen.key.partition(":")[2])
        self.context.tell(f"{shortened(chosen.title)} is gone. {key_name('Undo')} brings it back.")

    def _on_key(self, event: QKeyEvent) -> bool:
        chosen, blank = self.list.choice(), not self.filter.text()
        keyed = next((each for each in self.list.items if blank and each.digit and each.digit == typed(event)), None)
        if step := step_of(event):
            self.list.step(step)
        elif event.key() == Qt.Key.Key_Escape:
            self._reset()
        elif keyed:
            self._on_opened(keyed)
        elif chosen and ((reads := pressed(event, "second")) or is_enter(event)):
            attempt(self, partial(self._read if reads else self._start, chosen))
        elif chosen and blank and pressed(event, "procedures.delete") and chosen.scheme != "start":
            if not is_held_delete(event):
                attempt(self, partial(self._remove, chosen))
        else:
            return False
        return True
