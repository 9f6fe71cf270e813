"""A roller in a fight: what the attacker wields and the target wears, and the rolls that follow from that."""

from collections.abc import Mapping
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
from storyteller_screen.rulebooks.untitled.roller import FullHealth, Health, Roller, level_field
from storyteller_screen.rulebooks.untitled.sheet import ARMORS, NONE, SHIELDS
from storyteller_screen.rulebooks.untitled.skills import DEFENSE, FORM, PARRY, same
from storyteller_screen.rules.features.moves import ATTACKS, RANGES
from storyteller_screen.rules.fields import Choice, Dice, Fill, Flag, Number, Text, Who
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Sheet


def usable_level(sheet: Sheet, skill: str, conditions: tuple[str, ...]) -> int:
    return replace(Roller.on(sheet, skill), conditions=conditions).usable_level(sheet.house)


def gear_level(sheet: Sheet, gear: Gear, conditions: tuple[str, ...]) -> int:
    """The level that picks its dice. The Helpless keep their armor, though their Agility skills are untrained."""
    return usable_level(sheet, gear.skill, tuple(id_ for id_ in conditions if id_ != "helpless"))


def _of_the_weapon(key: str) -> Fill:
    """A sheet describes the attacks in its list, and the weapon in hand."""

    def read(sheet: Sheet, attacker: "Attacker") -> object:
        in_hand = sheet if same(attacker.name, sheets.weapon_of(sheet)) else None
        return about.value(key) if (about := sheets.listed_attack(sheet, attacker.name) or in_hand) else None

    return from_sheet(read)


def _weapon_level(sheet: Sheet, attacker: "Attacker") -> int:
    listed = sheets.listed_attack(sheet, attacker.name)
    return (listed.number("level") if listed else 0) or sheets.level_of(sheet, attacker.name)


def _usual_weapon(sheet: Sheet) -> str:
    listed = (name for name in sheet.names(ATTACKS) if sheets.listed_attack(sheet, name))
    return sheet.text("weapon").strip() or next(listed, sheets.weapon_of(sheet))


def _form_level(sheet: Sheet, attacker: "Attacker") -> int | None:
    has_form = sheets.level_of(sheet, FORM) or sheets.typed_level(sheet, FORM)
    return usable_level(sheet, FORM, attacker.conditions) if has_form else None


class Attacker(Roller, frozen=True):
    who: Annotated[Person, Who("Attacker", pick="acting", able=sheets.is_up)] = Person("Attacker")
    skill: Annotated[
        str, Text("Weapon", "The name of its skill", _usual_weapon, asked=True, suggest=sheets.known_skills)
    ] = "Weapon"
    level: Annotated[int, replace(level_field("Weapon level"), fill=from_sheet(_weapon_level))] = 5
    range: Annotated[str, Choice("Range", fill=_of_the_weapon("range"), options=RANGES)] = "melee"
    while_prone: Annotated[
        bool,
        Flag(
            "Works while Prone",
            "A crossbow or a throwing dagger does",
            fill=_of_the_weapon("while_prone"),
            when=lambda one: one.range == "ranged" and bool(one.conditions),
        ),
    ] = False
    form_level: Annotated[
        int | None,
        Number(FORM, "Automatic: the weapon’s level", fill=from_sheet(_form_level), more=True, low=0, high=99),
    ] = None
    critical_dice: Annotated[
        str,
        Dice(
            "Critical dice",
            "The book leaves the dice above Grandmaster to you",
            sheet="legendary_dice",
            anytime=True,
            when=lambda one: one.level >= GRANDMASTER.lowest,
        ),
    ] = LEGENDARY.dice

    @property
    def name(self) -> str:
        return self.named or self.skill.strip() or "Weapon"

    @property
    def is_legendary(self) -> bool:
        return max(self.level, self.form_level or 0) >= LEGENDARY.lowest

    @property
    def usual_sense(self) -> str:
        return "sight" if self.range == "ranged" else "neither"

    def attack(self, house: House, against: tuple[str, ...] = ()) -> Roll:
        """`against` holds the target's conditions."""
        upright = ("upright-attack",) if self.range == "ranged" and not self.while_prone else ()
        exposed = house.modifiers(against, "attacked-in-melee") if self.range == "melee" else ()
        extra = tuple(replace(part, label=f"{part.label} target") for part in exposed)
        return self.roll(house, "attack", f"{self.range}-attack", *upright, extra=extra)

    def damage(self, house: House, *, critical: bool = False) -> Roll:
        weapon_level = self.usable_level(house)
        level = weapon_level if self.form_level is None else self.form_level
        form = Roller(self.who, FORM, level=level, conditions=self.conditions, legendary_dice=self.legendary_dice)
        roll = replace(form.roll(house, "damage"), title="damage", fumbles=False)
        if not critical:
            return roll
        above = self.critical_dice if weapon_level >= GRANDMASTER.lowest else NUMBERS.tiers[rank(weapon_level)].dice
        return replace(roll, title="critical damage", dice=max(above, roll.dice, key=_mean))


def _mean(notation: str) -> float:
    return float(dice.distribution(dice.parse(notation)).mean)


def _gear_level(slot: str, weights: Mapping[str, Gear]) -> Number:
    def read(sheet: Sheet, target: "Target") -> int | None:
        gear = weights.get(getattr(target, slot))
        return gear_level(sheet, gear, target.conditions) if gear else None

    def worn(target: "Target") -> bool:
        return getattr(target, slot) in weights

    return Number(f"{slot.title()} level", fill=from_sheet(read), when=worn, more=True, low=0, high=HIGHEST_LEVEL)


def _shielded(target: "Target") -> bool:
    return target.shield != NONE


class Target(Roller, frozen=True):
    who: Annotated[Person, Who("Target", pick="opponent")] = Person("Defender")
    named: Annotated[str, Text("Skill that the book names", hidden=True)] = DEFENSE
    level: Annotated[int, level_field("Defense level")] = 5
    shield: Annotated[str, Choice("Shield", sheet="shield", options=SHIELDS)] = NONE
    shield_level: Annotated[int, _gear_level("shield", NUMBERS.shields)] = 1
    armor: Annotated[str, Choice("Armor", sheet="armor", options=ARMORS)] = NONE
    armor_level: Annotated[int, _gear_level("armor", NUMBERS.armor)] = 1
    cover: Annotated[
        bool, Flag("In cover", "Suppressed, but not Prone", "cover", when=lambda one: "suppressed" in one.conditions)
    ] = False
    parry: Annotated[
        int,
        Number(
            "Parry level",
            "Added to the defense",
            fill=from_sheet(lambda sheet, one: usable_level(sheet, PARRY, one.conditions)),
            more=True,
            low=0,
            high=HIGHEST_LEVEL,
        ),
    ] = 0
    health: Health = NUMBERS.assumed.health
    max_health: FullHealth = NUMBERS.assumed.health
    stamina: Annotated[int, Number("Stamina", sheet="stamina", when=_shielded, more=True, low=0)] = (
        NUMBERS.base_attribute
    )
    shield_broken: Annotated[bool, Flag("Shield is damaged", sheet="shield_broken", when=_shielded, more=True)] = False

    def suffers(self, house: House) -> list[str]:
        """All that Suppressed does to a defender is to lay them Prone, which cover prevents."""
        kept = tuple(id_ for id_ in self.conditions if not (self.cover and id_ == "suppressed"))
        return Roller(conditions=kept).suffers(house)

    def _dropped_by(self, house: House) -> str:
        """The name of a condition that has emptied their hands, if any."""
        return next((each.name for each in house.active(self.conditions) if each.id in NUMBERS.conditions.dropping), "")

    def _hampered_by(self, house: House, grappling: bool) -> str:
        """The name of a condition that costs them Parry and Shield Defense, if any."""
        held_by_another = "grappled" in self.suffers(house) and not grappling
        return self._dropped_by(house) or ("Grappled" if held_by_another else "")

    def defense(self, house: House, range_: str, *, grappling: bool = False, unseen: bool = False) -> Roll:
        """Against an attacker who may be `grappling` with them, or `unseen`."""
        kinds, suffered = ("defense", f"{range_}-defense"), self.suffers(house)
        level, parry = self.usable_level(house), self.parry
        extra = [Modifier(PARRY, parry)]
        if "stunned" in suffered:
            extra.append(Modifier("Stunned (no level)", -level))
            level = 0
        if hampered := self._hampered_by(house, grappling):
            extra.append(Modifier(f"{hampered} (no Parry)", -parry))
            parry = 0
        if unseen:
            boons = sum(max(0, part.amount) for part in house.modifiers(suffered, *kinds))
            race = self.racial - self.free_levels(house)
            extra.append(Modifier("Invisible attacker", -(level + race + parry + boons)))
        return self.roll(house, *kinds, extra=tuple(extra), resisting=True)

    def _gear_roll(self, title: str, gear: Gear | None, level: int) -> Roll | None:
        """None without the gear, or without training in it."""
        return Roll(title, gear.dice(level), self.who, public=self.who.is_hero) if gear and level else None

    def shield_roll(self, house: House) -> Roll | None:
        if self._dropped_by(house) and house["dropped-shield"] == "dropped":
            return None
        return self._gear_roll("shield", NUMBERS.shields.get(self.shield), self.shield_level)

    def armor_roll(self) -> Roll | None:
        return self._gear_roll("armor", NUMBERS.armor.get(self.armor), self.armor_level)

    def most_stamina(self, house: House, *, grappling: bool) -> int:
        """How much they may spend on Shield Defense."""
        if not _shielded(self) or self.shield_broken or self._hampered_by(house, grappling):
            return 0
        limit = self.shield_level if house["shield-defense"] == "level" else total_cost(self.shield_level)
        return min(limit, self.stamina)
