"""Reputation: living up to one, living one down, or starting a new one."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse.actors import Hours, Tester, from_sheet, listed_on_sheet
from storyteller_screen.rulebooks.expanse.drama import sum_of
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Board, Ladder, Piece, Stop, Strip
from storyteller_screen.rules.effects import DropItem, PutItem
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Flag, Number, Text
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.sheets import Item, Sheet
from storyteller_screen.rules.table import Table

_AIMS = {"keep": "Keep", "shed": "Shed", "gain": "Gain"}


def _first(sheet: Sheet) -> str | None:
    return next((item.name for item in sheet.items("reputations")), None)


def _is_held(sheet: Sheet, setup: "Publicity") -> bool:
    return sheet.item("reputations", setup.subject) in sheet.items("reputations")


class Publicity(Tester, frozen=True):
    skill: ClassVar[str] = "Communication (Expression)"
    subject: Annotated[str, Text("Reputation", sheet=_first, live=False, suggest=listed_on_sheet("reputations"))] = (
        "Dependable"
    )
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
    passed = not setup.tested or table.roll("test", setup.roll(table.house, setup.tn)).passed
    setup.tell(table, f"works to {setup.aim} the reputation “{setup.subject}”")
    setup.spend(table, setup.hours)
    return Name(outcome="effective" if passed else "ineffective")


def aftermath(setup: Publicity, state: Name, table: Table) -> Name:
    """Whatever the dice say, it is the Storyteller who gives or drops a reputation."""
    earned = state.outcome == "effective" and setup.aim != "keep"
    if not (earned and table.confirm("decide", f"Does {setup.who} {setup.aim} “{setup.subject}”?", "Yes", "Not yet")):
        return replace(state, done=True)
    setup.tell(table, f"{setup.aim}s the reputation “{setup.subject}”")
    if setup.aim == "gain":
        table.apply(PutItem(setup.who, "reputations", Item(setup.subject)))
    else:
        table.apply(DropItem(setup.who, "reputations", setup.subject))
    return replace(state, done=True, changed=True)


def board(setup: Publicity, state: Name, past: Past) -> Board:
    known = setup.aim == "gain" if state.changed else setup.held
    stops = (
        Stop("Not known for it", "the aim" if setup.aim == "shed" else ""),
        Stop("Known for it", "" if setup.aim == "shed" else "the aim"),
    )
    pieces: list[Piece] = [Strip(setup.subject, stops, int(known), setup.public)]
    if setup.tested:
        pieces += (sum_of(setup.roll(past.house, setup.tn), past.last("test")), Ladder())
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
    outcomes=(Outcome("effective", "Word gets around", "good"), Outcome("ineffective", "Nobody notices", "bad")),
    difficulty="tn",
)
