"""Disarming, tripping and intimidating in a fight."""

from typing import Annotated, Any

from storyteller_screen.rulebooks.multiverse.actors import OPPONENT, Actor, Cost, Roller, best_trait, trait_dice
from storyteller_screen.rulebooks.multiverse.combat import Circumstances, OwnCircumstances
from storyteller_screen.rulebooks.multiverse.contests import TraitContest, cards, opponents
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, TRAITS
from storyteller_screen.rules.families import Result
from storyteller_screen.rules.fields import Choice, Party
from storyteller_screen.rules.house import House
from storyteller_screen.rules.reference import names
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.table import Table

_MANEUVERS = {maneuver.id: maneuver for maneuver in NUMBERS.combat.maneuvers}
_MANEUVER = Choice("Maneuver", options=names(_MANEUVERS.values()), cards=cards(_MANEUVERS.values()))
_GRIPS = {trait: TRAITS[trait] for trait in _MANEUVERS["disarm"].against}
_GRIP = Choice(
    "Resists with",
    "The defender’s choice. It starts as their better trait.",
    sheet=lambda sheet: best_trait(sheet, _GRIPS),
    when=lambda resister: resister.maneuver == "disarm",
    options=_GRIPS,
    asked=True,
)
_ATTACKERS = Party("Who", pick="acting", given={"trait": lambda setup: _MANEUVERS[setup.maneuver].trait})
_DEFENDERS = opponents({"grip": "grip"}, given={"maneuver": lambda setup: setup.maneuver})


class Resister(Actor, frozen=True):
    maneuver: Annotated[str, _MANEUVER] = "disarm"
    grip: Annotated[str, _GRIP] = "fight"
    dice: Annotated[str, trait_dice("Dice")] = OURS.dice

    @property
    def trait(self) -> str:
        return self.grip if self.maneuver == "disarm" else _MANEUVERS[self.maneuver].against[0]


class Move(TraitContest[Any], frozen=True):
    maneuver: Annotated[str, _MANEUVER] = "disarm"
    rollers: Annotated[tuple[Roller, ...], _ATTACKERS] = (Roller(trait="fight"),)
    resisters: Annotated[tuple[Resister, ...], _DEFENDERS] = (Resister(OPPONENT),)
    circumstances: OwnCircumstances = Circumstances()
    cost: Cost = 0

    def before_rolling(self, table: Table) -> None:
        self.circumstances.refuse_total_cover(self.resisters[0].who.name)
        self.begin(self.cost, table)

    def roll_of(self, roller: Roller, house: House) -> Roll:
        return self.circumstances.attack_by(roller, house)

    def resistance_of(self, resister: Resister, house: House) -> Roll:
        return resister.roll(resister.trait, resister.dice, house, self.circumstances.cover_bonus, kind="defense")

    def attempt(self, result: Result, house: House) -> str:
        return self.tries_to(_MANEUVERS[self.maneuver].means, result)

    def is_evident(self, roller: Roller, house: House) -> bool:
        return any(each.who.is_hero for each in (roller, *self.resisters))

    def conclude(self, outcome: str, table: Table) -> None:
        super().conclude(outcome, table)
        if len(self.pairs()) == 1:
            self.circumstances.go_on_combining(self.rollers[0].who, self.resisters[0].who, table)


PROCEDURE = Move.procedure(
    id="multiverse.maneuver",
    title="Combat maneuver",
    summary="Disarm, trip or intimidate an opponent, alone or as part of a combination.",
    situation="Combat",
    difficulty="target_bonus",
)
