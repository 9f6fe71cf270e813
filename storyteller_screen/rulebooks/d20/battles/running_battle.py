"""A dash through hostile ground. In each area: checks, a fight for what they left, then a grace period."""

from msgspec.structs import replace

from storyteller_screen.rulebooks.d20.battles.combat_units import FOES, TALLY, Tally
from storyteller_screen.rulebooks.d20.battles.route import (
    BOOK,
    Advance,
    Attempt,
    Raider,
    Route,
)
from storyteller_screen.rulebooks.d20.battles.route_board import board
from storyteller_screen.rulebooks.d20.battles.route_spells import cast, first_aid, healing_spell, support
from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.party import need_someone, offer_fight, taking_part
from storyteller_screen.rules.effects import Elapse, Keep
from storyteller_screen.rules.procedure import Outcome, Procedure
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import MINUTE
from storyteller_screen.rules.words import count, listed, percent, signed

_SUPPORT = Option("support", "Support spell", "Costs mana. It is no check, and earns no VP.")
_OVERWHELMED = Option("overwhelmed", "Overwhelmed", "The running battle is lost.")
_FIGHT_NOW = Option("fight-now", "Fight now", "Untried opportunities become combat.")
_HEAL = Option("heal", "Healing spell", "Costs mana, and gives back hit points. It is no check.")
_FIRST_AID = Option("first-aid", "Other healing", "Potions or bandages, for no mana.")
_ALWAYS = (_SUPPORT, _OVERWHELMED, _HEAL)
_OFFERS = {"checks": (_FIGHT_NOW, *_ALWAYS), "alarm": _ALWAYS, "combat": _ALWAYS, "grace": (*_ALWAYS, _FIRST_AID)}
_OTHER_SKILL = Option("other-skill", "Another skill")
_SPELL = Option("spell", "Cast a spell", "Roll arete. The mana is spent even on a failure.")
_OTHER_DC = Option("other-dc", "Change the DC", "For this check only.")


def step(route: Route, state: Advance, table: Table) -> Advance:
    need_someone(route.raiders)
    if state.trying is not None:
        return _attempt(route, state, table, state.trying)
    if route.seconds_left is not None and route.seconds_left < 0 and not state.overtime:
        lost = table.confirm("time", "The time limit has passed", "The party is overwhelmed", "Let them run on")
        return _overwhelmed(route, state, table) if lost else replace(state, overtime=True)
    match table.offer("instead", _OFFERS[state.phase]):
        case _FIGHT_NOW.id:
            return _end_checks(route, state, table)
        case _SUPPORT.id:
            return support(route, state, table)
        case _HEAL.id:
            return healing_spell(route, state, table)
        case _FIRST_AID.id:
            return first_aid(route, state, table)
        case _OVERWHELMED.id:
            return _overwhelmed(route, state, table)
    phases = {"checks": _step_up, "alarm": _raise_alarm, "combat": _fight, "grace": _rest}
    return phases[state.phase](route, state, table)


def _fight_over(route: Route, state: Advance, table: Table) -> Advance:
    """What was beaten stands, and whoever falls from now on earns nothing."""
    if state.fight == route.fight:
        table.apply(Keep(FOES, None))
    return replace(route.as_fought(state), fight=None)


def _overwhelmed(route: Route, state: Advance, table: Table) -> Advance:
    return replace(_fight_over(route, state, table), outcome="overwhelmed")


def _chance(roll: Roll) -> str:
    return f"{signed(roll.bonus)} · {percent(roll.chance())} to pass"


def _prospect(route: Route, state: Advance, place: int, best: Roll, table: Table) -> str:
    """A raider's likeliest check and, where that is likelier still, their spell."""
    spell = table.adjusted(route.raiders[place].spell(route.areas[state.area].dc, table.house))
    if route.mana_left(state, place) and spell.chance() > best.chance():
        return f"{percent(best.chance())} to pass, {percent(spell.chance())} by spell"
    return f"{best.title} {_chance(best)}"


def _step_up(route: Route, state: Advance, table: Table) -> Advance:
    options = [
        Option(str(place), roll.who.name, _prospect(route, state, place, table.adjusted(roll), table))
        for place, roll in route.best_checks(state, table.house).items()
    ]
    if not options:
        table.proceed("nobody", "Nobody who is standing has a check left")
        return _end_checks(route, state, table)
    left = count(route.opportunities_left(state), "opportunity", "opportunities")
    detail = f"{route.name_of(state.area)}: {left} left. Each success earns 1 VP."
    chosen = table.choose("who", "Who tries next?", options, detail=detail)
    return replace(state, trying=int(chosen))


def _attempt(route: Route, state: Advance, table: Table, place: int) -> Advance:
    raider, dc = route.raiders[place], state.dc or route.areas[state.area].dc
    spell = [_SPELL] if route.mana_left(state, place) or raider.arete or not raider.who.id else []
    match table.offer("how", (_OTHER_SKILL, *spell, _OTHER_DC)):
        case _OTHER_DC.id:
            return replace(state, dc=table.number("dc", "What is this check's DC?", dc, BOOK.least_dc, BOOK.most_dc))
        case _OTHER_SKILL.id:
            roll = _chosen_check(raider, dc, table)
        case _SPELL.id:
            state = cast(route, state, table, place)
            roll = raider.spell(dc, table.house)
        case _:
            roll = raider.best_check(dc, table.house)
    rolled = table.roll("check", roll)
    attempt = Attempt(place, rolled.roll.title, rolled.passed)
    state = replace(state, attempts=(*state.attempts, attempt), trying=None, dc=None)
    if route.opportunities_left(state) and route.best_checks(state, table.house):
        return state
    return _end_checks(route, state, table)


def _chosen_check(raider: Raider, dc: int, table: Table) -> Roll:
    rolls = raider.checks(dc, table.house)
    options = [
        *(Option(skill, skill, _chance(table.adjusted(roll))) for skill, roll in rolls.items()),
        Option("other", "Other"),
    ]
    if (chosen := table.choose("skill", f"Which skill does {raider.who} use?", options)) in rolls:
        return rolls[chosen]
    others = [f"{each.name} {signed(each.bonus)}" for each in raider.skills if each.name not in rolls]
    skill = table.text(
        "skill-name", "Which skill?", detail=f"{raider.who} has {listed(others)}." if others else "", required=True
    )
    if (bonus := raider.bonus_for(skill)) is None:
        bonus = table.number("bonus", f"{raider.who}’s bonus in {skill}", 0, -99, 99, detail="It is not on a sheet.")
    return raider.check(skill, bonus, table.house, dc)


def _end_checks(route: Route, state: Advance, table: Table) -> Advance:
    units = count(route.units_left(state), "combat unit")
    table.say(
        f"The checks earn {state.earned} VP, and leave {units}", public=True, aside=route.name_of(state.area), recap=""
    )
    table.apply(Elapse(route.areas[state.area].minutes * MINUTE))
    return replace(state, phase="alarm")


def _raise_alarm(route: Route, state: Advance, table: Table) -> Advance:
    units = route.units_left(state)
    foes = [Person(route.areas[state.area].foe.strip(), foe=True)] * units
    heroes = [raider.who for raider in taking_part(route.raiders)]
    if not offer_fight(table, f"The party must fight {count(units, 'combat unit')}", heroes, foes, keep_as=FOES):
        return replace(state, phase="combat")
    table.apply(Keep(TALLY, Tally(route.fight + 1)))
    return replace(state, phase="combat", fight=route.fight + 1)


def _fight(route: Route, state: Advance, table: Table) -> Advance:
    state = route.as_fought(state)
    if units := route.units_left(state):
        how = "Each earns 1 VP as it falls or flees in the encounter." if state.fight else "Each earns 1 VP."
        title = f"How many {'more ' * bool(state.cleared)}combat units are beaten?"
        cleared = table.number("cleared", title, units, 1, units, detail=f"{units} left. {how}")
        state = replace(state, cleared=state.cleared + cleared)
        if cleared < units:
            table.say(f"{count(cleared, 'combat unit')} beaten, {units - cleared} to go", public=True, recap="")
            return state
    else:
        table.proceed("beaten", "Every combat unit is beaten")
    state = _fight_over(route, state, table)
    progress = f"{route.total_earned(state)} of {route.vp} VP"
    table.say(f"The area is cleared: {progress}", public=True, aside=route.name_of(state.area), recap="")
    return replace(state, outcome="objective") if state.area + 1 == len(route.areas) else replace(state, phase="grace")


def _rest(route: Route, state: Advance, table: Table) -> Advance:
    detail = f"Time to heal and prepare. Next: {route.name_of(state.area + 1)}."
    rounds = table.number("grace", "How many rounds of grace?", BOOK.usual_grace_rounds, 0, 99, detail=detail)
    table.apply(Elapse(rounds * NUMBERS.checks.round_seconds))
    return replace(state, area=state.area + 1, phase="checks", attempts=(), cleared=0)


PROCEDURE = Procedure(
    id="d20.running-battle",
    title="Running battle",
    summary="Dash through a route of areas, earning Victory Points by skill, spell and sword.",
    situation="Combat",
    setup=Route,
    state=Advance,
    step=step,
    board=board,
    outcomes=(Outcome("objective", "Objective reached", "good"), Outcome("overwhelmed", "Overwhelmed", "bad")),
    odds=False,  # the fights decide it, and they are played outside the run
    public=True,
    recap="The party fights a running battle ({outcome})",
)
