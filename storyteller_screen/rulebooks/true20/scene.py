"""The scene wizard: one thing that happens in the scene or, under a house rule, its rewards once it has ended."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.true20 import gains, scene_kind
from storyteller_screen.rulebooks.true20.conviction import Resting
from storyteller_screen.rulebooks.true20.hero import HERO
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.scene_kind import CLIMACTIC, DRAMATIC, KINDS, ORDINARY, REWARDS, TONES
from storyteller_screen.rules.boards import Board, Grid, Note, Piece, Row, Stop, Strip, Sum
from storyteller_screen.rules.drafts import row_for
from storyteller_screen.rules.effects import BeginScene, Change, EndScene, Spend
from storyteller_screen.rules.fields import Choice, Flag, Number, Rows, Setup, Text, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.world import World

_FULL = NUMBERS.conviction.at_first_level
_STOPS = (
    Stop(KINDS[ORDINARY], "No Conviction spent", TONES[ORDINARY]),
    Stop(KINDS[DRAMATIC], "A hero spends, or has none for a round", TONES[DRAMATIC]),
    Stop(KINDS[CLIMACTIC], "The Narrator spends against them", TONES[CLIMACTIC]),
)
_EVENTS = (
    Option("hero", "A hero spends Conviction", KINDS[DRAMATIC]),
    Option("against", "The Narrator spends", "Against the party: climactic"),
    Option("otherwise", "Other Narrator spend", "Not against them: dramatic"),
    Option("without", "A hero had none all round", "In combat: dramatic"),
    Option("set", "Set the kind", "Up or down"),
    Option("next", "Begin a new scene"),
    Option("end", "End the scene"),
)
_NARRATOR = Option("narrator", "The Narrator’s own", "Off no sheet")


class Actor(Resting, frozen=True):
    who: Annotated[Person, Who("Character")] = HERO
    conviction: Annotated[int, Number("Conviction", sheet="conviction", live=False, low=0)] = _FULL


def _cast(world: World, _: Setup) -> tuple[Actor, ...] | None:
    foes = [sheet for sheet in world.combatants() if sheet.who.foe and sheet.number("conviction")]
    return tuple(row_for(Actor, sheet.who, world) for sheet in (*world.heroes(), *foes)) or None


class Scene(Setup, frozen=True):
    kind: Annotated[
        str, Choice("So far", fill=lambda world, _: scene_kind.present(world).kind, more=True, options=KINDS)
    ] = ORDINARY
    cause: Annotated[str, Text("Because", fill=lambda world, _: scene_kind.present(world).cause, more=True)] = ""
    ended: Annotated[bool, Flag("It has ended: give its rewards", house=REWARDS)] = False
    cast: Annotated[tuple[Actor, ...], Rows("Cast", fill=_cast, live=False, more=True, most=60, noun="character")] = (
        Actor(),
    )


class Turn(State, frozen=True):
    event: str = ""
    cause: str = ""
    next_scene: str = ""
    changes: tuple[tuple[int, int], ...] = ()  # a place in the cast, and what happens to that Conviction


def _rewarding(setup: Scene, house: House) -> bool:
    return setup.ended and house[REWARDS[0]] == REWARDS[1]


def _spenders(setup: Scene, *, foes: bool) -> list[Option]:
    return [
        Option(f"cast-{place}", actor.who.name, f"{actor.conviction} left")
        for place, actor in enumerate(setup.cast)
        if actor.who.foe == foes and actor.conviction
    ]


def _spend(setup: Scene, state: Turn, table: Table) -> Turn:
    if state.event == "hero":
        chosen = table.choose("spender", "Who spends a point?", _spenders(setup, foes=False))
    elif foes := _spenders(setup, foes=True):
        chosen = table.choose("spender", "Whose point is it?", [*foes, _NARRATOR])
    else:
        chosen = _NARRATOR.id
    state = replace(state, outcome=scene_kind.higher(setup.kind, CLIMACTIC if state.event == "against" else DRAMATIC))
    if chosen == _NARRATOR.id:
        table.say("The Narrator spends Conviction")
        return replace(state, cause="The Narrator spent Conviction")
    place = int(chosen.removeprefix("cast-"))
    return replace(state, cause=f"{setup.cast[place].who} spent Conviction", changes=((place, -1),))


def _reward_checks(setup: Scene, state: Turn, table: Table) -> Turn:
    wanting = {
        place: actor
        for place, actor in enumerate(setup.cast)
        if setup.kind != ORDINARY and not actor.who.foe and actor.room
    }
    if not wanting:
        table.proceed("nothing", "No hero has Conviction to regain from this scene", "Finish")
    checks = [actor.recovery_check(table.house) for actor in wanting.values()]
    rolls = table.roll_all("rewards", "Conviction recovery checks", checks, "They cost no Time.")
    changes = tuple((place, gains.gain_of(rolled)) for place, rolled in zip(wanting, rolls, strict=True))
    return replace(state, outcome=setup.kind, changes=changes)


def step(setup: Scene, state: Turn, table: Table) -> Turn:
    if _rewarding(setup, table.house):
        return _reward_checks(setup, state, table)
    events = [event for event in _EVENTS if event.id != "hero" or _spenders(setup, foes=False)]
    state = replace(state, event=table.choose("event", "What happens in this scene?", events))
    match state.event:
        case "without":
            cause = "A hero went a full round without Conviction"
            return replace(state, outcome=scene_kind.higher(setup.kind, DRAMATIC), cause=cause)
        case "set":
            kinds = [Option(kind, name) for kind, name in KINDS.items()]
            return replace(state, outcome=table.choose("kind", "What kind of scene is it?", kinds))
        case "next":
            return replace(state, outcome=setup.kind, next_scene=table.text("name", "What is the new scene called?"))
        case "end":
            return replace(state, outcome=setup.kind)
    return _spend(setup, state, table)


def _change(setup: Scene, state: Turn, place: int, house: House) -> int:
    """To one character's Conviction, with any free point, within the maximum."""
    actor = setup.cast[place]
    free = _rewarding(setup, house) and state.outcome == CLIMACTIC and not actor.who.foe
    return min(dict(state.changes).get(place, 0) + free, actor.room)


def _cause(setup: Scene, state: Turn) -> str:
    if state.outcome in ("", setup.kind):
        return setup.cause
    return state.cause or "The Storyteller set it"


def aftermath(setup: Scene, state: Turn, table: Table) -> None:
    for place, actor in enumerate(setup.cast):
        who, by = actor.who, _change(setup, state, place, table.house)
        table.apply(Spend(who, "conviction", -by) if by < 0 else Change(who, "conviction", by, "scene reward"))
    if _rewarding(setup, table.house):
        table.say(f"The heroes have had the rewards of the {state.outcome} scene")
        return
    cause, ends = _cause(setup, state), state.event in ("next", "end")
    table.apply(scene_kind.keep(state.outcome, cause))
    if state.outcome != setup.kind:
        table.apply(scene_kind.announcement(state.outcome, cause, public=state.event in ("hero", "without")))
    elif not ends or state.outcome == ORDINARY:  # any other kind is told as it ends
        table.say(f"The scene stays {state.outcome}")
    if ends:
        table.apply(BeginScene(state.next_scene) if state.event == "next" else EndScene())


def _hero_row(actor: Actor, change: int) -> Row:
    held = actor.conviction + change
    note = "Spent 1" if change < 0 else f"Regained {change}" if change else "" if held else "None left"
    cells = (actor.who.name, f"{held} of {actor.max_conviction}", note)
    bar = (held, max(held, actor.max_conviction, 1))
    return Row(cells, "good" if change > 0 else "bad", lit=bool(change), bar=bar)


def board(setup: Scene, state: Turn, past: Past) -> Board:
    kind = state.outcome or setup.kind
    cast = [(actor, _change(setup, state, place, past.house)) for place, actor in enumerate(setup.cast)]
    over = _rewarding(setup, past.house) or state.event in ("next", "end")
    pieces: list[Piece] = [Strip("The scene was" if over else "This scene", _STOPS, list(KINDS).index(kind), True)]
    if cause := _cause(setup, state):
        pieces.append(Note(f"{cause}.", TONES[kind]))
    heroes = tuple(_hero_row(actor, change) for actor, change in cast if not actor.who.foe)
    pieces.append(Grid("", ("Hero", "Conviction", ""), heroes, public=True))
    if foes := {actor.who: actor.conviction + change for actor, change in cast if actor.who.foe}:
        pieces.append(Sum(tuple(f"{who} {held}" for who, held in foes.items()), f"{sum(foes.values())} among the foes"))
    return Board(tuple(pieces), status=KINDS[kind])


PROCEDURE = Procedure(
    id="true20.scene",
    title="Scene",
    summary="Spend Conviction, set the scene’s kind, or move on to the next scene.",
    situation="Explore",
    setup=Scene,
    state=Turn,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=[Outcome(kind, name, TONES[kind]) for kind, name in KINDS.items()],
    odds=False,
    narrates=True,
)
