"""What a running battle's heroes spend mana on, and how they are healed on the way."""

from msgspec.structs import replace

from storyteller_screen.rulebooks.d20.battles.route import Advance, Route
from storyteller_screen.rulebooks.d20.damage import ask_for_dice
from storyteller_screen.rulebooks.d20.healing import heal, healing_roll
from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rules.effects import Spend, afford
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import NOBODY, Person
from storyteller_screen.rules.table import Table

_EVERYONE = Option("everyone", "Everyone")


def cast(route: Route, state: Advance, table: Table, place: int, usual_cost: int = 1) -> Advance:
    who, mana = route.raiders[place].who, route.mana_left(state, place)
    detail = f"{who} has {mana}."
    cost = table.number("mana", "How much mana does the spell cost?", min(usual_cost, mana), 0, mana, detail=detail)
    afford(who, mana, cost, "mana")  # the sheet may have changed since the cost was typed
    table.apply(Spend(who, "mana", cost, "a spell"))
    return replace(state, mana_spent=(*state.mana_spent, (place, cost)))


def _caster(route: Route, state: Advance, table: Table, spell: str) -> int:
    mana = {place: route.mana_left(state, place) for place, raider in enumerate(route.raiders) if raider.can_act}
    if not mana:
        raise Refusal("Nobody is left standing to cast it.")
    casters = sorted(mana, key=lambda place: -mana[place])
    options = [Option(str(place), route.raiders[place].who.name, f"{mana[place]} mana") for place in casters]
    return int(table.choose("caster", f"Who casts the {spell} spell?", options))


def support(route: Route, state: Advance, table: Table) -> Advance:
    place = _caster(route, state, table, "support")
    table.say(f"{route.raiders[place].who} casts a support spell", public=True, recap="")
    return cast(route, state, table, place)


def _patients(route: Route, table: Table) -> list[Person]:
    """The worst hurt is offered first."""
    living = {str(place): each for place, each in enumerate(route.raiders) if each.takes_part and each.alive}
    worst_first = sorted(living, key=lambda place: (living[place].hp or 0) - living[place].max_hp)
    options = [Option(place, living[place].who.name, living[place].health) for place in worst_first]
    chosen = table.choose("patient", "Who is healed?", [*options, _EVERYONE])
    return [each.who for place, each in living.items() if chosen in (place, _EVERYONE.id)]


def healing_spell(route: Route, state: Advance, table: Table) -> Advance:
    place = _caster(route, state, table, "healing")
    caster, patients = route.raiders[place], _patients(route, table)
    if not (dice := ask_for_dice("How much does it heal?", caster.healing_dice, "No spell after all", table)):
        return state
    state = cast(route, state, table, place, caster.healing_cost or 1)
    table.say(f"{caster.who} casts a healing spell", public=True, recap="")
    heal(patients, healing_roll(dice, caster.who), table)
    return state


def first_aid(route: Route, state: Advance, table: Table) -> Advance:
    patients = _patients(route, table)
    if dice := ask_for_dice("How much does it heal?", NUMBERS.fights.usual_healing, "No healing after all", table):
        heal(patients, healing_roll(dice, NOBODY), table)
    return state
