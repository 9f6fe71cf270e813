"""One test: against a TN or an opponent, as an attack, to resist, or as first aid."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from storyteller_screen.rulebooks.expanse.actors import FORTUNE_TO_SPEND, Tester, of_test
from storyteller_screen.rulebooks.expanse.changed_dice import as_it_stands, offer_fortune
from storyteller_screen.rulebooks.expanse.drama import RESISTING, doubles, drama_die, drama_roll, sum_of
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.sheet import full_bonus, is_alive, read_skill, skill_names
from storyteller_screen.rules.boards import Note, Piece
from storyteller_screen.rules.effects import Afflict, Cure
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import Checked, Contest, Grade, Result
from storyteller_screen.rules.families.common import part_name
from storyteller_screen.rules.fields import Choice, Flag, Number, OwnConditions, Party, Setup, Text, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Rolled, Throw
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, listed
from storyteller_screen.rules.world import World

_PURPOSES = {
    "plain": "Plain",
    "opposed": "Opposed",
    "resist": "To resist",
    "melee": "Melee attack",
    "ranged": "Ranged attack",
    "first-aid": "First aid",
}
_USUAL_TESTS = {"melee": "Fighting", "ranged": "Accuracy", "first-aid": "Medicine", "resist": "Constitution"}
_SENSES = {"none": "No one sense", "sight": "Sight", "hearing": "Hearing"}
_Purpose = Annotated[str, Choice("Kind", options=_PURPOSES)]


class Roller(Tester, frozen=True):
    purpose: _Purpose = "plain"
    fortune: Annotated[int, FORTUNE_TO_SPEND] = 0

    @property
    def usual_test(self) -> str:
        return _USUAL_TESTS.get(self.purpose, "Perception")


def _dying(world: World, other: "Other") -> Person | None:
    dying = (sheet.who for sheet in (*world.heroes(), *world.combatants()) if sheet.has("dying"))
    return next((who for who in dying if who != other.roller), None) if other.purpose == "first-aid" else None


def _opposes(other: "Other") -> bool:
    return other.purpose == "opposed"


class Other(Setup, frozen=True):
    """An opponent, a target or a patient."""

    purpose: _Purpose = "plain"
    roller: Annotated[Person, Who("Roller", pick="nobody")] = Person()
    who: Annotated[Person, Who("Who", fill=_dying, live=False, pick="nobody", able=is_alive)] = Person()
    test: Annotated[
        str, Text("Their test", when=_opposes, shared=True, suggest=lambda w, own: skill_names(w.sheet(own.who)))
    ] = "Perception"
    bonus: Annotated[int, Number("Bonus", "With any focus", fill=of_test(full_bonus), when=_opposes)] = 0
    conditions: OwnConditions = ()


class SingleTest(Contest[Any], frozen=True):
    purpose: _Purpose = "plain"
    rollers: Annotated[
        tuple[Roller, ...], Party("Who", pick="acting", given={"purpose": lambda setup: setup.purpose})
    ] = (Roller(),)
    tn: Annotated[int, Number("TN", when=lambda s: not s.is_opposed, low=1, high=40)] = NUMBERS.test.suggested_tn
    resisters: Annotated[
        tuple[Other, ...],
        Party(
            "Other party",
            when=lambda setup: setup.purpose not in ("plain", "resist"),
            prefix="other_",
            names={"who": "other"},
            given={"purpose": lambda setup: setup.purpose, "roller": lambda setup: setup.rollers[0].who},
            noun="opponent",
        ),
    ] = (Other(),)
    sense: Annotated[str, Choice("Depends on", more=True, options=_SENSES)] = "none"
    secret: Annotated[bool, Flag("Secret", more=True)] = False

    @property
    def is_opposed(self) -> bool:
        return self.purpose == "opposed"

    @property
    def tiebreak(self) -> Callable[[tuple[int, ...]], int]:
        return drama_die

    def before_rolling(self, table: Table) -> None:
        if self.resisters[1:] and self.purpose in ("melee", "ranged", "first-aid"):
            raise Refusal("An attack or first aid is for one other party. Remove the rest.")

    def roll_of(self, roller: Roller, house: House) -> Roll:
        skill, resists = read_skill(roller.test), self.purpose == "resist"
        hampered = house.modifiers(roller.conditions, *{*skill.kinds, self.sense, "test" if resists else "action"})
        exposed = house.modifiers(self.resisters[0].conditions, f"{self.purpose}-against")
        points, more, edge = (sum(getattr(each, part) for each in exposed) for part in ("amount", "dice", "advantage"))
        parts = (*roller.own_modifiers(), *hampered, Modifier("Target’s state", points, dice=more, advantage=edge))
        title, kind = (f"{skill.title} to resist", RESISTING) if resists else (skill.title, "")
        tn = None if self.is_opposed else self.tn
        return drama_roll(title, roller.who, parts, tn, public=roller.public and not self.secret, kind=kind)

    def resistance_of(self, resister: Other, house: House) -> Roll:
        skill, who = read_skill(resister.test), resister.who if resister.who.name else Person("The opponent", foe=True)
        parts = (Modifier("Bonus", resister.bonus), *house.modifiers(resister.conditions, *skill.kinds))
        public = bool(who.id) and not self.secret
        return drama_roll(f"{skill.title} to resist", who, parts, public=public, kind=RESISTING)

    def ask(self, roller: Roller, roll: Roll, table: Table) -> Rolled:
        rolled = super().ask(roller, roll, table)
        return rolled if self.is_opposed or self.secret else offer_fortune(rolled, roller.fortune, table)

    def thrown_by(self, place: int, past: Past) -> tuple[Roll, Throw | None]:
        roll, thrown = super().thrown_by(place, past)
        return roll, as_it_stands(thrown, past.only(part_name(place)))

    def grades(self) -> Sequence[Grade]:
        enough, short = ("Higher", "Lower") if self.is_opposed else (f"{self.tn} or more", f"Under {self.tn}")
        points = "None when resisting" if self.purpose == "resist" else "The Drama Die in stunt points"
        return (
            Grade("stunt", "Success with a stunt", "good", f"{enough}, with doubles", points),
            Grade("success", "Success", "good", enough, "The Drama Die says how well"),
            Grade("failure", "Failure", "bad", short),
        )

    def grade_of(self, roller: Roller, rolled: Rolled, won: bool) -> str:
        if not won:
            return "failure"
        return "stunt" if rolled.roll.kind != RESISTING and rolled.read(doubles) else "success"

    def attempt(self, result: Result, house: House) -> str:
        others = [self.resistance_of(each, house).who.name for each in self.against(result) if self.is_opposed]
        tries = f"tries {self.roll_of(self.rollers[result.roller], house).title}"
        return f"{tries} against {listed(others)}" if others else tries

    def conclude(self, outcome: str, table: Table) -> None:
        patient = self.resisters[0]
        if self.purpose == "first-aid" and outcome != "failure" and "dying" in patient.conditions:
            table.apply(Cure(patient.who, "dying"))
            if "wounded" not in patient.conditions:
                table.apply(Afflict(patient.who, "wounded"))
            table.apply(Afflict(patient.who, "helpless"), Afflict(patient.who, "unconscious"))

    def rolls_shown(self, state: Checked, past: Past) -> list[Piece]:
        if not (self.is_opposed or self.rollers[1:]):
            return [sum_of(*self.thrown_by(0, past))]
        stunts = dict.fromkeys(each.roller for each in state.results.value if each.grade == "stunt")
        throws = [thrown for place in stunts if (thrown := self.thrown_by(place, past)[1])]
        points = [f"{each.roll.who} has {count(each.read(drama_die), 'stunt point')}" for each in throws]
        return [*super().rolls_shown(state, past), *([Note(listed(points), "good")] if points else [])]


PROCEDURE = SingleTest.procedure(
    id="expanse.test",
    title="Test",
    summary="Roll against a TN or an opponent, with the Drama Die and stunt points.",
    situation="Checks",
    difficulty="tn",
)
