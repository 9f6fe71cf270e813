"""What is worth telling in an evening's public lines, in order, each thing with its words and its weight."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby, takewhile

from storyteller_screen.model.campaign.records import ROUTINE, Gist, Line
from storyteller_screen.model.recap import procedures
from storyteller_screen.model.recap.fights import Fight, Tells
from storyteller_screen.rules.time.game_time import DAY, HOUR, span

OF_SCENES = ("scene", "scene-end")
_OF_FIGHTS = ("round", "out", "correction", "fight-end")
_SHORTEST_WAIT = 2 * HOUR
_MOST_CHECKS = 3


class Weight(IntEnum):
    CHECK = 0  # hardly more than a roll, so it is told only where a scene has nothing else
    MINOR = 1
    USUAL = 2
    MAJOR = 3  # a fight, or the Storyteller's own words


@dataclass
class Event:
    place: int  # of the line at which it is told
    time: int
    sentences: list[str]
    weight: Weight = Weight.USUAL

    @property
    def text(self) -> str:
        return " ".join(_sentence(each) for each in self.sentences if each.strip())


def _sentence(words: str) -> str:
    words = " ".join(words.split())
    return words[0].upper() + words[1:] + "." * (not words.rstrip("”’\"')").endswith(tuple(".!?…。")))


def gist_of(line: Line) -> Gist:
    return line.gist or (ROUTINE if line.kind in ("roll", "change") or line.blow else Gist("said"))


def events_of(lines: Sequence[Line], tells: Tells = lambda *_: True) -> list[Event]:
    fights = list(_fights(lines))
    fighting = {place for places, _ in fights for place in places}
    events = [
        Event(at[0], lines[at[0]].time, fight.in_words(_lasting(lines[at[-1] :], tells)), Weight.MAJOR)
        for at, fight in fights
    ]
    events += [*_runs(lines, fighting), *_remarks(lines), *_conditions(lines, fighting, tells), *_waits(lines)]
    events = sorted((each for each in events if each.text), key=lambda each: each.place)
    return _with_waits_joined(lines, list(_sifted(lines, events)))


def _lasting(lines: Sequence[Line], tells: Tells) -> Tells:
    """The lines begin at a fight's end. It leaves nobody with what is over within the hour, unless that was healed."""
    soon = takewhile(lambda line: line.time - lines[0].time <= HOUR, lines)
    ends = (gist_of(line) for line in soon if not _heals(line))
    over = {(gist.who.id, gist.words) for gist in ends if gist.topic == "loss" and gist.who}
    return lambda who, condition: (who.id, condition) not in over and tells(who, condition)


def _heals(line: Line) -> bool:
    """Of a condition's end: a procedure brought it about. One that ran out meanwhile is announced."""
    return _is_of_run(line) and not line.alert


def _sifted(lines: Sequence[Line], events: Sequence[Event]) -> Iterator[Event]:
    """Scene by scene: each happening once, and checks only for want of anything else."""
    starts = [place for place, line in enumerate(lines) if gist_of(line).topic in OF_SCENES]
    for _, together in groupby(events, lambda each: bisect(starts, each.place)):
        scene = list(together)
        latest = {_happening(lines[each.place], each): each for each in scene}
        checks = [each for each in latest.values() if each.weight == Weight.CHECK]
        is_bare = all(each.weight <= Weight.MINOR for each in scene) and not _waited(lines, scene)
        kept = {id(each) for each in checks[-_MOST_CHECKS:] if is_bare}
        kept |= {id(each) for each in latest.values() if each.weight > Weight.CHECK}
        yield from (each for each in scene if id(each) in kept)


def _happening(line: Line, event: Event) -> object:
    """What makes two events one. The same words may well be true twice, of a wound or of a week's work."""
    if event.weight == Weight.MAJOR or gist_of(line).topic in ("wait", "gain", "loss"):
        return id(event)
    return (event.text, event.time) if _is_of_run(line) and event.weight > Weight.CHECK else event.text


def _waited(lines: Sequence[Line], events: Sequence[Event]) -> bool:
    gists = (gist_of(lines[each.place]) for each in events)
    return sum(each.amount for each in gists if each.topic == "wait") >= DAY


def _fights(lines: Sequence[Line]) -> Iterator[tuple[range, Fight]]:
    """Attacks before any round belong to the fight that follows them, unless something else comes between."""
    fight, first, last = None, 0, 0
    for place, line in enumerate(lines):
        gist = gist_of(line)
        is_its = bool(line.blow) or gist.topic in _OF_FIGHTS
        begins_anew = gist.topic == "round" and fight is not None and gist.amount <= fight.rounds
        interrupts = gist.topic in ("said", "scene", "scene-end", "wait")
        if fight and (fight.ended or begins_anew or (interrupts and not fight.rounds)):
            fight.ended = fight.ended or begins_anew
            yield range(first, last + 1), fight
            fight = None
        if is_its:
            fight, first, last = fight or Fight(), first if fight else place, place
            if line.blow:
                fight.add_blow(line.blow)
            else:
                fight.add(gist)
    if fight:
        yield range(first, last + 1), fight


def _is_of_run(line: Line) -> bool:
    """Not a timer that ran out meanwhile."""
    return bool(line.procedure) and line.kind != "time"


def _runs(lines: Sequence[Line], fighting: set[int]) -> Iterator[Event]:
    """A line of format 1 names no run, so its neighbours in the same procedure stand for one.

    A condition that a run brings or ends is told in its place, between what came before and what came after.
    """
    runs: dict[tuple[str | int, int], list[int]] = {}
    stretch, conditions = 0, Counter[str]()
    for place, line in enumerate(lines):
        stretch += place > 0 and line.procedure != lines[place - 1].procedure
        conditions[line.run] += bool(line.run) and gist_of(line).topic in ("gain", "loss") and place not in fighting
        is_small = line.gist is None or line.gist.minor
        if _is_of_run(line) and gist_of(line).topic == "said" and not (is_small and place in fighting):
            runs.setdefault((line.run or stretch, conditions[line.run]), []).append(place)
    told: dict[str | int, set[str]] = {}
    for (run, _), places in runs.items():
        own, before = [lines[place] for place in places], told.setdefault(run, set())
        weight = Weight.CHECK if all(gist_of(line).minor for line in own) else Weight.USUAL
        yield Event(places[-1], own[-1].time, [each for each in procedures.in_words(own) if each not in before], weight)
        before.update(procedures.words_of(line) for line in own if not gist_of(line).deed)


def _remarks(lines: Sequence[Line]) -> Iterator[Event]:
    """Notes, handouts, tracks and timers."""
    told: dict[str | int, Event] = {}
    for place, line in enumerate(lines):
        gist, words = gist_of(line), procedures.words_of(line)
        if gist.topic == "latest" or (gist.topic == "said" and not _is_of_run(line)):
            is_own = line.kind == "note" and line.gist is None
            weight = Weight.MAJOR if is_own else Weight.MINOR if gist.minor else Weight.USUAL
            told[gist.key or place] = Event(place, line.time, [words], weight)
    yield from told.values()


def _conditions(lines: Sequence[Line], fighting: set[int], tells: Tells) -> list[Event]:
    """A fight tells its own. Of the rest, one that came and went within the hour is not worth telling."""
    gained: dict[tuple[str, str], Event] = {}
    brief: set[tuple[str, str]] = set()  # due to run out within the hour
    events = []
    for place, line in enumerate(lines):
        if (gist := gist_of(line)).who is None:
            continue
        key = gist.who.id, gist.words
        event = Event(place, line.time, [line.public_text] * (place not in fighting))
        if gist.topic == "gain" and (key not in gained or key in brief):
            gained[key] = event
            events += [event] * (tells(gist.who, gist.words) and not gist.minor)
            brief = brief | {key} if gist.minor else brief - {key}
        elif gist.topic == "loss":
            began = gained.pop(key, None)
            if key in brief:
                continue
            if began and _heals(line) and line.run != lines[began.place].run:
                events.append(event)  # healed by a procedure, whose time may pass only at its end
            elif began and line.time - began.time <= HOUR:
                began.sentences = []
            elif began is None or began.sentences:
                event.weight = Weight.MINOR
                events.append(event)
    return events


def _waits(lines: Sequence[Line]) -> Iterator[Event]:
    """A procedure says for itself how long it took."""
    for place, line in enumerate(lines):
        if gist_of(line).topic == "wait" and not line.procedure:
            yield Event(place, line.time + gist_of(line).amount, ["Time passes"], Weight.MINOR)


def _with_waits_joined(lines: Sequence[Line], events: Sequence[Event]) -> list[Event]:
    joined: list[tuple[Event, int]] = []
    for event in events:
        gist = gist_of(lines[event.place])
        waited = gist.amount if gist.topic == "wait" else -1
        if waited >= 0 and joined and joined[-1][1] >= 0 and _in_one_scene(lines[joined[-1][0].place : event.place]):
            joined[-1] = event, joined[-1][1] + waited
        else:
            joined.append((event, waited))
    for event, waited in joined:
        if waited >= 0:
            unit = DAY if waited >= 20 * HOUR else HOUR
            rounded = round(waited / unit) * unit
            event.sentences = ["A day goes by" if rounded == DAY else f"{span(rounded)} go by"]
    return [event for event, waited in joined if not 0 <= waited < _SHORTEST_WAIT]


def _in_one_scene(lines: Sequence[Line]) -> bool:
    return not any(gist_of(line).topic in OF_SCENES for line in lines)
