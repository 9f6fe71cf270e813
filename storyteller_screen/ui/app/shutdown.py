"""Saving everything when the app is ended from outside: by a signal, a logout or the loss of its display."""

import os
import re
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSocketNotifier, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from storyteller_screen.ui.app.controller import Controller

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGINT", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
# Qt has no signal for a lost display. It gives one of these warnings, and ends the process as soon as that returns.
_DISPLAY_LOST = re.compile(r"The (X11|Wayland) connection (broke|experienced a fatal error)")
_PATIENCE = 3.0  # seconds that a logout waits for a slow drive


@contextmanager
def saving_first(app: QApplication, controller: Controller) -> Iterator[None]:
    """For as long as the app runs."""

    def hear(kind: QtMsgType, _: object, text: str) -> None:
        ending = kind == QtMsgType.QtFatalMsg or _DISPLAY_LOST.search(text)
        if ending and threading.current_thread() is threading.main_thread():
            controller.leave_now()
        if sys.stderr:
            print(text, file=sys.stderr, flush=True)
        if ending and kind != QtMsgType.QtFatalMsg:
            os._exit(1)  # Qt's own exit would take the window apart from within this handler

    def leave() -> None:
        try:
            controller.leave_now()
        finally:
            app.exit()

    def before_logout(_: object) -> None:
        save_now(controller)

    app.commitDataRequest.connect(before_logout)
    app.aboutToQuit.connect(controller.leave_now)  # Windows ends the process soon after this, with no window closed
    qInstallMessageHandler(hear)
    with _signalled() as notifier:
        notifier.activated.connect(leave)
        try:
            yield
        finally:
            qInstallMessageHandler(None)
            app.commitDataRequest.disconnect(before_logout)
            app.aboutToQuit.disconnect(controller.leave_now)
            for window in app.topLevelWidgets():
                window.hide()  # or Qt hides it while it takes it apart, and signals reach what is gone already


def save_now(controller: Controller) -> None:
    """A logout may yet be called off, so the campaign stays open."""
    if controller.window and controller.file and not controller.file.closed:
        controller.window.context.typing.save_all()
        controller.file.flush(_PATIENCE)


@contextmanager
def _signalled() -> Iterator[QSocketNotifier]:
    """A Python handler may run in the middle of a change, so it does nothing, and the event loop is woken instead."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        signal.set_wakeup_fd(writer.fileno())
        for number in _SIGNALS:
            if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, lambda *_: None)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        try:
            yield notifier
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(-1)
