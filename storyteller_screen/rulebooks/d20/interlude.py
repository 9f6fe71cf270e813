"""A long undertaking as a short list of checks, each with its own price for failure."""

from itertools import cycle, islice
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.party import Character, is_alive
from storyteller_screen.rulebooks.d20.sheet import checks as sheet_checks
from storyteller_screen.rulebooks.d20.skills import ROLLS, SKILLS, best_of, named_bonus, tone_of
from storyteller_screen.rules.boards import Board, Grid, Ladder, Pips, Row, Rung
from storyteller_screen.rules.drafts import row_for
from storyteller_screen.rules.effects import Elapse
from storyteller_screen.rules.fields import Choice, Flag, Number, Rows, Setup, Text
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import FAILURE, SUCCESS, Past, Procedure, State
from storyteller_screen.rules.rolls import Person, Roll, Throw
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import MINUTE
from storyteller_screen.rules.words import number, percent, signed
from storyteller_screen.rules.world import World

_BOOK = NUMBERS.interlude
_ROWS_SHOWN = 5  # a longer list scrolls with the check in hand, to leave room for the odds


def _best_skill(sheet: Sheet) -> str | None:
    names = [roll.title for roll in sheet_checks(sheet)]
    return best_of(sheet, names) if names else None


class Leg(Character, frozen=True):
    """One check of the list."""

    skill: Annotated[str, Text("Skill", sheet=_best_skill, live=False, asked=True, suggest=SKILLS)] = "Athletics"
    bonus: Annotated[int, Number("Bonus", fill=named_bonus, column="bonuses")] = 0
    dc: Annotated[int, Number("DC", column="dcs", low=0, high=99)] = NUMBERS.checks.usual_dc
    essential: Annotated[bool, Flag("Essential", "Failing it fails the whole interlude", column="essential")] = False
    consequence: Annotated[str, Text("If it fails")] = ""
    roll: Annotated[str, Choice("Roll", more=True, options=ROLLS)] = "normal"
    minutes: Annotated[int, Number("Minutes", "Game time that it takes", more=True, low=0, high=99_999)] = 0


def _shared_out(world: World, setup: "Undertaking") -> tuple[Leg, ...] | None:
    """A party with fewer heroes than the shortest list has checks takes turns."""
    heroes = [sheet.who for sheet in world.heroes() if is_alive(sheet)]
    turns = islice(cycle(heroes), _BOOK.least_checks)
    return tuple(row_for(Leg, who, world) for who in turns) or None


class Undertaking(Setup, frozen=True):
    objective: Annotated[str, Text("Objective")] = ""
    checks: Annotated[
        tuple[Leg, ...],
        Rows(
            "Checks",
            fill=_shared_out,
            party=True,
            repeats=True,
            least=_BOOK.least_checks,
            most=_BOOK.most_checks,
            noun="check",
        ),
    ] = tuple(Leg(who=Person(f"Hero {place + 1}")) for place in range(_BOOK.least_checks))
    dc_modifier: Annotated[int, Number("DC modifier", "Added to every check's DC", low=-20, high=20)] = 0


class Tally(State, frozen=True):
    rolled: int = 0
    successes: int = 0
    essential_failed: bool = False


def _needed(checks: tuple[Leg, ...]) -> int:
    return len(checks) // 2 + 1


def _roll(setup: Undertaking, row: Leg, house: House) -> Roll:
    return row.check(row.skill, row.bonus, house, row.dc + setup.dc_modifier, roll=row.roll)


def _stakes(row: Leg) -> str:
    essential = "This check is essential. " if row.essential else ""
    return f"{essential}If it fails: {row.consequence}" if row.consequence else essential.strip()


def step(setup: Undertaking, state: Tally, table: Table) -> Tally:
    checks = setup.checks
    row = checks[state.rolled]
    passed = table.roll("check", _roll(setup, row, table.house), _stakes(row)).passed
    if not passed and row.consequence:
        table.say(f"{row.who}’s failure has its price: {row.consequence}")
    table.apply(Elapse(row.minutes * MINUTE))
    state = Tally(state.rolled + 1, state.successes + passed, state.essential_failed or (row.essential and not passed))
    if state.rolled < len(checks):
        return state
    won = state.successes >= _needed(checks) and not state.essential_failed
    table.say(f"The party {'reaches' if won else 'falls short of'} its objective", public=True, aside=setup.objective)
    return replace(state, outcome="success" if won else "failure")


def _row(setup: Undertaking, row: Leg, throw: Throw | None, past: Past, lit: bool) -> Row:
    ahead = past if lit else replace(past, asked=())  # a modifier for the next roll is not for a later one like it
    roll = throw.roll if throw else ahead.adjusted(_roll(setup, row, past.house))
    skill = f"{roll.title} {signed(roll.bonus)}{', essential' if row.essential else ''}"
    result = throw.verdict if throw else f"{percent(roll.chance())} to pass"
    return Row((roll.who.name, skill, number(roll.target or 0), row.consequence or "–", result), tone_of(throw), lit)


def board(setup: Undertaking, state: Tally, past: Past) -> Board:
    checks, throws = setup.checks, dict(enumerate(past.throws("check")))
    rows = [
        _row(setup, row, throws.get(place), past, lit=place == state.rolled and not state.outcome)
        for place, row in enumerate(checks)
    ]
    first = max(0, min(state.rolled - _ROWS_SHOWN // 2, len(rows) - _ROWS_SHOWN))
    shown = tuple(rows if state.outcome else rows[first : first + _ROWS_SHOWN])
    needed = _needed(checks)
    needs = f"{needed} or more{', with every essential one' if any(c.essential for c in checks) else ''}"
    setback = "An essential check has failed" if state.essential_failed else f"Fewer than {needed}"
    rungs = (Rung("success", needs, "Objective reached"), Rung("failure", setback, "Quit, retreat or capture"))
    return Board(
        (
            Pips("Successes", state.successes, len(checks), "good", f"{needed} needed", public=True),
            Grid(setup.objective, ("Hero", "Check", "DC", "If it fails", "Result"), shown, lists_setup=True),
            *([Ladder(rungs, "Successes", "Then")] if len(shown) <= _ROWS_SHOWN else []),
        ),
        status=f"{state.rolled} of {len(checks)}",
    )


PROCEDURE = Procedure(
    id="d20.interlude",
    title="Interlude",
    summary="Sum up a long undertaking in a short list of checks.",
    situation="Checks",
    setup=Undertaking,
    state=Tally,
    step=step,
    board=board,
    outcomes=(SUCCESS, FAILURE),
    public=True,
    difficulty="dc_modifier",
    narrates=True,
    long=True,
)
