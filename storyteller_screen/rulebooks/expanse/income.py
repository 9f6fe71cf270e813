"""Buying with Income: alone, or for the parts and materials of other work."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse.actors import Actor
from storyteller_screen.rulebooks.expanse.drama import drama_roll, sum_of
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.sheet import lasting_income
from storyteller_screen.rules.boards import Board, Ladder, Rung, Stop, Strip, Sum
from storyteller_screen.rules.effects import Change, Put, SetTimer
from storyteller_screen.rules.fields import Flag, Number, OwnConditions, Text
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import HOUR, count, number

_BOOK = NUMBERS.income
_ROLL = "income"

# A purchase changes these, and the board must go on showing what it was made with.
Income = Annotated[int, Number("Income", "Before a windfall or reversal", sheet=lasting_income, live=False, high=99)]
Windfall = Annotated[bool, Flag("Windfall", sheet="windfall", live=False, more=True)]
Reversal = Annotated[bool, Flag("Reversal", sheet="reversal", live=False, more=True)]
Helped = Annotated[bool, Flag("Helped to buy", "By someone with at least as much Income", more=True)]


class Buyer(Actor, frozen=True, kw_only=True):
    income: Income = 3
    windfall: Windfall = False
    reversal: Reversal = False
    helped: Helped = False
    conditions: OwnConditions = ()

    @property
    def parts(self) -> tuple[Modifier, ...]:
        swing = NUMBERS.working.swing
        luck = Modifier("Windfall", swing * self.windfall), Modifier("Reversal", -swing * self.reversal)
        return Modifier("Income", self.income), *luck

    @property
    def means(self) -> int:
        return sum(part.amount for part in self.parts)

    @property
    def automatic(self) -> int:
        """The highest Cost that needs no roll."""
        return self.means + _BOOK.automatic

    def limit(self, house: House) -> int:
        """The highest Cost that does not deplete Income."""
        return self.means + _BOOK.depletes - (house["depletion"] == "at")

    def roll(self, house: House, cost: int) -> Roll:
        helper = Modifier("Helper", _BOOK.helper * self.helped)
        hampered = house.modifiers(self.conditions, "test", "action", "income")
        return drama_roll("Income", self.who, (*self.parts, helper, *hampered), cost)


def band_lived_in(income: int, classes_above: int = 0) -> int:
    return min(_BOOK.bands.index(_BOOK.band(income)) + classes_above, len(_BOOK.bands) - 1)


def lifestyles(income: int, public: bool, classes_above: int = 0) -> Strip:
    """The bands of Income, with the character's own in color and the one that they live in marked."""
    own = band_lived_in(income)
    stops = tuple(
        Stop(band.name, _BOOK.extent(band), "good" if place == own else "plain")
        for place, band in enumerate(_BOOK.bands)
    )
    return Strip("Lifestyle", stops, band_lived_in(income, classes_above), public)


def can_pay(buyer: Buyer, cost: int, table: Table) -> bool:
    if cost > buyer.automatic:
        return table.roll(_ROLL, buyer.roll(table.house, cost)).passed
    table.proceed("buy", f"{buyer.who} can meet Cost {number(cost)} without a roll", "Buy")
    return True


def pay(buyer: Buyer, cost: int, goods: str, table: Table) -> None:
    buyer.tell(table, f"buys {goods}")
    if cost > buyer.limit(table.house):
        table.apply(Change(buyer.who, "depletion", _BOOK.depletion, goods))
    if buyer.windfall and cost > buyer.automatic:
        buyer.tell(table, "has used up the windfall")
        table.apply(Put(buyer.who, "windfall", False))


def go_without(buyer: Buyer, cost: int, goods: str, table: Table) -> None:
    buyer.tell(table, f"cannot get {goods} for now")
    if cost > 0:
        table.apply(SetTimer(f"{buyer.who}’s wait to buy {goods}", cost * HOUR))


def purchase_sum(buyer: Buyer, cost: int, past: Past) -> Sum:
    if cost <= buyer.automatic:
        parts = tuple(str(part) for part in buyer.parts if part.amount)
        return Sum(parts, f"Income {number(buyer.means)}, so Cost {number(cost)} needs no roll", buyer.public)
    return sum_of(buyer.roll(past.house, cost), past.last(_ROLL))


class Purchase(Buyer, frozen=True):
    subject: Annotated[str, Text("Buying")] = "an item"
    cost: Annotated[int, Number("Cost", low=1, high=60)] = 12


def step(setup: Purchase, state: State, table: Table) -> State:
    return State(outcome="bought" if can_pay(setup, setup.cost, table) else "failure")


def aftermath(setup: Purchase, state: State, table: Table) -> State:
    settle = pay if state.outcome == "bought" else go_without
    settle(setup, setup.cost, setup.subject or "it", table)
    return replace(state, done=True)


def board(setup: Purchase, state: State, past: Past) -> Board:
    sure, limit = setup.automatic, setup.limit(past.house)
    depletes = setup.cost > limit
    stops = (
        Stop("No roll", f"Cost {number(sure)} or less", "good"),
        Stop("Roll", f"{number(sure + 1)} to {number(limit)}"),
        Stop("Roll, and deplete", f"{number(limit + 1)} or more", "bad"),
    )
    rungs = (
        Rung("bought", gives=f"Income −{_BOOK.depletion}" if depletes else "Income is not depleted"),
        Rung("failure", gives=f"Try again in {count(setup.cost, 'hour')}"),
    )
    reach = Strip(f"Cost {setup.cost}", stops, (setup.cost > sure) + depletes, setup.public)
    return Board((reach, purchase_sum(setup, setup.cost, past), Ladder(rungs, gives="Then")))


PROCEDURE = Procedure(
    id="expanse.income-test",
    title="Income test",
    summary="Buy something, with depletion, windfalls and the wait after a failure.",
    situation="Checks",
    rule="expanse.income-test",
    setup=Purchase,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(Outcome("bought", "Bought", "good"), Outcome("failure", "Out of reach", "bad")),
    difficulty="cost",
    narrates=True,
)
