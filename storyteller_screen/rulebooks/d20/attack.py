"""One attack: a d20 and its bonus against Defense, then damage less Soak. The book has none, so the rule is ours."""

from collections.abc import Iterable
from typing import Annotated

from storyteller_screen.rulebooks.d20.damage import (
    FullHitPoints,
    HitPoints,
    Victim,
    amount_of,
    amount_so_far,
    less_soak,
    wound,
)
from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.party import Character, ManaHeld, is_alive, pay_mana
from storyteller_screen.rulebooks.d20.sheet import weapon_named, weapons
from storyteller_screen.rulebooks.d20.skills import DICE, ROLL_CARDS, ROLLS
from storyteller_screen.rules.boards import Piece, Side, Versus, formula, pool_track, side_of, winner_of
from storyteller_screen.rules.families import Check, Checked, Grade, Result
from storyteller_screen.rules.features.moves import ATTACKS, inflict
from storyteller_screen.rules.fields import Choice, Dice, Fill, Group, Number, Text, Who
from storyteller_screen.rules.fills import from_sheet, listed_on_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import number

HIT, MISS = "hit", "miss"
_OURS = NUMBERS.fights


def defense_with(defense: int, conditions: Iterable[str], house: House) -> int | None:
    """None if a condition makes it fail, so that any attack hits."""
    modifiers = house.modifiers(conditions, "defense")
    return None if any(each.fails for each in modifiers) else defense + sum(each.amount for each in modifiers)


def _of_weapon(name: str) -> Fill:
    return from_sheet(lambda sheet, attacker: getattr(weapon_named(sheet, attacker.weapon), name))


class Attacker(Character, frozen=True):
    who: Annotated[Person, Who("Attacker", pick="acting", able=is_alive)] = Person("Attacker")
    weapon: Annotated[
        str, Text("Attack", sheet=lambda sheet: weapons(sheet)[0].name, asked=True, suggest=listed_on_sheet(ATTACKS))
    ] = "Attack"
    bonus: Annotated[int, Number("Attack bonus", fill=_of_weapon("bonus"))] = 0
    damage: Annotated[str, Dice("Damage", fill=_of_weapon("damage"))] = _OURS.usual_damage
    cost: Annotated[int, Number("Mana cost", fill=_of_weapon("cost"), more=True, low=0)] = 0
    condition: Annotated[str, Text("Brings", "A condition, on a hit", fill=_of_weapon("condition"), more=True)] = ""
    mana: ManaHeld = None

    def attack_roll(self, house: House, defense: int | None = None, roll: str = "normal") -> Roll:
        modifiers = (Modifier(self.weapon or "Attack", self.bonus), *house.modifiers(self.conditions, "attack"))
        return Roll("attack", DICE[roll], self.who, modifiers, defense, public=True)

    def damage_roll(self, house: House) -> Roll:
        """Before Soak, which the player who calls the total does not know."""
        return Roll("damage", self.damage, self.who, house.modifiers(self.conditions, "damage"), public=True)


class Target(Victim, frozen=True):
    who: Annotated[Person, Who("Target", pick="opponent", able=is_alive)] = Person("Target")
    defense: Annotated[int, Number("Defense", sheet="defense", low=0)] = _OURS.usual_defense
    hp: HitPoints = None
    max_hp: FullHitPoints = 0


class Attack(Check[Attacker], frozen=True):
    goes_by: Annotated[str, Text("Goes by", hidden=True)] = "best"
    attacker: Annotated[Attacker, Group("Attacker")] = Attacker()
    target: Annotated[
        Target, Group("Target", prefix="target_", names={"who": "target", "defense": "defense", "soak": "soak"})
    ] = Target()
    roll: Annotated[str, Choice("Roll", options=ROLLS, cards=ROLL_CARDS)] = "normal"

    @property
    def rollers(self) -> tuple[Attacker]:
        return (self.attacker,)

    def defense_in(self, house: House) -> int | None:
        return defense_with(self.target.defense, self.target.conditions, house)

    def before_rolling(self, table: Table) -> None:
        pay_mana(self.attacker.who, self.attacker.mana, self.attacker.cost, self.attacker.weapon, table)

    def roll_of(self, roller: Attacker, house: House) -> Roll:
        return roller.attack_roll(house, self.defense_in(house), self.roll)

    def grades(self) -> tuple[Grade, Grade]:
        return Grade(HIT, "Hit", "good"), Grade(MISS, "Miss", "bad")

    def attempt(self, result: Result, house: House) -> str:
        return f"attacks {self.target.who}"

    def is_evident(self, roller: Attacker, house: House) -> bool:
        return True

    def dealt(self, outcome: str, table: Table) -> int:
        roll = self.attacker.damage_roll(table.house)
        if outcome != HIT or roll.doomed:
            return 0
        return less_soak(amount_of("damage", roll, table), self.target.soak)

    def follow(self, result: Result, table: Table) -> None:
        if taken := self.dealt(result.grade, table):
            wound(self.target.who, taken, f"hit by {self.attacker.who}", table)
        if result.grade == HIT:
            inflict(table, self.target.who, self.attacker.condition, self.attacker.weapon)

    def rungs(self, state: Checked, past: Past) -> tuple[Grade, Grade]:
        defense, roll = self.defense_in(past.house), past.as_rolled("damage", self.attacker.damage_roll(past.house))
        enough, short = ("Any", "–") if defense is None else (f"{number(defense)} or more", f"Under {number(defense)}")
        soak = f" less Soak {self.target.soak}" if self.target.soak else ""
        harm = "No damage" if roll.doomed else f"{formula(roll)}{soak}, at least {_OURS.least_damage}"
        return Grade(HIT, "Hit", "good", enough, harm), Grade(MISS, "Miss", "bad", short, "No damage")

    def rolls_shown(self, state: Checked, past: Past) -> list[Piece]:
        defense = self.defense_in(past.house)
        against = Side(self.target.who.name, "No Defense" if defense is None else "Defense", defense)
        winner = winner_of(state.outcome == HIT, decided=state.outcome)
        return [Versus(side_of(*self.thrown_by(0, past)), against, winner, "A tie hits"), *self._left(state, past)]

    def _left(self, state: Checked, past: Past) -> list[Piece]:
        """The target's hit points, once any damage is off them."""
        target, roll = self.target, self.attacker.damage_roll(past.house)
        if target.hp is None:
            return []
        landed = state.outcome == HIT and state.done and not roll.doomed
        damage = amount_so_far("damage", roll, past) if landed else None
        taken = 0 if damage is None else less_soak(damage, target.soak)
        note = f"takes {taken}" if taken else ""
        return [pool_track(target.who, "hit points", target.hp - taken, max(target.max_hp, target.hp), note)]


PROCEDURE = Attack.procedure(
    id="d20.attack",
    title="Attack",
    summary="Roll against Defense, then take damage less Soak off hit points.",
    situation="Combat",
    public=True,
    difficulty="defense",
    damage=lambda attack, state, table: attack.dealt(state.outcome, table),
)
