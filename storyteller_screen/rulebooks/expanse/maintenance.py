"""Maintenance: parts, the right focus and enough hours."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import income
from storyteller_screen.rulebooks.expanse.actors import MOST_HOURS, Hours, carried, from_sheet, project_name
from storyteller_screen.rulebooks.expanse.income import Buyer
from storyteller_screen.rulebooks.expanse.sheet import has_focus, read_skill
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Track
from storyteller_screen.rules.effects import Keep
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Flag, Number, Text
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count

_TOOLS = {"good": "Good", "slow": "Poor: takes longer", "weak": "Poor: less effective"}
_CARRIES = ("subject", "needed", "tools", "delay", "requires")


class Service(Buyer, frozen=True):
    activity: ClassVar[str] = "maintenance"
    subject: Annotated[str, project_name("What")] = "the ship"
    needed: Annotated[int, Number("Hours needed", fill=carried("needed"), live=False, low=1, high=MOST_HOURS)] = 8
    hours: Hours = 8
    tools: Annotated[str, Choice("Tools", fill=carried("tools"), live=False, options=_TOOLS)] = "good"
    delay: Annotated[
        int, Number("Extra hours", fill=carried("delay"), live=False, when=lambda setup: setup.tools == "slow", low=0)
    ] = 4
    cost: Annotated[int | None, Number("Cost of parts", "Blank if they are in hand", low=1, high=60)] = None
    requires: Annotated[
        str, Text("Focus required", fill=carried("requires"), live=False, suggest=("Engineering", "Technology"))
    ] = ""
    qualified: Annotated[
        bool,
        Flag(
            "Has that focus",
            fill=from_sheet(lambda sheet, setup: has_focus(sheet, read_skill(setup.requires, sheet))),
            when=lambda setup: bool(setup.requires.strip()),
        ),
    ] = True
    progress: Annotated[
        int, Number("Hours so far", fill=carried("progress"), live=False, more=True, low=0, high=2 * MOST_HOURS)
    ] = 0

    @property
    def goal(self) -> int:
        return self.needed + (self.delay if self.tools == "slow" else 0)

    @property
    def worked(self) -> int:
        return max(0, min(self.hours, self.goal - self.progress))


def step(setup: Service, state: State, table: Table) -> State:
    if setup.requires.strip() and not setup.qualified:
        raise Refusal(f"{setup.who} lacks the {setup.requires} focus that this work requires.")
    if setup.cost is not None:
        if not income.can_pay(setup, setup.cost, table):
            return State(outcome="no-parts")
        income.pay(setup, setup.cost, f"parts for {setup.subject}", table)
    setup.tell(table, f"works on {setup.subject} for {count(setup.worked, 'hour')}")
    if setup.progress + setup.worked < setup.goal:
        return State(outcome="unfinished")
    return State(outcome="makeshift" if setup.tools == "weak" else "maintained")


def aftermath(setup: Service, state: State, table: Table) -> State:
    if state.outcome == "no-parts":
        income.go_without(setup, setup.cost or 0, f"parts for {setup.subject}", table)
    else:
        record = {name: getattr(setup, name) for name in _CARRIES} | {"progress": setup.progress + setup.worked}
        table.apply(Keep(setup.project, record if state.outcome == "unfinished" else None))
        setup.spend(table, setup.worked)
    return replace(state, done=True)


def board(setup: Service, state: State, past: Past) -> Board:
    done = setup.progress + (setup.worked if state.outcome not in ("", "no-parts") else 0)
    note = "hours" if state.outcome else f"{count(setup.worked, 'hour')} planned"
    pieces: list[Piece] = [Track(setup.subject, min(done, setup.goal), setup.goal, note=note, public=setup.public)]
    if setup.tools == "weak":
        pieces.append(Note("With poor tools the work is less effective. You say what that means.", "bad"))
    if setup.cost is not None:
        pieces += (income.purchase_sum(setup, setup.cost, past), Ladder())
    return Board(tuple(pieces))


PROCEDURE = Procedure(
    id="expanse.maintenance",
    title="Maintenance",
    summary="Keep a ship or gear running, buying parts if need be.",
    situation="Downtime",
    rule="expanse.maintenance",
    setup=Service,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(
        Outcome("maintained", "Maintained", "good"),
        Outcome("makeshift", "Makeshift", "good"),
        Outcome("unfinished", "Unfinished"),
        Outcome("no-parts", "No parts", "bad"),
    ),
)
