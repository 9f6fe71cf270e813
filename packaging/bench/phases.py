"""A child process that starts the app step by step, and prints how long each step took."""

import gc
import json
import os
from importlib import import_module
from time import perf_counter

taken: dict[str, float] = {}
marks = [perf_counter()]


def done(phase: str) -> None:
    marks.append(perf_counter())
    taken[phase] = 1000 * (marks[-1] - marks[-2])


import_module("PySide6.QtWidgets")
assert import_module("PySide6.QtCore").Qt.Key  # its enumerations are made on first use
done("loading Qt, as the bare window does")
gc.disable()
app = import_module("storyteller_screen.ui.app.application").prepare()
books = import_module("storyteller_screen.rulebooks").on_demand()
folders = import_module("storyteller_screen.storage.folders").Folders.for_user()
controller = import_module("storyteller_screen.ui.app.controller").Controller(books, folders)
done("importing the core, the storage and the shell")
import_module("storyteller_screen.ui.app.features")
done("importing the features")
controller.start()
done("opening the file, loading its games and building the panels")
while not controller.window.windowHandle().isExposed():
    app.processEvents()
app.processEvents()
done("painting")
print(json.dumps(taken), flush=True)
os._exit(0)
