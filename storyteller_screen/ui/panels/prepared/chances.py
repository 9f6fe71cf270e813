"""Working out the figures that prepared encounters' cards are waiting for, without holding up the window."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject

from storyteller_screen.dice import DiceError
from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.prepared.matchups import Figures, Matchup, figures_of, position_of
from storyteller_screen.model.text.faults import on_fault
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.timing import timer

with on_first_use():
    from storyteller_screen.rules.odds.solver import Position, Watch

_Read = tuple[Matchup, "Position | None"]


def _work_out(read: Sequence[_Read], found: list[Figures], watch: Watch) -> list[Figures]:
    """If it is interrupted, it goes on from what it has `found`."""
    for matchup, position in read[len(found) :]:
        found.append(figures_of(position, matchup.fighting, watch) if position else Figures())
    return found


class WantedChances(QObject):
    """One pair of sheets is read at each pass of the event loop, and the worker does the rest."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context, self._matchups = context, context.cards.viewpoint.matchups
        self._read: dict[tuple[str, str], _Read] = {}
        self._working = False
        self._reading = timer(self, 0, self._read_next)
        self._matchups.on_wanted = self._reading.start
        context.closing.connect(self._reading.stop)

    def _read_next(self) -> None:
        campaign, wanted = self._context.campaign, self._matchups.wanted
        if self._working:
            return
        if matchup := next((each for key, each in wanted.items() if key not in self._read), None):
            self._read[matchup.key] = matchup, None
            with on_fault(lambda _: None), suppress(Refusal, DiceError):
                self._read[matchup.key] = matchup, position_of(campaign, matchup)
            self._reading.start()
        elif read := list(self._read.values()):
            self._working, self._read = True, {}
            learn = partial(self._learn, read)
            self._context.worker.submit(partial(_work_out, read, []), learn, lambda _: learn([Figures()] * len(read)))

    def _learn(self, read: Sequence[_Read], found: Sequence[Figures]) -> None:
        for (matchup, _), figures in zip(read, found, strict=True):
            self._matchups.learn(matchup, figures)
        self._working = False
        self._reading.start()
        self._context.cards.viewpoint_changed.emit()
