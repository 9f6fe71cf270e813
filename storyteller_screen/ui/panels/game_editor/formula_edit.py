"""A box for a formula, which completes the name that is being typed."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter

from storyteller_screen.rules.words import folded
from storyteller_screen.ui.keys.presses import key_of
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import intercept_keys, is_enter


def completions(before: str, names: Sequence[str]) -> tuple[int, list[str]]:
    """Where the name before the cursor begins, and the names that it could be. A name may be several words."""
    for word in re.finditer(r"(?<![\w’'])[^\W\d]", before):
        begun = folded(before[word.start() :]).replace("’", "'")
        if found := [name for name in names if folded(name).startswith(begun)]:
            is_whole = any(folded(name) == begun.strip() for name in names) or begun.strip() in ("and", "or", "if")
            return word.start(), [] if is_whole else found
    return len(before), []


class FormulaEdit(LineEdit):
    """Tab or Enter takes the name that is marked, and Down lists them all."""

    def __init__(self, name: str, commit: Callable[[str], object], names: Callable[[], list[str]], hint: str) -> None:
        super().__init__(name, commit, hint=hint)
        self._names, self._start = names, 0
        self._offered = QStringListModel(self)
        self._completer = QCompleter(self._offered, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated.connect(self._take)
        self._is_listening = False
        self.textEdited.connect(self._suggest)

    def _suggest(self) -> None:
        self._start, found = completions(self.text()[: self.cursorPosition()], self._names())
        self._offer(found)

    def _offer(self, names: list[str]) -> None:
        popup = self._completer.popup()
        if not self._is_listening:
            self._is_listening = True
            popup.setObjectName("suggestions")
            popup.setAccessibleName("Names")
            intercept_keys(popup, self._on_popup_key)
        self._offered.setStringList(names)
        if names:
            self._completer.complete()
            popup.setCurrentIndex(popup.model().index(0, 0))
        else:
            popup.hide()

    def _on_popup_key(self, event: QKeyEvent) -> bool:
        popup = self._completer.popup()
        if not (is_enter(event) or event.key() == Qt.Key.Key_Tab):
            return False
        popup.hide()
        self._take(popup.currentIndex().data() or "")
        return True

    def _take(self, name: str) -> None:
        if name:
            self.setSelection(self._start, self.cursorPosition() - self._start)
            self.insert(name)
            self._completer.popup().hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_of(event) == "Down":
            self._start = self.cursorPosition()
            self._offer(self._names())
        else:
            super().keyPressEvent(event)
