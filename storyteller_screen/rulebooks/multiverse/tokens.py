"""Heroic tokens: earned by failing, and spent for a bonus that the Storyteller types."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.actors import A, sits_out
from storyteller_screen.rulebooks.multiverse.numbers import OURS
from storyteller_screen.rules.effects import Change, Spend
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families.common import one_each
from storyteller_screen.rules.families.race import Gains, Progress
from storyteller_screen.rules.procedure import State, Uncompared
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Rolled
from storyteller_screen.rules.table import Table

_SPEND = (Option("token", "Spend a heroic token"),)
_Tried = tuple[Person | None, Uncompared[tuple[Person, ...]]]  # the first who passed, and all who failed


def _counted(so_far: _Tried, tried: tuple[Person, bool] | None) -> _Tried:
    if tried is None:
        return so_far
    (first, failed), (who, passed) = so_far, tried
    return (first or who, failed) if passed else (first, Uncompared((*failed.value, who)))


class _Owing(State, frozen=True):
    """An action of many rolls holds its tokens back until it ends."""

    if TYPE_CHECKING:
        owed: Uncompared[tuple[Person, ...]] = Uncompared(())

    def failed_by(self, people: Iterable[Person], table: Table) -> Self:
        owed = {hero.id: hero for hero in self.owed.value}
        for who in people:
            if table.house["tokens"] == "each":
                award(who, table)
            elif who.is_hero:
                owed[who.id] = who
        return replace(self, owed=Uncompared(tuple(owed.values())))

    def tried_by(
        self, rollers: Sequence[A], roll_of: Callable[[A], Roll], table: Table, key: str = "roll", detail: str = ""
    ) -> tuple[Self, Person | None]:
        """One check that several may try at once. It also gives the first who passes, if anyone does."""

        def tries(roller: A, table: Table) -> tuple[Person, bool] | None:
            if len(rollers) > 1 and sits_out(table, roller.who):
                return None
            return roller.who, attempt(table, key, roll_of(roller), roller.tokens, detail).passed

        nobody: _Tried = (None, Uncompared(()))
        first, failed = table.tally(one_each(partial(tries, each) for each in rollers), _counted, nobody)
        if not (first or failed.value):
            raise Refusal("Somebody has to roll.")
        return self.failed_by(failed.value, table), first

    def settled(self, table: Table) -> Self:
        """Give the tokens."""
        for hero in self.owed.value:
            award(hero, table)
        return replace(self, owed=Uncompared(()), ended=True)

    def cut_short(self, table: Table) -> None:
        self.settled(table)


class Extended(_Owing, frozen=True):
    owed: Uncompared[tuple[Person, ...]] = Uncompared(())
    ended: bool = False  # the tokens are given, though the aftermath may have more to ask


class ExtendedProgress(_Owing, Progress, frozen=True):
    """The same, for a race."""

    owed: Uncompared[tuple[Person, ...]] = Uncompared(())
    ended: bool = False

    def after_failures(self, people: Sequence[Person], gains: Gains, table: Table) -> Self:
        return self.failed_by((who for who, gain in zip(people, gains, strict=False) if gain is None), table)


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
