from contextlib import suppress

from msgspec.structs import replace

from storyteller_screen.model import removal
from storyteller_screen.model.campaign.game_view import combatants
from storyteller_screen.model.characters import characters, checks, conditions, own_conditions, sheet_values
from storyteller_screen.model.encounter import foes
from storyteller_screen.model.opening import open_campaign
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.sheets import Item


def test_foes_keep_their_numbers_after_a_loss_and_a_reload(evening):
    campaign = evening("d20").campaign
    bandit = characters.add(campaign, "Bandit", "template")
    bandits = foes.summon(campaign, bandit, 5)
    removal.delete(campaign, bandits[1].id)
    reopened = open_campaign(list(campaign.rulebooks.values()), campaign.store)
    foes.summon(reopened, bandit)
    assert [foe.name for foe in combatants(reopened)] == [f"Bandit {n}" for n in (1, 3, 4, 5, 6)]


def test_a_foe_is_kept_for_reuse_unhurt(evening):
    table = evening("d20")
    foe = table.foe("Bandit 2", max_hp=14, hp=3)
    kept = characters.keep_for_reuse(table.campaign, foe.id)
    assert (kept.name, table.sheet(kept.who).number("hp")) == ("Bandit", 14)


def test_a_pool_stays_within_its_bounds_and_follows_a_shrinking_cap(evening):
    table = evening("d20")
    oren = table.hero("Oren", max_hp=20, hp=15)
    sheet_values.adjust(table.campaign, oren.id, "d20", "hp", 99)
    assert table.sheet(oren).number("hp") == 20
    sheet_values.set_value(table.campaign, oren.id, "d20", "max_hp", 12)
    assert table.sheet(oren).number("hp") == 12
    sheet_values.adjust(table.campaign, oren.id, "d20", "hp", -99)
    assert table.sheet(oren).number("hp") == 0


def test_a_sheet_that_was_read_follows_an_edit_an_undo_and_a_change_that_fails(evening):
    table = evening("d20")
    campaign, oren = table.campaign, table.hero("Oren", max_hp=20)
    assert table.sheet(oren).number("hp") == 20  # by its formula
    sheet_values.set_value(campaign, oren.id, "d20", "max_hp", 12)
    assert table.sheet(oren).number("hp") == 12
    campaign.undo()
    assert table.sheet(oren).number("hp") == 20
    with suppress(Refusal), campaign.change("failing"):
        sheet_values.set_value(campaign, oren.id, "d20", "max_hp", 7)
        read_meanwhile = table.sheet(oren).number("hp")
        raise Refusal("No.")
    assert (read_meanwhile, table.sheet(oren).number("hp")) == (7, 20)


def test_a_sheet_that_was_read_follows_an_edit_to_one_of_its_conditions(evening):
    table = evening("d20")
    campaign, oren = table.campaign, table.hero("Oren", max_hp=20)
    hale = own_conditions.define(campaign, "d20", Condition("", "Hale", changes={"max_hp": 2}))
    conditions.afflict(campaign, [oren.id], "d20", hale.id)
    assert table.sheet(oren).number("max_hp") == 22
    own_conditions.define(campaign, "d20", replace(hale, changes={"max_hp": 5}))
    assert table.sheet(oren).number("max_hp") == 25


def test_players_see_a_heros_damage_and_never_a_foes(evening):
    table = evening("d20")
    for who in (table.hero("Oren"), table.foe("Bandit")):
        sheet_values.adjust(table.campaign, who.id, "d20", "hp", -3)
    assert table.journal(public=True) == ["Oren: Hit points −3"]


def test_one_games_prone_never_touches_anothers_sheet(evening):
    table = evening("untitled", "expanse")
    oren = table.hero("Oren")
    conditions.afflict(table.campaign, [oren.id], "expanse", "prone")
    assert not table.sheet(oren).has("prone")


def test_the_partys_secret_check_is_one_step_and_all_secret(evening):
    table = evening("d20")
    table.hero("Mira", skills=(Item("Perception", 5),))
    table.hero("Oren")
    assert [throw.roll.bonus for throw in checks.party_check(table.campaign, "perception")] == [5, 0]
    assert table.journal(public=True) == []
    table.campaign.undo()
    assert table.journal() == []


def test_a_condition_of_ones_own_modifies_rolls_and_can_be_deleted(evening):
    table = evening("untitled")
    oren = table.hero("Oren", skills=(Item("Stealth", 4),))
    everything = dict.fromkeys(list(table.campaign.playing.roll_kinds)[:1], -3)
    cursed = own_conditions.define(table.campaign, "untitled", Condition("", "Cursed", modifiers=everything))
    table.afflict(oren, cursed.id)
    rolls = checks.checks_of(table.campaign, table.character(oren), "untitled")
    assert any(str(modifier) == "Cursed −3" for roll in rolls for modifier in roll.modifiers)
    own_conditions.forget(table.campaign, cursed.id)
    assert table.character(oren).afflictions == ()


def test_what_follows_from_a_secret_condition_is_secret_too(evening):
    table = evening("untitled")
    oren = table.hero("Oren")
    conditions.afflict(table.campaign, [oren.id], "untitled", "suppressed", secret=True)
    assert [(each.condition, each.secret) for each in table.character(oren).afflictions][-1] == ("prone", True)
    assert table.journal(public=True) == []


def test_more_of_a_numbered_foe_carry_on_its_numbers(evening):
    campaign = evening("d20").campaign
    _, second = foes.summon(campaign, characters.add(campaign, "Bandit", "template"), 2)
    assert [each.name for each in foes.summon(campaign, second, 2)] == ["Bandit 3", "Bandit 4"]
    wolf, agent = (characters.add(campaign, name, "template") for name in ("Wolf 1", "Agent 47"))
    assert [foes.summon(campaign, each)[0].name for each in (wolf, wolf, agent)] == ["Wolf 1", "Wolf 2", "Agent 47"]


def test_a_secret_check_lists_only_what_changes_it(evening):
    table = evening("expanse")
    table.hero("Ada", perception=2)
    (thrown,) = checks.party_check(table.campaign, "Seeing")
    assert thrown.working.endswith(f", Perception +2 = {sum(thrown.faces) + 2}")
