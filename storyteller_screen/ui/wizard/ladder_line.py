"""A ladder's chances as one line, at the foot of the wizard's scrolling part, while the ladder itself is below that."""

from PySide6.QtCore import QPoint

from storyteller_screen.ui.boards.view import BoardView
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.layouts import Scroll
from storyteller_screen.ui.widgets.painted import Painted, Spot
from storyteller_screen.ui.widgets.timing import timer

_HEIGHT = 22
_LEAST_ROOM = 3 * _HEIGHT  # in less, it would hide what is being typed


class LadderLine(Painted):
    """It lies over the content, so its coming and going lays nothing out again."""

    def __init__(self, scroll: Scroll, board: BoardView) -> None:
        super().__init__("Chances")
        self._scroll, self._board = scroll, board
        self.text = ""
        self.setParent(scroll)
        self.hide()
        self._laid_out = timer(self, 0, self._place)
        scroll.verticalScrollBar().rangeChanged.connect(self.follow)
        scroll.verticalScrollBar().valueChanged.connect(self._place)

    def follow(self) -> None:
        """Once the layout has settled."""
        if self._scroll.verticalScrollBar().maximum() or not self.isHidden():
            self._laid_out.start()

    def _place(self) -> None:
        sight = self._scroll.viewport()
        words, foot = self._board.ladder_in_brief()
        is_cut = self._board.mapTo(sight, QPoint(0, foot)).y() > sight.height() >= px(_LEAST_ROOM)
        before, self.text = self.text, words if is_cut else ""
        if self.text:
            self.setGeometry(sight.x(), sight.geometry().bottom() + 1 - px(_HEIGHT), sight.width(), px(_HEIGHT))
        if self.text != before:
            self.redraw()
            self.setVisible(bool(self.text))

    def read_out(self) -> str:
        return self.text

    def draw(self, canvas: Canvas, spots: list[Spot]) -> float:
        canvas.box(0, 0, canvas.width, _HEIGHT, "raised", radius=4)
        canvas.text(self.text, 6, 0, canvas.width - 12, _HEIGHT)
        return _HEIGHT
