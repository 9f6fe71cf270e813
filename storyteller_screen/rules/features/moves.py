"""A sheet's attacks and abilities: the columns that they have in every game, and what those do."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from storyteller_screen.rules.effects import Afflict
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.sheets import Item, Sheet, Stat
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import folded

ATTACKS = "attacks"
RANGES = {"melee": "Melee", "ranged": "Ranged"}
ON_A_SAVE = {"half": "Half damage", "none": "No damage", "full": "Full damage"}
RANGE = Stat("range", "Range", "choice", "melee", options=RANGES)
_AREA = (
    Stat("area", "Area damage", "dice", help="With dice here, it strikes several targets and makes no attack roll"),
    Stat("save", "Save", "text", help="What the targets of an area effect roll"),
    Stat("dc", "Save against", low=0, help="0 allows no save"),
    Stat("on_save", "On a save", "choice", "half", options=ON_A_SAVE),
)


class Move(Struct, frozen=True):
    """One of a character's attacks or abilities, ready to use."""

    name: str
    dice: str  # as it would be rolled now: "2d8+8"
    typed: Mapping[str, object]  # what it types into the setup
    note: str = ""  # its range, cost and condition, in a few words
    area: bool = False  # it is for the area effect, not the attack
    low_wins: bool = False  # its dice are to be rolled under a number


def attacks_stat(*columns: Stat, paid_in: str, value_label: str = "", group: str = "Combat") -> Stat:
    """The list, with the game's own `columns` first. `paid_in` is the name of what a cost comes off, if anything."""
    cost = (Stat("cost", f"{paid_in} cost", low=0),) if paid_in else ()
    brings = Stat("condition", "Brings", "text", names_condition=True, help="A condition, on a hit or a failed save")
    every = (*columns, *cost, brings, *_AREA)
    return Stat(ATTACKS, "Attacks and abilities", "items", group=group, value_label=value_label, columns=every)


def riders(details: Sheet) -> dict[str, object]:
    """A move's `cost` and `condition`, under the names that an attack's setup and an area effect give them."""
    return {key: details.value(key) for key in ("cost", "condition") if key in details.stats and details.value(key)}


def note_of(details: Sheet, *first: str) -> str:
    cost = f"{details.stats['cost'].label} {details.number('cost')}" if "cost" in riders(details) else ""
    brought = details.house.conditions.get(details.text("condition"))
    return ", ".join(filter(None, (*first, cost, brought.name if brought else details.text("condition"))))


def area_move(item: Item, details: Sheet) -> Move | None:
    """None for an ordinary attack."""
    if not (damage := details.text("area")):
        return None
    save, dc = details.text("save"), details.number("dc") or None
    typed = {"name": item.name, "damage": damage, "save": save, "dc": dc, "on_save": details.text("on_save")}
    note = note_of(details, f"{save or 'save'} {dc}" if dc else "")
    return Move(item.name, damage, typed | riders(details), note, area=True)


def with_weapon(weapon: str, dice: str, note: str, others: Sequence[Move], unnamed: str = "Attack") -> list[Move]:
    """The weapon in hand, other attacks, then area effects. It gives way to a namesake or, unnamed, to any attack."""
    spare = any(not each.area and folded(weapon.strip()) in ("", folded(each.name)) for each in others)
    in_hand = [] if spare else [Move(weapon.strip() or unnamed, dice, {}, note)]
    return sorted((*in_hand, *others), key=lambda each: each.area)


def inflict(table: Table, who: Person, condition: str, source: str) -> None:
    """`condition` is an id or a name. One that the game does not have is only written down."""
    if known := table.house.named(condition):
        table.apply(Afflict(who, known.id, source))
    elif condition.strip():
        table.say(f"{who} is {condition.strip()}", public=who.is_hero)
