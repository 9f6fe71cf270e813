"""Gaining Wealth and gaining Reputation: the same profession check, against one figure or the other."""

from functools import partial
from typing import Annotated, ClassVar, TypeVar

from msgspec.structs import replace

from storyteller_screen.rulebooks.true20 import gains, spending
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.sheet import best_skill
from storyteller_screen.rules.boards import Board, Note, Piece
from storyteller_screen.rules.effects import Change, afford
from storyteller_screen.rules.fields import Number, Text
from storyteller_screen.rules.fills import listed_on_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past, Procedure, State
from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table

_COST = NUMBERS.profession.cost


def _profession(sheet: Sheet) -> str | None:
    return sheet.text("profession") or best_skill(sheet)


class Work(spending.Spender, frozen=True):
    key: ClassVar[str]  # of the figure that it raises, on the sheet and in this setup

    profession: Annotated[str, Text("Professional skill", sheet=_profession, suggest=listed_on_sheet("skills"))] = ""
    skill: Annotated[int, Number("Skill bonus", fill=spending.bonus_of("profession"), low=-20, high=99)] = 5

    @property
    def current(self) -> int:
        return int(getattr(self, self.key))

    @property
    def what(self) -> str:
        return self.key.capitalize()


class WorkForWealth(Work, frozen=True):
    key = "wealth"

    wealth: Annotated[int, Number("Wealth", sheet="wealth", low=0)] = NUMBERS.wealth.starting


class WorkForReputation(Work, frozen=True):
    key = "reputation"

    reputation: Annotated[int, Number("Reputation", sheet="reputation", low=0)] = 0


W = TypeVar("W", bound=Work)


def _check(setup: Work, house: House) -> Roll:
    skill = Modifier(setup.profession.strip() or "Profession", setup.skill)
    return spending.check(setup, house, gains.TITLES[setup.key], skill, gains.difficulty(setup.current), "profession")


def step(setup: Work, state: State, table: Table) -> State:
    afford(setup.who, setup.time, _COST, "Time")
    rolled = table.roll("check", _check(setup, table.house), spending.price_tag(_COST))
    return replace(state, outcome=str(gains.gain_of(rolled)))


def aftermath(setup: Work, state: State, table: Table) -> State:
    table.apply(
        spending.payment(setup, _COST, f"working for {setup.what}"),
        Change(setup.who, setup.key, int(state.outcome), "profession check"),
    )
    return replace(state, done=True)


def board(setup: Work, state: State, past: Past) -> Board:
    roll = past.as_rolled("check", _check(setup, past.house))
    pieces: list[Piece] = [
        spending.time_track(setup, _COST, paid=state.done),
        spending.check_sum(roll, past, "check"),
        gains.ladder(roll, setup.what, setup.current, state.outcome),
    ]
    if state.outcome:
        gain = int(state.outcome)
        result = f"rises from {setup.current} to {setup.current + gain}" if gain else f"stays at {setup.current}"
        pieces.append(Note(f"{setup.who}’s {setup.what} {result}.", "good" if gain else "bad", not setup.who.foe))
    elif not roll.chance():
        pieces.append(Note("No roll of the die can pass: the Time would be wasted.", "bad"))
    elif setup.profession.strip() and not setup.skill:
        pieces.append(Note(f"“{setup.profession}” adds nothing. List it among the Skills, or type a bonus.", "accent"))
    return Board(tuple(pieces), ("Profession check", setup.what), spending.stage_of(state), setup.who.name)


def _procedure(kind: type[W]) -> Procedure[W, State]:
    what = kind().what
    return Procedure(
        id=f"true20.{kind.key}",
        title=f"Gain {what}",
        summary=f"Spend {_COST} Time on a profession check to raise {what}.",
        situation="Downtime",
        rule=f"true20.{kind.key}",
        setup=kind,
        state=State,
        step=step,
        aftermath=aftermath,
        board=board,
        outcomes=lambda setup: gains.outcomes(what, setup.skill, setup.current),
        unlisted=partial(gains.outcome, what),
    )


WEALTH = _procedure(WorkForWealth)
REPUTATION = _procedure(WorkForReputation)
