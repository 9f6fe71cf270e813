"""The installed command in a real window under Xvfb, driven by real key events."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from storyteller_screen.model.campaign.records import Note
from storyteller_screen.model.campaign.store import LineQuery
from storyteller_screen.storage.campaign_file import read_only

pytestmark = pytest.mark.skipif(not all(map(shutil.which, ("Xvfb", "xdotool"))), reason="needs Xvfb and xdotool")
PATIENCE = 120  # seconds; only a test that is failing waits so long
# The app with no timed saving, so that only its ending can save. It marks when the last key has arrived.
UNTIMED = """
import pathlib
from storyteller_screen import cli
from storyteller_screen.ui.widgets import inputs, unsaved
inputs._PAUSE = unsaved.LONGEST_UNSAVED = 2**30
report = unsaved.Unsaved.report
def marking(self, field, typing):
    report(self, field, typing)
    if typing and "duke lies" in field.text():
        (pathlib.Path.home() / "typed").touch()
unsaved.Unsaved.report = marking
cli.main([])
"""


class Desktop:
    def __init__(self, home, display):
        self.home = home
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display, "LANG": "C.UTF-8"}
        self.app = None

    def xdotool(self, *words):
        done = subprocess.run(
            ["xdotool", *words], env=self.environment, capture_output=True, timeout=PATIENCE, check=True
        )
        return done.stdout.decode().split()

    def start(self, program=("-m", "storyteller_screen")):
        with (self.home / "stderr").open("a") as stderr:
            self.app = subprocess.Popen([sys.executable, *program], env=self.environment, stderr=stderr)
        (window,) = self.xdotool("search", "--sync", "--onlyvisible", "--name", "Storyteller Screen")
        self.xdotool("windowfocus", "--sync", window)

    def type(self, text):
        self.xdotool("type", "--delay", "15", text)
        self.xdotool("key", "Return")

    def say(self, line):
        self.xdotool("key", "ctrl+k")
        self.type(line)

    def kill(self):
        if self.app:
            self.app.kill()
            self.app.wait()

    def wait_for(self, text):
        """Until the file on disk has a journal line that begins so."""
        deadline = time.monotonic() + PATIENCE
        while True:
            database = read_only(next(self.home.rglob("campaigns/*.storyteller")))
            lines = [line.text for line in database.lines(LineQuery())]
            database.close()
            if any(line.startswith(text) for line in lines):
                return
            assert time.monotonic() < deadline, (lines, (self.home / "stderr").read_text())
            time.sleep(0.05)


@pytest.fixture
def desktop(tmp_path):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        desktop = Desktop(tmp_path, f":{server.stdout.readline().strip()}")
        desktop.server = server
        yield desktop
        desktop.kill()
        server.terminate()


def test_look_up_roll_run_a_wizard_be_killed_and_reopen_at_the_same_prompt(desktop):
    desktop.start()
    desktop.say("carousing")
    desktop.xdotool("key", "ctrl+k")
    desktop.type("word from the wals")
    desktop.wait_for("Word from the walls")
    desktop.say("2d6+1 Luck = 3 4")
    desktop.wait_for("Luck: 8")
    desktop.say("seal the crypt")
    desktop.type("17")
    desktop.wait_for("Mira, Brains: 20, success")
    desktop.kill()
    desktop.start()
    for face in (18, 19, 20, 20):
        desktop.type(str(face))
    desktop.wait_for("Mira’s ritual is complete")  # 20 + 21 + 22 + 23 + 23 needs the roll before the kill
    desktop.xdotool("key", "ctrl+q")
    assert desktop.app.wait(PATIENCE) == 0
    assert (desktop.home / "stderr").read_text() == ""


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "SIGINT", "the display is killed"])
def test_a_note_being_typed_is_on_disk_however_the_app_is_ended(desktop, ending):
    desktop.start(("-c", UNTIMED))
    desktop.xdotool("key", "ctrl+l", "e")
    desktop.xdotool("type", "duke lies")
    deadline = time.monotonic() + PATIENCE
    while not (desktop.home / "typed").exists():
        assert time.monotonic() < deadline, (desktop.home / "stderr").read_text()
        time.sleep(0.05)
    if ending.startswith("SIG"):
        desktop.app.send_signal(getattr(signal, ending))
    else:
        desktop.server.kill()
    assert desktop.app.wait(PATIENCE) == (0 if ending.startswith("SIG") else 1)
    database = read_only(next(desktop.home.rglob("campaigns/*.storyteller")))
    texts = [record.text for record in database.records() if isinstance(record, Note)]
    database.close()
    assert any(text.endswith("duke lies") for text in texts)
    assert "Traceback" not in (desktop.home / "stderr").read_text()


def test_an_end_from_outside_with_the_players_window_open_logs_no_fault(desktop):
    desktop.start()
    desktop.say("2d6+1 Luck = 3 4")
    desktop.wait_for("Luck: 8")
    desktop.xdotool("key", "ctrl+shift+p")
    desktop.xdotool("search", "--sync", "--onlyvisible", "--name", "^Players")
    desktop.app.terminate()
    assert desktop.app.wait(PATIENCE) == 0
    assert [log.read_text(encoding="utf-8") for log in desktop.home.rglob("storyteller-screen.log")] == []
