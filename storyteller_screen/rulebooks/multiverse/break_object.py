"""Breaking an object, or gear that someone is wearing: beat its DC until the damage reaches its Durability."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.actors import Combined, Seconds, spend_time, trait_dice
from storyteller_screen.rulebooks.multiverse.attack import AttackTrait
from storyteller_screen.rulebooks.multiverse.contests import OPPONENT, Contest
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, names
from storyteller_screen.rulebooks.multiverse.tokens import Extended, attempt
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Pips, Rung, Sum, Track
from storyteller_screen.rules.fields import Choice, Dice, Flag, Number, Text, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, win_or_lose
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Person
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, signed

_BOOK = NUMBERS.objects
_MATERIALS = {material.id: material for material in OURS.materials}
_MATERIAL = Choice(
    "Against its material", "For fire, blades and the like", options=names(OURS.materials), anytime=True, more=True
)
_STOP = (Option("stop", "Leave it standing"),)


def _worn(setup: "Sundering") -> bool:
    return setup.worn


class Sundering(Contest, frozen=True):
    target: Annotated[Person, Who("Wearer", pick="opponent", when=_worn)] = OPPONENT
    trait: AttackTrait = "fight"
    dice: Annotated[str, trait_dice("Attack dice")] = OURS.dice
    name: Annotated[str, Text("Object")] = _BOOK.door.name
    dc: Annotated[int, Number("DC", low=0)] = _BOOK.door.dc
    durability: Annotated[int, Number("Durability", low=1)] = _BOOK.door.durability
    crushing: Annotated[bool, Flag("Crushing", sheet="crushing")] = False
    brittle: Annotated[bool, Flag("Brittle", "Glass or ceramic", house=("crushing", "brittle"))] = False
    weapon_bonus: Annotated[
        int, Number("Weapon damage", sheet="weapon_bonus", low=0, house=("object-bonus", "added"))
    ] = 0
    worn: Annotated[bool, Flag("Worn or wielded")] = False
    defense: Annotated[str, Dice("Their Agility", sheet="agility", of="target", when=_worn)] = OURS.dice
    material: Annotated[str, _MATERIAL] = "ordinary"
    attacks: Annotated[int | None, Number("Attacks allowed", "Blank for no limit", low=1, high=99, more=True)] = None
    damaged: Annotated[int, Number("Damage so far", low=0, more=True)] = 0
    combined: Combined = 0
    seconds: Seconds = OURS.round_seconds

    @property
    def called(self) -> str:
        return self.name.strip() or "The object"


class Wear(Extended, frozen=True):
    damage: int = 0
    attacks: int = 0  # counted only against a limit


def _multiplier(setup: Sundering, house: House) -> tuple[str, int]:
    """Its name and its percentage. The Storyteller's own takes the place of Crushing, so the two never stack."""
    if setup.material != "ordinary":
        return _MATERIALS[setup.material].name, _MATERIALS[setup.material].percent
    if setup.crushing and (setup.brittle or house["crushing"] == "all"):
        return f"Crushing ×{_BOOK.crushing}", 100 * _BOOK.crushing
    return "", 100


def _weapon(setup: Sundering, house: House) -> int:
    return setup.weapon_bonus if house["object-bonus"] == "added" else 0


def _strike(setup: Sundering, table: Table) -> int | None:
    """The damage of one attack, or None if it falls short of the DC or is dodged."""
    combined = Modifier("Combined actions", setup.combined)
    roll = setup.roll(setup.trait, setup.dice, table.house, combined, kind="attack", dc=setup.dc)
    rolled = attempt(table, "roll", roll, setup.tokens)
    if not rolled.passed:
        return None
    if setup.worn:
        dodge = setup.resistance("agility", setup.defense, table.house, dc=rolled.total + 1)
        if attempt(table, "resist", dodge, setup.target_tokens).passed:
            return None
    return (rolled.total - setup.dc + _weapon(setup, table.house)) * _multiplier(setup, table.house)[1] // 100


def step(setup: Sundering, state: Wear, table: Table) -> Wear:
    if state.damage >= setup.durability:
        return replace(state, outcome="destroyed")
    if table.offer("stop", _STOP):
        return replace(state, outcome="standing")
    dealt = _strike(setup, table)
    spend_time(table, setup.seconds, (setup,))
    total, attacks = state.damage + (dealt or 0), state.attacks + (setup.attacks is not None)
    if dealt is None:
        state = state.failed_by(setup.who, table)
    else:
        table.say(f"{setup.called} takes {dealt} damage", working=f"{total} of {setup.durability}")
    outcome = "destroyed" if total >= setup.durability else "standing" if attacks == setup.attacks else ""
    return replace(state, outcome=outcome, damage=min(total, setup.durability), attacks=attacks)


def _headline(setup: Sundering, state: Wear) -> str:
    shape = "destroyed" if state.outcome == "destroyed" else "damaged" if state.damage else "whole"
    return f"{setup.called}: {shape}"


def aftermath(setup: Sundering, state: Wear, table: Table) -> Wear:
    if state.outcome == "destroyed":  # a ruling makes up what the dice had not
        state = replace(state, damage=max(state.damage, setup.durability))
    seen = setup.witnessed if setup.worn else setup.who.is_hero
    table.say(_headline(setup, state), public=seen, aside=f"{state.damage} of {setup.durability} damage")
    return replace(state.settled(table), done=True)


def outcomes(setup: Sundering) -> list[Outcome]:
    return win_or_lose(setup.who, {"destroyed": "Destroyed"}, {"standing": "Still standing"})


def _formula(setup: Sundering, past: Past) -> Sum:
    weapon, (multiplier, _) = _weapon(setup, past.house), _multiplier(setup, past.house)
    parts = (
        f"Attack, last {thrown.total}" if (thrown := past.last("roll")) else "Attack",
        f"Past {setup.target}’s dodge" if setup.worn else "",
        f"DC {signed(-setup.dc)}",
        f"Weapon {signed(weapon)}" if weapon else "",
        multiplier,
    )
    return Sum(tuple(filter(None, parts)), "damage")


def board(setup: Sundering, state: Wear, past: Past) -> Board:
    left = max(0, setup.durability - state.damage)
    limit = "Giving up" if setup.attacks is None else count(setup.attacks - state.attacks, "more attack")
    pieces: list[Piece] = [
        Note(_headline(setup, state), public=True),
        Track("Damage", state.damage, setup.durability, note=f"Durability {setup.durability}, DC {setup.dc}"),
        _formula(setup, past),
    ]
    if setup.attacks is not None:
        pieces.append(Pips("Attacks", state.attacks, setup.attacks, public=True))
    pieces.append(Ladder((Rung("destroyed", f"{left} more damage"), Rung("standing", limit)), "Takes"))
    return Board(tuple(pieces), status=f"{state.damage} of {setup.durability}")


PROCEDURE = Procedure(
    id="multiverse.break-object",
    title="Break an object",
    summary="Batter down a door or sunder worn gear: damage past its DC adds up to its Durability.",
    situation="Explore",
    rule="multiverse.objects",
    setup=Sundering,
    state=Wear,
    start=lambda setup: Wear(damage=setup.damaged),
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=outcomes,
    difficulty="dc",
    narrates=True,
)
