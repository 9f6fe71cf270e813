"""What one hero means to spend Time on, during an award."""

from typing import Annotated

from storyteller_screen.rulebooks.true20 import conviction, craft, profession, recovery
from storyteller_screen.rulebooks.true20.hero import HERO
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.spending import Use
from storyteller_screen.rules.families import Task
from storyteller_screen.rules.fields import Choice, Group, Member, Setup, Who
from storyteller_screen.rules.procedure import AnyProcedure
from storyteller_screen.rules.rolls import Person

USES: dict[str, AnyProcedure] = {
    "wealth": profession.WEALTH,
    "reputation": profession.REPUTATION,
    "conviction": conviction.PROCEDURE,
    "recovery": recovery.PROCEDURE,
    "craft": craft.PROCEDURE,
}
LEAST_COSTS = {
    "wealth": NUMBERS.profession.cost,
    "reputation": NUMBERS.profession.cost,
    "conviction": NUMBERS.conviction.cost,
    "recovery": min(NUMBERS.recovery.costs.values()),
    "craft": min(each.cost for each in NUMBERS.crafts),
}
_OPTIONS = {"nothing": "Nothing"} | {use: use.title() for use in USES}


def _setup_for(plan: "Plan") -> type[Setup]:
    return USES[plan.use].setup if plan.use in USES else Setup


class Plan(Member, frozen=True):
    who: Annotated[Person, Who("Hero")] = HERO
    use: Annotated[str, Choice("Spends Time on", options=_OPTIONS)] = "nothing"
    # A plan that an offer adds begins at once, so its details stay open.
    details: Annotated[Setup, Group("Details", anytime=True, kind=_setup_for, given={"who": lambda plan: plan.who})] = (
        Setup()
    )

    def task(self, place: int) -> Task:
        use = self.details
        assert isinstance(use, Use)
        price = str(use.price(*use.rollers))
        return Task(str(place), (self.who,), _OPTIONS[self.use], USES[self.use], use, price, source=("plans", place))
