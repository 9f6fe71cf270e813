"""Whatever rolls dice in these two games takes one hero, several or all, each with their own figures."""

import pytest

from storyteller_screen import rulebooks
from storyteller_screen.model.runs import runs, setups
from storyteller_screen.rules.sheets import Item

ONE_AT_A_TIME = {
    "expanse.attack",  # one's turn in a fight
    "true20.attack",
    "true20.reroll",  # of one roll
}
WITH_DICE = [
    each.id
    for game in ("expanse", "true20")
    for each in rulebooks.load(game).procedures
    if each.odds and each.id not in ONE_AT_A_TIME
]
FOR_A_ROLL = {
    "expanse.advancement": {"tested": True, "awarded": True},
    "expanse.maintenance": {"cost": 12},
    "expanse.making": {"materials": True},
    "expanse.recovering": {"condition": "injured"},
    "expanse.reputation": {"tested": True},
    "expanse.working": {"approach": "risky"},
}
FIGURES = {
    "expanse": lambda n: dict.fromkeys(("communication", "constitution", "intelligence", "perception", "income"), n),
    "true20": lambda n: {"cha": n, "con": n, "skills": (Item("Craft", n),), "time": 10, "conviction": 0},
}


@pytest.mark.parametrize("size", [1, 2, 4])
@pytest.mark.parametrize("procedure", WITH_DICE)
def test_each_who_is_selected_rolls_with_their_own_bonus(evening, procedure, size):
    table = evening(procedure.partition(".")[0])
    heroes = [table.hero(name, **FIGURES[table.game](n)) for n, name in enumerate(("Ada", "Bo", "Cy", "Di"))][:size]
    run = setups.start(table.campaign, procedure, FOR_A_ROLL.get(procedure), selected=[who.id for who in heroes])
    rolls = runs.view_of(table.campaign, run.id).prompt.rolls
    assert [(roll.who, roll.bonus - rolls[0].bonus) for roll in rolls] == list(zip(heroes, range(size), strict=True))
