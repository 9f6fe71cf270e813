"""Guesses how long exact odds would take, so that hopeless ones are refused before any work is done.

The constants are seconds, fitted to timings of `counting` and `odds` on one core of a small aarch64 server.
"""

from math import log2
from typing import NamedTuple

from .errors import TooLargeError
from .terms import Negation, Operation, Pool, Term, combine_bounds

MAX_SECONDS = 5
MAX_BITS = 14_000  # Python refuses to print an integer of more than 4,300 digits.


class Estimate(NamedTuple):
    low: int
    high: int
    outcomes: int
    bits: float  # The length of the denominator.
    seconds: float

    @property
    def span(self) -> int:
        return self.high - self.low + 1


def check_affordable(term: Term) -> None:
    cost = estimate(term)
    if cost.bits > MAX_BITS or cost.seconds + seconds_to_print(cost) > MAX_SECONDS:
        raise TooLargeError("The exact odds are too large to work out: use fewer or smaller dice.")


def seconds_to_print(cost: Estimate) -> float:
    """Reducing every chance to its lowest terms and writing it out, which often takes longer than finding it."""
    return cost.outcomes * (4e-6 + 5e-9 * cost.bits + 3e-12 * cost.bits**2)


def estimate(term: Term) -> Estimate:
    match term:
        case int():
            return Estimate(term, term, 1, 0, 0)
        case Pool():
            return _estimate_pool(term)
        case Negation(inner):
            cost = estimate(inner)
            return cost._replace(low=-cost.high, high=-cost.low, seconds=cost.seconds + cost.outcomes * 2e-7)
        case Operation():
            return _estimate_operation(term)


def adds_die_by_die(symbol: str, left_span: int, left_outcomes: int, right: Pool) -> bool:
    """Whether adding a pool one die at a time is possible, and beats pairing every total with every other."""
    if symbol not in "+-" or not right.is_plain:
        return False
    right_span = right.size * (len(right.faces) - 1) + 1
    return right.size * (left_span + right_span) < left_outcomes * right_span


def _estimate_operation(term: Operation) -> Estimate:
    left, right = estimate(term.left), estimate(term.right)
    low, high = combine_bounds(term.symbol, (left.low, left.high), (right.low, right.high))
    pairs, bits = left.outcomes * right.outcomes, left.bits + right.bits
    outcomes = min(pairs, high - low + 1)
    if isinstance(term.right, Pool) and adds_die_by_die(term.symbol, left.span, left.outcomes, term.right):
        seconds = term.right.size * (left.span + right.span / 2) * _window_step(bits) + outcomes * 2e-7
    else:
        seconds = right.seconds + pairs * _product_step(left.bits, right.bits) + outcomes * 5e-7
    return Estimate(low, high, outcomes, bits, left.seconds + seconds)


def _estimate_pool(pool: Pool) -> Estimate:
    least, most = pool.score_bounds()
    throw, throws = pool.throw_weights(), pool.explosion_depth() + 1
    width = most - least + 1
    faces = min(width, len(throw) * throws)
    die_bits = log2(sum(throw.values())) * throws
    bits, span = pool.size * die_bits, pool.kept * (width - 1) + 1
    seconds = span * (6e-7 + 4e-10 * bits) + len(throw) * throws * 4e-7
    if pool.keep:
        steps = faces * (pool.kept - 1) * span / 4
        if faces == width == sum(throw.values()):
            seconds += steps * _window_step(bits)
        else:
            seconds += faces * (pool.kept - 1) * (span - width + 4) * faces / 6 * _product_step(bits, die_bits)
        seconds += faces * (width * 2e-8 * (pool.kept - 1) + (pool.kept + 2) * 3 * _product_step(bits, bits / 4))
    elif not pool.is_plain and pool.size > 1:
        seconds += span * faces * _product_step(bits, die_bits)
    return Estimate(pool.kept * least, pool.kept * most, span, bits, seconds)


def _window_step(bits: float) -> float:
    return 7e-8 + 8e-11 * bits


def _product_step(bits: float, other_bits: float) -> float:
    return 1.4e-7 + 6e-11 * (bits + other_bits) + 6e-13 * bits * other_bits
