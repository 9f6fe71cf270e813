"""A foe in seconds: a name, how many, and the few numbers that the game asks for."""

from PySide6.QtWidgets import QGridLayout

from storyteller_screen.model import foes
from storyteller_screen.model.records import Character
from storyteller_screen.model.views import sheet_of
from storyteller_screen.rules.sheets import Sheet, Stat
from storyteller_screen.ui.desk import Desk
from storyteller_screen.ui.panels.sheet.stats import as_text
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Check
from storyteller_screen.ui.widgets.dialogs import Dialog
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit, NumberEdit
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.text import Label, set_tip

_ACROSS = 3


class FoeForm(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Make a foe", width=460)
        self._campaign, self._rulebook = desk.campaign, desk.campaign.playing
        self.name, self.count = LineEdit("Name", hint="Name"), NumberEdit("How many", hint="1")
        set_tip(self.count, "They join the encounter. With 0, the foe is only kept for reuse.")
        blank = sheet_of(self._campaign, Character(name="", kind="foe"), self._rulebook.id)
        self.fields = {stat.key: _field_for(stat, blank) for stat in self._rulebook.stats if stat.quick}
        self.hidden, self.keep = Check("Hidden from the players"), Check("Keep for reuse", checked=True)
        grid = QGridLayout()
        grid.setSpacing(px(8))
        for place, field in enumerate(self.fields.values()):
            caption = Label(field.accessibleName(), "faint", "small")
            grid.addLayout(column(caption, field, gap=2), *divmod(place, _ACROSS))
            grid.setColumnStretch(place % _ACROSS, 1)
        about = Label(f"{self._rulebook.title}. The rest can go on its sheet later.", "faint", wrap=True)
        naming = row((self.name, 1), Label("How many"), self.count)
        self.present([about, naming, grid, row(self.hidden, self.keep, None)], [("Add", self._add)])
        self.name.setFocus()

    def _add(self) -> None:
        typed = {key: f.key() if isinstance(f, Combo) else f.text() for key, f in self.fields.items()}
        count = 1 if (amount := self.count.value()) is None else amount
        hidden, keep = self.hidden.isChecked(), self.keep.isChecked()
        foes.make(self._campaign, self.name.text(), self._rulebook.id, typed, count, hidden=hidden, keep=keep)


def _field_for(stat: Stat, blank: Sheet) -> LineEdit | Combo:
    """Left alone, it stores nothing, and shows what will stand."""
    usual = as_text(stat, blank.value(stat.key))
    if stat.kind not in ("choice", "flag"):
        return LineEdit(stat.label, hint="computed" if stat.derive else usual)
    options = {"yes": "Yes"} if stat.kind == "flag" else {k: v for k, v in stat.options.items() if v != usual}
    choice = Combo(stat.label)
    choice.show_options({"": usual or "No", **options})
    return choice
