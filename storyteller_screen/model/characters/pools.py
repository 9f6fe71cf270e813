"""The pools and counters that the table watches, and changes to them typed as "-7" or "-2 sta"."""

import re
from collections.abc import Sequence

from msgspec import Struct, structs

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import sheet_of
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.journal import journal
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.sheets import Sheet, Stat
from storyteller_screen.rules.words import listed, number, read_number, signed

with on_first_use():
    from storyteller_screen.model.characters import sheet_values
    from storyteller_screen.model.journal import rolling
    from storyteller_screen.model.text.spelling import abbreviates, is_called

_CHANGE = re.compile(r"\s*([-+−–]\s*[0-9]{1,9})(?![0-9.,])\s*(.*)")
_DICE_CHANGE = re.compile(r"\s*([-+−–])\s*([0-9]*[dD][0-9]\S*(?:\s*[-+−]\s*[0-9]\S*)*)\s*(.*)")


class Gauge(Struct, frozen=True):
    """A number on a sheet or, without a key, one of the Storyteller's own counters."""

    label: str
    value: int
    maximum: int | None
    key: str = ""
    short: str = ""
    idle: bool = False  # it has nothing to tell just now

    @property
    def share(self) -> float:
        return self.value / self.maximum if self.maximum else 0

    @property
    def is_low(self) -> bool:
        """It is shown in red."""
        return bool(self.maximum) and self.share <= 1 / 3

    @property
    def short_label(self) -> str:
        """A single word is left whole, unless its rulebook has a short form."""
        words = self.label.split()
        return self.short or ("".join(word[0] for word in words[:3]).upper() if len(words) > 1 else self.label)

    @property
    def figures(self) -> str:
        return number(self.value) + ("" if self.maximum is None else f" of {number(self.maximum)}")

    def __str__(self) -> str:
        return f"{self.label} {self.figures}"


def gauge_for(stat: Stat, sheet: Sheet) -> Gauge:
    value, maximum = sheet.number(stat.key), sheet.number(stat.cap) if stat.kind == "pool" else None
    wanted = value or maximum or (stat.gauge == "heroes" and not sheet.who.foe)
    return Gauge(stat.label, value, maximum, stat.key, stat.short, idle=not wanted)


def counters_of(character: Character) -> list[Gauge]:
    return [Gauge(counter.name, counter.value, counter.maximum) for counter in character.counters]


def gauges_of(campaign: Campaign, character: Character) -> list[Gauge]:
    """In the game being played, pools first. The very first is the one that damage comes off."""
    game = campaign.playing
    sheet = sheet_of(campaign, character, game.id)
    stats = [*sheet_values.pools(game), *(stat for stat in game.stats if stat.gauge != "never")]
    return [*(gauge_for(stat, sheet) for stat in stats), *counters_of(character)]


def meant_by(typed: str, gauges: Sequence[Gauge]) -> list[Gauge]:
    """Those with this very name or, failing that, with this short label, key or beginning."""
    return [gauge for gauge in gauges if is_called(typed, gauge.label)] or [
        gauge
        for gauge in gauges
        if abbreviates(typed, gauge.label) or any(n and is_called(typed, n) for n in (gauge.short_label, gauge.key))
    ]


def gauge_named(campaign: Campaign, character: Character, name: str) -> Gauge:
    """No name means the first."""
    gauges = gauges_of(campaign, character)
    found = meant_by(name, gauges) if name.strip() else gauges[:1]
    # Names that are all signs, such as "★" and "♥", differ only in their exact text.
    found = [gauge for gauge in found if gauge.label == name.strip()] or found
    if not found:
        known = listed([gauge.label for gauge in gauges]) or "no pool or counter"
        raise Refusal(f"{character.name[:60]} has no “{name[:40]}”, only {known}.")
    if len(found) > 1:
        raise Refusal(f"“{name[:40]}” could be {listed([gauge.label for gauge in found], 'or')}. Type more of it.")
    return found[0]


def read_change(text: str) -> tuple[int, str]:
    """The amount, and what there is of a name."""
    if not (typed := _CHANGE.fullmatch(text)):
        raise Refusal("Type a sign and a whole number, such as -7 or +3. Add a name for another pool or a counter.")
    return read_number(typed[1]), typed[2]


def read_dice_change(text: str) -> tuple[int, str, str] | None:
    """Of "-2d8+3 sta": −1, the dice whose whole total it takes off, and the name. None if it has no dice."""
    typed = _DICE_CHANGE.fullmatch(text)
    return (1 if typed[1] == "+" else -1, typed[2], typed[3]) if typed else None


def roll_change(campaign: Campaign, ids: Sequence[str], text: str) -> None:
    """As `change`, but the amount may be dice. They are rolled once for everyone, and never come to less than 0."""
    if not (typed := read_dice_change(text)):
        change(campaign, ids, text)
        return
    sign, notation, name = typed
    with campaign.change(f"{text.strip()[:40]} for {listed([campaign.need(Character, id_).name for id_ in ids])}"):
        change(campaign, ids, f"{sign * max(rolling.roll_dice(campaign, notation).total, 0):+} {name}")


def change(campaign: Campaign, ids: Sequence[str], text: str) -> None:
    """All of them in one step or, if any lacks what is named, none."""
    by, name = read_change(text)
    people = [campaign.need(Character, id_) for id_ in ids]
    if kept := [each.name for each in people if each.kind == "template"]:
        raise Refusal(f"{kept[0]} is kept for reuse. Add it to the encounter first, or edit its sheet.")
    named = [gauge_named(campaign, each, name) for each in people]
    with campaign.change(f"{signed(by)} {named[0].label} for {listed([each.name for each in people])}"):
        for id_, gauge in zip(ids, named, strict=True):
            adjust(campaign, id_, campaign.playing.id, gauge, by)


def step(campaign: Campaign, id_: str, rulebook: str, key: str, label: str, by: int) -> None:
    """A press of − or + on a number of the sheet or, without a key, on the counter of that label."""
    character = campaign.need(Character, id_)
    own = [each for each in counters_of(character) if each.label == label]
    with campaign.change(f"{signed(by)} {label} for {character.name}"):
        for gauge in [Gauge(label, 0, None, key)] if key else own:
            adjust(campaign, id_, rulebook, gauge, by)


def adjust(campaign: Campaign, id_: str, rulebook: str, gauge: Gauge, by: int) -> None:
    """Inside a change, with the gauge as it now stands."""
    if gauge.key:
        sheet_values.adjust(campaign, id_, rulebook, gauge.key, by)
    else:
        _adjust_counter(campaign, campaign.need(Character, id_), gauge, by)


def _adjust_counter(campaign: Campaign, character: Character, gauge: Gauge, by: int) -> None:
    """A counter with a maximum runs from 0 to it. Its line is secret: it may count what the players do not know."""
    largest = sheet_values.LARGEST_NUMBER
    low, high = (-largest, largest) if gauge.maximum is None else (min(0, gauge.value), max(gauge.maximum, gauge.value))
    after = max(low, min(gauge.value + by, high))
    if after != gauge.value:
        counters = [structs.replace(c, value=after) if c.name == gauge.label else c for c in character.counters]
        sheet_values.set_counters(campaign, character.id, counters)
        text = f"{character.name}: {gauge.label} {signed(after - gauge.value)}"
        journal.write(campaign, text, "change", working=f"{number(gauge.value)} → {number(after)}")
