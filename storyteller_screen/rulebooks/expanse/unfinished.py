"""The projects and the training that are still under way, for the list of unfinished work."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from storyteller_screen.rulebooks.expanse import records, task
from storyteller_screen.rulebooks.expanse.actors import Actor, lead_of
from storyteller_screen.rulebooks.expanse.advanced import Job, SharedJob
from storyteller_screen.rulebooks.expanse.downtime import plans, training
from storyteller_screen.rules.drafts import plain, resolve
from storyteller_screen.rules.effects import DropItem
from storyteller_screen.rules.features.unfinished import Unfinished
from storyteller_screen.rules.procedure import AnyProcedure
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.world import World

_CARRIED_OVER = ("researching", "making", "maintenance", "advancement", "recovering")


def unfinished(world: World) -> Iterator[Unfinished]:
    for procedure in (*(plans.PROCEDURES[each] for each in _CARRIED_OVER), task.PROCEDURE):
        for who, subject in records.projects(world, lead_of(procedure.setup()).activity):
            yield _work(world, procedure, who, subject)
    courses = [(sheet.who, item.name) for sheet in world.heroes() for item in sheet.items("training")]
    for who, subject in records.projects(world, training.Course.activity):
        if who.foe and (sheet := world.sheet(who)) and sheet.item("training", subject).value:
            courses.append((who, subject))
    for who, subject in courses:
        yield _work(world, plans.PROCEDURES["training"], who, subject)


def _work(world: World, procedure: AnyProcedure, who: Person, subject: str) -> Unfinished:
    """Its figures are those that the procedure opens with."""
    typed = {"who": who, "subject": subject}
    setup = resolve(procedure.setup, plain(typed), world)
    lead: Any = lead_of(setup)
    key, course = lead.project, isinstance(lead, training.Course)
    return Unfinished(
        key=key,
        title=subject[:1].upper() + subject[1:],
        who=who.name,
        procedure=procedure.id,
        typed=typed,
        is_taken_up_by=partial(_is_project, key),
        is_planned_in=partial(_is_planned, key),
        done=setup.progress if isinstance(setup, Job) else lead.progress,
        goal=setup.effort.threshold if isinstance(setup, Job) else lead.needed if course else lead.goal,
        on_drop=(DropItem(who, "training", subject),) if course else (),
    )


def _is_project(key: str, setup: Any) -> bool:
    """A shared project is its first worker's."""
    owners = (
        [setup] if isinstance(setup, Actor) else setup.rollers[:1] if isinstance(setup, SharedJob) else setup.rollers
    )
    return any(each.project == key for each in owners)


def _is_planned(key: str, interlude: Any) -> bool:
    """Among the plans that were declared last."""
    latest = max((plan.declaration or 0 for plan in interlude.plans), default=0)
    return any(
        plan.is_played and (plan.declaration or 0) == latest and _is_project(key, plan.details)
        for plan in interlude.plans
    )
