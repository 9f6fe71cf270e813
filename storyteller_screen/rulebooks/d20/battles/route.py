"""The route of a running battle, who runs it, and how far they have come."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen.rulebooks.d20.battles.combat_units import FOES, tally_in
from storyteller_screen.rulebooks.d20.damage import FullHitPoints, HitPoints
from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.party import ManaHeld, Participant, is_alive, is_only_a_name, stand_ins
from storyteller_screen.rulebooks.d20.skills import ARETE, bonus_in, book_name
from storyteller_screen.rules.effects import Keep
from storyteller_screen.rules.fields import Dice, Flag, Number, Rows, Setup, Text
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import State
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import MINUTE
from storyteller_screen.rules.words import folded

BOOK = NUMBERS.running_battle
_ANY_TIME = 10**12


class Area(Setup, frozen=True):
    name: Annotated[str, Text("Area", column="areas")] = ""
    opportunities: Annotated[
        int, Number("Opportunities", "How many checks the area allows in all", column="opportunities", low=1, high=20)
    ] = BOOK.usual_opportunities
    dc: Annotated[int, Number("DC", column="dcs", low=BOOK.least_dc, high=BOOK.most_dc)] = NUMBERS.checks.usual_dc
    foe: Annotated[str, Text("Held by", "The name of a foe kept for reuse brings its numbers")] = "Resistance"
    minutes: Annotated[int, Number("Minutes", "What its checks take, apart from the fight", more=True, low=0)] = 0

    @property
    def vp(self) -> int:
        return self.opportunities + BOOK.extra_vp


class Skill(Setup, frozen=True):
    name: Annotated[str, Text("Skill")] = ""
    bonus: Annotated[int, Number("Bonus", low=-9999, high=999_999_999)] = 0


def _skills_on(sheet: Sheet, _: Setup) -> tuple[Skill, ...]:
    return tuple(Skill(name=book_name(item.name), bonus=item.value) for item in sheet.items("skills"))


def _is_standing(sheet: Sheet) -> bool:
    return sheet.ruled == "up" if sheet.ruled else is_alive(sheet) and not sheet.spent


class Raider(Participant, frozen=True):
    arete: Annotated[int, Number("Arete", sheet="arete")] = 0
    mana: Annotated[int, Number("Mana", sheet="mana", when=is_only_a_name, low=0, high=99_999)] = 0
    on_sheet: ManaHeld = None
    athletics: Annotated[int, Number("Athletics", sheet=bonus_in("Athletics"), more=True)] = 0
    perception: Annotated[int, Number("Perception", sheet=bonus_in("Perception"), more=True)] = 0
    stealth: Annotated[int, Number("Stealth", sheet=bonus_in("Stealth"), more=True)] = 0
    subterfuge: Annotated[int, Number("Subterfuge", sheet=bonus_in("Subterfuge"), more=True)] = 0
    intimidate: Annotated[int, Number("Intimidate", sheet=bonus_in("Intimidate"), more=True)] = 0
    skills: Annotated[
        tuple[Skill, ...], Rows("Skills", fill=from_sheet(_skills_on), hidden=True, least=0, most=9999)
    ] = ()
    hp: HitPoints = None
    max_hp: FullHitPoints = 0
    alive: Annotated[bool, Flag("Alive", sheet=is_alive, hidden=True)] = True
    standing: Annotated[bool, Flag("Standing", sheet=_is_standing, hidden=True)] = True
    healing_dice: Annotated[str, Dice("Heals", sheet="healing_dice", hidden=True)] = NUMBERS.fights.usual_healing
    healing_cost: Annotated[int, Number("Healing's mana", sheet="healing_cost", hidden=True)] = 0

    @property
    def can_act(self) -> bool:
        return self.takes_part and self.standing

    @property
    def health(self) -> str:
        return "" if self.hp is None else f"{self.hp} of {self.max_hp}"

    def checks(self, dc: int, house: House) -> dict[str, Roll]:
        """By skill, one for each of the book's approaches, the likeliest first."""
        rolls = {way.skill: self.check(way.skill, getattr(self, way.id), house, dc) for way in BOOK.approaches}
        return dict(sorted(rolls.items(), key=lambda entry: (entry[1].doomed, -entry[1].bonus)))

    def bonus_for(self, skill: str) -> int | None:
        """None if their sheet does not list it."""
        wanted = folded(book_name(skill))
        return next((each.bonus for each in self.skills if folded(each.name) == wanted), None)

    def best_check(self, dc: int, house: House) -> Roll:
        return next(iter(self.checks(dc, house).values()))

    def spell(self, dc: int, house: House) -> Roll:
        return self.check(ARETE, self.arete, house, dc)


class Attempt(Struct, frozen=True):
    raider: int
    skill: str
    passed: bool


class Advance(State, frozen=True):
    area: int = 0
    phase: Literal["checks", "alarm", "combat", "grace"] = "checks"
    attempts: tuple[Attempt, ...] = ()  # in this area
    cleared: int = 0  # combat units, in this area
    trying: int | None = None  # the raider who has stepped up for the next check
    dc: int | None = None  # for that check, in place of the area's
    mana_spent: tuple[tuple[int, int], ...] = ()  # raider and cost, for each spell
    overtime: bool = False  # the Storyteller let the party run on past the time limit
    fight: int | None = None  # the number of the one that it has put in the encounter, until the area is cleared

    def cut_short(self, table: Table) -> None:
        if self.fight:
            table.apply(Keep(FOES, None))

    @property
    def earned(self) -> int:
        """Victory Points in this area."""
        return sum(attempt.passed for attempt in self.attempts) + self.cleared

    def checks_left(self, raider: int) -> int:
        return BOOK.checks_each - sum(attempt.raider == raider for attempt in self.attempts)


class Route(Setup, frozen=True):
    areas: Annotated[tuple[Area, ...], Rows("Route", least=BOOK.least_areas, most=BOOK.most_areas, noun="area")] = (
        Area(),
    ) * BOOK.least_areas
    raiders: Annotated[tuple[Raider, ...], Rows("Running", party=True, noun="hero")] = stand_ins(Raider)
    time_limit: Annotated[
        int | None, Number("Minutes allowed", "On the game clock", empty="no limit", anytime=True, low=1)
    ] = None
    target_vp: Annotated[
        int | None,
        Number("Planned VP", "To check the route against a total you had in mind", empty="none", more=True, low=1),
    ] = None
    # The fights move the clock from outside the run, so the time limit is measured on the clock itself.
    began: Annotated[int, Number("Began", fill=lambda world, _: world.now, live=False, hidden=True, high=_ANY_TIME)] = 0
    now: Annotated[int, Number("Now", fill=lambda world, _: world.now, hidden=True, high=_ANY_TIME)] = 0
    fight: Annotated[
        int, Number("Latest fight", fill=lambda world, _: tally_in(world).fight, hidden=True, high=_ANY_TIME)
    ] = 0
    beaten: Annotated[int, Number("Beaten in it", fill=lambda world, _: len(tally_in(world).beaten), hidden=True)] = 0

    @property
    def vp(self) -> int:
        return sum(area.vp for area in self.areas)

    @property
    def seconds_left(self) -> int | None:
        return None if self.time_limit is None else self.time_limit * MINUTE - (self.now - self.began)

    def name_of(self, area: int) -> str:
        return self.areas[area].name or f"Area {area + 1}"

    def as_fought(self, state: Advance) -> Advance:
        """With the units that have fallen in the encounter. One that was counted by hand is not counted again."""
        return replace(state, cleared=max(state.cleared, self.beaten)) if state.fight == self.fight else state

    def total_earned(self, state: Advance) -> int:
        return sum(area.vp for area in self.areas[: state.area]) + state.earned

    def units_left(self, state: Advance) -> int:
        return self.areas[state.area].vp - state.earned

    def opportunities_left(self, state: Advance) -> int:
        return self.areas[state.area].opportunities - len(state.attempts)

    def mana_left(self, state: Advance, place: int) -> int:
        """A character pays from their sheet, whatever is typed. For a mere name, the run keeps count."""
        raider, spent = self.raiders[place], sum(cost for caster, cost in state.mana_spent if caster == place)
        return max(0, raider.mana - spent if raider.on_sheet is None else raider.on_sheet)

    def best_checks(self, state: Advance, house: House) -> dict[int, Roll]:
        """The likeliest check of each raider who may still make one here, the likeliest raider first."""
        dc = self.areas[state.area].dc
        able = [place for place, raider in enumerate(self.raiders) if raider.can_act and state.checks_left(place)]
        best = {place: self.raiders[place].best_check(dc, house) for place in able}
        return dict(sorted(best.items(), key=lambda entry: -entry[1].chance()))
