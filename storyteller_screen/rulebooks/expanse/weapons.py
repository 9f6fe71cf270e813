"""The attacks on a sheet, and what someone who attacks with one rolls."""

from collections.abc import Callable
from typing import Annotated, Self

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse.actors import FORTUNE_TO_SPEND
from storyteller_screen.rulebooks.expanse.drama import drama_roll
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.sheet import Skill, has_focus, is_up, rating, read_skill, skill_modifiers
from storyteller_screen.rules.features.moves import ATTACKS, RANGES
from storyteller_screen.rules.fields import Choice, Dice, Fill, Flag, Member, Number, OwnConditions, Text, Who
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Item, Sheet
from storyteller_screen.rules.world import World

PLAIN = "Attack"
_ABILITIES = {"melee": "fighting", "ranged": "accuracy"}


def weapons(sheet: Sheet) -> list[Item]:
    """The sheet's own range and damage make a plain attack, unless they are left alone and the list has another."""
    listed = [each for each in sheet.items(ATTACKS) if not sheet.details(ATTACKS, each).text("area")]
    plain = Item(PLAIN, details=(("range", sheet.text("range")), ("damage", sheet.text("damage"))))
    return listed if listed and not {"range", "damage"} & sheet.stored.keys() else [*listed, plain]


def details_of(sheet: Sheet, weapon: str) -> Sheet:
    named = (each for each in weapons(sheet) if each.name.casefold() == weapon.strip().casefold())
    return sheet.details(ATTACKS, next(named, Item(weapon)))


def _skill(sheet: Sheet, attacker: "Attacker") -> Skill:
    named = read_skill(details_of(sheet, attacker.weapon).text("focus"), sheet)
    return replace(named, ability=named.ability or _ABILITIES[attacker.range])


def _column(key: str) -> Callable[[Sheet, "Attacker"], object]:
    return lambda sheet, attacker: details_of(sheet, attacker.weapon).value(key)


# In the order of the fields, since each may need those above it.
_READINGS: dict[str, Callable[[Sheet, "Attacker"], object]] = {
    "range": _column("range"),
    "ability": lambda sheet, attacker: _skill(sheet, attacker).ability,
    "bonus": lambda sheet, attacker: rating(sheet, _skill(sheet, attacker)),
    "focus": lambda sheet, attacker: has_focus(sheet, _skill(sheet, attacker)),
    "modifier": _column("modifier"),
    "damage": _column("damage"),
    "cost": _column("cost"),
    "condition": _column("condition"),
}


def _read(name: str) -> Fill:
    return from_sheet(_READINGS[name])


def _names(world: World, attacker: "Attacker") -> list[str]:
    return [each.name for each in weapons(sheet)] if (sheet := world.sheet(attacker.who)) else []


class Attacker(Member, frozen=True):
    who: Annotated[Person, Who("Attacker", pick="acting", able=is_up)] = Person("Attacker")
    weapon: Annotated[str, Text("Weapon", sheet=lambda sheet: weapons(sheet)[0].name, asked=True, suggest=_names)] = (
        PLAIN
    )
    range: Annotated[str, Choice("Range", fill=_read("range"), options=RANGES)] = "melee"
    ability: Annotated[str, Text("Rolls with", fill=_read("ability"), hidden=True)] = ""
    bonus: Annotated[int, Number("Ability", "Fighting, or Accuracy at range", fill=_read("bonus"), high=99)] = 0
    focus: Annotated[bool, Flag(f"Focus +{NUMBERS.test.focus}", fill=_read("focus"))] = False
    modifier: Annotated[int, Number("Weapon bonus", fill=_read("modifier"), more=True, high=99)] = 0
    damage: Annotated[str, Dice("Damage", fill=_read("damage"), anytime=True)] = NUMBERS.fight.assumed_damage
    cost: Annotated[int, Number("Fortune cost", fill=_read("cost"), more=True, low=0)] = 0
    condition: Annotated[str, Text("Condition", "For the target, on a hit", fill=_read("condition"), more=True)] = ""
    fortune: Annotated[int, FORTUNE_TO_SPEND] = NUMBERS.fortune.assumed
    conditions: OwnConditions = ()

    @classmethod
    def on(cls, sheet: Sheet, weapon: str) -> Self:
        attacker = cls(sheet.who, weapon, conditions=sheet.conditions)
        for name, read in _READINGS.items():
            attacker = replace(attacker, **{name: read(sheet, attacker) or getattr(attacker, name)})
        return attacker

    def attack(self, house: House, defense: int | None = None, against: tuple[str, ...] = ()) -> Roll:
        """`against` holds the target's conditions."""
        skill = Skill(self.ability or _ABILITIES[self.range])
        hampered = house.modifiers(self.conditions, "action", *skill.kinds, "sight" * (self.range == "ranged"))
        exposed = (replace(m, label=f"{m.label} target") for m in house.modifiers(against, f"{self.range}-against"))
        own = (*skill_modifiers(skill, self.bonus, self.focus), Modifier("Weapon", self.modifier))
        parts = (*own, *hampered, *exposed)
        return drama_roll(self.weapon.strip() or PLAIN, self.who, parts, defense, public=self.who.is_hero)

    def damage_roll(self) -> Roll:
        return Roll("damage", self.damage, self.who, public=self.who.is_hero)
