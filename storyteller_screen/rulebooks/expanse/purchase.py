"""The Income test: each buyer gets the thing, or waits."""

from collections.abc import Sequence
from typing import Annotated

from storyteller_screen.rulebooks.expanse.income import Buyer
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Piece, Stop, Strip
from storyteller_screen.rules.families import Check, Checked, Grade, Result
from storyteller_screen.rules.fields import Number, Party, Text
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, number


class Shopper(Buyer, frozen=True):
    subject: Annotated[str, Text("Buying", shared=True)] = "an item"


class Purchase(Check[Shopper], frozen=True):
    rollers: Annotated[tuple[Shopper, ...], Party("Who")] = (Shopper(),)
    cost: Annotated[int, Number("Cost", low=1, high=60)] = 12

    def roll_of(self, roller: Shopper, house: House) -> Roll:
        return roller.roll(house, self.cost)

    def grades(self) -> Sequence[Grade]:
        wait = f"Try again in {count(self.cost, 'hour')}"
        return Grade("bought", "Bought", "good"), Grade("failure", "Out of reach", "bad", gives=wait)

    def settle(self, place: int, table: Table) -> Result:
        return Result("bought" if self.rollers[place].can_pay(self.cost, table, "roll") else "failure", place)

    def attempt(self, result: Result, house: House) -> str:
        return f"shops for {self.rollers[result.roller].subject or 'something'}"

    def follow(self, result: Result, table: Table) -> None:
        buyer = self.rollers[result.roller]
        then = buyer.pay if result.grade == "bought" else buyer.start_waiting
        then(self.cost, buyer.subject or "it", table)

    def rolls_shown(self, state: Checked, past: Past) -> list[Piece]:
        if self.rollers[1:]:
            return super().rolls_shown(state, past)
        buyer, (roll, thrown) = self.rollers[0], self.thrown_by(0, past)
        sure, limit = buyer.automatic, buyer.limit(past.house)
        stops = (
            Stop("No roll", f"Cost {number(sure)} or less", "good"),
            Stop("Roll", f"{number(sure + 1)} to {number(limit)}"),
            Stop(f"Roll, and Income −{NUMBERS.income.depletion}", f"{number(limit + 1)} or more", "bad"),
        )
        reach = Strip(f"Cost {self.cost}", stops, (self.cost > sure) + (self.cost > limit), buyer.public)
        return [reach, buyer.sum_for(roll, self.cost, thrown)]


PROCEDURE = Purchase.procedure(
    id="expanse.income-test",
    title="Income test",
    summary="Buy something, with depletion, windfalls and the wait after a failure.",
    situation="Checks",
    difficulty="cost",
)
