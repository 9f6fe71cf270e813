"""Gaining Wealth and gaining Reputation: the same profession check, against one figure or the other."""

from collections.abc import Sequence
from typing import Annotated

from storyteller_screen.rulebooks.true20.gains import Gaining, difficulty
from storyteller_screen.rulebooks.true20.hero import Hero, Wealth, bonus_of
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.sheet import professional_skill
from storyteller_screen.rulebooks.true20.spending import during_an_award
from storyteller_screen.rules.boards import Note
from storyteller_screen.rules.fields import Number, Party, Text
from storyteller_screen.rules.fills import listed_on_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import AnyProcedure, Past
from storyteller_screen.rules.rolls import Modifier, Roll


class Worker(Hero, frozen=True):
    profession: Annotated[
        str, Text("Professional skill", sheet=professional_skill, suggest=listed_on_sheet("skills"))
    ] = ""
    skill: Annotated[int, Number("Skill bonus", fill=bonus_of("profession"), low=-20, high=99)] = 5


class WealthSeeker(Worker, frozen=True):
    wealth: Wealth = NUMBERS.wealth.starting


class ReputationSeeker(Worker, frozen=True):
    reputation: Annotated[int, Number("Reputation", sheet="reputation", low=0)] = 0


class Work(Gaining[Worker], frozen=True):
    source = "profession check"

    def price(self, hero: Worker) -> int:
        return NUMBERS.profession.cost

    def roll_of(self, roller: Worker, house: House) -> Roll:
        skill, target = Modifier(roller.profession.strip() or "Profession", roller.skill), self.current(roller)
        return roller.check(f"{self.key.title()} gain", self.key, skill, difficulty(target), house, "profession")

    def advice(self, hero: Worker, roll: Roll, past: Past) -> Sequence[Note]:
        if not roll.chance():
            return [Note("No roll of the die can pass: the Time would be wasted.", "bad")]
        if hero.profession.strip() and not hero.skill:
            return [Note(f"“{hero.profession}” adds nothing. List it among the Skills, or type a bonus.", "accent")]
        return []


class WorkForWealth(Work, frozen=True):
    key, deed, purpose = "wealth", "works for Wealth", "working for Wealth"
    rollers: Annotated[tuple[WealthSeeker, ...], Party("Heroes")] = (WealthSeeker(),)


class WorkForReputation(Work, frozen=True):
    key, deed, purpose = "reputation", "works for Reputation", "working for Reputation"
    rollers: Annotated[tuple[ReputationSeeker, ...], Party("Heroes")] = (ReputationSeeker(),)


def _procedure(work: type[Work]) -> AnyProcedure:
    return work.procedure(
        id=f"true20.{work.key}",
        title=f"Gain {work.key.title()}",
        summary=f"Spend {NUMBERS.profession.cost} Time on a profession check to raise {work.key.title()}.",
        situation="Downtime",
        unlisted=work.outcome,
        part_of=during_an_award(work.key),
    )


WEALTH = _procedure(WorkForWealth)
REPUTATION = _procedure(WorkForReputation)
