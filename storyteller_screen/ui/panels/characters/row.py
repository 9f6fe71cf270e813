"""One character as a painted row: name, chips and the first pool's figures, above bars for pools and counters."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Affliction, Character
from storyteller_screen.model.characters import conditions
from storyteller_screen.model.characters.pools import Gauge, gauges_of
from storyteller_screen.rules.words import listed, number
from storyteller_screen.ui.widgets.canvas import Canvas

MARGIN = 6
_GAP = 8  # before each lesser gauge
_GOOD_BAR, _LEAST_BAR = 56, 28  # the first pool's: labels are shortened for one, gauges left out for the other
_LONGEST_LABEL = 80
_TINY = 11
_STEP = 15  # the width of − and of +


class Tag(NamedTuple):
    """A chip. Its detail shows where there is room."""

    text: str
    detail: str = ""
    tone: str = "plain"
    about: str = ""  # the address of its card

    @property
    def in_full(self) -> str:
        return f"{self.text} · {self.detail}" if self.detail else self.text


class Glance(NamedTuple):
    """What a row needs of a sheet. Derived values take time, so a list keeps this until the character changes."""

    character: Character
    gauges: list[Gauge]
    stopped_by: list[str]


class Stepper(NamedTuple):
    """A − or a +, in its place on the row."""

    x: float
    y: float
    gauge: Gauge
    by: int

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x < _STEP and 0 <= y - self.y < _STEP + 1


class Drawn(NamedTuple):
    chips: tuple[float, float]  # where they begin and end
    steppers: list[Stepper]


def glance_at(campaign: Campaign, character: Character) -> Glance:
    return Glance(character, gauges_of(campaign, character), conditions.stopped_by(campaign, character))


def shown_afflictions(campaign: Campaign, character: Character) -> list[Affliction]:
    shown = set(campaign.shown_ids if character.afflictions else ())
    return [affliction for affliction in character.afflictions if affliction.rulebook in shown]


def condition_tag(campaign: Campaign, affliction: Affliction) -> Tag:
    """Another game's condition says whose it is, as it does nothing to the rolls of the game being played."""
    foreign = affliction.rulebook != campaign.playing.id
    details = (
        conditions.time_left(campaign, affliction.ending),
        "secret" if affliction.secret else "",
        campaign.rulebooks[affliction.rulebook].title if foreign else "",
    )
    name = conditions.definition(campaign, affliction).name
    address = f"rule:{affliction.rulebook}.condition-{affliction.condition}"
    return Tag(name, " · ".join(filter(None, details)), "faint" if foreign else "bad", address)


def counted(tags: Iterable[Tag]) -> list[Tag]:
    """Those that are alike become one, which says how many."""
    return [tag._replace(text=f"{tag.text} ×{times}") if times > 1 else tag for tag, times in Counter(tags).items()]


def tags_of(campaign: Campaign, character: Character) -> list[Tag]:
    """Where room is short, the last give way."""
    alias = [Tag(f"seen as {character.known_as}")] if character.known_as not in ("", character.name) else []
    marks = {"hidden": character.hidden, "kept": character.kind == "template"}
    shown = shown_afflictions(campaign, character)
    held = counted(condition_tag(campaign, each) for each in shown) if shown else ()
    return [*(Tag(mark) for mark, holds in marks.items() if holds), *held, *alias]


def in_words(campaign: Campaign, glance: Glance) -> str:
    """All that the row may have had to cut short."""
    stopped = [f"No actions: {listed(glance.stopped_by)}"] if glance.stopped_by else []
    tags = [tag.in_full for tag in tags_of(campaign, glance.character)]
    return "\n".join([glance.character.name[:80], *map(str, _telling(glance.gauges)), *tags, *stopped])


def fitted(canvas: Canvas, tags: Sequence[Tag], room: float) -> list[Tag]:
    """With their details if all fit, else without, else as many as fit and a count of the rest."""
    choices = [[tag._replace(text=tag.in_full, detail="") for tag in tags], list(tags)]
    choices += [[*tags[:kept], Tag(f"+{len(tags) - kept}", tone="bad")] for kept in range(min(len(tags) - 1, 5), 0, -1)]
    return next((choice for choice in choices if width_of(canvas, choice) <= room), choices[-1])


def width_of(canvas: Canvas, tags: Sequence[Tag]) -> float:
    return sum(canvas.chip_width(tag.text) + 3 for tag in tags)


def draw_tags(canvas: Canvas, tags: Sequence[Tag], x: float, y: float, room: float) -> float:
    """They come from `fitted`. If they still overflow, the first gives way. Gives the width taken."""
    start, excess = x, max(0, width_of(canvas, tags) - room)
    for tag in tags:
        most = canvas.chip_width(tag.text) - excess
        if most >= 22:
            x += canvas.chip(tag.text, x, y, tone=tag.tone, most=most, about=tag.about) + 3
        excess = 0
    return x - start


def draw_character(canvas: Canvas, campaign: Campaign, glance: Glance, left: float) -> Drawn:
    """A foe who is only kept for reuse has no − and +."""
    right, figures = canvas.width - MARGIN, 0.0
    steps = 0 if glance.character.kind == "template" else 2 * _STEP + 3
    steppers = _draw_gauges(canvas, glance, left, right, steps)
    if glance.gauges:
        figures = _draw_figures(canvas, glance.gauges[0], right - steps) + steps
        steppers += _draw_steppers(canvas, glance.gauges[0], right, 3) if steps else []
    room, tags = right - left - figures - 6, tags_of(campaign, glance.character)
    for_name = max(room - width_of(canvas, tags), room * 0.55)
    name, address = glance.character.name, f"character:{glance.character.id}"
    x = left + 5 + canvas.text(name, left, 1, for_name, bold=True, tone=_name_tone(glance), about=address)
    spare = left + room + 3 - x
    taken = draw_tags(canvas, fitted(canvas, tags, spare), x, 1, spare) if tags else 0
    return Drawn((x, x + taken), steppers)


def _draw_steppers(canvas: Canvas, gauge: Gauge, right: float, y: float) -> list[Stepper]:
    steppers = [Stepper(right - 2 * _STEP, y, gauge, -1), Stepper(right - _STEP, y, gauge, 1)]
    for each, sign in zip(steppers, "−+", strict=True):
        canvas.box(each.x + 1, y + 1, _STEP - 1, _STEP - 1, "raised", radius=3)
        canvas.text(sign, each.x + 1, y, _STEP - 1, _STEP, tone="faint", size=12, align="centre")
    return steppers


def _name_tone(glance: Glance) -> str:
    return "faint" if glance.stopped_by or glance.character.hidden else "plain"


def _draw_figures(canvas: Canvas, gauge: Gauge, right: float) -> float:
    cap = "" if gauge.maximum is None else f" / {number(gauge.maximum)}"
    value, cap_width = number(gauge.value), canvas.measure(cap)
    tone = "bad" if gauge.maximum and gauge.value <= 0 else "plain"
    taken = canvas.text(value, 0, 1, right - cap_width, tone=tone, align="right")
    return taken + canvas.text(cap, 0, 1, right, tone="faint", align="right")


def _telling(gauges: Sequence[Gauge]) -> list[Gauge]:
    return [*gauges[:1], *(gauge for gauge in gauges[1:] if not gauge.idle)]


def _label_width(canvas: Canvas, label: str) -> float:
    return min(canvas.measure(label, _TINY), _LONGEST_LABEL)


def _slot_width(canvas: Canvas, gauge: Gauge, label: str) -> float:
    """It allows for the maximum's digits, so that it stays put as its value changes."""
    digits = max(len(number(gauge.value)), len(number(gauge.maximum or 0)))
    return _GAP + _label_width(canvas, label) + 3 + canvas.measure("0" * digits, _TINY)


def _left_for_bar(canvas: Canvas, gauges: Sequence[Gauge], labels: Sequence[str], room: float, steps: float) -> float:
    slots = sum(_slot_width(canvas, *each) + steps for each in zip(gauges[1:], labels[1:], strict=False))
    rest = canvas.measure(f" +{len(gauges) - len(labels)}", _TINY) if len(labels) < len(gauges) else 0
    return room - _label_width(canvas, labels[0]) - 5 - slots - rest


def _labels_for(canvas: Canvas, gauges: Sequence[Gauge], room: float, steps: float) -> list[str]:
    """Whole words where they fit. The longest are shortened first, and only then are the last gauges left out."""
    labels = [gauge.label for gauge in gauges[: max(1, int(room // _LEAST_BAR))]]
    for place in sorted(range(len(labels)), key=lambda place: -len(labels[place])):
        if _left_for_bar(canvas, gauges, labels, room, steps) >= _GOOD_BAR:
            return labels
        labels[place] = gauges[place].short_label
    while len(labels) > 1 and _left_for_bar(canvas, gauges, labels, room, steps) < _LEAST_BAR:
        labels.pop()
    return labels


def _draw_gauges(canvas: Canvas, glance: Glance, left: float, right: float, steps: float) -> list[Stepper]:
    steppers: list[Stepper] = []
    if glance.stopped_by:
        left += 6 + canvas.text("No actions", left, 20, right - left, 13, tone="bad", size=_TINY, bold=True)
    if not (gauges := _telling(glance.gauges)):
        return steppers
    first, labels = gauges[0], _labels_for(canvas, gauges, right - left, steps)
    if left_out := len(gauges) - len(labels):
        right -= 4 + canvas.text(f"+{left_out}", 0, 19, right, 13, tone="faint", size=_TINY, align="right")
    for gauge, label in reversed(list(zip(gauges, labels, strict=False))[1:]):
        steppers += _draw_steppers(canvas, gauge, right, 19) if steps else []
        right -= steps
        width = _slot_width(canvas, gauge, label) - _GAP
        canvas.text(label, right - width, 19, _LONGEST_LABEL, 13, tone="faint", size=_TINY)
        canvas.text(number(gauge.value), right - width, 19, width, 13, size=_TINY, align="right")
        if gauge.maximum:
            canvas.bar(right - width, 32, width, 2, gauge.share, "faint", "line")
        right -= width + _GAP
    left += 5 + canvas.text(labels[0], left, 19, _LONGEST_LABEL, 13, tone="faint", size=_TINY)
    canvas.bar(left, 24, max(0, right - left), 5, first.share, "bad" if first.is_low else "good", "line")
    return steppers
