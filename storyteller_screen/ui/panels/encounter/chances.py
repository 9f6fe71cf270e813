"""The exact chance that whoever acts hits each opponent, worked out after the keys have been answered."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial

from msgspec import structs
from PySide6.QtCore import QObject

from storyteller_screen.dice import DiceError
from storyteller_screen.model.campaign.game_view import combatants
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.encounter import casualties
from storyteller_screen.model.runs import attacks
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.model.text.faults import on_fault
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.features.moves import Move
from storyteller_screen.rules.odds.solver import Position, Watch, odds
from storyteller_screen.rules.prompts import Adjustments
from storyteller_screen.rules.words import percent
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.right_of_way import PAINTING
from storyteller_screen.ui.widgets.timing import timer
from storyteller_screen.ui.worker import Job

Attack = tuple[Character, Move, Adjustments]


def _to_hit(positions: Mapping[str, Position], hits: tuple[str, ...], watch: Watch) -> dict[str, str]:
    found = {}
    for id_, position in positions.items():
        with suppress(Refusal, DiceError):  # an attack that cannot be made has no chance to show
            chances = odds(position, watch).chances
            found[id_] = percent(sum((chances.get(outcome, Fraction(0)) for outcome in hits), Fraction(0)))
    return found


class HitChances(QObject):
    """One sheet is read at each pass of the event loop, and the worker does the rest. A stale figure never shows."""

    def __init__(self, parent: QObject, context: WindowContext, show: Callable[[Mapping[str, str]], object]) -> None:
        super().__init__(parent)
        self._campaign, self._worker, self._show = context.campaign, context.worker, show
        self._basis: object = None
        self._attack: Attack | None = None
        self._known: dict[str, tuple[Character, str]] = {}
        self._unread: list[Character] = []
        self._positions: dict[str, Position] = {}
        self._job: Job[dict[str, str]] | None = None
        self._reading = timer(self, 0, self._read_next)
        context.closing.connect(self._reading.stop)

    @property
    def busy(self) -> bool:
        return self._reading.isActive() or bool(self._job and self._job.wanted)

    def ask(self, attack: Attack | None) -> None:
        campaign = self._campaign
        basis = (attack, campaign.playing.id, campaign.house(campaign.playing.id), campaign.encounter.round)
        same, self._basis, self._attack = basis == self._basis, basis, attack
        foes = [each for each in combatants(campaign) if attack and each.who.foe != attack[0].who.foe]
        self._known = {id_: known for id_, known in self._known.items() if same and known[0] in foes}
        self._unread = [each for each in foes if each.id not in self._known and not casualties.out(campaign, each)]
        self._positions = {}
        if self._job:
            self._job.cancel()
        self._show_known()
        if self._unread:
            self._reading.start(round(PAINTING * 1000))

    def _read_next(self) -> None:
        if not (self._attack and self._unread and (fighting := self._campaign.playing.fighting)):
            return
        (attacker, move, adjustments), target = self._attack, self._unread.pop()
        with on_fault(lambda _: None), suppress(Refusal, DiceError):  # the attack box says why
            run = structs.replace(attacks.aimed(self._campaign, attacker, target, move), adjustments=adjustments)
            self._positions[target.id] = RunView(self._campaign, run).position
        if self._unread:
            self._reading.start(0)
        else:
            work = partial(_to_hit, self._positions, fighting.hits)
            self._job = self._worker.submit(work, self._learn, lambda _: None)

    def _learn(self, chances: Mapping[str, str]) -> None:
        self._known |= {each.id: (each, chances[each.id]) for each in combatants(self._campaign) if each.id in chances}
        self._show_known()

    def _show_known(self) -> None:
        self._show({id_: chance for id_, (_, chance) in self._known.items()})
