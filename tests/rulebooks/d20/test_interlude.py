from fractions import Fraction
from itertools import product
from math import prod

import pytest

from storyteller_screen.rules.errors import Refusal
from tests.evening import chances


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [((15, 15, 14), "success"), ((15, 14, 14), "failure"), ((15, 15, 1, 1), "failure"), ((15, 15, 15, 1), "success")],
)
def test_more_than_half_of_the_checks_must_succeed(table, faces, outcome):
    assert table.start("d20.interlude", checks=[{}] * len(faces)).answer(*faces).outcome == outcome


def test_a_failed_essential_check_loses_but_the_rest_are_still_rolled(table):
    run = table.start("d20.interlude", checks=[{"essential": True}, {}, {}]).answer(1)
    assert (run.outcome, run.odds.success) == ("", 0)
    assert run.answer(20, 20).outcome == "failure"


@pytest.mark.parametrize("checks", [2, 10])
def test_the_list_has_three_to_nine_checks(table, checks):
    with pytest.raises(Refusal, match="3 to 9"):
        table.start("d20.interlude", checks=[{}] * checks)


def test_only_a_failure_brings_its_consequence_and_players_do_not_read_it(table):
    checks = [{"consequence": "rope lost"}, {"consequence": "guards wake"}, {}]
    run = table.start("d20.interlude", objective="Steal the seal", checks=checks).answer(20, 1, 20)
    journal = " ".join(table.journal())
    assert "guards wake" in journal
    assert "rope lost" not in journal
    shown = repr((table.journal(public=True), [piece for piece in run.now.board.pieces if piece.public]))
    assert not any(secret in shown for secret in ("guards", "rope", "seal"))


def test_checks_take_their_time(table):
    began = table.world.now
    table.start("d20.interlude", checks=[{"minutes": 30}, {}, {"minutes": 5}]).answer(1, 1, 1)
    assert table.world.now - began == 35 * 60


def test_each_hero_opens_with_their_best_skill_and_their_conditions(table, party, curse):
    curse(party["Mira"], check=-2)
    run = table.start("d20.interlude")
    assert [(row.skill, row.bonus) for row in run.now.setup.checks][:2] == [("Stealth", 7), ("Perception", 6)]
    assert run.now.prompt.rolls[0].needed == 15 - 7 + 2


def test_a_small_party_takes_turns(table):
    table.hero("Ila"), table.hero("Jon")
    assert [row.who.name for row in table.start("d20.interlude").now.setup.checks] == ["Ila", "Jon", "Ila"]


def test_the_odds_equal_a_count_of_every_case():
    passing = [Fraction(faces, 20) for faces in (15, 8, 6, 13)]
    expected = sum(
        prod(p if passed else 1 - p for p, passed in zip(passing, case, strict=True))
        for case in product((True, False), repeat=4)
        if sum(case) >= 3 and case[1]
    )
    setup = ("bonuses=5,3,0,5", "dcs=10,15,14,12", "essential=no,yes,no,no", "dc_modifier=1")
    assert chances("d20.interlude", *setup)["success"] == expected


def test_a_caster_without_skills_opens_with_arete(table):
    table.hero("Ila", arete=6)
    first = table.start("d20.interlude").now.setup.checks[0]
    assert (first.skill, first.bonus) == ("Arete", 6)
