"""A new character of any race, with that race's choices."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.untitled.numbers import ATTRIBUTES, NUMBERS, Race
from storyteller_screen.rulebooks.untitled.sheet import RACES
from storyteller_screen.rules.boards import Board, Grid, Note, Row
from storyteller_screen.rules.effects import Create, Put
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Number, Setup, Who
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.sheets import Value
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import signed

_LONGEST_BAR = NUMBERS.base_attribute * 2


def _choice(label: str, place: int) -> Choice:
    return Choice(label, when=lambda setup: len(NUMBERS.races[setup.race].chosen) > place, options=ATTRIBUTES)


class Newcomer(Setup, frozen=True):
    who: Annotated[Person, Who("Name", "A new name, or a character to start afresh", pick="nobody")] = Person(
        "New hero"
    )
    race: Annotated[str, Choice("Race", options=RACES)] = "humans"
    first: Annotated[str, _choice("Bonus to", 0)] = "strength"
    second: Annotated[str, _choice("And to", 1)] = "agility"
    health: Annotated[int, Number("Health", "The book gives no formula", low=1)] = NUMBERS.assumed.health
    points: Annotated[int, Number("Starting skill points", "Before the race’s bonus", low=0)] = 0

    @property
    def people(self) -> Race:
        return NUMBERS.races[self.race]

    @property
    def attributes(self) -> dict[str, int]:
        bonuses = self.people.attributes | dict(zip((self.first, self.second), self.people.chosen, strict=False))
        return {key: NUMBERS.base_attribute + bonuses.get(key, 0) for key in ATTRIBUTES}

    @property
    def skill_points(self) -> int:
        return self.points + self.people.skill_points


def _check(setup: Newcomer) -> None:
    who, race = setup.who, setup.people
    if not who.name.strip():
        raise Refusal("A character needs a name.")
    if len(race.chosen) > 1 and setup.first == setup.second:
        raise Refusal(f"{race.name} raise two different attributes. Choose another besides {ATTRIBUTES[setup.first]}.")


def step(setup: Newcomer, state: State, table: Table) -> State:
    _check(setup)
    who, race = setup.who, setup.people
    if who.id:
        detail = "This replaces their race, attributes, maximum Health and skill points. Skills and gear stay."
        table.proceed("create", f"Start {who} afresh: {race.name}", "Replace", detail=detail)
    else:
        table.proceed("create", f"Add {who} ({race.name}) to the party", "Create")
    return replace(state, outcome="created")


def aftermath(setup: Newcomer, state: State, table: Table) -> State:
    _check(setup)
    who, race = setup.who, setup.people
    values: dict[str, Value] = {"race": setup.race, "max_health": setup.health, "skill_points": setup.skill_points}
    values |= setup.attributes
    if who.id:
        table.apply(*(Put(who, key, value) for key, value in values.items()))
    else:
        table.apply(Create(who.name, values))
    table.say(f"{who} ({race.name}) {'starts afresh' if who.id else 'joins the party'}", public=not who.foe)
    return replace(state, done=True)


def board(setup: Newcomer, state: State, past: Past) -> Board:
    race, scores, public = setup.people, setup.attributes, not setup.who.foe
    rows = []
    for key, score in scores.items():
        bonus = score - NUMBERS.base_attribute
        cells = (ATTRIBUTES[key], str(NUMBERS.base_attribute), signed(bonus) if bonus else "", str(score))
        rows.append(Row(cells, "good" if bonus > 0 else "bad" if bonus else "plain", bar=(score, _LONGEST_BAR)))
    pools = {
        "Health": setup.health,
        "Stamina": scores["agility"] + scores["vigor"],
        "Faith": scores["intelligence"] + scores["virtue"],
        "Skill points": setup.skill_points,
    }
    traits = (
        NUMBERS.size,
        f"Movement {race.movement or NUMBERS.movement}",
        *race.traits,
        *(f"{skill} {signed(bonus)}" for skill, bonus in race.skills.items()),
    )
    pieces = (
        Grid(setup.who.name, ("Attribute", "Base", "Race", "Score"), tuple(rows), public),
        Grid("", tuple(pools), (Row(tuple(map(str, pools.values()))),), public),
        Note(f"{race.name}: {', '.join(traits)}", public=public),
    )
    return Board(pieces, status=setup.who.name)


PROCEDURE = Procedure(
    id="untitled.character",
    title="Create a character",
    summary="Pick a race and its choices, and add the new hero to the party.",
    situation="Characters",
    rule="untitled.races",
    setup=Newcomer,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(Outcome("created", "Created", "good"),),
    odds=False,
    narrates=True,
)
