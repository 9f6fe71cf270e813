"""A healing spell or a potion. The book gives no dice for either, so they come from the sheet or are typed."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.d20.damage import FullHitPoints, HitPoints, amount_of, amount_so_far
from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.party import is_alive, pay_mana
from storyteller_screen.rules.boards import Board, Grid, Row
from storyteller_screen.rules.effects import Change
from storyteller_screen.rules.fields import Dice, Member, Number, Party, Setup, Who
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import listed, pool_after
from storyteller_screen.rules.world import World


def _is_hurt(sheet: Sheet) -> bool:
    return sheet.number("hp") < sheet.number("max_hp")


def _healer(world: World, _: Setup) -> Person | None:
    """Of those on their feet who have a healing spell: whoever is acting, or else the first hero."""
    sheets = filter(None, (world.acting(), *world.heroes()))
    return next((each.who for each in sheets if each.text("healing_dice") and is_alive(each) and not each.spent), None)


def healing_roll(dice: str, caster: Person) -> Roll:
    return Roll("healing", dice, caster, public=True)


def heal(patients: Iterable[Person], roll: Roll, table: Table) -> None:
    """One roll, for all of them."""
    amount = max(amount_of("healing", roll, table), 0)
    for who in patients:
        if who.id:
            table.apply(Change(who, "hp", amount, f"healed by {roll.who}" if roll.who.name else "healed"))
        else:
            table.say(f"{who} regains {amount} hit points")


class Patient(Member, frozen=True):
    who: Annotated[Person, Who("Hero", able=is_alive, needs=_is_hurt)] = Person("Hero")
    hp: HitPoints = None
    max_hp: FullHitPoints = 0


class Healing(Setup, frozen=True):
    patients: Annotated[tuple[Patient, ...], Party("Healed")] = (Patient(),)
    caster: Annotated[
        Person, Who("Caster", "Nobody, for a potion", pick="nobody", fill=_healer, live=False, asked=True)
    ] = Person()
    dice: Annotated[str, Dice("Heals", sheet="healing_dice", of="caster", asked=True)] = NUMBERS.fights.usual_healing
    cost: Annotated[int, Number("Mana cost", sheet="healing_cost", of="caster", asked=True, low=0)] = 0
    mana: Annotated[int | None, Number("Mana held", sheet="mana", of="caster", hidden=True, high=99_999)] = None


def step(setup: Healing, state: State, table: Table) -> State:
    """It is the aftermath too, so that a ruled outcome still heals."""
    people = [each.who for each in setup.patients]
    names = listed([who.name for who in people])
    pay_mana(setup.caster, setup.mana, setup.cost, "a healing spell", table)
    told = f"{setup.caster} heals {names}" if setup.caster.name else f"Healing for {names}"
    table.say(told, public=not any(who.foe for who in (setup.caster, *people)))
    heal(people, healing_roll(setup.dice, setup.caster), table)
    return replace(state, outcome="healed", done=True)


def board(setup: Healing, state: State, past: Past) -> Board:
    gain = amount_so_far("healing", healing_roll(setup.dice, setup.caster), past) or 0
    rows = tuple(Row((each.who.name, pool_after(each.hp, gain, each.max_hp))) for each in setup.patients)
    public = all(each.who.is_hero for each in setup.patients)
    return Board((Grid("", ("Healed", "Hit points"), rows, public),))


PROCEDURE = Procedure(
    id="d20.healing",
    title="Healing",
    summary="Give back hit points by a spell, which costs its mana, or by a potion.",
    situation="Combat",
    setup=Healing,
    state=State,
    step=step,
    aftermath=step,
    board=board,
    outcomes=(Outcome("healed", "Healed", "good"),),
    odds=False,
    narrates=True,
)
