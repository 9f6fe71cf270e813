"""A roll that is called for, and a throw that answers it."""

import random
import re
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Protocol, TypeVar

from msgspec import Struct

from storyteller_screen import dice
from storyteller_screen.dice.terms import Pool
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import count, number, read_number, signed

Reading = TypeVar("Reading", bound=Hashable)


class Person(Struct, frozen=True, omit_defaults=True):
    """Whoever acts: a character of the campaign or, without an id, only a name."""

    name: str = ""
    id: str = ""
    foe: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def identity(self) -> str:
        """What tells people apart, even after a character is renamed."""
        return self.id or self.name

    @property
    def is_hero(self) -> bool:
        """Someone who is only a typed name may well be a foe, and so is not one."""
        return bool(self.id) and not self.foe


NOBODY = Person()


class Modifier(Struct, frozen=True, omit_defaults=True):
    """One itemised part of a roll. The Storyteller can switch it off, an automatic failure included."""

    label: str
    amount: int = 0
    fails: bool = False
    dice: int = 0  # more of them, or fewer
    advantage: int = 0  # 1, or −1 for disadvantage
    note: str = ""  # an effect that the step itself works out: see `Table.is_off`

    def __str__(self) -> str:
        if self.fails or self.note:
            return f"{self.label}: {self.note or 'fails'}"
        return f"{self.label} {in_short(self.amount, self.dice, self.advantage)}"

    @property
    def matters(self) -> bool:
        return bool(self.amount or self.fails or self.dice or self.advantage or self.note)


def in_short(amount: int, more_dice: int, advantage: int) -> str:
    """Such as "−2" or "+1d, advantage"."""
    parts = (signed(amount) * bool(amount), f"{signed(more_dice)}d" * bool(more_dice))
    edge = ("", "advantage", "disadvantage")[(advantage > 0) - (advantage < 0)]
    return ", ".join(filter(None, (*parts, edge))) or signed(0)


class Roll(Struct, frozen=True, omit_defaults=True):
    """Who rolls what. The total must equal or beat `target`, if there is one."""

    title: str  # a noun that follows a name: "Stealth", "damage"
    dice: str
    who: Person = NOBODY
    modifiers: tuple[Modifier, ...] = ()
    target: int | None = None
    fumbles: bool = False  # the lowest possible throw fails whatever the total
    highest_passes: bool = False  # the highest possible throw passes whatever the total
    needs_faces: bool = False  # the rule reads single dice, so a typed total will not do
    kind: str = ""  # the game's own id for what sort of roll it is, for a rule that looks at it later
    hint: str = ""  # how to type the dice, where that is not obvious
    public: bool = False  # players may see it, except for its target; a foe's roll stays secret regardless
    any_order: bool = False  # the rule reads the faces in no order, so the odds can take larger pools
    unsummed: bool = False  # the rule reads only single dice, so their sum is never shown
    low_wins: bool = False  # so advantage keeps the lower dice
    rating: int | None = None  # the stat that it tests, where that is in neither its dice nor its modifiers
    given: tuple[tuple[str, int], ...] = ()  # numbers that the game's `remark` reads

    @property
    def notation(self) -> str:
        """The dice to throw: `dice`, as the modifiers alter them. Any advantage cancels any disadvantage."""
        altering = [each for each in self.modifiers if each.dice or each.advantage]
        if not altering:
            return self.dice
        edge = any(each.advantage > 0 for each in altering) - any(each.advantage < 0 for each in altering)
        return dice.altered(self.dice, sum(each.dice for each in altering), edge, self.low_wins)

    @property
    def bonus(self) -> int:
        return sum([modifier.amount for modifier in self.modifiers])

    @property
    def doomed(self) -> bool:
        return any(modifier.fails for modifier in self.modifiers)

    @property
    def shown(self) -> bool:
        return self.public and not self.who.foe

    @property
    def least_passing(self) -> int:
        """The lowest natural result that passes."""
        expression = dice.parse(self.notation)
        lowest = expression.minimum
        least = max(lowest + self.fumbles, lowest if self.target is None else self.target - self.bonus)
        return min(least, expression.maximum) if self.highest_passes else least

    @property
    def needed(self) -> int:
        """What the dice themselves must show, without the 3 of "1d20+3"."""
        return self.least_passing - split_flat(self.notation)[1]

    def chance(self) -> Fraction:
        return Fraction(0) if self.doomed else dice.distribution(dice.parse(self.notation)).at_least(self.least_passing)


class Showing(Struct, frozen=True):
    """A reading of faces: how many show this figure or more. Like `max` and `min`, it has odds in any pool."""

    least: int

    def __call__(self, faces: tuple[int, ...]) -> int:
        return sum(face >= self.least for face in faces)


class Rolled(Protocol):
    """What a step may ask about a roll. The odds branch only on what is asked, so ask no more than the rule does."""

    @property
    def roll(self) -> Roll: ...

    @property
    def passed(self) -> bool:
        """The target was met, with no fumble and no automatic failure."""

    @property
    def lowest(self) -> bool:
        """Every die shows its lowest face."""

    @property
    def natural(self) -> int:
        """The dice expression's result, before modifiers."""

    @property
    def total(self) -> int: ...

    def meets(self, figure: int) -> bool:
        """The total equals or beats `figure`."""

    def read(self, reading: Callable[[tuple[int, ...]], Reading]) -> Reading:
        """A module-level function of the faces that are kept. The roll must say `needs_faces`."""


class Throw(Struct, frozen=True, omit_defaults=True):
    """A roll as it was asked and as it fell. `faces` is empty if only a total was typed."""

    roll: Roll
    natural: int
    faces: tuple[int, ...] = ()
    typed: bool = False
    told: "Throw | None" = None  # as the players saw it, where a secret makes that different

    @property
    def passed(self) -> bool:
        return not self.roll.doomed and self.natural >= self.roll.least_passing

    @property
    def lowest(self) -> bool:
        return self.natural == dice.parse(self.roll.notation).minimum

    @property
    def total(self) -> int:
        return self.natural + self.roll.bonus

    def meets(self, figure: int) -> bool:
        return self.total >= figure

    def read(self, reading: Callable[[tuple[int, ...]], Reading]) -> Reading:
        if not self.faces:
            raise Refusal(
                f"At {number(self.total)}, the single dice matter. "
                f"Type {count(len(dice.parse(self.roll.notation).dice), 'face')}."
            )
        return reading(dice.from_faces(dice.parse(self.roll.notation), self.faces).kept)

    @property
    def figure(self) -> str:
        """What it came to: the total or, where the rule has no use for that, the faces from the highest down."""
        if not (self.roll.unsummed and self.faces):
            return number(self.total)
        expression = dice.parse(self.roll.notation)
        fits = len(self.faces) == len(expression.dice)  # as the players saw it, a secret may have left dice over
        kept = dice.from_faces(expression, self.faces).kept if fits else self.faces
        return " ".join(map(number, sorted(kept, reverse=True)))

    @property
    def verdict(self) -> str:
        """Such as "17, success"."""
        return f"{self.figure}, {'success' if self.passed else 'failure'}"

    @property
    def working(self) -> str:
        """The sum as it was made, each die in square brackets."""
        expression = dice.parse(self.roll.notation)
        if self.faces:
            thrown = dice.from_faces(expression, self.faces).working
        else:
            thrown = f"{expression.notation} ({number(self.natural)})"
        parts = "".join(f", {modifier}" for modifier in self.roll.modifiers if modifier.matters)
        total = f" = {number(self.total)}" if len(self.faces) != 1 or self.total != self.faces[0] else ""
        return f"{thrown}{parts}{total * (not self.roll.unsummed)}{' · typed in' if self.typed else ''}"


@lru_cache(maxsize=256)
def split_flat(notation: str) -> tuple[str, int]:
    """ "1d20+3" as the dice to pick up and the 3 that is added to them."""
    tidy = dice.parse(notation).notation
    flat = re.fullmatch(r"(.*d.*?) ([-+−] \d+)", tidy)
    return (flat[1], read_number(flat[2])) if flat else (tidy, 0)


def throw(roll: Roll, rng: random.Random) -> Throw:
    result = dice.roll(dice.parse(roll.notation), rng)
    return Throw(roll, result.total, result.faces)


def read_throws(rolls: Sequence[Roll], text: str) -> tuple[Throw, ...]:
    """Real dice, typed as one row: every face in order, or one sum of the dice for each roll.

    A lone roll also takes "=17", a final total with everything already added.
    """
    if len(rolls) == 1 and text.strip().startswith("="):
        return (_from_called_total(rolls[0], read_number(text.strip()[1:])),)
    typed = typed_faces(rolls, text)
    sizes = [len(dice.parse(roll.notation).dice) for roll in rolls]
    if len(typed) == len(rolls) != sum(sizes):
        return tuple(_from_total(r, n + split_flat(r.notation)[1]) for r, n in zip(rolls, typed, strict=True))
    if len(rolls) == 1:
        return (_from_faces(rolls[0], typed),)
    if len(typed) != sum(sizes):
        raise Refusal(f"Type {count(sum(sizes), 'die', 'dice')} in the order shown, or one sum for each roll.")
    faces = iter(typed)
    return tuple(_from_faces(r, tuple(next(faces) for _ in range(n))) for r, n in zip(rolls, sizes, strict=True))


def typed_faces(rolls: Sequence[Roll], text: str) -> tuple[int, ...]:
    """Where the rule takes no sums and every face is one digit, "435" is three dice."""
    if all(roll.needs_faces and all(die[-1] < 10 for die in dice.parse(roll.notation).dice) for roll in rolls):
        runs_of_dice = {len(dice.parse(roll.notation).dice) for roll in rolls}
        text = re.sub(r"[0-9]+", lambda run: " ".join(run[0]) if len(run[0]) in runs_of_dice else run[0], text)
    return dice.read_faces(text)


def runs_together(roll: Roll, text: str) -> bool:
    """It is a face for each die, as in "435", and too long to be a total."""
    digits = text.strip()
    return (
        digits.isdecimal()
        and len(digits) > 2
        and roll.needs_faces
        and len(digits) == len(dice.parse(roll.notation).dice)
    )


def _from_faces(roll: Roll, faces: tuple[int, ...]) -> Throw:
    return Throw(roll, dice.from_faces(dice.parse(roll.notation), faces).total, faces, typed=True)


def _from_called_total(roll: Roll, total: int) -> Throw:
    """Even where the rule reads single dice, it is refused only if the step comes to read them."""
    expression = dice.parse(roll.notation)
    low, high = expression.minimum + roll.bonus, expression.maximum + roll.bonus
    if not low <= total <= high:
        raise Refusal(f"A total of {number(total)} cannot be: this roll comes to {number(low)} to {number(high)}.")
    lone = dice.parse(split_flat(roll.notation)[0]).term
    if roll.needs_faces and isinstance(lone, Pool) and lone.is_plain and lone.size == 1:
        return _from_faces(roll, (total - roll.bonus - split_flat(roll.notation)[1],))
    return Throw(roll, total - roll.bonus, typed=True)


def _from_total(roll: Roll, natural: int) -> Throw:
    expression = dice.parse(roll.notation)
    thrown, flat = split_flat(roll.notation)
    if roll.needs_faces:
        raise Refusal(f"This rule reads each die: type all {len(expression.dice)} faces.")
    if not expression.minimum <= natural <= expression.maximum:
        low, high = number(expression.minimum - flat), number(expression.maximum - flat)
        raise Refusal(f"{thrown} cannot make {number(natural - flat)}: it gives {low} to {high}.")
    return Throw(roll, natural, typed=True)
