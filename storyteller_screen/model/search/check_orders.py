"""Typed lines that roll what is on a sheet: "mira stealth vs 15", "mira stealth = 3 4", "party perception"."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import structs

from storyteller_screen import dice
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.characters import checks
from storyteller_screen.model.journal import rolling
from storyteller_screen.model.search.orders import Order, cuts
from storyteller_screen.model.search.targets import MOST_NAMED, THE_PARTY, Cast, Group, games_of, names_of
from storyteller_screen.model.text.spelling import abbreviates, is_called
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rolls import Roll, read_throws
from storyteller_screen.rules.words import percent

_CHECK = r"(?i)(?P<words>.+?)(?: (?:vs|dc|tn) ?(?P<target>\d{1,6}))?(?: ?=(?P<faces>[\d ,]*))?"
_MOST_CHECKS = 4  # for one group; another letter narrows them


def check_orders(campaign: Campaign, cast: Cast, line: str) -> Iterator[Order]:
    found = re.fullmatch(_CHECK, line)
    if not found or re.search(r" -|\+|-\d", found["words"]):
        return
    target = int(found["target"]) if found["target"] else None

    @cache
    def titles(id_: str, rulebook: str) -> list[str]:
        return [roll.title for roll in checks.checks_of(campaign, campaign.need(Character, id_), rulebook)]

    def meant(typed: str, sources: Group, rulebook: str) -> list[str]:
        return _begun_by(typed, (name for each in sources[:MOST_NAMED] for name in titles(each.id, rulebook)))

    def untrained(typed: str) -> list[str]:
        """A check that only the heroes have, or only the book, where the game allows that."""
        game = campaign.playing
        listed = meant(typed, cast.heroes, game.id) if game.check_named else []
        return listed or _begun_by(typed, checks.untrained_names(game))

    for who, what in cuts(found["words"]):
        for group in cast.meant_by(who) if not what[0].isdigit() else ():
            alone = len(group) == 1 and who.lower() not in THE_PARTY
            for game in games_of(campaign, group):
                if names := meant(what, group, game.id) or (untrained(what) if game is campaign.playing else []):
                    yield from (_check(campaign, group, game.id, name, target, found["faces"], alone) for name in names)
                    break


def _begun_by(typed: str, names: Iterable[str]) -> list[str]:
    begun = [name for name in dict.fromkeys(names) if abbreviates(typed, name)]
    return sorted(begun, key=lambda name: not is_called(typed, name))[:_MOST_CHECKS]


def _check(
    campaign: Campaign, group: Group, rulebook: str, name: str, target: int | None, faces: str | None, alone: bool
) -> Order:
    """Checks by several at once, or by the party however small, are secret."""

    def rolls(among: Group) -> list[Roll]:
        asked = filter(None, (checks.check_named(campaign, each, rulebook, name) for each in among))
        return [structs.replace(roll, target=target, public=roll.public and alone) for roll in asked]

    def carry_out() -> None:
        with campaign.change(f"{name} roll" if alone else f"secret {name} check"):
            if faces is None:
                for roll in rolls(group):
                    rolling.make_roll(campaign, rulebook, roll)
            else:
                for thrown in read_throws(rolls(group), faces):
                    rolling.record_roll(campaign, rulebook, thrown)

    try:
        details = tuple(map(_described, rolls(group[:MOST_NAMED])))
        if faces is not None:
            details = tuple(f"{each.roll.who}: {each.working}" for each in read_throws(rolls(group), faces))
    except (Refusal, dice.DiceError) as refusal:
        return Order("check", str(refusal), rulebook=rulebook)
    against = "" if target is None else f" against {target}"
    says = (
        f"{'Roll' if faces is None else 'Record'} {name} for {names_of(group)}{against}{'' if alone else ', in secret'}"
    )
    return Order("check", says, details, carry_out, rulebook=rulebook)


def _described(roll: Roll) -> str:
    chance = "" if roll.target is None else f" · {percent(roll.chance())}"
    parts = (roll.notation, *(str(each) for each in roll.modifiers if each.matters))
    return f"{roll.who}: {', '.join(parts)}{chance}"
