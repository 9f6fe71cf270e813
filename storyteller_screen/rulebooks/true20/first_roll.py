"""The setup of a re-roll: the first roll, filled from the hero's latest one in the journal.

Nothing of that roll is `live`, because the second die becomes the latest roll as soon as it falls.
"""

from collections.abc import Callable
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.true20 import ailments, scene_kind
from storyteller_screen.rulebooks.true20.attack import Missed, missed_key
from storyteller_screen.rulebooks.true20.craft import CRAFT, MATERIALS, Project, project_key
from storyteller_screen.rulebooks.true20.gains import GAINED
from storyteller_screen.rulebooks.true20.hero import Conviction, Hero, Wealth
from storyteller_screen.rulebooks.true20.injuries import Suffered, suffered_key
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.recovery import RECOVERY, treated_key
from storyteller_screen.rulebooks.true20.sheet import ATTACK, D20, FACES, TOUGHNESS, checks
from storyteller_screen.rulebooks.true20.spending import DOWNTIME, WHEN
from storyteller_screen.rules.fields import Choice, Conditions, Field, Flag, Group, Number, Setup, Text
from storyteller_screen.rules.rolls import Roll, Throw
from storyteller_screen.rules.words import folded
from storyteller_screen.rules.world import World

REROLL = "re-roll"  # the kind of the second roll, which is never re-rolled

_STAKES = {"none": "Nothing on the sheet"} | {kind: kind.title() for kind in (*GAINED, RECOVERY, CRAFT, MATERIALS)}
_PAYMENTS = {"time": "Time", "conviction": "Conviction"}


def _latest(world: World, setup: "FirstRoll") -> Throw | None:
    """The hero's latest roll, if it can still be re-rolled."""
    thrown = world.last_throw(setup.hero.who)
    return thrown if thrown and thrown.roll.dice == D20 and thrown.roll.kind != REROLL else None


def _latest_title(world: World, setup: "FirstRoll") -> str | None:
    return thrown.roll.title if (thrown := _latest(world, setup)) else None


def _on_record(world: World, setup: "FirstRoll") -> Throw | None:
    """None once the Storyteller names another roll, one made at the table."""
    thrown = _latest(world, setup)
    return thrown if thrown and folded(thrown.roll.title) == folded(setup.check.strip()) else None


def _its(field: Field, read: Callable[[Throw], object]) -> Field:
    """A field that opens on something about the roll on record."""
    return replace(field, fill=lambda w, setup: read(thrown) if (thrown := _on_record(w, setup)) else None, live=False)


def _failed(world: World, setup: "FirstRoll", kind: str) -> Throw | None:
    thrown = _on_record(world, setup)
    return thrown if thrown and thrown.roll.kind == kind and not thrown.passed else None


def _sheet_rolls(world: World, setup: "FirstRoll") -> list[Roll]:
    return checks(sheet) if (sheet := world.sheet(setup.hero.who)) else []


def _roll_names(world: World, setup: "FirstRoll") -> list[str]:
    return [roll.title for roll in _sheet_rolls(world, setup)]


def _on_sheet(world: World, setup: "FirstRoll") -> Roll | None:
    named = (roll for roll in _sheet_rolls(world, setup) if folded(roll.title) == folded(setup.check.strip()))
    return next(named, None)


def _bonus(world: World, setup: "FirstRoll") -> int | None:
    if thrown := _on_record(world, setup):
        return thrown.roll.bonus
    return roll.modifiers[0].amount if (roll := _on_sheet(world, setup)) else None


def _is_attack(world: World, setup: "FirstRoll") -> bool:
    thrown = _on_record(world, setup)
    return any(roll and roll.kind == ATTACK for roll in (thrown and thrown.roll, _on_sheet(world, setup)))


def _already_rerolled(world: World, setup: "FirstRoll") -> bool:
    thrown = world.last_throw(setup.hero.who)
    return setup.first is None and thrown is not None and thrown.roll.kind == REROLL


def _treated(world: World, setup: "FirstRoll") -> str | None:
    return world.kept(treated_key(setup.hero.who), str)


def _price(world: World, setup: "FirstRoll") -> int | None:
    return ailments.cost(setup.condition, world) if setup.stake == RECOVERY else None


def _project(world: World, setup: "FirstRoll") -> Project | None:
    return world.kept(project_key(setup.hero.who), Project) if setup.stake in (CRAFT, MATERIALS) else None


def _missed(world: World, setup: "FirstRoll") -> Missed | None:
    """Only a miss in the attack procedure has a Defense on record."""
    thrown, kept = _failed(world, setup, ATTACK), world.kept(missed_key(setup.hero.who), Missed)
    return kept if kept and thrown and kept.defense == thrown.roll.target else None


def _suffered(world: World, setup: "FirstRoll") -> Suffered | None:
    return world.kept(suffered_key(setup.hero.who), Suffered) if _failed(world, setup, TOUGHNESS) else None


def _payment(world: World, setup: "FirstRoll") -> str | None:
    thrown = _latest(world, setup)
    return "conviction" if thrown and thrown.roll.kind == TOUGHNESS else None


def _recovering(setup: "FirstRoll") -> bool:
    return setup.stake == RECOVERY


class Reroller(Hero, frozen=True):
    conditions: Annotated[tuple[str, ...], Conditions("Conditions", live=False, more=True)] = ()
    conviction: Conviction = NUMBERS.conviction.at_first_level
    wealth: Wealth = NUMBERS.wealth.starting
    minion: Annotated[bool, Flag("Minion", sheet="minion", hidden=True)] = False


class FirstRoll(Setup, frozen=True):
    hero: Annotated[Reroller, Group("Hero")] = Reroller()
    pays: Annotated[str, Choice("Paid with", fill=_payment, live=False, asked=True, options=_PAYMENTS)] = "time"
    timing: Annotated[str, WHEN] = DOWNTIME
    check: Annotated[str, Text("Roll", fill=_latest_title, live=False, suggest=_roll_names)] = "check"
    first: Annotated[int | None, _its(Number("First die", low=FACES[0], high=FACES[-1]), lambda t: t.natural)] = None
    bonus: Annotated[int, Number("Bonus", fill=_bonus, live=False)] = 0
    with_conditions: Annotated[bool, _its(Flag("The bonus includes conditions", more=True), lambda _: True)] = False
    difficulty: Annotated[
        int | None,
        _its(Number("Difficulty", "Without one, the totals are compared", empty="none"), lambda t: t.roll.target),
    ] = None
    attack: Annotated[bool, Flag("An attack", fill=_is_attack, live=False)] = False
    secret: Annotated[bool, _its(Flag("Secret", more=True), lambda t: not t.roll.public)] = False
    doomed: Annotated[bool, _its(Flag("Always fails", more=True), lambda t: t.roll.doomed)] = False
    rerolled: Annotated[bool, Flag("Already re-rolled", fill=_already_rerolled, live=False, more=True)] = False
    stake: Annotated[str, _its(Choice("Rolled for", more=True, options=_STAKES), lambda t: t.roll.kind)] = "none"
    condition: Annotated[str, Text("Condition to end", fill=_treated, live=False, when=_recovering)] = ""
    cost: Annotated[int | None, Number("Its Time cost", fill=_price, when=_recovering, low=1)] = None
    project: Annotated[Project | None, Field("Project", fill=_project, live=False, hidden=True)] = None
    missed: Annotated[Missed | None, Field("Attack", fill=_missed, live=False, hidden=True)] = None
    suffered: Annotated[Suffered | None, Field("Injury", fill=_suffered, live=False, hidden=True)] = None
    scene: scene_kind.SoFar = scene_kind.ORDINARY

    @property
    def shown(self) -> bool:
        return not (self.secret or self.hero.who.foe)

    @property
    def price(self) -> int:
        """In Time or in Conviction. A recovery check costs its Time again."""
        if self.pays == "time" and self.stake == RECOVERY:
            return self.cost or ailments.usual_cost(self.condition)
        return NUMBERS.reroll.cost
