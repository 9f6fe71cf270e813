"""One trait against a difficulty, or against someone else's trait."""

from typing import Annotated

from storyteller_screen.rulebooks.multiverse.actors import OPPONENT, Cost, Roller
from storyteller_screen.rulebooks.multiverse.combat import Combined
from storyteller_screen.rulebooks.multiverse.contests import TraitContest, opponents
from storyteller_screen.rulebooks.multiverse.numbers import OURS
from storyteller_screen.rules.fields import Flag, Number, Party
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.table import Table


class TraitCheck(TraitContest[Roller], frozen=True):
    rollers: Annotated[tuple[Roller, ...], Party("Who", pick="acting")] = (Roller(trait="agility"),)
    contested: Annotated[bool, Flag("Contested")] = False
    dc: Annotated[int, Number("Difficulty", low=0, when=lambda setup: not setup.contested)] = OURS.dc
    resisters: Annotated[tuple[Roller, ...], opponents(when=lambda setup: setup.contested)] = (Roller(OPPONENT),)
    combined: Combined = 0
    cost: Cost = 0

    @property
    def is_opposed(self) -> bool:
        return self.contested

    @property
    def target_number(self) -> int | None:
        return None if self.contested else self.dc

    def before_rolling(self, table: Table) -> None:
        self.begin(self.cost, table)

    def roll_of(self, roller: Roller, house: House) -> Roll:
        combined = Modifier("Combined actions", self.combined)
        return roller.roll(roller.trait, roller.dice, house, combined, dc=self.target_number)


PROCEDURE = TraitCheck.procedure(
    id="multiverse.check",
    title="Trait check",
    summary="Roll a trait against a difficulty or an opponent. A hero who fails gains a token.",
    situation="Checks",
    difficulty="dc",
)
