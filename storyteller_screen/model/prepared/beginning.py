"""Bringing prepared foes, or those that a table gave, into the encounter."""

import re
from collections.abc import Iterator, Sequence

from storyteller_screen import dice
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import combatants, heroes
from storyteller_screen.model.campaign.own_tables import MENTION
from storyteller_screen.model.campaign.records import Character, PreparedEncounter, PreparedFoe
from storyteller_screen.model.encounter import casualties, encounter, foes, turn_order
from storyteller_screen.model.journal import journal, rolling
from storyteller_screen.model.library import mentions
from storyteller_screen.model.prepared import foe_list
from storyteller_screen.rules.errors import Refusal

_COUNTED = re.compile(rf"(?:(?<![\d.,])(-?\d{{1,6}}) ?[x×]? ?)?{MENTION.pattern}(?i:\w*( \(?hidden\b)?)")


def under_way(campaign: Campaign) -> list[PreparedEncounter]:
    """Those that the present fight is made of, each as often as it was brought in."""
    return [found for id_ in campaign.encounter.prepared if (found := campaign.get(PreparedEncounter, id_))]


def verb(campaign: Campaign) -> str:
    return "Reinforce" if campaign.encounter.round else "Begin"


def begin(campaign: Campaign, id_: str) -> None:
    """In a fight that has begun, its foes are reinforcements."""
    prepared = campaign.need(PreparedEncounter, id_)
    with campaign.change(f"{'adding' if campaign.encounter.round else 'beginning'} {prepared.name}"):
        bring_in(campaign, prepared.foes, prepared.name)
        if campaign.encounter.combatants:
            campaign.put(campaign.encounter, prepared=(*campaign.encounter.prepared, id_))


def bring_in(campaign: Campaign, listed: Sequence[PreparedFoe], name: str = "") -> None:
    """The party joins a fight that has not begun. Its first round waits, for initiative and surprise."""
    if not listed:
        raise Refusal("It has no foes yet. Edit it, and write them down.")
    foe_list.check(listed)
    reinforcing = bool(campaign.encounter.round)
    with campaign.change("adding reinforcements" if reinforcing else "beginning an encounter"):
        if not reinforcing:
            encounter.join(campaign, [hero.id for hero in heroes(campaign) if hero.ruled != "dead"])
        came = []
        for foe in listed:
            if ids := _send(campaign, foe):
                came.append(PreparedFoe(foe.id, str(len(ids)), foe.hidden, foe.name))
            if len(ids) > 1:
                turn_order.toggle_shared_turn(campaign, ids)
        title = ", ".join(filter(None, ("Reinforcements" * reinforcing, name))) or "An encounter"
        journal.write(campaign, f"{title}: {foe_list.as_line(campaign, came) or 'nobody comes'}", alert=True)


def _send(campaign: Campaign, foe: PreparedFoe) -> list[str]:
    """One of a kind comes in person while able to. Any other is a fresh copy."""
    sheet = foe_list.sheet_for(campaign, foe) or Character(name=foe.name or "Foe", kind="template")
    expression = dice.parse(foe.count)
    label = f"{foe.count} # {sheet.name[:40]}, how many"
    count = int(rolling.roll_dice(campaign, label).total if expression.dice else expression.maximum)
    if count < 1:
        return []
    if foe.count == "1":
        sheet = _lone_copy(campaign, sheet) or sheet
    if sheet.kind == "foe" and foe.count == "1" and not casualties.out(campaign, sheet):
        if sheet in combatants(campaign):
            return []
        return [each.id for each in foes.send_in(campaign, [sheet.id], hidden=foe.hidden)]
    return [each.id for each in foes.summon(campaign, sheet, count, hidden=foe.hidden)]


def _lone_copy(campaign: Campaign, kept: Character) -> Character | None:
    """The unnumbered copy of a kept foe, if it waits in Foes and can fight."""
    copies = (each for each in foes.in_reserve(campaign) if each.copy_of and each.name == kept.name)
    return next((each for each in copies if kept.kind == "template" and not casualties.out(campaign, each)), None)


def foes_named_in(campaign: Campaign, result: str) -> list[PreparedFoe]:
    """In a table's result, whose dice have been rolled: "5 [[Bandit]] and a [[Wolf]]"."""
    return [
        PreparedFoe(foe.id, str(min(int(count or 1), foes.MOST_AT_ONCE)), bool(hidden), foe.name)
        for count, inside, hidden in _COUNTED.findall(result)
        if int(count or 1) > 0 and (foe := foe_list.called(campaign, mentions.read(campaign, inside).name))
    ][: foe_list.MOST_KINDS]


def offers_in(campaign: Campaign, result: str) -> Iterator[tuple[str, str]]:
    """The words and the link for each fight that a table's result names."""
    if named := foes_named_in(campaign, result):
        yield foe_list.as_line(campaign, named), "fight:" + ",".join(f"{e.count}/{e.id}/{e.hidden:d}" for e in named)
    for inside in dict.fromkeys(MENTION.findall(result)):
        for found in mentions.read(campaign, inside).found:
            if found.link.startswith("prepared:"):
                yield found.name, f"begin:{found.link.partition(':')[2]}"


def foes_in_link(campaign: Campaign, target: str) -> list[PreparedFoe]:
    """What follows "fight:"."""
    found = re.findall(r"(\d+)/([^/,]+)/([01])", target)
    return [PreparedFoe(id_, count, hidden == "1", campaign.need(Character, id_).name) for count, id_, hidden in found]
