"""The Fortune that heroes regain as a fight ends."""

from typing import Annotated

from storyteller_screen.rulebooks.expanse.sheet import is_alive, missing_fortune, regaining
from storyteller_screen.rules.boards import Board, Grid, Row, formula
from storyteller_screen.rules.effects import Change
from storyteller_screen.rules.fields import Member, Number, Party, Setup, Who
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.table import Table

_OUTCOMES = (Outcome("regained", "Fortune returns", "good"), Outcome("skipped", "No Fortune returns"))


class Survivor(Member, frozen=True):
    who: Annotated[Person, Who("Who", able=lambda sheet: is_alive(sheet) and missing_fortune(sheet) > 0)] = Person(
        "Hero"
    )
    constitution: Annotated[int, Number("Constitution", sheet="constitution")] = 0
    level: Annotated[int, Number("Level", sheet="level", low=1)] = 1

    @property
    def roll(self) -> Roll:
        return regaining(self.who, self.constitution, self.level)


class AfterFight(Setup, frozen=True):
    heroes: Annotated[tuple[Survivor, ...], Party("Who", most=40)] = (Survivor(),)


def step(setup: AfterFight, state: State, table: Table) -> State:
    if table.offer("skip", (Option("skip", "No time to rest"),)):
        return State(outcome="skipped")
    throws = table.roll_all("regained", "Fortune after the fight", [hero.roll for hero in setup.heroes])
    table.apply(*(Change(each.roll.who, "fortune", max(0, each.total), "after the fight") for each in throws))
    return State(outcome="regained")


def board(setup: AfterFight, state: State, past: Past) -> Board:
    rows = [Row((each.roll.who.name, formula(each.roll), str(max(0, each.total)))) for each in past.throws("regained")]
    planned = [Row((hero.who.name, formula(past.adjusted(hero.roll)), "")) for hero in setup.heroes]
    return Board((Grid("", ("Who", "Rolls", "Regains, up to their maximum"), tuple(rows or planned)),))


PROCEDURE = Procedure(
    id="expanse.after-fight",
    title="Fortune after the fight",
    summary="Each hero regains some Fortune.",
    situation="Combat",
    setup=AfterFight,
    state=State,
    step=step,
    board=board,
    outcomes=_OUTCOMES,
    odds=False,
    public=True,
)
