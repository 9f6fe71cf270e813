"""A skill in someone's hands, and what conditions make of its roll."""

from string import capwords

from msgspec import Struct

from storyteller_screen.rulebooks.untitled.numbers import ATTRIBUTES, LEGENDARY, NUMBERS, skill_dice
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Modifier, Person, Roll

DEFENSE = "Combat Defense"
FORM = "Combat Form"

ROLL_KINDS = {
    "attack": "Attacks",
    "melee-attack": "Melee attacks",
    "ranged-attack": "Ranged attacks",
    "upright-attack": "Ranged attacks but for crossbows and throwing daggers",
    "attacked-in-melee": "Melee attacks against them",
    "defense": "Combat Defense",
    "melee-defense": "Defense against melee",
    "ranged-defense": "Defense against ranged",
    "damage": "Weapon damage",
    "check": "Skill checks",
    "save": "Saves",
    "perception": "Perception",
    "sight": "Rolls that need sight",
    "hearing": "Rolls that need hearing",
} | {key: f"{name} skills" for key, name in ATTRIBUTES.items()}

_CONTROLLING = {skill.casefold(): attribute for skill, attribute in NUMBERS.controlling.items()}
_SAVES = {save.name.casefold(): save.skill for save in NUMBERS.saves}


def same(one: str, other: str) -> bool:
    return one.strip().casefold() == other.strip().casefold()


def skill_called(name: str) -> str:
    """The skill that a name means: Steadfast for a Will save, and otherwise itself."""
    name = name.strip()
    return _SAVES.get(name.casefold(), capwords(name) if name.islower() else name)


def is_save(name: str) -> bool:
    return any(same(skill_called(name), skill) for skill in _SAVES.values())


def book_attribute(skill: str) -> str:
    """Empty where the book names no controlling attribute."""
    return _CONTROLLING.get(skill.strip().casefold(), "")


def attack_kinds(weapon: str, range_: str) -> tuple[str, ...]:
    lying_down = any(allowed in weapon.casefold() for allowed in NUMBERS.conditions.prone_weapons)
    return ("attack", f"{range_}-attack", *(("upright-attack",) if range_ == "ranged" and not lying_down else ()))


def in_force(conditions: tuple[str, ...], house: House, *, cover: bool = False) -> list[str]:
    """The conditions that count towards a roll."""
    # All that Suppressed does to a defender is to lay them Prone, which cover prevents.
    ids = [each.id for each in house.active(id_ for id_ in conditions if not (cover and id_ == "suppressed"))]
    lesser = [fear for fear in NUMBERS.conditions.fears if fear in ids][:-1] if house["fear"] == "worst" else []
    return [id_ for id_ in ids if id_ not in lesser]


class Skill(Struct, frozen=True):
    """Everything about one person that bears on a roll of one skill."""

    who: Person
    name: str
    level: int
    attribute: str = ""
    score: int | None = None  # of the controlling attribute
    racial: int = 0
    conditions: tuple[str, ...] = ()
    oppression: int = NUMBERS.assumed.oppression
    legendary_dice: str = LEGENDARY.dice
    cover: bool = False

    @property
    def controlled_by(self) -> str:
        return self.attribute or book_attribute(self.name)

    def free_levels(self, house: House) -> int:
        return self.racial if house["racial-skills"] == "levels" else 0

    def usable_level(self, house: House) -> int:
        """The level that picks the dice."""
        return sum(part.amount for part in self._levels(house))

    def _levels(self, house: House) -> list[Modifier]:
        """The level, then what each limit takes from it."""
        level = self.level + self.free_levels(house)
        parts = [Modifier(self.name, level)]
        for label, limit in self._limits(house):
            if (held := max(limit, 0)) < level:
                parts.append(Modifier(label, held - level))
                level = held
        return parts

    def _limits(self, house: House) -> list[tuple[str, int]]:
        limits = []
        suffered = in_force(self.conditions, house) if self.controlled_by == "agility" else []
        if self.controlled_by and self.score is not None:
            limits.append((f"{ATTRIBUTES[self.controlled_by]} limit", self.score))
            if "entangled" in suffered:
                limits.append(("Entangled (Agility)", self.score - NUMBERS.conditions.entangled_agility))
        if "helpless" in suffered:
            limits.append(("Helpless (untrained)", 0))
        return limits

    def can_fumble(self, house: House) -> bool:
        return self.usable_level(house) > 0 or house["untrained-fumble"] == "on-one"

    def stopped_by(self, house: House) -> list[str]:
        """The names of the conditions that cost this person their actions."""
        return [condition.name for condition in house.active(self.conditions) if condition.no_actions]

    def modifiers(self, house: House, *kinds: str) -> tuple[Modifier, ...]:
        suffered = in_force(self.conditions, house, cover=self.cover)
        kinds = (*kinds, self.controlled_by, "perception" if same(self.name, "Perception") else "")
        parts = [*self._levels(house), Modifier("Race", self.racial - self.free_levels(house))]
        stopped = self.stopped_by(house) if "attack" in kinds else []
        parts += [Modifier(name, fails=True) for name in stopped]
        parts += [part for part in house.modifiers(suffered, *kinds) if part.label not in stopped]
        if "oppressed" in suffered and self.controlled_by == "virtue":
            parts.append(Modifier("Oppressed", -self.oppression))
        if "stunned" in suffered and "defense" in kinds:
            parts.append(Modifier("Stunned (no level)", -self.usable_level(house)))
        return tuple(part for part in parts if part.matters)

    def roll(
        self,
        house: House,
        *kinds: str,
        target: int | None = None,
        extra: tuple[Modifier, ...] = (),
        resisting: bool = False,
        public: bool = True,
    ) -> Roll:
        """The total of someone `resisting` another's roll stands even on a critical failure."""
        return Roll(
            self.name,
            skill_dice(self.usable_level(house), self.legendary_dice),
            self.who,
            (*self.modifiers(house, *kinds), *(part for part in extra if part.matters)),
            target,
            fumbles=self.can_fumble(house) and not resisting,
            public=public and self.who.is_hero,
        )

    def lost_dice(self, house: House) -> str:
        """A warning where a limit costs a tier, since switching a modifier off does not bring dice back."""
        full, *limits = self._levels(house)
        usual = skill_dice(full.amount, self.legendary_dice)
        if usual == skill_dice(self.usable_level(house), self.legendary_dice):
            return ""
        return f"{limits[-1].label} also lowers the dice from {usual}. Change the setup to waive that."
