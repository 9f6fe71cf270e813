"""Heroic tokens: earned by failing, and spent for a bonus that the Storyteller types."""

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.numbers import OURS
from storyteller_screen.rules.effects import Change, Spend
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Rolled
from storyteller_screen.rules.table import Table

_SPEND = (Option("token", "Spend a heroic token"),)


class Owed(Struct, frozen=True, eq=False):
    """The heroes who gain a token when an extended action ends.

    It has to be saved with the state, but never sways an outcome. So all of these are equal, and the odds can merge
    states that differ only in who has failed.
    """

    heroes: tuple[Person, ...] = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Owed)

    def __hash__(self) -> int:
        return 0

    def after_failure(self, who: Person, table: Table) -> "Owed":
        if table.house["tokens"] == "each":
            award(who, table)
        elif is_hero(who) and all(hero.id != who.id for hero in self.heroes):
            return Owed((*self.heroes, who))
        return self

    def pay(self, table: Table) -> None:
        for hero in self.heroes:
            award(hero, table)


def is_hero(who: Person) -> bool:
    """A typed name could be anybody's, so it earns no tokens and its rolls stay secret."""
    return bool(who.id) and not who.foe


def award(who: Person, table: Table) -> None:
    if is_hero(who):
        table.apply(Change(who, "tokens", 1, "a failed action"))


def with_bonus(roll: Roll, label: str, bonus: int) -> Roll:
    return replace(roll, modifiers=(*roll.modifiers, Modifier(label, bonus)))


def attempt(table: Table, key: str, roll: Roll, tokens: int, detail: str = "") -> Rolled:
    """Ask for a roll, with the offer to spend one of `tokens` on it first."""
    if tokens and table.offer(f"{key}-token", _SPEND, policy="if no token is spent"):
        why = "The book keeps this in a chapter that we do not have."
        bonus = table.number(f"{key}-token-bonus", "What does the token add?", OURS.bonus, 0, 99, detail=why)
        table.apply(Spend(roll.who, "tokens", 1, roll.title))
        roll = with_bonus(roll, "Heroic token", bonus)
    return table.roll(key, roll, detail)
