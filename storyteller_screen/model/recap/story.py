"""An evening's public lines as a story: plain text, in paragraphs under a heading for each scene."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil

from storyteller_screen.model.campaign.records import Line
from storyteller_screen.model.recap.events import OF_SCENES, Event, Weight, gist_of
from storyteller_screen.rules.time.game_time import DAY, HOUR
from storyteller_screen.rules.words import listed

HEADING = "# "
DateOf = Callable[[int], str]

_PAGE, _WIDTH = 56, 110  # lines and characters of the printed recap, on the shorter paper
_ENOUGH = 3  # events, before a new day makes a new heading
_PARAGRAPH = 420  # characters, after which the next event begins another
_PARTS_OF_DAY = ((5, "night"), (12, "morning"), (17, "afternoon"), (21, "evening"), (24, "night"))


@dataclass
class _Scene:
    place: int
    name: str = ""
    events: list[Event] = field(default_factory=list)


def _scenes(lines: Sequence[Line], events: Sequence[Event]) -> list[_Scene]:
    """Outside a named scene, a new day begins another once there is enough to tell. A mere wait opens the next."""
    at = {event.place: event for event in events}
    scenes = [_Scene(0)]
    for place, line in enumerate(lines):
        gist, scene = gist_of(line), scenes[-1]
        if gist.topic in OF_SCENES:
            if not scene.name and all(gist_of(lines[each.place]).topic == "wait" for each in scene.events):
                scene.name, scene.place = gist.words, scene.place if scene.events else place
            else:
                scenes.append(_Scene(place, gist.words))
        elif event := at.get(place):
            is_later = len(scene.events) >= _ENOUGH and event.time // DAY != scene.events[-1].time // DAY
            if is_later and not scene.name and gist.topic != "latest":
                scenes.append(_Scene(place))
            scenes[-1].events.append(event)
    return [scene for scene in scenes if scene.events or scene.name]


def _heading(scene: _Scene, lines: Sequence[Line], own: Sequence[Line], date_of: DateOf) -> str:
    """A procedure's days may pass after all that is told of it, as an interlude's do."""
    times = [event.time for event in scene.events] or [lines[scene.place].time]
    waits = (line for line in own if line.procedure and gist_of(line).topic == "wait")
    times.append(max([times[-1], *(line.time + gist_of(line).amount for line in waits if gist_of(line).amount >= DAY)]))
    part = next(name for hour, name in _PARTS_OF_DAY if times[0] % DAY < hour * HOUR)
    first, last = date_of(times[0]), date_of(times[-1])
    when = f"{first}, {part}" if times[-1] // DAY <= times[0] // DAY else listed([first, last], "to")
    return f"{' '.join(scene.name.split())} ({when})" if scene.name else when


def _paragraphs(events: Sequence[Event]) -> list[str]:
    paragraphs = [""]
    for event in events:
        if len(paragraphs[-1]) > _PARAGRAPH:
            paragraphs.append("")
        paragraphs[-1] = f"{paragraphs[-1]} {event.text}".lstrip()
    return [" " * each.startswith(HEADING) + each for each in paragraphs if each]


def rolls_in(lines: Sequence[Line]) -> str:
    thrown = " · ".join(" ".join(line.public_text.split()) for line in lines if line.kind == "roll" or line.blow)
    return thrown and f"Rolls: {thrown}"


def _written(lines: Sequence[Line], events: Sequence[Event], date_of: DateOf, rolls: bool) -> list[str]:
    scenes = _scenes(lines, events) or [_Scene(0)] * (rolls and bool(lines))
    blocks, before = [], ""
    for number, scene in enumerate(scenes):
        end = scenes[number + 1].place if scenes[number + 1 :] else None
        own = lines[scene.place if number else 0 : end]
        heading, paragraphs = _heading(scene, lines, own, date_of), _paragraphs(scene.events)
        if rolls and (thrown := rolls_in(own)):
            paragraphs.append(thrown)
        blocks += [HEADING + heading] * (heading != before) + paragraphs
        before = heading
    return blocks


def _height(blocks: Sequence[str]) -> float:
    return sum(1.6 if each.startswith(HEADING) else ceil(len(each) / _WIDTH) + 0.3 for each in blocks)


def story(lines: Sequence[Line], events: Sequence[Event], date_of: DateOf, *, rolls: bool = False) -> str:
    """Without the rolls it is cut to a page, least weighty and oldest first. Fights and notes are never cut."""
    spare = sorted((each for each in events if each.weight < Weight.MAJOR), key=lambda each: each.weight)

    def without(cut: int) -> list[str]:
        gone = {each.place for each in spare[:cut]}
        return _written(lines, [each for each in events if each.place not in gone], date_of, rolls)

    blocks = without(0)
    if not rolls and _height(blocks) > _PAGE:
        blocks = without(bisect_left(range(len(spare)), True, key=lambda cut: _height(without(cut)) <= _PAGE))
    return "\n\n".join(blocks)
