"""Finding journal lines by their words.

Each line keeps its words, folded. The index lists the words of each stretch of lines, so a search reads only the
stretches that have them all. Unlike SQLite's own text index, its rows can carry checksums.
"""

import re
import sqlite3
import unicodedata
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from storyteller_screen.rules.words import folded
from storyteller_screen.storage.tables import LINE_WORDS

_STRETCH = 200  # lines
_MOST_WORDS = 100  # of a search; SQLite limits how many tests a query may have
# Letters that Unicode does not take apart into a plain letter and an accent, as people type them without that key.
_PLAIN = {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ŧ": "t", "ŋ": "n"}
_PLAIN |= {"\N{LATIN SMALL LETTER DOTLESS I}": "i"}
# Scripts that put no space between words, or none before a word's ending: Thai and Lao, Tibetan, Myanmar, Korean,
# Khmer, and Chinese and Japanese.
_UNSPACED = "\u0e00-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\ua4cf\uac00-\ud7ff\U00020000-\U0003ffff"
_WORD = f"([{_UNSPACED}]+)|([^ {_UNSPACED}]+)"  # slow to compile
_ASCII_WORD = re.compile("[a-z0-9]+")


class _Stretch(Struct):
    first: int
    last: int
    lines: int
    words: set[str]


def words_of(text: str) -> str:
    """As a line keeps them: each once, after a space."""
    return _spaced(dict.fromkeys(_words(text)))


def needles(query: str) -> list[str]:
    """What a line's words must all contain. A word is found by its beginning or, in an unspaced script, anywhere."""
    words = list(dict.fromkeys(_words(query)))[:_MOST_WORDS]
    return [word if re.match(f"[{_UNSPACED}]", word) else f" {word}" for word in words]


def index(connection: sqlite3.Connection, lines: Iterable[tuple[int, str]]) -> None:
    """Add these lines, each an id and its words."""
    touched: dict[int, _Stretch] = {}
    stretch = None
    for id_, words in sorted(lines):
        if stretch is None or id_ > stretch.last:
            stored = _stretch_before(connection, id_)
            if stored and (stretch is None or stored.first > stretch.first):
                stretch = stored
        if stretch is None or (id_ > stretch.last and stretch.lines >= _STRETCH):
            stretch = _Stretch(id_, id_, 0, set())
        stretch.last, stretch.lines = max(stretch.last, id_), stretch.lines + 1
        stretch.words.update(words.split())
        touched[stretch.first] = stretch
    LINE_WORDS.put(connection, [(s.first, s.last, s.lines, _spaced(sorted(s.words))) for s in touched.values()])


def _stretch_before(connection: sqlite3.Connection, id_: int) -> _Stretch | None:
    query = "SELECT first, last, line_count, vocabulary FROM line_words WHERE first <= ? ORDER BY first DESC LIMIT 1"
    row = connection.execute(query, (id_,)).fetchone()
    return _Stretch(row[0], row[1], row[2], set(row[3].split())) if row else None


def _spaced(words: Iterable[str]) -> str:
    return "".join(f" {word}" for word in words)


def _words(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    # Folding takes Korean syllables apart, so a word is found while its last syllable is still being typed.
    return [unspaced or word for unspaced, word in re.findall(_WORD, "".join(map(_searched_as, text)))]


@cache
def _searched_as(character: str) -> str:
    """A space if it is no part of a word. The vowel signs of Indian scripts are marks, and belong to theirs."""
    letters = (_PLAIN.get(letter, letter) for letter in folded(character).lower())
    return "".join(letter if unicodedata.category(letter[0])[0] in "LNM" else " " for letter in letters)
