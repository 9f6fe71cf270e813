"""Who is down, fled or dead: by the game's rule, or by hand."""

from collections.abc import Sequence

from msgspec import structs

from storyteller_screen.model.campaign import Campaign, known
from storyteller_screen.model.campaign.game_view import sheet_of, unaware_sheet
from storyteller_screen.model.campaign.records import Character, Fighter, Gist, Ruled
from storyteller_screen.model.journal import journal
from storyteller_screen.rules.features.fighting import Out
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.words import listed
from storyteller_screen.rules.world import OutChanged

WORDS: dict[Out, str] = {"": "is back in the fight", "down": "is down", "fled": "has fled", "dead": "is dead"}
_LOOKS = ((1, "unhurt"), (0.5, "hurt"), (0.25, "badly hurt"), (float("-inf"), "barely standing"))


def out(campaign: Campaign, character: Character) -> Out:
    """In a game that declares nothing about fights, only the Storyteller's word puts anyone out."""
    return campaign.reading_of(
        character, "out", lambda: _out(campaign, character, sheet_of(campaign, character, campaign.playing.id))
    )


def seems_out(campaign: Campaign, character: Character) -> Out:
    """As far as the players can tell, who know of no secret condition."""
    return _out(campaign, character, unaware_sheet(campaign, character, campaign.playing.id))


def _out(campaign: Campaign, character: Character, sheet: Sheet) -> Out:
    if character.ruled:
        return "" if character.ruled == "up" else character.ruled
    return fighting.out(sheet) if (fighting := campaign.playing.fighting) else ""


def as_seen(campaign: Campaign, people: Sequence[Character]) -> tuple[Fighter, ...]:
    """Those of them who are in the players' sight."""
    return tuple(
        Fighter(known.who(each), _kind(each), seems_out(campaign, each))
        for each in people
        if known.in_sight(campaign, each)
    )


def in_words(fighters: Sequence[Fighter]) -> str:
    return "; ".join(f"{each.who.name} {WORDS[each.out]}" for each in fighters)


def _kind(character: Character) -> str:
    """One that goes by another name does not give away what it is."""
    return character.copy_of if known.name(character).startswith(character.copy_of) else ""


def looks(campaign: Campaign, character: Character) -> str:
    """How hurt, in a word or two that give no number away."""
    game = campaign.playing
    if game.fighting is None:
        return ""
    left = game.fighting.health(unaware_sheet(campaign, character, game.id))
    return next(word for least, word in _LOOKS if left >= least)


def rule(campaign: Campaign, ids: Sequence[str], ruled: Ruled) -> None:
    """With nothing ruled, the game's rule decides again. "up" keeps someone fighting in spite of it."""
    people = [campaign.need(Character, id_) for id_ in ids]
    with campaign.change(f"marking {listed([each.name for each in people])} {ruled or 'by the rules'}"):
        for character in people:
            campaign.put(character, ruled=ruled)
            notice(campaign, character.id)


def healed(campaign: Campaign, id_: str) -> None:
    """Healing brings back someone who was ruled down."""
    if (character := campaign.get(Character, id_)) and character.ruled == "down":
        campaign.put(character, ruled="")


def notice(campaign: Campaign, id_: str) -> None:
    """After anything that may have felled a combatant, or brought one back."""
    encounter = campaign.encounter
    combatant = next((each for each in encounter.combatants if each.id == id_), None)
    if combatant is None:
        return
    character = campaign.need(Character, id_)
    if character.ruled == "up" and not out(campaign, structs.replace(character, ruled="")):
        character = campaign.put(character, ruled="")  # so that the next fall counts
    if (now := out(campaign, character)) == combatant.out:
        return
    seen = seems_out(campaign, character)
    noted = structs.replace(combatant, out=now, seen_out=seen, missed=0, delaying=False)
    campaign.put(encounter, combatants=tuple(noted if each is combatant else each for each in encounter.combatants))
    told = f" {WORDS[seen]}" if seen != combatant.seen_out else ""
    journal.write_about(
        campaign, character, f" {WORDS[now]}", told, gist=Gist("out", fighters=as_seen(campaign, [character]))
    )
    campaign.announce(OutChanged(character.who, combatant.out, now))
