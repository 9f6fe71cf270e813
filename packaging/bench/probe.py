"""A child process that opens a window, prints one line once it is ready, and ends.

usage: probe.py app|bare framed|painted|plotted|paused [CAMPAIGN]
"""

import gc
import os
import sys
import time

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QListWidget, QMainWindow

SUBJECT, UNTIL, *CAMPAIGN = sys.argv[1:]


def report(app: QApplication) -> int:
    """Stands in for the event loop. "Plotted" is 2 s later, when all that loads in the background has.

    It prints the resident bytes or, for "paused", the longest turn of the loop in 4 s, in microseconds.
    """
    (window,) = (each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
    while not window.windowHandle().isExposed():
        app.processEvents()
    app.processEvents()
    resident, longest = 0, 0.0
    if UNTIL in ("plotted", "paused"):
        end = time.monotonic() + (4 if UNTIL == "paused" else 2)
        while time.monotonic() < end:
            began = time.perf_counter()
            app.processEvents()
            longest = max(longest, time.perf_counter() - began)
            time.sleep(0.002)
        assert "pyqtgraph" in sys.modules
        with open("/proc/self/statm") as status:  # noqa: PTH123 (pathlib would weigh on the baseline)
            resident = int(status.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    print(round(longest * 1e6) if UNTIL == "paused" else resident, flush=True)
    os._exit(0)


def framed(window: QMainWindow) -> None:
    """Stands in for what follows the first frame."""
    assert window.windowHandle().isExposed()
    print(0, flush=True)
    os._exit(0)


if SUBJECT == "app":
    from storyteller_screen.cli import main

    if UNTIL == "framed":
        gc.disable()  # as the command does before these imports
        from storyteller_screen.ui.app import application

        application.prepare()
        from storyteller_screen.ui.app.window import MainWindow

        MainWindow.add_features = framed  # type: ignore[method-assign, assignment]
    QApplication.exec = report  # type: ignore[method-assign, assignment]
    main(CAMPAIGN)
else:
    bare_app, bare = QApplication([]), QMainWindow()
    for place in range(6):
        dock = QDockWidget(f"Dock {place}")
        dock.setWidget(QListWidget())
        bare.addDockWidget(
            (Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea)[place % 2], dock
        )
    if UNTIL == "plotted":
        import pyqtgraph

        bare.setCentralWidget(plot := pyqtgraph.PlotWidget())
        plot.plot([1, 3, 2])
    bare.resize(1366, 768)
    bare.show()
    report(bare_app)
