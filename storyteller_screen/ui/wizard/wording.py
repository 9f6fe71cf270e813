"""A roll in words: who rolls what, what they need on the dice, and what may be typed."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from storyteller_screen import dice
from storyteller_screen.rules.prompts import Adjustments, AskRoll
from storyteller_screen.rules.rolls import Roll, split_flat
from storyteller_screen.rules.words import number, percent
from storyteller_screen.ui.widgets.text import shortened


class Wording(NamedTuple):
    title: str
    detail: str
    hint: str  # for the empty field


def word_rolls(prompt: AskRoll, adjustments: Adjustments, passing: Sequence[Fraction | None]) -> Wording:
    """`passing` has each roll's chance, or is empty while those are being worked out."""
    rolls = adjustments.applied(prompt.rolls)
    chances = ["" if chance is None else percent(chance) for chance in passing] or [""] * len(rolls)
    thrown = [die for roll in rolls for die in dice.parse(roll.dice).dice]
    if len(rolls) == 1:
        title, facts = _call_for(rolls[0]), chances[0] and f"{chances[0]} to pass."
    else:
        title, facts = prompt.title, " · ".join(map(_in_brief, rolls, chances)) + "."
    secret = "Secret roll." if len(rolls) == 1 and not prompt.public else ""
    detail = sentences(facts, prompt.detail, secret, *_what_to_type(rolls, len(thrown)))
    if len(thrown) == 1:
        return Wording(title, detail, f"{number(thrown[0][0])}–{thrown[0][-1]}")
    return Wording(title, detail, f"{len(thrown)} dice" if thrown else "no dice")


def sentences(*parts: str) -> str:
    return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)


def _needs(roll: Roll) -> str:
    """What the dice themselves must show."""
    expression = dice.parse(roll.dice)
    if roll.doomed:
        return "fails automatically"
    if roll.target is None:
        return ""
    if roll.least_passing > expression.maximum:
        return "cannot succeed"
    return "cannot fail" if roll.least_passing <= expression.minimum else f"needs {number(roll.needed)}"


def _call_for(roll: Roll) -> str:
    who = f"{shortened(roll.who.name, 30)} rolls" if roll.who.name else "Roll"
    thrown = split_flat(roll.dice)[0]
    return f"{who} {thrown} for {shortened(roll.title, 40)}" + (f" and {need}" if (need := _needs(roll)) else "")


def _in_brief(roll: Roll, chance: str) -> str:
    """One of a group's rolls."""
    parts = (
        shortened(roll.who.name or roll.title, 18),
        split_flat(roll.dice)[0],
        _needs(roll),
        chance and f"({chance})",
    )
    return " ".join(filter(None, parts))


def _what_to_type(rolls: Sequence[Roll], how_many_dice: int) -> list[str]:
    hints = [hint for hint in dict.fromkeys(roll.hint for roll in rolls) if hint]
    sums_will_do = not any(roll.needs_faces for roll in rolls)
    if len(rolls) > 1:
        sums = ", or a sum for each" if sums_will_do and how_many_dice > len(rolls) else ""
        return [f"Type the dice in this order{sums}, or press Enter to roll", *hints]
    if hints:
        return [*hints, "Or press Enter to roll"]
    what = "die" if how_many_dice == 1 else "dice or their sum" if sums_will_do else "dice"
    return [f"Type the {what}, or press Enter to roll"]
