"""The advanced test that all long work shares: successes add their Drama Dice, and what is left over is kept."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from storyteller_screen.rulebooks.expanse.actors import TEST, Tester, carried
from storyteller_screen.rulebooks.expanse.drama import drama_die
from storyteller_screen.rules.effects import Elapse, Keep
from storyteller_screen.rules.families import Limits, Progress, Race
from storyteller_screen.rules.fields import Number
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import HOUR
from storyteller_screen.rules.words import listed

MOST_THRESHOLD = 200
CarriedTn = Annotated[int, carried("tn", Number("TN", low=1, high=40))]
_SoFar = Annotated[int, carried("progress", Number("Progress so far", "Type 0 to start afresh", more=True, low=0))]
_Spare = Annotated[int, carried("spare", Number("Hours carried over", more=True, low=0, high=99))]
T = TypeVar("T", bound=Tester)


class Effort(Struct, frozen=True):
    """The figures of one advanced test. Times are in seconds."""

    tn: int
    threshold: int
    rolls: int
    each: int
    in_all: int


class Work(Progress, frozen=True, kw_only=True):
    supplied: bool = False  # materials were bought in this run
    waited: int = 0  # hours, for materials
    missed: int = 0  # rounds that went by in waiting
    abandoned: bool = False


class Job(Race[T, Work], Generic[T], frozen=True, kw_only=True):
    """The setup of any advanced test. The project belongs to its first roller."""

    lost = Outcome("unfinished", "Unfinished")
    round_name = "Roll"
    carries: ClassVar[tuple[str, ...]] = ()  # the fields that are kept with unfinished work

    if TYPE_CHECKING:

        @property
        def progress(self) -> int: ...

        @property
        def spare(self) -> int: ...

    @property
    def effort(self) -> Effort:
        raise NotImplementedError

    def rolls_of(self, roller: T, house: House) -> Sequence[Roll]:
        """The best of them counts."""
        return (roller.roll(house, self.effort.tn),)

    def record(self) -> dict[str, object] | None:
        """What is needed to take the work up again. Work without a name is not kept."""
        fields = asdict(self.lead) | asdict(self)
        return (
            {name: fields[name] for name in ("subject", "test", *self.carries)} if self.lead.subject.strip() else None
        )

    def complete(self, table: Table) -> None:
        """What comes of reaching the threshold."""
        recap = f"{self.team_does('finish', 'finishes')} the work{self._on_subject}"
        table.say(f"{self.track_label}, by {self.team}: {self.won.label}", public=self.is_evident, recap=recap)

    @property
    def lead(self) -> T:
        return self.rollers[0]

    @property
    def team(self) -> str:
        return listed([who.name for who in self.people])

    def team_does(self, verb: str, of_one: str = "") -> str:
        return f"{self.team} {verb if self.rollers[1:] else of_one or verb + 's'}"

    @property
    def track_label(self) -> str:
        return self.lead.subject.strip() or "Progress"

    @property
    def _on_subject(self) -> str:
        return f" on {self.lead.subject}" if self.lead.subject.strip() else ""

    @property
    def still_to_do(self) -> str:
        return f"{self.team_does('have', 'has')} more work to do{self._on_subject}"

    def by_hours(self, tn: int, threshold: int, each: int, hours: int) -> Effort:
        return Effort(tn, threshold, (hours + self.spare) // each, each * HOUR, hours * HOUR)

    def limits(self, house: House) -> Limits:
        effort = self.effort
        return Limits(effort.threshold, effort.rolls, seconds=effort.each)

    def first_state(self) -> Work:
        return Work(total=self.progress)

    def contribution(self, roller: T, state: Work, table: Table) -> int | None:
        rolls = self.rolls_of(roller, table.house)
        rolled = table.roll_all("roll", "The better roll counts" if len(rolls) > 1 else "", rolls)
        return max((each.read(drama_die) for each in rolled if each.passed), default=None)

    def instead(self, state: Work, table: Table) -> Work | None:
        resumed = (self.progress or self.spare) and not state.rounds and not self.judged(state, table.house).outcome
        if resumed and table.offer("abandon", (Option("abandon", "Abandon the earlier work"),)):
            return replace(state, outcome=self.lost.id, abandoned=True)
        return None

    def _rolling_time(self, state: Work, more: int = 0) -> int:
        """Hours that were carried over go towards the first roll."""
        return max(0, (state.rounds - state.missed + more) * self.effort.each - self.spare * HOUR)

    def round_takes(self, state: Work, house: House) -> int:
        return self._rolling_time(state, 1) - self._rolling_time(state)

    def time_taken(self, state: Work) -> int:
        """Work that runs out of rolls goes on to the end of its hours."""
        if state.outcome == self.lost.id and state.rounds >= self.effort.rolls:
            return max(self.effort.in_all, state.waited * HOUR)
        return state.waited * HOUR + self._rolling_time(state)

    def keep(self, state: Work, table: Table) -> None:
        """After every roll, so that closing the wizard loses nothing."""
        if table.keeps_journal and (record := self.record()) is not None:
            unused = self.time_taken(state) - (state.rounds - state.missed) * self.effort.each
            spare = max(0, self.spare - state.waited + unused // HOUR)
            table.apply(Keep(self.lead.project, record | {"progress": state.total, "spare": spare}))

    def after_round(self, before: Work, after: Work, gains: Sequence[int | None], table: Table) -> Work:
        self.keep(after, table)
        return after

    def conclude(self, state: Work, table: Table) -> Work:
        if state.outcome == self.won.id:
            self.complete(table)
            table.apply(Keep(self.lead.project, None))
        elif state.abandoned:
            table.say(f"{self.track_label}: the earlier work is lost", public=self.is_evident)
            table.apply(Keep(self.lead.project, None))
        else:
            table.apply(Elapse(self.time_taken(state) - state.waited * HOUR - self._rolling_time(state), self.people))
            self.keep(state, table)
            stop = f"{self.team_does('stop')} at {state.total} of {self.effort.threshold}"
            kept = "" if self.record() is None else ", which carries over"
            table.say(f"{self.track_label}: {stop}{kept}", public=self.shows_goal, recap=self.still_to_do)
            if self.is_evident and not self.shows_goal:
                table.say(self.still_to_do, public=True)
        return replace(state, done=True)


class SharedJob(Job[T], frozen=True, kw_only=True):
    """Everyone's Drama Dice add to one sum."""

    progress: _SoFar = 0
    spare: _Spare = 0


class Owner(Tester, frozen=True, kw_only=True):
    test: Annotated[str, TEST] = ""
    progress: _SoFar = 0
    spare: _Spare = 0


W = TypeVar("W", bound=Owner)


class OwnJob(Job[W], frozen=True):
    """Everyone has a sum of their own, so several play it `separately`."""

    @property
    def progress(self) -> int:
        return self.lead.progress

    @property
    def spare(self) -> int:
        return self.lead.spare

    def each_alone(self) -> list[Self]:
        return [replace(self, rollers=(each,)) for each in self.rollers]
