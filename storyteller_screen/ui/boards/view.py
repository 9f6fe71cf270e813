"""A whole board, as one painted widget."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from storyteller_screen.rules import boards
from storyteller_screen.ui.boards import pieces, tables, wording
from storyteller_screen.ui.boards.tables import Chances
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.placeholder import draw_or_explain
from storyteller_screen.ui.widgets.pointing import CardOffer, shown_by
from storyteller_screen.ui.widgets.speech import transcribe

_GAP = 10
_NO_CHANCES = Chances()


def draw_board(canvas: Canvas, board: Sequence[boards.Piece], y: float = 0, chances: Chances = _NO_CHANCES) -> float:
    """Gives the height that it took."""
    top = y
    for _, alike in groupby(board, type):
        run = list(alike)
        if counts := [piece for piece in run if isinstance(piece, boards.Pips)]:
            y += _draw_pips(canvas, counts, y) + _GAP
        else:
            for piece in run:
                y += _draw_piece(canvas, piece, y, chances) + _GAP
    return max(y - top - _GAP, 0)


def _draw_pips(canvas: Canvas, counts: list[boards.Pips], y: float) -> float:
    """Side by side if they fit, or else lined up under one another."""
    if all(pieces.pips_width(canvas, piece) <= canvas.width / len(counts) for piece in counts):
        return max(pieces.pips(canvas, piece, y, n * canvas.width / len(counts)) for n, piece in enumerate(counts))
    labels = min(max(canvas.measure(piece.label) for piece in counts), canvas.width / 2)
    return sum(pieces.pips(canvas, piece, y + 24 * n, label_width=labels) + 2 for n, piece in enumerate(counts))


def _draw_piece(canvas: Canvas, piece: boards.Piece, y: float, chances: Chances) -> float:
    match piece:
        case boards.Track():
            return pieces.track(canvas, piece, y)
        case boards.Pips():
            return pieces.pips(canvas, piece, y)
        case boards.Strip():
            return pieces.strip(canvas, piece, y)
        case boards.Versus():
            return pieces.versus(canvas, piece, y)
        case boards.Sum():
            return pieces.sum_(canvas, piece, y)
        case boards.Note():
            return pieces.note(canvas, piece, y)
        case boards.Grid():
            return tables.grid(canvas, piece, y)
        case boards.Ladder():
            return tables.ladder(canvas, piece, y, chances)


class BoardView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._board: Sequence[boards.Piece] = ()
        self._chances = _NO_CHANCES
        self._heights: dict[int, int] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName("Board")
        CardOffer(self, lambda _: shown_by(self._draw, self.width()))

    def show_board(self, board: Sequence[boards.Piece], chances: Chances) -> None:
        before = self._heights.get(self.width())
        self._board, self._chances, self._heights = board, chances, {}
        if self.heightForWidth(self.width()) != before:
            self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            canvas = Canvas(None, width)
            self._heights[width] = int(self._draw(canvas) * canvas.scale) + 2
        return self._heights[width]

    def read_out(self) -> str:
        return wording.read_out(self._board, self._chances)

    def _draw(self, canvas: Canvas) -> float:
        return draw_or_explain(canvas, partial(draw_board, canvas, self._board, 0, self._chances), "The board")

    def sizeHint(self) -> QSize:
        return QSize(200, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        transcribe(self, self.read_out)
        with QPainter(self) as painter:
            self._draw(Canvas(painter, self.width()))
