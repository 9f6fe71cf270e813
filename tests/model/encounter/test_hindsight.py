"""After a correction, the journal and the recap tell what they would have told had the event been right at first."""

import pytest

from storyteller_screen.model import removal
from storyteller_screen.model.characters import conditions
from storyteller_screen.model.encounter import casualties, corrections, fight_summary
from storyteller_screen.model.journal import sessions
from storyteller_screen.model.recap import editing
from storyteller_screen.model.recap.evenings import evenings
from storyteller_screen.model.recap.last_time import last_time
from tests.model.skirmish import Skirmish, recapped


@pytest.fixture
def fight(evening):
    table = evening("untitled")
    sessions.start_session(table.campaign)
    return Skirmish(table)


def story(fight):
    return editing.recap_of(fight.campaign, next(evenings(fight.campaign))).split("\n\n", 1)[1]


def standing(fight):
    return [line.text for line in fight.table.lines() if not line.undone and not line.text.startswith("Corrected")]


def felled_by_two_blasts(fight):
    """Oren has 30 Health. Gives the first."""
    first = fight.blast(fight.one, fight.oren, damage="20")
    fight.blast(fight.two, fight.oren, damage="15")
    fight.next(5)
    return first


@pytest.mark.parametrize("healed", [False, True])
@pytest.mark.parametrize("over", [False, True])
def test_a_fall_that_never_came_about_is_told_nowhere_and_undo_tells_it_again(fight, healed, over):
    first = felled_by_two_blasts(fight)
    if healed:
        fight.change(fight.oren, "+7")
    if over:
        casualties.rule(fight.campaign, [fight.one.id], "down")
        removal.end_encounter(fight.campaign, dismiss_foes=True)
    before = story(fight), standing(fight)
    assert "Oren falls" in before[0]
    corrections.correct(fight.campaign, first.id, fight.oren.id, amount=2)
    assert fight.health(fight.oren) == [30 - 2 - 15 + 7 * healed]
    assert "Oren" not in story(fight)
    assert not [text for text in (*standing(fight), *recapped(fight.table)) if "Oren is down" in text]
    assert not healed or "Oren is back in the fight" not in standing(fight)
    assert not over or "The encounter ends after 2 rounds. Down: Bandit 1" in standing(fight)
    assert not over or "The encounter ends after 2 rounds. Down: Bandit 1" in recapped(fight.table)
    fight.campaign.undo()
    assert story(fight) == before[0] and set(before[1]) <= set(standing(fight))


def test_later_changes_show_their_numbers_as_they_now_fall(fight):
    first = felled_by_two_blasts(fight)
    fight.change(fight.oren, "+25")
    corrections.correct(fight.campaign, first.id, fight.oren.id, amount=2)
    changes = [(line.text, line.working) for line in fight.table.lines() if line.impacts and not line.sums_up]
    assert changes[1:] == [("Oren: Health −15", "28 → 13"), ("Oren: Health +17", "13 → 30")]


def test_last_time_follows_a_correction_on_the_next_evening(fight):
    first = felled_by_two_blasts(fight)
    removal.end_encounter(fight.campaign)
    sessions.end_session(fight.campaign)
    sessions.start_session(fight.campaign)
    assert "Oren falls" in last_time(fight.campaign).text
    corrections.take_back(fight.campaign, first.id)
    assert "Oren" not in last_time(fight.campaign).text


def test_a_fall_that_still_came_about_is_still_told(fight):
    hit = fight.blast(fight.one, fight.oren, damage="40")
    fight.change(fight.oren, "+7")
    corrections.correct(fight.campaign, hit.id, fight.oren.id, amount=30)
    assert "Oren falls but gets up again" in story(fight)


def test_a_true_fall_outlasts_the_taking_back_of_a_later_one(fight):
    fight.change(fight.oren, "-30")
    fight.change(fight.oren, "+7")
    corrections.take_back(fight.campaign, fight.change(fight.oren, "-7").id)
    assert "Oren falls but gets up again" in story(fight)


def test_a_fall_that_only_comes_later_is_told(fight):
    first = felled_by_two_blasts(fight)
    fight.blast(fight.two, fight.oren, damage="5")
    fight.change(fight.oren, "+1")
    fight.change(fight.oren, "-20")
    corrections.correct(fight.campaign, first.id, fight.oren.id, amount=2)
    assert story(fight).endswith("Oren falls.")


def test_a_fall_that_a_correction_brought_goes_with_a_second_correction(fight):
    hit = fight.blast(fight.one, fight.oren, damage="3")
    fight.next(5)
    corrections.correct(fight.campaign, hit.id, fight.oren.id, amount=33)
    assert story(fight).endswith("Oren falls.")
    fight.next(4)
    corrections.correct(fight.campaign, hit.id, fight.oren.id, amount=13)
    assert "Oren" not in story(fight)


def test_a_ruling_by_hand_stands(fight):
    first = felled_by_two_blasts(fight)
    casualties.rule(fight.campaign, [fight.oren.id], "dead")
    corrections.take_back(fight.campaign, first.id)
    assert story(fight).endswith("Oren dies.") and "Oren is dead" in standing(fight)


@pytest.mark.parametrize(("game", "condition"), [("true20", "unconscious"), ("expanse", "dying")])
def test_a_condition_that_was_taken_back_fells_nobody_and_never_ends(evening, game, condition):
    table = evening(game)
    fight = Skirmish(table)
    table.afflict(fight.oren, condition)
    given = corrections.latest(table.campaign)
    fight.next(5)
    removal.end_encounter(table.campaign)
    conditions.cure(table.campaign, fight.oren.id, game, condition)
    assert "Oren falls" in story(fight)
    corrections.take_back(table.campaign, given.id)
    assert "Oren" not in story(fight) and "Oren is" not in " ".join(recapped(table))


def test_a_summary_keeps_its_other_names_whole():
    names = ["Salt and Pepper", "Oren", "Rusk, the Elder"]
    summary = fight_summary.summed_up(2, [*((name, "down") for name in names), ("Wolf", "fled")])
    assert fight_summary.amended(summary, "Oren", "", names) == (
        "The encounter ends after 2 rounds. Down: Salt and Pepper and Rusk, the Elder. Fled: Wolf"
    )
