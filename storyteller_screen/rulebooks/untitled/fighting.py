"""Untitled in the encounter: a character's attacks, their defenses, and an area effect."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.untitled import attack
from storyteller_screen.rulebooks.untitled.fighters import Attacker, Target, gear_level
from storyteller_screen.rulebooks.untitled.numbers import NUMBERS
from storyteller_screen.rulebooks.untitled.roller import Roller
from storyteller_screen.rulebooks.untitled.sheet import weapon_of
from storyteller_screen.rulebooks.untitled.sheet_rolls import check_named
from storyteller_screen.rulebooks.untitled.skills import DEFENSE, same
from storyteller_screen.rules.boards import formula
from storyteller_screen.rules.effects import Change, Spend
from storyteller_screen.rules.families import AreaEffect
from storyteller_screen.rules.features.fighting import Fighting
from storyteller_screen.rules.features.moves import ATTACKS, Move, area_move, note_of, riders, with_weapon
from storyteller_screen.rules.fields import Number, Party, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.sheets import Item, Sheet
from storyteller_screen.rules.table import Table

_USUAL_SAVE = "Reflex"


def _move(sheet: Sheet, item: Item) -> Move:
    details = sheet.details(ATTACKS, item)
    if area := area_move(item, details):
        return area
    armed = replace(Attacker.on(sheet, item.name), range=details.text("range"), while_prone=details.flag("while_prone"))
    armed = replace(armed, level=details.number("level") or armed.level)
    typed = {"weapon": item.name, "weapon_level": armed.level, "range": armed.range, "while_prone": armed.while_prone}
    note = note_of(details, "ranged" if armed.range == "ranged" else "")
    return Move(item.name, formula(armed.attack(sheet.house)), typed | riders(details), note)


def moves(sheet: Sheet) -> list[Move]:
    dice, note = formula(check_named(sheet, weapon_of(sheet))), "ranged" * (sheet.text("range") == "ranged")
    others = [_move(sheet, item) for item in sheet.items(ATTACKS)]
    return with_weapon(sheet.text("weapon"), dice, note, others, unnamed=weapon_of(sheet))


def _gear_dice(sheet: Sheet, slot: str) -> str:
    gear = (NUMBERS.armor if slot == "armor" else NUMBERS.shields).get(sheet.text(slot))
    level = gear_level(sheet, gear, sheet.conditions) if gear else 0
    target = replace(Target.on(sheet, DEFENSE), **{slot: sheet.text(slot), f"{slot}_level": level})
    roll = target.armor_roll() if slot == "armor" else target.shield_roll(sheet.house)
    return roll.notation if roll else ""


def defenses(sheet: Sheet) -> dict[str, str]:
    """Against melee."""
    shield = _gear_dice(sheet, "shield")
    defense = formula(check_named(sheet, DEFENSE)) + (f" +{shield}" if shield else "")
    return {"Defense": defense, "Armor": _gear_dice(sheet, "armor")}


class Saver(Roller, frozen=True):
    who: Annotated[Person, Who("Target", pick="opponent")] = Person("Target")


def _save_skill(setup: "Area") -> str:
    """A save goes by its own name or by its skill's."""
    typed = setup.save.strip() or _USUAL_SAVE
    return next((save.skill for save in NUMBERS.saves if same(save.name, typed)), typed)


class Area(AreaEffect[Saver], frozen=True):
    """The book has no area attacks, so armor takes nothing off one."""

    cost: Annotated[int, Number("Stamina cost", more=True, low=0)] = 0
    stamina: Annotated[int | None, Number("Stamina", sheet="stamina", hidden=True, low=0, high=99_999)] = None
    targets: Annotated[tuple[Saver, ...], Party("Targets", prefix="target_", most=50, given={"named": _save_skill})] = (
        Saver(),
    )

    def save_of(self, target: Saver, house: House) -> Roll:
        return target.roll(house, "save")

    def harm(self, target: Saver, amount: int, table: Table) -> None:
        table.apply(Change(target.who, "health", -amount, self.name))

    def pay(self, table: Table) -> None:
        table.pay(Spend(self.who, "stamina", self.cost, self.name), self.stamina, "Stamina")


FIGHTING = Fighting(
    attack=attack.PROCEDURE,
    hits=(attack.HIT, attack.CRITICAL_HIT),
    area=Area.procedure("untitled", "untitled.abilities"),
    remark=lambda state: "a critical failure" * (state.outcome == attack.CRITICAL_FAILURE),
    moves=moves,
    defenses=defenses,
    saves=lambda _: list(dict.fromkeys((_USUAL_SAVE, *(save.skill for save in NUMBERS.saves)))),
)
