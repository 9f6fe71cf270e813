"""Upkeep: paying for a lifestyle above one's means."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.actors import Actor, Hours, done_already
from storyteller_screen.rulebooks.expanse.income import band_lived_in, lifestyles
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Board, Sum
from storyteller_screen.rules.effects import Change, afford
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Number
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Glance, Outcome, Past, Procedure, State
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import number, signed

_BANDS = NUMBERS.income.bands
_WITHIN = Outcome("within-means", "Within means", "good")
_ABOVE = Outcome("above-means", "Above means")


class Lifestyle(Actor, frozen=True):
    activity = "upkeep"
    income: Annotated[int, Number("Income", sheet="current_income", high=99)] = 3
    classes: Annotated[int, Number("Classes above means", low=0, high=len(_BANDS) - 1)] = 0
    hours: Hours = 0
    charged: Annotated[bool, done_already("Paid this interlude", "upkeep")] = False

    @property
    def price(self) -> int:
        return self.classes * NUMBERS.upkeep.per_class


def step(setup: Lifestyle, state: State, table: Table) -> State:
    if setup.price:
        if setup.charged:
            raise Refusal(f"{setup.who} has already paid upkeep in this interlude.")
        afford(setup.who, setup.income, setup.price, "Income")
    outcome = _ABOVE if setup.price else _WITHIN
    lifestyle = _BANDS[band_lived_in(setup.income, setup.classes)].name
    deed = f"keeps up the {lifestyle} lifestyle"
    setup.tell(table, f"{deed}: {outcome.label}", deed)
    setup.spend(table, setup.hours)
    return State(outcome=outcome.id)


def _as_ruled(setup: Lifestyle, state: State) -> Lifestyle:
    """The Storyteller may rule that it is within their means, or at least one class above them."""
    classes = {_WITHIN.id: 0, _ABOVE.id: max(1, setup.classes)}
    return replace(setup, classes=classes.get(state.outcome, setup.classes))


def aftermath(setup: Lifestyle, state: State, table: Table) -> None:
    if paid := _as_ruled(setup, state).price:
        table.apply(Change(setup.who, "depletion", paid, "upkeep"), records.note_deed(setup.who, "upkeep"))


def board(setup: Lifestyle, state: State, past: Past) -> Board:
    setup = _as_ruled(setup, state)
    paid = setup.price
    parts = (f"Income {number(setup.income)}", f"Upkeep {signed(-paid)}" if paid else "No upkeep")
    after = Sum(parts, f"Income {number(setup.income - paid)}", setup.public)
    return Board((lifestyles(setup.income, setup.public, setup.classes), after))


def glance(setup: Lifestyle, state: State, house: House) -> Glance:
    change = f"falls to {number(setup.income - setup.price)}" if setup.price else f"stays {number(setup.income)}"
    return Glance(f"Income {change}" if state.outcome else "")


PROCEDURE = Procedure(
    id="expanse.upkeep",
    title="Upkeep",
    summary="Keep up a lifestyle, and pay for any class above one’s means.",
    situation="Downtime",
    setup=Lifestyle,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(_WITHIN, _ABOVE),
    glance=glance,
    odds=False,
    narrates=True,
)
