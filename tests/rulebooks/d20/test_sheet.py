import pytest

from storyteller_screen.rulebooks.d20 import RULEBOOK
from storyteller_screen.rules.reference import plain_text
from storyteller_screen.rules.sheets import Item


@pytest.mark.parametrize("spelling", ["Perception", "perceive"])
def test_alertness_is_perception_plus_ten(table, spelling):
    assert table.sheet(table.foe("Wolf", skills=(Item(spelling, 3),))).number("alertness") == 13


def test_a_typed_alertness_stands(table):
    assert table.sheet(table.foe("Owl", alertness=19, skills=(Item("Perception", 3),))).number("alertness") == 19


def test_a_skill_that_is_not_on_the_sheet_rolls_at_no_bonus(table, party):
    roll = RULEBOOK.check_named(table.sheet(party["Oren"]), "Cooking")
    assert (roll.title, roll.dice, roll.bonus) == ("Cooking", "1d20", 0)


def test_only_casters_list_arete(table, party):
    arete = {
        name: [r.bonus for r in RULEBOOK.checks(table.sheet(who)) if r.title == "Arete"] for name, who in party.items()
    }
    assert arete == {"Mira": [], "Oren": [], "Tamsin": [7], "Brannoc": []}


def test_arete_listed_as_a_skill_is_the_casting_bonus(table):
    sheet = table.sheet(table.hero("Ila", skills=(Item("arete", 4),)))
    assert sheet.number("arete") == 4
    assert [roll.bonus for roll in RULEBOOK.checks(sheet)] == [4]


def test_a_condition_touches_only_the_rolls_that_it_names(table, party, curse):
    curse(party["Mira"], check=-1, stealth=-2, initiative=-3)
    sheet = table.sheet(party["Mira"])
    assert RULEBOOK.check_named(sheet, "Stealth").bonus == 7 - 1 - 2
    assert RULEBOOK.check_named(sheet, "Perceive").bonus == 5 - 1
    assert RULEBOOK.initiative(sheet).bonus == 4 - 3


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("mass-battle", "Hopeless | 35"),
        ("mass-battle", "−4 to −1 | Narrow defeat | 4d6 | 6d6 | 8d6"),
        ("mass-battle", "−10 or less | Massacre | 8d6 | 10d6 | Death"),
        ("carousing", "6 | Indiscretion"),
        ("carousing", "30 silver per level"),
        ("chase", "Obstructed | Acrobatics"),
        ("ransack", "Arete or Arcana"),
    ],
)
def test_the_reference_has_the_books_figures(entry, words):
    assert words in plain_text(next(each for each in RULEBOOK.entries if each.id == f"d20.{entry}"))
