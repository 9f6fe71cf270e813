"""The letter that picks each combatant as a target."""

from string import ascii_lowercase

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import combatants
from storyteller_screen.rules.words import folded

_FOR_FOES = "abcdefghij"


def letters(campaign: Campaign) -> dict[str, str]:
    """By id, for the first 26. Foes run from a, and a hero has a later letter of their name. The order has no say."""
    free, given = list(ascii_lowercase), {}
    for each in sorted(combatants(campaign), key=lambda each: (each.kind != "hero", each.id))[: len(free)]:
        own = [letter for letter in folded(each.name) if letter in free and letter not in _FOR_FOES]
        if not folded(each.name).startswith("l"):
            own.sort(key=lambda letter: letter == "l")  # beside "Ilse", it would be read as her capital I
        given[each.id] = letter = (own or free[::-1])[0] if each.kind == "hero" else free[0]
        free.remove(letter)
    return given
