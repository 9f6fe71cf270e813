"""The interlude: it opens each declared activity, then moves the clock once and gives back Fortune."""

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.records import INTERLUDE, Interlude, Tally
from storyteller_screen.rulebooks.expanse.schedule import PASTIMES, RECOVERING, Booking, Downtime, Schedule, schedules
from storyteller_screen.rules.boards import Board, Grid, Note, Piece, Row
from storyteller_screen.rules.effects import Change, Elapse, Keep, Put, Start
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import DAY, HOUR, count, listed, span

_OUTCOMES = (Outcome("closed", "The interlude ends", "good"), Outcome("open", "The interlude stays open"))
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
    if schedule.booked[0].plan.reversal:
        table.say(f"{schedule.who}’s reversal is over", public=not schedule.who.foe)
        table.apply(Put(schedule.who, "reversal", False))


def _intention(booking: Booking) -> str:
    activity = booking.plan.activity
    if activity == RECOVERING:
        return f"rests for {span(booking.hours * HOUR)}"
    return f"sets aside {count(booking.hours, 'hour')} for {PASTIMES[activity].lower()}"


def _open_activity(booking: Booking, table: Table) -> None:
    plan, subject = booking.plan, booking.plan.subject.strip()
    table.say(f"{plan.who} {_intention(booking)}", public=not plan.who.foe, aside=subject)
    table.apply(Keep(booking.key, None))
    if not booking.is_played:
        return
    typed: dict[str, object] = {"who": plan.who, "booking": booking.place}
    if subject:
        typed["subject"] = subject
    hours = booking.hours
    if plan.activity == RECOVERING:
        typed["days"], hours = divmod(hours, DAY // HOUR)
    if hours or plan.activity != RECOVERING:
        typed["hours"] = hours
    table.apply(Start(f"expanse.{plan.activity}", typed, f"{PASTIMES[plan.activity]}: {plan.who}", timed=False))


def _played(found: list[Schedule]) -> list[Booking]:
    return [booking for schedule in found for booking in schedule.booked if booking.is_played]


def _close(setup: Downtime, table: Table) -> str:
    waiting = [each.plan.who.name for each in _played(schedules(setup, table.house, declared=True)) if not each.report]
    title = f"Still to play: {listed(list(dict.fromkeys(waiting)))}" if waiting else "Every activity is played"
    detail = f"Either way, the clock moves on by {span(setup.length * HOUR)} and Fortune returns."
    ending = table.choose("close", title, _ENDINGS, detail=detail)
    table.say(next(outcome.label for outcome in _OUTCOMES if outcome.id == ending), public=True)
    return ending


def step(setup: Downtime, state: Phase, table: Table) -> Phase:
    if state.declared:
        return replace(state, outcome=_close(setup, table))
    length = span(setup.length * HOUR)
    found = _checked(setup, table)
    detail = "Each activity opens in a tab of its own. Add a row to give someone a second one."
    table.proceed("declare", "Has everyone declared what they do?", "Begin", detail=detail)
    table.say(
        f"The interlude goes on for {length}" if setup.merged else f"An interlude of {length} begins", public=True
    )
    taking_part = {each.who.identity: Tally(each.who) for each in found} | setup.so_far
    table.apply(Keep(INTERLUDE, Interlude(True, tuple(taking_part.values()))))
    for schedule in found:
        if schedule.who.identity not in setup.so_far:
            _begin_afresh(schedule, table)
        for booking in schedule.booked:
            _open_activity(booking, table)
    return Phase(declared=True)


def aftermath(setup: Downtime, state: Phase, table: Table) -> Phase:
    found = schedules(setup, table.house, declared=True) if state.declared else _checked(setup, table)
    tallies = setup.so_far | {each.who.identity: each.tally for each in found}
    table.apply(Elapse(setup.length * HOUR))
    table.apply(*(Change(each.who, "fortune", each.fortune) for each in found))
    table.apply(Keep(INTERLUDE, Interlude(state.outcome == "open", tuple(tallies.values()))))
    return replace(state, done=True)


def _regained(schedule: Schedule) -> str:
    missing = schedule.booked[0].plan.missing
    if missing is None or missing > schedule.fortune:
        return f"+{schedule.fortune}"
    return f"+{missing}, to full" if missing else "Full"


def _row(schedule: Schedule) -> Row:
    doing = " · ".join(f"{PASTIMES[each.plan.activity]} {each.hours} h" for each in schedule.booked)
    hours = f"{schedule.worked} of {schedule.budget}" if schedule.budget else "–"
    bar = (min(schedule.worked, schedule.budget), schedule.budget) if schedule.budget else None
    cells = (schedule.who.name, doing, hours, _regained(schedule))
    return Row(cells, "bad" if schedule.problem else "good", lit=bool(schedule.problem), bar=bar)


def _result(booking: Booking) -> Row:
    plan, report = booking.plan, booking.report
    cells = (f"{PASTIMES[plan.activity]}: {plan.who}", report.result if report else "Still to play, in its own tab")
    return Row(cells, "plain" if report else "accent")


def board(setup: Downtime, state: Phase, past: Past) -> Board:
    found = schedules(setup, past.house, state.declared)
    public = not any(each.who.foe for each in found)
    length, played = span(setup.length * HOUR), _played(found) if state.declared else []
    pieces: list[Piece] = [Grid("", ("Who", "Does", "Working hours", "Fortune"), tuple(map(_row, found)), public)]
    if played:
        pieces.append(Grid("", ("Activity", "Result"), tuple(map(_result, played))))
    if setup.merged and not state.declared:
        pieces.append(Note(f"This adds {length} to the last interlude, and the two give Fortune as one.", public=True))
    pieces += (Note(each.problem, "bad") for each in found if each.problem)
    waiting = sum(not each.report for each in played)
    stage = 4 if state.outcome else (2 if waiting else 3) if state.declared else 1
    return Board(
        tuple(pieces), ("Announce", "Declare", "Test", "Close"), stage, f"{waiting} to play" if waiting else length
    )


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
    outcomes=_OUTCOMES,
    odds=False,
    public=True,
    narrates=True,
)
