"""A procedure, written once: play, resuming, the odds and the wizard all come from this definition."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct, structs

from storyteller_screen.rules.boards import Board, Tone
from storyteller_screen.rules.drafts import resolve
from storyteller_screen.rules.fields import Choice, Flag, Number, Setup, Slot, flat_slots
from storyteller_screen.rules.house import House
from storyteller_screen.rules.prompts import UNADJUSTED, Adjustments, Answer
from storyteller_screen.rules.rolls import Person, Roll, Throw
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.world import World

Situation = Literal["Checks", "Explore", "Social", "Combat", "Downtime", "Characters"]
V = TypeVar("V")


@dataclass(frozen=True)
class Uncompared(Generic[V]):
    """Something that a state keeps for its board or its aftermath. Nothing that decides an outcome may read it.

    All are equal, so states that differ only in these still merge in the odds.
    """

    value: V = field(compare=False)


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
    adjustments: Adjustments = UNADJUSTED
    asked: tuple[Roll, ...] = ()  # by the open prompt

    def adjusted(self, planned: Roll) -> Roll:
        """A roll that is still to be made, as the prompt and the odds will take it. A board shows no other."""
        next_ = any((each.who.identity, each.title) == (planned.who.identity, planned.title) for each in self.asked)
        adjustments = self.adjustments if next_ else Adjustments(self.adjustments.off)
        return adjustments.applied([planned], self.asked[0] if next_ else None)[0]

    def only(self, part: str) -> "Past":
        """What was answered in the part of that name."""
        return self._keeping(lambda answer: answer.part == part)

    def of(self, name: str) -> "Past":
        """What was answered in the procedure that was played inside this one, under that name."""
        return self._keeping(lambda answer: answer.part.startswith(f"{name}/"))

    def _keeping(self, wanted: Callable[[Answer], bool]) -> "Past":
        return structs.replace(
            self, answers=tuple(filter(wanted, self.answers)), current=tuple(filter(wanted, self.current))
        )

    def throws(self, key: str) -> list[Throw]:
        return [throw for answer in self.answers if answer.key == key for throw in answer.throws]

    def last(self, key: str) -> Throw | None:
        return next(reversed(self.throws(key)), None)

    def as_rolled(self, key: str, planned: Roll) -> Roll:
        """The roll with the modifiers that it was made with or, until it is made, as planned."""
        return thrown.roll if (thrown := self.last(key)) else self.adjusted(planned)

    def values(self, key: str) -> list[int | str]:
        return [answer.value for answer in self.answers if answer.key == key]


class RestOfRace(Struct, frozen=True):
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
    seconds: int = 0  # for one turn of all the attempts
    unless: Callable[[Table], object] | None = None  # where this can give anything but None, it is no such race


class Glance(Struct, frozen=True, omit_defaults=True):
    """Where a run stands in a few words, for its line on another's board."""

    text: str
    progress: tuple[int, int] | None = None  # a value and its goal
    public: bool = True


class Inner(Struct, frozen=True):
    """A procedure that is under way inside another. The wizard shows its own chance of success."""

    label: str
    procedure: "AnyProcedure"
    setup: Setup
    state: State
    part: str = ""  # the name under which it is played side by side with the others


class PartOf(Struct, frozen=True):
    """Started while a run of `procedure` is under way, or while `is_due` holds, it becomes a new row of that one."""

    procedure: str
    rows: str
    row: Mapping[str, object]  # what the row has typed in, besides the draft itself
    led_by: str = ""  # where several do it together: the field in which each later row names the first of them
    is_due: Callable[[World], bool] | None = None


S = TypeVar("S", bound=Setup)
T = TypeVar("T", bound=State)


class Procedure(Struct, Generic[S, T], frozen=True, kw_only=True, eq=False):
    """`step` repeats until the state has an outcome; `aftermath` then repeats until it is done, or gives None.

    The Storyteller may rule any outcome at any prompt, so `aftermath` must cope with a run that was cut short.
    Either may raise `Refusal`, which shows in place of the prompt.
    """

    id: str
    title: str
    summary: str
    situation: Situation
    rule: str = ""  # the id of its reference entry, if that is not its own
    setup: type[S]
    state: type[T]
    start: Callable[[S], T] | None = None  # by default, the state's own defaults
    step: Callable[[S, T, Table], T]
    aftermath: Callable[[S, T, Table], T | None] | None = None
    board: Callable[[S, T, Past], Board]
    outcomes: Sequence[Outcome] | Callable[[S], Sequence[Outcome]]
    unlisted: Callable[[str], Outcome] | None = None  # names any other, where the outcomes have no upper end
    odds: bool = True  # False where dice do not decide
    public: bool = False  # players may see the outcome's journal line
    recap: str = ""  # the recap's words for that line, with {outcome} where the outcome's label goes
    narrates: bool = False  # its own lines tell every outcome, so that none is added
    race: Callable[[S, T, House], RestOfRace | None] | None = None
    damage: Callable[[S, T, Table], int] | None = None  # to one target, given an outcome; for expected damage
    difficulty: str = ""  # the field that "about 70%" solves for
    ways: Mapping[str, Mapping[str, str]] = {}  # other words that start it in the search box, with what each sets
    long: bool = False  # it has many rolls, so the wizard offers to roll all that is left
    glance: Callable[[S, T, House], Glance] | None = None  # by default, its outcome
    inner: Callable[[S, T, House], Sequence[Inner]] | None = None
    worst_of: Callable[[S, T, House], Sequence[Inner]] | None = None  # runs whose worst outcome will be its own
    part_of: PartOf | None = None
    extends: str = ""  # the rulebook that it was added to, if its id does not begin with that one's

    def __post_init__(self) -> None:
        structs.force_setattr(self, "rule", self.rule or self.id)

    @property
    def rulebook(self) -> str:
        return self.extends or self.id.partition(".")[0]

    def first_state(self, setup: S) -> T:
        return self.start(setup) if self.start else self.state()

    def every_outcome(self) -> list[str]:
        """The ids of those that it lists with its defaults, or with any one choice, flag or blank number changed."""
        drafts = [{}, *({name: option} for name, slot in flat_slots(self.setup).items() for option in _options(slot))]
        return list(dict.fromkeys(each.id for draft in drafts for each in self.outcomes_of(resolve(self.setup, draft))))

    def outcomes_of(self, setup: S) -> Sequence[Outcome]:
        return self.outcomes(setup) if callable(self.outcomes) else self.outcomes

    def outcome(self, setup: S, id_: str) -> Outcome:
        for outcome in (*self.outcomes_of(setup), NEVER_ENDS, STUCK):
            if outcome.id == id_:
                return outcome
        return self.unlisted(id_) if self.unlisted else Outcome(id_, id_)

    def headline(self, setup: S, outcome: str) -> str:
        return f"{self.title}: {self.outcome(setup, outcome).label}"

    def in_recap(self, setup: S, outcome: str) -> str:
        return self.recap.format(outcome=self.outcome(setup, outcome).label.lower()) or self.headline(setup, outcome)

    def at_a_glance(self, setup: S, state: T, house: House) -> Glance:
        if self.glance:
            return self.glance(setup, state, house)
        return Glance(self.outcome(setup, state.outcome).label if state.outcome else "")

    def next_step(self, state: T) -> Callable[[S, T, Table], T]:
        return self._aftermath if state.outcome and self.aftermath else self.step

    def _aftermath(self, setup: S, state: T, table: Table) -> T:
        assert self.aftermath is not None
        return self.aftermath(setup, state, table) or structs.replace(state, done=True)

    def is_over(self, state: T) -> bool:
        return state.done or (bool(state.outcome) and self.aftermath is None)


def _options(slot: Slot) -> Sequence[object]:
    if isinstance(slot.field, Number) and slot.default is None:
        return [slot.field.low]
    return list(slot.field.options) if isinstance(slot.field, Choice) else [True, False] * isinstance(slot.field, Flag)


AnyProcedure = Procedure[Any, Any]
