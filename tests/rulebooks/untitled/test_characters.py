"""The sheet, creation, advancement and rest."""

import pytest

from storyteller_screen.model.characters import sheet_values
from storyteller_screen.model.runs import attacks
from storyteller_screen.rulebooks.untitled import RULEBOOK
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.sheets import Item

ATTRIBUTES = ("strength", "agility", "vigor", "intelligence", "virtue")


@pytest.fixture
def table(evening):
    return evening("untitled")


@pytest.mark.parametrize(
    ("slot", "weight", "sides", "costs"),
    [
        ("armor", "light", 4, (5, 3, 0, 0)),
        ("armor", "medium", 6, (7, 5, 3, 0)),
        ("armor", "heavy", 8, (10, 7, 5, 0)),
        ("shield", "light", 4, (5, 3, 0, 0)),
        ("shield", "heavy", 6, (10, 7, 5, 0)),
        ("shield", "tower", 8, (20, 15, 10, 5)),
    ],
)
def test_gear_rolls_and_costs_by_its_level(table, slot, weight, sides, costs):
    for level, row in {0: 1, 1: 1, 4: 1, 5: 2, 10: 2, 11: 3, 15: 3, 16: 4, 18: 4, 21: 4}.items():
        sheet = table.sheet(table.foe("Guard", agility=25, vigor=25, **{slot: weight, f"{slot}_level": level}))
        assert sheet.number("max_stamina") == 50 - costs[row - 1]
        if level:
            assert RULEBOOK.check_named(sheet, f"{weight} {slot}").dice == f"{row}d{sides}"


def test_armor_and_shield_costs_add_and_too_much_is_flagged(table):
    bearable = table.hero("Mira", armor="light", shield="heavy")
    table.hero("Oren", armor="medium", shield="heavy")
    assert table.sheet(bearable).number("stamina") == 1
    assert [badge.text for badge in RULEBOOK.badges(table.world)] == ["Oren: gear too heavy"]


def test_a_typed_attribute_limits_its_skills_and_an_untyped_one_does_not(table):
    brawn = (Item("Brawn", 12),)
    sheets = [table.sheet(table.foe("Ogre", skills=brawn, **typed)) for typed in ({"strength": 9}, {})]
    assert [(roll.dice, roll.bonus) for roll in (RULEBOOK.checks(s)[0] for s in sheets)] == [("2d8", 9), ("2d10", 12)]


@pytest.mark.parametrize(("option", "dice", "left"), [("bonus", "2d6", 9), ("levels", "2d8", 8)])
def test_a_racial_bonus_is_flat_or_free_levels(table, option, dice, left):
    table.house_rule("racial-skills", option)
    hero = table.hero("Pip", race="volarthi-ro", skill_points=10, skills=(Item("Stealth", 3),))
    roll = RULEBOOK.check_named(table.sheet(hero), "Stealth")
    table.start("untitled.advance").answer()
    sheet = table.sheet(hero)
    assert (roll.dice, roll.bonus) == (dice, 5)
    assert (sheet.item("skills", "Stealth").value, sheet.number("skill_points")) == (4, left)


@pytest.mark.parametrize(
    ("typed", "scores", "points", "movement", "traits"),
    [
        ({"race": "orcs"}, (12, 8, 8, 6, 8), 0, 30, "Darkvision"),
        ({"race": "half-orc"}, (8, 8, 8, 8, 8), 0, 30, "Darkvision, Fury"),
        ({"race": "volarthi-lago"}, (8, 8, 8, 10, 10), 0, 40, ""),
        ({"race": "volarthi-vul"}, (8, 8, 8, 10, 6), 0, 30, "Darkvision"),
        ({"race": "half-elves", "first": "virtue", "points": 20}, (8, 8, 8, 8, 10), 22, 30, ""),
        ({"race": "fen", "first": "vigor", "second": "virtue"}, (8, 8, 9, 8, 9), 2, 30, ""),
    ],
)
def test_creation_applies_a_race_and_its_choices(table, typed, scores, points, movement, traits):
    table.start("untitled.character", who=Person("Pip"), **typed).answer()
    (sheet,) = table.world.heroes()
    assert (sheet.who.name, tuple(map(sheet.number, ATTRIBUTES))) == ("Pip", scores)
    assert (sheet.number("skill_points"), sheet.number("movement"), sheet.text("traits")) == (points, movement, traits)
    assert (sheet.number("stamina"), sheet.number("faith")) == (scores[1] + scores[2], scores[3] + scores[4])


def test_any_two_attributes_must_differ(table):
    assert "two different" in table.start("untitled.character", first="vigor", second="vigor").now.blocked


def test_an_existing_character_is_started_afresh_and_keeps_their_skills(table):
    hero = table.hero("Mira", strength=14, skills=(Item("Stealth", 7),))
    table.start("untitled.character", who=hero, race="kitsune").answer()
    (sheet,) = table.world.heroes()
    assert (sheet.number("strength"), sheet.number("intelligence"), len(sheet.items("skills"))) == (8, 10, 1)


def test_every_level_costs_what_the_book_prints(table):
    totals = [1, 2, 3, 4, 6, 8, 10, 12, 14, 16, 19, 22, 25, 28, 31, 35, 39, 43, 48, 53, 59, 65, 71, 77]
    hero = table.hero("Mira", skill_points=77)
    for total in totals:
        table.start("untitled.advance", skill="Lore").answer()
        assert table.sheet(hero).number("skill_points") == 77 - total
    assert table.sheet(hero).items("skills") == (Item("Lore", 24),)


def test_several_levels_are_bought_at_once_with_an_award_and_a_typed_legendary_cost(table):
    hero = table.hero("Mira", skill_points=2, skills=(Item("Lore", 19),))
    table.start("untitled.advance", levels=2, award=15, legendary_cost=9).answer()
    assert (table.sheet(hero).number("skill_points"), table.sheet(hero).item("skills", "Lore").value) == (3, 21)


def test_advancing_is_refused_when_short_or_above_the_attribute(table):
    table.hero("Mira", agility=8, skill_points=3, skills=(Item("Reflex", 7), Item("Lore", 5)))
    assert not table.start("untitled.advance", skill="Reflex").now.blocked
    assert "only Agility 8" in table.start("untitled.advance", skill="Reflex", levels=2).now.blocked
    assert "1 short" in table.start("untitled.advance", skill="Lore", levels=2).now.blocked


def test_advancing_reaches_a_combat_level_that_was_typed(table):
    hero = table.hero("Mira", skill_points=2, defense_level=6)
    table.start("untitled.advance", skill="combat defense").answer()
    assert table.sheet(hero).number("defense_level") == table.sheet(hero).item("skills", "Combat Defense").value == 7


@pytest.mark.parametrize(
    ("minutes", "stamina", "oppressed_faith"),
    [(14, 0, 0), (15, 1, 0), (30, 2, 1), (479, 31, 15), (480, 40, 16), (959, 40, 31), (960, 40, 40)],
)
def test_rest_restores_by_the_quarter_hour_and_oppressed_faith_at_half_rate(table, minutes, stamina, oppressed_faith):
    drained = {"max_stamina": 40, "max_faith": 40, "stamina": 0, "faith": 0}
    free, oppressed = table.hero("Mira", **drained), table.hero("Tamsin", **drained)
    table.afflict(oppressed, "oppressed", "exhausted")
    table.start("untitled.rest", minutes=minutes).answer()
    sheet = table.sheet(oppressed)
    assert (table.sheet(free).number("faith"), sheet.number("stamina")) == (stamina, stamina)
    assert sheet.number("faith") == oppressed_faith
    assert (sheet.has("oppressed"), sheet.has("exhausted")) == (oppressed_faith < 40, stamina == 0)


def test_heroes_rest_in_parallel_also_in_separate_runs_and_heal_only_as_typed(table):
    heroes = [table.hero(name, health=5) for name in ("Mira", "Oren", "Tamsin")]
    began = table.world.now
    table.start("untitled.rest", sleepers=[{"who": hero} for hero in heroes[:2]], minutes=120).answer()
    table.start("untitled.rest", sleepers=[{"who": heroes[2]}], minutes=180, healing=4).answer()
    assert table.world.now - began == 3 * 3600
    assert [table.sheet(hero).number("health") for hero in heroes] == [5, 5, 9]


def test_blanking_a_typed_combat_level_would_give_the_listed_skills(table):
    sheet = table.sheet(table.hero("Mira", weapon="Sword", weapon_level=6, skills=(Item("Sword", 3),)))
    assert (sheet.number("weapon_level"), sheet.computed("weapon_level"), sheet.number("form_level")) == (6, 3, 6)


def test_an_advance_is_told_once_beside_its_cost(table):
    table.hero("Mira", skill_points=5)
    table.start("untitled.advance", skill="Lore").answer()
    assert table.journal() == ["Mira raises Lore to 1 (Novice) for 1 skill point", "Mira: Skill points −1"]


def test_a_rest_shows_health_and_heals_no_further_than_full(table):
    table.hero("Oren", max_health=24, health=21)
    (row,) = table.start("untitled.rest", healing=5).now.board.pieces[1].rows
    assert row.cells[:2] == ("Oren", "21 → 24 of 24")


def wear(table, hero, armor):
    sheet_values.set_value(table.campaign, hero.id, "untitled", "armor", armor)
    return table.sheet(hero).number("stamina")


@pytest.mark.parametrize(("stamina", "worn"), [(16, 9), (12, 5), (3, 0)])
def test_stamina_falls_and_rises_by_the_cost_of_gear(table, stamina, worn):
    hero = table.hero("Oren", stamina=stamina)
    assert [wear(table, hero, armor) for armor in ("medium", "none")] == [worn, stamina]


def test_a_full_rest_in_armor_leaves_nothing_unpaid(table):
    hero = table.hero("Oren", stamina=3)
    wear(table, hero, "medium")
    table.start("untitled.rest", minutes=480).answer()
    assert wear(table, hero, "none") == 16


def test_creation_buys_skills_and_puts_on_gear(table):
    kit = {"armor": "light", "shield": "light", "weapon": "Sling", "range": "ranged"}
    skills = "sling 6, light armor 5, Perception"
    table.start("untitled.character", who=Person("Pip"), race="gnomes", points=15, skills=skills, **kit).answer()
    (sheet,) = table.world.heroes()
    assert sheet.items("skills") == (
        Item("Sling", 6),
        Item("Light Armor", 5, "agility"),
        Item("Perception", 1, "intelligence"),
    )
    assert {key: sheet.text(key) for key in kit} == kit
    assert [sheet.number(key) for key in ("skill_points", "stamina", "weapon_level")] == [17 - 8 - 6 - 1, 16 - 3 - 5, 6]


@pytest.mark.parametrize(
    ("skills", "refusal"),
    [
        ("Lore 10, Sword 6", "2 short"),
        ("Perception 9", "only Intelligence 8"),
        ("Lore 1, lore 2", "twice"),
        ("Lore -1", "from 1 to 99"),
        ("Lore 999999999", "from 1 to 99"),
        ("a," * 600, "letters long"),
    ],
)
def test_creation_refuses_skills_that_cannot_be_bought(table, skills, refusal):
    now = table.start("untitled.character", points=20, skills=skills).now
    assert refusal in now.blocked
    assert now.board.pieces


def test_starting_afresh_keeps_gear(table):
    hero = table.hero("Mira", weapon="Crossbow", range="ranged", while_prone=True, armor="light")
    table.start("untitled.character", who=hero).answer()
    kept = [table.sheet(hero).value(key) for key in ("weapon", "range", "while_prone", "armor")]
    assert kept == ["Crossbow", "ranged", True, "light"]


def test_a_short_rest_says_how_much_longer_it_should_be(table):
    table.hero("Oren", stamina=10)  # of 16, which is an hour and a half
    (row,) = table.start("untitled.rest", minutes=60).now.board.pieces[1].rows
    assert "needs 30 minutes more" in row.cells


def test_an_area_effect_with_no_named_save_still_says_what_its_number_is(table):
    pell = table.hero("Pell", attacks=(Item("Burst", details=(("area", "3d6"), ("dc", 13))),))
    assert attacks.moves_of(table.campaign, table.character(pell))[-1].note == "save 13"
