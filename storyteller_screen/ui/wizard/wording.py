"""A roll in words: who rolls what, what they need on the dice, and what may be typed."""

from typing import NamedTuple

from storyteller_screen import dice
from storyteller_screen.rules.prompts import AskRoll
from storyteller_screen.rules.rolls import Roll, split_flat
from storyteller_screen.rules.words import number
from storyteller_screen.ui.widgets.text import shortened

_COUNTS = {2: "Two", 3: "Three", 4: "Four", 5: "Five", 6: "Six", 7: "Seven", 8: "Eight", 9: "Nine"}


class Wording(NamedTuple):
    title: str
    detail: str
    hint: str  # for the empty field


def word_roll(prompt: AskRoll, roll: Roll, chance: str, *, total: bool = False) -> Wording:
    """Of a lone roll. With `total`, that is what its roller calls."""
    thrown = dice.parse(roll.notation).dice
    what = "total" if total else "die" if len(thrown) == 1 else "dice" if roll.needs_faces else "dice or their sum"
    how = (roll.hint, "Or press Enter to roll") if roll.hint else (f"Type the {what}, or press Enter to roll",)
    detail = sentences(chance and f"{chance} to pass", prompt.detail, "" if prompt.public else "Secret roll", *how)
    if total:
        return Wording(_call_for(roll), detail, "total")
    if len(thrown) == 1:
        return Wording(_call_for(roll), detail, f"{number(thrown[0][0])}–{thrown[0][-1]}")
    return Wording(_call_for(roll), detail, f"{len(thrown)} dice" if thrown else "no dice")


def word_group(prompt: AskRoll) -> Wording:
    people, thrown = (
        {roll.who.identity for roll in prompt.rolls},
        {split_flat(roll.notation)[0] for roll in prompt.rolls},
    )
    many = _COUNTS.get(len(prompt.rolls), len(prompt.rolls))
    title = f"{many} roll {thrown.pop()}" if len(thrown) == 1 and len(people) == len(prompt.rolls) else f"{many} rolls"
    hints = dict.fromkeys(roll.hint for roll in prompt.rolls)
    how = "An empty line is rolled"
    return Wording(prompt.title or title, sentences(prompt.detail, *hints, how), "")


def sentences(*parts: str) -> str:
    return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)


def _needs(roll: Roll) -> str:
    """What the dice themselves must show."""
    expression = dice.parse(roll.notation)
    if roll.doomed:
        return "fails automatically"
    if roll.target is None:
        return ""
    if roll.least_passing > expression.maximum:
        return "cannot succeed"
    return "cannot fail" if roll.least_passing <= expression.minimum else f"needs {number(roll.needed)}"


def _call_for(roll: Roll) -> str:
    who = f"{shortened(roll.who.name, 30)} rolls" if roll.who.name else "Roll"
    thrown = split_flat(roll.notation)[0]
    return f"{who} {thrown} for {shortened(roll.title, 40)}" + (f" and {need}" if (need := _needs(roll)) else "")


def needed(roll: Roll) -> str:
    """For a column of what the dice must show."""
    if roll.doomed or roll.target is None:
        return "fails" * roll.doomed
    return "any" if roll.least_passing <= dice.parse(roll.notation).minimum else number(roll.needed)
