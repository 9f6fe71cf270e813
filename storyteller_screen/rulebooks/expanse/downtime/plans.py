"""What one character declares for an interlude: an activity, its hours and its own setup."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.actors import MOST_HOURS, Actor, lead_of
from storyteller_screen.rulebooks.expanse.downtime import (
    advancement,
    maintenance,
    making,
    recovering,
    relating,
    reputation,
    researching,
    training,
    upkeep,
    working,
)
from storyteller_screen.rulebooks.expanse.downtime.recovering import Patient, is_bedridden, is_hurt
from storyteller_screen.rulebooks.expanse.sheet import ACTIVITIES, is_alive, missing_fortune
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Flag, Group, Member, Number, Setup, Who
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.procedure import AnyProcedure, PartOf, State
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.world import World

RECOVERING, OTHER = "recovering", "other"
PASTIMES = {**ACTIVITIES, OTHER: "Something else"}
_HELPERS: dict[str, type[Setup]] = {"making": making.Maker, "researching": researching.Researcher}


def _as_activity(procedure: AnyProcedure) -> tuple[str, AnyProcedure]:
    """While an interlude is open, it is played there and nowhere else."""

    def step(setup: Setup, state: State, table: Table) -> object:
        if lead_of(setup).left_out:
            raise Refusal(
                "An interlude has begun since this tab was opened. Close the tab and start the activity again: "
                "it joins the interlude, with its progress."
            )
        return procedure.step(setup, state, table)

    activity = lead_of(procedure.setup()).activity
    led_by = "helps" if activity in _HELPERS else ""
    part_of = PartOf("expanse.interlude", "plans", {"activity": activity}, led_by, records.is_held)
    return activity, replace(procedure, step=step, part_of=part_of)


_MODULES = advancement, maintenance, making, recovering, relating, reputation, researching, training, upkeep, working
PROCEDURES = dict(_as_activity(each.PROCEDURE) for each in _MODULES)


def _likeliest(world: World, plan: "Plan") -> str | None:
    """Healing first, then unfinished work, then what the character likes best."""
    if (sheet := world.sheet(plan.who)) is None:
        return None
    if is_hurt(sheet) or is_bedridden(sheet):
        return RECOVERING
    begun = [
        each
        for each in ACTIVITIES
        if each != RECOVERING and (sheet.names(each) if each == "training" else records.subjects(world, each, plan.who))
    ]
    favored = sheet.text("favored")
    return begun[0] if begun and favored not in begun else favored


def _kind(plan: "Plan") -> type[Setup]:
    if plan.is_helping:
        return _HELPERS[plan.activity]
    return PROCEDURES[plan.activity].setup if plan.activity in PROCEDURES else Actor


_LEFT_TO_THE_INTERLUDE = {
    "who": lambda plan: plan.who,
    "helping": lambda plan: plan.is_helping,
    "booking": lambda _: 1,
    "days": lambda _: 0,
    "hours": lambda _: 0,
    "fortune": lambda _: False,
}


class Plan(Member, frozen=True):
    who: Annotated[Person, Who("Who", able=is_alive)] = Person("Hero")
    activity: Annotated[str, Choice("Activity", fill=_likeliest, live=False, options=PASTIMES)] = OTHER
    hours: Annotated[
        int | None, Number("Hours", "Automatic: a share of what is left", anytime=True, low=0, high=MOST_HOURS)
    ] = None
    helps: Annotated[
        Person, Who("Helps", "Joins that character’s project", when=lambda p: p.activity in _HELPERS, pick="nobody")
    ] = Person()
    favored: Annotated[
        bool, Flag("Favored", fill=from_sheet(lambda sheet, plan: sheet.text("favored") == plan.activity), more=True)
    ] = False
    level: Annotated[int, Number("Level", sheet="level", more=True, low=1)] = 1
    # Only a stored plan turns it off: one from before a patient's condition could be Unhurt.
    hurt: Annotated[bool, Flag("Hurt", live=False, hidden=True)] = True
    dead: Annotated[bool, Flag("Dead", sheet="dead", live=False, hidden=True)] = False
    bedridden: Annotated[bool, Flag("Bedridden", sheet=is_bedridden, live=False, hidden=True)] = False
    dying: Annotated[bool, Flag("Dying", sheet=lambda sheet: sheet.has("dying"), hidden=True)] = False
    has_reversal: Annotated[bool, Flag("Reversal", sheet="reversal", live=False, hidden=True)] = False
    missing: Annotated[
        int | None, Number("Fortune missing", sheet=missing_fortune, hidden=True, low=0, high=99_999)
    ] = None
    # Plans that were declared together have the same number. One that format 1 declared has none, and its own tab.
    declaration: Annotated[
        int | None,
        Number(
            "Declaration",
            fill=lambda world, _: records.last_interlude(world).declarations,
            live=False,
            hidden=True,
            high=999_999,
        ),
    ] = None
    details: Annotated[Setup, Group("Details", kind=_kind, given=_LEFT_TO_THE_INTERLUDE)] = Actor()

    @property
    def is_helping(self) -> bool:
        return self.activity in _HELPERS and bool(self.helps.name)

    @property
    def subject(self) -> str:
        return "" if self.is_helping else lead_of(self.details).subject.strip()

    @property
    def is_played(self) -> bool:
        """Mere rest, help and an activity that the book lacks have no procedure of their own."""
        lead = lead_of(self.details)
        if isinstance(lead, Patient) and (self.dying or not lead.rolls_dice or not (self.hurt or self.subject)):
            return False
        return self.activity in PROCEDURES and not self.is_helping and self.declaration is not None


def another_plan(plans: Sequence[Plan]) -> dict[str, object]:
    """For whoever has the fewest and is not Recovering. Their likeliest activity has its row already."""
    rows, resting = Counter(each.who for each in plans), {each.who for each in plans if each.activity == RECOVERING}
    return {"who": min(rows, key=lambda who: (who in resting, rows[who])), "activity": OTHER}
