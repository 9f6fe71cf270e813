"""A process that plays one short evening again and again, with a later call to the disk spoiled each time."""

import ctypes
import os
import shutil
import signal
import sys
import traceback
from contextlib import suppress
from itertools import count
from pathlib import Path

from storyteller_screen.model.journal import journal
from storyteller_screen.model.library import pictures
from storyteller_screen.model.opening import open_campaign
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import backups, picture_backups, saver
from storyteller_screen.storage.campaign_file import CampaignFile
from storyteller_screen.storage.folders import Folders
from tests.storage.specimen import FIXTURES
from tests.storage.watching import LONG

MANNERS = ["fails once", "fails from then on", "is killed"]
CHANGES = 5


def setting(name):
    return ctypes.c_int.in_dll(ctypes.CDLL(os.environ["LD_PRELOAD"].split()[-1]), name)


def report(line):
    """In one write. Unbuffered, `print` takes several, and another thread may bring the kill between them."""
    os.write(sys.stdout.fileno(), f"{line}\n".encode())


def evening(folder):
    """An upgrade, commits, a backup, a pulled stick with its rescue copy, and catching up."""
    stick, pocket = folder / "stick", folder / "pocket"
    file = CampaignFile.open(stick / "Salt.storyteller", Folders(folder, folder))
    campaign = open_campaign([], file)
    for number, move in enumerate([None, None, (stick, pocket), None, (pocket, stick)], 1):
        file.flush(LONG)
        if move:
            with suppress(Refusal):
                file.back_up()
            setting("armed").value = False
            move[0].rename(move[1])
            setting("armed").value = True
        with campaign.change("a change"):
            journal.write(campaign, str(number))
            if number in (2, 4):
                pictures.add(campaign, str(number), b"picture %d" % number, 4, 3)
        if file.flush(LONG) or not file.rescue_problem(LONG):
            report(f"safe {number}")


def play_and_be_killed(folder, chosen, manner):
    try:
        setting("chosen").value, setting("manner").value, setting("armed").value = chosen, manner, True
        with suppress(Refusal):  # an upgrade that cannot be backed up
            evening(folder)
        if setting("calls").value < chosen:
            report("unspoiled")
    except BaseException:
        report(f"raised {traceback.format_exc()!r}")
    finally:
        os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    picture_backups.PictureKeeper.wake = lambda keeper: None  # nor does any other thread
    backups.FIRST_AFTER = picture_backups.FIRST_AFTER = saver.LOOK_EVERY = saver.STUCK_AFTER = (
        LONG  # so that no timer adds calls
    )
    for chosen in count(1):
        if not (line := sys.stdin.readline()):
            break
        (stick := Path(line.rstrip("\n")) / "stick").mkdir(parents=True)
        shutil.copy(FIXTURES / "format-1.storyteller", stick / "Salt.storyteller")
        if not (process := os.fork()):
            play_and_be_killed(stick.parent, chosen, MANNERS.index(sys.argv[1]))
        os.waitpid(process, 0)
        report("dead")
