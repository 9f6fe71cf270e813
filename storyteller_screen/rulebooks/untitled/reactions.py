"""What happens by itself: conditions that end or follow by their own rule, and warnings about Stamina."""

from collections.abc import Iterator

from storyteller_screen.rulebooks.untitled.sheet import spare_stamina
from storyteller_screen.rules.effects import Afflict, Cure, Effect, Say
from storyteller_screen.rules.rulebook import Badge
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.world import ConditionGained, EncounterEnded, Event, ValueChanged, World

_FAITH_KEYS = ("faith", "max_faith", "intelligence", "virtue")


def react(event: Event, world: World) -> Iterator[Effect]:
    match event:
        case ValueChanged() if sheet := world.sheet(event.who):
            yield from _after_change(event, sheet)
        case ConditionGained(who, "suppressed") if sheet := world.sheet(who):
            if not sheet.flag("cover") and "prone" not in sheet.conditions:
                yield Afflict(who, "prone")
        case EncounterEnded():
            for sheet in world.combatants():
                if sheet.has("exhausted") and sheet.number("stamina") > 0:
                    yield Cure(sheet.who, "exhausted")


def _after_change(change: ValueChanged, sheet: Sheet) -> Iterator[Effect]:
    if change.key in _FAITH_KEYS and sheet.has("oppressed") and sheet.number("faith") >= sheet.number("max_faith"):
        yield Cure(sheet.who, "oppressed")
    if change.key == "stamina" and change.after == 0 and not sheet.has("exhausted"):
        yield Say(f"{sheet.who} has no Stamina left: consider Exhausted")


def badges(world: World) -> list[Badge]:
    """Heroes who must shed armor or shield, or else be Exhausted."""
    overloaded = [sheet for sheet in world.heroes() if spare_stamina(sheet) < 0 and not sheet.has("exhausted")]
    return [Badge(f"{sheet.who}: gear too heavy", "bad") for sheet in overloaded]
