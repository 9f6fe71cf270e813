"""Making an item: materials if they must be bought, then Time and a Craft check."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.true20.hero import Hero, Wealth, bonus_of
from storyteller_screen.rulebooks.true20.numbers import NUMBERS, Complexity
from storyteller_screen.rulebooks.true20.sheet import best_skill
from storyteller_screen.rulebooks.true20.spending import Use, during_an_award
from storyteller_screen.rules.boards import Note
from storyteller_screen.rules.effects import Change, Keep
from storyteller_screen.rules.families import Checked, Grade, Result
from storyteller_screen.rules.families.common import part_name
from storyteller_screen.rules.fields import Choice, Flag, Number, Party, Text
from storyteller_screen.rules.fills import listed_on_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Throw
from storyteller_screen.rules.table import Table

CRAFT, MATERIALS = "craft", "materials"  # the kinds of its rolls

_COMPLEXITIES = {each.id: each for each in NUMBERS.crafts}
_NAMES = {each.id: each.name for each in NUMBERS.crafts}
_CARDS = {each.id: f"{each.cost} Time" for each in NUMBERS.crafts}
_NO_MATERIALS = Grade("no-materials", "No materials", "faint", gives="Nothing spent")


def wealth_lost(cost: int, wealth: int) -> int:
    """By a purchase."""
    loss = sum(cost - wealth >= gap for gap in NUMBERS.wealth.losses_from) + (cost >= NUMBERS.wealth.dear)
    return min(loss, wealth)


def project_key(who: Person) -> str:
    """Of the kept project that this character last worked on, for a re-roll to finish."""
    return f"project/{who.id}"


class Crafter(Hero, frozen=True):
    craft: Annotated[
        str, Text("Craft skill", sheet=lambda sheet: best_skill(sheet, "craft"), suggest=listed_on_sheet("skills"))
    ] = "Craft"
    skill: Annotated[int, Number("Skill bonus", fill=bonus_of("craft"), low=-20, high=99)] = 5
    wealth: Wealth = NUMBERS.wealth.starting


class Project(Use[Crafter], frozen=True):
    """Each hero makes one of their own."""

    rollers: Annotated[tuple[Crafter, ...], Party("Heroes")] = (Crafter(),)
    item: Annotated[str, Text("Item")] = ""
    complexity: Annotated[str, Choice("Complexity", options=_NAMES, cards=_CARDS)] = NUMBERS.crafts[0].id
    difficulty: Annotated[
        int | None, Number("Difficulty", "Automatic: the usual", fill=lambda _, s: s.usual.difficulty, low=0, high=99)
    ] = None
    materials: Annotated[bool, Flag("Buy materials")] = False
    materials_cost: Annotated[
        int | None,
        Number(
            "Their cost", "Automatic: the usual", fill=lambda _, s: s.usual.materials, when=lambda s: s.materials, low=0
        ),
    ] = None

    @property
    def usual(self) -> Complexity:
        return _COMPLEXITIES[self.complexity]

    @property
    def target(self) -> int:
        return self.usual.difficulty if self.difficulty is None else self.difficulty

    @property
    def outlay(self) -> int:
        """The cost of the materials."""
        return self.usual.materials if self.materials_cost is None else self.materials_cost

    @property
    def product(self) -> str:
        kind = self.usual.name.lower()
        return self.item.strip() or f"{'an' if kind[0] in 'aeiou' else 'a'} {kind} item"

    def price(self, hero: Crafter) -> int:
        return self.usual.cost

    def purchase(self, hero: Crafter, house: House) -> Roll | None:
        """None if the materials need no roll."""
        if self.materials and hero.wealth < self.outlay:
            return hero.check("materials", MATERIALS, Modifier("Wealth", hero.wealth), self.outlay, house)
        return None

    def roll_of(self, roller: Crafter, house: House) -> Roll:
        skill = Modifier(roller.craft.strip() or "Craft", roller.skill)
        return roller.check("Craft", CRAFT, skill, self.target, house, CRAFT)

    def settle(self, place: int, table: Table) -> Result:
        purchase = self.purchase(self.rollers[place], table.house)
        if purchase and not table.roll("materials", purchase, "Failing costs nothing.").passed:
            return Result(_NO_MATERIALS.id, place)
        return super().settle(place, table)

    def grades(self) -> Sequence[Grade]:
        made = Grade("made", "Made", "good", f"{self.target} or more", self.item.strip() or "The item")
        wasted = "Time and materials lost" if self.materials else "Time lost"
        failed = Grade("failed", "Failed", "bad", f"Under {self.target}", wasted)
        return (made, failed, _NO_MATERIALS) if self.materials else (made, failed)

    def attempt(self, result: Result, house: House) -> str:
        return f"sets out to make {self.product}"

    def follow(self, result: Result, table: Table) -> None:
        hero = self.rollers[result.roller]
        if hero.who.id:
            table.apply(Keep(project_key(hero.who), replace(self, rollers=(hero,))))
        if result.grade != _NO_MATERIALS.id:
            self.pay(hero, f"crafting {self.product}", table)
            if self.materials:
                table.apply(self.buying(hero.who, hero.wealth))

    def buying(self, who: Person, wealth: int) -> Change:
        return Change(who, "wealth", -wealth_lost(self.outlay, wealth), "materials")

    def once_supplied(self) -> dict[str, object]:
        """What to type for a lone hero to go on to the Craft check."""
        (hero,) = self.rollers
        work = {"item": self.item, "complexity": self.complexity, "difficulty": self.target}
        return work | {"who": hero.who, "craft": hero.craft, "skill": hero.skill}

    def has_paid(self, state: Checked) -> bool:
        return state.done and state.outcome != _NO_MATERIALS.id

    def thrown_by(self, place: int, past: Past) -> tuple[Roll, Throw | None]:
        """The purchase, until it has succeeded."""
        own, purchase = past.only(part_name(place)), self.purchase(self.rollers[place], past.house)
        thrown = own.last("materials")
        if purchase and not (thrown and thrown.passed):
            return own.as_rolled("materials", purchase), thrown
        return super().thrown_by(place, past)

    def advice(self, hero: Crafter, roll: Roll, past: Past) -> Sequence[Note]:
        after = hero.wealth - wealth_lost(self.outlay, hero.wealth)
        note = Note(f"Materials cost {self.outlay}: buying them leaves Wealth at {after}.", "faint")
        return [note] if self.materials else []


PROCEDURE = Project.procedure(
    id="true20.craft",
    title="Craft an item",
    summary="Spend Time by the item’s complexity, and make the Craft check.",
    situation="Downtime",
    difficulty="difficulty",
    part_of=during_an_award("craft"),
)
