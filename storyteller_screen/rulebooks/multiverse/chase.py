"""A chase by range: each runner has a place of their own, and all roll against the other side once a round."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from storyteller_screen.dice import TooLargeError
from storyteller_screen.rulebooks.multiverse.actors import (
    AllRounder,
    sits_out,
    spend_time,
    trait_or_another,
)
from storyteller_screen.rulebooks.multiverse.chase_setup import CAUGHT, ESCAPED, RANGES, Gap, Pursuit
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, TRAITS
from storyteller_screen.rulebooks.multiverse.tokens import attempt
from storyteller_screen.rules.boards import (
    Board,
    Ladder,
    Note,
    Piece,
    Pips,
    Rung,
    Stop,
    Strip,
    Versus,
    side_of,
    winner_of,
)
from storyteller_screen.rules.effects import Fight
from storyteller_screen.rules.families.common import one_each
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Inner, Outcome, Past, Procedure, win_or_lose
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Rolled
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, listed, signed

_BOOK = NUMBERS.chase
_MOST_RUNNERS_FOR_ODDS = 2
_OBSTACLES = {obstacle.id: obstacle for obstacle in _BOOK.obstacles}
_COMPLICATIONS = (
    *(Option(each.id, each.name, f"Everyone rolls {TRAITS[each.trait]}") for each in _BOOK.obstacles),
    Option("rain", "Heavy rain", "A modifier for each side, until the next complication"),
    Option("none", "Nothing this time"),
)
_INTERRUPT = (Option("interrupt", "Something ends the chase"),)


def _moved(setup: Pursuit, state: Gap, leads: Sequence[int], table: Table) -> Gap:
    """A lead for each who is running: 1 if they gained ground, −1 if the other side did."""
    places = list(state.places)
    for runner, lead in zip(state.running, leads, strict=True):
        places[runner] += -lead if setup.role == "pursuing" else lead
    outcome = "caught" if CAUGHT in places else "escaped" if min(places) == ESCAPED else ""
    for runner in state.running if table.keeps_journal and not outcome else ():
        table.say(_news(setup, runner, state.places[runner], places[runner]), public=setup.witnessed, recap="")
    return replace(state, outcome=outcome, places=tuple(places), asked=0, helped=(), obstacle="")


def _news(setup: Pursuit, runner: int, before: int, after: int) -> str:
    pursuer, quarry = setup.sides(runner)
    if after == ESCAPED:
        return f"{quarry} shakes off {pursuer}"
    held = "Neither side gains" if len(setup.runners) == 1 else f"{pursuer} keeps pace with {quarry}"
    gain = f"{pursuer} gains on {quarry}" if after < before else f"{quarry} pulls away from {pursuer}"
    return f"{held if after == before else gain}: {_BOOK.ranges[after - 1].name.lower()} range"


def _complication(setup: Pursuit, state: Gap, table: Table) -> Gap:
    policy = f"if each complication calls for {TRAITS[_BOOK.obstacles[0].trait]}"
    chosen = table.choose("complication", "What gets in the way?", _COMPLICATIONS, policy=policy)
    state = replace(state, calm=0, rain=(0, 0))
    if chosen == "rain":
        why = "A blessing or an ability may cancel it, or turn it into a bonus."
        ask = partial(table.number, default=-OURS.bonus, low=-20, high=20, detail=why)
        ours = ask("rain", f"The rain’s modifier for {listed([each.who.name for each in setup.runners])}")
        theirs = ask("their-rain", f"The rain’s modifier for {setup.other.who}")
        table.say(
            "Complication: heavy rain", public=setup.witnessed, aside=f"{signed(ours)} and {signed(theirs)}", recap=""
        )
        return replace(state, rain=(ours, theirs))
    if chosen not in _OBSTACLES:
        return state
    table.say(f"Complication: {_OBSTACLES[chosen].name.lower()}", public=setup.witnessed, recap="")
    return replace(state, obstacle=chosen)


def _obstacle(setup: Pursuit, state: Gap, table: Table) -> Gap:
    def gets_past(each: AllRounder, table: Table) -> bool:
        roll = each.check(_OBSTACLES[state.obstacle].trait, table.house, kind="chase", dc=setup.dc)
        return attempt(table, "obstacle", roll, each.tokens).passed

    running, helping = state.running, setup.helping(state)
    everyone = [*(setup.runners[n] for n in running), *(setup.helpers[n] for n in helping), setup.other]
    passes = table.side_by_side(one_each(partial(gets_past, each) for each in everyone))
    state = state.failed_by([each.who for each, passed in zip(everyone, passes, strict=True) if not passed], table)
    held_up = tuple(n for n, passed in zip(helping, passes[len(running) : -1], strict=True) if not passed)
    return _moved(setup, replace(state, held_up=held_up), [ours - passes[-1] for ours in passes[: len(running)]], table)


def _assist(setup: Pursuit, state: Gap, waiting: Sequence[int], table: Table) -> Gap:
    def helps(n: int, table: Table) -> bool | None:
        helper = setup.helpers[n]
        if sits_out(table, helper.who):
            return None
        roll = helper.check(trait_or_another(table, helper.trait), table.house, kind="chase", dc=setup.dc)
        why = f"Success gives {setup.runners[setup.helped_by(n)].who} {signed(setup.help_bonus)}."
        return attempt(table, "help", roll, helper.tokens, why).passed

    helped = [state.help_for(runner) for runner in range(len(setup.runners))]
    for n, passed in zip(waiting, table.side_by_side(one_each(partial(helps, n) for n in waiting)), strict=True):
        helped[setup.helped_by(n)] += bool(passed)
        state = state.failed_by([setup.helpers[n].who], table) if passed is False else state
    return replace(state, asked=len(setup.helpers), helped=tuple(helped), held_up=())


def _lead(ours: Rolled, theirs: Rolled) -> int:
    if ours.roll.doomed or theirs.roll.doomed:
        return theirs.roll.doomed - ours.roll.doomed
    return 1 if ours.meets(theirs.total + 1) else 0 if ours.meets(theirs.total) else -1


def _contest(setup: Pursuit, state: Gap, table: Table) -> Gap:
    """The rolls have no target, as a tie is no failure."""

    def runs(n: int, table: Table) -> Rolled:
        roll = setup.our_roll(state, n, trait_or_another(table, setup.runners[n].trait), table.house)
        return attempt(table, "roll", roll, setup.runners[n].tokens)

    ours = table.side_by_side(one_each(partial(runs, n) for n in state.running))
    to_beat = f"To beat: {listed([str(each.total) for each in ours])}." if table.keeps_journal else ""
    theirs = attempt(table, "resist", setup.their_roll(state, table.house), setup.other.tokens, to_beat)
    leads = [_lead(each, theirs) for each in ours]
    spend_time(table, setup.seconds, (*setup.runners, *setup.helpers))
    losers = [each.roll.who for each, lead in zip(ours, leads, strict=True) if lead < 0]
    state = state.failed_by([*losers, setup.other.who] if 1 in leads else losers, table)
    return _moved(setup, replace(state, calm=state.calm + 1 if setup.every else 0, held_up=()), leads, table)


def step(setup: Pursuit, state: Gap, table: Table) -> Gap:
    if len(state.running) > _MOST_RUNNERS_FOR_ODDS and not table.keeps_journal:
        raise TooLargeError(f"With over {_MOST_RUNNERS_FOR_ODDS} runners, there are odds only for each one alone.")
    if table.offer("interrupt", _INTERRUPT):
        return replace(state, outcome="interrupted")
    if state.obstacle:
        return _obstacle(setup, state, table)
    if setup.every and state.calm >= setup.every:
        return _complication(setup, state, table)
    waiting = [n for n in setup.helping(state) if n >= state.asked and n not in state.held_up]
    return _assist(setup, state, waiting, table) if waiting else _contest(setup, state, table)


def _conclude(setup: Pursuit, state: Gap, table: Table) -> Gap:
    """A capture that is ruled is made by whoever is nearest."""
    places = list(state.places)
    for runner, place in enumerate(state.places):
        pursuer, quarry = setup.sides(runner)
        if state.outcome == "caught" and place == min(state.places):
            places[runner] = CAUGHT
            table.say(
                f"{pursuer} catches {quarry}",
                public=setup.witnessed,
                recap=f"After a chase, {pursuer} catches {quarry}",
            )
        elif state.outcome == "escaped":
            places[runner] = ESCAPED
            table.say(
                f"{quarry} escapes from {pursuer}", public=setup.witnessed, recap=f"After a chase, {quarry} gets away"
            )
    return replace(state.settled(table), places=tuple(places))


def aftermath(setup: Pursuit, state: Gap, table: Table) -> Gap:
    if not state.ended:
        return _conclude(setup, state, table)
    if state.outcome == "interrupted":
        table.say(f"The chase breaks off: {table.text('interruption', 'What ends it?', 'the scene changes')}")
    elif state.outcome == "caught":
        options = (Option("talk", "Play it out"), Option("fight", "A fight", "Those still in the chase join it"))
        if table.choose("confrontation", "What follows?", options) == "fight":
            near = [*(setup.runners[n] for n in state.running), *(setup.helpers[n] for n in setup.helping(state))]
            table.apply(Fight((*(each.who for each in near if each.who.id), setup.other.who)))
    return replace(state, done=True)


def outcomes(setup: Pursuit) -> tuple[Outcome, ...]:
    ends = {"caught": "Caught"}, {"escaped": "Escaped"}
    won, lost = ends if setup.role == "pursuing" else ends[::-1]
    return *win_or_lose(setup.runners[0].who, won, lost), Outcome("interrupted", "Interrupted", "faint")


def each_alone(setup: Pursuit, state: Gap, house: House) -> list[Inner]:
    """Each runner's own chase, with their own helpers."""
    chases = []
    for runner in state.running if len(setup.runners) > 1 and not state.outcome else ():
        own = [n for n in range(len(setup.helpers)) if setup.helped_by(n) == runner]
        alone = replace(setup, runners=(setup.runners[runner],), helpers=tuple(setup.helpers[n] for n in own))
        gap = replace(
            state,
            places=(state.places[runner],),
            asked=sum(n < state.asked for n in own),
            helped=(state.help_for(runner),),
            held_up=tuple(own.index(n) for n in state.held_up if n in own),
        )
        chases.append(Inner(f"{setup.runners[runner].who} alone", PROCEDURE, alone, gap))
    return chases


def _last_contest(setup: Pursuit, state: Gap, past: Past) -> Versus:
    # While the other side has yet to roll, its total from the round before is no part of this one.
    shown = Past(past.house, past.current) if past.asking == "resist" else past
    ours = side_of(past.adjusted(setup.our_roll(state, 0, setup.runners[0].trait, past.house)), shown.last("roll"))
    theirs = side_of(past.adjusted(setup.their_roll(state, past.house)), shown.last("resist"))
    lead = 0 if ours.total is None or theirs.total is None else ours.total - theirs.total
    return Versus(ours, theirs, winner_of(lead > 0, decided=lead), "A tie holds the range")


def board(setup: Pursuit, state: Gap, past: Past) -> Board:
    ends = {outcome.id: Stop(outcome.label, tone=outcome.tone) for outcome in outcomes(setup)}
    stops = [ends["caught"], *(Stop(each.name, each.means) for each in _BOOK.ranges), ends["escaped"]]
    several, nearest = len(setup.runners) > 1, min(state.places)
    for at, stop in enumerate(stops) if several else ():
        there = [each.who.name for each, place in zip(setup.runners, state.places, strict=True) if place == at]
        stops[at] = replace(stop, note=", ".join(there))
    round_ = max(1, len(past.throws("resist")) + (not state.outcome))
    pieces: list[Piece] = [Strip(f"Round {round_}", tuple(stops), nearest, public=setup.witnessed or not several)]
    if state.obstacle and not state.outcome:
        rule = "if only one side passes, the range moves a step their way. A helper who fails misses a round."
        pieces.append(Note(f"{_OBSTACLES[state.obstacle].name}: {rule}", "accent"))
    elif past.asking != "complication" and not several:  # its many options need the room
        pieces.append(_last_contest(setup, state, past))
    if setup.every and not (state.outcome or state.obstacle or past.asking == "complication"):
        pieces.append(Pips("Next complication", state.calm, setup.every))
    steps = {"caught": nearest, "escaped": ESCAPED - nearest}
    pieces.append(Ladder(tuple(Rung(id_, count(steps[id_], "step")) for id_ in ends if id_ in steps), "Away by"))
    return Board(tuple(pieces), status=stops[nearest].label)


PROCEDURE: Procedure[Pursuit, Gap] = Procedure(
    id="multiverse.chase",
    title="Chase",
    summary="Close the range or open it, on foot or by vehicle, alone or as a group.",
    situation="Explore",
    setup=Pursuit,
    state=Gap,
    start=lambda setup: Gap(places=(list(RANGES).index(setup.start) + 1,) * len(setup.runners)),
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=outcomes,
    inner=each_alone,
    difficulty="target_bonus",
    long=True,
    narrates=True,
)
