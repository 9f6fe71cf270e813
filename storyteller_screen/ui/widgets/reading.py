"""A painted row's words, in the order in which the eye would take them."""

from math import inf
from typing import Any

from storyteller_screen.ui.widgets.canvas import Canvas

_LINE = 14  # texts that begin within this height of each other are read as one line


class Reading(Canvas):
    """It notes where each text stands, as what is at the right is often drawn first."""

    def __init__(self, width: float) -> None:
        super().__init__(None, width)
        self._places: dict[str, tuple[float, float]] = {}
        self._drawn = self.said

    def text(self, text: str, x: float, y: float, width: float, height: float = 20, **look: Any) -> float:
        self._places.setdefault(text, (y // _LINE, x + width * (look.get("align") == "right")))
        return super().text(text, x, y, width, height, **look)

    def paragraph(self, text: str, x: float, y: float, width: float, **look: Any) -> float:
        self._places.setdefault(text, (y // _LINE, x))
        return super().paragraph(text, x, y, width, **look)

    def in_order(self) -> str:
        """Line by line, from the left. A drawing that sets `said` itself has its own order."""
        said = list(filter(None, self.said))
        if self.said is self._drawn:
            said.sort(key=lambda text: self._places.get(text, (inf, 0)))
        return ", ".join(said)
