import operator
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyteller_screen.dice import TooLargeError, distribution, parse
from storyteller_screen.dice.estimate import check_affordable

seeded = settings(derandomize=True, deadline=None, max_examples=80, database=None)
sizes = st.integers(1, 5)


def assert_equals_icepool(text, oracle):
    expression = parse(text)
    odds = distribution(expression)
    assert [(total, Fraction(weight, odds.denominator)) for total, weight in odds.weights.items()] == [
        (total, Fraction(weight, oracle.denominator())) for total, weight in oracle.items() if weight
    ]
    assert odds.mean == oracle.mean()
    assert (expression.minimum, expression.maximum) == (min(odds.weights), max(odds.weights))


@st.composite
def pools(draw):
    """Notation, and the same dice built in icepool."""
    size, sides = draw(sizes), draw(st.integers(3, 8))
    number = draw(st.integers(1, size))
    name, die = draw(
        st.sampled_from(
            [
                (f"d{sides}", icepool.d(sides)),
                (f"d{sides}ro<3", icepool.d(sides).reroll([1, 2], depth=1)),
                (f"d{sides}rr2", icepool.d(sides).reroll([2], depth="inf")),
                ("dF", icepool.Die([-1, 0, 1])),
            ]
        )
    )
    modifier, build = draw(
        st.sampled_from(
            [
                ("", lambda: size @ die),
                (f"kh{number}", lambda: die.highest(size, number)),
                (f"kl{number}", lambda: die.lowest(size, number)),
                (f"dh{number - 1}", lambda: die.lowest(size, size - number + 1)),
                (f"cs>={number}", lambda: size @ die.map(lambda face: int(face >= number))),
            ]
        )
    )
    return f"{size}{name}{modifier}", build()


@seeded
@given(pools())
def test_pools_equal_icepool(pool):
    assert_equals_icepool(*pool)


@seeded
@given(pools(), st.sampled_from([("+", operator.add), ("-", operator.sub), ("*", operator.mul)]), pools(), sizes)
def test_arithmetic_equals_icepool(left, operation, right, sides):
    symbol, combine = operation
    assert_equals_icepool(
        f"-({left[0]} {symbol} {right[0]}) / 1d{sides}", -combine(left[1], right[1]) // icepool.d(sides)
    )


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("7", lambda: icepool.Die([7])),
        ("60d20", lambda: 60 @ icepool.d20),
        ("3d8*2 - 4d6 + 3dF", lambda: (3 @ icepool.d8) * 2 - 4 @ icepool.d6 + 3 @ icepool.Die([-1, 0, 1])),
        ("12d10kh5", lambda: icepool.d10.highest(12, 5)),
        ("2d66kh", lambda: (icepool.d6 * 10 + icepool.d6).highest(2)),
        ("d666", lambda: icepool.d6 * 100 + icepool.d6 * 10 + icepool.d6),
        ("3d6!", lambda: 3 @ icepool.d6.explode(depth=11)),
        ("3d10!kh2", lambda: icepool.d10.explode(depth=8).highest(3, 2)),
        ("1d11rr1!", lambda: icepool.Die(range(2, 12)).explode(depth=8)),
        ("3d10!cs>=10", lambda: 3 @ icepool.Die([0] * 9 + [1]).explode(depth=8)),
    ],
)
def test_larger_and_stranger_rolls_equal_icepool(text, oracle):
    assert_equals_icepool(text, oracle())


def test_chances_are_exact_fractions():
    odds = distribution(parse("2d6"))
    assert odds.at_least(10) == Fraction(6, 36)
    assert odds.chance(lambda total: total in (7, 11)) == Fraction(8, 36)


def test_only_exploding_dice_state_a_cut_off():
    # 6**12 is the first power of 6 to reach a billion, and the twelfth throw follows the eleventh explosion.
    assert distribution(parse("1d6!")).note == "The odds are cut off after 11 explosions of a d6."
    assert distribution(parse("1d6rr1")).note == ""


@pytest.mark.parametrize("text", ["1000d10000", "1000d100", "1000d6!", "1d10000*1d10000", "500d100kh250", "9d10000!"])
def test_hopeless_odds_are_refused(text):
    with pytest.raises(TooLargeError, match="too large"):
        distribution(parse(text))


@pytest.mark.parametrize("text", ["1000d6", "100d100", "1d10000+1d10000", "2d10000kh1", "100d20kh50", "40d6!"])
def test_large_but_feasible_odds_are_allowed(text):
    assert check_affordable(parse(text).term) is None
