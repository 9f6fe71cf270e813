"""The reference: short entries in Markdown, with real tables, loaded from a rulebook's resources."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.data_files import load


class Named(Struct, frozen=True, kw_only=True):
    """One row of a book's table, as numbers.toml has it."""

    id: str
    name: str
    means: str = ""


def names(things: Iterable[Named]) -> dict[str, str]:
    return {thing.id: thing.name for thing in things}


class RuleTable(Struct, frozen=True):
    """What follows a tab in a cell is set small and faint."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    die: str = ""  # it can be rolled on: each row's first cell is a result or a range of this die
    targets: bool = False  # past the first column, the cells are totals to meet, shown with a character's chance
    wide: bool = False  # on the Screen it takes the whole width, and can be sorted and filtered


def facts(rows: Iterable[tuple[str, str]], *, targets: bool = False) -> RuleTable:
    """Two columns, with no title or headings."""
    return RuleTable("", ("", ""), tuple(rows), targets=targets)


class Entry(Struct, frozen=True, cache_hash=True):
    """In `text`, `[words](rule:ID)` links to an entry of the same game and `[words](start:ID)` to a procedure."""

    id: str  # with its rulebook: "d20.chase"
    title: str
    summary: str
    text: str = ""
    section: str = ""
    tables: tuple[RuleTable, ...] = ()
    rulings: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    printed: bool = True  # False where a table elsewhere already puts it on the screen inserts
    condition: str = ""  # the id of the one that it describes
    see: str = ""  # for a card made for the Screen: the entry that it sums up
    hint: str = ""  # beside such a card's title

    @property
    def rulebook(self) -> str:
        return self.id.partition(".")[0]


class _WrittenEntry(Struct, forbid_unknown_fields=True):
    id: str
    title: str
    summary: str
    section: str
    text: str = ""
    tables: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()


def load_entries(rulebook: str, numbers: object, tables: Mapping[str, RuleTable]) -> tuple[Entry, ...]:
    """The entries of reference.toml. Each number stands once: `{n.chase.base_dc}` in the prose reads `numbers`."""
    return tuple(
        Entry(
            id=f"{rulebook}.{entry.id}",
            title=entry.title,
            summary=entry.summary.format(n=numbers),
            text=entry.text.format(n=numbers).strip(),
            section=entry.section,
            tables=tuple(tables[name] for name in entry.tables),
            rulings=tuple(ruling.format(n=numbers) for ruling in entry.rulings),
            house_rules=entry.house_rules,
            keywords=entry.keywords,
        )
        for entry in load(f"{rulebook}/reference.toml", dict[str, list[_WrittenEntry]])["entry"]
    )


def condition_entry(rulebook: str, condition: Condition) -> Entry:
    return Entry(
        id=f"{rulebook}.condition-{condition.id}",
        title=condition.name,
        summary=condition.summary,
        text=condition.text,
        section="Conditions",
        condition=condition.id,
        rulings=condition.rulings,
        house_rules=condition.house_rules,
    )


def plain_text(entry: Entry) -> str:
    """The whole entry without markup, for searching and for the terminal."""
    prose = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", entry.text).replace("**", "")
    tables = ["\n".join([t.title, *(" | ".join(row) for row in (t.columns, *t.rows))]).strip() for t in entry.tables]
    rulings = [f"Our ruling: {ruling}" for ruling in entry.rulings]
    return "\n".join(part for part in (entry.summary, prose, *tables, *rulings) if part)
