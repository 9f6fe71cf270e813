"""The field that opens over a row as soon as a number is typed at it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import is_enter
from storyteller_screen.ui.widgets.layouts import row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.speech import Topic, give_topics
from storyteller_screen.ui.widgets.text import Label, shortened


class Question(NamedTuple):
    caption: Callable[[str], str]  # what Enter would do with the text so far
    commit: Callable[[str], object]


class RowEntry(QFrame):
    """Enter commits, and stays if that is refused. Escape, or leaving it, changes nothing."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.setObjectName("card")
        self._owner = self._came_from = owner
        self._question: Question | None = None
        self.caption, self.field = Label(look="small"), LineEdit("Amount", width=84, keypad=True)
        self.go = Button("⏎", self._commit, "quiet", name="Do it (Enter)")
        self.go.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.go.setFocusProxy(self.field)  # or a click would take the focus away, and close it
        self.setLayout(row((self.caption, 1), self.field, self.go, gap=2, margin=2))
        self.layout().setContentsMargins(8, 1, 2, 1)
        self.field.textChanged.connect(self._describe)
        self.field.installEventFilter(self)
        give_topics(self, self._topics)
        self.hide()

    def _topics(self) -> list[Topic]:
        """Qt tells a screen reader of nothing in a list but its rows."""
        return [Topic(self.field.text(), f"{self.caption.text()}\n{self.field.text()}")]

    def ask(self, question: Question, typed: str, over: QRect) -> None:
        self._question = question
        focus, panel = self.window().focusWidget(), self._owner.parentWidget()
        self._came_from = focus if panel.isAncestorOf(focus) and not self.isAncestorOf(focus) else self._owner
        self.field.setText(typed)
        self._describe()
        self.setGeometry(over)
        self.show()
        self.field.setFocus()

    def _describe(self) -> None:
        if self._question:
            self.caption.setText(shortened(self._question.caption(self.field.text())))
            self.field.setAccessibleName(self.caption.text())

    def _commit(self) -> None:
        question = self._question
        if question and attempt(self, lambda: question.commit(self.field.text())) and self.field.hasFocus():
            self._came_from.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.hide()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._question:
            if is_enter(event):
                self._commit()
                return True
            if event.key() == Qt.Key.Key_Escape:
                self._came_from.setFocus()
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """What the field leaves over must not reach the list, whose selection would move from under it."""
        event.accept()
