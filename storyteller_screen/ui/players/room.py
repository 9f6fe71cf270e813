"""Height that the panels of a column lend to the one under the copy of the players' window."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QMainWindow

from storyteller_screen.ui.shell.dock import Dock
from storyteller_screen.ui.shell.docks import Docks
from storyteller_screen.ui.theme import px

_ENOUGH, _ENOUGH_ZOOMED = 210, 150  # for a search box and several entries; the second grows with the type


class Loan:
    def __init__(self, window: QMainWindow, docks: Docks) -> None:
        self._window, self._docks = window, docks
        self._before: dict[str, int] = {}
        self._after: dict[str, int] = {}

    def make_up_for(self, taken: QRect) -> None:
        """With nothing taken, the last loan is only paid back. Heights that were dragged since are left alone."""
        docked = {id_: dock for id_, dock in self._docks.all.items() if dock.in_front and not dock.isFloating()}
        if self._after and all(id_ in docked and docked[id_].height() == tall for id_, tall in self._after.items()):
            self._resize(self._before)
        self._before = self._after = {}
        under = next((dock for dock in docked.values() if dock.geometry().contains(taken.center())), None)
        if under is None or taken.isEmpty():
            return
        spare = {id_: each.height() - each.minimumHeight() for id_, each in docked.items() if _is_above(each, under)}
        left = taken.top() - under.y() - under.title_bar.height()
        if (lent := min(max(_ENOUGH, px(_ENOUGH_ZOOMED)) - left, sum(spare.values()))) <= 0:
            return
        shares = {id_: lent * each // sum(spare.values()) for id_, each in spare.items()}
        shares[under.id] = -sum(shares.values())
        self._before = {id_: docked[id_].height() for id_ in shares}
        self._resize({id_: tall - shares[id_] for id_, tall in self._before.items()})
        self._after = {id_: docked[id_].height() for id_ in shares}

    def _resize(self, heights: dict[str, int]) -> None:
        docks = [self._docks.all[id_] for id_ in heights]
        self._window.resizeDocks(docks, list(heights.values()), Qt.Orientation.Vertical)
        self._window.layout().activate()


def _is_above(dock: Dock, under: Dock) -> bool:
    return (dock.x(), dock.width()) == (under.x(), under.width()) and dock.y() < under.y()
