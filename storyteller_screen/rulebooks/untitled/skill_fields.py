"""The setup fields that describe a skill, each filled from the sheet of whoever uses it."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from storyteller_screen.rulebooks.untitled import sheet as sheets
from storyteller_screen.rulebooks.untitled.numbers import ATTRIBUTES, HIGHEST_LEVEL, LEGENDARY
from storyteller_screen.rulebooks.untitled.skills import book_attribute
from storyteller_screen.rules.fields import Choice, Dice, Fill, Number
from storyteller_screen.rules.fills import from_sheet, listed_on_sheet
from storyteller_screen.rules.rulebook import load_conditions
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.world import World

When = Callable[[Any], bool]

SENSES = {"neither": "Neither sense", "sight": "Sight", "hearing": "Hearing"}
BY_THE_BOOK = "book"
# Any other condition may touch a sense, the Storyteller's own included.
_SPARING_THE_SENSES = {each.id for each in load_conditions("untitled") if not SENSES.keys() & each.fails}


def chosen_attribute(choice: str, skill: str) -> str:
    return book_attribute(skill) if choice == BY_THE_BOOK else choice


class SkillFields(Struct, frozen=True):
    """Makes the fields for one roller. It holds the names of the setup's own fields, and the start of their labels."""

    who: str = "who"
    skill: str = "skill_name"
    prefix: str = ""  # of this roller's `attribute` and `conditions` fields
    whose: str = ""

    def _label(self, words: str) -> str:
        return f"{self.whose} {words}" if self.whose else words[0].upper() + words[1:]

    def _fill(self, read: Callable[[Sheet, str], object]) -> Fill:
        return from_sheet(lambda sheet, setup: read(sheet, getattr(setup, self.skill)), self.who)

    def suggest(self, world: World, setup: Any) -> list[str]:
        known = listed_on_sheet("skills", self.who)(world, setup)
        return list(dict.fromkeys((*known, *sheets.BOOK_SKILLS)))

    def level(self, label: str = "Level", when: When | None = None) -> Number:
        fill = self._fill(sheets.level_of)
        return Number(label, "0 is untrained", of=self.who, fill=fill, when=when, low=0, high=HIGHEST_LEVEL)

    def attribute(self, when: When | None = None) -> Choice:
        return Choice(
            self._label("controlling attribute"),
            of=self.who,
            fill=self._fill(sheets.attribute_of),
            when=when,
            more=True,
            options={BY_THE_BOOK: "The book’s, if any"} | ATTRIBUTES,
        )

    def score(self, when: When | None = None) -> Number:
        def read(sheet: Sheet, setup: Any) -> int | None:
            attribute = chosen_attribute(getattr(setup, f"{self.prefix}attribute"), getattr(setup, self.skill))
            return sheet.number(attribute) if attribute else None

        label, help_ = self._label("attribute score"), "The skill counts no higher. Blank for no limit"
        return Number(label, help_, of=self.who, fill=from_sheet(read, self.who), when=when, more=True, low=0)

    def racial(self, when: When | None = None) -> Number:
        fill = self._fill(sheets.racial_bonus)
        return Number(self._label("racial bonus"), of=self.who, fill=fill, when=when, more=True, low=0, high=20)

    def oppression(self) -> Number:
        return Number(
            self._label("Oppressed penalty"),
            "Taken off Virtue skills",
            sheet="oppression",
            of=self.who,
            when=lambda setup: "oppressed" in getattr(setup, f"{self.prefix}conditions"),
            low=0,
        )

    def legendary_dice(self, *levels: str) -> Dice:
        """Shown when any of the fields named in `levels` is Legendary."""
        return Dice(
            self._label("Legendary dice"),
            sheet="legendary_dice",
            of=self.who,
            when=lambda setup: any((getattr(setup, level) or 0) >= LEGENDARY.lowest for level in levels),
        )

    def relies_on(self, when: When = lambda _: True) -> Choice:
        return Choice(
            self._label("roll relies on"),
            "Sight fails for the Blinded, and hearing for the Deafened",
            when=lambda setup: (
                when(setup) and not _SPARING_THE_SENSES.issuperset(getattr(setup, f"{self.prefix}conditions"))
            ),
            options=SENSES,
        )
