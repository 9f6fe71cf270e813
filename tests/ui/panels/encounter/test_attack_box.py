"""Turns played in the real window. Every die that the app rolls shows 3, so each figure can be worked out by hand."""

from fractions import Fraction
from itertools import combinations, product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from storyteller_screen import rulebooks
from storyteller_screen.model import settings
from storyteller_screen.model.campaign.records import Character, Run
from storyteller_screen.model.characters import characters, conditions, sheet_values
from storyteller_screen.model.encounter import encounter, foes
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules.sheets import Item
from storyteller_screen.rules.words import percent
from storyteller_screen.ui.panels.characters.row import tags_of
from tests.ui.panels.seating import Threes, called, click, conditions_on, point_in, readings, spoken

FIREBALL = Item("Fireball", details=(("area", "4d6"), ("save", "Reflex"), ("dc", 12), ("on_save", "half")))
HERO = {"weapon_level": 6, "defense_level": 2, "max_health": 60}  # attacks with 2d8+6
ORC = {"weapon_level": 4, "defense_level": 3, "max_health": 30}  # attacks with 2d6+4, and defends with 2d6+3


@pytest.fixture
def table(sitting):
    """Mira (m), Oren (o), then five orcs (a to e). It is Mira's turn."""
    return begin_fight(sitting("untitled"), orcs=5)


def begin_fight(table, orcs):
    table.campaign.rng = Threes()
    heroes = [characters.add(table.campaign, name, sheets={"untitled": HERO}) for name in ("Mira", "Oren")]
    encounter.join(table.campaign, [each.id for each in heroes])
    foes.summon(table.campaign, characters.add(table.campaign, "Orc", "template", {"untitled": ORC}), orcs)
    table.press("Ctrl+2", "F5", "Ctrl+Return")
    return table


def panel(table):
    return table.context.docks.all["encounter"].content


def card(table):
    return panel(table).box.card


def acting(table):
    return table.campaign.need(Character, table.campaign.encounter.turn).name


def health(table, *names):
    return [readings(table, name)["Health"] for name in names]


def give(table, name, **values):
    for key, value in values.items():
        sheet_values.set_value(table.campaign, called(table, name).id, "untitled", key, value)
    table.settle()


def within(table, most, keys):
    """One character is one key."""
    assert len(keys) <= most
    table.type(keys)


def test_a_hero_hits_and_calls_both_totals_in_9_keys(table):
    within(table, 9, "b17\n12\n\n")  # 17 beats 9 without doubling it
    assert (health(table, "Orc 1", "Orc 2"), acting(table)) == ([30, 18], "Oren")
    assert panel(table).last.text() == "Last: Mira hits Orc 2 for 12"
    assert not table.campaign.all(Run)


def click_on_keypad(field, *captions):
    middle = field.rect().center()
    QApplication.sendEvent(field, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, middle, field.mapToGlobal(middle)))
    buttons = {each.text(): each for each in QApplication.activePopupWidget().findChildren(QPushButton)}
    for caption in captions:
        QTest.mouseClick(buttons[caption], Qt.MouseButton.LeftButton)


def test_the_card_gives_a_finished_attacks_outcome_and_totals(table):
    table.type("b19\n12\n")  # more than double the orc's 3 + 3 + 3
    assert card(table).detail.text().startswith("Critical hit: Weapon 19, Combat Defense 9, critical damage 12. ")


def test_called_totals_go_in_with_the_mouse_alone(table):
    click_on_keypad(card(table).entry, "1", "9", "Delete", "7", "Enter")
    table.settle()
    click_on_keypad(card(table).entry, "1", "2", "Enter")
    assert health(table, "Orc 1", "Orc 2") == [18, 30]
    assert QApplication.activePopupWidget() is None


def test_a_foe_attacks_in_4_keys_and_the_same_target_again_in_2(table):
    table.press("Ctrl+Return", "Ctrl+Return")
    within(table, 4, "o\n\n")  # 10 beats 8, and deals 10
    assert (health(table, "Mira", "Oren"), acting(table)) == ([60, 50], "Orc 2")
    table.press(*["Ctrl+Return"] * 6)
    within(table, 2, "\n\n")
    assert (health(table, "Mira", "Oren"), acting(table), table.campaign.encounter.round) == ([60, 40], "Orc 2", 2)


def test_five_like_foes_attack_in_8_keys(table):
    table.press("Shift+T", "Ctrl+Return", "Ctrl+Return")
    within(table, 8, "o\n\n\n\n\n\n")
    assert (health(table, "Mira", "Oren"), acting(table), table.campaign.encounter.round) == ([60, 10], "Mira", 2)


@pytest.mark.parametrize(("typed", "saved", "failed"), [("4d6 r12", 24, 18), ("4d6 r12n", 30, 18), ("12 r12f", 18, 18)])
def test_an_area_effect_is_typed_on_four_targets_in_15_keys(table, typed, saved, failed):
    give(table, "Orc 2", skills=(Item("Reflex", 6, "agility"),))
    within(table, 15, f"*abde{typed}\n\n")
    assert health(table, "Orc 1", "Orc 2", "Orc 3", "Orc 4", "Orc 5") == [failed, saved, 30, failed, failed]
    assert acting(table) == "Oren"


def test_an_area_effects_long_line_is_read_whole(table):
    table.type("*abcde20 r12f prone\n")
    title = card(table).title
    assert title.fontMetrics().horizontalAdvance(title.text()) > title.width()
    assert title.height() >= title.heightForWidth(title.width()) >= 2 * title.fontMetrics().height()


def test_an_area_effect_from_a_sheet_takes_fewer(table):
    give(table, "Mira", attacks=(FIREBALL,))
    give(table, "Orc 2", skills=(Item("Reflex", 6, "agility"),))
    table.press("Alt+2")
    within(table, 15 - 2, "abde15\n\n")
    assert (health(table, "Orc 1", "Orc 2", "Orc 3"), acting(table)) == ([15, 23, 30], "Oren")


def test_heroes_call_their_saves_in_any_order_and_the_rest_are_rolled(table):
    give(table, "Orc 1", attacks=(FIREBALL,))
    for name in ("Mira", "Oren"):
        give(table, name, skills=(Item("Reflex", 3, "agility"),))
    table.press("Ctrl+Return", "Ctrl+Return", "Alt+2", "*", "Down")
    assert card(table).wanted.text().startswith("Oren")
    table.type("14\n\n")
    assert health(table, "Mira", "Oren") == [48, 54]


def test_a_total_is_read_back_and_the_way_of_rolling_is_switched_in_place(table):
    table.type("17")
    assert (card(table).wanted.text()[-5:], card(table).detail.text()) == ("total", "17 is 11 on the dice")
    table.press("Esc", "Alt+T", "Down", "Return")
    table.type("11")
    assert (called(table, "Mira").own_dice, card(table).detail.text()) == ("dice", "Total 17")
    table.press("Esc", "Alt+T", "Down", "Down", "Return")
    table.type("11\n")
    assert "No dice are asked for" in table.notice
    assert health(table, "Orc 1") == [30]


def test_an_impossible_total_changes_nothing_and_is_typed_over(table):
    table.type("40c\n")
    assert "cannot be" in table.notice
    table.type("17\n9\n")
    assert health(table, "Orc 3") == [21]


def test_space_rolls_the_foes_dice_and_leaves_a_hero_theirs(table):
    table.press("Ctrl+Return", "Ctrl+Return", "M", "Space")
    assert "Orc 1" in panel(table).last.text()
    assert health(table, "Mira") == [60]
    table.type("10\n")  # a tie misses
    assert panel(table).last.text() == "Last: Orc 1 misses Mira"


def test_shield_defense_is_asked_in_place_and_adds_one_key(table):
    give(table, "Oren", shield="light", shield_level=3, defense_level=1)
    give(table, "Orc 1", weapon_level=7)
    table.press("Ctrl+Return", "Ctrl+Return")
    table.type("o\n")
    assert card(table).title.text() == "Does Oren spend Stamina on Shield Defense?"
    before = readings(table, "Oren")["Stamina"]
    table.type("2\n")
    assert (health(table, "Oren"), acting(table)) == ([60], "Orc 2")
    assert readings(table, "Oren")["Stamina"] == before - 3  # 13 against 7, and 3 from the shield


def chance_shown(table, place):
    while panel(table).chances.busy:
        table.settle()
    return spoken(panel(table).rows)[place].rpartition(", ")[2]


def test_each_line_has_the_exact_chance_which_follows_a_modifier_that_is_switched_off(table):
    def chance(bonus):
        throws = list(product(range(1, 9), range(1, 9), range(1, 7), range(1, 7)))
        hits = sum(a + b > 2 and a + b + bonus > c + d + 3 for a, b, c, d in throws)
        return f"{percent(Fraction(hits, len(throws)))} to hit"

    assert chance_shown(table, 2) == chance(6)
    conditions.afflict(table.campaign, [called(table, "Mira").id], "untitled", "shaken")
    assert chance_shown(table, 6) == chance(4)
    next(chip for chip in card(table).chips.buttons if "Shaken" in chip.text()).click()
    assert chance_shown(table, 6) == chance(6)
    table.type("17")
    assert card(table).detail.text() == "17 is 11 on the dice"
    assert "to hit" not in spoken(panel(table).rows)[1]


def test_an_attack_under_way_has_no_tab_and_survives_a_restart(table, sitting):
    table.type("b17\n")
    assert not [id_ for id_ in table.context.docks.all if id_.startswith("run-")]
    table.close()
    table = sitting()
    table.press("Ctrl+.")
    table.type("12\n")
    assert health(table, "Orc 2") == [18]


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Return"])
def test_an_abandoned_attack_does_not_stay_armed(table, key):
    table.type("b17\n")
    table.press(key)
    assert not table.campaign.all(Run)
    table.type("c17\n8\n")
    assert health(table, "Orc 2", "Orc 3") == [30, 22]


def test_undo_goes_back_into_the_attack(table):
    table.type("b17\n12\n\n")
    table.press("Ctrl+Z", "Ctrl+Z")
    table.type("8\n")
    assert (health(table, "Orc 2"), card(table).go.text()) == ([22], "Next turn ⏎")


def test_the_full_wizard_takes_totals_too_and_gives_the_keys_back(table):
    table.type("b?17")
    assert table.wizard.prompt.read_back.text() == "17 is 11 on the dice"
    table.type("\n3 3\n12\n\n")
    assert health(table, "Orc 2") == [18]
    table.press("Return")
    assert acting(table) == "Oren"


def test_a_letter_attacks_again_and_the_lists_keys_reach_the_target(table):
    table.type("b17\n12\nc17\n10\n-3\n")
    assert health(table, "Orc 2", "Orc 3") == [18, 17]
    table.press("Shift+C")
    table.type("prone\n\n")
    assert conditions_on(table, "Orc 3") == ["prone"]
    table.press("Return")
    assert acting(table) == "Oren"


def test_a_turn_is_played_by_mouse_alone(table):
    rows = panel(table).rows
    click(table, rows, point_in(rows, 4, x=100))
    minus = int(rows.columns.pools[0].x) + 10
    click(table, rows, point_in(rows, 2, x=minus))
    QTest.mouseDClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=point_in(rows, 2, x=minus))
    for _ in ("Roll", "Next turn"):
        QTest.mouseClick(card(table).go, Qt.MouseButton.LeftButton)
        table.settle()
    assert (health(table, "Orc 1", "Orc 3"), acting(table)) == ([28, 18], "Oren")
    click(table, rows, point_in(rows, 5, x=100))
    table.type("17\n9\n")  # a click, then digits
    assert health(table, "Orc 4") == [21]


def test_the_last_foe_falling_offers_the_end_which_is_summed_up(table):
    table.type("**40\n")
    assert card(table).title.text() == "No foe is left fighting"
    table.type("\n\n")
    assert [each.name for each in table.campaign.all(Character)] == ["Mira", "Oren", "Orc"]
    assert panel(table).rows.empty.startswith("The encounter ends after 1 round. Down: Orc 1, Orc 2")
    assert panel(table).rows.hasFocus()


def test_f5_comes_back_to_the_box_so_that_a_letter_is_no_command(table):
    table.press("Ctrl+E", "F5")
    table.type("e17\n9\n\n")
    assert health(table, "Orc 5") == [21]
    assert table.context.docks.all["sheet"].in_front


def test_a_turn_without_an_attack_is_passed_by_enter(table):
    table.type("m-5\n\n")
    assert (health(table, "Mira"), acting(table)) == ([55], "Oren")
    table.type("a17\n9\nb-2\n\n")
    assert (health(table, "Orc 1", "Orc 2"), acting(table)) == ([21, 28], "Orc 1")


def test_a_modifier_for_the_next_roll_is_reached_by_tab(table):
    table.press("Ctrl+Return", "Ctrl+Return")
    for _ in range(10):
        if not card(table).extra.hasFocus():
            table.press("Tab")
    table.type("-2\n\n")  # 8 against 8
    assert panel(table).last.text() == "Last: Orc 1 misses Mira"


@pytest.mark.parametrize("typed", ["3d", "3d6 zz14", "3d6 reflex", "3d6 14 15", "9" * 300])
def test_an_area_effect_that_cannot_be_read_changes_nothing(table, typed):
    before = table.journal()
    table.type(f"*ab{typed}\n")
    assert (table.journal(), card(table).entry.text()) == (before, typed)
    assert table.notice == card(table).detail.text()


@pytest.mark.parametrize("game", [book.id for book in rulebooks.load_all()])
def test_enter_alone_plays_a_round_of_the_example_in_every_game(sitting, game):
    table = sitting()
    settings.play(table.campaign, game)
    table.press("Ctrl+2", "F5", "Ctrl+Return")
    assert chance_shown(table, 4).endswith("% to hit")
    for _ in range(60):
        if table.campaign.encounter.round == 1:
            table.press("Return")
    assert table.campaign.encounter.round == 2
    assert panel(table).last.text().startswith("Last: ")
    assert panel(table).placeholder is None


def test_what_is_asked_over_a_line_is_confirmed_by_mouse(table):
    table.type("a-7")
    QTest.mouseClick(panel(table).rows.entry.go, Qt.MouseButton.LeftButton)
    assert (health(table, "Orc 1"), panel(table).rows.entry.isVisible()) == ([23], False)


def test_an_area_effect_is_abandoned_by_mouse(table):
    table.type("*ab3d6")
    next(chip for chip in card(table).chips.buttons if "Abandon" in chip.text()).click()
    assert (card(table).title.text(), card(table).entry.text()) == ("Mira attacks Orc 1", "")


def test_a_half_typed_total_goes_on_after_a_look_at_the_screen(table):
    table.type("a1")
    table.press("Ctrl+H", "F5")
    table.type("7")
    assert card(table).entry.text() == "17"


def test_an_attack_out_of_turn_does_not_leave_a_hero_aimed_at_its_target(sitting):
    table = sitting("expanse")
    encounter.join(table.campaign, [characters.add(table.campaign, name).id for name in ("Mira", "Oren")])
    foes.summon(table.campaign, characters.add(table.campaign, "Orc", "template"), 1)
    table.press("Ctrl+2", "F5", "Ctrl+Return")
    table.say("orc attacks oren 17 5")
    assert [each.name for each in panel(table).rows.selected()] == ["Oren"]
    table.press("F5", "Return")
    assert not table.campaign.all(Run)
    assert [each.name for each in panel(table).rows.selected()] == ["Orc"]


def test_a_turns_chips_are_laid_out_when_they_appear(table):
    conditions.afflict(table.campaign, [called(table, "Oren").id], "untitled", "shaken")
    table.press("Return", "Return", "Ctrl+Return")
    seen = []
    for _ in range(3):
        seen += [(each.size(), each.sizeHint()) for each in card(table).chips.buttons if each.isVisible()]
        table.press("Return", "Ctrl+Return")
    assert seen
    assert all(size == wanted for size, wanted in seen)


def test_a_contest_opens_against_the_present_target(table):
    table.type("c")
    table.say("contest")
    (run,) = table.campaign.all(Run)
    assert (run.draft["who"]["name"], run.draft["resister"]["name"]) == ("Mira", "Orc 3")


def test_a_heros_letter_is_l_only_where_it_cannot_be_taken_for_an_i(table):
    heroes = [characters.add(table.campaign, name).id for name in ("Ilse", "Lena")]
    encounter.join(table.campaign, heroes)
    table.settle()
    assert [panel(table).rows.letters[id_] for id_ in heroes] == ["s", "l"]


@pytest.mark.parametrize(("width", "zooms"), [(1366, 0), (900, 0), (1366, 5)])
def test_the_cards_parts_stay_inside_it_and_apart(table, width, zooms):
    table.window.resize(width, 768)
    table.press(*["Ctrl+="] * zooms)
    for typed in ("", "a", "19\n"):
        table.type(typed)
        parts = [each.geometry() for each in card(table).children() if each.isWidgetType() and each.isVisible()]
        assert len(parts) > 3
        assert all(card(table).rect().contains(each) for each in parts)
        assert not any(one.intersects(other) for one, other in combinations(parts, 2))
    table.press("Ctrl+0")


def test_the_columns_keep_still_when_a_defense_gets_shorter(table):
    mira, rows = table.campaign.encounter.turn, panel(table).rows
    sheet_values.set_value(table.campaign, mira, "untitled", "defense_level", 18)
    table.settle()
    wide = rows.columns.defenses
    sheet_values.set_value(table.campaign, mira, "untitled", "defense_level", 1)
    table.settle()
    assert rows.columns.defenses == wide


@pytest.mark.parametrize("from_list", [False, True])
def test_enter_after_healing_an_ally_passes_the_turn(table, from_list):
    give(table, "Oren", health=5)
    table.type("o")
    if from_list:
        panel(table).rows.setFocus()
    table.type("+7\n\n")
    assert (health(table, "Oren"), acting(table)) == ([12], "Oren")


def test_an_ally_who_was_healed_can_still_be_attacked(table):
    give(table, "Oren", health=5)
    table.type("o+20\no15\n8\n12\n")  # 15 beats 8 without doubling it
    assert health(table, "Oren") == [13]


def test_the_target_stays_in_sight_when_the_list_gets_shorter(table):
    rows = panel(table).rows
    table.type("e")
    rows.setMaximumHeight(rows.visualRect(rows.currentIndex()).top())
    table.settle()
    assert rows.visualRect(rows.currentIndex()).bottom() < rows.viewport().height()


def test_a_condition_comes_before_the_name_that_the_players_use(table):
    with table.campaign.change("an alias"):
        table.campaign.put(called(table, "Orc 1"), known_as="Stranger")
    table.press("Ctrl+K")
    table.type("orc 1 prone\n")
    assert [tag.text for tag in tags_of(table.campaign, called(table, "Orc 1"))] == ["Prone", "seen as Stranger"]


def test_grapple_alone_is_for_whoever_acts_against_their_target(table):
    table.type("c")
    table.press("Ctrl+K")
    table.type("grapple")
    table.press("Down", "Return")  # past the condition
    setup = RunView(table.campaign, table.campaign.all(Run)[0]).setup
    assert (setup.contest, setup.rollers[0].who.name, setup.resisters[0].who.name) == ("grapple", "Mira", "Orc 3")
