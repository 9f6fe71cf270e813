"""Reading the Storyteller's own tables from a file or a paste."""

import re
from pathlib import Path

from msgspec.structs import replace

from storyteller_screen.exchange.files.grids import Grid, text_grid, workbook_grids
from storyteller_screen.exchange.files.separators import separator_of
from storyteller_screen.exchange.files.text import check_rows, check_size, decode_with_notes, plain_lines, read_file
from storyteller_screen.exchange.files.workbooks import is_workbook
from storyteller_screen.exchange.tables.calls import Linked, calls_in, file_key
from storyteller_screen.exchange.tables.drafts import ReadTable, with_notes
from storyteller_screen.exchange.tables.foundry import is_json, tables_in_json
from storyteller_screen.exchange.tables.layouts.order import tables_in
from storyteller_screen.exchange.tables.markdown import is_markdown, tables_in_markdown, tables_in_note
from storyteller_screen.exchange.tables.naming import named_by_header
from storyteller_screen.exchange.tables.passages import Passage
from storyteller_screen.rules.errors import Refusal

__all__ = ["ReadTable", "read_pasted", "read_tables"]

_BRACKETED = re.compile(r"\[[^\[\]\n]*\]")  # the bar in a link stands between no cells
_MOST_BESIDE = 50  # files


def read_tables(path: Path, encoding: str = "") -> list[ReadTable]:
    """Every table in a file, with notes for the preview. One without a title is named after its sheet or file."""
    data = read_file(path)
    if data.startswith(b"%PDF"):
        raise Refusal("A PDF cannot be imported whole. Copy the table's text from it and paste that.")
    if not is_workbook(data):
        text, notes = decode_with_notes(data, encoding)
        found = _tables_in_text(text, path.stem, path.suffix.lower())
        return _with_tables_beside(path, [replace(read, notes=(*notes, *read.notes)) for read in found])
    sheets = [replace(g, name=path.stem) if re.fullmatch(r"Sheet ?\d*", g.name) else g for g in workbook_grids(data)]
    return _checked({path.name: [with_notes(read, sheet.notes) for sheet in sheets for read in _tables_in_grid(sheet)]})


def read_pasted(text: str) -> list[ReadTable]:
    """Every table in pasted text, with notes for the preview."""
    check_size(len(text.encode(errors="replace")))
    return _checked({"": _tables_in_text(plain_lines(text), "Pasted table", "")})


def _tables_in_text(text: str, name: str, suffix: str) -> list[ReadTable]:
    if suffix == ".json" or is_json(text):
        return tables_in_json(text, name)
    if re.match(r"(?i)\s*(?:<!doctype|<html|<table|<\?xml|\{\\rtf)", text):
        raise Refusal("Web pages and formatted documents cannot be imported. Copy the table and paste it instead.")
    prose = re.sub(r"\n(?:[ \t]*+\n)++", "\n\n", text)
    if (suffix in (".md", ".markdown") or is_markdown(prose)) and (found := tables_in_markdown(prose, name)):
        return found
    if suffix in (".csv", ".tsv") or separator_of(_BRACKETED.sub("x", prose), maybe_prose=True):
        return _tables_in_grid(text_grid(text, name))
    return _named(Passage(name, text=prose.split("\n")))


def _tables_in_grid(grid: Grid) -> list[ReadTable]:
    if grid.rows and len(grid.rows[0]) == 1:
        return _named(Passage(grid.name, text=[row[0] for row in grid.rows]))
    return _named(Passage(grid.name, grid.rows))


def _named(passage: Passage) -> list[ReadTable]:
    return named_by_header(tables_in(passage), passage.name)


def _with_tables_beside(path: Path, found: list[ReadTable]) -> list[ReadTable]:
    """These, and those that they call in the Markdown files of the same folder."""
    files, calls = {path.name: found}, [call for read in found for call in calls_in(read)]
    if any(call.file for call in calls):
        beside = {file_key(each.name): each for each in sorted(path.parent.glob("*.md")) if not each.is_symlink()}
        for call in calls:  # the list grows as it is read
            if (other := beside.get(file_key(call.file))) and other.name not in files and len(files) <= _MOST_BESIDE:
                files[other.name] = _tables_beside(other)
                calls += (call for read in files[other.name] for call in calls_in(read))
    if len(files) > 1:
        files = _only_those_called(files, path.name)
    return _checked(files)


def _tables_beside(path: Path) -> list[ReadTable]:
    """A file that cannot be read has none, and the call to it gets a note."""
    try:
        text, notes = decode_with_notes(read_file(path))
    except Refusal:
        return []
    notes += (f"It comes from {path.name}, because another table calls it.",)
    return [with_notes(read, notes) for read in tables_in_note(text, path.stem)]


def _only_those_called(files: dict[str, list[ReadTable]], first: str) -> dict[str, list[ReadTable]]:
    linked = Linked(files)
    by_name = {
        kept.table.name: (path, read)
        for path in files
        for read, kept in zip(files[path], linked.named[path], strict=True)
    }
    wanted = [kept.table.name for kept in linked.named[first]]
    seen = set(wanted)
    for name in wanted:  # the list grows as it is read
        path, read = by_name[name]
        called = {found.table.name for call in calls_in(read) if (found := linked.find(call, path))}
        wanted += called - seen
        seen |= called
    return {path: [read for name, (of, read) in by_name.items() if of == path and name in seen] for path in files}


def _checked(files: dict[str, list[ReadTable]]) -> list[ReadTable]:
    if not any(files.values()):
        raise Refusal("No table was found: there are no rows to read.")
    check_rows(sum(len(read.table.rows) for found in files.values() for read in found))
    return [read for found in Linked(files).files.values() for read in found]
