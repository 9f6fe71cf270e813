"""The rulebooks of one campaign: the built-in ones, and the Storyteller's own games compiled beside them."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

import msgspec

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.text.faults import on_fault
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.lazy_rulebooks import LazyRulebooks
from storyteller_screen.rules.own_games.game import Game
from storyteller_screen.rules.procedure import AnyProcedure
from storyteller_screen.rules.rulebook import Rulebook

with on_first_use():
    from storyteller_screen.rules.own_games.compiling import with_game


class Rulebooks:
    """A game that does not compile is left out, and `mistakes` says why, by its id."""

    def __init__(self, built_in: Sequence[Rulebook], games: Sequence[Game]) -> None:
        self.built_in, self._games = built_in, games
        self.by_id: Mapping[str, Rulebook]
        self.waiting: Collection[str]  # the ids of those that have not been loaded yet
        if isinstance(built_in, LazyRulebooks):
            self.by_id, self.waiting = built_in.by_id, built_in.by_id.waiting
        else:
            self.by_id, self.waiting = {book.id: book for book in built_in}, ()
        self.mistakes: dict[str, str] = {}
        for game in games:
            with on_fault(partial(self.mistakes.__setitem__, game.id)):
                self._add(game)
        self._procedures: dict[str, AnyProcedure] = {}
        self._earlier: dict[bytes, Rulebooks] = {}

    def _add(self, game: Game) -> None:
        self.by_id = with_game(self.by_id, game)

    def has_procedure(self, id_: str) -> bool:
        try:
            self.procedure(id_)
        except Refusal:
            return False
        return True

    def procedure(self, id_: str) -> AnyProcedure:
        """The rulebook that its id names is tried first, so that the others need not be loaded."""
        if id_ in self._procedures:
            return self._procedures[id_]
        for book in map(self.by_id.__getitem__, sorted(self.by_id, key=lambda each: not id_.startswith(f"{each}."))):
            unlisted = book.fighting.unlisted if book.fighting else ()
            self._procedures |= {each.id: each for each in (*book.procedures, *unlisted)}
            if id_ in self._procedures:
                return self._procedures[id_]
        raise Refusal(f"This version has no procedure “{id_}”.")

    def as_with(self, earlier: Game | None) -> "Rulebooks":
        """With one game as it was before it was edited."""
        if earlier is None:
            return self
        if (key := msgspec.json.encode(earlier)) not in self._earlier:
            others = [game for game in self._games if game.id != earlier.id]
            self._earlier[key] = Rulebooks(self.built_in, [*others, earlier])
        return self._earlier[key]
