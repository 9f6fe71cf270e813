"""An interlude's plan, and the arithmetic of each character's hours and Fortune."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.actors import MOST_HOURS
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.records import Report, Tally
from storyteller_screen.rulebooks.expanse.recovering import is_hurt
from storyteller_screen.rulebooks.expanse.sheet import ACTIVITIES
from storyteller_screen.rules.fields import Choice, Flag, Number, Rows, Setup, Text, Who
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.words import DAY, HOUR, count
from storyteller_screen.rules.world import World

RECOVERING = "recovering"
PASTIMES = {**ACTIVITIES, "other": "Something else"}
_DAY_HOURS = DAY // HOUR


def _under_way(world: World, who: Person, activity: str) -> list[str]:
    if activity == "training" and (sheet := world.sheet(who)):
        return sheet.names("training")
    return records.subjects(world, activity, who)


def _likeliest(world: World, plan: "Plan") -> str | None:
    """Healing first, then unfinished work, then what the character likes best."""
    if (sheet := world.sheet(plan.who)) is None:
        return None
    if is_hurt(sheet.conditions):
        return RECOVERING
    favored = sheet.text("favored")
    begun = [each for each in ACTIVITIES if each != RECOVERING and _under_way(world, plan.who, each)]
    return begun[0] if begun and favored not in begun else favored


def _resumed(world: World, plan: "Plan") -> str | None:
    """Recovering finds its own subject, among the patient's conditions."""
    begun = _under_way(world, plan.who, plan.activity)
    return begun[-1] if begun and plan.activity != RECOVERING else None


class Plan(Setup, frozen=True):
    """One character's one activity."""

    who: Annotated[Person, Who("Who")] = Person("Hero")
    activity: Annotated[str, Choice("Activity", fill=_likeliest, live=False, options=PASTIMES)] = "other"
    subject: Annotated[
        str, Text("On what", fill=_resumed, live=False, suggest=lambda w, plan: _under_way(w, plan.who, plan.activity))
    ] = ""
    hours: Annotated[int | None, Number("Hours", "Blank for a share of what is left", low=0, high=MOST_HOURS)] = None
    favored: Annotated[
        bool, Flag("Favored", fill=from_sheet(lambda sheet, plan: sheet.text("favored") == plan.activity))
    ] = False
    level: Annotated[int, Number("Level", sheet="level", more=True, low=1)] = 1
    hurt: Annotated[bool, Flag("Hurt", sheet=lambda sheet: is_hurt(sheet.conditions), more=True)] = True
    reversal: Annotated[bool, Flag("Reversal", sheet="reversal", live=False, hidden=True)] = False
    missing: Annotated[
        int | None,
        Number(
            "Fortune missing",
            sheet=lambda s: s.number("max_fortune") - s.number("fortune"),
            hidden=True,
            low=0,
            high=99_999,
        ),
    ] = None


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
    reports: Annotated[
        tuple[Report, ...], Rows("Results", fill=lambda world, _: records.reports(world), hidden=True, least=0)
    ] = ()

    @property
    def length(self) -> int:
        """In hours."""
        return self.days * _DAY_HOURS + self.hours

    @property
    def so_far(self) -> dict[str, Tally]:
        return {tally.who.identity: tally for tally in self.earlier if self.merged}


class Booking(Struct, frozen=True):
    """A plan with its hours and, once it has been played, how it went."""

    plan: Plan
    hours: int
    place: int  # among this character's plans, from 1
    report: Report | None = None

    @property
    def key(self) -> str:
        return records.report_key(self.plan.who, self.plan.activity, self.place)

    @property
    def is_played(self) -> bool:
        """In a tab of its own. Mere rest, and an activity that the book lacks, need none."""
        plan = self.plan
        return plan.activity in ACTIVITIES and (plan.activity != RECOVERING or plan.hurt or bool(plan.subject.strip()))

    @property
    def spent(self) -> int:
        return min(self.hours, self.report.hours) if self.report else self.hours


class Schedule(Struct, frozen=True):
    """All that one character does."""

    who: Person
    booked: tuple[Booking, ...]
    budget: int  # working hours
    fortune: int  # due at the close
    tally: Tally  # as it will then stand
    problem: str

    @property
    def worked(self) -> int:
        return sum(each.hours for each in self.booked if each.plan.activity != RECOVERING)


def schedules(setup: Downtime, house: House, declared: bool = False) -> list[Schedule]:
    """Until the plans are declared, any reports are those of an earlier interlude."""
    reports = {report.key: report for report in setup.reports if declared}
    by_person: dict[str, list[Plan]] = {}
    for plan in setup.plans:
        by_person.setdefault(plan.who.identity, []).append(plan)
    return [_schedule(setup, plans, int(house["working-hours"]), reports) for plans in by_person.values()]


def _schedule(setup: Downtime, plans: list[Plan], working_day: int, reports: dict[str, Report]) -> Schedule:
    who, level = plans[0].who, plans[0].level
    abed = [(plan, setup.length if plan.hours is None else plan.hours) for plan in plans if plan.activity == RECOVERING]
    resting = max((hours for _, hours in abed), default=0)  # several ailments heal side by side
    days, odd_hours = divmod(max(0, setup.length - resting), _DAY_HOURS)
    budget = days * working_day + min(odd_hours, working_day)
    work = _share([plan for plan in plans if plan.activity != RECOVERING], budget)
    booked = [Booking(plan, hours, place) for place, (plan, hours) in enumerate((*abed, *work), 1)]
    booked = [replace(each, report=reports.get(each.key)) for each in booked]

    before = setup.so_far.get(who.identity, Tally(who))
    rested = before.rested + resting + sum(each.spent for each in booked[len(abed) :] if each.plan.favored)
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
    return Schedule(who, tuple(booked), budget, owed - before.paid, tally, problem)


def _share(plans: list[Plan], budget: int) -> list[tuple[Plan, int]]:
    """Plans without hours split what the others leave, the earlier ones taking any odd hours."""
    blank = sum(plan.hours is None for plan in plans)
    each, odd = divmod(max(0, budget - sum(plan.hours or 0 for plan in plans)), blank or 1)
    shares = (each + (place < odd) for place in range(blank))
    return [(plan, next(shares) if plan.hours is None else plan.hours) for plan in plans]
