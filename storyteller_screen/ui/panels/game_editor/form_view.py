"""The boxes of one form, each with what is wrong with it, and the tables of forms inside a part of the game."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Protocol

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from storyteller_screen.rules.own_games.forms.boxes import (
    LAST_LINES,
    LINES,
    TABLES,
    WITH_NAMES,
    Box,
    foe_boxes,
    options_of,
)
from storyteller_screen.rules.own_games.forms.form import TICKED, Form, new_form
from storyteller_screen.rules.own_games.forms.to_game import Reading
from storyteller_screen.ui.panels.game_editor.formula_edit import FormulaEdit
from storyteller_screen.ui.panels.game_editor.wording import HEADINGS
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Button, Check
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit, SavingTextEdit
from storyteller_screen.ui.widgets.layouts import column, discard, holding, row
from storyteller_screen.ui.widgets.text import Label, restyle

_MENU_WIDTH = 28
_FOE_BOXES_IN_A_LINE = 4


class Host(Protocol):
    def commit(self, form: Form, box: str, text: str, sitting: object = None) -> None: ...

    def note_typing(self, form: Form, box: str, text: str) -> None: ...

    def names_for(self, box: Box) -> list[str]: ...

    def open_menu(self, form: Form, under: QWidget) -> None: ...


def _shared_out(widgets: Sequence[QWidget], boxes: Sequence[Box], *after: QWidget) -> QBoxLayout:
    """Widths follow the shares alone, so that the lines of a table stand in columns."""
    for widget in widgets:
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy())
    return row(*((widget, box.share) for widget, box in zip(widgets, boxes, strict=True)), *after, gap=4)


def _gap_for_menu() -> QWidget:
    gap = QWidget()
    gap.setFixedWidth(px(_MENU_WIDTH))
    return gap


def _captions(boxes: Sequence[Box], *after: QWidget) -> QBoxLayout:
    return _shared_out([Label(box.label * (box.holds != "tick"), "faint", "small") for box in boxes], boxes, *after)


class FormView(QWidget):
    """`form` need not be in the game yet. A row of a table has a menu, and no captions of its own."""

    def __init__(self, host: Host, form: Form, lines: Sequence[Sequence[Box]], *, is_row: bool = False) -> None:
        super().__init__()
        self.form, self.is_row, self._host = form, is_row, host
        self.boxes = {box.key: box for line in lines for box in line}
        self.fields = {key: self._field(box) for key, box in self.boxes.items()}
        self._lines = [(line, Label(tone="bad", look="small", wrap=True)) for line in lines]
        self._troubles: object = None  # as they are shown
        self._holders: list[QWidget] = []
        self._menu = Button("⋯", lambda: host.open_menu(self.form, self._menu), "quiet", name="Move or remove this row")
        self._menu.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._menu.setFixedWidth(px(_MENU_WIDTH))
        whole = column(gap=2 if is_row else 8)
        for line, trouble in self._lines:
            ends = [self._menu if line is lines[0] else _gap_for_menu()] if is_row else []
            fields = _shared_out([self.fields[box.key] for box in line], line, *ends)
            self._holders.append(holding(column(*([] if is_row else [_captions(line)]), fields, trouble, gap=1)))
            whole.addWidget(self._holders[-1], int(line[0].holds == "prose"))
        whole.setContentsMargins(0, 0, 0, px(6) * (is_row and len(lines) > 1))
        self.setLayout(whole)

    def _field(self, box: Box) -> QWidget:
        def commit(text: str, sitting: object = None) -> None:
            self._host.commit(self.form, box.key, text, sitting)

        name = f"{self.form.kind.capitalize()}: {box.label}" if self.is_row else box.label
        if box.holds == "choice":
            return Combo(name, commit)
        if box.holds == "tick":
            return Check(box.label, lambda ticked: commit(TICKED * ticked))
        if box.holds == "prose":
            prose = SavingTextEdit(name, box.hint, commit)
            prose.textChanged.connect(lambda: self._host.note_typing(self.form, box.key, prose.text()))
            return prose
        names = partial(self._host.names_for, box)
        line = (
            FormulaEdit(name, commit, names, box.hint)
            if box.holds in (*WITH_NAMES, "kinds")
            else LineEdit(name, commit, hint=box.hint)
        )
        line.textEdited.connect(lambda text: self._host.note_typing(self.form, box.key, text))
        return line

    def show_form(self, game: Form) -> None:
        self.form = form = game.find(self.form.key) or Form(self.form.kind, self.form.key)
        for key, field in self.fields.items():
            text = form.values.get(key, "")
            if isinstance(field, Combo):
                field.show_options(options_of(self.boxes[key], form, game), text)
            elif isinstance(field, Check):
                field.setChecked(bool(text))
            elif isinstance(field, LineEdit):
                field.show_text(text)
                box = self.boxes[key]
                field.setPlaceholderText(box.hint if form.is_blank or box.later_hint is None else box.later_hint)
            elif isinstance(field, SavingTextEdit) and not field.is_unsaved and field.text() != text:
                with QSignalBlocker(field):
                    field.show_text(text)
        if self.is_row:
            self._menu.setEnabled(game.find(form.key) is not None)
            for holder in self._holders[1:]:
                holder.setVisible(not form.is_blank)

    def show_troubles(self, reading: Reading, warning: str = "") -> None:
        """What is wrong with the form as a whole stands under its first line."""
        said = {box: words for (key, box), words in reading.troubles.items() if key == self.form.key}
        if (said, warning) == self._troubles:
            return
        self._troubles = said, warning
        for line, label in self._lines:
            is_first = "name" in (box.key for box in line) or (self.form.kind == "fight" and line is self._lines[0][0])
            words = " ".join(said[key] for key in (*[""] * is_first, *(box.key for box in line)) if key in said)
            label.say(words or warning * is_first, "bad" if words else "accent")
            label.setVisible(bool(label.text()))
        for key, field in self.fields.items():
            field.setAccessibleDescription(said.get(key, ""))
            restyle(field, "tone", "bad" if key in said else None)


class _Table(QWidget):
    """Its last row is blank, and typing in that adds it."""

    def __init__(self, host: Host, kind: str) -> None:
        super().__init__()
        self._host, self._kind, self._blank = host, kind, new_form(kind)
        self.rows: list[FormView] = []
        self._rows = column(gap=3)
        title, about = HEADINGS[kind]
        heading = row(Label(title, look="bold"), (Label(about, "faint", "small"), 1), gap=8)
        self.setLayout(column(heading, _captions(LINES[kind][0], _gap_for_menu()), self._rows, gap=1))

    def show_rows(self, holder: Form) -> None:
        if holder.find(self._blank.key):
            self._blank = new_form(self._kind)
        had = {each.form.key: each for each in self.rows}
        self.rows = [
            had.pop(form.key) if form.key in had else FormView(self._host, form, LINES[self._kind], is_row=True)
            for form in (*holder.all(self._kind), self._blank)
        ]
        for gone in had.values():
            self._rows.removeWidget(gone)
            discard(gone)
        for place, each in enumerate(self.rows):
            if self._rows.indexOf(each) != place:
                self._rows.removeWidget(each)
                self._rows.insertWidget(place, each)
                each.show()


class PartView(QWidget):
    """The stats, the fight, or one condition, page, procedure or foe."""

    def __init__(self, host: Host, part: Form, reading: Reading) -> None:
        super().__init__()
        self.key, lines = part.key, LINES[part.kind]
        if part.kind == "foe":
            boxes, step = foe_boxes(reading.forms, reading.base), _FOE_BOXES_IN_A_LINE
            lines = [lines[0], *(boxes[at : at + step] for at in range(0, len(boxes), step)), *lines[1:]]
        self._head = FormView(host, part, lines)
        self._tables = [_Table(host, kind) for kind in TABLES.get(part.kind, ())]
        self._foot = [FormView(host, part, LAST_LINES[part.kind])] if part.kind in LAST_LINES else []
        grows = any(line[0].holds == "prose" for line in lines)
        self.setLayout(column((self._head, int(grows)), *self._tables, *self._foot, *[None] * (not grows), gap=10))
        self.layout().setContentsMargins(0, 0, px(4), 0)

    def views(self) -> list[FormView]:
        return [self._head, *(each for table in self._tables for each in table.rows), *self._foot]

    def fields(self) -> Iterator[QWidget]:
        return (field for view in self.views() for field in view.fields.values())

    def view_with(self, widget: QWidget | None) -> FormView | None:
        return next((view for view in self.views() if widget and view.isAncestorOf(widget)), None)

    def show_part(self, game: Form) -> None:
        for table in self._tables:
            table.show_rows(game.find(self.key) or game)
        for view in self.views():
            view.show_form(game)

    def after(self, field: QWidget) -> QWidget | None:
        """Where Enter goes: from a row to the next one, and from any other box to the next that is no tick box."""
        views, view, fields = self.views(), self.view_with(field), list(self.fields())
        if view is None or field not in fields:
            return None
        if view.is_row and view is not views[-1]:
            return next(iter(views[views.index(view) + 1].fields.values()))
        later = (each for each in fields[fields.index(field) + 1 :] if not isinstance(each, Check))
        return None if view.is_row else next(later, None)
