from fractions import Fraction as F

import pytest

from storyteller_screen.model.characters import sheet_values
from storyteller_screen.rules.odds.solver import expected_damage
from tests.evening import chances

BATTLE = "d20.mass-battle"
FOUR = [{"level": 5}] * 4


@pytest.mark.parametrize(
    ("margin", "outcome", "damage"),
    [
        (10, "decisive-victory", "2d6"),
        (9, "clear-victory", "4d6"),
        (5, "clear-victory", "4d6"),
        (4, "narrow-victory", "6d6"),
        (0, "narrow-victory", "6d6"),
        (-1, "narrow-defeat", "6d6"),
        (-4, "narrow-defeat", "6d6"),
        (-5, "severe-defeat", "8d6"),
        (-9, "severe-defeat", "8d6"),
        (-10, "massacre", "10d6"),
    ],
)
def test_the_margin_gives_the_result_and_the_damage(table, margin, outcome, damage):
    run = table.start(BATTLE, fighters=FOUR, dc=20 - margin).answer(11)  # four heroes of level 5 score 9
    assert run.outcome == outcome
    assert [roll.dice for roll in run.now.prompt.rolls] == [damage] * 4


@pytest.mark.parametrize(
    ("dc", "win", "massacre"), [(10, 100, 0), (15, 75, 0), (20, 50, 5), (25, 25, 30), (30, 0, 55), (35, 0, 80)]
)
def test_four_heroes_of_level_five_at_each_difficulty(dc, win, massacre):
    found = chances(BATTLE, "levels=5,5,5,5", f"dc={dc}")
    assert sum(chance for outcome, chance in found.items() if "victory" in outcome) == F(win, 100)
    assert found.get("massacre", 0) == F(massacre, 100)


def test_the_odds_with_a_posture_die_and_tactics():
    assert chances(BATTLE, "levels=3,4,4", "posture=light", "dc=15", "tactics=6", "enemy_tactics=2") == {
        "decisive-victory": F(859, 3200),
        "clear-victory": F(281, 1600),
        "narrow-victory": F(37, 200),
        "narrow-defeat": F(107, 800),
        "severe-defeat": F(797, 6400),
        "massacre": F(721, 6400),
    }


@pytest.mark.parametrize(
    ("rounding", "levels", "score"),
    [
        ("down", (3, 4, 4), 6),
        ("nearest", (3, 4, 4), 7),
        ("nearest", (3, 3, 4), 6),
        ("nearest", (3, 4), 6),
        ("up", (3, 3, 4), 7),
    ],
)
def test_the_average_level_rounds_by_the_house_rule(table, rounding, levels, score):
    table.house_rule("average-level", rounding)
    run = table.start(BATTLE, fighters=[{"level": level} for level in levels])
    assert run.now.prompt.rolls[0].bonus == score


@pytest.mark.parametrize(("posture", "score"), [("light", 9 - 3), ("heavy", 9 + 3)])
def test_the_posture_die_counts_once(table, posture, score):
    assert table.start(BATTLE, fighters=FOUR, posture=posture).answer(3).now.prompt.rolls[0].bonus == score


@pytest.mark.parametrize(("faces", "dc"), [("15 5", 20 - 14), ("2 16", 20 + 10), ("6 10", 20)])
def test_tactics_move_the_dc_by_the_difference(table, party, faces, dc):
    run = table.start(BATTLE, planner=party["Mira"], enemy_tactics=2).answer(faces)
    assert run.now.prompt.rolls[0].target == dc
    assert not any("enemy" in line for line in table.journal(public=True))


def test_a_planner_without_tactics_does_not_roll(table, party):
    assert table.start(BATTLE, planner=party["Brannoc"]).now.prompt.key == "battle"


def test_damage_comes_off_each_hero_less_soak_but_at_least_one(table, party):
    run = table.start(BATTLE, dc=10, hours=3).answer(20, "12 4 2 6")
    assert [table.sheet(who).number("hp") for who in party.values()] == [31 - 10, 14 - 1, 29 - 2, 40 - 1]
    assert run.now.over
    assert table.world.now == (8 + 3) * 3600


def test_a_light_posture_in_a_decisive_victory_takes_nothing(table, party):
    assert table.start(BATTLE, dc=10, posture="light").answer(1, 20).now.over
    assert table.sheet(party["Mira"]).number("hp") == 31


def test_each_death_in_a_massacre_is_confirmed(table, party):
    table.start(BATTLE, dc=35, posture="heavy").answer(1, 1, "yes", "no", "no", "no", "10 10 10")
    assert [table.sheet(who).flag("dead") for who in party.values()] == [True, False, False, False]
    assert table.sheet(party["Mira"]).number("hp") == 0


def test_a_heavy_hero_who_is_spared_takes_ten_dice_less_soak(table, party):
    run = table.start(BATTLE, dc=35, posture="heavy").answer(1, 1, "yes", "yes", "no", "no")
    assert [(roll.who.name, roll.dice) for roll in run.now.prompt.rolls] == [("Tamsin", "10d6"), ("Brannoc", "10d6")]
    run.answer("20 35")
    assert [table.sheet(party[name]).number("hp") for name in ("Tamsin", "Brannoc")] == [29 - 20, 40 - (35 - 5)]
    assert [row.cells[-1] for row in run.now.board.pieces[-1].rows] == ["Dead", "Dead", "20", "30"]


def test_the_spared_and_the_wounded_keep_their_own_dice(table):
    table.house_rule("postures", "mixed")
    run = table.start(BATTLE, dc=35, fighters=[{"posture": "heavy"}, {"posture": "light"}]).answer(1, 8, "no", 60)
    assert [row.cells[1::3] for row in run.now.board.pieces[-1].rows] == [("10d6", "60"), ("8d6", "8")]


def test_the_dead_do_not_count_in_the_next_battle(table, party):
    sheet_values.set_value(table.campaign, party["Mira"].id, "d20", "dead", True)
    run = table.start(BATTLE)
    assert run.now.prompt.rolls[0].bonus == 5 + 3
    assert [roll.who.name for roll in run.answer(10).now.prompt.rolls] == ["Oren", "Tamsin", "Brannoc"]


def test_a_battle_needs_someone_to_fight_it(table):
    assert "Nobody" in table.start(BATTLE, fighters=[{"takes_part": False}]).now.blocked


@pytest.mark.parametrize(("rule", "dice"), [("mixed", ["4d6", "8d6"]), ("shared", ["6d6", "6d6"])])
def test_mixed_postures_tie_to_moderate_and_hurt_by_their_own_columns(table, rule, dice):
    table.house_rule("postures", rule)
    run = table.start(BATTLE, dc=17, fighters=[{"posture": "light"}, {"posture": "heavy"}]).answer(10)
    assert [roll.dice for roll in run.now.prompt.rolls] == dice


def test_mixed_postures_roll_the_commonest_ones_die(table):
    table.house_rule("postures", "mixed")
    run = table.start(BATTLE, fighters=[{"posture": "heavy"}, {"posture": "heavy"}, {"posture": "light"}])
    assert run.now.prompt.rolls[0].dice == "1d6"


def test_conditions_reach_tactics_and_the_battle_roll(table, party, curse):
    curse(party["Mira"], check=-2, battle=-1)
    run = table.start(BATTLE, planner=party["Mira"])
    assert run.now.prompt.rolls[0].bonus == 6 - 2
    assert run.answer("10 10").now.prompt.rolls[0].bonus == 9 - 1


def test_a_roll_that_must_fail_wins_nothing(table, party, curse):
    curse(party["Mira"], fails=("tactics", "battle"))
    run = table.start(BATTLE, planner=party["Mira"]).answer("20 1")
    assert run.now.prompt.rolls[0].target == 20
    assert run.answer(20).outcome == "narrow-defeat"


def test_the_ladder_offers_no_face_that_wins_a_roll_that_must_fail(table, party, curse):
    curse(party["Mira"], fails=("battle",))
    run = table.start(BATTLE, dc=20, fighters=[{"who": party["Mira"], "level": 8}])  # a score of 9, so 11 meets the DC
    assert [rung.needs for rung in run.now.board.pieces[-1].rungs] == ["–", "–", "–", "7–20", "2–6", "1"]


def test_expected_damage_weighs_each_row_of_the_table(table):
    dice = F(5, 20) * 4 + F(9, 20) * 6 + F(5, 20) * 8 + F(1, 20) * 10
    assert expected_damage(table.start(BATTLE, fighters=FOUR).now.position) == dice * F(7, 2)


def test_the_board_gives_each_heros_chance_of_dropping_to_zero(table):
    fighters = [{"hp": 10}, {"hp": 4, "soak": 3}, {"hp": 1, "soak": 20}, {"hp": 13}]
    grid = table.start(BATTLE, dc=10, fighters=fighters).answer(20).now.board.pieces[-1]
    # 2d6 makes 10 or more in 6 ways of 36, and 7 or more in 21. No Soak stops the least damage.
    assert [row.cells[-1] for row in grid.rows] == [f"{each}% to fall to 0" for each in (17, 58, 100, 0)]


def test_the_board_says_how_tactics_moved_the_dc(table):
    run = table.start(BATTLE, fighters=FOUR, tactics=3).answer("12 9", 12)
    assert run.now.board.pieces[0].result == "score 9 against DC 14 (20, Tactics −6)"
