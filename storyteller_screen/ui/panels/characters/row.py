"""One character as a painted row: name, chips and the first pool's figures, above bars for pools and counters."""

from collections.abc import Sequence
from typing import NamedTuple

from storyteller_screen.model import afflictions
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.gauges import Gauge, gauges_of
from storyteller_screen.model.records import Affliction, Character
from storyteller_screen.rules.words import listed, number
from storyteller_screen.ui.widgets.canvas import Canvas

MARGIN = 6
_SLOT = 58  # the width of a lesser gauge
_LEAST_BAR = 44
_TINY = 11
_LOW = 1 / 3  # of the first pool, at which its bar turns red


class Tag(NamedTuple):
    """A chip. Its detail shows where there is room."""

    text: str
    detail: str = ""
    tone: str = "plain"

    @property
    def in_full(self) -> str:
        return f"{self.text} · {self.detail}" if self.detail else self.text


class Glance(NamedTuple):
    """What a row needs of a sheet. Derived values take time, so a list keeps this until the character changes."""

    character: Character
    gauges: list[Gauge]
    stopped_by: list[str]


def glance_at(campaign: Campaign, character: Character) -> Glance:
    return Glance(character, gauges_of(campaign, character), afflictions.stopped_by(campaign, character))


def shown_afflictions(campaign: Campaign, character: Character) -> list[Affliction]:
    shown = {rulebook.id for rulebook in campaign.shown}
    return [affliction for affliction in character.afflictions if affliction.rulebook in shown]


def condition_tag(campaign: Campaign, affliction: Affliction) -> Tag:
    """Another game's condition says whose it is, as it does nothing to the rolls of the game being played."""
    foreign = affliction.rulebook != campaign.playing.id
    details = (
        afflictions.time_left(campaign, affliction.ending),
        "secret" if affliction.secret else "",
        campaign.rulebooks[affliction.rulebook].title if foreign else "",
    )
    name = afflictions.definition(campaign, affliction).name
    return Tag(name, " · ".join(filter(None, details)), "faint" if foreign else "bad")


def tags_of(campaign: Campaign, character: Character) -> list[Tag]:
    marks = {"hidden": character.hidden, "kept": character.kind == "template"}
    conditions = [condition_tag(campaign, each) for each in shown_afflictions(campaign, character)]
    return [*(Tag(mark) for mark, holds in marks.items() if holds), *conditions]


def in_words(campaign: Campaign, glance: Glance) -> str:
    """All that the row may have had to cut short."""
    stopped = [f"No actions: {listed(glance.stopped_by)}"] if glance.stopped_by else []
    tags = [tag.in_full for tag in tags_of(campaign, glance.character)]
    return "\n".join([glance.character.name[:80], *map(str, glance.gauges), *tags, *stopped])


def fitted(canvas: Canvas, tags: Sequence[Tag], room: float) -> list[Tag]:
    """With their details if all fit, else without, else as many as fit and a count of the rest."""
    choices = [[Tag(tag.in_full, tone=tag.tone) for tag in tags], list(tags)]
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
            x += canvas.chip(tag.text, x, y, tone=tag.tone, most=most) + 3
        excess = 0
    return x - start


def draw_character(canvas: Canvas, campaign: Campaign, glance: Glance, left: float) -> tuple[float, float]:
    """Gives where its chips begin and end."""
    right = canvas.width - MARGIN
    figures = _draw_figures(canvas, glance.gauges[0], right) if glance.gauges else 0
    room, tags = right - left - figures - 6, tags_of(campaign, glance.character)
    for_name = max(room - width_of(canvas, tags), room * 0.55)
    x = left + 5 + canvas.text(glance.character.name, left, 1, for_name, bold=True, tone=_name_tone(glance))
    spare = left + room + 3 - x
    taken = draw_tags(canvas, fitted(canvas, tags, spare), x, 1, spare) if tags else 0
    if glance.stopped_by:
        left += 6 + canvas.text("No actions", left, 20, right - left, 13, tone="bad", size=_TINY, bold=True)
    if glance.gauges:
        _draw_bars(canvas, glance.gauges, left, right)
    return x, x + taken


def _name_tone(glance: Glance) -> str:
    return "faint" if glance.stopped_by or glance.character.hidden else "plain"


def _draw_figures(canvas: Canvas, gauge: Gauge, right: float) -> float:
    cap = "" if gauge.maximum is None else f" / {number(gauge.maximum)}"
    value, cap_width = number(gauge.value), canvas.measure(cap)
    tone = "bad" if gauge.maximum and gauge.value <= 0 else "plain"
    taken = canvas.text(value, 0, 1, right - cap_width, tone=tone, align="right")
    return taken + canvas.text(cap, 0, 1, right, tone="faint", align="right")


def _draw_bars(canvas: Canvas, gauges: Sequence[Gauge], left: float, right: float) -> None:
    first = gauges[0]
    lesser = [gauge for gauge in gauges[1:] if gauge.maximum or gauge.value or not gauge.key]
    slots = max(0, int((right - left - _LEAST_BAR) // _SLOT))
    if len(lesser) > slots:
        right -= 4 + canvas.text(f"+{len(lesser) - slots}", 0, 20, right, 13, tone="faint", size=_TINY, align="right")
    x = right - _SLOT * len(lesser[:slots])
    canvas.bar(left, 24, x - left, 5, first.share, "bad" if first.share <= _LOW else "good", "line")
    for gauge in lesser[:slots]:
        value = canvas.text(number(gauge.value), x + 8, 19, _SLOT - 8, 12, size=_TINY, align="right")
        canvas.text(gauge.short_label, x + 8, 19, _SLOT - 10 - value, 12, tone="faint", size=_TINY)
        if gauge.maximum:
            canvas.bar(x + 8, 31, _SLOT - 8, 2, gauge.share, "faint", "line")
        x += _SLOT
