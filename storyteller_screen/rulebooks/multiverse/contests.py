"""What trait checks, social contests and maneuvers have in common."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.actors import Roller
from storyteller_screen.rulebooks.multiverse.numbers import TRAITS, Approach
from storyteller_screen.rulebooks.multiverse.tokens import attempt, award
from storyteller_screen.rules.families import Contest, Grade, Result, pass_or_fail
from storyteller_screen.rules.fields import Party
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Roll, Rolled
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import listed

R = TypeVar("R", bound=Roller)


def opponents(names: Mapping[str, str] = {}, **more: Any) -> Party:
    return Party(
        "Against", pick="opponent", prefix="target_", names={"who": "target", **names}, noun="opponent", **more
    )


class TraitContest(Contest[R], Generic[R], frozen=True):
    """A hero who fails the action gains a token. One who fails to resist it does not."""

    @property
    def target_number(self) -> int | None:
        return None

    def grades(self) -> Sequence[Grade]:
        heroes = any(each.who.is_hero for each in self.rollers)
        return pass_or_fail(self.target_number, costs="A heroic token" if heroes else "")

    def begin(self, cost: int, table: Table) -> None:
        for each in self.rollers:
            each.begin_action(cost, table)

    def resistance_of(self, resister: R, house: House) -> Roll:
        """A hero resists a foe in secret: the roll alone would give away a lie or an ambush."""
        roll = resister.roll(resister.trait, resister.dice, house, kind="defense")
        return roll if all(each.who.is_hero for each in self.rollers) else replace(roll, public=False)

    def wins_ties(self, house: House) -> bool:
        return house["ties"] == "initiator"

    def ask(self, roller: R, roll: Roll, table: Table) -> Rolled:
        return attempt(table, "roll", roll, roller.tokens)

    def ask_resister(self, resister: R, roll: Roll, table: Table) -> Rolled:
        return attempt(table, "resist", roll, resister.tokens)

    def follow(self, result: Result, table: Table) -> None:
        if result.grade == "failure" and len(self.pairs()) == len(self.rollers):
            award(self.rollers[result.roller].who, table)

    def conclude(self, outcome: str, table: Table) -> None:
        """One roll against several is still one action."""
        if outcome == "failure" and len(self.pairs()) > len(self.rollers):
            award(self.rollers[0].who, table)

    def tries_to(self, verb: str, result: Result) -> str:
        return f"tries to {verb} {listed([each.who.name for each in self.against(result)])}"


def pairing(approach: Approach) -> str:
    return f"{TRAITS[approach.trait]} vs {' or '.join(TRAITS[trait] for trait in approach.against)}"


def cards(approaches: Iterable[Approach]) -> Mapping[str, str]:
    return {approach.id: pairing(approach) for approach in approaches}
