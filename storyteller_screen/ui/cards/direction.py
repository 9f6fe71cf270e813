"""Which way a text reads. Qt goes by its first letter, so an Arabic name would turn an English sentence round."""

import re

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")  # Hebrew, Arabic and their neighbours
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


def directed(text: str, right_to_left: bool) -> str:
    """Between invisible marks, which give their direction to a part of a line, and to the spaces at its ends."""
    return _MARKS[right_to_left] + text + _MARKS[right_to_left]
