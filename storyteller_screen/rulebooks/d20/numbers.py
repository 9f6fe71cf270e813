"""The book's figures, read from resources/d20/numbers.toml."""

from msgspec import Struct

from storyteller_screen.rules.data_files import load
from storyteller_screen.rules.reference import Named

DEATH = "death"


class Posture(Named, frozen=True):
    die: str


class Difficulty(Struct, frozen=True):
    dc: int
    name: str
    means: str


class BattleResult(Named, frozen=True):
    damage: dict[str, str]  # by posture
    margin: int | None = None


class MassBattle(Struct, frozen=True):
    postures: tuple[Posture, ...]
    difficulties: tuple[Difficulty, ...]
    results: tuple[BattleResult, ...]
    least_damage: int
    spared_as: str


class Checks(Struct, frozen=True):
    skills: tuple[str, ...]
    synonyms: dict[str, str]
    alertness_base: int
    shown_dcs: tuple[int, ...]
    usual_dc: int
    round_seconds: int


class Fights(Struct, frozen=True):
    usual_defense: int
    usual_damage: str
    least_damage: int
    usual_healing: str
    usual_trap: str
    rest_hours: int


class Interlude(Struct, frozen=True):
    least_checks: int
    most_checks: int


class Approach(Struct, frozen=True):
    id: str
    skill: str
    means: str


class RunningBattle(Struct, frozen=True):
    least_areas: int
    most_areas: int
    checks_each: int
    least_dc: int
    most_dc: int
    extra_vp: int
    approaches: tuple[Approach, ...]
    usual_opportunities: int
    usual_grace_rounds: int


class Terrain(Named, frozen=True):
    skill: str


class Chase(Struct, frozen=True):
    base_dc: int
    least_edge: int
    most_edge: int
    terrains: tuple[Terrain, ...]


class Duel(Struct, frozen=True):
    streak: int


class Role(Named, frozen=True):
    skills: tuple[str, ...]


class Ransack(Struct, frozen=True):
    minutes: int
    roles: tuple[Role, ...]
    encounter_die: str
    encounter_on: int


class Carousing(Struct, frozen=True):
    silver_per_level: int
    days: int
    die: str
    results: tuple[Named, ...]


class Numbers(Struct, frozen=True, forbid_unknown_fields=True):
    checks: Checks
    fights: Fights
    interlude: Interlude
    mass_battle: MassBattle
    running_battle: RunningBattle
    chase: Chase
    duel: Duel
    ransack: Ransack
    carousing: Carousing


NUMBERS = load("d20/numbers.toml", Numbers)
