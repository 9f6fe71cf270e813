"""Foes made in a hurry, and brought into the encounter."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import structs

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import sheet_of
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.characters import characters, sheet_values
from storyteller_screen.model.characters.characters import named
from storyteller_screen.model.characters.sheet_edits import read_stat
from storyteller_screen.model.encounter import encounter
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.sheets import Sheet, Value
from storyteller_screen.rules.words import listed


def in_reserve(campaign: Campaign) -> list[Character]:
    """Those kept for reuse, then foes who are not in the encounter."""
    fighting = {combatant.id for combatant in campaign.encounter.combatants}
    waiting = [each for each in campaign.all(Character) if each.kind != "hero" and each.id not in fighting]
    return sorted(waiting, key=lambda each: each.kind != "template")


def make(
    campaign: Campaign, name: str, rulebook: str, typed: Mapping[str, str], count: int, *, hidden: bool, keep: bool
) -> list[Character]:
    """Gives those who joined the encounter. `typed` is text by stat. With a count of 0, the foe is only kept.

    If that one is `hidden`, so are its copies when they come.
    """
    if not (count or keep):
        raise Refusal("Add at least one, or keep it for reuse.")
    with campaign.change(f"adding {name.strip()}"):
        id_ = characters.add(campaign, name, "template").id
        for key, text in typed.items():
            if (value := read_stat(campaign.rulebooks[rulebook].stat[key], text)) is not None:
                sheet_values.set_value(campaign, id_, rulebook, key, value)
        template = campaign.put(campaign.need(Character, id_), hidden=hidden and not count)
        joined = summon(campaign, template, count, hidden=hidden) if count else []
        if not keep:
            campaign.remove(template)
    return joined


def sheet_so_far(campaign: Campaign, rulebook: str, typed: Mapping[str, str]) -> Sheet:
    """The sheet that `make` would give, leaving out whatever cannot be read yet."""
    values: dict[str, Value] = {}
    for key, text in typed.items():
        with suppress(Refusal):
            stat = campaign.rulebooks[rulebook].stat[key]
            if (value := read_stat(stat, text)) is not None:
                sheet_values.check_value(stat, value)
                values[key] = value
    return sheet_of(campaign, Character(name="", kind="foe", sheets={rulebook: values}), rulebook)


def send_in(campaign: Campaign, ids: Sequence[str], count: int = 1, *, hidden: bool = False) -> list[Character]:
    """That many copies of each kept foe, and any other foe in person. One who is hidden stays so."""
    foes = [campaign.need(Character, id_) for id_ in ids]
    if count != 1 and (single := [foe.name for foe in foes if foe.kind != "template"]):
        raise Refusal(f"There is only one {single[0]}. Keep it for reuse to add several.")
    sent = []
    with campaign.change(f"adding {listed([foe.name for foe in foes])}"):
        for foe in foes:
            if foe.kind == "template":
                sent += summon(campaign, foe, count, hidden=hidden)
            else:
                sent.append(campaign.put(foe, hidden=hidden or foe.hidden))
                encounter.join(campaign, [foe.id])
    return sent


MOST_AT_ONCE = 50


def summon(campaign: Campaign, template: Character, count: int = 1, *, hidden: bool = False) -> list[Character]:
    """Copies of a foe, put into the encounter. Each keeps its number for good. A hidden foe's arrive hidden."""
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refusal(f"Add 1 to {MOST_AT_ONCE} foes at a time.")
    if template.kind == "foe":
        template = characters.as_template(campaign, template)
    name, hidden = named(template.name).removesuffix(" 1"), hidden or template.hidden  # "Bandit 1" is the first Bandit
    kin = re.compile(rf"{re.escape(name)}(?: ([0-9]{{1,6}}))?")
    numbers = [int(m[1] or 1) for c in campaign.all(Character) if c.kind == "foe" and (m := kin.fullmatch(c.name))]
    first = max(numbers, default=0) + 1
    names = (
        [named(template.name)] if count == 1 and not numbers else [f"{name} {n}" for n in range(first, first + count)]
    )
    with campaign.change(f"adding {name}" if count == 1 else f"adding {count} × {name}"):
        for lone in campaign.all(Character):
            if first == 2 and (lone.name, lone.kind) == (name, "foe") and lone.copy_of and not lone.seen_number:
                campaign.put(lone, name=f"{name} 1")  # as the players will count it
        copy = structs.replace(template, kind="foe", hidden=hidden, copy_of=template.known_as or name, known_as="")
        ids = [campaign.put(copy, id=campaign.new_id(), name=each).id for each in names]
        encounter.join(campaign, ids)
    return [campaign.need(Character, id_) for id_ in ids]
