"""One test: against a TN or an opponent, as an attack, to resist, or as first aid."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse.actors import Tester
from storyteller_screen.rulebooks.expanse.drama import RESISTING, doubles, drama_die, drama_roll, sum_of
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.sheet import full_bonus, read_skill, skill_names
from storyteller_screen.rules.boards import Board, Ladder, Piece, Rung, Side, Versus, winner_of
from storyteller_screen.rules.effects import Afflict, Cure
from storyteller_screen.rules.fields import Choice, Conditions, Flag, Number, Text, Who
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import FAILURE, SUCCESS, Outcome, Past, Procedure, State
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Rolled, Throw
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, number, signed
from storyteller_screen.rules.world import World

_PURPOSES = {
    "plain": "Plain",
    "opposed": "Opposed",
    "resist": "To resist",
    "melee": "Melee attack",
    "ranged": "Ranged attack",
    "first-aid": "First aid",
}
_SENSES = {"none": "No one sense", "sight": "Sight", "hearing": "Hearing"}


def _is_opposed(setup: "SingleTest") -> bool:
    return setup.purpose == "opposed"


def _has_other(setup: "SingleTest") -> bool:
    return setup.purpose not in ("plain", "resist")


def _dying(world: World, setup: "SingleTest") -> Person | None:
    dying = (sheet.who for sheet in (*world.heroes(), *world.combatants()) if sheet.has("dying"))
    return next((who for who in dying if who != setup.who), None) if setup.purpose == "first-aid" else None


def _other_bonus(sheet: Sheet, setup: "SingleTest") -> int:
    return full_bonus(sheet, read_skill(setup.other_test, sheet))


class SingleTest(Tester, frozen=True):
    who: Annotated[Person, Who("Who", pick="acting")] = Person("The character")
    purpose: Annotated[str, Choice("Kind", options=_PURPOSES)] = "plain"
    tn: Annotated[int, Number("TN", when=lambda s: not _is_opposed(s), low=1, high=40)] = NUMBERS.test.suggested_tn
    other: Annotated[Person, Who("Other party", fill=_dying, live=False, when=_has_other, pick="nobody")] = Person()
    other_test: Annotated[
        str, Text("Their test", when=_is_opposed, suggest=lambda world, setup: skill_names(world.sheet(setup.other)))
    ] = "Perception"
    other_bonus: Annotated[
        int, Number("Their bonus", "With any focus", fill=from_sheet(_other_bonus, "other"), when=_is_opposed)
    ] = 0
    other_conditions: Annotated[
        tuple[str, ...], Conditions("Their conditions", of="other", when=_has_other, more=True)
    ] = ()
    sense: Annotated[str, Choice("Depends on", more=True, options=_SENSES)] = "none"
    secret: Annotated[bool, Flag("Secret", more=True)] = False

    @property
    def usual_test(self) -> str:
        usual = {"melee": "Fighting", "ranged": "Accuracy", "first-aid": "Medicine"}
        return usual.get(self.purpose, "Constitution" if self.purpose == "resist" else "Perception")

    @property
    def public(self) -> bool:
        return not (self.secret or self.who.foe)


def _own_roll(setup: SingleTest, house: House) -> Roll:
    skill, resisting = read_skill(setup.test), setup.purpose == "resist"
    kinds = {*skill.kinds, setup.sense, "test" if resisting else "action"}
    exposed = sum(each.amount for each in house.modifiers(setup.other_conditions, f"{setup.purpose}-against"))
    modifiers = (
        *setup.own_modifiers(),
        *house.modifiers(setup.conditions, *kinds),
        Modifier("Target’s state", exposed),
    )
    tn = None if _is_opposed(setup) else setup.tn
    return drama_roll(f"{skill.title}{RESISTING if resisting else ''}", setup.who, modifiers, tn, public=setup.public)


def _their_roll(setup: SingleTest, house: House) -> Roll:
    skill = read_skill(setup.other_test)
    modifiers = (Modifier("Bonus", setup.other_bonus), *house.modifiers(setup.other_conditions, *skill.kinds))
    who = setup.other if setup.other.name else Person("The opponent", foe=True)
    return drama_roll(f"{skill.title}{RESISTING}", who, modifiers, public=bool(who.id) and not setup.secret)


def _beats(ours: Rolled, theirs: Rolled) -> bool:
    if ours.roll.doomed or theirs.roll.doomed:
        return not ours.roll.doomed
    if not theirs.meets(ours.total):
        return True
    return not theirs.meets(ours.total + 1) and ours.read(drama_die) > theirs.read(drama_die)


def step(setup: SingleTest, state: State, table: Table) -> State:
    roll = _own_roll(setup, table.house)
    if _is_opposed(setup):
        ours, theirs = table.roll_all("test", "Opposed test", (roll, _their_roll(setup, table.house)))
        passed = _beats(ours, theirs)
    else:
        ours = table.roll("test", roll, setup.subject)
        passed = ours.passed
    if not passed:
        return State(outcome="failure")
    return State(outcome="stunt" if setup.purpose != "resist" and ours.read(doubles) else "success")


def aftermath(setup: SingleTest, state: State, table: Table) -> State:
    patient = setup.other
    if setup.purpose == "first-aid" and state.outcome != "failure" and "dying" in setup.other_conditions:
        table.apply(Cure(patient, "dying"))
        if "wounded" not in setup.other_conditions:
            table.apply(Afflict(patient, "wounded"))
        table.apply(Afflict(patient, "helpless"), Afflict(patient, "unconscious"))
    return replace(state, done=True)


def _side(roll: Roll, throw: Throw | None) -> Side:
    if throw is None:
        return Side(roll.who.name, f"{roll.title} {signed(roll.bonus)}")
    return Side(roll.who.name, f"Drama Die {drama_die(throw.faces)}", throw.total)


def board(setup: SingleTest, state: State, past: Past) -> Board:
    roll = _own_roll(setup, past.house)
    ours, theirs = (*past.throws("test"), None, None)[:2]
    points = count(drama_die(ours.faces), "stunt point") if ours and state.outcome == "stunt" else ""
    piece: Piece
    if _is_opposed(setup):
        sides = _side(roll, ours), _side(_their_roll(setup, past.house), theirs)
        piece = Versus(*sides, winner_of(state.outcome != "failure", decided=state.outcome), points)
        enough, short = "Higher", "Lower"
    else:
        piece = sum_of(roll, ours)
        needed = (ours.roll if ours else roll).needed
        enough, short = f"{number(needed)} or more", f"Under {number(needed)}"
    rungs = (
        Rung("stunt", f"{enough}, with doubles", points or "The Drama Die in stunt points"),
        Rung("success", enough, "The Drama Die says how well"),
        Rung("failure", short),
    )
    return Board((piece, Ladder(rungs[setup.purpose == "resist" :], "On the dice", "Gives")))


PROCEDURE = Procedure(
    id="expanse.test",
    title="Test",
    summary="Roll against a TN or an opponent, with the Drama Die and stunt points.",
    situation="Checks",
    rule="expanse.test",
    setup=SingleTest,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(Outcome("stunt", "Success with a stunt", "good"), SUCCESS, FAILURE),
    difficulty="tn",
)
