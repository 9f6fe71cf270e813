"""An advanced test of anything, with a set number of rolls."""

from typing import Annotated, ClassVar

from storyteller_screen.rulebooks.expanse import advanced
from storyteller_screen.rulebooks.expanse.actors import carried, unfinished
from storyteller_screen.rulebooks.expanse.advanced import MOST_THRESHOLD, CarriedTn, Effort, Job, Progress
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.fields import Number, Text
from storyteller_screen.rules.procedure import Procedure
from storyteller_screen.rules.words import HOUR, MINUTE


class AdvancedTest(Job, frozen=True):
    activity: ClassVar[str] = "advanced-test"
    skill: ClassVar[str] = "Intelligence"
    carries: ClassVar[tuple[str, ...]] = ("tn", "threshold", "minutes")
    subject: Annotated[str, Text("Task", "Name it to carry unfinished work over", suggest=unfinished)] = ""
    tn: CarriedTn = NUMBERS.test.suggested_tn
    threshold: Annotated[
        int, Number("Threshold", fill=carried("threshold"), live=False, low=1, high=MOST_THRESHOLD)
    ] = 10
    rolls: Annotated[int, Number("Rolls allowed", low=1)] = 5
    minutes: Annotated[int, Number("Minutes a roll", fill=carried("minutes"), live=False, low=0, high=99_999)] = 0

    @property
    def effort(self) -> Effort:
        return Effort(self.tn, self.threshold, self.rolls, self.minutes * MINUTE, self.spare * HOUR)


PROCEDURE: Procedure[AdvancedTest, Progress] = Procedure(
    id="expanse.advanced-test",
    title="Advanced test",
    summary="Add up the Drama Dice of successes until they meet a threshold.",
    situation="Checks",
    rule="expanse.advanced-test",
    setup=AdvancedTest,
    state=Progress,
    start=advanced.start,
    step=advanced.step,
    aftermath=advanced.aftermath,
    board=advanced.board,
    outcomes=(advanced.COMPLETE, advanced.UNFINISHED),
    race=advanced.race,
    difficulty="tn",
)
