"""From what was typed to a whole setup, and back.

A draft holds only the fields that the Storyteller typed, as plain JSON values under their flat names. The rest come
from the campaign or from the defaults, so one draft serves a running wizard, a saved setup and the command line.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import structs

from storyteller_screen.rules import fields
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.field_values import checked
from storyteller_screen.rules.fields import Setup, Slot, flat_slots, slots
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.world import World

Draft = dict[str, Any]
Typed = Mapping[str, Any]
S = TypeVar("S", bound=Setup)


def plain(value: object) -> Any:
    """A value as it reads after a trip through JSON."""
    return msgspec.json.decode(msgspec.json.encode(value))


def resolve(kind: type[S], draft: Typed, world: World | None = None, before: S | None = None) -> S:
    """The setup that a draft means now. `before` is the run's last setup, once it has had an answer."""
    return _resolve(kind(), draft, world, before)


def row_for(kind: type[S], who: Person, world: World) -> S:
    """A row with nothing typed but who it is for."""
    return resolve(kind, {"who": plain(who)}, world)


def _resolve(setup: S, draft: Typed, world: World | None, before: Setup | None) -> S:
    """`setup` holds the defaults."""
    before = before if type(before) is type(setup) else None
    for slot in slots(type(setup)).values():
        default, earlier = getattr(setup, slot.name), getattr(before, slot.name, None)
        if slot.group:
            blank = slot.blank_in(setup)
            value: object = _resolve(blank, _member_draft(slot, blank, setup, draft), world, earlier)
        elif slot.row:
            value = _rows(slot, draft, setup, world, earlier)
        elif slot.name in draft:
            value = checked(slot, draft[slot.name])
        elif before is not None and not slot.field.live:
            value = earlier
        elif (value := _from_campaign(slot, setup, world)) is None:
            value = earlier if before is not None and _was_deleted(slot, setup, world) else default
            value = slot.field.usual(setup) if slot.field.usual else value
        if isinstance(value, Person) and world and (sheet := world.sheet(value)):
            value = sheet.who
        if value is not default:
            setup = structs.replace(setup, **{slot.name: value})
    return setup


def _member_draft(slot: Slot, blank: Setup, holder: Setup, draft: Typed, row: Typed | None = None) -> Draft:
    """What is typed for one member: under the holder's flat names, then in its own row, and last what it is given."""
    field = slot.nested
    names = flat_slots(type(blank)) if field.has_flat_names else ()
    typed = {name: draft[outer] for name in names if (outer := field.flat(name)) in draft}
    return typed | dict(row or {}) | {name: plain(give(holder)) for name, give in field.given.items()}


def _typed_rows(slot: Slot, draft: Typed) -> list[Typed]:
    field, typed = slot.field, draft.get(slot.name, [{}])
    assert isinstance(field, fields.Rows)
    if not isinstance(typed, list | tuple) or not all(isinstance(each, dict) for each in typed):
        raise Refusal(f"{field.label} must be a list.")
    if not field.least <= len(typed) <= field.most:
        raise Refusal(f"{field.label} takes a list of {field.least} to {field.most}, not {len(typed)}.")
    return list(typed)


def _rows(slot: Slot, draft: Typed, setup: Setup, world: World | None, earlier: Any) -> tuple[Setup, ...]:
    field, blank = slot.nested, slot.blank_in(setup)
    if slot.name not in draft and not field.has_flat_names:
        if earlier is not None and not field.live:
            return tuple(earlier)
        filled = field.fill(world, setup) if field.fill and world else None
        untyped = filled if isinstance(filled, tuple) else _usual_rows(slot, blank, world, earlier)
        return tuple(_given(slot, setup, row) for row in untyped)
    rows: list[Setup] = []
    typed_rows = _typed_rows(slot, draft)
    for index, row in enumerate(typed_rows):
        typed = _member_draft(slot, blank, setup, draft, row)
        if rows and field.has_flat_names:
            typed = _shared(rows[0]) | typed
        made = _resolve(blank, typed, world, earlier[index] if earlier and index < len(earlier) else None)
        stand_in = "who" not in typed and (len(typed_rows) > 1 or not field.has_flat_names)
        if stand_in and isinstance(who := getattr(made, "who", None), Person) and who.name and not who.id:
            made = structs.replace(made, who=structs.replace(who, name=f"{who.name} {index + 1}"))
        rows.append(made)
    return tuple(rows)


def _usual_rows(slot: Slot, blank: Setup, world: World | None, earlier: Any) -> tuple[Setup, ...]:
    """A party that is made up is for the command line. A campaign without heroes gets the fewest blank rows."""
    field = slot.field
    if world and isinstance(field, fields.Rows) and field.party:
        return (blank,) * field.least if earlier is None else tuple(earlier)
    return tuple(slot.default)


def _given(slot: Slot, holder: Setup, row: Setup) -> Setup:
    """A row that nobody typed still gets what its holder gives."""
    return structs.replace(row, **{name: give(holder) for name, give in slot.nested.given.items()})


def _shared(first: Setup) -> Draft:
    """The rest of a party follow its first member in these fields."""
    return {name: plain(getattr(first, name)) for name, slot in slots(type(first)).items() if slot.field.shared}


def _was_deleted(slot: Slot, setup: Setup, world: World | None) -> bool:
    who = getattr(setup, slot.field.of, None)
    return isinstance(who, Person) and bool(who.id) and (world is None or world.sheet(who) is None)


def _from_campaign(slot: Slot, setup: Setup, world: World | None) -> object:
    field = slot.field
    if world is None or not field.reads_campaign:
        return None
    who = getattr(setup, field.of, None)
    sheet = world.sheet(who) if isinstance(who, Person) else None
    value: object = None
    if field.fill:
        value = field.fill(world, setup)
    elif sheet and isinstance(field, fields.Conditions):
        value = sheet.conditions
    elif sheet and field.sheet:
        value = sheet.value(field.sheet) if isinstance(field.sheet, str) else field.sheet(sheet)
    if isinstance(field, fields.Number) and isinstance(value, int):
        return max(field.low, min(field.high, value))
    if isinstance(field, fields.Choice) and value not in field.options:
        return None
    return None if isinstance(field, fields.Dice) and not value else value


def as_draft(setup: Setup) -> Draft:
    """With every field typed. A run keeps its last setup in this form."""
    flat: Draft = {}
    own: Draft = {}
    for slot in slots(type(setup)).values():
        value = getattr(setup, slot.name)
        if slot.group:
            typed, field = as_draft(value).items(), slot.nested
            flat |= {field.flat(name): each for name, each in typed if name not in field.given}
        else:
            own[slot.name] = [as_draft(row) for row in value] if slot.row else value
    return dict(plain(flat | own))


def restored(kind: type[S], stored: Typed) -> S:
    """From `as_draft`, whatever today's limits are. Raises `msgspec.ValidationError` if a field has another type."""
    return _restored(kind(), stored)


def _restored(setup: S, stored: Typed) -> S:
    for slot in slots(type(setup)).values():
        if slot.group:
            blank = slot.blank_in(setup)
            value: object = _restored(blank, _member_draft(slot, blank, setup, stored))
        elif slot.row and (slot.name in stored or slot.nested.has_flat_names):
            blank, rows = slot.blank_in(setup), msgspec.convert(stored.get(slot.name, [{}]), list[Draft])
            value = tuple(_restored(blank, _member_draft(slot, blank, setup, stored, row)) for row in rows)
        elif slot.name in stored:
            value = msgspec.convert(stored[slot.name], slot.kind)
        else:
            continue
        setup = structs.replace(setup, **{slot.name: value})
    return setup
