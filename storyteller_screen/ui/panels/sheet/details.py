"""The columns of one line of a list, such as an attack's dice, range, cost and condition."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from storyteller_screen.model.characters.sheet_edits import as_text, options_of
from storyteller_screen.rules.sheets import Sheet, Stat
from storyteller_screen.ui.panels.sheet.fields import choice_width, text_width
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Check
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit
from storyteller_screen.ui.widgets.layouts import Flow, column, holding
from storyteller_screen.ui.widgets.text import Label, set_tip

_WIDTHS = {"number": 64, "dice": 84, "text": 110}


class Details(QWidget):
    def __init__(self, columns: Sequence[Stat], write: Callable[[str, str], object]) -> None:
        super().__init__()
        self.fields = {stat.key: _field_for(stat, partial(write, stat.key)) for stat in columns}
        flow = Flow(self, gap=8)
        for stat in columns:
            caption = Label("" if stat.kind == "flag" else stat.label, "faint", "small")
            flow.addWidget(cell := holding(column(caption, self.fields[stat.key], gap=1)))
            set_tip(cell, stat.help)
            self.fields[stat.key].setAccessibleDescription(stat.help)
        self.setContentsMargins(px(14), 0, 0, px(6))

    def show_details(self, details: Sheet) -> None:
        """A field that is left alone shows, faintly, what stands."""
        for key, field in self.fields.items():
            stat = details.stats[key]
            if isinstance(field, Check):
                field.setChecked(details.flag(key))
            elif isinstance(field, Combo):
                chosen, options = details.text(key), options_of(stat, details)
                unlisted = {} if chosen in options else {chosen: chosen or "None"}
                field.show_options({**({"": "None"} if stat.names_condition else {}), **unlisted, **options}, chosen)
            else:
                field.setPlaceholderText(as_text(stat, details.computed(key)))
                field.show_text(as_text(stat, details.stored[key]) if key in details.stored else "")


def _field_for(stat: Stat, write: Callable[[str], object]) -> LineEdit | Combo | Check:
    if stat.kind == "flag":
        return Check(stat.label, lambda ticked: write("yes" if ticked else ""))
    if stat.kind == "choice" or stat.names_condition:
        return Combo(stat.label, write, width=choice_width(stat))
    return LineEdit(
        stat.label, write, width=max(_WIDTHS[stat.kind], text_width(stat.label)), keypad=stat.kind != "text"
    )
