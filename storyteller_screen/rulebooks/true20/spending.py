"""What the uses of Time share: who pays, when, and how it shows on a board."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from storyteller_screen.rulebooks.true20 import scene_kind
from storyteller_screen.rulebooks.true20.hero import Hero
from storyteller_screen.rules.boards import Mark, Piece, Sum, Track
from storyteller_screen.rules.effects import Spend, afford
from storyteller_screen.rules.families import Check, Checked
from storyteller_screen.rules.fields import Choice, Setup
from storyteller_screen.rules.procedure import PartOf, Past
from storyteller_screen.rules.rolls import Roll, Rolled
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.world import World

DOWNTIME, RETROSPECT = "downtime", "retrospect"
METHODS = {"roll": "Roll", "sure": "Sure"}

H = TypeVar("H", bound=Hero)


def _timing_now(world: World, _: Setup) -> str:
    """A scene that was never named still shows that it is under way by turning dramatic."""
    raised = scene_kind.present(world).kind != scene_kind.ORDINARY
    return RETROSPECT if world.scene or world.round or raised else DOWNTIME


WHEN = Choice("When", fill=_timing_now, more=True, options={DOWNTIME: "In downtime", RETROSPECT: "In retrospect"})


class Use(Check[H], frozen=True):
    """A check that costs Time. Pay in `follow`, so that an outcome that the Storyteller rules costs the same."""

    timing: Annotated[str, WHEN] = DOWNTIME

    def price(self, hero: H) -> int:
        raise NotImplementedError

    def sure_outcome(self) -> str | None:
        """What the Time buys with no roll, if that way was chosen."""
        return None

    def refuse(self, hero: H) -> None:
        """If the hero cannot do it, whatever Time they have."""

    def before_rolling(self, table: Table) -> str | None:
        for hero in self.rollers:
            self.refuse(hero)
            afford(hero.who, hero.time, self.price(hero), "Time")
        if self.sure_outcome():
            table.proceed("sure", "The sure way needs no roll", f"Spend {sum(map(self.price, self.rollers))} Time")
        return self.sure_outcome()

    def ask(self, roller: H, roll: Roll, table: Table) -> Rolled:
        return table.roll("roll", roll, f"It costs {self.price(roller)} Time.")

    def pay(self, hero: H, purpose: str, table: Table) -> None:
        table.apply(payment(hero, self.price(hero), purpose, self.timing))

    def rolls_shown(self, state: Checked, past: Past) -> list[Piece]:
        return [] if self.sure_outcome() else super().rolls_shown(state, past)

    def advice(self, hero: H, roll: Roll, past: Past) -> Sequence[Piece]:
        """For a lone hero who has yet to roll."""
        return ()

    def has_paid(self, state: Checked) -> bool:
        return state.done

    def more_pieces(self, state: Checked, past: Past) -> Sequence[Piece]:
        hero, *others = self.rollers
        if others:
            prices = tuple(f"{each.who} pays {self.price(each)}, has {each.time}" for each in self.rollers)
            return () if state.outcome else (Sum(prices, f"{sum(map(self.price, self.rollers))} Time"),)
        track = time_track(hero, self.price(hero), self.timing, paid=self.has_paid(state))
        return (track, *(() if state.outcome else self.advice(hero, self.thrown_by(0, past)[0], past)))


def during_an_award(use: str) -> PartOf:
    return PartOf("true20.award", "plans", {"use": use})


def payment(hero: Hero, price: int, purpose: str, timing: str) -> Spend:
    return Spend(hero.who, "time", price, purpose + (", in retrospect" if timing == RETROSPECT else ""))


def time_track(hero: Hero, price: int, timing: str, *, paid: bool) -> Track:
    """A finished run keeps the setup that it had before it paid."""
    left = hero.time - price
    note = f"{price} spent" if paid else f"costs {price}, " + (f"leaves {left}" if left >= 0 else f"{-left} short")
    goal = max(hero.time, hero.max_time, price, 1)
    return Track(
        f"{hero.who}’s Time",
        max(left, 0) if paid else hero.time,
        goal,
        (Mark(hero.max_time, f"cap {hero.max_time}"),) if hero.max_time < goal else (),
        "bad" if left < 0 else "accent",
        note + (", in retrospect" if timing == RETROSPECT else ""),
        public=not hero.who.foe,
    )
