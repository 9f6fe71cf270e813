import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QEnterEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from storyteller_screen.model.campaign.records import Note
from storyteller_screen.model.cards import pages
from storyteller_screen.model.cards.names import addresses_by_name, named_in
from storyteller_screen.model.characters import characters, conditions
from storyteller_screen.ui.boards.view import BoardView
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.pointing import peeker_of
from storyteller_screen.ui.widgets.rows import RowList
from tests.ui.panels.seating import called, seat


@pytest.fixture
def table(sitting):
    table = seat(sitting)
    conditions.afflict(table.campaign, [called(table, "Ada").id], "untitled", "shaken")
    return table


def shown(table):
    peek = table.window.peeker
    return peek.layout_shown.card.title if peek.isVisible() else None


def rest(table, widget, point):
    table.window.peeker.hide()
    QApplication.sendEvent(widget.parentWidget(), QEnterEvent(point, point, point))
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point)))
    return shown(table)


def along(table, widget, y):
    """The cards that show, from left to right."""
    titles = (rest(table, widget, QPoint(x, y)) for x in range(2, widget.width(), 6))
    return list(dict.fromkeys(filter(None, titles)))


def rows_in(table, panel):
    return next(each for each in table.panel(panel).findChildren(RowList) if each.isVisible())


def test_names_are_whole_words_and_the_longest_wins():
    known = {"Bandit": "kept", "Bandit 2": "second", "Al": "al", "a.b(": "odd"}
    found = named_in("Also Bandit 2 hit Al’s Bandit 21 a.b(", known)
    assert found == [(5, 13, "second"), (18, 20, "al"), (23, 29, "kept"), (33, 37, "odd")]


def test_a_condition_is_that_of_the_game_being_played(sitting):
    assert addresses_by_name(sitting("expanse", "untitled").campaign)["Prone"] == "rule:expanse.condition-prone"


@pytest.mark.parametrize(
    ("panel", "titles"), [("party", ["Ada", "Shaken"]), ("conditions", ["Shaken", "Ada"]), ("in_play", ["Shaken"])]
)
def test_resting_on_a_list_shows_the_row_or_the_chip_under_the_mouse(table, panel, titles):
    assert along(table, rows_in(table, panel).viewport(), 11) == titles


def test_resting_on_a_journal_line_shows_each_thing_that_it_names(table):
    rows = rows_in(table, "journal")
    place = next(n for n, item in enumerate(rows.items) if item.text == "Ada is Shaken")
    assert along(table, rows.viewport(), rows.visualRect(rows.rows.index(place)).top() + 11) == ["Ada", "Shaken"]


def test_namesakes_each_show_their_own_card(table):
    twin = characters.add(table.campaign, "Ada")
    rows = rows_in(table, "party")
    rest(table, rows.viewport(), rows.visualRect(rows.rows.index(rows.items.index(twin))).topLeft() + QPoint(14, 11))
    assert table.window.peeker.layout_shown.card.address == f"character:{twin.id}"


def test_a_wizard_shows_cards_for_its_chips_its_board_and_its_rule(table):
    table.say("ada contest bo")
    buttons = {each.text(): each for each in table.wizard.findChildren(Button) if each.isVisible()}
    assert rest(table, buttons["Shaken −2"], QPoint(9, 9)) == "Shaken"
    assert rest(table, buttons["Read the rule"], QPoint(9, 9)) is not None
    board = table.wizard.findChild(BoardView)
    assert "Ada" in {title for y in range(4, board.height(), 12) for title in along(table, board, y)}
    table.press("Alt+I")
    assert shown(table) == "Shaken"


def test_the_key_steps_through_a_row_and_any_other_key_acts_as_usual(table):
    table.press("F4", "Space")
    assert shown(table) == "Ada"
    table.press("Alt+I")
    assert shown(table) == "Shaken"
    table.press("Space")
    assert shown(table) is None
    table.press("Alt+I", "Down", "Alt+I")
    assert shown(table) == "Bo"
    table.press("Ctrl+Return")
    assert pages.pages_of(table.campaign)[0].cards[-1] == f"character:{called(table, 'Bo').id}"


def test_the_key_in_a_filter_shows_the_chosen_row(table):
    table.press("F7")
    table.type("blind")
    table.press("Alt+I")
    assert shown(table) == "Blinded"
    table.press("Escape")
    assert (shown(table), QApplication.focusWidget().text()) == (None, "blind")


def test_a_card_under_the_mouse_takes_no_key_and_goes_when_the_mouse_does(table):
    viewport = rows_in(table, "party").viewport()
    table.press("F7")
    table.type("a")
    assert rest(table, viewport, QPoint(14, 11)) == "Ada"
    table.type(" b")
    assert (shown(table), QApplication.focusWidget().text()) == (None, "a b")
    rest(table, viewport, QPoint(14, 11))
    away, none = QPointF(viewport.mapToGlobal(QPoint(14, 300))), Qt.MouseButton.NoButton
    move = QMouseEvent(QEvent.Type.MouseMove, QPointF(), away, none, none, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(table.window.windowHandle(), move)
    assert shown(table) is None


def test_blanking_the_screen_takes_the_card_away_and_players_get_none(table):
    table.press("F4", "Space", "F12")
    assert shown(table) is None
    table.press("F12", "Ctrl+Shift+P")
    (players,) = [each for each in QApplication.topLevelWidgets() if type(each).__name__ == "PlayersWindow"]
    assert peeker_of(players) is None


def test_in_the_encounter_another_games_condition_shows_that_games_card(sitting):
    table = seat(sitting, "expanse")
    conditions.afflict(table.campaign, [called(table, "Ada").id], "expanse", "prone")
    table.press("F5", "P")
    rows = table.panel("encounter").rows
    rows.select(called(table, "Ada").id)
    table.press("Alt+I", "Alt+I")
    assert table.window.peeker.layout_shown.card.address == "rule:expanse.condition-prone"


def test_a_name_in_a_note_shows_its_card(table):
    with table.campaign.change("a note"):
        table.campaign.put(Note(id="n", title="Plan", text="[[bo]] waits"))
    table.context.open("note:n")
    table.press("Tab", "Alt+I")
    assert shown(table) == "Bo"


def test_outside_any_dock_the_key_says_that_there_is_no_card(table):
    table.press("Ctrl+K", "Alt+I")
    assert (shown(table), table.notice[:24]) == (None, "Nothing here has a card.")
