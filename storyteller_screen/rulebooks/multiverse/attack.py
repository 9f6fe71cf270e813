"""An attack against a dodge: cover, the covering ally, damage through armor, and bleeding."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse import contests
from storyteller_screen.rulebooks.multiverse.actors import (
    TRAITS_OR_ABILITY,
    Combined,
    Cost,
    best_trait,
    trait_dice,
    trait_roll,
)
from storyteller_screen.rulebooks.multiverse.contests import Contest
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, names
from storyteller_screen.rulebooks.multiverse.tokens import attempt
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Rung, Sum, Tone, Track, Versus
from storyteller_screen.rules.effects import Change, Put
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Conditions, Dice, Flag, Number, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State, win_or_lose
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Rolled
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import signed

_COVERS = {cover.id: cover for cover in NUMBERS.combat.covers}
_ALLY = _COVERS["ally"]
_REDIRECTED = Outcome("ally-targeted", "The ally is targeted")


def weapon_trait(sheet: Sheet) -> str:
    return best_trait(sheet, ("fight", "agility")) if sheet.flag("light") else "fight"


AttackTrait = Annotated[
    str, Choice("Trait", "Fight, or Agility with a Light weapon", sheet=weapon_trait, options=TRAITS_OR_ABILITY)
]


def _shielded(setup: "Strike") -> bool:
    return setup.cover == _ALLY.id


def _of_ally(label: str, key: str, more: bool = True, live: bool = True) -> Number:
    return Number(label, sheet=key, of="ally", low=0, when=_shielded, more=more, live=live)


class Strike(Contest, frozen=True):
    trait: AttackTrait = "fight"
    attack: Annotated[str, trait_dice("Attack dice")] = OURS.dice
    defense: Annotated[str, Dice("Their Agility", sheet="agility", of="target")] = OURS.dice
    weapon_bonus: Annotated[int, Number("Weapon damage", sheet="weapon_bonus", low=0)] = 0
    armor: Annotated[int, Number("Their armor", sheet="armor", of="target", low=0)] = 0
    cover: Annotated[str, Choice("Cover", options={"none": "None"} | names(_COVERS.values()))] = "none"
    ally: Annotated[Person, Who("Covering ally", pick="nobody", when=_shielded)] = Person("The ally")
    ally_defense: Annotated[str, Dice("Ally’s Agility", sheet="agility", of="ally", when=_shielded)] = OURS.dice
    ally_armor: Annotated[int, _of_ally("Ally’s armor", "armor", more=False)] = 0
    combined: Combined = 0
    concealment: Annotated[int, Number("Concealment", "Smoke or darkness", low=-20, high=0, more=True)] = 0
    elevation: Annotated[int, Number("Elevation", "High ground for a ranged attack", low=0, high=20, more=True)] = 0
    weather: Annotated[int, Number("Weather and terrain", low=-20, high=20, more=True)] = 0
    area: Annotated[bool, Flag("Area effect", "It ignores cover", more=True)] = False
    wounding: Annotated[bool, Flag("Wounding", sheet="wounding", more=True)] = False
    ability_damage: Annotated[int, Number("Ability damage", low=0, more=True)] = 0
    cost: Cost = 0
    resilience: Annotated[
        int | None, Number("Their resilience", sheet="resilience", of="target", low=0, live=False, more=True)
    ] = None
    ally_resilience: Annotated[int | None, _of_ally("Ally’s resilience", "resilience", live=False)] = None
    ally_tokens: Annotated[int, _of_ally("Ally’s tokens", "tokens")] = 0
    ally_conditions: Annotated[
        tuple[str, ...], Conditions("Ally’s conditions", of="ally", when=_shielded, more=True)
    ] = ()


class Blow(State, frozen=True):
    total: int | None = None  # the attack, kept only for the ally to dodge
    margin: int | None = None  # by how much it beat whoever was hit
    landed: bool = False  # the damage, or the miss, is on record


def _attack(setup: Strike, house: House) -> Roll:
    modifiers = (
        Modifier("Combined actions", setup.combined),
        Modifier("Concealment", setup.concealment),
        Modifier("Elevation", setup.elevation),
        Modifier("Weather and terrain", setup.weather),
    )
    return setup.roll(setup.trait, setup.attack, house, *modifiers, kind="attack")


def _dodge(setup: Strike, house: House, dc: int | None = None) -> Roll:
    cover = None if setup.area else _COVERS.get(setup.cover)
    modifiers = (Modifier(cover.name, cover.bonus),) if cover else ()
    return setup.resistance("agility", setup.defense, house, *modifiers, dc=dc)


def _allys_dodge(setup: Strike, house: House, dc: int | None = None) -> Roll:
    return trait_roll(setup.ally, "agility", setup.ally_defense, setup.ally_conditions, house, "defense", (), dc)


def _margin(total: int, dodge: Rolled) -> int:
    """A dodge that fails automatically may still show the higher total."""
    return max(0, total - dodge.total)


def step(setup: Strike, state: Blow, table: Table) -> Blow:
    if setup.cover == "total" and not setup.area:
        raise Refusal(f"{setup.target} has total cover, so only an area effect can reach them.")
    setup.pay(setup.cost, table, "an ability")
    attack = attempt(table, "roll", _attack(setup, table.house), setup.tokens)
    if attack.roll.doomed:
        return Blow(outcome="miss")
    total = attack.total
    dodge = attempt(table, "resist", _dodge(setup, table.house, total + 1), setup.target_tokens)
    if not dodge.passed:
        return Blow(outcome="hit", margin=_margin(total, dodge))
    shield = sum(modifier.amount for modifier in dodge.roll.modifiers if modifier.label == _ALLY.name)
    return Blow(outcome="miss") if dodge.meets(total + shield + 1) else Blow(outcome=_REDIRECTED.id, total=total)


def _victim(setup: Strike, state: Blow) -> tuple[Person, int, int | None]:
    """Whom the attack is after by now, with their armor and the resilience that they had before it."""
    if state.outcome == _REDIRECTED.id:
        return setup.ally, setup.ally_armor, setup.ally_resilience
    return setup.target, setup.armor, setup.resilience


def _damage_parts(setup: Strike, state: Blow) -> list[Modifier]:
    extras = (
        Modifier("Weapon", setup.weapon_bonus),
        Modifier("Ability", setup.ability_damage),
        Modifier("Armor", -_victim(setup, state)[1]),
    )
    return [Modifier("Difference", state.margin or 0), *(extra for extra in extras if extra.amount)]


def _dealt(setup: Strike, state: Blow) -> int:
    return 0 if state.margin is None else max(0, sum(part.amount for part in _damage_parts(setup, state)))


def _find_margin(setup: Strike, state: Blow, table: Table) -> int | None:
    """None if nobody is hit. An outcome that the Storyteller ruled has no totals, so they are asked for."""
    if state.outcome == "hit" and state.margin is None:
        return table.number("margin", "By how much does the attack beat the dodge?", 0, 0, 999)
    if state.outcome != _REDIRECTED.id:
        return state.margin
    total = table.roll("roll", _attack(setup, table.house)).total if state.total is None else state.total
    dodge = attempt(table, "ally", _allys_dodge(setup, table.house, total + 1), setup.ally_tokens)
    return None if dodge.passed else _margin(total, dodge)


def _headline(setup: Strike, state: Blow) -> str:
    victim = _victim(setup, state)[0]
    if state.margin is not None:
        return f"{setup.who} hits {victim}"
    return f"{setup.who} {'misses' if state.landed or state.outcome == 'miss' else 'attacks'} {victim}"


def aftermath(setup: Strike, state: Blow, table: Table) -> Blow:
    victim = _victim(setup, state)[0]
    if not state.landed:
        state = replace(state, margin=_find_margin(setup, state, table), landed=True)
        if state.margin is None:
            contests.conclude(setup.who, False, _headline(setup, state), table, setup.witnessed)
        else:
            harm = f"{_dealt(setup, state)} damage ({', '.join(map(str, _damage_parts(setup, state)))})"
            table.say(_headline(setup, state), public=setup.witnessed, aside=harm)
            table.apply(Change(victim, "resilience", -_dealt(setup, state), f"{setup.who}’s attack"))
        return state
    if setup.wounding and _dealt(setup, state):
        why = f"The hit was by {state.margin}. The book leaves the amount to you: 0 is no bleeding."
        if bleeding := table.number("bleeding", f"How much does {victim} bleed each round?", 0, 0, 99, detail=why):
            table.say(f"{victim} is bleeding", public=setup.witnessed, aside=f"{bleeding} a round")
            table.apply(Put(victim, "bleeding", bleeding))
    contests.go_on_combining(setup, setup.combined, table)
    return replace(state, done=True)


def damage(setup: Strike, state: Blow, table: Table) -> int:
    """To the target, and so none where the ally is hit."""
    return _dealt(setup, state) if state.outcome == "hit" else 0


def outcomes(setup: Strike) -> tuple[Outcome, ...]:
    hit, miss = win_or_lose(setup.who, {"hit": "Hit"}, {"miss": "Miss"})
    return hit, _REDIRECTED, miss


def _ladder(setup: Strike) -> Ladder:
    net = setup.weapon_bonus + setup.ability_damage - setup.armor
    rungs = [Rung("hit", "Equal or higher", f"Difference {signed(net)} damage" if net else "The difference as damage")]
    if _shielded(setup) and not setup.area:
        rungs.append(Rung(_REDIRECTED.id, f"Short by up to {_ALLY.bonus}", f"{setup.ally} must dodge"))
    return Ladder((*rungs, Rung("miss", "Lower", contests.token_note(setup.who))), "Attack", "Brings")


def _harm(setup: Strike, state: Blow) -> list[Piece]:
    victim, _, before = _victim(setup, state)
    dealt = _dealt(setup, state)
    pieces: list[Piece] = []
    if state.margin is not None:
        pieces.append(Sum(tuple(map(str, _damage_parts(setup, state))), f"{dealt} damage"))
    if before is not None:
        left = max(0, before - dealt)
        note = f"{before} before this attack" if left else "At 0: you decide what follows"
        tone: Tone = "bad" if dealt or not left else "good"
        pieces.append(Track(f"{victim}’s resilience", left, max(before, 1), (), tone, note, victim.is_hero))
    return pieces


def board(setup: Strike, state: Blow, past: Past) -> Board:
    left = contests.side(_attack(setup, past.house), past, "roll")
    if state.outcome == _REDIRECTED.id:
        right = contests.side(_allys_dodge(setup, past.house), past, "ally")
    else:
        right = contests.side(_dodge(setup, past.house), past, "resist")
    versus = Versus(left, right, "left" if state.margin is not None else "right" if state.landed else "", "A tie hits")
    pieces = (Note(_headline(setup, state), public=setup.witnessed), versus, _ladder(setup), *_harm(setup, state))
    stage = 3 if state.done else {"roll": 0, "resist": 1, "ally": 1}.get(past.asking, 2 if state.outcome else 0)
    return Board(pieces, ("Attack", "Dodge", "Damage"), stage, setup.target.name)


PROCEDURE = Procedure(
    id="multiverse.attack",
    title="Attack",
    summary="Attack against Agility, with cover, weapon and armor. Damage comes off resilience.",
    situation="Combat",
    rule="multiverse.attack",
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
