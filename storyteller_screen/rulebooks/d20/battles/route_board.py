"""The picture of a running battle: the route, the Victory Points and who can still act."""

from fractions import Fraction
from itertools import accumulate
from math import ceil

from msgspec.structs import replace

from storyteller_screen.rulebooks.d20.battles.route import (
    BOOK,
    Advance,
    Route,
)
from storyteller_screen.rulebooks.d20.party import no_foe_among, taking_part
from storyteller_screen.rules.boards import Board, Grid, Mark, Note, Piece, Pips, Row, Stop, Strip, Tone, Track
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.time.game_time import span
from storyteller_screen.rules.words import count, listed, percents

_STAGES = {"checks": 0, "alarm": 1, "combat": 1, "grace": 2}
_CHANCES_SHOWN = 5


def _tries(route: Route, state: Advance, past: Past) -> list[Fraction]:
    """The chance of the check in hand, then of each that could follow it, the likeliest first."""
    in_hand, ahead = [past.adjusted(roll).chance() for roll in past.asked], replace(past, asked=())
    later = [
        ahead.adjusted(roll).chance()
        for place, roll in route.best_checks(state, past.house).items()
        for _ in range(state.checks_left(place) - (len(in_hand) if place == state.trying else 0))
    ]
    return [*in_hand, *sorted(later, reverse=True)]


def unit_chances(route: Route, state: Advance, past: Past) -> dict[int, Fraction]:
    """How many combat units this area will leave, if the likeliest checks are the ones made."""
    chances = {route.units_left(state): Fraction(1)}
    for success in _tries(route, state, past)[: route.opportunities_left(state)]:
        chances = {
            units: chances.get(units + 1, 0) * success + chances.get(units, 0) * (1 - success)
            for units in range(min(chances) - 1, max(chances) + 1)
        }
    return {units: chance for units, chance in chances.items() if chance}


def _strip(route: Route, state: Advance) -> Strip:
    stops = []
    for place, area in enumerate(route.areas):
        earned = area.vp if place < state.area else state.earned if place == state.area else 0
        tone: Tone = "good" if earned == area.vp else "accent" if place == state.area else "faint"
        stops.append(Stop(route.name_of(place), f"{earned} of {area.vp} VP · DC {area.dc}", tone))
    return Strip("", tuple(stops), state.area, lists_setup=True)


def _track(route: Route, state: Advance) -> Track:
    marks = tuple(Mark(at) for at in accumulate(area.vp for area in route.areas[:-1]))
    left = route.seconds_left
    note = "" if left is None else f"{span(left)} left" if left >= 0 else "Out of time"
    return Track("Victory Points", route.total_earned(state), route.vp, marks, note=note, public=True)


def _roster(route: Route, state: Advance) -> Grid:
    rows = []
    for place, raider in enumerate(route.raiders):
        if raider.takes_part:
            made = [f"{a.skill} {'earned 1 VP' if a.passed else 'failed'}" for a in state.attempts if a.raider == place]
            mana = str(route.mana_left(state, place) or "–")
            cells = (raider.who.name, raider.health or "–", mana, str(state.checks_left(place)), ", ".join(made) or "–")
            rows.append(Row(cells, lit=place == state.trying))
    columns = ("Hero", "Hit points", "Mana", "Checks left", "In this area")
    return Grid("", columns, tuple(rows), public=no_foe_among(route.raiders), lists_setup=True)


def _resistance(route: Route, state: Advance, past: Past) -> Piece:
    if state.phase != "checks":
        return Pips("Combat units beaten", state.cleared, state.cleared + route.units_left(state), "bad", public=True)
    chances = unit_chances(route, state, past)
    units, width = sorted(chances), ceil(len(chances) / _CHANCES_SHOWN)
    bands = [units[start : start + width] for start in range(0, len(units), width)]
    headings = [f"{band[0]}–{band[-1]} units" if band[1:] else count(band[0], "unit") for band in bands]
    figures = percents([sum((chances[each] for each in band), Fraction(0)) for band in bands])
    return Grid("", ("Left to fight", *headings), (Row(("Chance, by the best checks", *figures)),))


def _warnings(route: Route) -> list[Note]:
    warnings = []
    most = BOOK.checks_each * len(taking_part(route.raiders))
    if crowded := [route.name_of(place) for place, area in enumerate(route.areas) if area.opportunities > most]:
        warnings.append(f"This party can make only {most} checks in {listed(crowded)}. The rest become combat.")
    if route.target_vp not in (None, route.vp):
        warnings.append(f"The route holds {route.vp} VP, not the {route.target_vp} planned. The route's total counts.")
    return [Note(warning, "bad") for warning in warnings]


def board(route: Route, state: Advance, past: Past) -> Board:
    state = route.as_fought(state)
    pieces: list[Piece] = [_strip(route, state), _track(route, state), _roster(route, state)]
    if not state.outcome:
        pieces.append(_resistance(route, state, past))
    stages = ("Checks", "Combat", "Grace period" if state.area + 1 < len(route.areas) else "Objective")
    return Board(
        (*([] if past.answers else _warnings(route)), *pieces),
        stages,
        len(stages) if state.outcome == "objective" else _STAGES[state.phase],
        f"{route.total_earned(state)} of {route.vp} VP",
    )
