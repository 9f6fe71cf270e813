"""Counts the ways to reach each sum. A list of weights stands for consecutive totals, lowest first."""

from itertools import accumulate
from math import comb
from operator import add, sub


def sum_of_fair(size: int, sides: int) -> list[int]:
    """The sum of fair dice, at one step per total however many dice there are.

    The weights are the coefficients of ((1 - x^sides) / (1 - x))^size, and differentiating that gives each from three
    earlier ones. They are symmetric, so only the lower half is worked out.
    """
    span = size * (sides - 1)
    ways = [0] * sides + [1]  # The zeros stand for totals below the lowest.
    for k in range(1, span // 2 + 1):
        ways.append(
            (
                (size + k - 1) * ways[-1]
                + (k - sides * (size + 1)) * ways[-sides]
                + (span + sides + 1 - k) * ways[-sides - 1]
            )
            // k
        )
    half = ways[sides:]
    return half + half[: (span + 1) // 2][::-1]


def sum_of_weighted(size: int, die: list[int]) -> list[int]:
    """The sum of like dice with any weights, by J. C. P. Miller's recurrence for a power of a polynomial."""
    if size == 1:
        return die
    steps = [(step, weight) for step, weight in enumerate(die) if step and weight]
    ways = [0] * len(die) + [die[0] ** size]
    for k in range(1, size * (len(die) - 1) + 1):
        ways.append(sum((step * (size + 1) - k) * weight * ways[-step] for step, weight in steps) // (k * die[0]))
    return ways[len(die) :]


def add_fair_die(ways: list[int], sides: int) -> list[int]:
    """Each new weight is the sum of a window of old ones, so it is the difference of two running sums."""
    running = list(accumulate(ways + [0] * (sides - 1)))
    return list(map(sub, running, [0] * sides + running))


def add_die(ways: list[int], die: list[int]) -> list[int]:
    if die.count(1) == len(die):
        return add_fair_die(ways, len(die))
    result = [0] * (len(ways) + len(die) - 1)
    for step, weight in enumerate(die):
        if weight:
            window = slice(step, step + len(ways))
            result[window] = map(add, result[window], [weight * way for way in ways])
    return result


def sum_of_highest(size: int, kept: int, die: list[int]) -> list[int]:
    """The sum of the `kept` highest of `size` like dice.

    Throws are grouped by the face of the lowest kept die. Some number of dice lie above that face, and only they
    vary the sum; the others show the face itself or, if they are dropped, something lower.
    """
    result = [0] * (kept * (len(die) - 1) + 1)
    below = 0
    for face, weight in enumerate(die):
        if weight:
            ways = _ways_for_the_rest(size, kept, weight, below)
            excess = ways[-1:]
            for above in reversed(range(kept - 1)):  # Horner's rule, adding one die above the face at a time.
                excess = [ways[above], *(add_die(excess, die[face + 1 :]) if face + 1 < len(die) else ())]
            window = slice(kept * face, kept * face + len(excess))
            result[window] = map(add, result[window], excess)
        below += weight
    return result


def _ways_for_the_rest(size: int, kept: int, weight: int, below: int) -> list[int]:
    """For 0 to kept - 1 dice above a face: the ways to pick them, and for the rest to make that face the last kept."""
    dropped = size - kept
    ways, too_many_below, result = (weight + below) ** dropped, below ** (dropped + 1), []
    for rest in range(dropped + 1, size + 1):
        ways = (weight + below) * ways - comb(rest - 1, dropped) * too_many_below
        too_many_below *= weight
        result.append(comb(size, rest) * ways)
    return result[::-1]
