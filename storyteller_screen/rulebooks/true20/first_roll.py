"""The setup of a re-roll: the first roll, filled from the hero's latest one in the journal.

Nothing of it is `live`, because the second die becomes the latest roll as soon as it falls.
"""

from collections.abc import Callable
from typing import Annotated

from storyteller_screen.rulebooks.true20 import gains, recovery, spending
from storyteller_screen.rulebooks.true20.sheet import ATTACK, D20, FACES, checks
from storyteller_screen.rules.fields import Choice, Conditions, Flag, Number, Text
from storyteller_screen.rules.rolls import Roll, Throw
from storyteller_screen.rules.words import folded
from storyteller_screen.rules.world import World

REROLL = "re-roll"  # the title of the second roll, by which it is known never to be re-rolled
RECOVERY = "recovery"

_STAKES = {"none": "Nothing on the sheet", **{key: key.capitalize() for key in gains.TITLES}, RECOVERY: "Recovery"}
_STAKE_BY_TITLE = {title: key for key, title in gains.TITLES.items()} | {recovery.TITLE: RECOVERY}


def _latest(world: World, setup: "FirstRoll") -> Throw | None:
    """The hero's latest roll, if it can still be re-rolled."""
    thrown = world.last_throw(setup.who)
    return thrown if thrown and thrown.roll.dice == D20 and thrown.roll.title != REROLL else None


def _latest_title(world: World, setup: "FirstRoll") -> str | None:
    return thrown.roll.title if (thrown := _latest(world, setup)) else None


def _on_record(world: World, setup: "FirstRoll") -> Throw | None:
    """None once the Storyteller names another roll, one made at the table."""
    thrown = _latest(world, setup)
    return thrown if thrown and folded(thrown.roll.title) == folded(setup.check.strip()) else None


def _its(read: Callable[[Throw], object]) -> Callable[[World, "FirstRoll"], object]:
    return lambda world, setup: read(thrown) if (thrown := _on_record(world, setup)) else None


def _sheet_rolls(world: World, setup: "FirstRoll") -> list[Roll]:
    sheet = world.sheet(setup.who)
    return checks(sheet) if sheet else []


def _roll_names(world: World, setup: "FirstRoll") -> list[str]:
    return [roll.title for roll in _sheet_rolls(world, setup)]


def _bonus(world: World, setup: "FirstRoll") -> int | None:
    if thrown := _on_record(world, setup):
        return thrown.roll.bonus
    named = (roll for roll in _sheet_rolls(world, setup) if folded(roll.title) == folded(setup.check.strip()))
    return next((roll.modifiers[0].amount for roll in named), None)


def _already_rerolled(world: World, setup: "FirstRoll") -> bool:
    thrown = world.last_throw(setup.who)
    return setup.first is None and thrown is not None and thrown.roll.title == REROLL


def _stake(world: World, setup: "FirstRoll") -> str | None:
    return _STAKE_BY_TITLE.get(setup.check)


def _treated(world: World, setup: "FirstRoll") -> str | None:
    return world.kept(recovery.treated_key(setup.who), str)


class FirstRoll(spending.Spender, frozen=True):
    conditions: Annotated[tuple[str, ...], Conditions("Conditions", live=False, more=True)] = ()
    check: Annotated[str, Text("Roll", fill=_latest_title, live=False, suggest=_roll_names)] = "check"
    first: Annotated[
        int | None,
        Number("First die", fill=_its(lambda thrown: thrown.natural), live=False, low=FACES[0], high=FACES[-1]),
    ] = None
    bonus: Annotated[int, Number("Bonus", fill=_bonus, live=False)] = 0
    with_conditions: Annotated[
        bool, Flag("The bonus includes conditions", fill=_its(lambda _: True), live=False, more=True)
    ] = False
    difficulty: Annotated[
        int | None,
        Number("Difficulty", "Blank to compare totals", fill=_its(lambda thrown: thrown.roll.target), live=False),
    ] = None
    attack: Annotated[
        bool, Flag("An attack", fill=lambda _, setup: setup.check.casefold() == ATTACK.casefold(), live=False)
    ] = False
    secret: Annotated[bool, Flag("Secret", fill=_its(lambda thrown: not thrown.roll.public), live=False, more=True)] = (
        False
    )
    doomed: Annotated[
        bool, Flag("Fails automatically", fill=_its(lambda thrown: thrown.roll.doomed), live=False, more=True)
    ] = False
    rerolled: Annotated[bool, Flag("Already re-rolled", fill=_already_rerolled, live=False, more=True)] = False
    stake: Annotated[str, Choice("Rolled for", fill=_stake, live=False, more=True, options=_STAKES)] = "none"
    condition: Annotated[
        str, Text("Condition to end", fill=_treated, live=False, when=lambda setup: setup.stake == RECOVERY)
    ] = ""

    @property
    def shown(self) -> bool:
        return not (self.secret or self.who.foe)
