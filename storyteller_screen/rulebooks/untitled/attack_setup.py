"""Who attacks whom and with what, and the rolls that follow from that."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen import dice
from storyteller_screen.rulebooks.untitled import sheet as sheets
from storyteller_screen.rulebooks.untitled.numbers import (
    GRANDMASTER,
    HIGHEST_LEVEL,
    LEGENDARY,
    NUMBERS,
    Gear,
    rank,
    total_cost,
)
from storyteller_screen.rulebooks.untitled.sheet import ARMORS, NONE, RANGES, SHIELDS
from storyteller_screen.rulebooks.untitled.skill_fields import BY_THE_BOOK, SkillFields, chosen_attribute
from storyteller_screen.rulebooks.untitled.skills import DEFENSE, FORM, Skill, attack_kinds, in_force
from storyteller_screen.rules.fields import Choice, Conditions, Dice, Flag, Number, Setup, Text, Who
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Sheet

_ATTACKER = SkillFields(skill="weapon_name")
_DEFENDER = SkillFields("target", "defense_name", "target_", "Target’s")


def _gear_level(slot: str, weights: Mapping[str, Gear]) -> Number:
    def read(sheet: Sheet, setup: "Attack") -> int | None:
        gear = weights.get(getattr(setup, slot))
        return sheets.gear_level(sheet, gear, setup.target_conditions) if gear else None

    return Number(
        f"{slot.title()} level",
        of="target",
        fill=from_sheet(read, "target"),
        when=lambda setup: getattr(setup, slot) != NONE,
        more=True,
        low=0,
        high=HIGHEST_LEVEL,
    )


def _form_level(sheet: Sheet, setup: "Attack") -> int | None:
    form = replace(sheets.skill_on(sheet, FORM), conditions=setup.conditions)
    return form.usable_level(sheet.house) if form.level or sheets.typed_level(sheet, FORM) else None


def _shielded(setup: "Attack") -> bool:
    return setup.shield != NONE


def _target_flag(label: str, help_: str, condition: str, sheet: str | None = None) -> Flag:
    return Flag(label, help_, sheet, "target", when=lambda setup: condition in setup.target_conditions)


class Attack(Setup, frozen=True):
    who: Annotated[Person, Who("Attacker", pick="acting")] = Person("Attacker")
    target: Annotated[Person, Who("Target", pick="opponent")] = Person("Defender")
    conditions: Annotated[tuple[str, ...], Conditions("Attacker’s conditions", more=True)] = ()
    target_conditions: Annotated[tuple[str, ...], Conditions("Target’s conditions", of="target", more=True)] = ()
    weapon: Annotated[str, Text("Weapon", "The name of its skill", sheet="weapon", suggest=_ATTACKER.suggest)] = (
        "Weapon"
    )
    weapon_level: Annotated[int, _ATTACKER.level("Weapon level")] = 5
    range: Annotated[
        str, Choice("Range", fill=from_sheet(lambda sheet, s: sheets.range_of(sheet, s.weapon)), options=RANGES)
    ] = "melee"
    defense_level: Annotated[int, _DEFENDER.level("Defense level")] = 5
    shield: Annotated[str, Choice("Shield", sheet="shield", of="target", options=SHIELDS)] = NONE
    shield_level: Annotated[int, _gear_level("shield", NUMBERS.shields)] = 1
    armor: Annotated[str, Choice("Armor", sheet="armor", of="target", options=ARMORS)] = NONE
    armor_level: Annotated[int, _gear_level("armor", NUMBERS.armor)] = 1
    relies_on: Annotated[str, _ATTACKER.relies_on()] = "neither"
    grappling: Annotated[
        bool, _target_flag("Grappling each other", "Shield Defense and Parry then still work", "grappled")
    ] = False
    coup_de_grace: Annotated[
        bool, _target_flag("Coup de grace", "A full round, from next to the target: a critical hit", "helpless")
    ] = False
    cover: Annotated[bool, _target_flag("In cover", "Suppressed, but not Prone", "suppressed", "cover")] = False
    critical_dice: Annotated[
        str,
        Dice(
            "Critical dice",
            "The book leaves the dice above Grandmaster to you",
            sheet="legendary_dice",
            anytime=True,
            when=lambda setup: setup.weapon_level >= GRANDMASTER.lowest,
        ),
    ] = LEGENDARY.dice
    legendary_dice: Annotated[str, _ATTACKER.legendary_dice("weapon_level", "form_level")] = LEGENDARY.dice
    target_legendary_dice: Annotated[str, _DEFENDER.legendary_dice("defense_level")] = LEGENDARY.dice
    form_level: Annotated[
        int | None,
        Number(FORM, "Blank for the weapon’s level", fill=from_sheet(_form_level), more=True, low=0, high=99),
    ] = None
    parry: Annotated[int, Number("Parry level", "Added to the defense", more=True, low=0, high=HIGHEST_LEVEL)] = 0
    health: Annotated[int, Number("Target’s Health", sheet="health", of="target", more=True, low=0, high=99_999)] = (
        NUMBERS.assumed.health
    )
    max_health: Annotated[
        int, Number("Full Health", sheet="max_health", of="target", more=True, low=0, high=99_999)
    ] = NUMBERS.assumed.health
    stamina: Annotated[
        int, Number("Target’s Stamina", sheet="stamina", of="target", when=_shielded, more=True, low=0)
    ] = NUMBERS.base_attribute
    shield_broken: Annotated[
        bool, Flag("Shield is damaged", sheet="shield_broken", of="target", when=_shielded, more=True)
    ] = False
    attribute: Annotated[str, _ATTACKER.attribute()] = BY_THE_BOOK
    score: Annotated[int | None, _ATTACKER.score()] = None
    oppression: Annotated[int, _ATTACKER.oppression()] = NUMBERS.assumed.oppression
    target_attribute: Annotated[str, _DEFENDER.attribute()] = BY_THE_BOOK
    target_score: Annotated[int | None, _DEFENDER.score()] = None
    target_racial: Annotated[int, _DEFENDER.racial()] = 0
    target_oppression: Annotated[int, _DEFENDER.oppression()] = NUMBERS.assumed.oppression

    @property
    def weapon_name(self) -> str:
        return self.weapon.strip() or "Weapon"

    @property
    def defense_name(self) -> str:
        return DEFENSE

    @property
    def attacker(self) -> Skill:
        return Skill(
            self.who,
            self.weapon_name,
            self.weapon_level,
            chosen_attribute(self.attribute, self.weapon_name),
            self.score,
            conditions=self.conditions,
            oppression=self.oppression,
            legendary_dice=self.legendary_dice,
        )

    @property
    def defender(self) -> Skill:
        return Skill(
            self.target,
            DEFENSE,
            self.defense_level,
            chosen_attribute(self.target_attribute, DEFENSE),
            self.target_score,
            self.target_racial,
            self.target_conditions,
            self.target_oppression,
            self.target_legendary_dice,
            self.cover,
        )


# The odds rerun a step for every way that its dice can fall, so what a step needs of the setup is cached.


@lru_cache(maxsize=32)
def attack_roll(setup: Attack, house: House) -> Roll:
    exposed = house.modifiers(setup.target_conditions, "attacked-in-melee") if setup.range == "melee" else ()
    extra = tuple(replace(part, label=f"{part.label} target") for part in exposed)
    return setup.attacker.roll(house, *attack_kinds(setup.weapon, setup.range), setup.relies_on, extra=extra)


def _held_by_another(setup: Attack, house: House) -> bool:
    return "grappled" in in_force(setup.target_conditions, house) and not setup.grappling


@lru_cache(maxsize=64)
def defense_roll(setup: Attack, attack: int | None, house: House) -> Roll:
    defender = setup.defender
    extra = [Modifier("Parry", setup.parry)]
    if _held_by_another(setup, house):
        extra.append(Modifier("Grappled", -setup.parry))
    if "invisible" in in_force(setup.conditions, house) and "stunned" not in in_force(setup.target_conditions, house):
        extra.append(Modifier("Invisible attacker", -defender.usable_level(house)))
    target = None if shield_roll(setup) else attack  # with shield dice to come, this roll alone settles no hit
    return defender.roll(house, "defense", f"{setup.range}-defense", target=target, extra=tuple(extra), resisting=True)


def _gear_roll(title: str, gear: Gear | None, level: int, who: Person) -> Roll | None:
    """None without the gear, or without training in it."""
    return Roll(title, gear.dice(level), who, public=who.is_hero) if gear and level else None


@lru_cache(maxsize=32)
def shield_roll(setup: Attack) -> Roll | None:
    return _gear_roll("shield", NUMBERS.shields.get(setup.shield), setup.shield_level, setup.target)


@lru_cache(maxsize=32)
def armor_roll(setup: Attack) -> Roll | None:
    return _gear_roll("armor", NUMBERS.armor.get(setup.armor), setup.armor_level, setup.target)


@lru_cache(maxsize=32)
def most_stamina(setup: Attack, house: House) -> int:
    """How much the target may spend on Shield Defense."""
    if not _shielded(setup) or setup.shield_broken or _held_by_another(setup, house):
        return 0
    limit = setup.shield_level if house["shield-defense"] == "level" else total_cost(setup.shield_level)
    return min(limit, setup.stamina)


@lru_cache(maxsize=32)
def damage_roll(setup: Attack, critical: bool, house: House) -> Roll:
    weapon_level = setup.attacker.usable_level(house)
    level = weapon_level if setup.form_level is None else setup.form_level
    form = Skill(setup.who, FORM, level, conditions=setup.conditions, legendary_dice=setup.legendary_dice)
    roll = replace(form.roll(house, "damage"), title="damage", fumbles=False)
    if not critical:
        return roll
    above = setup.critical_dice if weapon_level >= GRANDMASTER.lowest else NUMBERS.tiers[rank(weapon_level)].dice
    return replace(roll, title="critical damage", dice=max(above, roll.dice, key=_mean))


def _mean(notation: str) -> float:
    return float(dice.distribution(dice.parse(notation)).mean)
