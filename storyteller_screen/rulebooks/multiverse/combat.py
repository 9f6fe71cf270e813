"""What attacks, maneuvers and blows at objects have in common: weapons, cover and the other circumstances."""

from typing import Annotated

from storyteller_screen.rulebooks.multiverse.actors import OPPONENT, TRAITS_OR_ABILITY, Actor, Roller, best_trait
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS
from storyteller_screen.rules.drafts import as_draft
from storyteller_screen.rules.effects import Start
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Dice, Flag, Group, Number, Setup, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.reference import names
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import signed

_COVERS = {cover.id: cover for cover in NUMBERS.combat.covers}
_COMBINATIONS = {0: "One action"} | {each.penalty: each.name for each in NUMBERS.combat.combinations}
_ALLY = Who("Covering ally", pick="nobody", when=lambda circumstances: circumstances.cover == "ally")
_LIGHT = "Fight, or Agility with a Light weapon"
_FOLLOWING = (Option("none", "No more"), Option("attack", "An attack"), Option("maneuver", "A maneuver"))

Combined = Annotated[
    int, Number("Combined actions", "For actions made at the same time", low=-9, high=0, named=_COMBINATIONS, more=True)
]


def weapon_trait(sheet: Sheet) -> str:
    return best_trait(sheet, ("fight", "agility")) if sheet.flag("light") else "fight"


def is_armed(attacker: Roller) -> bool:
    """An attack made with an ability takes nothing from the weapon in hand."""
    return attacker.trait != "ability"


class Fighter(Roller, frozen=True):
    trait: Annotated[str, Choice("Trait", _LIGHT, sheet=weapon_trait, options=TRAITS_OR_ABILITY, asked=True)] = "fight"


class Dodger(Actor, frozen=True):
    who: Annotated[Person, Who("Who")] = OPPONENT
    defense: Annotated[str, Dice("Agility", sheet="agility")] = OURS.dice

    def dodge(self, house: House, *modifiers: Modifier, attack: int | None = None) -> Roll:
        """A tie hits."""
        dc = None if attack is None else attack + 1
        return self.roll("agility", self.defense, house, *modifiers, kind="defense", dc=dc)


class Circumstances(Setup, frozen=True):
    """They hold for every action of a combination."""

    cover: Annotated[str, Choice("Cover", options={"none": "None"} | names(_COVERS.values()))] = "none"
    ally: Annotated[Person, _ALLY] = Person("The ally")
    combined: Combined = 0
    concealment: Annotated[int, Number("Concealment", "Smoke or darkness", low=-20, high=0, more=True)] = 0
    elevation: Annotated[int, Number("Elevation", "High ground for a ranged attack", low=0, high=20, more=True)] = 0
    weather: Annotated[int, Number("Weather and terrain", low=-20, high=20, more=True)] = 0
    area: Annotated[bool, Flag("Area effect", "It ignores cover", more=True)] = False

    @property
    def cover_bonus(self) -> Modifier:
        cover = None if self.area else _COVERS.get(self.cover)
        return Modifier(cover.name, cover.bonus) if cover else Modifier("Cover")

    @property
    def _concealment(self) -> Modifier:
        return Modifier("Concealment", self.concealment)

    def attack_by(self, attacker: Roller, house: House, dc: int | None = None) -> Roll:
        modifiers = (
            Modifier("Combined actions", self.combined),
            self._concealment,
            Modifier("Elevation", self.elevation),
            Modifier("Weather and terrain", self.weather),
        )
        return attacker.roll(attacker.trait, attacker.dice, house, *modifiers, kind="attack", dc=dc)

    def lost_to_concealment(self, attack: Roll) -> int:
        """Damage gets this back. It is nothing if the Storyteller switched the penalty off."""
        return -self.concealment if self._concealment in attack.modifiers else 0

    def refuse_total_cover(self, target: str) -> None:
        if self.cover == "total" and not self.area:
            raise Refusal(f"{target} has total cover, which only an area effect can get past.")

    def go_on_combining(self, who: Person, target: Person, table: Table) -> None:
        """Each action of a combination has its own roll."""
        if self.combined:
            following = table.choose("combination", f"Another action at {signed(self.combined)}?", _FOLLOWING)
            if following != "none":
                table.apply(Start(f"multiverse.{following}", {"who": who, "target": target, **as_draft(self)}))


OwnCircumstances = Annotated[Circumstances, Group("Circumstances")]
