"""Multiverse in the encounter: a character's attacks, their defenses, and an area effect."""

from typing import Annotated

from storyteller_screen.rulebooks.multiverse import attack
from storyteller_screen.rulebooks.multiverse.actors import AllRounder, Cost
from storyteller_screen.rulebooks.multiverse.combat import weapon_trait
from storyteller_screen.rulebooks.multiverse.numbers import TRAITS
from storyteller_screen.rules.boards import formula
from storyteller_screen.rules.effects import Change, Spend
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import AreaEffect
from storyteller_screen.rules.features.fighting import Fighting
from storyteller_screen.rules.features.moves import ATTACKS, Move, area_move, note_of, riders, with_weapon
from storyteller_screen.rules.fields import Number, Party, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.sheets import Item, Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import folded, listed, number, signed


def _ready(sheet: Sheet, trait: str, kind: str, dice: str = "") -> str:
    return formula(Roll("", dice or sheet.text(trait), modifiers=sheet.modifiers("all", trait, kind)))


def _properties(weapon: Sheet, damage: int) -> tuple[str, ...]:
    ranged = weapon.text("range") == "ranged"
    return f"damage {signed(damage)}" * bool(damage), "ranged" * ranged, "Wounding" * weapon.flag("wounding")


def _move(sheet: Sheet, item: Item) -> Move:
    details = sheet.details(ATTACKS, item)
    if area := area_move(item, details):
        return area
    trait, damage = details.text("trait"), details.number("damage")
    dice = details.text("dice") or sheet.text(trait)
    typed = {"trait": trait, "attack": dice, "weapon_bonus": damage, "wounding": details.flag("wounding")}
    note = note_of(details, *_properties(details, damage))
    return Move(item.name, _ready(sheet, trait, "attack", dice), typed | riders(details), note)


def moves(sheet: Sheet) -> list[Move]:
    note = ", ".join(filter(None, _properties(sheet, sheet.number("weapon_bonus"))))
    others = [_move(sheet, item) for item in sheet.items(ATTACKS)]
    return with_weapon(sheet.text("weapon"), _ready(sheet, weapon_trait(sheet), "attack"), note, others)


def defenses(sheet: Sheet) -> dict[str, str]:
    return {"Dodge": _ready(sheet, "agility", "defense"), "Armor": number(sheet.number("armor"))}


class Saver(AllRounder, frozen=True):
    who: Annotated[Person, Who("Target", pick="opponent")] = Person("Target")
    armor: Annotated[int, Number("Armor", sheet="armor", low=0)] = 0


class Area(AreaEffect[Saver], frozen=True):
    """The save is a trait's roll. Cover does not count, and armor comes off whatever damage the save leaves."""

    cost: Cost = 0
    targets: Annotated[tuple[Saver, ...], Party("Targets", prefix="target_")] = (Saver(),)

    def save_of(self, target: Saver, house: House) -> Roll:
        if (trait := next((each for each in TRAITS if each.startswith(folded(self.save.strip()))), None)) is None:
            raise Refusal(f"“{self.save}” is not a trait. Choose {listed(list(TRAITS.values()), 'or')}.")
        return target.check(trait, house, kind="defense")

    def harm(self, target: Saver, amount: int, table: Table) -> None:
        table.apply(Change(target.who, "resilience", -max(0, amount - target.armor), self.name))

    def pay(self, table: Table) -> None:
        if self.cost:
            table.apply(Spend(self.who, "ability_points", self.cost, self.name))


FIGHTING = Fighting(
    attack=attack.PROCEDURE,
    hits=("hit",),
    area=Area.procedure("multiverse", "multiverse.area-effects"),
    damage_roll="",
    moves=moves,
    defenses=defenses,
    saves=lambda _: list(TRAITS.values()),
    pools=("resilience", "ability_points", "bleeding"),
)
