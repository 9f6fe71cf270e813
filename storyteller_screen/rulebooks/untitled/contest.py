"""A skill against its counter skill, or a save against a number."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.untitled import verdicts
from storyteller_screen.rulebooks.untitled.numbers import LEGENDARY, NUMBERS
from storyteller_screen.rulebooks.untitled.skill_fields import BY_THE_BOOK, SkillFields, chosen_attribute
from storyteller_screen.rulebooks.untitled.skills import Skill, is_save, skill_called
from storyteller_screen.rulebooks.untitled.verdicts import CRITICAL_FAILURE
from storyteller_screen.rules.boards import Board, Ladder, Piece, Rung, Side, Versus, winner_of
from storyteller_screen.rules.effects import Afflict, Put
from storyteller_screen.rules.fields import Choice, Conditions, Flag, Number, OwnConditions, Setup, Text, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State, win_or_lose
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.world import World

_OTHER = "other"
_COVERT = ("stealth", "obfuscation")
_PAIRS = {pair.name.lower(): pair for pair in NUMBERS.counters}
_SAVES = {save.name.lower(): save for save in NUMBERS.saves}
_CONTESTS = (
    {id_: f"{pair.name} against {pair.skill}" for id_, pair in _PAIRS.items()}
    | {id_: f"{save.name} save" for id_, save in _SAVES.items()}
    | {_OTHER: "Any skill against a counter or save"}
)
_NORMAL = {tier.targets["normal"][0]: f"{tier.name}, Normal" for tier in NUMBERS.tiers if tier.targets}
_ACTOR = SkillFields()
_RESISTER = SkillFields("resister", "counter_name", "counter_", "Resister’s")


def _opposed(setup: "Contest") -> bool:
    return setup.contest not in _SAVES


def _other(setup: "Contest") -> bool:
    return setup.contest == _OTHER


def _unnoticed(world: World, setup: "Contest") -> bool:
    """An open Perception or Intuition roll would tell the players that a foe is hiding something."""
    return not setup.who.is_hero and setup.contest in _COVERT


class Contest(Setup, frozen=True):
    contest: Annotated[str, Choice("Contest", options=_CONTESTS)] = "stealth"
    who: Annotated[Person, Who("Who", "The one who acts, or who makes the save", pick="acting")] = Person("Hero")
    conditions: OwnConditions = ()
    skill: Annotated[str, Text("Skill", when=_other, suggest=_ACTOR.suggest)] = ""
    level: Annotated[int, _ACTOR.level()] = 5
    target: Annotated[int, Number("Save against", when=lambda s: not _opposed(s), low=1, high=99, named=_NORMAL)] = 15
    resister: Annotated[Person, Who("Resister", when=_opposed, pick="opponent")] = Person("Opponent", foe=True)
    counter_conditions: Annotated[
        tuple[str, ...], Conditions("Resister’s conditions", of="resister", when=_opposed, more=True)
    ] = ()
    counter: Annotated[str, Text("Counter or save", when=_other, suggest=_RESISTER.suggest)] = "Reflex"
    counter_level: Annotated[int, _RESISTER.level("Counter level", _opposed)] = 5
    legendary_dice: Annotated[str, _ACTOR.legendary_dice("level")] = LEGENDARY.dice
    counter_legendary_dice: Annotated[str, _RESISTER.legendary_dice("counter_level")] = LEGENDARY.dice
    relies_on: Annotated[str, _ACTOR.relies_on()] = "neither"
    counter_relies_on: Annotated[str, _RESISTER.relies_on(_opposed)] = "neither"
    oppression: Annotated[int, _ACTOR.oppression()] = NUMBERS.assumed.oppression
    counter_oppression: Annotated[int, _RESISTER.oppression()] = NUMBERS.assumed.oppression
    secret: Annotated[bool, Flag("Secret", "Players see nothing of it", fill=_unnoticed)] = False
    attribute: Annotated[str, _ACTOR.attribute()] = BY_THE_BOOK
    score: Annotated[int | None, _ACTOR.score()] = None
    racial: Annotated[int, _ACTOR.racial()] = 0
    counter_attribute: Annotated[str, _RESISTER.attribute(_opposed)] = BY_THE_BOOK
    counter_score: Annotated[int | None, _RESISTER.score(_opposed)] = None
    counter_racial: Annotated[int, _RESISTER.racial(_opposed)] = 0

    @property
    def skill_name(self) -> str:
        if self.contest in _SAVES:
            return _SAVES[self.contest].skill
        return _PAIRS[self.contest].name if self.contest in _PAIRS else skill_called(self.skill) or "Skill"

    @property
    def counter_name(self) -> str:
        return _PAIRS[self.contest].skill if self.contest in _PAIRS else skill_called(self.counter) or "Counter"

    @property
    def acting(self) -> Skill:
        return Skill(
            self.who,
            self.skill_name,
            self.level,
            chosen_attribute(self.attribute, self.skill_name),
            self.score,
            self.racial,
            self.conditions,
            self.oppression,
            self.legendary_dice,
        )

    @property
    def resisting(self) -> Skill:
        return Skill(
            self.resister,
            self.counter_name,
            self.counter_level,
            chosen_attribute(self.counter_attribute, self.counter_name),
            self.counter_score,
            self.counter_racial,
            self.counter_conditions,
            self.counter_oppression,
            self.counter_legendary_dice,
        )


class Struggle(State, frozen=True):
    total: int | None = None  # of the one who acts


def _first_roll(setup: Contest, house: House) -> Roll:
    kind, target = ("check", None) if _opposed(setup) else ("save", setup.target)
    return setup.acting.roll(house, kind, setup.relies_on, target=target, public=not setup.secret)


def _counter_roll(setup: Contest, total: int | None, house: House) -> Roll:
    kinds = ("save" if is_save(setup.counter_name) else "check", setup.counter_relies_on)
    return setup.resisting.roll(house, *kinds, target=total, resisting=True, public=not setup.secret)


def step(setup: Contest, state: Struggle, table: Table) -> Struggle:
    after = _roll_next(setup, state, table)
    if after.outcome:
        _announce(setup, after.outcome, table)
    return after


def _announce(setup: Contest, outcome: str, table: Table) -> None:
    """A hero who sneaks or lies, or does what the book does not list, is not told whether it worked."""
    label = next(each.label for each in outcomes(setup) if each.id == outcome)
    attempt = f"{setup.skill_name} against {setup.resister}" if _opposed(setup) else f"the {_CONTESTS[setup.contest]}"
    evident = setup.who.is_hero and not setup.secret and setup.contest not in (*_COVERT, _OTHER)
    table.say(f"{setup.who} tries {attempt}: {label}", public=evident)


def _roll_next(setup: Contest, state: Struggle, table: Table) -> Struggle:
    if state.total is not None:
        counter = table.roll("counter", _counter_roll(setup, state.total, table.house))
        verdicts.announce_fumble(setup.resisting, counter, table)
        return Struggle(outcome="failure" if counter.passed else "success")
    rolled = table.roll("skill", _first_roll(setup, table.house))
    if not rolled.passed:
        return Struggle(outcome=CRITICAL_FAILURE if verdicts.fumbled(rolled) else "failure")
    return Struggle(total=rolled.total) if _opposed(setup) else Struggle(outcome="success")


def _inflict(setup: Contest, condition: str, table: Table) -> None:
    name = table.house.conditions[condition].name
    if not table.confirm("inflict", f"Is {setup.resister} now {name}?", name, "No condition"):
        return
    if condition == "oppressed":
        penalty = table.number("penalty", "Penalty to Virtue skills", setup.counter_oppression, 0, 999)
        table.apply(Put(setup.resister, "oppression", penalty))
    table.apply(Afflict(setup.resister, condition, source=setup.who.name))
    if condition == "grappled":
        table.apply(Afflict(setup.who, condition, source=setup.resister.name))


def aftermath(setup: Contest, state: Struggle, table: Table) -> Struggle:
    if state.outcome == "success" and setup.contest in _PAIRS and (condition := _PAIRS[setup.contest].inflicts):
        _inflict(setup, condition, table)
    return replace(state, done=True)


def outcomes(setup: Contest) -> list[Outcome]:
    won, lost = ("Success", "Resisted") if _opposed(setup) else ("Saved", "Failed")
    return win_or_lose(setup.who, {"success": won}, {"failure": lost, CRITICAL_FAILURE: "Critical failure"})


def _ladder(setup: Contest, first: Roll, house: House) -> Ladder:
    won, lost = ("the higher total", "a tie or less") if _opposed(setup) else (f"{setup.target}+", "less")
    inflicts = _PAIRS[setup.contest].inflicts if setup.contest in _PAIRS else ""
    rungs = (
        Rung("success", won, f"{setup.resister} may be {house.conditions[inflicts].name}" if inflicts else ""),
        Rung("failure", lost),
        Rung(CRITICAL_FAILURE, "all ones" if first.fumbles else "–", "A mishap of your choosing"),
    )
    return Ladder(rungs, f"{setup.who} rolls", "Means")


def board(setup: Contest, state: Struggle, past: Past) -> Board:
    first = _first_roll(setup, past.house)
    rolls, skills = [(first, past.last("skill"))], [setup.acting]
    if _opposed(setup):
        rolls.append((_counter_roll(setup, state.total, past.house), past.last("counter")))
        skills.append(setup.resisting)
    versus = Versus(
        verdicts.side(*rolls[0]),
        verdicts.side(*rolls[1]) if _opposed(setup) else Side("To meet", _CONTESTS[setup.contest], setup.target),
        winner_of(state.outcome == "success", decided=state.outcome),
        "A tie is resisted" if _opposed(setup) else "A tie saves",
    )
    pieces: tuple[Piece, ...] = (
        *verdicts.warnings(past.house, skills),
        versus,
        *(verdicts.working(roll, throw) for roll, throw in rolls if roll.shown),  # what the players may see
        _ladder(setup, first, past.house),
    )
    stages = (setup.skill_name, setup.counter_name) if _opposed(setup) else ()
    stage = len(stages) if state.outcome else int(state.total is not None)
    return Board(pieces, stages, stage, f"{setup.who} · {setup.skill_name}")


PROCEDURE = Procedure(
    id="untitled.contest",
    title="Contest or save",
    summary="Roll a skill against its counter skill, or make a saving throw.",
    situation="Checks",
    rule="untitled.saves",
    setup=Contest,
    state=Struggle,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=outcomes,
    difficulty="counter_level",
    narrates=True,
)
