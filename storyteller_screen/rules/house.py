"""One game as this table plays it: its house rules and its conditions, the Storyteller's own included."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rolls import Modifier
from storyteller_screen.rules.words import folded, listed


class HouseRule(Struct, frozen=True, forbid_unknown_fields=True):
    """A ruling that a campaign may change. Each option is a sentence; the first is our ruling."""

    id: str
    title: str
    options: dict[str, str]

    @property
    def default(self) -> str:
        return next(iter(self.options))


class House:
    """Never changed once made, so that odds can be cached by it."""

    def __init__(self, rules: Iterable[HouseRule], conditions: Iterable[Condition], chosen: Mapping[str, str]) -> None:
        self._chosen = {r.id: chosen[r.id] if chosen.get(r.id) in r.options else r.default for r in rules}
        self.conditions = {condition.id: condition for condition in conditions}
        self.changed_stats = {key for condition in self.conditions.values() for key in condition.changes}

    def __getitem__(self, rule: str) -> str:
        """The option in force."""
        return self._chosen[rule]

    def named(self, text: str) -> Condition | None:
        """The condition with that id or name, in any letter case."""
        word = folded(text.strip())
        return next((each for each in self.conditions.values() if word in (each.id, folded(each.name))), None)

    def added_to(self, stat: str, ids: Iterable[str]) -> int:
        """By these conditions, while they last."""
        return sum(each.changes.get(stat, 0) for each in self.active(ids))

    def active(self, ids: Iterable[str]) -> tuple[Condition, ...]:
        """These conditions and all that they imply, each once."""
        found: dict[str, Condition] = {}
        waiting = list(ids)
        for id_ in waiting:
            if id_ in self.conditions and id_ not in found:
                found[id_] = self.conditions[id_]
                waiting.extend(found[id_].implies)
        return tuple(found.values())

    def modifiers(self, ids: Iterable[str], *kinds: str) -> tuple[Modifier, ...]:
        """What these conditions do to a roll that is of all these kinds."""
        found = []
        for condition in self.active(ids):
            by_kind = (condition.modifiers, condition.dice, condition.advantage)
            amount, more, advantage = (sum(each.get(kind, 0) for kind in kinds) for each in by_kind)
            if any(kind in condition.fails for kind in kinds):
                found.append(Modifier(condition.name, fails=True))
            elif amount or more or advantage:
                found.append(Modifier(condition.name, amount, dice=more, advantage=advantage))
        return tuple(found)

    def check_known(self, ids: Iterable[str]) -> None:
        for id_ in ids:
            if id_ not in self.conditions:
                known = listed(list(self.conditions)) or "none"
                raise Refusal(f"This game has no condition “{id_}”. It has {known}.")
