"""An attack against a dodge: cover, the covering ally, damage through armor, and bleeding."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.actors import Cost
from storyteller_screen.rulebooks.multiverse.combat import Circumstances, Dodger, Fighter, OwnCircumstances, is_armed
from storyteller_screen.rulebooks.multiverse.tokens import attempt, award
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Rung, Sum, Tone, Track, Versus, side_of
from storyteller_screen.rules.effects import Change
from storyteller_screen.rules.features.moves import inflict
from storyteller_screen.rules.fields import Flag, Group, Number, Setup, Text
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State, win_or_lose
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Rolled
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import signed

_REDIRECTED = Outcome("ally-targeted", "The ally is targeted")
_TARGET_NAMES = {"who": "target", "defense": "defense", "armor": "armor", "resilience": "resilience"}
_ALLY = Group(
    "Covering ally",
    prefix="ally_",
    given={"who": lambda setup: setup.circumstances.ally},
    when=lambda setup: setup.circumstances.cover == "ally",
)


class Attacker(Fighter, frozen=True):
    weapon_bonus: Annotated[int, Number("Weapon damage", sheet="weapon_bonus", low=0, when=is_armed)] = 0
    wounding: Annotated[bool, Flag("Wounding", sheet="wounding", when=is_armed, more=True)] = False


class Defender(Dodger, frozen=True):
    armor: Annotated[int, Number("Armor", sheet="armor", low=0)] = 0
    resilience: Annotated[int | None, Number("Resilience", sheet="resilience", low=0, live=False, more=True)] = None
    bleeding: Annotated[int, Number("Bleeding", sheet="bleeding", hidden=True)] = 0


class Blow(State, frozen=True):
    total: int | None = None  # the attack, kept only for the ally to dodge
    concealed: int = 0  # what concealment took off that total
    margin: int | None = None  # by how much it beat whoever was hit, figured without concealment
    landed: bool = False  # the damage, or the miss, is on record


class Strike(Setup, frozen=True):
    attacker: Annotated[Attacker, Group("Who", pick="acting", names={"dice": "attack"})] = Attacker()
    defender: Annotated[Defender, Group("Against", pick="opponent", prefix="target_", names=_TARGET_NAMES)] = Defender()
    circumstances: OwnCircumstances = Circumstances()
    shield: Annotated[Defender, _ALLY] = Defender(Person("The ally"))
    ability_damage: Annotated[int, Number("Ability damage", low=0, more=True)] = 0
    cost: Cost = 0
    condition: Annotated[str, Text("Condition", "For whoever is hit", more=True)] = ""

    @property
    def witnessed(self) -> bool:
        """A hero is on one side, so the players know how it went."""
        return self.attacker.who.is_hero or self.defender.who.is_hero

    def victim(self, state: Blow) -> Defender:
        """Whom the attack is after by now."""
        return self.shield if state.outcome == _REDIRECTED.id else self.defender

    def added_damage(self, victim: Defender) -> list[Modifier]:
        weapon = self.attacker.weapon_bonus if is_armed(self.attacker) else 0
        parts = Modifier("Weapon", weapon), Modifier("Ability", self.ability_damage), Modifier("Armor", -victim.armor)
        return [part for part in parts if part.amount]


def _margin(total: int, concealed: int, dodge: Rolled) -> int:
    """A dodge that fails automatically may still show the higher total."""
    return max(0, total + concealed - dodge.total)


def _attack(setup: Strike, table: Table) -> Rolled:
    return attempt(table, "roll", setup.circumstances.attack_by(setup.attacker, table.house), setup.attacker.tokens)


def step(setup: Strike, state: Blow, table: Table) -> Blow:
    around, defender = setup.circumstances, setup.defender
    around.refuse_total_cover(defender.who.name)
    setup.attacker.begin_action(setup.cost, table)
    attack = _attack(setup, table)
    if attack.roll.doomed:
        return Blow(outcome="miss")
    total, concealed, cover = attack.total, around.lost_to_concealment(attack.roll), around.cover_bonus
    dodge = attempt(table, "resist", defender.dodge(table.house, cover, attack=total), defender.tokens)
    if not dodge.passed:
        return Blow(outcome="hit", margin=_margin(total, concealed, dodge))
    if around.cover == "ally" and cover in dodge.roll.modifiers and not dodge.meets(total + cover.amount + 1):
        return Blow(outcome=_REDIRECTED.id, total=total, concealed=concealed)
    return Blow(outcome="miss")


def _damage_parts(setup: Strike, state: Blow) -> list[Modifier]:
    return [Modifier("Difference", state.margin or 0), *setup.added_damage(setup.victim(state))]


def _dealt(setup: Strike, state: Blow) -> int:
    return 0 if state.margin is None else max(0, sum(part.amount for part in _damage_parts(setup, state)))


def _find_margin(setup: Strike, state: Blow, table: Table) -> int | None:
    """None if nobody is hit. An outcome that the Storyteller ruled has no totals, so they are asked for."""
    if state.outcome == "hit" and state.margin is None:
        return table.number("margin", "By how much does the attack beat the dodge?", 0, 0, 999)
    if state.outcome != _REDIRECTED.id:
        return state.margin
    total, concealed = state.total, state.concealed
    if total is None:
        attack = _attack(setup, table)
        total, concealed = attack.total, setup.circumstances.lost_to_concealment(attack.roll)
    dodge = attempt(table, "ally", setup.shield.dodge(table.house, attack=total), setup.shield.tokens)
    return None if dodge.passed else _margin(total, concealed, dodge)


def _headline(setup: Strike, state: Blow) -> str:
    verb = "hits" if state.margin is not None else "misses" if state.landed or state.outcome == "miss" else "attacks"
    return f"{setup.attacker.who} {verb} {setup.victim(state).who}"


def _land(setup: Strike, state: Blow, table: Table) -> Blow:
    state = replace(state, margin=_find_margin(setup, state, table), landed=True)
    who, dealt = setup.attacker.who, _dealt(setup, state)
    if state.margin is None:
        table.say(_headline(setup, state), public=setup.witnessed)
        award(who, table)
    else:
        harm = f"{dealt} damage ({', '.join(map(str, _damage_parts(setup, state)))})"
        table.say(_headline(setup, state), public=setup.witnessed, aside=harm)
        table.apply(Change(setup.victim(state).who, "resilience", -dealt, f"{who}’s attack"))
        inflict(table, setup.victim(state).who, setup.condition, f"{who}’s attack")
    return state


def aftermath(setup: Strike, state: Blow, table: Table) -> Blow:
    if not state.landed:
        return _land(setup, state, table)
    struck, dealt = setup.victim(state), _dealt(setup, state)
    victim, still_up = struck.who, struck.resilience is None or struck.resilience > dealt
    if setup.attacker.wounding and is_armed(setup.attacker) and dealt and still_up:
        why = f"The hit was by {state.margin}. The book leaves the amount to you: 0 is no bleeding."
        if bleeding := table.number("bleeding", f"How much does {victim} bleed each round?", 0, 0, 99, detail=why):
            table.say(f"{victim} is bleeding", public=setup.witnessed, aside=f"{bleeding} a round")
            table.apply(Change(victim, "bleeding", bleeding - struck.bleeding, "a Wounding hit"))
    setup.circumstances.go_on_combining(setup.attacker.who, setup.defender.who, table)
    return replace(state, done=True)


def damage(setup: Strike, state: Blow, table: Table) -> int:
    """To the target, and so none where the ally is hit."""
    return _dealt(setup, state) if state.outcome == "hit" else 0


def outcomes(setup: Strike) -> tuple[Outcome, ...]:
    hit, miss = win_or_lose(setup.attacker.who, {"hit": "Hit"}, {"miss": "Miss"})
    return hit, _REDIRECTED, miss


def _ladder(setup: Strike, attack: Roll, dodge: Roll) -> Ladder:
    around, cover = setup.circumstances, setup.circumstances.cover_bonus
    net = sum(part.amount for part in setup.added_damage(setup.defender)) + around.lost_to_concealment(attack)
    rungs = [Rung("hit", "Equal or higher", f"Difference {signed(net)} damage" if net else "The difference as damage")]
    if around.cover == "ally" and cover in dodge.modifiers:
        rungs.append(Rung(_REDIRECTED.id, f"Short by up to {cover.amount}", f"{around.ally} must dodge"))
    miss = Rung("miss", "Lower", "A heroic token" if setup.attacker.who.is_hero else "")
    return Ladder((*rungs, miss), "Attack", "Brings")


def _harm(setup: Strike, state: Blow) -> list[Piece]:
    victim, dealt = setup.victim(state), _dealt(setup, state)
    pieces: list[Piece] = []
    if state.margin is not None:
        pieces.append(Sum(tuple(map(str, _damage_parts(setup, state))), f"{dealt} damage"))
    if (before := victim.resilience) is not None:
        left = max(0, before - dealt)
        note = f"{before} before this attack" if left else "Down: you decide whether it is death"
        tone: Tone = "bad" if dealt or not left else "good"
        pieces.append(Track(f"{victim.who}’s resilience", left, max(before, 1), (), tone, note, victim.who.is_hero))
    return pieces


def board(setup: Strike, state: Blow, past: Past) -> Board:
    attack = past.as_rolled("roll", setup.circumstances.attack_by(setup.attacker, past.house))
    dodge = past.as_rolled("resist", setup.defender.dodge(past.house, setup.circumstances.cover_bonus))
    left, right = side_of(attack, past.last("roll")), side_of(dodge, past.last("resist"))
    if state.outcome == _REDIRECTED.id:
        right = side_of(past.adjusted(setup.shield.dodge(past.house)), past.last("ally"))
    versus = Versus(left, right, "left" if state.margin is not None else "right" if state.landed else "", "A tie hits")
    headline = Note(_headline(setup, state), public=setup.witnessed)
    stage = 3 if state.done else {"roll": 0, "resist": 1, "ally": 1}.get(past.asking, 2 if state.outcome else 0)
    pieces = (headline, versus, _ladder(setup, attack, dodge), *_harm(setup, state))
    return Board(pieces, ("Attack", "Dodge", "Damage"), stage, setup.defender.who.name)


PROCEDURE = Procedure(
    id="multiverse.attack",
    title="Attack",
    summary="Attack against Agility, with cover, weapon and armor. Damage comes off resilience.",
    situation="Combat",
    setup=Strike,
    state=Blow,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=outcomes,
    damage=damage,
    difficulty="target_bonus",
    narrates=True,
)
