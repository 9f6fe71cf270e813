"""A whole campaign as JSON, without its undo history."""

import json
import os
import re
import secrets
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from storyteller_screen.model.campaign.records import AnyRecord, Line, Picture, Record
from storyteller_screen.model.campaign.store import LineQuery, Store
from storyteller_screen.model.library.pictures import check_carried, with_bytes
from storyteller_screen.model.upgrades import MALFORMED, format_1
from storyteller_screen.rules.errors import Refusal

FORMAT = "storyteller-screen campaign"
VERSION = 2
MAX_BYTES = 1024 * 1024 * 1024


class _Export(msgspec.Struct):
    format: str
    version: int
    records: Any = None  # read only once the version is known


def write_json(store: Store, path: Path) -> None:
    """One record to a line, so that two exports can be compared."""
    records = sorted(store.records(), key=lambda record: (type(record).__name__, record.id))
    everything = with_bytes(store, [*records, *reversed(store.lines(LineQuery(limit=None)))])
    write_export(path, _within_limit(as_json(FORMAT, VERSION, everything)))


def as_json(format_: str, version: int, records: Iterable[Record]) -> Iterator[bytes]:
    """A record at a time, so that only one picture is ever in memory."""
    yield b'{"format": "%s", "version": %d, "records": [\n' % (format_.encode(), version)
    for place, record in enumerate(records):
        yield b",\n" * bool(place) + msgspec.json.encode(record)
    yield b"\n]}\n"


def _within_limit(parts: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for part in parts:
        if (size := size + len(part)) > MAX_BYTES:
            raise Refusal("The export would be over 1 GB, and could not be imported. Copy the campaign’s file instead.")
        yield part


def write_export(path: Path, data: bytes | Iterable[bytes]) -> None:
    """An earlier export stays whole until the new one is."""
    partial = path.parent / f".{secrets.token_hex(6)}.partial"
    try:
        try:
            with partial.open("xb") as file:
                file.writelines([data] if isinstance(data, bytes) else data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except PermissionError as error:  # Windows replaces no file that a spreadsheet or a PDF reader has open
        raise Refusal(f"Cannot write {path.name}: it is read-only, or open in another program.") from error
    except OSError as error:
        raise Refusal(f"Cannot write {path.name}: {error.strerror}.") from error


def read_json(path: Path) -> list[Record]:
    try:
        return _records(path)
    except Refusal as refusal:
        raise Refusal(f"Cannot import {path.name}: {str(refusal).removesuffix('.')}.") from refusal
    except OSError as error:
        raise Refusal(f"Cannot read {path.name}: {error.strerror}.") from error


def _records(path: Path) -> list[Record]:
    if path.stat().st_size > MAX_BYTES:
        raise Refusal("it is larger than the limit of 1 GB")
    try:
        # The standard library's reader, as it takes the byte order marks that editors on Windows add.
        export = msgspec.convert(json.loads(path.read_bytes()), _Export)
    except msgspec.ValidationError:
        export = None
    except (ValueError, RecursionError) as error:
        raise Refusal(f"it is not valid JSON ({error})") from error
    if export is None or export.format != FORMAT:
        raise Refusal("it is not a Storyteller Screen export")
    if export.version > VERSION:
        raise Refusal(f"it was exported by a newer Storyteller Screen (format {export.version}). Update the app")
    try:
        plain = msgspec.convert(export.records, list[format_1.Json])
        current = plain if export.version == VERSION else format_1.upgrade_campaign(plain)
        records = msgspec.json.decode(msgspec.json.encode(current), type=list[AnyRecord])
    except MALFORMED as error:
        raise Refusal(f"a record is damaged ({error})") from error
    _check_ids(records)
    for record in records:
        if isinstance(record, Picture):
            check_carried(record)
    return list(records)


def _check_ids(records: list[AnyRecord]) -> None:
    seen = set()
    for record in records:
        if isinstance(record, Line) and not re.fullmatch("[0-9a-f]{14}", record.id):
            raise Refusal(f"the journal line id “{record.id[:40]}” is not 14 hexadecimal digits")
        if (key := (type(record), record.id)) in seen:
            raise Refusal(f"two {type(record).__name__.lower()} records have the id “{record.id[:40]}”")
        seen.add(key)
