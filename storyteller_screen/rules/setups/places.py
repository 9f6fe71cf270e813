"""Each field of a setup where it stands among groups and rows, and what typing into it does to the draft."""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from msgspec import structs

from storyteller_screen.rules import fields
from storyteller_screen.rules.drafts import Draft, Typed, as_draft, plain
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Setup, Slot, flat_slots, slots
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Person

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class _Holder:
    """A setup, a group's member or a row, and the part of the draft that speaks of it."""

    setup: Setup
    before: Setup | None
    draft: Draft  # the whole one
    typed: Typed
    reach: Callable[[Draft], Draft]  # finds `typed` in a copy of the draft
    name_of: Callable[[str], str] = str
    given: Collection[str] = ()
    path: Path = ()
    owner: "Place | None" = None
    unlocked: bool = False  # everything in it can be edited in mid-run


@dataclass(frozen=True, eq=False)
class Place:
    slot: Slot
    _in: _Holder

    @property
    def holder(self) -> Setup:
        return self._in.setup

    @property
    def owner(self) -> "Place | None":
        """The group or the rows that it is part of."""
        return self._in.owner

    @property
    def path(self) -> Path:
        """The same from one draft to the next: ("rollers", 1, "level")."""
        return (*self._in.path, self.slot.name)

    @property
    def name(self) -> str:
        """In the draft, or in its row of it."""
        return self._in.name_of(self.slot.name)

    @property
    def value(self) -> Any:
        return getattr(self.holder, self.slot.name)

    @property
    def is_typed(self) -> bool:
        return self.name in self._in.typed

    @property
    def person(self) -> Person | None:
        """Whose sheet it is read from, if anyone's."""
        who = getattr(self.holder, self.slot.field.of, None)
        return who if isinstance(who, Person) and self.slot.field.reads_campaign else None

    @property
    def is_open(self) -> bool:
        """It can be edited now: the run has not begun, or the field allows it in mid-run."""
        return self._in.unlocked or self.slot.field.anytime

    def applies(self, house: House) -> bool:
        return self.slot.field.applies(self.holder, house) and (self.owner is None or self.owner.applies(house))

    def with_value(self, value: Any) -> Draft:
        """The draft with this typed here. None clears it."""
        draft = deepcopy(self._in.draft)
        typed = self._in.reach(draft)
        for name in (self.name, *self._outdated_by(value)):
            typed.pop(name, None)
        if value is not None:
            typed[self.name] = plain(value)
        return draft

    def _outdated_by(self, value: Any) -> Iterator[str]:
        """A choice that picks what kind of thing a group is drops what was typed for the old kind."""
        own = slots(type(self.holder))
        for slot in own.values():
            if isinstance(slot.field, fields.Group) and slot.field.kind and isinstance(self.slot.field, fields.Choice):
                old = type(getattr(self.holder, slot.name))
                if value is None or slot.field.kind(structs.replace(self.holder, **{self.slot.name: value})) != old:
                    names = map(slot.field.flat, flat_slots(old))
                    yield from (self._in.name_of(name) for name in names if name not in own)

    @cached_property
    def members(self) -> list[list["Place"]]:
        """The fields of each row, or of a group's one member. None for a plain field."""
        if self.slot.group:
            return [_places(self._flat_member(self.value, self._earlier, self.path))]
        return [_places(self._row(index)) for index in range(len(self.value))] if self.slot.row else []

    @property
    def for_all(self) -> list["Place"]:
        """A party's fields under their flat names, which speak for every member who has no value of their own."""
        return _places(self._flat_member(self.value[0], None, self.path)) if self._is_party else []

    @property
    def _is_party(self) -> bool:
        return isinstance(self.slot.field, fields.Party)

    @property
    def _earlier(self) -> Any:
        return getattr(self._in.before, self.slot.name, None)

    def _flat_member(self, member: Setup, before: Setup | None, path: Path) -> _Holder:
        field, outer = self.slot.nested, self._in
        passed_down = [name for name in flat_slots(type(member)) if field.flat(name) in outer.given]
        return replace(
            outer,
            setup=member,
            before=before,
            name_of=lambda name: outer.name_of(field.flat(name)),
            given=(*field.given, *passed_down),
            path=path,
            owner=self,
            unlocked=self.is_open,
        )

    def _row(self, index: int) -> _Holder:
        row, path = self.value[index], (*self.path, index)
        before = self._earlier[index] if index < self._rows_played else None
        if self._is_party and not self.is_typed:
            return self._flat_member(row, before, path)
        typed = self._in.typed[self.name][index] if self.is_typed else {}
        given, unlocked = self.slot.nested.given, self.is_open or before is None
        return _Holder(
            row, before, self._in.draft, typed, lambda d: self._typed_rows(d)[index], str, given, path, self, unlocked
        )

    @property
    def _rows_played(self) -> int:
        return len(self._earlier or ())

    def _typed_rows(self, draft: Draft) -> list[Draft]:
        """These rows in a draft that is being edited, typed out if they were not."""
        typed = self._in.reach(draft)
        if self.name not in typed and self._is_party:
            own = [each for each in self.for_all if each.is_typed and not each.slot.field.shared]
            typed[self.name] = [{each.slot.name: typed.pop(each.name) for each in own}]
        elif self.name not in typed:
            typed[self.name] = [_set_apart(row, self.slot.blank_in(self.holder)) for row in self.value]
        rows: list[Draft] = typed[self.name]
        return rows

    @property
    def can_add(self) -> bool:
        field = self.slot.field
        if not isinstance(field, fields.Rows) or (self._is_party and field.flat("who") in self._in.given):
            return False
        return (self.is_open or field.grows) and len(self.value) < field.most

    def can_remove(self, index: int) -> bool:
        field = self.slot.field
        return isinstance(field, fields.Rows) and len(self.value) > field.least and index >= self._rows_played

    def with_row(self, typed: Typed) -> Draft:
        self._typed_rows(draft := deepcopy(self._in.draft)).append(plain(typed))
        return draft

    def with_people(self, people: Sequence[Person]) -> Draft:
        """With a row for each of them. Whoever had one keeps what was typed in it."""
        rows = self._typed_rows(draft := deepcopy(self._in.draft))
        had = {row.who.identity: typed for row, typed in zip(self.value, rows, strict=True)}
        rows[:] = [had.get(who.identity, {}) | {"who": plain(who)} for who in people]
        return draft

    def without_row(self, index: int) -> Draft:
        del self._typed_rows(draft := deepcopy(self._in.draft))[index]
        return draft


def _set_apart(row: Setup, blank: Setup) -> Draft:
    """Whose row it is and what makes it differ from a blank one, leaving out what a character's sheet says anyway."""
    usual, read = as_draft(blank), {each.name for each in every_field(row, {}) if each.person and each.person.id}
    usual.pop("who", None)
    return {name: value for name, value in as_draft(row).items() if value != usual.get(name) and name not in read}


def _places(holder: _Holder) -> list[Place]:
    return [Place(slot, holder) for slot in slots(type(holder.setup)).values() if slot.name not in holder.given]


def places(setup: Setup, draft: Draft, before: Setup | None = None) -> list[Place]:
    """The setup's own fields. `before` is the run's last setup, once it has had an answer."""
    return _places(_Holder(setup, before, draft, draft, lambda whole: whole, unlocked=before is None))


def every(outermost: Sequence[Place]) -> Iterator[Place]:
    """Those, and all within them."""
    for place in outermost:
        yield place
        for member in place.members:
            yield from every(member)


def every_field(setup: Setup, draft: Draft, before: Setup | None = None) -> list[Place]:
    """Without the groups and rows themselves."""
    return [each for each in every(places(setup, draft, before)) if not isinstance(each.slot.field, fields.Nested)]


def with_typed(setup: Setup, draft: Draft, wanted: Callable[[Place], bool]) -> Draft:
    """The draft, with the present values of some fields typed in. Rows that are filled as a whole stay untyped."""
    draft = deepcopy(draft)
    for place in every_field(setup, draft):
        if wanted(place) and not place.is_typed and _can_be_typed(place):
            place._in.reach(draft)[place.name] = plain(place.value)
    return draft


def _can_be_typed(place: Place) -> bool:
    owner = place.owner
    return owner is None or ((owner.is_typed or owner.slot.nested.has_flat_names) and _can_be_typed(owner))


def check_edit(old: Sequence[Place], new: Sequence[Place], *, mid_step: bool) -> None:
    """Refuse an edit in mid-run that touches what is fixed by then."""
    was = {place.path: place for place in every(old)}
    for place in every(new):
        before, field = was.get(place.path), place.slot.field
        if before is None or place.slot.group or before.value == place.value:
            continue
        if place.slot.row:
            more, lost = len(place.value) > len(before.value), len(place.value) < place._rows_played
            if more and mid_step and isinstance(field, fields.Rows) and field.grows:
                raise Refusal(f"Answer the open question first, then add the {field.noun}.")
            fixed = lost or (more and not before.can_add)
        else:
            fixed = not place.is_open and (place.is_typed or before.is_typed)
        if fixed:
            raise Refusal(f"{field.label} is fixed once the run has begun. Go back to its start to change it.")
