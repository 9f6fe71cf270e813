"""Where an open procedure stands: its setup as the sheets now read, its state, its prompt and its board."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial

import msgspec

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import GameView
from storyteller_screen.model.campaign.records import Run
from storyteller_screen.model.text.faults import cause_of
from storyteller_screen.rules.boards import Board, Note
from storyteller_screen.rules.drafts import Draft, resolve, restored
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Setup
from storyteller_screen.rules.odds.solver import Position
from storyteller_screen.rules.play import open_prompt
from storyteller_screen.rules.procedure import Outcome, Past, State
from storyteller_screen.rules.prompts import AskRoll, Prompt

with on_first_use():
    from storyteller_screen.rules.setups.places import Place, places


class RulesChanged(Refusal):
    """The run was saved under rules that this version cannot continue, whatever is typed."""


class _PromptFault(Refusal):
    pass


@lru_cache(maxsize=32)
def _restored(kind: type[Setup], stored: bytes) -> Setup:
    """One answer makes many views, and most answers leave the setup as it was."""
    return restored(kind, msgspec.json.decode(stored))


class RunView:
    """A reading of one moment: make a new one after each change.

    Raises `RulesChanged`, or another `Refusal` if what was typed no longer makes a setup.
    """

    def __init__(self, campaign: Campaign, run: Run) -> None:
        self.run = run
        try:
            self.procedure = procedure = campaign.procedure_of(run)
        except Refusal as refusal:
            raise RulesChanged(str(refusal)) from refusal
        self.world = GameView(campaign, procedure.rulebook)
        self.house = campaign.house(procedure.rulebook, run.begun_under)
        self._campaign = campaign
        changed = RulesChanged(f"{procedure.title} has changed since this run was saved, and cannot go on.")
        if run.outdated:
            raise changed
        try:
            self.before = self.restore(run.setup)
            saved = msgspec.convert(run.played[-1].state, procedure.state) if run.played else None
        except msgspec.ValidationError as error:
            raise changed from error
        try:
            self.over: bool = saved is not None and procedure.is_over(saved)
            frozen = self.before if self.over else None
            resolving = partial(resolve, procedure.setup, run.draft, self.world, self.before)
            self.setup: Setup = frozen or self.resolved("setup", self.before, resolving)
            self.state: State = saved or procedure.first_state(self.setup)
        except Exception as error:
            raise Refusal(cause_of(error)) from error

    def resolved(self, purpose: object, before: Setup | None, resolving: Callable[[], Setup]) -> Setup:
        """Resolving a setup again changes nothing, so it is also kept for the views in which it stands as `before`."""
        basis = (purpose, self.procedure.setup, self.procedure.rulebook, repr(self.run.draft))
        setup = self._campaign.reading((basis, before), resolving)
        return self._campaign.reading((basis, setup), lambda: setup)

    def restore(self, stored: Draft | None) -> Setup | None:
        kind: type = self.procedure.setup
        return None if stored is None else _restored(kind, msgspec.json.encode(stored))

    @property
    def title(self) -> str:
        return self.run.title or self.procedure.title

    @cached_property
    def _asked(self) -> Prompt | Refusal | None:
        try:
            if self.over:
                return None
            return open_prompt(
                self.procedure, self.setup, self.state, self.run.answers, self.house, self.run.adjustments
            )
        except Exception as error:
            return error if isinstance(error, Refusal) else _PromptFault(cause_of(error))

    @property
    def prompt(self) -> Prompt | None:
        return None if isinstance(self._asked, Refusal) else self._asked

    @property
    def blocked(self) -> str:
        """Why there is no prompt, such as a cost that cannot be paid."""
        return str(self._asked) if isinstance(self._asked, Refusal) else ""

    @property
    def prompt_failed(self) -> bool:
        """It is blocked by a fault, and not by the rules."""
        return isinstance(self._asked, _PromptFault)

    @property
    def outcome(self) -> Outcome | None:
        return self.procedure.outcome(self.setup, self.state.outcome) if self.state.outcome else None

    @cached_property
    def board(self) -> Board:
        return self.procedure.board(self.setup, self.state, self.past)

    @property
    def past(self) -> Past:
        run, prompt = self.run, self.prompt
        asked = prompt.rolls if isinstance(prompt, AskRoll) else ()
        return Past(self.house, run.every_answer, run.answers, prompt.key if prompt else "", run.adjustments, asked)

    @cached_property
    def places(self) -> list[Place]:
        return places(self.setup, self.run.draft, self.before)

    @cached_property
    def _board_or_cause(self) -> Board | str:
        try:
            return self.board
        except Exception as error:
            return f"The board cannot be shown. {cause_of(error)}"

    @property
    def board_fault(self) -> str:
        return self._board_or_cause if isinstance(self._board_or_cause, str) else ""

    @property
    def shown_board(self) -> Board:
        """For the Storyteller's eyes: the board or, if that raises, one that says why."""
        found = self._board_or_cause
        return Board((Note(found, "bad"),), status="cannot be shown") if isinstance(found, str) else found

    @property
    def position(self) -> Position:
        return Position(self.procedure, self.setup, self.house, self.state, self.run.answers, self.run.adjustments)


def view_if_playable(campaign: Campaign, run: Run) -> RunView | None:
    """None for a run that this version cannot continue."""
    try:
        return RunView(campaign, run)
    except Refusal:
        return None
