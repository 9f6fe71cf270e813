"""What an Untitled character has.

Every skill stands in one list. The five levels that a fight needs are read from it, or typed directly for a quick foe.
"""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from storyteller_screen.rulebooks.untitled.numbers import ATTRIBUTES, LEGENDARY, NUMBERS, Gear, Race
from storyteller_screen.rulebooks.untitled.skills import (
    DEFENSE,
    FORM,
    PARRY,
    PERCEPTION,
    book_attribute,
    check_or_save,
    same,
)
from storyteller_screen.rules.features.moves import ATTACKS, RANGE, attacks_stat
from storyteller_screen.rules.fields import Member
from storyteller_screen.rules.sheets import Item, Sheet, Stat, in_groups
from storyteller_screen.rules.world import World

NONE = "none"
ARMORS = {NONE: "None"} | {weight: weight.title() for weight in NUMBERS.armor}
SHIELDS = {NONE: "None"} | {weight: weight.title() for weight in NUMBERS.shields}
RACES = {id_: race.name for id_, race in NUMBERS.races.items()}
COMBAT_LEVELS = {
    "weapon_level": "Weapon level",
    "form_level": "Combat Form",
    "defense_level": "Combat Defense",
    "armor_level": "Armor level",
    "shield_level": "Shield level",
}

_GEAR: Mapping[str, Mapping[str, Gear]] = {"armor": NUMBERS.armor, "shield": NUMBERS.shields}
GEAR_BY_SKILL = {gear.skill.casefold(): gear for weights in _GEAR.values() for gear in weights.values()}
BOOK_SKILLS = tuple(
    sorted(
        {DEFENSE, FORM, PARRY, *NUMBERS.controlling}
        | {counter.name for counter in NUMBERS.counters}
        | {gear.skill for gear in GEAR_BY_SKILL.values()}
        | {skill for race in NUMBERS.races.values() for skill in race.skills}
    )
)


def known_skills(world: World, member: Member) -> list[str]:
    """Their own, then the book's."""
    sheet = world.sheet(member.who)
    return list(dict.fromkeys((*(sheet.names("skills") if sheet else ()), *BOOK_SKILLS)))


def first_skill(sheet: Sheet) -> str:
    return sheet.first_name("skills") or PERCEPTION


def is_up(sheet: Sheet) -> bool:
    return not sheet.spent


def weapon_of(sheet: Sheet) -> str:
    return sheet.text("weapon").strip() or "Weapon"


def listed_attack(sheet: Sheet, name: str) -> Sheet | None:
    """The details of the one of that name in the list of attacks, unless it is an area effect."""
    named = (sheet.details(ATTACKS, item) for item in sheet.items(ATTACKS) if same(item.name, name))
    return next((details for details in named if not details.text("area")), None)


def race_of(sheet: Sheet) -> Race:
    return NUMBERS.races.get(sheet.text("race"), Race(""))


def _worn(sheet: Sheet, slot: str) -> Gear | None:
    return _GEAR[slot].get(sheet.text(slot))


def can_roll(sheet: Sheet, skill: str) -> bool:
    """The dice of armor or a shield are rolled only by someone who has it on."""
    gear = GEAR_BY_SKILL.get(skill.casefold())
    return gear is None or gear in (_worn(sheet, slot) for slot in _GEAR)


def _combat_skills(sheet: Sheet) -> dict[str, str]:
    """The skill behind each combat level, as this character is equipped."""
    worn = {f"{slot}_level": gear.skill for slot in _GEAR if (gear := _worn(sheet, slot))}
    return {"weapon_level": weapon_of(sheet), "form_level": FORM, "defense_level": DEFENSE} | worn


def typed_level(sheet: Sheet, skill: str) -> str:
    """The key of the combat level that was typed in place of this skill's, if any."""
    return next((key for key, name in _combat_skills(sheet).items() if same(name, skill) and key in sheet.stored), "")


def level_of(sheet: Sheet, skill: str) -> int:
    key = typed_level(sheet, skill)
    listed = sheet.number(key) if key else sheet.item("skills", skill.strip()).value
    return max(0, listed or (sheet.number("save_level") if check_or_save(skill) == "save" else 0))


def attribute_of(sheet: Sheet, skill: str) -> str:
    tag = sheet.item("skills", skill.strip()).tag
    return tag if tag in ATTRIBUTES else book_attribute(skill)


def racial_bonus(sheet: Sheet, skill: str) -> int:
    return next((bonus for name, bonus in race_of(sheet).skills.items() if same(name, skill)), 0)


def skill_names(sheet: Sheet) -> list[str]:
    return [*sheet.names("skills"), *_combat_skills(sheet).values()]


def _untyped_attribute(key: str) -> Callable[[Sheet], int]:
    """High enough for the skills, so that a foe given only levels is not held back by attributes nobody chose."""

    def derive(sheet: Sheet) -> int:
        levels = [level_of(sheet, name) for name in skill_names(sheet) if attribute_of(sheet, name) == key]
        return max([NUMBERS.base_attribute + race_of(sheet).attributes.get(key, 0), *levels])

    return derive


def _combat_level(key: str, help_: str, *, quick: bool = True) -> Stat:
    def derive(sheet: Sheet) -> int:
        level = max(0, sheet.item("skills", _combat_skills(sheet).get(key, "")).value)
        return level or (sheet.number("weapon_level") if key == "form_level" else 0)

    return Stat(key, COMBAT_LEVELS[key], derive=derive, help=help_, low=0, quick=quick)


def _load(sheet: Sheet) -> int:
    return sum(gear.cost(sheet.number(f"{slot}_level")) for slot in _GEAR if (gear := _worn(sheet, slot)))


def spare_stamina(sheet: Sheet) -> int:
    """Negative for someone who cannot bear their gear."""
    return sheet.number("agility") + sheet.number("vigor") - sheet.number("load")


STATS = in_groups(
    "Pools",
    Stat("health", "Health", "pool", low=0, cap="max_health", short="HP", aliases=("hp", "hit points")),
    Stat("max_health", "Maximum Health", default=NUMBERS.assumed.health, low=0, quick=True),
    Stat("stamina", "Stamina", "pool", low=0, cap="max_stamina", short="Stam."),
    Stat(
        "max_stamina",
        "Maximum Stamina",
        derive=lambda sheet: max(0, spare_stamina(sheet)),
        help="Agility + Vigor, less the cost of armor and shield",
        low=0,
    ),
    Stat("faith", "Faith", "pool", low=0, cap="max_faith"),
    Stat(
        "max_faith",
        "Maximum Faith",
        derive=lambda sheet: sheet.number("intelligence") + sheet.number("virtue"),
        help="Intelligence + Virtue",
        low=0,
    ),
    "Attributes",
    *(
        Stat(
            key,
            name,
            derive=_untyped_attribute(key),
            starting=True,
            help=f"{NUMBERS.base_attribute} with the race’s modifier, or the highest skill that it controls",
            low=0,
            aliases=(key[:3],),
        )
        for key, name in ATTRIBUTES.items()
    ),
    "Combat",
    Stat("weapon", "Weapon", "text", help="The name of its skill, such as Sword"),
    replace(RANGE, help="Ranged if it is shot or thrown", quick=True),
    Stat("while_prone", "Works while Prone", "flag", help="A crossbow or a throwing dagger does"),
    _combat_level("weapon_level", "The skill named as the weapon"),
    _combat_level("form_level", "The Combat Form skill or, without it, the weapon’s level", quick=False),
    _combat_level("defense_level", "The Combat Defense skill"),
    attacks_stat(
        RANGE,
        Stat("level", "Level", low=0, help="0 takes the level of the skill with its name"),
        Stat("while_prone", "Works while Prone", "flag"),
        paid_in="Stamina",
    ),
    Stat("save_level", "Saves", low=0, quick=True, help="The level of each save that Skills does not list"),
    Stat("armor", "Armor", "choice", NONE, options=ARMORS, quick=True, aliases=("armour",)),
    _combat_level("armor_level", "The skill for the armor worn"),
    Stat("shield", "Shield", "choice", NONE, options=SHIELDS, quick=True),
    _combat_level("shield_level", "The skill for the shield carried"),
    Stat("load", "Stamina cost of gear", derive=_load, help="Armor + shield, by their levels", low=0, watched=True),
    Stat("shield_broken", "Shield is damaged", "flag", help="It allows no Shield Defense"),
    Stat("cover", "In cover", "flag", help="Stays upright when Suppressed"),
    "Skills",
    Stat(
        "skills",
        "Skills",
        "items",
        options={"": "None"} | ATTRIBUTES,
        suggestions=tuple(Item(name, tag=book_attribute(name)) for name in BOOK_SKILLS),
        value_label="Level",
        tag_label="Attribute",
    ),
    Stat("skill_points", "Skill points", low=0, aliases=("sp", "xp")),
    Stat("legendary_dice", "Legendary dice", "dice", LEGENDARY.dice, help=f"From level {LEGENDARY.lowest}"),
    Stat(
        "oppression",
        "Oppressed penalty",
        default=NUMBERS.assumed.oppression,
        help="Taken off Virtue skills while Oppressed",
        low=0,
    ),
    "Race",
    Stat("race", "Race", "choice", NONE, options={NONE: "None"} | RACES, aliases=("ancestry", "species")),
    Stat("size", "Size", "text", NUMBERS.size),
    Stat(
        "movement",
        "Movement",
        derive=lambda sheet: race_of(sheet).movement or NUMBERS.movement,
        help="By race",
        low=0,
        aliases=("speed", "move"),
    ),
    Stat("traits", "Traits", "text", derive=lambda s: ", ".join(race_of(s).traits), help="By race"),
)
