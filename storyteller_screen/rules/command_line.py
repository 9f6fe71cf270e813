"""A draft as the command line writes it: FIELD=VALUE, with a comma between the rows of a column."""

from collections.abc import Sequence

from storyteller_screen.rules.drafts import Draft, read_value
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Setup, Slot, slots


def command_line_names(kind: type[Setup]) -> dict[str, tuple[Slot | None, Slot]]:
    """Each name that can be assigned, with the rows that it is a column of, if any."""
    names: dict[str, tuple[Slot | None, Slot]] = {}
    for slot in slots(kind).values():
        if slot.row is None:
            names[slot.name] = (None, slot)
        else:
            names |= {c.field.column or f"{slot.name}.{c.name}": (slot, c) for c in slots(slot.row).values()}
    return {name: places for name, places in names.items() if not any(s and s.field.hidden for s in places)}


def read_assignments(kind: type[Setup], assignments: Sequence[str]) -> Draft:
    """A draft from words such as "dc=20" and "levels=5,5,4"."""
    names = command_line_names(kind)
    draft: Draft = {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        name = name.strip().lower().replace("-", "_")
        if not equals or name not in names:
            raise Refusal(f"“{assignment}” is not FIELD=VALUE with one of these fields: {', '.join(names)}.")
        rows, slot = names[name]
        if rows is None:
            draft[name] = read_value(slot, text)
            continue
        values = [read_value(slot, each) for each in text.split(",")]
        typed = draft.setdefault(rows.name, [{} for _ in values])
        if len(typed) != len(values):
            raise Refusal(f"{name} lists {len(values)}, but the other lists of {rows.field.label} have {len(typed)}.")
        for row, value in zip(typed, values, strict=True):
            row[slot.name] = value
    return draft
