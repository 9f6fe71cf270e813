"""The game editor in the real window: nothing typed is lost, and the campaign keeps a game that it can play."""

from fractions import Fraction

import pytest
from PySide6.QtWidgets import QApplication

from storyteller_screen.model.campaign.records import Character, OwnGame
from storyteller_screen.model.characters import characters
from storyteller_screen.rules.own_games.starters import starters
from storyteller_screen.rules.sheets import Item
from storyteller_screen.ui.widgets.unsaved import LONGEST_UNSAVED
from tests.ui.held_timers import elapse
from tests.ui.panels.game_editor.editing import box, keys, new_campaign, odds, played, said, spell
from tests.ui.panels.seating import called, click, point_in, spoken

RISK = ("@Alt+P", "Risk", "", "", "Dice\t2d6 + Might", "", "Yes\tDice >= 10", "No\t\t\tHealth - 1")


@pytest.fixture
def table(sitting):
    table = new_campaign(sitting, "Roads")
    keys(table, "Might", "Health\tp\t8 + Might")
    return table


def edit(table):
    table.press("Ctrl+Shift+G")
    table.dialog.activateWindow()
    table.settle()


@pytest.mark.parametrize(
    "uncover",
    [
        lambda editor: editor.move(editor.x() + 900, 0),
        lambda editor: editor.parentWidget().move(editor.x() + 900, 0),
        lambda editor: editor.accept(),
    ],
)
def test_a_panel_behind_the_editor_catches_up_once_it_can_be_seen(table, uncover):
    editor, screen = table.dialog, table.window.context.docks.all["screen"].content
    editor.setGeometry(table.window.geometry())
    table.settle()
    keys(table, *RISK)
    assert screen.isVisible()
    assert "Risk" not in screen.view.text
    uncover(editor)
    table.settle()
    assert "Risk" in screen.view.text


def test_a_starter_is_played_at_once_and_alone(sitting):
    table = new_campaign(sitting, "Roads", "Down")
    assert [book.title for book in table.campaign.shown] == ["Roads"]
    assert played(table).procedures == starters()[0].procedures
    assert QApplication.activeModalWidget() is None


def test_a_campaign_gets_additions_to_a_built_in_game(sitting):
    table = sitting("expanse")
    table.press("Ctrl+Shift+G")
    table.type("Stunts")
    table.press("Tab", "End", "Up", "Up", "Return")
    table.dialog.activateWindow()
    table.settle()
    keys(table, "Nerve\t\tWillp\t + 2")
    assert (played(table).extends, table.campaign.playing.stat["nerve"].help) == ("expanse", "willpower + 2")


def test_a_mistake_is_told_while_it_is_typed_and_the_last_sound_game_is_played(table):
    sound = played(table)
    table.type("Guard")
    table.press("Tab", "Tab")
    spell(table, "10 + Mihgt")
    elapse(1000)
    assert "The nearest is “Might”." in said(table.dialog.part)
    assert "Mihgt" in box(table, "Guard", "formula").accessibleDescription()
    keys(table, "", "Luck")
    assert [each.name for each in played(table).stats] == [each.name for each in sound.stats] + ["Guard"]
    keys(table, "@Alt+M", "10 + Might")
    assert [(each.id, each.formula) for each in played(table).stats[2:]] == [("guard", "10 + might"), ("luck", None)]


@pytest.mark.parametrize("leave", ["close", "quit", "pause", "another part"])
def test_half_a_formula_is_never_lost(table, leave):
    box(table, "Health", "formula")
    table.type("8 + (")
    if leave == "close":
        table.press("Escape")
    elif leave == "quit":
        table.context.closing.emit()
    elif leave == "pause":
        elapse(LONGEST_UNSAVED)
    else:
        table.press("Alt+C")
    assert not table.context.typing
    copy = table.controller.file.path.with_stem("copy")
    table.controller.file.copy_to(copy)
    table.controller.open(copy)
    table.window.activateWindow()
    table.settle()
    edit(table)
    assert (box(table, "Health", "formula").text(), played(table).stats[1].max) == ("8 + (", "8 + might")


def test_a_renamed_stat_keeps_its_values_and_undo_turns_to_it(table):
    characters.add(table.campaign, "Ada", sheets={"roads": {"might": 3}})
    box(table, "Might", "name")
    keys(table, "Raw strength")
    assert called(table, "Ada").sheets["roads"] == {"raw_strength": 3}
    assert box(table, "Health", "formula").text() == "8 + Raw strength"
    table.press("Alt+H", "Ctrl+Z")
    assert (called(table, "Ada").sheets["roads"], QApplication.focusWidget().text()) == ({"might": 3}, "Might")
    table.press("Ctrl+Y")
    assert played(table).stats[1].max == "8 + raw_strength"


def test_a_stat_renamed_while_the_game_is_half_made_keeps_its_values_too(table):
    characters.add(table.campaign, "Ada", sheets={"roads": {"might": 3}})
    keys(table, "Luck\tp")
    for old, new in (("Might", "Brawn"), ("Brawn", "Power")):
        box(table, old, "name")
        keys(table, new)
    assert called(table, "Ada").sheets["roads"] == {"might": 3}
    keys(table, "@Alt+M", "3")
    assert called(table, "Ada").sheets["roads"] == {"power": 3}


def test_removing_a_stat_says_what_uses_it(table):
    keys(table, *RISK, "@Alt+S")
    box(table, "Might", "name")
    table.press("Alt+Delete")
    assert "It is used by the stat “Health” and the roll “Dice” of “Risk”." in said(table.dialog)
    table.dialog.buttons[0].click()
    table.settle()
    assert [row for row in spoken(table.dialog.outline) if "to mend" in row] == ["Stats, to mend", "Risk, to mend"]
    assert "might" in table.campaign.playing.stat


def test_odds_and_a_trial_need_only_this_procedure_and_leave_the_campaign_alone(table):
    keys(table, "Luck\tp", *RISK)
    assert odds(table).chances == {"yes": Fraction(6, 36), "no": Fraction(30, 36)}
    assert odds(table).curve[3]["yes"] == Fraction(21, 36)
    before = table.campaign.undo_label, table.journal()
    keys(table, "@Alt+T", "6 5")
    assert "Risk: Yes" in table.dialog.preview.trying.told.text()
    keys(table, "@Ctrl+A", "1 2")
    assert "Health −1" in table.dialog.preview.trying.told.text()
    assert (table.campaign.undo_label, table.journal()) == before


def test_a_result_that_an_earlier_one_hides_is_pointed_out_until_it_is_moved_up(table):
    keys(table, "@Alt+P", "Risk", "", "", "Dice\t2d6 + Might", "", "Fair\tDice >= 7", "Great\tDice >= 10", "Poor")
    assert odds(table).never == ["great"]
    assert "It never happens" in said(table.dialog.part.view_with(box(table, "Great", "when")))
    table.press("Alt+Up")
    assert list(odds(table).chances.values()) == [Fraction(6, 36), Fraction(15, 36), Fraction(15, 36)]
    assert "It never happens" not in said(table.dialog.part)


def test_odds_too_large_are_declined_and_it_can_still_be_tried(table):
    keys(table, "@Alt+P", "Risk", "", "", "Dice\t900d1000", "", "Yes\tmatches(Dice) > 4", "No")
    assert odds(table).note.text().startswith("No odds.")
    table.press("Alt+T")
    assert table.dialog.preview.trying.told.text().endswith(("Risk: Yes", "Risk: No"))


def test_a_kept_foe_follows_its_form(table):
    keys(table, "@Alt+F", "Wolf", "2")
    box(table, "Wolf", "name")
    keys(table, "Dire wolf", "4")
    assert [(each.name, each.sheets) for each in table.campaign.all(Character)] == [
        ("Dire wolf", {"roads": {"might": 4}})
    ]


def test_an_attack_on_a_sheet_follows_a_renamed_field(table):
    keys(table, "@Alt+P", "Strike", "", "Harm\t1", "", "", "Hit\t\t\tOpponent's Health - Harm")
    characters.add(table.campaign, "Ada", sheets={"roads": {"attacks": (Item("Axe", details=(("harm", 3),)),)}})
    box(table, "Harm", "name")
    keys(table, "Wounds")
    assert called(table, "Ada").sheets["roads"]["attacks"][0].details == (("wounds", 3),)


def test_a_page_is_added_by_mouse_and_previewed_as_it_is_typed(table):
    outline = table.dialog.outline
    click(table, outline, point_in(outline, [item.key for item in outline.items].index("page")))
    keys(table, "Prices", "| Thing | Costs |", "|---|---|", "| <b>Rope | 1d4 |")
    elapse(1000)
    assert "<b>Rope" in table.dialog.preview.card.text
    assert "---" not in table.dialog.preview.card.text
    table.press("Escape")
    assert played(table).pages[0].text.endswith("| <b>Rope | 1d4 |\n")


def test_every_box_has_a_name_and_fits_the_window(table):
    for opening in (RISK, ["@Alt+C"], ["@Alt+G"], ["@Alt+F"], ["@Alt+H"], ["@Alt+S"]):
        keys(table, *opening)
        editor = table.dialog
        for field in (*editor.part.fields(), *editor.preview.fields):
            assert field.accessibleName() or field.text()
        assert editor.part.width() <= editor.part.parentWidget().parentWidget().width()
        assert editor.width() <= 1366
        assert editor.height() <= 768


def test_a_game_is_removed_and_comes_back_with_what_was_unfinished(table):
    keys(table, "Luck\tp")
    next(each for each in table.dialog.buttons if each.text() == "Remove the game…").click()
    table.dialog.buttons[0].click()
    table.settle()
    assert (table.campaign.all(OwnGame), QApplication.activeModalWidget()) == ((), None)
    table.window.activateWindow()
    table.settle()
    table.press("Ctrl+Z")
    edit(table)
    assert "A pool needs a maximum" in said(table.dialog.part)


def test_a_half_typed_maximum_costs_nobody_any_points(table):
    game = played(table).rulebook
    with table.campaign.change("adding Ada"):
        table.campaign.put(Character(id="ada", name="Ada", kind="hero", sheets={game: {"health": 7}}))
    box(table, "Health", "formula")
    for typed, health in (("1", 1), ("2", 7)):
        spell(table, typed)
        elapse(LONGEST_UNSAVED)
        assert called(table, "Ada").sheets[game]["health"] == health


@pytest.mark.parametrize(("stat", "warned"), [("Luck\tp", True), ("Luck\tp\t3", False)])
def test_closing_the_editor_says_when_its_edits_are_not_in_play(table, stat, warned):
    keys(table, stat, "@Escape")
    assert ("not in play" in table.notice) == warned


def test_a_new_heros_stats_are_typed_one_after_another(table):
    keys(table, "Wits", "@Escape")
    table.window.activateWindow()
    table.settle()
    keys(table, "@F4", "@N", "Ada")
    table.window.activateWindow()
    table.settle()
    keys(table, "2", "1")
    assert called(table, "Ada").sheets[played(table).rulebook] == {"might": 2, "wits": 1}
