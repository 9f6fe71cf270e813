"""What the uses of Time share: who pays, when, and how it shows on a board.

Each use decides its outcome in `step` and pays in `aftermath`, so an outcome that the Storyteller rules costs the same.
"""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Annotated, Any

from storyteller_screen.rulebooks.true20 import scene_kind
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.sheet import D20, FACES
from storyteller_screen.rules.boards import Mark, Rung, Sum, Track
from storyteller_screen.rules.effects import Spend
from storyteller_screen.rules.fields import Choice, Conditions, Number, Setup, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past, State
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.words import number, signed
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
    conditions: Annotated[tuple[str, ...], Conditions("Conditions", more=True)] = ()


def hero_in_need(needs: Callable[[Sheet], bool]) -> Who:
    """A field that opens with the first hero who needs the procedure, or else with the first hero."""

    def fill(world: World, _: Setup) -> Person | None:
        heroes = world.heroes()
        return next((sheet.who for sheet in (*filter(needs, heroes), *heroes)), None)

    return Who("Hero", fill=fill, live=False, pick="nobody")


def skill_names(world: World, setup: Spender) -> list[str]:
    sheet = world.sheet(setup.who)
    return [skill.name for skill in sheet.items("skills")] if sheet else []


def bonus_of(field: str) -> Callable[[World, Any], int | None]:
    """Fills in the bonus of the skill that another field names."""

    def fill(world: World, setup: Spender) -> int | None:
        sheet = world.sheet(setup.who)
        return sheet.item("skills", getattr(setup, field).strip()).value if sheet else None

    return fill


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


def as_rolled(past: Past, key: str, roll: Roll) -> Roll:
    """The roll with the modifiers that it was made with, once it has been made."""
    return thrown.roll if (thrown := past.last(key)) else roll


def check_sum(roll: Roll, past: Past, key: str) -> Sum:
    thrown = past.last(key)
    parts = (*([f"d20: {thrown.natural}"] if thrown else []), *map(str, roll.modifiers))
    total = number(thrown.total) if thrown else signed(roll.bonus)
    return Sum(parts, f"{total} against Difficulty {number(roll.target or 0)}")


def face_ranges(faces: Iterable[int]) -> str:
    """Rising faces, written as "3–10, 13–20"."""
    runs = [[face for _, face in run] for _, run in groupby(enumerate(faces), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs) or "–"


def pass_or_fail(roll: Roll, passed: tuple[str, str], failed: tuple[str, str]) -> tuple[Rung, Rung]:
    """Each side is an outcome and what it gives."""
    passing = [face for face in FACES if face >= roll.least_passing and not roll.doomed]
    failing = [face for face in FACES if face not in passing]
    return Rung(passed[0], face_ranges(passing), passed[1]), Rung(failed[0], face_ranges(failing), failed[1])


def stage_of(state: State) -> int:
    """Among a use's two stages, its check and its result."""
    return 2 if state.done else 1 if state.outcome else 0
