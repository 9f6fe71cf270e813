"""Rolling on one of the Storyteller's tables, with all the rolls that its result calls for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from storyteller_screen import dice
from storyteller_screen.model.campaign.own_tables import (
    MENTION,
    OwnTable,
    dice_of,
    rows_at_each_total,
    totals_of,
    with_other_parts,
)
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import name_key, number

MAX_CALLS = 100
MOST_TIMES = 100
_PLAIN_DICE = re.compile(r"\d*d[\d%f]+", re.IGNORECASE)
_TIMES = re.compile(r"(?i)(.+) times")


class TableRoll(NamedTuple):
    totals: tuple[int, ...]  # one for each column, where each is rolled
    rows: tuple[int, ...]  # their places in the table
    linked: str  # the result, with double brackets still round each name
    working: str
    inner: tuple[str, ...]  # the working of each roll that the result called for

    @property
    def text(self) -> str:
        return without_links(self.linked)

    @property
    def rolled(self) -> str:
        return ", ".join(map(number, self.totals))


class _Pick(NamedTuple):
    """One throw of a table's own die. Without a `column`, it gives whole rows."""

    total: int
    rows: list[int]
    column: int | None
    working: str


def without_links(text: str) -> str:
    """`[[Hob|the miller]]` is "the miller", and `[[Old Mill#Cellar]]` is "Old Mill"."""

    def words(found: re.Match[str]) -> str:
        target, _, own = found[1].replace("\\|", "|").partition("|")
        name, _, heading = target.partition("#")
        is_heading = not heading[:1].isdigit() or not name.endswith(" ")  # unlike "Guard #2"
        return (own or ((name or heading.lstrip("^")) if is_heading else target)).strip()

    return MENTION.sub(words, text)


class Roller:
    """`faces` are real dice, used in order until they run out. `drawn` holds, by a table's id, what cannot come up.

    Afterwards, `faces` has those that were not needed, and `drawn` is up to date.
    """

    def __init__(
        self,
        tables: Iterable[OwnTable],
        rng: Random,
        faces: Sequence[int] = (),
        drawn: Mapping[str, set[tuple[int, int]]] | None = None,
    ) -> None:
        self.faces = list(faces)
        self.drawn = defaultdict(set, drawn or {})
        self._named: defaultdict[str, list[OwnTable]] = defaultdict(list)
        for table in tables:
            self._named[name_key(table.name)].append(table)
        self._rng = rng
        self._inner: list[str] = []
        self._calls = 0

    def roll(self, table: OwnTable, modifier: int = 0, times: int = 1) -> tuple[TableRoll, ...]:
        """The table's own die takes the first faces, or one total for each throw. Inner rolls go from left to right.

        A modifier that carries the total past either end of the table gives the row at that end.
        """
        if not table.die or not table.rows:
            raise Refusal(f"“{table.name}” is a reference page, with no die to roll.")
        if not 1 <= times <= MOST_TIMES:
            raise Refusal(f"A table is rolled 1 to {MOST_TIMES} times at once.")
        columns = _columns(table)
        if 0 < len(self.faces) < len(columns) * times:
            raise Refusal(f"Too few faces: the {table.die} is rolled {len(columns) * times} times here.")
        # With a modifier in the die, one number could be a face or a total, so there it is always a face.
        as_totals = len(self.faces) == len(columns) * times and bool(_PLAIN_DICE.fullmatch(table.die))
        picks = [[self._pick(table, column, modifier, as_totals) for column in columns] for _ in range(times)]
        return tuple(self._result(table, each) for each in picks)

    def _result(self, table: OwnTable, picks: Sequence[_Pick]) -> TableRoll:
        self._inner, self._calls = [], 0
        text = self._text((table,), picks)
        rows = tuple(dict.fromkeys(row for pick in picks for row in pick.rows))
        working = ", ".join(pick.working for pick in picks)
        return TableRoll(tuple(pick.total for pick in picks), rows, text, working, tuple(self._inner))

    def _pick(self, table: OwnTable, column: int | None, modifier: int = 0, as_total: bool = False) -> _Pick:
        part = column if table.per_column and column else 0
        gone = {row for row, of in self.drawn[table.id] if of == part} if table.no_repeats else set()
        blank = set()
        if table.per_column:
            blank = {place for place, row in enumerate(table.rows) if not any(row.cells[part : part + 1])}
        if self.faces and as_total and self.faces[0] in totals_of(table.die):
            total = self.faces.pop(0)
            working = f"{table.die} = {total}"
        elif (gone or blank) and not self.faces:
            total = self._draw(table, gone | blank, modifier)
            working = f"{table.die} = {total}"
        else:
            total, working = self._throw(table.die)
        if not (rows := [row for row in _rows_for(table, total + modifier, clamp=modifier != 0) if row not in gone]):
            raise Refusal(f"Row {total + modifier} of “{table.name}” has been drawn already: roll again.")
        if table.no_repeats:
            self.drawn[table.id] |= {(row, part) for row in with_other_parts(table, rows) if row not in blank}
        return _Pick(total + modifier, rows, column, working + f", {modifier:+} = {total + modifier}" * bool(modifier))

    def _draw(self, table: OwnTable, out: set[int], modifier: int) -> int:
        """As if the die were thrown until it gave a row that is not `out`."""
        low, high = min(row.low for row in table.rows), max(row.high for row in table.rows)
        left = [row for place, row in enumerate(table.rows) if place not in out]
        if not left:
            raise Refusal(f"Too few rows of “{table.name}” are left to draw. Reset it to put them all back.")
        if modifier:
            far = 10**7
            ends = ((-far if row.low == low else row.low, far if row.high == high else row.high) for row in left)
            left = [replace(left[0], low=start - modifier, high=end - modifier) for start, end in ends]
        weights = dice.distribution(dice.parse(table.die)).weights
        totals = [total for total, rows in rows_at_each_total(replace(table, rows=tuple(left))).items() if rows]
        if not totals:
            raise Refusal(f"This roll cannot reach the rows that are left in “{table.name}”. Reset it.")
        return self._rng.choices(totals, [weights[total] for total in totals])[0]

    def _throw(self, notation: str) -> tuple[int, str]:
        expression = dice.parse(notation)
        roll = self._read(expression) if self.faces else dice.roll(expression, self._rng)
        del self.faces[: len(roll.faces)]
        return roll.total, roll.working

    def _read(self, expression: dice.Expression) -> dice.Roll:
        """From as many of the faces as it takes, which for dice that explode is not known beforehand."""
        for taken in range(len(expression.dice), min(len(self.faces), len(expression.dice) + MAX_CALLS)):
            with suppress(dice.DiceError):
                return dice.from_faces(expression, self.faces[:taken])
        return dice.from_faces(expression, self.faces)

    def _text(self, chain: tuple[OwnTable, ...], picks: Sequence[_Pick]) -> str:
        """From the last table of `chain`, which the earlier ones called."""
        columns = []
        for pick in picks:  # plain loops, so that a hundred tables deep fits on the stack
            rows = []
            for row in (chain[-1].rows[place] for place in pick.rows):
                cells = []
                for place, cell in enumerate(row.cells):
                    if cell and pick.column in (None, place):
                        cells.append(self._cell(chain, cell, {n for of, n in row.as_written if of == place}))
                rows.append(" — ".join(cells))
            columns.append("; ".join(filter(None, rows)))
        return " — ".join(filter(None, columns))

    def _cell(self, chain: tuple[OwnTable, ...], cell: str, as_written: set[int]) -> str:
        rolled = [(*found, False) for place, found in enumerate(dice_of(cell)) if place not in as_written]
        pieces, done = [], 0
        for start, end, text, is_call in sorted(rolled + [(*m.span(), m[1], True) for m in MENTION.finditer(cell)]):
            pieces += [cell[done:start], self._call(text, chain) if is_call else str(self._inline(text))]
            done = end
        return "".join(pieces) + cell[done:]

    def _inline(self, notation: str) -> int:
        total, working = self._throw(notation)
        self._inner.append(working)
        return total

    def _call(self, inside: str, chain: tuple[OwnTable, ...]) -> str:
        """`Name`, `Name#Column` or `Name#1d4 times`. Double brackets also hold dice, and links, which stay."""
        name, *asks = [inside] if name_key(inside) in self._named else inside.split("#")
        called = self._named.get(name_key(name), [])
        if not called:
            notation = _only_dice(re.sub(r"^/\w+|#.*", "", inside.strip()))
            return str(self._inline(notation)) if notation else f"[[{inside}]]"
        if any(table != called[0] for table in called):
            raise Refusal(f"More than one table is named “{name.strip()}”: rename one of them.")
        table, columns, times = called[0], _columns(called[0]), 1
        headings = [name_key(heading) for heading in table.columns]
        for ask in asks:
            how_many = found[1] if (found := _TIMES.fullmatch(ask)) else ""
            if name_key(ask) in headings:
                columns = [headings.index(name_key(ask))]
            elif how_many.isdecimal() or _only_dice(how_many):
                times = int(how_many[:9]) if how_many.isdecimal() else self._inline(_only_dice(how_many))
            else:
                return f"[[{inside}]]"
        if not table.die or not table.rows:
            return f"[[{inside}]]"
        return ", ".join(self._called((*chain, table), columns) for _ in range(times))

    def _called(self, chain: tuple[OwnTable, ...], columns: Sequence[int | None]) -> str:
        """A table may call itself, as "roll twice more" does, so a loop is known only by its not ending."""
        self._calls += 1
        if self._calls > MAX_CALLS:
            names = [table.name for table in chain]
            if again := next((place for place, name in enumerate(names) if name in names[:place]), None):
                raise Refusal("These tables call each other in a loop: " + " → ".join(names[: again + 1]))
            raise Refusal(f"One roll on “{names[0]}” calls other tables more than {MAX_CALLS} times.")
        picks = [self._pick(chain[-1], column) for column in columns]
        self._inner.append(f"{chain[-1].name}: " + ", ".join(pick.working for pick in picks))
        return self._text(chain, picks)


def _only_dice(text: str) -> str:
    """Their notation, if the text is nothing else."""
    found = dice.find_dice(text.strip())
    return found[0][2] if found and found[0][:2] == (0, len(text.strip())) else ""


def _columns(table: OwnTable) -> list[int | None]:
    """Those that each take a throw."""
    if not table.per_column:
        return [None]
    return [*sorted({place for row in table.rows for place, cell in enumerate(row.cells) if cell})] or [None]


def _rows_for(table: OwnTable, total: int, *, clamp: bool) -> list[int]:
    if clamp:
        total = max(min(row.low for row in table.rows), min(total, max(row.high for row in table.rows)))
    found = [index for index, row in enumerate(table.rows) if row.low <= total <= row.high]
    if not found:
        raise Refusal(f"“{table.name}” has no row for {total}: mend the table.")
    if len(found) > 1 and not table.every_match:
        raise Refusal(
            f"“{table.name}” has more than one row for {total}. In Tables, choose ⋯ › Edit…, "
            "and mend it or tick “Every matching row”."
        )
    return found
