import pytest
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from storyteller_screen.model.characters import characters
from storyteller_screen.model.encounter import encounter
from storyteller_screen.model.players_view import Call, Countdown, Exhibit, Revealed, Turn
from storyteller_screen.model.time import clock
from storyteller_screen.rules.boards import Note, Track
from storyteller_screen.ui.app import application
from storyteller_screen.ui.players.fitting import arrange
from storyteller_screen.ui.players.miniature import Miniature
from storyteller_screen.ui.players.window import PlayersWindow
from storyteller_screen.ui.theme import px
from tests.ui.held_timers import elapse


def open_windows():
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, PlayersWindow) and each.isVisible()]


def test_its_key_opens_and_closes_it_and_the_focus_stays_with_the_storyteller(sitting):
    s = sitting("untitled")
    s.press("Ctrl+Shift+P")
    (window,) = open_windows()
    assert window.parent() is None
    assert QApplication.activeWindow() is s.window
    s.press("Ctrl+Shift+P")
    assert not open_windows()


def test_it_follows_play_and_undo(sitting, qtbot):
    s = sitting("untitled")
    s.press("Ctrl+Shift+P")
    (window,) = open_windows()
    assert "08:00" in window.accessibleDescription()
    hero = characters.add(s.campaign, "<img src=x> D&D")
    encounter.join(s.campaign, [hero.id])
    encounter.next_turn(s.campaign)
    qtbot.waitUntil(lambda: "<img src=x> D&D" in window.accessibleDescription())
    s.campaign.undo()
    qtbot.waitUntil(lambda: "D&D" not in window.accessibleDescription())


def test_it_says_who_is_next_and_who_is_out_and_how_hurt_a_foe_looks_once_asked(sitting, qtbot):
    s = sitting("untitled")
    people = [characters.add(s.campaign, *each) for each in (("Mira", "hero"), ("Wolf", "foe"), ("Bear", "foe"))]
    encounter.join(s.campaign, [each.id for each in people])
    encounter.next_turn(s.campaign)
    s.say("wolf fled")
    s.press("Ctrl+Shift+P")
    (window,) = open_windows()
    assert window.accessibleDescription().endswith("Wolf | fled | ◆ | Bear | next")
    s.command("Show players how hurt foes look")
    qtbot.waitUntil(lambda: "unhurt" in window.accessibleDescription())


def test_it_is_up_to_date_when_opened_again(sitting):
    s = sitting("untitled")
    s.press("Ctrl+Shift+P", "Ctrl+Shift+P")
    clock.advance(s.campaign, 3600)
    s.press("Ctrl+Shift+P")
    assert open_windows()[0].revealed.time == "09:00"


def test_it_closes_with_the_main_window(sitting):
    s = sitting("untitled")
    s.press("Ctrl+Shift+P")
    s.window.close()
    assert not open_windows()


def test_it_fills_another_monitor_until_it_is_double_clicked(qtbot):
    application.prepare()
    qtbot.addWidget(window := PlayersWindow())
    window.open_on(None)
    assert not window.isFullScreen()
    window.close()
    window.open_on(QGuiApplication.primaryScreen())
    assert window.isFullScreen()
    QTest.mouseDClick(window, Qt.MouseButton.LeftButton)
    assert not window.isFullScreen()


@pytest.fixture
def with_tv(sitting):
    """The one monitor that a test has stands for the TV."""
    s = sitting("untitled")
    clock.advance(s.campaign, 60)
    s.press("Ctrl+Shift+P")
    QTest.mouseDClick(open_windows()[0], Qt.MouseButton.LeftButton)
    return s


def restart(sitting, s, *, on_laptop=True, path=None):
    s.close()
    s = sitting(path=path)
    with pytest.MonkeyPatch.context() as patch:
        if on_laptop:
            patch.setattr(type(s.window), "screen", lambda _: None)
        elapse(500)
    s.settle()
    return s


def test_it_fills_the_same_monitor_after_a_restart_and_leaves_the_keys(sitting, with_tv):
    shown = open_windows()[0].revealed
    s = restart(sitting, with_tv)
    (window,) = open_windows()
    assert window.isFullScreen() and window.revealed == shown
    assert QApplication.activeWindow() is s.window
    s.press("Ctrl+Shift+P")
    restart(sitting, s)
    assert not open_windows()


@pytest.mark.parametrize("change", ["the Storyteller is on it", "another monitor", "another campaign"])
def test_it_stays_closed_where_it_might_be_unwelcome(sitting, with_tv, tmp_path, change):
    path = tmp_path / "Other.storyteller" if change == "another campaign" else None
    if path:
        with_tv.controller.file.copy_to(path)
    if change == "another monitor":
        with_tv.context.preferences.players_monitor += "2"
    restart(sitting, with_tv, on_laptop=change != "the Storyteller is on it", path=path)
    assert not open_windows()


CROWDED = Revealed(
    "Ж" * 5000,
    "Day 12",
    "16:40",
    (Countdown("W" * 5000, "1 day 2 hours 3 minutes", 0.5),) * 30,
    3,
    tuple(Turn(f"Orc {n}", True, n == 400, ("Prone", "Shaken") * (n % 3)) for n in range(500)),
    tuple(Call(f"Hero {n}", f"skill {n}", "1d20") for n in range(6)),
    (Exhibit("Ritual", (Track("Cost", 4, 9), Note("word " * 100))),) * 2,
)


@pytest.mark.parametrize("size", [(320, 200), (1024, 768), (1080, 1920), (3440, 1440), (3840, 2160)])
@pytest.mark.parametrize("revealed", [Revealed("Karrow", "Day 1", "08:00"), CROWDED], ids=["bare", "crowded"])
def test_its_parts_fit_any_screen_without_overlapping(qapp, size, revealed):
    application.prepare()
    window = QRectF(0, 0, *size)
    areas = [part.area for part in arrange(revealed, window)]
    assert areas
    assert all(window.contains(area) for area in areas)
    assert not any(area.intersects(other) for place, area in enumerate(areas) for other in areas[:place])


def test_a_fight_too_long_to_list_starts_from_whoever_is_acting(qapp):
    application.prepare()
    said = [text for part in arrange(CROWDED, QRectF(0, 0, 1920, 1080)) for text in part.said]
    assert next(text for text in said if text.startswith("Orc")) == "Orc 400"


def test_a_key_gives_a_shown_board_its_public_title(sitting, qtbot):
    s = sitting("multiverse")
    characters.add(s.campaign, "Mira")
    s.context.open("start:multiverse.mass-battle")
    s.settle()
    s.press("Ctrl+Shift+P", "Alt+P", "Alt+Shift+P")
    s.type("The sally\n")
    assert s.campaign.undo_label == "a board’s public title"
    qtbot.waitUntil(lambda: "The sally | Phase" in open_windows()[0].accessibleDescription())


def test_on_one_monitor_it_opens_clear_of_the_note(sitting):
    s = sitting("untitled")
    s.press("Ctrl+4")
    s.press("Ctrl+Shift+P")
    note = s.panel("notes")
    assert open_windows()[0].geometry().left() >= note.mapToGlobal(note.rect().topRight()).x()


def panels_under(s, widget):
    def area(of):
        return QRect(of.mapToGlobal(QPoint()), of.size())

    s.settle()
    return [e.id for e in s.context.docks.all.values() if e.in_front and area(e.content).intersects(area(widget))]


def test_on_one_monitor_neither_it_nor_its_copy_covers_a_panel(sitting):
    s = sitting("untitled")
    s.press("Ctrl+Shift+P")
    (theirs,), copy = open_windows(), s.window.findChild(Miniature)
    for key in ("Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+T", "Ctrl+M", "Ctrl+M"):
        s.press(key)
        assert panels_under(s, theirs) == panels_under(s, copy) == [], key
    s.press("Ctrl+Shift+P")
    assert panels_under(s, copy) == ["timers"]


def test_its_copy_stands_above_a_long_message(sitting):
    s = sitting("untitled")
    s.press("Ctrl+Shift+P")
    s.context.tell("A long message. " * 24)
    s.settle()
    assert not s.window.findChild(Miniature).geometry().intersects(s.window.statusBar().geometry())


@pytest.mark.parametrize("zooms", [0, 5])
def test_its_copy_leaves_combats_journal_several_entries_and_gives_the_room_back(sitting, zooms):
    s = sitting("untitled")
    s.window.resize(1366, 749)
    s.press("Ctrl+2", *["Ctrl+="] * zooms)
    docks = [s.context.docks.all[id_] for id_ in ("sheet", "in_play", "journal")]
    before = [each.height() for each in docks]
    s.press("Ctrl+Shift+P")
    copy = s.window.findChild(Miniature)
    assert copy.isVisible() and panels_under(s, copy) == []
    assert s.panel("journal").list.height() >= 4 * px(26)
    s.press("Ctrl+Shift+P")
    s.settle()
    assert [each.height() for each in docks] == before
