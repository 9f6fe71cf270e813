"""Who holds whom: a campaign record for each pair, from a won Grapple until either is free or out of the fight."""

from storyteller_screen.rules.effects import Afflict, Cure, Keep
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.world import World

_PREFIX = "grapple/"


def _key(one: Person, other: Person) -> str:
    return _PREFIX + "/".join(sorted((one.id, other.id)))


def hold(one: Person, other: Person) -> list[Keep]:
    """Someone who is only a name leaves no record."""
    return [Keep(_key(one, other), (one.id, other.id))] if one.id and other.id else []


def _holds(world: World) -> dict[str, list[str]]:
    return {key: world.kept(key, list[str]) or [] for key in world.kept_keys(_PREFIX)}


def partners(world: World, who: Person) -> list[Person]:
    return [Person(id=id_) for pair in _holds(world).values() if who.id in pair for id_ in pair if id_ != who.id]


def rejoin(world: World, who: Person) -> list[Afflict]:
    """Once a correction has brought a hold back, the other in it is Grappled too, unless they are out by now."""
    sheets = filter(None, (world.sheet(each) for each in partners(world, who)))
    up = (sheet for sheet in sheets if sheet.ruled == "up" or not (sheet.ruled or sheet.spent))
    return [Afflict(sheet.who, "grappled", source=who.name) for sheet in up if not sheet.has("grappled")]


def release(world: World, *people: Person) -> list[Keep | Cure]:
    """Their holds end, and whoever is then in no other is no longer Grappled."""
    holds = _holds(world)
    ended = [key for key, pair in holds.items() if any(who.id in pair for who in people)]
    still_held = {id_ for key, pair in holds.items() if key not in ended for id_ in pair}
    freed = dict.fromkeys(id_ for key in ended for id_ in holds[key] if id_ not in still_held)
    sheets = [sheet for id_ in freed if (sheet := world.sheet(Person(id=id_))) and sheet.has("grappled")]
    return [*(Keep(key, None) for key in ended), *(Cure(sheet.who, "grappled") for sheet in sheets)]


def are_grappling(world: World, one: Person, other: Person) -> bool:
    return world.kept(_key(one, other), list[str]) is not None
