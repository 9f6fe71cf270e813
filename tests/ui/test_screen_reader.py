"""What a screen reader finds in the real window, and what it is told, through Qt's accessibility interfaces."""

import ctypes
import plistlib
from unittest import mock

import pytest
from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QListView
from shiboken6 import delete

from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.cards.card import Card, Prose, Row, Span, Table
from storyteller_screen.model.characters import characters
from storyteller_screen.model.encounter import encounter
from storyteller_screen.model.journal import journal
from storyteller_screen.model.runs import setups
from storyteller_screen.rules import boards
from storyteller_screen.ui.boards import wording as board_wording
from storyteller_screen.ui.boards.tables import Chances
from storyteller_screen.ui.cards import wording as card_wording
from storyteller_screen.ui.players.blank import Cover
from storyteller_screen.ui.widgets import announcements, speech, voice_over
from storyteller_screen.ui.widgets.dialogs import ask
from storyteller_screen.ui.widgets.plot import Plot
from tests.ui.held_timers import elapse
from tests.ui.panels.encounter.test_attack_box import begin_fight
from tests.ui.players.test_players_window import open_windows

Role, NAME = QAccessible.Role, QAccessible.Text.Name


class Reader:
    """It stands where the system's would: it follows each event of focus, and asks for the name of what is there."""

    def __init__(self):
        self._heard = []

    def isActive(self):
        return True

    def __getattr__(self, name):
        return getattr(QAccessible, name)

    def updateAccessibility(self, event):
        assert event.type() == QAccessible.Event.Focus
        found = QAccessible.queryAccessibleInterface(event.object())
        found = found if event.child() < 0 else found.child(event.child())
        assert found.state().focused  # or NVDA would ignore it
        self._heard.append(found.text(NAME))

    def hears(self):
        """Since it was last asked."""
        QApplication.processEvents()
        elapse(100)
        heard, self._heard = self._heard, []
        return heard


@pytest.fixture
def reader(sitting, monkeypatch):
    delete(speech.speaker())  # it may have words left over, or a timer that is not held
    speech.speaker.cache_clear()
    monkeypatch.setattr(speech, "QAccessible", made := Reader())
    monkeypatch.setattr(announcements, "QAccessible", made)
    monkeypatch.setattr(announcements, "_MAC", False)
    return made


@pytest.fixture
def fight(reader, sitting):
    """Mira, Oren and two orcs. It is Mira's turn, and every die shows 3."""
    table = begin_fight(sitting("untitled"), orcs=2)
    reader.hears()
    return table


def tree(widget):
    """All that is not hidden, as (role, name, focusable, object)."""

    def walk(found):
        if found.isValid() and not found.state().invisible:
            yield found.role(), found.text(NAME), found.state().focusable, found.object()
            for place in range(found.childCount()):
                yield from walk(found.child(place))

    QApplication.processEvents()
    return list(walk(QAccessible.queryAccessibleInterface(widget)))


def text_in(widget):
    return "\n".join(name for role, name, _, _ in tree(widget) if role == Role.StaticText)


def unnamed(widget):
    return {
        (role.name, name, type(thing).__name__, widget.accessibleName())
        for role, name, focusable, thing in tree(widget)
        if (focusable or role in (Role.PageTab, Role.Window, Role.Button)) and not any(map(str.isalnum, name))
    }


def test_each_layout_and_each_panel_is_named_throughout_and_can_be_read(reader, sitting):
    table = sitting()
    encounter.next_turn(table.campaign)
    setups.start(table.campaign, "multiverse.mass-battle")
    trouble = set()
    for key in ("Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+K"):
        table.press(key)
        trouble |= unnamed(table.window)
    table.press("Escape")
    for id_, dock in list(table.context.docks.all.items()):
        panel = table.panel(id_)
        for plot in panel.findChildren(Plot):
            plot.load()
        trouble |= unnamed(dock)
        assert dock.title in [name for role, name, _, _ in tree(dock) if role == Role.PageTab]
        panel.setFocus()
        table.command("Read as text")
        assert QApplication.focusWidget().toPlainText(), id_
        table.press("Escape")
        for rows in filter(QListView.isVisible, panel.findChildren(QListView)):
            assert rows.focusPolicy() & Qt.FocusPolicy.TabFocus, rows.accessibleName()
    assert not trouble


def test_without_a_reader_nothing_is_made_for_one(sitting):
    table = sitting()
    table.say("2d6")
    elapse(100)
    assert not table.window.findChildren(speech.Transcript) + table.window.findChildren(announcements.Announcements)


def test_each_step_of_a_turn_is_announced_once(reader, fight):
    fight.type("b")
    (said,) = reader.hears()
    assert said.startswith("Mira attacks Orc 2.")
    fight.type("17")
    assert reader.hears() == ["A target’s letter, or a roll"]  # back in the box, to hear what is typed
    fight.type("\n")
    (said,) = reader.hears()
    assert said.count("Mira attacks Orc 2: Hit") == 1 and "damage" in said
    fight.type("12\n")
    (said,) = reader.hears()
    assert said.count("Mira hits Orc 2 for 12") == 1
    fight.type("\n")
    (said,) = reader.hears()
    assert said.startswith("Oren’s turn, round 1. Oren attacks Orc")
    fight.press("Shift")
    assert reader.hears() == []
    fight.press("Ctrl+Z")
    (said,) = reader.hears()
    assert "Undone: next turn" in said


def test_dice_notices_and_refusals_are_announced_once(reader, fight):
    fight.say("2d6+1")
    (said,) = reader.hears()
    assert said.count("2d6 + 1: 7") == 1
    for _ in range(2):
        fight.press("Ctrl+Y")
        assert reader.hears() == ["There is nothing to redo."]


def test_a_wizard_says_its_prompt_and_outcome_and_its_board_is_text(reader, sitting):
    table = sitting()
    table.say("attack")
    (said,) = reader.hears()
    assert "Mira rolls 2d8 for Shortbow" in said
    assert "Critical hit, " in text_in(table.wizard.board)
    table.type("99\n")
    (said,) = reader.hears()
    assert "99" in said and "Mira rolls" not in said
    table.wizard.prompt.entry.clear()
    table.type("20\n")
    (said,) = reader.hears()
    assert said.startswith("Mira, Shortbow: 20") and said.count("Bandit 1 rolls 2d6") == 1


def test_a_group_roll_says_whose_line_the_keys_are_on(reader, fight):
    fight.say("party check")
    (said,) = reader.hears()
    assert "Mira, " in said and "Oren, " not in said
    fight.press("Down")
    (said,) = reader.hears()
    assert "Oren, " in said


def test_a_list_that_is_steered_from_a_field_says_its_row(reader, fight):
    fight.press("Ctrl+K")
    fight.type("o")
    reader.hears()
    fight.press("Down")
    (said,) = reader.hears()
    results = fight.window.search.dropdown.list.items
    assert said.startswith(results[1].title) and f"2 of {len(results)}" in said


def test_a_list_has_its_rows_and_its_current_row(reader, fight):
    rows = fight.panel("party").rows
    fight.press("Down")
    listed = QAccessible.queryAccessibleInterface(rows)
    found = [(listed.child(n).text(NAME).split(",")[0], bool(listed.child(n).state().focused)) for n in range(2)]
    assert found == [("Mira", False), ("Oren", True)]


def test_a_card_is_text_in_its_place_and_follows_a_change(reader, fight):
    mira = next(each for each in fight.campaign.all(Character) if each.name == "Mira")
    fight.context.open(f"character:{mira.id}")
    fight.settle()
    assert "60" in text_in(sheet := fight.panel("sheet"))
    fight.say("mira -7")
    assert "53" in text_in(sheet)


def test_any_panel_is_read_as_text(reader, fight):
    fight.press("Ctrl+Shift+A")
    page = QApplication.focusWidget()
    assert page.isReadOnly() and page.window() is fight.dialog
    starts = [line.split(",")[0] for line in page.toPlainText().split("\n")]
    assert [each for each in starts if each in ("Mira", "Oren", "Orc 1", "Orc 2")][:4] == [
        "Mira", "Oren", "Orc 1", "Orc 2",
    ]  # fmt: skip
    assert "Mira attacks Orc 1" in starts


def test_a_table_is_read_by_row_with_its_headings():
    cells = [tuple((Span(text),) for text in line) for line in (("Range", "Penalty"), ("Near", ""), ("Far", "−2"))]
    table = Table((Row(cells[1]), Row(cells[2], lit=True)), cells[0])
    card = Card("rule:x", "Shooting", (Prose((Span("Roll "), Span("2d6", link="roll:2d6"))), table))
    assert card_wording.read_out([card]) == "Shooting\nRoll 2d6\nRange: Near\nRange: Far, Penalty: −2 (marked)"


def test_a_board_says_what_its_picture_shows():
    board = (
        boards.Track("Progress", 4, 10, (boards.Mark(3, "Door"), boards.Mark(8))),
        boards.Pips("Failures", 1, 3),
        boards.Strip("Distance", (boards.Stop("Near"), boards.Stop("Far")), at=1),
        boards.Versus(boards.Side("Mira", "2d6", 9), boards.Side("Orc", "1d8"), "left"),
        boards.Grid("", ("Who", "Health"), (boards.Row(("Mira", "7")),)),
    )
    assert board_wording.read_out(board, Chances()).split("\n") == [
        "Progress, 4 of 10", "Door, at 3, reached", "at 8", "Failures, 1 of 3", "Distance", "Near", "Far, now here",
        "Mira, 2d6, total 9, wins", "Orc, 1d8", "Who: Mira, Health: 7",
    ]  # fmt: skip


def test_the_players_window_has_only_what_it_shows(reader, fight, qtbot):
    lurker = characters.add(fight.campaign, "Lurker", "foe")
    encounter.join(fight.campaign, [lurker.id])
    with fight.campaign.change("hiding"):
        fight.campaign.put(structs.replace(fight.campaign.need(Character, lurker.id), hidden=True))
    fight.press("Ctrl+Shift+P")
    journal.write(fight.campaign, "The duke lies", "note")
    assert "The duke lies" in reader.hears()[0]
    (window,) = open_windows()
    qtbot.waitUntil(lambda: "Orc 2" in text_in(window))
    found = " ".join(name for _, name, _, _ in tree(window)) + window.accessibleDescription()
    assert "Lurker" not in found and "duke" not in found


def test_nothing_is_announced_while_the_screen_is_blank(reader, fight):
    fight.press("F12")
    journal.write(fight.campaign, "The duke lies", "note")
    assert reader.hears() == []
    assert QApplication.focusWidget().accessibleName().startswith("The screen is blank.")
    fight.press("F12")
    assert "The duke lies" in reader.hears()[0]


def test_review_keys_find_nothing_under_the_blank_and_all_of_it_afterwards(reader, fight):
    fight.panel("party")
    (afloat := fight.context.docks.all["party"]).setFloating(True)
    fight.window.activateWindow()
    fight.settle()

    def names(*windows):
        return {name for window in windows for _, name, _, _ in tree(window) if name.strip()}

    before = names(fight.window, afloat)
    assert any("Orc 1" in name for name in before)
    fight.window.remember()
    layouts = dict(fight.context.preferences.arrangements)
    fight.press("F12")
    dialog = ask(fight.window, "The duke", "The duke lies", [])
    fight.settle()
    assert names(fight.window, afloat, dialog) == {
        "Test – Storyteller Screen",
        "The screen is blank. F12 brings it back.",
    }
    assert isinstance(QApplication.focusWidget(), Cover)
    elapse(20_000)
    assert fight.context.preferences.arrangements == layouts
    fight.press("F12")
    assert names(fight.window, afloat) >= before and "The duke lies" in names(dialog)
    assert dialog.isAncestorOf(QApplication.focusWidget())


def test_a_half_typed_field_waits_under_the_blank_for_a_reader_too(reader, fight):
    (field := fight.panel("sheet").edit().name).setFocus()
    field.selectAll()
    fight.type("Mi")
    step = fight.campaign.undo_label
    fight.press("F12", "F12")
    assert fight.campaign.undo_label == step
    fight.type("na\n")
    assert "Mina" in [each.name for each in fight.campaign.all(Character)]


def test_on_a_mac_appkit_is_asked_to_announce(reader, fight, monkeypatch):
    kit = mock.Mock(**{"CFDataCreate.return_value": 1, "CFPropertyListCreateWithData.return_value": 2})
    monkeypatch.setattr(announcements, "_MAC", True)
    monkeypatch.setattr(voice_over, "_app_kit", lambda: (kit, ctypes.c_void_p(3), ctypes.c_void_p(4)))
    fight.press("Ctrl+Y")
    assert reader.hears() == []
    details = plistlib.loads(kit.CFDataCreate.call_args.args[1])
    assert details == {"AXAnnouncementKey": "There is nothing to redo.", "AXPriorityKey": 90}
    assert [each.value for each in kit.NSAccessibilityPostNotificationWithUserInfo.call_args.args] == [3, 4, 2]
    fight.type("1")
    assert reader.hears() == []  # VoiceOver never left the box
