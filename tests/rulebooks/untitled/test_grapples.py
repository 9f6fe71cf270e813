import pytest

from storyteller_screen.model import removal
from storyteller_screen.model.encounter import corrections, encounter
from tests.model.skirmish import Skirmish


def grapple(fight, who, resister):
    fight.table.start("untitled.contest", contest="grapple", who=who, resister=resister).answer("6", "2", "yes")


def grappled(fight):
    everyone = (fight.table.sheet(who) for who in (fight.mira, fight.oren, fight.two))
    return [sheet.who.name for sheet in everyone if sheet.has("grappled")]


@pytest.fixture
def fight(evening):
    made = Skirmish(evening("untitled"))
    grapple(made, made.mira, made.one)
    assert grappled(made) == ["Mira"]
    return made


@pytest.mark.parametrize("line", ["bandit 1 -grappled", "bandit 1 -20", "bandit 1 fled", "bandit 1 dead", "mira -30"])
def test_a_grapple_ends_for_both_when_either_is_free_or_out(fight, line):
    fight.say(line)
    assert not grappled(fight) and not fight.table.sheet(fight.one).has("grappled")


def test_nobody_is_left_holding_a_foe_that_is_gone(fight):
    removal.delete(fight.campaign, fight.one.id)
    assert not grappled(fight)


def test_the_end_of_the_fight_frees_everyone_before_it_is_summed_up(fight):
    grapple(fight, fight.mira, fight.two)
    with fight.campaign.change("ending"):
        encounter.disband(fight.campaign)
    assert not grappled(fight)
    assert not any(each.conditions for each in fight.table.lines()[-1].gist.fighters)
    assert fight.table.journal().count("Mira is no longer Grappled") == 1


def test_whoever_is_in_another_grapple_stays_grappled(fight):
    grapple(fight, fight.two, fight.mira)
    fight.say("bandit 1 fled")
    assert grappled(fight) == ["Mira", "Bandit 2"]


def hold_each_other(fight, one, other):
    return fight.table.start("untitled.attack", who=one, target=other).now.setup.grappling


@pytest.mark.parametrize(
    ("line", "amount"),
    [("oren attacks bandit 1 21 20", None), ("oren attacks bandit 1 21 20", 7), ("bandit 1 -grappled", None)],
)
def test_a_grapple_that_was_ended_by_mistake_comes_back_whole(fight, line, amount):
    fight.change(fight.one, "-1")
    mistake = fight.say(line)
    assert not grappled(fight)
    if amount:
        corrections.correct(fight.campaign, mistake.id, fight.one.id, amount=amount)
    else:
        corrections.take_back(fight.campaign, mistake.id)
    assert grappled(fight) == ["Mira"] and fight.table.sheet(fight.one).has("grappled")
    assert hold_each_other(fight, fight.mira, fight.one)
    fight.say("bandit 1 fled")
    assert not grappled(fight)


def test_a_grapple_stays_ended_if_the_corrected_hit_still_fells(fight):
    fight.change(fight.one, "-5")
    corrections.correct(fight.campaign, fight.say("oren attacks bandit 1 21 20").id, fight.one.id, amount=16)
    assert not grappled(fight) and not hold_each_other(fight, fight.mira, fight.one)


def test_a_grapple_does_not_come_back_on_someone_who_has_fallen_since(fight):
    mistake = fight.say("bandit 1 -grappled")
    fight.say("mira -30")
    corrections.take_back(fight.campaign, mistake.id)
    assert not grappled(fight)
