"""One trait against a difficulty, or against someone else's trait."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse import contests
from storyteller_screen.rulebooks.multiverse.actors import TRAITS_OR_ABILITY, Combined, Cost, trait_dice
from storyteller_screen.rulebooks.multiverse.contests import OPPONENT, Contest
from storyteller_screen.rulebooks.multiverse.numbers import OURS, TRAITS
from storyteller_screen.rulebooks.multiverse.tokens import attempt, award
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Rung, Side, Versus, winner_of
from storyteller_screen.rules.fields import Choice, Flag, Number, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past, Procedure, State
from storyteller_screen.rules.rolls import Modifier, Person, Roll, split_flat
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import number


def _contested(setup: "Check") -> bool:
    return setup.contested


_THEIR_DICE = replace(trait_dice("Their dice", lambda setup: setup.target_trait, "target"), when=_contested)


class Check(Contest, frozen=True):
    target: Annotated[Person, Who("Against", pick="opponent", when=_contested)] = OPPONENT
    trait: Annotated[str, Choice("Trait", options=TRAITS_OR_ABILITY)] = "agility"
    dice: Annotated[str, trait_dice("Dice")] = OURS.dice
    contested: Annotated[bool, Flag("Contested")] = False
    dc: Annotated[int, Number("Difficulty", low=0, when=lambda setup: not setup.contested)] = OURS.dc
    target_trait: Annotated[str, Choice("Their trait", options=TRAITS, when=_contested)] = "brains"
    target_dice: Annotated[str, _THEIR_DICE] = OURS.dice
    combined: Combined = 0
    cost: Cost = 0


def _roll(setup: Check, house: House) -> Roll:
    dc = None if setup.contested else setup.dc
    return setup.roll(setup.trait, setup.dice, house, Modifier("Combined actions", setup.combined), dc=dc)


def step(setup: Check, state: State, table: Table) -> State:
    setup.pay(setup.cost, table, "an ability")
    rolled = attempt(table, "roll", _roll(setup, table.house), setup.tokens)
    if setup.contested:
        won = contests.prevails(setup, rolled, setup.target_trait, setup.target_dice, table)
    else:
        won = rolled.passed
    return State(outcome="success" if won else "failure")


def _headline(setup: Check, outcome: str) -> str:
    verb = {"success": "succeeds at", "failure": "fails"}.get(outcome, "tries")
    return f"{setup.who} {verb} the {TRAITS_OR_ABILITY[setup.trait]} {'contest' if setup.contested else 'check'}"


def aftermath(setup: Check, state: State, table: Table) -> State:
    if setup.contested:
        table.say(_headline(setup, state.outcome), public=setup.who.is_hero)
    if state.outcome == "failure":
        award(setup.who, table)
    return replace(state, done=True)


def _against_difficulty(setup: Check, outcome: str, past: Past) -> list[Piece]:
    roll = past.as_rolled("roll", _roll(setup, past.house))
    sides = contests.side(roll, past, "roll"), Side("Difficulty", "Equal or beat", setup.dc)
    rungs = (
        Rung("success", f"{number(roll.needed)} or more"),
        Rung("failure", f"Under {number(roll.needed)}", contests.token_note(setup.who)),
    )
    return [
        Versus(*sides, winner_of(outcome == "success", decided=outcome)),
        Ladder(rungs, f"On {split_flat(roll.dice)[0]}", "Brings"),
    ]


def board(setup: Check, state: State, past: Past) -> Board:
    if setup.contested:
        theirs = setup.resistance(setup.target_trait, setup.target_dice, past.house)
        pieces = contests.face_off(_roll(setup, past.house), theirs, state.outcome, past)
    else:
        pieces = _against_difficulty(setup, state.outcome, past)
    headline = Note(_headline(setup, state.outcome), public=setup.who.is_hero)
    return Board((headline, *pieces), status=TRAITS_OR_ABILITY[setup.trait])


PROCEDURE = Procedure(
    id="multiverse.check",
    title="Trait check",
    summary="Roll a trait against a difficulty or an opponent. A hero who fails gains a token.",
    situation="Checks",
    rule="multiverse.check",
    setup=Check,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=contests.outcomes,
    difficulty="dc",
)
