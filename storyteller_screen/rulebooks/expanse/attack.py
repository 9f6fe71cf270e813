"""One attack: a test against Defense, then damage."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse.changed_dice import as_it_stands, offer_fortune
from storyteller_screen.rulebooks.expanse.damage import INJURIES, Victim
from storyteller_screen.rulebooks.expanse.drama import doubles, stunt_points, sum_of, ways_to_make
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.weapons import Attacker
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Rung, Sum, pool_track
from storyteller_screen.rules.effects import Spend
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.features.moves import inflict
from storyteller_screen.rules.fields import Group, Number, Setup
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past, Procedure, State, Uncompared, win_or_lose
from storyteller_screen.rules.rolls import Roll, Rolled, Throw
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, listed, number, signed

STUNT, HIT, MISS = "stunt", "hit", "miss"
_HITS, _MISSES = {STUNT: "Hit with a stunt", HIT: "Hit"}, {MISS: "Miss"}
_VERBS = {"": "attacks", STUNT: "hits", HIT: "hits", MISS: "misses"}
_TARGET_NAMES = {"who": "target", "defense": "defense", "toughness": "toughness", "armor": "armor"}


class Target(Victim, frozen=True):
    defense: Annotated[int, Number("Defense", sheet="defense", low=0, high=99)] = NUMBERS.fight.defense


class Attack(Setup, frozen=True):
    attacker: Annotated[Attacker, Group("Attacker")] = Attacker()
    target: Annotated[Target, Group("Target", prefix="target_", names=_TARGET_NAMES)] = Target()

    def roll(self, house: House) -> Roll:
        return self.attacker.attack(house, self.target.defense, self.target.conditions)


class Blow(State, frozen=True):
    points: Uncompared[int] = Uncompared(0)  # for stunts
    left: int | None = None  # the target's Fortune, once the damage is dealt


def step(setup: Attack, state: Blow, table: Table) -> Blow:
    attacker = setup.attacker
    if attacker.who.id and attacker.who.id == setup.target.who.id:
        raise Refusal(f"{attacker.who} is both the attacker and the target. Choose another target.")
    table.pay(Spend(attacker.who, "fortune", attacker.cost, attacker.weapon), attacker.fortune, "Fortune")
    rolled = offer_fortune(table.roll("attack", setup.roll(table.house)), attacker.fortune - attacker.cost, table)
    points = _stunt_points(rolled, table) if rolled.passed else 0
    after = Blow(Uncompared(points), outcome=STUNT if points else HIT if rolled.passed else MISS)
    table.say(f"{attacker.who} attacks {setup.target.who}: {(_HITS | _MISSES)[after.outcome]}", public=True)
    return after


def _stunt_points(rolled: Rolled, table: Table) -> int:
    """A called total does not tell, so the player is asked."""
    if not isinstance(rolled, Throw) or rolled.faces:
        return rolled.read(stunt_points)
    throws = ways_to_make(rolled)
    if len(possible := sorted(set(map(stunt_points, throws)))) == 1:
        return possible[0]
    detail = "This total always has doubles." if all(map(doubles, throws)) else "0 if no two dice match."
    question = "Stunt points? With doubles, type the Drama Die"
    if (points := table.number("points", question, possible[0], 0, possible[-1], detail=detail)) not in possible:
        raise Refusal(f"{rolled.natural} on the dice gives {listed(list(map(str, possible)), 'or')} stunt points.")
    return points


def damage(setup: Attack, state: Blow, table: Table) -> int:
    """After Toughness and armor, and before anything is cancelled."""
    hit = state.outcome in _HITS
    return setup.target.past_armor(table.roll("damage", setup.attacker.damage_roll()).total) if hit else 0


def aftermath(setup: Attack, state: Blow, table: Table) -> Blow | None:
    if state.outcome not in _HITS:
        return None
    attacker, target = setup.attacker, setup.target
    lost = target.suffer(table.roll("damage", attacker.damage_roll()).total, f"hit by {attacker.who}", table)
    inflict(table, target.who, attacker.condition, attacker.weapon)
    return replace(state, left=target.fortune - lost, done=True)


def remark(state: Blow) -> str:
    return count(state.points.value, "stunt point") if state.points.value else ""


def _ladder(setup: Attack) -> Ladder:
    target, defense = setup.target, setup.target.defense
    stopped = target.toughness + target.armor
    dealt = setup.attacker.damage + (f", less {number(stopped)}" if stopped else "")
    rungs = (
        Rung(STUNT, f"{defense}+, with doubles", f"{dealt}, and stunt points"),
        Rung(HIT, f"{defense}+", dealt),
        Rung(MISS, f"under {defense}", "None"),
    )
    return Ladder(rungs, "Total", "Damage")


def _harm(setup: Attack, state: Blow, past: Past) -> list[Piece]:
    """The damage once it is rolled, and the Fortune that it leaves."""
    target, pieces = setup.target, list[Piece]()
    if rolled := past.last("damage"):
        stops = {"Toughness": target.toughness, "Armor": target.armor}
        stops |= {thrown.roll.title: thrown.total for injury in INJURIES for thrown in past.throws(injury)}
        parts = (f"Damage {number(rolled.total)}", *(f"{name} {signed(-by)}" for name, by in stops.items() if by))
        lost = target.past_armor(rolled.total) if state.left is None else target.fortune - state.left
        pieces.append(Sum(parts, f"{lost} to cancel" if state.left is None else f"{lost} off Fortune"))
    left = target.fortune if state.left is None else state.left
    full = max(target.max_fortune, target.fortune)
    return [*pieces, pool_track(target.who, "Fortune", left, full, "taken out" if left < 0 else "")]


def board(setup: Attack, state: Blow, past: Past) -> Board:
    attacker, target = setup.attacker.who, setup.target.who
    pieces = (
        Note(f"{attacker} {_VERBS[state.outcome]} {target}", public=True),
        sum_of(past.adjusted(setup.roll(past.house)), as_it_stands(past.last("attack"), past), "Defense"),
        *([Note(f"{attacker} has {remark(state)}", "accent")] if remark(state) else []),
        _ladder(setup),
        *_harm(setup, state, past),
    )
    stages = ("Attack",) if state.outcome == MISS else ("Attack", "Damage")
    return Board(pieces, stages, len(stages) if state.done else bool(state.outcome), f"{attacker} › {target}")


PROCEDURE = Procedure(
    id="expanse.attack",
    title="Attack",
    summary="Test against Defense, then cancel the damage with Toughness, armor, Fortune and injuries.",
    situation="Combat",
    setup=Attack,
    state=Blow,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=lambda setup: win_or_lose(setup.attacker.who, _HITS, _MISSES),
    public=True,
    damage=damage,
    difficulty="defense",
    narrates=True,
)
