"""For a screen reader: the results of play as they come, and any panel as plain text."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTextEdit, QWidget

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign.campaign import Changed
from storyteller_screen.model.campaign.records import Character, Encounter, Line
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets import speech
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit, TextEdit
from storyteller_screen.ui.widgets.speech import announce, name_of

with on_first_use():
    from storyteller_screen.ui.widgets.dialogs import Dialog

_MOST_LINES = 10  # of the journal, in one announcement


def install(context: WindowContext) -> None:
    context.docks.settled.connect(speech.speaker().recall_reader)
    context.changed.connect(partial(_announce_change, context))
    context.add_command("Read as text", "View", partial(_read, context), keywords="screen reader accessibility")


def _announce_change(context: WindowContext, changed: Changed) -> None:
    if speech.listening():
        for line in (*_written(changed), *_turns(context, changed)):
            announce(line, is_line=True)
        speech.speaker().speak_soon()  # a prompt may have changed


def _written(changed: Changed) -> list[str]:
    """An event that one line sums up is said by that line alone."""
    lines = changed.new(Line)
    summed_up = {line.event for line in lines if line.sums_up}
    texts = [line.text for line in lines if line.sums_up or line.event not in summed_up]
    return [f"{len(texts)} lines in the journal, ending:"] * (len(texts) > _MOST_LINES) + texts[-_MOST_LINES:]


def _turns(context: WindowContext, changed: Changed) -> list[str]:
    edits = [edit for edit in changed.edits if isinstance(edit.record, Encounter)]
    fight, before = context.campaign.encounter, edits[0].before if edits else context.campaign.encounter
    same = isinstance(before, Encounter) and (before.round, before.turn) == (fight.round, fight.turn)
    acting = None if same else context.campaign.get(Character, fight.turn)
    return [f"{acting.name}’s turn, round {fight.round}"] if acting else []


def _read(context: WindowContext) -> None:
    """The panel that has the focus or, from the search box, the result that is chosen."""
    focus = QApplication.focusWidget()
    if dock := next((dock for dock in context.docks.all.values() if focus and dock.isAncestorOf(focus)), None):
        title, text = dock.title, "\n".join(filter(None, _lines_in(dock.content)))
    else:
        title, text = "Search result", getattr(focus, "read_out", str)()
    if not text:
        raise Refusal("There is nothing to read here. Move to a panel or a search result first.")
    dialog, page = Dialog(focus.window() if focus else context.window, title, width=640), TextEdit(title)
    page.setPlainText(text)
    page.setReadOnly(True)
    page.setTextInteractionFlags(page.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
    dialog.enlarge(560)
    dialog.present([(page, 1)], [], "Close")
    page.setFocus()


def _lines_in(widget: QWidget) -> Iterator[str]:
    """A widget that is painted says its own words, by having a `read_out`."""
    if hasattr(widget, "read_out"):
        yield widget.read_out()
    elif isinstance(widget, Combo):
        yield f"{name_of(widget)}: {widget.currentText()}"
    elif isinstance(widget, LineEdit):
        yield widget.text() and f"{name_of(widget)}: {widget.text()}"
    elif isinstance(widget, QTextEdit | QPlainTextEdit):
        yield widget.toPlainText()
    elif widget.property("text") is not None:
        yield name_of(widget) + " (on)" * bool(widget.property("checked"))
    else:
        for child in _in_reading_order(widget):
            yield from _lines_in(child)


def _in_reading_order(holder: QWidget) -> Sequence[QWidget]:
    """In rows from the top, each from the left."""
    shown = [each for each in holder.children() if isinstance(each, QWidget) and each.isVisible()]
    rows: list[list[QWidget]] = []
    for child in sorted((each for each in shown if not each.isWindow()), key=QWidget.y):
        if not rows or child.y() >= rows[-1][0].geometry().center().y():
            rows.append([])
        rows[-1].append(child)
    return [child for row in rows for child in sorted(row, key=QWidget.x)]
