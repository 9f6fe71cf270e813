"""Making the tables of several files ready to keep: names that differ, calls that reach them, and plain words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from storyteller_screen import dice
from storyteller_screen.exchange.files.grids import tidy
from storyteller_screen.exchange.tables.cell_text import ASKED, UNNAMED_LINK, settled, without_foundry
from storyteller_screen.exchange.tables.drafts import ReadTable, quoted
from storyteller_screen.model.campaign.own_tables import MENTION, TableRow, flat_die
from storyteller_screen.model.library.mentions import FreeNames
from storyteller_screen.model.library.table_rolls import without_links
from storyteller_screen.rules.words import name_key

_Rewrite = Callable[[re.Match[str]], str]
_MOST_NOTES = 20
_LINK = r"\[\[(?P<wiki>[^\[\]\n]+)\]\]|\[[^\[\]\n]*\]\(<?(?P<url>[^()<>\n]+)>?\)"
_CALL = re.compile(rf"(?P<times>\d{{0,3}}d\d{{1,3}}|\d{{1,3}}(?=[d ]*\[))?[d ]*(?:{_LINK})(?P<rest>.*)")
_DICE_CODE = r"dice(?:[-+]|-mod)?: *"
# Obsidian's plugins want backticks, which a spreadsheet or a paste may have lost.
_CODE = re.compile(
    rf"`{_DICE_CODE}(?P<dice>[^`]*)`|`encounter: *(?P<foes>[^`]*)`|\b{_DICE_CODE}(?P<bare>\[\[[^\[\]\n]+\]\](?:\|\w+)*)"
)


_PICTURE_SIZE = re.compile(r"(!\[\[[^\[\]|]+)\|\d+(?:x\d+)?(?=\]\])")
# Converted rulebooks repeat the dice after each roll, for readers without the plugin.
_ECHO = re.compile(rf"({ASKED}([^(){ASKED}]{{2,30}})) \(`?\2`?\)")


class Call(NamedTuple):
    """`dice: 2[[file#^id]]|Column`. In place of `^id`, a `part` may be a heading."""

    file: str
    part: str
    times: str
    options: list[str]


def read_call(code: str) -> Call | None:
    if not (found := _CALL.fullmatch(re.sub(rf"^{_DICE_CODE}", "", code.strip("` ").replace("\\|", "|")))):
        return None
    target, *options = (found["wiki"] or unquote(found["url"])).split("|")
    file, part = re.split(r"#|(?=\^)|$", target, maxsplit=1)
    options = [option.strip() for option in (*options, *found["rest"].split("|")) if option.strip()]
    return Call(file.strip(), part.rpartition("#")[2].strip(), found["times"] or "", options)


def calls_in(read: ReadTable) -> Iterator[Call]:
    for row in read.table.rows:
        codes = (found["dice"] or found["bare"] or "" for found in _CODE.finditer(row.text))
        yield from filter(None, map(read_call, codes))


def file_key(path: str) -> str:
    """As Obsidian finds a note: by its name alone."""
    return name_key(re.sub(r"(?i)\.(?:md|markdown)$", "", PurePosixPath(path).name))


def _words(text: str) -> str:
    """Of a name or a heading, in which nothing is rolled or followed."""
    text = _CODE.sub(lambda found: "" if "[" in found[0] else found["dice"] or "", text)
    return tidy(without_links(without_foundry(text)).replace(ASKED, ""))


class Linked:
    """`files` holds each path's tables as they are to be kept, in the order given, with no name that is `taken`.

    A plain `[[Name]]` calls the table of that name only if `links_call`. In a vault, it is a link to a note.
    """

    def __init__(
        self, files: Mapping[str, Sequence[ReadTable]], taken: Iterable[str] = (), *, links_call: bool = True
    ) -> None:
        self._links_call = links_call
        self._paths: defaultdict[str, list[str]] = defaultdict(list)
        self._parts: dict[tuple[str, str], ReadTable] = {}
        wanted = {path: [callable_name(read.table.name) for read in found] for path, found in files.items()}
        free = FreeNames(taken, {name_key(name) for names in wanted.values() for name in names})
        named: dict[str, list[ReadTable]] = {}
        self.named = named  # under their final names, and otherwise as they were read
        for path, found in files.items():
            self._paths[file_key(path)].append(path)
            pairs = zip(found, wanted[path], strict=True)
            named[path] = [replace(read, table=replace(read.table, name=free.take(name))) for read, name in pairs]
            for read, name in zip(named[path], wanted[path], strict=True):
                for part in (f"^{read.block_id}", read.heading, name, ""):
                    self._parts.setdefault((path, name_key(part)), read)
        self._names = {name_key(read.table.name) for found in named.values() for read in found}
        every_call = ((call, path) for path, found in named.items() for read in found for call in calls_in(read))
        self._called = {one.table.name for call, path in every_call if (one := self.find(call, path))}

    @cached_property
    def files(self) -> dict[str, list[ReadTable]]:
        return {path: [self._finished(read, path) for read in found] for path, found in self.named.items()}

    def find(self, call: Call, path: str) -> ReadTable | None:
        """Among files of one name: the one whose folders the call gives, and then the nearest."""
        written = PurePosixPath(call.file.casefold()).parent.parts
        folders = tuple(part for part in written if part != "..")

        def distance(other: str) -> tuple[bool, bool, int]:
            parent = PurePosixPath(other.casefold()).parent
            is_named = parent.parts[len(parent.parts) - len(folders) :] == folders
            return not is_named, parent != PurePosixPath(path.casefold()).parent, len(parent.parts)

        paths = sorted(self._paths.get(file_key(call.file), ()), key=distance) if call.file else [path]
        # A note that was renamed, or pasted, still calls its own tables by its old name.
        paths = paths or [path] * call.part.startswith("^")
        return next(filter(None, (self._parts.get((each, name_key(call.part))) for each in paths)), None)

    def _finished(self, read: ReadTable, path: str) -> ReadTable:
        table, notes = read.table, list(read.notes)
        columns = tuple(map(_words, table.columns))
        link, code = partial(self._link, bool(read.heading)), partial(self._code, path, notes)
        rows = tuple(self._row(row, columns, link, code) for row in table.rows)
        table = replace(table, columns=columns, rows=rows)
        if not table.die and table.name in self._called:
            table = replace(table, die=flat_die(len(rows)))
            notes = [note for note in notes if "reference page" not in note]
            notes.append(f"Another table rolls on this one, so its rows were numbered for a {table.die}.")
        if table.die and (kept := [row for row in rows if row.as_written]):
            notes.append(f"Dice that describe a thing stay as written, as in {quoted(kept[0].text)}.")
        if unnamed := [row.span for row in rows if UNNAMED_LINK in row.text]:
            notes.append(f"The file has only Foundry’s id for a link, and no name, at {', '.join(unnamed[:10])}.")
        notes = [tidy(note.replace(ASKED, "")) for note in dict.fromkeys(notes)]
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"There are {len(notes) - _MOST_NOTES} more notes: check every row."]
        return replace(read, table=table, notes=tuple(notes))

    def _row(self, row: TableRow, columns: Sequence[str], link: _Rewrite, code: _Rewrite) -> TableRow:
        cells, as_written = [], []
        for place, (cell, heading) in enumerate(zip(row.cells, columns, strict=True)):
            if "[" in cell or "`" in cell:
                pieces = re.split(r"(`[^`]*`)", _PICTURE_SIZE.sub(r"\1", cell.replace("\\|", "|")).replace("![[", "[["))
                cell = "".join(piece if i % 2 else MENTION.sub(link, piece) for i, piece in enumerate(pieces))
                cell = tidy(without_foundry(_ECHO.sub(r"\1", _CODE.sub(code, cell))))
            text, places = settled(cell, heading)
            cells.append(text)
            as_written += [(place, each) for each in places]
        return replace(row, cells=tuple(cells), as_written=tuple(as_written))

    def _link(self, is_markdown: bool, found: re.Match[str]) -> str:
        """Without the folders before a note's name."""
        if name_key(found[1]) in self._names:
            return found[0] if self._links_call else self._only_a_link(found[1])
        if found[1].startswith("/") or not is_markdown:
            return found[0]
        return self._only_a_link(re.sub(r"^[^#|]*[^\s#|]/(?=[^\s#|])|\.md(?=[#|]|$)", "", found[1]))

    def _only_a_link(self, name: str) -> str:
        return f"[[{name}|{name}]]" if name_key(name) in self._names else f"[[{name}]]"

    def _code(self, path: str, notes: list[str], found: re.Match[str]) -> str:
        if found["foes"] is not None:
            foes = (re.fullmatch(r"(?:([^:]*): *)?(.*)", each.strip()) for each in found["foes"].split(","))
            named = ((foe[1], self._only_a_link(foe[2].strip("[] "))) for foe in foes if foe and foe[2])
            return ", ".join(f"{ASKED}{count} {foe}" if count else foe for count, foe in named)
        code = found["dice"] or found["bare"] or ""
        if not (call := read_call(code)):
            return _formula(code, notes)
        if not (read := self.find(call, path)):
            notes.append(f"No table was found for {quoted(code, 80)}, so it is read as words.")
            return self._only_a_link(tidy(re.sub(r"[-_^]", " ", call.part)) or PurePosixPath(call.file).stem or "?")
        options = set(map(name_key, call.options))
        asks = [heading for heading in map(_words, read.table.columns) if name_key(heading) in options][:1]
        asks += [f"{call.times} times"] * (call.times not in ("", "1"))
        return f"[[{'#'.join([read.table.name, *asks])}]]"


def callable_name(name: str) -> str:
    """Without what would end a call to it."""
    return _words(name).translate(str.maketrans("[]|", "()/")) or "Table"


def _formula(code: str, notes: list[str]) -> str:
    formula = re.sub(r"\b1?d66%", "d66", code.partition("|")[0].strip())
    if [found[:2] for found in dice.find_dice(formula)] != [(0, len(formula))] and not formula.isdecimal():
        notes.append(f"{quoted(formula)} is not dice that can be rolled whole here: check its row.")
    return ASKED + formula
