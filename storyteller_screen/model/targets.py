"""Who a few typed letters mean: "mira", "ban 2", "bandits", "party" or "mira, oren"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, product

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.records import Character
from storyteller_screen.model.spelling import singulars
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.words import folded, listed

Group = tuple[Character, ...]
_MOST_READINGS = 8
MOST_NAMED = 6  # in one sentence, or one by one under it
_PART = re.compile(r"\d+|[^\W\d_]+")
_MOST_NAMES = 12


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    """Each word and number with a space before it, so that "Bandit2" is "bandit 2"."""
    return "".join(f" {part}" for part in _PART.findall(folded(name[:200])))


def is_called(typed: str, name: str) -> bool:
    return _plain(typed) == _plain(name)


def abbreviates(typed: str, name: str) -> bool:
    """Each word typed begins a word of the name, in order. A number must be whole: Bandit 1 is not Bandit 12."""
    words, rest = _plain(typed).split(), iter(_plain(name).split())
    return bool(words) and all(any(p == w if w.isdigit() else p.startswith(w) for p in rest) for w in words)


def _among(typed: str, characters: Sequence[Character]) -> list[Character]:
    """A whole name is never taken for the start of another."""
    plain = _plain(typed)
    if not re.search(r"[^\d ]", plain):
        return [each for each in characters if each.name == typed.strip()]
    first = f" {plain.split()[0]}"
    near = [each for each in characters if first in _plain(each.name)]
    whole = [each for each in near if _plain(each.name) == plain]
    return whole or list(islice((each for each in near if abbreviates(typed, each.name)), _MOST_READINGS))


def kept_foes(campaign: Campaign, typed: str) -> list[Character]:
    templates = [each for each in campaign.all(Character) if each.kind == "template"]
    return next(filter(None, (_among(name, templates) for name in (typed, *singulars(typed.lower())))), [])


def names_of(group: Group) -> str:
    names = [each.name for each in group]
    return listed(names if len(names) <= MOST_NAMED else [*names[:3], f"{len(names) - 3} others"])


def games_of(campaign: Campaign, group: Group) -> list[Rulebook]:
    """The one being played, then those in which someone of the group has a sheet."""
    playing = campaign.playing
    return [playing, *(b for b in campaign.shown if b is not playing and any(b.id in each.sheets for each in group))]


class Cast:
    """The characters of one moment, with those in the encounter first."""

    def __init__(self, campaign: Campaign) -> None:
        self._fighting = {combatant.id for combatant in campaign.encounter.combatants}
        acting = [each for each in campaign.all(Character) if each.kind != "template"]
        self._all = sorted(acting, key=lambda each: each.id not in self._fighting)
        self.heroes = tuple(each for each in acting if each.kind == "hero")

    def meant_by(self, typed: str) -> list[Group]:
        """One group for each way to read it."""
        names = [name for name in re.split(r",| and | & ", typed) if name.strip()]
        if not 0 < len(names) <= _MOST_NAMES:
            return []
        if len(names) > 1 and (whole := [each for each in self._all if is_called(typed, each.name)]):
            return [(each,) for each in whole]
        readings = islice(product(*map(self._one_name, names)), _MOST_READINGS)
        return [tuple({each.id: each for group in reading for each in group}.values()) for reading in readings]

    def _one_name(self, typed: str) -> list[Group]:
        plain = _plain(typed)
        singly: list[Group] = [(each,) for each in _among(typed, self._all)]
        group = self._group(plain)
        return [group, *(one for one in singly if one != group)] if group else singly

    def _group(self, plain: str) -> Group:
        """During an encounter, "bandits" and "foes" are only those in it."""
        if plain in (" party", " heroes"):
            return self.heroes
        names = singulars(plain)
        foes = [each for each in self._all if each.kind == "foe"] if names else []
        if plain != " foes":
            foes = [each for each in foes if _plain(each.name).rstrip("0123456789 ") in names]
        return tuple([each for each in foes if each.id in self._fighting] or foes)
