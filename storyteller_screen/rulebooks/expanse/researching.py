"""Researching: an advanced test whose thresholds each reveal something."""

from typing import Annotated, ClassVar

import msgspec
from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import advanced, records
from storyteller_screen.rulebooks.expanse.actors import Hours, project_name
from storyteller_screen.rulebooks.expanse.advanced import COMPLETE, MOST_THRESHOLD, CarriedTn, Effort, Job, Progress
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Board, Grid, Ladder, Mark, Piece, Row
from storyteller_screen.rules.fields import Flag, Number, Rows, Setup, Text
from storyteller_screen.rules.procedure import Past, Procedure
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.world import World


class Finding(Setup, frozen=True):
    threshold: Annotated[int, Number("Threshold", column="thresholds", low=1, high=MOST_THRESHOLD)] = 10
    text: Annotated[str, Text("Reveals")] = ""


def _carried_findings(world: World, setup: "Research") -> tuple[Finding, ...] | None:
    return msgspec.convert(records.project(world, setup.project).get("findings", ()), tuple[Finding, ...]) or None


class Research(Job, frozen=True):
    activity: ClassVar[str] = "researching"
    skill: ClassVar[str] = "Research"
    secret_threshold: ClassVar[bool] = True
    carries: ClassVar[tuple[str, ...]] = ("tn", "findings")
    subject: Annotated[str, project_name("Subject")] = "a lead"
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


def _reveal(setup: Research, before: int, after: int, table: Table) -> None:
    for finding in setup.in_order:
        if before < finding.threshold <= after:
            found = f"{setup.who} makes a discovery about {setup.subject}"
            if setup.share and finding.text:
                table.say(f"{found}: {finding.text}", public=setup.public)
            else:
                table.say(found, public=setup.public, aside=finding.text)


def step(setup: Research, state: Progress, table: Table) -> Progress:
    after = advanced.step(setup, state, table)
    _reveal(setup, state.total, after.total, table)
    return after


def aftermath(setup: Research, state: Progress, table: Table) -> Progress:
    _reveal(setup, state.total, advanced.reached(setup, state), table)
    return advanced.aftermath(setup, state, table)


def board(setup: Research, state: Progress, past: Past) -> Board:
    """The thresholds are secret: players see only the rolls and, if it is shared, what has been found."""
    reached = advanced.reached(setup, state)
    marks = tuple(Mark(finding.threshold, str(finding.threshold)) for finding in setup.in_order[:-1])
    pieces: list[Piece] = [replace(advanced.track(setup, state), marks=marks)]
    if (rolls := advanced.history(setup, state, past)).stops:
        pieces.append(rolls)
    written = [finding for finding in setup.in_order if finding.text]
    if found := tuple(Row((each.text,), "good") for each in written if each.threshold <= reached):
        pieces.append(Grid("", ("Found",), found, public=setup.share and setup.public))
    if hidden := tuple(Row((each.text, str(each.threshold))) for each in written if each.threshold > reached):
        pieces.append(Grid("", ("Still hidden", "At"), hidden))
    return Board((*pieces, Ladder()), status=f"{reached} of {setup.effort.threshold}")


PROCEDURE: Procedure[Research, Progress] = Procedure(
    id="expanse.researching",
    title="Researching",
    summary="Dig for information, with something revealed at each threshold.",
    situation="Downtime",
    rule="expanse.researching",
    setup=Research,
    state=Progress,
    start=advanced.start,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(COMPLETE, advanced.UNFINISHED),
    race=advanced.race,
    difficulty="tn",
    narrates=True,
)
