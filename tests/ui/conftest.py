import gc

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from storyteller_screen.ui import application
from tests.ui.sitting import Sitting


@pytest.fixture
def sitting(qtbot, tmp_path):
    """Call it for the real window on a campaign file: the example or, given rulebook ids, an empty campaign."""
    application.prepare()
    made = []

    def make(*rulebook_ids, **options):
        made.append(Sitting(tmp_path, *rulebook_ids, **options))
        return made[-1]

    yield make
    for each in made:
        each.close()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
