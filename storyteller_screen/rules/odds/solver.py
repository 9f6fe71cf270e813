"""Exact odds of a procedure from wherever a run stands, how long it will take, and its expected damage."""

import heapq
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from math import lcm, prod
from time import monotonic
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen.dice import TooLargeError
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Setup
from storyteller_screen.rules.house import House
from storyteller_screen.rules.odds.enumeration import BranchingTable
from storyteller_screen.rules.odds.markov import Chain, Edges, Mix, blend
from storyteller_screen.rules.odds.threshold import Attempt, Wins, wins_of
from storyteller_screen.rules.procedure import NEVER_ENDS, STUCK, AnyProcedure, Inner, RestOfRace, State
from storyteller_screen.rules.prompts import UNADJUSTED, Adjustments, Answer
from storyteller_screen.rules.table import Table

MOST_STATES = 300_000
_DAMAGE = "damage"
_NEGLIGIBLE = 1e-9

Watch = Callable[[], None]
"""Called again and again during long work. It may raise to stop it."""


class Position(Struct, frozen=True):
    """All that the odds depend on. Without a state, the run has not begun."""

    procedure: AnyProcedure
    setup: Setup
    house: House
    state: State | None = None
    answers: tuple[Answer, ...] = ()
    adjustments: Adjustments = UNADJUSTED


class Odds(Struct, frozen=True):
    chances: dict[str, Fraction]  # in the procedure's order
    success: Fraction  # of any good outcome
    policies: tuple[str, ...] = ()  # what the figures are conditional on
    takes: tuple[int, int] | None = None  # if it succeeds: seconds within which half, and nine in ten, are done


def odds(position: Position, watch: Watch | None = None, *, timed: bool = False) -> Odds:
    """With `timed`, also how long success will take. Raises `Refusal` if the next step itself is refused."""
    procedure, setup = position.procedure, position.setup
    state = position.state or procedure.first_state(setup)
    if procedure.worst_of and not state.outcome and (runs := procedure.worst_of(setup, state, position.house)):
        return _worst_of(runs, position, watch)
    solver = _solver(procedure, setup, position.house, position.adjustments.off, False)
    mix, first = solver.solve(position, watch)
    found = mix.fractions()
    outcomes = procedure.outcomes_of(setup)
    chances = {outcome.id: Fraction(0) for outcome in outcomes} | {id_: p for id_, p in found.items() if p}
    good = {id_ for id_ in chances if procedure.outcome(setup, id_).tone == "good"}
    success = sum((chances[id_] for id_ in good), Fraction(0))
    takes = solver.time_to(good, first, float(success)) if timed and success > _NEGLIGIBLE else None
    return Odds(chances, success, solver.policies_from(first), takes)


def _worst_of(runs: Sequence[Inner], whole: Position, watch: Watch | None) -> Odds:
    """The runs do not depend on each other, so each is solved alone. Their outcomes are listed best first."""
    each = []
    for run in runs:
        own = tuple(replace(answer, part="") for answer in whole.answers if answer.part == run.part)
        each.append(odds(Position(run.procedure, run.setup, whole.house, run.state, own, whole.adjustments), watch))
    ids = list(dict.fromkeys(id_ for one in each for id_ in one.chances))
    chances: dict[str, Fraction] = {}
    for place, id_ in enumerate(ids, 1):
        no_worse = prod(sum(one.chances.get(better, 0) for better in ids[:place]) for one in each)
        chances[id_] = Fraction(no_worse - sum(chances.values()))
    policies = dict.fromkeys(policy for one in each for policy in one.policies)
    return Odds(chances, Fraction(prod(one.success for one in each)), tuple(policies))


def expected_damage(position: Position, watch: Watch | None = None) -> Fraction:
    """For a procedure that declares `damage`."""
    solver = _solver(position.procedure, position.setup, position.house, position.adjustments.off, True)
    return solver.solve(position, watch)[0].fractions().get(_DAMAGE, Fraction(0))


def within(seconds: float) -> Watch:
    """A watch that gives up after this long."""
    deadline = monotonic() + seconds

    def watch() -> None:
        if monotonic() > deadline:
            raise TooLargeError(f"These odds take more than {seconds:g} seconds to work out. Try smaller numbers.")

    return watch


def forget() -> None:
    """Drop all remembered work."""
    _solver.cache_clear()


class _Solver:
    """The chain of one setup. It is kept between prompts, so a later position of the same run is already solved."""

    def __init__(
        self, procedure: AnyProcedure, setup: Setup, house: House, off: tuple[tuple[str, str], ...], damage: bool
    ) -> None:
        self._procedure, self._setup, self._house, self._damage = procedure, setup, house, damage
        self._adjustments = Adjustments(off)
        self._watch: Watch | None = None
        self._spends_time = False
        self._policies: dict[Hashable, Sequence[str]] = {}
        self._race_wins: dict[Hashable, tuple[RestOfRace, Wins]] = {}
        self._chain = Chain(self._expand, Mix({NEVER_ENDS.id: 1}, 1), self._tick)

    def _tick(self) -> None:
        if self._watch:
            self._watch()

    def solve(self, position: Position, watch: Watch | None) -> tuple[Mix, Hashable]:
        """The value of a position, and the node of the chain that stands for it."""
        self._watch = watch
        node: Hashable = position.state or self._procedure.first_state(self._setup)
        if position.answers or position.adjustments.extra:
            node = (node, position.answers, position.adjustments)
        mix = self._chain.value(node)
        edges = self._chain.edges.get(node)
        if edges and len(edges.weights) == 1 and isinstance(refusal := next(iter(edges.weights))[0], str):
            raise Refusal(refusal)
        return mix, node

    def _expand(self, node: Any) -> Edges | Mix:
        """A node is a state, a state part-way through its step, or the words of a refusal."""
        if isinstance(node, str):
            return Mix({STUCK.id: 1}, 1)
        state, answers, adjustments = node if isinstance(node, tuple) else (node, (), self._adjustments)
        table = BranchingTable(self._house, adjustments, answers)
        if state.outcome or state.done:
            return self._harm(state, table) if self._damage else Mix({state.outcome: 1}, 1)
        if len(self._chain.edges) > MOST_STATES:
            raise TooLargeError("These odds have too many cases to work out. Try smaller numbers.")
        if state is node and not self._damage and (raced := self._race(state, table)):
            return raced
        edges = self._spread(table, partial(self._procedure.step, self._setup, state))
        if table.policies:
            self._policies[node] = list(table.policies)
        return edges

    def _spread(self, table: BranchingTable, play: Callable[[Table], Hashable]) -> Edges:
        found = []
        for branch in table.branches(play):
            found.append(branch)
            if len(found) % 64 == 1:
                self._tick()
        common = lcm(*{out_of for _, _, out_of, _ in found})
        weights: dict[tuple[Hashable, int], int] = {}
        for result, weight, out_of, seconds in found:
            key = (str(result) if isinstance(result, Refusal) else result, seconds)
            weights[key] = weights.get(key, 0) + weight * (common // out_of)
            self._spends_time |= seconds > 0
        return Edges(weights, common)

    def _harm(self, state: State, table: BranchingTable) -> Mix:
        assert self._procedure.damage is not None
        edges = self._spread(table, partial(self._procedure.damage, self._setup, state))
        dealt = [(w, Mix({_DAMAGE: harm}, 1)) for (harm, _), w in edges.weights.items() if isinstance(harm, int)]
        return blend(dealt, edges.out_of)

    def _race(self, state: State, table: BranchingTable) -> Mix | None:
        """None where the general road must be taken."""
        race = self._procedure.race(self._setup, state, self._house) if self._procedure.race else None
        if race is None or race.needed < 1 or race.tries == 0 or (race.tries is None and race.failures is None):
            return None
        if race.unless and any(result is not None for result, *_ in list(table.branches(race.unless))):
            return None
        attempts = []
        for attempt in race.attempts:
            weights = {gain: weight for (gain, _), weight in self._spread(table, attempt).weights.items()}
            failing = weights.pop(None, 0)
            gains = {gain: weight for gain, weight in weights.items() if isinstance(gain, int) and gain > 0}
            if len(gains) < len(weights):
                return None
            attempts.append(Attempt(gains, failing))
        wins = wins_of(race, attempts, self._tick)
        self._spends_time |= race.seconds > 0
        self._policies[state] = list(table.policies)
        self._race_wins[state] = race, wins
        return Mix({race.won: wins.weight, race.lost: wins.out_of - wins.weight}, wins.out_of)

    def policies_from(self, first: Hashable) -> tuple[str, ...]:
        """Those of every step that can still be reached."""
        possible = {policy for policies in self._policies.values() for policy in policies}
        found: dict[str, None] = {}
        waiting, seen = [first], {first}
        for node in waiting:
            if len(found) == len(possible):
                break
            found.update(dict.fromkeys(self._policies.get(node, ())))
            for following, _ in self._chain.edges[node].weights if node in self._chain.edges else ():
                if following not in seen:
                    seen.add(following)
                    waiting.append(following)
        return tuple(found)

    def time_to(self, good: set[str], first: Hashable, success: float) -> tuple[int, int] | None:
        """Let the chance flow forward in order of game time, and see when enough of it has arrived."""
        if not self._spends_time:
            return None
        flowing: dict[int, dict[Hashable, float]] = {0: {first: 1.0}}
        times, arrived, marks = [0], 0.0, list[int]()
        while times and len(marks) < 2:
            now = heapq.heappop(times)
            self._tick()
            for node, chance in flowing.pop(now).items():
                if isinstance(node, State) and node.outcome:
                    arrived += chance * (node.outcome in good)
                    continue
                for following, seconds, share in self._onward(node):
                    if chance * share > success * _NEGLIGIBLE:
                        if now + seconds not in flowing:
                            heapq.heappush(times, now + seconds)
                        then = flowing.setdefault(now + seconds, {})
                        then[following] = then.get(following, 0.0) + chance * share
            marks += [now for part in (0.5, 0.9)[len(marks) :] if arrived >= success * (part - _NEGLIGIBLE)]
        return (marks[0], marks[1]) if len(marks) == 2 and marks[1] else None

    def _onward(self, node: Hashable) -> list[tuple[Hashable, int, float]]:
        if node in self._race_wins:
            race, wins = self._race_wins[node]
            won, rollers = State(outcome=race.won), len(race.attempts)
            return [(won, (tried // rollers + 1) * race.seconds, chance) for tried, chance in enumerate(wins.by_try())]
        edges = self._chain.edges.get(node)
        if edges is None or self._chain.value(node).weights.keys() <= {NEVER_ENDS.id}:
            return []
        return [(following, seconds, weight / edges.out_of) for (following, seconds), weight in edges.weights.items()]


_solver = lru_cache(maxsize=24)(_Solver)
