"""What the families share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Required, TypedDict, TypeVar

from storyteller_screen.rules.boards import Tone
from storyteller_screen.rules.fields import Member
from storyteller_screen.rules.procedure import Outcome, PartOf, Situation
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.table import Table

M = TypeVar("M", bound=Member)
R = TypeVar("R")


class About(TypedDict, total=False):
    """What a family leaves for the game to say. Each is the `Procedure` field of that name."""

    id: Required[str]
    title: Required[str]
    summary: Required[str]
    situation: Required[Situation]
    rule: str
    difficulty: str
    ways: Mapping[str, Mapping[str, str]]
    odds: bool
    public: bool
    unlisted: Callable[[str], Outcome]
    damage: Callable[[Any, Any, Table], int]
    part_of: PartOf


def part_name(place: int) -> str:
    """Keeps one roller's answers apart from the others'."""
    return f"#{place}" if place else ""


def one_each(parts: Iterable[Callable[[Table], R]]) -> dict[str, Callable[[Table], R]]:
    return {part_name(place): part for place, part in enumerate(parts)}


def for_the_players(who: Person, tone: Tone) -> Tone:
    """They want a foe to lose."""
    opposite: dict[Tone, Tone] = {"good": "bad", "bad": "good"}
    return opposite.get(tone, tone) if who.foe else tone
