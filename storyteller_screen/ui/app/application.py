"""The Qt application, and what keeps it standing through a long evening."""

import builtins
import gc
import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, QTimerEvent, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from storyteller_screen import __version__
from storyteller_screen.lazy_imports import on_first_use

with on_first_use():
    from PySide6.QtGui import QIcon, QPixmap

    from storyteller_screen.model.text import faults
    from storyteller_screen.rules import data_files
    from storyteller_screen.ui.keys.presses import StandInKeys

_ICON_AFTER = 600  # milliseconds, so that it waits for the panels
_COLLECT_EVERY, _PUT_OFF = 500, 15  # milliseconds
_LATE = 0.002  # seconds
_log = logging.getLogger("storyteller_screen")


class Application(QApplication):
    file_asked = Signal()
    quit_asked = Signal(QEvent)  # a listener may ignore the event
    file_to_open: Path | None = None  # kept, as it may be asked for before anybody listens

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_to_open = Path(event.file())
            self.file_asked.emit()
            return True
        if event.type() == QEvent.Type.Quit:
            self.quit_asked.emit(event)
            if not event.isAccepted():
                return True
        return super().event(event)


def prepare() -> Application:
    """The one application, made if there is none yet."""
    # PySide reads the source of each module that is imported after it, for a `__feature__` that we never use.
    builtins.__import__ = builtins.__orig_import__  # type: ignore[attr-defined]
    app = QApplication.instance() or Application(["storyteller-screen", "-style", "Fusion"])  # quicker than setStyle
    assert isinstance(app, Application)
    if app.applicationVersion() != __version__:
        app.setApplicationVersion(__version__)
        app.setDesktopFileName("storyteller-screen")
        QTimer.singleShot(_ICON_AFTER, app, _set_icon)
        _GarbageCollector(app)
        StandInKeys(app)
        app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)  # a Mac would skip the buttons
        # The odds thread must hand the interpreter back quickly, as the window asks for it many times in each frame.
        sys.setswitchinterval(0.0002)
    return app


def _set_icon() -> None:
    icon = QPixmap()
    icon.loadFromData(data_files.read("icon.svg").replace(b"<svg ", b'<svg width="128" height="128" '))
    QApplication.setWindowIcon(QIcon(icon))


@contextmanager
def on_fatal_message(report: Callable[[str], object]) -> Iterator[None]:
    """If Qt gives up, as when a system library is missing, `report` gets all that it has said."""
    said: list[str] = []

    def hear(kind: QtMsgType, _: object, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            report("\n".join(said))

    qInstallMessageHandler(hear)
    try:
        yield
    finally:
        qInstallMessageHandler(None)
    for text in said:
        _log.warning(text)


def keep_what_is_loaded() -> None:
    """It stays for good, so no collection need pause to look at it. The same goes for much that is imported later."""
    gc.freeze()
    _GarbageCollector.frozen_modules = len(sys.modules)


class _GarbageCollector(QObject):
    """Left to itself, Python may collect a widget on the odds thread or the saving thread, which crashes Qt."""

    frozen_modules = float("inf")

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        gc.disable()
        self._wait(_COLLECT_EVERY)

    def _wait(self, milliseconds: int) -> None:
        self._waited, self._due = milliseconds, time.monotonic() + milliseconds / 1000
        self.startTimer(milliseconds, Qt.TimerType.PreciseTimer)

    def timerEvent(self, event: QTimerEvent) -> None:
        """If it comes late, the window is answering a key, and gets a moment to paint first."""
        self.killTimer(event.timerId())
        if self._waited == _COLLECT_EVERY and time.monotonic() > self._due + _LATE:
            self._wait(_PUT_OFF)
            return
        self._wait(_COLLECT_EVERY)
        young, middle, old = gc.get_count()
        if len(sys.modules) > self.frozen_modules + 20:
            keep_what_is_loaded()
        elif young > 2000:
            gc.collect(0 if middle < 2 else 1 if old < 40 else 2)  # little and often, to stay within a frame


class _LogFile(logging.FileHandler):
    """Its folder is made only if there is ever something to say. A fault that comes with each repaint is kept once."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, encoding="utf-8", delay=True)
        self._faults: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.name == faults.LOG.name and record.exc_info:
            if (fault := repr(record.exc_info[1])) in self._faults:
                return
            self._faults.add(fault)
        try:
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)
        except OSError:
            self.handleError(record)


def survive_faults(log: Path, announce: Callable[[str], None]) -> None:
    """An exception is logged and announced, and play goes on: a change that it interrupted has been rolled back."""
    handler = _LogFile(log)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    _log.addHandler(handler)

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        _log.error("Unexpected fault in version %s", __version__, exc_info=(kind, error, trace))
        announce(f"Something went wrong ({kind.__name__}), and the campaign is unharmed. The details are in {log}.")

    sys.excepthook = hook
