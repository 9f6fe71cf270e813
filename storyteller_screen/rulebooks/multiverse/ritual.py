"""A ritual: add up good rolls to the Total Cost before the failures pass their threshold."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.actors import Cost, Minutes, someone_able, spend_time, who_rolls
from storyteller_screen.rulebooks.multiverse.blood_sacrifice import BLOOD, Participant, Victim, sacrifice
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS
from storyteller_screen.rulebooks.multiverse.tokens import ExtendedProgress, attempt
from storyteller_screen.rules.boards import Note, Piece
from storyteller_screen.rules.families import Limits, Race
from storyteller_screen.rules.families.race import Gains
from storyteller_screen.rules.fields import Group, Number, Rows
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.reference import names
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import MINUTE
from storyteller_screen.rules.words import count

_BOOK = NUMBERS.ritual
_MISHAPS = (*(Option(each.id, each.name, each.means) for each in _BOOK.mishaps), Option("none", "Only lost time"))


class Helper(Participant, frozen=True):
    who: Annotated[Person, someone_able("Helper")] = Person("Helper")


class Working(ExtendedProgress, frozen=True):
    paid: bool = False
    researched: int = 0
    eased: int = 0  # how far research has lowered the Minimum Roll


class Rite(Race[Participant, Working], frozen=True):
    lost = Outcome("failed", "Failed", "bad")
    track_label = "Total Cost"

    leader: Annotated[Participant, Group("Leader")] = Participant(Person("Leader"))
    total_cost: Annotated[int, Number("Total Cost", low=1, high=9999)] = OURS.total_cost
    minimum_roll: Annotated[int, Number("Minimum Roll", low=1)] = OURS.minimum_roll
    failure_threshold: Annotated[int, Number("Failure Threshold", low=0, high=99)] = OURS.failure_threshold
    helpers: Annotated[
        tuple[Helper, ...], Rows("Helpers", least=0, most=11, noun="helper", helps=True, anytime=True)
    ] = ()
    research: Annotated[int, Number("Research checks", "Each success lowers the Minimum Roll", low=0, high=9)] = 0
    research_dc: Annotated[int, Number("Research difficulty", low=0, when=lambda rite: rite.research > 0)] = OURS.dc
    components: Annotated[int, Number("Components", "A bonus to every roll", low=0, high=20, more=True)] = 0
    setting: Annotated[int, Number("Time and place", "A bonus to every roll", low=-20, high=20, more=True)] = 0
    cost: Cost = 0
    minutes: Minutes = OURS.minutes
    sacrificed: Annotated[Victim, Group("Victim", prefix="victim_", names={"who": "victim"}, house=BLOOD)] = Victim()

    @property
    def rollers(self) -> tuple[Participant, ...]:
        return (self.leader, *self.helpers)

    def limits(self, house: House) -> Limits:
        survivable = max(0, self.failure_threshold - (house["failure-threshold"] == "reached"))
        return Limits(self.total_cost, failures=survivable, seconds=self.minutes * MINUTE)

    def minimum(self, state: Working) -> int:
        return max(1, self.minimum_roll - state.eased)

    def first_state(self) -> Working:
        return Working()

    def instead(self, state: Working, table: Table) -> Working | None:
        if self.cost and not state.paid:
            self.leader.pay(self.cost, table, "a ritual")
            table.say(f"{self.leader.who} pays {count(self.cost, 'Ability Point')} for the ritual")
            return replace(state, paid=True)
        if state.researched < self.research and state.eased < _BOOK.most_eased:
            return self._research(state, table)
        blood = sacrifice(self.rollers, self.sacrificed, table)
        return None if blood is None else self.judged(replace(state, total=state.total + blood), table.house)

    def _research(self, state: Working, table: Table) -> Working:
        def roll_of(each: Participant) -> Roll:
            return replace(each.roll("brains", each.research_dice, table.house, dc=self.research_dc), title="research")

        readers = who_rolls(table, self.rollers, [self.leader])
        state, finder = state.tried_by(readers, roll_of, table, "research", "Success lowers the Minimum Roll by 1.")
        spend_time(table, self.minutes * MINUTE, self.rollers)
        return replace(state, researched=state.researched + 1, eased=state.eased + bool(finder))

    def contribution(self, roller: Participant, state: Working, table: Table) -> int | None:
        if roller.down and not all(each.down for each in self.rollers):
            return 0  # the rest carry on
        prepared = Modifier("Components", self.components), Modifier("Time and place", self.setting)
        roll = roller.roll(roller.trait, roller.dice, table.house, *prepared, kind="ritual", dc=self.minimum(state))
        rolled = attempt(table, "roll", roll, roller.tokens)
        return rolled.total if rolled.passed else None

    def after_round(self, before: Working, after: Working, gains: Gains, table: Table) -> Working:
        return after.after_failures(self.people, gains, table)

    def conclude(self, state: Working, table: Table) -> Working:
        who, failed = self.leader.who, state.outcome == self.lost.id
        if not state.ended:
            table.say(f"{who}’s ritual {'fails' if failed else 'is complete'}", public=who.is_hero)
            return replace(state.settled(table), done=not failed)
        if mishap := names(_BOOK.mishaps).get(table.choose("mishap", "What comes of the failure?", _MISHAPS)):
            table.say(f"Mishap: {mishap}")
        return replace(state, done=True)

    def more_pieces(self, state: Working, past: Past) -> Sequence[Piece]:
        eased = [Note(f"Minimum Roll {self.minimum(state)} after research")] if state.eased else []
        chosen = past.values("mishap")
        return [*eased, *(Note(f"{each.name}: {each.means}", "bad") for each in _BOOK.mishaps if each.id in chosen)]


PROCEDURE = Rite.procedure(
    id="multiverse.ritual",
    title="Ritual",
    summary="Add up rolls to the Total Cost before too many fail, with helpers and preparation.",
    situation="Downtime",
    difficulty="minimum_roll",
)
