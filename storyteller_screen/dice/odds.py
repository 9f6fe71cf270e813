"""Exact distributions, in whole numbers."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from .counting import add_fair_die, sum_of_fair, sum_of_highest, sum_of_weighted
from .estimate import adds_die_by_die, check_affordable
from .expression import Expression
from .terms import ARITHMETIC, Negation, Operation, Pool, Term, pools
from .wording import die_name


class Distribution(NamedTuple):
    """Each possible total, ascending, has the chance weight / denominator. Results are shared: leave `weights` be."""

    weights: dict[int, int]
    denominator: int
    note: str

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * weight for total, weight in self.weights.items()), self.denominator)

    def chance(self, predicate: Callable[[int], bool]) -> Fraction:
        return Fraction(sum(weight for total, weight in self.weights.items() if predicate(total)), self.denominator)

    def at_least(self, target: int) -> Fraction:
        return self.chance(lambda total: total >= target)


def distribution(expression: Expression) -> Distribution:
    """The exact odds of every total, or a TooLargeError at once if they would take more than a few seconds."""
    return _distribution(expression.term)


@lru_cache(maxsize=128)
def _distribution(term: Term) -> Distribution:
    check_affordable(term)
    weights = _weights(term)
    return Distribution(weights, sum(weights.values()), _cut_off_note(term))


def _cut_off_note(term: Term) -> str:
    depths = dict.fromkeys(
        f"{pool.explosion_depth()} explosions of a {die_name(pool.faces)}" for pool in pools(term) if pool.explodes
    )
    return f"The odds are cut off after {' and '.join(depths)}." if depths else ""


def _weights(term: Term) -> dict[int, int]:
    match term:
        case int():
            return {term: 1}
        case Pool():
            return _pool_weights(term)
        case Negation(inner):
            return {-total: weight for total, weight in reversed(_weights(inner).items())}
        case Operation(symbol, left, right):
            first = _weights(left)
            if isinstance(right, Pool) and adds_die_by_die(symbol, max(first) - min(first) + 1, len(first), right):
                return _add_plain_pool(first, symbol, right)
            return _pair_up(first, ARITHMETIC[symbol], _weights(right))


def _pair_up(left: dict[int, int], combine: Callable[[int, int], int], right: dict[int, int]) -> dict[int, int]:
    result: dict[int, int] = defaultdict(int)
    for second, second_weight in right.items():
        for first, first_weight in left.items():
            result[combine(first, second)] += first_weight * second_weight
    return {total: result[total] for total in sorted(result)}


def _add_plain_pool(weights: dict[int, int], symbol: str, pool: Pool) -> dict[int, int]:
    ways = _as_list(weights)
    for _ in range(pool.size):
        ways = add_fair_die(ways, len(pool.faces))
    lowest_face = pool.faces[0] if symbol == "+" else -pool.faces[-1]
    return _as_dict(min(weights) + pool.size * lowest_face, ways)


def _pool_weights(pool: Pool) -> dict[int, int]:
    if pool.is_plain:
        return _as_dict(pool.size * pool.faces[0], sum_of_fair(pool.size, len(pool.faces)))
    scores = _die_weights(pool)
    die = _as_list(scores)
    if pool.keep is None:
        ways = sum_of_weighted(pool.size, die)
    elif pool.keep.highest:
        ways = sum_of_highest(pool.size, pool.kept, die)
    else:
        ways = sum_of_highest(pool.size, pool.kept, die[::-1])[::-1]
    return _as_dict(pool.kept * min(scores), ways)


def _die_weights(pool: Pool) -> dict[int, int]:
    """The weight of each score of one die. At the cut-off, the highest face counts but does not explode."""
    throw, depth, top = pool.throw_weights(), pool.explosion_depth(), pool.faces[-1]
    denominator = sum(throw.values())
    scores: dict[int, int] = defaultdict(int)
    for explosions in range(depth + 1):
        scale = throw.get(top, 1) ** explosions * denominator ** (depth - explosions)
        for value, weight in throw.items():
            if value != top or explosions == depth:
                scores[explosions * pool.score(top) + pool.score(value)] += weight * scale
    return scores


def _as_list(weights: dict[int, int]) -> list[int]:
    return [weights.get(total, 0) for total in range(min(weights), max(weights) + 1)]


def _as_dict(lowest: int, ways: list[int]) -> dict[int, int]:
    return {total: weight for total, weight in enumerate(ways, lowest) if weight}
