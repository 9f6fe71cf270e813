"""Taking characters out of the campaign, and out of all that refers to them."""

from collections import Counter

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import combatants
from storyteller_screen.model.campaign.records import Character, Note, Treasure
from storyteller_screen.model.characters import characters
from storyteller_screen.model.encounter import casualties, encounter
from storyteller_screen.model.library import treasure
from storyteller_screen.model.prepared import beginning, encounters
from storyteller_screen.model.runs import setups


def leave_encounter(campaign: Campaign, id_: str) -> None:
    """The last to leave ends it."""
    if [each.id for each in campaign.encounter.combatants] == [id_]:
        end_encounter(campaign)
    else:
        encounter.leave(campaign, id_)


def dismiss(campaign: Campaign, id_: str) -> None:
    """From the encounter. A copy that could be made again is cleared away, which frees its number."""
    character = campaign.need(Character, id_)
    with campaign.change(f"{character.name} leaving"):
        is_spare = _is_spare(campaign, character)
        leave_encounter(campaign, id_)
        if is_spare:
            _clear_away(campaign, id_)


def _is_spare(campaign: Campaign, foe: Character) -> bool:
    """It has nothing of its own: no changed stat, note or treasure, and no hurt that it might come back with."""
    if foe.kind != "foe" or not foe.copy_of or any(note.character == foe.id for note in campaign.all(Note)):
        return False
    fresh = characters.as_template(campaign, foe)
    is_hurt = foe.afflictions or fresh.sheets != foe.sheets
    if is_hurt and casualties.out(campaign, foe) not in ("down", "dead"):
        return False
    kin = (each for each in campaign.all(Character) if each.kind != "hero" and each.id != foe.id)
    alike = (characters.as_template(campaign, e) for e in kin if (e.copy_of or e.known_as or e.name) == foe.copy_of)
    holds = any(each.holder == foe.id for each in campaign.all(Treasure))
    return not holds and any(_traits(each) == _traits(fresh) for each in alike)


def _traits(foe: Character) -> tuple[object, ...]:
    return {book: values for book, values in foe.sheets.items() if values}, foe.counters, foe.notes, foe.picture


def _clear_away(campaign: Campaign, id_: str) -> None:
    encounters.keep_if_needed(campaign, id_)
    setups.keep_numbers_of(campaign, id_)
    campaign.remove(campaign.need(Character, id_))


def delete(campaign: Campaign, id_: str) -> None:
    with campaign.change(f"deleting {campaign.need(Character, id_).name}"):
        leave_encounter(campaign, id_)
        setups.keep_numbers_of(campaign, id_)
        encounters.hand_over(campaign, id_, None)
        treasure.return_all(campaign, id_)
        campaign.remove(campaign.need(Character, id_))


def end_encounter(campaign: Campaign, *, dismiss_foes: bool = False) -> None:
    """Dismissing clears away its foes, except a person, and one of a kind who is up or has fled. Loot is offered."""
    kinds = Counter(
        each.copy_of or each.known_as or each.name for each in campaign.all(Character) if each.kind != "hero"
    )
    people = {note.character for note in campaign.all(Note)}
    foes = [each for each in combatants(campaign) if dismiss_foes and each.kind == "foe" and each.id not in people]
    gone = [
        e.id
        for e in foes
        if kinds[e.copy_of or e.known_as or e.name] > 1 or casualties.out(campaign, e) in ("down", "dead")
    ]
    with campaign.change("ending the encounter"):
        fought = beginning.under_way(campaign) if campaign.encounter.round else []
        encounter.disband(campaign)
        treasure.offer(campaign, [line for each in fought for line in each.loot])
        for id_ in gone:
            _clear_away(campaign, id_)
