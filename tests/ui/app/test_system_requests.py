"""The events that Qt's documents describe for a Mac's Finder and application menu, and drops on a floating dock."""

import pytest
from PySide6.QtCore import QEvent, QUrl
from PySide6.QtGui import QFileOpenEvent, QImage

from storyteller_screen.model.characters import characters
from storyteller_screen.ui.app import system_requests
from tests.ui.file_gestures import drop


def double_click(app, path):
    app.sendEvent(app, QFileOpenEvent(QUrl.fromLocalFile(str(path))))


def quit_from_the_menu(app):
    """Qt's own answer is played here, short of its last step, which would end the event loops of all later tests."""
    agreed = []

    def close_the_rest(event):
        if event.isAccepted():
            agreed.append(True)
            app.closeAllWindows()
        event.ignore()

    link = app.quit_asked.connect(close_the_rest)
    app.sendEvent(app, QEvent(QEvent.Type.Quit))
    app.disconnect(link)
    return bool(agreed)


@pytest.fixture
def two_campaigns(sitting):
    table = sitting("d20")
    table.other = table.controller.file.path
    table.controller.duplicate("Salt")
    table.settle()
    return table


def test_a_double_click_opens_a_campaign_in_the_running_app(two_campaigns, qapp):
    table = two_campaigns
    with system_requests.answered(qapp, table.controller):
        double_click(qapp, table.other)
        table.settle()
        assert table.campaign.settings.name == "Test"
        window = table.window
        double_click(qapp, table.other)
        table.settle()
        assert table.window is window
        assert not table.notice


def test_the_double_click_that_started_the_app_is_not_lost(two_campaigns, qapp):
    double_click(qapp, two_campaigns.other)
    with system_requests.answered(qapp, two_campaigns.controller):
        two_campaigns.settle()
    assert two_campaigns.campaign.settings.name == "Test"


def test_a_file_that_is_no_campaign_is_named_and_play_goes_on(two_campaigns, qapp, tmp_path):
    (path := tmp_path / "list.storyteller").write_bytes(b"milk, eggs")
    with system_requests.answered(qapp, two_campaigns.controller):
        double_click(qapp, path)
        two_campaigns.settle()
    assert "list.storyteller" in two_campaigns.notice
    assert two_campaigns.campaign.settings.name == "Salt"


def test_a_double_click_does_not_sweep_away_an_open_dialog(two_campaigns, qapp):
    table = two_campaigns
    table.command("Rename this campaign")
    with system_requests.answered(qapp, table.controller):
        double_click(qapp, table.other)
        table.settle()
    assert "Close this dialog first" in table.dialog.notice.text()
    assert table.campaign.settings.name == "Salt"


def floated(table, id_):
    table.panel(id_)
    table.command("Float or dock the panel")
    return table.context.docks.all[id_]


def test_quitting_from_the_application_menu_keeps_the_floating_docks(sitting, qapp):
    first = sitting()
    for id_ in ("conditions", "dice", "timers", "party"):
        floated(first, id_)
    first.command("Rename this campaign")
    with system_requests.answered(qapp, first.controller):
        assert quit_from_the_menu(qapp)
    assert first.controller.file.closed
    docks = sitting().context.docks.all
    floating = {id_ for id_, dock in docks.items() if dock.isFloating() and dock.isVisible()}
    assert floating == {"conditions", "dice", "timers", "party"}


def test_a_quit_that_is_called_off_closes_nothing(sitting, qapp):
    table = sitting()
    dock = floated(table, "dice")
    table.controller.saving.confirm_leaving = lambda _: False
    with system_requests.answered(qapp, table.controller):
        assert not quit_from_the_menu(qapp)
    del table.controller.saving.confirm_leaving
    assert dock.isVisible()
    assert not table.controller.file.closed


def test_a_floating_dock_takes_a_dropped_file(sitting, tmp_path):
    table = sitting("d20")
    drop(table, tmp_path / "weather.csv", "d4,Weather\n1-2,Rain\n3-4,Sun\n", on=floated(table, "dice").content)
    assert table.dialog.windowTitle() == "Add 1 table"


def test_a_picture_dropped_on_a_floating_sheet_is_that_characters(sitting, tmp_path):
    table = sitting("d20")
    oren = characters.add(table.campaign, "Oren")
    table.context.open(f"character:{oren.id}")
    picture = QImage(8, 8, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(tmp_path / "face.png"))
    drop(table, tmp_path / "face.png", on=floated(table, "sheet").content)
    assert table.campaign.get(type(oren), oren.id).picture
