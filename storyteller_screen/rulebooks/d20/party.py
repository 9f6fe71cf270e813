"""What this game reads of everyone who takes part in a procedure, and how they come to blows."""

from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from storyteller_screen.rulebooks.d20.skills import check
from storyteller_screen.rules.effects import Fight, Spend
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Flag, Member, Number, OwnConditions, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.world import World

ManaHeld = Annotated[int | None, Number("Mana held", sheet="mana", hidden=True, high=99_999)]


def is_alive(sheet: Sheet) -> bool:
    return not (sheet.flag("dead") or sheet.ruled == "dead")


class Character(Member, frozen=True):
    who: Annotated[Person, Who("Hero", able=is_alive)] = Person("Hero")
    conditions: OwnConditions = ()

    def check(
        self, skill: str, bonus: int, house: House, dc: int | None = None, *, roll: str = "normal", public: bool = True
    ) -> Roll:
        return check(self.who, skill, bonus, self.conditions, house, dc, roll=roll, public=public)


class Participant(Character, frozen=True):
    """One of a list. Someone who has died since the list was saved is left out unless ticked."""

    takes_part: Annotated[bool, Flag("In", "Ticked heroes take part", sheet=is_alive, live=False)] = True


P = TypeVar("P", bound=Participant)


def stand_ins(row: type[P], heroes: int = 4) -> tuple[P, ...]:
    """The party of the command line, which has no campaign."""
    return tuple(row(who=Person(f"Hero {place + 1}")) for place in range(heroes))


def is_only_a_name(member: Member) -> bool:
    return not member.who.id


def taking_part(rows: Iterable[P]) -> list[P]:
    return [row for row in rows if row.takes_part]


def no_foe_among(rows: Iterable[Participant]) -> bool:
    """Players may see a roster of their own numbers, but not one with a foe's."""
    return not any(row.who.foe for row in taking_part(rows))


def need_someone(rows: Iterable[Participant]) -> None:
    if not taking_part(rows):
        raise Refusal("Nobody is taking part. Tick at least one hero.")


def pay_mana(who: Person, held: int | None, cost: int, spell: str, table: Table) -> None:
    table.pay(Spend(who, "mana", cost, spell), held, "mana")


def foes_present(world: World) -> list[Sheet]:
    return [sheet for sheet in world.combatants() if sheet.who.foe and is_alive(sheet)]


def offer_fight(
    table: Table,
    title: str,
    heroes: Iterable[Person],
    foes: Sequence[Person],
    *,
    surprised: Sequence[Person] = (),
    keep_as: str = "",
) -> bool:
    """A hero who is only a name stays out of the encounter, where they would turn into a foe."""
    if taken := table.confirm("fight", title, "Add them to the encounter", "Leave the encounter as it is"):
        table.apply(Fight((*(hero for hero in heroes if hero.id), *foes), tuple(surprised), keep_as))
    return taken
