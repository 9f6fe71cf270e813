"""The Expanse in the encounter: a character's attacks and defenses, who is out, and an area effect."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import after_fight, attack
from storyteller_screen.rulebooks.expanse.actors import FORTUNE_TO_SPEND, of_test
from storyteller_screen.rulebooks.expanse.damage import Victim
from storyteller_screen.rulebooks.expanse.drama import RESISTING, drama_roll
from storyteller_screen.rulebooks.expanse.numbers import half
from storyteller_screen.rulebooks.expanse.sheet import ABILITIES, focuses, full_bonus, is_alive, is_up, read_skill
from storyteller_screen.rulebooks.expanse.weapons import Attacker, details_of, weapons
from storyteller_screen.rules.boards import formula
from storyteller_screen.rules.effects import Spend
from storyteller_screen.rules.families import AreaEffect
from storyteller_screen.rules.features.fighting import Fighting, Out, first_pool_left
from storyteller_screen.rules.features.moves import ATTACKS, Move, area_move, note_of
from storyteller_screen.rules.fields import Number, Party, Text
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import number

_SAVES = ("Dexterity", "Constitution", "Willpower", "Strength", "Perception")  # the usual one first
_LOOKS_AT_BEST = {"injured": 0.75, "wounded": 0.25}  # as a share of full health, whatever their Fortune


def _move(sheet: Sheet, weapon: str) -> Move:
    armed = Attacker.on(sheet, weapon)
    note = note_of(details_of(sheet, weapon), f"{armed.damage} damage", "ranged" * (armed.range == "ranged"))
    return Move(weapon, formula(armed.attack(sheet.house)), {"weapon": weapon}, note)


def moves(sheet: Sheet) -> list[Move]:
    areas = (area_move(item, sheet.details(ATTACKS, item)) for item in sheet.items(ATTACKS))
    return [*(_move(sheet, each.name) for each in weapons(sheet)), *filter(None, areas)]


def defenses(sheet: Sheet) -> dict[str, str]:
    armor = sheet.number("armor")
    return {
        "Defense": number(sheet.number("defense")),
        "Toughness": number(sheet.number("toughness")),
        "Armor": str(armor) if armor else "",
    }


def saves(sheet: Sheet) -> list[str]:
    """The abilities, then this character's focuses in those that usually resist."""
    own = (str(each) for each in focuses(sheet) if ABILITIES.get(each.ability) in _SAVES)
    return list(dict.fromkeys((*_SAVES, *ABILITIES.values(), *own)))


def out(sheet: Sheet) -> Out:
    return "" if is_up(sheet) else "down" if is_alive(sheet) else "dead"


def health(sheet: Sheet) -> float:
    return min([first_pool_left(sheet), *(share for id_, share in _LOOKS_AT_BEST.items() if sheet.has(id_))])


class Resister(Victim, frozen=True):
    test: Annotated[str, Text("Test", hidden=True)] = _SAVES[0]
    bonus: Annotated[int, Number("Bonus", "With any focus", fill=of_test(full_bonus))] = 0


class Area(AreaEffect[Resister], frozen=True):
    cost: Annotated[int, Number("Fortune cost", more=True, low=0)] = 0
    fortune: Annotated[int | None, FORTUNE_TO_SPEND] = None
    targets: Annotated[
        tuple[Resister, ...],
        Party("Targets", prefix="target_", most=50, given={"test": lambda setup: setup.save.strip() or _SAVES[0]}),
    ] = (Resister(),)

    def save_of(self, target: Resister, house: House) -> Roll:
        """Resisting gives no stunt points, so the single dice never matter."""
        skill = read_skill(target.test)
        parts = (Modifier(skill.title, target.bonus), *house.modifiers(target.conditions, *skill.kinds))
        roll = drama_roll(f"{skill.title} to resist", target.who, parts, public=target.who.is_hero, kind=RESISTING)
        return replace(roll, needs_faces=False, hint="")

    def harm(self, target: Resister, amount: int, table: Table) -> None:
        target.suffer(amount, self.name, table)

    def pay(self, table: Table) -> None:
        table.pay(Spend(self.who, "fortune", self.cost, self.name), self.fortune, "Fortune")

    def halved(self, amount: int) -> int:
        return half(amount)


FIGHTING = Fighting(
    attack=attack.PROCEDURE,
    hits=(attack.HIT, attack.STUNT),
    area=Area.procedure("expanse", "expanse.damage"),
    afterwards=after_fight.PROCEDURE,
    remark=attack.remark,
    moves=moves,
    defenses=defenses,
    saves=saves,
    out=out,
    health=health,
)
