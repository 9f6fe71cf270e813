"""A procedure, written once: play, resuming, the odds and the wizard all come from this definition."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from storyteller_screen.rules.boards import Board, Tone
from storyteller_screen.rules.fields import Setup
from storyteller_screen.rules.house import House
from storyteller_screen.rules.prompts import Answer
from storyteller_screen.rules.rolls import Person, Roll, Throw
from storyteller_screen.rules.table import Table

Situation = Literal["Checks", "Explore", "Social", "Combat", "Downtime", "Characters"]


class State(Struct, frozen=True, kw_only=True):
    """Where a run stands. Keep names and history out of it, or equal states cannot merge in the odds."""

    outcome: str = ""  # once set, `aftermath` takes over from `step`
    done: bool = False  # set by `aftermath` to end the run

    def cut_short(self, table: Table) -> None:
        """The Storyteller ends the run here. Apply whatever is still owed; nothing can be asked."""


class Outcome(Struct, frozen=True):
    """The "good" ones together make the chance of success."""

    id: str
    label: str
    tone: Tone = "plain"


SUCCESS = Outcome("success", "Success", "good")
FAILURE = Outcome("failure", "Failure", "bad")
NEVER_ENDS = Outcome("never-ends", "Never ends", "faint")
STUCK = Outcome("cannot-go-on", "Cannot go on", "faint")


def win_or_lose(who: Person, wins: Mapping[str, str], losses: Mapping[str, str]) -> list[Outcome]:
    """The outcomes of someone's attempt, from labels by id. The players want a foe to lose."""
    won: Tone = "bad" if who.foe else "good"
    lost: Tone = "good" if who.foe else "bad"
    return [*(Outcome(*each, won) for each in wins.items()), *(Outcome(*each, lost) for each in losses.items())]


class Past(Struct, frozen=True):
    """What a board may read beyond the setup and the state."""

    house: House
    answers: tuple[Answer, ...] = ()  # of the whole run, the step in progress included
    current: tuple[Answer, ...] = ()  # of the step in progress
    asking: str = ""  # the key of the open prompt

    def throws(self, key: str) -> list[Throw]:
        return [throw for answer in self.answers if answer.key == key for throw in answer.throws]

    def last(self, key: str) -> Throw | None:
        return next(reversed(self.throws(key)), None)

    def as_rolled(self, key: str, planned: Roll) -> Roll:
        """The roll with the modifiers that it was made with or, until it is made, as planned."""
        return thrown.roll if (thrown := self.last(key)) else planned

    def values(self, key: str) -> list[int | str]:
        return [answer.value for answer in self.answers if answer.key == key]


class Race(Struct, frozen=True):
    """The rest of a run, where it only accumulates to a threshold. This lets the odds take a faster road.

    `attempts` are made in turn, again and again. Each is the function that the step itself calls, and gives its
    gain, or None for a failure.
    """

    attempts: tuple[Callable[[Table], int | None], ...]
    needed: int
    won: str
    lost: str
    tries: int | None = None  # attempts left
    failures: int | None = None  # failures that can still be survived
    seconds: int = 0  # for each attempt
    policy: str = ""


S = TypeVar("S", bound=Setup)
T = TypeVar("T", bound=State)


class Procedure(Struct, Generic[S, T], frozen=True, kw_only=True, eq=False):
    """`step` repeats until the state has an outcome; `aftermath` then repeats until it is done.

    The Storyteller may rule any outcome at any prompt, so `aftermath` must cope with a run that was cut short.
    Either may raise `Refusal`, which shows in place of the prompt.
    """

    id: str
    title: str
    summary: str
    situation: Situation
    rule: str  # the id of its reference entry
    setup: type[S]
    state: type[T]
    start: Callable[[S], T] | None = None  # by default, the state's own defaults
    step: Callable[[S, T, Table], T]
    aftermath: Callable[[S, T, Table], T] | None = None
    board: Callable[[S, T, Past], Board]
    outcomes: Sequence[Outcome] | Callable[[S], Sequence[Outcome]]
    unlisted: Callable[[str], Outcome] | None = None  # names any other, where the outcomes have no upper end
    odds: bool = True  # False where dice do not decide
    public: bool = False  # players may see the outcome's journal line
    narrates: bool = False  # its own lines tell every outcome, so that none is added
    race: Callable[[S, T, House], Race | None] | None = None
    damage: Callable[[S, T, Table], int] | None = None  # to one target, given an outcome; for expected damage
    difficulty: str = ""  # the field that "about 70%" solves for

    @property
    def rulebook(self) -> str:
        return self.id.partition(".")[0]

    def first_state(self, setup: S) -> T:
        return self.start(setup) if self.start else self.state()

    def outcomes_of(self, setup: S) -> Sequence[Outcome]:
        return self.outcomes(setup) if callable(self.outcomes) else self.outcomes

    def outcome(self, setup: S, id_: str) -> Outcome:
        for outcome in (*self.outcomes_of(setup), NEVER_ENDS, STUCK):
            if outcome.id == id_:
                return outcome
        return self.unlisted(id_) if self.unlisted else Outcome(id_, id_)

    def is_over(self, state: T) -> bool:
        return state.done or (bool(state.outcome) and self.aftermath is None)


AnyProcedure = Procedure[Any, Any]
