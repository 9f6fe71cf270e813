"""Importing a few milliseconds at a time, so that a key never waits for all of a large package."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from types import FrameType

_SLICE = 0.003  # seconds


class Loading:
    """`work` is done on a thread, which runs while the window's waits in `step`.

    It gives way at the top level of the modules in `packages`. The window may then be held up by an import that is half
    done, so after `patience` seconds without a turn it goes on by itself.
    """

    _last = 0, 0.0  # the id of the one that had the last turn, and when that ended

    def __init__(self, work: Callable[[], object], packages: tuple[str, ...], patience: float = 0.03) -> None:
        self._work, self._packages, self._patience = work, packages, patience
        self._thread = threading.Thread(target=self._load, name="loading", daemon=True)
        self._turn = threading.Condition()
        self._its_turn = self.done = False
        self._until = 0.0

    def step(self) -> None:
        """It passes if another has just had a turn, so that a key never waits for both."""
        other, ended = Loading._last
        if other != id(self) and perf_counter() < ended + _SLICE / 2:
            return
        with self._turn:
            self._its_turn, self._until = True, perf_counter() + _SLICE
            if self._thread.ident is None:
                self._thread.start()
            self._turn.notify()
            self._turn.wait_for(lambda: self.done or not self._its_turn)
        Loading._last = id(self), perf_counter()

    def give_way(self) -> None:
        """For the `work` to call, where it may pause."""
        if perf_counter() > self._until:
            with self._turn:
                self._its_turn = False
                self._turn.notify()
                if not self._turn.wait_for(lambda: self._its_turn, self._patience):
                    self._until = float("inf")

    def _load(self) -> None:
        sys.settrace(self._on_call)
        with suppress(Exception):  # whatever needs the package meets the fault again, and reports it
            self._work()
        with self._turn:
            self.done = True
            self._turn.notify()

    def _on_call(self, frame: FrameType, event: str, _: object) -> None:
        at_top = "<module>" in (frame.f_code.co_name, frame.f_back and frame.f_back.f_code.co_name)
        if at_top and frame.f_globals.get("__name__", "").startswith(self._packages):
            self.give_way()
