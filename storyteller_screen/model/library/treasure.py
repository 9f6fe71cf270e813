"""The party's treasure: what it holds in common, what each hero carries, and what has been found but not yet taken."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from storyteller_screen import dice
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.own_tables import MENTION
from storyteller_screen.model.campaign.records import Character, StoredTable, Treasure
from storyteller_screen.model.journal import journal, rolling
from storyteller_screen.model.library import tables
from storyteller_screen.model.library.amounts import amount_then_name, parts_of
from storyteller_screen.model.text.spelling import singular
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import listed, name_key

MOST_AT_ONCE = 100
_AFTER_THE_NOUN = r"(?i)( (?:of|for|from|with|in|on|to|against|worth|[(+]\S*)(?: |$))"


def held_by(campaign: Campaign, holder: str = "") -> list[Treasure]:
    return [each for each in campaign.all(Treasure) if each.holder == holder and not each.offered]


def on_offer(campaign: Campaign) -> list[Treasure]:
    return [each for each in campaign.all(Treasure) if each.offered]


def in_words(item: Treasure) -> str:
    return item.name if item.amount == 1 else f"{item.amount:,} {item.name}"


def _forms(name: str) -> list[str]:
    """A potion goes with potions."""
    return [name_key(name), _one_of(name_key(name)), name_key(name).removesuffix("s")]


def _one_of(name: str) -> str:
    """Healing potions become a healing potion, and pairs of boots a pair of boots."""
    things, *rest = re.split(_AFTER_THE_NOUN, name, maxsplit=1)
    return singular(things) + "".join(rest)


def is_same(one: str, other: str) -> bool:
    return not set(_forms(one)).isdisjoint(_forms(other))


def read(text: str) -> list[tuple[str, str]]:
    """Each amount, which may be dice, and what it is of."""
    parts = parts_of(text)
    if len(parts) > MOST_AT_ONCE:
        raise Refusal(f"Write up to {MOST_AT_ONCE} things at a time.")
    things = [amount_then_name(part) for part in parts]
    if nothing := [name for amount, name in things if dice.parse(amount).maximum < 1]:
        raise Refusal(f"The amount of {nothing[0][:40]} must be at least 1.")
    return things


def _rolled(campaign: Campaign, amount: str, name: str) -> Treasure:
    """A name in double brackets that is a table's stands for a roll on it."""
    called = MENTION.fullmatch(name)
    for stored in campaign.all(StoredTable) if called and amount == "1" else ():
        if called and stored.table.die and name_key(stored.table.name) == name_key(called[1]):
            amount, name = amount_then_name(tables.roll(campaign, stored.id).results[0].text.rstrip(". ") or "nothing")
    name, expression = MENTION.sub(r"\1", name), dice.parse(amount)
    total = rolling.roll_dice(campaign, f"{amount} # {name[:40]}").total if expression.dice else expression.maximum
    return Treasure(id=campaign.new_id(), name=name, amount=int(total))


def pile_up(campaign: Campaign, items: Sequence[Treasure], holder: str = "") -> None:
    """Things that are not in the campaign join their like. Call it inside a change."""
    piles = {form: each.id for each in held_by(campaign, holder) for form in _forms(each.name)}
    for item in items:
        if like := next((campaign.need(Treasure, piles[form]) for form in _forms(item.name) if form in piles), None):
            name = item.name if like.amount == 1 < item.amount else like.name
            campaign.put(like, amount=like.amount + item.amount, name=name)
        else:
            campaign.put(item, holder=holder, offered=False)
            piles |= dict.fromkeys(_forms(item.name), item.id)


def _gain(campaign: Campaign, items: Sequence[Treasure]) -> None:
    pile_up(campaign, items)
    gained = listed([in_words(item) for item in items]) if items else "nothing"
    journal.write(campaign, f"The party gains {gained}", "change", alert=True)


def add(campaign: Campaign, text: str) -> None:
    """Dice are rolled now, and the amount stands."""
    if not (things := read(text)):
        raise Refusal("Write what was found, such as “3d6 silver, a rope”.")
    with campaign.change("adding treasure"):
        _gain(campaign, [item for thing in things if (item := _rolled(campaign, *thing)).amount > 0])


def offer(campaign: Campaign, lines: Sequence[str]) -> None:
    """Call it inside a change. What cannot be rolled is offered as it was written, so that play goes on."""
    found = []
    for part in parts_of("\n".join(lines)):
        try:
            found.append(_rolled(campaign, *amount_then_name(part)))
        except (Refusal, dice.DiceError):
            found.append(Treasure(id=campaign.new_id(), name=part))
    if offered := [campaign.put(item, offered=True) for item in found if item.amount > 0]:
        journal.write(campaign, f"Loot: {listed([in_words(item) for item in offered])}")


def take(campaign: Campaign, ids: Sequence[str], leaving: Sequence[str] = ()) -> None:
    """Of what is on offer."""
    taken = [each for each in on_offer(campaign) if each.id in ids]
    with campaign.change("taking the loot" if taken else "leaving the loot"):
        for item in on_offer(campaign):
            if item in taken or item.id in leaving:
                campaign.remove(item)
        if taken:
            _gain(campaign, taken)


def _take_out(campaign: Campaign, item: Treasure, amount: int | None) -> Treasure:
    if amount is not None and not 1 <= amount <= item.amount:
        raise Refusal(f"{holder_of(campaign, item)} has {item.amount:,} {item.name}. Give an amount from 1 to that.")
    if amount is None or amount == item.amount:
        campaign.remove(item)
        return item
    campaign.put(_with_amount(item, item.amount - amount))
    return replace(_with_amount(item, amount), id=campaign.new_id())


def _with_amount(item: Treasure, amount: int) -> Treasure:
    return replace(item, amount=amount, name=_one_of(item.name) if amount == 1 else item.name)


def holder_of(campaign: Campaign, item: Treasure) -> str:
    return holder.name if (holder := campaign.get(Character, item.holder)) else "The party"


def move(campaign: Campaign, id_: str, holder: str, amount: int | None = None) -> None:
    """To a hero or, with no holder, back to the party. Without an amount, all of it."""
    item = campaign.need(Treasure, id_)
    name = campaign.need(Character, holder).name if holder else "the party"
    with campaign.change(f"giving {item.name} to {name}"):
        moved = _take_out(campaign, item, amount)
        pile_up(campaign, [moved], holder)
        journal.write(campaign, f"{holder_of(campaign, item)} gives {in_words(moved)} to {name}", "change", alert=True)


def spend(campaign: Campaign, id_: str, amount: int | None = None) -> None:
    """It is spent, used up or lost. Without an amount, all of it."""
    item = campaign.need(Treasure, id_)
    with campaign.change(f"spending {item.name}"):
        spent = _take_out(campaign, item, amount)
        journal.write(campaign, f"{holder_of(campaign, item)} parts with {in_words(spent)}", "change", alert=True)


def rewrite(campaign: Campaign, id_: str, text: str) -> None:
    """Its amount and its name."""
    item, (amount, name) = campaign.need(Treasure, id_), amount_then_name(" ".join(text.split()))
    with campaign.change(f"changing {item.name}"):
        if not name or (new := _rolled(campaign, amount, name)).amount < 1:
            raise Refusal("Write an amount of at least 1 and a name, such as “40 silver”.")
        campaign.put(item, name=new.name, amount=new.amount)


def return_all(campaign: Campaign, holder: str) -> None:
    """What a hero who is deleted was carrying goes back to the party."""
    for item in held_by(campaign, holder):
        move(campaign, item.id, "")
