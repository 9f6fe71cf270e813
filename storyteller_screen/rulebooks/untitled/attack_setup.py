"""Who attacks whom, and the rolls between the two."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from storyteller_screen.rulebooks.untitled.fighters import Attacker, Target
from storyteller_screen.rulebooks.untitled.grapples import are_grappling
from storyteller_screen.rulebooks.untitled.sheet import listed_attack
from storyteller_screen.rules.fields import Fill, Flag, Group, Number, Setup, Text
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.world import World

_GEAR = ("shield", "shield_level", "shield_broken", "armor", "armor_level")
_UNPREFIXED = {name: name for name in (*_GEAR, "cover", "parry", "health", "max_health", "stamina")}


def _of_the_move(key: str) -> Fill:
    def fill(world: World, setup: "Attack") -> object:
        sheet = world.sheet(setup.attacker.who)
        return listed.value(key) if sheet and (listed := listed_attack(sheet, setup.attacker.name)) else None

    return fill


def _stamina(world: World, setup: "Attack") -> int | None:
    return sheet.number("stamina") if (sheet := world.sheet(setup.attacker.who)) else None


class Attack(Setup, frozen=True):
    attacker: Annotated[Attacker, Group("Attacker", names={"skill": "weapon", "level": "weapon_level"})] = Attacker()
    target: Annotated[
        Target,
        Group(
            "Target",
            prefix="target_",
            names={"who": "target", "level": "defense_level"} | _UNPREFIXED,
            given={"skill": lambda _: "", "relies_on": lambda _: "neither"},
        ),
    ] = Target()
    grappling: Annotated[
        bool,
        Flag(
            "Grappling each other",
            "Shield Defense and Parry then still work",
            fill=lambda world, setup: are_grappling(world, setup.attacker.who, setup.target.who),
            when=lambda setup: "grappled" in setup.target.conditions,
        ),
    ] = False
    coup_de_grace: Annotated[
        bool,
        Flag(
            "Coup de grace",
            "A full round, from next to the target: a critical hit",
            when=lambda setup: "helpless" in setup.target.conditions,
        ),
    ] = False
    cost: Annotated[int, Number("Stamina cost", fill=_of_the_move("cost"), more=True, low=0)] = 0
    condition: Annotated[
        str, Text("Condition", "For the target, on a hit", fill=_of_the_move("condition"), more=True)
    ] = ""
    spare: Annotated[int | None, Number("Attacker’s Stamina", fill=_stamina, hidden=True, low=0, high=99_999)] = None


class Rolls(NamedTuple):
    attack: Roll
    defense: Roll
    shield: Roll | None
    most_stamina: int  # that may be spent on Shield Defense
    damage: Roll
    critical_damage: Roll
    armor: Roll | None


@lru_cache(maxsize=32)
def rolls_of(setup: Attack, house: House) -> Rolls:
    """Cached, since the odds rerun a step for every way that its dice can fall."""
    attacker, target = setup.attacker, setup.target
    unseen = "invisible" in attacker.suffers(house)
    return Rolls(
        attacker.attack(house, target.conditions),
        target.defense(house, attacker.range, grappling=setup.grappling, unseen=unseen),
        target.shield_roll(house),
        target.most_stamina(house, grappling=setup.grappling),
        attacker.damage(house),
        attacker.damage(house, critical=True),
        target.armor_roll(),
    )
