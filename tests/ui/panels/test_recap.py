"""The Recap and Last time panels, driven by keys."""

import pytest
from PySide6.QtGui import QGuiApplication

from storyteller_screen.model.journal import journal, sessions
from storyteller_screen.model.recap import editing
from storyteller_screen.model.recap.evenings import evenings
from storyteller_screen.model.time import clock, scenes
from storyteller_screen.ui.printing.pages import paginate
from storyteller_screen.ui.printing.recap import story_chapters
from tests.model.long_evening import LongEvening


@pytest.fixture
def ended(sitting):
    s = sitting("untitled")
    for told in ("The gate falls", "The envoy is taken"):
        sessions.start_session(s.campaign)
        journal.write(s.campaign, told, "note", public=True)
    assert not s.context.docks.all["recap"].in_front
    s.command("End the session")
    return s


def test_ending_a_session_offers_its_recap_to_edit_copy_and_rebuild(ended):
    assert ended.context.docks.all["recap"].in_front
    panel = ended.panel("recap")
    ended.press("Ctrl+End")
    ended.type(" Alive!")
    panel.copy.click()
    assert QGuiApplication.clipboard().text().endswith("The envoy is taken. Alive!")
    panel.earlier.click()
    assert panel.text.text().endswith("The gate falls.")
    panel.later.click()
    panel.rebuild.click()
    assert panel.text.text().endswith("The envoy is taken.")
    ended.campaign.undo()
    assert panel.text.text().endswith("Alive!")


def test_the_next_start_shows_last_time_with_what_was_being_typed_until_play_begins(ended, sitting):
    ended.panel("recap")
    ended.press("Ctrl+End")
    ended.type(" Alive!")
    ended.close()
    s = sitting()
    docks = s.context.docks.all
    assert docks["last_time"].in_front and "The envoy is taken. Alive!" in docks["last_time"].content.view.text
    s.context.open("start-session:")
    assert docks["last_time"].in_front
    s.say("2d6")
    assert docks["journal"].in_front


def test_the_panel_prints_the_evening_that_it_shows(ended):
    panel = ended.panel("recap")
    panel.earlier.click()
    panel.paper.click()
    assert ended.dialog.length.text() == "1 page" and "The gate falls" in ended.dialog._markdown()
    assert "envoy" not in ended.dialog._markdown()


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("scene_every", [4, 40, 1000])
def test_a_long_and_crowded_evening_prints_on_one_page(qapp, evening, paper, scene_every):
    LongEvening(table := evening("true20")).play()
    for number in range(300):
        journal.write(table.campaign, f"Brannoc and Tamsin do something worth a mention, number {number}", public=True)
        if number % scene_every == 0:
            clock.advance(table.campaign, 86_400)
            scenes.start_scene(table.campaign)
    stories = editing.told(table.campaign, evenings(table.campaign))
    assert len(list(paginate(story_chapters("Salt", stories), paper))) == 1


def test_last_time_starts_the_next_session_once(ended):
    view = ended.panel("last_time").view
    assert "Start session 3" in view.text
    ended.context.open("start-session:")
    assert journal.current_session(ended.campaign).number == 3
    assert "Start session" not in ended.panel("last_time").view.text


def test_last_time_outlasts_preparing_and_a_second_start_and_still_gives_way(ended, sitting):
    ended.close()
    s = sitting()
    s.say("track the siege 6")
    assert s.context.docks.all["last_time"].in_front
    s.close()
    s = sitting()
    s.say("2d6")
    assert s.context.docks.all["journal"].in_front


def test_the_recap_takes_the_keys_from_the_panel_that_it_covers(sitting):
    s = sitting("untitled")
    sessions.start_session(s.campaign)
    journal.write(s.campaign, "The gate falls", "note", public=True)
    s.press("Ctrl+2", "F5")
    s.say("end the session")
    assert s.context.docks.focused().id == "recap"
