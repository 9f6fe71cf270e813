"""What the game reads of a character who uses a skill, and what conditions make of the roll."""

from collections.abc import Callable
from typing import Annotated, Self

from storyteller_screen.rulebooks.untitled import sheet as sheets
from storyteller_screen.rulebooks.untitled.numbers import ATTRIBUTES, HIGHEST_LEVEL, LEGENDARY, NUMBERS, skill_dice
from storyteller_screen.rulebooks.untitled.skills import PERCEPTION, book_attribute, own_kind, same, skill_called
from storyteller_screen.rules.fields import Choice, Dice, Fill, Flag, Member, Number, OwnConditions, Text, Who
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.rulebook import load_conditions
from storyteller_screen.rules.sheets import Sheet

_BY_THE_BOOK = "book"
_SENSES = {"usual": "What is usual", "neither": "Neither sense", "sight": "Sight", "hearing": "Hearing"}
# Any other condition may touch a sense, the Storyteller's own included.
_SPARING_THE_SENSES = {each.id for each in load_conditions("untitled") if not _SENSES.keys() & each.fails}


Health = Annotated[int, Number("Health", sheet="health", more=True, low=0, high=99_999)]
FullHealth = Annotated[int, Number("Full Health", sheet="max_health", more=True, low=0, high=99_999)]


def _of_the_skill(read: Callable[[Sheet, str], object]) -> Fill:
    return from_sheet(lambda sheet, member: read(sheet, member.name))


def _score(sheet: Sheet, member: "Skilled") -> int | None:
    return sheet.number(member.controlled_by) if member.controlled_by else None


def level_field(label: str, read: Callable[[Sheet, str], int] = sheets.level_of) -> Number:
    return Number(label, "0 is untrained", fill=_of_the_skill(read), low=0, high=HIGHEST_LEVEL)


class Skilled(Member, frozen=True):
    """Someone, and one skill of theirs."""

    named: Annotated[str, Text("Skill that the book names", hidden=True)] = ""
    skill: Annotated[str, Text("Skill", when=lambda m: not m.named, shared=True, suggest=sheets.known_skills)] = ""
    level: Annotated[int, level_field("Level")] = 5
    attribute: Annotated[
        str,
        Choice(
            "Controlling attribute",
            fill=_of_the_skill(sheets.attribute_of),
            more=True,
            options={_BY_THE_BOOK: "The book’s, if any"} | ATTRIBUTES,
        ),
    ] = _BY_THE_BOOK
    score: Annotated[
        int | None,
        Number(
            "Attribute score",
            "The skill counts no higher",
            empty="no limit",
            fill=from_sheet(_score),
            more=True,
            low=0,
        ),
    ] = None
    racial: Annotated[
        int, Number("Racial bonus", fill=_of_the_skill(sheets.racial_bonus), more=True, low=0, high=20)
    ] = 0

    @property
    def name(self) -> str:
        """Of the skill."""
        return self.named or skill_called(self.skill) or "Skill"

    @property
    def controlled_by(self) -> str:
        return book_attribute(self.name) if self.attribute == _BY_THE_BOOK else self.attribute

    def free_levels(self, house: House) -> int:
        return self.racial if house["racial-skills"] == "levels" else 0

    def limit_passed(self, level: int) -> str:
        """The attribute that does not allow this level, such as "Agility 10"."""
        if self.controlled_by and self.score is not None and level > self.score:
            return f"{ATTRIBUTES[self.controlled_by]} {self.score}"
        return ""


class Roller(Skilled, frozen=True):
    """Everything about one person that bears on a roll of that skill."""

    who: Annotated[Person, Who("Who", pick="acting", able=sheets.is_up)] = Person("Hero")
    conditions: OwnConditions = ()
    down: Annotated[bool, Flag("At 0 Health", sheet=lambda sheet: sheet.spent, hidden=True)] = False
    oppression: Annotated[
        int,
        Number(
            "Oppressed penalty",
            "Taken off Virtue skills",
            sheet="oppression",
            when=lambda member: "oppressed" in member.conditions,
            low=0,
        ),
    ] = NUMBERS.assumed.oppression
    legendary_dice: Annotated[
        str, Dice("Legendary dice", sheet="legendary_dice", when=lambda member: member.is_legendary)
    ] = LEGENDARY.dice
    relies_on: Annotated[
        str,
        Choice(
            "Roll relies on",
            "Sight fails for the Blinded, and hearing for the Deafened. Perception and ranged attacks need sight",
            anytime=True,
            when=lambda member: not _SPARING_THE_SENSES.issuperset(member.conditions),
            options=_SENSES,
        ),
    ] = "usual"

    @classmethod
    def on(cls, sheet: Sheet, skill: str) -> Self:
        attribute = sheets.attribute_of(sheet, skill)
        return cls(
            who=sheet.who,
            named=skill,
            level=sheets.level_of(sheet, skill),
            attribute=attribute or _BY_THE_BOOK,
            score=sheet.number(attribute) if attribute else None,
            racial=sheets.racial_bonus(sheet, skill),
            conditions=sheet.conditions,
            oppression=sheet.number("oppression"),
            legendary_dice=sheet.text("legendary_dice") or LEGENDARY.dice,
        )

    @property
    def is_legendary(self) -> bool:
        return self.level >= LEGENDARY.lowest

    @property
    def usual_sense(self) -> str:
        return "sight" if same(self.name, PERCEPTION) else "neither"

    def suffers(self, house: House) -> list[str]:
        """The conditions that count towards a roll."""
        ids = [each.id for each in house.active(self.conditions)]
        lesser = [fear for fear in NUMBERS.conditions.fears if fear in ids][:-1] if house["fear"] == "worst" else []
        return [id_ for id_ in ids if id_ not in lesser]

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
        suffered = self.suffers(house) if self.controlled_by == "agility" else []
        if self.controlled_by and self.score is not None:
            limits.append((f"{ATTRIBUTES[self.controlled_by]} limit", self.score))
            if "entangled" in suffered:
                limits.append(("Entangled (Agility)", self.score - NUMBERS.conditions.entangled_agility))
        if "helpless" in suffered:
            limits.append(("Helpless (untrained)", 0))
        return limits

    def can_fumble(self, house: House) -> bool:
        return self.usable_level(house) > 0 or house["untrained-fumble"] == "on-one"

    def _from_conditions(self, house: House, *kinds: str) -> list[Modifier]:
        suffered, sense = self.suffers(house), self.usual_sense if self.relies_on == "usual" else self.relies_on
        attacking = house.active(suffered) if "attack" in kinds or "restraint" in kinds else ()
        barred = {each.id: each.name for each in attacking if each.no_actions or "attack" in each.fails}
        others = [id_ for id_ in suffered if id_ not in barred]
        parts = [Modifier(name, fails=True) for name in barred.values()]
        parts += house.modifiers(others, *kinds, sense, self.controlled_by, own_kind(self.name))
        if "oppressed" in suffered and self.controlled_by == "virtue":
            parts.append(Modifier("Oppressed", -self.oppression))
        return list(dict.fromkeys(parts))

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
        race = Modifier("Race", self.racial - self.free_levels(house))
        parts = (*self._levels(house), race, *self._from_conditions(house, *kinds), *extra)
        return Roll(
            self.name,
            skill_dice(self.usable_level(house), self.legendary_dice),
            self.who,
            tuple(part for part in parts if part.matters),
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
