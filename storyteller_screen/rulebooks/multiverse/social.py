"""The four social contests, with the book's modifiers."""

from collections.abc import Sequence
from typing import Annotated

from storyteller_screen.rulebooks.multiverse.actors import OPPONENT, Roller, circumstance, off_book
from storyteller_screen.rulebooks.multiverse.contests import TraitContest, cards, opponents
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS
from storyteller_screen.rules.boards import Piece
from storyteller_screen.rules.families import Checked, Result
from storyteller_screen.rules.fields import Choice, Number, Party
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.reference import names
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.table import Table

_BOOK = NUMBERS.social
_APPROACHES = {approach.id: approach for approach in _BOOK.approaches}
_APPROACH = Choice("Approach", options=names(_BOOK.approaches), cards=cards(_BOOK.approaches))
_SPEAKERS = Party("Who", pick="acting", given={"trait": lambda setup: _APPROACHES[setup.approach].trait})
_LISTENERS = opponents(given={"trait": lambda setup: _APPROACHES[setup.approach].against[0]})
_STANDING = f"{_BOOK.friend.when}: {_BOOK.friend.range}. {_BOOK.enemy.when}: {_BOOK.enemy.range}"
_RELATIONSHIP = Number(_BOOK.friend.name, _STANDING, low=_BOOK.enemy.most, high=_BOOK.friend.most, anytime=True)
_ROLEPLAY = (Option("roleplay", "The roleplay carries it", "Success with no roll"),)


class Exchange(TraitContest[Roller], frozen=True):
    approach: Annotated[str, _APPROACH] = "persuade"
    rollers: Annotated[tuple[Roller, ...], _SPEAKERS] = (Roller(trait="charm"),)
    resisters: Annotated[tuple[Roller, ...], _LISTENERS] = (Roller(OPPONENT, trait="spirit"),)
    relationship: Annotated[int, _RELATIONSHIP] = 0
    leverage: Annotated[int, circumstance(_BOOK.leverage)] = 0
    evidence: Annotated[int, circumstance(_BOOK.evidence)] = 0
    consequences: Annotated[int, circumstance(_BOOK.consequences)] = 0

    def before_rolling(self, table: Table) -> str | None:
        self.begin(0, table)
        return "success" if table.offer("roleplay", _ROLEPLAY) else None

    def roll_of(self, roller: Roller, house: House) -> Roll:
        modifiers = (
            _BOOK.friend.at(self.relationship),
            _BOOK.leverage.at(self.leverage),
            _BOOK.evidence.at(self.evidence),
            _BOOK.consequences.at(self.consequences),
        )
        return roller.roll(roller.trait, roller.dice, house, *modifiers, kind="social")

    def attempt(self, result: Result, house: House) -> str:
        return self.tries_to(_APPROACHES[self.approach].name.lower(), result)

    def more_pieces(self, state: Checked, past: Past) -> Sequence[Piece]:
        return off_book((_BOOK.leverage, self.leverage), (_BOOK.consequences, self.consequences))


PROCEDURE = Exchange.procedure(
    id="multiverse.social",
    title="Social contest",
    summary="Persuade, deceive, debate or intimidate, with relationship, leverage, evidence and risk.",
    situation="Social",
    difficulty="target_bonus",
)
