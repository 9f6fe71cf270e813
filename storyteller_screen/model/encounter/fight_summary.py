"""The words that sum a fight up."""

import re
from collections.abc import Collection, Sequence

from storyteller_screen.rules.features.fighting import Out
from storyteller_screen.rules.words import count, listed

Casualties = Sequence[tuple[str, Out]]  # names, each with the way in which that one is out

_WAYS: dict[str, Out] = {"Dead": "dead", "Down": "down", "Fled": "fled"}


def summed_up(rounds: int, people: Casualties) -> str:
    """Such as "The encounter ends after 3 rounds. Down: Bandit 1 and Oren. Fled: Wolf"."""
    return _listing(f"The encounter ends after {count(rounds, 'round')}", people)


def _listing(opening: str, people: Casualties) -> str:
    names = {heading: [name for name, out in people if out == way] for heading, way in _WAYS.items()}
    return ". ".join((opening, *(f"{heading}: {listed(those)}" for heading, those in names.items() if those)))


def _read(summary: str, whole_names: Collection[str]) -> tuple[str, Casualties]:
    """Only these words remember foes that were cleared away. `whole_names` may have a comma or an "and" in them."""
    opening, *parts = re.split(rf"\. ({'|'.join(_WAYS)}): ", summary)
    known = "|".join(map(re.escape, sorted(whole_names, key=len, reverse=True)))
    return opening, [
        (name, _WAYS[heading])
        for heading, names in zip(parts[::2], parts[1::2], strict=True)
        for name in re.findall(rf"({known}|.+?)(?:, | and |$)", names)
    ]


def out_in(summary: str, name: str, whole_names: Collection[str]) -> Out:
    return dict(_read(summary, whole_names)[1]).get(name, "")


def amended(summary: str, name: str, out: Out, whole_names: Collection[str]) -> str:
    opening, people = _read(summary, whole_names)
    return _listing(opening, [(each, out if each == name else way) for each, way in people])
