"""Which way a text reads. Qt goes by its first letter, so an Arabic name would turn an English sentence round."""

import re

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"  # Hebrew, Arabic and their neighbours
_RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")
_BETWEEN = r"\s,.:;'’+\-"  # the words of a phrase
_MARKS = "\N{LEFT-TO-RIGHT MARK}", "\N{RIGHT-TO-LEFT MARK}"


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_RIGHT_TO_LEFT.search(text))


def reads_right_to_left(text: str) -> bool:
    """As most of its letters do, unless it is `directed`."""
    if text.startswith(_MARKS):
        return text[0] == _MARKS[True]
    if not has_right_to_left(text):
        return False
    letters = "".join(filter(str.isalpha, text))
    return 2 * len(_RIGHT_TO_LEFT.findall(letters)) > len(letters)


def phrases_against(text: str, right_to_left: bool) -> list[range]:
    """Where a text that reads that way has words that read the other way."""
    letter, between = (rf"[^\W{_LETTERS}]", _BETWEEN) if right_to_left else (f"[{_LETTERS}]", rf"0-9{_BETWEEN}")
    found = re.finditer(f"{letter}(?:[{between}]*{letter})*", text)
    return [range(*each.span()) for each in found if any(map(str.isalpha, each[0]))]


def directed(text: str, right_to_left: bool) -> str:
    """Between invisible marks, which give their direction to a part of a line, and to the spaces at its ends."""
    return _MARKS[right_to_left] + text + _MARKS[right_to_left]
