"""Who rolls their own dice, and whether a number that they call is their total."""

import re
from collections.abc import Sequence

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Character, OwnDice
from storyteller_screen.model.encounter.blows import is_blow
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules.rolls import Roll, runs_together


def own_dice(character: Character | None) -> OwnDice:
    """At first, heroes call their totals and foes are rolled for."""
    if character is None:
        return "rolled"
    return character.own_dice or ("totals" if character.kind == "hero" else "rolled")


def set_own_dice(campaign: Campaign, id_: str, how: OwnDice) -> None:
    character = campaign.need(Character, id_)
    with campaign.change(f"how {character.name} rolls"):
        campaign.put(character, own_dice=how)


def calls_totals(campaign: Campaign, roll: Roll) -> bool:
    return own_dice(campaign.get(Character, roll.who.id)) == "totals"


def totals_in(campaign: Campaign, now: RunView, rolls: Sequence[Roll]) -> list[bool]:
    """For a wizard. Outside an attack, a hero who has not been set either way still calls the dice."""
    attacking = is_blow(campaign, now.procedure)
    people = [campaign.get(Character, roll.who.id) for roll in rolls]
    return [bool(each and (attacking or each.own_dice) and own_dice(each) == "totals") for each in people]


def as_called(campaign: Campaign, roll: Roll, typed: str) -> str:
    return as_total(roll, typed) if calls_totals(campaign, roll) else typed


def as_total(roll: Roll, typed: str) -> str:
    """One number is the total. Several are always the dice, even if they are run together."""
    typed = typed.strip()
    return f"={typed}" if re.fullmatch(r"[-−]?[0-9]+", typed) and not runs_together(roll, typed) else typed
