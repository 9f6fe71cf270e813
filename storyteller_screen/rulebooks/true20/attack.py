"""An attack against Defense, then the target's Toughness save. It is beyond the excerpts."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen.rulebooks.true20 import injuries, scene_kind
from storyteller_screen.rulebooks.true20.injuries import UNHARMED, Victim
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.sheet import ATTACK, D20, FACES
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Rung, Side, Versus, side_of, winner_of
from storyteller_screen.rules.effects import Keep, Spend, afford
from storyteller_screen.rules.families.common import for_the_players
from storyteller_screen.rules.features.moves import inflict
from storyteller_screen.rules.fields import Choice, Flag, Group, Member, Number, OwnConditions, Setup, Text, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import faces_giving

_BOOK = NUMBERS.combat
MISS = "miss"
HITS = tuple(dict.fromkeys((*injuries.ladder(lethal=True), *injuries.ladder(lethal=False))))
LETHAL, NONLETHAL = "lethal", "non-lethal"
_TARGET_NAMES = {"who": "target"} | {name: name for name in ("defense", "toughness", "minion")}

LETHALITY = Choice("Damage is", options={LETHAL: "Lethal", NONLETHAL: "Non-lethal"})
Cost = Annotated[int, Number("Conviction cost", more=True, low=0, high=99)]


def lethality_of(sheet: Sheet) -> str:
    """Of a character's weapon, or of one line of their attacks."""
    return NONLETHAL if sheet.flag("nonlethal") else LETHAL


class Missed(Struct, frozen=True):
    """A character's last miss, kept for a re-roll to land. It has the names of the setup's fields."""

    who: Person
    target: Person
    defense: int
    damage: int
    lethality: str
    condition: str


def missed_key(who: Person) -> str:
    return f"missed/{who.id}"


def pay(who: Person, cost: int, scene: str, table: Table) -> None:
    if cost:
        table.apply(Spend(who, "conviction", cost, "an attack"), *scene_kind.spent_by(who, scene))


class Attacker(Member, frozen=True):
    who: Annotated[Person, Who("Attacker", pick="acting", able=lambda sheet: not injuries.out(sheet))] = Person("Hero")
    bonus: Annotated[int, Number("Attack bonus", sheet="attack")] = 0
    damage: Annotated[int, Number("Damage bonus", sheet="damage", low=1 - _BOOK.toughness)] = 0
    lethality: Annotated[str, replace(LETHALITY, sheet=lethality_of, asked=True)] = LETHAL
    conviction: Annotated[int | None, Number("Conviction", sheet="conviction", hidden=True)] = None
    conditions: OwnConditions = ()


class Target(Victim, frozen=True):
    defense: Annotated[int, Number("Defense", sheet="defense")] = _BOOK.defense


class Attack(Setup, frozen=True):
    attacker: Annotated[Attacker, Group("Attacker")] = Attacker()
    target: Annotated[Target, Group("Target", prefix="target_", names=_TARGET_NAMES)] = Target()
    sure_hit: Annotated[bool, Flag("It hits with no roll", "Only the save is rolled", more=True)] = False
    cost: Cost = 0
    condition: Annotated[str, Text("Condition", "For the target, on a hit", more=True)] = ""
    scene: scene_kind.SoFar = scene_kind.ORDINARY

    @property
    def lethal(self) -> bool:
        return self.attacker.lethality == LETHAL

    @property
    def witnessed(self) -> bool:
        return self.attacker.who.is_hero or self.target.who.is_hero

    def roll(self, house: House) -> Roll:
        who, defense = self.attacker.who, self.target.defense
        modifiers = (Modifier("Attack", self.attacker.bonus), *house.modifiers(self.attacker.conditions, ATTACK))
        return Roll(
            "Attack", D20, who, modifiers, defense, fumbles=True, highest_passes=True, kind=ATTACK, public=who.is_hero
        )

    def save(self, house: House) -> Roll:
        return self.target.toughness_save(_BOOK.toughness + self.attacker.damage, self.lethal, house)

    @property
    def missed(self) -> Missed:
        by, at = self.attacker, self.target
        return Missed(by.who, at.who, at.defense, by.damage, by.lethality, self.condition)


def step(setup: Attack, state: State, table: Table) -> State:
    if setup.attacker.conviction is not None:
        afford(setup.attacker.who, setup.attacker.conviction, setup.cost, "Conviction")
    if not setup.sure_hit and not table.roll("roll", setup.roll(table.house)).passed:
        return State(outcome=MISS)
    return State(outcome=injuries.result_of(table.roll("save", setup.save(table.house)), setup.lethal))


def _headline(setup: Attack, outcome: str) -> str:
    verb = {"": "attacks", MISS: "misses"}.get(outcome, "hits")
    return f"{setup.attacker.who} {verb} {setup.target.who}" + f": {outcome}" * (outcome in HITS)


def aftermath(setup: Attack, state: State, table: Table) -> None:
    who, source = setup.attacker.who, f"{setup.attacker.who}’s attack"
    pay(who, setup.cost, setup.scene, table)
    table.say(_headline(setup, state.outcome), public=setup.witnessed)
    if state.outcome != MISS:
        setup.target.suffer(state.outcome, setup.lethal, source, table)
        inflict(table, setup.target.who, setup.condition, source)
    elif who.id:
        table.apply(Keep(missed_key(who), setup.missed))


def outcomes(setup: Attack) -> list[Outcome]:
    won, lost = for_the_players(setup.attacker.who, "good"), for_the_players(setup.attacker.who, "bad")
    harmed = (Outcome(id_, id_.title(), won) for id_ in reversed(injuries.ladder(setup.lethal)[1:]))
    return [*harmed, Outcome(UNHARMED, "Unharmed"), Outcome(MISS, "Miss", lost)]


def _brings(setup: Attack, result: str, house: House) -> str:
    if result == UNHARMED:
        return ""
    return "Down" if setup.target.minion else house.conditions[result].summary


def _ladder(setup: Attack, save: Roll, house: House) -> Ladder:
    results, gap = injuries.ladder(setup.lethal), (save.target or 0) - save.bonus
    by_face = {face: results[max(injuries.severity(gap - face, face == FACES[-1]), save.doomed)] for face in FACES}
    rungs = (Rung(each, faces_giving(each, by_face), _brings(setup, each, house)) for each in reversed(results))
    return Ladder((*rungs, Rung(MISS)), "On the save’s d20", "Brings")


def board(setup: Attack, state: State, past: Past) -> Board:
    attack, save = past.as_rolled("roll", setup.roll(past.house)), past.as_rolled("save", setup.save(past.house))
    thrown, saved = past.last("roll"), past.last("save")
    hit = setup.sure_hit or bool(thrown and thrown.passed)
    if hit:
        damage = Side(setup.attacker.who.name, f"{_BOOK.toughness} + damage bonus", save.target)
        winner = winner_of(not (saved and saved.passed), decided=saved)
        versus = Versus(damage, side_of(save, saved), winner, "A tie saves")
    else:
        defense = Side(setup.target.who.name, "Defense", attack.target)
        versus = Versus(side_of(attack, thrown), defense, winner_of(False, decided=thrown), "A tie hits")
    pieces: tuple[Piece, ...] = (
        Note(_headline(setup, state.outcome), public=setup.witnessed),
        versus,
        _ladder(setup, save, past.house),
    )
    stage = 3 if state.done else 2 if state.outcome else int(hit)
    return Board(pieces, ("Attack", "Toughness", "Injury"), stage, setup.target.who.name)


PROCEDURE = Procedure(
    id="true20.attack",
    title="Attack",
    summary="Attack against Defense, then a Toughness save against injury. Beyond the excerpts.",
    situation="Combat",
    setup=Attack,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=outcomes,
    difficulty="defense",
    narrates=True,
)
