"""What the procedures read of a character: who acts, on what, and what they roll."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, ClassVar

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.drama import drama_roll
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.sheet import (
    Skill,
    has_focus,
    is_alive,
    rating,
    read_skill,
    skill_modifiers,
    skill_names,
)
from storyteller_screen.rules.effects import Elapse
from storyteller_screen.rules.fields import Conditions, Field, Fill, Flag, Member, Number, Text, Who
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Item, Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import HOUR
from storyteller_screen.rules.world import World

MOST_HOURS = 9999
Hours = Annotated[int, Number("Hours to spend", low=0, high=MOST_HOURS)]
FORTUNE_TO_SPEND = Number("Fortune", sheet="fortune", hidden=True, low=0, high=99_999)


class Actor(Member, frozen=True):
    activity: ClassVar[str] = ""
    who: Annotated[Person, Who("Who", able=is_alive)] = Person("The character")
    booking: Annotated[int, Number("In an interlude", hidden=True, low=0)] = 0  # 0 for an activity run alone
    helping: Annotated[bool, Flag("On another’s project", hidden=True)] = False
    left_out: Annotated[
        bool, Flag("Outside the interlude", fill=lambda w, own: not own.booking and records.is_held(w), hidden=True)
    ] = False
    subject: Annotated[str, Text("What for", more=True, shared=True)] = ""

    @property
    def public(self) -> bool:
        return not self.who.foe

    @property
    def project(self) -> str:
        """The key under which unfinished work on this subject is kept."""
        return records.project_key(self.activity, self.who, self.subject)

    def tell(self, table: Table, deed: str, recap: str | None = None) -> None:
        table.say(f"{self.who} {deed}", public=self.public, recap=recap and f"{self.who} {recap}")

    def spend(self, table: Table, hours: int) -> None:
        table.apply(Elapse(hours * HOUR, (self.who,)))


def lead_of(setup: Any) -> Actor:
    """Whose activity it is."""
    lead: Actor = setup if isinstance(setup, Actor) else setup.rollers[0]
    return lead


def left_with(world: World, setup: Any, name: str) -> Any:
    """A field as it was left with unfinished work."""
    return records.project(world, lead_of(setup).project).get(name)


def carried(name: str, field: Field) -> Field:
    """It opens as it was left. The run rewrites that record, so it is read only once."""
    return replace(field, fill=partial(left_with, name=name), live=False)


def as_listed(key: str, field: Field, read: Callable[[Item], object] = lambda line: line.value) -> Field:
    """It opens on the subject's line in that list of the sheet, which the run then rewrites."""
    return replace(field, fill=from_sheet(lambda sheet, own: read(sheet.item(key, own.subject))), live=False)


def of_test(read: Callable[[Sheet, Skill], object]) -> Fill:
    """Fills in what the sheet has for the skill in the field `test`."""
    return from_sheet(lambda sheet, own: read(sheet, read_skill(own.test, sheet)))


def done_already(label: str, deed: records.Deed) -> Flag:
    return Flag(label, fill=lambda world, own: bool(records.this_interlude(world, own.who, deed)), more=True)


def unfinished(world: World, actor: Actor) -> list[str]:
    return records.subjects(world, actor.activity, actor.who)


def project_name(label: str) -> Text:
    """It opens on work that was left unfinished, if there is any."""
    return Text(
        label,
        fill=lambda world, actor: next(reversed(unfinished(world, actor)), None),
        live=False,
        when=lambda actor: not actor.helping,
        shared=True,
        suggest=unfinished,
    )


def _rolls_dice(tester: "Tester") -> bool:
    return tester.rolls_dice


TEST = Text(
    "Test",
    "An ability, a focus, or both, as in Dexterity (Piloting)",
    fill=lambda world, own: left_with(world, own, "test") or own.usual_test,
    live=False,
    when=_rolls_dice,
    suggest=lambda world, own: skill_names(world.sheet(own.who)),
)


class Tester(Actor, frozen=True, kw_only=True):
    """Being keyword-only puts these fields below those that each procedure adds."""

    skill: ClassVar[str] = ""
    test: Annotated[str, replace(TEST, shared=True)] = ""
    bonus: Annotated[int, Number("Ability", fill=of_test(rating), when=_rolls_dice, high=99)] = 0
    focus: Annotated[bool, Flag(f"Focus +{NUMBERS.test.focus}", fill=of_test(has_focus), when=_rolls_dice)] = False
    modifier: Annotated[
        int,
        Number("Modifier", "For poor tools and such", anytime=True, when=_rolls_dice, more=True, shared=True, high=99),
    ] = 0
    conditions: Annotated[tuple[str, ...], Conditions("Conditions", when=_rolls_dice, more=True)] = ()

    @property
    def usual_test(self) -> str:
        return self.skill

    @property
    def rolls_dice(self) -> bool:
        return True

    def own_modifiers(self) -> tuple[Modifier, ...]:
        return *skill_modifiers(read_skill(self.test), self.bonus, self.focus), Modifier("Circumstances", self.modifier)

    def roll(self, house: House, tn: int) -> Roll:
        skill = read_skill(self.test)
        hampered = house.modifiers(self.conditions, "action", *skill.kinds)
        return drama_roll(skill.title, self.who, (*self.own_modifiers(), *hampered), tn)
