"""A pack as a file: JSON that names its format and version, with one record to a line."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from storyteller_screen.exchange.files.text import MEGABYTE, check_rows, check_size, read_file
from storyteller_screen.exchange.packs.campaign_json import as_json, write_export
from storyteller_screen.model.campaign.records import StoredTable
from storyteller_screen.model.packs.pieces import Piece
from storyteller_screen.model.upgrades import MALFORMED, format_1
from storyteller_screen.rules.errors import Refusal

SUFFIX = ".storypack"
FORMAT = "storyteller-screen pack"
VERSION = 2
MAX_BYTES = 20 * MEGABYTE  # without its pictures
MAX_WITH_PICTURES = 300 * MEGABYTE
MAX_PIECES = 2_000
_PICTURE_BYTES = re.compile(rb'"data": ?"[^"]*')


class _Pack(msgspec.Struct):
    format: str
    version: int
    records: Any = None  # read only once the version is known


def write_pack(path: Path, pieces: Sequence[Piece]) -> None:
    """One that could not be read back is refused."""
    _check_count(len(pieces))
    data = b"".join(as_json(FORMAT, VERSION, pieces))
    check_size(len(data), MAX_WITH_PICTURES)
    _check_text(data)
    write_export(path, data)


def read_pack(path: Path) -> list[Piece]:
    data = read_file(path, MAX_WITH_PICTURES)
    _check_text(data)
    try:
        pack = msgspec.convert(json.loads(data), _Pack)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise Refusal(f"{path.name} is not a pack, or it is damaged.") from error
    if pack.format != FORMAT or pack.version < 1:
        raise Refusal(f"{path.name} is not a pack.")
    if pack.version > VERSION:
        raise Refusal(f"{path.name} was made by a newer Storyteller Screen (format {pack.version}). Update the app.")
    try:
        plain = msgspec.convert(pack.records, list[format_1.Json])
        current = plain if pack.version == VERSION else format_1.upgrade_records(plain)
        pieces = msgspec.json.decode(msgspec.json.encode(current), type=list[Piece])
    except MALFORMED as error:
        raise Refusal(f"{path.name} is damaged: {error}.") from error
    _check_count(len(pieces))
    if len({piece.id for piece in pieces if piece.id}) < len(pieces):
        raise Refusal(f"{path.name} is damaged: each record needs an id of its own.")
    for piece in pieces:
        if isinstance(piece, StoredTable):
            check_rows(len(piece.table.rows))
    return pieces


def _check_text(data: bytes) -> None:
    check_size(len(data) - sum(found.end() - found.start() for found in _PICTURE_BYTES.finditer(data)), MAX_BYTES)


def _check_count(pieces: int) -> None:
    if not 0 < pieces <= MAX_PIECES:
        raise Refusal(f"A pack holds 1 to {MAX_PIECES:,} things, not {pieces:,}.")
