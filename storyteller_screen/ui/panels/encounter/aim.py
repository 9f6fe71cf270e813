"""What the Storyteller has chosen for an attack that is not made yet. It is not stored, and a new turn forgets it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import structs

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import combatants, sheet_of
from storyteller_screen.model.campaign.records import Character, Run
from storyteller_screen.model.characters import conditions
from storyteller_screen.model.encounter import casualties
from storyteller_screen.model.runs import attacks
from storyteller_screen.model.runs.typed_area import read_area
from storyteller_screen.rules.drafts import Draft
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.features.moves import Move
from storyteller_screen.rules.prompts import UNADJUSTED

Stage = Literal["not begun", "won", "done", "no target", "attack", "area", "typed area", "waiting"]


class Aim:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.move_place: int | None = None  # among the moves of whoever acts; by default, their usual one
        self.adjustments = UNADJUSTED
        self.typed_area: Draft | None = None  # the save that is chosen for an area effect typed on the spot
        self.insists = False  # on attacking, when the turn would otherwise be passed
        self.spared: list[str] = []  # allies who were picked to be healed or the like, and not to be attacked

    @property
    def actor(self) -> Character | None:
        return self._campaign.get(Character, self._campaign.encounter.turn)

    @property
    def moves(self) -> Sequence[Move]:
        actor = self.actor
        return attacks.moves_of(self._campaign, actor) if actor and self._campaign.playing.fighting else ()

    @property
    def move(self) -> Move | None:
        if not ((actor := self.actor) and (moves := self.moves)):
            return None
        chosen = self.move_place is not None and self.move_place < len(moves)
        return moves[self.move_place or 0] if chosen else attacks.usual_move(self._campaign, actor)

    @property
    def stage(self) -> Stage:
        campaign, actor = self._campaign, self.actor
        if attacks.waiting(campaign):
            return "waiting"
        if self.typed_area is not None:
            return "typed area"
        if actor is None:
            return "not begun"
        if not self.insists and self.beaten:
            return "won"
        unable = conditions.stopped_by(campaign, actor) or attacks.has_attacked(campaign)
        if not (move := self.move) or casualties.out(campaign, actor) or (unable and not self.insists):
            return "done"
        return "area" if move.area else "attack"

    @property
    def beaten(self) -> str:
        """ "hero" or "foe", if all of that side are out of the fight."""
        for kind in ("foe", "hero"):
            side = [each for each in combatants(self._campaign) if each.kind == kind]
            if side and all(casualties.out(self._campaign, each) for each in side):
                return kind
        return ""

    def saves(self, targets: Sequence[Character]) -> Sequence[str]:
        campaign = self._campaign
        people = targets or combatants(campaign)[:1]
        sheets = [sheet_of(campaign, each, campaign.playing.id) for each in people]
        return list(dict.fromkeys(save for sheet in sheets for save in attacks.fighting(campaign).saves(sheet)))

    def area_draft(self, targets: Sequence[Character], typed: str) -> Draft:
        saves = self.saves(targets)
        usual = {"save": next(iter(saves), ""), "on_save": "half"}
        return {**usual, **(self.typed_area or {}), **(read_area(typed, saves) if typed.strip() else {})}

    def run(self, targets: Sequence[Character], typed: str = "") -> Run:
        """The one that is waiting, or else the one that Enter would make."""
        campaign, actor, move = self._campaign, self.actor, self.move
        if waiting := attacks.waiting(campaign):
            return waiting
        if self.typed_area is not None:
            source = actor if actor and not casualties.out(campaign, actor) else None
            return attacks.aimed_at_area(campaign, source, targets, self.area_draft(targets, typed))
        if not (actor and move):
            raise Refusal("There is no attack to make now.")
        if move.area:
            run = attacks.aimed_at_area(campaign, actor, targets, dict(move.typed))
        elif len(targets) != 1:
            raise Refusal("Pick one target: press its letter, or click its line.")
        else:
            run = attacks.aimed(campaign, actor, targets[0], move)
        return structs.replace(run, adjustments=self.adjustments)
