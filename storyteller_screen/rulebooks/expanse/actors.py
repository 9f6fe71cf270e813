"""The fields that the procedures share: who acts, and what they roll."""

from typing import Annotated, ClassVar

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.drama import drama_roll
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.sheet import has_focus, rating, read_skill, skill_modifiers, skill_names
from storyteller_screen.rules.effects import Elapse, Keep
from storyteller_screen.rules.fields import Conditions, Fill, Flag, Number, Setup, Text, Who
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import HOUR
from storyteller_screen.rules.world import World

MOST_HOURS = 9999
Hours = Annotated[int, Number("Hours to spend", low=0, high=MOST_HOURS)]


class Actor(Setup, frozen=True):
    activity: ClassVar[str] = ""
    who: Annotated[Person, Who("Who")] = Person("The character")
    subject: Annotated[str, Text("What for", more=True)] = ""
    booking: Annotated[int, Number("Place in the interlude", hidden=True, low=0)] = 0  # 0 for an activity run alone

    @property
    def public(self) -> bool:
        return not self.who.foe

    @property
    def project(self) -> str:
        """The key under which unfinished work on this subject is kept."""
        return records.project_key(self.activity, self.who, self.subject)

    def tell(self, table: Table, deed: str) -> None:
        table.say(f"{self.who} {deed}", public=self.public)

    def conclude(self, table: Table, deed: str, outcome: Outcome) -> None:
        """One line for the deed and its outcome."""
        self.tell(table, f"{deed}: {outcome.label}")

    def report(self, table: Table, result: str, hours: int) -> None:
        """Tell the interlude that opened this activity how it went."""
        if self.booking:
            key = records.report_key(self.who, self.activity, self.booking)
            table.apply(Keep(key, records.Report(key, result, hours)))

    def spend(self, table: Table, hours: int) -> None:
        table.apply(Elapse(hours * HOUR, (self.who,)))


def carried(name: str) -> Fill:
    """A field as it was left with unfinished work. The run rewrites that record, so the field must not be live."""
    return lambda world, setup: records.project(world, setup.project).get(name)


def unfinished(world: World, setup: Actor) -> list[str]:
    return records.subjects(world, setup.activity, setup.who)


def project_name(label: str) -> Text:
    """It opens on work that was left unfinished, if there is any."""
    return Text(label, fill=lambda w, s: next(reversed(unfinished(w, s)), None), live=False, suggest=unfinished)


def _rolls_dice(setup: "Tester") -> bool:
    return setup.rolls_dice


class Tester(Actor, frozen=True, kw_only=True):
    """Being keyword-only puts these fields below those that each procedure adds."""

    skill: ClassVar[str] = ""
    test: Annotated[
        str,
        Text(
            "Test",
            "An ability, a focus, or both, as in Dexterity (Piloting)",
            fill=lambda world, setup: carried("test")(world, setup) or setup.usual_test,
            live=False,
            when=_rolls_dice,
            suggest=lambda world, setup: skill_names(world.sheet(setup.who)),
        ),
    ] = ""
    bonus: Annotated[
        int,
        Number(
            "Ability", fill=from_sheet(lambda s, own: rating(s, read_skill(own.test, s))), when=_rolls_dice, high=99
        ),
    ] = 0
    focus: Annotated[
        bool,
        Flag(
            f"Focus +{NUMBERS.test.focus}",
            fill=from_sheet(lambda sheet, setup: has_focus(sheet, read_skill(setup.test, sheet))),
            when=_rolls_dice,
        ),
    ] = False
    modifier: Annotated[
        int, Number("Modifier", "For poor tools, help and the like", anytime=True, when=_rolls_dice, more=True, high=99)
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
