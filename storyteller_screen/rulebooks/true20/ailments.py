"""The conditions that Time can end, and what each costs."""

from storyteller_screen.rulebooks.true20.hero import Hero
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.house import House
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.words import folded
from storyteller_screen.rules.world import World


def called(name: str, house: House) -> Condition:
    """One of the game's or the Storyteller's conditions, or else a label made of the name."""
    return house.named(name) or Condition(folded(name.strip()), name.strip())


def usual_cost(name: str) -> int:
    return NUMBERS.recovery.costs.get(folded(name.strip()), NUMBERS.recovery.default_cost)


def cost_key(name: str, house: House) -> str:
    return f"recovery-cost/{called(name, house).id}"


def cost(name: str, world: World) -> int:
    """As the Storyteller last had it."""
    return world.kept(cost_key(name, world.house), int) or usual_cost(name)


def _suffered(sheet: Sheet) -> list[str]:
    """Worst first, which is the dearest to end. One that passes by itself is not worth the Time."""
    suffered = [each for each in sheet.house.conditions.values() if each.id in sheet.conditions and not each.rounds]
    return [each.name for each in sorted(suffered, key=lambda each: -usual_cost(each.id))]


def worst(sheet: Sheet) -> str | None:
    return next(iter(_suffered(sheet)), None)


def names(world: World, hero: Hero) -> list[str]:
    """The hero's own come first."""
    suffered = _suffered(sheet) if (sheet := world.sheet(hero.who)) else []
    return list(dict.fromkeys([*suffered, *(each.name for each in world.house.conditions.values())]))
