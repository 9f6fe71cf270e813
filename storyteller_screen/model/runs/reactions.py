"""Telling the rulebooks what has happened, and doing what they ask in return."""

from msgspec.structs import replace

from storyteller_screen.model.campaign import Campaign, known, retelling
from storyteller_screen.model.campaign.game_view import GameView, RenamedView, UnawareView
from storyteller_screen.model.campaign.records import Character, Kept, Line
from storyteller_screen.model.campaign.retelling import Retold
from storyteller_screen.model.encounter import blows, casualties
from storyteller_screen.model.runs import attacks, setups
from storyteller_screen.model.runs.effects import apply_reaction
from storyteller_screen.rules.effects import Keep
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.setups.roles import able, roles
from storyteller_screen.rules.world import (
    ConditionEnded,
    ConditionGained,
    EncounterEnded,
    Event,
    TurnBegan,
    TurnResumed,
    ValueChanged,
)


def react(campaign: Campaign, event: Event, only: str, secret: bool) -> None:
    for rulebook in [campaign.rulebooks[only]] if only else campaign.shown:
        effects = _reaction(campaign, rulebook, event, secret)
        if isinstance(event, ConditionGained | ConditionEnded):
            _note_dropped(campaign, rulebook.id, effects)
        apply_reaction(campaign, rulebook.id, effects)
    _follow_in_the_fight(campaign, event)


def _note_dropped(campaign: Campaign, rulebook: str, effects: list[Retold]) -> None:
    """On the condition's line, which is the newest, so that correcting it can bring the records back."""
    keys = (each.effect.key for each in effects if isinstance(each.effect, Keep) and each.effect.value is None)
    if dropped := tuple(kept for key in keys if (kept := campaign.get(Kept, f"{rulebook}/{key}"))):
        line = campaign.all(Line)[-1]
        campaign.put(line, impacts=tuple(replace(each, dropped=dropped) for each in line.impacts))


def _follow_in_the_fight(campaign: Campaign, event: Event) -> None:
    match event:
        case ValueChanged(who, key, before, after):
            if after > before and key == blows.damage_key(campaign.playing):
                casualties.healed(campaign, who.id)
            casualties.notice(campaign, who.id)
        case ConditionGained(who) | ConditionEnded(who):
            casualties.notice(campaign, who.id)
        case TurnBegan() | TurnResumed():
            attacks.abandon(campaign)
        case EncounterEnded():
            attacks.abandon(campaign)
            _open_what_follows(campaign)


def _open_what_follows(campaign: Campaign) -> None:
    game = campaign.playing
    if game.fighting and (procedure := game.fighting.afterwards):
        party = roles(procedure.setup)[0]
        if heroes := [each.who for each in able(party, GameView(campaign, game.id).combatants()) if each.who.is_hero]:
            setups.start(campaign, procedure.id, party.given_to(heroes))


def _reaction(campaign: Campaign, rulebook: Rulebook, event: Event, secret: bool) -> list[Retold]:
    if not rulebook.react or not (effects := list(rulebook.react(event, GameView(campaign, rulebook.id)))):
        return []

    def as_known(person: Person) -> Person:
        return known.who(character) if (character := campaign.get(Character, person.id)) else person

    told = retelling.with_people(event, as_known)
    renamed = list(rulebook.react(told, RenamedView(campaign, rulebook.id)))
    unaware = [] if secret else list(rulebook.react(told, UnawareView(campaign, rulebook.id)))
    return retelling.retold(effects, renamed, unaware)
