"""Reputation: living up to one, living one down, or starting a new one."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse.actors import Hours, Tester
from storyteller_screen.rulebooks.expanse.drama import sum_of
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Rung, Stop, Strip
from storyteller_screen.rules.effects import DropItem, PutItem
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Flag, Number, Text
from storyteller_screen.rules.fills import from_sheet, listed_on_sheet
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.sheets import Item, Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, percent

_EFFECTIVE = Outcome("effective", "Word gets around", "good")
_INEFFECTIVE = Outcome("ineffective", "Nobody notices", "bad")
_DEEDS = {"keep": "Lives up to it", "shed": "Acts against it", "gain": "Does something new"}
_AIMS = {"keep": "Keep", "shed": "Shed", "gain": "Gain"}


def _first_held(sheet: Sheet) -> str | None:
    return sheet.first_name("reputations")


def _is_held(sheet: Sheet, setup: "Publicity") -> bool:
    return sheet.item("reputations", setup.subject) in sheet.items("reputations")


class Publicity(Tester, frozen=True):
    activity: ClassVar[str] = "reputation"
    skill: ClassVar[str] = "Expression"
    subject: Annotated[
        str, Text("Reputation", sheet=_first_held, live=False, suggest=listed_on_sheet("reputations"))
    ] = "Dependable"
    held: Annotated[bool, Flag("Has it already", fill=from_sheet(_is_held), live=False, more=True)] = True
    aim: Annotated[str, Choice("Aim", fill=lambda _, setup: "keep" if setup.held else "gain", options=_AIMS)] = "keep"
    hours: Hours = 4
    tested: Annotated[bool, Flag("Needs a test")] = False
    tn: Annotated[int, Number("TN", when=lambda setup: setup.tested, low=1, high=40)] = NUMBERS.test.suggested_tn

    @property
    def rolls_dice(self) -> bool:
        return self.tested


class Name(State, frozen=True):
    changed: bool = False


def step(setup: Publicity, state: Name, table: Table) -> Name:
    if setup.aim != "gain" and not setup.held:
        raise Refusal(f"{setup.who} has no reputation “{setup.subject}” to {setup.aim}.")
    if not setup.tested:
        table.proceed("spread", f"{setup.who} works to {setup.aim} “{setup.subject}”", "Apply")
    passed = not setup.tested or table.roll("test", setup.roll(table.house, setup.tn)).passed
    outcome = _EFFECTIVE if passed else _INEFFECTIVE
    setup.conclude(table, f"works to {setup.aim} the reputation “{setup.subject}”", outcome)
    setup.spend(table, setup.hours)
    return Name(outcome=outcome.id)


def aftermath(setup: Publicity, state: Name, table: Table) -> Name:
    """Whatever the dice say, it is the Storyteller who gives or drops a reputation."""
    setup.report(table, (_EFFECTIVE if state.outcome == _EFFECTIVE.id else _INEFFECTIVE).label, setup.hours)
    earned = state.outcome == _EFFECTIVE.id and setup.aim != "keep"
    if not (earned and table.confirm("decide", f"Does {setup.who} {setup.aim} “{setup.subject}”?", "Yes", "Not yet")):
        return replace(state, done=True)
    setup.tell(table, f"{setup.aim}s the reputation “{setup.subject}”")
    if setup.aim == "gain":
        table.apply(PutItem(setup.who, "reputations", Item(setup.subject)))
    else:
        table.apply(DropItem(setup.who, "reputations", setup.subject))
    return replace(state, done=True, changed=True)


def _path(setup: Publicity, state: Name) -> Strip:
    failed = state.outcome == _INEFFECTIVE.id
    stops = [
        Stop(_DEEDS[setup.aim], count(setup.hours, "hour")),
        Stop(_INEFFECTIVE.label, tone="bad")
        if failed
        else Stop(_EFFECTIVE.label, "on a test" if setup.tested else "no test"),
    ]
    if setup.aim != "keep":
        stops.append(Stop("Storyteller decides", "not yet" if state.done and not (failed or state.changed) else ""))
    stops.append(
        Stop({"keep": "Still known for it", "shed": "Rid of it", "gain": "Known for it"}[setup.aim], tone="good")
    )
    at = 0 if not state.outcome else 1 if failed else 2 + state.changed
    return Strip(setup.subject, tuple(stops), at, setup.public)


def board(setup: Publicity, state: Name, past: Past) -> Board:
    pieces: list[Piece] = [_path(setup, state)]
    if setup.tested:
        then = "It is kept up" if setup.aim == "keep" else f"You decide if they {setup.aim} it"
        rungs = (Rung(_EFFECTIVE.id, gives=then), Rung(_INEFFECTIVE.id, gives="Only the time is lost"))
        pieces += (sum_of(setup.roll(past.house, setup.tn), past.last("test")), Ladder(rungs, gives="Then"))
    elif not state.outcome:
        roll = setup.roll(past.house, setup.tn)
        pieces += (
            Note("Ask how the word gets out: an interview, a video, something written for the feeds."),
            Note(f"If you ask for a test, {roll.title} at TN {setup.tn} passes {percent(roll.chance())} of the time."),
        )
    return Board(tuple(pieces))


PROCEDURE = Procedure(
    id="expanse.reputation",
    title="Reputation",
    summary="Keep, shed or gain a reputation, with a test if you want one.",
    situation="Downtime",
    rule="expanse.reputation",
    setup=Publicity,
    state=Name,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(_EFFECTIVE, _INEFFECTIVE),
    difficulty="tn",
    narrates=True,
)
