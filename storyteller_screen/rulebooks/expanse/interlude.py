"""The interlude: it opens each declared activity, then moves the clock once and gives back Fortune."""

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.records import INTERLUDE, Interlude, Tally, identity
from storyteller_screen.rulebooks.expanse.schedule import PASTIMES, RECOVERING, Downtime, Plan, Schedule, schedules
from storyteller_screen.rulebooks.expanse.sheet import ACTIVITIES
from storyteller_screen.rules.boards import Board, Grid, Note, Piece, Row, Sum
from storyteller_screen.rules.effects import Change, Elapse, Keep, Put, Start
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import DAY, HOUR, count, span

_ENDINGS = (
    Option("closed", "End the interlude", "An encounter follows"),
    Option("open", "Keep it open", "More downtime follows, and merges with this"),
)


class Phase(State, frozen=True):
    declared: bool = False


def _checked(setup: Downtime, table: Table) -> list[Schedule]:
    if not setup.length:
        raise Refusal("An interlude needs a length: type its days or hours.")
    found = schedules(setup, table.house)
    if problem := next((each.problem for each in found if each.problem), ""):
        raise Refusal(problem)
    return found


def _begin_afresh(schedule: Schedule, table: Table) -> None:
    table.apply(*records.forget_deeds(schedule.who))
    if schedule.booked[0][0].reversal:
        table.say(f"{schedule.who}’s reversal is over", public=not schedule.who.foe)
        table.apply(Put(schedule.who, "reversal", False))


def _open_activity(plan: Plan, hours: int, table: Table) -> None:
    name, subject = PASTIMES[plan.activity], plan.subject.strip()
    table.say(f"{plan.who}: {name}, {count(hours, 'hour')}", public=not plan.who.foe, aside=subject)
    only_resting = plan.activity == RECOVERING and not (plan.hurt or subject)
    if plan.activity not in ACTIVITIES or only_resting:
        return
    typed: dict[str, object] = {"who": plan.who, "hours": hours}
    if subject:
        typed["subject"] = subject
    if plan.activity == RECOVERING:
        typed["days"], typed["hours"] = divmod(hours, DAY // HOUR)
        typed["fortune"] = False
    table.apply(Start(f"expanse.{plan.activity}", typed, f"{name}: {plan.who}", timed=False))


def step(setup: Downtime, state: Phase, table: Table) -> Phase:
    length = span(setup.length * HOUR)
    if state.declared:
        detail = f"Play the activities in their own tabs first. Then {length} will pass, and Fortune returns."
        return replace(state, outcome=table.choose("close", "Are the activities resolved?", _ENDINGS, detail=detail))
    found = _checked(setup, table)
    detail = "Each activity opens in a tab of its own. Add a row to give someone a second one."
    table.proceed("declare", "Has everyone declared what they do?", "Begin", detail=detail)
    table.say(f"The interlude goes on for {length}" if setup.merged else f"An interlude of {length}", public=True)
    taking_part = {identity(each.who): Tally(each.who) for each in found} | setup.so_far
    table.apply(Keep(INTERLUDE, Interlude(True, tuple(taking_part.values()))))
    for schedule in found:
        if identity(schedule.who) not in setup.so_far:
            _begin_afresh(schedule, table)
        for plan, hours in schedule.booked:
            _open_activity(plan, hours, table)
    return Phase(declared=True)


def aftermath(setup: Downtime, state: Phase, table: Table) -> Phase:
    found = schedules(setup, table.house) if state.declared else _checked(setup, table)
    tallies = setup.so_far | {identity(each.who): each.tally for each in found}
    table.apply(Elapse(setup.length * HOUR))
    table.apply(*(Change(each.who, "fortune", each.fortune, "interlude") for each in found))
    table.apply(Keep(INTERLUDE, Interlude(state.outcome == "open", tuple(tallies.values()))))
    return replace(state, done=True)


def _row(schedule: Schedule) -> Row:
    doing = " · ".join(f"{PASTIMES[plan.activity]} {hours} h" for plan, hours in schedule.booked)
    hours = f"{schedule.worked} of {schedule.budget}" if schedule.budget else "–"
    bar = (min(schedule.worked, schedule.budget), schedule.budget) if schedule.budget else None
    cells = (schedule.who.name, doing, hours, f"+{schedule.fortune}")
    return Row(cells, "bad" if schedule.problem else "good", lit=bool(schedule.problem), bar=bar)


def board(setup: Downtime, state: Phase, past: Past) -> Board:
    found = schedules(setup, past.house)
    public = not any(each.who.foe for each in found)
    parts = (span(setup.length * HOUR), f"{past.house['working-hours']} working hours a day")
    pieces: tuple[Piece, ...] = (
        Sum(parts, "added to the last interlude" if setup.merged else "a new interlude", public=True),
        Grid("", ("Who", "Does", "Hours", "Fortune, at most"), tuple(map(_row, found)), public),
        *(Note(each.problem, "bad") for each in found if each.problem),
    )
    stage = 4 if state.outcome else 2 if state.declared else 1
    return Board(pieces, ("Announce", "Declare", "Test", "Close"), stage, parts[0])


PROCEDURE = Procedure(
    id="expanse.interlude",
    title="Interlude",
    summary="Plan everyone’s downtime, play its activities and regain Fortune.",
    situation="Downtime",
    rule="expanse.interlude",
    setup=Downtime,
    state=Phase,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(Outcome("closed", "Over", "good"), Outcome("open", "Still open")),
    odds=False,
    public=True,
)
