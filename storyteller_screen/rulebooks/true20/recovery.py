"""Recovering from a condition: a check, or certainty for more Time. Never in retrospect."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.true20 import ailments
from storyteller_screen.rulebooks.true20.hero import HERO, Hero
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.spending import DOWNTIME, METHODS, RETROSPECT, WHEN, Use, during_an_award
from storyteller_screen.rules.boards import Note
from storyteller_screen.rules.effects import Cure, Keep
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import Checked, Grade, Result
from storyteller_screen.rules.fields import Choice, Number, Party, Text
from storyteller_screen.rules.fills import hero_in_need
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Glance, Past
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.world import World

RECOVERY = "recovery"  # the kind of its roll

_BOOK = NUMBERS.recovery
_CARDS = {"roll": "Its cost · Con check", "sure": f"{_BOOK.sure_factor} × its cost · no roll"}


def treated_key(who: Person) -> str:
    """Of the kept name of the condition that this character last rolled against, for a re-roll to end."""
    return f"treated/{who.id}"


def refuse_in_retrospect(timing: str, field: str = "When") -> None:
    if timing == RETROSPECT:
        raise Refusal(
            f"Recovery cannot be bought in retrospect. End the scene or fight, or set {field} to In downtime."
        )


def _remembered_cost(world: World, hero: "Patient") -> int:
    return ailments.cost(hero.condition, world)


class Patient(Hero, frozen=True):
    who: Annotated[Person, hero_in_need("Hero", lambda sheet: bool(sheet.conditions))] = HERO
    condition: Annotated[str, Text("Condition", sheet=ailments.worst, suggest=ailments.names, asked=True)] = "Hurt"
    cost: Annotated[int | None, Number("Its Time cost", "Remembered", fill=_remembered_cost, asked=True, low=1)] = None
    con: Annotated[int, Number("Con", sheet="con", low=-20, high=99)] = 0

    @property
    def one_try(self) -> int:
        return self.cost or ailments.usual_cost(self.condition)


class Convalescence(Use[Patient], frozen=True):
    timing: Annotated[str, replace(WHEN, asked=True, more=False)] = DOWNTIME
    rollers: Annotated[tuple[Patient, ...], Party("Heroes")] = (Patient(),)
    difficulty: Annotated[int, Number("Difficulty", more=True, low=0, high=99)] = _BOOK.difficulty
    method: Annotated[str, Choice("Method", options=METHODS, cards=_CARDS)] = "roll"

    def price(self, hero: Patient) -> int:
        return hero.one_try * (_BOOK.sure_factor if self.method == "sure" else 1)

    def sure_outcome(self) -> str | None:
        return "recovered" if self.method == "sure" else None

    def refuse(self, hero: Patient) -> None:
        refuse_in_retrospect(self.timing)
        if not hero.condition.strip():
            raise Refusal("Name the condition to recover from.")

    def roll_of(self, roller: Patient, house: House) -> Roll:
        constitution = Modifier("Constitution", roller.con)
        return roller.check("recovery", RECOVERY, constitution, self.difficulty, house, RECOVERY)

    def grades(self) -> Sequence[Grade]:
        enough, short = ("", "") if self.sure_outcome() else (f"{self.difficulty} or more", f"Under {self.difficulty}")
        return Grade("recovered", "Recovered", "good", enough), Grade("not-recovered", "Not recovered", "bad", short)

    def attempt(self, result: Result, house: House) -> str:
        return f"rests while {ailments.called(self.rollers[result.roller].condition, house).name}"

    def is_evident(self, roller: Patient, house: House) -> bool:
        """The condition may be a secret."""
        return False

    def glance(self, state: Checked, house: House) -> Glance:
        return Glance(super().glance(state, house).text, public=False)

    def follow(self, result: Result, table: Table) -> None:
        hero = self.rollers[result.roller]
        condition = ailments.called(hero.condition, table.house)
        self.pay(hero, f"recovery: {condition.name}", table)
        table.apply(Keep(ailments.cost_key(hero.condition, table.house), hero.one_try))
        if hero.who.id and self.method == "roll":
            table.apply(Keep(treated_key(hero.who), condition.name))
        if result.grade == "recovered":
            table.apply(Cure(hero.who, condition.id))

    def advice(self, hero: Patient, roll: Roll, past: Past) -> Sequence[Note]:
        condition = ailments.called(hero.condition, past.house)
        if hero.who.id and condition.id not in hero.conditions:
            return [Note(f"{hero.who} is not marked {condition.name}: the Time will be spent all the same.", "bad")]
        if not roll.chance():
            return [Note("No roll of the die can pass: only the sure way will do.", "bad")]
        rolling, sure = float(hero.one_try / roll.chance()), hero.one_try * _BOOK.sure_factor
        return [Note(f"Rolling until it ends costs {rolling:.1f} Time on average; the sure way, {sure}.", "faint")]


PROCEDURE = Convalescence.procedure(
    id="true20.recovery",
    title="Recover from a condition",
    summary=f"Spend Time on a Con check to end a condition, or {_BOOK.sure_factor} times as much to be sure.",
    situation="Downtime",
    difficulty="difficulty",
    part_of=during_an_award("recovery"),
)
