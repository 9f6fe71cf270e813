"""An advanced test of anything, with a set number of rolls."""

from typing import Annotated

from storyteller_screen.rulebooks.expanse.actors import Tester, carried, unfinished
from storyteller_screen.rulebooks.expanse.advanced import MOST_THRESHOLD, CarriedTn, Effort, SharedJob
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.fields import Number, Party, Text
from storyteller_screen.rules.time.game_time import MINUTE


class Worker(Tester, frozen=True):
    activity = "advanced-test"
    skill = "Intelligence"
    subject: Annotated[str, Text("Task", "Name it to carry unfinished work over", shared=True, suggest=unfinished)] = ""


class AdvancedTest(SharedJob[Worker], frozen=True):
    carries = ("tn", "threshold", "minutes")
    rollers: Annotated[tuple[Worker, ...], Party("Who")] = (Worker(),)
    tn: CarriedTn = NUMBERS.test.suggested_tn
    threshold: Annotated[int, carried("threshold", Number("Threshold", low=1, high=MOST_THRESHOLD))] = 10
    rolls: Annotated[int, Number("Rolls allowed", "For each who takes part", low=1)] = 5
    minutes: Annotated[int, carried("minutes", Number("Minutes a roll", low=0, high=99_999))] = 0

    @property
    def effort(self) -> Effort:
        in_all = max(0, self.rolls * self.minutes - self.spare * 60)
        return Effort(self.tn, self.threshold, self.rolls, self.minutes * MINUTE, in_all * MINUTE)


PROCEDURE = AdvancedTest.procedure(
    id="expanse.advanced-test",
    title="Advanced test",
    summary="Add up the Drama Dice of successes until they meet a threshold.",
    situation="Checks",
    difficulty="tn",
)
