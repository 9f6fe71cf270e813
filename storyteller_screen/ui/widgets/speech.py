"""What a screen reader is told of painted things, and of what has just happened. Without one, none of it is made."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from weakref import WeakKeyDictionary

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAccessible, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from storyteller_screen.ui.keys.presses import is_modifier
from storyteller_screen.ui.widgets.text import Label, shortened
from storyteller_screen.ui.widgets.timing import timer

_GATHERING = 100  # milliseconds; all that one key brings about is said together
_LONGEST, _MOST_KEPT = 4000, 100


class Topic(Struct, frozen=True):
    """A prompt, or a place within a painted widget. It is said when the focus comes to it, or `identity` changes."""

    identity: object
    words: str


def listening() -> bool:
    return QAccessible.isActive()


def announce(text: str, *, is_line: bool = False) -> None:
    """Lines add up. Anything else is a notice, which replaces an earlier one, and any line that it repeats."""
    if text and listening():
        speaker().add(text, is_line=is_line)


def give_topics(widget: QWidget, topics: Callable[[], Sequence[Topic]]) -> None:
    """They are asked for after each key and each change, while the focus is in the widget."""
    vars(widget)["topics"] = topics


def with_headings(headings: Sequence[str], cells: Sequence[str]) -> str:
    """A table's row, with each cell after its column's heading."""
    padded = zip([*headings, *[""] * len(cells)], cells, strict=False)
    return ", ".join(f"{heading}: {cell}" if heading else cell for heading, cell in padded if cell)


def transcribe(painted: QWidget, words: Callable[[], str]) -> None:
    """Call it on painting. A reader then finds the words as plain text, in the same place."""
    if listening():
        found = next((child for child in painted.children() if isinstance(child, Transcript)), None)
        (found or Transcript(painted)).write_soon(words)


class Transcript(Label):
    """It shows nothing. On a Mac, Qt hides a bare widget from the reader, but never a label."""

    def __init__(self, painted: QWidget) -> None:
        super().__init__()
        self.setParent(painted)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.words: Callable[[], str] = str
        self._soon = timer(self, 0, self._write)

    def write_soon(self, words: Callable[[], str]) -> None:
        self.words = words
        self._soon.start()

    def _write(self) -> None:
        if (words := self.words()) != self.accessibleName():
            self.setAccessibleName(words)
        self.setGeometry(self.parentWidget().rect())
        self.show()


class Speaker(QObject):
    """It says what has happened and then what is asked, as one announcement. The next key brings the reader back."""

    def __init__(self) -> None:
        super().__init__(app := QApplication.instance())
        assert isinstance(app, QApplication)
        self._lines: list[str] = []
        self._notice = ""
        self._said: WeakKeyDictionary[QWidget, list[object]] = WeakKeyDictionary()  # the last topics of each
        self._around: set[int] = set()  # the widgets that had the focus in them
        self._moved = False  # the focus has, since the last announcement
        self._away = False  # the reader is on an announcement
        self._stray = False  # it should be brought back to the focus
        self._silenced = False
        self._soon = timer(self, _GATHERING, self.speak)
        app.focusChanged.connect(self._follow_focus)

    def add(self, text: str, *, is_line: bool) -> None:
        if is_line:
            self._lines = [*self._lines[-_MOST_KEPT:], text]
        else:
            self._notice = text
        self.speak_soon()

    def silence(self) -> None:
        """Whatever was about to be said, and whatever comes meanwhile, waits until it may speak again."""
        self._silenced = True

    def resume(self) -> None:
        self._silenced = False
        self.speak_soon()

    def _say(self, window: QWidget, text: str) -> None:
        from storyteller_screen.ui.widgets.announcements import say  # slow to load, for the first frame

        self._away = say(window, text)

    def speak_soon(self) -> None:
        self._soon.start()

    def recall_reader(self) -> None:
        """Qt sends it to any tab that comes to the front, wherever the keys are."""
        if listening() and not self._away:
            self._stray = True
            self.speak_soon()

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """When a panel hands the focus on to a part of itself, Qt tells the reader of the panel last."""
        if listening() and new:
            new.installEventFilter(self)
            handed_on = bool(old and old.isAncestorOf(new))
            self._moved, self._away, self._stray = True, False, handed_on or (self._stray and self._moved)
            self.speak_soon()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On whatever has had the focus. A key such as Ctrl, alone, is meant for the reader."""
        if event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.MouseButtonRelease):
            self.speak_soon()
            if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and not is_modifier(event):
                self._stray |= self._away
        return False

    def speak(self) -> None:
        """While a menu or another program has the keys, it waits."""
        focus = QApplication.focusWidget()
        if focus is None or self._silenced or not listening() or QApplication.activePopupWidget():
            return
        focus.installEventFilter(self)
        results = [line for line in self._lines if line not in self._notice] + [self._notice] * bool(self._notice)
        fresh = self._fresh_topics(focus, again=not results)
        if results or fresh:
            place = [name_of(focus)] * self._moved  # which the announcement would cut off
            self._say(focus.window(), _as_sentences([*results, *place, *fresh]))
        elif self._stray:
            from storyteller_screen.ui.widgets.announcements import point_reader_at

            point_reader_at(focus)
            self._away = False
        self._lines, self._notice = [], ""
        self._moved = self._stray = False

    def _fresh_topics(self, focus: QWidget, *, again: bool) -> list[str]:
        """With `again`, a widget that the focus has come back to says all of its own."""
        fresh, holders = [], list(_holders_around(focus))
        for holder in holders:
            topics: Sequence[Topic] = vars(holder)["topics"]()
            said = () if again and id(holder) not in self._around else self._said.get(holder, ())
            fresh += [topic.words for topic in topics if topic.words and topic.identity not in said]
            self._said[holder] = [topic.identity for topic in topics]
        self._around = set(map(id, holders))
        return fresh


def name_of(widget: QWidget) -> str:
    return widget.accessibleName() or str(widget.property("text") or "").replace("&&", "&")


def _holders_around(widget: QWidget) -> Iterator[QWidget]:
    """Those that have topics, the outermost first."""
    if not widget.isWindow():
        yield from _holders_around(widget.parentWidget())
    if "topics" in vars(widget):
        yield widget


def _as_sentences(parts: Sequence[str]) -> str:
    """A prompt often begins with the result before it, which is then said once."""
    lines = (line.strip() for part in parts for line in part[:_LONGEST].split("\n"))
    sentences = (line if line[-1] in ".!?:" else f"{line}." for line in lines if line)
    return shortened(" ".join(sentence for sentence, _ in groupby(sentences)), _LONGEST)


@cache
def speaker() -> Speaker:
    return Speaker()
