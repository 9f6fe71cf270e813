"""What rolls on a click on an own game's sheet: each stat that a one-roll procedure can be made with."""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from storyteller_screen.dice import DiceError
from storyteller_screen.rules.drafts import resolve
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Who, slots
from storyteller_screen.rules.own_games.attempts import Attempt, read_dice
from storyteller_screen.rules.own_games.formulas import formula
from storyteller_screen.rules.own_games.plans import Plan
from storyteller_screen.rules.own_games.setups import Side, roller_class
from storyteller_screen.rules.rolls import Roll, Throw
from storyteller_screen.rules.sheets import Sheet


def member_on(kind: type[Side], sheet: Sheet, **typed: object) -> Side:
    read = {name: slot.field.sheet(sheet) for name, slot in slots(kind).items() if callable(slot.field.sheet)}
    known = {name: value for name, value in read.items() if value not in (None, "")}
    return replace(resolve(kind, typed), **{**known, "who": sheet.who, "conditions": sheet.conditions})


class _Thrown:
    """The scope of a roll that was made from a sheet."""

    def __init__(self, thrown: Throw, given: Mapping[str, int]) -> None:
        self._thrown, self._given = thrown, given

    def number(self, name: str) -> int:
        return self._given.get(name, self._thrown.total)

    def reading(self, how: str, roll: str, figure: int) -> int:
        return read_dice(self._thrown, how, figure)


class SheetRolls:
    def __init__(self, plans: Sequence[Plan]) -> None:
        simple = [e for e in plans if len(e.asked) == 1 and e.rolls and not (e.tracks or e.has_opponent)]
        self._plans = {each.written.id: each for each in simple}
        self._kind = cache(lambda plan: roller_class(plan, Who("Who")))

    def checks(self, sheet: Sheet) -> list[Roll]:
        """Where two procedures take the same stat, the first has it."""
        rolls: dict[str, Roll] = {}
        for plan in self._plans.values():
            name, stats = next(iter(plan.choices.items()), ("", ("",)))
            for stat in stats:
                if (plan.label_of(stat) if stat else plan.written.name) in rolls:
                    continue
                try:
                    attempt = Attempt(plan, member_on(self._kind(plan), sheet, **{name: stat}), None, sheet.house)
                    roll = attempt.first_roll()
                except (Refusal, DiceError):
                    continue  # its wizard says why
                rolls.setdefault(roll.title, _for_the_sheet(plan, attempt, roll))
        return list(rolls.values())

    def remark(self, thrown: Throw) -> str:
        """The result, for a roll from the sheet. A target stands for the difficulty, or else judges the roll alone."""
        plan = self._plans.get(thrown.roll.kind)
        if plan is None or plan.target or thrown.roll.doomed or (thrown.roll.needs_faces and not thrown.faces):
            return ""
        given = dict(thrown.roll.given)
        if set(plan.compared) - {plan.first_roll, *given}:
            return ""  # it was made before the game was edited
        if thrown.roll.target is not None:
            if plan.difficulty not in given:
                return ""
            given[plan.difficulty] = thrown.roll.target
        scope = _Thrown(thrown, given)
        return next(each for each in plan.written.results if each.when is None or formula(each.when).value(scope)).name


def _for_the_sheet(plan: Plan, attempt: Attempt, roll: Roll) -> Roll:
    given = {name: attempt.number(name) for name in plan.compared if name not in plan.rolls}
    chips = tuple(each for each in roll.modifiers if each.matters and not each.note)
    target = None if plan.meets_difficulty else roll.target
    return replace(roll, target=target, modifiers=chips, kind=plan.written.id, given=tuple(given.items()))
