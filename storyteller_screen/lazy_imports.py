"""Imports that wait until they are used, so that a start loads only what it shows.

    with on_first_use():
        from storyteller_screen.ui.panels.calendar.panel import CalendarPanel

These are ordinary statements to mypy, import-linter and PyInstaller. Each name stands in for a module, a function or a
class. It can be called, asked for an attribute or given to `isinstance`, and any of those imports it. It cannot be a
constant, a base class, an exception to catch, a pattern in `match`, part of a union, or a class that is
handed on as a type, as to `findChildren`.
"""

import builtins
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

_ONE_AT_A_TIME = threading.Lock()


class StandIn:
    def __init__(self, module: str, name: str) -> None:
        self.__module, self.__name = module, name

    @property
    def __wrapped__(self) -> Any:
        return getattr(__import__(self.__module, fromlist=[self.__name]), self.__name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # as an annotation asks, which is no use of it
            raise AttributeError(name)
        return getattr(self.__wrapped__, name)

    def __call__(self, *args: Any, **named: Any) -> Any:
        return self.__wrapped__(*args, **named)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.__wrapped__)


@contextmanager
def on_first_use() -> Iterator[None]:
    """For `from … import …` at the top of a module. Other threads go on importing as usual."""
    thread = threading.get_ident()

    def put_off(
        module: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> Any:
        if threading.get_ident() != thread:
            return usual(module, globals, locals, fromlist, level)
        return SimpleNamespace(**{name: StandIn(module, name) for name in fromlist})

    with _ONE_AT_A_TIME:
        usual, builtins.__import__ = builtins.__import__, put_off  # type: ignore[assignment]
        try:
            yield
        finally:
            builtins.__import__ = usual
