"""Buying with Income: what a buyer rolls and pays, and the parts and materials of other work."""

from typing import Annotated

from storyteller_screen.rulebooks.expanse.actors import Actor
from storyteller_screen.rulebooks.expanse.drama import drama_roll, sum_of
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.sheet import lasting_income
from storyteller_screen.rules.boards import Stop, Strip, Sum
from storyteller_screen.rules.effects import Change, Put, SetTimer
from storyteller_screen.rules.fields import Flag, Number, OwnConditions
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Modifier, Roll, Throw
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import HOUR
from storyteller_screen.rules.words import count, number

_BOOK = NUMBERS.income


class Buyer(Actor, frozen=True, kw_only=True):
    income: Annotated[int, Number("Income", "Before a windfall or reversal", sheet=lasting_income, high=99)] = 3
    windfall: Annotated[bool, Flag("Windfall", sheet="windfall", more=True)] = False
    reversal: Annotated[bool, Flag("Reversal", sheet="reversal", more=True)] = False
    helped: Annotated[bool, Flag("Helped to buy", "By someone with at least as much Income", more=True)] = False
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

    def can_pay(self, cost: int, table: Table, key: str = "income") -> bool:
        return cost <= self.automatic or table.roll(key, self.roll(table.house, cost)).passed

    def pay(self, cost: int, goods: str, table: Table) -> None:
        if cost > self.limit(table.house):
            table.apply(Change(self.who, "depletion", _BOOK.depletion, goods))
        if self.windfall and cost > self.automatic:
            self.tell(table, "has used up the windfall", recap="")
            table.apply(Put(self.who, "windfall", False))

    def start_waiting(self, cost: int, goods: str, table: Table) -> None:
        table.apply(SetTimer(f"{self.who}’s wait to buy {goods}", max(cost, 1) * HOUR))

    def shop(self, cost: int, goods: str, hours_left: int, table: Table) -> int | None:
        """One try for what a job needs. It gives the hours to wait: 0 once bought, and None with no time for more."""
        if self.can_pay(cost, table):
            self.tell(table, f"buys {goods}", recap="")
            self.pay(cost, goods, table)
            return 0
        if (wait := max(cost, 1)) >= hours_left:
            self.tell(table, f"cannot get {goods} for now")
            return None
        self.tell(table, f"cannot get {goods}, and tries again after {count(wait, 'hour')}", recap="")
        self.spend(table, wait)
        return wait

    def sum_for(self, roll: Roll, cost: int, thrown: Throw | None = None) -> Sum:
        if thrown or cost > self.automatic:
            return sum_of(roll, thrown)
        parts = tuple(str(part) for part in self.parts if part.amount)
        return Sum(parts, f"Income {number(self.means)}, so Cost {number(cost)} needs no roll", self.public)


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
