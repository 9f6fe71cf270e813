"""What if one field of a setup were different? The odds across its values, and the value nearest a wanted chance."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.rules.drafts import Draft
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Number, Setup
from storyteller_screen.rules.house import House
from storyteller_screen.rules.odds.solver import Odds, Position, Watch, expected_damage, odds
from storyteller_screen.rules.procedure import AnyProcedure
from storyteller_screen.rules.words import decimal, number

with on_first_use():
    from storyteller_screen.rules.setups.places import Place, every, every_field

MOST_POINTS = 41
SUCCESS, DAMAGE = "*success", "*damage"  # the measures that are not one outcome
_REACH = 10  # to each side of the present value, at least


class Knob(Struct, frozen=True, eq=False):
    """A number or a choice that can be varied. Among rows, it is a whole column.

    Its settings are whole numbers: a choice's are the places of its options.
    """

    key: str
    label: str
    field: Number | Choice

    @property
    def limits(self) -> tuple[int, int]:
        field = self.field
        return (field.low, field.high) if isinstance(field, Number) else (0, len(field.options) - 1)

    def words(self, setting: int) -> str:
        if isinstance(self.field, Choice):
            return list(self.field.options.values())[setting]
        return " · ".join(filter(None, (number(setting), self.field.named.get(setting))))

    def _places(self, setup: Setup, draft: Draft) -> list[Place]:
        return [place for place in every_field(setup, draft) if _key(place) == self.key]

    def is_open(self, outermost: Sequence[Place]) -> bool:
        """It can still be changed in a run with these places."""
        return all(place.is_open for place in every(outermost) if _key(place) == self.key)

    def settings_in(self, setup: Setup) -> list[int]:
        """None for a blank, and several for a column whose rows differ."""
        values = {place.value for place in self._places(setup, {})} - {None}
        return sorted(map(list(self.field.options).index, values) if isinstance(self.field, Choice) else values)

    def turned(self, draft: Draft, setup: Setup, setting: int) -> Draft:
        """The draft of `setup` with this setting typed in, so that whatever is filled from it follows."""
        value = list(self.field.options)[setting] if isinstance(self.field, Choice) else setting
        for row in range(len(self._places(setup, draft))):
            draft = self._places(setup, draft)[row].with_value(value)
        return draft

    def usual_range(self, setup: Setup) -> tuple[int, int]:
        """All of a short range. Otherwise, what lies around the present value."""
        low, high = self.limits
        if high - low < MOST_POINTS or isinstance(self.field, Choice):
            return low, high
        present = self.settings_in(setup) or [min(max(0, low + _REACH), high)]
        reach = max(_REACH, abs(present[-1]) // 2)
        return max(low, present[0] - reach), min(high, present[-1] + reach)


def _key(place: Place) -> str:
    """Its flat name or, among plain rows, theirs and its own."""
    owner = place.owner
    if owner is None:
        return place.slot.name
    nested = owner.slot.nested
    return nested.flat(place.slot.name) if nested.has_flat_names else f"{owner.slot.name}.{place.slot.name}"


def _label(place: Place) -> str:
    owner, label = place.owner, place.slot.field.label
    if owner is None:
        return label
    return f"{owner.slot.field.label}: {label}" + (", for all" if len(owner.members) > 1 else "")


def knobs(setup: Setup, house: House) -> dict[str, Knob]:
    """Those that are in play, by key: numbers first, then choices."""
    found = {}
    for place in every_field(setup, {}):
        if isinstance(field := place.slot.field, Number | Choice) and place.applies(house):
            found[_key(place)] = Knob(_key(place), _label(place), field)
    return dict(sorted(found.items(), key=lambda entry: isinstance(entry[1].field, Choice)))


def first_knob(procedure: AnyProcedure, offered: Mapping[str, Knob]) -> str:
    """The difficulty, if that is in play. If not, a bonus, which is known by being allowed below zero."""
    bonuses = (key for key, knob in offered.items() if knob.limits[0] < 0)
    return procedure.difficulty if procedure.difficulty in offered else next(bonuses, "")


def measures(procedure: AnyProcedure, setup: Setup) -> dict[str, str]:
    """What can be plotted, with its label."""
    outcomes = procedure.outcomes_of(setup)
    several_good = sum(outcome.tone == "good" for outcome in outcomes) > 1
    found = {SUCCESS: "Any success"} if several_good else {}
    found |= {each.id: each.label for each in sorted(outcomes, key=lambda each: each.tone != "good")}
    return found | ({DAMAGE: "Expected damage"} if procedure.damage else {})


def spread(low: int, high: int, present: Sequence[int] = ()) -> list[int]:
    """The settings to plot: every one, or evenly spaced ones with both ends and the present one."""
    stride = (high - low) // MOST_POINTS + 1
    return sorted({*range(low, high, stride), high, *(each for each in present if low <= each <= high)})


class Point(Struct, frozen=True):
    """The odds at one setting, or why it has none."""

    odds: Odds | None = None
    damage: Fraction | None = None
    trouble: str = ""

    def figure(self, measure: str) -> Fraction | None:
        if self.odds is None or measure == DAMAGE:
            return self.damage
        return self.odds.success if measure == SUCCESS else self.odds.chances.get(measure, Fraction(0))


def point(position: Position, with_damage: bool, watch: Watch | None = None) -> Point:
    return Point(odds(position, watch), expected_damage(position, watch) if with_damage else None)


def next_to_try(figures: Mapping[int, Fraction | None], wanted: Fraction, limits: tuple[int, int]) -> int | None:
    """A setting that may be nearer to the wanted chance than any tried so far. None ends the search.

    Where the chance crosses the wanted one between two settings, the gap is halved. Where it never does, the search
    doubles outward from whichever end is as near as any.
    """
    errors = {setting: figure - wanted for setting, figure in sorted(figures.items()) if figure is not None}
    if not errors or 0 in errors.values():
        return None
    crossings = [(left, right) for left, right in pairwise(errors) if errors[left] * errors[right] < 0]
    if crossings:
        return next((middle for ends in crossings if (middle := sum(ends) // 2) not in figures), None)
    least, first, last = min(map(abs, errors.values())), min(figures), max(figures)
    reach = max(last - first, 1)
    for end, beyond in ((first, max(first - reach, limits[0])), (last, min(last + reach, limits[1]))):
        if end in errors and abs(errors[end]) == least and beyond != end:
            return beyond
    return None


def nearest(figures: Mapping[int, Fraction | None], wanted: Fraction, present: int) -> int | None:
    """Of two that are as near, the one that changes least."""
    ranked = [(abs(figure - wanted), abs(at - present), at) for at, figure in figures.items() if figure is not None]
    return min(ranked)[2] if ranked else None


def read_chance(text: str) -> Fraction:
    """A percentage such as "70", "70%" or "2,5 %"."""
    found = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,6})?)[.,]?\s*%?", text.strip())
    if not found or (chance := Fraction(found[1].replace(",", ".")) / 100) > 1:
        raise Refusal("Type a percentage from 0 to 100.")
    return chance


def exactly(value: Fraction, *, chance: bool = True) -> str:
    """The fraction while that is short enough to read, and otherwise enough digits to tell it from 0% and 100%."""
    if value.denominator == 1:
        return f"exactly {value * 100}%" if chance else f"exactly {value}"
    if chance and (rare := min(value, 1 - value)) < Fraction(1, 10**6):
        return _one_in(1 / rare) if rare == value else f"all but {_one_in(1 / rare)}"
    shown = value * 100 if chance else value
    digits = f"{'' if (shown * 10**4).denominator == 1 else 'about '}{decimal(shown, 4)}{'%' if chance else ''}"
    return f"{value}, or {digits}" if value.denominator < 10**12 else digits


def _one_in(times: Fraction) -> str:
    if times >= 10**15:
        return f"about 1 in {Decimal(round(times)):.2e}".replace("e+", " × 10^")
    return f"{'' if times.denominator == 1 else 'about '}1 in {round(times):,}"
