"""The arithmetic of one character's interlude: their hours, and the Fortune that those bring."""

from collections.abc import Mapping

from msgspec import Struct

from storyteller_screen.rulebooks.expanse.actors import lead_of
from storyteller_screen.rulebooks.expanse.downtime.plans import OTHER, PASTIMES, RECOVERING, Plan
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.records import Tally
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.time.game_time import DAY, HOUR
from storyteller_screen.rules.words import count

DAY_HOURS = DAY // HOUR


class Timetable(Struct, frozen=True):
    """All that one character does. Plans go by their places among the interlude's."""

    plans: Mapping[int, Plan]
    length: int  # of the interlude, in hours
    working_day: int
    before: Tally  # from the interludes that this one continues

    @property
    def first(self) -> Plan:
        return next(iter(self.plans.values()))

    @property
    def abed(self) -> dict[int, int]:
        rests = {place: plan.hours for place, plan in self.plans.items() if plan.activity == RECOVERING}
        return {place: self.length if hours is None else hours for place, hours in rests.items()}

    @property
    def resting(self) -> int:
        """Several ailments heal side by side."""
        return max(self.abed.values(), default=0)

    @property
    def budget(self) -> int:
        days, odd_hours = divmod(max(0, self.length - self.resting), DAY_HOURS)
        return days * self.working_day + min(odd_hours, self.working_day)

    @property
    def work(self) -> dict[int, int]:
        """Blank hours share what is left when they are declared, so a later plan takes none from an earlier one.

        Upkeep takes no share, and "something else" only what nothing else wants.
        """
        plans = {place: plan for place, plan in self.plans.items() if plan.activity != RECOVERING}
        turns: dict[tuple[bool, int], list[int]] = {}
        for place, plan in plans.items():
            turns.setdefault((plan.activity == OTHER and plan.hours is None, plan.declaration or 0), []).append(place)
        hours: dict[int, int] = {}
        for _, places in sorted(turns.items()):
            hours |= {place: plans[place].hours or 0 for place in places}
            blank = [place for place in places if plans[place].hours is None and plans[place].activity != "upkeep"]
            each, odd = divmod(max(0, self.budget - sum(hours.values())), len(blank) or 1)
            hours |= {place: each + (nth < odd) for nth, place in enumerate(blank)}
        return hours

    @property
    def tally(self) -> Tally:
        """As it will stand at the close. It counts planned hours, so no die and no order of play can change it."""
        before, level, work = self.before, self.first.level, self.work
        rested = before.rested + self.resting + sum(work[place] for place in work if self.plans[place].favored)
        owed = max(NUMBERS.fortune.for_rest(level, rested), NUMBERS.fortune.other + level, before.paid)
        return Tally(self.first.who, rested, owed, before.recovered or bool(self.abed), before.busy or bool(work))

    @property
    def fortune(self) -> int:
        return self.tally.paid - self.before.paid

    def check(self, healed_early: bool) -> None:
        who, work, tally = self.first.who, self.work, self.tally
        if any(plan.dead for plan in self.plans.values()):
            raise Refusal(f"{who} is dead, and takes no part.")
        if any(self.plans[place].bedridden for place in work) and not (healed_early and self.abed):
            raise Refusal(f"{who} is dying, helpless or unconscious, and can only be Recovering.")
        if not healed_early and ((self.abed and tally.busy) or (work and tally.recovered)):
            raise Refusal(
                f"{who} cannot both recover and do other things in one interlude, unless you tick Healed early, "
                "beside Days in the setup’s first line."
            )
        if self.resting > self.length:
            raise Refusal(f"{who} cannot recover for longer than the interlude’s {count(self.length, 'hour')}.")
        if self.abed and work and not self.budget:
            raise Refusal(f"Type how many hours {who} spends recovering, so that some are left.")
        if (over := sum(work.values()) - self.budget) > 0:
            raise Refusal(f"{who} plans {count(self.budget + over, 'hour')} and has {self.budget}: {over} too many.")
        seen = set()
        for place, plan in self.plans.items():
            doing, project = PASTIMES[plan.activity].lower(), (plan.declaration, lead_of(plan.details).project)
            if plan.is_played and plan.hours is None and work.get(place) == 0 and plan.activity != "upkeep":
                raise Refusal(f"{who} has no hours left for {doing}. Type fewer for another activity.")
            if plan.is_played and project in seen:
                raise Refusal(f"{who} has two rows for the same {doing}. Make them one.")
            seen |= {project} if plan.is_played else set()
