"""Extended actions: tiered, progressive or collaborative. A failed roll complicates the work but never ends it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.actors import (
    AllRounder,
    Contributor,
    Cost,
    Minutes,
    spend_time,
    trait_or_another,
)
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, TRAITS
from storyteller_screen.rulebooks.multiverse.tokens import ExtendedProgress, attempt
from storyteller_screen.rules.boards import Note, Piece, Stop, Strip
from storyteller_screen.rules.families import Limits, Race
from storyteller_screen.rules.families.race import Gains
from storyteller_screen.rules.fields import Choice, Number, Party, Rows, Setup, Text
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Person
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import MINUTE
from storyteller_screen.rules.words import count, listed

_EXAMPLE = NUMBERS.lost_kingdom
_KINDS = {"tiered": "Tiered", "progressive": "Progressive", "collaborative": "Collaborative"}
_TROUBLES_SHOWN = 3
_INVEST = (Option("invest", "Invest something", "For a bonus on this roll"),)
_GIVE_UP = (Option("give-up", "Give up"),)
_RESOURCES = {"points": "Ability Points", "money": "Money", "favor": "A favor", "reputation": "Reputation"}
_SETBACKS = {
    "delay": Option("delay", "A delay", "The round takes twice as long"),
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
_WHO = Party("Who", when=lambda setup: setup.kind != "collaborative")
_COLLABORATORS = Rows("Team", party=True, noun="hero", anytime=True, when=lambda setup: setup.kind == "collaborative")
_STAGES = Rows("Stages", noun="stage", most=8, when=lambda setup: setup.kind == "progressive")


def _level(setup: "Undertaking") -> bool:
    return setup.kind != "progressive"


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
        table.say(f"{worker.who} puts in: {what}", public=worker.who.is_hero, recap="")
    return Modifier(_RESOURCES[resource], table.number("bought", "What does it add to the roll?", OURS.bonus, 0, 99))


class Effort(ExtendedProgress, frozen=True):
    paid: bool = False
    troubled: bool = False  # a roll of the last round failed, and its complication is still to be named


class Undertaking(Race[AllRounder, Effort], frozen=True):
    track_label = "Successes"

    kind: Annotated[str, Choice("Kind", options=_KINDS)] = "tiered"
    workers: Annotated[tuple[AllRounder, ...], _WHO] = (AllRounder(),)
    team: Annotated[tuple[Contributor, ...], _COLLABORATORS] = _TEAM
    trait: Annotated[str, Choice("Trait", options=TRAITS, when=lambda setup: setup.kind == "tiered")] = _EXAMPLE.trait
    successes: Annotated[int, Number("Successes", low=1, high=30, when=_level)] = _EXAMPLE.successes
    dc: Annotated[int, Number("Difficulty", low=0, when=_level)] = _EXAMPLE.dc
    stages: Annotated[tuple[Stage, ...], _STAGES] = _INFILTRATION
    deadline: Annotated[int | None, Number("Rounds allowed", empty="no limit", low=1, high=99)] = None
    minutes: Minutes = OURS.long_minutes
    cost: Cost = 0

    @property
    def rollers(self) -> tuple[AllRounder, ...]:
        return self.team if self.kind == "collaborative" else self.workers

    @property
    def course(self) -> tuple[Stage, ...]:
        return self.stages if self.kind == "progressive" else (Stage("", self.trait, self.dc, self.successes),)

    def stage_at(self, state: Effort) -> tuple[int, int]:
        """Its place in the course, and the successes that end it."""
        ends = list(enumerate(accumulate(stage.successes for stage in self.course)))
        return next(((place, end) for place, end in ends if state.total < end), ends[-1])

    def limits(self, house: House) -> Limits:
        return Limits(sum(stage.successes for stage in self.course), self.deadline, seconds=self.minutes * MINUTE)

    def first_state(self) -> Effort:
        return Effort()

    def is_steady(self, state: Effort, house: House) -> bool:
        return False

    def instead(self, state: Effort, table: Table) -> Effort | None:
        if self.cost and not state.paid:
            for each in self.rollers:
                each.pay(self.cost, table, "an extended action")
            table.say(f"{count(self.cost, 'Ability Point')} from {listed([who.name for who in self.people])}")
            return replace(state, paid=True)
        if state.troubled:
            return self.judged(self._complicate(state, table), table.house)
        return replace(state, outcome=self.lost.id) if table.offer("give-up", _GIVE_UP) else None

    def _complicate(self, state: Effort, table: Table) -> Effort:
        setback = table.offer("setback", tuple(_SETBACKS.values()), policy="if failures cost no progress")
        usual = _SETBACKS[setback].label if setback else "A complication"
        table.say(f"Complication: {table.text('complication', 'What goes wrong?', usual)}")
        if setback == "delay":
            spend_time(table, self.minutes * MINUTE, self.rollers)
        return replace(state, troubled=False, total=max(0, state.total - (setback == "extra-work")))

    def contribution(self, roller: AllRounder, state: Effort, table: Table) -> int | None:
        stage = self.course[self.stage_at(state)[0]]
        trait = trait_or_another(table, roller.trait if isinstance(roller, Contributor) else stage.trait)
        roll = roller.check(trait, table.house, _investment(roller, table), dc=stage.dc)
        return 1 if attempt(table, "roll", roll, roller.tokens).passed else None

    def after_round(self, before: Effort, after: Effort, gains: Gains, table: Table) -> Effort:
        """Successes to spare do not count toward the next stage. A complication comes before any deadline."""
        end = self.stage_at(before)[1]
        troubled = after.total < min(before.total + len(self.rollers), self.limits(table.house).goal)
        after = replace(after, outcome="", total=min(after.total, end), troubled=troubled)
        after = after.after_failures(self.people, gains, table)
        return after if troubled else self.judged(after, table.house)

    def conclude(self, state: Effort, table: Table) -> Effort:
        reached = f"{self.reached(state, table.house)} of {self.limits(table.house).goal} successes"
        table.say(
            f"The work is {state.outcome}",
            public=any(who.is_hero for who in self.people),
            working=reached,
            recap=f"The work of {listed([who.name for who in self.people])} is {state.outcome}",
        )
        return replace(state.settled(table), done=True)

    def more_pieces(self, state: Effort, past: Past) -> Sequence[Piece]:
        pieces: list[Piece] = []
        if self.kind == "progressive":
            stops = (Stop(s.name or f"Stage {n}", f"{TRAITS[s.trait]} {s.dc}") for n, s in enumerate(self.stages, 1))
            pieces.append(Strip("Stages", tuple(stops), self.stage_at(state)[0]))
        if troubles := past.values("complication"):
            pieces.append(Note(f"Gone wrong: {'; '.join(map(str, troubles[-_TROUBLES_SHOWN:]))}", "bad"))
        return pieces


PROCEDURE = Undertaking.procedure(
    id="multiverse.extended-action",
    title="Extended action",
    summary="Gather successes over time, alone, by stages or as a team. Failures bring complications.",
    situation="Checks",
    difficulty="dc",
)
