"""A chase as one group check, which the players always roll."""

from typing import Annotated

from storyteller_screen.rulebooks.d20 import party
from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.skills import ROLL_CARDS, ROLLS, bonus_in
from storyteller_screen.rules.boards import Sum
from storyteller_screen.rules.families import Check, Checked, Grade, Result, pass_or_fail
from storyteller_screen.rules.fields import Choice, Number, Rows, Text, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Rolled
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import number, signed
from storyteller_screen.rules.world import World

_BOOK = NUMBERS.chase
_SKILLS = {terrain.id: terrain.skill for terrain in _BOOK.terrains}
_SIZES = range(_BOOK.least_edge, _BOOK.most_edge + 1)
_EDGES = {  # keyed by what each adds to the DC
    "0": "Neither side",
    **{str(-size): f"The party, DC {signed(-size)}" for size in _SIZES},
    **{str(size): f"The other side, DC {signed(size)}" for size in _SIZES},
}
_ENDINGS = {
    "pursuers": {"success": "The party catches its quarry", "failure": "The party loses the trail"},
    "quarry": {"success": "The party gets clean away", "failure": "The party is run down, and must fight"},
}


def _skill_on(terrain: str) -> Number:
    return Number(_SKILLS[terrain], sheet=bonus_in(_SKILLS[terrain]), when=lambda runner: runner.terrain == terrain)


class Runner(party.Participant, frozen=True):
    terrain: Annotated[str, Text("Terrain")] = "open"
    open: Annotated[int, _skill_on("open")] = 0
    obstructed: Annotated[int, _skill_on("obstructed")] = 0
    mounted: Annotated[int, _skill_on("mounted")] = 0
    vehicle: Annotated[int, _skill_on("vehicle")] = 0
    bonus: Annotated[int | None, Number("Bonus", "In place of the terrain's skill", more=True, column="bonuses")] = None


def _best_opposing(world: World, chase: "Chase") -> int | None:
    named = world.sheet(chase.opponent)
    return max(map(bonus_in(_SKILLS[chase.terrain]), [named] if named else party.foes_present(world)), default=None)


class Chase(Check[Runner], frozen=True):
    goes_by: Annotated[str, Text("Goes by", hidden=True)] = "half"
    role: Annotated[str, Choice("The party is", options={"pursuers": "Pursuing", "quarry": "Fleeing"})] = "pursuers"
    terrain: Annotated[str, Choice("Terrain", options={t.id: f"{t.name} ({t.skill})" for t in _BOOK.terrains})] = "open"
    runners: Annotated[
        tuple[Runner, ...], Rows("Running", party=True, most=12, noun="hero", given={"terrain": lambda c: c.terrain})
    ] = party.stand_ins(Runner)
    opponent: Annotated[Person, Who("Opponent", "Automatic: the foes in the encounter", pick="nobody")] = Person()
    opposing_bonus: Annotated[
        int, Number("Opposing bonus", "The best on their side", fill=_best_opposing, live=False, high=99)
    ] = 0
    speed: Annotated[str, Choice("Speed favors", options=_EDGES)] = "0"
    obstacles: Annotated[str, Choice("Obstacles favor", options=_EDGES)] = "0"
    dc_modifier: Annotated[int, Number("DC modifier", more=True, high=99)] = 0
    roll: Annotated[
        str, Choice("Roll", "For fog, darkness, alleys or allies who cut in", options=ROLLS, cards=ROLL_CARDS)
    ] = "normal"

    @property
    def rollers(self) -> list[Runner]:
        """With nobody ticked the board still shows the list, and the roll is refused."""
        return party.taking_part(self.runners) or list(self.runners)

    @property
    def dc(self) -> int:
        return _BOOK.base_dc + self.opposing_bonus + int(self.speed) + int(self.obstacles) + self.dc_modifier

    def before_rolling(self, table: Table) -> None:
        party.need_someone(self.runners)

    def roll_of(self, roller: Runner, house: House) -> Roll:
        bonus = getattr(roller, self.terrain) if roller.bonus is None else roller.bonus
        return roller.check(_SKILLS[self.terrain], bonus, house, self.dc, roll=self.roll)

    def ask(self, roller: Runner, roll: Roll, table: Table) -> Rolled:
        return table.roll("roll", roll, f"{self.deciding} of {len(self.rollers)} must succeed.")

    def attempt(self, result: Result, house: House) -> str:
        return ""

    def grades(self) -> tuple[Grade, Grade]:
        return pass_or_fail(self.dc, _ENDINGS[self.role]["success"], _ENDINGS[self.role]["failure"])

    def conclude(self, outcome: str, table: Table) -> None:
        table.say(_ENDINGS[self.role][outcome], public=True)
        if self.role == "quarry" and outcome == "failure":
            pursuers = [self.opponent] if self.opponent.name else []
            party.offer_fight(table, "The party must fight", (runner.who for runner in self.rollers), pursuers)

    def more_pieces(self, state: Checked, past: Past) -> list[Sum]:
        edges = {"Speed": int(self.speed), "Obstacles": int(self.obstacles), "Other": self.dc_modifier}
        parts = [Modifier("Opposing bonus", self.opposing_bonus), *(Modifier(*e) for e in edges.items() if e[1])]
        return [Sum((f"Base {_BOOK.base_dc}", *map(str, parts)), f"DC {number(self.dc)}")]


PROCEDURE = Chase.procedure(
    id="d20.chase",
    title="Chase",
    summary="Settle a pursuit or an escape with one group check.",
    situation="Explore",
    public=True,
    difficulty="opposing_bonus",
)
