"""Re-rolling a check or an attack: for Conviction, or for Time and a reason that the Narrator accepts."""

from msgspec.structs import asdict, replace

from storyteller_screen.rulebooks.true20 import ailments, attack, craft, gains, injuries, recovery, scene_kind, spending
from storyteller_screen.rulebooks.true20.first_roll import REROLL, FirstRoll
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.sheet import D20, FACES
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Rung, Side, Versus
from storyteller_screen.rules.effects import Change, Cure, Spend, Start, afford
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
    natural_20: bool = False  # the second die, where that bounds an injury


def _roll(setup: FirstRoll, house: House) -> Roll:
    """It has no target, as a low die may count for more than a middling one."""
    kind = "attack" if setup.attack else "check"
    conditions = house.modifiers(setup.hero.conditions, kind)
    if setup.with_conditions:  # the bonus holds their points, but not their dice
        conditions = tuple(replace(each, amount=0) for each in conditions if each.dice or each.advantage)
    modifiers = (Modifier("Bonus", setup.bonus), *conditions)
    return Roll("re-roll", D20, setup.hero.who, modifiers, kind=REROLL, public=not setup.secret)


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
        raise Refusal(f"{setup.hero.who} has re-rolled that roll already. For one made at the table, type its die.")
    if setup.doomed or _roll(setup, house).doomed:
        raise Refusal("That roll fails whatever the die shows, so a re-roll cannot help.")
    if setup.suffered and setup.pays == "time":
        raise Refusal("Time re-rolls only checks and attacks. Pay for a Toughness save with Conviction.")
    if setup.stake == recovery.RECOVERY:
        recovery.refuse_in_retrospect(setup.timing, "When, under More fields,")
    if setup.stake == craft.MATERIALS and not (setup.project and setup.project.outlay == setup.difficulty):
        raise Refusal("Finish the crafting that those materials were for, then start the re-roll again.")
    held = setup.hero.time if setup.pays == "time" else setup.hero.conviction
    afford(setup.hero.who, held, setup.price, setup.pays.title())


def step(setup: FirstRoll, state: SecondChance, table: Table) -> SecondChance:
    _refuse_if_barred(setup, table.house)
    if state.first is None:
        policy = f"if the first die showed {_TYPICAL_MISS}"
        asked = table.number("first", "What did the first d20 show?", _TYPICAL_MISS, FACES[0], FACES[-1], policy=policy)
        return replace(state, first=asked)
    if setup.pays == "time":
        if table.offer("ruling", (Option(_DISALLOWED.id, "Do not allow it", "No Time is spent"),)):
            table.say(f"{setup.hero.who} may not re-roll the {setup.check}")
            return replace(state, outcome=_DISALLOWED.id)
        question = f"How did {setup.hero.who} prepare?"
        reason = table.text("reason", question, detail=f"To re-roll the {setup.check}.", required=True)
        table.say(f"{setup.hero.who} prepared for this: {reason}", public=setup.shown)
    rolled = table.roll("second", _roll(setup, table.house), f"It costs {setup.price} {setup.pays.title()}.")
    outcome, total = _judge(setup, state.first, rolled.natural, rolled.roll, table.house)
    verdict = "" if setup.difficulty is None else f", {outcome}"
    table.say(
        f"{setup.hero.who}’s {setup.check} stands at {number(total)}{verdict}",
        public=setup.shown,
        working=f"first die {state.first}, second {_second_die(rolled.natural, table.house)}",
        recap="",
    )
    return replace(state, outcome=outcome, total=total, natural_20=bool(setup.suffered) and rolled.natural == FACES[-1])


def _second_die(face: int, house: House) -> str:
    return f"{face} + {boost}" if (boost := _boost(face, house)) else str(face)


def _settle_stake(setup: FirstRoll, state: SecondChance, difficulty: int, table: Table) -> None:
    """A successful re-roll of another use of Time gives what the first roll did not."""
    who, project = setup.hero.who, setup.project
    had = 0 if state.first is None else gains.gain_at(state.first + _roll(setup, table.house).bonus - difficulty)
    if setup.stake in gains.GAINED:
        earned = gains.gain_at(0 if state.total is None else state.total - difficulty)
        table.apply(Change(who, setup.stake, max(0, earned - had), "re-roll"))
    elif setup.stake == recovery.RECOVERY:
        table.apply(Cure(who, ailments.called(setup.condition, table.house).id))
    elif setup.stake == craft.CRAFT and not had:
        table.say(f"{who} makes {project.product if project else 'the item'}", public=setup.shown)
    elif setup.stake == craft.MATERIALS and project and not had:
        table.say(f"{who} gets the materials for {project.product}", public=setup.shown)
        table.apply(project.buying(who, setup.hero.wealth), Start(craft.PROCEDURE.id, project.once_supplied()))
    elif setup.missed:
        table.apply(Start(attack.PROCEDURE.id, asdict(setup.missed) | {"sure_hit": True}))


def _lessen_injury(setup: FirstRoll, state: SecondChance, difficulty: int, table: Table) -> None:
    """Even a re-rolled Toughness save that still fails may fail by less."""
    if setup.suffered is None or state.first is None:
        return
    first = state.first + _roll(setup, table.house).bonus
    was = injuries.severity(difficulty - first, state.first == FACES[-1])
    short_by = 0 if state.outcome == "success" else difficulty - (first if state.total is None else state.total)
    if (now := injuries.severity(short_by, state.natural_20)) < was:
        hero, result = setup.hero, injuries.ladder(setup.suffered.lethal)[now]
        table.apply(*injuries.lessened(hero.who, setup.suffered, hero.conditions, result, hero.minion))


def _pay(setup: FirstRoll, table: Table) -> None:
    who, purpose = setup.hero.who, f"re-rolling {setup.check}"
    if setup.pays == "time":
        table.apply(spending.payment(setup.hero, setup.price, purpose, setup.timing))
    else:
        table.apply(Spend(who, "conviction", setup.price, purpose), *scene_kind.spent_by(who, setup.scene))


def aftermath(setup: FirstRoll, state: SecondChance, table: Table) -> None:
    if state.outcome == _DISALLOWED.id:
        return
    _pay(setup, table)
    if setup.difficulty is not None:
        if state.outcome == "success":
            _settle_stake(setup, state, setup.difficulty, table)
        _lessen_injury(setup, state, setup.difficulty, table)


def _rolled_outcomes(setup: FirstRoll) -> tuple[Outcome, ...]:
    return _WITHOUT_ONE if setup.difficulty is None else _AGAINST_A_DIFFICULTY


def _ladder(setup: FirstRoll, first: int | None, roll: Roll, house: House) -> Ladder:
    if first is None:
        return Ladder(tuple(Rung(outcome.id) for outcome in _rolled_outcomes(setup)))
    by_face = {face: _judge(setup, first, face, roll, house)[0] for face in FACES}
    rungs = tuple(Rung(outcome.id, faces_giving(outcome.id, by_face)) for outcome in _rolled_outcomes(setup))
    return Ladder(rungs, "On the d20")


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
    paid = state.done and state.outcome != _DISALLOWED.id
    track = spending.time_track(setup.hero, setup.price, setup.timing, paid=paid)
    pieces: list[Piece] = [
        *([replace(track, public=setup.shown)] if setup.pays == "time" else []),
        _both_dice(setup, state.first, past),
        _ladder(setup, state.first, past.as_rolled("second", roll), past.house),
    ]
    if reasons := past.values("reason"):
        pieces.append(Note(f"Prepared by: {reasons[-1]}", public=setup.shown))
    elif state.first is not None and _passes(setup, state.first, 0, roll.bonus):
        pieces.append(Note("The first roll succeeds already: a re-roll can only raise the total.", "accent"))
    stage = 3 if state.done else 2 if state.outcome else int(bool(reasons) or setup.pays != "time")
    return Board(tuple(pieces), ("Reason", "Re-roll", "Result"), stage, setup.hero.who.name)


PROCEDURE = Procedure(
    id="true20.reroll",
    title="Re-roll with Time or Conviction",
    summary=f"Spend {_BOOK.cost} Conviction to re-roll a check or attack, or Time if downtime prepared the hero.",
    situation="Checks",
    setup=FirstRoll,
    state=SecondChance,
    start=lambda setup: SecondChance(first=setup.first),
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=lambda setup: (*_rolled_outcomes(setup), _DISALLOWED),
    narrates=True,
)
