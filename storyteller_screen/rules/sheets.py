"""What a rulebook declares about a character, and a character read through that declaration."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Modifier, Person


class Item(Struct, frozen=True, omit_defaults=True):
    """One line of a list on a sheet: a skill, a focus, a relationship."""

    name: str
    value: int = 0
    tag: str = ""
    details: tuple[tuple[str, bool | int | str], ...] = ()  # by the keys of its list's `columns`; only what was typed


Value = bool | int | str | tuple[Item, ...]


class Stat(Struct, frozen=True):
    """One field of a sheet.

    A value that is not stored comes from `derive`, or else from `default`; storing one overrides both.
    A pool runs from `low` to the stat named by `cap`, and is full until something is stored.
    """

    key: str
    label: str
    kind: Literal["number", "pool", "text", "dice", "choice", "flag", "items"] = "number"
    default: Value = 0
    group: str = ""
    derive: Callable[[Sheet], Value] | None = None
    starting: bool = False  # `derive` gives only a first value, so typing another overrides nothing
    help: str = ""  # for a derived value, its formula in words
    low: int = -9999
    cap: str = ""
    starts_full: bool = True  # otherwise a pool starts at `default`, or at its cap if that is less
    sinks: bool = False  # a pool that may fall below `low` while its owner is in the encounter
    overflows: bool = False  # a pool that may stand above its cap
    options: Mapping[str, str] = {}  # a choice's options, or the tags that items may carry
    suggestions: tuple[Item, ...] = ()  # items that the book names
    columns: tuple[Stat, ...] = ()  # what else each item has: numbers, texts, dice, choices and flags
    names_condition: bool = False  # a text that is one of the game's conditions, by id
    lists_people: str = ""  # what each item is to the character, such as "Contact", if its name is a person's
    value_label: str = ""  # the heading of items' values; without it they have none
    tag_label: str = ""  # likewise for tags, which are free text unless there are options
    # A number that changes at the table is shown beside the pools: while it is not 0 or, for "heroes", even then.
    gauge: Literal["never", "nonzero", "heroes"] = "never"
    public: bool = False  # the players' window lists it for each hero
    short: str = ""  # for a gauge whose label does not fit
    watched: bool = False  # a derived number whose every change the game hears of
    always_shown: bool = False  # in the stat block, even if nothing was typed
    quick: bool = False  # asked for when a foe is made in a hurry
    aliases: tuple[str, ...] = ()  # other column headings that a roster may use
    is_modifier: bool = False  # an ability that is added to rolls as it stands, unlike a score from 3 to 18


def in_groups(*lines: str | Stat) -> tuple[Stat, ...]:
    """A sheet as it reads: each heading gives the group of the stats under it."""
    group, stats = "", []
    for line in lines:
        if isinstance(line, str):
            group = line
        else:
            stats.append(replace(line, group=group))
    return tuple(stats)


class Sheet:
    """One character as one game sees them."""

    def __init__(
        self,
        who: Person,
        stats: Mapping[str, Stat],
        stored: Mapping[str, Value],
        house: House,
        conditions: tuple[str, ...] = (),
        ruled: str = "",
    ) -> None:
        self.who = who
        self.stats = stats
        self.stored = stored
        self.house = house
        self.conditions = conditions
        self.ruled = ruled  # "down", "fled", "dead" or "up", where the Storyteller has said so

    def value(self, key: str) -> Value:
        """With what their conditions add to it."""
        value = self.unchanged(key)
        if key in self.house.changed_stats and isinstance(value, int):
            return value + self.house.added_to(key, self.conditions)
        return value

    def unchanged(self, key: str) -> Value:
        return self.stored[key] if key in self.stored else self.computed(key)

    def held(self, key: str) -> int:
        """For a number that will be stored again: without what a condition adds, since that must end with it."""
        value = self.unchanged(key)
        return value if isinstance(value, int) else 0

    def computed(self, key: str) -> Value:
        """The value that stands when none is stored."""
        stat = self.stats[key]
        if stat.derive:
            return stat.derive(self)
        if stat.kind == "pool" and stat.starts_full:
            return self.number(stat.cap)
        if stat.kind == "pool" and stat.default and isinstance(stat.default, int):
            return min(stat.default, self.number(stat.cap))
        return stat.default or _BLANK.get(stat.kind, 0)

    def number(self, key: str) -> int:
        value = self.value(key)
        return value if isinstance(value, int) else 0

    def text(self, key: str) -> str:
        value = self.value(key)
        return value if isinstance(value, str) else ""

    def flag(self, key: str) -> bool:
        return bool(self.value(key))

    def items(self, key: str) -> tuple[Item, ...]:
        value = self.value(key)
        return value if isinstance(value, tuple) else ()

    def names(self, key: str) -> list[str]:
        return [item.name for item in self.items(key)]

    def first_name(self, key: str) -> str | None:
        """Of the list's first item."""
        return next(iter(self.names(key)), None)

    def item(self, key: str, name: str) -> Item:
        """The item of that name in any letter case, or a blank one."""
        return next((item for item in self.items(key) if item.name.casefold() == name.casefold()), Item(name))

    def details(self, key: str, item: Item) -> Sheet:
        """One item of a list, read through that list's `columns`."""
        columns = {column.key: column for column in self.stats[key].columns}
        return Sheet(self.who, columns, dict(item.details), self.house, self.conditions)

    @property
    def spent(self) -> bool:
        """The first pool, which damage comes off, is empty."""
        return next((self.number(key) <= 0 for key, stat in self.stats.items() if stat.kind == "pool"), False)

    def has(self, condition: str) -> bool:
        return any(active.id == condition for active in self.house.active(self.conditions))

    def modifiers(self, *kinds: str) -> tuple[Modifier, ...]:
        """What their conditions do to a roll that is of all these kinds."""
        return self.house.modifiers(self.conditions, *kinds)


_BLANK: dict[str, Value] = {"text": "", "dice": "", "choice": "", "flag": False, "items": ()}
