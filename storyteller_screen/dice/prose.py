"""Finds the dice in running text."""

import re

from .errors import DiceError
from .parser import NUMBER, parse
from .pool_parser import RELATION

# Stricter than the parser: in prose a space ends the dice unless a sign and a number follow it.
# An exclamation mark that could end a sentence, as in "You take 2d6!", is read as punctuation.
_MODIFIER = rf"!(?=[-−+*×/\w,.;)]| +(?-i:[-−+*×/a-z]))|[kd][hl]?[0-9]*|(?:r[or]|cs)(?:{RELATION})?[0-9]+"
_DICE = rf"(?:[0-9]*d(?:[0-9]++|%)|[0-9]+df|(?-i:dF))(?:{_MODIFIER})*+"
# A number that runs on is not part of the roll: "1d6 - 10% of it", "1d6 + 2nd", "1d6 x 1.5".
_OPERAND = rf"(?:{_DICE}|(?:{NUMBER})(?![%.,][0-9]|%))"
# A slash between dice offers a choice, as in "1d8/1d10", so only a number can be a divisor.
_STEP = rf"(?:[ \xa0]*[-−–+*×x][ \xa0]*{_OPERAND}|(?:/| / )[0-9]+)"
_SUM = rf"(?:[0-9]+[ \xa0]*[+*×][ \xa0]*|[0-9]+[-−x]|[0-9]+ − )?{_DICE}{_STEP}*"
_IN_PROSE = (
    r"\[\[[^\[\]\n]+\]\]"
    rf"|(?<!\w)(?<![0-9][.,])(?:(?<![^\s(\[|:*])[-−–])?(\()?{_SUM}(?(1)\){_STEP}+)(?!\w)"
)


def find_dice(text: str, *, literal: bool = False) -> list[tuple[int, int, str]]:
    """The start, the end and the tidy notation of each dice expression in a text."""
    found = []
    for match in re.finditer(_IN_PROSE, text, re.IGNORECASE):
        try:
            expression = parse(match[0], literal=literal)
        except DiceError:
            continue
        if expression.dice:
            found.append((match.start(), match.end(), expression.notation))
    return found
