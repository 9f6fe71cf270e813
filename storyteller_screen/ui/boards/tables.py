"""The pieces made of rows: tables, rosters and the ladder of outcomes."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from storyteller_screen.rules import boards
from storyteller_screen.rules.procedure import NEVER_ENDS, STUCK, Outcome
from storyteller_screen.rules.words import percents
from storyteller_screen.ui.theme import SMALL_SIZE
from storyteller_screen.ui.widgets.canvas import Canvas

ROW = 26
_HEAD = 20
_PAD = 6
_BAR = 130
_LINE_GAP = 9  # around a row of wrapped text


class Chances(Struct, frozen=True):
    """What a ladder is filled in from. `odds` is None while they are being worked out, or where there are none."""

    outcomes: Sequence[Outcome] = ()
    odds: Mapping[str, Fraction] | None = None
    reached: str = ""


def _share_out(wanted: list[float], room: float) -> list[float]:
    """Spare room is spread evenly. When it is short, the widest columns give way."""
    if sum(wanted) <= room:
        return [width + (room - sum(wanted)) / len(wanted) for width in wanted]
    widths = list(wanted)
    for done, place in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[place] = min(wanted[place], room / (len(wanted) - done))
        room -= widths[place]
    return widths


def grid(canvas: Canvas, piece: boards.Grid, y: float) -> float:
    top = y
    if piece.label:
        canvas.text(piece.label, 0, y, canvas.width, bold=True)
        y += 22
    count = max([len(piece.columns), *(len(row.cells) for row in piece.rows)])
    wanted = [0.0] * count
    for place, heading in enumerate(piece.columns):
        wanted[place] = canvas.measure(heading, SMALL_SIZE)
    for row in piece.rows:
        for place, cell in enumerate(row.cells):
            bar = 0 if not row.bar or place != row.bar_at else _BAR + 8 if place else 0
            wanted[place] = max(wanted[place], canvas.measure(cell, bold=True) + bar, 70 * bool(row.bar and not place))
    widths = _share_out([width + 2 * _PAD + 1 for width in wanted], canvas.width) if count else []
    lefts = [sum(widths[:place]) + _PAD for place in range(count)]
    if any(piece.columns):
        for heading, x, width in zip(piece.columns, lefts, widths, strict=False):
            canvas.text(heading, x, y, width - 2 * _PAD, _HEAD, tone="faint", size=SMALL_SIZE)
        y += _HEAD
    rooms = [width - 2 * _PAD for width in widths]
    bars_fit = all(_bar_fits(canvas, row, rooms) for row in piece.rows)
    for row in piece.rows:
        y += _grid_row(canvas, row, y, lefts, rooms, bars_fit)
    return y - top


def _bar_fits(canvas: Canvas, row: boards.Row, widths: list[float]) -> bool:
    """Beside its cell's words, if they are to stay on one line."""
    if not (row.bar and 0 < row.bar_at < len(row.cells)):
        return True
    room = widths[row.bar_at]
    return canvas.measure(row.cells[row.bar_at]) <= room - min(_BAR, room / 2) - 8


def _grid_row(
    canvas: Canvas, row: boards.Row, y: float, lefts: list[float], widths: list[float], bars_fit: bool
) -> float:
    cells = list(zip(row.cells, lefts, widths, strict=False))
    ruler, share = canvas.ruler(), row.bar[0] / max(row.bar[1], 1) if row.bar else 0
    is_progress = bool(row.bar) and 0 < row.bar_at < len(cells)  # a bar in the first cell lies under its name
    beside, colour = is_progress and bars_fit, "accent" if row.tone == "plain" else row.tone
    length = min(_BAR, widths[row.bar_at] / 2) if beside else 0
    if beside:
        cells[row.bar_at] = (row.cells[row.bar_at], lefts[row.bar_at] + length + 8, widths[row.bar_at] - length - 8)
    wrapped = {x: ruler.paragraph(cell, x, 0, width) for cell, x, width in cells if ruler.measure(cell) > width}
    height = max([ROW, *(each + _LINE_GAP for each in wrapped.values())]) + 4 * bool(row.bar and not beside)
    canvas.line(0, y, canvas.width, y, "raised")
    if row.lit:
        canvas.box(0, y, canvas.width, height, "lit", "accent", radius=4)
    for place, (cell, x, width) in enumerate(cells):
        tone = row.tone if place == len(cells) - 1 or row.tone == "faint" else "plain"
        if x in wrapped:
            canvas.paragraph(cell, x, y + _LINE_GAP / 2, width, tone=tone)
        else:
            canvas.text(cell, x, y, width, ROW, tone=tone, bold=row.lit and not place)
    if beside:
        canvas.bar(lefts[row.bar_at], y + ROW / 2 - 3, length, 6, share, colour, "line")
    elif is_progress:
        canvas.bar(lefts[row.bar_at], y + height - 7, min(widths[row.bar_at], _BAR), 3, share, colour, "line")
    elif row.bar and cells:
        canvas.bar(lefts[0], y + height - 7, min(widths[0], 140), 3, share, "good" if share > 1 / 3 else "bad")
    return height


def rungs_of(piece: boards.Ladder, chances: Chances) -> tuple[list[boards.Rung], list[Outcome]]:
    """Those that it lists, and any other that may happen, with the outcome of each."""
    odds = chances.odds or {}
    known = {outcome.id: outcome for outcome in (*chances.outcomes, NEVER_ENDS, STUCK)}
    rungs = list(piece.rungs) or [boards.Rung(outcome.id) for outcome in chances.outcomes]
    listed = {rung.outcome for rung in rungs}
    rungs += [boards.Rung(id_) for id_, chance in odds.items() if chance and id_ not in listed]
    return rungs, [known.get(rung.outcome) or Outcome(rung.outcome, rung.outcome) for rung in rungs]


def ladder(canvas: Canvas, piece: boards.Ladder, y: float, chances: Chances) -> float:
    top, odds = y, chances.odds or {}
    rungs, outcomes = rungs_of(piece, chances)
    if canvas.only_heights:
        return _HEAD + ROW * len(rungs)

    def widest(heading: str, cells: list[str]) -> float:
        width = max([canvas.measure(heading, SMALL_SIZE), *(canvas.measure(cell, bold=True) for cell in cells)])
        return width + 2 * _PAD + 6 if width else 0

    needs, gives = widest(piece.needs, [r.needs for r in rungs]), widest(piece.gives, [r.gives for r in rungs])
    wanted = [widest(piece.of or "Outcome", [outcome.label for outcome in outcomes]), needs, gives]
    names, needs, gives = wanted if sum(wanted) < canvas.width - 100 else _share_out(wanted, canvas.width - 100)
    x, room = names + needs + _PAD, canvas.width - names - needs - gives - 2 * _PAD

    def sides(name: str, need: str, give: str, y: float, height: float, tone: str, size: int, bold: bool) -> None:
        canvas.text(name, _PAD, y, names - 2 * _PAD, height, tone=tone, size=size, bold=bold)
        canvas.text(need, names, y, needs - _PAD, height, tone=tone, size=size, align="right")
        canvas.text(give, canvas.width - gives, y, gives - _PAD, height, tone=tone, size=size, align="right")

    sides(piece.of or "Outcome", piece.needs, piece.gives, y, _HEAD, "faint", SMALL_SIZE, False)
    if odds and not chances.reached:
        canvas.text("Chance now", x, y, room, _HEAD, tone="faint", size=SMALL_SIZE)
    y += _HEAD
    figures = dict(zip(odds, percents(list(odds.values())), strict=True))
    tallest = max([*odds.values(), Fraction(1, 4)])
    for rung, outcome in zip(rungs, outcomes, strict=True):
        came, chance = rung.outcome == chances.reached, odds.get(rung.outcome, Fraction(0))
        ruled_out = not came and (bool(chances.reached) or (bool(odds) and not chance))
        canvas.line(0, y, canvas.width, y, "raised")
        if came:
            canvas.box(0, y, canvas.width, ROW, "lit", "accent", radius=4)
            canvas.text("◀ the result", x, y, room, ROW, tone="accent", size=SMALL_SIZE)
        sides(outcome.label, rung.needs, rung.gives, y, ROW, "faint" if ruled_out else "plain", 14, came)
        if odds and not chances.reached:
            length = float(chance / tallest) * min(room - 50, 220)
            canvas.bar(x, y + 7, max(length, 2), 12, bool(chance), outcome.tone if outcome.tone != "plain" else "faint")
            left = x + (length + 8 if chance else 0)
            canvas.text(figures.get(rung.outcome, "0%"), left, y, 46, ROW, tone="faint" if ruled_out else "plain")
        y += ROW
    return y - top
