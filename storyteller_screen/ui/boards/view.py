"""A whole board, as one painted widget."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QSizePolicy, QWidget

from storyteller_screen.rules import boards
from storyteller_screen.ui.boards import pieces, tables, wording
from storyteller_screen.ui.boards.tables import Chances
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.placeholder import draw_or_explain
from storyteller_screen.ui.widgets.pointing import CardOffer, shown_by
from storyteller_screen.ui.widgets.speech import transcribe

_Part = boards.Piece | list[boards.Pips]
_GAP = 10
_NO_CHANCES = Chances()


def draw_board(canvas: Canvas, board: Sequence[boards.Piece], y: float = 0, chances: Chances = _NO_CHANCES) -> float:
    """Gives the height that it took."""
    top = y
    for part in _parts(board):
        y += _draw_part(canvas, part, y, chances) + _GAP
    return max(y - top - _GAP, 0)


def _parts(board: Sequence[boards.Piece]) -> Iterator[_Part]:
    """Each piece is one, except that pips which follow one another go together."""
    for _, alike in groupby(board, type):
        run = list(alike)
        yield from [counts] if (counts := [piece for piece in run if isinstance(piece, boards.Pips)]) else run


def _draw_part(canvas: Canvas, part: _Part, y: float, chances: Chances) -> float:
    return _draw_pips(canvas, part, y) if isinstance(part, list) else _draw_piece(canvas, part, y, chances)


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
    """Only the parts that have changed are measured and painted again."""

    def __init__(self) -> None:
        super().__init__()
        self._board: Sequence[boards.Piece] = ()
        self._chances = _NO_CHANCES
        self._parts: list[tuple[_Part, Chances]] = []
        self._heights: list[dict[tuple[int, int], float]] = []  # of each part, by the width and the zoom
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName("Board")
        CardOffer(self, lambda _: shown_by(self._draw, self.width()))

    def show_board(self, board: Sequence[boards.Piece], chances: Chances) -> None:
        parts, heights, edges = self._parts, self._heights, self._edges(self.width())
        self._board, self._chances = board, chances
        self._parts = [(part, chances if isinstance(part, boards.Ladder) else _NO_CHANCES) for part in _parts(board)]
        kept = [parts[place : place + 1] == [each] for place, each in enumerate(self._parts)]
        self._heights = [heights[place] if same else {} for place, same in enumerate(kept)]
        if self._edges(self.width()) != edges:
            self.updateGeometry()
            self.update()
            return
        for place, same in enumerate(kept):
            if not same:
                self.update(self._area(edges, place))

    def _edges(self, width: int) -> list[float]:
        """Where each part begins, and then where another would."""
        edges, key = [0.0], (width, px(100))
        for place, heights in enumerate(self._heights):
            if key not in heights:
                heights[key] = self._draw_at(Canvas(None, width, only_heights=True), place, 0)
            edges.append(edges[-1] + heights[key] + _GAP)
        return edges

    def _area(self, edges: Sequence[float], place: int) -> QRect:
        top = px(edges[place] - _GAP / 2)
        return QRect(0, top, self.width(), px(edges[place + 1] - _GAP / 2) - top)

    def heightForWidth(self, width: int) -> int:
        return int(max(self._edges(width)[-1] - _GAP, 0) * px(100) / 100) + 2

    def ladder_in_brief(self) -> tuple[str, int]:
        """The first ladder's chances as one line, and the pixel at which its last rung can be read."""
        for (part, chances), end in zip(self._parts, self._edges(self.width())[1:], strict=True):
            if isinstance(part, boards.Ladder):
                return wording.in_brief(part, chances), px(end - _GAP - 4)
        return "", 0

    def read_out(self) -> str:
        return wording.read_out(self._board, self._chances)

    def _draw_at(self, canvas: Canvas, place: int, y: float) -> float:
        part, chances = self._parts[place]
        return draw_or_explain(canvas, partial(_draw_part, canvas, part, y, chances), "The board", y)

    def _draw(self, canvas: Canvas, within: QRegion | None = None) -> None:
        edges = self._edges(self.width())
        for place, y in enumerate(edges[:-1]):
            if within is None or within.intersects(self._area(edges, place)):
                self._draw_at(canvas, place, y)

    def sizeHint(self) -> QSize:
        return QSize(200, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        transcribe(self, self.read_out)
        with QPainter(self) as painter:
            self._draw(Canvas(painter, self.width()), event.region())
