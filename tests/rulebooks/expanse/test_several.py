"""Several heroes at work that each does for themselves."""

from fractions import Fraction

import icepool
import pytest

from storyteller_screen.model.runs import runs, unfinished
from storyteller_screen.rules.sheets import Item
from storyteller_screen.rules.time.game_time import DAY, HOUR
from tests.evening import chances

MISS = "1 1 2"


def gain(bonus):
    """The Drama Die of a success against TN 11."""
    d6 = icepool.d6
    return icepool.map(lambda a, b, drama: drama if a + b + drama + bonus >= 11 else 0, d6, d6, d6)


def start(table, activity, *heroes, **typed):
    return table.start(f"expanse.{activity}", rollers=[{"who": who} for who in heroes], **typed)


def asked(run):
    return [(roll.who.name, roll.bonus) for roll in run.now.prompt.rolls]


@pytest.fixture
def patients(table):
    ada = table.hero("Ada", constitution=3, level=2, max_fortune=999, fortune=0)
    bo = table.hero("Bo", constitution=1, level=5, max_fortune=999, fortune=0)
    table.afflict(ada, "injured")
    table.afflict(bo, "wounded")
    return ada, bo


def test_each_patient_heals_their_own_hurt_and_the_days_pass_once(table, patients):
    began, run = table.world.now, start(table, "recovering", *patients)
    assert asked(run) == [("Ada", 2), ("Bo", -1)]
    run.answer("6 6 5  6 6 6")
    assert [table.sheet(who).conditions for who in patients] == [(), ("wounded",)]
    assert asked(run) == [("Bo", -1)]
    assert run.answer("6 6 6", "6 6 3").outcome == "recovered"
    assert run.now.over and table.sheet(patients[1]).conditions == ()
    assert [table.sheet(who).number("fortune") for who in patients] == [3 * 12, 9 * 15]
    assert table.world.now - began == 3 * DAY


def test_each_keeps_their_own_progress_and_takes_it_up_again(table, patients):
    assert start(table, "recovering", *patients, days=1).answer("6 6 2  6 6 4").outcome == "unfinished"
    again = start(table, "recovering", *patients)
    assert [row.cells for row in again.now.board.pieces[0].rows] == [
        ("Ada", "Injured", "2 of 5"),
        ("Bo", "Wounded", "4 of 15"),
    ]
    kept = unfinished.all_work(table.campaign)
    assert [unfinished.resume(table.campaign, work.id) for work in kept] == [again.id] * 2


def test_one_may_abandon_their_earlier_work_and_the_odds_know_it(table, patients):
    start(table, "recovering", *patients, days=1).answer(f"{MISS}  6 6 4")
    again = start(table, "recovering", *patients).take("abandon")
    assert (asked(again), again.odds.success) == ([("Ada", 2)], 0)


def test_a_physician_rolls_for_each_patient_unless_recovering_too(table, patients):
    cy = table.hero("Cy", intelligence=2, focuses=(Item("Medicine"),))
    lines = [(roll.who.name, roll.title) for roll in start(table, "recovering", *patients).now.prompt.rolls]
    assert lines == [("Ada", "Stamina"), ("Cy", "Medicine on Ada"), ("Bo", "Stamina"), ("Cy", "Medicine on Bo")]
    table.afflict(cy, "injured")
    assert [name for name, _ in asked(start(table, "recovering", *patients, cy))] == ["Ada", "Bo", "Cy"]
    named = start(table, "recovering", *patients, cy, physician=cy)
    assert [name for name, _ in asked(named)] == ["Ada", "Bo", "Cy", "Cy"]


def test_a_ruled_outcome_is_for_those_still_at_it(table, patients):
    run = start(table, "recovering", *patients).answer(f"6 6 5  {MISS}")
    runs.overrule(table.campaign, run.id, "unfinished")
    assert [table.sheet(who).conditions for who in patients] == [(), ("wounded",)]
    assert [row.cells[-1] for row in run.now.board.pieces[0].rows] == ["Recovered", "0 of 15"]


def test_the_odds_are_that_all_recover():
    found = chances("expanse.recovering", "condition=injured,wounded,wounded", "bonus=0,3,4", "days=9")
    each = [(9 @ gain(bonus)).probability(">=", goal) for bonus, goal in ((-1, 5), (1, 15), (2, 15))]
    assert found == {"recovered": each[0] * each[1] * each[2], "unfinished": 1 - each[0] * each[1] * each[2]}


def test_each_takes_up_their_own_rank_with_or_without_a_test(table):
    ada = table.hero("Ada", communication=3, memberships=(Item("Navy", 2, "awarded"),))
    bo = table.hero("Bo", communication=1, memberships=(Item("Union", 0, "awarded"),))
    cy = table.hero("Cy", memberships=(Item("Club", 4, "awarded"),))
    rows = [{"who": ada, "tested": True}, {"who": bo, "tested": True, "threshold": 8}, {"who": cy}]
    began, run = table.world.now, table.start("expanse.advancement", rollers=rows, hours=4)
    assert asked(run) == [("Ada", 3), ("Bo", 1)]
    assert run.answer("5 5 5  5 5 5").outcome == "unfinished"
    held = [table.sheet(who).items("memberships") for who in (ada, bo, cy)]
    assert held == [(Item("Navy", 3, "held"),), (Item("Union", 0, "awarded"),), (Item("Club", 5, "held"),)]
    assert table.world.now - began == 4 * HOUR


def test_each_goes_on_with_the_skill_that_they_began_with(table):
    ada = table.hero("Ada", communication=3, memberships=(Item("Navy", 2, "awarded"),))
    bo = table.hero("Bo", fighting=4, memberships=(Item("Marines", 0, "awarded"),))
    table.start("expanse.advancement", who=bo, tested=True, test="Fighting", hours=4).answer("6 6 1")
    assert asked(start(table, "advancement", ada, bo, tested=True)) == [("Ada", 3), ("Bo", 4)]


def test_one_who_has_no_rank_to_take_up_is_named(table):
    ada, bo = table.hero("Ada", memberships=(Item("Navy", 2, "awarded"),)), table.hero("Bo")
    assert "Bo has not been awarded" in start(table, "advancement", ada, bo).now.blocked


def test_the_odds_of_maintenance_are_those_of_the_worst_job():
    """Parts at Cost 12 take a 10 on the dice with Income 2, and an 11 with Income 1. There is time for one try."""
    found = chances("expanse.maintenance", "cost=12", "income=2,1", "tools=good,weak")
    assert found == {"makeshift": Fraction(5, 8) / 2, "no-parts": 1 - Fraction(5, 8) / 2}


def test_in_an_open_interlude_each_gets_a_row(table, patients):
    cy = table.hero("Cy")
    interlude = table.start("expanse.interlude", plans=[{"who": cy, "activity": "other"}]).answer()
    assert start(table, "recovering", *patients).id == interlude.id
    assert asked(interlude.answer()) == [("Ada", 2), ("Bo", -1)]


def test_someone_unhurt_rests_beside_the_patients_without_a_roll(table, patients):
    cy, began = table.hero("Cy", level=2, max_fortune=500, fortune=0), table.world.now
    run = start(table, "recovering", cy, *patients, days=4)
    assert [name for name, _ in asked(run)] == ["Ada", "Bo"]
    run.answer("6 6 6  6 6 6")
    assert table.world.now - began == DAY
    assert run.answer("6 6 6", "6 6 6").now.outcome.label == "Recovered"
    assert (table.sheet(cy).number("fortune"), table.world.now - began) == (12 * (10 + 2), 4 * DAY)
    assert not any("Cy recovers" in line.text for line in table.lines())


def test_someone_unhurt_rests_alone_unless_a_condition_is_chosen(table):
    cy, began = table.hero("Cy", max_fortune=500, fortune=0), table.world.now
    assert start(table, "recovering", cy, days=1).answer("").now.outcome.label == "Rested"
    assert (table.sheet(cy).number("fortune"), table.world.now - began) == (3 * (10 + 1), DAY)
    assert start(table, "recovering", cy, condition="wounded").now.prompt.rolls[0].bonus == -2
