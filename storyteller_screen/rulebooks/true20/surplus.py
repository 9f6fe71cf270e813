"""Awarded Time that stands above a hero's cap. If the award is left unsettled, it lapses when play goes on."""

from storyteller_screen.rules.effects import Change, Effect, Keep
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.rulebook import Badge
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.world import Event, RoundBegan, SceneBegan, ValueChanged, World


def _key(who: Person) -> str:
    """Of the mark that an award left this hero over the cap. A figure typed on the sheet is the Storyteller's own."""
    return f"surplus/{who.id}"


def _over(sheet: Sheet) -> int:
    return max(0, sheet.number("time") - sheet.number("max_time"))


def unsettled(world: World) -> list[Sheet]:
    return [sheet for sheet in world.heroes() if _over(sheet) and world.kept(_key(sheet.who), bool)]


def loss(who: Person, amount: int) -> Change:
    return Change(who, "time", -amount, "over the cap, and not spent")


def badges(world: World) -> list[Badge]:
    return [Badge("Over cap", "bad", "true20.award")] if unsettled(world) else []


def react(event: Event, world: World) -> list[Effect]:
    match event:
        case ValueChanged(key="time") if sheet := world.sheet(event.who):
            if not _over(sheet):
                return [Keep(_key(event.who), None)]
            if event.after > event.before and not event.by_hand:
                return [Keep(_key(event.who), True)]
        case SceneBegan() | RoundBegan():
            return [loss(sheet.who, _over(sheet)) for sheet in unsettled(world)]
    return []
