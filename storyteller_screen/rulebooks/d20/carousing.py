"""Weeks of revelry: each hero pays, then rolls to see what came of it."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.d20 import party
from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rules.boards import Board, Grid, Piece, Row, Sum
from storyteller_screen.rules.effects import Change, Deed, Elapse, Meet, PutItem, Spend
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import Agenda, Schedule, Task
from storyteller_screen.rules.fields import Number, Rows
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Glance, Outcome, Past, Procedure, State
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.sheets import Item
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import DAY
from storyteller_screen.rules.words import count, listed, signed

_BOOK = NUMBERS.carousing
_RESULTS = {result.id: result for result in _BOOK.results}
_MOST_SILVER = 999_999_999


class Revels(State, frozen=True):
    """One hero's."""

    weeks: int = 0
    luck: str = ""  # the last week's result
    unsettled: str = ""  # that result, while it still needs a sum or a name
    balance: int = 0  # silver gained or spent


class Reveler(party.Participant, frozen=True):
    level: Annotated[int, Number("Level", sheet="level", column="levels", low=1, high=99)] = 1
    silver: Annotated[
        int, Number("Silver", sheet="silver", when=party.is_only_a_name, column="silver", low=0, high=_MOST_SILVER)
    ] = 300
    on_sheet: Annotated[int | None, Number("Silver held", sheet="silver", hidden=True, high=_MOST_SILVER)] = None
    weeks: Annotated[int, Number("Weeks")] = 1

    @property
    def cost(self) -> int:
        return _BOOK.silver_per_level * self.level

    def purse(self, state: Revels) -> int:
        """A character pays from their sheet, whatever is typed. For a mere name, the run keeps count."""
        return self.silver + state.balance if self.on_sheet is None else self.on_sheet

    def shortfall(self, state: Revels) -> str:
        has, cost = self.purse(state), self.cost
        return f"{self.who} needs {cost:,} silver and has {has:,}: {cost - has:,} short." if has < cost else ""


def _week(reveler: Reveler, state: Revels, table: Table) -> Revels:
    who = reveler.who
    if shortfall := reveler.shortfall(state):
        table.say(
            f"{who} cannot pay for week {state.weeks + 1}",
            public=not who.foe,
            aside=shortfall,
            recap=f"{who} runs out of money for carousing",
        )
        return replace(state, outcome="short")
    if state.weeks and table.offer("stop", (Option("stop", f"{who} stops"),)):
        return replace(state, outcome="finished")
    rolled = table.roll("week", Roll("carousing", _BOOK.die, who, public=True), f"Week {state.weeks + 1}")
    result = _BOOK.results[rolled.natural - 1]
    table.apply(Spend(who, "silver", reveler.cost, "a week of carousing"))
    table.say(
        f"{who}, {result.name}: {result.means}", public=not who.foe, recap=Deed(who.name, "goes carousing", result.name)
    )
    return Revels(state.weeks + 1, result.id, result.id if result.id in _SETTLING else "", state.balance - reveler.cost)


def _fine(reveler: Reveler, state: Revels, table: Table) -> int:
    who, purse = reveler.who, max(0, reveler.purse(state))
    detail = f"{who} has {purse:,}. 0 is a night in jail instead."
    fine = table.number("fine", f"{who}’s fine, in silver", 0, 0, purse, detail=detail)
    table.say(f"{who} pays a fine of {fine:,} silver" if fine else f"{who} spends a night in jail", public=not who.foe)
    table.apply(Spend(who, "silver", fine, "a fine"))
    return -fine


def _windfall(reveler: Reveler, state: Revels, table: Table) -> int:
    detail = "0 is a keepsake or some other gain."
    gain = table.number("windfall", f"{reveler.who}’s windfall, in silver", 0, 0, _MOST_SILVER, detail=detail)
    table.apply(Change(reveler.who, "silver", gain, "a windfall"))
    return gain


def _meeting(role: str, listed_in: str, reveler: Reveler, state: Revels, table: Table) -> int:
    who = reveler.who
    if name := table.text(role, f"Who is {who}’s new {role}?", detail="A name, or nothing for now.").strip():
        table.say(f"{who}’s new {role} is {name}")
        table.apply(PutItem(who, listed_in, Item(name)), Meet(name))
    return 0


_SETTLING: dict[str, Callable[[Reveler, Revels, Table], int]] = {  # each gives the silver that is gained
    "indiscretion": _fine,
    "windfall": _windfall,
    "contact": partial(_meeting, "contact", "contacts"),
    "enmity": partial(_meeting, "rival", "rivals"),
}


def _step(reveler: Reveler, state: Revels, table: Table) -> Revels:
    if state.unsettled:
        state = replace(state, unsettled="", balance=state.balance + _SETTLING[state.unsettled](reveler, state, table))
    elif state.weeks < reveler.weeks:
        state = _week(reveler, state, table)
    return replace(state, outcome="finished") if state.weeks >= reveler.weeks and not state.unsettled else state


def _glance(reveler: Reveler, state: Revels, house: House) -> Glance:
    parts = [f"{_RESULTS[state.luck].name}, {signed(state.balance)} silver"] if state.luck else []
    if state.weeks < reveler.weeks and reveler.shortfall(state):
        parts.append(f"{reveler.cost - reveler.purse(state):,} short")
    return Glance(" · ".join(parts), (state.weeks, reveler.weeks))


_REVELS = Procedure(
    id="d20.revels",
    title="Revels",
    summary="One hero's weeks.",
    situation="Downtime",
    rule="d20.carousing",
    setup=Reveler,
    state=Revels,
    step=_step,
    board=lambda *_: Board(()),
    glance=_glance,
    outcomes=(Outcome("finished", "Finished"), Outcome("short", "Short of silver", "bad")),
    odds=False,
    narrates=True,
)


class Spree(Schedule, frozen=True):
    weeks: Annotated[int, Number("Weeks", low=1, high=52)] = 1
    revelers: Annotated[
        tuple[Reveler, ...],
        Rows("Carousing", anytime=True, party=True, noun="hero", given={"weeks": lambda s: s.weeks}),
    ] = party.stand_ins(Reveler, 1)

    def tasks(self, house: House) -> list[Task]:
        return [
            Task(
                str(place),
                (each.who,),
                f"{each.cost:,} silver a week",
                _REVELS,
                each,
                count(self.weeks, "week"),
                source=("revelers", place),
            )
            for place, each in enumerate(self.revelers)
            if each.takes_part
        ]

    def announce(self, table: Table) -> None:
        party.need_someone(self.revelers)
        shortfalls = [each.shortfall(Revels()) for each in party.taking_part(self.revelers)]
        short = " ".join(filter(None, shortfalls))
        if all(shortfalls):
            raise Refusal(f"{short} Nothing was deducted.")
        detail = f"{short} Whoever is short sits out, and pays nothing." if short else ""
        table.proceed("begin", f"{count(self.weeks, 'week')} of carousing", "Begin", detail=detail)

    def after_round(self, before: Agenda, after: Agenda, table: Table) -> None:
        tasks = self.tasks(table.house)
        if out := tuple(task.setup.who for task in tasks if after.of(task).weeks > before.of(task).weeks):
            table.apply(Elapse(_BOOK.days * DAY, out))

    def more_pieces(self, state: Agenda, past: Past) -> list[Piece]:
        revels = [(task.setup.who.name, state.of(task)) for task in self.tasks(past.house)]
        rows, begun = [], any(each.luck for _, each in revels)
        for face, result in enumerate(_BOOK.results, 1):
            if (names := [name for name, each in revels if each.luck == result.id]) or not begun:
                rows.append(Row((f"{face} {result.name}", result.means, listed(names)), "accent"))
        net, public = sum(each.balance for _, each in revels), party.no_foe_among(self.revelers)
        account = Sum((), f"{abs(net):,} silver {'gained' if net > 0 else 'spent'}", public)
        results = Grid("", (_BOOK.die, "What happens", "Who"), tuple(rows), public)
        return [results, account] if begun else [results]


PROCEDURE = Spree.procedure(
    id="d20.carousing",
    title="Carousing",
    summary="Spend weeks and silver on revelry, and roll for what comes of it.",
    situation="Downtime",
    public=True,
)
