"""Who is in a chase, and where each of them stands."""

from typing import Annotated

from storyteller_screen.rulebooks.multiverse.actors import (
    OPPONENT,
    AllRounder,
    Contributor,
    Seconds,
    someone_able,
)
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, TRAITS
from storyteller_screen.rulebooks.multiverse.tokens import Extended
from storyteller_screen.rules.fields import Choice, Flag, Group, Number, Party, Rows, Setup, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.reference import names
from storyteller_screen.rules.rolls import Modifier, Person, Roll

RANGES = names(NUMBERS.chase.ranges)
CAUGHT, ESCAPED = 0, len(RANGES) + 1
_VEHICLES = Flag("Vehicles", "Drivers roll Agility for reflexes, or Brains for tactics")
_PACE = Choice("Trait", fill=lambda _, runner: "agility" if runner.drives else None, options=TRAITS, anytime=True)
_DRIVING = {"drives": lambda setup: setup.vehicles}
_OTHER_SIDE = Group("Other side", pick="opponent", prefix="target_", names={"who": "target"}, given=_DRIVING)
_EVERY = Number("Rounds between complications", "0 for none", low=0, high=9, more=True)


class Runner(AllRounder, frozen=True):
    drives: Annotated[bool, _VEHICLES] = False
    trait: Annotated[str, _PACE] = "athleticism"


class Helper(Contributor, frozen=True):
    who: Annotated[Person, someone_able("Helper or passenger")] = Person("Helper")
    helps: Annotated[Person, Who("Helps", pick="nobody")] = Person("The first runner")


class Gap(Extended, frozen=True):
    places: tuple[int, ...] = ()  # by runner, on the strip from Caught to Escaped
    calm: int = 0  # rounds since the last complication
    asked: int = 0  # helpers who have had their turn this round
    helped: tuple[int, ...] = ()  # by runner, how many of those passed
    held_up: tuple[int, ...] = ()  # the helpers who failed the last complication, and miss this round
    rain: tuple[int, int] = (0, 0)  # each side's modifier
    obstacle: str = ""  # the complication that everyone is rolling against

    @property
    def running(self) -> list[int]:
        return [n for n, place in enumerate(self.places) if place != ESCAPED]

    def help_for(self, runner: int) -> int:
        return self.helped[runner] if self.helped else 0


class Pursuit(Setup, frozen=True):
    role: Annotated[str, Choice("The runners are", options={"pursuing": "Pursuing", "fleeing": "Fleeing"})] = "pursuing"
    vehicles: Annotated[bool, _VEHICLES] = False
    runners: Annotated[tuple[Runner, ...], Party("Runners", noun="runner", given=_DRIVING)] = (Runner(),)
    other: Annotated[Runner, _OTHER_SIDE] = Runner(OPPONENT)
    start: Annotated[str, Choice("Starting range", options=RANGES)] = "medium"
    helpers: Annotated[tuple[Helper, ...], Rows("Helpers", least=0, most=6, noun="helper", anytime=True)] = ()
    every: Annotated[int, _EVERY] = OURS.complication_every
    dc: Annotated[int, Number("Difficulty", "For helpers and complications", low=0, more=True, anytime=True)] = OURS.dc
    help_bonus: Annotated[int, Number("Each helper adds", low=0, high=20, more=True)] = OURS.bonus
    seconds: Seconds = OURS.round_seconds

    @property
    def witnessed(self) -> bool:
        return any(each.who.is_hero for each in (*self.runners, self.other))

    def sides(self, runner: int) -> tuple[Person, Person]:
        """The pursuer and the quarry."""
        who = self.runners[runner].who
        return (who, self.other.who) if self.role == "pursuing" else (self.other.who, who)

    def helped_by(self, helper: int) -> int:
        helps = self.helpers[helper].helps
        return next((n for n, each in enumerate(self.runners) if each.who.identity == helps.identity), 0)

    def helping(self, state: Gap) -> list[int]:
        """The helpers whose runner is still in it."""
        return [n for n in range(len(self.helpers)) if self.helped_by(n) in state.running]

    def our_roll(self, state: Gap, runner: int, trait: str, house: House) -> Roll:
        modifiers = Modifier("Help", state.help_for(runner) * self.help_bonus), Modifier("Rain", state.rain[0])
        return self.runners[runner].check(trait, house, *modifiers, kind="chase")

    def their_roll(self, state: Gap, house: House) -> Roll:
        return self.other.check(self.other.trait, house, Modifier("Rain", state.rain[1]), kind="chase")
