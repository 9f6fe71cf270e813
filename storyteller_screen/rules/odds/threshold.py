"""The fast road for procedures that accumulate to a threshold. A property test holds it equal to the general one."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import accumulate, groupby
from math import comb, gcd, prod
from operator import add, sub
from typing import NamedTuple

from storyteller_screen.rules.procedure import RestOfRace

_PRECISION = 64  # bits


class Attempt(NamedTuple):
    gains: dict[int, int]  # weight by gain; every gain is 1 or more
    failing: int

    @property
    def out_of(self) -> int:
        return sum(self.gains.values()) + self.failing

    def in_lowest_terms(self) -> "Attempt":
        common = gcd(self.failing, *self.gains.values())
        return Attempt({gain: weight // common for gain, weight in self.gains.items()}, self.failing // common)


class Wins(NamedTuple):
    weight: int
    out_of: int
    by_try: Callable[[], list[float]]  # the chance of winning on exactly the first, second, … try


def wins_of(race: RestOfRace, attempts: Sequence[Attempt], tick: Callable[[], None]) -> Wins:
    """The race must limit tries or failures."""
    attempts = [each.in_lowest_terms() for each in attempts]
    most = race.tries if race.tries is not None else race.needed + (race.failures or 0)
    failures = min(most, race.failures) if race.failures is not None else most
    if len(set(map(repr, attempts))) == 1:
        wins = _one_roller(attempts[0], race.needed, most, failures, tick)
    elif race.tries is not None:
        wins = _in_turn(attempts, race.needed, most, failures, tick)
    else:
        by_try = cache(partial(_roughly_in_turn, attempts, race.needed, failures, tick))
        return Wins(*_from_the_end(attempts, race.needed, failures, tick), by_try)
    out_of = 1
    for index in reversed(range(len(wins))):
        wins[index] *= out_of
        out_of *= attempts[index % len(attempts)].out_of
    return Wins(sum(wins), out_of, lambda: [won / out_of for won in wins])


def _capped(attempt: Attempt, needed: int) -> Counter[int]:
    """Its gains, none of them more than is needed."""
    gains = Counter[int]()
    for gain, weight in attempt.gains.items():
        gains[min(gain, needed)] += weight
    return gains


def _from_the_end(attempts: Sequence[Attempt], needed: int, failures: int, tick: Callable[[], None]) -> tuple[int, int]:
    """With no limit on tries, all that counts is what is missing, the failures to spare and whose turn it is."""
    gains = [_capped(each, needed) for each in attempts]
    longest = needed // min((gain for each in gains for gain in each), default=needed) + 1 + failures
    whole = prod(each.out_of for each in attempts) ** (longest // len(attempts) + 1)  # so every division is exact
    # Applied to running sums, only the changes of weight count, and one die has two.
    changes = [[(-g, each[g] - each[g - 1]) for g in range(1, needed + 2) if each[g] != each[g - 1]] for each in gains]
    after_failing = [[0] * needed for _ in attempts]
    for _ in range(failures + 1):
        tick()
        values: list[list[int]] = [[] for _ in attempts]
        sums = [list(accumulate([whole] * needed, initial=0)) for _ in attempts]  # so far, of races that are won
        turns = [
            (each.failing, each.out_of, changes[n], sums[following], after_failing[following], values[n], sums[n])
            for n, each in enumerate(attempts)
            for following in [(n + 1) % len(attempts)]
        ]
        for missing in range(needed):
            end = needed + 1 + missing
            for failing, out_of, steps, next_sums, failed, own, own_sums in turns:
                total = failing * failed[missing]
                for back, change in steps:
                    total += change * next_sums[end + back]
                own.append(total := total // out_of)
                own_sums.append(own_sums[-1] + total)
        after_failing = values
    return after_failing[0][-1], whole


def _roughly_in_turn(attempts: Sequence[Attempt], needed: int, failures: int, tick: Callable[[], None]) -> list[float]:
    """For how long it takes. One long integer holds a layer's weights by progress, so one product is one success."""
    gains = [_capped(each, needed) for each in attempts]
    least = min((gain for each in gains for gain in each), default=needed)
    width = _PRECISION + max(each.out_of for each in attempts).bit_length()
    packed = [sum(weight << (gain - least) * width for gain, weight in each.items()) for each in gains]
    full = (1 << width) - 1
    ones = ((1 << width * needed) - 1) // full
    whole, wins = 1 << _PRECISION - 1, list[float]()
    layers = {0: whole}  # by failures; each begins at the least progress that its successes can have made
    while layers:
        tick()
        turn, after, won = len(wins) % len(attempts), Counter[int](), 0
        for failed, layer in layers.items():
            gained, room = layer * packed[turn], max(needed - (len(wins) - failed + 1) * least, 0) * width
            won += (reached := gained >> room)
            after[failed] += gained - (reached << room) if reached else gained
            if failed < failures:
                after[failed + 1] += layer * attempts[turn].failing
        whole *= attempts[turn].out_of
        wins.append(won % full / whole)  # the remainder adds the weights up
        spare = whole.bit_length() - _PRECISION
        whole, mask = whole >> spare, ones * (full >> spare)
        layers = {failed: rounded for failed, layer in after.items() if (rounded := layer >> spare & mask)}
    return wins


def _one_roller(attempt: Attempt, needed: int, most: int, failures: int, tick: Callable[[], None]) -> list[int]:
    """Failures can fall anywhere among the successes, so the two are counted apart."""
    wins: list[int] = []
    short = [1]
    for successes in range(1, most + 1):
        tick()
        short, reached = _gain(short, attempt.gains, needed)
        if reached:
            last = min(failures, most - successes)
            wins.extend([0] * (successes + last - len(wins)))
            for failed in range(last + 1):
                wins[successes + failed - 1] += reached * comb(successes + failed - 1, failed) * attempt.failing**failed
        if not any(short):
            break
    return wins


def _in_turn(attempts: Sequence[Attempt], needed: int, most: int, failures: int, tick: Callable[[], None]) -> list[int]:
    wins: list[int] = []
    by_failures = {0: [1]}
    while by_failures and len(wins) < most:
        attempt = attempts[len(wins) % len(attempts)]
        after: dict[int, list[int]] = {}
        wins.append(0)
        for failed, short in by_failures.items():
            tick()
            gained, reached = _gain(short, attempt.gains, needed)
            wins[-1] += reached
            _merge(after, failed, gained)
            if failed < failures:
                _merge(after, failed + 1, [weight * attempt.failing for weight in short])
        by_failures = after
    return wins


def _merge(layers: dict[int, list[int]], failed: int, weights: list[int]) -> None:
    if any(weights):
        shorter, longer = sorted((layers.get(failed, []), weights), key=len)
        layers[failed] = [*map(add, shorter, longer), *longer[len(shorter) :]]


def _gain(short: list[int], gains: dict[int, int], needed: int) -> tuple[list[int], int]:
    """One success, applied to weights by progress: those still short of the goal, and the weight that reached it."""
    size = min(needed, len(short) + max(gains, default=0))
    after = [0] * size
    sums = [0, *accumulate(short)]
    sums += [sums[-1]] * (size - len(short))
    # A run of equally likely gains, as one die gives, is a sliding sum.
    for (_, weight), run in groupby(enumerate(sorted(gains)), lambda each: (each[1] - each[0], gains[each[1]])):
        span = [gain for _, gain in run]
        if (first := span[0]) < size:
            window = map(sub, sums[1:], [0] * len(span) + sums[1:])
            after[first:] = map(add, after[first:], map(weight.__mul__, window))
    return after, sums[-1] * sum(gains.values()) - sum(after)
