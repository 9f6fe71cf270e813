"""The Conditions panel: look one up, apply it, end it, or define a new one."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Clock, OwnCondition, Settings
from storyteller_screen.ui.keys.presses import chosen_by
from storyteller_screen.ui.panels.conditions.form import ConditionForm
from storyteller_screen.ui.panels.conditions.listing import ConditionList, changes_holders
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.widgets.buttons import Action, Button
from storyteller_screen.ui.widgets.filtered_list import Finder
from storyteller_screen.ui.widgets.keys import is_enter
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.notices import attempt


class ConditionsPanel(Panel):
    watches = (Settings, OwnCondition)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.rows = ConditionList(context)
        self.finder = Finder("Filter the conditions", self.rows, "Filter, Enter applies")
        self.finder.setProperty("look", "small")
        self.finder.textChanged.connect(self._filter)
        self.finder.installEventFilter(self)
        self.rows.opened.connect(self._open)
        read = Button("Read", self.rows.read, "quiet", name="Read the condition in full", key="second")
        new = Button(
            "+",
            partial(ConditionForm, context, None),
            "quiet",
            name="Define a condition of your own",
            key="conditions.define",
        )
        self.setLayout(column(row((self.finder, 1), read, new, gap=2), (self.rows, 1), gap=2, margin=5))
        self.first_focus = self.finder

    def cares_about(self, changed: Changed) -> bool:
        ticking = changed.touches(Clock) and any(
            affliction.ending.kind == "time" for listed in self.rows.items for _, affliction in listed.held
        )
        return ticking or super().cares_about(changed) or changes_holders(changed)

    def refresh(self) -> None:
        self.rows.show_matching(self.finder.text())
        if self.rows.current() is None and self.finder.hasFocus():
            self.rows.select_first()

    def _filter(self) -> None:
        self.refresh()
        self.rows.select_first()

    def _open(self) -> None:
        attempt(self, self._apply)

    def _apply(self) -> None:
        self.rows.apply()
        self.finder.selectAll()  # so that the next word typed replaces this one

    def _action_for(self, event: QKeyEvent) -> Action | None:
        nothing_to_delete = self.finder.cursorPosition() == len(self.finder.text()) and not self.finder.selectedText()
        actions: dict[str, Action | None] = {
            "second": self.rows.read,
            "conditions.end": self.rows.offer_ending if nothing_to_delete else None,
            "conditions.define": partial(ConditionForm, self.context, None),
        }
        if event.key() == Qt.Key.Key_Escape:
            return self.finder.clear
        return chosen_by(event, actions) or (self._apply if is_enter(event) else None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and self.rows.current() is None:
            self.rows.select_first()
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and (act := self._action_for(event)):
            attempt(self, act)
            return True
        return False
