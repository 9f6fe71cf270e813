"""A foe in seconds: a name, how many, and the few numbers that the game asks for."""

from PySide6.QtWidgets import QGridLayout

from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.characters.sheet_edits import as_text
from storyteller_screen.model.encounter import foes
from storyteller_screen.rules.sheets import Sheet, Stat
from storyteller_screen.rules.words import listed
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Check
from storyteller_screen.ui.widgets.dialogs import Dialog
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit, NumberEdit
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.text import Label, set_tip, shortened

_ACROSS = 3


def arrival_of(joined: list[Character]) -> str:
    return f"In the encounter: {listed([foe.name[:40] + ' (hidden)' * foe.hidden for foe in joined])}."


class FoeForm(Dialog):
    def __init__(self, context: WindowContext, joining: bool = False) -> None:
        """Unless it is `joining` or a fight is being set up or played, a foe is made for later."""
        super().__init__(context.window, "Make a foe", width=460)
        self._context, self._campaign, self._rulebook = context, context.campaign, context.campaign.playing
        self._usual_count = int(joining or bool(self._campaign.encounter.combatants))
        self.name = LineEdit("Name", hint="Name")
        self.count = NumberEdit("How many join now", hint=str(self._usual_count))
        set_tip(self.count, "They join the encounter. With 0, the foe is only kept for reuse.")
        blank = foes.sheet_so_far(self._campaign, self._rulebook.id, {})
        self.fields = {stat.key: _field_for(stat, blank) for stat in self._rulebook.stats if stat.quick}
        self.hidden, self.keep = Check("Hidden from the players"), Check("Keep for reuse", checked=True)
        grid = QGridLayout()
        grid.setSpacing(px(8))
        for place, (key, field) in enumerate(self.fields.items()):
            set_tip(field, self._rulebook.stat[key].help)
            caption = Label(field.accessibleName(), "faint", "small")
            grid.addLayout(column(caption, field, gap=2), *divmod(place, _ACROSS))
            grid.setColumnStretch(place % _ACROSS, 1)
            (field.activated if isinstance(field, Combo) else field.textEdited).connect(self._show_hints)
        about = Label(f"{self._rulebook.title}. The rest can go on its sheet later.", "faint", wrap=True)
        naming = row((self.name, 1), Label("How many join now"), self.count)
        self.dice = Label(tone="accent", wrap=True)
        self._show_hints()
        self.present([about, naming, grid, self.dice, row(self.hidden, self.keep, None)], [("Add", self._add)])
        self.name.setFocus()

    def only_keep(self, name: str) -> None:
        """For a foe that is wanted later, and not in the encounter now."""
        self.name.setText(name)
        self.count.setText("0")
        if name:
            next(iter(self.fields.values()), self.name).setFocus()

    def _typed(self) -> dict[str, str]:
        return {key: field.key() if isinstance(field, Combo) else field.text() for key, field in self.fields.items()}

    def _show_hints(self) -> None:
        """Automatic values, and the dice that the foe will fight with, follow what is typed."""
        sheet = foes.sheet_so_far(self._campaign, self._rulebook.id, self._typed())
        for key, field in self.fields.items():
            if isinstance(field, LineEdit):
                field.setPlaceholderText(as_text(sheet.stats[key], sheet.computed(key)))
        if fighting := self._rulebook.fighting:
            figures = [*((move.name, move.dice) for move in fighting.moves(sheet)), *fighting.defenses(sheet).items()]
            self.dice.setText(" · ".join(f"{name} {dice}" for name, dice in figures if dice))

    def _add(self) -> None:
        count = self._usual_count if (amount := self.count.value()) is None else amount
        hidden, keep = self.hidden.isChecked(), self.keep.isChecked()
        name = self.name.text().strip()
        joined = foes.make(self._campaign, name, self._rulebook.id, self._typed(), count, hidden=hidden, keep=keep)
        kept = f"{shortened(name, 40)} is kept for reuse, in Foes."
        self._context.tell(" ".join([arrival_of(joined)] * bool(joined) + [kept] * keep))


def _field_for(stat: Stat, blank: Sheet) -> LineEdit | Combo:
    """Left alone, it stores nothing, and shows what will stand."""
    usual = as_text(stat, blank.value(stat.key))
    if stat.kind not in ("choice", "flag"):
        return LineEdit(stat.label, hint=usual, keypad=stat.kind != "text")
    options = {"yes": "Yes"} if stat.kind == "flag" else {k: v for k, v in stat.options.items() if v != usual}
    choice = Combo(stat.label)
    choice.show_options({"": usual or "No", **options})
    return choice
