"""The real window, driven as a Storyteller would drive it."""

import random
import time

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from storyteller_screen import rulebooks
from storyteller_screen.model.campaign.records import Settings
from storyteller_screen.model.campaign.store import LineQuery
from storyteller_screen.storage.folders import Folders
from storyteller_screen.ui.app.controller import Controller

PATIENCE = 120  # seconds; only a test that is failing waits so long


class Sitting:
    def __init__(self, folder, *rulebook_ids, books=None, path=None):
        self.folders = Folders(folder / "data", folder / "config")
        self.controller = Controller(books or rulebooks.load_all(), self.folders)
        if rulebook_ids:
            self.controller.create("Test", [Settings(name="Test", rulebooks=rulebook_ids, playing=rulebook_ids[0])])
        else:
            self.controller.start(path)
        if self.window:
            self.campaign.rng = random.Random(1)
            self.window.activateWindow()
        self.settle()

    @property
    def window(self):
        return self.controller.window

    @property
    def context(self):
        return self.window.context

    @property
    def campaign(self):
        return self.context.campaign

    @property
    def notice(self):
        return self.window.notice.text

    @property
    def wizard(self):
        """The one in front."""
        docks = self.context.docks.all
        return next(dock.content for id_, dock in docks.items() if id_.startswith("run-") and dock.in_front)

    @property
    def dialog(self):
        """The topmost one that is open."""
        shown = [each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog) and each.isVisible()]
        return QApplication.activeModalWidget() or shown[-1]

    def panel(self, id_):
        panel = self.context.show_panel(id_)
        self.settle()
        return panel

    def command(self, title):
        (command,) = [each for each in self.context.commands if each.title.rstrip("…") == title]
        command.run()
        self.settle()

    def settle(self):
        """Until the odds are in and everything is painted."""
        QApplication.processEvents()
        while self.window and not self.context.worker.idle:
            time.sleep(0.001)
            QApplication.processEvents()
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not QApplication.activeWindow():  # with no window manager, nobody else hands the focus back
            (QApplication.activeModalWidget() or self.window or self.controller.open_failed).activateWindow()
        QApplication.processEvents()

    def _target(self):
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.window

    def press(self, *keys):
        """Such as "Ctrl+K", "Return" or "Down"."""
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._target(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        """A line break is Enter."""
        for letter in text:
            if letter == "\n":
                self.settle()
                self.press("Return")
            elif letter.isascii():
                QTest.keyClicks(self._target(), letter)
            else:
                event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
                QApplication.sendEvent(self._target(), event)
        self.settle()

    def say(self, line):
        """One line in the search box."""
        self.press("Ctrl+K")
        self.type(f"{line}\n")

    def journal(self):
        """Oldest first, without what was undone."""
        return [line.text for line in self.campaign.store.lines(LineQuery(limit=None))[::-1] if not line.undone]

    def shot(self, path):
        self.settle()
        self.window.grab().save(str(path))

    def close(self):
        for widget in QApplication.topLevelWidgets():
            if isinstance(widget, QDialog):
                widget.close()
        for widget in (self.window, self.controller.open_failed):
            if widget:
                widget.close()
                widget.deleteLater()
        self.controller.window = self.controller.open_failed = None
