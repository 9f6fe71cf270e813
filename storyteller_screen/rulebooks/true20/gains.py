"""The check that Wealth, Reputation and Conviction all grow by. Its outcomes are the gain: "0", "1", "2"…"""

from collections.abc import Sequence
from typing import ClassVar

from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.sheet import FACES
from storyteller_screen.rulebooks.true20.spending import H, Use
from storyteller_screen.rules.effects import Change
from storyteller_screen.rules.families import Checked, Grade, Result
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past
from storyteller_screen.rules.rolls import Roll, Rolled
from storyteller_screen.rules.table import Table

GAINED = ("wealth", "reputation", "conviction")  # each is a figure on the sheet, and the kind of its roll
_STEP = NUMBERS.gain.step


def difficulty(current: int) -> int:
    return NUMBERS.gain.base_difficulty + current


def gain_at(margin: int) -> int:
    return max(0, 1 + margin // _STEP)


def gain_of(rolled: Rolled) -> int:
    return gain_at(rolled.total - (rolled.roll.target or 0)) if rolled.passed else 0


class Gaining(Use[H], frozen=True):
    key: ClassVar[str]
    # For the journal: what the hero does, what the Time is spent on, and where the gain comes from.
    deed: ClassVar[str]
    purpose: ClassVar[str]
    source: ClassVar[str]

    def current(self, hero: H) -> int:
        return int(getattr(hero, self.key))

    def within_maximum(self, hero: H, gain: int) -> int:
        return gain

    def gains_by_face(self, hero: H, roll: Roll) -> list[int]:
        margins = [face + roll.bonus - difficulty(self.current(hero)) for face in FACES]
        return [0 if roll.doomed else self.within_maximum(hero, gain_at(margin)) for margin in margins]

    def grade_of(self, roller: H, rolled: Rolled, won: bool) -> str:
        return str(self.within_maximum(roller, gain_of(rolled)))

    def attempt(self, result: Result, house: House) -> str:
        return self.deed

    def follow(self, result: Result, table: Table) -> None:
        hero = self.rollers[result.roller]
        self.pay(hero, self.purpose, table)
        table.apply(Change(hero.who, self.key, int(result.grade), self.source))

    def rank(self, id_: str) -> int:
        return -int(id_)

    @classmethod
    def outcome(cls, gain: str) -> Outcome:
        return Outcome(gain, "No gain", "bad") if gain == "0" else Outcome(gain, f"+{gain} {cls.key.title()}", "good")

    def grade(self, id_: str) -> Grade:
        outcome, gain, (hero, *others) = self.outcome(id_), int(id_), self.rollers
        margin, target = max(0, gain - 1) * _STEP, difficulty(self.current(hero))
        if others:
            return Grade(id_, outcome.label, outcome.tone, f"Difficulty +{margin}" if gain else "Under it")
        needs = "" if self.sure_outcome() else f"{target + margin} or more" if gain else f"Under {target}"
        return Grade(id_, outcome.label, outcome.tone, needs, f"{self.key.title()} {self.current(hero) + gain}")

    def grades(self) -> Sequence[Grade]:
        """Those within reach of the heroes' own bonuses. A condition or the situation may bring more."""
        best = max(max(self.gains_by_face(hero, self.roll_of(hero, House((), (), {})))) for hero in self.rollers)
        return [self.grade(str(gain)) for gain in range(max(1, best), -1, -1)]

    def rungs(self, state: Checked, past: Past) -> Sequence[Grade]:
        """Each gain that a die can give, and the one that came true."""
        gains = {int(outcome) for outcome in (state.outcome, self.sure_outcome()) if outcome}
        for place, hero in enumerate(() if self.sure_outcome() else self.rollers):
            gains.update(self.gains_by_face(hero, self.thrown_by(place, past)[0]))
        return [self.grade(str(gain)) for gain in sorted(gains, reverse=True)]
