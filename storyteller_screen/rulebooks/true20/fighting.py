"""True20 in the encounter: a character's attacks, their defenses, and an area effect."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen import dice
from storyteller_screen.rulebooks.true20 import attack, injuries, scene_kind
from storyteller_screen.rulebooks.true20.injuries import UNHARMED, Victim
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.sheet import ATTACK, D20, SAVES
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import AreaEffect
from storyteller_screen.rules.features.fighting import Fighting
from storyteller_screen.rules.features.moves import ATTACKS, Move, area_move, note_of, riders, with_weapon
from storyteller_screen.rules.fields import Dice, Number, Party
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.sheets import Item, Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import folded, listed, number, signed

_BASE = NUMBERS.combat.toughness
_WOUNDS = {each.title(): injuries.brought_by(each, (), minion=False) for each in attack.HITS if each != UNHARMED}
_SAVE_NAMES = [key.title() for key in SAVES]


def _ready(sheet: Sheet, to_hit: int = 0) -> str:
    roll = Roll("attack", D20, modifiers=sheet.modifiers(ATTACK))
    return f"{roll.notation} {signed(sheet.number('attack') + to_hit + roll.bonus)}"


def _traits(weapon: Sheet) -> tuple[str, ...]:
    ranged, nonlethal = weapon.text("range") == "ranged", weapon.flag("nonlethal")
    return f"damage {signed(weapon.number('damage'))}", "ranged" * ranged, attack.NONLETHAL * nonlethal


def _move(sheet: Sheet, item: Item) -> Move:
    details = sheet.details(ATTACKS, item)
    harm, to_hit = {"lethality": attack.lethality_of(details)}, details.number("to_hit")
    if area := area_move(item, details):
        bonus = f"+{area.dice}" if area.dice.isdecimal() else area.dice
        return replace(area, dice=bonus, typed={**area.typed, **harm})
    typed = {"bonus": sheet.number("attack") + to_hit, "damage": details.number("damage")} | harm | riders(details)
    return Move(item.name, _ready(sheet, to_hit), typed, note_of(details, *_traits(details)))


def moves(sheet: Sheet) -> list[Move]:
    note, others = ", ".join(filter(None, _traits(sheet))), [_move(sheet, item) for item in sheet.items(ATTACKS)]
    return with_weapon(sheet.text("weapon"), _ready(sheet), note, others)


def defenses(sheet: Sheet) -> dict[str, str]:
    """Against lethal damage."""
    save = Victim.on(sheet).toughness_save(None, True, sheet.house)
    return {"Defense": number(sheet.number("defense")), "Toughness": "fails" if save.doomed else signed(save.bonus)}


class Saver(Victim, frozen=True):
    fortitude: Annotated[int, Number("Fortitude", sheet="fortitude", more=True)] = 0
    reflex: Annotated[int, Number("Reflex", sheet="reflex", more=True)] = 0
    will: Annotated[int, Number("Will", sheet="will", more=True)] = 0


class Area(AreaEffect[Saver], frozen=True):
    """Its damage is the Difficulty of a Toughness save. Half of it is half the bonus."""

    damage: Annotated[str, Dice("Damage bonus", "A number, or dice that are rolled for it")] = "4"
    lethality: Annotated[str, attack.LETHALITY] = attack.LETHAL
    cost: attack.Cost = 0
    scene: scene_kind.SoFar = scene_kind.ORDINARY
    targets: Annotated[tuple[Saver, ...], Party("Targets", prefix="target_")] = (Saver(),)

    def roll_damage(self, table: Table) -> int:
        bonus = dice.parse(self.damage)
        return _BASE + (super().roll_damage(table) if bonus.dice else bonus.minimum)

    def halved(self, amount: int) -> int:
        return min(amount, _BASE + (amount - _BASE) // 2)

    def save_of(self, target: Saver, house: House) -> Roll:
        wanted = folded(self.save.strip()) or "reflex"
        if (key := next((each for each in SAVES if each.startswith(wanted)), None)) is None:
            raise Refusal(f"True20 has no save “{self.save}”. Choose {listed(_SAVE_NAMES, 'or')}.")
        modifiers = (Modifier(key.title(), getattr(target, key)), *house.modifiers(target.conditions, "save"))
        return Roll(f"{key.title()} save", D20, target.who, modifiers, public=target.who.is_hero)

    def harm(self, target: Saver, amount: int, table: Table) -> None:
        lethal = self.lethality == attack.LETHAL
        save = table.roll("toughness", target.toughness_save(amount, lethal, table.house))
        target.suffer(injuries.result_of(save, lethal), lethal, self.name, table)

    def pay(self, table: Table) -> None:
        attack.pay(self.who, self.cost, self.scene, table)


FIGHTING = Fighting(
    attack=attack.PROCEDURE,
    hits=attack.HITS,
    area=Area.procedure("true20", "true20.saves"),
    damage_roll="",
    moves=moves,
    defenses=defenses,
    saves=lambda _: sorted(_SAVE_NAMES, key=lambda name: name != "Reflex"),
    out=injuries.out,
    health=injuries.health,
    pools=("conviction",),
    wounds=_WOUNDS,
)
