import pytest

from storyteller_screen.dice import find_dice


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1d4 orcs, 10d10 gp and 1d6+1 rats", [("1d4", "1d4"), ("10d10", "10d10"), ("1d6+1", "1d6 + 1")]),
        ("Take [[/r 5d6]] damage", [("[[/r 5d6]]", "5d6")]),
        ("Morale −1d4.", [("−1d4", "-1d4")]),
        ("2d6 − Soak", [("2d6", "2d6")]),
        ("Strength-1d4", [("1d4", "1d4")]),
        ("- 1d4 wolves\n- 2 bears", [("1d4", "1d4")]),
        ("1d4\n- 2 bears", [("1d4", "1d4")]),
        ("(1d6+2)×10 feet (2d6)", [("(1d6+2)×10", "(1d6 + 2) × 10"), ("2d6", "2d6")]),
        ("1d4 × 1,000 gp", [("1d4 × 1,000", "1d4 × 1000")]),
        ("10 + 1d6 days", [("10 + 1d6", "10 + 1d6")]),
        ("1d8/1d10", [("1d8", "1d8"), ("1d10", "1d10")]),
        ("1d6 - 10% of it", [("1d6", "1d6")]),
        ("1d6 + 2nd roll", [("1d6", "1d6")]),
        ("Roll 4d6kh3, D% or 4dF.", [("4d6kh3", "4d6kh3"), ("D%", "1d100"), ("4dF", "4dF")]),
        ("You lose 2d6! Then roll 1d6! again", [("2d6", "2d6"), ("1d6!", "1d6!")]),
        ("1d6 kobolds, 2d4 xorn", [("1d6", "1d6"), ("2d4", "2d4")]),
        ("add a pdf, df, 3D, R2D2x, old6, 2d6q3, 6d0, [[12]] and [[a link]]", []),
    ],
)
def test_dice_are_found_in_running_text(text, expected):
    assert [(text[start:end], notation) for start, end, notation in find_dice(text)] == expected
