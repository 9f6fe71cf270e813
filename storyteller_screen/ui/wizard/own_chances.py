"""The chance of each procedure that is played inside another, put beside the row that it belongs to."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from storyteller_screen.rules.boards import Grid, Piece, Row
from storyteller_screen.rules.setups.places import Path
from storyteller_screen.rules.words import percent
from storyteller_screen.ui.wizard.forecast import Forecast


class OwnChances:
    def __init__(self, pieces: Sequence[Piece], forecast: Forecast) -> None:
        self._inner = {key: percent(chance) for key, chance in forecast.inner.items()}
        self._by_part = {part: figure for (part, _), figure in self._inner.items() if part}
        rows = [row for piece in pieces if isinstance(piece, Grid) for row in piece.rows]
        self._sources = {row.part: row.source for row in rows if row.part}

    def in_grid(self, piece: Piece) -> Piece:
        """A column before the last. It stands empty while the odds are on their way, so that nothing jumps."""
        if not (isinstance(piece, Grid) and any(row.part for row in piece.rows)):
            return piece
        *first, last = piece.columns
        return replace(piece, columns=(*first, "Chance", last), rows=tuple(map(self._in_row, piece.rows)))

    def _in_row(self, row: Row) -> Row:
        *first, last = row.cells
        cells = (*first, self._by_part.get(row.part, ""), last)
        return replace(row, cells=cells, bar_at=row.bar_at + (row.bar_at == len(first)))

    def in_setup(self) -> dict[Path, str]:
        return {path: self._by_part[part] for part, path in self._sources.items() if path and part in self._by_part}

    def in_words(self, setup_lines: Collection[Path] | None) -> str:
        """Those that have no row in sight. While the setup is open, its lines stand for the grid."""
        placed = {part for part, path in self._sources.items() if setup_lines is None or path in setup_lines}
        return " · ".join(
            f"{label}: {figure} to succeed" for (part, label), figure in self._inner.items() if part not in placed
        )
