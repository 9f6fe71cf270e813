"""A spending of time: everyone declares what they do, and all of it is played side by side in one tab."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple, Self, Unpack

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from storyteller_screen.rules.boards import Board, Grid, Piece, Row, Tone
from storyteller_screen.rules.drafts import plain
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families.common import About
from storyteller_screen.rules.fields import Setup
from storyteller_screen.rules.house import House
from storyteller_screen.rules.inner import take_step
from storyteller_screen.rules.play import first_question
from storyteller_screen.rules.procedure import AnyProcedure, Glance, Inner, Outcome, Past, Procedure, State
from storyteller_screen.rules.prompts import AskRoll, Prompt
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import listed


class Task(Struct, frozen=True):
    """One thing that someone does. Without a procedure, it only takes their time."""

    key: str  # the same for as long as the run lasts
    people: tuple[Person, ...]
    doing: str
    procedure: AnyProcedure | None = None
    setup: Any = None
    time: str = ""  # for the board
    told: str = ""  # for the players, where `doing` says too much
    source: tuple[str, int] | None = None  # the setup's list and the row of it that declares this
    after: tuple[str, ...] = ()  # the keys of tasks that change its rolls, and so have theirs first


class Agenda(State, frozen=True):
    declared: bool = False
    states: dict[str, dict[str, Any]] = field(default_factory=dict)  # of each task that has begun, by its key
    results: dict[str, Glance] = field(default_factory=dict)  # of each that is over, as the sheets then stood

    def of(self, task: Task) -> Any:
        """The state of a task's own procedure."""
        assert task.procedure is not None
        saved = self.states.get(task.key)
        return msgspec.convert(saved, task.procedure.state) if saved else task.procedure.first_state(task.setup)


class _Waiting(NamedTuple):
    task: Task
    asks: Prompt | Refusal | None


class Schedule(Setup, frozen=True, kw_only=True):
    """Declare the methods `tasks` and `announce`. The tasks leave the clock alone: move it in `conclude`."""

    endings: ClassVar[tuple[Outcome, ...]] = (Outcome("finished", "Finished"),)

    def tasks(self, house: House) -> Sequence[Task]:
        raise NotImplementedError

    def check(self, house: House) -> None:
        """Refuse a plan that cannot be. It is asked again whenever a task is added."""

    def announce(self, table: Table) -> None:
        """The first step. It should wait for Enter."""
        raise NotImplementedError

    def as_announced(self, task: Task) -> Task:
        """As it will stand after `announce`, where that brings what the task needs."""
        return task

    def begin(self, task: Task, table: Table) -> None:
        """Once for each task, before its procedure's first step."""

    def after_round(self, before: Agenda, after: Agenda, table: Table) -> None:
        """Whenever some tasks have taken a step."""

    def close(self, state: Agenda, table: Table) -> str:
        """Once no task can go on. It gives the outcome."""
        return self.endings[0].id

    def conclude(self, state: Agenda, table: Table) -> None:
        """The aftermath. `state.of(task)` says how each went."""

    def more_pieces(self, state: Agenda, past: Past) -> Sequence[Piece]:
        return ()

    def time_of(self, task: Task, state: Agenda) -> str:
        return task.time

    # The rest is the family's own.

    def _waiting(self, state: Agenda, house: House) -> list[_Waiting]:
        waiting = []
        for planned in self.tasks(house):
            task = planned if state.declared else self.as_announced(planned)
            if task.procedure and task.key not in state.results:
                try:
                    waiting.append(_Waiting(task, first_question(task.procedure, task.setup, state.of(task), house)))
                except Refusal as refusal:
                    waiting.append(_Waiting(task, refusal))
        return waiting

    def _admit(self, state: Agenda, new: Sequence[Task], table: Table) -> Agenda:
        """Someone's later task may be waiting for what an earlier one brings, so only a first one is refused here."""
        self.check(table.house)
        busy: set[Person] = set()
        for task, asks in self._waiting(state, table.house):
            if isinstance(asks, Refusal) and task.key not in state.states and busy.isdisjoint(task.people):
                raise Refusal(f"{task.doing}: {asks}")
            busy.update(task.people)
        if not state.declared:
            self.announce(table)
        for task in new:
            self.begin(task, table)
        return replace(state, declared=True, states=state.states | {task.key: {} for task in new})

    def _step(self, state: Agenda, table: Table) -> Agenda:
        new = [task for task in self.tasks(table.house) if task.key not in state.states]
        if new or not state.declared:
            return self._admit(state, new, table)
        if not (playing := _next_round(self._waiting(state, table.house))):
            return replace(state, outcome=self.close(state, table))
        parts = {f"{task.key}/": partial(_advance, task, state.of(task)) for task in playing}
        before = state
        for task, after in zip(playing, table.side_by_side(parts, timed=False), strict=True):
            assert task.procedure is not None
            over = (
                {task.key: task.procedure.at_a_glance(task.setup, after, table.house)}
                if task.procedure.is_over(after)
                else {}
            )
            state = replace(state, states=state.states | {task.key: plain(after)}, results=state.results | over)
        self.after_round(before, state, table)
        return state

    def _aftermath(self, state: Agenda, table: Table) -> Agenda:
        self.conclude(state, table)
        return replace(state, done=True)

    def _inner(self, state: Agenda, house: House) -> list[Inner]:
        return [
            Inner(f"{_names(task)}, {task.doing}", task.procedure, task.setup, state.of(task), task.key)
            for task in _free_to_roll(self._waiting(state, house))
            if task.procedure and task.procedure.odds
        ]

    def _row(self, task: Task, names: str, state: Agenda, house: House, stuck: str) -> Row:
        tone: Tone = "plain"
        if not task.procedure:
            glance = Glance("")
        elif task.key in state.results:
            glance, tone = state.results[task.key], task.procedure.outcome(task.setup, state.of(task).outcome).tone
        elif stuck:
            glance, tone = Glance(stuck, public=False), "bad"
        else:
            glance = task.procedure.at_a_glance(task.setup, state.of(task), house)
        time = self.time_of(task, state)
        told = (names, task.told or task.doing, time, glance.text if glance.public else "")
        cells = (names, task.doing, time, glance.text)
        return Row(cells, tone, bar=glance.progress, bar_at=3, told=None if told == cells else told, source=task.source)

    def _board(self, state: Agenda, past: Past) -> Board:
        tasks, waiting = self.tasks(past.house), [] if state.outcome else self._waiting(state, past.house)
        stuck = {task.key: str(asks) for task, asks in waiting if isinstance(asks, Refusal)}
        with_odds = {task.key for task in _free_to_roll(waiting) if task.procedure and task.procedure.odds}
        rows, above = [], ""
        for task in tasks:
            names = _names(task)
            row = self._row(task, "" if names == above else names, state, past.house, stuck.get(task.key, ""))
            rows.append(replace(row, part=task.key) if task.key in with_odds else row)
            above = names
        public = not any(who.foe for task in tasks for who in task.people)
        grid = Grid("", ("Who", "Activity", "Time", "Progress"), tuple(rows), public, lists_setup=True)
        left = len(waiting) - len(stuck) if state.declared else 0
        stage = 3 if state.done else 0 if not state.declared else 1 if left else 2
        pieces = (*([grid] if rows else []), *self.more_pieces(state, past))
        return Board(pieces, ("Declare", "Play", "Close"), stage, f"{left} to play" if left else "")

    @classmethod
    def procedure(cls, **about: Unpack[About]) -> Procedure[Self, Agenda]:
        about["odds"] = False
        return Procedure(
            setup=cls,
            state=Agenda,
            step=cls._step,
            aftermath=cls._aftermath,
            board=cls._board,
            outcomes=cls.endings,
            inner=cls._inner,
            narrates=True,
            long=True,
            **about,
        )


def _advance(task: Task, state: Any, table: Table) -> Any:
    assert task.procedure is not None
    return take_step(task.procedure, task.setup, state, table)


def _names(task: Task) -> str:
    return listed([who.name for who in task.people])


def _free_to_roll(waiting: Sequence[_Waiting]) -> list[Task]:
    """Only these have a known chance."""
    asking = {task.key: task for task, asks in waiting if isinstance(asks, AskRoll)}
    return [task for task in asking.values() if asking.keys().isdisjoint(task.after)]


def _next_round(waiting: Sequence[_Waiting]) -> list[Task]:
    """Whatever needs no dice goes first, one at a time, so that each reads the sheets as the last left them.

    Then everyone rolls at once, each for the first of their tasks.
    """
    for needs_no_dice in (type(None), Prompt):
        for task, asks in waiting:
            if isinstance(asks, needs_no_dice) and not isinstance(asks, AskRoll):
                return [task]
    rolling: list[Task] = []
    for task in _free_to_roll(waiting):
        if not any(set(task.people) & set(other.people) for other in rolling):
            rolling.append(task)
    return rolling
