import pytest
from PySide6.QtWidgets import QApplication

from storyteller_screen.model import removal
from storyteller_screen.model.campaign.records import Character, Counter
from storyteller_screen.model.characters import characters, conditions
from storyteller_screen.rules.sheets import Item
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit
from tests.ui.panels.seating import called, click, conditions_on, point_in, readings, seat


@pytest.fixture
def table(sitting):
    table = seat(sitting)
    table.press("F4", "Return", "E")
    return table


def editor(table):
    editor = table.panel("sheet").edit()
    table.settle()
    return editor


def enter(table, field, text):
    field.setFocus()
    field.selectAll()
    table.press("Backspace")
    table.type(text)


def stored(table, name="Ada"):
    return called(table, name).sheets["untitled"]


def test_a_derived_value_follows_its_formula_until_overridden_and_again_when_blanked(table):
    cells = editor(table).sheets["untitled"].cells
    cap = cells["max_faith"]
    enter(table, cells["virtue"].field, "11\n")
    assert (cap.field.text(), cap.note.text()) == ("19", "= Intelligence + Virtue")
    enter(table, cap.field, "30\n")
    assert (readings(table, "Ada")["Faith"], cap.note.text()) == (30, "Typed over. Automatic: 19")
    enter(table, cap.field, "\n")
    assert cap.field.text() == "19"
    assert "max_faith" not in stored(table)


def test_a_pool_takes_a_value_or_a_change_and_refuses_words(table):
    field = editor(table).sheets["untitled"].cells["health"].field
    for typed, shown in (("12", "12"), ("-5", "7"), ("lots", "7"), ("+99", "20"), ("+1", "20")):
        enter(table, field, f"{typed}\n")
        assert field.text() == shown
    assert "Health: “lots” is not a whole number" in table.notice


def test_skills_are_added_and_removed_by_keyboard(table):
    lines = editor(table).sheets["untitled"].lists["skills"].lines
    enter(table, lines[1].name, "reflex\n4\nJuggling\n2\n")
    assert stored(table)["skills"][1:] == (Item("Reflex", 4, "agility"), Item("Juggling", 2))
    enter(table, lines[3].name, "JUGGLING\n")
    assert "already on this list" in table.notice
    assert lines[3].name.text() == ""
    enter(table, lines[0].name, "\n")
    assert [line.name.text() for line in lines if line.isVisible()] == ["Reflex", "Juggling", ""]


def test_a_skill_with_no_attribute_does_not_swallow_the_next(table):
    enter(table, editor(table).sheets["untitled"].lists["skills"].lines[1].name, "Juggling\n2\nJousting\n3\n")
    assert stored(table)["skills"][1:] == (Item("Juggling", 2), Item("Jousting", 3))


def test_an_attacks_details_open_in_view(table):
    table.window.resize(1366, 560)
    area, line = editor(table).scroll_area, editor(table).sheets["untitled"].lists["attacks"].lines[0]
    area.verticalScrollBar().setValue(0)
    area.ensureWidgetVisible(line, 0, 0)
    enter(table, line.name, "Bow\n")
    table.settle()
    assert line.details.visibleRegion().boundingRect() == line.details.rect()
    line.summary.click()
    table.settle()
    area.verticalScrollBar().setValue(line.mapTo(area.widget(), line.rect().bottomLeft()).y() - area.height())
    line.summary.click()
    table.settle()
    assert line.details.visibleRegion().boundingRect() == line.details.rect()


def test_a_check_rolls_with_real_dice_or_on_a_click_and_a_modifier_can_be_switched_off(table):
    conditions.afflict(table.campaign, [called(table, "Ada").id], "untitled", "shaken")
    checks = editor(table).checks
    checks.rows.setFocus()
    checks.rows.select("Perception")
    table.type("3 4\n")
    assert table.journal()[-1] == f"Ada, Perception: {3 + 4 + 6 - 2}"
    checks.modifiers.buttons[1].click()
    table.type("3 4\n")
    assert table.journal()[-1] == f"Ada, Perception: {3 + 4 + 6}"
    click(table, checks.rows, point_in(checks.rows, [roll.title for roll in checks.rows.items].index("Brawn")))
    assert table.journal()[-1].startswith("Ada, Brawn: ")
    editor(table).conditions.buttons[0].click()
    assert conditions_on(table, "Ada") == []


def test_counters_notes_and_half_typed_values_stay_with_their_character(table):
    panel = editor(table)
    enter(table, panel.counters.lines[0].name, "Torches\n3\n6\n")
    enter(table, panel.notes, "Owes the ferryman")
    enter(table, panel.sheets["untitled"].cells["max_health"].field, "33")
    table.context.open(f"character:{called(table, 'Bo').id}")
    ada, bo = called(table, "Ada"), called(table, "Bo")
    assert (ada.counters, ada.notes, stored(table)["max_health"]) == (
        (Counter("Torches", 3, 6),),
        "Owes the ferryman",
        33,
    )
    assert (bo.counters, bo.notes, list(stored(table, "Bo"))) == ((), "", ["skills"])


def test_typing_for_a_character_who_vanishes_reaches_nobody_else(table):
    panel = editor(table)
    enter(table, panel.sheets["untitled"].cells["max_health"].field, "33")
    removal.delete(table.campaign, called(table, "Ada").id)
    table.press("Return")
    assert (panel.name.text(), list(stored(table, "Bo"))) == ("Bo", ["skills"])
    enter(table, panel.counters.lines[0].name, "Torches")
    removal.delete(table.campaign, called(table, "Bo").id)
    table.press("Return")
    assert called(table, "Cy").counters == ()
    removal.delete(table.campaign, called(table, "Cy").id)
    assert not panel.name.isVisible()


def test_tab_reaches_every_field_in_reading_order(table):
    panel = editor(table)
    sheet, reached = panel.sheets["untitled"], []
    panel.name.setFocus()
    while (focus := QApplication.focusWidget()) not in reached and panel.isAncestorOf(focus):
        reached.append(focus)
        table.press("Tab")
    fields = [each for each in sheet.fields if each.isVisible() and each.isEnabled()]
    expected = [panel.known_as, panel.own_dice, *fields, panel.counters.lines[0].name, panel.notes, panel.checks.rows]
    assert [each for each in reached if each in expected] == expected


def test_a_hero_becomes_a_hidden_foe_and_is_kept_for_reuse(table):
    editor(table).kind.setFocus()
    table.press("Down", "Tab", "Space", "Tab", "Tab", "Return", "Return")
    adas = [(each.kind, each.hidden) for each in table.campaign.all(Character) if each.name == "Ada"]
    assert adas == [("foe", True), ("template", True)]


def test_looking_at_every_sheet_of_the_example_changes_nothing(sitting):
    table = sitting()
    before, panel = table.campaign.all(Character), editor(table)
    for button in panel.games.buttons:
        button.click()
        for character in before:
            table.context.open(f"character:{character.id}")
            table.press("E")
    assert len(panel.sheets) == 5
    assert table.campaign.all(Character) == before


def test_a_new_hero_opens_at_the_top_of_the_sheet_ready_for_the_first_stat(sitting):
    table = seat(sitting)
    sheet = editor(table)
    sheet.scroll_area.verticalScrollBar().setValue(300)
    table.press("F4", "N")
    table.type("Dee\n")
    assert sheet.scroll_area.verticalScrollBar().value() == 0
    lines = table.journal()
    table.press("Return")
    assert table.journal() == lines
    table.type("7\n")
    assert readings(table, "Dee")["Health"] == 7


@pytest.mark.parametrize("game", ["d20", "untitled", "expanse", "multiverse", "true20"])
def test_every_choice_on_a_sheet_has_room_for_its_longest_option(sitting, game):
    table = sitting(game)
    characters.add(table.campaign, "Ada")
    sheet = editor(table).sheets[game]
    for combo in sheet.findChildren(Combo):
        longest = max(combo.fontMetrics().horizontalAdvance(combo.itemText(n)) for n in range(combo.count()))
        assert combo.width() >= longest + 28, combo.accessibleName()


def test_notes_keep_their_no_break_spaces(table):
    panel = editor(table)
    enter(table, panel.notes, "Owes 5\xa0gp")
    panel.name.setFocus()
    assert called(table, "Ada").notes == "Owes 5\xa0gp"


def test_an_attack_is_given_its_details_by_keyboard_and_keeps_them_when_renamed(table):
    lines = editor(table).sheets["untitled"].lists["attacks"].lines
    enter(table, lines[0].name, "Bow\n")
    table.press("Shift+Tab", "Down", "Return")
    table.type("5\n")
    fields = lines[0].details.fields
    fields["condition"].setFocus()
    table.type("Shak")
    enter(table, fields["area"], "lots\n")
    assert "Area damage" in table.notice and fields["area"].text() == ""
    enter(table, fields["cost"], "-1\n")
    assert "Stamina cost must be from 0" in table.notice
    enter(table, lines[0].name, "Longbow\n")
    details = (("range", "ranged"), ("level", 5), ("condition", "shaken"))
    assert stored(table)["attacks"] == (Item("Longbow", details=details),)
    assert lines[0].summary.text().endswith("Ranged, Level 5, Brings Shaken")
    enter(table, fields["level"], "\n")
    assert stored(table)["attacks"][0].details == details[::2]
    table.press("Ctrl+Z")
    assert (stored(table)["attacks"][0].details, fields["level"].text()) == (details, "5")


def test_tab_from_a_new_attacks_name_goes_on_to_its_details(table):
    lines = editor(table).sheets["untitled"].lists["attacks"].lines
    enter(table, lines[0].name, "Bow")
    table.press("Tab", "Tab")
    assert lines[0].details.fields["range"].hasFocus()


def test_the_players_name_and_the_way_of_rolling_are_set(table):
    enter(table, editor(table).known_as, "The stranger\t")
    assert editor(table).own_dice.currentText() == "Calls totals"
    editor(table).own_dice.setFocus()
    table.press("Down", "Down")
    assert (called(table, "Ada").known_as, called(table, "Ada").own_dice) == ("The stranger", "rolled")


def test_pools_and_counters_have_minus_and_plus(table):
    panel = editor(table)
    enter(table, panel.counters.lines[0].name, "Torches\n3\n")
    panel.counters.lines[0].steppers[0].more.click()
    panel.sheets["untitled"].cells["stamina"].steppers[0].less.click()
    assert (readings(table, "Ada")["Torches"], readings(table, "Ada")["Stamina"]) == (4, 15)


def test_a_list_is_typed_name_after_name(sitting):
    table = sitting("expanse")
    characters.add(table.campaign, "Ada", "hero")
    table.press("F4", "Return")
    fields = editor(table).findChildren(LineEdit)
    enter(table, next(each for each in fields if each.accessibleName() == "Focuses: name"), "0g ball\n")
    table.type("Piloting\nStamina\n")
    focuses = called(table, "Ada").sheets["expanse"]["focuses"]
    assert [each.name for each in focuses] == ["0g ball", "Piloting", "Stamina"]
