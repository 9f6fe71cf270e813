"""Whether conditions have made a roll better or worse, which the color of its dice shows."""

import re
from fractions import Fraction
from functools import lru_cache

from storyteller_screen import dice
from storyteller_screen.rules.boards import Tone

_FORMULA = re.compile(r"(?P<thrown>.*?)(?: \((?P<rating>-?\d+)\))?", re.DOTALL)
_MOST_DICE, _WIDEST = 20, 200  # beyond which the exact average would hold up the window


@lru_cache(maxsize=256)
def dice_tone(now: str, usual: str, *, low_wins: bool) -> Tone:
    """Of two formulas, such as "2d8 +5", "1d100 (45)" or "fails". The one with the better average is the better."""
    if now == usual:
        return "accent"
    if now == "fails":
        return "bad"
    try:
        gain = _worth(now, low_wins) - _worth(usual, low_wins)
    except dice.DiceError:
        return "accent"
    return "good" if gain > 0 else "bad" if gain < 0 else "accent"


def _worth(formula: str, low_wins: bool) -> Fraction:
    parts = _FORMULA.fullmatch(formula)
    assert parts
    thrown = dice.parse(parts["thrown"])
    is_small = len(thrown.dice) <= _MOST_DICE and thrown.maximum - thrown.minimum <= _WIDEST
    average = dice.distribution(thrown).mean if is_small else Fraction(thrown.minimum + thrown.maximum, 2)
    return int(parts["rating"] or 0) + (-average if low_wins else average)
