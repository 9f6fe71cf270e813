"""A clue board: each clue has several ways to it, and a crucial one should have three."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.actors import (
    AllRounder,
    Minutes,
    all_up,
    average,
    best_of,
    choose_trait,
    circumstance,
    off_book,
    spend_time,
    who_rolls,
)
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, TRAITS
from storyteller_screen.rulebooks.multiverse.tokens import Extended
from storyteller_screen.rules.boards import Board, Grid, Ladder, Note, Piece, Row, Rung, Tone
from storyteller_screen.rules.fields import Choice, Flag, Number, Rows, Setup, Text
from storyteller_screen.rules.procedure import Outcome, Past, Procedure
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import MINUTE
from storyteller_screen.rules.words import count, listed

_BOOK = NUMBERS.investigation
_WAYS = {"none": "None"} | TRAITS
_WRAP_UP = Option("wrap-up", "Wrap up")
_UNPLANNED = (
    Option("new-way", "A new approach", "One that you did not plan"),
    Option("give", "Give a clue", "With no roll"),
)
_TOGETHER = Flag(
    "All try each lead", "Otherwise the best at its trait does", when=lambda setup: len(setup.team) > 1, anytime=True
)
_POLICY = "if each crucial clue is tried in every planned way"


class Clue(Setup, frozen=True):
    text: Annotated[str, Text("Clue", "Players see it once it is found")] = ""
    crucial: Annotated[bool, Flag("Crucial")] = True
    dc: Annotated[int, Number("DC", low=0, column="dcs")] = OURS.dc
    first: Annotated[str, Choice("Way 1", options=_WAYS)] = "brains"
    second: Annotated[str, Choice("Way 2", options=_WAYS)] = "none"
    third: Annotated[str, Choice("Way 3", options=_WAYS)] = "none"
    fourth: Annotated[str, Choice("Way 4", options=_WAYS, more=True)] = "none"

    @property
    def ways(self) -> dict[int, str]:
        """Traits by column, so that a way keeps its number when another is added."""
        columns = (self.first, self.second, self.third, self.fourth)
        return {way: trait for way, trait in enumerate(columns) if trait != "none"}


class Investigator(AllRounder, frozen=True):
    expertise: Annotated[int, circumstance(_BOOK.expertise)] = 0


_CLUES = (
    Clue(second="charm", third="agility"),
    Clue(first="charm", second="brains", third="spirit"),
    Clue(crucial=False, first="agility"),
)


class Mystery(Setup, frozen=True):
    team: Annotated[tuple[Investigator, ...], Rows("Investigators", party=True, noun="hero", anytime=True)] = (
        Investigator(),
    )
    together: Annotated[bool, _TOGETHER] = False
    clues: Annotated[tuple[Clue, ...], Rows("Clues", noun="clue", most=12, anytime=True)] = _CLUES
    time_pressure: Annotated[int, circumstance(_BOOK.time_pressure)] = 0
    poor_conditions: Annotated[int, circumstance(_BOOK.poor_conditions)] = 0
    equipment: Annotated[int, circumstance(_BOOK.equipment)] = 0
    minutes: Minutes = OURS.minutes

    @property
    def by_the_party(self) -> bool:
        """What foes find by themselves, the players have not."""
        return not all(each.who.foe for each in self.team)

    def name(self, place: int) -> str:
        return self.clues[place].text.strip() or f"Clue {place + 1}"

    @property
    def wanted(self) -> list[int]:
        """The places of the crucial clues or, if none is, of all."""
        return [n for n, clue in enumerate(self.clues) if clue.crucial] or list(range(len(self.clues)))


class Inquiry(Extended, frozen=True):
    found: tuple[int, ...] = ()
    spent: tuple[tuple[int, int], ...] = ()  # the failed ways of clues not yet found


def _leads(setup: Mystery, state: Inquiry) -> list[Option]:
    """Enter takes the first: a way to a crucial clue or, once none is left, wrapping up."""
    crucial: list[Option] = []
    others: list[Option] = []
    wanted = setup.wanted
    for place, clue in enumerate(setup.clues):
        for way, trait in clue.ways.items():
            if place not in state.found and (place, way) not in state.spent:
                lead = Option(f"{place}-{way}", f"{TRAITS[trait]}: {setup.name(place)}", f"DC {clue.dc}")
                (crucial if place in wanted else others).append(lead)
    return [*crucial, *others, _WRAP_UP] if crucial else [_WRAP_UP, *others]


def _follow(setup: Mystery, state: Inquiry, place: int, trait: str, table: Table) -> Inquiry:
    def roll_of(seeker: Investigator) -> Roll:
        modifiers = (
            _BOOK.time_pressure.at(setup.time_pressure),
            _BOOK.poor_conditions.at(setup.poor_conditions),
            _BOOK.equipment.at(setup.equipment),
            _BOOK.expertise.at(seeker.expertise),
        )
        return seeker.check(trait, table.house, *modifiers, kind="investigation", dc=setup.clues[place].dc)

    best = best_of(setup.team, lambda each: average(each.dice_for(trait)) + each.expertise + each.bonus)
    seekers = who_rolls(table, setup.team, all_up(setup.team) if setup.together else [best])
    state, finder = state.tried_by(seekers, roll_of, table)
    spend_time(table, setup.minutes * MINUTE, setup.team)
    return _discover(setup, state, place, table) if finder else state


def _discover(setup: Mystery, state: Inquiry, place: int, table: Table) -> Inquiry:
    table.say(f"Found: {setup.name(place)}", public=setup.by_the_party, recap=f"The party finds “{setup.name(place)}”")
    found = tuple(sorted((*state.found, place)))
    spent = tuple(each for each in state.spent if each[0] != place)
    return replace(state, found=found, spent=spent, outcome="solved" if len(found) == len(setup.clues) else "")


def step(setup: Mystery, state: Inquiry, table: Table) -> Inquiry:
    if unplanned := table.offer("unplanned", _UNPLANNED):
        hidden = [Option(str(n), setup.name(n)) for n in range(len(setup.clues)) if n not in state.found]
        place = int(table.choose("clue", "Which clue?", hidden))
        if unplanned == "give":
            return _discover(setup, state, place, table)
        return _follow(setup, state, place, choose_trait(table, "Which trait does the approach use?"), table)
    lead = table.choose("lead", "Which lead do they follow?", _leads(setup, state), policy=_POLICY)
    if lead == _WRAP_UP.id:
        return replace(state, outcome="solved" if set(setup.wanted) <= set(state.found) else "stalled")
    place, way = map(int, lead.split("-"))
    tried = replace(state, spent=tuple(sorted((*state.spent, (place, way)))))
    return _follow(setup, tried, place, setup.clues[place].ways[way], table)


def aftermath(setup: Mystery, state: Inquiry, table: Table) -> Inquiry:
    missed = [place for place in setup.wanted if place not in state.found]
    if state.outcome == "solved":
        for place in missed:  # only a ruling leaves any
            state = replace(_discover(setup, state, place, table), outcome=state.outcome)
    elif missed:
        table.say(f"Still to be found: {listed([setup.name(place) for place in missed])}")
    return replace(state.settled(table), done=True)


def _pursued(past: Past, place: int) -> bool:
    """The open prompt is about this clue."""
    chosen = [str(answer.value) for answer in past.current if answer.key in ("lead", "clue")]
    return any(each.partition("-")[0] == str(place) for each in chosen)


def _clue_row(setup: Mystery, state: Inquiry, past: Past, place: int) -> Row:
    clue = setup.clues[place]
    left = [TRAITS[trait] for way, trait in clue.ways.items() if (place, way) not in state.spent]
    tone: Tone = "bad" if clue.crucial else "faint"
    if place in state.found:
        left, status, tone = [], "Found", "good"
    elif not left:
        status = "No way left"
    elif clue.crucial and len(clue.ways) < _BOOK.ways:
        status = f"Only {count(len(clue.ways), 'way')}"
    else:
        status, tone = ("Crucial", "accent") if clue.crucial else ("Extra", "faint")
    return Row((setup.name(place), ", ".join(left), str(clue.dc), status), tone, _pursued(past, place))


def board(setup: Mystery, state: Inquiry, past: Past) -> Board:
    places = range(len(setup.clues))
    missing = sum(place not in state.found for place in setup.wanted)
    rows = tuple(_clue_row(setup, state, past, place) for place in places)
    pieces: list[Piece] = [
        Grid("", ("Clue", "Ways left", "DC", "Status"), rows, lists_setup=True),
        Ladder((Rung("solved", count(missing, "more clue")), Rung("stalled", "A crucial clue missed")), "Takes"),
        Note(f"Found: {'; '.join(map(setup.name, state.found)) or 'nothing yet'}", public=setup.by_the_party),
    ]
    thin = [n for n in places if setup.clues[n].crucial and len(setup.clues[n].ways) < _BOOK.ways]
    if names := [setup.name(place) for place in thin if place not in state.found]:
        pieces.insert(0, Note(f"Three-clue rule: plan more ways to {listed(names)}.", "bad"))
    expertise = dict.fromkeys((_BOOK.expertise, each.expertise) for each in setup.team)
    pieces += off_book((_BOOK.time_pressure, setup.time_pressure), *expertise)
    return Board(tuple(pieces), status=f"{len(state.found)} of {len(setup.clues)}")


PROCEDURE = Procedure(
    id="multiverse.investigation",
    title="Investigation",
    summary="A clue board that tracks each lead, and warns of a crucial clue with too few ways to it.",
    situation="Explore",
    setup=Mystery,
    state=Inquiry,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(Outcome("solved", "Every crucial clue found", "good"), Outcome("stalled", "Stalled", "bad")),
    long=True,
)
