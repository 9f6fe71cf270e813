"""Making an item: materials if they must be bought, then Time and a Craft check."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.true20 import spending
from storyteller_screen.rulebooks.true20.numbers import NUMBERS, Complexity
from storyteller_screen.rulebooks.true20.sheet import best_skill
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Rung
from storyteller_screen.rules.effects import Change, afford
from storyteller_screen.rules.fields import Choice, Flag, Number, Text
from storyteller_screen.rules.fills import listed_on_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.table import Table

_COMPLEXITIES = {each.id: each for each in NUMBERS.crafts}
_NAMES = {each.id: each.name for each in NUMBERS.crafts}
_CARDS = {each.id: f"{each.cost} Time" for each in NUMBERS.crafts}
_OUTCOMES = (Outcome("made", "Made", "good"), Outcome("failed", "Failed", "bad"))
_NO_MATERIALS = Outcome("no-materials", "No materials", "faint")


def _buying(setup: "Project") -> bool:
    return setup.materials


class Project(spending.Spender, frozen=True):
    item: Annotated[str, Text("Item")] = ""
    craft: Annotated[
        str, Text("Craft skill", sheet=lambda sheet: best_skill(sheet, "craft"), suggest=listed_on_sheet("skills"))
    ] = "Craft"
    skill: Annotated[int, Number("Skill bonus", fill=spending.bonus_of("craft"), low=-20, high=99)] = 5
    complexity: Annotated[str, Choice("Complexity", options=_NAMES, cards=_CARDS)] = NUMBERS.crafts[0].id
    difficulty: Annotated[
        int | None,
        Number("Difficulty", "Blank for the usual", fill=lambda _, setup: setup.usual.difficulty, low=0, high=99),
    ] = None
    materials: Annotated[bool, Flag("Buy materials")] = False
    materials_cost: Annotated[
        int | None,
        Number("Their cost", "Blank for the usual", fill=lambda _, setup: setup.usual.materials, when=_buying, low=0),
    ] = None
    wealth: Annotated[int, Number("Wealth", sheet="wealth", when=_buying, low=0)] = NUMBERS.wealth.starting

    @property
    def usual(self) -> Complexity:
        return _COMPLEXITIES[self.complexity]

    @property
    def price(self) -> int:
        """Of the materials."""
        return self.usual.materials if self.materials_cost is None else self.materials_cost

    @property
    def product(self) -> str:
        kind = self.usual.name.lower()
        return self.item.strip() or f"{'an' if kind[0] in 'aeiou' else 'a'} {kind} item"


class Workshop(State, frozen=True):
    bought: bool = False  # the materials, by a check


def wealth_lost(cost: int, wealth: int) -> int:
    """By a purchase."""
    loss = sum(cost - wealth >= gap for gap in NUMBERS.wealth.losses_from) + (cost >= NUMBERS.wealth.dear)
    return min(loss, wealth)


def _must_roll_to_buy(setup: Project, state: Workshop) -> bool:
    return setup.materials and not state.bought and setup.wealth < setup.price


def _purchase(setup: Project, house: House) -> Roll:
    return spending.check(setup, house, "materials", Modifier("Wealth", setup.wealth), setup.price)


def _check(setup: Project, house: House) -> Roll:
    difficulty = setup.usual.difficulty if setup.difficulty is None else setup.difficulty
    skill = Modifier(setup.craft.strip() or "Craft", setup.skill)
    return spending.check(setup, house, "Craft", skill, difficulty, "craft")


def step(setup: Project, state: Workshop, table: Table) -> Workshop:
    afford(setup.who, setup.time, setup.usual.cost, "Time")
    if _must_roll_to_buy(setup, state):
        bought = table.roll("materials", _purchase(setup, table.house), "Failing costs nothing.").passed
        return replace(state, bought=True) if bought else replace(state, outcome=_NO_MATERIALS.id)
    rolled = table.roll("check", _check(setup, table.house), spending.price_tag(setup.usual.cost))
    return replace(state, outcome="made" if rolled.passed else "failed")


def _result(setup: Project, outcome: str) -> str:
    verb = {"made": "makes", "failed": "fails to make", _NO_MATERIALS.id: "cannot get the materials for"}[outcome]
    return f"{setup.who} {verb} {setup.product}"


def aftermath(setup: Project, state: Workshop, table: Table) -> Workshop:
    if state.outcome != _NO_MATERIALS.id:
        table.apply(spending.payment(setup, setup.usual.cost, f"crafting {setup.product}"))
        if setup.materials:
            table.apply(Change(setup.who, "wealth", -wealth_lost(setup.price, setup.wealth), "materials"))
    table.say(_result(setup, state.outcome), public=not setup.who.foe)
    return replace(state, done=True)


def _ladder(setup: Project, past: Past) -> Ladder:
    roll = past.as_rolled("check", _check(setup, past.house))
    wasted = "Time and materials lost" if setup.materials else "Time lost"
    rungs: tuple[Rung, ...] = spending.pass_or_fail(
        roll, ("made", setup.item.strip() or "The item"), ("failed", wasted)
    )
    if setup.materials:
        rungs += (Rung(_NO_MATERIALS.id, gives="Nothing spent"),)
    return Ladder(rungs, "On the Craft die", "Gives")


def board(setup: Project, state: Workshop, past: Past) -> Board:
    shopping = _must_roll_to_buy(setup, state) and state.outcome in ("", _NO_MATERIALS.id)
    key, roll = ("materials", _purchase(setup, past.house)) if shopping else ("check", _check(setup, past.house))
    pieces: list[Piece] = [
        spending.time_track(setup, setup.usual.cost, paid=state.done and state.outcome != _NO_MATERIALS.id),
        spending.check_sum(past.as_rolled(key, roll), past, key),
        _ladder(setup, past),
    ]
    if setup.materials and state.outcome != _NO_MATERIALS.id:
        after = setup.wealth - wealth_lost(setup.price, setup.wealth)
        pieces.append(Note(f"Materials cost {setup.price}: buying them leaves Wealth at {after}.", "faint"))
    if state.outcome:
        tone = PROCEDURE.outcome(setup, state.outcome).tone
        pieces.append(Note(f"{_result(setup, state.outcome)}.", tone, public=not setup.who.foe))
    stages = (*(("Materials",) if setup.materials else ()), "Craft check", "Result")
    stage = 0 if shopping and not state.outcome else spending.stage_of(state) + setup.materials
    return Board(tuple(pieces), stages, stage, setup.who.name)


PROCEDURE: Procedure[Project, Workshop] = Procedure(
    id="true20.craft",
    title="Craft an item",
    summary="Spend Time by the item’s complexity, and make the Craft check.",
    situation="Downtime",
    rule="true20.craft",
    setup=Project,
    state=Workshop,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=lambda setup: (*_OUTCOMES, _NO_MATERIALS) if setup.materials else _OUTCOMES,
    difficulty="difficulty",
    narrates=True,
)
