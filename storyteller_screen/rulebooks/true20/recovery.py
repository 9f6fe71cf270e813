"""Recovering from a condition: a check, or certainty for more Time. Never in retrospect."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.true20 import spending
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Rung
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.effects import Cure, Keep, afford
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Number, Text
from storyteller_screen.rules.fills import hero_in_need
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import folded
from storyteller_screen.rules.world import World

TITLE = "recovery"

_BOOK = NUMBERS.recovery
_CARDS = {"roll": "Its cost · Con check", "sure": f"{_BOOK.sure_factor} × its cost · no roll"}


def condition_called(name: str, house: House) -> Condition:
    """One of the game's or the Storyteller's conditions, or else a label made of the name."""
    word = folded(name.strip())
    known = (each for each in house.conditions.values() if word in (each.id, folded(each.name)))
    return next(known, Condition(word, name.strip()))


def treated_key(who: Person) -> str:
    """Of the kept name of the condition that this character last rolled against, for a re-roll to end."""
    return f"treated/{who.id}"


def refuse_in_retrospect(setup: spending.Spender) -> None:
    if setup.timing == spending.RETROSPECT:
        raise Refusal("Recovery cannot be bought in retrospect. End the scene or fight, or set When to In downtime.")


def _cost_key(name: str, house: House) -> str:
    return f"recovery-cost/{condition_called(name, house).id}"


def _suffered(sheet: Sheet) -> list[str]:
    """Worst first."""
    return [each.name for each in sheet.house.conditions.values() if each.id in sheet.conditions]


def _worst(sheet: Sheet) -> str | None:
    return next(iter(_suffered(sheet)), None)


def _condition_names(world: World, setup: "Convalescence") -> list[str]:
    sheet = world.sheet(setup.who)
    names = [*(_suffered(sheet) if sheet else ()), *(each.name for each in world.house.conditions.values())]
    return list(dict.fromkeys(names))


def _remembered_cost(world: World, setup: "Convalescence") -> int | None:
    return world.kept(_cost_key(setup.condition, world.house), int)


class Convalescence(spending.Spender, frozen=True):
    who: Annotated[Person, hero_in_need("Hero", lambda sheet: bool(sheet.conditions))] = spending.HERO
    timing: Annotated[str, Choice("When", fill=spending.timing_now, options=spending.TIMINGS)] = spending.DOWNTIME
    condition: Annotated[str, Text("Condition", sheet=_worst, suggest=_condition_names)] = "Hurt"
    cost: Annotated[int, Number("Its Time cost", "Remembered for this condition", fill=_remembered_cost, low=1)] = (
        _BOOK.default_cost
    )
    con: Annotated[int, Number("Con", sheet="con", low=-20, high=99)] = 0
    difficulty: Annotated[int, Number("Difficulty", more=True, low=0, high=99)] = _BOOK.difficulty
    method: Annotated[str, Choice("Method", options=spending.METHODS, cards=_CARDS)] = "roll"

    @property
    def price(self) -> int:
        return self.cost * (_BOOK.sure_factor if self.method == "sure" else 1)


def _check(setup: Convalescence, house: House) -> Roll:
    return spending.check(setup, house, TITLE, Modifier("Constitution", setup.con), setup.difficulty, "recovery")


def step(setup: Convalescence, state: State, table: Table) -> State:
    refuse_in_retrospect(setup)
    if not setup.condition.strip():
        raise Refusal("Name the condition to recover from.")
    afford(setup.who, setup.time, setup.price, "Time")
    if setup.method == "sure":
        table.proceed("sure", f"{setup.who} recovers with no roll", f"Spend {setup.price} Time")
        return replace(state, outcome="recovered")
    rolled = table.roll("check", _check(setup, table.house), spending.price_tag(setup.price))
    return replace(state, outcome="recovered" if rolled.passed else "not-recovered")


def aftermath(setup: Convalescence, state: State, table: Table) -> State:
    condition = condition_called(setup.condition, table.house)
    table.apply(
        spending.payment(setup, setup.price, f"recovery: {condition.name}"),
        Keep(_cost_key(setup.condition, table.house), setup.cost),
    )
    if setup.who.id and setup.method == "roll":
        table.apply(Keep(treated_key(setup.who), condition.name))
    if state.outcome == "recovered":
        table.apply(Cure(setup.who, condition.id))
    return replace(state, done=True)


def _advice(setup: Convalescence, roll: Roll, condition: Condition) -> Note:
    if setup.who.id and condition.id not in setup.conditions:
        return Note(f"{setup.who} is not marked {condition.name}: the Time will be spent all the same.", "bad")
    if not roll.chance():
        return Note("No roll of the die can pass: only the sure way will do.", "bad")
    rolling, sure = float(setup.cost / roll.chance()), setup.cost * _BOOK.sure_factor
    return Note(f"Rolling until it ends costs {rolling:.1f} Time on average; the sure way costs {sure}.", "faint")


def board(setup: Convalescence, state: State, past: Past) -> Board:
    roll = past.as_rolled("check", _check(setup, past.house))
    condition = condition_called(setup.condition, past.house)
    ends, stays = f"No longer {condition.name}", f"Still {condition.name}"
    pieces: list[Piece] = [spending.time_track(setup, setup.price, paid=state.done)]
    if setup.method == "sure":
        pieces.append(Ladder((Rung("recovered", gives=ends),), gives="Result"))
    else:
        rungs = spending.pass_or_fail(roll, ("recovered", ends), ("not-recovered", stays))
        pieces += [spending.check_sum(roll, past, "check"), Ladder(rungs, spending.ON_THE_DIE, "Result")]
    if not state.outcome:
        pieces.append(_advice(setup, roll, condition))
    first = "Sure recovery" if setup.method == "sure" else "Recovery check"
    return Board(tuple(pieces), (first, "Result"), spending.stage_of(state), setup.who.name)


PROCEDURE = Procedure(
    id="true20.recovery",
    title="Recover from a condition",
    summary=f"Spend Time on a Con check to end a condition, or {_BOOK.sure_factor} times as much to be sure.",
    situation="Downtime",
    rule="true20.recovery",
    setup=Convalescence,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(Outcome("recovered", "Recovered", "good"), Outcome("not-recovered", "Not recovered", "bad")),
    difficulty="difficulty",
)
