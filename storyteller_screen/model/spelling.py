"""Words as the search compares them: without case or accents, in either spelling, and with room for a typo."""

import re
from collections.abc import Sequence
from functools import lru_cache

from storyteller_screen.rules.words import folded

_WORD = re.compile(r"[^\W_]+")
_BRITISH = {
    r"(?<=\w{3})ou(?=r|$)": "o",
    r"(?<=[fct]en)c(?=e|$)": "s",
    r"(?<=\w{3}[iy])s(?=e|ing|at)": "z",
    r"oeu": "eu",
    r"(?<=\w{2}[tvb])re(?=s?$)": "er",
    r"(?<=\w{3}el)l(?=e|ing)": "",
    r"^grey": "gray",
}
_ANY_BRITISH = re.compile("|".join(f"({pattern})" for pattern in _BRITISH))
_AMERICAN = list(_BRITISH.values())
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
_SHORTEST_MISTYPED = 4
_MOST_CORRECTIONS = 12


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower()) if text.isascii() else _WORD.findall(" ".join(map(folded, text.split())))


@lru_cache(maxsize=65_536)
def american(word: str) -> str:
    """It is only ever tried beside the word as written, so a wrong guess costs nothing."""
    return _ANY_BRITISH.sub(lambda found: _AMERICAN[(found.lastindex or 1) - 1], word)


def singulars(word: str) -> list[str]:
    """What this word might be the plural of."""
    return [word.removesuffix(many) + one for many, one in _PLURALS if word.endswith(many) and len(word) > 3]


def corrections(word: str, known: Sequence[str]) -> list[str]:
    """The known words that are one slip of the fingers away, or two for a long word."""
    if len(word) < _SHORTEST_MISTYPED or not word.isalpha():
        return []
    from rapidfuzz import distance, process  # slow to import

    slips = 1 if len(word) < 8 else 2
    near = process.extract(word, known, scorer=distance.OSA.distance, score_cutoff=slips, limit=_MOST_CORRECTIONS)
    return [found for found, _, _ in near]
