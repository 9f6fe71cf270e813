"""An editor for each kind of setup field. It shows the value in force, and commits what is typed; None clears."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.rules import fields
from storyteller_screen.rules.drafts import plain
from storyteller_screen.rules.field_values import read_value
from storyteller_screen.rules.fields import Slot
from storyteller_screen.rules.setups.places import Place
from storyteller_screen.rules.words import number
from storyteller_screen.rules.world import World
from storyteller_screen.ui.widgets.buttons import Button, Check, pop_menu, with_tick
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit, NumberEdit, OpenCombo
from storyteller_screen.ui.widgets.text import restyle, set_tip
from storyteller_screen.ui.wizard.people import offered, person_named

Commit = Callable[[Any], object]


class Editor:
    """`widget` is what goes in the form."""

    widget: QWidget

    def __init__(self, slot: Slot, campaign: Campaign, world: World, commit: Commit, name: str) -> None:
        self.slot, self._campaign, self._world, self._commit = slot, campaign, world, commit
        self._value: Any = None
        self._typed: bool | None = None
        field = slot.field
        match field:
            case fields.Number() if field.named:
                self.widget = OpenCombo(name, self._commit_text, width=136, keypad=True)
            case fields.Number():
                hint = field.empty if slot.default is None else ""
                self.widget = NumberEdit(name, commit, hint=hint, width=88 if hint else 62)
            case fields.Choice():
                longest = max(map(len, field.options.values()), default=0)
                self.widget = Combo(name, commit, width=min(max(36 + 8 * longest, 76), 210))
            case fields.Flag():
                self.widget = Check(name, commit)
                self.widget.setAccessibleName(name)
            case fields.Who():
                self.widget = OpenCombo(name, self._commit_person, width=136)
            case fields.Conditions():
                self.widget = Button("", self._offer_conditions, name=name)
            case _:
                is_dice = isinstance(field, fields.Dice)
                self.widget = LineEdit(name, self._commit_text, width=80 if is_dice else 170, keypad=is_dice)

    def _commit_text(self, text: str) -> None:
        field = self.slot.field
        if isinstance(field, fields.Number):
            text = text.partition(" · ")[0]
        cleared = not text.strip() and (not isinstance(field, fields.Text) or bool(field.sheet or field.fill))
        self._commit(None if cleared else read_value(self.slot, text))

    def _commit_person(self, text: str) -> None:
        self._commit(plain(person_named(self._campaign, text)) if text.strip() else None)

    def _offer_conditions(self) -> None:
        has: tuple[str, ...] = self._value
        items = [
            (with_tick(condition.name, id_ in has), partial(self._commit, sorted({*has} ^ {id_})))
            for id_, condition in self._world.house.conditions.items()
        ]
        pop_menu(self.widget, [("As on the sheet", partial(self._commit, None)), None, *items])

    def show(self, place: Place, world: World, enabled: bool) -> None:
        field, widget, holder = self.slot.field, self.widget, place.holder
        self._value = value = place.value
        self._world = world
        if isinstance(widget, OpenCombo) and isinstance(field, fields.Number):
            named = {str(figure): f"{number(figure)} · {name}" for figure, name in field.named.items()}
            widget.show_value(named, named.get(str(value), "" if value is None else number(value)))
        elif isinstance(widget, OpenCombo):
            widget.show_value(offered(self._campaign), value.name)
        elif isinstance(widget, Combo) and isinstance(field, fields.Choice):
            widget.show_options(field.options, value)
        elif isinstance(widget, NumberEdit):
            widget.show_number(value)
        elif isinstance(widget, LineEdit):
            widget.show_text(value)
            if isinstance(field, fields.Text) and field.suggest and enabled:
                widget.suggest(field.suggest(self._world, holder) if callable(field.suggest) else field.suggest)
        elif isinstance(widget, Check):
            widget.setChecked(value)
        elif isinstance(widget, Button):
            known = self._world.house.conditions
            widget.set_text(", ".join(known[id_].name for id_ in value if id_ in known) or "None", 20)
        widget.setEnabled(enabled)
        overrides = place.is_typed and bool(place.person and place.person.id)
        if overrides != self._typed:
            self._typed = overrides
            if overrides or widget.property("typed"):
                restyle(widget, "typed", overrides)
            set_tip(widget, "Typed over the sheet. Clear it to use the sheet again." if overrides else field.help)
