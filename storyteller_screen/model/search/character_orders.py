"""Typed lines that name characters: "bandit 2 -7", "oren shaken 2 rounds", "oren -shaken"."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import sheet_of
from storyteller_screen.model.campaign.records import Character, Ending
from storyteller_screen.model.characters import conditions, pools
from storyteller_screen.model.characters.pools import Gauge
from storyteller_screen.model.journal import rolling
from storyteller_screen.model.search.check_orders import check_orders
from storyteller_screen.model.search.fight_orders import attack_orders, ruling_orders
from storyteller_screen.model.search.orders import Order, cuts, seconds_in
from storyteller_screen.model.search.procedure_orders import procedure_orders, way_orders
from storyteller_screen.model.search.targets import MOST_NAMED, Cast, Group, games_of, names_of
from storyteller_screen.model.text.spelling import abbreviates, is_called
from storyteller_screen.model.time import events
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.reference import condition_entry
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.time.game_time import span
from storyteller_screen.rules.words import count

_MOST_WORDS = 16
_AMOUNT = r"(?i)(?P<before>.+?) ?(?P<sign>[-+]) ?(?P<amount>\d{0,3}d\d{1,4}(?:[-+]\d{1,4})?|\d{1,9})(?P<after> \D+)?"

_Lasting = tuple[str, Callable[[], Ending | None]]  # in words, and as it will be when the order is carried out


def character_orders(campaign: Campaign, line: str, selected: Sequence[str] = ()) -> Iterator[Order]:
    line = line.replace("−", "-").replace("–", "-")
    yield from way_orders(campaign, line)
    if line.count(" ") < _MOST_WORDS and re.search(r".[-+ ]", line):
        cast = Cast(campaign, selected)
        outright, likely = partial(procedure_orders, outright=True), partial(procedure_orders, outright=False)
        for read in (attack_orders, _amounts, _cures, ruling_orders, outright, _conditions):
            yield from read(campaign, cast, line)
        guesses = (*check_orders(campaign, cast, line), *likely(campaign, cast, line))
        yield from sorted(guesses, key=lambda order: order.rulebook != campaign.playing.id)


def _amounts(campaign: Campaign, cast: Cast, line: str) -> Iterator[Order]:
    if not (found := re.fullmatch(_AMOUNT, line)):
        return
    before, after = found["before"], (found["after"] or "").strip()
    for who, what in [(before, after)] if after else [(before, ""), *cuts(before)]:
        groups = cast.meant_by(who)
        for group in groups:
            for rulebook, gauge in _gauges(campaign, group, what):
                yield _amount(campaign, group, rulebook, gauge, found["sign"] == "+", found["amount"])
        if groups:
            return


def _gauges(campaign: Campaign, group: Group, typed: str) -> list[tuple[str, Gauge]]:
    """Each with its rulebook. Those that the lists show come before the rest of the sheet."""
    playing = campaign.playing.id
    if not typed:
        return [(playing, gauge) for gauge in pools.gauges_of(campaign, group[0])[:1] if gauge.key]
    counters = [("", counter) for counter in {c.label: c for each in group for c in pools.counters_of(each)}.values()]
    first: list[tuple[str, Gauge]] = []
    others: list[tuple[str, Gauge]] = []
    for game in games_of(campaign, group):
        sheet = sheet_of(campaign, group[0], game.id)
        for stat in (each for each in game.stats if each.kind in ("pool", "number")):
            watched = stat.kind == "pool" or stat.gauge != "never"
            (first if watched else others).append((game.id, pools.gauge_for(stat, sheet)))
    known = [*first, *counters, *others]
    meant = pools.meant_by(typed, [gauge for _, gauge in known])
    return [(rulebook, gauge) for rulebook, gauge in known if gauge in meant]


def _amount(campaign: Campaign, group: Group, rulebook: str, gauge: Gauge, gain: bool, amount: str) -> Order:
    """Those of the group who lack the counter are left out."""

    def held_by(character: Character) -> Gauge | None:
        if not gauge.key:
            return next((each for each in pools.counters_of(character) if each.label == gauge.label), None)
        sheet = sheet_of(campaign, character, rulebook)
        return pools.gauge_for(sheet.stats[gauge.key], sheet)

    holders = group if gauge.key else tuple(filter(held_by, group))
    names, label = names_of(holders), gauge.label

    def carry_out() -> None:
        with campaign.change(f"{'+' if gain else '−'}{amount} {label} for {names}"):
            by = int(amount) if amount.isdigit() else max(0, rolling.roll_dice(campaign, amount).total)
            for each in holders:
                if held := held_by(campaign.need(Character, each.id)):
                    pools.adjust(campaign, each.id, rulebook, held, by if gain else -by)

    says = f"Give {names} {amount} {label}" if gain else f"Take {amount} {label} off {names}"
    details = tuple(f"{each.name} now has {held.figures}." for each in holders[:MOST_NAMED] if (held := held_by(each)))
    return Order("gain" if gain else "loss", says, details, carry_out, rulebook=rulebook)


def _cures(campaign: Campaign, cast: Cast, line: str) -> Iterator[Order]:
    if not (found := re.fullmatch(r"(.+?) (?:- ?|not )(\D+)", line, re.IGNORECASE)):
        return
    for group in cast.meant_by(found[1]):
        held = {(a.rulebook, a.condition): conditions.definition(campaign, a) for c in group for a in c.afflictions}
        meant = [(rulebook, each) for (rulebook, _), each in held.items() if abbreviates(found[2], each.name)]
        for rulebook, condition in meant:
            yield _cure(campaign, group, rulebook, condition)


def _cure(campaign: Campaign, group: Group, rulebook: str, condition: Condition) -> Order:
    key = (rulebook, condition.id)
    group = tuple(each for each in group if any((a.rulebook, a.condition) == key for a in each.afflictions))

    def carry_out() -> None:
        with campaign.change(f"ending {condition.name} on {names_of(group)}"):
            for each in group:
                conditions.cure(campaign, each.id, *key)

    says, entry = f"End {condition.name} on {names_of(group)}", condition_entry(rulebook, condition).id
    return Order("condition", says, (), carry_out, rulebook=rulebook, entry=entry)


def _conditions(campaign: Campaign, cast: Cast, line: str) -> Iterator[Order]:
    """The name may stand before the condition or after it."""
    if re.search(r"(?:^| )(?:[-+]|not )", line, re.IGNORECASE):
        return
    known = [(book, each) for book in campaign.shown for each in campaign.house(book.id).conditions.values()]
    usual: _Lasting = ("", lambda: None)
    timed = [(rest, lasting) for rest, tail in cuts(line) if (lasting := _lasting(campaign, tail))]
    for rest, lasting in [(line, usual), *timed]:
        for left, right in cuts(rest):
            for who, what in ((left, right), (right, left)):
                meant = [(book, each) for book, each in known if abbreviates(what, each.name)]
                for group in cast.meant_by(who) if meant else ():
                    for book, condition in _likeliest_first(games_of(campaign, group), meant, what):
                        yield _condition(campaign, group, book.id, condition, lasting)


def _likeliest_first(
    games: Sequence[Rulebook], meant: Sequence[tuple[Rulebook, Condition]], typed: str
) -> list[tuple[Rulebook, Condition]]:
    return sorted(meant, key=lambda each: (not is_called(typed, each[1].name), [*games, each[0]].index(each[0])))


def _lasting(campaign: Campaign, text: str) -> _Lasting | None:
    text = text.lower().removeprefix("for ")
    if text in ("scene", "this scene", "the scene"):
        return " for this scene", lambda: conditions.WITH_SCENE
    if (found := re.fullmatch(r"([1-9][0-9]{0,3}) ?(r[a-z]*)", text)) and "rounds".startswith(found[2]):
        return f" for {count(int(found[1]), 'round')}", partial(conditions.after_rounds, campaign, int(found[1]))
    if seconds := seconds_in(text):
        return f" for {span(seconds)}", partial(conditions.after_time, campaign, seconds)
    if text.startswith("until "):
        with suppress(Refusal):
            due = events.read_due(campaign, text.removeprefix("until "))
            ending = partial(conditions.after_time, campaign, due - campaign.clock.seconds)
            return f" until {events.due_in_words(campaign, due)}", ending
    return None


def _condition(campaign: Campaign, group: Group, rulebook: str, condition: Condition, lasting: _Lasting) -> Order:
    how_long, ending = lasting

    def carry_out() -> None:
        conditions.afflict(campaign, [each.id for each in group], rulebook, condition.id, ending())

    how_long = how_long or (f" for {count(condition.rounds, 'round')}" if condition.rounds else "")
    says, entry = f"Make {names_of(group)} {condition.name}{how_long}", condition_entry(rulebook, condition).id
    return Order("condition", says, (), carry_out, rulebook=rulebook, entry=entry)
