"""The parts that people play in a setup, and who is offered for them when a wizard opens."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from storyteller_screen.rules import fields
from storyteller_screen.rules.drafts import Draft, Typed, plain
from storyteller_screen.rules.fields import Pick, Setup, Slot, Who, slots
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.world import World


class Role(NamedTuple):
    """A field for one person, or a group or rows with a `who` of their own."""

    slot: Slot
    who: Who

    @property
    def pick(self) -> Pick:
        return (isinstance(self.slot.field, fields.Nested) and self.slot.field.pick) or self.who.pick

    @property
    def most(self) -> int:
        return self.slot.field.most if isinstance(self.slot.field, fields.Rows) else 1

    @property
    def helps(self) -> bool:
        return isinstance(self.slot.field, fields.Rows) and self.slot.field.helps

    @property
    def _flat_name(self) -> str:
        """Of its one person; none for plain rows."""
        field = self.slot.field
        if not isinstance(field, fields.Nested):
            return self.slot.name
        return field.flat("who") if field.has_flat_names else ""

    @property
    def names(self) -> set[str]:
        """Under which a draft can say who plays it."""
        return {self._flat_name, self.slot.name} - {""}

    def given_to(self, people: Sequence[Person]) -> Draft:
        if self._flat_name and min(len(people), self.most) == 1:
            return {self._flat_name: plain(people[0])}
        return {self.slot.name: [{"who": plain(who)} for who in people[: self.most]]}

    def people_in(self, setup: Setup) -> list[Person]:
        value = getattr(setup, self.slot.name)
        return [row.who for row in value] if self.slot.row else [value.who] if self.slot.group else [value]

    def _typed_in(self, draft: Typed) -> list[Person]:
        rows = draft.get(self.slot.name, ()) if self.slot.row else ()
        typed = [row.get("who") for row in rows if isinstance(row, dict)] or [draft.get(self._flat_name)]
        return [msgspec.convert(who, Person) for who in typed if isinstance(who, dict)]


def roles(kind: type[Setup]) -> list[Role]:
    found = []
    for slot in slots(kind).values():
        member = slot.row or slot.group
        person = slots(member).get("who") if member else slot
        if person and isinstance(person.field, Who) and not (member and "who" in slot.nested.given):
            found.append(Role(slot, person.field))
    return found


def opening(
    kind: type[Setup], world: World, selected: Sequence[Person] = (), typed: Typed | None = None, target: str = ""
) -> Draft:
    """What was typed, and someone for each part that it leaves open. The first part goes to whoever is selected.

    `target` is the id of the first choice for an opponent.
    """
    draft: Draft = plain(typed or {})
    taken: list[Person] = []
    for role in roles(kind):
        if role.names & draft.keys():
            taken += [] if _is_plain_rows(role) else role._typed_in(draft)
        elif role.helps:
            others = able(role, [world.sheet(who) for who in selected if who not in taken])
            draft |= role.given_to([sheet.who for sheet in others]) if others else {}
        elif _is_plain_rows(role):
            draft |= _whole_party(role, world, selected)
        elif people := _offered(role, world, () if taken else selected, taken, target):
            taken += people
            draft |= role.given_to(people)
    return draft


def _is_plain_rows(role: Role) -> bool:
    return bool(role.slot.row) and not role.slot.nested.has_flat_names


def able(role: Role, sheets: Sequence[Sheet | None]) -> list[Sheet]:
    return [sheet for sheet in sheets if sheet and (role.who.able is None or role.who.able(sheet))]


def _whole_party(role: Role, world: World, selected: Sequence[Person]) -> Draft:
    """All the heroes or, if several are selected, those."""
    field = role.slot.field
    heroes = [sheet.who for sheet in able(role, world.heroes())]
    chosen = [who for who in heroes if who in selected]
    if isinstance(field, fields.Rows) and field.party and len(heroes) >= max(field.least, 1):
        return role.given_to(chosen if len(chosen) >= max(field.least, 2) else heroes)
    return {}


def _offered(
    role: Role, world: World, selected: Sequence[Person], taken: Sequence[Person], target: str
) -> list[Person]:
    if role.pick == "nobody":
        return []
    if role.pick == "opponent":
        others = [each for each in world.combatants() if each.who.foe != (bool(taken) and taken[0].foe)]
        sheets = sorted(able(role, others), key=lambda sheet: (sheet.spent, sheet.who.id != target))
        return [sheet.who for sheet in sheets if sheet.who not in taken][:1]

    def fitting(sheets: Sequence[Sheet | None]) -> list[Person]:
        people = [sheet.who for sheet in able(role, sheets)]
        return [who for who in people if who not in taken and (role.pick == "acting" or not who.foe)]

    in_need = [sheet for sheet in world.heroes() if role.who.needs and role.who.needs(sheet)]
    chosen = fitting([world.sheet(who) for who in selected])
    return chosen[: role.most] or fitting([*in_need, world.acting(), *world.heroes()])[:1]
