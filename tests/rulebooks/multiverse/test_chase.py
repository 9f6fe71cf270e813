from fractions import Fraction

import pytest

from tests.evening import chances

CHASE = "multiverse.chase"


@pytest.fixture
def table(evening):
    return evening("multiverse")


@pytest.mark.parametrize(
    ("role", "theirs", "range_"),
    [("pursuing", 9, "Close"), ("pursuing", 10, "Medium"), ("pursuing", 11, "Long"), ("fleeing", 9, "Long")],
)
def test_the_winner_moves_the_range_one_step_and_a_tie_holds(table, role, theirs, range_):
    assert table.start(CHASE, role=role).answer(10, theirs).now.board.status == range_


def test_without_complications_it_is_the_gamblers_ruin():
    gains, losses = 14, 6  # of the 24 ways that 1d6 can fall against 1d4
    found = chances(CHASE, "athleticism=1d6", "target_athleticism=1d4", "every=0")
    assert found["caught"] == Fraction(gains**2, gains**2 + losses**2)


@pytest.mark.parametrize(("ours", "theirs", "range_"), [(12, 11, "Close"), (11, 12, "Long"), (12, 20, "Medium")])
def test_a_complication_follows_the_third_round_and_tests_both_sides(table, ours, theirs, range_):
    run = table.start(CHASE).answer(*[10] * 6, "terrain")
    assert run.now.prompt.rolls[0].title == "Athleticism"
    assert run.answer(ours, theirs).now.board.status == range_
    assert run.now.prompt.key == "roll"


def test_rain_lasts_until_the_next_complication(table):
    run = table.start(CHASE, every=1).answer(10, 10, "rain", 1, -2)
    assert run.now.prompt.rolls[0].bonus == 1
    assert run.answer(9).now.prompt.rolls[0].bonus == -2
    assert run.answer(12, "none").now.prompt.rolls[0].bonus == 0


def test_a_passenger_who_passes_helps_the_driver_for_that_round(table):
    table.hero("Mira", agility="1d20+4")
    run = table.start(CHASE, vehicles=True, helpers=[{"trait": "fight"}]).answer(12)
    assert (run.now.prompt.rolls[0].dice, run.now.prompt.rolls[0].bonus) == ("1d20+4", 2)
    assert run.answer(4, 10, 11).now.prompt.rolls[0].bonus == 0


def test_a_capture_can_become_a_fight_and_lost_rounds_earn_one_token(table):
    mira, bandit, began = table.hero("Mira"), table.foe("Bandit"), table.world.now
    run = table.start(CHASE, target=bandit, every=0, start="close").answer(1, 9, 1, 9, *[9, 1] * 3)
    assert run.outcome == "caught"
    run.answer("fight")
    assert [sheet.who for sheet in table.world.combatants()] == [mira, bandit]
    assert (table.sheet(mira).number("tokens"), table.world.now - began) == (1, 30)


def test_something_else_can_end_it(table):
    assert table.start(CHASE).take("interrupt").outcome == "interrupted"


def test_the_players_read_how_the_range_changes_and_a_tie_is_no_failure(table):
    table.start(CHASE, who=table.hero("Mira"), target=table.foe("Bandit")).answer(9, 1, 9, 9, 1, 9, "crowd")
    told = [line.text for line in table.lines() if line.public and "Athleticism" not in line.text]
    assert told == [
        "Mira gains on Bandit: close range",
        "Neither side gains: close range",
        "Bandit pulls away from Mira: medium range",
        "Complication: dense crowd",
    ]
    assert not any("failure" in text for text in table.journal())


def test_a_chase_between_foes_is_secret(table):
    table.start(CHASE, who=table.foe("Spy"), target=table.foe("Bandit"), every=1).answer(9, 1, "crowd", 1, 20)
    assert not any(line.public for line in table.lines())


def test_a_hero_on_the_other_side_can_spend_a_token(table):
    mira = table.hero("Mira", tokens=1)
    run = table.start(CHASE, who=table.foe("Bandit"), target=mira).answer(10).take("token").answer(2, 9)
    assert (run.now.board.status, table.sheet(mira).number("tokens")) == ("Long", 0)
