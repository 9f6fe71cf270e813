"""Only what has changed is painted again, and that leaves the window as a whole painting would."""

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from storyteller_screen.model.campaign.game_view import heroes
from storyteller_screen.model.characters import conditions, sheet_values
from storyteller_screen.model.runs import runs, setups


@pytest.fixture
def table(sitting, qapp):
    blinking = qapp.cursorFlashTime()
    qapp.setCursorFlashTime(0)
    yield sitting()
    qapp.setCursorFlashTime(blinking)


def assert_nothing_is_stale(table):
    window = table.window
    table.settle()
    for pending in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):  # such as for a “Saved” that has just come
        QCoreApplication.sendPostedEvents(None, pending)
    shown = window.screen().grabWindow(window.winId()).toImage()
    whole = window.grab().toImage().convertToFormat(shown.format())
    assert shown == whole


def test_in_a_fight(table):
    table.press("Ctrl+2", "F5")
    for _ in range(8):
        for key in ("Ctrl+Return", "Return"):
            table.press(key)
            assert_nothing_is_stale(table)


@pytest.mark.parametrize("procedure", ["multiverse.ritual", "multiverse.chase", "d20.mass-battle"])
def test_on_a_wizards_board(table, procedure):
    run = setups.start(table.campaign, procedure)
    for _ in range(6):
        if not runs.view_of(table.campaign, run.id).state.outcome:
            runs.answer(table.campaign, run.id)
        assert_nothing_is_stale(table)
    assert runs.view_of(table.campaign, run.id).run.begun


def test_on_the_screens_cards(table):
    campaign, hero = table.campaign, heroes(table.campaign)[0].id
    table.panel("screen")
    table.press("Ctrl+K")
    for condition in campaign.playing.conditions[:6]:
        conditions.afflict(campaign, [hero], "untitled", condition.id)
        assert_nothing_is_stale(table)
        sheet_values.adjust(campaign, hero, "untitled", sheet_values.pools(campaign.playing)[0].key, -1)
        assert_nothing_is_stale(table)
