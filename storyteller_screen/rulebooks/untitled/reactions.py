"""What happens by itself: conditions that end or follow by their own rule, and Stamina that follows gear."""

from collections.abc import Iterator

from storyteller_screen.rulebooks.untitled import grapples
from storyteller_screen.rulebooks.untitled.sheet import spare_stamina
from storyteller_screen.rules.effects import Afflict, Cure, Effect, Keep, Put, Say
from storyteller_screen.rules.rulebook import Badge
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.world import (
    ConditionEnded,
    ConditionGained,
    EncounterEnded,
    Event,
    LeftEncounter,
    OutChanged,
    ValueChanged,
    World,
)

_FAITH_KEYS = ("faith", "max_faith", "intelligence", "virtue")


def react(event: Event, world: World) -> Iterator[Effect]:
    match event:
        case ValueChanged() if sheet := world.sheet(event.who):
            yield from _follow_load(event, sheet, world)
            yield from _after_change(event, sheet)
        case ConditionGained(who, "suppressed") if sheet := world.sheet(who):
            if not sheet.flag("cover") and "prone" not in sheet.conditions:
                yield Afflict(who, "prone")
        case ConditionGained(who, "grappled"):
            yield from grapples.rejoin(world, who)
        case ConditionEnded(who, "grappled"):
            yield from grapples.release(world, who)
        case OutChanged(who, _, "down" | "fled" | "dead") if grapples.partners(world, who):
            yield Cure(who, "grappled")
        case EncounterEnded():
            yield from grapples.release(world, *(each.who for each in world.combatants()))
        case LeftEncounter(who) if sheet := world.sheet(who):
            yield from grapples.release(world, who)
            if sheet.has("exhausted") and sheet.number("stamina") > 0:
                yield Cure(who, "exhausted")


def _follow_load(change: ValueChanged, sheet: Sheet, world: World) -> Iterator[Effect]:
    """What the wearer could not pay is remembered until they regain any, so that taking gear off gains nothing."""
    key = f"unpaid-stamina/{sheet.who.id}"
    unpaid: int | None = world.kept(key, int)
    # A pool that is not stored is full, and a typed maximum ignores gear.
    if change.key == "load" and "stamina" in sheet.stored and "max_stamina" not in sheet.stored:
        left = sheet.held("stamina") - (unpaid or 0) + change.before - change.after
        yield Put(sheet.who, "stamina", max(0, min(left, sheet.number("max_stamina"))))
        yield Keep(key, -left if left < 0 else None)
    elif change.key == "stamina" and change.after > change.before and unpaid:
        yield Keep(key, None)


def _after_change(change: ValueChanged, sheet: Sheet) -> Iterator[Effect]:
    if change.key in _FAITH_KEYS and sheet.has("oppressed") and sheet.number("faith") >= sheet.number("max_faith"):
        yield Cure(sheet.who, "oppressed")
    if change.key == "stamina" and change.after == 0 and not sheet.has("exhausted"):
        yield Say(f"{sheet.who} has no Stamina left: consider Exhausted")


def badges(world: World) -> list[Badge]:
    """Heroes who must shed armor or shield, or else be Exhausted."""
    overloaded = [sheet for sheet in world.heroes() if spare_stamina(sheet) < 0 and not sheet.has("exhausted")]
    return [Badge(f"{sheet.who}: gear too heavy", "bad") for sheet in overloaded]
