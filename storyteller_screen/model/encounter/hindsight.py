"""Taking out of the lines after a corrected event the falls and the conditions that never came about.

A character's sheet is followed through those lines twice: as it went, and as it goes now. Only what the first explains
and the second does not is changed, so a ruling by hand stands. Nobody is made to fall where play went on without it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import structs

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Affliction, Character, Fighter, Impact, Line
from storyteller_screen.model.characters import conditions
from storyteller_screen.model.encounter import blows, casualties, fight_summary
from storyteller_screen.rules.features.fighting import Out


class _Standing:
    """Whether one character is out, for the Storyteller or for the players."""

    def __init__(self, judge: Callable[[Character], Out], start: Character) -> None:
        self._judge = judge
        self._instead: dict[Out, Out] = {}
        self._last_said = self.last_told = judge(start)

    def follow(self, as_it_went: Character, as_it_goes: Character) -> None:
        was = self._judge(as_it_went)
        self._instead = {was: self._judge(as_it_goes)} if was else {}

    def retell(self, said: Out) -> Out:
        self._last_said, self.last_told = said, self._instead.get(said, said)
        return self.last_told

    def retell_change(self, said: Out) -> Out | None:
        """None if it is no longer a change."""
        before, differed = self.last_told, self.last_told != self._last_said
        told = self.retell(said)
        if not said:
            self._instead = {}  # perhaps by a total that was typed, which no line holds
        return None if told == before and (differed or told != said) else told


def _less(held: Sequence[Affliction], gone: Iterable[Affliction]) -> tuple[Affliction, ...]:
    left = list(held)
    for each in gone:
        if same := [one for one in left if (one.rulebook, one.condition) == (each.rulebook, each.condition)]:
            left.remove(same[-1])
    return tuple(left)


def _with(character: Character, impact: Impact, value: int) -> Character:
    values = {**character.sheets.get(impact.rulebook, {}), impact.key: value}
    return structs.replace(character, sheets=character.sheets | {impact.rulebook: values})


def _stepped(character: Character, impacts: Iterable[Impact], *, back: bool = False) -> Character:
    for each in impacts:
        gained = (each.gained,) if each.gained else ()
        coming, going = (each.lost, gained) if back else (gained, each.lost)
        character = structs.replace(character, afflictions=(*_less(character.afflictions, going), *coming))
        if each.key:
            character = _with(character, each, each.before + each.applied * (not back))
    return character


class Hindsight:
    """For one character, inside a change. `character` and `lines` are from before the correction.

    The lines begin with the corrected one, and hold no event's working: that is in `working`, by event.
    """

    def __init__(
        self, campaign: Campaign, character: Character, lines: Sequence[Line], working: Mapping[str, Sequence[Line]]
    ) -> None:
        self._campaign, self._character, self._lines, self._working = campaign, character, lines, working
        impacts = [each for line in lines for each in self._own(line)]
        self._went = self._goes = start = _stepped(structs.replace(character, ruled=""), impacts[::-1], back=True)
        self._real = _Standing(lambda each: casualties.out(campaign, each), start)
        self._seen = _Standing(lambda each: casualties.seems_out(campaign, each), start)

    def _own(self, line: Line) -> list[Impact]:
        return [each for each in line.impacts if each.id == self._character.id]

    def retell(self, amended: Sequence[Line]) -> Out:
        """`amended` are the same lines as they now stand. Gives how they last tell the players that this one stood."""
        for old, line in zip(self._lines, amended, strict=True):
            if self._ends_nothing(line):
                line = self._campaign.put(self._campaign.need(Line, line.id), undone=True)
            if self._own(old) or self._own(line):
                self._went = _stepped(self._went, self._own(old))
                self._goes = _stepped(self._goes, () if line.undone else self._own(line))
                for standing in (self._real, self._seen):
                    standing.follow(self._went, self._goes)
            for each in (*(self._working.get(old.event, ()) if old.sums_up else ()), old):
                self._retell_line(each)
        return self._seen.last_told

    def _never_had(self) -> set[str]:
        went, goes = (
            {name for each in one.afflictions for name in conditions.names_known(self._campaign, each)}
            for one in (self._went, self._goes)
        )
        return went - goes

    def _ends_nothing(self, line: Line) -> bool:
        """It is the end of a condition that the character now never had."""
        gist = line.gist
        if gist and gist.topic == "loss" and gist.who and gist.who.id == self._character.id:
            return gist.words in self._never_had()
        ended = [] if line.sums_up else [one for each in self._own(line) if not each.gained for one in each.lost]
        had, has = (_less(one.afflictions, ended) != one.afflictions for one in (self._went, self._goes))
        return had and not has

    def _retell_line(self, line: Line) -> None:
        fighters = line.gist.fighters if line.gist else ()
        fighter = next((each for each in fighters if each.who.id == self._character.id), None)
        if line.blow:
            self._retell_blow(line.id, line.blow.felled, line.blow.seen_felled)
        elif (said := self._change_in(line, fighter)) is not None:
            self._retell_change(line.id, said, fighter)
        elif fighter or line.ends_fight:
            self._retell_roll_call(line, fighter)

    def _change_in(self, line: Line, fighter: Fighter | None) -> Out | None:
        """A secret line has no gist, and is known only by its words."""
        is_theirs = fighter is not None and line.gist is not None and line.gist.topic == "out"
        for out, words in casualties.WORDS.items() if line.kind == "change" and not line.impacts else ():
            if line.text == f"{self._character.name} {words}" or (is_theirs and line.text.endswith(words)):
                return out
        return None

    def _retell_change(self, line_id: str, said: Out, fighter: Fighter | None) -> None:
        out = self._real.retell_change(said)
        seen = self._seen.retell_change(fighter.out) if fighter else None
        if out is None:
            self._campaign.put(self._campaign.need(Line, line_id), undone=True)
        elif out != said:
            line = self._campaign.need(Line, line_id)
            text = line.text.removesuffix(casualties.WORDS[said]) + casualties.WORDS[out]
            if fighter:
                line = _with_fighter(line, structs.replace(fighter, out=self._seen.last_told))
            told = f"{fighter.who.name} {casualties.WORDS[seen]}" if fighter and seen is not None else ""
            self._campaign.put(line, text=text, told=told, public=line.public and bool(told))

    def _retell_blow(self, line_id: str, felled: Mapping[str, Out], seen_felled: Mapping[str, Out]) -> None:
        if (id_ := self._character.id) not in felled:
            return
        out, seen = self._real.retell(felled[id_]), self._seen.retell(seen_felled.get(id_, ""))
        if (out, seen) == (felled[id_], seen_felled.get(id_, "")):
            return
        line = self._campaign.need(Line, line_id)
        if (blow := line.blow) and id_ in blow.felled and not line.undone and blows.is_played(self._campaign, line):
            blow = structs.replace(
                blow,
                felled={who: how for who, how in (blow.felled | {id_: out}).items() if how},
                seen_felled={who: how for who, how in (blow.seen_felled | {id_: seen}).items() if how},
            )
            self._campaign.put(blows.worded(self._campaign, line, blow, line.impacts))

    def _retell_roll_call(self, old: Line, fighter: Fighter | None) -> None:
        """A round, the end of the fight or an earlier correction, each of which notes how people stand."""
        campaign, name = self._campaign, self._character.name
        said = fight_summary.out_in(old.text, name, self._names()) if old.ends_fight else ""
        if said and (out := self._real.retell(said)) != said:
            line = campaign.need(Line, old.id)
            text = fight_summary.amended(line.text, name, out, self._names())
            campaign.put(line, text=text, told=line.public_text if line.public else "")
        if fighter is None:
            return
        held = tuple(each for each in fighter.conditions if each not in self._never_had())
        if (right := structs.replace(fighter, out=self._seen.retell(fighter.out), conditions=held)) == fighter:
            return
        line = _with_fighter(campaign.need(Line, old.id), right)
        if line.gist and line.ends_fight:
            told = fight_summary.summed_up(line.gist.amount, [(e.who.name, e.out) for e in line.gist.fighters])
            line = structs.replace(line, told="" if told == line.text else told)
        elif line.gist and line.gist.topic == "correction":
            line = structs.replace(line, told=casualties.in_words(line.gist.fighters))
        campaign.put(line)

    def _names(self) -> list[str]:
        return [each.name for each in self._campaign.all(Character)]


def _with_fighter(line: Line, fighter: Fighter) -> Line:
    if line.gist is None:
        return line
    fighters = tuple(fighter if each.who.id == fighter.who.id else each for each in line.gist.fighters)
    return structs.replace(line, gist=structs.replace(line.gist, fighters=fighters))
