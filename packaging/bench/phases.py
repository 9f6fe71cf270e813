"""A child process that starts the app step by step, and prints how long each step took."""

import json
import os
from importlib import import_module
from time import perf_counter

taken: dict[str, float] = {}
marks = [perf_counter()]


def done(phase: str) -> None:
    marks.append(perf_counter())
    taken[phase] = 1000 * (marks[-1] - marks[-2])


widgets = import_module("PySide6.QtWidgets")
assert import_module("PySide6.QtCore").Qt.Key  # its enumerations are made on first use
app = widgets.QApplication([])
done("loading Qt, as the bare window does")
command = import_module("storyteller_screen.commands.window")
done("importing the core, the model and the shell")
books = command.rulebooks.load_all()
done("loading five rulebooks")
command.application.prepare()
screen = command.Screen(books, command.Folders.for_user())
screen.start()
done("opening the file and building six panels")
while not screen.window.windowHandle().isExposed():
    app.processEvents()
app.processEvents()
done("painting, and filling the reference")
print(json.dumps(taken), flush=True)
os._exit(0)
