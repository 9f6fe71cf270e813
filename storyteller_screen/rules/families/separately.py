"""Several heroes at a procedure for one. Each has a run of their own, and all are played side by side in one tab."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

from msgspec import defstruct
from msgspec.structs import asdict, replace

from storyteller_screen.rules.boards import Board, Grid, Ladder, Row
from storyteller_screen.rules.fields import Member, Setup
from storyteller_screen.rules.house import House
from storyteller_screen.rules.inner import take_step
from storyteller_screen.rules.procedure import AnyProcedure, Glance, Inner, Past, State
from storyteller_screen.rules.table import Table


class Several(Protocol):
    @property
    def rollers(self) -> Sequence[Member]: ...

    def each_alone(self) -> Sequence[Setup]:
        """For each roller, the setup that they would have by themselves."""


def separately(one: AnyProcedure, several: type[Several], doing: Callable[[Any], str]) -> AnyProcedure:
    """A lone hero plays `one` as it is. Several have the worst of their outcomes, which it must list best first."""
    state: Any = defstruct("Each", [("each", tuple[one.state, ...], ())], bases=(one.state,), kw_only=True)  # type: ignore[name-defined]
    group = _Group(one, doing)
    return replace(
        one,
        setup=several,
        state=state,
        start=_either(lambda alone: state(**asdict(one.first_state(alone))), lambda _: state()),
        step=_either(one.step, group.step),
        aftermath=_either(one.aftermath, group.aftermath),
        board=_either(one.board, group.board),
        outcomes=lambda setup: one.outcomes_of(setup.each_alone()[0]),
        glance=_either(one.at_a_glance, lambda *_: Glance("")),
        race=_either(one.race, None),
        inner=_either(lambda *_: (), group.going),
        worst_of=_either(None, group.runs),
    )


def _either(for_one: Callable[..., Any] | None, for_several: Callable[..., Any] | None) -> Callable[..., Any]:
    def call(setup: Several, *rest: object) -> Any:
        if setup.rollers[1:]:
            return for_several and for_several(setup, *rest)
        return for_one and for_one(*setup.each_alone(), *rest)

    return call


class _Group(NamedTuple):
    one: AnyProcedure
    doing: Callable[[Any], str]

    def runs(self, setup: Several, state: Any, house: House) -> list[Inner]:
        runs = []
        for place, (roller, alone) in enumerate(zip(setup.rollers, setup.each_alone(), strict=True)):
            own = state.each[place] if state.each else self.one.first_state(alone)
            runs.append(Inner(f"{roller.who}, {self.doing(alone)}", self.one, alone, own, f"#{place}"))
        return runs

    def going(self, setup: Several, state: State, house: House) -> list[Inner]:
        return [run for run in self.runs(setup, state, house) if not run.state.outcome]

    def _advance(self, run: Inner, ruled: str, table: Table) -> State:
        """Whoever finishes has their aftermath at once, without waiting for the others."""
        state = replace(run.state, outcome=run.state.outcome or ruled)
        if not state.outcome:
            state = take_step(self.one, run.setup, state, table)
        while state.outcome and not self.one.is_over(state):
            state = take_step(self.one, run.setup, state, table)
        return state

    def step(self, setup: Several, state: State, table: Table) -> State:
        runs = self.runs(setup, state, table.house)
        each = table.side_by_side({run.part: partial(self._advance, run, state.outcome) for run in runs})
        best_first = [*(outcome.id for outcome in self.one.outcomes_of(runs[0].setup)), ""]
        worst = max((own.outcome for own in each), key=best_first.index)
        return replace(state, each=tuple(each), outcome=state.outcome or worst)

    def aftermath(self, setup: Several, state: State, table: Table) -> State:
        """An outcome that the Storyteller rules is that of everyone who was still at it."""
        return replace(self.step(setup, state, table), done=True)

    def _row(self, place: int, roller: Member, run: Inner, house: House) -> Row:
        glance = self.one.at_a_glance(run.setup, run.state, house)
        cells = (roller.who.name, self.doing(run.setup), glance.text)
        tone = self.one.outcome(run.setup, run.state.outcome).tone if run.state.outcome else "plain"
        told, part = None if glance.public else (*cells[:2], ""), "" if run.state.outcome else run.part
        return Row(cells, tone, bar=glance.progress, bar_at=2, told=told, part=part, source=("rollers", place))

    def board(self, setup: Several, state: State, past: Past) -> Board:
        runs = self.runs(setup, state, past.house)
        rows = tuple(self._row(place, roller, runs[place], past.house) for place, roller in enumerate(setup.rollers))
        public = not any(each.who.foe for each in setup.rollers)
        grid = Grid("", ("Who", "What", "Progress"), rows, public, lists_setup=True)
        left = len(self.going(setup, state, past.house))
        return Board((grid, Ladder(of="The worst result")), status=f"{left} to play" if left else "")
