"""Two sides hunt each other until one strings enough Stealth successes together."""

from msgspec.structs import replace

from storyteller_screen.rulebooks.d20.damage import amount_of, ask_for_dice, less_soak, wound
from storyteller_screen.rulebooks.d20.hunters import Band, Duel
from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.party import offer_fight
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Pips, Rung, Side, Versus
from storyteller_screen.rules.effects import Elapse
from storyteller_screen.rules.procedure import NEVER_ENDS, Outcome, Past, Procedure, State
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Roll, Throw
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import number, percent, signed

_STREAK = NUMBERS.duel.streak
_MUTUAL = "mutual-discovery"
_DISCOVERED = "Each side sees the other: roll initiative"
_MOVES = (
    Option("slip-away", "Slip away", "The party gives up its streak. One success ends the duel."),
    Option("enemy-slips-away", "Enemy slips away", "The enemy gives up its streak. One success ends the duel."),
    Option("distance-closed", "Distance closed", "Both sides are discovered."),
)
_SPOILS = (Option("surprise", "Surprise round"), Option("lure", "Lure into a trap"))


class Hunt(State, frozen=True):
    streak: int = 0
    enemy_streak: int = 0
    rounds: int = 0  # counted only under a round limit, so that the odds of an open duel stay a small loop


def step(setup: Duel, state: Hunt, table: Table) -> Hunt:
    move = table.offer("move", _MOVES, policy="if nobody slips away or closes the distance")
    if move == "distance-closed":
        return _decided(setup, state, _MUTUAL, table)
    party, enemy = setup.bands
    leaver = {"slip-away": party, "enemy-slips-away": enemy}.get(move)
    rolls = (party.stealth(enemy, table.house), enemy.stealth(party, table.house))
    detail = f"{leaver.name} is trying to slip away." if leaver else ""
    ours, theirs = (rolled.passed for rolled in table.roll_all("stealth", "Both sides roll Stealth", rolls, detail))
    table.apply(Elapse(setup.seconds, party.people))
    if leaver and (ours if leaver is party else theirs):
        table.say(f"{leaver.name} slips away", public=leaver.public)
        return Hunt(outcome="abandoned", rounds=state.rounds)
    state = Hunt(
        streak=state.streak + 1 if ours else 0,
        enemy_streak=state.enemy_streak + 1 if theirs else 0,
        rounds=state.rounds + 1 if setup.round_limit else 0,
    )
    exposed = not ours and not theirs and table.house["double-failure"] == "discovery"
    return _decided(setup, state, _outcome(state, exposed or state.rounds == setup.round_limit), table)


def _outcome(state: Hunt, discovered: bool) -> str:
    if state.streak == state.enemy_streak == _STREAK:
        return _MUTUAL
    if _STREAK in (state.streak, state.enemy_streak):
        return "ambush" if state.streak == _STREAK else "ambushed"
    return _MUTUAL if discovered else ""


def _victor_and_target(setup: Duel, outcome: str) -> tuple[Band, Band]:
    party, enemy = setup.bands
    return (party, enemy) if outcome == "ambush" else (enemy, party)


def _decided(setup: Duel, state: Hunt, outcome: str, table: Table) -> Hunt:
    """An ambush is secret until it is sprung."""
    if outcome == _MUTUAL:
        table.say(_DISCOVERED, public=True)
    elif outcome:
        table.say(f"{_victor_and_target(setup, outcome)[0].name} has the upper hand")
    return replace(state, outcome=outcome)


def _spring_trap(target: Band, table: Table) -> None:
    """One roll strikes the whole side."""
    if dice := ask_for_dice("What damage does the trap deal?", NUMBERS.fights.usual_trap, "No damage", table):
        damage = amount_of("damage", Roll("Trap damage", dice), table)
        for hunter in target.hunters:
            wound(hunter.who, less_soak(damage, hunter.soak), "a trap", table)


def _lure(target: Band, table: Table) -> str:
    dc = table.number("trap-dc", "What is the trap's DC?", NUMBERS.checks.usual_dc, 0, 99)
    spotted = table.roll("trap", target.perception(dc, table.house), "To spot the trap.").passed
    table.say(ending := _trap_result(target, spotted), public=True)
    if not spotted:
        _spring_trap(target, table)
    return ending


def _trap_result(target: Band, spotted: bool) -> str:
    return f"{target.name} spots the trap: roll initiative" if spotted else f"{target.name} walks into the trap"


def _surprise(victor: Band) -> str:
    return f"{victor.name} has a surprise round"


def aftermath(setup: Duel, state: Hunt, table: Table) -> None:
    if state.outcome == "abandoned":
        return
    party, enemy = setup.bands
    victor, target = _victor_and_target(setup, state.outcome)
    if state.outcome == _MUTUAL:
        offer_fight(table, _DISCOVERED, party.people, enemy.people)
    elif table.choose("spoils", f"{victor.name} has the upper hand", _SPOILS) == "lure":
        offer_fight(table, _lure(target, table), party.people, enemy.people)
    else:
        table.say(_surprise(victor), public=True)
        offer_fight(table, _surprise(victor), party.people, enemy.people, surprised=target.people)


def _side(roll: Roll, last: Throw | None) -> Side:
    chance = f"{percent(roll.chance())} to pass"
    detail = f"Stealth {signed(roll.bonus)} against ALR {number(roll.target or 0)} · {chance}"
    return Side(roll.who.name, detail, last.total if last else None)


def _versus(ours: Roll, theirs: Roll, throws: list[Throw]) -> Versus:
    if not throws:
        return Versus(_side(ours, None), _side(theirs, None))
    left, right = throws[-2:]
    versus = Versus(_side(ours, left), _side(theirs, right))
    if left.passed == right.passed:
        return replace(versus, note="Both succeed" if left.passed else "Both fail")
    return replace(versus, winner="left" if left.passed else "right", note="One succeeds")


def _ladder(setup: Duel, state: Hunt, past: Past, hopeless: bool) -> Ladder:
    rungs = [
        Rung("ambush", f"{_STREAK} in a row first", "Surprise round or trap"),
        Rung(_MUTUAL, "Both at once", "Initiative, no surprise"),
        Rung("ambushed", f"The enemy's {_STREAK} first", "Surprised or lured"),
    ]
    if state.outcome == "abandoned" or any(answer.key == "move" for answer in past.current):
        rungs.append(Rung("abandoned", "One success", "No fight"))
    elif hopeless and not setup.round_limit and past.house["double-failure"] == "resets":
        rungs.append(Rung(NEVER_ENDS.id, "Neither can succeed", "Close the distance"))
    return Ladder(tuple(rungs), "Takes", "Then")


def board(setup: Duel, state: Hunt, past: Past) -> Board:
    party, enemy = setup.bands
    ours, theirs = past.adjusted(party.stealth(enemy, past.house)), past.adjusted(enemy.stealth(party, past.house))
    throws = past.throws("stealth")
    pieces: list[Piece] = [
        _versus(ours, theirs, throws),
        Pips(party.name, state.streak, _STREAK, "good", "successes in a row", public=True),
        Pips(enemy.name, state.enemy_streak, _STREAK, "bad", "successes in a row"),
        _ladder(setup, state, past, hopeless=not ours.chance() and not theirs.chance()),
    ]
    victor, target = _victor_and_target(setup, state.outcome)
    if trap := past.last("trap"):
        pieces.append(Note(_trap_result(target, trap.passed), "accent", public=True))
    elif past.values("spoils") == ["surprise"]:
        pieces.append(Note(_surprise(victor), "accent", public=True))
    limit = f" of {setup.round_limit}" if setup.round_limit else ""
    return Board(tuple(pieces), status="" if state.outcome else f"round {len(throws) // 2 + 1}{limit}")


PROCEDURE = Procedure(
    id="d20.stalking-duel",
    title="Stalking duel",
    summary="Two sides hunt each other by Stealth, until one can spring an ambush.",
    situation="Explore",
    setup=Duel,
    state=Hunt,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(
        Outcome("ambush", "Ambush", "good"),
        Outcome(_MUTUAL, "Mutual discovery"),
        Outcome("ambushed", "Ambushed", "bad"),
        Outcome("abandoned", "Abandoned", "faint"),
    ),
    difficulty="enemy_alertness",
    narrates=True,
    long=True,
)
