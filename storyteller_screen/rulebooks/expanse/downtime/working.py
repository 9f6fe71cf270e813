"""Working: a steady job that restores Income, or a risky one for a windfall."""

from collections.abc import Sequence
from typing import Annotated

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.actors import Hours, Tester, done_already
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Piece, Sum
from storyteller_screen.rules.effects import Change, Put
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import Check, Checked, Grade, Result
from storyteller_screen.rules.fields import Choice, Flag, Number, Party, Text
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, number, signed
from storyteller_screen.rules.world import World

_BOOK = NUMBERS.working
_APPROACHES = {"steady": "Steady", "risky": "Risky"}
_CARDS = {"steady": "No roll · restores Income", "risky": "A windfall or a reversal"}
_GRADES = (
    Grade("windfall", "Windfall", "good", gives=f"Income {signed(_BOOK.swing)}, through the next tested purchase"),
    Grade("steady", "Steady pay", "good", gives="Income spent before the interlude comes back"),
    Grade("reversal", "Reversal", "bad", gives=f"Income {signed(-_BOOK.swing)}, until a reward, level or interlude"),
)


def _earlier_depletion(world: World, own: "Employee") -> int | None:
    sheet = world.sheet(own.who)
    return sheet.number("depletion") - records.this_interlude(world, own.who, "depletion") if sheet else None


class Employee(Tester, frozen=True):
    activity = "working"
    skill = "Intelligence"
    risky: Annotated[bool, Flag("Risky", hidden=True)] = False
    subject: Annotated[str, Text("Job", shared=True)] = "odd jobs"
    depletion: Annotated[
        int, Number("Income depleted", "Before this interlude", fill=_earlier_depletion, low=0, high=99)
    ] = 0
    income: Annotated[int, Number("Income now", sheet="current_income", high=99)] = 3
    reversal: Annotated[bool, Flag("Reversal", sheet="reversal", hidden=True)] = False
    worked: Annotated[bool, done_already("Worked this interlude", "working")] = False

    @property
    def rolls_dice(self) -> bool:
        return self.risky


class Employment(Check[Employee], frozen=True):
    approach: Annotated[str, Choice("Approach", options=_APPROACHES, cards=_CARDS)] = "steady"
    rollers: Annotated[tuple[Employee, ...], Party("Who", given={"risky": lambda setup: setup.risky})] = (Employee(),)
    hours: Hours = 40
    tn: Annotated[int, Number("TN", when=lambda setup: setup.risky, more=True, low=1, high=40)] = _BOOK.tn
    restores: Annotated[int, Number("Income won back", "At most", when=lambda s: not s.risky, low=0, high=99)] = (
        _BOOK.restores
    )

    @property
    def risky(self) -> bool:
        return self.approach == "risky"

    def roll_of(self, roller: Employee, house: House) -> Roll:
        return roller.roll(house, self.tn)

    def grades(self) -> Sequence[Grade]:
        return _GRADES

    def settle(self, place: int, table: Table) -> Result:
        roller, grade = self.rollers[place], "steady"
        if roller.worked:
            raise Refusal(f"{roller.who} has already worked in this interlude.")
        if self.risky:
            grade = "windfall" if table.roll("roll", self.roll_of(roller, table.house)).passed else "reversal"
        roller.spend(table, self.hours)
        return Result(grade, place)

    def attempt(self, result: Result, house: House) -> str:
        return f"puts {count(self.hours, 'hour')} into {self.rollers[result.roller].subject or 'a job'}"

    def follow(self, result: Result, table: Table) -> None:
        roller = self.rollers[result.roller]
        if roller.reversal and result.grade != "reversal":
            roller.tell(table, "is over the reversal")
            table.apply(Put(roller.who, "reversal", False))
        if result.grade == "steady":
            table.apply(Change(roller.who, "depletion", -min(self.restores, roller.depletion), "steady work"))
        else:
            swing = _BOOK.swing if result.grade == "windfall" else -_BOOK.swing
            roller.tell(table, f"has {signed(swing)} Income for now", recap="")
            table.apply(Put(roller.who, result.grade, True))
        table.apply(records.note_deed(roller.who, "working"))

    def _pay(self, roller: Employee) -> Sum:
        gains = {"Steady work": min(self.restores, roller.depletion), "Reversal ends": _BOOK.swing * roller.reversal}
        parts = (f"Income {number(roller.income)}", *(f"{why} {signed(gain)}" for why, gain in gains.items() if gain))
        return Sum(parts, f"Income {number(roller.income + sum(gains.values()))} for {roller.who}", roller.public)

    def rolls_shown(self, state: Checked, past: Past) -> list[Piece]:
        steady = state.outcome == "steady" or not (state.outcome or self.risky)
        return [self._pay(each) for each in self.rollers] if steady else super().rolls_shown(state, past)


PROCEDURE = Employment.procedure(
    id="expanse.working",
    title="Working",
    summary="Work steadily to restore Income, or take a risk for a windfall.",
    situation="Downtime",
    difficulty="tn",
)
