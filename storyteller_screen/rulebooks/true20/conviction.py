"""Gaining Conviction: a recovery check, or a sure point for more Time."""

from collections.abc import Sequence
from statistics import mean
from typing import Annotated

from storyteller_screen.rulebooks.true20.gains import Gaining, difficulty
from storyteller_screen.rulebooks.true20.hero import HERO, Conviction, Hero, MostConviction
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.spending import METHODS, during_an_award
from storyteller_screen.rules.boards import Note, Piece, Pips
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Number, Party
from storyteller_screen.rules.fills import hero_in_need
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Sheet

_BOOK = NUMBERS.conviction
_CARDS = {"roll": f"{_BOOK.cost} Time · may give several", "sure": f"{_BOOK.sure_cost} Time · one point"}


def _below_maximum(sheet: Sheet) -> bool:
    return sheet.number("conviction") < sheet.number("max_conviction")


class Resting(Hero, frozen=True):
    who: Annotated[Person, hero_in_need("Hero", _below_maximum)] = HERO
    cha: Annotated[int, Number("Cha", sheet="cha", low=-20, high=99)] = 0
    conviction: Conviction = 0
    max_conviction: MostConviction = _BOOK.at_first_level

    @property
    def room(self) -> int:
        return max(0, self.max_conviction - self.conviction)

    def recovery_check(self, house: House) -> Roll:
        charisma, target = Modifier("Charisma", self.cha), difficulty(self.conviction)
        return self.check("Conviction gain", "conviction", charisma, target, house, "conviction")


class Respite(Gaining[Resting], frozen=True):
    key = "conviction"
    deed, purpose, source = "takes time to regain Conviction", "regaining Conviction", "downtime"
    rollers: Annotated[tuple[Resting, ...], Party("Heroes")] = (Resting(),)
    method: Annotated[str, Choice("Method", options=METHODS, cards=_CARDS)] = "roll"

    def price(self, hero: Resting) -> int:
        return _BOOK.sure_cost if self.method == "sure" else _BOOK.cost

    def sure_outcome(self) -> str | None:
        return "1" if self.method == "sure" else None

    def refuse(self, hero: Resting) -> None:
        if not hero.room:
            raise Refusal(f"{hero.who} is already at the maximum of {hero.max_conviction} Conviction.")

    def within_maximum(self, hero: Resting, gain: int) -> int:
        return min(gain, hero.room)

    def roll_of(self, roller: Resting, house: House) -> Roll:
        return roller.recovery_check(house)

    def advice(self, hero: Resting, roll: Roll, past: Past) -> Sequence[Piece]:
        held = Pips("Conviction", hero.conviction, hero.conviction + hero.room, "good", public=not hero.who.foe)
        rolled, sure = mean(self.gains_by_face(hero, roll)) / _BOOK.cost, 1 / _BOOK.sure_cost
        better = "Rolling" if rolled > sure else "The sure point"
        text = f"{better} is the better buy: {max(rolled, sure):.2f} a Time point, against {min(rolled, sure):.2f}."
        return [held, Note(text, "faint")] if hero.room else [held]


PROCEDURE = Respite.procedure(
    id="true20.conviction",
    title="Gain Conviction",
    summary=f"Spend {_BOOK.cost} Time on a recovery check, or {_BOOK.sure_cost} for a sure point.",
    situation="Downtime",
    unlisted=Respite.outcome,
    part_of=during_an_award("conviction"),
)
