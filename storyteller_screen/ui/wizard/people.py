"""Choosing who takes part: by a typed name, or with a chip for each."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import actors
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.campaign.retelling import people_in
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.model.search.targets import Cast
from storyteller_screen.rules.drafts import Draft
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Rows, Who, slots
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.setups.places import Place
from storyteller_screen.rules.setups.roles import Role, able
from storyteller_screen.rules.words import folded
from storyteller_screen.rules.world import World
from storyteller_screen.ui.widgets.buttons import Chip, ChipRow, pop_menu
from storyteller_screen.ui.widgets.dialogs import ask_text
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.layouts import row
from storyteller_screen.ui.widgets.text import set_tip, shortened

_MOST_OFFERED = 60  # characters in a list; any other can be typed
_MOST_CHIPS = 8  # for those who are not taking part


def _characters(campaign: Campaign) -> list[Character]:
    fighting = {combatant.id for combatant in campaign.encounter.combatants}
    return sorted(actors(campaign), key=lambda each: (each.kind != "hero", each.id not in fighting))


def offered(campaign: Campaign) -> dict[str, str]:
    return {each.id: each.name for each in _characters(campaign)[:_MOST_OFFERED]}


def person_named(campaign: Campaign, text: str) -> Person:
    """From an id, a character's name or its start, or else just a name."""
    people, word = _characters(campaign), folded(text.strip())
    exact = [each for each in people if text == each.id or word == folded(each.name)]
    found = exact[:1] or [each for each in people if word and folded(each.name).startswith(word)]
    if len(found) == 1:
        return found[0].who
    if re.fullmatch(r"[\d\s,=+-]*", word):
        raise Refusal(f"“{shortened(text.strip(), 20)}” is not a name. Dice go in the prompt’s box: Esc goes there.")
    return Person(text.strip())


def role_of(rows: Place) -> Role | None:
    person = slots(rows.slot.row).get("who") if rows.slot.row else None
    given = "who" in rows.slot.nested.given
    return Role(rows.slot, person.field) if person and isinstance(person.field, Who) and not given else None


def _side_for(role: Role, world: World) -> list[Person]:
    """Those who usually play this part."""
    foes = [sheet for sheet in world.combatants() if sheet.who.foe]
    return [sheet.who for sheet in able(role, foes if role.pick == "opponent" else world.heroes())]


def new_row(rows: Place, role: Role, now: RunView) -> Draft | None:
    """It is for someone absent or, where rows may repeat people, the next in turn. None if a name must be asked."""
    field, side, listed = rows.slot.field, _side_for(role, now.world), role.people_in(rows.holder)
    assert isinstance(field, Rows)
    absent = [who for who in side if who not in (listed if field.party else [*people_in(now.setup)])]
    if absent or not (side and (field.repeats or field.grows)):
        return {"who": absent[0]} if absent else None
    if field.another:
        return dict(field.another(rows.value))
    return {"who": side[(side.index(listed[-1]) + 1) % len(side)] if listed and listed[-1] in side else side[0]}


class PeopleEditor:
    """A chip for each, which switches them in or out, and a box for names."""

    def __init__(
        self, place: Place, campaign: Campaign, commit: Callable[[Sequence[Person]], object], name: str
    ) -> None:
        self.slot, self._campaign, self._commit = place.slot, campaign, commit
        self._present: list[Person] = []
        self._side: list[Person] = []
        self._alone = False  # there is room for one only, so whoever is chosen takes that place
        self.widget = LineEdit(name, self._commit_names, hint="names, or all", width=104)
        set_tip(self.widget, "“mi or” is Mira and Oren, “all” is everyone, and “+guard” adds one.")
        self.chips = ChipRow()
        self.whole = QWidget()
        self.whole.setLayout(row(self.widget, (self.chips, 1)))

    def show(self, place: Place, world: World, enabled: bool) -> None:
        role = role_of(place)
        assert role
        self._present = present = [who for who in role.people_in(place.holder) if who.id or who.name]
        self._side = side = _side_for(role, world)
        everyone = dict.fromkeys([*(who for n, who in enumerate(side) if n < _MOST_CHIPS or who in present), *present])
        chips = [Chip(shortened(who.name, 16), partial(self._switch, who), checked=who in present) for who in everyone]
        self._alone = role.most == 1
        if len(side) > 1 and not self._alone:
            chips.append(Chip("All", partial(self._commit, side[: role.most]), "offer"))
        others = Chip("Other…" if self._alone else "+", self._offer_others, "offer", "Anyone else")
        self.chips.show_chips([*chips, others])
        self.widget.setPlaceholderText("a name" if self._alone else "names, or all")
        for button in self.chips.buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.whole.setEnabled(enabled)

    def _switch(self, who: Person) -> None:
        if who not in self._present:
            self._add(who)
        else:
            self._commit([each for each in self._present if each != who])

    def _add(self, *people: Person) -> None:
        """A name that only stood in for somebody gives way."""
        blank = self.slot.default[0].who.name if self.slot.default else ""
        kept = [who for who in self._present if who.id or who.name != blank]
        self._commit(people if self._alone else [*kept, *people])

    def _offer_others(self) -> None:
        others = [each.who for each in _characters(self._campaign) if each.who not in (*self._present, *self._side)]
        by_name = partial(ask_text, self.widget, "Who else?", "Add", lambda text: self._add(*self._named(text)))
        items = [(who.name, partial(self._add, who)) for who in others[:_MOST_OFFERED]]
        pop_menu(self.chips, [*items, ("Type a name…", by_name)])

    def _commit_names(self, text: str) -> None:
        if (text := text.strip()).startswith("+"):
            self._add(*self._named(text[1:]))
        elif text:
            self._commit(self._named(text))
        self.widget.show_text("")

    def _named(self, text: str) -> list[Person]:
        if folded(text) == "all":
            return self._side
        cast = Cast(self._campaign)
        for reading in (text, ",".join(text.split())):
            if groups := cast.meant_by(reading):
                return [each.who for each in groups[0]]
        foe = self.slot.nested.pick == "opponent"
        named = [person_named(self._campaign, name) for name in re.split(",| and ", text) if name.strip()]
        return [who if who.id else Person(who.name, foe=foe) for who in named]
