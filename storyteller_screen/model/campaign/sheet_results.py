"""What a game makes of a sheet, kept for as long as the values that it read stay the same.

A blow changes one pool, and seldom a check, a defense or an attack.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from storyteller_screen.rules.sheets import Sheet, Value

T = TypeVar("T")
_MOST_VERSIONS = 4  # of one character's sheet


class FixedSheet(Sheet):
    """Its values never change, so each formula is worked out once."""

    @cached_property
    def _computed(self) -> dict[str, Value]:
        return {}

    def computed(self, key: str) -> Value:
        if key not in self._computed:
            self._computed[key] = super().computed(key)
        return self._computed[key]


class _Watched(Mapping[str, Value]):
    """A sheet's stored values. It notes what is asked for, whether that is there or not."""

    def __init__(self, sheet: Sheet) -> None:
        self._stats, self._stored = sheet.stats, sheet.stored
        self._asked: set[Any] = set()
        self._listed = False

    def __getitem__(self, key: str) -> Value:
        self._asked.add(key)
        return self._stored[key]

    def __contains__(self, key: object) -> bool:
        self._asked.add(key)
        return key in self._stored

    def __iter__(self) -> Iterator[str]:
        self._listed = True
        return iter(self._stored)

    def __len__(self) -> int:
        self._listed = True
        return len(self._stored)

    def reads_like(self, other: Sheet) -> bool:
        if other.stats is not self._stats or (self._listed and list(other.stored) != list(self._stored)):
            return False
        return list(map(other.stored.get, self._asked)) == list(map(self._stored.get, self._asked))


def result_of(read: Callable[[Sheet], T], sheet: Sheet) -> T:
    """`read` goes by the sheet alone. What it gives is shared, so it must not be altered."""
    versions = _versions(read, sheet.who, sheet.house, sheet.conditions, sheet.ruled)
    result: T
    for watched, result in versions:
        if watched.reads_like(sheet):
            return result
    watched = _Watched(sheet)
    result = read(FixedSheet(sheet.who, sheet.stats, watched, sheet.house, sheet.conditions, sheet.ruled))
    versions.appendleft((watched, result))
    return result


@lru_cache(maxsize=1024)
def _versions(*basis: object) -> deque[tuple[_Watched, Any]]:
    return deque(maxlen=_MOST_VERSIONS)
