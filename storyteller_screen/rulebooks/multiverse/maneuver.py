"""Disarming, tripping and intimidating in a fight."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse import contests
from storyteller_screen.rulebooks.multiverse.actors import Combined, Cost, best_trait, trait_dice
from storyteller_screen.rulebooks.multiverse.contests import Contest
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, TRAITS, names
from storyteller_screen.rulebooks.multiverse.tokens import attempt
from storyteller_screen.rules.boards import Board, Note
from storyteller_screen.rules.fields import Choice
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past, Procedure, State
from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.table import Table

_MANEUVERS = {maneuver.id: maneuver for maneuver in NUMBERS.combat.maneuvers}
_MANEUVER = Choice("Maneuver", options=names(_MANEUVERS.values()), cards=contests.cards(_MANEUVERS.values()))
_GRIPS = _MANEUVERS["disarm"].against
_GRIP = Choice(
    "They resist with",
    "The defender’s choice. It starts as their better trait.",
    sheet=lambda sheet: best_trait(sheet, _GRIPS),
    of="target",
    when=lambda setup: setup.maneuver == "disarm",
    options={trait: TRAITS[trait] for trait in _GRIPS},
)


def _resisted_with(setup: "Move") -> str:
    return setup.grip if setup.maneuver == "disarm" else _MANEUVERS[setup.maneuver].against[0]


class Move(Contest, frozen=True):
    maneuver: Annotated[str, _MANEUVER] = "disarm"
    grip: Annotated[str, _GRIP] = _GRIPS[0]
    dice: Annotated[str, trait_dice("Dice", lambda setup: _MANEUVERS[setup.maneuver].trait)] = OURS.dice
    target_dice: Annotated[str, trait_dice("Their dice", _resisted_with, "target")] = OURS.dice
    combined: Combined = 0
    cost: Cost = 0


class Result(State, frozen=True):
    told: bool = False


def _roll(setup: Move, house: House) -> Roll:
    combined = Modifier("Combined actions", setup.combined)
    return setup.roll(_MANEUVERS[setup.maneuver].trait, setup.dice, house, combined, kind="attack")


def step(setup: Move, state: Result, table: Table) -> Result:
    setup.pay(setup.cost, table, "an ability")
    rolled = attempt(table, "roll", _roll(setup, table.house), setup.tokens)
    won = contests.prevails(setup, rolled, _resisted_with(setup), setup.target_dice, table, overt=True)
    return Result(outcome="success" if won else "failure")


def _headline(setup: Move, outcome: str) -> str:
    verb = _MANEUVERS[setup.maneuver].means
    action = {"success": f"{verb}s", "failure": f"fails to {verb}"}.get(outcome, f"tries to {verb}")
    return f"{setup.who} {action} {setup.target}"


def aftermath(setup: Move, state: Result, table: Table) -> Result:
    if not state.told:
        contests.conclude(
            setup.who, state.outcome == "success", _headline(setup, state.outcome), table, setup.witnessed
        )
        return replace(state, told=True)
    contests.go_on_combining(setup, setup.combined, table)
    return replace(state, done=True)


def board(setup: Move, state: Result, past: Past) -> Board:
    theirs = setup.resistance(_resisted_with(setup), setup.target_dice, past.house)
    pieces = contests.face_off(_roll(setup, past.house), theirs, state.outcome, past)
    headline = Note(_headline(setup, state.outcome), public=setup.witnessed)
    return Board((headline, *pieces), status=_MANEUVERS[setup.maneuver].means.capitalize())


PROCEDURE = Procedure(
    id="multiverse.maneuver",
    title="Combat maneuver",
    summary="Disarm, trip or intimidate an opponent, alone or as part of a combination.",
    situation="Combat",
    rule="multiverse.maneuver",
    setup=Move,
    state=Result,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=contests.outcomes,
    difficulty="target_bonus",
    narrates=True,
)
