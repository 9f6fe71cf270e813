"""The book's figures, and ours where it has none, read from resources/multiverse/numbers.toml."""

from msgspec import Struct

from storyteller_screen.rules.data_files import load
from storyteller_screen.rules.reference import Named, names
from storyteller_screen.rules.rolls import Modifier
from storyteller_screen.rules.words import signed


class Trait(Named, frozen=True):
    clues: str = ""
    terrain: str = ""


class TraitUse(Named, frozen=True):
    trait: str


class Approach(TraitUse, frozen=True):
    against: tuple[str, ...]


class Cover(Named, frozen=True):
    bonus: int = 0


class Material(Named, frozen=True):
    percent: int


class Circumstance(Struct, frozen=True):
    """A modifier that the book gives as a range, from its slightest to its strongest."""

    name: str
    least: int
    most: int
    when: str

    @property
    def range(self) -> str:
        return f"{signed(self.least)} to {signed(self.most)}"

    def at(self, amount: int) -> Modifier:
        return Modifier(self.name, amount)


class Social(Struct, frozen=True):
    approaches: tuple[Approach, ...]
    friend: Circumstance
    enemy: Circumstance
    leverage: Circumstance
    evidence: Circumstance
    consequences: Circumstance


class Investigation(Struct, frozen=True):
    ways: int
    time_pressure: Circumstance
    poor_conditions: Circumstance
    equipment: Circumstance
    expertise: Circumstance


class Challenge(Struct, frozen=True):
    successes: int
    trait: str
    dc: int


class Object(Struct, frozen=True):
    name: str
    dc: int
    durability: int


class Objects(Struct, frozen=True):
    door: Object
    crushing: int


class Ritual(Struct, frozen=True):
    most_eased: int
    own_blood_die: int
    victim_die: int
    mishaps: tuple[Named, ...]


class Chase(Struct, frozen=True):
    ranges: tuple[Named, ...]
    obstacles: tuple[TraitUse, ...]


class Combination(Struct, frozen=True):
    name: str
    penalty: int
    means: str


class Combat(Struct, frozen=True):
    longsword: int
    chain_mail: int
    combinations: tuple[Combination, ...]
    maneuvers: tuple[Approach, ...]
    covers: tuple[Cover, ...]


class MassBattle(Struct, frozen=True):
    phases: tuple[Named, ...]
    roles: tuple[TraitUse, ...]


class Ours(Struct, frozen=True):
    dice: str
    dc: int
    dc_step: int
    bonus: int
    resilience: int
    round_seconds: int
    minutes: int
    long_minutes: int
    total_cost: int
    minimum_roll: int
    failure_threshold: int
    complication_every: int
    track_successes: int
    engagement_rounds: int
    rolls_per_success: int
    materials: tuple[Material, ...]


class Numbers(Struct, frozen=True, forbid_unknown_fields=True):
    traits: tuple[Trait, ...]
    social: Social
    investigation: Investigation
    lost_kingdom: Challenge
    objects: Objects
    ritual: Ritual
    chase: Chase
    combat: Combat
    mass_battle: MassBattle
    ours: Ours


NUMBERS = load("multiverse/numbers.toml", Numbers)
OURS = NUMBERS.ours
TRAITS = names(NUMBERS.traits)
