from fractions import Fraction

import pytest

from storyteller_screen.rules.rolls import Modifier, Person, Roll, read_throws

STEALTH = Roll("Stealth", "2d8", modifiers=(Modifier("Stealth", 7), Modifier("Shaken", -2)), target=15)


@pytest.mark.parametrize("typed", ["4 6", "4,6", "10", "=15"])
def test_real_dice_are_faces_or_their_sum_or_a_final_total(typed):
    (throw,) = read_throws([STEALTH], typed)
    assert (throw.total, throw.passed, throw.typed) == (15, True, True)


def test_a_typed_sum_leaves_out_what_the_expression_itself_adds():
    assert read_throws([Roll("Brains", "2d6+3")], "7")[0].total == 10
    assert Roll("Brains", "1d20+3", target=12).needed == 9


@pytest.mark.parametrize(("typed", "totals"), [("1 2 8", [3, 8]), ("12 5", [12, 5])])
def test_a_group_is_one_row_of_faces_or_of_sums(typed, totals):
    assert [throw.total for throw in read_throws([Roll("a", "2d6"), Roll("b", "1d8")], typed)] == totals


@pytest.mark.parametrize("typed", ["9 1", "17", "1", "1 2 3", "=99", "four"])
def test_dice_that_cannot_have_fallen_are_refused(typed):
    with pytest.raises(ValueError, match=r"\w"):
        read_throws([STEALTH], typed)


def test_a_rule_that_reads_faces_refuses_a_sum():
    with pytest.raises(ValueError, match="type all 3 faces"):
        read_throws([Roll("test", "3d6", needs_faces=True)], "11")


def test_a_fumble_fails_whatever_the_total():
    roll = Roll("easy", "2d6", modifiers=(Modifier("Level", 20),), target=5, fumbles=True)
    assert not read_throws([roll], "1 1")[0].passed
    assert roll.chance() == Fraction(35, 36)


def test_a_foe_never_rolls_in_the_open():
    assert not Roll("attack", "1d20", Person("Bandit", "1", foe=True), public=True).shown


def test_faces_may_be_run_together_only_where_they_cannot_be_a_sum():
    assert read_throws([Roll("test", "3d6", needs_faces=True)], "435")[0].faces == (4, 3, 5)
    with pytest.raises(ValueError, match="cannot make 13"):
        read_throws([Roll("damage", "2d6")], "13")
