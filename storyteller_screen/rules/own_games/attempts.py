"""One roller's attempt at an own procedure: the values of its names, with each roll asked for when first needed."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from storyteller_screen import dice
from storyteller_screen.rules.effects import Afflict, Change, Cure, Effect, Spend, Start, afford
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families.check import Fact
from storyteller_screen.rules.house import House
from storyteller_screen.rules.own_games.formulas import Formula, bounded, formula
from storyteller_screen.rules.own_games.game import OPPONENT, GameResult
from storyteller_screen.rules.own_games.plans import Plan
from storyteller_screen.rules.own_games.setups import Side
from storyteller_screen.rules.own_games.stats import LATER_ROLL, Numbers
from storyteller_screen.rules.own_games.written_rolls import flat_part
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Rolled, Showing, Throw
from storyteller_screen.rules.sheets import Sheet, Value
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import signed

Faces = tuple[int, ...]


def _matches(faces: Faces) -> int:
    return max(Counter(faces).values())


def _in_order(faces: Faces) -> Faces:
    return tuple(sorted(faces))


_READINGS: dict[str, Callable[[Faces], int]] = {"natural": sum, "highest": max, "lowest": min, "matches": _matches}


def read_dice(rolled: Rolled | Fact, how: str, figure: int) -> int:
    if not dice.parse(notation := rolled.roll.notation).dice:
        return 0
    if how == "natural" and (flat := flat_part(notation)) is not None:
        return rolled.natural - flat
    return rolled.read(Showing(figure) if how == "count" else _READINGS[how])


class _Bearing(NamedTuple):
    """A condition that changes a stat which the procedure reads."""

    prefix: str  # of its side's names
    id: str
    label: str
    note: str


class Cast:
    """A roller and any opponent: what their names come to, without the conditions that are `ignored`."""

    def __init__(
        self,
        plan: Plan,
        sides: Mapping[str, Side],
        house: House,
        now: Mapping[str, int],
        ignored: Sequence[_Bearing] = (),
    ) -> None:
        self.plan, self.sides, self.house, self.now = plan, sides, house, now
        self._numbers = {prefix: Numbers(plan.stats, self._sheet(prefix, ignored)) for prefix in sides}

    def _sheet(self, prefix: str, ignored: Sequence[_Bearing]) -> Sheet:
        member, keys = self.sides[prefix], self.plan.opponent_stats if prefix else self.plan.own_stats
        stored: dict[str, Value] = {key: value for key in keys if (value := getattr(member, key)) is not None}
        off = {each.id for each in ignored if each.prefix == prefix}
        conditions = tuple(id_ for id_ in self.conditions_of(prefix) if id_ not in off)
        for key in (each for each in keys if prefix + each in self.now):  # which has its conditions in it already
            stored[key] = self.now[prefix + key] - self.house.added_to(key, conditions)
        return Sheet(member.who, self.plan.stats.all, stored, self.house, conditions)

    def conditions_of(self, prefix: str) -> tuple[str, ...]:
        return self.sides[prefix].conditions

    def meant_by(self, name: str) -> str:
        """For a list of stats, the chosen one."""
        return str(getattr(self.sides[""], name)) if name in self.plan.choices else name

    def value(self, name: str) -> int | str:
        if name in self.plan.tracks_read:
            return self.now.get(name, 0)
        name = self.meant_by(name)
        key = name.removeprefix(OPPONENT)
        prefix = name.removesuffix(key)
        if key in self.plan.written.fields or self.plan.stats.all[key].kind == "dice":
            typed: int | str = getattr(self.sides[prefix], key)
            return int(typed) if isinstance(typed, bool) else typed
        return self._numbers[prefix].number(key)

    def bearing(self) -> Iterator[_Bearing]:
        stats = self.plan.stats
        for prefix in self.sides:
            chosen = [*map(self.meant_by, self.plan.choices), *self.plan.named_outright]
            read = self.plan.opponent_stats if prefix else stats.behind(chosen)
            for id_ in self.conditions_of(prefix):
                if changes := [(key, by) for key in read if (by := stats.changed_by([id_], key))]:
                    name = self.house.conditions[id_].name if id_ in self.house.conditions else id_
                    note = ", ".join(f"{stats.all[key].label} {signed(by)}" for key, by in changes)
                    yield _Bearing(prefix, id_, f"{name} opponent" if prefix else name, note)


class Attempt:
    """`now` has the tracks and pools of a run under way. Without a table it asks nothing, and can only plan a roll."""

    def __init__(
        self,
        plan: Plan,
        roller: Side,
        opponent: Side | None,
        house: House,
        table: Table | None = None,
        now: Mapping[str, int] | None = None,
    ) -> None:
        self._plan, self._table = plan, table
        self._sides = {"": roller} | ({OPPONENT: opponent} if opponent else {})
        self._without = partial(Cast, plan, self._sides, house, now or {})
        self._cast = self._without()
        self._bearing = list(self._cast.bearing())
        self._off = [each for each in self._bearing if table and table.is_off(self._first_roller, each.label)]
        if self._off:
            self._cast = self._without(self._off)
        self._rolled: dict[str, Rolled | Fact] = {}
        self.has_asked = False

    def _side_rolling(self, name: str) -> str:
        return OPPONENT if name in self._plan.written.opposed else ""

    @property
    def _first_roller(self) -> Person:
        return self._sides[self._side_rolling(self._plan.first_roll)].who

    def number(self, name: str) -> int:
        return bounded(self._asked(name).total) if name in self._plan.asked else int(self._cast.value(name))

    def reading(self, how: str, roll: str, figure: int) -> int:
        return read_dice(self._asked(roll), how, figure)

    def _asked(self, name: str) -> Rolled | Fact:
        if name not in self._rolled and name in self._plan.written.questions:
            self._rolled[name] = Fact(name, Roll(name, "0"), self._answer(name))
        elif name not in self._rolled:
            roll, key = self.roll(name), self._plan.key_of(name)
            expression, table = dice.parse(roll.dice), self._table
            assert table is not None
            self.has_asked |= bool(expression.dice)
            self._rolled[name] = (
                table.roll(key, roll) if expression.dice else Throw(table.adjusted(roll), expression.minimum)
            )
        return self._rolled[name]

    def _answer(self, name: str) -> int:
        """The usual answer is offered first, and is the one that the odds take."""
        assert self._table is not None
        self.has_asked = True
        roller, question = self._sides[""], self._plan.written.questions[name]
        options = (Option("no", "No"), Option("yes", "Yes"))[:: -1 if getattr(roller, name) else 1]
        policy = f"if “{question}” is answered {options[0].id}"
        return int(self._table.choose(f"ask-{name}", f"{roller.who}: {question}", options, policy=policy) == "yes")

    def _filled(self, name: str, cast: Cast, least: int = 0) -> tuple[str, list[tuple[Formula, int]]]:
        def value_of(each: Formula) -> int | str:
            is_plain = each.only_name and each.only_name not in self._plan.asked
            return cast.value(each.only_name) if is_plain else each.value(self)

        usual, self._cast = self._cast, cast
        try:
            return self._plan.rolls[name].filled(value_of, least)
        except dice.DiceError as error:
            raise Refusal(f"The roll “{name}” cannot be made with these numbers. {error}") from None
        finally:
            self._cast = usual

    def roll(self, name: str) -> Roll:
        """Each added formula is a chip. So is each condition, on the first roll, where it can be switched off."""
        plan, side, is_first = self._plan, self._side_rolling(name), name == self._plan.first_roll
        notation, added = self._filled(name, self._cast)
        chips = []
        if is_first and self._bearing:
            added = self._filled(name, self._without(self._bearing))[1]
            chips = self._condition_chips(name, sum(amount for _, amount in added))
        parts = [Modifier(self._called(each), amount) for each, amount in added]
        modifiers = (*parts, *chips, *self._from_conditions(name))
        if self._gains_dice(name) and not dice.parse(notation).dice:
            notation = self._filled(name, self._cast, least=1)[0]
            modifiers += (Modifier("Empty pool", dice=-1),) * bool(dice.parse(notation).dice)
        roll = Roll(self._title(name), notation, self._sides[side].who, modifiers, low_wins=plan.written.roll_under)
        faces = name in plan.read_by_face or (name in plan.read_naturally and flat_part(roll.notation) is None)
        target = plan.target.value(self) if is_first and plan.target else None
        rating = self.number(plan.rating) if is_first and plan.rating else None
        roll = replace(roll, unsummed=name in plan.unsummed)
        return replace(roll, target=target, rating=rating, needs_faces=faces, any_order=faces, public=roll.who.is_hero)

    def _gains_dice(self, name: str) -> bool:
        who, table = self._sides[self._side_rolling(name)].who, self._table
        return sum(e.dice for e in self._from_conditions(name) if not (table and table.is_off(who, e.label))) > 0

    def _from_conditions(self, name: str) -> tuple[Modifier, ...]:
        kind = self._plan.stats.usual_kind if name in self._plan.opening_rolls else LATER_ROLL
        return self._cast.house.modifiers(self._cast.conditions_of(self._side_rolling(name)), kind)

    def _condition_chips(self, name: str, unchanged: int) -> list[Modifier]:
        """Those in force add up to what they do together. One that adds nothing says what else it does."""
        chips, counted, so_far = [], list[_Bearing](), unchanged
        for each in sorted(self._bearing, key=lambda one: one in self._off):
            ignored = [other for other in self._bearing if other not in (*counted, each)]
            total = sum(amount for _, amount in self._filled(name, self._without(ignored))[1])
            chips.append(Modifier(each.label, total - so_far, note="" if total != so_far else each.note))
            if each not in self._off:
                counted, so_far = [*counted, each], total
        return sorted(chips, key=lambda chip: chip.label)

    def _called(self, added: Formula) -> str:
        return self._plan.label_of(self._cast.meant_by(added.only_name)) if added.only_name else added.text

    def _title(self, name: str) -> str:
        chosen = next(iter(self._plan.choices), "")
        if name == self._plan.first_roll and not self._side_rolling(name) and len(self._plan.rolls) == 1:
            return self._plan.label_of(self._cast.meant_by(chosen)) if chosen else self._plan.written.name
        return self._plan.written.labels.get(name) or name.replace("_", " ")

    def first_roll(self) -> Roll:
        first = self._plan.first_roll
        return self.roll(first) if first else Roll(self._plan.written.name, "0", self._first_roller)

    def costs(self) -> Iterator[Spend]:
        """Refuses one that cannot be paid."""
        who = self._sides[""].who
        for pool, written in self._plan.written.cost.items():
            if (amount := formula(written).value(self)) > 0:
                afford(who, self.number(pool), amount, self._plan.label_of(pool))
                yield Spend(who, pool, amount, self._plan.written.name)

    def result(self) -> GameResult:
        """A condition that makes someone's roll fail gives the first result that is bad for them."""
        plan, results = self._plan, self._plan.written.results
        for name in plan.opening_rolls:
            if any(each.fails for each in self._from_conditions(name)) and self._asked(name).roll.doomed:
                tone = "good" if self._side_rolling(name) else "bad"
                return next((each for each in results if plan.tone_of(each) == tone), results[-1])
        return next(each for each in results if each.when is None or formula(each.when).value(self))

    def facts(self, result: GameResult) -> tuple[Fact, ...]:
        """Of the rolls made so far, those that the result's changes will read."""
        wanted = self._plan.rolls_behind(result)
        return tuple(_fact(name, rolled) for name, rolled in self._rolled.items() if name in wanted)

    def recall(self, facts: Sequence[Fact]) -> None:
        for fact in facts:
            self._rolled[fact.name] = fact

    def changes(self, result: GameResult) -> dict[str, int]:
        return {pool: formula(by).value(self) for pool, by in result.change.items()}

    def effects(self, result: GameResult, changes: Mapping[str, int]) -> Iterator[Effect]:
        def whose(name: str) -> tuple[Person, str]:
            return self._sides[OPPONENT * name.startswith(OPPONENT)].who, name.removeprefix(OPPONENT)

        source = self._plan.written.name
        yield from (Change(*whose(pool), by, source) for pool, by in changes.items() if by)
        yield from (Cure(*whose(name)) for name in result.lose)
        yield from (Afflict(*whose(name), source) for name in result.gain)
        if result.start:
            who, id_ = whose(result.start)
            others = [each.who for each in self._sides.values() if each is not self._sides[result.start[: -len(id_)]]]
            typed = {"who": who} | {f"{OPPONENT}who": each for each in others}
            yield Start(f"{self._plan.stats.game_id}.{id_}", typed)


def _fact(name: str, rolled: Rolled | Fact) -> Fact:
    has_faces = rolled.roll.needs_faces and dice.parse(rolled.roll.notation).dice
    return Fact(name, rolled.roll, rolled.natural, rolled.read(_in_order) if has_faces else ())
