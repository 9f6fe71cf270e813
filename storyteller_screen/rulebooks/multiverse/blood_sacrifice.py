"""The optional rule that feeds a ritual with resilience. It needs no Minimum Roll and is never a failure."""

from collections.abc import Sequence
from typing import Annotated

from storyteller_screen.rulebooks.multiverse.actors import Roller, by_place
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS
from storyteller_screen.rules.effects import Change, Spend
from storyteller_screen.rules.fields import Dice, Member, Number, Who
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.table import Table

BLOOD = ("blood-sacrifice", "on")
_BOOK = NUMBERS.ritual
_OWN_BLOOD = Option("own-blood", "Give own blood", f"1d{_BOOK.own_blood_die} for each resilience")
_VICTIM = Option("victim", "Kill a victim", f"1d{_BOOK.victim_die} for each resilience")


class Participant(Roller, frozen=True):
    resilience: Annotated[int | None, Number("Resilience", sheet="resilience", low=0, house=BLOOD, more=True)] = None
    research_dice: Annotated[str, Dice("Research dice", sheet="brains", more=True)] = OURS.dice


class Victim(Member, frozen=True):
    who: Annotated[Person, Who("Victim", pick="nobody", more=True, anytime=True)] = Person("A victim")
    resilience: Annotated[int, Number("Resilience", sheet="resilience", low=0, more=True)] = 0


def sacrifice(circle: Sequence[Participant], victim: Victim, table: Table) -> int | None:
    """What blood adds, if any is offered."""
    if table.house["blood-sacrifice"] != "on":
        return None
    givers = [each for each in circle if each.resilience != 0]
    taken = table.offer("sacrifice", (_OWN_BLOOD, _VICTIM) if givers else (_VICTIM,), policy="if no blood is spilled")
    if taken == _OWN_BLOOD.id:
        giver = givers[int(table.choose("who", "Who gives it?", by_place(givers))) if len(givers) > 1 else 0]
        points = table.number("points", f"How much resilience does {giver.who} give?", 1, 1, giver.resilience or 99)
        table.apply(Spend(giver.who, "resilience", points, "blood sacrifice"))
        roll = Roll("blood sacrifice", f"{points}d{_BOOK.own_blood_die}", giver.who, public=giver.who.is_hero)
    elif taken:
        question = "The victim’s resilience just before the killing blow"
        points = table.number("points", question, max(1, victim.resilience), 1, 999)
        table.say(f"{victim.who} is killed to feed the ritual", aside="the law, the dead or corruption may follow")
        table.apply(Change(victim.who, "resilience", -victim.resilience, "blood sacrifice"))
        roll = Roll("blood sacrifice", f"{points}d{_BOOK.victim_die}", circle[0].who)
    else:
        return None
    return table.roll("blood", roll).total
