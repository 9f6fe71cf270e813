"""One attack in full: the attack, defense and shield dice, Shield Defense, then damage less armor."""

from msgspec.structs import replace

from storyteller_screen.rulebooks.untitled import verdicts
from storyteller_screen.rulebooks.untitled.attack_setup import Attack, rolls_of
from storyteller_screen.rulebooks.untitled.numbers import NUMBERS
from storyteller_screen.rules.boards import (
    Board,
    Ladder,
    Note,
    Piece,
    Rung,
    Side,
    Sum,
    Versus,
    formula,
    pool_track,
    side_of,
    winner_of,
)
from storyteller_screen.rules.effects import Change, Spend
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.features.moves import inflict
from storyteller_screen.rules.procedure import Past, Procedure, State, win_or_lose
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import number

CRITICAL_HIT, HIT, MISS, CRITICAL_FAILURE = "critical-hit", "hit", "miss", verdicts.CRITICAL_FAILURE.id
_HITS = {CRITICAL_HIT: "Critical hit", HIT: "Hit"}
_MISSES = {MISS: "Miss", CRITICAL_FAILURE: "Critical failure"}
_LABELS = _HITS | _MISSES
_VERBS = {
    "": "attacks",
    CRITICAL_HIT: "critically hits",
    HIT: "hits",
    MISS: "misses",
    CRITICAL_FAILURE: "fumbles against",
}
_LIMITS = {
    "level": "Up to the shield’s level. The book also says “skill points spent”; a house rule allows that.",
    "points": "Up to the skill points paid for the shield. The book also says “level”; a house rule allows that.",
}


class Blow(State, frozen=True):
    attack: int | None = None
    defense: int | None = None  # with the shield's dice; kept only while Stamina could still change the outcome
    dealt: int | None = None


def _least_uncritical(attack: int) -> int:
    """The lowest defense that this attack does not hit critically."""
    return min(attack, attack // NUMBERS.critical_factor + 1)


def _outcome(attack: int, defense: int) -> str:
    return MISS if defense >= attack else HIT if defense >= _least_uncritical(attack) else CRITICAL_HIT


def step(setup: Attack, state: Blow, table: Table) -> Blow:
    attacker = setup.attacker
    if attacker.who.id and attacker.who.id == setup.target.who.id:
        raise Refusal(f"{attacker.who} is both the attacker and the target. Choose another target.")
    if state.attack is None:
        table.pay(Spend(attacker.who, "stamina", setup.cost, attacker.name), setup.spare, "Stamina")
    after = _exchange(setup, state, table)
    if after.outcome:
        table.say(f"{attacker.who} attacks {setup.target.who}: {_LABELS[after.outcome]}", public=True, recap="")
    return after


def _exchange(setup: Attack, state: Blow, table: Table) -> Blow:
    if state.attack is None:
        rolled = table.roll("attack", rolls_of(setup, table.house).attack)
        if rolled.passed:
            return Blow(attack=rolled.total)
        return Blow(outcome=CRITICAL_FAILURE if verdicts.fumbled(rolled) else MISS)
    if state.defense is None:
        return _defend(setup, state.attack, table)
    return _shield_defense(setup, state.attack, state.defense, table)


def _defend(setup: Attack, attack: int, table: Table) -> Blow:
    rolls = rolls_of(setup, table.house)
    # With shield dice to come, this roll alone settles no hit.
    defense = table.roll("defense", rolls.defense if rolls.shield else replace(rolls.defense, target=attack))
    if defense.roll.doomed:
        coup = setup.coup_de_grace and "helpless" in setup.target.conditions
        return Blow(outcome=CRITICAL_HIT if coup else HIT)
    verdicts.announce_fumble(setup.target, defense, table)
    if defense.meets(attack):
        return Blow(outcome=MISS)
    # Asked apart: in one row, two defense dice would read as two sums, and a typed modifier would count twice.
    shield = table.roll("shield", rolls.shield).total if rolls.shield else 0
    if defense.meets(attack - shield):
        return Blow(outcome=MISS)
    critical = not defense.meets(_least_uncritical(attack) - shield)
    next_best = _least_uncritical(attack) if critical else attack
    if defense.meets(next_best - shield - rolls.most_stamina):
        return Blow(attack=attack, defense=defense.total + shield)
    return Blow(outcome=CRITICAL_HIT if critical else HIT)


def _shield_defense(setup: Attack, attack: int, defense: int, table: Table) -> Blow:
    """Only the amounts that change the outcome are offered."""
    options = [Option("0", "Spend none", _HITS[_outcome(attack, defense)])]
    for cost in sorted({_least_uncritical(attack) - defense, attack - defense}):
        if 0 < cost <= rolls_of(setup, table.house).most_stamina:
            becomes = _LABELS[_outcome(attack, defense + cost)]
            options.append(
                Option(str(cost), f"Spend {cost}", f"{becomes} · {setup.target.stamina - cost} Stamina left")
            )
    question = f"Does {setup.target.who} spend Stamina on Shield Defense?"
    detail = _LIMITS[table.house["shield-defense"]]
    spent = int(table.choose("stamina", question, options, detail=detail, policy="if no Stamina is spent"))
    table.apply(Spend(setup.target.who, "stamina", spent, "Shield Defense"))
    return Blow(outcome=_outcome(attack, defense + spent))


def damage(setup: Attack, state: Blow, table: Table) -> int:
    if state.outcome not in _HITS:
        return 0
    rolls = rolls_of(setup, table.house)
    rolled = table.roll("damage", rolls.critical_damage if state.outcome == CRITICAL_HIT else rolls.damage)
    if rolled.roll.doomed or rolled.total <= 0:
        return 0
    stopped = table.roll("armor", rolls.armor).total if rolls.armor else 0
    return max(0, rolled.total - stopped)


def aftermath(setup: Attack, state: Blow, table: Table) -> Blow:
    if state.outcome not in _HITS:
        return replace(state, done=True)
    dealt, open_ = damage(setup, state, table), setup.target.who.is_hero
    if dealt and setup.target.who.id:
        table.apply(Change(setup.target.who, "health", -dealt, f"hit by {setup.attacker.who}"))
    else:
        table.say(f"{setup.target.who} takes {dealt or 'no'} damage", public=open_, recap="")
    inflict(table, setup.target.who, setup.condition, setup.attacker.name)
    return replace(state, dealt=dealt, done=True)


def _versus(setup: Attack, state: Blow, past: Past) -> Versus:
    rolls = rolls_of(setup, past.house)
    defense, shield = past.last("defense"), rolls.shield
    roll = past.as_rolled("defense", rolls.defense)
    spent = sum(int(value) for value in past.values("stamina"))
    parts = [f"Defense {formula(roll)}"]
    if shield and not roll.doomed:
        parts.append(f"shield {shield.dice}")
    if spent:
        parts.append(f"Stamina +{spent}")
    added = spent + sum(throw.total for throw in past.throws("shield"))
    total = defense.total + added if defense and not roll.doomed else None
    ones = defense and defense.lowest and not roll.doomed and setup.target.can_fumble(past.house)
    return Versus(
        side_of(past.adjusted(rolls.attack), past.last("attack")),
        Side(setup.target.who.name, ", ".join(parts), total),
        winner_of(state.outcome in _HITS, decided=state.outcome),
        "The defender rolled all ones" if ones else "A tie misses",
    )


def _ladder(setup: Attack, past: Past) -> Ladder:
    needs = [f"{NUMBERS.critical_factor} × defense", "over defense", "defense or less"]
    if (attack := past.last("attack")) and attack.passed:
        low, top = _least_uncritical(attack.total), attack.total
        between = f"defense {number(low)} to {number(top - 1)}" if low < top else "–"
        needs = [f"defense {number(low - 1)} or less", between, f"defense {number(top)}+"]
    rolls = rolls_of(setup, past.house)
    armor = f", less {rolls.armor.dice}" if rolls.armor else ""
    critical, usual = (formula(past.adjusted(each)) + armor for each in (rolls.critical_damage, rolls.damage))
    rungs = (
        Rung(CRITICAL_HIT, needs[0], critical),
        Rung(HIT, needs[1], usual),
        Rung(MISS, needs[2], "None"),
        Rung(CRITICAL_FAILURE, "all ones" if setup.attacker.can_fumble(past.house) else "–", "A mishap"),
    )
    return Ladder(rungs, "When", "Damage")


def _wound(setup: Attack, state: Blow, past: Past) -> list[Piece]:
    """The damage once it is rolled, and the Health that it leaves."""
    pieces: list[Piece] = []
    if (rolled := past.last("damage")) and state.dealt is not None:
        parts = (f"Damage {number(rolled.total)}", *(f"Armor −{each.total}" for each in past.throws("armor")))
        pieces.append(Sum(parts, f"{state.dealt} off Health"))
    target, most = setup.target, 0 if state.outcome else rolls_of(setup, past.house).most_stamina
    left, full = target.health - (state.dealt or 0), max(target.max_health, target.health)
    return [*pieces, pool_track(target.who, "Health", left, full, f"may spend {most} Stamina" if most else "")]


def _stages(setup: Attack, state: Blow, past: Past) -> list[str]:
    """The keys of the prompts that were answered, and of those that may still come."""
    undecided, rolls = not state.outcome, rolls_of(setup, past.house)
    ahead = {
        "attack": True,
        "defense": undecided,
        "shield": undecided and rolls.shield,
        "stamina": undecided and rolls.most_stamina,
        "damage": not state.done,
        "armor": not state.done and rolls.armor,
    }
    return [key for key, possible in ahead.items() if possible or past.values(key)]


def board(setup: Attack, state: Blow, past: Past) -> Board:
    told = f"{setup.attacker.who} {_VERBS[state.outcome]} {setup.target.who}"
    warnings = [] if state.outcome else verdicts.warnings(past.house, [setup.attacker], [setup.target])
    pieces = (
        *(warnings or [Note(told, public=True)]),
        _versus(setup, state, past),
        _ladder(setup, past),
        *_wound(setup, state, past),
    )
    stages = _stages(setup, state, past)
    stage = stages.index(past.asking) if past.asking in stages else len(stages)
    return Board(pieces, tuple(map(str.title, stages)), stage, f"{setup.attacker.who} › {setup.target.who}")


PROCEDURE = Procedure(
    id="untitled.attack",
    title="Attack",
    summary="Attack against defense and shield, then take damage less armor off Health.",
    situation="Combat",
    setup=Attack,
    state=Blow,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=lambda setup: win_or_lose(setup.attacker.who, _HITS, _MISSES),
    public=True,
    damage=damage,
    difficulty="defense_level",
    narrates=True,
)
