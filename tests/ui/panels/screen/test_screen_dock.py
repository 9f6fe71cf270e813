import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from storyteller_screen.model import removal, settings
from storyteller_screen.model.campaign.game_view import heroes
from storyteller_screen.model.campaign.own_tables import OwnTable, TableRow
from storyteller_screen.model.campaign.records import Note, StoredTable, Timer
from storyteller_screen.model.cards import pages
from storyteller_screen.model.cards.card import Span, Table, in_words, text_of
from storyteller_screen.model.characters import characters, conditions, sheet_values
from storyteller_screen.model.library import notes
from storyteller_screen.ui.cards.dragging import DRAGGED_CARD, DRAGGED_CONDITION
from tests.ui.file_gestures import drag_enter
from tests.ui.panels.seating import called, conditions_on, readings

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def table(sitting):
    return sitting()


@pytest.fixture
def screen(table):
    return table.panel("screen")


def titles(screen):
    return [card.title for card in screen.view.cards]


def placed(screen, title):
    return next(each for each in screen.view.placed if each.layout.card.title == title)


def says(screen, title):
    return in_words(placed(screen, title).layout.card)


def point_at(screen, title, words):
    """The middle of the first spot or row of that card whose words begin so."""
    card = placed(screen, title)
    screen.view.go_to(card.layout.card.address)
    spots = (*card.layout.spots, *card.layout.rows, *screen.view.handles(card).values())
    return screen.view.area_of(card, next(each for each in spots if each.says.startswith(words))).center()


def click(table, screen, title, words):
    QTest.mouseClick(screen.view.viewport(), LEFT, pos=point_at(screen, title, words))
    table.settle()


def drop(table, screen, data: QMimeData, at):
    given = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(screen.view.viewport(), drag_enter(at, *given))
    QApplication.sendEvent(screen.view.viewport(), QDropEvent(QPointF(at), *given))
    table.settle()


def choose(table, words):
    """From the menu that is open."""
    menu = QApplication.activePopupWidget()
    next(each for each in menu.actions() if words in each.text()).trigger()
    menu.close()
    table.settle()


def own_page(table, screen, *cards):
    screen.turn_to(pages.add_page(table.campaign, "Mine", cards).id)
    table.settle()


def lit_rows(screen, title):
    blocks = placed(screen, title).layout.card.blocks
    return [[*map(text_of, row.cells)] for b in blocks if isinstance(b, Table) for row in b.rows if row.lit]


def test_a_first_start_has_all_of_untitleds_first_page_in_sight_on_a_laptop(table):
    table.window.resize(1366, 768 - 22)  # under a title bar
    table.settle()
    view = table.context.docks.focused().content.view
    assert view.isVisible() and view.verticalScrollBar().maximum() == 0
    assert all(view.viewport().rect().contains(view.area_of(each)) for each in view.placed)
    marks = [mark for each in view.placed for mark in each.layout.marks if isinstance(mark.what, Span)]
    painted = {mark.what.text.strip() for mark in marks}
    assert len(table.campaign.playing.conditions) == 18
    assert {each.name for each in table.campaign.playing.conditions} <= painted
    assert {"Armor", "Shields", "Party", "Mira", "Oren", "Tamsin", "Brannoc", "Legendary", "Steadfast"} <= painted
    targets = [
        spot.says.partition(":")[0] for each in view.placed for spot in each.layout.spots if "% for" in spot.says
    ]
    assert len(targets) == 5 * 9 and targets[9:18] == ["13", "15", "19", "15", "17", "21", "17", "19", "23"]
    assert min(mark.size for mark in marks if not (mark.what.small or mark.what.shape)) >= 13


@pytest.mark.parametrize("game", ["multiverse", "true20"])
def test_another_games_first_page_needs_no_scrolling_on_a_laptop(table, screen, game):
    settings.play(table.campaign, game)
    screen.turn_to(f"{game}/0")
    table.settle()
    assert {"Party", "Conditions"} <= set(titles(screen))
    assert screen.view.verticalScrollBar().maximum() == 0


def test_every_games_first_page_fits_under_a_title_bar(table, screen):
    table.window.resize(1366, 768 - 22)
    for game in table.campaign.rulebooks:
        settings.play(table.campaign, game)
        table.settle()
        assert screen.page.id == f"{game}/0" and screen.view.verticalScrollBar().maximum() == 0, game


def test_a_wider_monitor_has_more_columns(table, screen):
    assert len({each.x for each in screen.view.placed}) == 3
    table.window.resize(1920, 1080)
    table.settle()
    assert len({each.x for each in screen.view.placed}) == 4


def test_every_difficulty_shows_the_chosen_characters_chance_with_conditions(table, screen):
    """2d8+7 meets 15 on 43 of 64 throws. Oren is Shaken: 2d6+3−2 meets 13 on 1 of 36, and 2d6+3 on 6."""
    assert "15: 67% for Mira’s Stealth" in says(screen, "Difficulties")
    table.type("c")
    table.type("or perc\n")
    assert "Oren · Perception 2d6+1" in screen.chances.text()
    assert "13: 3% for Oren’s Perception" in says(screen, "Difficulties")
    conditions.cure(table.campaign, called(table, "Oren").id, "untitled", "shaken")
    assert "13: 17% for Oren’s Perception" in says(screen, "Difficulties")


def test_an_untrained_skill_can_be_chosen(table, screen):
    """1d6 meets 6 on one throw in six."""
    table.type("c")
    table.type("bran stealth\n")
    assert "6: 17% for Brannoc’s Stealth" in says(screen, "Difficulties")


def test_a_click_on_a_difficulty_rolls_against_it_and_a_double_click_rolls_once(table, screen):
    before = len(table.journal())
    click(table, screen, "Difficulties", "15:")
    QTest.mouseDClick(screen.view.viewport(), LEFT, pos=point_at(screen, "Difficulties", "15:"))
    QTest.mouseRelease(screen.view.viewport(), LEFT, pos=point_at(screen, "Difficulties", "15:"))
    (line,) = table.journal()[before:]
    assert "Mira" in line and "Stealth" in line and "15" in table.notice


def test_the_keys_reach_a_difficulty_and_roll_it(table, screen):
    table.press("Down", "Return")
    assert "Stealth" in table.journal()[-1]


def test_two_quick_clicks_on_a_minus_take_two(table, screen):
    click(table, screen, "Party", "−1 Health for Mira")
    at = point_at(screen, "Party", "−1 Health for Mira")
    QTest.mouseDClick(screen.view.viewport(), LEFT, pos=at)
    QTest.mouseRelease(screen.view.viewport(), LEFT, pos=at)
    assert readings(table, "Mira")["Health"] == 29


def test_a_condition_drags_onto_a_name_and_then_shows_who_has_it(table, screen):
    columns = [each.x for each in screen.view.placed]
    data, _ = screen.view._draggable(point_at(screen, "Conditions", "Prone"))
    assert data.hasFormat(DRAGGED_CONDITION)
    drop(table, screen, data, point_at(screen, "Difficulties", "15:"))
    assert len(lit_rows(screen, "Conditions")) == 1
    drop(table, screen, data, point_at(screen, "Party", "Tamsin"))
    assert conditions_on(table, "Tamsin") == ["prone"]
    holders = dict(lit_rows(screen, "Conditions"))
    assert holders["Prone"].endswith("Tamsin") and holders["Shaken"].endswith("Oren")
    assert [each.x for each in screen.view.placed] == columns


def test_a_table_rolls_in_place_and_lights_its_row_until_that_is_undone(table, screen):
    (stored,) = table.campaign.all(StoredTable)
    own_page(table, screen, f"table:{stored.id}")
    click(table, screen, "Word from the walls", "Roll")
    ((span, _),) = lit_rows(screen, "Word from the walls")
    (said,) = [line for line in says(screen, "Word from the walls").splitlines() if line[:3].endswith(": ")]
    total, _, result = said.partition(": ")
    assert int(span[0]) <= int(total) <= int(span[-1]) and table.journal()[-1].endswith(result)
    table.press("Ctrl+Z")
    assert not lit_rows(screen, "Word from the walls")


def test_a_games_table_rolls_in_place(table, screen):
    own_page(table, screen, "rule:d20.carousing")
    click(table, screen, "Carousing", "Roll 1d8")
    (row,) = lit_rows(screen, "Carousing")
    assert row[1] in table.journal()[-1]


def test_the_party_has_the_columns_that_are_chosen(table, screen):
    click(table, screen, "Party", "columns")
    choose(table, "Stealth roll")
    heading, mira, *_, brannoc = says(screen, "Party").splitlines()[1:]
    assert heading.endswith("Stealth") and mira.endswith("Stealth 2d8+7") and brannoc.endswith("Stealth 1d6")


def test_a_house_rule_shows_in_the_chances(table, screen):
    """Shaken and Frightened are −2 each. 2d8+5 meets 15 on 28 of 64 throws, and 2d8+3 on 15."""
    for each in ("shaken", "frightened"):
        conditions.afflict(table.campaign, [called(table, "Mira").id], "untitled", each)
    assert "15: 44% for" in says(screen, "Difficulties")
    settings.set_house_rule(table.campaign, "untitled", "fear", "add")
    assert "15: 23% for" in says(screen, "Difficulties")


def test_keys_move_fold_and_remove_a_card_and_each_is_undone(table, screen):
    first, second, *rest = titles(screen)
    table.type("]")
    assert titles(screen) == [second, first, *rest]
    table.type("[f")
    assert titles(screen)[0] == first and placed(screen, first).layout.height < 30
    table.press("Delete")
    assert titles(screen) == [second, *rest]
    table.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert titles(screen) == [second, first, *rest] and placed(screen, first).layout.height > 100


def test_the_mouse_moves_folds_and_removes_a_card(table, screen):
    data, _ = screen.view._draggable(point_at(screen, "Party", "Party"))
    assert data.hasFormat(DRAGGED_CARD)
    drop(table, screen, data, QPoint(30, 8))
    assert titles(screen)[0] == "Party"
    click(table, screen, "Party", "Fold")
    assert screen.page.folded == ("party:untitled",)
    click(table, screen, "Party", "Menu")
    choose(table, "Remove")
    assert "Party" not in titles(screen)
    table.type("m")
    choose(table, "Reset this page")
    assert "Party" in titles(screen)[1:]


def test_a_new_page_takes_cards_by_a_few_keys_and_is_there_at_the_next_start(sitting):
    first = sitting()
    first.type("n")
    first.type("D&D <b>\n")
    for words in ("tonight", "wraith", "torch", "critical hit"):
        first.type("a")
        first.type(f"{words}\n")
    short = first.panel("screen").view.text
    first.type("w")
    whole = first.panel("screen").view.text
    first.close()
    screen = sitting().panel("screen")
    assert screen.page.name == "D&D <b>" and titles(screen) == ["Tonight", "Wraith", "The torch", "Critical hit"]
    assert screen.view.text == whole and len(whole) > len(short)


def test_each_panel_keeps_its_own_thing_on_the_screen(table, screen):
    own_page(table, screen)
    for id_ in ("notes", "tables"):
        table.panel(id_)._open_menu()
        choose(table, "Keep on the Screen")
    table.panel("timers")._offer(table.campaign.all(Timer)[0])
    choose(table, "Keep on the Screen")
    table.press("F4")
    table.type("w")
    assert titles(table.panel("screen")) == ["Start here", "Word from the walls", "The torch", "Mira"]


def test_a_deleted_things_card_goes_and_undo_brings_it_back_in_its_place(table, screen):
    mira, note = called(table, "Mira"), table.campaign.all(Note)[0]
    own_page(table, screen, f"character:{mira.id}", f"note:{note.id}", "timers:")
    removal.delete(table.campaign, mira.id)
    notes.delete(table.campaign, note.id)
    assert titles(screen) == ["Timers"]
    table.press("Ctrl+Z", "Ctrl+Z")
    assert titles(screen) == ["Mira", "Start here", "Timers"]


def test_kept_cards_follow_their_things_even_while_the_screen_is_out_of_sight(table, screen):
    oren, note = called(table, "Oren"), table.campaign.all(Note)[1]
    own_page(table, screen, f"character:{oren.id}", f"note:{note.id}")
    table.press("Ctrl+2")
    conditions.afflict(table.campaign, [oren.id], "untitled", "prone")
    assert "Prone" in says(table.panel("screen"), "Oren")
    characters.rename(table.campaign, oren.id, "Orrin")
    assert titles(screen)[0] == "Orrin"
    assert "Oren has not" not in screen.view.text


def test_a_wide_table_takes_the_whole_width_and_sorts_and_filters(table, screen):
    rows = [("Wolf", "9", "a", "b", "woods"), ("Bear", "30", "c", "d", "woods"), ("Eel", "−2", "e", "f", "sea")]
    beasts = OwnTable("b", "Beasts", "", ("Name", "HP", "C", "D", "Home"), tuple(TableRow(0, 0, row) for row in rows))
    with table.campaign.change("beasts"):
        table.campaign.put(StoredTable(id="b", table=beasts))
    own_page(table, screen, "table:b")

    def names():
        return [line.split()[0] for line in says(screen, "Beasts").splitlines()[2:]]

    assert placed(screen, "Beasts").layout.width == screen.view.width()
    for order in (["Eel", "Wolf", "Bear"], ["Bear", "Wolf", "Eel"], ["Wolf", "Bear", "Eel"]):
        click(table, screen, "Beasts", "HP")
        assert names() == order
    table.type("/WOO")
    assert names() == ["Wolf", "Bear"]
    table.press("Escape")
    assert len(names()) == 3 and screen.view.hasFocus()


def test_the_screen_turns_to_the_game_being_played(table, screen):
    table.type("2")
    assert screen.page.id == "untitled/1"
    settings.play(table.campaign, "d20")
    assert screen.page.id == "d20/0"


def test_closing_a_procedure_gives_the_screen_back_and_one_enter_too_many_changes_nothing(table, screen):
    click(table, screen, "Party", "−1 Health for Mira")
    table.context.open("start:untitled.check")
    table.settle()
    assert not screen.isVisible()
    table.press("Ctrl+W")
    assert screen.view.hasFocus()
    table.press("Return")
    assert readings(table, "Mira")["Health"] == 30


@pytest.mark.parametrize("layout", ["Ctrl+2", "Ctrl+3", "Ctrl+4"])
def test_its_key_shows_it_in_the_middle_of_any_layout(table, layout):
    table.press(layout, "Ctrl+H")
    dock = table.context.docks.focused()
    assert dock.id == "screen" and dock.geometry().contains(table.window.rect().center())


def test_the_present_pages_chip_stays_marked_when_it_is_clicked(table, screen):
    screen.pages.chips.buttons[0].click()
    assert [each.isChecked() for each in screen.pages.chips.buttons[:2]] == [True, False]


def test_cards_that_are_painted_in_part_look_as_they_do_when_painted_whole(table, screen):
    hero = heroes(table.campaign)[1]
    before = screen.view.grab().toImage()
    sheet_values.adjust(table.campaign, hero.id, "untitled", "health", -3)
    in_part = screen.view.grab().toImage()
    cards = screen.view.cards
    screen.view.show_cards([])
    screen.view._replaced.clear()
    screen.view.show_cards(cards)
    assert before != in_part == screen.view.grab().toImage()
