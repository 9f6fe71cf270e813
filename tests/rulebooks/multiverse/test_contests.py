from fractions import Fraction

import pytest

from storyteller_screen import rulebooks
from storyteller_screen.rules import command_line, drafts
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.odds import Position, odds
from tests.evening import chances

TRAITS = {"agility": "1d4", "athleticism": "1d6", "brains": "1d8", "charm": "1d10", "fight": "1d12", "spirit": "1d20"}


@pytest.fixture
def table(evening):
    return evening("multiverse")


@pytest.mark.parametrize(("face", "outcome", "tokens"), [(12, "success", 0), (11, "failure", 1)])
def test_a_check_passes_at_its_difficulty_and_a_failure_earns_a_token(table, face, outcome, tokens):
    mira = table.hero("Mira")
    assert table.start("multiverse.check", dc=12).answer(face).outcome == outcome
    assert table.sheet(mira).number("tokens") == tokens


def test_a_token_is_spent_for_a_typed_bonus(table):
    mira = table.hero("Mira", tokens=1)
    assert table.start("multiverse.check", dc=12).take("token").answer(3, 9).outcome == "success"
    assert table.sheet(mira).number("tokens") == 0
    assert table.start("multiverse.check").now.prompt.offers == ()


def test_an_ability_that_cannot_be_paid_for_is_refused_before_any_dice(table):
    table.hero("Mira", max_ability_points=1)
    assert "1 short" in table.start("multiverse.check", cost=2).now.blocked


@pytest.mark.parametrize("setup", [("check", "contested=yes"), ("social",), ("maneuver",)])
@pytest.mark.parametrize(("option", "wins"), [("initiator", 210), ("defender", 190)])
def test_a_tied_contest_follows_the_house_rule(setup, option, wins):
    assert chances(f"multiverse.{setup[0]}", *setup[1:], house={"ties": option})["success"] == Fraction(wins, 400)


def test_a_tied_attack_hits_whatever_the_house_rule():
    assert chances("multiverse.attack", house={"ties": "defender"})["hit"] == Fraction(210, 400)


@pytest.mark.parametrize(
    ("procedure", "typed", "ours", "theirs"),
    [
        ("social", {"approach": "persuade"}, "charm", "spirit"),
        ("social", {"approach": "deceive"}, "charm", "brains"),
        ("social", {"approach": "debate"}, "brains", "brains"),
        ("social", {"approach": "intimidate"}, "fight", "spirit"),
        ("maneuver", {"maneuver": "disarm"}, "fight", "fight"),
        ("maneuver", {"maneuver": "disarm", "grip": "agility"}, "fight", "agility"),
        ("maneuver", {"maneuver": "trip"}, "athleticism", "agility"),
        ("maneuver", {"maneuver": "presence"}, "charm", "spirit"),
        ("maneuver", {"maneuver": "force"}, "fight", "spirit"),
    ],
)
def test_each_contest_rolls_the_books_traits_from_the_sheets(table, procedure, typed, ours, theirs):
    table.hero("Mira", **TRAITS)
    run = table.start(f"multiverse.{procedure}", target=table.foe("Bandit", **TRAITS), **typed)
    assert run.now.prompt.rolls[0].dice == TRAITS[ours]
    assert run.answer(2).now.prompt.rolls[0].dice == TRAITS[theirs]


def test_social_modifiers_add_up_and_one_below_its_range_is_pointed_out(table):
    run = table.start("multiverse.social", relationship=-3, leverage=1, evidence=3, consequences=-5)
    assert run.now.prompt.rolls[0].bonus == -4
    assert run.now.board.pieces[-1].text == "Leverage +1 is outside the book’s +2 to +5."


def test_roleplay_can_carry_a_scene_without_dice(table):
    assert table.start("multiverse.social").take("roleplay").outcome == "success"


def test_a_hero_learns_nothing_of_being_deceived(table):
    mira = table.hero("Mira")
    run = table.start("multiverse.social", who=table.foe("Bandit"), target=mira, approach="deceive").answer(15, 2)
    assert (run.outcome, table.sheet(mira).number("tokens")) == ("success", 0)
    assert not any(each.public for each in (*table.lines(), *run.now.board.pieces))


def success(name, condition, *assignments):
    book = rulebooks.load("multiverse")
    procedure = next(each for each in book.procedures if each.id == f"multiverse.{name}")
    setup = drafts.resolve(procedure.setup, command_line.read_assignments(procedure.setup, assignments))
    return odds(Position(procedure, setup, book.house(own=[condition]))).success


@pytest.mark.parametrize(
    ("name", "kind", "prefix"),
    [
        ("check", "agility", ""),
        ("social", "social", ""),
        ("maneuver", "attack", ""),
        ("attack", "fight", ""),
        ("attack", "defense", "target_"),
        ("ritual", "ritual", ""),
        ("chase", "chase", ""),
        ("chase", "all", "target_"),
        ("investigation", "investigation", "team."),
    ],
)
def test_the_storytellers_own_conditions_count_like_a_typed_modifier(name, kind, prefix):
    shaken = Condition("shaken", "Shaken", modifiers={kind: -2})
    afflicted = success(name, shaken, f"{prefix}conditions=shaken")
    assert afflicted == success(name, shaken, f"{prefix}bonus=-2") != success(name, shaken, f"{prefix}bonus=0")


@pytest.mark.parametrize("name", ["social", "maneuver", "attack", "chase"])
def test_an_automatic_failure_loses_a_contest_for_either_side(name):
    frozen = Condition("frozen", "Frozen", fails=("all",))
    assert (success(name, frozen, "conditions=frozen"), success(name, frozen, "target_conditions=frozen")) == (0, 1)
