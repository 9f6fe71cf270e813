"""One combatant as a painted line, and the columns that all the lines share."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import defenses_of
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.characters import conditions
from storyteller_screen.model.characters.pools import Gauge, gauges_of
from storyteller_screen.model.encounter import casualties
from storyteller_screen.rules.words import number
from storyteller_screen.ui.panels.characters.row import Tag, draw_tags, fitted, tags_of
from storyteller_screen.ui.theme import SMALL_SIZE
from storyteller_screen.ui.widgets.canvas import CHIP_HEIGHT, Canvas

HEIGHT = 30
_NAME_AT, _NAME, _LEAST_TAGS, _CHANCE = 66, 138, 104, 64
_STEP, _BAR, _FIGURES, _LONE_FIGURE, _WIDEST_DEFENSE, _GAP = 24, 56, 58, 34, 120, 14


class Figures(NamedTuple):
    """What a line needs of a sheet. It is kept until the character changes."""

    character: Character
    pools: Sequence[Gauge]
    defenses: Mapping[str, str]
    altered: frozenset[str]  # the defenses that conditions have changed
    out: str
    stopped: bool


def figures_of(campaign: Campaign, character: Character) -> Figures:
    game, gauges = campaign.playing, gauges_of(campaign, character)
    by_key = {each.key: each for each in gauges if each.key}
    keys = game.fighting.pools if game.fighting else ()
    pools = [by_key[key] for key in keys if key in by_key] or list(by_key.values())[:2]
    if game.fighting and game.fighting.wounds:  # hits take from no pool, so a bar would be mistaken for health
        pools = [structs.replace(each, maximum=None) for each in pools]

    now = defenses_of(campaign, character)
    usual = defenses_of(campaign, structs.replace(character, afflictions=())) if character.afflictions else now
    altered = frozenset(name for name in now if now[name] != usual.get(name))
    stopped = bool(conditions.stopped_by(campaign, character))
    return Figures(character, pools, now, altered, casualties.out(campaign, character), stopped)


class Marks(NamedTuple):
    """What a line says of a combatant's place in the fight."""

    initiative: int | None
    surprised: bool
    delaying: bool
    letter: str
    acting: bool
    follows: bool  # they share the turn of the line above
    targeted: bool
    aimed_at: bool  # they are picked for an attack or an area effect


class Column(NamedTuple):
    heading: str
    x: float
    width: float


class Columns(NamedTuple):
    name: float = _NAME  # its width
    pools: tuple[Column, ...] = ()
    steps: bool = False  # there is room for − and +, and for a bar
    defenses: tuple[Column, ...] = ()
    tags: Column = Column("", 0, 0)
    chance: Column | None = None


def columns_for(canvas: Canvas, everyone: Sequence[Figures], held: Sequence[Column] = ()) -> Columns:
    """A narrow dock keeps the first pool and the conditions, and takes the rest as it has room.

    The defenses that are `held` get no narrower, so that the lines keep still when a condition ends.
    """
    if not everyone:
        return Columns()
    pools, roomy = everyone[0].pools, canvas.width >= 560
    name = _NAME if roomy else canvas.width * 0.3
    x, right = _NAME_AT + name, canvas.width - 6 - _CHANCE * roomy
    pool_columns, defense_columns = [], []
    for place, pool in enumerate(pools):
        bar = _BAR + 6 if roomy and not place and pool.maximum is not None else 0
        figures = _FIGURES if not place and pool.maximum is not None else _LONE_FIGURE
        width = max((2 * _STEP + 8) * roomy + bar + figures, canvas.measure(pool.label, SMALL_SIZE) * roomy)
        if place and (x + width + _LEAST_TAGS > right or all(each.pools[place].idle for each in everyone)):
            break
        pool_columns.append(Column(pool.label, x, width))
        x += width + _GAP * roomy
    for heading in dict.fromkeys(heading for each in everyone for heading in each.defenses):
        widest = max(canvas.measure(each.defenses.get(heading, "")) for each in everyone)
        before = (column.width for column in held if column.heading == heading)
        width = min(max(widest, canvas.measure(heading, SMALL_SIZE), *before), _WIDEST_DEFENSE)
        if x + width + _LEAST_TAGS > right:
            break
        defense_columns.append(Column(heading, x, width))
        x += width + _GAP
    chance = Column("", right, _CHANCE) if roomy else None
    return Columns(name, tuple(pool_columns), roomy, tuple(defense_columns), Column("", x, right - x), chance)


def draw_headings(canvas: Canvas, columns: Columns, chance: str) -> None:
    for column in (*columns.pools, *columns.defenses):
        canvas.text(column.heading, column.x, 0, column.width, 16, tone="faint", size=SMALL_SIZE)
    if columns.chance:
        room = columns.chance.x + columns.chance.width - columns.tags.x
        canvas.text(chance, columns.tags.x, 0, room, 16, tone="faint", size=SMALL_SIZE, align="right")


def step_at(columns: Columns, x: float) -> tuple[int, int] | None:
    """The place of the pool whose − or + is there, and what that adds."""
    for place, column in enumerate(columns.pools if columns.steps else ()):
        if column.x <= x < column.x + 2 * _STEP + 2:
            return place, -1 if x <= column.x + _STEP else 1
    return None


def draw_line(canvas: Canvas, campaign: Campaign, figures: Figures, marks: Marks, columns: Columns) -> None:
    character, tone = figures.character, "faint" if figures.out else "plain"
    if marks.acting:
        canvas.box(0, 0, canvas.width, HEIGHT, "lit", radius=4)
    if marks.targeted:
        canvas.box(0, 0, canvas.width, HEIGHT, "" if marks.acting else "raised", "line", radius=4)
    elif not marks.acting:
        canvas.line(0, HEIGHT - 1, canvas.width, HEIGHT - 1, "raised")
    _draw_place(canvas, figures, marks)
    hero = character.kind == "hero"
    dead, address = figures.out == "dead", f"character:{character.id}"
    canvas.text(character.name, _NAME_AT, 0, columns.name - 6, HEIGHT, tone=tone, bold=hero, struck=dead, about=address)
    for place, (pool, column) in enumerate(zip(figures.pools, columns.pools, strict=False)):
        if not (place and pool.idle):
            _draw_pool(canvas, pool, column, tone, first=not place, steps=columns.steps)
    for column in () if figures.out else columns.defenses:
        shade = "accent" if column.heading in figures.altered else "plain"
        canvas.text(figures.defenses.get(column.heading) or "–", column.x, 0, column.width, HEIGHT, tone=shade)
    if tags := chips_of(campaign, figures, marks):
        room = columns.tags.width
        draw_tags(canvas, fitted(canvas, tags, room), columns.tags.x, (HEIGHT - CHIP_HEIGHT) / 2, room)


def draw_chance(canvas: Canvas, chance: str, marks: Marks, columns: Columns) -> None:
    if at := columns.chance:
        canvas.text(chance, at.x, 0, at.width, HEIGHT, bold=marks.targeted, align="right")


def states_of(figures: Figures, marks: Marks) -> list[Tag]:
    if figures.out:
        return [Tag(figures.out, tone="faint")]
    states = {"surprised": marks.surprised, "delaying": marks.delaying, "no actions": figures.stopped}
    return [Tag(state) for state, holds in states.items() if holds]


def chips_of(campaign: Campaign, figures: Figures, marks: Marks) -> list[Tag]:
    return [
        *states_of(figures, marks),
        *tags_of(campaign, figures.character),
        *[Tag("target", tone="accent")] * (marks.aimed_at and not figures.out),
    ]


def _draw_place(canvas: Canvas, figures: Figures, marks: Marks) -> None:
    """A hero's letter is in a filled circle, and a foe's in an open square."""
    initiative = "" if marks.initiative is None else number(marks.initiative)
    canvas.text("▶" * marks.acting, 3, 0, 12, HEIGHT, tone="accent", size=11)
    if marks.follows:
        canvas.line(28, 0, 28, HEIGHT / 2, "faint")
        canvas.line(28, HEIGHT / 2, 35, HEIGHT / 2, "faint")
    else:
        canvas.text(initiative, 12, 0, 24, HEIGHT, tone="faint", size=SMALL_SIZE, align="right")
    if figures.character.kind == "hero":
        canvas.box(40, 5, 20, 20, "faint" if figures.out else "good", radius=10)
        tone = "panel"
    else:
        canvas.box(40, 5, 20, 20, edge=(tone := "faint" if figures.out else "bad"), radius=2)
    canvas.text(marks.letter, 40, 4, 20, 20, tone=tone, size=13, bold=True, align="centre")


def _draw_pool(canvas: Canvas, pool: Gauge, column: Column, tone: str, *, first: bool, steps: bool) -> None:
    x = column.x
    for sign in "−+" if steps else "":
        canvas.box(x, 4, _STEP, HEIGHT - 8, "raised", "line", radius=5)
        canvas.text(sign, x, 3, _STEP, HEIGHT - 8, tone="faint", align="centre")
        x += _STEP + 2
    x += 4 * steps
    whole = first and pool.maximum is not None
    if whole and steps:
        fill = "faint" if tone == "faint" else "bad" if pool.is_low else "good"
        canvas.bar(x, 12, _BAR, 6, pool.share, fill, "line")
        x += _BAR + 6
    end = column.x + column.width
    x += canvas.text(number(pool.value), x, 0, end - x, HEIGHT, tone=tone, bold=whole)
    canvas.text(f"/{number(pool.maximum or 0)}" * whole, x, 0, end - x, HEIGHT, tone="faint")
