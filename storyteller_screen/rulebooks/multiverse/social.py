"""The four social contests, with the book's modifiers."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse import contests
from storyteller_screen.rulebooks.multiverse.actors import circumstance, trait_dice
from storyteller_screen.rulebooks.multiverse.contests import Contest
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, names
from storyteller_screen.rulebooks.multiverse.tokens import attempt
from storyteller_screen.rules.boards import Board, Note
from storyteller_screen.rules.fields import Choice, Number
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past, Procedure, State
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.table import Table

_BOOK = NUMBERS.social
_APPROACHES = {approach.id: approach for approach in _BOOK.approaches}
_APPROACH = Choice("Approach", options=names(_BOOK.approaches), cards=contests.cards(_BOOK.approaches))
_RELATIONSHIP = Number(
    _BOOK.friend.name,
    f"{_BOOK.friend.when}: {_BOOK.friend.range}. {_BOOK.enemy.when}: {_BOOK.enemy.range}",
    low=_BOOK.enemy.most,
    high=_BOOK.friend.most,
    anytime=True,
)
_ROLEPLAY = (Option("roleplay", "The roleplay carries it", "Success with no roll"),)


def _resisted_with(setup: "Exchange") -> str:
    return _APPROACHES[setup.approach].against[0]


class Exchange(Contest, frozen=True):
    approach: Annotated[str, _APPROACH] = "persuade"
    dice: Annotated[str, trait_dice("Dice", lambda setup: _APPROACHES[setup.approach].trait)] = OURS.dice
    target_dice: Annotated[str, trait_dice("Their dice", _resisted_with, "target")] = OURS.dice
    relationship: Annotated[int, _RELATIONSHIP] = 0
    leverage: Annotated[int, circumstance(_BOOK.leverage)] = 0
    evidence: Annotated[int, circumstance(_BOOK.evidence)] = 0
    consequences: Annotated[int, circumstance(_BOOK.consequences)] = 0


def _roll(setup: Exchange, house: House) -> Roll:
    modifiers = (
        Modifier(_BOOK.friend.name, setup.relationship),
        Modifier(_BOOK.leverage.name, setup.leverage),
        Modifier(_BOOK.evidence.name, setup.evidence),
        Modifier(_BOOK.consequences.name, setup.consequences),
    )
    return setup.roll(_APPROACHES[setup.approach].trait, setup.dice, house, *modifiers, kind="social")


def step(setup: Exchange, state: State, table: Table) -> State:
    if table.offer("roleplay", _ROLEPLAY):
        return State(outcome="success")
    rolled = attempt(table, "roll", _roll(setup, table.house), setup.tokens)
    won = contests.prevails(setup, rolled, _resisted_with(setup), setup.target_dice, table)
    return State(outcome="success" if won else "failure")


def _headline(setup: Exchange, outcome: str) -> str:
    verb = {"success": "manages", "failure": "fails"}.get(outcome, "tries")
    return f"{setup.who} {verb} to {_APPROACHES[setup.approach].name.lower()} {setup.target}"


def aftermath(setup: Exchange, state: State, table: Table) -> State:
    # A foe's attempt stays secret: a hero who is deceived should not read about it.
    contests.conclude(setup.who, state.outcome == "success", _headline(setup, state.outcome), table, setup.who.is_hero)
    return replace(state, done=True)


def board(setup: Exchange, state: State, past: Past) -> Board:
    theirs = setup.resistance(_resisted_with(setup), setup.target_dice, past.house)
    pieces = (
        Note(_headline(setup, state.outcome), public=setup.who.is_hero),
        *contests.face_off(_roll(setup, past.house), theirs, state.outcome, past),
        *contests.off_book((_BOOK.leverage, setup.leverage), (_BOOK.consequences, setup.consequences)),
    )
    return Board(pieces, status=_APPROACHES[setup.approach].name)


PROCEDURE = Procedure(
    id="multiverse.social",
    title="Social contest",
    summary="Persuade, deceive, debate or intimidate, with relationship, leverage, evidence and risk.",
    situation="Social",
    rule="multiverse.social",
    setup=Exchange,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=contests.outcomes,
    difficulty="target_bonus",
    narrates=True,
)
