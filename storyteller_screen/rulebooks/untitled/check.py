"""A skill check against a tier and difficulty of the Storyteller's choosing."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.untitled import verdicts
from storyteller_screen.rulebooks.untitled.numbers import GRADES, GRANDMASTER, LEGENDARY, NUMBERS, TIERS
from storyteller_screen.rulebooks.untitled.skill_fields import BY_THE_BOOK, SkillFields, chosen_attribute
from storyteller_screen.rulebooks.untitled.skills import Skill, is_save, skill_called
from storyteller_screen.rulebooks.untitled.verdicts import CRITICAL_FAILURE
from storyteller_screen.rules.boards import Board, Ladder, Piece, Rung
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Flag, Number, OwnConditions, Setup, Text, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State, win_or_lose
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table

_ROLLER = SkillFields()
_DIFFICULTIES = {difficulty: difficulty.title() for difficulty in GRANDMASTER.targets}
_HARDEST = GRANDMASTER.targets["difficult"]
_LOSSES = {"failure": "Failure", CRITICAL_FAILURE: "Critical failure"}
_MEANS = ("It works", "It works, and they learn more", "It works, and they learn the most")


def _legendary(setup: "Check") -> bool:
    return setup.tier == LEGENDARY.id


def _first_skill(sheet: Sheet) -> str:
    return sheet.first_name("skills") or "Perception"


class Check(Setup, frozen=True):
    who: Annotated[Person, Who("Who", pick="acting")] = Person("Hero")
    conditions: OwnConditions = ()
    skill: Annotated[str, Text("Skill", sheet=_first_skill, suggest=_ROLLER.suggest)] = ""
    level: Annotated[int, _ROLLER.level()] = 5
    tier: Annotated[str, Choice("Challenge", options={id_: tier.name for id_, tier in TIERS.items()})] = "journeyman"
    difficulty: Annotated[
        str,
        Choice(
            "Difficulty",
            when=lambda setup: not _legendary(setup),
            options=_DIFFICULTIES,
            cards=dict.fromkeys(_DIFFICULTIES, "to pass"),
        ),
    ] = "normal"
    pass_at: Annotated[int, Number("Pass at", when=_legendary, low=1)] = _HARDEST[0]
    detail_at: Annotated[int, Number("Detail at", when=_legendary, low=1)] = _HARDEST[1]
    more_detail_at: Annotated[int, Number("More detail at", when=_legendary, low=1)] = _HARDEST[2]
    legendary_dice: Annotated[str, _ROLLER.legendary_dice("level")] = LEGENDARY.dice
    relies_on: Annotated[str, _ROLLER.relies_on()] = "neither"
    oppression: Annotated[int, _ROLLER.oppression()] = NUMBERS.assumed.oppression
    secret: Annotated[bool, Flag("Secret", "Players see nothing of it")] = False
    shift: Annotated[int, Number("Raise targets by", "For a challenge between the columns", more=True, high=99)] = 0
    attribute: Annotated[str, _ROLLER.attribute()] = BY_THE_BOOK
    score: Annotated[int | None, _ROLLER.score()] = None
    racial: Annotated[int, _ROLLER.racial()] = 0

    @property
    def skill_name(self) -> str:
        return skill_called(self.skill) or "Skill"

    @property
    def targets(self) -> list[int]:
        """For Pass, Detail and More detail."""
        typed = (self.pass_at, self.detail_at, self.more_detail_at)
        return [target + self.shift for target in TIERS[self.tier].targets.get(self.difficulty, typed)]

    @property
    def roller(self) -> Skill:
        attribute = chosen_attribute(self.attribute, self.skill_name)
        figures = (self.score, self.racial, self.conditions, self.oppression, self.legendary_dice)
        return Skill(self.who, self.skill_name, self.level, attribute, *figures)


def _roll(setup: Check, house: House) -> Roll:
    kind = "save" if is_save(setup.skill) else "check"
    return setup.roller.roll(house, kind, setup.relies_on, target=setup.targets[0], public=not setup.secret)


def step(setup: Check, state: State, table: Table) -> State:
    if setup.targets != sorted(setup.targets):
        raise Refusal("Detail cannot need less than Pass, nor More detail less than Detail.")
    rolled = table.roll("check", _roll(setup, table.house))
    if not rolled.passed:
        outcome = CRITICAL_FAILURE if verdicts.fumbled(rolled) else "failure"
    else:
        outcome = [grade for grade, target in zip(GRADES, setup.targets, strict=True) if rolled.meets(target)][-1]
    return replace(state, outcome=outcome)


def aftermath(setup: Check, state: State, table: Table) -> State:
    told = f"{setup.who} tries {setup.skill_name}: {(GRADES | _LOSSES)[state.outcome]}"
    table.say(told, public=setup.who.is_hero and not setup.secret)
    return replace(state, done=True)


def outcomes(setup: Check) -> list[Outcome]:
    return win_or_lose(setup.who, dict(reversed(GRADES.items())), _LOSSES)


def board(setup: Check, state: State, past: Past) -> Board:
    roll = _roll(setup, past.house)
    passes = [Rung(grade, f"{at}+", means) for grade, at, means in zip(GRADES, setup.targets, _MEANS, strict=True)]
    rungs = (
        *reversed(passes),
        Rung("failure", f"under {setup.targets[0]}", "It does not work"),
        Rung(CRITICAL_FAILURE, "all ones" if roll.fumbles else "–", "A mishap of your choosing"),
    )
    pieces: tuple[Piece, ...] = (
        *verdicts.warnings(past.house, [setup.roller]),
        verdicts.working(roll, past.last("check")),
        Ladder(rungs, "Total", "Means"),
    )
    return Board(pieces, status=f"{setup.who} · {setup.skill_name}" if setup.skill.strip() else setup.who.name)


PROCEDURE = Procedure(
    id="untitled.check",
    title="Skill check",
    summary="Roll a skill against a tier and a difficulty, for a pass or for detail.",
    situation="Checks",
    rule="untitled.skills",
    setup=Check,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=outcomes,
    difficulty="shift",
    narrates=True,
)
