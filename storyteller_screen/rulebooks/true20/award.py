"""The Narrator's awards. After one of Time everyone spends what they wish, and what is still over a cap is lost."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.true20.hero import Hero
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.plans import LEAST_COSTS, USES, Plan
from storyteller_screen.rulebooks.true20.spending import DOWNTIME
from storyteller_screen.rulebooks.true20.surplus import loss, unsettled
from storyteller_screen.rules.boards import Grid, Note, Piece, Row, Tone
from storyteller_screen.rules.effects import Change, Elapse, EndScene, Start
from storyteller_screen.rules.families import Agenda, Schedule, Task
from storyteller_screen.rules.fields import Choice, Flag, Number, Rows, Text
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import DAY, HOUR, span
from storyteller_screen.rules.words import listed
from storyteller_screen.rules.world import World

USUAL_MOST = {
    "time": NUMBERS.time.usual_award,
    "wealth": NUMBERS.profession.usual_award,
    "reputation": NUMBERS.profession.usual_award,
    "conviction": NUMBERS.conviction.award,
}
_KINDS = {key: key.capitalize() for key in USUAL_MOST}
_CLOCKS = {"days": "A day a point", "hours": f"{NUMBERS.time.hours} hours a point", "still": "Does not move"}
_SECONDS_A_POINT = {"days": DAY, "hours": NUMBERS.time.hours * HOUR, "still": 0}


class Recipient(Hero, frozen=True):
    """The figures stay as they were before the award, but for `time_now`, which follows the spending."""

    time: Annotated[int, Number("Time", sheet="time", live=False, low=0)] = 0
    wealth: Annotated[int, Number("Wealth", sheet="wealth", live=False, more=True, low=0)] = NUMBERS.wealth.starting
    reputation: Annotated[int, Number("Reputation", sheet="reputation", live=False, more=True, low=0)] = 0
    conviction: Annotated[int, Number("Conviction", sheet="conviction", live=False, more=True, low=0)] = 0
    max_conviction: Annotated[int, Number("Maximum Conviction", sheet="max_conviction", more=True, low=0)] = (
        NUMBERS.conviction.at_first_level
    )
    time_now: Annotated[int | None, Number("Time now", sheet="time", hidden=True, low=0, high=9999)] = None

    def uses(self) -> list[Option]:
        """Those that the hero can pay for, and has some need of."""
        needless = {"conviction": self.conviction >= self.max_conviction, "recovery": not self.conditions}
        uses = [use for use, cost in LEAST_COSTS.items() if cost <= (self.time_now or 0) and not needless.get(use)]
        return [Option(use, f"Spend on {use.title()}") for use in uses]


def _of_time(setup: "Award") -> bool:
    return setup.kind == "time"


def _first_amount(world: World, setup: "Award") -> int | None:
    """An earlier award's surplus is settled before more Time is given."""
    if _of_time(setup):
        return 0 if unsettled(world) else None
    return 1


class Award(Schedule, frozen=True):
    endings = (Outcome("awarded", "Awarded", "good"), Outcome("withheld", "Nothing earned", "faint"))

    kind: Annotated[str, Choice("Award", options=_KINDS)] = "time"
    amount: Annotated[int, Number("To each hero", fill=_first_amount, live=False, low=0)] = NUMBERS.time.usual_award
    reason: Annotated[str, Text("For")] = ""
    travel: Annotated[bool, Flag("Spent traveling", when=_of_time)] = False
    justified: Annotated[bool, Flag("Justified", "As passengers, say", when=lambda s: _of_time(s) and s.travel)] = False
    clock: Annotated[str, Choice("Clock", when=_of_time, options=_CLOCKS)] = "days"
    past_maximum: Annotated[bool, Flag("May pass the maximum", when=lambda setup: setup.kind == "conviction")] = False
    heroes: Annotated[tuple[Recipient, ...], Rows("Heroes", party=True, noun="hero")] = (Recipient(),)
    plans: Annotated[
        tuple[Plan, ...],
        Rows("Spending", party=True, when=_of_time, least=0, most=100, noun="plan", grows=True, repeats=True),
    ] = ()

    @property
    def earns_nothing(self) -> bool:
        return _of_time(self) and self.travel and not self.justified

    @property
    def seconds(self) -> int:
        return self.amount * _SECONDS_A_POINT[self.clock] if _of_time(self) else 0

    @property
    def is_evident(self) -> bool:
        return not any(hero.who.foe for hero in self.heroes)

    def gain(self, hero: Recipient, state: Agenda) -> int:
        ruled = "" if state.declared else state.outcome
        if ruled == "withheld" or (self.earns_nothing and not ruled):
            return 0
        if self.kind == "conviction" and not self.past_maximum:
            return max(0, min(self.amount, hero.max_conviction - hero.conviction))
        return self.amount

    def held(self, hero: Recipient, state: Agenda) -> int:
        """What a hero has, or will have, of the thing awarded."""
        if _of_time(self) and state.declared and hero.who.id and hero.time_now is not None:
            return hero.time_now
        return int(getattr(hero, self.kind)) + self.gain(hero, state)

    def surplus(self, hero: Recipient, state: Agenda) -> int:
        return max(0, self.held(hero, state) - hero.max_time) if _of_time(self) else 0

    def tasks(self, house: House) -> Sequence[Task]:
        return [plan.task(place) for place, plan in enumerate(self.plans) if _of_time(self) and plan.use in USES]

    def as_announced(self, task: Task) -> Task:
        """The award will pay for it, and may end the scene."""
        (hero,) = task.setup.rollers
        gain = sum(self.gain(each, Agenda()) for each in self.heroes if each.who == hero.who)
        timing = DOWNTIME if self.seconds else task.setup.timing
        return replace(task, setup=replace(task.setup, rollers=(replace(hero, time=hero.time + gain),), timing=timing))

    def announce(self, table: Table) -> None:
        names = listed([hero.who.name for hero in self.heroes])
        if self.earns_nothing:
            table.proceed("award", f"No Time for {names}: it went on travel")
        elif _of_time(self) and not self.amount:
            table.proceed("award", "No new Time: spend what is saved")
        else:
            table.proceed("award", f"{self.amount} {_KINDS[self.kind]} for {names}", "Award")
        self.give(Agenda(), table)

    def give(self, state: Agenda, table: Table) -> None:
        if self.seconds:
            table.apply(EndScene())
            kind, where = ("Travel", "on the road") if self.travel else ("Downtime", "in downtime")
            length = span(self.seconds)
            table.say(f"{kind}: {length}", public=self.is_evident, recap=f"The party spends {length} {where}")
        else:
            table.say(f"An award of {_KINDS[self.kind]}" if self.amount else "Spending saved Time")
        for hero in self.heroes:
            table.apply(Change(hero.who, self.kind, self.gain(hero, state), self.reason, past_cap=True))
        table.apply(Elapse(self.seconds, tuple(hero.who for hero in self.heroes)))

    def close(self, state: Agenda, table: Table) -> str:
        """Each hero over the cap spends or loses in turn. It gives no outcome while there is more to settle."""
        over = [hero for hero in self.heroes if hero.who.id and self.surplus(hero, state)]
        if over and (use := table.offer("spend", over[0].uses())):
            table.apply(Start(USES[use].id, {"who": over[0].who, "timing": DOWNTIME}))
            return ""
        if over:
            self.lose(over[0], state, table)
        elif _of_time(self) and not self.earns_nothing:
            table.proceed("finish", "Does anyone spend more Time?", "Finish", detail="Add a plan, or save the rest.")
        return "" if over[1:] else "withheld" if self.earns_nothing else "awarded"

    def lose(self, hero: Recipient, state: Agenda, table: Table) -> None:
        surplus, key = self.surplus(hero, state), f"lose-{self.heroes.index(hero)}"
        title, detail = f"{hero.who} is {surplus} over the Time cap", "Time that is not spent now is lost."
        table.proceed(key, title, f"Lose {surplus} Time", detail=detail)
        table.apply(loss(hero.who, surplus))

    def conclude(self, state: Agenda, table: Table) -> None:
        """An outcome that the Storyteller rules may leave the giving or the losing still to do."""
        if not state.declared:
            self.give(state, table)
        for hero in self.heroes:
            if self.surplus(hero, state):
                self.lose(hero, state, table)

    def row(self, hero: Recipient, state: Agenda) -> Row:
        held, gain, surplus = self.held(hero, state), self.gain(hero, state), self.surplus(hero, state)
        cap = {"time": hero.max_time, "conviction": hero.max_conviction}.get(self.kind)
        after = str(held) if cap is None else f"{held} of {cap}"
        if surplus:
            after = f"{cap} of {cap}, {surplus} lost" if state.done else f"{after}, {surplus} over"
        tone: Tone = "bad" if surplus else "good" if gain else "faint"
        cells = (hero.who.name, str(getattr(hero, self.kind)), f"+{gain}", after)
        return Row(cells, tone, bar=(min(held, cap), cap) if cap else None)

    def more_pieces(self, state: Agenda, past: Past) -> Sequence[Piece]:
        given = state.declared or state.done
        columns = ("Hero", "Had", "Award", "Has" if given else "Will have")
        rows = tuple(self.row(hero, state) for hero in self.heroes)
        pieces: list[Piece] = [Grid(_KINDS[self.kind], columns, rows, given and self.is_evident)]
        if self.earns_nothing and state.outcome != "awarded":
            pieces.append(Note("Travel earns no Time unless it is justified.", "bad"))
        elif self.amount > USUAL_MOST[self.kind]:
            pieces.append(Note(f"That is more than the usual limit of {USUAL_MOST[self.kind]}.", "accent"))
        if self.seconds and not given:
            pieces.append(Note(f"The scene ends, and the clock moves on {span(self.seconds)}.", "faint", public=True))
        return pieces


PROCEDURE = Award.procedure(
    id="true20.award",
    title="Award",
    summary="Give the heroes Time, Wealth, Reputation or Conviction, and spend the party’s Time.",
    situation="Downtime",
)
