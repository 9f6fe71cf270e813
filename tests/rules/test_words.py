from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.prompts import AskNumber
from storyteller_screen.rules.time.calendar import COUNTED_DAYS
from storyteller_screen.rules.time.game_time import read_span, span
from storyteller_screen.rules.words import faces_giving, folded, percent, percents, read_number


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        ("1/1000", "<1%"),
        ("1/100", "1%"),
        ("99/100", "99%"),
        ("995/1000", ">99%"),
        ("2/3", "67%"),
    ],
)
def test_only_a_sure_thing_reads_as_sure(chance, shown):
    assert percent(Fraction(chance)) == shown


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("10m", 600), ("1 hour 30 min", 5400), ("2.5 Days", 216_000), ("1,5h", 5400), ("2 hrs", 7200), ("1w", 604_800)],
)
def test_a_span_is_read_as_people_write_it(text, seconds):
    assert read_span(text) == seconds


@pytest.mark.parametrize("text", ["", "10", "soon", "3 months", "-5m", "1h" * 100])
def test_what_is_not_a_span_is_refused(text):
    with pytest.raises(Refusal, match="not a length of time"):
        read_span(text)


@given(st.integers(1, 10**9))
def test_a_written_span_reads_back(seconds):
    assert read_span(span(seconds)) == seconds


def test_days_count_from_one():
    assert COUNTED_DAYS.moment(11 * 86_400 + 16 * 3600 + 40 * 60) == "Day 12, 16:40"


def test_numbers_take_any_minus_sign():
    assert [read_number(text) for text in ("+3", "−2", " – 7 ")] == [3, -2, -7]


def test_names_compare_without_case_or_accents():
    assert folded("Éowyn’s") == folded("eowyn's")


@pytest.mark.parametrize(("result", "faces"), [("miss", "1"), ("hit", "2–3, 5–6"), ("graze", "4"), ("kill", "–")])
def test_the_faces_that_give_a_result_are_written_as_runs(result, faces):
    assert faces_giving(result, {1: "miss", 2: "hit", 3: "hit", 4: "graze", 5: "hit", 6: "hit"}) == faces


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ((1, 1, 1), ["34%", "33%", "33%"]),
        ((1, 7), ["13%", "87%"]),
        ((5, 497, 498, 0), ["<1%", "50%", "50%", "0%"]),
        ((1, 999), ["<1%", ">99%"]),
    ],
)
def test_the_percentages_of_a_whole_add_up_to_100(weights, expected):
    assert percents([Fraction(weight, sum(weights)) for weight in weights]) == expected


@pytest.mark.parametrize(("high", "said"), [(99, "From −5 to 99"), (999_999_999, "−5 or more")])
def test_a_prompt_names_only_a_limit_that_could_be_reached(high, said):
    assert AskNumber(key="gain", title="How much?", default=0, low=-5, high=high).limits == said
