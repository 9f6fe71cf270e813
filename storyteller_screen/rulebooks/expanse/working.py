"""Working: a steady job that restores Income, or a risky one for a windfall."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.actors import Hours, Tester
from storyteller_screen.rulebooks.expanse.drama import sum_of
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Board, Ladder, Note, Pips, Rung
from storyteller_screen.rules.effects import Change, Put
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Flag, Number, Text
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import signed
from storyteller_screen.rules.world import World

_BOOK = NUMBERS.working
_APPROACHES = {"steady": "Steady", "risky": "Risky"}
_CARDS = {"steady": "No roll · restores Income", "risky": "A windfall or a reversal"}


def _earlier_depletion(world: World, setup: "Employment") -> int | None:
    sheet = world.sheet(setup.who)
    return sheet.number("depletion") - records.this_interlude(world, setup.who, "depletion") if sheet else None


class Employment(Tester, frozen=True):
    skill: ClassVar[str] = "Intelligence"
    subject: Annotated[str, Text("Job")] = "odd jobs"
    hours: Hours = 40
    approach: Annotated[str, Choice("Approach", options=_APPROACHES, cards=_CARDS)] = "steady"
    depletion: Annotated[
        int,
        Number(
            "Income depleted",
            "Before this interlude",
            fill=_earlier_depletion,
            live=False,
            when=lambda setup: not setup.rolls_dice,
            low=0,
            high=99,
        ),
    ] = 0
    tn: Annotated[int, Number("TN", when=lambda setup: setup.rolls_dice, more=True, low=1, high=40)] = _BOOK.tn
    worked: Annotated[
        bool,
        Flag("Worked this interlude", fill=lambda w, s: bool(records.this_interlude(w, s.who, "working")), more=True),
    ] = False

    @property
    def rolls_dice(self) -> bool:
        return self.approach == "risky"


class Pay(State, frozen=True):
    restored: int = 0


def step(setup: Employment, state: Pay, table: Table) -> Pay:
    if setup.worked:
        raise Refusal(f"{setup.who} has already worked in this interlude.")
    if setup.rolls_dice:
        passed = table.roll("test", setup.roll(table.house, setup.tn)).passed
        after = Pay(outcome="windfall" if passed else "reversal")
    elif setup.depletion:
        question = f"How much Income does {setup.who} win back?"
        after = Pay(table.number("restored", question, _BOOK.restores, 0, setup.depletion), outcome="steady")
    else:
        after = Pay(outcome="steady")
    setup.tell(table, f"works at {setup.subject or 'a job'}")
    setup.spend(table, setup.hours)
    return after


def aftermath(setup: Employment, state: Pay, table: Table) -> Pay:
    if state.outcome == "steady":
        table.apply(Change(setup.who, "depletion", -state.restored, "steady work"))
    else:
        swing = _BOOK.swing if state.outcome == "windfall" else -_BOOK.swing
        setup.tell(table, f"has a {state.outcome}: Income {signed(swing)} for now")
        table.apply(Put(setup.who, state.outcome, True))
    table.apply(records.note_deed(setup.who, "working"))
    return replace(state, done=True)


def board(setup: Employment, state: Pay, past: Past) -> Board:
    if setup.rolls_dice:
        rungs = (
            Rung("windfall", gives=f"{signed(_BOOK.swing)}, through the next tested purchase"),
            Rung("reversal", gives=f"{signed(-_BOOK.swing)}, until a reward, level or interlude"),
        )
        return Board((sum_of(setup.roll(past.house, setup.tn), past.last("test")), Ladder(rungs, gives="Income")))
    if not setup.depletion:
        return Board((Note("Income holds steady, with no earlier loss to win back.", "good", setup.public),))
    note = "of what was spent before this interlude"
    return Board((Pips("Income won back", state.restored, setup.depletion, "good", note, setup.public),))


PROCEDURE = Procedure(
    id="expanse.working",
    title="Working",
    summary="Work steadily to restore Income, or take a risk for a windfall.",
    situation="Downtime",
    rule="expanse.working",
    setup=Employment,
    state=Pay,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(
        Outcome("windfall", "Windfall", "good"),
        Outcome("steady", "Steady pay", "good"),
        Outcome("reversal", "Reversal", "bad"),
    ),
    difficulty="tn",
)
