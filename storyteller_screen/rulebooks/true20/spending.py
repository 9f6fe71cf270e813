"""What the uses of Time share: who pays, when, and how it shows on a board.

Each use decides its outcome in `step` and pays in `aftermath`, so an outcome that the Storyteller rules costs the same.
"""

from typing import Annotated

from storyteller_screen.rulebooks.true20 import scene_kind
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.sheet import D20, FACES
from storyteller_screen.rules.boards import Mark, Rung, Sum, Track
from storyteller_screen.rules.effects import Spend
from storyteller_screen.rules.fields import Choice, Fill, Number, OwnConditions, Setup, Who
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past, State
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.words import faces_giving, number, signed
from storyteller_screen.rules.world import World

HERO = Person("Hero")
DOWNTIME, RETROSPECT = "downtime", "retrospect"
TIMINGS = {DOWNTIME: "In downtime", RETROSPECT: "In retrospect"}
METHODS = {"roll": "Roll", "sure": "Sure"}
ON_THE_DIE = "On the d20"


def timing_now(world: World, _: Setup) -> str:
    """A scene that was never named still shows that it is under way by turning dramatic."""
    raised = scene_kind.present(world).kind != scene_kind.ORDINARY
    return RETROSPECT if world.scene or world.round or raised else DOWNTIME


class Spender(Setup, frozen=True):
    who: Annotated[Person, Who("Hero")] = HERO
    time: Annotated[int, Number("Time", sheet="time", low=0)] = NUMBERS.time.usual_award
    max_time: Annotated[int, Number("Time cap", sheet="max_time", low=0, more=True)] = NUMBERS.time.base_cap
    timing: Annotated[str, Choice("When", fill=timing_now, more=True, options=TIMINGS)] = DOWNTIME
    conditions: OwnConditions = ()


def bonus_of(field: str) -> Fill:
    """Fills in the bonus of the skill that another field names."""
    return from_sheet(lambda sheet, setup: sheet.item("skills", getattr(setup, field).strip()).value)


def check(setup: Spender, house: House, title: str, bonus: Modifier, difficulty: int, *kinds: str) -> Roll:
    modifiers = (bonus, *house.modifiers(setup.conditions, "check", *kinds))
    return Roll(title, D20, setup.who, modifiers, difficulty, public=True)


def price_tag(cost: int) -> str:
    return f"It costs {cost} Time."


def payment(setup: Spender, cost: int, purpose: str) -> Spend:
    return Spend(setup.who, "time", cost, purpose + (", in retrospect" if setup.timing == RETROSPECT else ""))


def time_track(setup: Spender, cost: int, *, paid: bool) -> Track:
    """A finished run keeps the setup that it had before it paid."""
    left = setup.time - cost
    note = f"{cost} spent" if paid else f"costs {cost}, " + (f"leaves {left}" if left >= 0 else f"{-left} short")
    goal = max(setup.time, setup.max_time, cost, 1)
    return Track(
        f"{setup.who}’s Time",
        max(left, 0) if paid else setup.time,
        goal,
        (Mark(setup.max_time, f"cap {setup.max_time}"),) if setup.max_time < goal else (),
        "bad" if left < 0 else "accent",
        note + (", in retrospect" if setup.timing == RETROSPECT else ""),
        public=not setup.who.foe,
    )


def check_sum(roll: Roll, past: Past, key: str) -> Sum:
    thrown = past.last(key)
    parts = (*([f"d20: {thrown.natural}"] if thrown else []), *map(str, roll.modifiers))
    total = number(thrown.total) if thrown else signed(roll.bonus)
    return Sum(parts, f"{total} against Difficulty {number(roll.target or 0)}")


def pass_or_fail(roll: Roll, passed: tuple[str, str], failed: tuple[str, str]) -> tuple[Rung, Rung]:
    """Each side is an outcome and what it gives."""
    passes = {face: face >= roll.least_passing and not roll.doomed for face in FACES}
    return Rung(passed[0], faces_giving(True, passes), passed[1]), Rung(
        failed[0], faces_giving(False, passes), failed[1]
    )


def stage_of(state: State) -> int:
    """Among a use's two stages, its check and its result."""
    return 2 if state.done else 1 if state.outcome else 0
