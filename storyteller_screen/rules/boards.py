"""A wizard's picture, as data. A piece that does not say `public` is for the Storyteller alone."""

from typing import Literal

from msgspec import Struct

from storyteller_screen.rules.rolls import Person, Roll, Throw
from storyteller_screen.rules.words import signed

Tone = Literal["plain", "good", "bad", "accent", "faint"]
Winner = Literal["left", "right", ""]


class Mark(Struct, frozen=True):
    at: int
    label: str = ""


class Track(Struct, frozen=True):
    """A bar that fills towards a goal, past any thresholds."""

    label: str
    value: int
    goal: int
    marks: tuple[Mark, ...] = ()
    tone: Tone = "accent"
    note: str = ""
    public: bool = False


def pool_track(who: Person, pool: str, left: int, full: int, note: str = "") -> Track:
    """What is left of someone's health, which turns bad at half. The players see a hero's."""
    left, full = max(left, 0), max(full, 1)
    return Track(f"{who}’s {pool}", left, full, (), "good" if 2 * left > full else "bad", note, who.is_hero)


class Pips(Struct, frozen=True):
    """A small count: a streak, failures, days."""

    label: str
    filled: int
    total: int
    tone: Tone = "accent"
    note: str = ""
    public: bool = False


class Stop(Struct, frozen=True):
    label: str
    note: str = ""
    tone: Tone = "plain"


class Strip(Struct, frozen=True):
    """Places in a row, with a marker on one: a distance, a route, phases."""

    label: str
    stops: tuple[Stop, ...]
    at: int | None = None
    public: bool = False
    lists_setup: bool = False  # as a grid's


class Rung(Struct, frozen=True):
    outcome: str
    needs: str = ""
    gives: str = ""


class Ladder(Struct, frozen=True):
    """Outcomes, best first. The wizard adds each one's chance, and lights the one that came true.

    Without rungs it lists all of the procedure's outcomes. Players never see a ladder.
    """

    rungs: tuple[Rung, ...] = ()
    needs: str = ""  # column headings
    gives: str = ""
    of: str = ""  # what the chances are of, if not of one roll or run: "The best result"
    public: Literal[False] = False


class Row(Struct, frozen=True):
    cells: tuple[str, ...]
    tone: Tone = "plain"  # colours the last cell
    lit: bool = False
    bar: tuple[int, int] | None = None  # a value and its maximum
    bar_at: int = 0  # the cell that it goes with
    told: tuple[str, ...] | None = None  # the cells that players see, with no bar, where these say too much
    part: str = ""  # of the procedure that is under way in this row; the wizard adds its chance
    source: tuple[str, int] | None = None  # the setup's list and the row of it that this one stands for


class Grid(Struct, frozen=True):
    """A table with the rolled row lit, or a roster with a row for each character."""

    label: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    public: bool = False
    lists_setup: bool = False  # it says what the setup's rows say, so it waits until the setup is folded away


class Side(Struct, frozen=True):
    name: str
    detail: str = ""
    total: int | None = None


class Versus(Struct, frozen=True):
    """Opposed rolls, face to face."""

    left: Side
    right: Side
    winner: Winner = ""
    note: str = ""
    public: bool = False


def formula(roll: Roll) -> str:
    """Such as "2d8 +5", or "1d100 (45)" with its rating."""
    if roll.doomed:
        return "fails"
    thrown = f"{roll.notation} {signed(roll.bonus)}" if roll.bonus else roll.notation
    return thrown if roll.rating is None else f"{thrown} ({roll.rating})"


def side_of(planned: Roll, thrown: Throw | None) -> Side:
    """The roll as it fell or, until then, as planned."""
    roll = thrown.roll if thrown else planned
    return Side(roll.who.name, f"{roll.title} {formula(roll)}", thrown.total if thrown and not roll.doomed else None)


def winner_of(left_wins: bool, *, decided: object) -> Winner:
    """Neither side, until it is `decided`."""
    if not decided:
        return ""
    return "left" if left_wins else "right"


class Sum(Struct, frozen=True):
    """The parts of a figure as chips, then what they come to."""

    parts: tuple[str, ...]
    result: str
    public: bool = False


class Note(Struct, frozen=True):
    """A sentence that should not be missed: a warning, or what a result means."""

    text: str
    tone: Tone = "plain"
    public: bool = False


Piece = Track | Pips | Strip | Ladder | Grid | Versus | Sum | Note


class Board(Struct, frozen=True):
    """It shares about 680 by 330 pixels with the setup. The stages and the status are never shown to players."""

    pieces: tuple[Piece, ...]
    stages: tuple[str, ...] = ()
    stage: int = 0
    status: str = ""  # for the tab: "46 of 100"
