"""Advancement: settling into an awarded rank, with an advanced test if the Storyteller wants one."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse.actors import Hours, as_listed, carried
from storyteller_screen.rulebooks.expanse.advanced import Effort, Owner, OwnJob, Work
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Board, Stop, Strip
from storyteller_screen.rules.effects import PutItem
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families.separately import separately
from storyteller_screen.rules.fields import Flag, Number, Party, Text
from storyteller_screen.rules.fills import listed_on_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Glance, Past
from storyteller_screen.rules.sheets import Item, Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count

_BOOK = NUMBERS.advancement
_AWARDED = Flag("Next rank awarded", "Before this interlude began", asked=True)


def _organization(sheet: Sheet) -> str | None:
    memberships = sorted(sheet.items("memberships"), key=lambda item: item.tag != "awarded")
    return memberships[0].name if memberships else None


def _if_tested(label: str, help_: str = "", high: int = 99) -> Number:
    return Number(label, help_, when=lambda own: own.tested, asked=True, low=1, high=high)


class Candidate(Owner, frozen=True):
    activity = "advancement"
    skill = "Communication"
    subject: Annotated[
        str, Text("Organization", sheet=_organization, live=False, asked=True, suggest=listed_on_sheet("memberships"))
    ] = "the organization"
    rank: Annotated[int, as_listed("memberships", Number("Rank now", low=0))] = 0
    awarded: Annotated[bool, as_listed("memberships", _AWARDED, lambda line: line.tag == "awarded")] = True
    tested: Annotated[bool, carried("tested", Flag("Needs a test", asked=True))] = False
    tn: Annotated[int, carried("tn", _if_tested("TN", high=40))] = NUMBERS.test.suggested_tn
    threshold: Annotated[int, carried("threshold", _if_tested("Threshold", f"Usually {_BOOK}"))] = _BOOK.least
    each: Annotated[int, carried("each", _if_tested("Hours a roll"))] = NUMBERS.test.suggested_hours

    @property
    def rolls_dice(self) -> bool:
        return self.tested


class Promotion(OwnJob[Candidate], frozen=True):
    carries = ("tested", "tn", "threshold", "each")
    rollers: Annotated[tuple[Candidate, ...], Party("Who")] = (Candidate(),)
    hours: Hours = 16

    @property
    def effort(self) -> Effort:
        return self.by_hours(self.lead.tn, self.lead.threshold, self.lead.each, self.hours)

    def instead(self, state: Work, table: Table) -> Work | None:
        lead = self.lead
        if not lead.awarded:
            raise Refusal(f"{lead.who} has not been awarded a new rank in {lead.subject}.")
        if lead.tested:
            return super().instead(state, table)
        table.proceed("settle", f"{lead.who} takes up rank {lead.rank + 1} in {lead.subject}", "Apply")
        lead.spend(table, self.hours)
        return replace(state, outcome=self.won.id)

    def complete(self, table: Table) -> None:
        lead = self.lead
        lead.tell(table, f"now holds rank {lead.rank + 1} in {lead.subject}")
        table.apply(PutItem(lead.who, "memberships", Item(lead.subject, lead.rank + 1, "held")))

    def conclude(self, state: Work, table: Table) -> Work:
        if self.lead.tested or state.outcome == self.won.id:
            return super().conclude(state, table)
        return replace(state, done=True)

    def glance(self, state: Work, house: House) -> Glance:
        if state.outcome == self.won.id:
            return Glance(f"Rank {self.lead.rank + 1}")
        return super().glance(state, house) if self.lead.tested else Glance("")


def _board(setup: Promotion, state: Work, past: Past) -> Board:
    if setup.lead.tested:
        return _RACE.board(setup, state, past)
    lead = setup.lead
    stops = (
        Stop(f"Rank {lead.rank}", "until now"),
        Stop("Awarded", "as a reward") if lead.awarded else Stop("Not awarded", "it must come first", "bad"),
        Stop("Settling in", f"{count(setup.hours, 'hour')}, no test"),
        Stop(f"Rank {lead.rank + 1}", "on the sheet", "good"),
    )
    return Board((Strip(lead.subject, stops, 3 if state.outcome == setup.won.id else 1 + lead.awarded, lead.public),))


_RACE = Promotion.procedure(
    id="expanse.advancement",
    title="Advancement",
    summary="Take up a rank that an organization has awarded.",
    situation="Downtime",
    difficulty="tn",
)
PROCEDURE = separately(replace(_RACE, board=_board), Promotion, lambda alone: alone.lead.subject)
