"""Fields to type in or choose from. Each has a name for screen readers, and none is changed by the wheel."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QSize, QStringListModel, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QPlainTextEdit, QSizePolicy

from storyteller_screen.dice import DiceError
from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import number, read_number
from storyteller_screen.ui import theme
from storyteller_screen.ui.keys.presses import typed
from storyteller_screen.ui.widgets.keys import ARROWS, has_control, intercept_keys
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.text import shortened
from storyteller_screen.ui.widgets.timing import timer
from storyteller_screen.ui.widgets.unsaved import unsaved_of

with on_first_use():
    from storyteller_screen.ui.widgets.keypad import pop_keypad

_Key = QKeySequence.StandardKey
_PAUSE = 2_000  # milliseconds
PASSING_FOCUS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)
_EDITING_KEYS = (_Key.Copy, _Key.Cut, _Key.Paste, _Key.SelectAll)


def _belongs_to_window(event: QEvent, has_own_undo: bool) -> bool:
    """Qt's fields claim Ctrl+K and Ctrl+Z even when empty. Ctrl+Z is theirs only while there is typing to take back."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    if not has_control(event) or typed(event) or any(map(event.matches, _EDITING_KEYS)):
        return False
    return not (has_own_undo and event.matches(_Key.Undo))


class LineEdit(QLineEdit):
    """`commit` gets the text once it has been edited and left; if it refuses, the field says why and reverts."""

    def __init__(
        self,
        name: str,
        commit: Callable[[str], object] | None = None,
        *,
        hint: str = "",
        width: int = 0,
        keypad: bool = False,
    ) -> None:
        super().__init__()
        self._commit, self._width, self._shown = commit, width, ""
        self._reported, self._keypad = False, keypad
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        if width:
            self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.editingFinished.connect(self.finish)
        if commit:
            self.textChanged.connect(self._report)

    def show_text(self, text: str) -> None:
        """Show the stored value, unless the Storyteller is in the middle of typing another."""
        self._shown = text
        if not (self.hasFocus() and self.isModified()) and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
        self._report()

    def _report(self) -> None:
        typing = self.isModified() and self.text() != self._shown
        if (typing or self._reported) and self._commit and (unsaved := unsaved_of(self)) is not None:
            self._reported = typing
            unsaved.report(self, typing)

    def save_typing(self, *, leaving: bool) -> None:
        """Meanwhile, a blank or a refused value is taken to be half typed, and is left alone."""
        typed, before, cursor = self.text(), self._shown, self.cursorPosition()
        if leaving:
            self.finish()
        elif self._commit and typed.strip():
            self._shown = typed
            try:
                self._commit(typed)
            except (Refusal, DiceError):
                self._shown = before
            else:
                if self._shown != typed.strip() and self._shown != typed:
                    self.setText(self._shown)  # such as the new total, after "-7", which must not be taken twice
                    self.selectAll()
                else:
                    self.setModified(self._shown != typed)  # so that a space at its end is not trimmed away
                    self._shown = typed
                    self.setCursorPosition(cursor)
        self._report()

    def hideEvent(self, event: QHideEvent) -> None:
        """A field that is taken away holds nothing any more."""
        super().hideEvent(event)
        if self._reported and not event.spontaneous() and (unsaved := unsaved_of(self)) is not None:
            self._reported = False
            unsaved.report(self, False)

    def finish(self) -> None:
        if (commit := self._commit) and self.text() != self._shown:
            typed, before = self.text(), self._shown
            self._shown = typed
            self.setModified(False)
            self._report()
            if not attempt(self, lambda: commit(typed)):
                self.show_text(before)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._keypad:
            pop_keypad(self, event.globalPos())
        else:
            super().contextMenuEvent(event)

    def set_width(self, width: int) -> None:
        if width != self._width:
            self._width = width
            self.updateGeometry()

    def suggest(self, words: Sequence[str]) -> None:
        if completer := self.completer():
            completer.setModel(QStringListModel(list(words), completer))
        elif words:
            completer = QCompleter(list(words), self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            self.setCompleter(completer)
            completer.popup().setObjectName("suggestions")
            intercept_keys(completer.popup(), self._complete_on_tab)

    def _complete_on_tab(self, event: QKeyEvent) -> bool:
        """Tab takes the suggestion that is marked, or else the first, and goes on to the next field."""
        if event.key() != Qt.Key.Key_Tab:
            return False
        popup = self.completer().popup()
        offered = [popup.model().index(place, 0).data() for place in range(popup.model().rowCount())]
        typed_in_full = [each for each in offered if each.casefold() == self.text().strip().casefold()]
        self.setText(popup.currentIndex().data() or next(iter(typed_in_full or offered), self.text()))
        self.setModified(True)
        popup.hide()
        self.textEdited.emit(self.text())
        self.focusNextChild()
        return True

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._width or 160), super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and _belongs_to_window(event, self.isModified() and bool(self.text())):
            event.ignore()
            return False
        return super().event(event)


class NumberEdit(LineEdit):
    """A whole number. `commit` gets None for a blank. Up and Down step it."""

    def __init__(
        self, name: str, commit: Callable[[int | None], object] | None = None, *, hint: str = "", width: int = 56
    ) -> None:
        super().__init__(
            name, (lambda _: commit(self.value())) if commit else None, hint=hint, width=width, keypad=True
        )

    def value(self) -> int | None:
        """Raises `Refusal` for anything but a number or a blank."""
        return read_number(self.text()) if self.text().strip() else None

    def show_number(self, value: int | None) -> None:
        self.show_text("" if value is None else number(value))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        down = ARROWS.get(event.key())
        if down is None:
            super().keyPressEvent(event)
        elif attempt(self, lambda: self.setText(number((self.value() or 0) - down))):
            self.finish()


class TextEdit(QPlainTextEdit):
    """Several lines of plain text. Tab leaves it."""

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)

    def text(self) -> str:
        """As it was typed: `toPlainText` would turn no-break spaces into plain ones."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and _belongs_to_window(
            event, self.document().isUndoAvailable()
        ):
            event.ignore()
            return False
        return super().event(event)


class SavingTextEdit(TextEdit):
    """`commit` gets the text at each pause and on leaving, with a key that stays the same for one sitting."""

    def __init__(self, name: str, hint: str, commit: Callable[[str, object], object]) -> None:
        super().__init__(name, hint)
        self._commit, self._sitting = commit, object()
        self.pause = timer(self, _PAUSE, self.save_typing)
        self.textChanged.connect(self._report)
        self.modificationChanged.connect(self._report)

    @property
    def is_unsaved(self) -> bool:
        return self.document().isModified()

    def show_text(self, text: str) -> None:
        """It begins a new sitting, and forgets the field's own undo history."""
        self._sitting = object()
        self.setPlainText(text)
        self.document().setModified(False)
        self._report()

    def _report(self) -> None:
        if self.is_unsaved:
            self.pause.start()
        else:
            self.pause.stop()
        if (unsaved := unsaved_of(self)) is not None:
            unsaved.report(self, self.is_unsaved)

    def save_typing(self, *, leaving: bool = False) -> None:
        if self.is_unsaved and attempt(self, partial(self._commit, self.text(), self._sitting)):
            self.document().setModified(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.save_typing()
        if event.reason() not in PASSING_FOCUS:
            self._sitting = object()


class Combo(QComboBox):
    """One of several options, by key. `commit` hears of the Storyteller's choices only."""

    def __init__(self, name: str, commit: Callable[[str], object] | None = None, *, width: int = 130) -> None:
        super().__init__()
        self._commit, self._width, self._shown = commit, width, ""
        self._options: dict[str, str] = {}
        self.setAccessibleName(name)
        self.setAccessibleDescription(name)  # on Linux, Qt gives the choice as its name
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.activated.connect(self._chosen)

    def show_options(self, options: Mapping[str, str], current: str = "") -> None:
        """If `current` is not among them, the first is shown."""
        if list(options.items()) != list(self._options.items()):
            self._options = dict(options)
            self.clear()
            self.addItems([shortened(label) for label in options.values()])
        self._shown = current
        self.setCurrentIndex(list(options).index(current) if current in options else 0)

    def key(self) -> str:
        return list(self._options)[self.currentIndex()] if self._options else ""

    def _chosen(self) -> None:
        before = self._shown
        if self._commit and not attempt(self, partial(self._commit, self.key())):
            self.show_options(self._options, before)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + theme.px(32))
        super().showPopup()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._width), super().minimumSizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(48), super().minimumSizeHint().height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        x, y, arm = self.width() - theme.px(10), self.height() / 2, theme.px(3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.ink("faint"), 1.4))
            painter.drawPolyline(
                [QPointF(x - arm, y - arm / 2), QPointF(x, y + arm / 2), QPointF(x + arm, y - arm / 2)]
            )


class OpenCombo(Combo):
    """Options to pick from, or any text instead. `commit` gets the text, or the key of an option that was picked."""

    def __init__(self, name: str, commit: Callable[[str], object], *, width: int = 130, keypad: bool = False) -> None:
        super().__init__(name, commit, width=width)
        self.edit = LineEdit(name, commit, keypad=keypad)
        self.setLineEdit(self.edit)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setCompleter(None)  # type: ignore[arg-type]

    def show_value(self, options: Mapping[str, str], text: str) -> None:
        if not (self.hasFocus() and self.edit.isModified()):
            self.show_options(options)
            labels = list(options.values())
            self.setCurrentIndex(labels.index(text) if text in labels else -1)
            self.edit.show_text(text)
            self.edit.setCursorPosition(0)
        else:
            self.edit.show_text(text)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and _belongs_to_window(event, self.edit.isModified()):
            event.ignore()
            return False
        return super().event(event)
