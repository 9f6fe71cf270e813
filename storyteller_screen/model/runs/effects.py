"""Carrying out what a step or a reaction asks for."""

from collections.abc import Iterable

from msgspec.structs import replace

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import sheet_of
from storyteller_screen.model.campaign.records import ROUTINE, Character, Gist, Kept
from storyteller_screen.model.campaign.retelling import Retold
from storyteller_screen.model.characters import characters, conditions, sheet_values
from storyteller_screen.model.encounter import encounter, foes, turn_order
from storyteller_screen.model.journal import journal
from storyteller_screen.model.library import notes, treasure
from storyteller_screen.model.runs import setups
from storyteller_screen.model.time import clock, scenes, timers
from storyteller_screen.rules import effects as fx
from storyteller_screen.rules.drafts import plain
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.sheets import Item, Sheet

_OnCharacter = fx.Change | fx.Spend | fx.Put | fx.PutItem | fx.DropItem | fx.Afflict | fx.Cure


def apply_reaction(campaign: Campaign, rulebook: str, effects: Iterable[Retold]) -> None:
    """What follows by itself from a secret is as secret as its cause."""
    for each in effects:
        with journal.in_secret(not each.expected), journal.in_reaction():
            apply_effects(campaign, rulebook, [each])


def apply_effects(campaign: Campaign, rulebook: str, effects: Iterable[Retold], *, timed: bool = True) -> None:
    for each in effects:
        effect = each.effect
        if isinstance(effect, fx.Say):
            told = each.words
            journal.write(
                campaign,
                effect.text,
                public=bool(told),
                told=told,
                working=effect.working,
                aside=effect.aside,
                gist=_gist(each.recap),
            )
        elif isinstance(effect, _OnCharacter):
            if (character := campaign.get(Character, effect.who.id)) and _still_applies(campaign, rulebook, effect):
                _to_character(campaign, rulebook, character, effect, each.expected)
        elif timed or not isinstance(effect, fx.Elapse):
            _to_campaign(campaign, rulebook, effect)


def _gist(recap: fx.Deed | str | None) -> Gist:
    if isinstance(recap, fx.Deed):
        return Gist("said", deed=recap)
    return ROUTINE if recap == "" else Gist("said", recap or "")


def _still_applies(campaign: Campaign, rulebook: str, effect: _OnCharacter) -> bool:
    """A run may outlast a pool or a condition of the Storyteller's own game."""
    if isinstance(effect, fx.Change | fx.Spend):
        stat = campaign.rulebooks[rulebook].stat.get(effect.key)
        return stat is not None and stat.kind not in ("dice", "text")
    return not isinstance(effect, fx.Afflict) or effect.condition in campaign.house(rulebook).conditions


def _to_character(
    campaign: Campaign, rulebook: str, character: Character, effect: _OnCharacter, expected: bool
) -> None:
    id_ = character.id
    match effect:
        case fx.Change(_, key, by, reason, past_cap):
            sheet_values.adjust(campaign, id_, rulebook, key, by, reason=reason, past_cap=past_cap, by_hand=False)
        case fx.Spend(_, key, amount, reason):
            sheet_values.spend(campaign, id_, rulebook, key, amount, reason)
        case fx.Put(_, key, value):
            sheet_values.set_value(campaign, id_, rulebook, key, value, by_hand=False)
        case fx.PutItem() | fx.DropItem():
            items = relisted(sheet_of(campaign, character, rulebook), effect)
            sheet_values.set_value(campaign, id_, rulebook, effect.key, items, by_hand=False)
        case fx.Afflict(_, condition, source):
            conditions.afflict(campaign, [id_], rulebook, condition, source=source, secret=not expected)
        case fx.Cure(_, condition):
            conditions.cure(campaign, id_, rulebook, condition)


def relisted(sheet: Sheet, effect: fx.PutItem | fx.DropItem) -> tuple[Item, ...]:
    """The sheet's list as the effect leaves it."""
    if isinstance(effect, fx.DropItem):
        return tuple(each for each in sheet.items(effect.key) if each.name.casefold() != effect.name.casefold())
    item, items = effect.item, {each.name.casefold(): each for each in sheet.items(effect.key)}
    held = items.get(item.name.casefold(), item)
    items[item.name.casefold()] = replace(item, details=item.details or held.details)
    return tuple(items.values())


def _to_campaign(campaign: Campaign, rulebook: str, effect: fx.Effect) -> None:
    match effect:
        case fx.Elapse(seconds, who) if seconds > 0:
            if ids := [person.id or person.name for person in who]:
                clock.spend(campaign, seconds, ids)
            else:
                clock.advance(campaign, seconds)
        case fx.SetTimer(name, seconds):
            timers.add_timer(campaign, name, seconds)
        case fx.Keep(key, None):
            campaign.remove(Kept(id=f"{rulebook}/{key}", value=None))
        case fx.Keep(key, value):
            campaign.put(Kept(id=f"{rulebook}/{key}", value=plain(value)))
        case fx.Start(procedure, typed, title, timed) if campaign.compiled.has_procedure(procedure):  # it may have gone
            setups.start(campaign, procedure, plain(typed), title, timed=timed)
        case fx.Fight():
            _fight(campaign, rulebook, effect)
        case fx.Create(name, values):
            characters.add(campaign, name, "hero", {rulebook: values})
        case fx.Meet(name):
            notes.meet(campaign, name)
        case fx.Find(what):
            treasure.offer(campaign, [what])
        case fx.BeginScene(name):
            scenes.start_scene(campaign, name)
        case fx.EndScene():
            scenes.end_scene(campaign)


def _fight(campaign: Campaign, rulebook: str, fight: fx.Fight) -> None:
    """A fight that is under way goes on for those who are neither side of the surprise."""
    bystanders = [] if campaign.encounter.round else [each.id for each in campaign.encounter.combatants]
    joined = [(person, id_) for person in fight.who for id_ in _bring_in(campaign, person)]
    if fight.surprised:
        ready = {id_ for person, id_ in joined if person not in fight.surprised}
        turn_order.set_surprised(campaign, list({*bystanders, *(id_ for _, id_ in joined)} - ready))
    if fight.keep_as:
        _to_campaign(campaign, rulebook, fx.Keep(fight.keep_as, [id_ for person, id_ in joined if not person.id]))


def _bring_in(campaign: Campaign, person: Person) -> list[str]:
    if not person.id:
        return [each.id for each in foes.summon(campaign, _foe_called(campaign, person.name or "Foe"))]
    ids = [person.id] if campaign.get(Character, person.id) else []
    encounter.join(campaign, ids)
    return ids


def _foe_called(campaign: Campaign, name: str) -> Character:
    """The foe kept for reuse under that name, or a blank one."""
    kept = (each for each in campaign.all(Character) if each.kind == "template")
    return next((each for each in kept if each.name.casefold() == name.casefold()), Character(name=name))
