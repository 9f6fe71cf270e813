"""A list on a sheet, edited in place. Its last line is blank, for adding; blanking a name removes that line."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit
from storyteller_screen.ui.widgets.layouts import chain_tab_order, column, row
from storyteller_screen.ui.widgets.text import Label

Cells = Sequence[str]
Commit = Callable[[int, Cells], object]


class Column(NamedTuple):
    """One that follows the name. Without a label it is not shown, and its cell is passed on as it was."""

    label: str
    width: int
    options: Mapping[str, str] = {}


class _Line(QWidget):
    def __init__(self, title: str, columns: Sequence[Column], commit: Callable[[Cells], object]) -> None:
        super().__init__()
        self._commit, self._columns = commit, columns
        self._cells: Cells = ()
        self.name = LineEdit(f"{title}: name", partial(self._edit, 0), hint="Add…")
        self.fields: dict[int, LineEdit | Combo] = {0: self.name}
        for place, each in enumerate(columns, 1):
            if each.label:
                kind = Combo if each.options else LineEdit
                self.fields[place] = kind(f"{title}: {each.label}", partial(self._edit, place), width=each.width)
        for field in self.fields.values():
            if isinstance(field, LineEdit):
                field.returnPressed.connect(self._move_on)
        self.remove = Button("×", partial(self._edit, 0, ""), "quiet", name="Remove this line")
        self.remove.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row((self.name, 1), *list(self.fields.values())[1:], self.remove, gap=4))

    def show_cells(self, cells: Cells) -> None:
        self._cells = cells
        self.remove.setEnabled(bool(cells[0]))
        for place, field in self.fields.items():
            if isinstance(field, Combo):
                field.show_options({"": "–", **self._columns[place - 1].options}, cells[place])
            else:
                field.show_text(cells[place])

    def _edit(self, place: int, text: str) -> None:
        self._commit([*self._cells[:place], text, *self._cells[place + 1 :]])
        self.show_cells(self._cells)  # even if nothing changed, what was typed gives way to what is stored

    def _move_on(self) -> None:
        if isinstance(field := self.focusWidget(), LineEdit):
            field.finish()
        self.focusNextChild()


class Lines(QWidget):
    def __init__(self, title: str, columns: Sequence[Column], commit: Commit, suggestions: Sequence[str] = ()) -> None:
        super().__init__()
        self._title, self._columns, self._commit, self._suggestions = title, columns, commit, suggestions
        self.lines: list[_Line] = []
        self._headings = [(Label(each.label, "faint", "small"), each.width) for each in columns if each.label]
        self._corner = Label()
        headings = [heading for heading, _ in self._headings]
        self._box = column(row((Label(title, "faint", "small"), 1), *headings, self._corner, gap=4), gap=3)
        self.setLayout(self._box)
        self._add_line()

    def _add_line(self) -> None:
        line = _Line(self._title, self._columns, partial(self._commit, len(self.lines)))
        line.name.suggest(self._suggestions)
        self._box.addWidget(line)
        earlier = list(self.lines[-1].fields.values())[-1:] if self.lines else []
        chain_tab_order([*earlier, *line.fields.values()])
        self.lines.append(line)

    def show_lines(self, lines: Sequence[Cells]) -> None:
        lines = [*lines, [""] * (len(self._columns) + 1)]
        while len(self.lines) < len(lines):
            self._add_line()
        for place, line in enumerate(self.lines):
            line.show_cells(lines[min(place, len(lines) - 1)])
            line.setVisible(place < len(lines))
        for heading, width in self._headings:
            heading.setFixedWidth(px(width))
        self._corner.setFixedWidth(self.lines[0].remove.sizeHint().width())
