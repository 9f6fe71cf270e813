from fractions import Fraction
from math import comb

import pytest

from storyteller_screen.model.runs import runs
from tests.evening import chances

ACTION = "multiverse.extended-action"


@pytest.fixture
def table(evening):
    return evening("multiverse")


def test_the_lost_kingdom_takes_four_brains_successes_at_twelve(table):
    mira, began = table.hero("Mira"), table.world.now
    run = table.start(ACTION)
    assert (run.now.prompt.rolls[0].title, run.now.prompt.rolls[0].target) == ("Brains", 12)
    run.answer(12, 11, "A forged map", 1, "", 12, 12)
    assert (run.outcome, table.sheet(mira).number("tokens")) == ("", 0)
    assert run.answer(12).outcome == "complete"
    assert (table.sheet(mira).number("tokens"), table.world.now - began) == (1, 6 * 3600)
    assert [line.public for line in table.lines() if line.text == "Complication: A forged map"] == [False]


def test_it_cannot_fail_without_a_deadline_and_is_binomial_with_one():
    assert chances(ACTION) == {"complete": 1}
    p = Fraction(9, 20)
    assert chances(ACTION, "deadline=7")["complete"] == sum(comb(7, k) * p**k * (1 - p) ** (7 - k) for k in range(4, 8))


def test_progressive_stages_each_have_their_trait_and_difficulty(table):
    stages = [{"trait": "charm", "dc": 5, "successes": 2}, {"trait": "agility", "dc": 15}]
    run, asked = table.start(ACTION, kind="progressive", stages=stages), []
    while run.now.prompt:
        asked.append((run.now.prompt.rolls[0].title, run.now.prompt.rolls[0].target))
        run.answer(15)
    assert asked == [("Charm", 5), ("Charm", 5), ("Agility", 15)]


def test_a_team_rolls_together_with_their_best_traits_unless_told_otherwise(table):
    table.hero("Mira", agility="1d20+4")
    oren = table.hero("Oren", fight="1d20+3", charm="2d10")
    run = table.start(ACTION, kind="collaborative")
    assert [roll.title for roll in run.now.prompt.rolls] == ["Agility", "Fight"]
    (offer,) = [each for each in run.now.prompt.offers if (each.line, each.option.id) == (1, "trait")]
    runs.take_offer(table.campaign, run.id, offer)
    _, roll = run.answer("charm").now.prompt.rolls
    assert (roll.who, roll.dice) == (oren, "2d10")


def test_a_delay_doubles_the_time_and_extra_work_loses_a_success(table):
    began = table.world.now
    run = table.start(ACTION).answer(1).take("delay").answer("")
    assert table.world.now - began == 2 * 3600
    assert run.answer(12, 12, 1).take("extra-work").answer("").now.state.total == 1


def test_invested_ability_points_buy_a_bonus_for_one_roll(table):
    mira = table.hero("Mira", max_ability_points=5)
    run = table.start(ACTION).take("invest").answer("points", 2, 3, 9)
    assert (run.now.state.total, table.sheet(mira).number("ability_points")) == (1, 3)
    assert run.now.prompt.rolls[0].bonus == 0


def test_nobody_pays_if_one_of_the_team_is_short(table):
    mira = table.hero("Mira", max_ability_points=5)
    table.hero("Oren", max_ability_points=1)
    assert "Oren needs 2" in table.start(ACTION, kind="collaborative", cost=2).now.blocked
    assert table.sheet(mira).number("ability_points") == 5


def test_a_round_of_teamwork_takes_as_long_as_one_roll_and_a_deadline_counts_rounds(table):
    began = table.world.now
    run = table.start(ACTION, kind="collaborative", team=[{}] * 4, deadline=1).answer("12 12 12 12")
    assert (run.outcome, table.world.now - began) == ("complete", 3600)
    p = Fraction(9, 20)
    found = chances(ACTION, "kind=collaborative", "team.bonus=0,0,0", "deadline=2")
    assert found["complete"] == sum(comb(6, k) * p**k * (1 - p) ** (6 - k) for k in range(4, 7))


def test_successes_to_spare_do_not_pass_a_harder_stage(table):
    stages = [{"dc": 5}, {"dc": 15}]
    run = table.start(ACTION, kind="progressive", stages=stages, workers=[{}] * 3).answer("5 5 5")
    assert (run.outcome, [roll.target for roll in run.now.prompt.rolls]) == ("", [15] * 3)


def test_the_last_failure_names_its_complication_before_the_deadline_ends_it(table):
    run = table.start(ACTION, deadline=1).answer(1)
    assert run.now.prompt.key == "complication"
    assert run.answer("").outcome == "unfinished"
