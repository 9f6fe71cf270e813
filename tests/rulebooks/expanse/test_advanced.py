from fractions import Fraction

import icepool
import pytest

from storyteller_screen.model.encounter import corrections
from storyteller_screen.model.recap import editing
from storyteller_screen.model.recap.evenings import evenings
from storyteller_screen.model.runs import runs
from storyteller_screen.rules.sheets import Item
from storyteller_screen.rules.time.game_time import DAY, HOUR
from tests.evening import chances

MISS = "1 2 1"


def gain(bonus, tn):
    return icepool.map(lambda a, b, drama: drama * (a + b + drama + bonus >= tn), *[icepool.d6] * 3)


def elapsed(table):
    return table.world.now - 8 * HOUR


def progress(run):
    return run.now.state.total


def test_advanced_odds_are_the_known_ones():
    found = chances("expanse.advanced-test", "bonus=2", "tn=11", "threshold=15", "rolls=7")
    assert found["complete"] == Fraction(575544755129417, 685529707511808)


def test_recovery_with_a_physician_equals_icepool():
    found = chances("expanse.recovering", "condition=wounded", "bonus=1", "days=6", "medicine=4")
    assert found["recovered"] == (6 @ icepool.highest(gain(-1, 11), gain(4, 11))).probability(">=", 15)


def test_making_odds_include_the_materials_their_retries_and_the_hours_carried_over():
    """Each failure takes 9 of the 20 hours, so with the 4 carried over there are 4, 2 or 1 rolls."""
    found = chances("expanse.making", "cost=14", "income=1", "bonus=3", "hours=20", "spare=4")
    bought = (3 @ icepool.d6 + 1).probability(">=", 9)
    done = [(rolls @ gain(3, 12)).probability(">=", 10) for rolls in (4, 2, 1)]
    assert found["complete"] == sum((1 - bought) ** failed * bought * done[failed] for failed in range(3))
    assert found["no-materials"] == (1 - bought) ** 3


def test_failed_materials_are_tried_again_out_of_the_hours(table):
    table.hero("Ada", income=1)
    run = table.start("expanse.making", cost=14, hours=24).answer(MISS)
    assert (run.now.prompt.rolls[0].target, elapsed(table)) == (9, 9 * HOUR)
    assert run.answer("6 6 6", "6 6 2", MISS).outcome == "unfinished"
    assert elapsed(table) == 24 * HOUR
    resumed = table.start("expanse.making").now.setup
    assert (resumed.progress, resumed.spare) == (2, 3)


def test_a_shared_project_equals_icepool():
    found = chances("expanse.advanced-test", "bonus=0,3", "tn=12", "threshold=15", "rolls=3")
    assert found["complete"] == (3 @ gain(0, 12) + 3 @ gain(3, 12)).probability(">=", 15)


def test_a_shared_project_takes_each_ones_skill_and_the_time_once(table):
    team = [{"who": table.hero("Ada", intelligence=1)}, {"who": table.hero("Bo", intelligence=3)}]
    run = table.start("expanse.researching", rollers=team)
    assert [roll.bonus for roll in run.now.prompt.rolls] == [1, 3]
    assert (run.answer("6 6 6 6 6 4").outcome, elapsed(table)) == ("complete", 4 * HOUR)


@pytest.mark.parametrize(("condition", "days"), [("injured", 3.8), ("wounded", 13.7)])
def test_unaided_healing_takes_its_known_average(condition, days):
    waits = [
        chances("expanse.recovering", f"condition={condition}", f"days={n}").get("unfinished", 0) for n in range(70)
    ]
    assert round(float(sum(waits)), 1) == days


def test_failures_cost_only_time_and_reaching_the_threshold_is_enough(table):
    run = table.start("expanse.advanced-test", minutes=30).answer("5 5 6", "1 1 6", "5 5 3")
    assert (progress(run), run.outcome) == (9, "")
    assert run.answer("5 5 1").outcome == "complete"
    assert elapsed(table) == 2 * HOUR


def test_a_condition_gained_in_mid_run_changes_the_later_rolls(table):
    ada = table.hero("Ada")
    run = table.start("expanse.advanced-test").answer("4 4 3")
    table.afflict(ada, "injured")
    assert progress(run.answer("4 4 3")) == 3


@pytest.mark.parametrize(("job", "materials"), [("make", 9), ("fix", 7)])
def test_cost_fourteen_sets_both_target_numbers(table, job, materials):
    run = table.start("expanse.making", job=job, cost=14, income=0)
    assert run.now.prompt.rolls[0].target == materials
    assert run.answer("6 6 6").now.prompt.rolls[0].target == 12


@pytest.mark.parametrize(
    ("full", "repair", "goal"), [(5, None, 3), (15, None, 8), (20, None, 10), (25, 25, 25), (25, 12, 12), (25, 26, 26)]
)
def test_a_repair_has_half_the_threshold_rounded_up_unless_another_is_set(table, full, repair, goal):
    assert table.start("expanse.making", job="fix", threshold=full, repair=repair).now.board.pieces[0].goal == goal


def test_materials_deplete_income_by_their_own_cost_and_without_them_no_work_is_done(table):
    ada = table.hero("Ada", income=1)
    assert table.start("expanse.making", cost=17, hours=12).answer(MISS).outcome == "no-materials"
    table.start("expanse.making", subject="a rig", cost=16).answer("6 6 6")
    assert table.sheet(ada).number("depletion") == 0
    table.start("expanse.making", subject="a drone", cost=17).answer("6 6 6")
    assert (table.sheet(ada).number("depletion"), elapsed(table)) == (1, 0)


def test_a_project_is_taken_up_with_its_figures_materials_progress_and_part_block(table):
    table.hero("Ada", income=9)
    first = table.start("expanse.making", subject="Drone", cost=13, threshold=8, hours=10, test="Crafting")
    assert first.answer("", "5 5 4").outcome == "unfinished"
    assert elapsed(table) == 10 * HOUR
    second = table.start("expanse.making", hours=2)
    roll = second.now.prompt.rolls[0]
    assert (second.now.setup.lead.subject, roll.title, roll.target) == ("Drone", "Crafting", 11)
    assert second.answer("5 5 4").outcome == "complete"
    assert elapsed(table) == 12 * HOUR
    assert not table.world.kept_keys("project/")


def test_hours_too_few_for_a_roll_are_banked(table):
    table.hero("Ada")
    for _ in range(3):
        assert table.start("expanse.researching", hours=1).answer().outcome == "unfinished"
    assert table.start("expanse.researching", hours=1).now.prompt.key == "roll"
    assert elapsed(table) == 3 * HOUR


def test_closing_the_wizard_keeps_the_progress_and_abandoning_drops_it(table):
    table.hero("Ada")
    runs.close(table.campaign, table.start("expanse.researching").answer("5 5 4").id)
    resumed = table.start("expanse.researching")
    assert progress(resumed) == 4
    resumed.take("abandon")
    assert progress(table.start("expanse.researching")) == 0


FINDINGS = [{"threshold": 9, "text": "Ceres"}, {"threshold": 2, "text": "A ship"}, {"threshold": 5, "text": "Its name"}]


def test_research_reveals_every_threshold_reached_and_hides_the_rest(table):
    table.hero("Ada")
    run = table.start("expanse.researching", findings=FINDINGS, hours=4, share=True).answer("5 5 5")
    seen = repr([line.text for line in table.lines() if line.public] + [p for p in run.now.board.pieces if p.public])
    assert ("A ship" in seen, "Its name" in seen, "Ceres" in seen, "9" in seen) == (True, True, False, False)
    assert table.start("expanse.researching").answer("5 5 4").outcome == "complete"
    assert [line.aside for line in table.lines() if "discovery" in line.text] == ["", "", "Ceres"]
    assert elapsed(table) == 8 * HOUR


@pytest.mark.parametrize(
    ("faces", "total"), [("6 6 2 3 3 5", 5), ("6 6 2 1 1 6", 2), ("1 1 6 6 6 3", 3), ("1 1 6 1 1 6", 0)]
)
def test_the_better_recovery_roll_is_the_higher_drama_die_of_a_success(table, faces, total):
    assert progress(table.start("expanse.recovering", condition="wounded", medicine=0).answer(faces)) == total


def test_the_injury_hampers_the_patient_once_and_not_the_physician(table):
    bo = table.hero("Bo", intelligence=3, focuses=(Item("Medicine"),))
    table.afflict(table.hero("Ada", constitution=1), "wounded")
    assert [roll.bonus for roll in table.start("expanse.recovering", physician=bo).now.prompt.rolls] == [-1, 5]


def test_a_wound_heals_outright_at_fifteen_and_rest_restores_fortune(table):
    ada = table.hero("Ada", level=2, max_fortune=200, fortune=0)
    table.afflict(ada, "wounded")
    run = table.start("expanse.recovering").answer("6 6 6", "6 6 6")
    assert table.sheet(ada).conditions == ("wounded",)
    assert run.answer("6 6 3").outcome == "recovered"
    assert (table.sheet(ada).conditions, table.sheet(ada).number("fortune"), elapsed(table)) == ((), 9 * 12, 3 * DAY)


def test_healing_carries_over_but_not_to_a_fresh_wound(table):
    ada = table.hero("Ada")
    table.afflict(ada, "injured")
    table.start("expanse.recovering", days=1).answer("6 6 4")
    named = table.start("expanse.recovering", subject="Injured")
    assert (progress(named), named.now.board.pieces[0].goal) == (4, 5)
    table.afflict(ada, "injured")
    assert progress(table.start("expanse.recovering")) == 0


def test_a_wound_that_is_taken_back_costs_no_healing(table):
    ada = table.hero("Ada")
    table.afflict(ada, "injured")
    table.start("expanse.recovering", days=1).answer("6 6 4")
    table.afflict(ada, "injured")
    corrections.take_back(table.campaign, corrections.latest(table.campaign).id)
    assert (table.sheet(ada).conditions, progress(table.start("expanse.recovering"))) == (("injured",), 4)


def test_a_condition_from_a_hazard_ends_at_the_threshold_that_is_set(table):
    ada = table.hero("Ada")
    table.afflict(ada, "blinded")
    table.start("expanse.recovering", subject="blinded", threshold=3, tn=13).answer("5 4 3", "5 5 3")
    assert (table.sheet(ada).conditions, elapsed(table)) == ((), 2 * DAY)


def test_the_dying_need_first_aid_before_they_can_recover(table):
    table.afflict(table.hero("Ada"), "dying")
    assert "first aid" in table.start("expanse.recovering").now.blocked


@pytest.mark.parametrize(("typed", "answers"), [({}, [""]), ({"tested": True}, ["5 5 4", "5 5 1"])])
def test_an_awarded_rank_is_taken_up_once(table, typed, answers):
    ada = table.hero("Ada", memberships=(Item("Club", 1, "held"), Item("Navy", 2, "awarded")))
    table.start("expanse.advancement", **typed).answer(*answers)
    assert table.sheet(ada).item("memberships", "Navy") == Item("Navy", 3, "held")
    assert "not been awarded" in table.start("expanse.advancement").now.blocked


def test_the_best_medic_other_than_the_patient_attends(table):
    medic = {"focuses": (Item("Medicine"),)}
    table.afflict(table.hero("Ada", intelligence=4, **medic), "wounded")
    table.hero("Bo", intelligence=1, **medic)
    table.hero("Cy", intelligence=2, **medic)
    care = table.start("expanse.recovering").now.prompt.rolls[1]
    assert (care.who.name, care.bonus) == ("Cy", 4)


def test_a_focus_named_alone_is_rolled_with_its_ability(table):
    table.hero("Ada", accuracy=3, focuses=(Item("Pistols"),))
    assert table.start("expanse.advanced-test", test="pistols").now.prompt.rolls[0].bonus == 5


def test_players_learn_how_far_a_project_got_but_not_research(table):
    table.hero("Ada")
    table.start("expanse.making", subject="Drone", materials=True, hours=6).answer("6 6 2")
    table.start("expanse.researching", hours=4).answer("6 6 2")
    assert [line.public for line in table.lines() if "stops at 2 of 10" in line.text] == [True, False]


def test_the_physician_can_be_sent_away(table):
    table.afflict(table.hero("Ada"), "wounded")
    table.hero("Bo", focuses=(Item("Medicine"),))
    assert len(table.start("expanse.recovering", alone=True).now.prompt.rolls) == 1


def test_the_recap_tells_of_unfinished_research_but_not_how_far_it_got(table):
    table.hero("Ada")
    table.start("expanse.researching", subject="the wreck", hours=4).answer("6 6 2")
    story = editing.recap_of(table.campaign, next(evenings(table.campaign)))
    assert story.endswith("Ada has more work to do on the wreck.") and "10" not in story
