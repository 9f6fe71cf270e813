"""What is typed in a fight reaches an own game's rolls, with nothing more set in its file."""

import pytest

from storyteller_screen.model.runs import attacks
from storyteller_screen.model.search.typed_line import readings
from storyteller_screen.rules.sheets import Item
from tests.own_games.games import compiled
from tests.quick_fight import QuickFight

FLATS = """
stat = [{id = "brawn", default = 1}, {id = "grit", kind = "pool", max = 20}]
fight = {save = "dare"}
[[procedure]]
id = "dare"
fields = {trait = ["brawn"], depth = 8}
rolls = {dice = "2d6 + {trait}"}
result = [{id = "dry", when = "dice >= depth"}, {id = "wet"}]
[[procedure]]
id = "strike"
rolls = {swing = "2d6", harm = "1d6"}
result = [{id = "hit", when = "swing >= 7", change = {"opponent.grit" = "-harm - brawn"}}, {id = "miss"}]
"""


def test_a_save_is_rolled_against_the_number_that_was_typed(playing):
    table = playing(FLATS)
    mira, oren = table.hero("Mira"), table.hero("Oren")
    typed = {"damage": "8", "save": "Brawn", "dc": 11, "on_save": "half"}
    QuickFight(table, mira, oren).blast(None, [mira, oren], typed, ["11", "10"])
    assert [table.sheet(each).number("grit") for each in (mira, oren)] == [16, 12]


@pytest.mark.parametrize(
    ("when", "takes"), [("dice >= depth", True), ("dice > depth", True), ("dice >= 7", False), ("dice <= depth", False)]
)
def test_only_a_field_that_the_roll_must_reach_is_taken_for_the_difficulty(when, takes):
    assert compiled(FLATS.replace("dice >= depth", when)).fighting.saves_take_a_number is takes


def test_damage_that_is_typed_with_an_attack_is_used(playing):
    table = playing(FLATS)
    QuickFight(table, table.hero("Mira"), ash := table.foe("Ash"))
    readings(table.campaign, "mira attacks ash 9 3")[0].carry_out()
    assert attacks.waiting(table.campaign) is None
    assert table.sheet(ash).number("grit") == 20 - 3 - 1


def test_it_is_refused_where_no_one_roll_is_the_damage(playing):
    table = playing(FLATS.replace("-harm - brawn", "-swing"))
    QuickFight(table, table.hero("Mira"), table.foe("Ash"))
    assert readings(table.campaign, "mira attacks ash 9 3")[0].says == "Type the attack’s total alone."


def test_an_attack_shows_the_dice_of_its_weapon(playing):
    armed = 'fields = {blade = "1d6", aim = "2d6"}\nrolls = {swing = "{aim}", harm = "{blade}"}'
    table = playing(FLATS.replace('rolls = {swing = "2d6", harm = "1d6"}', armed))
    mira = table.hero("Mira", attacks=(Item("Hook", details=(("blade", "1d8"), ("aim", "3d6"))),))
    hook = QuickFight(table, mira, table.foe("Eel")).moves(mira)["Hook"]
    assert (hook.dice, hook.note) == ("3d6", "1d8")
