import pytest

from storyteller_screen.model.campaign.game_view import sheet_of
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.characters import characters
from storyteller_screen.model.characters.sheet_edits import write_stat


@pytest.mark.parametrize(
    ("stored", "pool", "typed", "expected"),
    [
        ({}, "health", "28", (28, 28)),
        ({}, "health", "12", (12, 20)),
        ({"max_health": 24}, "health", "28", (28, 24)),
        ({}, "stamina", "28", (28, 16)),
    ],
)
def test_a_pool_raises_only_a_maximum_that_nobody_chose(evening, stored, pool, typed, expected):
    campaign = evening("untitled").campaign
    hero = characters.add(campaign, "Ilsa", sheets={"untitled": stored})
    write_stat(campaign, hero.id, "untitled", pool, typed)
    sheet = sheet_of(campaign, campaign.need(Character, hero.id), "untitled")
    assert (sheet.held(pool), sheet.number(f"max_{pool}")) == expected
    campaign.undo()
    assert campaign.need(Character, hero.id).sheets == hero.sheets
