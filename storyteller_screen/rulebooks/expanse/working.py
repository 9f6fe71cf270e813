"""Working: a steady job that restores Income, or a risky one for a windfall."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.actors import Hours, Tester
from storyteller_screen.rulebooks.expanse.drama import sum_of
from storyteller_screen.rulebooks.expanse.income import lifestyles
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Board, Ladder, Pips, Rung, Sum
from storyteller_screen.rules.effects import Change, Put
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Flag, Number, Text
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, number, signed
from storyteller_screen.rules.world import World

_BOOK = NUMBERS.working
_WINDFALL = Outcome("windfall", "Windfall", "good")
_STEADY = Outcome("steady", "Steady pay", "good")
_REVERSAL = Outcome("reversal", "Reversal", "bad")
_APPROACHES = {"steady": "Steady", "risky": "Risky"}
_CARDS = {"steady": "No roll · restores Income", "risky": "A windfall or a reversal"}


def _earlier_depletion(world: World, setup: "Employment") -> int | None:
    sheet = world.sheet(setup.who)
    return sheet.number("depletion") - records.this_interlude(world, setup.who, "depletion") if sheet else None


class Employment(Tester, frozen=True):
    activity: ClassVar[str] = "working"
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
    income: Annotated[
        int, Number("Income now", sheet="current_income", live=False, when=lambda setup: not setup.rolls_dice, high=99)
    ] = 3
    tn: Annotated[int, Number("TN", when=lambda setup: setup.rolls_dice, more=True, low=1, high=40)] = _BOOK.tn
    worked: Annotated[
        bool,
        Flag("Worked this interlude", fill=lambda w, s: bool(records.this_interlude(w, s.who, "working")), more=True),
    ] = False

    @property
    def rolls_dice(self) -> bool:
        return self.approach == "risky"


class Pay(State, frozen=True):
    restored: int | None = None  # until the Storyteller says how much


def step(setup: Employment, state: Pay, table: Table) -> Pay:
    if setup.worked:
        raise Refusal(f"{setup.who} has already worked in this interlude.")
    outcome, restored = _STEADY, 0
    if setup.rolls_dice:
        outcome = _WINDFALL if table.roll("test", setup.roll(table.house, setup.tn)).passed else _REVERSAL
    elif setup.depletion:
        question = f"How much Income does {setup.who} win back?"
        restored = table.number("restored", question, _BOOK.restores, 0, setup.depletion)
    setup.conclude(table, f"puts {count(setup.hours, 'hour')} into {setup.subject or 'a job'}", outcome)
    setup.spend(table, setup.hours)
    return Pay(restored, outcome=outcome.id)


def aftermath(setup: Employment, state: Pay, table: Table) -> Pay:
    if state.outcome == _STEADY.id:
        restored = min(_BOOK.restores, setup.depletion) if state.restored is None else state.restored
        table.apply(Change(setup.who, "depletion", -restored, "steady work"))
        state = replace(state, restored=restored)
    else:
        swing = _BOOK.swing if state.outcome == _WINDFALL.id else -_BOOK.swing
        setup.tell(table, f"has {signed(swing)} Income for now")
        table.apply(Put(setup.who, state.outcome, True))
    table.apply(records.note_deed(setup.who, "working"))
    setup.report(table, PROCEDURE.outcome(setup, state.outcome).label, setup.hours)
    return replace(state, done=True)


def _steady_board(setup: Employment, state: Pay) -> Board:
    so_far = state.restored or 0
    after = setup.income + so_far
    lifestyle = lifestyles(after, setup.public)
    if not setup.depletion:
        kept = Sum((f"Income {number(after)}", "No earlier loss to win back"), f"Income {number(after)}", setup.public)
        return Board((lifestyle, kept))
    restored = so_far if state.outcome else _BOOK.restores
    parts = (f"Income {number(setup.income)}", f"Steady work {signed(restored)}")
    note = "of what was spent before this interlude"
    won_back = Pips("Won back", so_far, setup.depletion, "good", note, setup.public)
    return Board((lifestyle, won_back, Sum(parts, f"Income {number(setup.income + restored)}", setup.public)))


def board(setup: Employment, state: Pay, past: Past) -> Board:
    if state.outcome == _STEADY.id or not (state.outcome or setup.rolls_dice):
        return _steady_board(setup, state)
    rungs = (
        Rung(_WINDFALL.id, gives=f"{signed(_BOOK.swing)}, through the next tested purchase"),
        Rung(_REVERSAL.id, gives=f"{signed(-_BOOK.swing)}, until a reward, level or interlude"),
    )
    return Board((sum_of(setup.roll(past.house, setup.tn), past.last("test")), Ladder(rungs, gives="Income")))


PROCEDURE: Procedure[Employment, Pay] = Procedure(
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
    outcomes=(_WINDFALL, _STEADY, _REVERSAL),
    difficulty="tn",
    narrates=True,
)
