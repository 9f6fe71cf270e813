"""Adding a game of the Storyteller's own to a campaign, editing it in mid-campaign, and taking it out."""

from collections.abc import Mapping

from msgspec import json

from storyteller_screen.model import settings
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Character, OwnGame, Run
from storyteller_screen.model.campaign.renamed_stats import is_of
from storyteller_screen.model.campaign.rulebooks import Rulebooks
from storyteller_screen.model.games import after_edits
from storyteller_screen.model.games.pool_fitting import Cuts, pools_fitted
from storyteller_screen.model.runs import runs
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.own_games.game import Game
from storyteller_screen.rules.own_games.mistakes import MOST_GAMES
from storyteller_screen.rules.words import name_key


def with_id(campaign: Campaign, id_: str) -> OwnGame | None:
    return next((own for own in campaign.all(OwnGame) if own.game.id == id_), None)


def as_it_would_be(campaign: Campaign, game: Game) -> Rulebooks:
    """The campaign's rulebooks with this game added, or in place of the one with its id. Refuses a mistake."""
    games = [game if own.game.id == game.id else own.game for own in campaign.all(OwnGame)]
    if game not in games and len(games) >= MOST_GAMES:
        raise Refusal(f"A campaign holds {MOST_GAMES} games of your own at most.")
    compiled = Rulebooks(campaign.built_in, games if game in games else [*games, game])
    for id_, mistake in compiled.mistakes.items():
        if id_ == game.id or id_ not in campaign.compiled.mistakes:
            raise Refusal(mistake if id_ == game.id else f"That would break the game “{id_}”. {mistake}")
    return compiled


def add(campaign: Campaign, game: Game) -> None:
    """It becomes the game being played. One with the same id is revised instead."""
    if with_id(campaign, game.id):
        revise(campaign, game)
        return
    as_it_would_be(campaign, game)
    with campaign.change(f"adding {game.name}"):
        take_in(campaign, OwnGame(id=campaign.new_id(), game=game))
        settings.play(campaign, game.rulebook)


def take_in(campaign: Campaign, own: OwnGame) -> None:
    """Inside a change, for a game that is known to compile."""
    shown, playing = campaign.shown_ids, campaign.playing.id
    with pools_fitted(campaign, own.game.rulebook):
        campaign.put(own)
        campaign.put(campaign.settings, rulebooks=tuple(dict.fromkeys((*shown, own.game.rulebook))), playing=playing)
        after_edits.fit_sheets(campaign, own.game)
        _keep_foes(campaign, own.game, None)


def revise(
    campaign: Campaign,
    game: Game,
    renamed: Mapping[str, str] | None = None,
    sitting: object = None,
    cuts: Cuts | None = None,
) -> None:
    """`renamed` gives the new key for each stat that has one. A stat that is gone keeps its values, out of sight."""
    if (own := with_id(campaign, game.id)) is None:
        raise Refusal(f"{game.name} is no longer in the campaign.")
    if game.extends != own.game.extends:
        raise Refusal(f"The campaign has a game with the id “{game.id}” that extends something else. Change the id.")
    as_it_would_be(campaign, game)
    if json.encode(game) == json.encode(own.game) and not renamed:
        return
    with campaign.change(f"editing {game.name}", sitting), pools_fitted(campaign, game.rulebook, renamed, cuts):
        cards = after_edits.cards_of(campaign, game)
        after_edits.keep_rules_for_runs(campaign, own.game)
        campaign.put(own, game=game, edits=own.edits + 1)
        after_edits.follow_renames(campaign, own, renamed or {})
        after_edits.fit_sheets(campaign, game)
        after_edits.add_new_cards(campaign, game, cards)
        after_edits.drop_what_is_gone(campaign, game)
        _keep_foes(campaign, game, own.game)


def remove(campaign: Campaign, id_: str) -> None:
    """Sheets and saved setups wait out of sight, in case it is added again. The runs of a whole game end with it."""
    if (own := with_id(campaign, id_)) is None:
        raise Refusal("That game is no longer in the campaign.")
    game = own.game
    with campaign.change(f"removing {game.name}"):
        after_edits.keep_rules_for_runs(campaign, game)
        if not game.extends:
            for run in campaign.all(Run):
                if is_of(game, run):
                    runs.close(campaign, run.id)
            for character in campaign.all(Character):
                campaign.put(character, afflictions=tuple(e for e in character.afflictions if e.rulebook != id_))
            campaign.put(campaign.settings, rulebooks=tuple(e for e in campaign.settings.rulebooks if e != id_))
        campaign.remove(own)
        after_edits.drop_what_is_gone(campaign, game)


def _keep_foes(campaign: Campaign, game: Game, before: Game | None) -> None:
    """Each that the game has gained becomes a kept foe, which the Storyteller may then change or delete."""
    had = {name_key(foe.name) for foe in before.foes} if before else set()
    kept = {name_key(each.name): each for each in campaign.all(Character) if each.kind == "template"}
    for foe in (each for each in game.foes if name_key(each.name) not in had):
        new = Character(id=campaign.new_id(), name=foe.name.strip(), kind="template", notes=foe.notes)
        character = kept.get(name_key(foe.name), new)
        sheet = {**foe.stats, **character.sheets.get(game.rulebook, {})}
        kept[name_key(foe.name)] = campaign.put(character, sheets=character.sheets | {game.rulebook: sheet})
