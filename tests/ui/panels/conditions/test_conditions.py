import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from storyteller_screen.model import settings
from storyteller_screen.model.campaign.records import OwnCondition
from storyteller_screen.model.characters import checks, conditions
from storyteller_screen.ui.panels.conditions.listing import as_dragged, matching
from tests.ui.file_gestures import drag_enter, drag_move
from tests.ui.panels.seating import called, conditions_on, point_in, seat, spoken


@pytest.fixture
def table(sitting):
    return seat(sitting, "expanse")


def test_all_conditions_are_listed_with_the_playing_game_first(table):
    rows = table.panel("conditions").rows
    assert [each.rulebook.id for each in rows.items] == ["untitled"] * 18 + ["expanse"] * 13
    settings.play(table.campaign, "expanse")
    table.type("prone")
    assert [each.key for each in rows.items[:2]] == ["expanse/prone", "untitled/prone"]


def test_the_selection_gains_a_condition_for_some_rounds_and_loses_it_by_keys(table):
    table.press("F4", "Shift+Down", "F7")
    table.type("shak\n2\n")
    assert "Ada" in spoken(table.panel("conditions").rows)[0]
    assert [called(table, name).afflictions[0].ending.turns for name in ("Ada", "Bo")] == [2, 2]
    table.press("End", "Del", "Down", "Return")
    assert [conditions_on(table, name) for name in ("Ada", "Bo", "Cy")] == [["shaken"], [], []]


def test_each_kind_of_ending_can_be_chosen(table):
    table.press("F5", "P", "Ctrl+Return", "Esc")
    for typed, keys, reads in [
        ("", [], "1 round"),
        ("3 rounds", [], "3 rounds"),
        ("1 hour", [], "1 hour"),
        ("", ["Tab", "Down"], ""),
        ("", ["Tab", "End"], "this scene"),
        ("", ["Tab", "End", "Up", "Tab", "Down"], "until Bo’s turn ends"),
        ("", ["Tab", "End", "Up", "Up"], "until Ada’s turn starts"),
    ]:
        table.press("C")
        table.type(f"dazed\n{typed}")
        table.press(*keys, "Return")
        assert conditions.time_left(table.campaign, called(table, "Ada").afflictions[0].ending) == reads


def test_with_nobody_selected_the_dialog_asks_who_and_can_keep_a_secret(table):
    table.context.open("afflict:untitled/prone")
    table.settle()
    table.press("Return")
    assert not any(conditions_on(table, name) for name in ("Ada", "Bo", "Cy"))
    table.press("End", "Space", "Tab", "Tab", "Tab")
    table.type("a trap\t \n")
    (affliction,) = called(table, "Cy").afflictions
    assert (affliction.condition, affliction.source, affliction.secret) == ("prone", "a trap", True)


def test_a_condition_dropped_on_a_row_is_applied(table):
    rows, data = table.panel("party").rows, as_dragged(matching(table.campaign, "blinded")[0])
    for kind in (drag_enter, drag_move, QDropEvent):
        held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(rows.viewport(), kind(point_in(rows, 2), Qt.DropAction.CopyAction, data, *held))
    assert [conditions_on(table, name) for name in ("Ada", "Bo", "Cy")] == [[], [], ["blinded"]]


def test_the_full_text_is_one_key_away(table):
    followed = []
    table.context.add_link("rule", followed.append)
    table.press("F7")
    table.type("cow")
    table.press("Shift+Return")
    assert followed == ["untitled.condition-cowering"]


def test_an_own_condition_changes_rolls_and_can_be_edited_and_deleted(table):
    def bonus():
        return checks.check_named(table.campaign, called(table, "Ada"), "untitled", "Perception").bonus

    table.press("F4", "F7", "Ins")
    table.type("Hexed\t\t\tSkill\t-3\n")
    table.type("hexed\n\n")
    assert bonus() == 6 - 3
    assert table.campaign.all(OwnCondition)[0].condition.summary == "−3 Skill checks"
    table.press("Shift+Return")
    table.type("\t\t\tSkill\t+1\n")
    assert bonus() == 6 + 1
    assert table.campaign.all(OwnCondition)[0].condition.summary == "+1 Skill checks"
    table.press("Shift+Return")
    table.dialog.buttons[1].click()
    assert (bonus(), conditions_on(table, "Ada"), table.campaign.all(OwnCondition)) == (6, [], ())


@pytest.mark.parametrize(
    ("typed", "summary", "thrown"),
    [("+1d", "+1d Skill checks", "2d6"), ("dis", "Skill checks: disadvantage", "2d6kl1")],
)
def test_an_own_condition_changes_the_dice(table, typed, summary, thrown):
    table.press("F4", "F7", "Ins")
    table.type(f"Hexed\t\t\tSkill\t{typed}\n")
    table.type("hexed\n\n")
    roll = checks.check_named(table.campaign, called(table, "Ada"), "untitled", "Juggling")
    assert (table.campaign.all(OwnCondition)[0].condition.summary, roll.notation) == (summary, thrown)


def test_rows_name_their_game_only_among_several(sitting):
    assert "Untitled RPG" not in spoken(sitting("untitled").panel("conditions").rows)[0]


def test_only_a_filter_is_blamed_for_an_empty_list(sitting):
    table = sitting("true20")
    rows = table.panel("conditions").rows
    assert "filter" not in rows.empty
    table.type("zzz")
    assert "Clear the filter" in rows.empty


def test_in_play_lists_only_what_someone_has_and_ends_it_by_keys(table):
    rows = table.panel("in_play").rows
    assert rows.items == []
    conditions.afflict(table.campaign, [called(table, "Ada").id, called(table, "Bo").id], "untitled", "shaken")
    conditions.afflict(table.campaign, [called(table, "Cy").id], "expanse", "prone")
    shaken, prone = spoken(rows)
    assert shaken.startswith("Shaken, −2") and shaken.endswith("Ada, Bo")
    assert prone.endswith("(The Expanse), Cy")
    table.press("F4", "Shift+F7", "Delete", "Down", "Down", "Return")
    assert [each.key for each in rows.items] == ["expanse/prone"]
