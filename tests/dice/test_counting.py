from collections import Counter
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyteller_screen.dice.counting import add_die, sum_of_fair, sum_of_highest, sum_of_weighted

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
dice = st.lists(st.integers(0, 3), min_size=1, max_size=5).filter(lambda die: die[0] and die[-1])


def brute_force(thrown, score=sum):
    ways = Counter()
    for faces in product(*(range(len(die)) for die in thrown)):
        ways[score(faces)] += prod(die[face] for die, face in zip(thrown, faces, strict=True))
    return [ways[total] for total in range(max(ways) + 1)]


@pytest.mark.parametrize("sides", range(1, 7))
def test_fair_sums_equal_brute_force(sides):
    for size in range(6):
        assert sum_of_fair(size, sides) == brute_force([[1] * sides] * size)


@seeded
@given(st.integers(0, 4), dice)
def test_weighted_sums_equal_brute_force(size, die):
    assert sum_of_weighted(size, die) == brute_force([die] * size)


@seeded
@given(dice, dice)
def test_adding_a_die_equals_brute_force(first, second):
    assert add_die(first, second) == brute_force([first, second])


@seeded
@given(st.integers(1, 3), st.integers(1, 2), dice)
def test_keeping_the_highest_equals_brute_force(kept, dropped, die):
    expected = brute_force([die] * (kept + dropped), lambda faces: sum(sorted(faces)[dropped:]))
    assert sum_of_highest(kept + dropped, kept, die) == expected
