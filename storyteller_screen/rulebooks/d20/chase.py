"""A chase as one group check, which the players always roll."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.party import (
    Member,
    foes_present,
    need_someone,
    no_foe_among,
    offer_fight,
    stand_ins,
    taking_part,
)
from storyteller_screen.rulebooks.d20.skills import ROLLS, bonus_in, check, tone_of
from storyteller_screen.rules.boards import Board, Grid, Ladder, Row, Rung, Sum
from storyteller_screen.rules.fields import Choice, Number, OwnConditions, Rows, Setup, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import FAILURE, SUCCESS, Past, Procedure, State
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Throw
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import number, signed
from storyteller_screen.rules.world import World

_BOOK = NUMBERS.chase
_TERRAINS = {terrain.id: terrain for terrain in _BOOK.terrains}
_SIZES = range(_BOOK.least_edge, _BOOK.most_edge + 1)
_EDGES = {  # keyed by what each adds to the DC
    "0": "Neither side",
    **{str(-size): f"The party, DC {signed(-size)}" for size in _SIZES},
    **{str(size): f"The other side, DC {signed(size)}" for size in _SIZES},
}
_ROLL_CARDS = {"normal": "One d20", "advantage": "Better of two", "disadvantage": "Worse of two"}
_ENDINGS = {
    ("pursuers", "success"): "The party catches its quarry",
    ("pursuers", "failure"): "The party loses the trail",
    ("quarry", "success"): "The party gets clean away",
    ("quarry", "failure"): "The party is run down, and must fight",
}
_MOST_RUNNERS = 12  # the odds double in work with each


class Runner(Member, frozen=True):
    """A row cannot see the terrain, so it holds the skill for each."""

    open: Annotated[int, Number("Athletics", sheet=bonus_in(_TERRAINS["open"].skill))] = 0
    obstructed: Annotated[int, Number("Acrobatics", sheet=bonus_in(_TERRAINS["obstructed"].skill))] = 0
    mounted: Annotated[int, Number("Wrangling", sheet=bonus_in(_TERRAINS["mounted"].skill))] = 0
    vehicle: Annotated[int, Number("Vehicles", sheet=bonus_in(_TERRAINS["vehicle"].skill))] = 0
    bonus: Annotated[int | None, Number("Bonus", "In place of the terrain's skill", more=True, column="bonuses")] = None
    conditions: OwnConditions = ()


def _best_opposing(world: World, setup: "Pursuit") -> int | None:
    named = world.sheet(setup.opponent)
    return max(map(bonus_in(_TERRAINS[setup.terrain].skill), [named] if named else foes_present(world)), default=None)


class Pursuit(Setup, frozen=True):
    role: Annotated[str, Choice("The party is", options={"pursuers": "Pursuing", "quarry": "Fleeing"})] = "pursuers"
    terrain: Annotated[str, Choice("Terrain", options={t.id: f"{t.name} ({t.skill})" for t in _BOOK.terrains})] = "open"
    runners: Annotated[tuple[Runner, ...], Rows("Running", party=True, most=_MOST_RUNNERS, noun="hero")] = stand_ins(
        Runner
    )
    opponent: Annotated[Person, Who("Opponent", "Blank for the foes in the encounter", pick="nobody")] = Person()
    opposing_bonus: Annotated[
        int, Number("Opposing bonus", "The best on their side", fill=_best_opposing, live=False, high=99)
    ] = 0
    speed: Annotated[str, Choice("Speed favors", options=_EDGES)] = "0"
    obstacles: Annotated[str, Choice("Obstacles favor", options=_EDGES)] = "0"
    dc_modifier: Annotated[int, Number("DC modifier", more=True, high=99)] = 0
    roll: Annotated[
        str, Choice("Roll", "For fog, darkness, alleys or allies who cut in", options=ROLLS, cards=_ROLL_CARDS)
    ] = "normal"


def _dc_parts(setup: Pursuit) -> tuple[Modifier, ...]:
    return (
        Modifier("Opposing bonus", setup.opposing_bonus),
        Modifier("Speed", int(setup.speed)),
        Modifier("Obstacles", int(setup.obstacles)),
        Modifier("Other", setup.dc_modifier),
    )


def _dc(setup: Pursuit) -> int:
    return _BOOK.base_dc + sum(part.amount for part in _dc_parts(setup))


def _rolls(setup: Pursuit, house: House) -> list[Roll]:
    skill, dc = _TERRAINS[setup.terrain].skill, _dc(setup)
    rolls = []
    for runner in taking_part(setup.runners):
        bonus = getattr(runner, setup.terrain) if runner.bonus is None else runner.bonus
        rolls.append(check(runner.who, skill, bonus, runner.conditions, house, dc, roll=setup.roll))
    return rolls


def _needed(runners: int) -> int:
    return (runners + 1) // 2


def step(setup: Pursuit, state: State, table: Table) -> State:
    need_someone(setup.runners)
    rolls = _rolls(setup, table.house)
    needed = _needed(len(rolls))
    successes = 0
    for rolled in table.roll_all("chase", f"{rolls[0].title}: {needed} of {len(rolls)} must succeed", rolls):
        successes += rolled.passed
        if successes == needed:
            return replace(state, outcome="success")
    return replace(state, outcome="failure")


def aftermath(setup: Pursuit, state: State, table: Table) -> State:
    table.say(_ENDINGS[setup.role, state.outcome], public=True)
    if (setup.role, state.outcome) == ("quarry", "failure"):
        pursuers = [setup.opponent] if setup.opponent.name else []
        offer_fight(table, "The party must fight", (runner.who for runner in taking_part(setup.runners)), pursuers)
    return replace(state, done=True)


def _row(roll: Roll, throw: Throw | None) -> Row:
    return Row((roll.who.name, signed(roll.bonus), throw.verdict if throw else "–"), tone_of(throw))


def board(setup: Pursuit, state: State, past: Past) -> Board:
    terrain = _TERRAINS[setup.terrain]
    rows = [_row(t.roll, t) for t in past.throws("chase")] or [_row(roll, None) for roll in _rolls(setup, past.house)]
    needed = _needed(len(rows))
    opposing, *edges = _dc_parts(setup)
    parts = (f"Base {_BOOK.base_dc}", str(opposing), *(str(edge) for edge in edges if edge.amount))
    rungs = (
        Rung("success", f"{needed} or more of {len(rows)}", _ENDINGS[setup.role, "success"]),
        Rung("failure", f"Fewer than {needed}", _ENDINGS[setup.role, "failure"]),
    )
    return Board(
        (
            Sum(parts, f"DC {number(_dc(setup))}"),
            Grid("", ("Hero", terrain.skill, "Result"), tuple(rows), public=no_foe_among(setup.runners)),
            Ladder(rungs, "Successes", "Then"),
        )
    )


PROCEDURE = Procedure(
    id="d20.chase",
    title="Chase",
    summary="Settle a pursuit or an escape with one group check.",
    situation="Explore",
    rule="d20.chase",
    setup=Pursuit,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(SUCCESS, FAILURE),
    public=True,
    difficulty="opposing_bonus",
    narrates=True,
)
