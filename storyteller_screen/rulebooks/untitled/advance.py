"""Spending skill points on a skill's next levels."""

from typing import Annotated

from storyteller_screen.rulebooks.untitled import sheet as sheets
from storyteller_screen.rulebooks.untitled.numbers import (
    LEGENDARY,
    NUMBERS,
    level_cost,
    levels_of,
    rank,
    skill_dice,
    tier_name,
    total_cost,
)
from storyteller_screen.rulebooks.untitled.roller import Roller, Skilled, level_field
from storyteller_screen.rulebooks.untitled.skills import skill_called
from storyteller_screen.rules.boards import Board, Grid, Row, Stop, Strip, Sum
from storyteller_screen.rules.effects import Change, Put, PutItem, Spend, afford
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import Action
from storyteller_screen.rules.fields import Choice, Number, Text
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, State
from storyteller_screen.rules.sheets import Item, Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count

_LEVELS_SHOWN = 6


def _first_to_raise(sheet: Sheet) -> str | None:
    skills = (Roller.on(sheet, name) for name in sheet.names("skills"))
    return next((skill.name for skill in skills if skill.score is None or skill.level < skill.score), None)


def _level_held(sheet: Sheet, skill: str) -> int:
    return sheets.level_of(Sheet(sheet.who, sheet.stats, sheet.stored, sheet.house), skill)  # with no conditions


def _balance(points: int) -> str:
    return f"{points} left" if points >= 0 else f"{-points} short"


class Lesson(Skilled, Action, frozen=True):
    skill: Annotated[str, Text("Skill", sheet=_first_to_raise, suggest=sheets.known_skills)] = "Perception"
    level: Annotated[int, level_field("Level now", _level_held)] = 4
    levels: Annotated[int, Number("Levels to gain", "0 only awards points", low=0, high=30)] = 1
    points: Annotated[int, Number("Skill points", sheet="skill_points", low=0, high=9999)] = 10
    award: Annotated[int, Number("Award first", "New skill points, given before any are spent", low=0)] = 0
    legendary_cost: Annotated[
        int,
        Number("Legendary level costs", when=lambda s: s.level + s.racial + s.levels >= LEGENDARY.lowest, low=0),
    ] = LEGENDARY.cost
    also: Annotated[
        str,
        Choice(
            "Also raises",
            "A combat level that was typed on the sheet in place of this skill’s",
            fill=from_sheet(lambda sheet, setup: sheets.typed_level(sheet, setup.name)),
            more=True,
            options={sheets.NONE: "Nothing"} | sheets.COMBAT_LEVELS,
        ),
    ] = sheets.NONE

    @property
    def name(self) -> str:
        return skill_called(self.skill)

    def standing(self, house: House) -> int:
        """The level that the cost table starts from."""
        return self.level + self.free_levels(house)

    def cost(self, levels: int, house: House) -> int:
        now = self.standing(house)
        return total_cost(now + levels, self.legendary_cost) - total_cost(now, self.legendary_cost)

    @property
    def outcome(self) -> Outcome:
        return Outcome("advanced", "Advanced", "good") if self.levels else Outcome("awarded", "Points awarded", "good")

    def check(self, house: House) -> None:
        if not (self.levels or self.award):
            raise Refusal("Give a number of levels to gain, or skill points to award.")
        if not self.levels:
            return
        who, name = self.who, self.name
        goal, cost = self.standing(house) + self.levels, self.cost(self.levels, house)
        if not name:
            raise Refusal("Name the skill to advance.")
        if limit := self.limit_passed(goal):
            raise Refusal(f"{name} cannot rise to {goal}: {who} has only {limit}. Nothing was deducted.")
        afford(who, self.points + self.award, cost, "skill point" if cost == 1 else "skill points")

    def _raise_skill(self, table: Table) -> None:
        who, name, bought = self.who, self.name, self.level + self.levels
        goal, cost = self.standing(table.house) + self.levels, self.cost(self.levels, table.house)
        told = f"{who} raises {name} to {goal} ({tier_name(goal)}) for {count(cost, 'skill point')}"
        table.say(told, public=not who.foe)
        table.apply(Spend(who, "skill_points", cost, name))
        table.apply(PutItem(who, "skills", Item(name, bought, self.controlled_by)))
        if self.also != sheets.NONE:
            table.apply(Put(who, self.also, bought))

    def carry_out(self, table: Table) -> None:
        if self.award:
            table.say(f"{self.who} is awarded {count(self.award, 'skill point')}", public=not self.who.foe)
            table.apply(Change(self.who, "skill_points", self.award))
        if self.levels:
            self._raise_skill(table)

    def _row(self, gained: int, house: House) -> Row:
        level, cost = self.standing(house) + gained, self.cost(gained, house)
        left, limit = self.points + self.award - cost, self.limit_passed(level)
        rolls, costs = f"{skill_dice(level, 'your dice')} +{level}", level_cost(level, self.legendary_cost)
        verdict = f"above {limit}" if limit else _balance(left)
        cells = (f"{level} · {tier_name(level)}", rolls, str(costs), str(cost), verdict)
        return Row(cells, "bad" if limit or left < 0 else "good", lit=gained == self.levels)

    def board(self, state: State, past: Past) -> Board:
        public, now = not self.who.foe, self.standing(past.house)
        reached = now + self.levels * (state.outcome == "advanced")
        tiers = (Stop("Untrained", "0"), *(Stop(tier.name, levels_of(tier)) for tier in NUMBERS.tiers))
        first = max(1, self.levels - _LEVELS_SHOWN + 2)
        rows = tuple(self._row(gained, past.house) for gained in range(first, first + _LEVELS_SHOWN))
        cost = self.cost(self.levels, past.house)
        parts = (count(self.points, "skill point"), *([f"Award +{self.award}"] if self.award else []), f"Cost −{cost}")
        pieces = (
            Strip(f"{self.who} · {self.name} {reached}", tiers, rank(reached), public),
            Grid("", ("Level", "Rolls", "Costs", "In all", "Points"), rows, public),
            Sum(parts, _balance(self.points + self.award - cost), public),
        )
        return Board(pieces, status=f"{self.who} · {self.name}")


PROCEDURE = Lesson.procedure(
    id="untitled.advance",
    title="Advance a skill",
    summary="Award skill points, and spend them on levels by the cost table.",
    situation="Characters",
    rule="untitled.advancement",
)
