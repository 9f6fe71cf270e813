"""Rolling what is on a sheet, for one character or in secret for all."""

from fractions import Fraction

from msgspec import structs

from storyteller_screen import dice
from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import heroes, sheet_of
from storyteller_screen.model.campaign.records import Character, Line
from storyteller_screen.model.campaign.sheet_results import result_of
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rolls import Roll, Throw
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.words import folded, read_number

with on_first_use():
    from storyteller_screen.model.journal import rolling


def checks_of(campaign: Campaign, character: Character, rulebook: str) -> list[Roll]:
    return list(result_of(campaign.rulebooks[rulebook].checks, sheet_of(campaign, character, rulebook)))


def check_named(campaign: Campaign, character: Character, rulebook: str, name: str) -> Roll | None:
    """As listed on the sheet or, where the game allows it, untrained."""
    wanted = folded(name)
    for roll in checks_of(campaign, character, rulebook):
        if folded(roll.title) == wanted:
            return roll
    unlisted = campaign.rulebooks[rulebook].check_named
    return unlisted(sheet_of(campaign, character, rulebook), name) if unlisted else None


def roll_check(
    campaign: Campaign,
    id_: str,
    rulebook: str,
    name: str,
    target: int | None = None,
    typed: str = "",
    *,
    secret: bool = False,
) -> Line:
    """Gives its line of the journal. A foe who is only kept for reuse rolls in secret."""
    character = campaign.need(Character, id_)
    if (roll := check_named(campaign, character, rulebook, name)) is None:
        raise Refusal(f"{character.name} has no “{name[:40]}” to roll.")
    public = roll.public and not secret and character.kind != "template"
    rolling.make_roll(
        campaign,
        rulebook,
        structs.replace(roll, target=target, public=public),
        typed,
    )
    return campaign.need(Line, campaign.store.last_line_id())


def party_check_names(campaign: Campaign) -> list[str]:
    return sorted({roll.title for hero in heroes(campaign) for roll in checks_of(campaign, hero, campaign.playing.id)})


def untrained_names(book: Rulebook) -> list[str]:
    """What the book names, where anyone may try anything."""
    return sorted(item.name for stat in book.stats for item in stat.suggestions) if book.check_named else []


def party_check(campaign: Campaign, name: str, target: int | None = None) -> list[Throw]:
    """The same check for every hero, all of it secret."""
    rulebook = campaign.playing.id
    rolls = [roll for hero in heroes(campaign) if (roll := check_named(campaign, hero, rulebook, name))]
    if not rolls:
        raise Refusal(f"No hero has “{name}” in {campaign.playing.title}.")
    with campaign.change(f"secret {name} check"):
        return [rolling.make_roll(campaign, rulebook, structs.replace(r, target=target, public=False)) for r in rolls]


def skill_checks(campaign: Campaign, character: Character, rulebook: str) -> list[Roll]:
    """In a game with fumbles, a roll that cannot fumble is damage or armor, and never meets a difficulty.

    An attack whose lowest and highest faces both decide does not make it such a game.
    """
    rolls = checks_of(campaign, character, rulebook)
    return [roll for roll in rolls if roll.fumbles and not roll.highest_passes] or rolls


def chance_of_meeting(check: Roll, cell: str) -> Fraction | None:
    """None for a cell that is not a total."""
    try:
        return structs.replace(check, target=read_number(cell)).chance()
    except (Refusal, dice.DiceError):
        return None
