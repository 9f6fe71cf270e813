"""The one search box. It keeps the focus while its results are shown, and hands it back afterwards."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Line
from storyteller_screen.rules.words import folded
from storyteller_screen.ui.keys.keymap import first_key
from storyteller_screen.ui.keys.presses import pressed
from storyteller_screen.ui.search.searcher import searcher_of
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.inputs import PASSING_FOCUS, LineEdit
from storyteller_screen.ui.widgets.keys import claim_keys, is_enter, step_of
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.speech import Topic, give_topics

with on_first_use():
    from storyteller_screen.ui.search.dropdown import Dropdown
    from storyteller_screen.ui.search.examples import examples
    from storyteller_screen.ui.search.results import deed_of, follow, results_for


class SearchBox(LineEdit):
    def __init__(self, context: WindowContext) -> None:
        super().__init__("Search", hint="Look up a rule, start a procedure, or roll 2d8+7")
        self.dropdown: Dropdown | None = None
        self.searcher = searcher_of(context)
        self._context = context
        self._came_from: QWidget | None = None
        self._changes: list[Changed] | None = None  # those made by the line being carried out
        self.searcher.warm_ups += [self._made_dropdown, self.style]  # Qt’s style class is slow to make
        claim_keys(self, self._keeping)
        give_topics(self, self._topics)
        self.setTextMargins(4, 2, 4, 2)
        self.textChanged.connect(self._search)
        context.add_command("Search", "Edit", self.begin, keywords="find look up")
        context.add_link("do", self._carry_out)
        context.changed.connect(self._on_changed)
        context.restyled.connect(self._search_again)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._note_focus)

    @property
    def is_open(self) -> bool:
        return self.dropdown is not None and not self.dropdown.isHidden()

    def read_out(self) -> str:
        return self.dropdown.page.read_out() if self.dropdown and self.is_open else ""

    def _topics(self) -> list[Topic]:
        """The chosen result, and then its answer."""
        chosen = self.dropdown.list.current_as_topics(self.text()) if self.dropdown else []
        return [Topic(each.identity, f"{each.words}\n{self.read_out()}") for each in chosen]

    def begin(self) -> None:
        self.activateWindow()
        self.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.selectAll()
        self._search()

    def _carry_out(self, line: str) -> None:
        """As if it were typed and entered. A command of the menus, or a mere likeness, waits for their own Enter."""
        self.begin()
        self.setText(line)
        result = self.dropdown.list.choice() if self.dropdown else None
        kind = result.key.partition(":")[0] if result else ""
        if kind == "order" or (result and kind != "command" and folded(result.title).startswith(folded(line.strip()))):
            self._take()
        else:
            self._context.tell("That link does nothing by itself here. Choose a result, or press Esc.")

    def _note_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        """A floating dock is a window of its own, so the widget that lost the focus would not always be known."""
        if new is not None and new is not self and any(d.isAncestorOf(new) for d in self._context.docks.all.values()):
            self._came_from = new

    def _search(self, *, keep_choice: bool = False) -> None:
        dropdown, line = self._open(), self.text().strip()
        found = results_for(self._context, line) if line else examples(self._context.campaign, self.setText)
        dropdown.show_results(found, keep_choice=keep_choice)

    def _search_again(self) -> None:
        if self.is_open:
            self._search(keep_choice=True)

    def _on_changed(self, changed: Changed) -> None:
        if self._changes is not None:
            self._changes.append(changed)
        self._search_again()

    def _made_dropdown(self) -> Dropdown:
        if self.dropdown is None:
            self.dropdown = Dropdown(self._context, self._follow)
            self.dropdown.list.opened.connect(self._take)
        return self.dropdown

    def _open(self) -> "Dropdown":
        dropdown = self._made_dropdown()
        dropdown.drop_under(self)
        self._context.window.installEventFilter(self)
        return dropdown

    def _close(self) -> None:
        if self.dropdown:
            self.dropdown.hide()
            self._context.window.removeEventFilter(self)

    def _leave(self) -> None:
        self.blockSignals(True)
        self.setText("")
        self.blockSignals(False)
        self._close()
        if (widget := self._came_from) and isValid(widget) and widget.isVisible():
            widget.activateWindow()
            widget.setFocus(Qt.FocusReason.PopupFocusReason)  # which keeps what was selected there

    def _take(self, *, second: bool = False) -> None:
        if self.dropdown and (result := self.dropdown.list.choice()):
            if self.text().strip():
                is_order = result.key.startswith("order:")
                self._finish(lambda: deed_of(result, second).do(), is_order=is_order, only_opens=result.only_opens)
            else:
                deed_of(result, second).do()

    def _follow(self, link: str) -> None:
        self._finish(partial(follow, self._context, link), is_order=False)

    def _keeping(self, event: QKeyEvent) -> Callable[[], object] | None:
        """With no such result in view, the key is the window's."""
        result = self.dropdown.list.choice() if self.dropdown and self.is_open else None
        if result and result.kept and pressed(event, "keep"):
            return partial(self._follow, f"keep:{result.kept}")
        return None

    def _finish(self, action: Callable[[], object], *, is_order: bool, only_opens: bool = False) -> None:
        """The focus goes back first: a command may act on it, and a wizard may want it. A refused line is kept."""
        line, changes = self.text(), list[Changed]()
        self._leave()
        self._changes = changes
        done = attempt(self, action)
        self._changes = None
        if not done and isValid(self):
            self.setFocus()
            self.setText(line)
        elif is_order and (changes or not only_opens):
            self._confirm(changes)

    def _confirm(self, changes: list[Changed]) -> None:
        """The journal may be out of sight. Alerts have been announced already, and matter more."""
        lines = [line for changed in changes for line in changed.new(Line)]
        if not any(line.alert for line in lines):
            lines = [line for line in lines if line.sums_up] or lines  # an attack, without its working
            otherwise = "" if changes else "That changed nothing."
            said = [
                f"{line.text} ({line.working})" if len(lines) == 1 and line.working else line.text for line in lines
            ]
            if message := " · ".join(said) or otherwise:
                self._context.tell(message)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, second = step_of(event), pressed(event, "second")
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        elif not (step or second or is_enter(event)):
            super().keyPressEvent(event)
        elif not (self.dropdown and self.is_open):
            self._search()
        elif abs(step) == 1:
            self.dropdown.list.step(step)
        elif step:
            self.dropdown.scroll_answer(1 if step > 0 else -1)
        else:
            self._take(second=second)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if not self.is_open:
            self._search()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in PASSING_FOCUS or QApplication.activeWindow() not in (None, self.window()):
            self._close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On the window, while the results are shown."""
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.Resize):
            self._close()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        hint = first_key("Search").replace("+", " ")
        if (
            hint
            and not self.text()
            and self.width() > self.fontMetrics().horizontalAdvance(self.placeholderText()) + px(72)
        ):
            with QPainter(self) as painter:
                canvas = Canvas(painter, self.width())
                width, top = canvas.measure(hint, 11) + 12, (self.height() / canvas.scale - 18) / 2
                canvas.box(canvas.width - width - 8, top, width, 18, edge="line", radius=4)
                canvas.text(hint, canvas.width - width - 8, top, width, 18, tone="faint", size=11, align="centre")
