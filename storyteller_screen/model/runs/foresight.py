"""Where a run will stand at its next roll, once the steps that need no dice have changed the sheets."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from storyteller_screen.model.campaign.retelling import people_in
from storyteller_screen.model.characters.sheet_values import raised
from storyteller_screen.model.runs.effects import relisted
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules import effects as fx
from storyteller_screen.rules.drafts import Draft, plain, resolve
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.odds.solver import Position
from storyteller_screen.rules.play import Finished, run_step, value_from
from storyteller_screen.rules.prompts import Answer, AskRoll
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.sheets import Sheet, Value
from storyteller_screen.rules.world import World

K = TypeVar("K")
_MOST_STEPS = 200


def foreseer(now: RunView) -> Callable[[], Position]:
    """The campaign is read here and now; what is given back touches only its own copy."""
    here = now.position
    if isinstance(now.prompt, AskRoll) or now.prompt is None:
        return lambda: here
    return partial(_at_next_roll, here, now.run.draft, _Copy(now.world, people_in(now.setup)))


def _at_next_roll(here: Position, draft: Draft, original: "_Copy") -> Position:
    """Every question gets its default. If no roll can be foreseen in that way, it gives `here`."""
    at, world = here, _Copy(original, people_in(here.setup))
    with suppress(Refusal):
        for _ in range(_MOST_STEPS):
            assert at.state is not None
            result = run_step(at.procedure, at.setup, at.state, at.answers, at.house)
            if isinstance(result, AskRoll):
                return at
            if not isinstance(result, Finished):
                at = replace(at, answers=(*at.answers, Answer(result.key, value_from(result, ""), part=result.part)))
            elif result.state.outcome or not all(map(world.follows, result.effects)):
                break
            else:
                setup = resolve(at.procedure.setup, draft, world, at.setup)
                at = replace(at, setup=setup, state=result.state, answers=())
    return here


class _Copy:
    """A `World` whose sheets and records can be changed without touching the campaign."""

    def __init__(self, world: World, people: Sequence[Person]) -> None:
        self.house, self.now, self.scene, self.round = world.house, world.now, world.scene, world.round
        heroes, combatants, acting = world.heroes(), world.combatants(), world.acting()
        self._heroes, self._combatants = [each.who.id for each in heroes], [each.who.id for each in combatants]
        self._acting = acting.who.id if acting else ""
        self._sheets = {each.who.id: each for each in (*heroes, *combatants, *map(world.sheet, people)) if each}
        self._kept: dict[str, Any] = {key: world.kept(key, object) for key in world.kept_keys("")}

    def sheet(self, who: Person) -> Sheet | None:
        return self._sheets.get(who.id)

    def heroes(self) -> Sequence[Sheet]:
        return [self._sheets[id_] for id_ in self._heroes]

    def combatants(self) -> Sequence[Sheet]:
        return [self._sheets[id_] for id_ in self._combatants]

    def acting(self) -> Sheet | None:
        return self._sheets.get(self._acting)

    def kept(self, key: str, kind: type[K]) -> K | None:
        return msgspec.convert(self._kept[key], kind) if key in self._kept else None

    def kept_keys(self, prefix: str) -> Sequence[str]:
        return [key for key in self._kept if key.startswith(prefix)]

    def last_throw(self, who: Person) -> None:
        return None

    def follows(self, effect: fx.Effect) -> bool:
        """Carry it out, unless it reaches as far as the clock, the scene or a condition."""
        match effect:
            case fx.Keep(key, None):
                self._kept.pop(key, None)
            case fx.Keep(key, value):
                self._kept[key] = plain(value)
            case fx.Change() | fx.Put() | fx.PutItem() | fx.DropItem():
                if old := self.sheet(effect.who):
                    stored: Mapping[str, Value] = {**old.stored, effect.key: _after(old, effect)}
                    self._sheets[old.who.id] = Sheet(old.who, old.stats, stored, old.house, old.conditions, old.ruled)
            case _:
                return isinstance(effect, fx.Say | fx.Meet)
        return True


def _after(sheet: Sheet, effect: fx.Change | fx.Put | fx.PutItem | fx.DropItem) -> Value:
    if isinstance(effect, fx.Change):
        return max(sheet.stats[effect.key].low, raised(sheet, effect.key, effect.by, past_cap=effect.past_cap))
    return effect.value if isinstance(effect, fx.Put) else relisted(sheet, effect)
