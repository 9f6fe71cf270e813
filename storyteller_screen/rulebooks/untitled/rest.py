"""A rest that gives back Stamina and Faith. Everyone in it rests at the same time."""

from typing import Annotated

from storyteller_screen.rulebooks.untitled.numbers import NUMBERS
from storyteller_screen.rulebooks.untitled.roller import FullHealth, Health
from storyteller_screen.rules.boards import Board, Grid, Mark, Row, Track
from storyteller_screen.rules.effects import Change, Cure
from storyteller_screen.rules.families import Rest
from storyteller_screen.rules.fields import Member, Number, OwnConditions, Rows, Who
from storyteller_screen.rules.procedure import Past, State
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import DAY, HOUR, MINUTE, span
from storyteller_screen.rules.words import listed, pool_after

_PER_POINT = NUMBERS.rest.minutes_per_point
_NIGHT = NUMBERS.rest.full_hours * HOUR // MINUTE
_LENGTHS = {minutes: span(minutes * MINUTE) for minutes in (_PER_POINT, 30, 60, 120, 240, _NIGHT)}
_POOL = 2 * NUMBERS.base_attribute


class Sleeper(Member, frozen=True):
    who: Annotated[Person, Who("Hero")] = Person("Hero")
    stamina: Annotated[int, Number("Stamina", sheet="stamina", low=0)] = _POOL // 2
    max_stamina: Annotated[int, Number("Full Stamina", sheet="max_stamina", low=0)] = _POOL
    faith: Annotated[int, Number("Faith", sheet="faith", low=0)] = _POOL // 2
    max_faith: Annotated[int, Number("Full Faith", sheet="max_faith", low=0)] = _POOL
    health: Health = NUMBERS.assumed.health
    max_health: FullHealth = NUMBERS.assumed.health
    conditions: OwnConditions = ()

    @property
    def faith_slowdown(self) -> int:
        return NUMBERS.conditions.oppressed_slowdown if "oppressed" in self.conditions else 1

    def regains(self, minutes: int) -> tuple[int, int]:
        """Stamina and Faith."""
        faith = _regained(self.max_faith - self.faith, minutes // self.faith_slowdown)
        return _regained(self.max_stamina - self.stamina, minutes), faith

    def conditions_ended(self, minutes: int) -> list[str]:
        stamina, faith = self.regains(minutes)
        over = {"exhausted": self.stamina + stamina > 0, "oppressed": self.faith + faith >= self.max_faith}
        return [condition for condition in self.conditions if over.get(condition)]

    def heals(self, healing: int) -> int:
        return max(0, min(healing, self.max_health - self.health))

    @property
    def minutes_to_full(self) -> int:
        faith = _minutes_for(self.max_faith - self.faith) * self.faith_slowdown
        return max(_minutes_for(self.max_stamina - self.stamina), faith)


def _regained(missing: int, minutes: int) -> int:
    return max(0, missing if minutes >= _NIGHT else min(missing, minutes // _PER_POINT))


def _minutes_for(missing: int) -> int:
    return min(max(missing, 0) * _PER_POINT, _NIGHT)


class Camp(Rest[Sleeper], frozen=True):
    sleepers: Annotated[tuple[Sleeper, ...], Rows("Resting", party=True, noun="hero")] = (Sleeper(),)
    minutes: Annotated[int, Number("Minutes", low=1, high=30 * DAY // MINUTE, named=_LENGTHS)] = 60
    healing: Annotated[int, Number("Health regained", "By each. The book gives no rule for it", low=0)] = 0

    @property
    def resting(self) -> tuple[Sleeper, ...]:
        return self.sleepers

    @property
    def seconds(self) -> int:
        return self.minutes * MINUTE

    def recover(self, sleeper: Sleeper, table: Table) -> None:
        who, (stamina, faith) = sleeper.who, sleeper.regains(self.minutes)
        gains = {"stamina": stamina, "faith": faith, "health": sleeper.heals(self.healing)}
        table.apply(*(Change(who, pool, gain, "rest") for pool, gain in gains.items() if gain))
        table.apply(*(Cure(who, condition) for condition in sleeper.conditions_ended(self.minutes)))

    def _row(self, sleeper: Sleeper) -> Row:
        stamina, faith = sleeper.regains(self.minutes)
        wanting = sleeper.minutes_to_full > self.minutes
        verdict = f"needs {span((sleeper.minutes_to_full - self.minutes) * MINUTE)} more" if wanting else "yes"
        ending = [f"{condition.title()} ends" for condition in sleeper.conditions_ended(self.minutes)]
        cells = (
            sleeper.who.name,
            pool_after(sleeper.health, sleeper.heals(self.healing), sleeper.max_health),
            pool_after(sleeper.stamina, stamina, sleeper.max_stamina),
            pool_after(sleeper.faith, faith, sleeper.max_faith) + (", half rate" if sleeper.faith_slowdown > 1 else ""),
            ", ".join((verdict, *ending)),
        )
        return Row(cells, "accent" if wanting else "good", bar=(sleeper.stamina + stamina, max(sleeper.max_stamina, 1)))

    def board(self, state: State, past: Past) -> Board:
        # A secret condition would show in the rate of Faith and in what ends.
        public = not any(each.who.foe or {"exhausted", "oppressed"} & set(each.conditions) for each in self.sleepers)
        refilled: dict[int, list[str]] = {}
        for sleeper in self.sleepers:
            refilled.setdefault(sleeper.minutes_to_full, []).append(sleeper.who.name)
        marks = tuple(Mark(minutes, listed(names)) for minutes, names in sorted(refilled.items()) if minutes)
        length = span(self.seconds)
        rows = tuple(self._row(sleeper) for sleeper in self.sleepers)
        pieces = (
            Track("Minutes to full Stamina and Faith", self.minutes, max(self.minutes, *refilled), marks, note=length),
            Grid(f"After {length}", ("Hero", "Health", "Stamina", "Faith", "Rested"), rows, public),
        )
        return Board(pieces, status=length)


PROCEDURE = Camp.procedure(
    id="untitled.rest",
    title="Rest",
    summary="Let time pass, and give back Stamina and Faith.",
    situation="Downtime",
)
