"""The Storyteller's own random tables."""

import msgspec


class TableRow(msgspec.Struct, frozen=True):
    """What a roll from `low` to `high` gives. A reference page numbers its rows from 1."""

    low: int
    high: int
    cells: tuple[str, ...]

    @property
    def text(self) -> str:
        return " — ".join(cell for cell in self.cells if cell)


class OwnTable(msgspec.Struct, frozen=True):
    """A table to roll on or, when `die` is empty, a reference page. `columns` names the cells, never the roll."""

    id: str
    name: str
    die: str
    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]
