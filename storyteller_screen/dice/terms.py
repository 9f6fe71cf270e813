"""The parts that a dice expression is made of, and the totals that they can reach."""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from .errors import DiceError

FATE_FACES = range(-1, 2)
MAX_TOTAL = 10**15  # Totals are saved as 64-bit integers and plotted as floats; both are exact up to here.
CUT_OFF_ODDS = 10**9  # An exploding die is followed until one more explosion is this unlikely.

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Comparison(NamedTuple):
    """A test of a total or a face. `relation` is ">=", "<=" or "=", so the target itself always passes."""

    relation: str
    target: int

    def passes(self, total: int) -> bool:
        if self.relation == ">=":
            return total >= self.target
        return total <= self.target if self.relation == "<=" else total == self.target

    def __str__(self) -> str:
        return f"{'vs' if self.relation == '>=' else self.relation} {self.target}"


class Reroll(NamedTuple):
    when: Comparison
    once: bool


class Keep(NamedTuple):
    number: int
    highest: bool


class Pool(NamedTuple):
    """Like dice thrown together. Each is rerolled, then exploded; then the pool is kept from or counted."""

    size: int
    faces: range
    digits: int = 1  # d66 is two d6s read as digits.
    reroll: Reroll | None = None
    explodes: bool = False
    keep: Keep | None = None
    success: Comparison | None = None
    tag: str = ""

    @property
    def kept(self) -> int:
        return self.keep.number if self.keep else self.size

    @property
    def is_plain(self) -> bool:
        """Whether this is just a sum of dice with equally likely, consecutive faces."""
        return self.digits == 1 and not (self.reroll or self.explodes or self.keep or self.success)

    def throw_weights(self) -> dict[int, int]:
        """The weight of each value that one die can settle on after its rerolls, ascending."""
        values: Sequence[int] = self.faces
        for _ in range(self.digits - 1):
            values = [10 * value + face for value in values for face in self.faces]
        if self.reroll is None:
            return dict.fromkeys(values, 1)
        standing = dict.fromkeys((value for value in values if not self.reroll.when.passes(value)), 1)
        if not self.reroll.once or len(standing) == len(values):
            return standing
        rerolled = len(values) - len(standing)
        return {value: rerolled + len(values) * (value in standing) for value in values}

    def explosion_depth(self) -> int:
        """How many explosions of one die the odds follow."""
        if not self.explodes:
            return 0
        weights = self.throw_weights()
        exploding, total = weights[self.faces[-1]], sum(weights.values())
        depth = 1
        while exploding ** (depth + 1) * CUT_OFF_ODDS > total ** (depth + 1):
            depth += 1
        return depth

    def score(self, value: int) -> int:
        """What a settled throw adds to the total."""
        return int(self.success.passes(value)) if self.success else value

    def score_bounds(self) -> tuple[int, int]:
        """The least and the most that one die can add, explosions included."""
        scores = [self.score(value) for value in self.throw_weights()]
        return min(scores), max(scores) + scores[-1] * self.explosion_depth()


class Negation(NamedTuple):
    term: "Term"


class Operation(NamedTuple):
    symbol: str
    left: "Term"
    right: "Term"


Term: TypeAlias = int | Pool | Negation | Operation


def pools(term: Term) -> Iterator[Pool]:
    """Every pool, in the order typed."""
    match term:
        case Pool():
            yield term
        case Negation(inner):
            yield from pools(inner)
        case Operation(_, left, right):
            yield from pools(left)
            yield from pools(right)


def bounds(term: Term) -> tuple[int, int]:
    """The lowest and the highest total. Refuses a divisor that could be zero, and totals past the limit."""
    match term:
        case int():
            low = high = term
        case Pool():
            low, high = (term.kept * score for score in term.score_bounds())
        case Negation(inner):
            high, low = (-total for total in bounds(inner))
        case Operation(symbol, left, right):
            low, high = combine_bounds(symbol, bounds(left), bounds(right))
    if max(-low, high) > MAX_TOTAL:
        raise DiceError(f"That number is too large: totals stop at {MAX_TOTAL:,}.")
    return low, high


def combine_bounds(symbol: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    if symbol == "/" and right[0] <= 0 <= right[1]:
        raise DiceError(
            "Cannot divide by zero." if right == (0, 0) else "Cannot divide by a roll that reaches or crosses zero."
        )
    corners = [ARITHMETIC[symbol](a, b) for a in left for b in right]
    return min(corners), max(corners)
