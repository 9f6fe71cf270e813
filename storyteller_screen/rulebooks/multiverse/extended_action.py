"""Extended actions: tiered, progressive or collaborative. A failed roll complicates the work but never ends it."""

from itertools import accumulate
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.actors import (
    AllRounder,
    Contributor,
    Cost,
    Minutes,
    place_or_another,
    spend_time,
    trait_or_another,
)
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, TRAITS
from storyteller_screen.rulebooks.multiverse.tokens import Extended, attempt
from storyteller_screen.rules.boards import Board, Grid, Ladder, Note, Piece, Pips, Row, Rung, Stop, Strip
from storyteller_screen.rules.fields import Choice, Number, Rows, Setup, Text, Who
from storyteller_screen.rules.procedure import Outcome, Past, Procedure
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Person
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import MINUTE, count, listed

_EXAMPLE = NUMBERS.lost_kingdom
_KINDS = {"tiered": "Tiered", "progressive": "Progressive", "collaborative": "Collaborative"}
_TROUBLES_SHOWN = 3
_INVEST = (Option("invest", "Invest something", "For a bonus on this roll"),)
_GIVE_UP = (Option("give-up", "Give up"),)
_RESOURCES = {"points": "Ability Points", "money": "Money", "favor": "A favor", "reputation": "Reputation"}
_SETBACKS = {
    "delay": Option("delay", "A delay", "The roll takes twice as long"),
    "extra-work": Option("extra-work", "Extra work", "One success is lost"),
    "added-cost": Option("added-cost", "An added cost", "Money, a favor or reputation"),
}


class Stage(Setup, frozen=True):
    name: Annotated[str, Text("Stage")] = ""
    trait: Annotated[str, Choice("Trait", options=TRAITS)] = _EXAMPLE.trait
    dc: Annotated[int, Number("Difficulty", low=0, column="dcs")] = OURS.dc
    successes: Annotated[int, Number("Successes", low=1, high=20)] = 1


_INFILTRATION = (
    Stage("Get in", "charm", OURS.dc - OURS.dc_step),
    Stage("Pass the guards", "agility", OURS.dc),
    Stage("Reach the sanctum", "agility", OURS.dc + OURS.dc_step),
)
_TEAM = (Contributor(Person("Hero 1")), Contributor(Person("Hero 2"), trait="athleticism"))


def _level(setup: "Undertaking") -> bool:
    return setup.kind != "progressive"


class Undertaking(AllRounder, frozen=True):
    who: Annotated[Person, Who("Who", when=lambda setup: setup.kind != "collaborative")] = Person("Hero")
    kind: Annotated[str, Choice("Kind", options=_KINDS)] = "tiered"
    trait: Annotated[str, Choice("Trait", options=TRAITS, when=lambda setup: setup.kind == "tiered")] = _EXAMPLE.trait
    successes: Annotated[int, Number("Successes", low=1, high=30, when=_level)] = _EXAMPLE.successes
    dc: Annotated[int, Number("Difficulty", low=0, when=_level)] = _EXAMPLE.dc
    stages: Annotated[
        tuple[Stage, ...], Rows("Stages", noun="stage", most=8, when=lambda setup: setup.kind == "progressive")
    ] = _INFILTRATION
    team: Annotated[
        tuple[Contributor, ...],
        Rows("Team", party=True, noun="hero", anytime=True, when=lambda setup: setup.kind == "collaborative"),
    ] = _TEAM
    deadline: Annotated[int | None, Number("Rolls allowed", "Blank for no deadline", low=1, high=99)] = None
    minutes: Minutes = OURS.long_minutes
    cost: Cost = 0

    @property
    def workers(self) -> tuple[AllRounder, ...]:
        return self.team if self.kind == "collaborative" else (self,)

    @property
    def course(self) -> tuple[Stage, ...]:
        return self.stages if self.kind == "progressive" else (Stage("", self.trait, self.dc, self.successes),)

    @property
    def goal(self) -> int:
        return sum(stage.successes for stage in self.course)


class Effort(Extended, frozen=True):
    successes: int = 0
    turn: int = 0
    rolls: int = 0  # counted only against a deadline
    paid: bool = False
    troubled: bool = False  # the last roll failed, and its complication is still to be named


def _stage_at(setup: Undertaking, successes: int) -> int:
    passed = sum(end <= successes for end in accumulate(stage.successes for stage in setup.course))
    return min(passed, len(setup.course) - 1)


def _usual_trait(setup: Undertaking, state: Effort, worker: AllRounder) -> str:
    return worker.trait if isinstance(worker, Contributor) else setup.course[_stage_at(setup, state.successes)].trait


def _investment(worker: AllRounder, table: Table) -> Modifier:
    if not table.offer("invest", _INVEST, policy="if nothing is invested"):
        return Modifier("")
    options = [Option(*each) for each in _RESOURCES.items() if each[0] != "points" or worker.ability_points != 0]
    resource = table.choose("resource", f"What does {worker.who} put in?", options)
    if resource == "points":
        points = table.number("points", "How many Ability Points?", 1, 1, worker.ability_points or 99)
        worker.pay(points, table, "an extended action")
    else:
        what = table.text("spent", "What exactly?", _RESOURCES[resource])
        table.say(f"{worker.who} puts in: {what}", public=worker.who.is_hero)
    return Modifier(_RESOURCES[resource], table.number("bought", "What does it add to the roll?", OURS.bonus, 0, 99))


def _complicate(setup: Undertaking, state: Effort, table: Table) -> Effort:
    setback = table.offer("setback", tuple(_SETBACKS.values()), policy="if failures cost no progress")
    usual = _SETBACKS[setback].label if setback else "A complication"
    table.say(f"Complication: {table.text('complication', 'What goes wrong?', usual)}")
    if setback == "delay":
        spend_time(table, setup.minutes * MINUTE, setup.workers)
    return replace(state, troubled=False, successes=max(0, state.successes - (setback == "extra-work")))


def _judged(setup: Undertaking, state: Effort) -> Effort:
    outcome = "complete" if state.successes >= setup.goal else "unfinished" if state.rolls == setup.deadline else ""
    return replace(state, outcome=outcome)


def step(setup: Undertaking, state: Effort, table: Table) -> Effort:
    workers = setup.workers
    if setup.cost and not state.paid:
        for each in workers:
            each.pay(setup.cost, table, "an extended action")
        table.say(f"{count(setup.cost, 'Ability Point')} from {listed([each.who.name for each in workers])}")
        return replace(state, paid=True)
    if state.troubled:
        return _judged(setup, _complicate(setup, state, table))
    if table.offer("give-up", _GIVE_UP):
        return replace(state, outcome="unfinished")
    turn = place_or_another(table, workers, state.turn % len(workers))
    worker, stage = workers[turn], setup.course[_stage_at(setup, state.successes)]
    trait = trait_or_another(table, _usual_trait(setup, state, worker))
    roll = worker.check(trait, table.house, _investment(worker, table), dc=stage.dc)
    passed = attempt(table, "roll", roll, worker.tokens).passed
    spend_time(table, setup.minutes * MINUTE, workers)
    state = replace(state, turn=(turn + 1) % len(workers), rolls=state.rolls + (setup.deadline is not None))
    if passed:
        return _judged(setup, replace(state, successes=state.successes + 1))
    return replace(state.failed_by(worker.who, table), troubled=True)


def aftermath(setup: Undertaking, state: Effort, table: Table) -> Effort:
    if state.outcome == "complete":  # a ruling makes up what the dice had not
        state = replace(state, successes=max(state.successes, setup.goal))
    seen = any(each.who.is_hero for each in setup.workers)
    table.say(f"The work is {state.outcome}", public=seen, working=f"{state.successes} of {setup.goal} successes")
    return replace(state.settled(table), done=True)


def _team(setup: Undertaking, state: Effort, past: Past) -> Grid:
    rows = []
    for place, each in enumerate(setup.workers):
        trait = _usual_trait(setup, state, each)
        passes = [throw.passed for throw in past.throws("roll") if throw.roll.who == each.who]
        cells = (each.who.name, f"{TRAITS[trait]} {each.dice_for(trait)}", f"{sum(passes)} of {len(passes)}")
        rows.append(Row(cells, lit=not state.outcome and place == state.turn))
    return Grid("", ("Hero", "Approach", "Passed"), tuple(rows))


def _stages(setup: Undertaking, at: int) -> Strip:
    stops = tuple(
        Stop(stage.name or f"Stage {n + 1}", f"{TRAITS[stage.trait]} {stage.dc}", "good" if n < at else "plain")
        for n, stage in enumerate(setup.stages)
    )
    return Strip("Stages", stops, at)


def board(setup: Undertaking, state: Effort, past: Past) -> Board:
    pieces: list[Piece] = [Pips("Successes", state.successes, setup.goal, "good", public=True)]
    if setup.deadline is not None:
        pieces.append(Pips("Rolls used", state.rolls, setup.deadline, public=True))
    if setup.kind == "progressive":
        pieces.append(_stages(setup, _stage_at(setup, state.successes)))
    pieces.append(_team(setup, state, past))
    needs = count(max(0, setup.goal - state.successes), "more success", "more successes")
    limit = "Giving up" if setup.deadline is None else count(setup.deadline - state.rolls, "more roll")
    at_dc = f" at {setup.dc}" if _level(setup) else ""
    pieces.append(Ladder((Rung("complete", needs + at_dc), Rung("unfinished", limit)), "Takes"))
    if troubles := past.values("complication"):
        pieces.append(Note(f"Gone wrong: {'; '.join(map(str, troubles[-_TROUBLES_SHOWN:]))}", "bad"))
    return Board(tuple(pieces), status=f"{state.successes} of {setup.goal}")


PROCEDURE = Procedure(
    id="multiverse.extended-action",
    title="Extended action",
    summary="Gather successes over time, alone, by stages or as a team. Failures bring complications.",
    situation="Checks",
    rule="multiverse.extended-action",
    setup=Undertaking,
    state=Effort,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(Outcome("complete", "Complete", "good"), Outcome("unfinished", "Unfinished", "bad")),
    difficulty="dc",
    narrates=True,
)
