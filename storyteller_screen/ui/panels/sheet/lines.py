"""A list on a sheet, edited in place. Its last line is blank, for adding; blanking a name removes that line."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from storyteller_screen.model.characters.sheet_edits import details_in_words
from storyteller_screen.rules.sheets import Sheet, Stat
from storyteller_screen.ui.panels.sheet.details import Details
from storyteller_screen.ui.panels.sheet.fields import Steppers, on_enter
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit
from storyteller_screen.ui.widgets.layouts import Scroll, chain_tab_order, column, row
from storyteller_screen.ui.widgets.text import Label

Cells = Sequence[str]
Commit = Callable[[int, Cells], object]

_NESTING = 5  # layouts between a line and its page, each of which asks the next for room


class Column(NamedTuple):
    """One that follows the name. Without a label it is not shown, and its cell is passed on as it was."""

    label: str
    width: int
    options: Mapping[str, str] = {}
    step: Callable[[int, int], object] | None = None  # with a line's place, for its − and +


class More(NamedTuple):
    """The further columns of a list's items, which open under one line at a time."""

    columns: Sequence[Stat]
    write: Callable[[int, str, str], object]  # a line's place, a column's key, and the text


def _bring_into_view(widget: QWidget) -> None:
    """Once what has just been added is laid out. If not all fits, the field that has the keys comes first."""

    def scroll() -> None:
        area = widget.parentWidget()
        while area and not isinstance(area, Scroll):
            area = area.parentWidget()
        if isinstance(area, Scroll) and (page := area.widget()):
            for _ in range(_NESTING):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            for each in (widget, page.focusWidget()):
                if each and (each is widget or widget.isAncestorOf(each)):
                    area.ensureWidgetVisible(each, 0, px(8))

    QTimer.singleShot(0, widget, scroll)


class _Line(QWidget):
    def __init__(self, title: str, columns: Sequence[Column], commit: Commit, at: int) -> None:
        super().__init__()
        self._commit, self._columns = partial(commit, at), columns
        self._cells: Cells = ()
        self.name = LineEdit(f"{title}: name", partial(self._edit, 0), hint="Add…")
        self.fields: dict[int, LineEdit | Combo] = {0: self.name}
        for place, each in enumerate(columns, 1):
            if each.label:
                kind = Combo if each.options else LineEdit
                self.fields[place] = kind(f"{title}: {each.label}", partial(self._edit, place), width=each.width)
        self.go_on_from(self.fields.values())
        self.remove = Button("×", partial(self._edit, 0, ""), "quiet", name="Remove this line")
        self.remove.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.steppers = [Steppers(title, partial(each.step, at)) for each in columns if each.step]
        self.summary = Button("", kind="link")
        self.summary.setProperty("look", "small")
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.summary.setObjectName("summary")
        self.summary.hide()
        self.details: Details | None = None
        others = list(self.fields.values())[1:]
        self.stops: list[QWidget] = [*self.fields.values(), self.summary]
        self.box = column(row((self.name, 1), *self.steppers, *others, (self.summary, 2), self.remove, gap=4), gap=2)
        self.setLayout(self.box)

    def show_cells(self, cells: Cells) -> None:
        self._cells = cells
        for each in (self.remove, self.summary, *self.steppers):
            each.setEnabled(bool(cells[0]))
        for place, field in self.fields.items():
            if isinstance(field, Combo):
                field.show_options({"": "–", **self._columns[place - 1].options}, cells[place])
            else:
                field.show_text(cells[place])

    def _edit(self, place: int, text: str) -> None:
        self._commit([*self._cells[:place], text, *self._cells[place + 1 :]])
        self.show_cells(self._cells)  # even if nothing changed, what was typed gives way to what is stored

    def go_on_from(self, fields: Iterable[QWidget]) -> None:
        for field in fields:
            on_enter(field, self._go_on)

    def _go_on(self) -> None:
        """Enter stops only where words can be typed, so that a list can be typed name after name."""
        for _ in range(len(self.stops) + 1):
            self.focusNextChild()
            if isinstance(reached := self.window().focusWidget(), LineEdit) or not self.isAncestorOf(reached):
                break
        _bring_into_view(reached)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """What was typed is stored first, as that may add the fields that come next."""
        if isinstance(field := self.focusWidget(), LineEdit):
            field.finish()
        return super().focusNextPrevChild(forward)


class Lines(QWidget):
    def __init__(
        self,
        title: str,
        columns: Sequence[Column],
        commit: Commit,
        suggestions: Sequence[str] = (),
        more: More | None = None,
    ) -> None:
        super().__init__()
        self._title, self._columns, self._commit, self._suggestions = title, columns, commit, suggestions
        self.lines: list[_Line] = []
        self._more = more
        self._details: Sequence[Sheet] = ()
        self._open: int | None = None
        self._headings = [(Label(each.label, "faint", "small"), each.width) for each in columns if each.label]
        self._corner = Label()
        headings = [heading for heading, _ in self._headings]
        self._box = column(
            row((Label(title, "faint", "small"), 1), *headings, *([(Label(), 2)] if more else []), self._corner, gap=4),
            gap=3,
        )
        self.setLayout(self._box)
        self._add_line()

    def _add_line(self) -> None:
        line = _Line(self._title, self._columns, self._write, len(self.lines))
        line.summary.action = partial(self._toggle, len(self.lines))
        line.summary.setVisible(self._more is not None)
        line.name.suggest(self._suggestions)
        self._box.addWidget(line)
        self.lines.append(line)
        chain_tab_order([stop for each in self.lines[-2:] for stop in each.stops])

    def _write(self, place: int, cells: Cells) -> None:
        """A new line opens its details, and one that is removed closes them."""
        is_new = place >= len(self._details)
        self._commit(place, cells)
        if is_new or not cells[0].strip():
            self._open_line(place if is_new else None)

    def _toggle(self, place: int) -> None:
        self._open_line(None if self._open == place else place)

    def _open_line(self, place: int | None) -> None:
        self._open = place
        self.show_details(self._details)
        if place is not None and self._more:
            _bring_into_view(self.lines[place])

    def show_details(self, details: Sequence[Sheet]) -> None:
        if (more := self._more) is None:
            return
        self._details = details
        for place, line in enumerate(self.lines):
            opened = place == self._open and place < len(details)
            said = (", ".join(details_in_words(details[place])) or "Details") if place < len(details) else ""
            line.summary.set_text(f"{'▾' if opened else '▸'} {said}" if said else "", 80)
            if opened and line.details is None:
                line.details = Details(more.columns, partial(more.write, place))
                line.box.addWidget(line.details)
                line.stops += line.details.fields.values()
                line.go_on_from(line.details.fields.values())
                chain_tab_order(line.stops)
            if line.details:
                line.details.setVisible(opened)
                if opened:
                    line.details.show_details(details[place])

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
