"""One thread for all the odds, so that they never block the window and a stale result is never shown."""

import threading
import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from storyteller_screen.dice import DiceError
from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.widgets.right_of_way import left_of_claim
from storyteller_screen.ui.widgets.timing import timer

with on_first_use():
    from storyteller_screen.rules.odds.solver import Watch

Result = TypeVar("Result")
_MOMENT = 0.003  # seconds


class _Interrupted(Exception):
    pass


class Job(Generic[Result]):
    def __init__(
        self,
        work: Callable[[Watch], Result],
        done: Callable[[Result], object],
        failed: Callable[[str], object],
        delay: float,
        fault: str,
    ) -> None:
        self.work, self.done, self.failed, self.delay, self.fault = work, done, failed, delay, fault
        self.asked = time.monotonic()
        self.took = 0.0  # seconds
        self.wanted = True
        self.finished = threading.Event()
        self.interrupted = threading.Event()
        self.outcome: Any = None

    def cancel(self) -> None:
        """After this, neither callback is called."""
        self.wanted = False
        self.interrupted.set()


def _watch_for(interrupted: threading.Event, asked: float) -> Watch:
    """The solver keeps this with its remembered work, so it must not lead to a job, and through that to a window."""
    began = time.monotonic()

    def watch() -> None:
        if pause := left_of_claim(asked):
            interrupted.wait(pause)
        if interrupted.is_set():
            raise _Interrupted
        if time.monotonic() - began > 0.02:
            time.sleep(0)  # long work hands the interpreter to the window whenever that wants it

    return watch


class Worker(QObject):
    """The newest job goes first. One that it interrupts starts again afterwards, and the solver remembers its work."""

    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: list[Job[Any]] = []
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._stopping = False
        self._rested = timer(self, 0, self._start_rested)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def submit(
        self,
        work: Callable[[Watch], Result],
        done: Callable[[Result], object],
        failed: Callable[[str], object],
        delay: float = 0,
        fault: str = "These odds could not be worked out.",
    ) -> Job[Result]:
        """`work` runs off the window's thread: give it frozen values, never the campaign or a widget.

        `done` gets its result, or `failed` the words of its refusal or else `fault`, back on the window's thread.
        A short `delay` lets the window paint first, which it does slowly while the interpreter is shared.
        """
        job = Job(work, done, failed, delay, fault)
        with self._lock:
            self._interrupt()
            self._waiting.append(job)
            if not delay:
                self._start()
            elif self._thread is None:  # even starting a thread would hold up the painting
                self._rested.start(round(delay * 1000))
        return job

    def _start(self) -> None:
        """Under the lock."""
        self._rested.stop()
        if self._thread is None and not self._stopping:
            self._thread = threading.Thread(target=self._serve, name="odds", daemon=True)
            self._thread.start()

    def _start_rested(self) -> None:
        with self._lock:
            for job in self._waiting:
                job.delay = 0
            self._start()

    def hurry(self, job: Job[Any]) -> None:
        """Deliver at once if it is done within a moment, which saves painting a blank first."""
        if job.finished.wait(_MOMENT):
            self._deliver(job)

    @property
    def idle(self) -> bool:
        return self._thread is None and not self._rested.isActive()

    def stop(self) -> None:
        with self._lock:
            self._stopping = True
            self._interrupt()
        if thread := self._thread:
            thread.join()

    def _serve(self) -> None:
        while job := self._next():
            time.sleep(job.delay)
            began = time.monotonic()
            try:
                job.outcome = job.work(_watch_for(job.interrupted, job.asked))
            except _Interrupted:
                continue
            except Exception as error:
                job.outcome = error
            job.took = time.monotonic() - began
            with self._lock:
                self._waiting.remove(job)
            job.finished.set()
            self._finished.emit(job)

    def _next(self) -> Job[Any] | None:
        with self._lock:
            for job in self._waiting:
                job.interrupted.clear()
            self._waiting = [job for job in self._waiting if job.wanted and not self._stopping]
            if not self._waiting:
                self._thread = None
            return self._waiting[-1] if self._waiting else None

    def _interrupt(self) -> None:
        for job in self._waiting:
            job.interrupted.set()

    def _deliver(self, job: Job[Any]) -> None:
        if not job.wanted or self._stopping:
            return
        job.wanted = False
        if isinstance(job.outcome, Refusal | DiceError):
            job.failed(str(job.outcome))
        elif isinstance(job.outcome, Exception):
            job.failed(job.fault)
            raise job.outcome
        else:
            job.done(job.outcome)
