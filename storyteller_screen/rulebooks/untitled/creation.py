"""A new character of any race: that race's choices, then skills and gear."""

import re
from typing import Annotated

from storyteller_screen.rulebooks.untitled.numbers import (
    ATTRIBUTES,
    HIGHEST_LEVEL,
    NUMBERS,
    Race,
    tier_name,
    total_cost,
)
from storyteller_screen.rulebooks.untitled.roller import Roller
from storyteller_screen.rulebooks.untitled.sheet import ARMORS, BOOK_SKILLS, NONE, RACES, SHIELDS, STATS
from storyteller_screen.rulebooks.untitled.skills import book_attribute, same, skill_called
from storyteller_screen.rules.boards import Board, Grid, Note, Piece, Row
from storyteller_screen.rules.effects import Create, Put, PutItem, afford
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import Action
from storyteller_screen.rules.features.moves import RANGES
from storyteller_screen.rules.fields import Choice, Flag, Number, Text, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, State
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.sheets import Item, Sheet, Value
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import number, signed

_LONGEST_LIST = 1000  # letters
_STATS = {stat.key: stat for stat in STATS}


def _choice(label: str, place: int) -> Choice:
    return Choice(label, when=lambda setup: len(NUMBERS.races[setup.race].chosen) > place, options=ATTRIBUTES)


def _purchase(words: str) -> Item:
    """From "stealth 3". Without a number, it is one level."""
    found = re.fullmatch(r"(.+?) ?([-+]?[0-9]{1,9})", " ".join(words.split()))
    name, level = (skill_called(found[1]), int(found[2])) if found else (skill_called(words), 1)
    return Item(next((each for each in BOOK_SKILLS if same(each, name)), name), level, book_attribute(name))


def _cost(skill: Roller, house: House) -> int:
    free = skill.free_levels(house)
    return total_cost(free + min(skill.level, HIGHEST_LEVEL)) - total_cost(free)


def _skill_row(skill: Roller, house: House) -> Row:
    return Row((skill.name, str(skill.level), tier_name(skill.usable_level(house)), str(_cost(skill, house))))


class Newcomer(Action, frozen=True):
    outcome = Outcome("created", "Created", "good")

    who: Annotated[Person, Who("Name", "A new name, or a character to start afresh", pick="nobody")] = Person(
        "New hero"
    )
    race: Annotated[str, Choice("Race", options=RACES)] = "humans"
    first: Annotated[str, _choice("Bonus to", 0)] = "strength"
    second: Annotated[str, _choice("And to", 1)] = "agility"
    health: Annotated[int, Number("Health", "The book gives no formula", low=1)] = NUMBERS.assumed.health
    points: Annotated[int, Number("Starting skill points", "Before the race’s bonus", low=0)] = 0
    skills: Annotated[str, Text("Skills to buy", "Each with its level: Sword 4, Stealth 3, Light Armor 2")] = ""
    armor: Annotated[str, Choice("Armor", sheet="armor", options=ARMORS)] = NONE
    shield: Annotated[str, Choice("Shield", sheet="shield", options=SHIELDS)] = NONE
    weapon: Annotated[
        str, Text("Weapon", "The name of its skill", "weapon", suggest=lambda _, s: [each.name for each in s.bought])
    ] = ""
    range: Annotated[str, Choice("Range", sheet="range", options=RANGES)] = "melee"
    while_prone: Annotated[
        bool,
        Flag(
            "Works while Prone",
            "A crossbow or a throwing dagger does",
            "while_prone",
            when=lambda s: s.range == "ranged",
        ),
    ] = False

    @property
    def people(self) -> Race:
        return NUMBERS.races[self.race]

    @property
    def attributes(self) -> dict[str, int]:
        bonuses = self.people.attributes | dict(zip((self.first, self.second), self.people.chosen, strict=False))
        return {key: NUMBERS.base_attribute + bonuses.get(key, 0) for key in ATTRIBUTES}

    @property
    def bought(self) -> tuple[Item, ...]:
        return tuple(_purchase(words) for words in self.skills[: _LONGEST_LIST + 1].split(",") if words.strip())

    @property
    def values(self) -> dict[str, Value]:
        """For the sheet, but for skills and their points."""
        gear = {"armor": self.armor, "shield": self.shield, "weapon": self.weapon.strip(), "range": self.range}
        while_prone = self.while_prone and self.range == "ranged"
        return {"race": self.race, "max_health": self.health, **self.attributes, **gear, "while_prone": while_prone}

    def sheet(self, house: House) -> Sheet:
        return Sheet(self.who, _STATS, self.values | {"skills": self.bought}, house)

    def learned(self, house: House) -> list[Roller]:
        sheet = self.sheet(house)
        return [Roller.on(sheet, each.name) for each in self.bought]

    @property
    def skill_points(self) -> int:
        return self.points + self.people.skill_points

    def spent(self, house: House) -> int:
        return sum(_cost(skill, house) for skill in self.learned(house))

    def check(self, house: House) -> None:
        who, race = self.who, self.people
        if not who.name.strip():
            raise Refusal("A character needs a name.")
        if len(race.chosen) > 1 and self.first == self.second:
            raise Refusal(
                f"{race.name} raise two different attributes. Choose another besides {ATTRIBUTES[self.first]}."
            )
        if len(self.skills) > _LONGEST_LIST:
            raise Refusal(f"The list of skills may be {_LONGEST_LIST:,} letters long.")
        seen = set()
        for skill in self.learned(house):
            if skill.name.casefold() in seen:
                raise Refusal(f"{skill.name} is listed twice.")
            if not 1 <= skill.level <= HIGHEST_LEVEL:
                raise Refusal(f"Give {skill.name} a level from 1 to {HIGHEST_LEVEL}.")
            if limit := skill.limit_passed(level := skill.level + skill.free_levels(house)):
                raise Refusal(f"{skill.name} cannot be {level}: {who} has only {limit}.")
            seen.add(skill.name.casefold())
        afford(who, self.skill_points, self.spent(house), "skill points")

    def confirm(self, table: Table) -> None:
        who, race = self.who, self.people
        if who.id:
            detail = (
                "This replaces their race, attributes, maximum Health, skill points and gear. Unlisted skills stay."
            )
            table.proceed("create", f"Start {who} afresh: {race.name}", "Replace", detail=detail)
        else:
            table.proceed("create", f"Add {who} ({race.name}) to the party", "Create")

    def carry_out(self, table: Table) -> None:
        who, race = self.who, self.people
        values = self.values | {"skill_points": self.skill_points - self.spent(table.house)}
        if who.id:
            table.apply(*(Put(who, key, value) for key, value in values.items()))
            table.apply(*(PutItem(who, "skills", each) for each in self.bought))
        else:
            table.apply(Create(who.name, values | {"skills": self.bought}))
        does = "starts afresh" if who.id else "joins the party"
        table.say(f"{who} {does}", aside=race.name, public=not who.foe, recap="" if who.id else None)

    def board(self, state: State, past: Past) -> Board:
        race, sheet, public = self.people, self.sheet(past.house), not self.who.foe
        bonuses = {key: score - NUMBERS.base_attribute for key, score in self.attributes.items()}
        scores = tuple(
            f"{sheet.number(key)} ({signed(by)})" if by else str(sheet.number(key)) for key, by in bonuses.items()
        )
        # An old character's other skills may lower what their gear costs.
        load = 0 if self.who.id else sheet.number("load")
        stamina = sheet.number("agility") + sheet.number("vigor") - load
        pools = {
            "Health": self.health,
            "Stamina before gear" if self.who.id else "Stamina": max(0, stamina),
            "Faith": sheet.number("max_faith"),
            "Skill points left": self.skill_points - self.spent(past.house),
        }
        gifts = (f"{skill} {signed(bonus)}" for skill, bonus in race.skills.items())
        traits = (NUMBERS.size, f"Movement {sheet.number('movement')}", *race.traits, *gifts)
        pieces: list[Piece] = [
            Grid(self.who.name, tuple(ATTRIBUTES.values()), (Row(scores),), public),
            Grid("", tuple(pools), (Row(tuple(map(number, pools.values()))),), public),
            Note(f"{race.name}: {', '.join(traits)}", public=public),
        ]
        if rows := tuple(_skill_row(skill, past.house) for skill in self.learned(past.house)):
            pieces.append(Grid("", ("Skill", "Level", "Tier", "Costs"), rows, public))
        if stamina < 0:
            pieces.append(Note(f"This gear costs {load} Stamina, {-stamina} more than they have.", "bad", public))
        return Board(tuple(pieces), status=self.who.name)


PROCEDURE = Newcomer.procedure(
    id="untitled.character",
    title="Create a character",
    summary="Make a new hero for the party: pick a race, buy skills and choose gear.",
    situation="Characters",
    rule="untitled.races",
)
