"""Making or fixing: an Income test for materials, then an advanced test."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse.actors import Actor, Hours, Tester, carried, project_name
from storyteller_screen.rulebooks.expanse.advanced import MOST_THRESHOLD, Effort, SharedJob, Work
from storyteller_screen.rulebooks.expanse.income import Buyer
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS, half
from storyteller_screen.rules.boards import Piece
from storyteller_screen.rules.fields import Choice, Flag, Group, Number, Party
from storyteller_screen.rules.procedure import Outcome, Past
from storyteller_screen.rules.table import Table

_BOOK = NUMBERS.making
_COMPLEXITIES = {each.least: each.name for each in _BOOK.complexities}
_NO_MATERIALS = Outcome("no-materials", "No materials", "bad")
_THE_LEAD = {name: attrgetter(f"lead.{name}") for name in (*Actor.__struct_fields__, "conditions")}


class Maker(Tester, frozen=True):
    activity = "making"
    skill = "Engineering"
    subject: Annotated[str, project_name("Item")] = "a device"


class Making(SharedJob[Maker], frozen=True):
    carries = ("job", "cost", "threshold", "repair")
    rollers: Annotated[tuple[Maker, ...], Party("Who")] = (Maker(),)
    job: Annotated[str, carried("job", Choice("Job", options={"make": "Make", "fix": "Fix"}))] = "make"
    cost: Annotated[int, carried("cost", Number("Cost", low=1, high=60))] = 14
    threshold: Annotated[
        int, carried("threshold", Number("Complexity", low=1, high=MOST_THRESHOLD, named=_COMPLEXITIES))
    ] = _BOOK.complexities[1].least
    repair: Annotated[
        int | None,
        carried(
            "repair",
            Number("Repair threshold", "Automatic: half", when=lambda s: s.job == "fix", low=1, high=MOST_THRESHOLD),
        ),
    ] = None
    hours: Hours = 24
    materials: Annotated[bool, carried("materials", Flag("Has materials"))] = False
    buyer: Annotated[Buyer, Group("Buying materials", when=lambda s: not s.materials, given=_THE_LEAD)] = Buyer()

    @property
    def effort(self) -> Effort:
        threshold = (self.repair or half(self.threshold)) if self.job == "fix" else self.threshold
        return self.by_hours(self.cost - _BOOK.work, threshold, _BOOK.hours, self.hours)

    @property
    def materials_cost(self) -> int:
        return self.cost - _BOOK.materials - (_BOOK.fixing if self.job == "fix" else 0)

    def is_shopping(self, state: Work) -> bool:
        return not (self.materials or state.supplied or state.outcome == self.won.id)

    def outcomes(self) -> list[Outcome]:
        return [*super().outcomes(), _NO_MATERIALS]

    def record(self) -> dict[str, object] | None:
        """Work is only ever kept once its materials are in hand."""
        record = super().record()
        return record and record | {"materials": True}

    def instead(self, state: Work, table: Table) -> Work | None:
        if not self.is_shopping(state):
            return super().instead(state, table)
        goods = f"materials for {self.lead.subject}"
        wait = self.buyer.shop(self.materials_cost, goods, self.hours - state.waited, table)
        if wait is None:
            return replace(state, outcome=_NO_MATERIALS.id)
        if not wait:
            self.keep(state, table)
            return replace(state, supplied=True)
        missed = self.effort.rolls - (self.hours + self.spare - state.waited - wait) // _BOOK.hours
        return replace(state, waited=state.waited + wait, missed=missed, rounds=missed)

    def complete(self, table: Table) -> None:
        deed = self.team_does("fix", "fixes") if self.job == "fix" else self.team_does("make")
        table.say(f"{deed} {self.lead.subject}", public=self.is_evident)

    def conclude(self, state: Work, table: Table) -> Work:
        if state.outcome == _NO_MATERIALS.id:
            self.buyer.start_waiting(self.materials_cost, f"materials for {self.lead.subject}", table)
        elif self.is_shopping(state):
            self.lead.tell(table, f"stops before buying materials for {self.lead.subject}")
        else:
            return super().conclude(state, table)
        return replace(state, done=True)

    def more_pieces(self, state: Work, past: Past) -> Sequence[Piece]:
        if not self.is_shopping(state):
            return ()
        roll = past.adjusted(self.buyer.roll(past.house, self.materials_cost))
        return [self.buyer.sum_for(roll, self.materials_cost, past.last("income") if state.outcome else None)]


PROCEDURE = Making.procedure(
    id="expanse.making",
    title="Making or fixing",
    summary="Buy materials, then work an item up to its threshold.",
    situation="Downtime",
    difficulty="cost",
)
