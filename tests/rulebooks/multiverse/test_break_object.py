from fractions import Fraction
from itertools import product

import pytest

from tests.evening import chances

BREAK = "multiverse.break-object"


@pytest.mark.parametrize(
    ("face", "typed", "house", "damage"),
    [
        (12, {}, {}, 4),
        (8, {}, {}, 0),
        (12, {"crushing": True}, {}, 8),
        (12, {"crushing": True, "brittle": True}, {}, 8),
        (12, {"crushing": True}, {"crushing": "brittle"}, 4),
        (12, {"crushing": True, "brittle": True}, {"crushing": "brittle"}, 8),
        (12, {"weapon_bonus": 3}, {}, 4),
        (12, {"weapon_bonus": 3, "crushing": True}, {"object-bonus": "added"}, 14),
        (7, {"weapon_bonus": 3}, {"object-bonus": "added"}, 0),
        (12, {"material": "effective", "crushing": True}, {}, 8),
        (13, {"material": "weak"}, {}, 2),
        (20, {"material": "useless"}, {}, 0),
    ],
)
def test_the_wooden_door_takes_what_beats_its_dc(evening, face, typed, house, damage):
    table = evening("multiverse")
    for rule, option in house.items():
        table.house_rule(rule, option)
    assert table.start(BREAK, **typed).answer(face).now.state.damage == damage


def test_it_breaks_when_damage_reaches_its_durability(evening):
    table = evening("multiverse")
    mira, began = table.hero("Mira"), table.world.now
    run = table.start(BREAK).answer(20, 1, 2, 10)
    assert (run.outcome, run.now.board.status) == ("", "14 of 15")
    assert run.answer(9).outcome == "destroyed"
    assert (table.sheet(mira).number("tokens"), table.world.now - began) == (1, 30)


@pytest.mark.parametrize(("dodge", "damage"), [(12, 4), (13, 0)])
def test_worn_gear_is_hit_only_past_its_wearer_who_is_unhurt(evening, dodge, damage):
    table = evening("multiverse")
    bandit = table.foe("Bandit")
    run = table.start(BREAK, worn=True, target=bandit).answer(12, dodge)
    assert (run.now.state.damage, table.sheet(bandit).number("resilience")) == (damage, 10)


def test_the_odds_within_two_attacks():
    wins = sum(max(0, a - 8) + max(0, b - 8) >= 12 for a, b in product(range(1, 21), repeat=2))
    assert chances(BREAK, "attacks=2", "damaged=3")["destroyed"] == Fraction(wins, 400)


def test_a_dagger_never_breaks_a_wall():
    assert chances(BREAK, "dc=20") == {"never-ends": 1}


def test_what_a_foe_breaks_alone_is_secret(evening):
    table = evening("multiverse")
    run = table.start("multiverse.break-object", who=table.foe("Ogre"), target=table.hero("Mira"), durability=1)
    assert run.answer(20).outcome == "destroyed"
    assert not any(line.public for line in table.lines())
