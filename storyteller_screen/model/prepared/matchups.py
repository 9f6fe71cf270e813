"""What one character's usual attack does to another: the exact chance to hit, and the harm to expect."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from storyteller_screen.dice import DiceError
from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.features.fighting import Fighting
from storyteller_screen.rules.house import House

with on_first_use():
    from storyteller_screen.model.runs import attacks
    from storyteller_screen.model.runs.view import RunView
    from storyteller_screen.rules.odds.solver import Position, Watch, expected_damage, odds

_MOST_KEPT = 4000


class Figures(NamedTuple):
    """Of one attack, misses included. An attack that cannot be made has none."""

    hits: Fraction | None = None
    damage: Fraction | None = None
    injures: Fraction | None = None  # the chance of that, in a game whose hits have no damage number


class Matchup(NamedTuple):
    attacker: Character
    target: Character
    fighting: Fighting
    house: House

    @property
    def key(self) -> tuple[str, str]:
        return self.attacker.id, self.target.id


def position_of(campaign: Campaign, matchup: Matchup) -> Position:
    move = attacks.moves_of(campaign, matchup.attacker)[0]
    return RunView(campaign, attacks.aimed(campaign, matchup.attacker, matchup.target, move)).position


def figures_of(position: Position, fighting: Fighting, watch: "Watch | None" = None) -> Figures:
    """This is the slow part, and reads nothing of the campaign."""
    try:
        chances = odds(position, watch).chances
        damage = expected_damage(position, watch) if position.procedure.damage else None
    except (Refusal, DiceError):
        return Figures()
    wounds = {condition for conditions in fighting.wounds.values() for condition in conditions}
    hits, injures = (
        sum((p for id_, p in chances.items() if id_ in ids), Fraction(0)) for ids in (fighting.hits, wounds)
    )
    return Figures(hits, damage, injures if wounds else None)


class Matchups:
    """The figures that are known, and those that cards are waiting for. A stale one is never given."""

    def __init__(self) -> None:
        self.wanted: dict[tuple[str, str], Matchup] = {}
        self.on_wanted: Callable[[], object] = lambda: None
        self._known: dict[tuple[str, str], tuple[Matchup, Figures]] = {}

    def figures(self, campaign: Campaign, attacker: Character, target: Character) -> Figures | None:
        """None until they have been worked out."""
        matchup = Matchup(attacker, target, attacks.fighting(campaign), campaign.house(campaign.playing.id))
        if (known := self._known.get(matchup.key)) and known[0] == matchup:
            return known[1]
        self.wanted[matchup.key] = matchup
        self.on_wanted()
        return None

    def learn(self, matchup: Matchup, figures: Figures) -> None:
        if len(self._known) > _MOST_KEPT:
            self._known.clear()
        self._known[matchup.key] = matchup, figures
        if self.wanted.get(matchup.key) == matchup:
            del self.wanted[matchup.key]
