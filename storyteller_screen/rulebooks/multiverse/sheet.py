"""What a Multiverse character has, and what happens to it between procedures."""

from collections.abc import Iterator

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.numbers import OURS, TRAITS
from storyteller_screen.rules.effects import Change, Effect, Put, Say
from storyteller_screen.rules.features.moves import RANGE, attacks_stat
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.sheets import Sheet, Stat, in_groups
from storyteller_screen.rules.world import EncounterEnded, Event, RoundEnded, ValueChanged, World

_ASSUMED = f"The book names no dice, so we assume {OURS.dice} for each trait."

STATS = in_groups(
    "Trackers",
    Stat("resilience", "Resilience", "pool", low=0, cap="max_resilience", short="Res."),
    Stat("max_resilience", "Maximum resilience", default=OURS.resilience, low=0, quick=True),
    Stat("ability_points", "Ability Points", "pool", low=0, cap="max_ability_points", short="AP", aliases=("ap",)),
    Stat("max_ability_points", "Maximum Ability Points", low=0),
    Stat("tokens", "Heroic tokens", low=0, gauge="heroes", public=True, short="Tokens"),
    Stat(
        "bleeding",
        "Bleeding",
        low=0,
        gauge="nonzero",
        short="Bleed",
        help="Resilience lost as each round of a fight ends.",
    ),
    "Traits",
    *(
        Stat(key, name, "dice", OURS.dice, help=_ASSUMED if key == "agility" else "", quick=True)
        for key, name in TRAITS.items()
    ),
    "Gear",
    Stat("weapon", "Weapon", "text"),
    Stat("weapon_bonus", "Weapon damage", low=0, quick=True),
    replace(RANGE, quick=True),
    Stat("light", "Light weapon", "flag", help="May attack with Agility."),
    Stat("wounding", "Wounding weapon", "flag", help="A strong hit may cause bleeding."),
    Stat("crushing", "Crushing weapon", "flag", help="Doubles damage to objects."),
    Stat("armor", "Armor", low=0, quick=True, aliases=("armour", "damage reduction", "dr")),
    "Abilities",
    attacks_stat(
        Stat("trait", "Trait", "choice", "fight", options=TRAITS),
        Stat("dice", "Dice", "dice", help="In place of the trait’s"),
        Stat("damage", "Damage bonus", low=0),
        RANGE,
        Stat("wounding", "Wounding", "flag"),
        paid_in="Ability Point",
    ),
    Stat("abilities", "Abilities and blessings", "items", tag_label="Note"),
)

ROLL_KINDS = {
    "all": "Every roll",
    **{key: f"{name} rolls" for key, name in TRAITS.items()},
    "attack": "Attacks and maneuvers",
    "defense": "Dodging and resisting",
    "social": "Social contests",
    "investigation": "Investigation",
    "ritual": "Rituals",
    "chase": "Chases",
}


def _roll(sheet: Sheet, title: str, trait: str) -> Roll:
    return Roll(title, sheet.text(trait), sheet.who, sheet.modifiers("all", trait), public=True)


def checks(sheet: Sheet) -> list[Roll]:
    return [_roll(sheet, name, trait) for trait, name in TRAITS.items()]


def initiative(sheet: Sheet) -> Roll:
    """Agility is our assumption: the book only says that there is an order."""
    return _roll(sheet, "initiative", "agility")


def react(event: Event, world: World) -> Iterator[Effect]:
    match event:
        case ValueChanged(who, "resilience", _, 0):
            yield Say(f"{who} is at 0 resilience", aside="down, and cannot act: you decide whether it is death")
        case RoundEnded():
            for sheet in _bleeding(world):
                yield Change(sheet.who, "resilience", -sheet.number("bleeding"), "bleeding")
        case EncounterEnded():
            for sheet in _bleeding(world):
                yield Put(sheet.who, "bleeding", 0)
                yield Say(f"{sheet.who} stops bleeding")


def _bleeding(world: World) -> list[Sheet]:
    return [sheet for sheet in world.combatants() if sheet.number("bleeding")]
