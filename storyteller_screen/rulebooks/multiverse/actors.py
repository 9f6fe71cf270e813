"""Whoever rolls: the setup fields that every procedure shares, and the trait rolls made from them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any

from storyteller_screen import dice
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, TRAITS, Circumstance
from storyteller_screen.rules.effects import Elapse, Spend, afford
from storyteller_screen.rules.fields import Choice, Dice, Number, OwnConditions, Setup, Who
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import DAY, HOUR, MINUTE

TRAITS_OR_ABILITY = TRAITS | {"ability": "Ability"}
_DICE_HELP = f"From the sheet. The book names no dice, so {OURS.dice} is our assumption."
_SPANS = {HOUR // MINUTE: "An hour", DAY // MINUTE: "A day", 7 * DAY // MINUTE: "A week"}
_COMBINATIONS = {0: "One action"} | {each.penalty: each.name for each in NUMBERS.combat.combinations}

Minutes = Annotated[int, Number("Minutes a roll", low=0, high=99_999, named=_SPANS, more=True, anytime=True)]
Cost = Annotated[int, Number("Ability Point cost", "Paid once, before any roll", low=0, more=True)]
Combined = Annotated[
    int, Number("Combined actions", "For actions made at the same time", low=-9, high=0, named=_COMBINATIONS, more=True)
]
Seconds = Annotated[
    int,
    Number(
        "Seconds a round",
        "0 in a fight, whose rounds already move the clock",
        fill=lambda world, _: 0 if world.round else None,
        low=0,
        more=True,
    ),
]


def trait_dice(label: str, trait: Callable[[Any], str] = lambda setup: setup.trait, of: str = "who") -> Dice:
    """A field filled with the dice of whichever trait the setup calls for."""

    def read(sheet: Sheet, setup: Any) -> str | None:
        return sheet.text(trait(setup)) if trait(setup) in TRAITS else None

    return Dice(label, _DICE_HELP, of=of, fill=from_sheet(read, of))


def circumstance(rule: Circumstance) -> Number:
    low, high = sorted((0, rule.most))
    return Number(rule.name, f"{rule.when}: {rule.range}", low=low, high=high, anytime=True)


@lru_cache(maxsize=256)
def average(notation: str) -> Fraction:
    expression = dice.parse(notation)
    try:
        return dice.distribution(expression).mean
    except dice.TooLargeError:
        return Fraction(expression.minimum + expression.maximum, 2)


def best_trait(sheet: Sheet, among: Iterable[str] = TRAITS) -> str:
    """The first of them, if they are equal."""
    return max(among, key=lambda trait: average(sheet.text(trait)))


def trait_roll(
    who: Person,
    trait: str,
    notation: str,
    conditions: tuple[str, ...],
    house: House,
    kind: str,
    modifiers: Iterable[Modifier],
    target: int | None = None,
) -> Roll:
    parts = [modifier for modifier in modifiers if modifier.amount]
    if conditions:
        parts += house.modifiers(conditions, "all", trait, kind)
    return Roll(TRAITS_OR_ABILITY[trait], notation, who, tuple(parts), target, public=who.is_hero)


class Actor(Setup, frozen=True):
    who: Annotated[Person, Who("Who")] = Person("Hero")
    bonus: Annotated[int, Number("Other modifier", "From abilities or circumstances", more=True, anytime=True)] = 0
    conditions: OwnConditions = ()
    tokens: Annotated[int, Number("Heroic tokens", sheet="tokens", low=0, more=True)] = 0
    ability_points: Annotated[int | None, Number("Ability Points", sheet="ability_points", low=0, more=True)] = None

    def roll(
        self, trait: str, notation: str, house: House, *modifiers: Modifier, kind: str = "", dc: int | None = None
    ) -> Roll:
        parts = (*modifiers, Modifier("Other", self.bonus))
        return trait_roll(self.who, trait, notation, self.conditions, house, kind, parts, dc)

    def pay(self, cost: int, table: Table, reason: str) -> None:
        """Someone with no sheet and nothing typed is taken to have enough."""
        if cost and self.ability_points is not None:
            afford(self.who, self.ability_points, cost, "Ability Points")
            table.apply(Spend(self.who, "ability_points", cost, reason))


class Roller(Actor, frozen=True):
    """Someone who rolls one trait throughout."""

    trait: Annotated[str, Choice("Trait", options=TRAITS_OR_ABILITY)] = "brains"
    dice: Annotated[str, trait_dice("Dice")] = OURS.dice


class AllRounder(Actor, frozen=True):
    """Someone who may be asked for any trait."""

    agility: Annotated[str, Dice("Agility", sheet="agility", more=True)] = OURS.dice
    athleticism: Annotated[str, Dice("Athleticism", sheet="athleticism", more=True)] = OURS.dice
    brains: Annotated[str, Dice("Brains", sheet="brains", more=True)] = OURS.dice
    charm: Annotated[str, Dice("Charm", sheet="charm", more=True)] = OURS.dice
    fight: Annotated[str, Dice("Fight", sheet="fight", more=True)] = OURS.dice
    spirit: Annotated[str, Dice("Spirit", sheet="spirit", more=True)] = OURS.dice

    def dice_for(self, trait: str) -> str:
        return str(getattr(self, trait))

    def check(self, trait: str, house: House, *modifiers: Modifier, kind: str = "", dc: int | None = None) -> Roll:
        return self.roll(trait, self.dice_for(trait), house, *modifiers, kind=kind, dc=dc)


class Contributor(AllRounder, frozen=True):
    """One of a team, with the trait that they usually bring to it."""

    trait: Annotated[str, Choice("Trait", sheet=best_trait, options=TRAITS)] = "brains"


_OTHER_TRAIT = (Option("trait", "Use another trait"),)
_SOMEONE_ELSE = (Option("someone", "Someone else rolls"),)


def choose_trait(table: Table, title: str) -> str:
    return table.choose("trait", title, [Option(trait, name) for trait, name in TRAITS.items()])


def trait_or_another(table: Table, usual: str) -> str:
    return choose_trait(table, "Which trait?") if table.offer("other-trait", _OTHER_TRAIT) else usual


def place_or_another(table: Table, team: Sequence[Actor], usual: int) -> int:
    """The place in the team of whoever rolls."""
    if len(team) > 1 and table.offer("someone-else", _SOMEONE_ELSE):
        return int(table.choose("who", "Who rolls?", [Option(str(n), each.who.name) for n, each in enumerate(team)]))
    return usual


def spend_time(table: Table, seconds: int, team: Sequence[Actor]) -> None:
    if seconds:
        table.apply(Elapse(seconds, tuple([each.who for each in team])))
