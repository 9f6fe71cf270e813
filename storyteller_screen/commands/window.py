"""With no command: open the window."""

import gc
from argparse import Namespace

from storyteller_screen import rulebooks
from storyteller_screen.storage.folders import Folders
from storyteller_screen.ui import application
from storyteller_screen.ui.screen import Screen


def run(args: Namespace) -> None:
    app = application.prepare()
    folders = Folders.for_user()
    screen = Screen(rulebooks.load_all(), folders)
    screen.start(args.campaign)
    application.survive_faults(folders.logs / "storyteller-screen.log", screen.announce)
    gc.freeze()  # what is loaded by now stays, so no collection need pause to look at it
    app.exec()
