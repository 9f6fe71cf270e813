"""Every wizard takes the heroes that the campaign has, each with their own numbers, and makes up no others."""

import pytest

from storyteller_screen import rulebooks
from storyteller_screen.model.runs import runs, setups
from storyteller_screen.rules.prompts import AskRoll
from storyteller_screen.rules.setups.roles import roles
from storyteller_screen.rules.sheets import Item
from tests.evening import Playing

PROCEDURES = {procedure.id: procedure for book in rulebooks.load_all() for procedure in book.procedures}
TRAITS = ("agility", "athleticism", "brains", "charm", "fight", "spirit")
SHEETS = {
    "d20": lambda n: {"skills": tuple(Item(name, n) for name in ("Athletics", "Perception", "Stealth"))},
    "multiverse": lambda n: dict.fromkeys(TRAITS, f"1d20+{n}"),
    "untitled": lambda n: {"skills": (Item("Stealth", n),)},
}
FOR_ONE = {"d20.attack", "multiverse.attack", "untitled.attack", "untitled.advance", "untitled.character"}
NO_CHECK_EACH = {"d20.healing", "d20.rest", "untitled.rest", "d20.carousing", "d20.mass-battle", "d20.stalking-duel"}
FOR_SEVERAL = [id_ for id_, each in PROCEDURES.items() if each.rulebook in SHEETS and id_ not in FOR_ONE]


def cast_of(run):
    return [who for role in roles(run.now.procedure.setup) for who in role.people_in(run.now.setup)]


@pytest.mark.parametrize("id_", PROCEDURES)
@pytest.mark.parametrize("heroes", [0, 1])
def test_no_wizard_makes_up_a_party(evening, id_, heroes):
    table = evening(PROCEDURES[id_].rulebook)
    party = {table.hero("Mira").name} if heroes else {"Hero"}
    run = table.start(id_)
    for rows in [place for place in run.now.places if getattr(place.slot.field, "party", False)]:
        assert {row.who.name for row in rows.value} <= party
        if rows.value and rows.can_add:  # an edit types the rows out
            setups.edit(table.campaign, run.id, rows.with_row({"who": table.hero("Oren")}))
    assert not [who.name for who in cast_of(run) if who.name[-1:].isdecimal()]


def test_a_run_keeps_the_made_up_party_that_it_began_with(evening):
    table = evening("d20")
    run = table.start("d20.mass-battle", fighters=[{}] * 4, posture="heavy").answer(3)
    with table.campaign.change("as 1.0.0 stored it"):
        table.campaign.put(run.now.run, draft={"posture": "heavy"})
    assert run.now.prompt.rolls[0].bonus == 5 + 4 + 3


@pytest.mark.parametrize("id_", FOR_SEVERAL)
def test_the_selected_heroes_take_part_each_with_their_own_roll(evening, id_):
    table = evening(game := PROCEDURES[id_].rulebook)
    *chosen, left_out = [table.hero(name, **SHEETS[game](n)) for n, name in enumerate(("Ada", "Bo", "Cy", "Di"), 1)]
    typed = {
        "multiverse.investigation": {"together": True},
        "d20.ransack": {"searchers": [{"who": who, "role": "sentry"} for who in chosen]},
    }.get(id_)
    run = Playing(table.campaign, setups.start(table.campaign, id_, typed, selected=[who.id for who in chosen]).id)
    assert set(chosen) <= set(cast_of(run))
    assert left_out not in cast_of(run)
    if id_ in NO_CHECK_EACH:
        return
    added = {}
    while len(added) < len(chosen):
        for roll in run.now.prompt.rolls if isinstance(run.now.prompt, AskRoll) else ():
            if roll.who in chosen:
                added.setdefault(roll.who, roll.bonus + int(roll.dice.partition("+")[2] or 0))
        options = getattr(run.now.prompt, "options", ())
        waiting = [each.id for each in options if each.label in {who.name for who in chosen if who not in added}]
        runs.answer(table.campaign, run.id, waiting[0] if waiting else "")
    assert [added[who] for who in chosen] == [1, 2, 3]
