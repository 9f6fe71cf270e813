"""Rolling damage or healing, and taking damage less Soak."""

from typing import Annotated

from storyteller_screen import dice
from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.party import Character
from storyteller_screen.rules.effects import Change
from storyteller_screen.rules.fields import Number
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.table import Table

HitPoints = Annotated[int | None, Number("Hit points", sheet="hp", hidden=True, high=999_999_999)]
FullHitPoints = Annotated[int, Number("Full hit points", sheet="max_hp", hidden=True, high=999_999_999)]


class Victim(Character, frozen=True):
    soak: Annotated[int, Number("Soak", sheet="soak", low=0)] = 0


def _fixed(roll: Roll) -> int | None:
    expression = dice.parse(roll.notation)
    return None if expression.dice else expression.minimum + roll.bonus


def amount_of(key: str, roll: Roll, table: Table) -> int:
    """A plain number has no dice to ask for."""
    fixed = _fixed(roll)
    return table.roll(key, roll).total if fixed is None else fixed


def amount_so_far(key: str, roll: Roll, past: Past) -> int | None:
    """For a board. None until it is rolled."""
    return thrown.total if (thrown := past.last(key)) else _fixed(roll)


def ask_for_dice(title: str, usual: str, instead: str, table: Table) -> str:
    """Blank if the Storyteller takes the offer called `instead`."""
    return "" if table.offer("no-dice", (Option("no-dice", instead),)) else table.dice("dice", title, usual)


def less_soak(damage: int, soak: int) -> int:
    return max(damage - soak, NUMBERS.fights.least_damage)


def wound(who: Person, taken: int, reason: str, table: Table) -> None:
    if who.id:
        table.apply(Change(who, "hp", -taken, reason))
    else:
        table.say(f"{who} takes {taken} damage")
