"""The Tables panel: choose a table, roll or type the dice, and see the row lit."""

from functools import partial

from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence

from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.own_tables import OwnTable, TableRow, problems
from storyteller_screen.model.campaign.records import Drawn, Encounter, Line, StoredTable
from storyteller_screen.model.library import tables
from storyteller_screen.model.prepared import beginning
from storyteller_screen.rules.words import name_key
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.tables.rows import TableRows, fits_a_page, page_html, results_html
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.widgets.buttons import Action, Button, Chip, ChipRow, MenuItem, pop_menu
from storyteller_screen.ui.widgets.dialogs import ask_file, ask_text
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit, NumberEdit
from storyteller_screen.ui.widgets.keys import ARROWS, intercept_keys
from storyteller_screen.ui.widgets.layouts import column, holding, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.page import Page, ShortPage, with_dice
from storyteller_screen.ui.widgets.speech import Topic, give_topics
from storyteller_screen.ui.widgets.text import Label, set_tip, shortened

TABLE_FILES = "Tables (*.csv *.tsv *.xlsx *.md *.txt *.json *.table);;All files (*)"
_EMPTY = "No tables yet. Copy one from a spreadsheet, a PDF or a web page and paste it, or drop a file on the window."


class TablesPanel(Panel):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.table: OwnTable | None = None
        self._wanted = ""
        self._rolled: tables.Rolled | None = None
        self._public = False
        self.chooser = Combo("Table", self.open_table)
        self._more = Button("⋯", self._open_menu, "quiet", name="Edit, add or import tables")
        self.faces = LineEdit("Real dice, if you roll them", keypad=True)
        self.modifier = NumberEdit("Modifier to this roll", hint="+0", width=40)
        self.times = NumberEdit("How many times to roll", hint="×1", width=40)
        self._roll = Button("Roll", self.roll)
        self._roller = holding(row((self.faces, 1), self.modifier, self.times, self._roll, gap=4))
        self._manner = Label(tone="faint", look="small")
        self.reset = Button("Reset", self._put_back, "link", name="Put back the rows that have been drawn")
        self._manner_row = holding(row((self._manner, 1), self.reset, gap=0))
        self._trouble = Label(tone="bad", look="small")
        self._mender = holding(row((self._trouble, 1), Button("Mend…", self._edit, "link"), gap=0))
        self.result = ShortPage("Result", context.open)
        self.fights = ChipRow()
        self.rows = TableRows()
        self.page = Page("Reference page", context.open)
        self._first = ChipRow()
        self._empty = holding(column(Label(_EMPTY, "faint", wrap=True), self._first, None))
        self._head = holding(row((self.chooser, 1), self._more, gap=2))
        parts = (
            self._head,
            self._roller,
            self._manner_row,
            self._mender,
            self.result,
            self.fights,
            (self.rows, 1),
            (self.page, 1),
            (self._empty, 1),
        )
        self.setLayout(column(*parts, gap=4, margin=6))
        self._first.show_chips([Chip(text, action, "plain") for text, action in self._ways_in()])
        self.rows.opened.connect(self._read_row)
        for field in (self.faces, self.modifier, self.times):
            field.returnPressed.connect(self._roll.click)
        for widget in (self.faces, self.rows, self.page, self.chooser):
            intercept_keys(widget, self._takes_paste)
        intercept_keys(self.faces, self._steps_to_another_table)
        give_topics(self.faces, lambda: [Topic(self.chooser.key(), self.chooser.currentText())])

    def cares_about(self, changed: Changed) -> bool:
        rolled = self._rolled
        if rolled and self.fights.isVisibleTo(self) and changed.touches(Encounter):  # Begin becomes Reinforce
            return True
        lines = rolled.lines if rolled else ()
        return changed.touches(StoredTable, Drawn) or any(edit.record.id in lines for edit in changed.edits)

    def refresh(self) -> None:
        stored = sorted((each.table for each in self.campaign.all(StoredTable)), key=lambda t: name_key(t.name))
        table = next((each for each in stored if each.id == self._wanted), stored[0] if stored else None)
        self.chooser.show_options({each.id: each.name for each in stored}, table.id if table else "")
        if table is None or table is not self.table:
            self._show_table(table)
        if table and fits_a_page(table):
            self.page.show_html(page_html(table), keep_place=True)
        self._show_manner(table)
        self._show_result()

    def _show_table(self, table: OwnTable | None) -> None:
        had_focus = self.isAncestorOf(self.window().focusWidget())
        if not (table and self.table and table.id == self.table.id):
            self._set_public(False)  # else another table's roll could reach the players unawares
        self.table = table
        rolls, paged = bool(table and table.die), bool(table and fits_a_page(table))
        faults = problems(table) if table else []
        self._empty.setVisible(table is None)
        self._head.setVisible(table is not None)
        self._roller.setVisible(rolls)
        self._mender.setVisible(bool(faults))
        self.page.setVisible(paged)
        self.rows.setVisible(table is not None and not paged)
        self._trouble.setText(" ".join(faults))
        set_tip(self._trouble, "\n".join(faults))
        if table and not paged:
            self.rows.show_table(table)
        if table and rolls:
            self.faces.setPlaceholderText(f"Real {table.die}" + " for each column" * table.per_column)
        self.first_focus = self.faces if rolls else self.chooser if table else self._first.buttons[0]
        if had_focus and not self.chooser.hasFocus():
            self.setFocus()

    def _show_result(self) -> None:
        rolled = self._rolled
        line = self.campaign.get(Line, rolled.lines[0]) if rolled else None
        results = rolled.results if rolled and line and not line.undone and rolled.table is self.table else ()
        if results:
            self.result.say(results_html(results))
        else:
            self.result.hide()
        self.rows.light([row for result in results for row in result.rows])
        offers = [offer for result in results for offer in beginning.offers_in(self.campaign, result.linked)]
        verb = beginning.verb(self.campaign)
        self.fights.show_chips([Chip(f"{verb}: {words}", partial(self.context.open, link)) for words, link in offers])
        self.fights.setVisible(bool(offers))

    def _show_manner(self, table: OwnTable | None) -> None:
        drawn = tables.drawn(self.campaign, table.id) if table else set()
        left = [tables.left_in(self.campaign, table)] if table and table.no_repeats else []
        self._manner.setText(" · ".join([*table.manner, *left]).capitalize() if table else "")
        self._manner_row.setVisible(bool(table and table.manner))
        self.reset.setVisible(bool(drawn))
        self.rows.show_drawn(drawn)

    def _put_back(self) -> None:
        if self.table:
            self.faces.setFocus()
            tables.put_back(self.campaign, self.table.id)

    def _read_row(self, chosen: TableRow) -> None:
        self.result.say(with_dice(chosen.text[:5000]))

    def open_table(self, id_: str) -> None:
        self._wanted = tables.find(self.campaign, id_).id
        self.faces.clear()
        self.modifier.clear()
        self.times.clear()
        self.invalidate()

    def roll_table(self, target: str) -> None:
        """`ID`, or `ID/TIMES`. A reference page is only shown."""
        id_, _, times = target.partition("/")
        self.open_table(id_)
        self.times.setText(times)
        if tables.find(self.campaign, id_).die:
            self._roll_on(id_)

    def roll(self) -> None:
        if self.table:
            self._roll_on(self.table.id)

    def _roll_on(self, id_: str) -> None:
        typed, modifier = self.faces.text(), self.modifier.value() or 0
        times = 1 if (asked := self.times.value()) is None else asked
        public = self._public and self.table is not None and self.table.id == id_
        self.faces.selectAll()
        self._rolled = tables.roll(self.campaign, id_, typed, modifier, public=public, times=times)
        self.context.cards.light_rolled(self._rolled)
        self.faces.clear()
        self.modifier.clear()
        self.times.clear()
        self._show_result()

    def _ways_in(self) -> list[tuple[str, Action]]:
        return [("Paste a table…", self.paste), ("Type a new table…", self.ask_typed), ("Import…", self.ask_file)]

    def _open_menu(self) -> None:
        if table := self.table:
            rename = partial(tables.rename, self.campaign, table.id)
            own: list[MenuItem | None] = [
                ("Edit…", self._edit),
                ("Rename…", partial(ask_text, self, "Rename the table", "Rename", rename, table.name)),
                ("Keep on the Screen", partial(self.context.open, f"keep:table:{table.id}")),
                ("Delete", partial(self._delete, table)),
                None,
                ("Roll in secret" if self._public else "Roll openly", partial(self._set_public, not self._public)),
                None,
            ]
            pop_menu(self._more, [*own, *self._ways_in()])

    def _set_public(self, public: bool) -> None:
        self._public = public
        self._roll.set_text("Openly" if self._public else "Roll")
        self._roll.setAccessibleName("Roll openly" if self._public else "Roll in secret")

    def _delete(self, table: OwnTable) -> None:
        tables.delete(self.campaign, table.id)
        self.context.tell(f"Deleted {shortened(table.name)}. {key_name('Undo')} brings it back.")

    def _edit(self) -> None:
        from storyteller_screen.ui.panels.tables.dialogs import edit_table

        if self.table:
            edit_table(self.context, self.table)

    def paste(self) -> None:
        from storyteller_screen.ui.panels.tables.dialogs import preview_pasted

        text = QGuiApplication.clipboard().text()
        if text.strip():
            preview_pasted(self.context, text)
        else:
            self.ask_typed()

    def ask_typed(self) -> None:
        from storyteller_screen.ui.panels.tables.dialogs import ask_typed

        ask_typed(self.context)

    def ask_file(self) -> None:
        from storyteller_screen.ui.panels.tables.dialogs import preview_file

        ask_file(self.context.window, "Import tables", TABLE_FILES, partial(preview_file, self.context))

    def _steps_to_another_table(self, event: QKeyEvent) -> bool:
        if step := ARROWS.get(event.key()):
            self.chooser.setCurrentIndex((self.chooser.currentIndex() + step) % max(1, self.chooser.count()))
            attempt(self, partial(self.open_table, self.chooser.key()))
        return bool(step)

    def _takes_paste(self, event: QKeyEvent) -> bool:
        """One pasted line in the field is dice."""
        if not event.matches(QKeySequence.StandardKey.Paste):
            return False
        if self.faces.hasFocus() and "\n" not in QGuiApplication.clipboard().text().strip():
            return False
        attempt(self, self.paste)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._takes_paste(event):
            super().keyPressEvent(event)
