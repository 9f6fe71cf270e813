"""What a game declares for quick fights: its attack, who is down, and what the encounter's lines show."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from storyteller_screen.rules.features.moves import Move
from storyteller_screen.rules.procedure import AnyProcedure
from storyteller_screen.rules.sheets import Sheet

Out = Literal["", "down", "fled", "dead"]
"""Why someone takes no turns."""


def down_when_spent(sheet: Sheet) -> Out:
    return "down" if sheet.spent else ""


def first_pool_left(sheet: Sheet) -> float:
    pool = next((stat for stat in sheet.stats.values() if stat.kind == "pool"), None)
    return sheet.number(pool.key) / max(sheet.number(pool.cap), 1) if pool else 1


class Fighting(Struct, frozen=True, kw_only=True):
    attack: AnyProcedure  # one of the game's own, with an "acting" part and an "opponent"
    hits: tuple[str, ...]  # its outcomes in which the target is hit
    area: AnyProcedure  # of the `AreaEffect` family; it is in no list of procedures
    moves: Callable[[Sheet], Sequence[Move]]  # never none: the first is the usual one
    defenses: Callable[[Sheet], Mapping[str, str]]  # by column heading, with conditions applied
    saves: Callable[[Sheet], Sequence[str]]  # the names of those that an area effect can call for
    afterwards: AnyProcedure | None = None  # opens as a fight ends, for its heroes who are `able`; in no list either
    remark: Callable[[Any], str] = lambda _: ""  # of an attack's last state: what is left for the Storyteller to act on
    out: Callable[[Sheet], Out] = down_when_spent
    health: Callable[[Sheet], float] = first_pool_left  # from 1 for unhurt to 0
    pools: tuple[str, ...] = ()  # the numbers with − and + on a line; by default, the first two pools
    damage: str = ""  # the pool that a hit takes from, if not the first
    damage_roll: str = "damage"  # the key of the attack's roll for damage; none if it has no such roll
    saves_take_a_number: bool = True  # or else their own rule says what they must reach
    wounds: Mapping[str, Sequence[str]] = {}  # where hits take from no pool: each result's name and its conditions

    @property
    def unlisted(self) -> list[AnyProcedure]:
        return [self.area, *filter(None, [self.afterwards])]
