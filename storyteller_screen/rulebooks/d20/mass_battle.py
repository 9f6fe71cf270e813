"""A whole battle in one roll: posture, Tactics, the battle roll, then damage to each hero."""

from collections import Counter
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.d20.numbers import DEATH, NUMBERS
from storyteller_screen.rules.boards import Board, Grid, Ladder, Piece, Row, Rung, Side, Sum, Versus
from storyteller_screen.rules.effects import Change, Put
from storyteller_screen.rules.fields import Choice, Number, Rows, Setup, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import number, signed
from storyteller_screen.rules.world import World

_BOOK = NUMBERS.mass_battle
_POSTURES = {posture.id: posture for posture in _BOOK.postures}
_POSTURE_NAMES = {posture.id: posture.name for posture in _BOOK.postures}
_DC_NAMES = {difficulty.dc: difficulty.name for difficulty in _BOOK.difficulties}
_RESULTS = {result.id: result for result in _BOOK.results}
_CARDS = {
    posture.id: f"{posture.die if '−' in posture.die else '+' + (posture.die or '0')} · {harm} harm"
    for posture, harm in zip(_BOOK.postures, ("least", "some", "most"), strict=True)
}
_PARTY = Person("The party")


class Fighter(Setup, frozen=True):
    who: Annotated[Person, Who("Hero")] = Person("Hero")
    level: Annotated[int, Number("Level", sheet="level", column="levels", low=1, high=99)] = 5
    soak: Annotated[int, Number("Soak", sheet="soak", column="soaks", low=0)] = 0
    posture: Annotated[str, Choice("Posture", house=("postures", "mixed"), options=_POSTURE_NAMES)] = "moderate"


def _commonest_posture(world: World, setup: "Battle") -> str | None:
    if world.house["postures"] != "mixed":
        return None
    (posture, most), *others = Counter(fighter.posture for fighter in setup.fighters).most_common()
    return "moderate" if others and others[0][1] == most else posture


def _tactics(sheet: Sheet) -> int | None:
    return next((skill.value for skill in sheet.items("skills") if skill.name.casefold() == "tactics"), None)


class Battle(Setup, frozen=True):
    fighters: Annotated[tuple[Fighter, ...], Rows("Fighting", party=True, noun="hero")] = (Fighter(),) * 4
    dc: Annotated[int, Number("Battle DC", low=0, high=99, named=_DC_NAMES)] = 20
    planner: Annotated[Person, Who("Planner", pick="nobody")] = Person()
    tactics: Annotated[
        int | None, Number("Tactics", "Blank if nobody with Tactics makes the plan", sheet=_tactics, of="planner")
    ] = None
    enemy_tactics: Annotated[int, Number("Enemy Tactics", when=lambda setup: setup.tactics is not None)] = 0
    posture: Annotated[str, Choice("Posture", fill=_commonest_posture, options=_POSTURE_NAMES, cards=_CARDS)] = (
        "moderate"
    )


class Fray(State, frozen=True):
    edge: int | None = None  # the posture die, once rolled
    shift: int | None = None  # what Tactics did to the DC


def _score(setup: Battle, state: Fray, house: House) -> tuple[Modifier, ...]:
    levels, heroes = sum(fighter.level for fighter in setup.fighters), len(setup.fighters)
    nudge = {"down": 0, "nearest": heroes // 2, "up": heroes - 1}[house["average-level"]]
    return (
        Modifier("Average level", (levels + nudge) // heroes),
        Modifier("Heroes fighting", heroes),
        Modifier(f"{_POSTURE_NAMES[setup.posture]} posture", state.edge or 0),
    )


def step(setup: Battle, state: Fray, table: Table) -> Fray:
    posture = _POSTURES[setup.posture]
    if posture.die and state.edge is None:
        return replace(state, edge=table.roll("posture", Roll("posture", posture.die, _PARTY, public=True)).total)
    if setup.tactics is not None and state.shift is None:
        planner = setup.planner if setup.planner.name else Person("The planner")
        enemy = Person("The enemy commander", foe=True)
        ours, theirs = table.roll_all(
            "tactics",
            "Opposed Tactics",
            (
                Roll("Tactics", "1d20", planner, (Modifier("Tactics", setup.tactics),), public=True),
                Roll("Tactics", "1d20", enemy, (Modifier("Tactics", setup.enemy_tactics),)),
            ),
        )
        return replace(state, shift=theirs.total - ours.total)
    dc = setup.dc + (state.shift or 0)
    battle = table.roll("battle", Roll("battle", "1d20", _PARTY, _score(setup, state, table.house), dc, public=True))
    result = next(each for each in _BOOK.results if each.margin is None or battle.meets(dc + each.margin))
    return replace(state, outcome=result.id)


def _risk(setup: Battle, fighter: Fighter, outcome: str, house: House) -> str:
    """The cell of the damage table."""
    posture = fighter.posture if house["postures"] == "mixed" else setup.posture
    return _RESULTS[outcome].damage[list(_POSTURES).index(posture)]


def _damage_roll(fighter: Fighter, dice: str) -> Roll:
    return Roll("damage", dice, fighter.who, (Modifier("Soak", -fighter.soak),), public=True)


def aftermath(setup: Battle, state: Fray, table: Table) -> Fray:
    risks = [(fighter, _risk(setup, fighter, state.outcome, table.house)) for fighter in setup.fighters]
    hurt = [_damage_roll(fighter, risk) for fighter, risk in risks if risk not in ("", DEATH)]
    for rolled in table.roll_all("damage", "Damage to each hero", hurt):
        table.apply(Change(rolled.roll.who, "hp", -max(rolled.total, _BOOK.least_damage), "mass battle"))
    for place, (fighter, risk) in enumerate(risks):
        if risk != DEATH:
            continue
        if table.confirm(f"death-{place}", f"Does {fighter.who} die in the massacre?", "Dies", "Is spared"):
            table.say(f"{fighter.who} dies in the massacre", public=True)
            table.apply(Put(fighter.who, "hp", 0), Put(fighter.who, "dead", True))
        else:
            table.say(f"{fighter.who} is spared", public=True)
    return replace(state, done=True)


def damage(setup: Battle, state: Fray, table: Table) -> int:
    """To the first hero. Outright death is not damage."""
    risk = _risk(setup, setup.fighters[0], state.outcome, table.house)
    if risk in ("", DEATH):
        return 0
    return max(table.roll("damage", _damage_roll(setup.fighters[0], risk)).total, _BOOK.least_damage)


def damage_words(cell: str) -> str:
    return {"": "None", DEATH: "Death"}.get(cell, cell)


def _ladder(setup: Battle, need: int | None) -> Ladder:
    """`need` is the face that just wins, once that is known."""
    rungs, top = [], 20
    for result in _BOOK.results:
        faces = ""
        if need is not None:
            low = 1 if result.margin is None else max(1, need + result.margin)
            faces = "–" if low > top else str(low) if low == top else f"{low}–{top}"
            top = min(top, low - 1)
        cell = result.damage[list(_POSTURES).index(setup.posture)]
        rungs.append(Rung(result.id, faces, damage_words(cell) + (" − Soak" if cell not in ("", DEATH) else "")))
    return Ladder(tuple(rungs), "On the d20" if need is not None else "", "Damage each")


def _casualties(setup: Battle, state: Fray, past: Past) -> Grid:
    thrown = iter(past.throws("damage"))
    rows = []
    for place, fighter in enumerate(setup.fighters):
        risk = _risk(setup, fighter, state.outcome, past.house)
        if risk == DEATH:
            taken = {"yes": "Dead", "no": "Spared"}.get(str(next(iter(past.values(f"death-{place}")), "")), "")
        elif risk:
            taken = str(max(throw.total, _BOOK.least_damage)) if (throw := next(thrown, None)) else ""
        else:
            taken = "0"
        rows.append(Row((fighter.who.name, damage_words(risk), str(fighter.soak), taken), "bad" if risk else "good"))
    return Grid(_RESULTS[state.outcome].name, ("Hero", "Risk", "Soak", "Takes"), tuple(rows), public=True)


def board(setup: Battle, state: Fray, past: Past) -> Board:
    parts = _score(setup, state, past.house)
    if rolled := past.last("battle"):
        parts = rolled.roll.modifiers
    score, dc = sum(part.amount for part in parts), setup.dc + (state.shift or 0)
    name = f" ({_DC_NAMES[setup.dc]})" if dc == setup.dc and dc in _DC_NAMES else ""
    pieces: list[Piece] = []
    if (tactics := past.throws("tactics")) and not state.outcome:
        ours, theirs = (Side(throw.roll.who.name, "Tactics", throw.total) for throw in tactics)
        shift = state.shift or 0
        pieces.append(Versus(ours, theirs, "left" if shift < 0 else "right" if shift else "", f"DC {signed(shift)}"))
    pieces.append(Sum(tuple(str(p) for p in parts if p.amount), f"score {number(score)} against DC {number(dc)}{name}"))
    if state.outcome:
        pieces.append(_casualties(setup, state, past))
    else:
        pieces.append(_ladder(setup, dc - score if past.asking == "battle" else None))
    stages = {"posture": "Posture", "tactics": "Tactics", "battle": "Battle roll", "damage": "Damage"}
    if setup.tactics is None:
        del stages["tactics"]
    stage = list(stages).index(past.asking) if past.asking in stages else len(stages) - (not state.done)
    return Board(tuple(pieces), tuple(stages.values()), stage)


PROCEDURE = Procedure(
    id="d20.mass-battle",
    title="Mass battle",
    summary="Settle a whole battle with one roll, then deal each hero's damage.",
    situation="Combat",
    rule="d20.mass-battle",
    setup=Battle,
    state=Fray,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=[Outcome(r.id, r.name, "bad" if r.margin is None or r.margin < 0 else "good") for r in _BOOK.results],
    public=True,
    damage=damage,
    difficulty="dc",
)
