"""Picking the targets and the move of an attack. The targets are what is selected in the turn order."""

from collections.abc import Callable, Sequence

from storyteller_screen.model.encounter import casualties
from storyteller_screen.model.runs import attacks
from storyteller_screen.rules.drafts import Draft
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.prompts import UNADJUSTED
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.encounter.aim import Aim
from storyteller_screen.ui.panels.encounter.order import TurnOrder


class Picking:
    def __init__(self, rows: TurnOrder, changed: Callable[[], object]) -> None:
        self._campaign, self._rows, self._changed = rows.campaign, rows, changed
        self.aim = Aim(self._campaign)

    @property
    def several(self) -> bool:
        return self.aim.stage in ("area", "typed area")

    @property
    def armed(self) -> bool:
        """Something is chosen that Esc would take back."""
        again = self.aim.insists and attacks.has_attacked(self._campaign)
        return self.several or again or self.aim.adjustments != UNADJUSTED

    def start_over(self) -> None:
        self.aim = Aim(self._campaign)
        self.aim_as_usual()

    def aim_as_usual(self) -> None:
        if actor := self.aim.actor:
            target = None if self.several else attacks.usual_target(self._campaign, actor)
            self._rows.aim_at([target.id] if target else [])

    def attack_again(self) -> None:
        self.aim.insists, self.aim.spared = True, []
        self._changed()

    def _need_no_attack_under_way(self) -> None:
        if attacks.waiting(self._campaign):
            self._changed()
            raise Refusal(f"This attack is under way. Esc abandons it, and {key_name('Undo')} takes it back.")

    def _pick(self, ids: Sequence[str]) -> None:
        """For an area effect it adds them or, if they are all picked, takes them out."""
        self._need_no_attack_under_way()
        chosen = {each.id for each in self._rows.selected()} if self.several else set()
        self._rows.aim_at(chosen - set(ids) if chosen >= set(ids) else chosen | set(ids))
        self._rows.scrollTo(self._rows.currentIndex())
        self.attack_again()

    def pick_letter(self, letter: str) -> None:
        if not (ids := [id_ for id_, each in self._rows.letters.items() if each == letter]):
            raise Refusal(f"Nobody has the letter {letter}.")
        self._pick(ids)

    def pick_next(self, step: int) -> None:
        everyone, current = self._rows.items, self._rows.current()
        if not self.several:
            self._pick([everyone[(everyone.index(current) + step) % len(everyone) if current else 0].id])

    def pick_opponents(self) -> None:
        actor = self.aim.actor
        side = [each for each in self._rows.items if each.who.foe != bool(actor and actor.who.foe)]
        self._pick([each.id for each in side if casualties.out(self._campaign, each) not in ("dead", "fled")])

    def do_to_target(self, action: Callable[[str], object], key: str) -> None:
        """So it was not picked for another attack."""
        self.aim.insists &= self.several
        self.spare_allies()
        action(key)

    def spare_allies(self) -> None:
        """Something else is being done to the selected, after which Enter must not attack a friend."""
        if actor := self.aim.actor:
            self.aim.spared = [each.id for each in self._rows.selected() if each.who.foe == actor.who.foe]
        self._changed()

    def choose_move(self, place: int | None, typed_area: Draft | None = None) -> None:
        """Between one target and several, the picking starts over. Several who are selected already stay so."""
        self._need_no_attack_under_way()
        was_several, aim = self.several, self.aim
        aim.move_place, aim.typed_area, aim.insists, aim.adjustments = place, typed_area, True, UNADJUSTED
        aim.spared = []
        if self.several != was_several and not (self.several and len(self._rows.selected()) > 1):
            self._rows.aim_at([])
            self.aim_as_usual()
        self._changed()

    def type_area(self) -> None:
        attacks.fighting(self._campaign)
        if not self._rows.items:
            raise Refusal("Nobody is in the encounter.")
        self.choose_move(None, {})

    def choose_for_area(self, name: str, value: str) -> None:
        self.aim.typed_area = {**(self.aim.typed_area or {}), name: value}
        self._changed()
