"""A table's name, die and rows, to be edited, with its problems named as they come and go."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from html import escape

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from storyteller_screen.dice import DiceError
from storyteller_screen.exchange.tables import edits
from storyteller_screen.model.campaign.own_tables import OwnTable, TableRow, dice_of, mend, problems
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import count
from storyteller_screen.ui.keys.presses import pressed
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Button, Check, Chip, ChipRow
from storyteller_screen.ui.widgets.dialogs import ask_text
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import has_control, is_enter
from storyteller_screen.ui.widgets.layouts import column, holding, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.page import ShortPage
from storyteller_screen.ui.widgets.text import Label, as_tip, shortened

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_WAYS = {"per_column": "A roll for each column", "every_match": "Every matching row", "no_repeats": "No repeats"}
_FOR_ALL = {"Roll all": True, "Roll none": False}
_MOST_SWITCHES = 24


class TableEditor(QWidget):
    edited = Signal()
    typed = Signal()  # at each key, even in a cell that is still open

    def __init__(self, table: OwnTable, notes: Sequence[str] = ()) -> None:
        super().__init__()
        self.table, self._notes = edits.squared(table), notes
        self.name = LineEdit("Name", self._rename, hint="Name")
        self.die = LineEdit("Die, or none for a reference page", hint="No die", width=90)
        self.die.editingFinished.connect(self._try_die)
        self.remarks = ShortPage("Problems and notes")
        self.cells = _Cells(self)
        self.grid = _Grid(self)
        self.mender = Button("Mend gaps and overlaps", self._mend)
        self._size = Label(tone="faint", look="small")
        actions = {"Add a row": self.add_row, "Delete the row": self.delete_row, "Headings…": self._ask_headings}
        links = [Button(text, action, "link") for text, action in actions.items()]
        for link in links:
            link.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # so that a click first commits the cell being typed in
        tools = row(self.mender, *links, None, self._size)
        names = row((self.name, 1), Label("Die", "faint"), self.die)
        self.ways = {field: Check(words, partial(self._set_way, field)) for field, words in _WAYS.items()}
        self.switches = ChipRow()
        self._dice_label = Label(tone="faint", look="small")
        for_all = [Button(text, partial(self._set_all_dice, rolled), "link") for text, rolled in _FOR_ALL.items()]
        ways = row(*self.ways.values(), None, gap=16)
        self._rolling = holding(column(row((self._dice_label, 1), *for_all), self.switches, ways, gap=4))
        self.grid.selectionModel().currentChanged.connect(self._show_dice)
        self.setLayout(column(names, self.remarks, (self.grid, 1), tools, self._rolling))
        self.setFocusProxy(self.name)
        self.show_table(table, notes)
        for signal in (self.edited, self.name.textEdited, self.die.textEdited):
            signal.connect(self.typed)

    def show_table(self, table: OwnTable, notes: Sequence[str]) -> None:
        self._notes = notes
        self._reshape(edits.squared(table), 0)

    def finished(self) -> OwnTable:
        """With whatever is still being typed. Raises `Refusal` if that cannot be taken."""
        self._rename(self.name.text())
        self._take_die()
        return self.table

    def so_far(self) -> OwnTable:
        """With as much of what is still being typed as can be taken. The fields are not disturbed."""
        table = replace(self.table, name=self.name.text().strip() or self.table.name)
        index = self.grid.currentIndex()
        if cell := self.grid.indexWidget(index):
            with suppress(Refusal, DiceError):
                table = self.cells.with_text(table, index, cell.property("text"))
        if self.die.text() != table.die:
            with suppress(Refusal, DiceError):
                table = edits.with_die(table, self.die.text())
        return table

    def take(self, table: OwnTable) -> None:
        """The same rows and columns, with other contents."""
        self.table = table
        faults = problems(table)
        lines = [f'<span class="bad">▲ {escape(fault)}</span>' for fault in faults]
        lines += [f'<span class="small faint">{escape(note)}</span>' for note in self._notes]
        self.remarks.say("<br>".join(lines))
        if self.mender.hasFocus() and not faults:
            self.name.setFocus()
        self.mender.setVisible(bool(faults))
        self.name.show_text(table.name)
        self._size.setText(count(len(table.rows), "row"))
        self._rolling.setVisible(bool(table.die))
        for field, tick in self.ways.items():
            tick.setChecked(getattr(table, field))
        self.ways["per_column"].setVisible(len(table.columns) > 1 or table.per_column)
        self._show_dice()
        self.grid.viewport().update()
        self.edited.emit()

    def _show_dice(self) -> None:
        """A switch for each of the current row's."""
        place = min(self._place, len(self.table.rows) - 1)
        shown, chips = self.table.rows[place], []
        for column_, cell in enumerate(shown.cells):
            for n, (start, end, _) in enumerate(dice_of(cell)):
                rolled = (column_, n) not in shown.as_written
                text = f"{cell[start:end]} {'is rolled' if rolled else 'stays as written'}"
                chips.append(Chip(text, partial(self._switch, place, (column_, n)), checked=rolled))
        self.switches.show_chips(chips[:_MOST_SWITCHES])
        self._dice_label.setText(
            "Dice in ‹ › are rolled." + f" Click to change those of row {shown.span}:" * bool(chips)
        )

    def _switch(self, place: int, which: tuple[int, int]) -> None:
        self.take(edits.with_dice_switched(self.table, place, which))

    def _set_all_dice(self, rolled: bool) -> None:
        self.take(edits.with_all_dice(self.table, rolled=rolled))

    def _set_way(self, field: str, ticked: bool) -> None:
        self.take(replace(self.table, **{field: ticked}))

    def take_cell(self, table: OwnTable) -> None:
        """A roll such as `3,6` makes two rows of one."""
        if (more := len(table.rows) - len(self.table.rows)) > 0:
            self.cells.beginInsertRows(QModelIndex(), self._place + 1, self._place + more)
            self.table = table
            self.cells.endInsertRows()
        self.take(table)

    def _reshape(self, table: OwnTable, place: int) -> None:
        self.cells.beginResetModel()
        self.table = table
        self.cells.endResetModel()
        self.die.setText(table.die)
        self.take(table)
        for index in range(self.cells.columnCount() - 1):
            needed = max(
                self.grid.sizeHintForColumn(index) + px(16), self.grid.horizontalHeader().sectionSizeHint(index)
            )
            self.grid.setColumnWidth(index, max(px(70), min(needed, px(240))))
        self.grid.setCurrentIndex(self.cells.index(min(place, len(table.rows) - 1), 0))

    @property
    def _place(self) -> int:
        return max(0, self.grid.currentIndex().row())

    def _rename(self, name: str) -> None:
        if not name.strip():
            raise Refusal("A table needs a name.")
        self.take(replace(self.table, name=name.strip()))

    def _try_die(self) -> None:
        """A refused die stays in its field, so that the table cannot be saved with the old one unawares."""
        attempt(self, self._take_die)

    def _take_die(self) -> None:
        if self.die.text() != self.table.die:
            self._reshape(edits.with_die(self.table, self.die.text()), self._place)

    def _mend(self) -> None:
        self._reshape(mend(self.table), self._place)

    def add_row(self) -> None:
        self._reshape(edits.with_row_after(self.table, self._place), self._place + 1)
        self.grid.setFocus()
        self.grid.setCurrentIndex(self.cells.index(self._place, self.cells.first_text))

    def delete_row(self) -> None:
        self._reshape(edits.without_row(self.table, self._place), self._place)

    def _ask_headings(self) -> None:
        def take(text: str) -> None:
            self._reshape(edits.with_headings(self.table, text), self._place)

        ask_text(self, "Headings, with | between them", "Apply", take, " | ".join(self.table.columns))


def _with_rolled_dice_marked(shown: TableRow, column_: int) -> str:
    text = shown.cells[column_][:300]
    for n, (start, end, _) in reversed(list(enumerate(dice_of(text)))):
        if (column_, n) not in shown.as_written:
            text = f"{text[:start]}‹{text[start:end]}›{text[end:]}"
    return text


class _Cells(QAbstractTableModel):
    def __init__(self, editor: TableEditor) -> None:
        super().__init__(editor)
        self._editor = editor

    @property
    def first_text(self) -> int:
        """The rolls come before it, if there is a die."""
        return int(bool(self._editor.table.die))

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self._editor.table.rows)

    def columnCount(self, parent: _Index | None = None) -> int:
        return self.first_text + len(self._editor.table.columns)

    def flags(self, index: _Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> str | None:
        if role != _Role.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        table = self._editor.table
        return shortened(table.columns[section - self.first_text]) if section >= self.first_text else "Roll"

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> str | None:
        if role not in (_Role.DisplayRole, _Role.EditRole, _Role.ToolTipRole):
            return None
        shown, column_ = self._editor.table.rows[index.row()], index.column() - self.first_text
        text = shown.cells[column_] if column_ >= 0 else shown.span
        if role == _Role.DisplayRole and column_ >= 0 and self._editor.table.die:
            return _with_rolled_dice_marked(shown, column_)
        return text if role == _Role.EditRole else as_tip(text) if role == _Role.ToolTipRole else text[:300]

    def with_text(self, table: OwnTable, index: _Index, text: str) -> OwnTable:
        column_ = index.column() - self.first_text
        edit = partial(edits.with_cell, column=column_) if column_ >= 0 else edits.with_roll
        return edit(table, index.row(), text=text)

    def setData(self, index: _Index, value: str, role: int = _Role.EditRole) -> bool:
        taken = attempt(self, lambda: self._editor.take_cell(self.with_text(self._editor.table, index, value)))
        self.dataChanged.emit(index, index)
        return taken


class _CellFields(QStyledItemDelegate):
    def __init__(self, editor: TableEditor) -> None:
        super().__init__(editor)
        self._editor = editor

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: _Index) -> QWidget:
        field = LineEdit("Cell")
        field.setParent(parent)
        field.textEdited.connect(self._editor.typed)
        return field


class _Grid(QTableView):
    def __init__(self, editor: TableEditor) -> None:
        super().__init__()
        self._editor = editor
        self.setAccessibleName("Rows")
        self.setModel(editor.cells)
        self.setItemDelegate(_CellFields(editor))
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setMinimumHeight(px(90))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(px(26))
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == QAbstractItemView.State.EditingState:
            event.accept()  # the Enter that ends an edit must not also close the dialog
        elif is_enter(event) and not has_control(event):
            self.edit(self.currentIndex())
        elif pressed(event, "table.add_row"):
            attempt(self, self._editor.add_row)
        elif pressed(event, "table.delete_row"):
            attempt(self, self._editor.delete_row)
        else:
            super().keyPressEvent(event)
