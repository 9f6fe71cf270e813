"""A test's three dice: the Drama Die, doubles and stunt points."""

from collections.abc import Iterable
from itertools import combinations_with_replacement

from msgspec.structs import replace

from storyteller_screen import dice
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.boards import Sum
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Throw
from storyteller_screen.rules.words import count, number, signed

FACES = dice.parse(NUMBERS.test.dice).dice[0]
INITIATIVE, RESISTING = "initiative", "resisting"  # the kinds of roll that give no stunt points


def drama_roll(
    title: str, who: Person, parts: Iterable[Modifier], tn: int | None = None, *, public: bool = True, kind: str = ""
) -> Roll:
    hint = "Type the Drama Die last."
    return Roll(title, NUMBERS.test.dice, who, tuple(parts), tn, needs_faces=True, kind=kind, hint=hint, public=public)


def drama_die(faces: tuple[int, ...]) -> int:
    return faces[-1]


def doubles(faces: tuple[int, ...]) -> bool:
    return len(set(faces)) < len(faces)


def stunt_points(faces: tuple[int, ...]) -> int:
    """Of a success."""
    return drama_die(faces) if doubles(faces) else 0


def as_kept(throw: Throw) -> Throw:
    """Without the die that advantage or disadvantage dropped. The last one kept is the Drama Die."""
    roll, expression = throw.roll, dice.parse(throw.roll.notation)
    if roll.notation == roll.dice:
        return throw
    plain = tuple(replace(each, dice=0, advantage=0) for each in roll.modifiers)
    kept = replace(roll, dice=f"{expression.minimum}d{len(FACES)}", modifiers=plain)
    return replace(throw, roll=kept, faces=throw.read(tuple) if throw.faces else ())


def ways_to_make(throw: Throw) -> list[tuple[int, ...]]:
    """What the kept dice of a called total may have shown: the others in rising order, and then the Drama Die."""
    others = combinations_with_replacement(FACES, dice.parse(throw.roll.notation).minimum - 1)
    return [(*each, last) for each in others if (last := throw.natural - sum(each)) in FACES]


def remark(throw: Throw) -> str:
    """Without a TN the screen cannot tell success, so the stunt points come with an "if"."""
    roll = throw.roll
    if not (roll.needs_faces and throw.faces and throw.passed):
        return ""
    die = throw.read(drama_die)
    if not throw.read(doubles) or roll.kind in (INITIATIVE, RESISTING):
        return f"Drama Die {die}"
    return count(die, "stunt point") + (" if it succeeds" if roll.target is None else "")


def sum_of(roll: Roll, throw: Throw | None = None, goal: str = "TN") -> Sum:
    """What is to be rolled or, once they are thrown, what they came to. Only the latter hides the TN."""
    parts = tuple(str(each) for each in (throw.roll if throw else roll).modifiers if each.matters)
    if throw is None:
        total = f"{roll.notation}{signed(roll.bonus) if roll.bonus else ''}"
        needs = f"{total} against {goal} {number(roll.target or 0)}"
        return Sum(parts, "a failure whatever the dice" if roll.doomed else needs)
    *plain, drama = as_kept(throw).faces or (0,)
    shown = (*map(str, plain), f"Drama Die {drama}") if throw.faces else (f"{throw.natural} on the dice",)
    result = " · ".join(filter(None, (throw.verdict, remark(throw))))
    return Sum((*shown, *parts), result, public=throw.roll.shown)
