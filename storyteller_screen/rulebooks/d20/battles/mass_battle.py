"""A whole battle in one roll: posture, Tactics, the battle roll, then damage to each hero."""

from collections import Counter
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.d20.numbers import DEATH, NUMBERS, BattleResult
from storyteller_screen.rulebooks.d20.party import (
    Character,
    Participant,
    is_alive,
    need_someone,
    no_foe_among,
    stand_ins,
    taking_part,
)
from storyteller_screen.rulebooks.d20.skills import trained
from storyteller_screen.rules.boards import Board, Grid, Ladder, Note, Piece, Row, Rung, Side, Sum, Versus, winner_of
from storyteller_screen.rules.effects import Change, Elapse, Put
from storyteller_screen.rules.fields import Choice, Group, Number, Rows, Setup, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.reference import names
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Rolled, Throw
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import HOUR
from storyteller_screen.rules.words import faces_giving, number, percent, signed
from storyteller_screen.rules.world import World

_BOOK = NUMBERS.mass_battle
_POSTURES = {posture.id: posture for posture in _BOOK.postures}
_POSTURE_NAMES = names(_BOOK.postures)
_DC_NAMES = {difficulty.dc: difficulty.name for difficulty in _BOOK.difficulties}
_RESULTS = {result.id: result for result in _BOOK.results}
_DEFEATS = tuple(result for result in _BOOK.results if result.margin is None or result.margin < 0)
_ADDS = {posture.id: posture.die if "−" in posture.die else f"+{posture.die or 0}" for posture in _BOOK.postures}
_CARDS = {id_: f"{_ADDS[id_]} · {harm} harm" for id_, harm in zip(_POSTURES, ("least", "some", "most"), strict=True)}
_PARTY = Person("The party")


class Fighter(Participant, frozen=True):
    level: Annotated[int, Number("Level", sheet="level", column="levels", low=1, high=99)] = 5
    soak: Annotated[int, Number("Soak", sheet="soak", column="soaks", low=0)] = 0
    hp: Annotated[int | None, Number("Hit points", sheet="hp", more=True, low=0, high=999_999_999)] = None
    posture: Annotated[str, Choice("Posture", house=("postures", "mixed"), options=_POSTURE_NAMES)] = "moderate"


class Tactician(Character, frozen=True):
    who: Annotated[Person, Who("Who", pick="nobody", able=is_alive)] = Person()
    tactics: Annotated[int | None, Number("Tactics", sheet=lambda sheet: trained(sheet, "Tactics"), empty="none")] = (
        None
    )

    def roll(self, unnamed: Person, house: House) -> Roll:
        named = self if self.who.name else replace(self, who=unnamed)
        return named.check("Tactics", self.tactics or 0, house, public=not unnamed.foe)


def _commonest_posture(world: World, setup: "Battle") -> str | None:
    if world.house["postures"] != "mixed" or not setup.fighting:
        return None
    (posture, most), *others = Counter(fighter.posture for fighter in setup.fighting).most_common()
    return "moderate" if others and others[0][1] == most else posture


def _is_planned(setup: "Battle") -> bool:
    return setup.ours.tactics is not None


class Battle(Setup, frozen=True):
    fighters: Annotated[tuple[Fighter, ...], Rows("Fighting", party=True, noun="hero")] = stand_ins(Fighter)
    dc: Annotated[
        int, Number("Battle DC", "By the enemy's force, morale and fortifications", low=0, high=99, named=_DC_NAMES)
    ] = 20
    ours: Annotated[Tactician, Group("Planner", prefix="planner_", names={"who": "planner", "tactics": "tactics"})] = (
        Tactician()
    )
    theirs: Annotated[
        Tactician,
        Group(
            "Enemy commander",
            when=_is_planned,
            prefix="commander_",
            names={"who": "commander", "tactics": "enemy_tactics"},
        ),
    ] = Tactician(tactics=0)
    posture: Annotated[str, Choice("Posture", fill=_commonest_posture, options=_POSTURE_NAMES, cards=_CARDS)] = (
        "moderate"
    )
    hours: Annotated[int, Number("Hours", "Game time that the battle takes", more=True, low=0)] = 0

    @property
    def fighting(self) -> list[Fighter]:
        return taking_part(self.fighters)


class Fray(State, frozen=True):
    edge: int | None = None  # the posture die, once rolled
    shift: int | None = None  # what Tactics did to the DC


def _score(setup: Battle, state: Fray, house: House) -> tuple[Modifier, ...]:
    fighting = setup.fighting
    levels, heroes = sum(fighter.level for fighter in fighting), len(fighting)
    nudge = {"down": 0, "nearest": heroes // 2, "up": heroes - 1}[house["average-level"]]
    return (
        Modifier("Average level", (levels + nudge) // heroes if heroes else 0),
        Modifier("Heroes fighting", heroes),
        Modifier(f"{_POSTURE_NAMES[setup.posture]} posture", state.edge or 0),
        *(
            replace(modifier, label=f"{fighter.who}, {modifier.label}")
            for fighter in fighting
            if fighter.conditions
            for modifier in house.modifiers(fighter.conditions, "battle")
        ),
    )


def _battle_roll(setup: Battle, state: Fray, house: House) -> Roll:
    dc = setup.dc + (state.shift or 0)
    return Roll("battle", "1d20", _PARTY, _score(setup, state, house), dc, public=no_foe_among(setup.fighters))


def _tactics_shift(setup: Battle, table: Table) -> int:
    planner, enemy = Person("The planner"), Person("The enemy", foe=True)
    rolls = (setup.ours.roll(planner, table.house), setup.theirs.roll(enemy, table.house))
    ours, theirs = table.roll_all("tactics", "Opposed Tactics", rolls)
    shift = theirs.total - ours.total
    winner = theirs if shift > 0 else ours
    return 0 if winner.roll.doomed else shift


def _result(battle: Rolled) -> BattleResult:
    """A roll that must fail wins nothing, however high it is."""
    possible, dc = _DEFEATS if battle.roll.doomed else _BOOK.results, battle.roll.target or 0
    return next(each for each in possible if each.margin is None or battle.meets(dc + each.margin))


def step(setup: Battle, state: Fray, table: Table) -> Fray:
    need_someone(setup.fighters)
    posture = _POSTURES[setup.posture]
    if posture.die and state.edge is None:
        edge = table.roll("posture", Roll(f"{posture.name} posture", posture.die, _PARTY, public=True))
        return replace(state, edge=edge.total)
    if _is_planned(setup) and state.shift is None:
        return replace(state, shift=_tactics_shift(setup, table))
    return replace(state, outcome=_result(table.roll("battle", _battle_roll(setup, state, table.house))).id)


def _risk(setup: Battle, fighter: Fighter, outcome: str, house: House) -> str:
    return _RESULTS[outcome].damage[fighter.posture if house["postures"] == "mixed" else setup.posture]


def _damage_roll(fighter: Fighter, dice: str) -> Roll:
    return Roll("damage", dice, fighter.who, (Modifier("Soak", -fighter.soak),), public=True)


def _taken(damage: Rolled) -> int:
    return max(damage.total, _BOOK.least_damage)


def _deal(key: str, title: str, rolls: list[Roll], table: Table) -> None:
    for rolled in table.roll_all(key, title, rolls):
        table.apply(Change(rolled.roll.who, "hp", -_taken(rolled)))


def _dies(place: int, who: Person, table: Table) -> bool:
    dies = table.confirm(f"death-{place}", f"Does {who} die in the massacre?", "Dies", "Is spared")
    table.say(f"{who} dies in the massacre" if dies else f"{who} is spared", public=True)
    if dies:
        table.apply(Put(who, "hp", 0), Put(who, "dead", True))
    return dies


def aftermath(setup: Battle, state: Fray, table: Table) -> None:
    risks = [(fighter, _risk(setup, fighter, state.outcome, table.house)) for fighter in setup.fighting]
    hurt = [_damage_roll(fighter, risk) for fighter, risk in risks if risk not in ("", DEATH)]
    _deal("damage", "Damage to each hero", hurt, table)
    spared = [
        _damage_roll(fighter, _RESULTS[state.outcome].damage[_BOOK.spared_as])
        for place, (fighter, risk) in enumerate(risks)
        if risk == DEATH and not _dies(place, fighter.who, table)
    ]
    _deal("spared", "Damage to the spared", spared, table)
    table.apply(Elapse(setup.hours * HOUR))


def damage(setup: Battle, state: Fray, table: Table) -> int:
    """To the first hero. Outright death is not damage."""
    need_someone(setup.fighters)
    fighter = setup.fighting[0]
    risk = _risk(setup, fighter, state.outcome, table.house)
    return 0 if risk in ("", DEATH) else _taken(table.roll("damage", _damage_roll(fighter, risk)))


def damage_words(cell: str) -> str:
    return {"": "None", DEATH: "Death"}.get(cell, cell)


def _ladder(setup: Battle, by_face: dict[int, BattleResult], house: House) -> Ladder:
    """`by_face` is empty until the score and the DC are known."""
    rungs = []
    for result in _BOOK.results:
        faces = faces_giving(result, by_face) if by_face else ""
        cell = result.damage[setup.posture]
        rungs.append(Rung(result.id, faces, damage_words(cell) + (" − Soak" if cell not in ("", DEATH) else "")))
    harm = f"Damage if {_POSTURE_NAMES[setup.posture]}" if house["postures"] == "mixed" else "Damage each"
    return Ladder(tuple(rungs), "On the d20" if by_face else "", harm)


def _chance_to_fall(fighter: Fighter, dice: str, past: Past) -> str:
    if fighter.hp is None:
        return ""
    lethal = fighter.hp if fighter.hp > _BOOK.least_damage else None
    return f"{percent(replace(past.adjusted(_damage_roll(fighter, dice)), target=lethal).chance())} to fall to 0"


def _casualties(setup: Battle, state: Fray, past: Past) -> Grid:
    hurt, spared = iter(past.throws("damage")), iter(past.throws("spared"))
    forecast = past.asking in ("damage", "spared")  # odds are for the Storyteller alone
    rows = []
    for place, fighter in enumerate(setup.fighting):
        risk, fate = _risk(setup, fighter, state.outcome, past.house), past.values(f"death-{place}")
        if fate == ["no"]:
            risk = _RESULTS[state.outcome].damage[_BOOK.spared_as]
        if risk in ("", DEATH):
            taken = "0" if not risk else "Dead" if fate else ""
        elif throw := next(spared if fate else hurt, None):
            taken = str(_taken(throw))
        else:
            taken = _chance_to_fall(fighter, risk, past) if forecast else ""
        hp = "–" if fighter.hp is None else str(fighter.hp)
        rows.append(
            Row((fighter.who.name, damage_words(risk), str(fighter.soak), hp, taken), "bad" if risk else "good")
        )
    public = not forecast and no_foe_among(setup.fighters)
    return Grid(_RESULTS[state.outcome].name, ("Hero", "Risk", "Soak", "Hit points", "Takes"), tuple(rows), public)


def _dc_words(setup: Battle, state: Fray) -> str:
    if state.shift:
        return f"DC {number(setup.dc + state.shift)} ({setup.dc}, Tactics {signed(state.shift)})"
    return f"DC {setup.dc} ({_DC_NAMES[setup.dc]})" if setup.dc in _DC_NAMES else f"DC {setup.dc}"


def board(setup: Battle, state: Fray, past: Past) -> Board:
    battle = past.as_rolled("battle", _battle_roll(setup, state, past.house))
    posture = _POSTURES[setup.posture]
    pieces: list[Piece] = []
    if (tactics := past.throws("tactics")) and not state.outcome:
        ours, theirs = (Side(throw.roll.who.name, "Tactics", throw.total) for throw in tactics)
        shift = state.shift or 0
        pieces.append(Versus(ours, theirs, winner_of(shift < 0, decided=shift), f"DC {signed(shift)}"))
    elif not state.outcome:
        pieces.append(Note(f"{posture.name}: {posture.means}", "faint", public=True))
    chips = [str(part) for part in battle.modifiers if part.matters]
    unrolled = f" {_ADDS[posture.id][0]} {_ADDS[posture.id][1:]}" if posture.die and state.edge is None else ""
    pieces.append(Sum(tuple(chips), f"score {number(battle.bonus)}{unrolled} against {_dc_words(setup, state)}"))
    if state.outcome:
        pieces.append(_casualties(setup, state, past))
    else:
        by_face = {face: _result(Throw(battle, face)) for face in range(1, 21)} if past.asking == "battle" else {}
        pieces.append(_ladder(setup, by_face, past.house))
    stages = {"posture": "Posture", "tactics": "Tactics", "battle": "Battle roll", "damage": "Damage"}
    if not posture.die:
        del stages["posture"]
    if not _is_planned(setup):
        del stages["tactics"]
    stage = list(stages).index(past.asking) if past.asking in stages else len(stages) - (not state.done)
    return Board(tuple(pieces), tuple(stages.values()), stage)


PROCEDURE = Procedure(
    id="d20.mass-battle",
    title="Mass battle",
    summary="Settle a whole battle with one roll, then deal each hero's damage.",
    situation="Combat",
    setup=Battle,
    state=Fray,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=[Outcome(r.id, r.name, "bad" if r in _DEFEATS else "good") for r in _BOOK.results],
    public=True,
    recap="The party takes part in a great battle ({outcome})",
    damage=damage,
    difficulty="dc",
)
