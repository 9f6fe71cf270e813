"""Heroic tokens: earned by failing, and spent for a bonus that the Storyteller types."""

from dataclasses import dataclass, field
from typing import Self

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.numbers import OURS
from storyteller_screen.rules.effects import Change, Spend
from storyteller_screen.rules.procedure import State
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Rolled
from storyteller_screen.rules.table import Table

_SPEND = (Option("token", "Spend a heroic token"),)


@dataclass(frozen=True)
class _Owed:
    # Left out of comparisons, or the odds would solve each position again for every set of heroes who have failed.
    heroes: tuple[Person, ...] = field(default=(), compare=False)


class Extended(State, frozen=True):
    """The state of an action of many rolls, which holds its tokens back until it ends.

    Only these methods read `owed`, and only to give tokens: nothing that decides an outcome may depend on it.
    """

    owed: _Owed = _Owed()
    ended: bool = False  # the tokens are given, though the aftermath may have more to ask

    def failed_by(self, who: Person, table: Table) -> Self:
        if table.house["tokens"] == "each":
            award(who, table)
        elif who.is_hero and all(hero.id != who.id for hero in self.owed.heroes):
            return replace(self, owed=_Owed((*self.owed.heroes, who)))
        return self

    def settled(self, table: Table) -> Self:
        """Give the tokens."""
        for hero in self.owed.heroes:
            award(hero, table)
        return replace(self, owed=_Owed(), ended=True)

    def cut_short(self, table: Table) -> None:
        self.settled(table)


def award(who: Person, table: Table) -> None:
    """A typed name could be anybody's, so it earns none."""
    if who.is_hero:
        table.apply(Change(who, "tokens", 1, "a failed action"))


def attempt(table: Table, key: str, roll: Roll, tokens: int, detail: str = "") -> Rolled:
    """Ask for a roll, with the offer to spend one of `tokens` on it first."""
    if tokens and table.offer(f"{key}-token", _SPEND, policy="if no token is spent"):
        why = "The book keeps this in a chapter that we do not have."
        bonus = table.number(f"{key}-token-bonus", "What does the token add?", OURS.bonus, 0, 99, detail=why)
        table.apply(Spend(roll.who, "tokens", 1, roll.title))
        roll = replace(roll, modifiers=(*roll.modifiers, Modifier("Heroic token", bonus)))
    return table.roll(key, roll, detail)
