"""Re-rolling a check or an attack for Time, with a reason that the Narrator accepts."""

from msgspec.structs import replace

from storyteller_screen.rulebooks.true20 import gains, recovery, spending
from storyteller_screen.rulebooks.true20.first_roll import RECOVERY, REROLL, FirstRoll
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.sheet import D20, FACES
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Rung, Side, Versus
from storyteller_screen.rules.effects import Change, Cure, afford
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import FAILURE, SUCCESS, Outcome, Past, Procedure, State
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import faces_giving, number, signed

_BOOK = NUMBERS.reroll
_AGAINST_A_DIFFICULTY = (SUCCESS, FAILURE)
_WITHOUT_ONE = (Outcome("better", "Better", "good"), Outcome("no-better", "No better", "bad"))
_DISALLOWED = Outcome("disallowed", "Not allowed", "faint")
_TYPICAL_MISS = 5  # the first die that the odds assume until one is given


class SecondChance(State, frozen=True):
    first: int | None = None  # the first die
    total: int | None = None  # the better result, once the second die has fallen


def _roll(setup: FirstRoll, house: House) -> Roll:
    """It has no target, as a low die may count for more than a middling one."""
    kind = "attack" if setup.attack else "check"
    conditions = () if setup.with_conditions else house.modifiers(setup.conditions, kind)
    return Roll(REROLL, D20, setup.who, (Modifier("Bonus", setup.bonus), *conditions), public=not setup.secret)


def _boost(face: int, house: House) -> int:
    return _BOOK.boost if house["reroll"] == "boosted" and face <= _BOOK.boosted_up_to else 0


def _passes(setup: FirstRoll, face: int, boost: int, bonus: int) -> bool:
    if setup.attack and not boost and face in (FACES[0], FACES[-1]):
        return face == FACES[-1]
    return setup.difficulty is not None and face + boost + bonus >= setup.difficulty


def _judge(setup: FirstRoll, first: int, second: int, rolled: Roll, house: House) -> tuple[str, int]:
    """The outcome, and the total that stands. `rolled` is the second roll, which the situation may have modified."""
    bonus, boost = _roll(setup, house).bonus, _boost(second, house)
    before, again = first + bonus, second + boost + rolled.bonus
    if setup.difficulty is None:
        return "better" if again > before else "no-better", max(before, again)
    passed = _passes(setup, first, 0, bonus) or _passes(setup, second, boost, rolled.bonus)
    return "success" if passed else "failure", max(before, again)


def _refuse_if_barred(setup: FirstRoll, house: House) -> None:
    if setup.rerolled:
        raise Refusal(f"{setup.who} has re-rolled that roll already. For a new one made at the table, type its die.")
    if setup.doomed or _roll(setup, house).doomed:
        raise Refusal("That roll fails whatever the die shows, so a re-roll cannot help.")
    if setup.stake == RECOVERY:
        recovery.refuse_in_retrospect(setup)
    afford(setup.who, setup.time, _BOOK.cost, "Time")


def step(setup: FirstRoll, state: SecondChance, table: Table) -> SecondChance:
    _refuse_if_barred(setup, table.house)
    if state.first is None:
        policy = f"if the first die showed {_TYPICAL_MISS}"
        asked = table.number("first", "What did the first d20 show?", _TYPICAL_MISS, FACES[0], FACES[-1], policy=policy)
        return replace(state, first=asked)
    if table.offer("ruling", (Option(_DISALLOWED.id, "Do not allow it", "No Time is spent"),)):
        return replace(state, outcome=_DISALLOWED.id)
    question = f"How did {setup.who} prepare?"
    reason = table.text("reason", question, detail=f"To re-roll the {setup.check}.", required=True)
    rolled = table.roll("second", _roll(setup, table.house), spending.price_tag(_BOOK.cost))
    outcome, total = _judge(setup, state.first, rolled.natural, rolled.roll, table.house)
    table.say(f"{setup.who} prepared for this: {reason}", public=setup.shown)
    table.say(
        f"{setup.who}’s {setup.check} stands at {number(total)}{'' if setup.difficulty is None else f', {outcome}'}",
        public=setup.shown,
        working=f"first die {state.first}, second {_second_die(rolled.natural, table.house)}",
    )
    return replace(state, outcome=outcome, total=total)


def _second_die(face: int, house: House) -> str:
    return f"{face} + {boost}" if (boost := _boost(face, house)) else str(face)


def _settle_stake(setup: FirstRoll, state: SecondChance, difficulty: int, table: Table) -> None:
    """A successful re-roll of another use of Time gives what the first roll did not."""
    if setup.stake == RECOVERY:
        table.apply(Cure(setup.who, recovery.condition_called(setup.condition, table.house).id))
    elif setup.stake in gains.TITLES:
        had = 0 if state.first is None else gains.gain_at(state.first + _roll(setup, table.house).bonus - difficulty)
        earned = gains.gain_at(0 if state.total is None else state.total - difficulty)
        table.apply(Change(setup.who, setup.stake, max(0, earned - had), REROLL))


def aftermath(setup: FirstRoll, state: SecondChance, table: Table) -> SecondChance:
    if state.outcome != _DISALLOWED.id:
        table.apply(spending.payment(setup, _BOOK.cost, f"re-rolling {setup.check}"))
    if state.outcome == "success" and setup.difficulty is not None:
        _settle_stake(setup, state, setup.difficulty, table)
    return replace(state, done=True)


def _rolled_outcomes(setup: FirstRoll) -> tuple[Outcome, ...]:
    return _WITHOUT_ONE if setup.difficulty is None else _AGAINST_A_DIFFICULTY


def _ladder(setup: FirstRoll, first: int | None, roll: Roll, house: House) -> Ladder:
    if first is None:
        return Ladder(tuple(Rung(outcome.id) for outcome in _rolled_outcomes(setup)))
    by_face = {face: _judge(setup, first, face, roll, house)[0] for face in FACES}
    rungs = tuple(Rung(outcome.id, faces_giving(outcome.id, by_face)) for outcome in _rolled_outcomes(setup))
    return Ladder(rungs, spending.ON_THE_DIE)


def _both_dice(setup: FirstRoll, first: int | None, past: Past) -> Versus:
    bonus, thrown = _roll(setup, past.house).bonus, past.last("second")
    before = Side("First roll") if first is None else Side("First roll", f"die {first}, {signed(bonus)}", first + bonus)
    if thrown is None or before.total is None:
        boosted = f"1–{_BOOK.boosted_up_to} gains +{_BOOK.boost}" if _boost(FACES[0], past.house) else ""
        return Versus(before, Side("Re-roll", boosted), note=setup.check, public=setup.shown)
    total = thrown.total + _boost(thrown.natural, past.house)
    again = Side("Re-roll", f"die {_second_die(thrown.natural, past.house)}, {signed(thrown.roll.bonus)}", total)
    return Versus(before, again, "right" if total > before.total else "left", setup.check, public=setup.shown)


def board(setup: FirstRoll, state: SecondChance, past: Past) -> Board:
    roll = _roll(setup, past.house)
    track = spending.time_track(setup, _BOOK.cost, paid=state.done and state.outcome != _DISALLOWED.id)
    pieces: list[Piece] = [
        replace(track, public=setup.shown),
        _both_dice(setup, state.first, past),
        _ladder(setup, state.first, past.as_rolled("second", roll), past.house),
    ]
    if reasons := past.values("reason"):
        pieces.append(Note(f"Prepared by: {reasons[-1]}", public=setup.shown))
    elif state.first is not None and _passes(setup, state.first, 0, roll.bonus):
        pieces.append(Note("The first roll succeeds already: a re-roll can only raise the total.", "accent"))
    stage = spending.stage_of(state) + 1 if state.outcome or reasons else 0
    return Board(tuple(pieces), ("Reason", "Re-roll", "Result"), stage, setup.who.name)


PROCEDURE = Procedure(
    id="true20.reroll",
    title="Re-roll with Time",
    summary=f"Spend {_BOOK.cost} Time to re-roll a check or attack that downtime prepared the hero for.",
    situation="Checks",
    rule="true20.reroll",
    setup=FirstRoll,
    state=SecondChance,
    start=lambda setup: SecondChance(first=setup.first),
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=lambda setup: (*_rolled_outcomes(setup), _DISALLOWED),
)
