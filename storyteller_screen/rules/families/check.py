"""A check: one character or several each make a roll, and each roll gets a grade."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Generic, Self, Unpack

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen.rules.boards import Board, Grid, Ladder, Piece, Row, Rung, Sum, Tone, formula
from storyteller_screen.rules.effects import Deed
from storyteller_screen.rules.families.common import About, M, for_the_players, one_each, part_name
from storyteller_screen.rules.fields import Choice, Setup
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import FAILURE, SUCCESS, Glance, Outcome, Past, Procedure, State, Uncompared
from storyteller_screen.rules.rolls import Reading, Roll, Rolled, Throw
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import listed, number

GOES_BY = {"best": "The best result", "half": "What half of them reach", "worst": "The worst result"}


class Grade(Struct, frozen=True):
    """An outcome as the one who rolls would see it, with its rung of the ladder."""

    id: str
    label: str
    tone: Tone = "plain"
    needs: str = ""  # in totals, which are the same for everyone
    gives: str = ""


def pass_or_fail(target: int | None = None, gives: str = "", costs: str = "") -> tuple[Grade, Grade]:
    enough, short = ("", "") if target is None else (f"{number(target)} or more", f"Under {number(target)}")
    return Grade("success", "Success", "good", enough, gives), Grade("failure", "Failure", "bad", short, costs)


class Fact(Struct, frozen=True):
    """How one roll fell, for what follows a result to read."""

    name: str
    roll: Roll
    natural: int
    kept: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return self.natural + self.roll.bonus

    def read(self, reading: Callable[[tuple[int, ...]], Reading]) -> Reading:
        return reading(self.kept)


class Result(Struct, frozen=True, omit_defaults=True):
    grade: str
    roller: int = 0  # a place among the rollers
    resister: int = 0  # in a contest
    facts: tuple[Fact, ...] = ()


class Checked(State, frozen=True):
    results: Uncompared[tuple[Result, ...]] = Uncompared(())  # none if the outcome was ruled
    followed: bool = False  # what comes of each result is on record
    facts: tuple[Fact, ...] = ()  # of a lone result, where the expected damage can read them


Ranking = tuple[tuple[str, ...], Uncompared[tuple[Result, ...]]]


class Check(Setup, Generic[M], frozen=True, kw_only=True):
    """Declare a field `rollers` and the method `roll_of`. The other methods are there to be replaced as needed."""

    goes_by: Annotated[
        str,
        Choice(
            "As a whole, it goes by",
            "Each still has their own result",
            usual=lambda setup: setup.usually_goes_by,
            when=lambda setup: len(setup.pairs()) > 1,
            options=GOES_BY,
        ),
    ] = "best"

    if TYPE_CHECKING:

        @property
        def rollers(self) -> Sequence[M]: ...

    def roll_of(self, roller: M, house: House) -> Roll:
        raise NotImplementedError

    @property
    def usually_goes_by(self) -> str:
        """One of `GOES_BY`."""
        return "best"

    def grades(self) -> Sequence[Grade]:
        """Best first."""
        return pass_or_fail()

    def grade_of(self, roller: M, rolled: Rolled, won: bool) -> str:
        return self.grades()[0 if won else 1].id

    def before_rolling(self, table: Table) -> str | None:
        """Refuse, pay or offer. An outcome that this gives is everyone's, with no roll."""
        return None

    def ask(self, roller: M, roll: Roll, table: Table) -> Rolled:
        return table.roll("roll", roll)

    def attempt(self, result: Result, house: House) -> str:
        """What follows the roller's name in the journal. With nothing, the roll's own line is enough."""
        return f"tries {self.roll_of(self.rollers[result.roller], house).title}"

    def is_evident(self, roller: M, house: House) -> bool:
        """The players learn how it went."""
        return self.roll_of(roller, house).shown

    def follow(self, result: Result, table: Table) -> None:
        """What comes of one result. It may ask."""

    def conclude(self, outcome: str, table: Table) -> None:
        """What comes of the whole."""

    def more_pieces(self, state: Checked, past: Past) -> Sequence[Piece]:
        """For the top of the board."""
        return ()

    def rungs(self, state: Checked, past: Past) -> Sequence[Grade]:
        """The grades that the ladder lists."""
        return self.grades()

    def glance(self, state: Checked, house: House) -> Glance:
        return Glance(self.grade(state.outcome).label if state.outcome else "")

    def grade(self, id_: str) -> Grade:
        """Replace this, and `rank`, where the grades have no upper end."""
        return next(each for each in self.grades() if each.id == id_)

    def rank(self, id_: str) -> int:
        """Lower is better."""
        return [each.id for each in self.grades()].index(id_)

    def settle(self, place: int, table: Table) -> Result:
        """One roller's whole part. Replace it where that is not always one roll."""
        roller = self.rollers[place]
        rolled = self.ask(roller, self.roll_of(roller, table.house), table)
        return Result(self.grade_of(roller, rolled, rolled.passed), place)

    # The rest is the family's own.

    def pairs(self) -> list[tuple[int, int]]:
        """The roller and the resister of each result that there will be."""
        return [(place, 0) for place in range(len(self.rollers))]

    def parts(self, table: Table) -> Sequence[Callable[[Table], Result]]:
        return [partial(self.settle, place) for place in range(len(self.rollers))]

    @property
    def deciding(self) -> int:
        """The outcome is the grade of the result in this place, counting from the best at 1."""
        results = len(self.pairs())
        return {"best": 1, "half": (results + 1) // 2, "worst": results}[self.goes_by]

    def results_of(self, state: Checked) -> Sequence[Result]:
        return state.results.value or [Result(state.outcome, *pair) for pair in self.pairs() if state.outcome]

    def _ranked(self, so_far: Ranking, result: Result) -> Ranking:
        best = sorted((*so_far[0], result.grade), key=self.rank)[: self.deciding]
        return tuple(best), Uncompared((*so_far[1].value, result))

    def _step(self, state: Checked, table: Table) -> Checked:
        if outcome := self.before_rolling(table):
            state = Checked(outcome=outcome)
        else:
            nothing: Ranking = ((), Uncompared(()))
            best, results = table.tally(one_each(self.parts(table)), self._ranked, nothing)
            state = Checked(results, facts=results.value[0].facts * (len(results.value) == 1), outcome=best[-1])
        for result in self.results_of(state) if table.keeps_journal else ():
            if attempt := self.attempt(result, table.house):
                roller = self.rollers[result.roller]
                label = self.grade(result.grade).label
                special = "" if label in (SUCCESS.label, FAILURE.label) else label
                deed = Deed(
                    roller.who.name, attempt, special, {"good": True, "bad": False}.get(self.grade(result.grade).tone)
                )
                table.say(f"{roller.who} {attempt}: {label}", public=self.is_evident(roller, table.house), recap=deed)
        return state

    def _aftermath(self, state: Checked, table: Table) -> Checked:
        if not state.followed:
            table.side_by_side(one_each(partial(self.follow, result) for result in self.results_of(state)))
            # With nothing more to come it ends here, so that its board keeps the sheets as they were before.
            return replace(state, followed=True, done=type(self).conclude is Check.conclude)
        self.conclude(state.outcome, table)
        return replace(state, done=True)

    def _outcomes(self) -> list[Outcome]:
        return [Outcome(each.id, each.label, for_the_players(self.rollers[0].who, each.tone)) for each in self.grades()]

    def thrown_by(self, place: int, past: Past) -> tuple[Roll, Throw | None]:
        """A roller's roll as it fell or, until then, as it will be asked."""
        thrown = past.only(part_name(place)).last("roll")
        return thrown.roll if thrown else past.adjusted(self.roll_of(self.rollers[place], past.house)), thrown

    def row_for(self, roll: Roll, thrown: Throw | None, grade: str) -> Row:
        total = thrown.figure if thrown and not roll.doomed else "–"
        tone = for_the_players(self.rollers[0].who, self.grade(grade).tone) if grade else "plain"
        return Row(
            (roll.who.name, f"{roll.title} {formula(roll)}", total, self.grade(grade).label if grade else ""), tone
        )

    def rolls_shown(self, state: Checked, past: Past) -> list[Piece]:
        rolls = [self.thrown_by(place, past) for place in range(len(self.rollers))]
        if len(rolls) == 1:
            return [working(*rolls[0])]
        if not (state.outcome or any(thrown for _, thrown in rolls)):
            return []  # the prompt has a line for each
        grades = {result.roller: result.grade for result in state.results.value}
        rows = tuple(self.row_for(*each, grades.get(place, "")) for place, each in enumerate(rolls))
        public = all(self.is_evident(roller, past.house) for roller in self.rollers)
        heads = ("Who", "Rolls", "Dice" if rolls[0][0].unsummed else "Total", "Result")
        return [Grid("", heads, rows, public and all(roll.shown for roll, _ in rolls))]

    def _board(self, state: Checked, past: Past) -> Board:
        grades, several = self.rungs(state, past), len(self.pairs()) > 1
        ladder = Ladder(
            tuple(Rung(each.id, each.needs, each.gives) for each in grades),
            "Total" if any(each.needs for each in grades) else "",
            "Means" if any(each.gives for each in grades) else "",
            of=GOES_BY[self.goes_by] if several else "",
        )
        names = [roller.who.name for roller in self.rollers]
        status = listed(names) if len(names) < 3 else f"{len(names)} roll"
        return Board((*self.more_pieces(state, past), *self.rolls_shown(state, past), ladder), status=status)

    @classmethod
    def procedure(cls, **about: Unpack[About]) -> Procedure[Self, Checked]:
        return Procedure(
            setup=cls,
            state=Checked,
            step=cls._step,
            aftermath=cls._aftermath,
            board=cls._board,
            outcomes=cls._outcomes,
            glance=cls.glance,
            narrates=True,
            **about,
        )


def working(roll: Roll, thrown: Throw | None) -> Sum:
    """One roll's parts, and what they come to."""
    dice = f"{roll.notation}, rolled {number(thrown.natural)}" if thrown and not roll.unsummed else roll.notation
    result = "failure" if roll.doomed else thrown.figure if thrown else formula(roll)
    parts = (dice, *(str(each) for each in roll.modifiers if each.matters))
    return Sum(parts, f"{result} for {roll.who}", public=roll.shown)
