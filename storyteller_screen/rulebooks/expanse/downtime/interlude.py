"""The interlude: everyone's activities are played side by side, then the clock moves once and Fortune returns."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.advanced import Job
from storyteller_screen.rulebooks.expanse.downtime.hours import DAY_HOURS, Timetable
from storyteller_screen.rulebooks.expanse.downtime.plans import PASTIMES, PROCEDURES, RECOVERING, Plan, another_plan
from storyteller_screen.rulebooks.expanse.downtime.recovering import Recovery, come_round
from storyteller_screen.rulebooks.expanse.records import INTERLUDE, Interlude, Tally
from storyteller_screen.rules.boards import Grid, Note, Piece, Row
from storyteller_screen.rules.effects import Change, Elapse, Keep, Put
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import Agenda, Schedule, Task
from storyteller_screen.rules.fields import Flag, Number, Rows
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import HOUR, span
from storyteller_screen.rules.words import count

_ENDINGS = (
    Option("closed", "End the interlude", "An encounter follows"),
    Option("open", "Keep it open", "More downtime follows, and merges with this"),
)


class Downtime(Schedule, frozen=True):
    endings = (
        Outcome("closed", "The interlude ends", "good"),
        Outcome("open", "The interlude stays open"),
    )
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
    plans: Annotated[
        tuple[Plan, ...],
        Rows("Plans", party=True, most=40, noun="activity", grows=True, repeats=True, another=another_plan),
    ] = (Plan(),)
    healed_early: Annotated[
        bool, Flag("Healed early", "Lets someone who recovers do other things too", anytime=True)
    ] = False
    earlier: Annotated[
        tuple[Tally, ...],
        Rows(
            "So far",
            fill=lambda world, _: records.last_interlude(world).tallies,
            live=False,
            hidden=True,
            least=0,
            most=200,
        ),
    ] = ()

    @property
    def length(self) -> int:
        """In hours."""
        return self.days * DAY_HOURS + self.hours

    @property
    def in_words(self) -> str:
        return span(self.length * HOUR)

    @property
    def so_far(self) -> dict[str, Tally]:
        return {tally.who.identity: tally for tally in self.earlier if self.merged}

    def timetables(self, house: House) -> dict[str, Timetable]:
        by_person: dict[str, dict[int, Plan]] = {}
        for place, plan in enumerate(self.plans):
            by_person.setdefault(plan.who.identity, {})[place] = plan
        day, so_far = int(house["working-hours"]), self.so_far
        return {
            identity: Timetable(plans, self.length, day, so_far.get(identity, Tally(plans[min(plans)].who)))
            for identity, plans in by_person.items()
        }

    def booked(self, house: House) -> dict[int, int]:
        """The hours of each plan, by its place."""
        return {
            place: hours for own in self.timetables(house).values() for place, hours in (own.abed | own.work).items()
        }

    def _helped(self, helper: Plan) -> int | None:
        wanted = (helper.helps.identity, helper.activity)
        found = (
            n for n, plan in enumerate(self.plans) if (plan.who.identity, plan.activity) == wanted and plan.is_played
        )
        return next(found, None) if helper.helps.identity != helper.who.identity else None

    def _task(self, place: int, booked: dict[int, int], resting: set[str]) -> Task:
        plan = self.plans[place]
        name = PASTIMES[plan.activity] + (f", with {plan.helps}" if plan.is_helping else "")
        doing = f"{name}: {plan.subject}" if plan.subject else name
        if not plan.is_played:
            why = " (in its own tab)" if plan.declaration is None else " (needs first aid)" if plan.dying else ""
            return Task(str(place), (plan.who,), doing + why, time=f"{booked[place]} h", told=name)
        helpers = {n: each for n, each in enumerate(self.plans) if each.is_helping and self._helped(each) == place}
        hours = min(booked[each] for each in (place, *helpers))
        setup: Any = replace(plan.details, hours=hours)
        if helpers:
            setup = replace(setup, rollers=(*setup.rollers, *(each.details for each in helpers.values())))
        if isinstance(setup, Recovery) and setup.physician.identity in resting:
            setup = replace(setup, alone=True)
        people = (plan.who, *(each.who for each in helpers.values()))
        time, after = f"{hours} h" if hours else "–", () if plan.activity == RECOVERING else self._recoveries(people)
        return Task(str(place), people, doing, PROCEDURES[plan.activity], setup, time, name, ("plans", place), after)

    def _recoveries(self, people: Sequence[Person]) -> tuple[str, ...]:
        """Someone who heals early does their other work afterwards, wherever its row stands."""
        return tuple(str(n) for n, plan in enumerate(self.plans) if plan.activity == RECOVERING and plan.who in people)

    def tasks(self, house: House) -> Sequence[Task]:
        booked, resting = self.booked(house), {each.who.identity for each in self.plans if each.activity == RECOVERING}
        return [self._task(place, booked, resting) for own in self.timetables(house).values() for place in own.plans]

    def check(self, house: House) -> None:
        if not self.length:
            raise Refusal("An interlude needs a length: type its days or hours.")
        for own in self.timetables(house).values():
            own.check(self.healed_early)
        helping = set()
        for plan in (each for each in self.plans if each.is_helping):
            if (place := self._helped(plan)) is None or (plan.who, place) in helping:
                raise Refusal(f"{plan.who} can only help with another character’s {plan.activity}, and only once.")
            helping.add((plan.who, place))

    def announce(self, table: Table) -> None:
        detail = "Add a row to give someone a second activity."
        table.proceed("declare", "Has everyone declared what they do?", "Begin", detail=detail)
        opening = (
            f"The interlude goes on for {self.in_words}" if self.merged else f"An interlude of {self.in_words} begins"
        )
        table.say(opening, public=True)

    def _record(self, tallies: dict[str, Tally], *, is_open: bool) -> Keep:
        declarations = 1 + max(plan.declaration or 0 for plan in self.plans)
        return Keep(INTERLUDE, Interlude(is_open, tuple((self.so_far | tallies).values()), declarations))

    def begin(self, task: Task, table: Table) -> None:
        place, timetables = int(task.key), self.timetables(table.house)
        plan, hours = self.plans[place], self.booked(table.house)[place]
        who = plan.who
        if plan.declaration is None:
            return
        if place == min(timetables[who.identity].plans) and who.identity not in self.so_far:
            table.apply(*records.forget_deeds(who))
            if plan.has_reversal:
                table.say(f"{who}’s reversal is over", public=not who.foe)
                table.apply(Put(who, "reversal", False))
        if hours:
            working = f"sets aside {count(hours, 'hour')} for {PASTIMES[plan.activity].lower()}"
            deed = f"rests for {span(hours * HOUR)}" if plan.activity == RECOVERING else working
            table.say(f"{who} {deed}", public=not who.foe, aside=plan.subject, recap="")
        unpaid = {key: replace(own.before, recovered=own.tally.recovered) for key, own in timetables.items()}
        table.apply(self._record(unpaid, is_open=True))

    def close(self, state: Agenda, table: Table) -> str:
        self.check(table.house)
        detail = f"Either way, the clock moves on by {self.in_words} and Fortune returns."
        ending = table.choose("close", "Does the interlude end here?", _ENDINGS, detail=detail)
        table.say(next(outcome.label for outcome in self.endings if outcome.id == ending), public=True, recap="")
        return ending

    def conclude(self, state: Agenda, table: Table) -> None:
        self.check(table.house)
        timetables = self.timetables(table.house)
        table.apply(Elapse(self.length * HOUR))
        for own in timetables.values():
            table.apply(Change(own.first.who, "fortune", own.fortune))
            if own.resting and not own.first.dying:
                table.apply(*come_round(own.first.who))
        table.apply(self._record({key: own.tally for key, own in timetables.items()}, is_open=state.outcome == "open"))

    def time_of(self, task: Task, state: Agenda) -> str:
        begun = isinstance(task.setup, Job) and task.key in state.states
        spent = task.setup.time_taken(state.of(task)) if begun else 0
        return f"{spent // HOUR} of {task.time}" if spent else task.time

    def more_pieces(self, state: Agenda, past: Past) -> Sequence[Piece]:
        timetables = self.timetables(past.house).values()
        public = not any(own.first.who.foe for own in timetables)
        names, rows = tuple(own.first.who.name for own in timetables), []
        if not state.declared:
            rows.append(Row(("Working hours", *(f"{sum(own.work.values())} of {own.budget}" for own in timetables))))
        rows.append(Row(("Fortune", *map(_regained, timetables))))
        pieces: list[Piece] = [Grid("", ("", *names), tuple(rows), public)]
        if self.merged and not state.declared:
            merging = f"This adds {self.in_words} to the last interlude, and the two give Fortune as one."
            pieces.append(Note(merging, public=True))
        return pieces


def _regained(own: Timetable) -> str:
    missing = own.first.missing
    if missing is None or missing > own.fortune:
        return f"+{own.fortune}"
    return f"+{missing}, to full" if missing else "Full"


PROCEDURE = Downtime.procedure(
    id="expanse.interlude",
    title="Interlude",
    summary="Plan everyone’s downtime, play its activities and regain Fortune.",
    situation="Downtime",
    public=True,
)
