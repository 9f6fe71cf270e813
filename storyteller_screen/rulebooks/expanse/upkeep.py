"""Upkeep: paying for a lifestyle above one's means."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.actors import Actor, Hours
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Board, Stop, Strip, Sum
from storyteller_screen.rules.effects import Change, afford
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Flag, Number
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, number, signed

_BANDS = NUMBERS.income.bands


class Lifestyle(Actor, frozen=True):
    income: Annotated[int, Number("Income", sheet="current_income", live=False, high=99)] = 3
    classes: Annotated[int, Number("Classes above means", low=0, high=len(_BANDS) - 1)] = 0
    hours: Hours = 0
    charged: Annotated[
        bool,
        Flag("Paid this interlude", fill=lambda w, s: bool(records.this_interlude(w, s.who, "upkeep")), more=True),
    ] = False

    @property
    def price(self) -> int:
        return self.classes * NUMBERS.upkeep.per_class


def step(setup: Lifestyle, state: State, table: Table) -> State:
    if setup.price:
        if setup.charged:
            raise Refusal(f"{setup.who} has already paid upkeep in this interlude.")
        afford(setup.who, setup.income, setup.price, "Income")
        setup.tell(table, f"lives {count(setup.classes, 'class', 'classes')} above their means")
    else:
        setup.tell(table, "lives within their means")
    setup.spend(table, setup.hours)
    return State(outcome="above-means" if setup.price else "within-means")


def aftermath(setup: Lifestyle, state: State, table: Table) -> State:
    if state.outcome == "above-means" and setup.price:
        table.apply(Change(setup.who, "depletion", setup.price, "upkeep"), records.note_deed(setup.who, "upkeep"))
    return replace(state, done=True)


def board(setup: Lifestyle, state: State, past: Past) -> Board:
    own = _BANDS.index(NUMBERS.income.band(setup.income))
    stops = tuple(
        Stop(band.name, NUMBERS.income.extent(band), "good" if place == own else "plain")
        for place, band in enumerate(_BANDS)
    )
    price = 0 if state.outcome == "within-means" else setup.price
    parts = (f"Income {number(setup.income)}", f"Upkeep {signed(-price)}" if price else "No upkeep")
    return Board(
        (
            Strip("Lifestyle", stops, min(own + setup.classes, len(_BANDS) - 1), setup.public),
            Sum(parts, f"Income {number(setup.income - price)}", setup.public),
        )
    )


PROCEDURE = Procedure(
    id="expanse.upkeep",
    title="Upkeep",
    summary="Keep up a lifestyle, and pay for any class above one’s means.",
    situation="Downtime",
    rule="expanse.upkeep",
    setup=Lifestyle,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(Outcome("within-means", "Within means", "good"), Outcome("above-means", "Above means")),
    odds=False,
)
