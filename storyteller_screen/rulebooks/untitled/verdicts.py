"""What the three rolled procedures share: reading a roll's end, and showing rolls on a board."""

from collections.abc import Sequence

from storyteller_screen.rulebooks.untitled.skills import Skill
from storyteller_screen.rules.boards import Note, Side, Sum
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Roll, Rolled, Throw
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import listed, number, signed

CRITICAL_FAILURE = "critical-failure"


def fumbled(rolled: Rolled) -> bool:
    """A roll that a condition has already lost is only a failure."""
    return rolled.roll.fumbles and not rolled.roll.doomed and rolled.lowest


def remark(throw: Throw) -> str:
    return "critical failure" if fumbled(throw) else ""


def announce_fumble(resister: Skill, rolled: Rolled, table: Table) -> None:
    if not rolled.roll.doomed and rolled.lowest and resister.can_fumble(table.house):
        text = f"{resister.who} rolls a critical failure on {resister.name}"
        table.say(text, public=rolled.roll.shown, aside="the total stands unless you rule otherwise")


def formula(roll: Roll) -> str:
    """Such as "2d8 +5"."""
    if roll.doomed:
        return "fails"
    return f"{roll.dice} {signed(roll.bonus)}" if roll.bonus else roll.dice


def side(planned: Roll, throw: Throw | None) -> Side:
    roll = throw.roll if throw else planned
    return Side(roll.who.name, f"{roll.title} {formula(roll)}", throw.total if throw and not roll.doomed else None)


def working(planned: Roll, throw: Throw | None) -> Sum:
    roll = throw.roll if throw else planned
    thrown = f"{roll.dice}, rolled {number(throw.natural)}" if throw else roll.dice
    result = "failure" if roll.doomed else number(throw.total) if throw else formula(roll)
    return Sum((thrown, *map(str, roll.modifiers)), f"{result} for {roll.who}", public=roll.shown)


def warnings(house: House, skills: Sequence[Skill]) -> list[Note]:
    """What the modifiers alone do not tell the Storyteller. The first of `skills` is the one that acts."""
    actor = skills[0]
    said = [f"{skill.who}: {lost}" for skill in skills if (lost := skill.lost_dice(house))]
    if stopped := actor.stopped_by(house):
        said.insert(0, f"{actor.who} is {listed(stopped)}, and can take no actions.")
    return [Note(" ".join(said), "bad")] if said else []
