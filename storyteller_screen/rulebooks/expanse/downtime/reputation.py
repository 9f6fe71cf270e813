"""Reputation: living up to one, living one down, or starting a new one."""

from collections.abc import Sequence
from typing import Annotated

from storyteller_screen.rulebooks.expanse.actors import Hours, Tester
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Note, Piece
from storyteller_screen.rules.effects import DropItem, PutItem
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import Check, Checked, Grade, Result
from storyteller_screen.rules.fields import Choice, Flag, Number, Party, Text
from storyteller_screen.rules.fills import from_sheet, listed_on_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.sheets import Item, Sheet
from storyteller_screen.rules.table import Table

_AIMS = {"keep": "Keep", "shed": "Shed", "gain": "Gain"}


def _is_held(sheet: Sheet, own: "Publicist") -> bool:
    return sheet.item("reputations", own.subject) in sheet.items("reputations")


def _first_held(sheet: Sheet) -> str | None:
    return sheet.first_name("reputations")


class Publicist(Tester, frozen=True):
    activity = "reputation"
    skill = "Expression"
    subject: Annotated[
        str,
        Text(
            "Reputation", sheet=_first_held, live=False, asked=True, shared=True, suggest=listed_on_sheet("reputations")
        ),
    ] = "Dependable"
    held: Annotated[bool, Flag("Has it already", fill=from_sheet(_is_held), live=False, more=True)] = True
    aim: Annotated[
        str, Choice("Aim", fill=lambda _, own: "keep" if own.held else "gain", shared=True, options=_AIMS)
    ] = "keep"
    tested: Annotated[bool, Flag("Needs a test", shared=True)] = False

    @property
    def rolls_dice(self) -> bool:
        return self.tested


class Publicity(Check[Publicist], frozen=True):
    rollers: Annotated[tuple[Publicist, ...], Party("Who")] = (Publicist(),)
    hours: Hours = 4
    tn: Annotated[int, Number("TN", when=lambda setup: setup.tested, low=1, high=40)] = NUMBERS.test.suggested_tn

    @property
    def tested(self) -> bool:
        return any(each.tested for each in self.rollers)

    def roll_of(self, roller: Publicist, house: House) -> Roll:
        return roller.roll(house, self.tn)

    def grades(self) -> Sequence[Grade]:
        return (
            Grade("effective", "Word gets around", "good", gives="It is kept up, or you decide if it comes or goes"),
            Grade("ineffective", "Nobody notices", "bad", gives="Only the time is lost"),
        )

    def settle(self, place: int, table: Table) -> Result:
        roller = self.rollers[place]
        if roller.aim != "gain" and not roller.held:
            raise Refusal(f"{roller.who} has no reputation “{roller.subject}” to {roller.aim}.")
        passed = not roller.tested or table.roll("roll", self.roll_of(roller, table.house)).passed
        roller.spend(table, self.hours)
        return Result("effective" if passed else "ineffective", place)

    def attempt(self, result: Result, house: House) -> str:
        roller = self.rollers[result.roller]
        return f"works to {roller.aim} the reputation “{roller.subject}”"

    def follow(self, result: Result, table: Table) -> None:
        """Whatever the dice say, it is the Storyteller who gives or drops a reputation."""
        roller = self.rollers[result.roller]
        who, aim, name = roller.who, roller.aim, roller.subject
        earned = result.grade == "effective" and aim != "keep"
        if earned and table.confirm("decide", f"Does {who} {aim} “{name}”?", "Yes", "Not yet"):
            roller.tell(table, f"{aim}s the reputation “{name}”")
            gained, shed = PutItem(who, "reputations", Item(name)), DropItem(who, "reputations", name)
            table.apply(gained if aim == "gain" else shed)

    def rolls_shown(self, state: Checked, past: Past) -> list[Piece]:
        if self.tested:
            return super().rolls_shown(state, past)
        return [Note("No test. Ask how the word gets out: an interview, a video, something written for the feeds.")]


PROCEDURE = Publicity.procedure(
    id="expanse.reputation",
    title="Reputation",
    summary="Keep, shed or gain a reputation, with a test if you want one.",
    situation="Downtime",
    difficulty="tn",
)
