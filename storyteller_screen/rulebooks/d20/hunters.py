"""The two sides of a stalking duel: each a lone hunter or a group."""

from typing import Annotated

from msgspec import Struct

from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.party import Member, foes_present, stand_ins, taking_part
from storyteller_screen.rulebooks.d20.sheet import usual_alertness
from storyteller_screen.rulebooks.d20.skills import bonus_in, check
from storyteller_screen.rules.drafts import row_for
from storyteller_screen.rules.fields import Choice, Conditions, Number, OwnConditions, Rows, Setup, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.world import World

_GROUPS = {"alone": "Alone", "lead": "As Lead Tracker of a group", "lowest": "In a group, by lowest Stealth"}
_IF_BLANK = f"Blank for Perception + {NUMBERS.checks.alertness_base}"
_STEALTH = bonus_in("Stealth")
_PERCEPTION = bonus_in("Perception")


class Hunter(Member, frozen=True):
    stealth: Annotated[int, Number("Stealth", sheet=_STEALTH)] = 0
    perception: Annotated[int, Number("Perception", sheet=_PERCEPTION)] = 0
    alertness: Annotated[int | None, Number("Alertness", _IF_BLANK, sheet="alertness")] = None
    conditions: OwnConditions = ()


class EnemyHunter(Hunter, frozen=True):
    who: Annotated[Person, Who("Foe", pick="opponent")] = Person("Foe", foe=True)


def _foes_in_encounter(world: World, setup: "Duel") -> tuple[Hunter, ...] | None:
    if setup.enemy_group == "alone":
        return None
    return tuple(row_for(EnemyHunter, sheet.who, world) for sheet in foes_present(world))


class Duel(Setup, frozen=True):
    who: Annotated[Person, Who("Hunter")] = Person("The hunter")
    group: Annotated[str, Choice("Hunts", options=_GROUPS)] = "alone"
    stealth: Annotated[int, Number("Stealth", sheet=_STEALTH)] = 0
    perception: Annotated[int, Number("Perception", sheet=_PERCEPTION, when=lambda duel: not duel.who.id)] = 0
    alertness: Annotated[int | None, Number("Alertness", _IF_BLANK, sheet="alertness")] = None
    companions: Annotated[
        tuple[Hunter, ...], Rows("The group", when=lambda duel: duel.group != "alone", party=True, least=0, noun="hero")
    ] = stand_ins(Hunter, 1)
    enemy: Annotated[Person, Who("Enemy", pick="opponent")] = Person("The enemy", foe=True)
    enemy_group: Annotated[str, Choice("Enemy hunts", options=_GROUPS)] = "alone"
    enemy_stealth: Annotated[int, Number("Enemy Stealth", sheet=_STEALTH, of="enemy")] = 0
    enemy_perception: Annotated[
        int, Number("Enemy Perception", sheet=_PERCEPTION, of="enemy", when=lambda duel: not duel.enemy.id)
    ] = 0
    enemy_alertness: Annotated[int | None, Number("Enemy Alertness", _IF_BLANK, sheet="alertness", of="enemy")] = None
    enemy_companions: Annotated[
        tuple[EnemyHunter, ...],
        Rows("Enemy group", fill=_foes_in_encounter, when=lambda d: d.enemy_group != "alone", least=0, noun="foe"),
    ] = ()
    round_limit: Annotated[
        int | None, Number("Round limit", "After it, both sides are discovered", more=True, low=1, high=99)
    ] = None
    seconds: Annotated[int, Number("Seconds a round", more=True, low=0, high=86_400)] = NUMBERS.checks.round_seconds
    conditions: OwnConditions = ()
    enemy_conditions: Annotated[tuple[str, ...], Conditions("Enemy conditions", of="enemy", more=True)] = ()


class Band(Struct, frozen=True):
    """One side. Its first hunter is the one whom the setup names."""

    hunters: tuple[Hunter, ...]
    group: str
    public: bool

    @property
    def name(self) -> str:
        return self.hunters[0].who.name + ("’s group" if len(self.hunters) > 1 else "")

    @property
    def people(self) -> tuple[Person, ...]:
        return tuple(hunter.who for hunter in self.hunters)

    @property
    def alertness(self) -> int:
        return max(usual_alertness(h.perception) if h.alertness is None else h.alertness for h in self.hunters)

    def stealth(self, against: "Band", house: House) -> Roll:
        rollers = self.hunters if self.group == "lowest" else self.hunters[:1]
        dc = against.alertness
        rolls = [check(h.who, "Stealth", h.stealth, h.conditions, house, dc, public=self.public) for h in rollers]
        return min(rolls, key=_skill)

    def perception(self, dc: int, house: House) -> Roll:
        rolls = [
            check(h.who, "Perception", h.perception, h.conditions, house, dc, public=self.public) for h in self.hunters
        ]
        return max(rolls, key=_skill)


def _skill(roll: Roll) -> tuple[bool, int]:
    return not roll.doomed, roll.bonus


def _band(first: Hunter, group: str, companions: tuple[Hunter, ...], public: bool) -> Band:
    others = [] if group == "alone" else [h for h in taking_part(companions) if h.who != first.who]
    return Band((first, *others), group, public)


def bands(duel: Duel) -> tuple[Band, Band]:
    """The party's side, then the enemy's."""
    hero = Hunter(duel.who, True, duel.stealth, duel.perception, duel.alertness, duel.conditions)
    foe = Hunter(
        duel.enemy, True, duel.enemy_stealth, duel.enemy_perception, duel.enemy_alertness, duel.enemy_conditions
    )
    return _band(hero, duel.group, duel.companions, True), _band(foe, duel.enemy_group, duel.enemy_companions, False)
