from PySide6.QtGui import QGuiApplication

from storyteller_screen.model.journal import journal, rolling
from storyteller_screen.ui.panels.journal import rows
from storyteller_screen.ui.panels.journal.panel import PAGE
from storyteller_screen.ui.panels.journal.working import lay_out
from storyteller_screen.ui.widgets.canvas import Canvas


def shown(panel):
    return [row.text for row in panel.list.items]


def with_lines(at, how_many):
    with at.campaign.change("many lines"):
        for place in range(how_many):
            journal.write(at.campaign, f"Line {place}")
    return at.panel("journal")


def test_the_storytellers_line_is_secret_until_revealed_and_stays_when_undone(sitting):
    at = sitting("d20")
    at.press("Ctrl+J")
    at.type("<img src=x> D&D Ёж\n")
    panel = at.panel("journal")
    assert [(line.text, line.public) for line in panel.lines] == [("<img src=x> D&D Ёж", False)]
    at.press("End", "Space")
    assert panel.lines[0].public
    at.press("Ctrl+Z", "Ctrl+Z", "Ctrl+C")
    assert QGuiApplication.clipboard().text() == "<img src=x> D&D Ёж · Day 1, 08:00 · secret · undone"


def test_lines_are_grouped_by_session_searched_and_filtered(sitting):
    at = sitting("d20")
    journal.write(at.campaign, "The café burns", "note")
    at.command("Start a session")
    rolling.roll_dice(at.campaign, "1d6 Fire", "4")
    panel = at.panel("journal")
    assert shown(panel)[0].startswith("Session 1 · ")
    assert shown(panel)[1:] == ["Fire: 4", "Session 1 begins", "Before session 1", "The café burns"]
    at.type("cafe")
    assert shown(panel)[1:] == ["The café burns"]
    at.press("Escape", "Shift+Tab", "Shift+Tab", "Down")
    assert shown(panel)[1:] == ["Fire: 4"]


def test_older_lines_come_a_page_at_a_time(sitting):
    at = sitting("d20")
    panel = with_lines(at, 3 * PAGE + 5)
    assert PAGE <= (at_first := len(panel.lines)) < 3 * PAGE
    at.press("End")
    assert len(panel.lines) == at_first + PAGE
    at.press("End", "End", "End")
    assert shown(panel)[1:] == [f"Line {place}" for place in reversed(range(3 * PAGE + 5))]


def test_a_new_line_is_the_only_one_measured_and_leaves_what_is_being_read_in_place(sitting, monkeypatch):
    at = sitting("d20")
    panel = with_lines(at, 3 * PAGE)
    at.press("PgDown", "PgDown")
    place, measured, measure = panel.list.visualRect(panel.list.currentIndex()), [], rows.measure
    monkeypatch.setattr(rows, "measure", lambda *given: measured.append(given[1].text) or measure(*given))
    journal.write(at.campaign, "New")
    at.settle()
    assert measured == ["New"]
    assert panel.list.visualRect(panel.list.currentIndex()) == place


def test_the_newest_lines_come_back_into_sight_when_a_fight_goes_on(sitting):
    at = sitting()
    at.press("Ctrl+2", "F5", "Ctrl+Return")
    bar = with_lines(at, 2 * PAGE).list.verticalScrollBar()
    at.press("End", "F5")
    assert bar.value()
    at.press("Ctrl+Return")
    assert bar.value() == 0


def test_faces_become_dice_and_long_text_is_cut_to_its_room(sitting):
    sitting("d20")
    canvas = Canvas(None, 300)
    pieces = lay_out(canvas, "4d6kh3 [(1)] [3] [fire] + 2", 300, 12, 1, dice=True)
    assert [piece[:2] for piece in pieces] == [
        ("4d6kh3", "words"),
        ("1", "dropped"),
        ("3", "die"),
        ("[fire] + 2", "words"),
    ]
    pieces = lay_out(canvas, "W" * 900 + " [6]" * 1000, 100, 12, 3, dice=True)
    assert (pieces[-1].text, pieces[-1].row) == ("…", 2)
    assert all(piece.x + piece.width <= 100 for piece in pieces)
