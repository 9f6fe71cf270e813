"""With no command: open the window."""

import gc
import os
import sys
import traceback
from argparse import Namespace
from pathlib import Path

from storyteller_screen.commands.failed_start import report_failed_start


def run(args: Namespace) -> None:
    try:
        _start(args.campaign)
    except Exception as error:
        report_failed_start(f"{type(error).__name__}: {error}", traceback.format_exc())
        sys.exit(2)


def _stop_for_good(cause: str) -> None:
    report_failed_start(cause)
    os._exit(2)  # Qt would abort next


def _start(campaign: Path | None) -> None:
    """All is loaded only here, so that a broken installation is reported like any other failure."""
    gc.disable()  # nothing that is imported is garbage; from here on the application does the collecting
    from storyteller_screen.ui.app import application

    with application.on_fatal_message(_stop_for_good):
        app = application.prepare()  # first, as it makes imports quicker

    from storyteller_screen import rulebooks
    from storyteller_screen.storage.folders import Folders
    from storyteller_screen.ui.app import shutdown, system_requests
    from storyteller_screen.ui.app.controller import Controller

    folders = Folders.for_user()
    controller = Controller(rulebooks.on_demand(), folders, frame_first=True)
    application.survive_faults(folders.logs / "storyteller-screen.log", controller.announce)
    with shutdown.saving_first(app, controller):
        controller.start(campaign)
        application.keep_what_is_loaded()
        with system_requests.answered(app, controller):
            app.exec()
