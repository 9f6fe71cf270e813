"""One game's sheet, drawn from the stats that its rulebook declares."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from storyteller_screen.model.characters.sheet_edits import as_text
from storyteller_screen.model.text.faults import on_fault
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.sheets import Sheet, Stat
from storyteller_screen.rules.words import number
from storyteller_screen.ui.panels.sheet.fields import Steppers, choice_width, on_enter, text_width
from storyteller_screen.ui.panels.sheet.lines import Cells, Column, Lines, More
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Check
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit
from storyteller_screen.ui.widgets.layouts import Flow, column, holding, row
from storyteller_screen.ui.widgets.text import Label, restyle, set_tip

_CELL, _GAP = 228, 8
_FIELD_WIDTHS = {"number": 56, "pool": 56, "dice": 96, "text": 0}


class Writers(NamedTuple):
    """Each takes a stat's key first."""

    stat: Callable[[str, str], object]
    step: Callable[[str, int], object]
    item: Callable[[str, int, Cells], object]
    detail: Callable[[str, int, str, str], object]


def _is_wide(stat: Stat) -> bool:
    """It takes the room of two cells."""
    crowded = stat.kind == "choice" and text_width(stat.label) + choice_width(stat) + 2 * _GAP > _CELL
    return stat.kind == "text" or crowded


class StatCell(QWidget):
    """A label and a field, with the formula or the hint beneath."""

    def __init__(self, stat: Stat, write: Callable[[str], object], step: Callable[[int], object]) -> None:
        super().__init__()
        self._stat, self._write, self._wide = stat, write, _is_wide(stat)
        self.note = Label(stat.help, "faint", "small", wrap=True)
        self.field = self._field()
        on_enter(self.field, self.focusNextChild)
        self._failed = False
        caption = [] if stat.kind == "flag" else [(Label(stat.label), 1)]
        self.steppers = [Steppers(stat.label, step)] if stat.kind == "pool" or stat.gauge != "never" else []
        self.setLayout(column(row(*caption, *self.steppers, (self.field, 3 * self._wide)), self.note, None, gap=0))
        self.setContentsMargins(0, 0, px(_GAP), 0)
        self.note.setVisible(bool(stat.help or stat.derive))
        self.field.setAccessibleDescription(stat.help)

    def _field(self) -> LineEdit | Combo | Check:
        stat = self._stat
        if stat.kind == "flag":
            return Check(stat.label, lambda ticked: self._write("yes" if ticked else ""))
        if stat.kind == "choice":
            return Combo(stat.label, self._write, width=choice_width(stat))
        return LineEdit(stat.label, self._write, width=_FIELD_WIDTHS[stat.kind], keypad=stat.kind != "text")

    def show_sheet(self, sheet: Sheet) -> None:
        """A value that cannot be shown says why, and can still be typed over."""
        if self._failed:
            self._failed = False
            self.note.say(self._stat.help, "faint")
        with on_fault(partial(self._show_fault, sheet)):
            self._show_value(sheet)

    def _show_fault(self, sheet: Sheet, cause: str) -> None:
        self._failed = True
        if isinstance(self.field, LineEdit):
            self.field.show_text(str(sheet.stored.get(self._stat.key, "")))
        self.note.say(f"▲ {cause}", "bad")
        self.note.show()

    def _show_value(self, sheet: Sheet) -> None:
        stat, field = self._stat, self.field
        overridden = stat.derive is not None and stat.key in sheet.stored
        computed = as_text(stat, sheet.computed(stat.key)) if stat.derive else ""
        if isinstance(field, Check):
            field.setChecked(sheet.flag(stat.key))
        elif isinstance(field, LineEdit):
            field.setPlaceholderText(computed or "automatic" * bool(stat.derive))
            field.show_text(as_text(stat, sheet.stored[stat.key]) if overridden else computed or self._plain(sheet))
        elif stat.derive:
            field.show_options({"": f"= {computed}", **stat.options}, sheet.text(stat.key) if overridden else "")
        else:
            unchosen = {} if stat.default in stat.options else {"": "–"}
            field.show_options({**unchosen, **stat.options}, sheet.text(stat.key))
        if stat.starting:
            self.note.setVisible(not overridden)
        elif stat.derive:
            self._explain(overridden, computed)

    def _plain(self, sheet: Sheet) -> str:
        return as_text(self._stat, sheet.unchanged(self._stat.key))

    def _explain(self, overridden: bool, computed: str) -> None:
        formula = self._stat.help or "automatic"
        self.note.say(
            f"Typed over. Automatic: {computed or 'none'}" if overridden else f"= {formula}",
            "accent" if overridden else "faint",
        )
        restyle(self.field, "typed", overridden)
        set_tip(self, f"{formula}: {computed}" if overridden else "")

    def sizeHint(self) -> QSize:
        width = 2 * px(_CELL) + px(_GAP) if self._wide else px(_CELL)
        room = min(width, self.parentWidget().width())
        return QSize(width, self.heightForWidth(room) if self.hasHeightForWidth() else super().sizeHint().height())


class GameSheet(QWidget):
    def __init__(self, rulebook: Rulebook, write: Writers) -> None:
        super().__init__()
        self.rulebook = rulebook
        self.cells: dict[str, StatCell] = {}
        self.lists: dict[str, Lines] = {}
        self.fields: list[QWidget] = []  # in reading order
        box = column(gap=4)
        for group in dict.fromkeys(stat.group for stat in rulebook.stats):
            box.addWidget(Label(group, "accent", "heading"))
            flow: Flow | None = None
            for stat in (each for each in rulebook.stats if each.group == group):
                if stat.kind == "items":
                    self.lists[stat.key], flow = _lines_for(stat, write), None
                    box.addWidget(self.lists[stat.key])
                    self.fields += self.lists[stat.key].lines[0].stops
                    continue
                if flow is None:
                    box.addWidget(holding(flow := Flow(gap=_GAP)))
                self.cells[stat.key] = StatCell(stat, partial(write.stat, stat.key), partial(write.step, stat.key))
                flow.addWidget(self.cells[stat.key])
                self.fields.append(self.cells[stat.key].field)
            box.addSpacing(px(8))
        self.setLayout(box)

    @property
    def first_field(self) -> QWidget | None:
        """An own game's pools come first, but follow from the stats under them."""
        stats = self.rulebook.stat
        typed = (cell.field for key, cell in self.cells.items() if stats[key].kind != "pool" and not stats[key].derive)
        return next(iter([*(typed if self.rulebook.is_own else ()), *self.fields]), None)

    def show_sheet(self, sheet: Sheet) -> None:
        for cell in self.cells.values():
            cell.show_sheet(sheet)
        for key, lines in self.lists.items():
            lines.show_lines([(item.name, number(item.value), item.tag) for item in sheet.items(key)])
            lines.show_details([sheet.details(key, item) for item in sheet.items(key)])


def _lines_for(stat: Stat, write: Writers) -> Lines:
    columns = (Column(stat.value_label, 56), Column(stat.tag_label, choice_width(stat), stat.options))
    more = More(stat.columns, partial(write.detail, stat.key)) if stat.columns else None
    return Lines(stat.label, columns, partial(write.item, stat.key), [item.name for item in stat.suggestions], more)
