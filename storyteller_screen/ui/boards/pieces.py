"""Tracks, pips, strips, opposed rolls, sums and notes. Each is drawn from `y` down, and gives its height."""

from storyteller_screen.rules import boards
from storyteller_screen.rules.words import number
from storyteller_screen.ui.theme import SMALL_SIZE
from storyteller_screen.ui.widgets.canvas import CHIP_HEIGHT, Align, Canvas

_MOST_PIPS = 24


def track(canvas: Canvas, piece: boards.Track, y: float) -> float:
    width, goal = canvas.width, max(piece.goal, 1)
    figure = canvas.text(f"{number(piece.value)} of {number(piece.goal)}", 0, y, width, bold=True, align="right")
    label = canvas.text(piece.label, 0, y, width - figure - 12)
    canvas.text(piece.note, label + 10, y, width - figure - label - 22, tone="faint", size=SMALL_SIZE)
    canvas.bar(0, y + 24, width, 12, piece.value / goal, piece.tone)
    marks = sorted(piece.marks, key=lambda mark: mark.at)
    left = 0.0
    for mark in marks:
        x = width * min(max(mark.at / goal, 0), 1)
        reached = piece.value >= mark.at
        canvas.box(min(x, width - 2), y + 21, 2, 18, "plain" if reached else "faint", radius=0)
        words = f"{'✓ ' if reached else ''}{mark.label or number(mark.at)}"
        tone = "good" if reached else "faint"
        canvas.text(words, left, y + 40, x - left, 16, tone=tone, size=SMALL_SIZE, align="right")
        left = x + 6
    return 56 if marks else 38


def pips_width(canvas: Canvas, piece: boards.Pips) -> float:
    shown = 19 * piece.total if piece.total <= _MOST_PIPS else 190
    return canvas.measure(piece.label) + shown + canvas.measure(piece.note, SMALL_SIZE) + 24


def pips(canvas: Canvas, piece: boards.Pips, y: float, x: float = 0, label_width: float = 0) -> float:
    x += max(label_width, canvas.text(piece.label, x, y, max(label_width, canvas.width / 3), 22)) + 10
    canvas.said.append(f"{piece.filled} of {piece.total}")
    if piece.total <= _MOST_PIPS and x + 19 * piece.total <= canvas.width:
        for place in range(piece.total):
            filled = place < piece.filled
            canvas.box(x, y + 4, 14, 14, piece.tone if filled else "", piece.tone if filled else "faint", radius=7)
            x += 19
    else:
        canvas.bar(x, y + 7, 100, 8, piece.filled / max(piece.total, 1), piece.tone)
        x += 112 + canvas.text(f"{piece.filled} of {piece.total}", x + 108, y, 90, 22, bold=True)
    canvas.text(piece.note, x + 4, y, canvas.width - x - 4, 22, tone="faint", size=SMALL_SIZE)
    return 22


def strip(canvas: Canvas, piece: boards.Strip, y: float) -> float:
    top = y + (18 if piece.label else 0)
    canvas.text(piece.label, 0, y, canvas.width, 16, tone="faint", size=SMALL_SIZE)
    across = max(1, min(len(piece.stops), int(canvas.width // 74)))
    step = (canvas.width + 14) / across
    height = 44 if any(stop.note for stop in piece.stops) else 30
    for place, stop in () if canvas.only_heights else enumerate(piece.stops):
        x, row_y = place % across * step, top + place // across * (height + 6)
        here = place == piece.at
        canvas.box(x, row_y, step - 14, height, "lit" if here else "", "accent" if here else "line")
        size = 14 if canvas.measure(stop.label, bold=here) <= step - 22 else SMALL_SIZE
        canvas.text(stop.label, x + 4, row_y + 5, step - 22, tone=stop.tone, size=size, bold=here, align="centre")
        canvas.text(stop.note, x + 4, row_y + 23, step - 22, 16, tone="faint", size=SMALL_SIZE, align="centre")
        if place + 1 < len(piece.stops):
            canvas.text("›", x + step - 14, row_y, 14, height, tone="faint", align="centre")
    return top - y + -(-len(piece.stops) // across) * (height + 6) - 6


def versus(canvas: Canvas, piece: boards.Versus, y: float) -> float:
    half = (canvas.width - 36) / 2
    for name, side, x in (("left", piece.left, 0.0), ("right", piece.right, half + 36)):
        won = piece.winner == name
        canvas.box(x, y, half, 52, "lit" if won else "", "accent" if won else "line")
        total = "?" if side.total is None else number(side.total)
        inner: Align = "right" if name == "left" else "left"
        tone = "faint" if side.total is None else "accent" if won else "plain"
        taken = canvas.text(total, x + 12, y, half - 24, 52, tone=tone, size=24, bold=True, align=inner)
        left, room = x + 12 + (taken + 12 if name == "right" else 0), half - 36 - taken
        outer: Align = "left" if name == "left" else "right"
        canvas.text(f"{'✓ ' if won else ''}{side.name}", left, y + 7, room, bold=True, align=outer)
        canvas.text(side.detail, left, y + 27, room, 18, tone="faint", size=SMALL_SIZE, align=outer)
    canvas.text("vs", half, y, 36, 52, tone="faint", align="centre")
    if piece.note:
        canvas.text(piece.note, 0, y + 55, canvas.width, 18, tone="faint", size=13, align="centre")
    return 73 if piece.note else 52


def sum_(canvas: Canvas, piece: boards.Sum, y: float) -> float:
    x, top = 0.0, y
    result = f"= {piece.result}" if piece.parts else piece.result
    for part in piece.parts:
        if x and x + canvas.chip_width(part, canvas.width) > canvas.width:
            x, y = 0, y + CHIP_HEIGHT + 4
        x += canvas.chip(part, x, y, most=canvas.width) + 4
    if x and x + canvas.measure(result, bold=True) + 4 > canvas.width:
        x, y = 0, y + CHIP_HEIGHT + 4
    canvas.text(result, x + 4 * bool(x), y, canvas.width - x - 4, CHIP_HEIGHT, bold=True)
    return y - top + CHIP_HEIGHT


def note(canvas: Canvas, piece: boards.Note, y: float) -> float:
    height = canvas.paragraph(piece.text, 12, y + 1, canvas.width - 12, tone=piece.tone) + 2
    canvas.box(0, y, 3, height, "faint" if piece.tone == "plain" else piece.tone, radius=1)
    return height
