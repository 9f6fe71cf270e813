"""A mass battle: heroes in roles fill success tracks through four phases, and the Storyteller declares the result."""

from functools import partial
from math import ceil
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.actors import (
    AllRounder,
    average,
    best_of,
    best_trait,
    choose_trait,
    spend_time,
    trait_or_another,
    who_rolls,
)
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, TRAITS
from storyteller_screen.rulebooks.multiverse.tokens import Extended, attempt
from storyteller_screen.rules.boards import Board, Grid, Ladder, Note, Piece, Row, Rung, Stop, Strip
from storyteller_screen.rules.families.common import one_each
from storyteller_screen.rules.fields import Choice, Number, Rows, Setup, Text
from storyteller_screen.rules.procedure import Outcome, Past, Procedure
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.reference import names
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import MINUTE
from storyteller_screen.rules.world import World

_BOOK = NUMBERS.mass_battle
_ROLES = {role.id: role for role in _BOOK.roles}
_PHASES = list(names(_BOOK.phases))
_RESULTS = (
    Outcome("victory", "Victory", "good"),
    Outcome("mixed", "Mixed result", "accent"),
    Outcome("defeat", "Defeat", "bad"),
)
_OVERRIDDEN = "The Storyteller’s result stands in place of the tracks"
_SUDDEN_CRISIS = (Option("crisis", "A crisis breaks"),)
_OTHER_TRACK = (Option("track", "Work on another track"),)
_FIGHT_ON = (Option("fight-on", "Fight another round"),)


def _suited_role(sheet: Sheet) -> str:
    """Support is for a hero who is better at something else than at all that the other roles roll."""
    best = best_trait(sheet, (*(role.trait for role in _BOOK.roles if role.trait), *TRAITS))
    return next((role.id for role in _BOOK.roles if role.trait == best), "support")


class Leader(AllRounder, frozen=True):
    role: Annotated[str, Choice("Role", sheet=_suited_role, options=names(_BOOK.roles), asked=True)] = "tactician"


class Front(Setup, frozen=True):
    """One success track, and the objective that filling it wins."""

    name: Annotated[str, Text("Track")] = ""
    trait: Annotated[str, Choice("Trait", options=TRAITS)] = "brains"
    successes: Annotated[int, Number("Successes", low=1, high=12, column="successes")] = OURS.track_successes
    dc: Annotated[int, Number("DC", low=0, column="dcs")] = OURS.dc
    objective: Annotated[str, Text("Objective")] = ""

    @property
    def called(self) -> str:
        return self.name.strip() or TRAITS[self.trait]


class Crisis(Setup, frozen=True):
    name: Annotated[str, Text("Crisis")] = "A crisis"
    trait: Annotated[str, Choice("Trait", options=TRAITS)] = "charm"
    dc: Annotated[int, Number("DC", low=0)] = OURS.dc + OURS.dc_step


_LEADERS = tuple(Leader(Person(role.name), role=role.id) for role in _BOOK.roles)
_TRACKS = (
    Front("Tactics", "brains", objective="Take the key position"),
    Front("Morale", "charm", objective="Keep the army together"),
    Front("Missions", "fight", objective="Break the enemy line"),
)


def _fair_rounds(world: World, setup: "Battle") -> int:
    """Enough for a party of any size to have a chance. Deployment gives each hero one more roll."""
    rolls = OURS.rolls_per_success * sum(track.successes for track in setup.tracks)
    return ceil(rolls / len(setup.leaders)) - 1


_ROUNDS = Number("Engagement rounds", "Each hero rolls once a round", fill=_fair_rounds, live=False, low=1, high=12)
_MINUTES = Number("Minutes a round", "A crisis takes as long", low=0, high=99_999, more=True, anytime=True)


class Battle(Setup, frozen=True):
    leaders: Annotated[tuple[Leader, ...], Rows("Heroes", party=True, noun="hero")] = _LEADERS
    tracks: Annotated[tuple[Front, ...], Rows("Tracks", noun="track", most=6, anytime=True)] = _TRACKS
    objectives: Annotated[int, Number("Objectives for victory", "Any of them", low=1, high=6, anytime=True)] = 1
    rounds: Annotated[int, _ROUNDS] = OURS.engagement_rounds
    crises: Annotated[tuple[Crisis, ...], Rows("Crises", least=0, most=9, noun="key moment", anytime=True)] = (
        Crisis("The troops waver"),
    )
    minutes: Annotated[int, _MINUTES] = OURS.minutes

    @property
    def needed(self) -> int:
        return min(self.objectives, len(self.tracks))


class Tide(Extended, frozen=True):
    filled: tuple[int, ...] = ()  # successes by track; shorter than the tracks if some were added since
    turns: int = 0  # rolls made in deployment and engagement
    extra: int = 0  # engagement rounds that the Storyteller added
    faced: int = 0  # prepared crises that are over


def _filled(setup: Battle, state: Tide) -> tuple[int, ...]:
    return state.filled + (0,) * (len(setup.tracks) - len(state.filled))


def _open_tracks(setup: Battle, state: Tide) -> list[int]:
    return [n for n, filled in enumerate(_filled(setup, state)) if filled < setup.tracks[n].successes]


def _shifted(setup: Battle, state: Tide, track: int, by: int) -> Tide:
    filled = list(_filled(setup, state))
    filled[track] = max(0, filled[track] + by)
    return replace(state, filled=tuple(filled))


def _phase(setup: Battle, state: Tide) -> str:
    round_ = state.turns // len(setup.leaders)
    if round_ <= setup.rounds + state.extra and _open_tracks(setup, state):
        return "engagement" if round_ else "deployment"
    return "crisis" if state.faced < len(setup.crises) else "resolution"


def _usual_track(setup: Battle, state: Tide, leader: Leader) -> int:
    """The open track of the hero's role or, failing that, the one that lacks most."""
    filled, trait = _filled(setup, state), _ROLES[leader.role].trait
    return max(
        _open_tracks(setup, state),
        key=lambda n: (setup.tracks[n].trait == trait, setup.tracks[n].successes - filled[n]),
    )


def _rolling_now(setup: Battle, state: Tide) -> list[tuple[Leader, int]]:
    """The rest of the round with their tracks, up to the first hero whose track depends on how these roll."""
    rolling, possible = [], {state}
    for leader in setup.leaders[state.turns % len(setup.leaders) :]:
        places = {_usual_track(setup, each, leader) if _open_tracks(setup, each) else None for each in possible}
        if len(places) > 1 or (place := places.pop()) is None:
            break
        rolling.append((leader, place))
        possible |= {_shifted(setup, each, place, 1) for each in possible}
    return rolling


def _effort(setup: Battle, state: Tide, leader: Leader, place: int, table: Table) -> tuple[Person, int | None]:
    """Who it was, and the track on which they won a success."""
    open_ = _open_tracks(setup, state)
    if len(open_) > 1 and table.offer("other-track", _OTHER_TRACK):
        place = int(table.choose("track", "Which track?", [Option(str(n), setup.tracks[n].called) for n in open_]))
    track = setup.tracks[place]
    allowed = (track.trait,) if _ROLES[leader.role].trait else (track.trait, *TRAITS)
    usual = max(allowed, key=lambda trait: average(leader.dice_for(trait)))
    roll = leader.check(trait_or_another(table, usual), table.house, dc=track.dc)
    passed = attempt(table, "roll", roll, leader.tokens, f"{_ROLES[leader.role].name}, for {track.called}").passed
    return leader.who, place if passed else None


def _take_turns(setup: Battle, state: Tide, table: Table) -> Tide:
    def counted(so_far: Tide, effort: tuple[Person, int | None]) -> Tide:
        who, place = effort
        if place is None:
            return so_far.failed_by([who], table)
        return _shifted(setup, so_far, place, 1) if place in _open_tracks(setup, so_far) else so_far

    rolling = _rolling_now(setup, state)
    after = table.tally(one_each(partial(_effort, setup, state, *each) for each in rolling), counted, state)
    if state.turns % len(setup.leaders) == 0:  # the heroes act at once, so the round's first roll pays for all
        spend_time(table, setup.minutes * MINUTE, setup.leaders)
    return replace(after, turns=state.turns + len(rolling))


def _face(setup: Battle, state: Tide, crisis: Crisis, table: Table) -> Tide:
    """A key moment: success helps the open track that is nearest its goal, and failure costs the fullest."""

    def roll_of(hero: Leader) -> Roll:
        return replace(hero.check(crisis.trait, table.house, dc=crisis.dc), title=f"{TRAITS[crisis.trait]} in a crisis")

    best = best_of(setup.leaders, lambda each: average(each.dice_for(crisis.trait)) + each.bonus)
    heroes = who_rolls(table, setup.leaders, [best])
    state, savior = state.tried_by(heroes, roll_of, table, "crisis", "It wins a success or loses one.")
    spend_time(table, setup.minutes * MINUTE, setup.leaders)
    told = f"{savior} turns" if savior else f"{heroes[0].who if len(heroes) == 1 else 'The party'} cannot stop"
    table.say(f"{told} the crisis", public=True, aside=crisis.name, recap="")
    filled = _filled(setup, state)
    if not savior:
        return _shifted(setup, state, filled.index(max(filled)), -1)
    nearest = min(_open_tracks(setup, state), key=lambda n: setup.tracks[n].successes - filled[n], default=None)
    return state if nearest is None else _shifted(setup, state, nearest, 1)


def _improvised_crisis(table: Table) -> Crisis:
    usual = Crisis()
    name = table.text("crisis-name", "What happens?", usual.name)
    return Crisis(name, choose_trait(table, "What answers it?"), table.number("dc", "How hard?", usual.dc, 0, 999))


def _by_the_tracks(setup: Battle, state: Tide) -> str:
    won = len(setup.tracks) - len(_open_tracks(setup, state))
    return "victory" if won >= setup.needed else "mixed" if 2 * won >= setup.needed else "defeat"


def _overridden(setup: Battle, state: Tide) -> bool:
    """The tracks say nothing of the objectives once the Storyteller declares another result than theirs."""
    return state.outcome not in ("", _by_the_tracks(setup, state))


def _resolve(setup: Battle, state: Tide, table: Table) -> Tide:
    lacking = len(_open_tracks(setup, state))
    if lacking and table.offer("fight-on", _FIGHT_ON):
        return replace(state, extra=state.extra + 1)
    suggested = _by_the_tracks(setup, state)
    options = [Option(each.id, each.label) for each in sorted(_RESULTS, key=lambda each: each.id != suggested)]
    detail = f"Objectives won: {len(setup.tracks) - lacking} of {len(setup.tracks)}."
    result = table.choose("result", "How does the battle end?", options, detail=detail, policy="if the tracks decide")
    return replace(state, outcome=result)


def step(setup: Battle, state: Tide, table: Table) -> Tide:
    if table.offer("sudden-crisis", _SUDDEN_CRISIS):
        return _face(setup, state, _improvised_crisis(table), table)
    match _phase(setup, state):
        case "crisis":
            all_turns = (1 + setup.rounds + state.extra) * len(setup.leaders)  # a setback does not reopen the fighting
            later = replace(state, turns=all_turns, faced=state.faced + 1)
            return _face(setup, later, setup.crises[state.faced], table)
        case "resolution":
            return _resolve(setup, state, table)
        case _:
            return _take_turns(setup, state, table)


def _tell_objectives(setup: Battle, state: Tide, table: Table) -> None:
    if _overridden(setup, state):
        table.say(_OVERRIDDEN)
        return
    lacking = _open_tracks(setup, state)
    for place, track in enumerate(setup.tracks):
        table.say(f"Objective {'lost' if place in lacking else 'won'}: {track.objective or track.called}")


def aftermath(setup: Battle, state: Tide, table: Table) -> Tide:
    if not state.ended:
        _tell_objectives(setup, state, table)
        return state.settled(table)
    hint = "Alliances, resources, threats removed; or allies lost, blame, occupation. Enter skips this."
    if consequences := table.text("consequences", "What lasts from this battle?", detail=hint):
        table.say(f"Aftermath: {consequences}")
    return replace(state, done=True)


def _tracks(setup: Battle, state: Tide, fighting: bool) -> Grid:
    next_ = {place for _, place in _rolling_now(setup, state)} if fighting else set()
    rows = tuple(
        Row(
            (track.called, f"{TRAITS[track.trait]} {track.dc}", track.objective, f"{filled} of {track.successes}"),
            "good" if filled >= track.successes else "plain",
            place in next_,
            (filled, track.successes),
            told=(track.called, TRAITS[track.trait], track.objective, f"{filled} of {track.successes}"),
        )
        for place, (track, filled) in enumerate(zip(setup.tracks, _filled(setup, state), strict=True))
    )
    return Grid("", ("Track", "Roll", "Objective", "Successes"), rows, public=True, lists_setup=True)


def board(setup: Battle, state: Tide, past: Past) -> Board:
    phase = "resolution" if state.outcome else _phase(setup, state)
    fighting = phase in ("deployment", "engagement")
    round_ = f"Round {state.turns // len(setup.leaders)} of {setup.rounds + state.extra}"
    stops = tuple(Stop(each.name, round_ if each.id == phase == "engagement" else "") for each in _BOOK.phases)
    half = ceil(setup.needed / 2)
    rungs = (
        Rung("victory", f"{setup.needed} or more"),
        Rung("mixed", f"{half} or more" if half < setup.needed else "If you say so"),
        Rung("defeat", "Fewer" if half > 1 else "None"),
    )
    pieces: list[Piece] = [
        Strip("Phase", stops, _PHASES.index(phase), public=True),
        _tracks(setup, state, fighting and all(answer.key != "track" for answer in past.current)),
        Ladder(rungs, "Objectives won"),
    ]
    if phase == "crisis":
        pieces.insert(1, Note(setup.crises[state.faced].name, "bad"))
    if _overridden(setup, state):
        pieces.insert(1, Note(_OVERRIDDEN, "accent"))
    return Board(tuple(pieces), status=stops[_PHASES.index(phase)].label)


PROCEDURE = Procedure(
    id="multiverse.mass-battle",
    title="Mass battle",
    summary="Heroes in roles win objectives through deployment, engagement, crises and resolution.",
    situation="Combat",
    setup=Battle,
    state=Tide,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=_RESULTS,
    public=True,
    recap="The party takes part in a great battle ({outcome})",
    long=True,
)
