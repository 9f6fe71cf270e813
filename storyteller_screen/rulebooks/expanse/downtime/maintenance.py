"""Maintenance: parts, the right focus and enough hours."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse.actors import MOST_HOURS, Hours, carried, project_name
from storyteller_screen.rulebooks.expanse.income import Buyer
from storyteller_screen.rulebooks.expanse.sheet import has_focus, read_skill
from storyteller_screen.rules.boards import Board, Ladder, Mark, Note, Piece, Track
from storyteller_screen.rules.effects import Keep
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families.separately import separately
from storyteller_screen.rules.fields import Choice, Flag, Number, Party, Setup, Text
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count

_TOOLS = {"good": "Good", "slow": "Poor: takes longer", "weak": "Poor: less effective"}
_MAINTAINED = Outcome("maintained", "Maintained", "good")
_MAKESHIFT = Outcome("makeshift", "Makeshift", "good")
_UNFINISHED = Outcome("unfinished", "Unfinished")
_NO_PARTS = Outcome("no-parts", "No parts", "bad")
_FINISHED = (_MAINTAINED.id, _MAKESHIFT.id)
_CARRIES = ("subject", "needed", "tools", "delay", "requires")


class Service(Buyer, frozen=True):
    activity = "maintenance"
    subject: Annotated[str, replace(project_name("What"), shared=False)] = "the ship"
    needed: Annotated[int, carried("needed", Number("Hours needed", asked=True, low=1, high=MOST_HOURS))] = 8
    hours: Hours = 8
    tools: Annotated[str, carried("tools", Choice("Tools", options=_TOOLS))] = "good"
    delay: Annotated[
        int, carried("delay", Number("Extra hours", asked=True, when=lambda s: s.tools == "slow", low=0))
    ] = 4
    cost: Annotated[int | None, Number("Cost of parts", "Unless they are in hand", empty="in hand", low=1, high=60)] = (
        None
    )
    requires: Annotated[str, carried("requires", Text("Focus required", suggest=("Engineering", "Technology")))] = ""
    qualified: Annotated[
        bool,
        Flag(
            "Has that focus",
            fill=from_sheet(lambda sheet, setup: has_focus(sheet, read_skill(setup.requires, sheet))),
            when=lambda setup: bool(setup.requires.strip()),
        ),
    ] = True
    progress: Annotated[int, carried("progress", Number("Hours so far", more=True, low=0, high=2 * MOST_HOURS))] = 0

    @property
    def goal(self) -> int:
        return self.needed + (self.delay if self.tools == "slow" else 0)

    def worked(self, waited: int) -> int:
        return max(0, min(self.hours - waited, self.goal - self.progress))

    def result(self, waited: int) -> Outcome:
        """What the hours come to, given the parts."""
        if self.progress + self.worked(waited) < self.goal:
            return _UNFINISHED
        return _MAKESHIFT if self.tools == "weak" else _MAINTAINED


class Maintenance(Setup, frozen=True):
    """Each hero has a job of their own, and the same hours for it."""

    rollers: Annotated[tuple[Service, ...], Party("Who", given={"hours": lambda _: 0})] = (Service(),)
    hours: Hours = 8

    def each_alone(self) -> list[Service]:
        return [replace(each, hours=self.hours) for each in self.rollers]


class Waiting(State, frozen=True):
    waited: int = 0  # hours, for parts


def step(setup: Service, state: Waiting, table: Table) -> Waiting:
    if setup.requires.strip() and not setup.qualified:
        raise Refusal(f"{setup.who} lacks the {setup.requires} focus that this work requires.")
    if setup.cost is not None:
        wait = setup.shop(setup.cost, f"parts for {setup.subject}", setup.hours - state.waited, table)
        if wait != 0:
            return replace(state, outcome=_NO_PARTS.id) if wait is None else Waiting(state.waited + wait)
    result = setup.result(state.waited)
    deed = f"works on {setup.subject} for {count(setup.worked(state.waited), 'hour')}"
    ending = "has more to do" if result == _UNFINISHED else "finishes"
    setup.tell(table, f"{deed}: {result.label}", f"{deed}, and {ending}")
    return replace(state, outcome=result.id)


def _worked(setup: Service, state: Waiting) -> int:
    """Hours that would have finished the job were not put in, if it is ruled unfinished."""
    called_off = state.outcome == _UNFINISHED.id and setup.result(state.waited) != _UNFINISHED
    return 0 if called_off or state.outcome == _NO_PARTS.id else setup.worked(state.waited)


def aftermath(setup: Service, state: Waiting, table: Table) -> None:
    worked = _worked(setup, state)
    if state.outcome == _NO_PARTS.id:
        setup.start_waiting(setup.cost or 0, f"parts for {setup.subject}", table)
    else:
        record = {name: getattr(setup, name) for name in _CARRIES} | {"progress": setup.progress + worked}
        table.apply(Keep(setup.project, record if state.outcome == _UNFINISHED.id else None))
        setup.spend(table, worked)


def board(setup: Service, state: Waiting, past: Past) -> Board:
    worked, result = _worked(setup, state), state.outcome or setup.result(state.waited).id
    after = setup.goal if state.outcome in _FINISHED else min(setup.progress + worked, setup.goal)
    done = after if state.outcome else min(setup.progress, setup.goal)
    marks = (Mark(after, "after this"),) if done < after < setup.goal else ()
    note = f"{count(worked, 'hour')} this time"
    pieces: list[Piece] = [Track(setup.subject, done, setup.goal, marks, note=note, public=setup.public)]
    if setup.cost is not None:
        roll, thrown = past.adjusted(setup.roll(past.house, setup.cost)), past.last("income") if state.outcome else None
        pieces += (setup.sum_for(roll, setup.cost, thrown), Ladder())
    elif result == _MAKESHIFT.id:
        pieces.append(Note("With poor tools the work is less effective. You say what that means.", "bad"))
    elif result == _UNFINISHED.id:
        pieces.append(Note("The hours carry over to the next interlude.", public=setup.public))
    return Board(tuple(pieces), status=f"{done} of {setup.goal}")


_ALONE = Procedure(
    id="expanse.maintenance",
    title="Maintenance",
    summary="Keep a ship or gear running, buying parts if need be.",
    situation="Downtime",
    setup=Service,
    state=Waiting,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(_MAINTAINED, _MAKESHIFT, _UNFINISHED, _NO_PARTS),
    narrates=True,
)
PROCEDURE = separately(_ALONE, Maintenance, lambda alone: alone.subject)
