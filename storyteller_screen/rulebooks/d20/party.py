"""Who takes part in a procedure, and how they come to blows."""

from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from storyteller_screen.rules.effects import Fight
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Flag, Setup, Who
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.world import World


def is_alive(sheet: Sheet) -> bool:
    return not sheet.flag("dead")


class Member(Setup, frozen=True):
    """The start of every row of heroes. The dead are left out unless ticked."""

    who: Annotated[Person, Who("Hero")] = Person("Hero")
    takes_part: Annotated[bool, Flag("In", "Ticked heroes take part", sheet=is_alive, live=False)] = True


M = TypeVar("M", bound=Member)


def stand_ins(row: type[M], heroes: int = 4) -> tuple[M, ...]:
    """Rows for a campaign without characters."""
    return tuple(row(who=Person(f"Hero {place + 1}")) for place in range(heroes))


def taking_part(rows: Iterable[M]) -> list[M]:
    return [row for row in rows if row.takes_part]


def no_foe_among(rows: Iterable[Member]) -> bool:
    """Players may see a roster of their own numbers, but not one with a foe's."""
    return not any(row.who.foe for row in taking_part(rows))


def need_someone(rows: Iterable[Member]) -> None:
    if not taking_part(rows):
        raise Refusal("Nobody is taking part. Tick at least one hero.")


def foes_present(world: World) -> list[Sheet]:
    return [sheet for sheet in world.combatants() if sheet.who.foe and is_alive(sheet)]


def offer_fight(table: Table, title: str, heroes: Iterable[Person], foes: Sequence[Person]) -> None:
    """A hero who is only a name stays out of the encounter, where they would turn into a foe."""
    if table.confirm("fight", title, "Add them to the encounter", "Leave the encounter as it is"):
        table.apply(Fight((*(hero for hero in heroes if hero.id), *foes)))
