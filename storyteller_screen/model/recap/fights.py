"""A whole fight in a few sentences."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from storyteller_screen.model.campaign.known import UNSEEN
from storyteller_screen.model.campaign.records import Blow, Fighter, Gist
from storyteller_screen.model.text.spelling import plural
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.words import count, listed

Tells = Callable[[Person, str], bool]  # whether to say that a hero has the condition of that name

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_MOST_KINDS = 5
_OUT = {"fled": ("flees", "flee"), "down": ("falls", "fall"), "dead": ("dies", "die")}


class Fight:
    """It is handed a fight's lines in order. Attacks outside any encounter make one with no rounds."""

    def __init__(self) -> None:
        self.rounds = 0
        self.ended = False
        self._people: dict[str, Fighter] = {}
        self._fell: dict[str, None] = {}
        self._felled_by: dict[str, str] = {}  # a hero's name for each foe, in the order that they fell
        self._attacks: dict[str, dict[str, None]] = {}

    def add(self, gist: Gist) -> None:
        self.rounds, self.ended = max(self.rounds, gist.amount), gist.topic == "fight-end"
        for each in gist.fighters:
            self._see(each)

    def add_blow(self, blow: Blow) -> None:
        seen = {id_: who for id_, who in blow.known.items() if who.name != UNSEEN}
        by = seen.get(blow.by.id)
        for id_, who in seen.items():
            before = self._people.get(id_, Fighter(who))
            self._see(replace(before, out=blow.seen_felled.get(id_, before.out)))
            if who.foe and not before.out and blow.seen_felled.get(id_) and by and not by.foe:
                self._felled_by[id_] = by.name
        targets = (seen[who.id].name if who.id in seen else UNSEEN if who.id else who.name for who in blow.targets)
        source = by.name if by else UNSEEN if blow.by.id or blow.area else blow.by.name
        self._attacks.setdefault(source, {}).update({name: None for name in targets if name != UNSEEN or not blow.area})

    def _see(self, fighter: Fighter) -> None:
        self._people[fighter.who.id] = fighter
        if fighter.out in ("down", "dead"):
            self._fell[fighter.who.id] = None

    def _side(self, foes: bool) -> list[Fighter]:
        return [each for each in self._people.values() if each.who.foe == foes]

    def in_words(self, tells: Tells) -> list[str]:
        if not (self.rounds or self.ended):
            attacks = [f"{by} attacks {listed(list(whom))}" for by, whom in self._attacks.items() if whom]
            return ["; ".join(attacks), "; ".join(_who_is_out(list(self._people.values())))]
        return [self._outcome(), "; ".join((*self._falls(), *self._of_foes(), *self._left(tells)))]

    @property
    def _won(self) -> bool:
        return self.ended and _all_out(self._side(True)) and not _all_out(self._side(False))

    def _outcome(self) -> str:
        heroes, foes, rounds = self._side(False), self._side(True), _counted(self.rounds, "round")
        party = heroes[0].who.name if len(heroes) == 1 else "The party"
        against = _named(foes) or ("something unseen" if UNSEEN in self._attacks else "")
        if heroes and against:
            opening = f"{party} fights {against}"
        else:
            opening = f"There is a fight among {against}" if foes else "There is a fight"
        if not self.ended:
            return f"{opening}, and it is not over yet"
        if heroes and against and (self._won or _all_out(heroes)):
            return f"{opening}, and {'wins' if self._won else 'is beaten'} in {rounds}"
        return f"{opening} for {rounds}" if self.rounds else opening

    def _of_foes(self) -> Iterator[str]:
        foes = self._side(True)
        blows = [hero for id_, hero in self._felled_by.items() if self._people[id_].out in ("down", "dead")]
        yield from _who_is_out(foes, ("dead", "fled") if self._won else _OUT)
        if self._won and blows:
            yield f"{blows[-1]} strikes the last blow"

    def _falls(self) -> Iterator[str]:
        heroes = self._side(False)
        if risen := [each.who.name for each in heroes if each.who.id in self._fell and not each.out]:
            yield f"{listed(risen)} {'fall but get' if risen[1:] else 'falls but gets'} up again"
        yield from _who_is_out(heroes)

    def _left(self, tells: Tells) -> Iterator[str]:
        left: dict[tuple[str, ...], list[str]] = {}
        for each in self._side(False):
            if (told := tuple(name for name in each.conditions if tells(each.who, name))) and not each.out:
                left.setdefault(told, []).append(each.who.name)
        for conditions, names in left.items():
            yield f"{listed(names)} {'are' if names[1:] else 'is'} left {listed(conditions)}"


def _all_out(side: Sequence[Fighter]) -> bool:
    return bool(side) and all(each.out for each in side)


def _who_is_out(people: Sequence[Fighter], ways: Iterable[str] = _OUT) -> Iterator[str]:
    for how in ways:
        if those := [each for each in people if each.out == how]:
            yield f"{_named(those, people)} {_OUT[how][len(those) > 1]}"


def _named(people: Sequence[Fighter], among: Sequence[Fighter] = ()) -> str:
    """Such as "Captain Rusk and three Bandits"."""
    kinds, in_all = (Counter(each.kind or each.who.name for each in some) for some in (people, among or people))
    ordered = sorted(kinds, key=lambda kind: in_all[kind] > 1)
    names = [_counted(kinds[kind], kind) if in_all[kind] > 1 else kind for kind in ordered]
    return listed(names if len(names) <= _MOST_KINDS else [*names[: _MOST_KINDS - 1], "others"])


def _counted(many: int, noun: str) -> str:
    if many == 1:
        return f"one {noun}"
    return f"{_NUMBERS[many - 2]} {plural(noun)}" if 0 <= many - 2 < len(_NUMBERS) else count(many, noun, plural(noun))
