"""A stat block's dice are red where a condition makes them worse, and green where better."""

import pytest

from storyteller_screen.model.cards.card import Span
from storyteller_screen.model.cards.stat_block import character_card
from storyteller_screen.model.characters import conditions

HIGH = """
stat = [{id = "might", default = 2}, {id = "health", kind = "pool", max = 9}]
condition = [
  {id = "weak", changes = {might = -1}},
  {id = "eager", dice = 1},
  {id = "lucky", advantage = 1},
  {id = "rash", advantage = 1, bonus = -5},
  {id = "damp"},
]
[[procedure]]
id = "test"
fields = {trait = ["might"]}
rolls = {dice = "2d6 + {trait}"}
result = [{id = "yes", when = "dice >= 8"}, {id = "no"}]
[[procedure]]
id = "attack"
rolls = {dice = "3d6 + {might}"}
result = [{id = "hit", when = "dice >= 12", change = {"opponent.health" = "-1"}}, {id = "miss"}]
"""


def tones(table, condition):
    """By what each set of dice is called."""
    mira = table.hero("Mira")
    conditions.afflict(table.campaign, [mira.id], table.game, condition)
    card = character_card(table.campaign, table.character(mira), whole=True)
    lines = [line for block in card.blocks for line in getattr(block, "items", None) or [block.words]]
    spans = [each for line in lines for each in line if isinstance(each, Span) and each.link and each.says]
    return {each.says.split()[0]: each.tone for each in reversed(spans)}


@pytest.mark.parametrize(
    ("condition", "tone"), [("weak", "bad"), ("eager", "good"), ("lucky", "good"), ("rash", "bad"), ("damp", "accent")]
)
def test_where_high_dice_win(playing, condition, tone):
    shown = tones(playing(HIGH), condition)
    assert (shown["Might"], shown["Attack"]) == (tone, tone)


@pytest.mark.parametrize(("condition", "tone"), [("wounded", "bad"), ("focused", "good"), ("distracted", "bad")])
def test_where_low_dice_win(playing, condition, tone):
    shown = tones(playing("percentile"), condition)
    assert (shown["Fight"], shown["Attack"]) == (tone, tone)
