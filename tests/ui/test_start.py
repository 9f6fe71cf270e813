"""A start paints its first frame early, and loads only what is needed."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from storyteller_screen import rulebooks
from storyteller_screen.model import settings
from storyteller_screen.model.cards import markdown
from storyteller_screen.model.runs import setups
from storyteller_screen.rules.lazy_rulebooks import LazyRulebooks
from storyteller_screen.storage.folders import Folders
from storyteller_screen.ui.app import application
from storyteller_screen.ui.app.controller import Controller
from storyteller_screen.ui.app.window import MainWindow


@pytest.fixture
def restart(qtbot, tmp_path):
    """Makes an empty campaign of these games, and starts on it as the command does. Gives the ids that load."""
    application.prepare()
    folders, started = Folders(tmp_path / "data", tmp_path / "config"), []

    def start(*games, fill=lambda campaign: None):
        maker, loaded = Controller(rulebooks.load_all(), folders), []
        maker.create_by(lambda campaign: settings.show_rulebooks(campaign, games))
        fill(maker.window.context.campaign)
        maker.window.context.show_panel("screen")
        maker.window.close()
        books = LazyRulebooks(rulebooks.IDS, lambda id_: loaded.append(id_) or rulebooks.load(id_))
        started.extend([maker, controller := Controller(books, folders, frame_first=True)])
        controller.start()
        return controller.window, loaded

    yield start
    for each in started:
        each.window.close()
        each.window.deleteLater()


def test_only_the_campaigns_game_is_loaded_even_to_search(restart):
    window, loaded = restart("true20")
    assert window.search.searcher.find("toughness")
    assert loaded == ["true20"]


def test_other_games_wait_until_the_panels_are_filled(restart, qtbot):
    _, loaded = restart("d20", "expanse")
    assert loaded == ["d20"]
    qtbot.waitUntil(lambda: loaded == ["d20", "expanse"], timeout=60_000)


def test_the_tab_of_another_games_run_gets_its_figures_once_that_game_has_loaded(restart, qtbot):
    def leave_a_ritual_open(campaign):
        setups.start(campaign, "multiverse.ritual", {"total_cost": 30}, "The seal")
        settings.play(campaign, "d20")

    window, loaded = restart("d20", "multiverse", fill=leave_a_ritual_open)
    (tab,) = [dock for id_, dock in window.context.docks.all.items() if id_.startswith("run-")]
    assert (loaded, tab.title) == (["d20"], "The seal")
    qtbot.waitUntil(lambda: tab.title == "The seal · 0 of 30", timeout=60_000)


def test_the_search_box_has_the_first_frame_and_keeps_what_is_typed(restart, qtbot, monkeypatch):
    seen, add_features = [], MainWindow.add_features

    def noting(window):
        seen.append(window.isVisible() and window.focusWidget() is window.search)
        add_features(window)

    monkeypatch.setattr(MainWindow, "add_features", noting)
    window, _ = restart("d20")
    assert seen == [False, True]
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_C)
    qtbot.wait(1)
    assert (window.focusWidget(), window.search.text()) == (window.search, "c")


def test_simple_prose_reads_as_the_parser_reads_it():
    texts = [line for book in rulebooks.load_all() for entry in book.entries for line in entry.text.splitlines()]
    texts += ["1. A list.", "1) A list.", "A _b_ c.", "A **b**c.", "A** b** c.", "**A** b.", "- A.", "A  **b:** 2d6."]
    assert sum(bool(markdown._SIMPLE.fullmatch(text)) for text in texts) > 50
    for text in texts:
        assert markdown.blocks_of(text) == markdown.blocks_of(f"{text}\n"), text
