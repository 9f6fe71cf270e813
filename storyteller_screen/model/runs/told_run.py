"""An open procedure as the players know it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from msgspec import structs

from storyteller_screen.model.campaign import Campaign, known, retelling
from storyteller_screen.model.campaign.game_view import UnawareView
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.campaign.retelling import Retold, people_in, with_people
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules.boards import Grid, Piece, Row
from storyteller_screen.rules.drafts import resolve
from storyteller_screen.rules.effects import Effect
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Setup
from storyteller_screen.rules.play import Finished, parting_effects, run_step
from storyteller_screen.rules.prompts import Answer, AskRoll, Prompt
from storyteller_screen.rules.rolls import Person, Roll, Throw
from storyteller_screen.rules.setups.places import with_typed

Value = TypeVar("Value")


class ToldRun:
    def __init__(self, campaign: Campaign, now: RunView) -> None:
        self._campaign, self._now = campaign, now
        recorded = now.run.told_setup
        self._before = now.before if recorded is None else now.restore(recorded)
        self._cast = {person.id: campaign.get(Character, person.id) for person in people_in(now.setup)}

    @cached_property
    def _last_known(self) -> dict[str, Person]:
        return {person.id: person for person in people_in(self._before)}

    @cached_property
    def _has_secrets(self) -> bool:
        run, so_far = self._now.run, (self._now.state, self._now.run.answers)
        if run.told_setup is not None or self._renamed(so_far) != so_far:
            return True
        return any(each is None or known.has_secrets(each) for each in self._cast.values())

    @property
    def witnessed(self) -> bool:
        """It happens in front of the players: a hero whom they know takes part, or all who do are in sight."""
        deleted = [self._last_known.get(id_) for id_, each in self._cast.items() if each is None]
        if self._now.run.secret or any(each is None or each.name == known.UNSEEN for each in deleted):
            return False
        present = [each for each in self._cast.values() if each]
        seen = [each for each in present if known.in_sight(self._campaign, each)]
        return len(seen) == len(present) or any(each.kind == "hero" for each in seen)

    def _as_known(self, person: Person) -> Person:
        if character := self._campaign.get(Character, person.id):
            return known.who(character)
        return self._last_known.get(person.id) or Person(known.UNSEEN, person.id, foe=True)

    def _renamed(self, value: Value) -> Value:
        return with_people(value, self._as_known)

    @cached_property
    def setup(self) -> Setup:
        """With the names that they know, and without what comes of secret conditions."""
        now = self._now
        if now.over and self._before:
            return self._before
        if not self._has_secrets:
            return now.setup
        return now.resolved(("told", now.setup), self._before, self._unaware_setup)

    def _unaware_setup(self) -> Setup:
        now = self._now
        world = UnawareView(self._campaign, now.procedure.rulebook)
        # A secret may be why someone was picked, and they stay the one who was.
        draft = with_typed(now.setup, now.run.draft, lambda place: isinstance(place.value, Person))
        return self._renamed(resolve(now.procedure.setup, draft, world, self._before))

    def _step(self, setup: Setup) -> Finished | Prompt | None:
        now = self._now
        with suppress(Refusal):
            return run_step(now.procedure, setup, self._renamed(now.state), self._renamed(now.run.answers), now.house)
        return None

    def _effects(self, setup: Setup) -> Sequence[Effect]:
        return result.effects if isinstance(result := self._step(setup), Finished) else ()

    def retold(self, effects: Sequence[Effect]) -> list[Retold]:
        """Those of the step that has just had its last answer."""
        if not self._has_secrets:
            return retelling.openly(effects)
        return retelling.retold(effects, self._effects(self._renamed(self._now.setup)), self._effects(self.setup))

    def parting(self) -> list[Retold]:
        """What is owed if the run is ended here."""
        renamed = parting_effects(self._renamed(self._now.state), self._now.house)
        return retelling.retold(parting_effects(self._now.state, self._now.house), renamed, renamed)

    def with_told(self, prompt: AskRoll, throws: Sequence[Throw]) -> tuple[Throw, ...]:
        """Those that answer the open prompt, each with how the players see it."""
        if self.witnessed and not self._has_secrets:
            return tuple(throws)
        unaware = self._step(self.setup) if self.witnessed else None
        twins: Sequence[Roll | None] = [None] * len(throws)
        if isinstance(unaware, AskRoll) and (unaware.key, len(unaware.rolls)) == (prompt.key, len(prompt.rolls)):
            twins = unaware.rolls
        return tuple(map(retelling.with_told, throws, prompt.rolls, twins))

    @property
    def players_have_rolled(self) -> bool:
        return any(thrown.roll.shown for answer in _as_told(self._now.run.every_answer) for thrown in answer.throws)

    @property
    def called_for(self) -> list[Roll]:
        prompt = self._now.prompt
        rolls = self._renamed(prompt.rolls) if isinstance(prompt, AskRoll) and prompt.public else ()
        return [roll for roll in rolls if roll.shown]

    @property
    def pieces(self) -> tuple[Piece, ...]:
        now = self._now
        past = structs.replace(now.past, answers=_as_told(now.run.every_answer), current=_as_told(now.run.answers))
        board = now.procedure.board(self.setup, self._renamed(now.state), past)
        return tuple(_for_players(piece) for piece in board.pieces if piece.public)


def _for_players(piece: Piece) -> Piece:
    if not isinstance(piece, Grid):
        return piece
    return structs.replace(piece, rows=tuple(row if row.told is None else Row(row.told) for row in piece.rows))


def _as_told(answers: Sequence[Answer]) -> tuple[Answer, ...]:
    return tuple(structs.replace(each, throws=tuple(t.told or t for t in each.throws)) for each in answers)
