"""The labelled fields of a setup, declared as `dc: Annotated[int, Number("Battle DC")] = 20`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal, get_args

from msgspec import Struct, structs

from storyteller_screen.rules.house import House
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.world import World

Fill = Callable[[World, Any], object]
"""Reads a field from the campaign, given the setup or row with the fields above it."""


class Setup(Struct, frozen=True, kw_only=True):
    """A procedure's setup, or one row of it. Every field is annotated and has a default."""


class Field(Struct, frozen=True):
    """What all fields share.

    A field that the Storyteller has not typed is read from the campaign before each prompt: from the sheet of the
    person in field `of`, or by `fill`, which sees the fields above it. Where either gives None, the default stands.
    """

    label: str
    help: str = ""
    sheet: str | Callable[[Sheet], object] | None = None
    of: str = "who"
    fill: Fill | None = None
    live: bool = True  # otherwise it is read only until the first answer
    anytime: bool = False  # may be edited in mid-run; rows may then be added, but not removed
    when: Callable[[Any], bool] | None = None  # shown only while this holds of its setup or row
    house: tuple[str, str] | None = None  # shown only under this house rule and option
    more: bool = False  # seldom needed: folded under "More"
    hidden: bool = False  # bookkeeping that is only ever filled in: in no form and no listing
    column: str = ""  # in a row: the command line's name for the whole column, as in levels=5,5,4

    def applies(self, holder: Setup, house: House) -> bool:
        under_house = not self.house or house[self.house[0]] == self.house[1]
        return under_house and not self.hidden and (not self.when or self.when(holder))


class Number(Field, frozen=True, kw_only=True):
    """An `int`, or an `int | None` that may be left blank."""

    low: int = -99
    high: int = 999
    named: Mapping[int, str] = {}  # values that the book names


class Choice(Field, frozen=True, kw_only=True):
    """A `str` among `options`. With `cards`, each option is shown with that note and its chance of a good outcome."""

    options: Mapping[str, str]
    cards: Mapping[str, str] = {}


class Flag(Field, frozen=True):
    """A `bool`."""


class Text(Field, frozen=True, kw_only=True):
    """A `str`, with suggestions that may depend on the campaign and on the other fields."""

    suggest: Sequence[str] | Callable[[World, Any], Sequence[str]] = ()


class Dice(Field, frozen=True):
    """A `str` in dice notation. It may be blank only if its default is."""


class Who(Field, frozen=True, kw_only=True):
    """A `Person`: a character, or any typed name. `pick` says who is offered when the wizard opens."""

    pick: Literal["hero", "acting", "opponent", "nobody"] = "hero"


class Conditions(Field, frozen=True, kw_only=True):
    """A `tuple[str, ...]` of this game's conditions, read from the person in field `of`."""


OwnConditions = Annotated[tuple[str, ...], Conditions("Conditions", more=True)]


class Rows(Field, frozen=True, kw_only=True):
    """A `tuple[Row, ...]` of a `Setup` without rows of its own. With `party`, it opens with a row for each hero."""

    party: bool = False
    least: int = 1
    most: int = 20
    noun: str = "row"


class Slot(Struct, frozen=True):
    """A field in its place: its name, its default and, for rows, their type."""

    name: str
    field: Field
    default: Any
    row: type[Setup] | None


_slots: dict[type[Setup], dict[str, Slot]] = {}


def slots(setup: type[Setup]) -> dict[str, Slot]:
    if setup not in _slots:
        defaults = setup()
        found = {}
        for info in structs.fields(setup):
            kind, field = get_args(info.type)
            row = get_args(kind)[0] if isinstance(field, Rows) else None
            found[info.name] = Slot(info.name, field, getattr(defaults, info.name), row)
        _slots[setup] = found
    return _slots[setup]
