"""Researching: an advanced test whose thresholds each reveal something."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse.actors import Hours, Tester, left_with, project_name
from storyteller_screen.rulebooks.expanse.advanced import MOST_THRESHOLD, CarriedTn, Effort, SharedJob, Work
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Grid, Mark, Piece, Row, Track
from storyteller_screen.rules.fields import Flag, Number, Party, Rows, Setup, Text
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.world import World


class Finding(Setup, frozen=True):
    threshold: Annotated[int, Number("Threshold", column="thresholds", low=1, high=MOST_THRESHOLD)] = 10
    text: Annotated[str, Text("Reveals")] = ""


def _carried_findings(world: World, setup: "Research") -> tuple[Finding, ...] | None:
    return msgspec.convert(left_with(world, setup, "findings") or (), tuple[Finding, ...]) or None


class Researcher(Tester, frozen=True):
    activity = "researching"
    skill = "Research"
    subject: Annotated[str, project_name("Subject")] = "a lead"


class Research(SharedJob[Researcher], frozen=True):
    carries = ("tn", "findings")
    shows_goal = False
    rollers: Annotated[tuple[Researcher, ...], Party("Who")] = (Researcher(),)
    tn: CarriedTn = NUMBERS.test.suggested_tn
    hours: Hours = 16
    findings: Annotated[
        tuple[Finding, ...], Rows("Findings", fill=_carried_findings, live=False, most=10, noun="finding")
    ] = (Finding(),)
    share: Annotated[bool, Flag("Players see what is found", "In the words typed here", more=True)] = False

    @property
    def effort(self) -> Effort:
        threshold = max(finding.threshold for finding in self.findings)
        return self.by_hours(self.tn, threshold, NUMBERS.researching.hours, self.hours)

    @property
    def in_order(self) -> list[Finding]:
        return sorted(self.findings, key=lambda finding: finding.threshold)

    def reveal(self, before: int, after: int, table: Table) -> None:
        for finding in self.in_order:
            if before < finding.threshold <= after:
                found = f"{self.team_does('make')} a discovery about {self.lead.subject}"
                if self.share and finding.text:
                    table.say(f"{found}: {finding.text}", public=self.is_evident)
                else:
                    table.say(found, public=self.is_evident, aside=finding.text)

    def after_round(self, before: Work, after: Work, gains: Sequence[int | None], table: Table) -> Work:
        self.reveal(before.total, after.total, table)
        return super().after_round(before, after, gains, table)

    def conclude(self, state: Work, table: Table) -> Work:
        self.reveal(state.total, self.reached(state, table.house), table)
        return super().conclude(state, table)

    def track(self, state: Work, house: House) -> Track:
        marks = tuple(Mark(finding.threshold, str(finding.threshold)) for finding in self.in_order[:-1])
        return replace(super().track(state, house), marks=marks)

    def more_pieces(self, state: Work, past: Past) -> Sequence[Piece]:
        reached, written = self.reached(state, past.house), [each for each in self.in_order if each.text]
        found = tuple(Row((each.text,), "good") for each in written if each.threshold <= reached)
        hidden = tuple(Row((each.text, str(each.threshold))) for each in written if each.threshold > reached)
        grids = Grid("", ("Found",), found, self.share and self.is_evident), Grid("", ("Still hidden", "At"), hidden)
        return [grid for grid in grids if grid.rows]


PROCEDURE = Research.procedure(
    id="expanse.researching",
    title="Researching",
    summary="Dig for information, with something revealed at each threshold.",
    situation="Downtime",
    difficulty="tn",
)
