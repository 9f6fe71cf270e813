"""Typed lines that name characters: "bandit 2 -7", "oren shaken 2 rounds", "oren -shaken", "party perception"."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import structs

from storyteller_screen import dice
from storyteller_screen.model import afflictions, characters, checks, journal
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.orders import Order, seconds_in
from storyteller_screen.model.records import Character, Ending
from storyteller_screen.model.targets import Cast, Group, abbreviates, is_called
from storyteller_screen.model.views import sheet_of
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.reference import condition_entry
from storyteller_screen.rules.rolls import Roll, read_throws
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.sheets import Stat
from storyteller_screen.rules.words import count, listed, number, percent, span

_MOST_WORDS = 16
_MOST_NAMED = 6  # in one sentence, or one by one under it
_AMOUNT = r"(?i)(?P<before>.+?) ?(?P<sign>[-+]) ?(?P<amount>\d{0,3}d\d{1,4}(?:[-+]\d{1,4})?|\d{1,9})(?P<after> \D+)?"
_CHECK = r"(?i)(?P<words>.+?)(?: (?:vs|dc|tn) ?(?P<target>\d{1,6}))?(?: ?=(?P<faces>[\d ,]*))?"

_Lasting = tuple[str, Callable[[], Ending | None]]  # in words, and as it will be when the order is carried out


def character_orders(campaign: Campaign, line: str) -> Iterator[Order]:
    line = line.replace("−", "-").replace("–", "-")
    if line.count(" ") < _MOST_WORDS and re.search(r".[-+ ]", line):
        cast = Cast(campaign)
        for read in (_amounts, _cures, _conditions, _checks):
            yield from read(campaign, cast, line)


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut it in two between words, with the longest first part first."""
    words = text.split()
    return ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words) - 1, 0, -1))


def _names(group: Group) -> str:
    names = [each.name for each in group]
    return listed(names if len(names) <= _MOST_NAMED else [*names[:3], f"{len(names) - 3} others"])


def _games(campaign: Campaign, group: Group) -> list[Rulebook]:
    """The one being played, then those in which someone of the group has a sheet."""
    playing = campaign.playing
    return [playing, *(b for b in campaign.shown if b is not playing and any(b.id in each.sheets for each in group))]


def _amounts(campaign: Campaign, cast: Cast, line: str) -> Iterator[Order]:
    if not (found := re.fullmatch(_AMOUNT, line)):
        return
    before, after = found["before"], (found["after"] or "").strip()
    for who, what in [(before, after)] if after else [(before, ""), *_cuts(before)]:
        groups = cast.meant_by(who)
        for group in groups:
            for rulebook, stat in _stats(campaign, group, what):
                yield _amount(campaign, group, rulebook.id, stat, found["sign"] == "+", found["amount"])
        if groups:
            return


def _stats(campaign: Campaign, group: Group, typed: str) -> list[tuple[Rulebook, Stat]]:
    if not typed:
        return [(campaign.playing, pool) for pool in characters.pools(campaign.playing)[:1]]
    found = [
        (rulebook, stat)
        for rulebook in _games(campaign, group)
        for stat in rulebook.stats
        if stat.kind in ("pool", "number") and (abbreviates(typed, stat.label) or is_called(typed, stat.key))
    ]
    return sorted(found, key=lambda each: (not is_called(typed, each[1].label), each[1].kind != "pool"))


def _amount(campaign: Campaign, group: Group, rulebook: str, stat: Stat, gain: bool, amount: str) -> Order:
    def carry_out() -> None:
        with campaign.change(f"{'+' if gain else '−'}{amount} {stat.label} for {_names(group)}"):
            by = int(amount) if amount.isdigit() else max(0, journal.roll_dice(campaign, amount).total)
            for each in group:
                characters.adjust(campaign, each.id, rulebook, stat.key, by if gain else -by)

    def stands(character: Character) -> str:
        sheet = sheet_of(campaign, character, rulebook)
        of = f" of {number(sheet.number(stat.cap))}" if stat.kind == "pool" else ""
        return f"{character.name} now has {number(sheet.number(stat.key))}{of}."

    says = f"Give {_names(group)} {amount} {stat.label}" if gain else f"Take {amount} {stat.label} off {_names(group)}"
    details = tuple(map(stands, group[:_MOST_NAMED]))
    return Order("gain" if gain else "loss", says, details, carry_out, rulebook=rulebook)


def _cures(campaign: Campaign, cast: Cast, line: str) -> Iterator[Order]:
    if not (found := re.fullmatch(r"(.+?) (?:- ?|not )(\D+)", line, re.IGNORECASE)):
        return
    for group in cast.meant_by(found[1]):
        held = {(a.rulebook, a.condition): afflictions.definition(campaign, a) for c in group for a in c.afflictions}
        meant = [(rulebook, each) for (rulebook, _), each in held.items() if abbreviates(found[2], each.name)]
        for rulebook, condition in meant:
            yield _cure(campaign, group, rulebook, condition)


def _cure(campaign: Campaign, group: Group, rulebook: str, condition: Condition) -> Order:
    key = (rulebook, condition.id)
    group = tuple(each for each in group if any((a.rulebook, a.condition) == key for a in each.afflictions))

    def carry_out() -> None:
        with campaign.change(f"ending {condition.name} on {_names(group)}"):
            for each in group:
                afflictions.cure(campaign, each.id, *key)

    says, entry = f"End {condition.name} on {_names(group)}", condition_entry(rulebook, condition).id
    return Order("condition", says, (), carry_out, rulebook=rulebook, entry=entry)


def _conditions(campaign: Campaign, cast: Cast, line: str) -> Iterator[Order]:
    """The name may stand before the condition or after it."""
    if re.search(r"(?:^| )(?:[-+]|not )", line, re.IGNORECASE):
        return
    known = [(book, each) for book in campaign.shown for each in campaign.house(book.id).conditions.values()]
    usual: _Lasting = ("", lambda: None)
    timed = [(rest, lasting) for rest, tail in _cuts(line) if (lasting := _lasting(campaign, tail))]
    for rest, lasting in [(line, usual), *timed]:
        for left, right in _cuts(rest):
            for who, what in ((left, right), (right, left)):
                meant = [(book, each) for book, each in known if abbreviates(what, each.name)]
                for group in cast.meant_by(who) if meant else ():
                    for book, condition in _likeliest_first(_games(campaign, group), meant, what):
                        yield _condition(campaign, group, book.id, condition, lasting)


def _likeliest_first(
    games: Sequence[Rulebook], meant: Sequence[tuple[Rulebook, Condition]], typed: str
) -> list[tuple[Rulebook, Condition]]:
    return sorted(meant, key=lambda each: (not is_called(typed, each[1].name), [*games, each[0]].index(each[0])))


def _lasting(campaign: Campaign, text: str) -> _Lasting | None:
    text = text.lower().removeprefix("for ")
    if text in ("scene", "this scene", "the scene"):
        return " for this scene", lambda: afflictions.WITH_SCENE
    if (found := re.fullmatch(r"([1-9][0-9]{0,3}) ?(r[a-z]*)", text)) and "rounds".startswith(found[2]):
        return f" for {count(int(found[1]), 'round')}", partial(afflictions.after_rounds, campaign, int(found[1]))
    if seconds := seconds_in(text):
        return f" for {span(seconds)}", partial(afflictions.after_time, campaign, seconds)
    return None


def _condition(campaign: Campaign, group: Group, rulebook: str, condition: Condition, lasting: _Lasting) -> Order:
    how_long, ending = lasting

    def carry_out() -> None:
        afflictions.afflict(campaign, [each.id for each in group], rulebook, condition.id, ending())

    how_long = how_long or (f" for {count(condition.rounds, 'round')}" if condition.rounds else "")
    says, entry = f"Make {_names(group)} {condition.name}{how_long}", condition_entry(rulebook, condition).id
    return Order("condition", says, (), carry_out, rulebook=rulebook, entry=entry)


def _checks(campaign: Campaign, cast: Cast, line: str) -> Iterator[Order]:
    found = re.fullmatch(_CHECK, line)
    if not found or re.search(r" [-+]|\+|-\d", found["words"]):
        return
    target = int(found["target"]) if found["target"] else None
    for who, what in _cuts(found["words"]):
        for group in cast.meant_by(who) if not what[0].isdigit() else ():
            for rulebook in _games(campaign, group):
                for name in _check_names(campaign, (*group, *cast.heroes), rulebook.id, what):
                    rolls = [checks.check_named(campaign, each, rulebook.id, name) for each in group[:_MOST_NAMED]]
                    if any(rolls):
                        yield _check(campaign, group, rulebook.id, name, target, found["faces"])


def _check_names(campaign: Campaign, sources: Group, rulebook: str, typed: str) -> list[str]:
    """A check that a companion has can be tried untrained."""
    few = {each.id: each for each in sources[: 2 * _MOST_NAMED]}.values()
    names = dict.fromkeys(roll.title for each in few for roll in checks.checks_of(campaign, each, rulebook))
    return sorted((name for name in names if abbreviates(typed, name)), key=lambda name: not is_called(typed, name))


def _check(campaign: Campaign, group: Group, rulebook: str, name: str, target: int | None, faces: str | None) -> Order:
    """Checks by several at once are secret."""
    alone = len(group) == 1

    def rolls(among: Group) -> list[Roll]:
        asked = filter(None, (checks.check_named(campaign, each, rulebook, name) for each in among))
        return [structs.replace(roll, target=target, public=roll.public and alone) for roll in asked]

    def carry_out() -> None:
        with campaign.change(f"{name} roll" if alone else f"secret {name} check"):
            asked = rolls(group)
            for thrown in read_throws(asked, faces) if faces is not None else ():
                journal.write_throw(campaign, rulebook, thrown)
            for roll in asked if faces is None else ():
                journal.make_roll(campaign, rulebook, roll)

    try:
        details = tuple(map(_described, rolls(group[:_MOST_NAMED])))
        if faces is not None:
            details = tuple(f"{each.roll.who}: {each.working}" for each in read_throws(rolls(group), faces))
    except (Refusal, dice.DiceError) as refusal:
        return Order("check", str(refusal), rulebook=rulebook)
    against = "" if target is None else f" against {target}"
    says = (
        f"{'Roll' if faces is None else 'Record'} {name} for {_names(group)}{against}{'' if alone else ', in secret'}"
    )
    return Order("check", says, details, carry_out, rulebook=rulebook)


def _described(roll: Roll) -> str:
    chance = "" if roll.target is None else f" · {percent(roll.chance())}"
    return f"{roll.who}: {', '.join([roll.dice, *map(str, roll.modifiers)])}{chance}"
