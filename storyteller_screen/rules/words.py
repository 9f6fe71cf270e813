"""How numbers, chances and names are written and read."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import cycle, islice

from storyteller_screen.rules.errors import Refusal


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{number(amount)} {noun if amount == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else "".join(names)


def pool_after(now: int | None, gain: int, full: int) -> str:
    """Such as "14 → 23 of 45"."""
    if now is None:
        return "–"
    after = min(now + gain, full)
    return f"{now} → {after} of {full}" if after > now else f"{now} of {full}"


def runs_of(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """Rising numbers as the first and last of each unbroken run."""
    runs: list[tuple[int, int]] = []
    for each in numbers:
        if runs and runs[-1][1] == each - 1:
            runs[-1] = (runs[-1][0], each)
        else:
            runs.append((each, each))
    return runs


def faces_giving(result: object, by_face: Mapping[int, object]) -> str:
    """The faces of a die that give this result, written as "3–10, 13–20"."""
    runs = runs_of(face for face, gives in by_face.items() if gives == result)
    return ", ".join(f"{low}–{high}" if low < high else str(low) for low, high in runs) or "–"


def decimal(value: Fraction, places: int = 2) -> str:
    """Rounded, without trailing zeros."""
    text = f"{Decimal(round(value * 10**places)).scaleb(-places):f}"
    return text.rstrip("0").rstrip(".").replace("-", "−")


def percent(chance: Fraction) -> str:
    """Only an impossible or a certain thing reads 0% or 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    if chance < Fraction(1, 100):
        return "<1%"
    if chance > Fraction(99, 100):
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def percents(chances: Sequence[Fraction]) -> list[str]:
    """Of chances that make a whole, rounded so that the figures add up to 100. "<1%" counts as 0, and ">99%" as 100."""
    words = [percent(chance) for chance in chances]
    whole = {
        place: int(each * 100) for place, each in enumerate(chances) if Fraction(1, 100) <= each <= Fraction(99, 100)
    }
    if whole and sum(chances) == 1:
        nearest = sorted(whole, key=lambda place: whole[place] - chances[place] * 100)
        for place in islice(cycle(nearest), 100 - sum(whole.values())):
            whole[place] += 1
    else:
        whole = {}
    return [f"{min(whole[place], 99)}%" if place in whole else word for place, word in enumerate(words)]


def read_number(text: str) -> int:
    """A whole number as people type it: "+3", "−2", " 7 "."""
    tidy = re.sub(r"\s", "", text).replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", tidy):
        raise Refusal(f"“{text.strip()[:40]}” is not a whole number.")
    return int(tidy)


def folded(text: str) -> str:
    """Text without case or accents, for comparing names."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def name_key(name: str) -> str:
    """Names are the same whatever their letter case, accents and spacing."""
    return " ".join(folded(name).split())
