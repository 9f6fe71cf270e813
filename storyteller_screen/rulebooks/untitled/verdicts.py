"""What the three rolled procedures share: critical failures, and warnings for the board."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from storyteller_screen.rulebooks.untitled.roller import Roller
from storyteller_screen.rulebooks.untitled.skills import STEALTH, same
from storyteller_screen.rules.boards import Note
from storyteller_screen.rules.families import Check, Checked, Grade
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.rolls import Rolled, Throw
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import listed

R = TypeVar("R", bound=Roller)
CRITICAL_FAILURE = Grade("critical-failure", "Critical failure", "bad", "all ones", "A mishap of your choosing")


def fumbled(rolled: Rolled) -> bool:
    """A roll that a condition has already lost is only a failure."""
    return rolled.roll.fumbles and not rolled.roll.doomed and rolled.lowest


def remark(throw: Throw) -> str:
    return "critical failure" if fumbled(throw) else ""


def announce_fumble(resister: Roller, rolled: Rolled, table: Table) -> None:
    if table.keeps_journal and not rolled.roll.doomed and rolled.lowest and resister.can_fumble(table.house):
        text = f"{resister.who} rolls a critical failure on {resister.name}"
        table.say(text, public=rolled.roll.shown, aside="the total stands unless you rule otherwise", recap="")


def warnings(house: House, actors: Sequence[Roller], resisters: Sequence[Roller] = ()) -> list[Note]:
    """What the modifiers alone do not tell the Storyteller."""
    said = []
    for actor in actors:
        conditions = [each.name for each in house.active(actor.conditions) if each.no_actions]
        if stopped := ["at 0 Health"] * actor.down + conditions:
            said.append(f"{actor.who} is {listed(stopped)}, and can take no actions.")
    said += [f"{each.who}: {lost}" for each in (*actors, *resisters) if (lost := each.lost_dice(house))]
    return [Note(" ".join(said), "bad")] if said else []


class SkillRolls(Check[R], Generic[R], frozen=True):
    """A check or a contest in skills."""

    @property
    def usually_goes_by(self) -> str:
        """One who is seen gives them all away."""
        return "worst" if all(same(each.name, STEALTH) for each in self.rollers) else "best"

    def grade_of(self, roller: R, rolled: Rolled, won: bool) -> str:
        return "success" if won else CRITICAL_FAILURE.id if fumbled(rolled) else "failure"

    def more_pieces(self, state: Checked, past: Past) -> list[Note]:
        return warnings(past.house, self.rollers)
