"""A rest. The book has no rule for one, so it gives back what the Storyteller types, or else everything."""

from typing import Annotated

from storyteller_screen.rulebooks.d20.damage import FullHitPoints, HitPoints
from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.party import (
    ManaHeld,
    Participant,
    need_someone,
    no_foe_among,
    stand_ins,
    taking_part,
)
from storyteller_screen.rules.boards import Board, Grid, Row
from storyteller_screen.rules.effects import Change
from storyteller_screen.rules.families import Rest
from storyteller_screen.rules.fields import Number, Rows
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past, State
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import HOUR
from storyteller_screen.rules.words import pool_after


class Sleeper(Participant, frozen=True):
    hp: HitPoints = None
    max_hp: FullHitPoints = 0
    mana: ManaHeld = None
    max_mana: Annotated[int, Number("Full mana", sheet="max_mana", hidden=True, high=99_999)] = 0


class Halt(Rest[Sleeper], frozen=True):
    sleepers: Annotated[tuple[Sleeper, ...], Rows("Resting", party=True, noun="hero")] = stand_ins(Sleeper)
    hours: Annotated[int, Number("Hours", low=0)] = NUMBERS.fights.rest_hours
    hp: Annotated[int | None, Number("Hit points regained", "By each", empty="all", low=0)] = None
    mana: Annotated[int | None, Number("Mana regained", "By each", empty="all", low=0)] = None

    @property
    def resting(self) -> list[Sleeper]:
        return taking_part(self.sleepers)

    @property
    def seconds(self) -> int:
        return self.hours * HOUR

    def check(self, house: House) -> None:
        need_someone(self.sleepers)

    def gains(self, sleeper: Sleeper) -> tuple[int, int]:
        """Hit points and mana, before their maximums."""
        return sleeper.max_hp if self.hp is None else self.hp, sleeper.max_mana if self.mana is None else self.mana

    def recover(self, sleeper: Sleeper, table: Table) -> None:
        hp, mana = self.gains(sleeper)
        table.apply(Change(sleeper.who, "hp", hp, "rest"), Change(sleeper.who, "mana", mana, "rest"))

    def _row(self, sleeper: Sleeper) -> Row:
        hp, mana = self.gains(sleeper)
        magic = pool_after(sleeper.mana, mana, sleeper.max_mana) if sleeper.max_mana else "–"
        return Row((sleeper.who.name, pool_after(sleeper.hp, hp, sleeper.max_hp), magic))

    def board(self, state: State, past: Past) -> Board:
        rows = tuple(map(self._row, self.resting))
        return Board((Grid("After the rest", ("Hero", "Hit points", "Mana"), rows, no_foe_among(self.sleepers)),))


PROCEDURE = Halt.procedure(
    id="d20.rest",
    title="Rest",
    summary="Let time pass, and give back hit points and mana.",
    situation="Downtime",
)
