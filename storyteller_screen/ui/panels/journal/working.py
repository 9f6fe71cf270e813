"""Text that wraps, with each "[4]" of a working painted as a die. It is laid out once and painted many times."""

import re
from typing import Literal, NamedTuple

from storyteller_screen.ui.theme import SMALL_SIZE
from storyteller_screen.ui.widgets.canvas import Canvas

_DIE = r"\[\(?[-−]?\d{1,5}\)?\]"
_TOKENS = re.compile(rf"{_DIE}|(?:(?!{_DIE})\S)+")
_MOST_LETTERS = 2000
_DIE_HEIGHT = 16


class Piece(NamedTuple):
    text: str
    kind: Literal["words", "die", "dropped"]
    x: float
    row: int
    width: float


def lay_out(canvas: Canvas, text: str, width: float, size: float, most_rows: int, *, dice: bool) -> list[Piece]:
    """What does not fit ends in "…"."""
    pieces: list[Piece] = []
    space, x, row = canvas.measure(" ", size), 0.0, 0
    for token in _TOKENS.findall(text[:_MOST_LETTERS]) if dice else text[:_MOST_LETTERS].split():
        piece = _piece(canvas, token, size, dice)
        if x and x + piece.width > width:
            if row + 1 == most_rows:
                return _cut_short(canvas, pieces, width, size)
            x, row = 0, row + 1
        if x and piece.kind == pieces[-1].kind == "words":
            last = pieces.pop()
            pieces.append(last._replace(text=f"{last.text} {token}", width=x + piece.width - last.x))
        else:
            pieces.append(piece._replace(x=x, row=row, width=min(piece.width, width)))
        x += piece.width + space
    return pieces


def _piece(canvas: Canvas, token: str, size: float, dice: bool) -> Piece:
    if not (dice and re.fullmatch(_DIE, token)):
        return Piece(token, "words", 0, 0, canvas.measure(token, size))
    face = token.strip("[()]").replace("-", "−")
    width = max(_DIE_HEIGHT + 1, canvas.measure(face, SMALL_SIZE) + 7)
    return Piece(face, "dropped" if "(" in token else "die", 0, 0, width)


def _cut_short(canvas: Canvas, pieces: list[Piece], width: float, size: float) -> list[Piece]:
    *kept, last = pieces
    text = f"{last.text} …" if last.kind == "words" else "…"
    return [*kept, last._replace(text=text, kind="words", width=min(canvas.measure(text, size), width - last.x))]


def paint(
    canvas: Canvas, pieces: list[Piece], x: float, y: float, pitch: float, size: float, tone: str, struck: bool = False
) -> None:
    """`pitch` is the height of a row."""
    for piece in pieces:
        left, top = x + piece.x, y + piece.row * pitch
        if piece.kind == "words":
            canvas.text(piece.text, left, top, piece.width + 2, pitch, tone=tone, size=size, struck=struck)
            continue
        counts = piece.kind == "die" and not struck
        canvas.box(left, top + (pitch - _DIE_HEIGHT) / 2, piece.width, _DIE_HEIGHT, "", "faint", radius=4)
        face_tone = "plain" if counts else "faint"
        canvas.text(piece.text, left, top, piece.width, pitch, tone=face_tone, size=SMALL_SIZE, align="centre")
        if piece.kind == "dropped":
            canvas.line(left + 1, top + pitch / 2 + 5, left + piece.width - 2, top + pitch / 2 - 6, "faint")
