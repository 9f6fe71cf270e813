"""The open campaign, and the one door that every change passes through."""

import random
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct, structs

from storyteller_screen.model.campaign.records import (
    ONLY,
    Character,
    Clock,
    Encounter,
    Line,
    OwnCondition,
    OwnGame,
    Picture,
    Record,
    Run,
    Scene,
    Settings,
    StoredCalendar,
)
from storyteller_screen.model.campaign.rulebooks import Rulebooks
from storyteller_screen.model.campaign.store import Commit, Edit, Store, UndoStep
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.house import House
from storyteller_screen.rules.own_games.game import Game
from storyteller_screen.rules.procedure import AnyProcedure
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.time.calendar import Calendar
from storyteller_screen.rules.world import Event

R = TypeVar("R", bound=Record)
T = TypeVar("T")
_MOST_READINGS = 200
_MADE_ID = re.compile("[0-9a-f]{14}")
React = Callable[["Campaign", Event, str, bool], None]


class Changed(Struct, frozen=True, dict=True):
    """Told to listeners after each change, undo and redo."""

    edits: tuple[Edit, ...]

    @cached_property
    def _kinds(self) -> set[type[Record]]:
        return {type(edit.record) for edit in self.edits}

    def touches(self, *kinds: type[Record]) -> bool:
        """The campaign's own games count among its settings, and its calendar as part of its clock."""
        kinds = (*kinds, StoredCalendar) if Clock in kinds else kinds
        kinds = (*kinds, OwnGame) if Settings in kinds else kinds
        return not self._kinds.isdisjoint(kinds)

    def new(self, kind: type[R]) -> list[R]:
        return [edit.after for edit in self.edits if edit.before is None and isinstance(edit.after, kind)]


class Campaign:
    """`model/opening.py` makes one."""

    def __init__(self, rulebooks: Sequence[Rulebook], store: Store, react: React, rng: random.Random) -> None:
        self.built_in = rulebooks
        self._compiled: Rulebooks | None = None
        self.store = store
        self.rng = rng
        self._react = react
        self.listeners: list[Callable[[Changed], None]] = []
        self.change_id = 0  # of the change under way
        self._records: defaultdict[type[Record], dict[str, Any]] = defaultdict(dict)
        self._sorted: dict[type[Record], tuple[Any, ...]] = {}
        self._houses: dict[Rulebook, House] = {}
        self._playing: Rulebook | None = None
        self._readings: dict[object, Any] = {}
        self._by_character: defaultdict[str, dict[object, Any]] = defaultdict(dict)
        self._edits: dict[tuple[type[Record], str], Edit] | None = None
        self._unwritten: set[str] = set()  # the ids made since the last change ended
        self._sitting: object = None  # that of the newest undo step, while it can be continued
        for record in store.records():
            self._records[type(record)][record.id] = record
        self._next_undo, self._next_redo = store.next_undo(), store.next_redo()
        # The laptop's clock may have been set back since the last id was made.
        made = [id_ for records in self._records.values() for id_ in records if _MADE_ID.fullmatch(id_)]
        newest = max([*made, store.last_line_id(), "0"])
        self._last_id = max(int(newest, 16), self._next_undo.id if self._next_undo else 0)
        self.opened_after = f"{self._last_id:014x}"  # every id made from now on is later

    def get(self, kind: type[R], id_: str) -> R | None:
        in_store = kind is Line and id_ not in self._unwritten
        found: R | None = self._records[kind].get(id_) or (self.store.line(id_) if in_store else None)  # type: ignore[assignment]
        return found

    def need(self, kind: type[R], id_: str) -> R:
        if (record := self.get(kind, id_)) is None:
            raise Refusal(f"That {kind.__name__.lower()} is no longer in the campaign.")
        return record

    def all(self, kind: type[R]) -> Sequence[R]:
        """In order of creation. The journal is read through `store.lines` instead."""
        if kind not in self._sorted:
            self._sorted[kind] = tuple(record for _, record in sorted(self._records[kind].items()))
        return self._sorted[kind]

    @property
    def settings(self) -> Settings:
        return self.get(Settings, ONLY) or Settings()

    @property
    def clock(self) -> Clock:
        return self.get(Clock, ONLY) or Clock()

    @property
    def calendar(self) -> Calendar:
        return (self.get(StoredCalendar, ONLY) or StoredCalendar()).calendar

    @property
    def scene(self) -> Scene:
        return self.get(Scene, ONLY) or Scene()

    @property
    def encounter(self) -> Encounter:
        return self.get(Encounter, ONLY) or Encounter()

    @property
    def compiled(self) -> Rulebooks:
        self._compiled = self._compiled or Rulebooks(self.built_in, [own.game for own in self.all(OwnGame)])
        return self._compiled

    @property
    def rulebooks(self) -> Mapping[str, Rulebook]:
        return self.compiled.by_id

    @property
    def shown_ids(self) -> list[str]:
        """Of the rulebooks that this campaign uses; never none. Asking loads none of them."""
        chosen = self.settings.rulebooks
        return [id_ for id_ in self.rulebooks if id_ in chosen] or list(self.rulebooks)

    @property
    def shown(self) -> list[Rulebook]:
        return [self.rulebooks[id_] for id_ in self.shown_ids]

    @property
    def playing(self) -> Rulebook:
        if self._playing is None:
            shown, playing = self.shown_ids, self.settings.playing
            self._playing = self.rulebooks[playing if playing in shown else shown[0]]
        return self._playing

    def procedure(self, id_: str) -> AnyProcedure:
        return self.compiled.procedure(id_)

    def procedure_of(self, run: Run) -> AnyProcedure:
        """A run that is under way goes on by the rules that it began with."""
        return self.compiled.as_with(run.begun_under).procedure(run.procedure)

    def house(self, rulebook: str, begun_under: Game | None = None) -> House:
        book = self.compiled.as_with(begun_under).by_id[rulebook]
        if book not in self._houses:
            own = [own.condition for own in self.all(OwnCondition) if own.rulebook == rulebook]
            self._houses[book] = book.house(self.settings.house.get(rulebook), own)
        return self._houses[book]

    def reading(self, key: tuple[object, ...], read: Callable[[], T]) -> T:
        """What `read` gives, kept until a change ends or edits anything but a run or the journal."""
        if key not in self._readings:
            if len(self._readings) >= _MOST_READINGS:
                self._readings.clear()
            self._readings[key] = read()
        found: T = self._readings[key]
        return found

    def reading_of(self, character: Character, key: object, read: Callable[[], T]) -> T:
        """What `read` makes of a character and the rules alone, kept until either is edited."""
        if self._records[Character].get(character.id) is not character:
            return read()
        if key not in (kept := self._by_character[character.id]):
            kept[key] = read()
        found: T = kept[key]
        return found

    def announce(self, event: Event, only: str = "", *, secret: bool = False) -> None:
        """To every rulebook in use or, for an event on one game's sheet, `only` to that one. They react at once."""
        self._react(self, event, only, secret)

    def new_id(self) -> str:
        self._last_id = max(self._last_id + 1, time.time_ns() // 1000)
        self._unwritten.add(made := f"{self._last_id:014x}")
        return made

    @contextmanager
    def change(self, label: str, sitting: object = None) -> Iterator[None]:
        """One undo step and one transaction. If anything is raised, nothing has changed.

        Inside another change it simply joins that one. The label reads after "Undo": "damage to Oren".
        Changes with an equal `sitting`, and nothing between them, are saved one by one and undone together.
        """
        if self._edits is not None:
            yield
            return
        made: dict[tuple[type[Record], str], Edit] = {}
        self._edits = made
        continued = self._next_undo if sitting is not None and sitting == self._sitting else None
        self.change_id = continued.id if continued else int(self.new_id(), 16)
        try:
            yield
            edits = tuple(edit for edit in made.values() if edit.before != edit.after)
            if edits:
                step = UndoStep(self.change_id, label, _joined(continued.edits, edits) if continued else edits)
                self.store.write(Commit(edits, step, fresh=True))
        except BaseException:
            for edit in made.values():
                self._hold(Edit(edit.after, edit.before))
            raise
        finally:
            self._edits = None
            self._unwritten.clear()
            self._records[Line].clear()
            self._sorted.pop(Line, None)
        if edits:
            self._next_undo, self._sitting = (step, sitting) if step.edits else (self.store.next_undo(), None)
            self._next_redo = None
            self._tell(Changed(edits))

    def put(self, record: R, **fields: Any) -> R:
        """Store a record, with these fields replaced."""
        record = structs.replace(record, **fields) if fields else record
        if isinstance(record, Picture) and record.data:
            self.store.keep_picture(record.data)
            record = structs.replace(record, data=b"")
        self._edit(type(record), record.id, record)
        return record

    def remove(self, record: Record) -> None:
        self._edit(type(record), record.id, None)

    def _edit(self, kind: type[Record], id_: str, after: Record | None) -> None:
        assert self._edits is not None, "records change only inside Campaign.change"
        now = self.get(kind, id_)
        if now == after:
            return
        first = self._edits.pop((kind, id_), Edit(now, after)).before
        if first or after:
            self._edits[kind, id_] = Edit(first, after)
        self._hold(Edit(now, after))

    def _hold(self, edit: Edit) -> None:
        kind = type(edit.record)
        if edit.after is None:
            self._records[kind].pop(edit.record.id, None)
        else:
            self._records[kind][edit.after.id] = edit.after
        self._sorted.pop(kind, None)
        if kind not in (Run, Line):
            self._readings.clear()
        if kind is Character:
            self._by_character.pop(edit.record.id, None)
        elif kind in (Settings, OwnCondition, OwnGame):
            self._playing = None
            self._by_character.clear()
        if isinstance(own := edit.record, OwnGame):
            self._compiled = None
            self._houses = {book: house for book, house in self._houses.items() if book.id != own.game.rulebook}
        if kind is OwnCondition or getattr(edit.before, "house", None) != getattr(edit.after, "house", None):
            self._houses.clear()

    def past_change(self, id_: int) -> UndoStep | None:
        """None once it is undone, or has left the undo history."""
        return self._next_undo if self._next_undo and self._next_undo.id == id_ else self.store.step(id_)

    @property
    def is_at_a_prompt(self) -> bool:
        """The newest change was an answer in a wizard."""
        newest = self._next_undo.id if self._next_undo else None
        return any(run.last_change == newest and not (run.quick or run.aside) for run in self.all(Run))

    @property
    def undo_label(self) -> str:
        return self._next_undo.label if self._next_undo else ""

    @property
    def redo_label(self) -> str:
        return self._next_redo.label if self._next_redo else ""

    def undo(self) -> None:
        if step := self._next_undo:
            self._travel(structs.replace(step, undone=True), tuple(map(reverse, step.edits)))

    def redo(self) -> None:
        if step := self._next_redo:
            self._travel(structs.replace(step, undone=False), tuple(reverse(reverse(e)) for e in step.edits))

    def _travel(self, step: UndoStep, edits: tuple[Edit, ...]) -> None:
        self.store.write(Commit(edits, step, fresh=False))
        self._sitting = None
        for edit in edits:
            if not isinstance(edit.record, Line):
                self._hold(edit)
        self._next_undo, self._next_redo = self.store.next_undo(), self.store.next_redo()
        self._tell(Changed(edits))

    def _tell(self, changed: Changed) -> None:
        self._readings.clear()
        for listener in list(self.listeners):
            listener(changed)


def _joined(earlier: Sequence[Edit], later: Sequence[Edit]) -> tuple[Edit, ...]:
    """One edit for each record, from how the earlier found it to how the later left it."""
    joined = {(type(edit.record), edit.record.id): edit for edit in earlier}
    for edit in later:
        key = type(edit.record), edit.record.id
        joined[key] = Edit(joined.get(key, edit).before, edit.after)
    return tuple(edit for edit in joined.values() if edit.before != edit.after)


def reverse(edit: Edit) -> Edit:
    """The edit that takes this one back. A journal line is struck out, never erased."""
    if edit.before is None and isinstance(edit.after, Line):
        return Edit(edit.after, structs.replace(edit.after, undone=True))
    return Edit(edit.after, edit.before)
