"""An interlude's plan, and the arithmetic of each character's hours and Fortune."""

from typing import Annotated

from msgspec import Struct

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.actors import MOST_HOURS, from_sheet
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.records import Tally, identity
from storyteller_screen.rulebooks.expanse.recovering import is_hurt
from storyteller_screen.rulebooks.expanse.sheet import ACTIVITIES
from storyteller_screen.rules.fields import Choice, Flag, Number, Rows, Setup, Text, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.words import DAY, HOUR, count

RECOVERING = "recovering"
PASTIMES = {**ACTIVITIES, "other": "Something else"}
_DAY_HOURS = DAY // HOUR


def _likeliest(sheet: Sheet) -> str:
    return RECOVERING if is_hurt(sheet.conditions) else sheet.text("favored")


class Plan(Setup, frozen=True):
    """One character's one activity."""

    who: Annotated[Person, Who("Who")] = Person("Hero")
    activity: Annotated[str, Choice("Activity", sheet=_likeliest, live=False, options=PASTIMES)] = "other"
    subject: Annotated[
        str, Text("On what", suggest=lambda world, plan: records.subjects(world, plan.activity, plan.who))
    ] = ""
    hours: Annotated[int | None, Number("Hours", "Blank for a share of what is left", low=0, high=MOST_HOURS)] = None
    favored: Annotated[
        bool, Flag("Favored", fill=from_sheet(lambda sheet, plan: sheet.text("favored") == plan.activity))
    ] = False
    level: Annotated[int, Number("Level", sheet="level", more=True, low=1)] = 1
    hurt: Annotated[bool, Flag("Hurt", sheet=lambda sheet: is_hurt(sheet.conditions), more=True)] = True
    reversal: Annotated[bool, Flag("Reversal", sheet="reversal", live=False, more=True)] = False


class Downtime(Setup, frozen=True):
    days: Annotated[int, Number("Days", low=0, high=365)] = 7
    hours: Annotated[int, Number("And hours", low=0, high=99)] = 0
    merged: Annotated[
        bool,
        Flag(
            "Continues the last interlude",
            "No encounter has come between them",
            fill=lambda world, _: records.last_interlude(world).open,
            live=False,
        ),
    ] = False
    plans: Annotated[tuple[Plan, ...], Rows("Plans", party=True, most=40, noun="activity")] = (Plan(),)
    healed_early: Annotated[bool, Flag("Healed early", "Lets someone who recovers do other things too", more=True)] = (
        False
    )
    earlier: Annotated[
        tuple[Tally, ...],
        Rows(
            "So far",
            fill=lambda world, _: records.last_interlude(world).tallies,
            live=False,
            when=lambda setup: setup.merged,
            more=True,
            least=0,
            most=200,
        ),
    ] = ()

    @property
    def length(self) -> int:
        """In hours."""
        return self.days * _DAY_HOURS + self.hours

    @property
    def so_far(self) -> dict[str, Tally]:
        return {identity(tally.who): tally for tally in self.earlier if self.merged}


class Schedule(Struct, frozen=True):
    """All that one character does."""

    who: Person
    booked: tuple[tuple[Plan, int], ...]  # each with its hours
    budget: int  # working hours
    fortune: int  # due at the close
    tally: Tally  # as it will then stand
    problem: str

    @property
    def worked(self) -> int:
        return sum(hours for plan, hours in self.booked if plan.activity != RECOVERING)


def schedules(setup: Downtime, house: House) -> list[Schedule]:
    by_person: dict[str, list[Plan]] = {}
    for plan in setup.plans:
        by_person.setdefault(identity(plan.who), []).append(plan)
    return [_schedule(setup, plans, int(house["working-hours"])) for plans in by_person.values()]


def _schedule(setup: Downtime, plans: list[Plan], working_day: int) -> Schedule:
    who, level = plans[0].who, plans[0].level
    abed = [(plan, setup.length if plan.hours is None else plan.hours) for plan in plans if plan.activity == RECOVERING]
    resting = max((hours for _, hours in abed), default=0)  # several ailments heal side by side
    days, odd_hours = divmod(max(0, setup.length - resting), _DAY_HOURS)
    budget = days * working_day + min(odd_hours, working_day)
    work = _share([plan for plan in plans if plan.activity != RECOVERING], budget)

    before = setup.so_far.get(identity(who), Tally(who))
    rested = before.rested + resting + sum(hours for plan, hours in work if plan.favored)
    owed = max(NUMBERS.fortune.for_rest(level, rested), NUMBERS.fortune.other + level, before.paid)
    tally = Tally(who, rested, owed, before.recovered or bool(abed), before.busy or bool(work))

    worked, problem = sum(hours for _, hours in work), ""
    if not setup.healed_early and ((abed and tally.busy) or (work and tally.recovered)):
        problem = f"{who} cannot both recover and do other things in one interlude, unless you tick Healed early."
    elif resting > setup.length:
        problem = f"{who} cannot recover for longer than the interlude’s {count(setup.length, 'hour')}."
    elif abed and work and not budget:
        problem = f"Type how many hours {who} spends recovering, so that some are left."
    elif worked > budget:
        problem = f"{who} plans {count(worked, 'hour')} and has {budget}: {worked - budget} too many."
    return Schedule(who, (*abed, *work), budget, owed - before.paid, tally, problem)


def _share(plans: list[Plan], budget: int) -> list[tuple[Plan, int]]:
    """Plans without hours split what the others leave, the earlier ones taking any odd hours."""
    blank = sum(plan.hours is None for plan in plans)
    each, odd = divmod(max(0, budget - sum(plan.hours or 0 for plan in plans)), blank or 1)
    shares = (each + (place < odd) for place in range(blank))
    return [(plan, next(shares) if plan.hours is None else plan.hours) for plan in plans]
