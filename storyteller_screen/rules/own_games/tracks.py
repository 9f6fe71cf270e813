"""An own procedure with tracks: the rolls repeat, and their results fill the tracks until one is full."""

from collections.abc import Mapping
from functools import partial
from operator import add
from typing import TYPE_CHECKING, ClassVar, Self, Unpack

from storyteller_screen.rules.boards import Board, Ladder, Piece, Rung, Stop, Strip, Tone, Track
from storyteller_screen.rules.effects import Elapse
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families.common import About, for_the_players, one_each
from storyteller_screen.rules.fields import Setup
from storyteller_screen.rules.house import House
from storyteller_screen.rules.own_games.attempts import Attempt
from storyteller_screen.rules.own_games.formulas import bounded, formula
from storyteller_screen.rules.own_games.game import OPPONENT, GameTrack
from storyteller_screen.rules.own_games.mistakes import LONGEST_TRACK
from storyteller_screen.rules.own_games.plans import Plan
from storyteller_screen.rules.own_games.setups import Side
from storyteller_screen.rules.procedure import Glance, Outcome, Past, Procedure, State, Uncompared
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.table import Table

_RESULTS_SHOWN = 7
_Round = tuple[tuple[int, ...], Uncompared[tuple[str, ...]]]  # what it adds to each value, and its results


class Filling(State, frozen=True):
    """`values` has each track, then how far the run has moved each pool that its formulas read. It starts empty."""

    values: tuple[int, ...] = ()
    latest: Uncompared[tuple[str, ...]] = Uncompared(())


def _added(so_far: _Round, one: tuple[tuple[int, ...], str]) -> _Round:
    return tuple(map(add, so_far[0], one[0])), Uncompared((*so_far[1].value, one[1]))


class OwnTracks(Setup, frozen=True, kw_only=True):
    """Where several roll, a round's results are added up before any track counts as full."""

    plan: ClassVar[Plan]

    if TYPE_CHECKING:
        rollers: ClassVar[tuple[Side, ...]]
        opponent: ClassVar[Side]

    def _attempt(
        self, place: int, house: House, table: Table | None = None, now: Mapping[str, int] | None = None
    ) -> Attempt:
        opponent = self.opponent if self.plan.has_opponent else None
        return Attempt(self.plan, self.rollers[place], opponent, house, table, now)

    @property
    def _pools(self) -> list[tuple[int, str]]:
        """Those that it both reads and changes, each with its roller's place. The opponent's go under the first."""
        pools, places = self.plan.pools_fed_back, range(len(self.rollers))
        return [(place, pool) for pool in pools for place in places if not (place and pool.startswith(OPPONENT))]

    def _values(self, state: Filling) -> tuple[int, ...]:
        return state.values or (0,) * (len(self.plan.tracks) + len(self._pools))

    def _sizes(self, house: House, table: Table | None = None) -> list[int]:
        first = self._attempt(0, house, table)
        sizes = [formula(track.size).value(first) for track in self.plan.written.tracks]
        if max(sizes) > LONGEST_TRACK:
            raise Refusal(f"A track comes to {max(sizes):,}, and the limit is {LONGEST_TRACK:,}.")
        return [max(size, 0) for size in sizes]

    def _part(
        self, place: int, values: tuple[int, ...], asked: list[bool], table: Table
    ) -> tuple[tuple[int, ...], str]:
        plan, start = self.plan, self._attempt(place, table.house, table)
        own = [(at == place or pool.startswith(OPPONENT), pool) for at, pool in self._pools]
        moved = zip(own, values[len(plan.tracks) :], strict=True)
        pools = {pool: start.number(pool) + by for (is_own, pool), by in moved if is_own}
        tracks = {name: values[at] for name, at in plan.tracks_read.items()}
        attempt = self._attempt(place, table.house, table, tracks | pools)
        result = attempt.result()
        fills = [formula(result.fill.get(track, 0)).value(attempt) for track in plan.tracks]
        wanted = [pool for pool in result.change if table.keeps_journal or pool in pools]
        changes = {pool: formula(result.change[pool]).value(attempt) for pool in wanted}
        if (result.gain or result.lose) and not table.keeps_journal:
            table.choose("conditions", "", (Option("same", ""),), policy="if everyone’s conditions stay as they are")
        if table.keeps_journal:
            asked.append(attempt.has_asked)
            who = self.rollers[place].who
            table.say(f"{who}: {result.name}", public=who.is_hero, recap="")
            table.apply(*attempt.effects(result, changes))
        return (*fills, *(changes.get(pool, 0) * is_own for is_own, pool in own)), result.id

    def _within_bounds(self, place: int, pool: str, by: int, table: Table) -> int:
        start, stat = self._attempt(place, table.house, table), self.plan.stats.all[pool.removeprefix(OPPONENT)]
        had, most = start.number(pool), start.number(pool.removesuffix(stat.key) + stat.cap)
        side = self.opponent if pool.startswith(OPPONENT) else self.rollers[place]
        had -= table.house.added_to(stat.key, side.conditions)
        return bounded(max(stat.low, min(had + by, max(had, most)))) - had

    def _step(self, state: Filling, table: Table) -> Filling:
        sizes, values = self._sizes(table.house, table), self._values(state)
        if 0 in sizes:
            track = self.plan.written.tracks[sizes.index(0)]
            table.proceed("round", f"{track.name} has a size of 0, so it is full already")
            return Filling(values, state.latest, outcome=track.id)
        asked: list[bool] = []
        parts = one_each(partial(self._part, place, values, asked) for place in range(len(self.rollers)))
        begun: _Round = (values, Uncompared(state.latest.value))
        values, latest = table.tally(parts, _added, begun)
        if not any(asked):
            table.proceed("round", "This round needs no dice")
        if minutes := self.plan.written.minutes:
            table.apply(Elapse(60 * minutes, tuple(each.who for each in self.rollers)))
        filled = [max(0, min(value, size)) for value, size in zip(values, sizes, strict=False)]
        moved = (
            self._within_bounds(*pool, by, table) for pool, by in zip(self._pools, values[len(sizes) :], strict=True)
        )
        full = (track for track, value, size in zip(self.plan.tracks, filled, sizes, strict=True) if value == size)
        return Filling((*filled, *moved), Uncompared(latest.value[-_RESULTS_SHOWN:]), outcome=next(full, ""))

    def _tone(self, track: GameTrack) -> Tone:
        return for_the_players(
            self.rollers[0].who, track.tone or ("bad" if track.id != self.plan.tracks[0] else "good")
        )

    def _outcomes(self) -> list[Outcome]:
        return [Outcome(track.id, track.name, self._tone(track)) for track in self.plan.written.tracks]

    def _bars(self, state: Filling, house: House) -> list[Track]:
        public = all(each.who.is_hero for each in self.rollers)
        sizes = [max(size, 1) for size in self._sizes(house)]
        tracks = zip(self.plan.written.tracks, self._values(state), sizes, strict=False)
        return [
            Track(track.name, size if track.id == state.outcome else value, size, (), self._tone(track), public=public)
            for track, value, size in tracks
        ]

    def _glance(self, state: Filling, house: House) -> Glance:
        first = self._bars(state, house)[0]
        return Glance(f"{first.value} of {first.goal}", (first.value, first.goal), first.public)

    def _board(self, state: Filling, past: Past) -> Board:
        bars, plan = self._bars(state, past.house), self.plan
        results = [plan.results[id_] for id_ in state.latest.value]
        stops = tuple(Stop(each.name, tone=plan.tone_of(each)) for each in results)
        left = ("" if state.outcome else f"{bar.goal - bar.value} more" for bar in bars)
        ladder = Ladder(tuple(map(Rung, plan.tracks, left)), "" if state.outcome else "Takes")
        pieces: list[Piece] = [*bars, *([Strip("", stops, public=bars[0].public)] if stops else []), ladder]
        return Board(tuple(pieces), status=self._glance(state, past.house).text)

    @classmethod
    def procedure(cls, **about: Unpack[About]) -> Procedure[Self, Filling]:
        return Procedure(
            setup=cls,
            state=Filling,
            step=cls._step,
            board=cls._board,
            outcomes=cls._outcomes,
            glance=cls._glance,
            long=True,
            **about,
        )
