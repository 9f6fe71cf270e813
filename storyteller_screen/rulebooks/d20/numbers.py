"""The book's figures, read from resources/d20/numbers.toml."""

from msgspec import Struct

from storyteller_screen.rules.reference import load

DEATH = "death"


class Posture(Struct, frozen=True):
    id: str
    name: str
    die: str
    means: str


class Difficulty(Struct, frozen=True):
    dc: int
    name: str
    means: str


class BattleResult(Struct, frozen=True):
    id: str
    name: str
    damage: tuple[str, ...]
    margin: int | None = None


class MassBattle(Struct, frozen=True):
    postures: tuple[Posture, ...]
    difficulties: tuple[Difficulty, ...]
    results: tuple[BattleResult, ...]
    least_damage: int


class Numbers(Struct, frozen=True, forbid_unknown_fields=True):
    mass_battle: MassBattle


NUMBERS = load("d20/numbers.toml", Numbers)
