"""A game's stats and conditions: what each stat comes to, and the sheet that they make."""

import re
from collections.abc import Collection, Iterable, KeysView, Mapping
from functools import partial
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.own_games.formulas import Formula, bounded, formula
from storyteller_screen.rules.own_games.game import Game, GameCondition, GameStat
from storyteller_screen.rules.own_games.mistakes import LARGEST, Mistake, quoted
from storyteller_screen.rules.rolls import in_short
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.sheets import Sheet, Stat, Value
from storyteller_screen.rules.words import listed, signed

FIRST_ROLL = "first-roll"
LATER_ROLL = "later-roll"
ROLL_KINDS = {FIRST_ROLL: "A procedure’s first roll", LATER_ROLL: "Its later rolls, such as damage"}


def cap_of(pool: str) -> str:
    return f"max_{pool}"


def in_order(needs: Mapping[str, Iterable[str]], noun: str) -> list[str]:
    """Each after those that it needs."""
    try:
        return [name for name in TopologicalSorter(needs).static_order() if name in needs]
    except CycleError as error:
        circle = [quoted(name) for name in error.args[1][1:]]
        alone = f"The {noun} {circle[0]} derives from itself."
        raise Mistake(f"The {noun}s {listed(circle)} derive from each other." if circle[1:] else alone) from None


class GameStats:
    """The game's own, with those of the game that it extends."""

    def __init__(self, game: Game, base: Rulebook | None) -> None:
        self.game_id, self.titles = game.id, {each.id: each.name for each in game.procedures}
        self.condition_names = {each.id: each.name for each in (base.conditions if base else ())}
        self.condition_names |= {each.id: each.name for each in game.conditions}
        self.formulas: dict[str, Formula] = {}
        self._labels = {each.id: each.name for each in game.stats}
        self._labels |= {cap_of(each.id): f"Maximum {each.name}" for each in game.stats if each.kind == "pool"}
        self.own = {
            each.key: replace(each, always_shown=True) for written in game.stats for each in self._stats_for(written)
        }
        self.all = (base.stat if base else {}) | self.own
        self.roll_kinds = base.roll_kinds if base else ROLL_KINDS
        self.usual_kind = (base.usual_kind or next(iter(base.roll_kinds), "")) if base else FIRST_ROLL
        self._changes = {each.id: each.changes for each in game.conditions}
        self._needs = {key: self._needed_by(stat) for key, stat in self.own.items()}
        self._order = in_order(self._needs, "stat")
        self._places = {key: n for n, key in enumerate((*(e for e in self.all if e not in self.own), *self._order))}
        self._kinds: dict[tuple[str, ...], KeysView[str]] = {}

    def _needed_by(self, stat: Stat) -> tuple[str, ...]:
        return self.formulas[stat.key].reads if stat.key in self.formulas else (stat.cap,) * bool(stat.cap)

    def _stats_for(self, written: GameStat) -> list[Stat]:
        key, name, group = written.id, written.name, written.group
        low = written.min if written.min is not None else 0 if written.kind == "pool" else -LARGEST
        if written.kind == "pool":
            cap = self._derived(cap_of(key), f"Maximum {name}", formula(written.max or 0), group or "Pools", 0)
            full, start = written.default is None, written.default or 0
            return [Stat(key, name, "pool", start, cap.group, low=low, cap=cap.key, starts_full=full), cap]
        if written.formula is not None:
            return [self._derived(key, name, formula(written.formula), group or "Derived", low)]
        default = written.default or (0 if written.kind == "number" else "")
        return [Stat(key, name, written.kind, default, group or "Stats", low=low, quick=written.kind != "text")]

    def _derived(self, key: str, label: str, from_: Formula, group: str, low: int) -> Stat:
        self.formulas[key] = from_
        if not from_.reads:
            return Stat(key, label, default=from_.value(Numbers(self, None)), group=group, low=low, quick=True)
        written = re.sub(r"\w+", lambda word: self._labels.get(word[0], word[0]), from_.text)
        return Stat(key, label, group=group, derive=partial(self._derive, key), help=written, low=low, quick=True)

    def _derive(self, key: str, sheet: Sheet) -> Value:
        return self.formulas[key].value(Numbers(self, sheet))

    def of_kind(self, *kinds: str) -> Collection[str]:
        if kinds not in self._kinds:
            self._kinds[kinds] = {key: stat for key, stat in self.all.items() if stat.kind in kinds}.keys()
        return self._kinds[kinds]

    def behind(self, keys: Iterable[str]) -> list[str]:
        """These stats and all that they derive from, each after those that it needs."""
        found, waiting = set(), [key for key in keys if key in self.all]
        for key in waiting:
            if key not in found:
                found.add(key)
                waiting += self._needs[key] if key in self.own else self._needed_by(self.all[key])
        return sorted(found, key=self._places.__getitem__)

    def changed_by(self, conditions: Iterable[str], key: str) -> int:
        return sum(self._changes[id_].get(key, 0) for id_ in conditions if id_ in self._changes)


class Numbers:
    """One sheet's stats with its conditions. Each is worked out once, however many others derive from it."""

    def __init__(self, stats: GameStats, sheet: Sheet | None) -> None:
        self._stats, self._sheet = stats, sheet
        self._known: dict[str, int] = {}

    def number(self, name: str) -> int:
        if name not in self._known:
            for key in self._stats.behind([name]):
                if key not in self._known:
                    self._known[key] = self._worked_out(key)
        return self._known[name]

    def _worked_out(self, key: str) -> int:
        stats, sheet = self._stats, self._sheet
        assert sheet is not None
        if key not in stats.own:
            return sheet.number(key)
        typed = sheet.stored.get(key)
        value = typed if isinstance(typed, int) else self._untyped(stats.own[key])
        return bounded(value + stats.changed_by(sheet.conditions, key))

    def _untyped(self, stat: Stat) -> int:
        if stat.key in self._stats.formulas:
            return self._stats.formulas[stat.key].value(self)
        if stat.kind == "pool" and stat.starts_full:
            return self.number(stat.cap)
        start = stat.default if isinstance(stat.default, int) else 0
        return min(start, self.number(stat.cap)) if stat.kind == "pool" and start else start

    def reading(self, how: str, roll: str, figure: int) -> int:
        raise Mistake("A stat cannot read a roll.")


def condition_of(written: GameCondition, stats: GameStats) -> Condition:
    changes = [f"{stats.all[key].label} {signed(by)}" for key, by in written.changes.items()]
    kinds = written.applies_to or (stats.usual_kind,)
    changes += [in_short(written.bonus, written.dice, written.advantage)] * any(
        (written.bonus, written.dice, written.advantage)
    )
    return Condition(
        written.id,
        written.name,
        written.summary or listed(changes),
        written.text,
        modifiers=dict.fromkeys(kinds, written.bonus) if written.bonus else {},
        dice=dict.fromkeys(kinds, written.dice) if written.dice else {},
        advantage=dict.fromkeys(kinds, written.advantage) if written.advantage else {},
        changes=written.changes,
        no_actions=written.no_actions,
        rounds=written.rounds,
    )
