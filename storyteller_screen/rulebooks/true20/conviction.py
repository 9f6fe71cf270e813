"""Gaining Conviction: a recovery check, or a sure point for more Time."""

from functools import partial
from statistics import mean
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.true20 import gains, spending
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.sheet import D20
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Pips, Rung
from storyteller_screen.rules.effects import Change, afford
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Number
from storyteller_screen.rules.fills import hero_in_need
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past, Procedure, State
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table

_BOOK = NUMBERS.conviction
_CARDS = {"roll": f"{_BOOK.cost} Time · may give several", "sure": f"{_BOOK.sure_cost} Time · one point"}


def _below_maximum(sheet: Sheet) -> bool:
    return sheet.number("conviction") < sheet.number("max_conviction")


class Respite(spending.Spender, frozen=True):
    who: Annotated[Person, hero_in_need("Hero", _below_maximum)] = spending.HERO
    cha: Annotated[int, Number("Cha", sheet="cha", low=-20, high=99)] = 0
    conviction: Annotated[int, Number("Conviction", sheet="conviction", low=0, high=99)] = 0
    max_conviction: Annotated[int, Number("Maximum", sheet="max_conviction", low=0, high=99)] = _BOOK.at_first_level
    method: Annotated[str, Choice("Method", options=spending.METHODS, cards=_CARDS)] = "roll"

    @property
    def room(self) -> int:
        return max(0, self.max_conviction - self.conviction)

    @property
    def cost(self) -> int:
        return _BOOK.sure_cost if self.method == "sure" else _BOOK.cost


def recovery_check(who: Person, cha: int, conviction: int, conditions: tuple[str, ...], house: House) -> Roll:
    modifiers = (Modifier("Charisma", cha), *house.modifiers(conditions, "check", "conviction"))
    return Roll(gains.TITLES["conviction"], D20, who, modifiers, gains.difficulty(conviction), public=True)


def _check(setup: Respite, house: House) -> Roll:
    return recovery_check(setup.who, setup.cha, setup.conviction, setup.conditions, house)


def step(setup: Respite, state: State, table: Table) -> State:
    if not setup.room:
        raise Refusal(f"{setup.who} is already at the maximum of {setup.max_conviction} Conviction. No Time was spent.")
    afford(setup.who, setup.time, setup.cost, "Time")
    if setup.method == "sure":
        table.proceed("sure", f"{setup.who} gains 1 Conviction with no roll", f"Spend {setup.cost} Time")
        return replace(state, outcome="1")
    rolled = table.roll("check", _check(setup, table.house), spending.price_tag(setup.cost))
    return replace(state, outcome=str(min(gains.gain_of(rolled), setup.room)))


def aftermath(setup: Respite, state: State, table: Table) -> State:
    table.apply(
        spending.payment(setup, setup.cost, "regaining Conviction"),
        Change(setup.who, "conviction", int(state.outcome), "downtime"),
    )
    return replace(state, done=True)


def _better_buy(roll: Roll, room: int) -> Note:
    rolled, sure = mean(gains.gains_by_face(roll, room).values()) / _BOOK.cost, 1 / _BOOK.sure_cost
    better = "Rolling" if rolled > sure else "The sure point"
    return Note(
        f"{better} is the better buy: {max(rolled, sure):.2f} a Time point, against {min(rolled, sure):.2f}.", "faint"
    )


def board(setup: Respite, state: State, past: Past) -> Board:
    roll = past.as_rolled("check", _check(setup, past.house))
    gained = min(int(state.outcome or 0), setup.room)
    held, note = setup.conviction + gained, f"+{gained}" if gained else ""
    pieces: list[Piece] = [
        spending.time_track(setup, setup.cost, paid=state.done),
        Pips("Conviction", held, max(held, setup.max_conviction), "good", note, public=not setup.who.foe),
    ]
    if setup.method == "sure":
        pieces.append(Ladder((Rung("1", gives=str(setup.conviction + 1)),), gives="Conviction after"))
    else:
        pieces.append(spending.check_sum(roll, past, "check"))
        pieces.append(gains.ladder(roll, "Conviction", setup.conviction, state.outcome, setup.room))
    thrown = past.last("check")
    if thrown and (lost := gains.gain_of(thrown) - gained) > 0:
        pieces.append(Note(f"{lost} more would pass the maximum: lost.", "faint"))
    elif setup.room and not state.outcome:
        pieces.append(_better_buy(roll, setup.room))
    first = "Sure point" if setup.method == "sure" else "Recovery check"
    return Board(tuple(pieces), (first, "Conviction"), spending.stage_of(state), setup.who.name)


PROCEDURE = Procedure(
    id="true20.conviction",
    title="Gain Conviction",
    summary=f"Spend {_BOOK.cost} Time on a recovery check, or {_BOOK.sure_cost} for a sure point.",
    situation="Downtime",
    rule="true20.conviction",
    setup=Respite,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=lambda setup: gains.outcomes("Conviction", setup.cha, setup.conviction, setup.room),
    unlisted=partial(gains.outcome, "Conviction"),
)
