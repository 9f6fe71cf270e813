"""Taking damage: Toughness and armor, then Fortune, then injuries. What is left takes the target out."""

from typing import Annotated

from storyteller_screen import dice
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.sheet import is_up
from storyteller_screen.rules.effects import Afflict, Change
from storyteller_screen.rules.fields import Flag, Member, Number, OwnConditions, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.table import Table

INJURIES = ("injured", "wounded")  # in the order in which they are taken
_MOST = 99_999


class Victim(Member, frozen=True):
    who: Annotated[Person, Who("Target", pick="opponent", able=is_up)] = Person("Target")
    toughness: Annotated[int, Number("Toughness", sheet="toughness", more=True)] = 0
    armor: Annotated[int, Number("Armor", sheet="armor", more=True, low=0)] = 0
    fortune: Annotated[int, Number("Fortune", sheet="fortune", more=True, low=-_MOST, high=_MOST)] = (
        NUMBERS.fortune.assumed
    )
    max_fortune: Annotated[int, Number("Full Fortune", sheet="max_fortune", hidden=True, low=0, high=_MOST)] = (
        NUMBERS.fortune.assumed
    )
    takes_injuries: Annotated[bool, Flag("May take injuries", sheet="takes_injuries", more=True)] = False
    keeps: Annotated[
        int,
        Number(
            "Fortune to keep",
            "Injuries are offered before this much is touched",
            when=lambda one: one.takes_injuries,
            anytime=True,
            more=True,
            low=0,
        ),
    ] = 0
    conditions: OwnConditions = ()

    def past_armor(self, damage: int) -> int:
        """A hit of no damage does none, even with Toughness below 0."""
        return max(0, damage - self.toughness - self.armor) if damage > 0 else 0

    def injuries_open(self, house: House) -> tuple[str, ...]:
        had = {each.id for each in house.active(self.conditions)}
        taken = max((place for place, id_ in enumerate(INJURIES, 1) if id_ in had), default=0)
        return INJURIES[taken:] if self.takes_injuries and self.fortune >= 0 else ()

    def suffer(self, damage: int, reason: str, table: Table) -> int:
        """Gives the Fortune lost. The sheet's Fortune falls below 0 by whatever could not be cancelled."""
        if not (lost := self.past_armor(damage)):
            table.say(f"{self.who} takes no damage", public=self.who.is_hero, recap="")
            return 0
        cancelled, injury = self._take_injuries(lost, table)
        lost -= cancelled
        table.apply(Change(self.who, "fortune", -lost, reason))
        if injury:
            table.apply(Afflict(self.who, injury, reason))
        if not self.who.id:
            table.say(f"{self.who} loses {lost} Fortune")
        if lost > self.fortune >= 0:
            table.say(f"{self.who} is taken out", public=True)
        return lost

    def _take_injuries(self, damage: int, table: Table) -> tuple[int, str]:
        """How much they cancel, and the worst that was taken. None is offered unless it could keep them in."""
        over, cancelled, worst = damage - max(0, self.fortune - self.keeps), 0, ""
        open_, die = self.injuries_open(table.house), NUMBERS.fight.injury
        for place, injury in enumerate(open_):
            short = damage - cancelled - self.fortune
            if cancelled >= over or short > dice.parse(die).maximum * len(open_[place:]):
                break
            name = table.house.conditions[injury].name
            refused = Option("no", "Be taken out") if short > 0 else Option("no", "Spend the Fortune")
            question = f"{self.who} has {over - cancelled} damage left. Become {name}?"
            if table.choose(f"be-{injury}", question, (Option("yes", name, f"Cancels {die}"), refused)) == "no":
                break
            cancelled += table.roll(injury, Roll(f"{name} die", die, self.who, public=self.who.is_hero)).total
            worst = injury
        return min(cancelled, max(over, 0)), worst
