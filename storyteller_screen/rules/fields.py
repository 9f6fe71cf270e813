"""The labelled fields of a setup, declared as `dc: Annotated[int, Number("Battle DC")] = 20`."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, get_args
from weakref import WeakKeyDictionary

from msgspec import Struct, structs

from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.world import World

Fill = Callable[[World, Any], object]
"""Reads a field from the campaign, given the setup or row with the fields above it."""

Pick = Literal["hero", "acting", "opponent", "nobody"]


class Setup(Struct, frozen=True, kw_only=True):
    """A procedure's setup, or one member or row of it. Every field is annotated and has a default."""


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
    usual: Callable[[Any], object] | None = None  # its default, where that follows from the fields above it
    live: bool = True  # otherwise it is read only until the first answer
    anytime: bool = False  # may be edited in mid-run; rows may then be added, but not removed
    when: Callable[[Any], bool] | None = None  # shown only while this holds of its setup or row
    house: tuple[str, str] | None = None  # shown only under this house rule and option
    more: bool = False  # seldom needed: folded under "More"
    hidden: bool = False  # bookkeeping that is only ever filled in: in no form and no listing
    column: str = ""  # in a row: the command line's name for the whole column, as in levels=5,5,4
    asked: bool = False  # in the form although it is filled in: the campaign only suggests it
    shared: bool = False  # in a party: asked once for everyone, though each may still have their own

    @property
    def reads_campaign(self) -> bool:
        return bool(self.fill or self.sheet)

    def applies(self, holder: Setup, house: House) -> bool:
        under_house = not self.house or house[self.house[0]] == self.house[1]
        return under_house and not self.hidden and (not self.when or self.when(holder))


class Number(Field, frozen=True, kw_only=True):
    """An `int`, or an `int | None` that may be left empty."""

    empty: str = "automatic"  # what the field says meanwhile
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

    pick: Pick = "hero"
    able: Callable[[Sheet], bool] | None = None  # nobody else is offered
    needs: Callable[[Sheet], bool] | None = None  # such a hero is offered first


class Conditions(Field, frozen=True, kw_only=True):
    """A `tuple[str, ...]` of this game's conditions, read from the person in field `of`."""

    @property
    def reads_campaign(self) -> bool:
        return True


OwnConditions = Annotated[tuple[str, ...], Conditions("Conditions", more=True)]


class Member(Setup, frozen=True):
    """What a game reads of one character. Declare it once, and hold it in a `Group`, a `Party` or `Rows`."""

    who: Annotated[Person, Who("Who")] = Person("Hero")


class Nested(Field, frozen=True, kw_only=True):
    """A field that holds setups of its own. Drafts and the command line know a member's fields by flat names."""

    pick: Pick | None = None  # in place of that of the member's own `who`
    prefix: str = ""  # makes a member's field name flat
    names: Mapping[str, str] = {}  # the flat names that the prefix does not give
    given: Mapping[str, Callable[[Any], object]] = {}  # member's fields that follow from the fields above this one

    @property
    def has_flat_names(self) -> bool:
        return True

    def flat(self, name: str) -> str:
        return self.names.get(name) or self.prefix + name


class Group(Nested, frozen=True, kw_only=True):
    """One `Setup`, whose default gives its fields' defaults. With `kind`, the fields above it decide its type."""

    kind: Callable[[Any], type[Setup]] | None = None


class Rows(Nested, frozen=True, kw_only=True):
    """A `tuple[Row, ...]` of a `Setup`. With `party`, it opens with a row for each hero."""

    party: bool = False
    least: int = 1
    most: int = 20
    noun: str = "row"
    repeats: bool = False  # one person may have several rows, so a new row takes the next hero in turn
    another: Callable[[Any], Mapping[str, Any]] | None = None  # from the rows, what a new one has once all have one
    helps: bool = False  # of several who are selected or named, these are all but the first
    grows: bool = False  # rows may be added in mid-run, though those that have been played stay fixed

    @property
    def has_flat_names(self) -> bool:
        return False


class Party(Rows, frozen=True, kw_only=True):
    """A `tuple[Member, ...]` of one character, several or all. Its default holds one, with the fields' defaults.

    A flat name speaks for every member, and a row of the draft for one.
    """

    most: int = 12
    noun: str = "hero"

    @property
    def has_flat_names(self) -> bool:
        return True


class Slot(Struct, frozen=True, dict=True):
    """A field in its place: its name, its default and its type."""

    name: str
    field: Field
    default: Any
    kind: Any

    @cached_property
    def row(self) -> type[Setup] | None:
        return get_args(self.kind)[0] if isinstance(self.field, Rows) else None

    @cached_property
    def group(self) -> type[Setup] | None:
        return type(self.default) if isinstance(self.field, Group) else None

    @property
    def nested(self) -> Nested:
        assert isinstance(self.field, Nested)
        return self.field

    def blank_in(self, holder: Setup) -> Setup:
        """A member or row with nothing typed."""
        field = self.nested
        if isinstance(field, Group) and field.kind:
            return field.kind(holder)()
        blank: Setup = (
            self.default if self.group else self.default[0] if field.has_flat_names else get_args(self.kind)[0]()
        )
        return blank


# Weak, since every edit of an own game makes new classes.
_slots: WeakKeyDictionary[type[Setup], dict[str, Slot]] = WeakKeyDictionary()
_flat_slots: WeakKeyDictionary[type[Setup], dict[str, Slot]] = WeakKeyDictionary()


def slots(setup: type[Setup]) -> dict[str, Slot]:
    if (found := _slots.get(setup)) is None:
        defaults, hints = setup(), {info.name: get_args(info.type) for info in structs.fields(setup)}
        found = _slots[setup] = {
            name: Slot(name, field, getattr(defaults, name), kind) for name, (kind, field) in hints.items()
        }
    return found


def flat_slots(setup: type[Setup]) -> dict[str, Slot]:
    """By every name that a draft of it may hold."""
    if setup not in _flat_slots:
        found: dict[str, Slot] = {}
        for slot in slots(setup).values():
            if isinstance(slot.field, Nested) and slot.field.has_flat_names:
                inner = flat_slots(type(slot.blank_in(setup()))).items()
                found |= {slot.field.flat(name): each for name, each in inner if name not in slot.field.given}
        _flat_slots[setup] = found | {name: slot for name, slot in slots(setup).items() if not slot.group}
    return _flat_slots[setup]
