"""d20 Interludes: ways to sum up long undertakings in a d20 game."""

from storyteller_screen.rulebooks.d20 import mass_battle, sheet
from storyteller_screen.rulebooks.d20.reference import entries
from storyteller_screen.rules.rulebook import Rulebook, load_house_rules

RULEBOOK = Rulebook(
    id="d20",
    title="d20 Interludes",
    credit="Interlude rules for a d20 game whose title we do not know",
    reference=entries,
    procedures=(mass_battle.PROCEDURE,),
    stats=sheet.STATS,
    checks=sheet.checks,
    house_rules=load_house_rules("d20"),
)
