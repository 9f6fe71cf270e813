"""Bringing the sheets into line with a corrected event: its numbers, its conditions, and who is out."""

from collections.abc import Sequence

from msgspec import structs

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import sheet_of
from storyteller_screen.model.campaign.records import Affliction, Character, Impact, Kept, Line, unfolded
from storyteller_screen.model.characters import conditions, sheet_values
from storyteller_screen.model.encounter import casualties
from storyteller_screen.model.encounter.hindsight import Hindsight
from storyteller_screen.model.encounter.recounting import recount
from storyteller_screen.model.journal import journal
from storyteller_screen.rules.features.fighting import Out
from storyteller_screen.rules.sheets import Stat
from storyteller_screen.rules.words import count, listed, number

_MOST_QUOTED = 3


def _number_of(impact: Impact) -> tuple[str, str, str]:
    return impact.id, impact.rulebook, impact.key


class Amendment:
    """Of one line, inside a change. `left` gathers what it could not put right.

    `last_told` is how the lines, once retold, leave each whom it touched in the players' eyes.
    """

    def __init__(self, campaign: Campaign, line: Line) -> None:
        self._campaign, self._line = campaign, line
        since = journal.since(campaign, line.id)
        self._later = [each for each in unfolded(since) if not each.undone]
        self._as_told = [line, *self._later]
        self._working: dict[str, list[Line]] = {}
        for each in (*(journal.folded_under(campaign, line) if line.blow else ()), *since):
            if each.event and not (each.sums_up or each.undone):
                self._working.setdefault(each.event, []).append(each)
        self._people = campaign.all(Character)
        self._before = campaign.encounter.combatants
        self._endings = {(each.id, a.condition): a.ending for each in campaign.all(Character) for a in each.afflictions}
        self.left: list[str] = []
        self.last_told: dict[str, Out] = {}

    def replace(self, right: Sequence[Impact]) -> list[Impact]:
        """Make it as if the line had done these instead. Gives them as they now fall."""
        campaign, wrong = self._campaign, self._line.impacts
        gone = [each for each in wrong if each not in right]
        if any(campaign.get(Character, each.id) is None for each in gone):
            self.left.append("Someone whom it touched is no longer in the campaign.")
        new = [each for each in right if each not in wrong]
        fallen = list(right)
        for changed in dict.fromkeys(_number_of(each) for each in (*gone, *new) if each.key):
            if character := campaign.get(Character, changed[0]):
                redone = iter(self._recount(character, changed, right))
                fallen = [next(redone) if _number_of(each) == changed else each for each in fallen]
        for each in reversed(gone):
            if not each.key and campaign.get(Character, each.id):
                self._reverse(each)
        fallen = [self._afflict(each) if each.given and each in new else each for each in fallen]
        conditions.loosen_anchors(campaign)
        self._note_turns({each.id for each in (*gone, *new)})
        return fallen

    def retell(self) -> Line:
        """Once the line itself is rewritten or struck out. Gives it as it then reads."""
        campaign = self._campaign
        line = campaign.need(Line, self._line.id)
        touched = {each.id for each in (*self._line.impacts, *line.impacts)}
        for character in (each for each in self._people if each.id in touched):
            hindsight = Hindsight(campaign, character, self._as_told, self._working)
            self.last_told[character.id] = hindsight.retell([line, *self._later])
        return campaign.need(Line, line.id)

    def _recount(self, character: Character, which: tuple[str, str, str], right: Sequence[Impact]) -> list[Impact]:
        def on_it(impacts: Sequence[Impact]) -> list[Impact]:
            return [each for each in impacts if _number_of(each) == which]

        campaign, (_, rulebook, key) = self._campaign, which
        sheet = sheet_of(campaign, character, rulebook)
        later = [each for line in self._later for each in on_it(line.impacts)]
        low = sheet_values.lowest(campaign, character.id, sheet.stats[key])
        found = recount(sheet, key, low, on_it(self._line.impacts), on_it(right), later)
        redone = iter(found.impacts[len(on_it(right)) :])
        for place, line in enumerate(self._later):
            if on_it(line.impacts):
                impacts = tuple(next(redone) if _number_of(each) == which else each for each in line.impacts)
                self._later[place] = self._renumber(line, impacts, sheet.stats[key])
        stat, now = sheet.stats[key], sheet.held(key)
        if found.value != now:
            text, working = sheet_values.moved(stat, found.value - now), f"{number(now)} → {number(found.value)}"
            journal.write_about(campaign, character, text, "", working=working)
            sheet_values.set_value(campaign, character.id, rulebook, key, found.value, by_hand=False)
        if found.set_since:
            self.left.append(f"{character.name}’s {stat.label} was also set since, so check it: {number(found.value)}.")
        return found.impacts

    def _renumber(self, line: Line, impacts: tuple[Impact, ...], stat: Stat) -> Line:
        """A later change, or the step of a later attack that made it, shows the numbers as they now fall."""
        if line.sums_up:
            redone = [(old, new) for old, new in zip(line.impacts, impacts, strict=True) if old != new]
            for step in self._working.get(line.event, ()):
                if new := next((new for old, new in redone if step.impacts == (old,)), None):
                    self._renumber(step, (new,), stat)
        elif impacts != line.impacts:
            old, new = line.impacts[0], impacts[0]
            was, now = sheet_values.moved(stat, old.applied), sheet_values.moved(stat, new.applied)
            text, told = (e.removesuffix(was) + now if e.endswith(was) else e for e in (line.text, line.told))
            working = f"{number(new.before)} → {number(new.before + new.applied)}"
            line = structs.replace(line, text=text, told=told, working=working)
        return self._campaign.put(line, impacts=impacts)

    def _reverse(self, impact: Impact) -> None:
        campaign, character = self._campaign, self._campaign.need(Character, impact.id)
        if gained := impact.gained:
            condition, key = conditions.definition(campaign, gained), (gained.rulebook, gained.condition)
            held = [each for each in character.afflictions if (each.rulebook, each.condition) == key]
            since = [each for line in self._later for each in line.impacts if each.id == impact.id and each.gained]
            again = not condition.stacks and any(e.gained and e.gained.condition == condition.id for e in since)
            if again or any(self._builds_on(each, condition.id) for each in since):
                self.left.append(f"{character.name}’s {condition.name} came again or grew worse since: that stands.")
                return
            if (impact.id, condition.id) not in self._endings and not _passing(impact, self._line):
                self.left += [] if impact.follows else [f"{character.name}’s {condition.name} had already ended."]
                return
            if held:
                conditions.end(campaign, impact.id, gained if gained in held else held[-1])
        self._restore(impact.dropped)
        kept = campaign.all(Kept)
        for each in impact.lost:
            if self._can_return(impact.id, each):
                self._give(impact.id, each.condition, each)
        self._restore(kept)  # the game took a condition that returns for a new one

    def _restore(self, records: Sequence[Kept]) -> None:
        for each in records:
            if self._campaign.get(Kept, each.id) is None:
                self._campaign.put(each)

    def _builds_on(self, later: Impact, condition: str) -> bool:
        """It replaced that condition, or was worse than it would have been without it."""
        house = self._campaign.house(later.rulebook)
        given = house.conditions.get(later.given)
        worse = {given.escalates.get(each.id) for each in house.active([condition])} if given else set()
        escalated = later.gained is not None and later.gained.condition in worse
        return escalated or any(each.condition == condition for each in later.lost)

    def _can_return(self, id_: str, affliction: Affliction) -> bool:
        sheet = sheet_of(self._campaign, self._campaign.need(Character, id_), affliction.rulebook)
        ran_out = affliction.ending.at is not None and affliction.ending.at < self._campaign.clock.seconds
        condition = sheet.house.conditions.get(affliction.condition)
        return condition is not None and (condition.stacks or condition.id not in sheet.conditions) and not ran_out

    def _give(self, id_: str, condition: str, like: Affliction) -> None:
        conditions.afflict(
            self._campaign, [id_], like.rulebook, condition, like.ending, source=like.source, secret=like.secret
        )

    def _afflict(self, impact: Impact) -> Impact:
        """One that has moved to someone else keeps what is left of its time."""
        campaign, written = self._campaign, len(self._campaign.all(Line))
        if (gained := impact.gained) is None:
            conditions.afflict(campaign, [impact.id], impact.rulebook, impact.given)
        else:
            holder = next(each.id for each in self._line.impacts if each.gained == gained)
            ending = self._endings.get((holder, gained.condition))
            if ending is None and gained.ending != conditions.BY_HAND:
                name, called = campaign.need(Character, impact.id).name, conditions.definition(campaign, gained).name
                self.left.append(f"{name} is not made {called}, which has run out since.")
                return impact
            self._give(impact.id, impact.given, structs.replace(gained, ending=ending or gained.ending))
        return campaign.all(Line)[written].impacts[0]

    def _note_turns(self, touched: set[str]) -> None:
        for before in (each for each in self._before if each.id in touched):
            character = self._campaign.need(Character, before.id)
            out = casualties.out(self._campaign, character)
            if before.out and not out and before.missed:
                self.left.append(f"{character.name} lost {count(before.missed, 'turn')} while {before.out}.")
            deeds = [f"“{line.text}”" for line in self._later if line.blow and line.blow.by.id == before.id]
            if out and not before.out and deeds:
                more = [f"{len(deeds) - _MOST_QUOTED} more"] * (len(deeds) > _MOST_QUOTED)
                quoted = listed([*deeds[:_MOST_QUOTED], *more])
                self.left.append(f"{character.name} {casualties.WORDS[out]} now, but has acted since: {quoted}.")


def _passing(impact: Impact, line: Line) -> bool:
    """The same event replaced it with something worse."""
    return any(impact.gained in each.lost for each in line.impacts if each.id == impact.id)
