"""An action that needs no dice: it is checked, confirmed and carried out."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, Self, Unpack

from msgspec.structs import replace

from storyteller_screen.rules.boards import Board
from storyteller_screen.rules.effects import Elapse
from storyteller_screen.rules.families.common import About, M
from storyteller_screen.rules.fields import Setup
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import span
from storyteller_screen.rules.words import listed


class Action(Setup, frozen=True, kw_only=True):
    """Declare its `outcome`, and the methods `carry_out` and `board`."""

    if TYPE_CHECKING:

        @property
        def outcome(self) -> Outcome: ...

    def check(self, house: House) -> None:
        """Refuse what cannot be. It is asked again before `carry_out`, since the outcome may have been ruled."""

    def confirm(self, table: Table) -> None:
        """Wait for Enter, in the game's own words."""

    def carry_out(self, table: Table) -> None:
        """With its journal line."""
        raise NotImplementedError

    def board(self, state: State, past: Past) -> Board:
        raise NotImplementedError

    # The rest is the family's own.

    def _step(self, state: State, table: Table) -> State:
        self.check(table.house)
        self.confirm(table)
        return replace(state, outcome=self.outcome.id)

    def _aftermath(self, state: State, table: Table) -> None:
        self.check(table.house)
        self.carry_out(table)

    @classmethod
    def procedure(cls, **about: Unpack[About]) -> Procedure[Self, State]:
        about["odds"] = False
        return Procedure(
            setup=cls,
            state=State,
            step=cls._step,
            aftermath=cls._aftermath,
            board=cls.board,
            outcomes=lambda action: [action.outcome],
            narrates=True,
            **about,
        )


class Rest(Action, Generic[M], frozen=True, kw_only=True):
    """Everyone rests at the same time. Declare who is `resting`, for how many `seconds`, `recover` and `board`."""

    outcome = Outcome("rested", "Rested", "good")

    if TYPE_CHECKING:

        @property
        def resting(self) -> Sequence[M]: ...

        @property
        def seconds(self) -> int: ...

    def recover(self, sleeper: M, table: Table) -> None:
        raise NotImplementedError

    @property
    def _told(self) -> str:
        names, length = [each.who.name for each in self.resting], f" for {span(self.seconds)}" if self.seconds else ""
        return f"{listed(names)} {'rests' if len(names) == 1 else 'rest'}{length}"

    def confirm(self, table: Table) -> None:
        table.proceed("rest", self._told, "Rest")

    def carry_out(self, table: Table) -> None:
        people = tuple(each.who for each in self.resting)
        table.say(self._told, public=not any(who.foe for who in people))
        table.apply(Elapse(self.seconds, people))
        for sleeper in self.resting:
            self.recover(sleeper, table)
