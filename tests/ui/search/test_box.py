from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from storyteller_screen.model.campaign.records import Character, Note, Run
from storyteller_screen.model.characters import characters
from storyteller_screen.model.runs import runs
from storyteller_screen.ui.search.results import results_for


def look_up(table, text):
    table.press("Ctrl+K")
    table.type(text)
    return table.window.search.dropdown


def test_a_few_letters_show_the_rule_and_escape_goes_back(sitting):
    table = sitting("untitled")
    table.press("F3")
    before = QApplication.focusWidget()
    dropdown = look_up(table, "shak")
    assert QApplication.focusWidget() is table.window.search
    assert dropdown.list.choice().label == "Condition"
    assert "−2" in dropdown.page.text
    table.press("Escape")
    assert (dropdown.isVisible(), table.window.search.text()) == (False, "")
    assert QApplication.focusWidget() is before


def test_lines_are_carried_out_announced_and_undone(sitting):
    table = sitting("untitled")
    characters.add(table.campaign, "Oren", sheets={"untitled": {"health": 10}})
    table.press("F3")
    before = QApplication.focusWidget()
    table.say("or -7")
    assert table.notice == "Oren: Health −7 (10 → 3)"
    assert QApplication.focusWidget() is before
    table.say("2d6+1 = 3 4")
    table.say("3d1+2 luck")
    assert table.journal()[-2:] == ["2d6 + 1: 8", "luck: 5"]
    table.press("Ctrl+Z")
    assert table.journal()[-1] == "2d6 + 1: 8"


def test_a_refused_line_stays_in_the_box(sitting):
    table = sitting("d20")
    characters.add(table.campaign, "Bandit", "template")
    table.press("F3")
    table.say("99 bandits")
    assert (table.window.search.text(), table.notice) == ("99 bandits", "Add 1 to 50 foes at a time.")
    assert table.window.search.hasFocus()


def test_enter_starts_a_procedure_and_shift_enter_only_reads_its_rule(sitting):
    table = sitting("d20")
    look_up(table, "stalking")
    table.press("Shift+Return")
    assert (table.panel("reference").entry.id, table.campaign.all(Run)) == ("d20.stalking-duel", ())
    table.say("stalking")
    assert table.wizard.isAncestorOf(QApplication.focusWidget())


def test_a_command_acts_on_the_panel_that_had_the_focus(sitting):
    table = sitting("d20")
    table.press("F2")
    table.say("close the panel")
    assert table.context.docks.all["reference"].isHidden()


def test_every_example_of_the_empty_box_finds_something(sitting):
    table = sitting()
    dropdown = look_up(table, "")
    for place, example in enumerate(dropdown.list.items):
        table.press("Escape", "Ctrl+K", *["Down"] * place, "Return")
        assert table.window.search.text() == example.title
        assert dropdown.list.choice().deeds()


def test_markup_shows_as_typed_and_a_deleted_hit_leaves_the_list(sitting):
    table = sitting("d20")
    name = "<img src=x> D&D"
    with table.campaign.change("both"):
        table.campaign.put(Character(id="c", name=name, notes=name))
        table.campaign.put(Note(id="n", title=name, text=name * 500))
    dropdown = look_up(table, "img")
    for _ in range(2):
        assert dropdown.page.text.count(name) >= 2
        table.press("Down")
    table.campaign.undo()
    assert dropdown.list.items == []


def test_a_lit_row_far_down_is_scrolled_into_view_and_a_click_outside_closes(sitting):
    table = sitting("untitled")
    dropdown = look_up(table, "races volarthi – vul")
    dropdown.list.select("rule:untitled.races")
    assert dropdown.page.verticalScrollBar().value() > 0
    QTest.mouseClick(table.window.statusBar(), Qt.MouseButton.LeftButton)
    assert not dropdown.isVisible()


def test_a_finished_run_is_not_found_so_its_name_starts_another(sitting):
    table = sitting("true20")
    characters.add(table.campaign, "Ada")
    table.say("award")
    (first,) = table.campaign.all(Run)
    while not runs.view_of(table.campaign, first.id).over:
        runs.answer(table.campaign, first.id)
    table.say("award")
    assert [run.begun for run in table.campaign.all(Run)] == [True, False]


def test_results_name_their_game_only_among_several(sitting):
    table = sitting("untitled", "expanse")
    assert results_for(table.context, "shaken")[0].label == "Condition · Untitled RPG"


def test_a_line_that_only_opens_something_is_not_said_to_change_nothing(sitting):
    table = sitting("untitled")
    table.say("person Old Bram: owes the duke")
    table.say("person Old Bram")
    assert table.panel("notes").isVisible() and "changed nothing" not in table.notice


def test_an_attack_is_announced_without_its_working(sitting):
    table = sitting("untitled")
    characters.add(table.campaign, "Mira", sheets={"untitled": {"weapon_level": 5}})
    characters.add(table.campaign, "Wolf", "foe", {"untitled": {"max_health": 30, "defense_level": 0}})
    table.say("mira attacks wolf 21 12")
    assert table.notice.startswith("Mira hits Wolf for 12") and " · " not in table.notice
