from fractions import Fraction
from functools import cache

import pytest
from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse import ritual
from storyteller_screen.rules.boards import Pips, Track
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.odds.solver import odds
from tests.evening import chances

RITUAL = "multiverse.ritual"


def by_hand(dice, cost, minimum, survivable):
    """The chance of completing it, where `dice` holds each participant's equally likely totals."""

    @cache
    def onward(progress, failures, turn):
        if progress >= cost or failures > survivable:
            return Fraction(progress >= cost)
        totals, following = dice[turn], (turn + 1) % len(dice)
        cases = [(progress + total, failures) if total >= minimum else (progress, failures + 1) for total in totals]
        return sum(onward(*case, following) for case in cases) / len(totals)

    return onward(0, 0, 0)


def test_the_odds_of_a_lone_caster_are_exact():
    found = chances(RITUAL, "dice=1d20+3", "total_cost=100", "minimum_roll=12", "failure_threshold=4")
    assert found["complete"] == Fraction(61247652477, 10**11) == by_hand([range(4, 24)], 100, 12, 4)


@pytest.mark.parametrize(("option", "survivable"), [("exceeded", 2), ("reached", 1)])
def test_the_odds_follow_helpers_in_turn_and_the_house_rule(option, survivable):
    setup = ("dice=1d8", "helpers.dice=1d6+2,1d12", "total_cost=25", "minimum_roll=4", "failure_threshold=2")
    found = chances(RITUAL, *setup, house={"failure-threshold": option})
    assert found["complete"] == by_hand([range(1, 9), range(3, 9), range(1, 13)], 25, 4, survivable)


def test_the_race_agrees_with_the_steps_in_mid_run(evening):
    table = evening("multiverse")
    helpers = [{"who": table.hero("Oren", brains="2d6")}]
    run = table.start(RITUAL, who=table.hero("Mira"), helpers=helpers, total_cost=40, minimum_roll=7, research=1)
    for typed in (15, "2 4 4", "9 1 1"):
        position = run.now.position
        slow = replace(position, procedure=replace(ritual.PROCEDURE, race=None))
        assert odds(position, timed=True) == odds(slow, timed=True)
        run.answer(typed)


def test_a_roll_at_the_minimum_adds_its_whole_total_and_reaching_the_cost_completes_it(evening):
    run = evening("multiverse").start(RITUAL, total_cost=30, minimum_roll=12).answer(12, 11)
    assert (run.now.state.total, run.now.state.failures, run.now.board.status) == (12, 1, "12 of 30")
    track, pips, *_ = run.now.board.pieces
    assert (type(track), track.value, type(pips), pips.filled, pips.total) == (Track, 12, Pips, 1, 5)
    assert run.answer(18).outcome == "complete"


@pytest.mark.parametrize(("option", "fatal"), [("exceeded", 4), ("reached", 3)])
def test_a_threshold_of_three_ends_on_the_failure_that_the_house_rule_names(evening, option, fatal):
    table = evening("multiverse")
    table.house_rule("failure-threshold", option)
    run = table.start(RITUAL, failure_threshold=3).answer(*[1] * (fatal - 1))
    assert not run.outcome
    assert run.answer(1).outcome == "failed"
    run.answer("rift")
    assert "Mishap: Dimensional rift" in table.journal()
    assert not any("rift" in line.text for line in table.lines() if line.public)


def test_research_lowers_the_minimum_by_two_at_most_and_never_counts_as_a_failure(evening):
    run = evening("multiverse").start(RITUAL, minimum_roll=12, research=9, components=2, setting=1).answer(1, 12, 20)
    (roll,) = run.now.prompt.rolls
    assert (run.now.prompt.key, roll.target, roll.needed, run.now.state.failures) == ("roll", 10, 7, 0)


@pytest.mark.parametrize(("option", "during", "after"), [("end", 0, 1), ("each", 2, 2)])
def test_tokens_come_at_the_end_or_at_once(evening, option, during, after):
    table = evening("multiverse")
    table.house_rule("tokens", option)
    mira, oren = table.hero("Mira"), table.hero("Oren")
    run = table.start(RITUAL, who=mira, helpers=[{"who": oren}], total_cost=20).answer("1 10", "1 1")
    assert table.sheet(mira).number("tokens") == during
    run.answer("10 1")  # the ritual is complete before Oren's roll counts
    assert [table.sheet(who).number("tokens") for who in (mira, oren)] == [after, 1]
    assert table.world.now - evening("multiverse").world.now == 3 * 600


def test_a_cost_is_paid_once_or_refused_whole(evening):
    table = evening("multiverse")
    mira = table.hero("Mira", max_ability_points=5)
    table.start(RITUAL, who=mira, cost=3).answer("", 15, 15)
    assert "needs 3 Ability Points and has 2" in table.start(RITUAL, who=mira, cost=3).now.blocked
    assert table.sheet(mira).number("ability_points") == 2


def test_blood_is_not_offered_by_default(evening):
    assert evening("multiverse").start(RITUAL).now.prompt.offers == ()


def test_own_blood_adds_a_d4_a_point_with_no_minimum_and_no_more_than_there_is(evening):
    table = evening("multiverse")
    table.house_rule("blood-sacrifice", "on")
    mira = table.hero("Mira", resilience=3)
    run = table.start(RITUAL, who=mira).take("own-blood")
    with pytest.raises(Refusal, match="1 to 3"):
        run.answer(4)
    assert run.answer(2).now.prompt.rolls[0].dice == "2d4"
    run.answer("1 2")
    assert (run.now.state.total, run.now.state.failures, table.sheet(mira).number("resilience")) == (3, 0, 1)


def test_a_victim_gives_a_d10_a_point_in_secret(evening):
    table = evening("multiverse")
    table.house_rule("blood-sacrifice", "on")
    bandit = table.foe("Bandit", resilience=3)
    run = table.start(RITUAL, who=table.hero("Mira"), victim=bandit).take("victim").answer("", "10 9 8")
    assert (run.now.state.total, table.sheet(bandit).number("resilience")) == (27, 0)
    assert not any("blood" in line.text or "Bandit" in line.text for line in table.lines() if line.public)


def test_equal_helpers_buy_time_but_not_chance_and_a_weak_one_lowers_it(evening):
    table = evening("multiverse")
    alone, helped, hindered = (table.start(RITUAL, helpers=each).odds for each in ([], [{}] * 3, [{"dice": "1d12"}]))
    assert hindered.success < alone.success == helped.success
    assert helped.takes[0] < alone.takes[0]


def test_a_helper_who_gives_all_their_blood_is_down_and_the_rest_carry_on(evening):
    table = evening("multiverse")
    table.house_rule("blood-sacrifice", "on")
    mira, oren = table.hero("Mira"), table.hero("Oren", resilience=1)
    run = table.start(RITUAL, who=mira, helpers=[{"who": oren}]).take("own-blood").answer("Oren", 1, 3)
    assert [roll.who for roll in run.now.prompt.rolls] == [mira]
    assert (run.answer(10).now.state.total, run.now.state.failures) == (13, 0)


def test_all_can_join_in_the_research_with_their_own_dice(evening):
    table = evening("multiverse")
    mira, oren = table.hero("Mira"), table.hero("Oren", brains="2d10")
    run = table.start("multiverse.ritual", who=mira, helpers=[{"who": oren}], research=1)
    assert [roll.dice for roll in run.take("someone").answer("everyone").now.prompt.rolls] == ["1d20", "2d10"]
    assert run.answer("20 10 10").now.state.eased == 1
