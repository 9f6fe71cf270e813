"""What the game reads of a character, the trait rolls made from it, and the fields that procedures share."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from storyteller_screen import dice
from storyteller_screen.rulebooks.multiverse.numbers import OURS, TRAITS, Circumstance
from storyteller_screen.rules.boards import Note, Piece
from storyteller_screen.rules.effects import Elapse, Spend
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Dice, Flag, Member, Number, OwnConditions, Who
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import DAY, HOUR, MINUTE
from storyteller_screen.rules.words import signed

A = TypeVar("A", bound="Actor")
OPPONENT = Person("Opponent", foe=True)
TRAITS_OR_ABILITY = TRAITS | {"ability": "Ability"}
_DICE_HELP = f"From the sheet. The book names no dice, so {OURS.dice} is our assumption."
_SPANS = {HOUR // MINUTE: "An hour", DAY // MINUTE: "A day", 7 * DAY // MINUTE: "A week"}
_ROUND_HELP = "0 in a fight, whose rounds already move the clock"

Minutes = Annotated[int, Number("Minutes a roll", low=0, high=99_999, named=_SPANS, more=True, anytime=True)]
Cost = Annotated[int, Number("Ability Point cost", "Paid once, before any roll", low=0, more=True)]
Seconds = Annotated[
    int, Number("Seconds a round", _ROUND_HELP, fill=lambda world, _: 0 if world.round else None, low=0, more=True)
]


def trait_dice(label: str) -> Dice:
    """A field filled with the dice of the member's `trait`."""

    def read(sheet: Sheet, member: Any) -> str | None:
        return sheet.text(member.trait) if member.trait in TRAITS else None

    return Dice(label, _DICE_HELP, fill=from_sheet(read))


def circumstance(rule: Circumstance) -> Number:
    low, high = sorted((0, rule.most))
    return Number(rule.name, f"{rule.when}: {rule.range}", low=low, high=high, anytime=True)


def off_book(*typed: tuple[Circumstance, int]) -> list[Piece]:
    """A reminder for each modifier that is slighter than the book allows. It still counts."""
    return [
        Note(f"{rule.name} {signed(amount)} is outside the book’s {rule.range}.", "faint")
        for rule, amount in typed
        if 0 < abs(amount) < abs(rule.least)
    ]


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


def someone_able(label: str) -> Who:
    return Who(label, able=lambda sheet: not sheet.spent)


class Actor(Member, frozen=True):
    who: Annotated[Person, someone_able("Who")] = Person("Hero")
    bonus: Annotated[int, Number("Other modifier", "From abilities or circumstances", more=True, anytime=True)] = 0
    conditions: OwnConditions = ()
    tokens: Annotated[int, Number("Heroic tokens", sheet="tokens", low=0, more=True)] = 0
    ability_points: Annotated[int | None, Number("Ability Points", sheet="ability_points", low=0, more=True)] = None
    down: Annotated[bool, Flag("Down", sheet=lambda sheet: sheet.spent, hidden=True)] = False

    def roll(
        self, trait: str, notation: str, house: House, *modifiers: Modifier, kind: str = "", dc: int | None = None
    ) -> Roll:
        parts = [each for each in (*modifiers, Modifier("Other", self.bonus)) if each.amount]
        if self.conditions:
            parts += house.modifiers(self.conditions, "all", trait, kind)
        if self.down and kind != "defense":
            parts.append(Modifier("Down", fails=True))
        return Roll(TRAITS_OR_ABILITY[trait], notation, self.who, tuple(parts), dc, public=self.who.is_hero)

    def pay(self, cost: int, table: Table, reason: str) -> None:
        """Someone with no sheet and nothing typed is taken to have enough."""
        table.pay(Spend(self.who, "ability_points", cost, reason), self.ability_points, "Ability Points")

    def begin_action(self, cost: int, table: Table) -> None:
        if self.down:
            raise Refusal(f"{self.who} is down, at 0 resilience, and cannot act.")
        self.pay(cost, table, "an ability")


class Roller(Actor, frozen=True):
    """Someone who rolls one trait throughout."""

    trait: Annotated[str, Choice("Trait", options=TRAITS_OR_ABILITY, shared=True)] = "brains"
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

    trait: Annotated[str, Choice("Trait", sheet=best_trait, options=TRAITS, asked=True)] = "brains"


_OTHER_TRAIT = (Option("trait", "Use another trait"),)
_SOMEONE_ELSE = (Option("someone", "Someone else, or several"),)
_EVERYONE = Option("everyone", "All, or several", "One success is enough. Each can then be left out.")


def choose_trait(table: Table, title: str) -> str:
    return table.choose("trait", title, [Option(trait, name) for trait, name in TRAITS.items()])


def trait_or_another(table: Table, usual: str) -> str:
    return choose_trait(table, "Which trait?") if table.offer("other-trait", _OTHER_TRAIT) else usual


def by_place(team: Sequence[Actor]) -> list[Option]:
    return [Option(str(place), each.who.name) for place, each in enumerate(team)]


def best_of(team: Sequence[A], skill: Callable[[A], Fraction]) -> A:
    return max(team, key=lambda each: (not each.down, skill(each)))


def all_up(team: Sequence[A]) -> list[A]:
    return [each for each in team if not each.down] or list(team)


def who_rolls(table: Table, team: Sequence[A], usual: Sequence[A]) -> Sequence[A]:
    """Those who make a check for the team. The Storyteller may pick one other, or all."""
    if len(team) == 1 or not table.offer("someone-else", _SOMEONE_ELSE):
        return usual
    chosen = table.choose("who", "Who rolls?", [*by_place(team), _EVERYONE])
    return all_up(team) if chosen == _EVERYONE.id else [team[int(chosen)]]


def sits_out(table: Table, who: Person) -> bool:
    return bool(table.offer("sit-out", (Option("sit-out", f"{who} does something else"),)))


def spend_time(table: Table, seconds: int, team: Sequence[Actor]) -> None:
    if seconds:
        table.apply(Elapse(seconds, tuple([each.who for each in team])))
