"""Editing a game in mid-campaign, removing it, and carrying it elsewhere."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from storyteller_screen.exchange.packs.campaign_json import read_json, write_json
from storyteller_screen.exchange.packs.pack_file import read_pack, write_pack
from storyteller_screen.model import settings
from storyteller_screen.model.campaign.records import Character, OwnGame, Run
from storyteller_screen.model.cards import character_cards, pages
from storyteller_screen.model.characters import checks, own_conditions, sheet_values
from storyteller_screen.model.encounter import corrections
from storyteller_screen.model.games import own_games
from storyteller_screen.model.opening import open_campaign
from storyteller_screen.model.packs import packs
from storyteller_screen.model.packs.pieces import with_needs
from storyteller_screen.model.runs import attacks, last_answer, own_dice, setups
from storyteller_screen.model.search.campaign_search import Search
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Flag, Number, flat_slots
from storyteller_screen.rules.own_games.game import GamePage
from storyteller_screen.rules.sheets import Item
from storyteller_screen.storage.database import Database
from tests.own_games.games import STARTERS, as_game, chances, rename, retyped
from tests.quick_fight import QuickFight
from tests.sweep import snapshot

DIG = """
stat = [{id = "grit", default = 1}, {id = "wit"}, {id = "air", kind = "pool", max = 9}]
condition = [{id = "dusty", bonus = -1}]
[[procedure]]
id = "dig"
fields = {by = ["grit", "wit"]}
rolls = {roll = "1d6 + {by}"}
track = [{id = "through", size = 3}]
result = [
    {id = "on", when = "roll >= 4", fill = {through = 1}, change = {air = -1}},
    {id = "stall", gain = ["dusty"]},
]
"""
STUNTS = """
extends = "expanse"
stat = [{id = "luck", formula = "dexterity + 1"}]
condition = [{id = "giddy", dice = 1, changes = {dexterity = -1}}]
page = [{title = "Zero-g stunts", text = "Spin for 2 points."}]
[[procedure]]
id = "gamble"
rolls = {roll = "1d6 + {luck}"}
result = [{id = "win", when = "roll >= 7", change = {fortune = -1}}, {id = "lose"}]
"""


def stored(table, who):
    return table.character(who).sheets[table.game]


def test_a_renamed_stat_keeps_its_values_everywhere_and_undo_restores_all(playing):
    table = playing("d20-target")
    campaign, bow = table.campaign, Item("Bow", details=(("ability", "agility"),))
    mira, ash = table.hero("Mira", agility=4, attacks=(bow,)), table.foe("Ash", health=9, max_health=9)
    run = table.start("d20-target.attack", who=mira, ability="agility", **{"opponent.agility": 7})
    saved = setups.save(campaign, run.id, "Ambush")
    settings.toggle_party_column(campaign, table.game, (), "stat:agility")
    fight = QuickFight(table, mira, ash)
    fight.attack(mira, ash, "20", "5")
    before, odds = snapshot(campaign), run.odds.chances
    rename(campaign, table.game, "agility", "speed")
    rename(campaign, table.game, "health", "blood")
    assert (table.sheet(mira).number("speed"), stored(table, ash)) == (4, {"blood": 4, "max_blood": 9})
    assert fight.moves(mira)["Bow"].dice == "1d20 +4"
    assert character_cards.columns_of(campaign, table.game) == ("stat:speed",)
    assert run.odds.chances == type(run)(campaign, setups.start_saved(campaign, saved.id).id).odds.chances == odds
    corrections.correct(campaign, fight.last.id, ash.id, amount=7)
    assert table.sheet(ash).number("blood") == 2
    for _ in range(4):
        campaign.undo()
    assert snapshot(campaign) == before


def test_back_goes_past_two_renames(playing):
    table = playing(DIG)
    mira = table.hero("Mira", wit=3)
    run = table.start("mine.dig", who=mira, by="wit").answer(1)
    rename(table.campaign, "mine", "air", "breath")
    run.answer(1)
    rename(table.campaign, "mine", "wit", "guile")
    assert stored(table, mira) == {"guile": 3, "breath": 7}
    for _ in range(2):
        last_answer.take_back(table.campaign, run.id)
    assert stored(table, mira) == {"guile": 3}
    assert run.answer(1, 1, 1).outcome == "through"
    assert stored(table, mira)["breath"] == 6


def test_a_run_finishes_by_its_own_rules_though_all_that_it_uses_is_gone(playing):
    table = playing(DIG)
    mira = table.hero("Mira", grit=2)
    table.afflict(mira, "dusty")
    run, waiting = table.start("mine.dig", who=mira).answer(6), table.start("mine.dig")
    own_games.revise(table.campaign, as_game('stat = [{id = "luck"}]'))
    assert table.campaign.get(Run, waiting.id) is None
    assert table.sheet(mira).conditions == ()
    assert run.answer(1, 2, 2).outcome == "through"
    own_games.revise(table.campaign, as_game(DIG))
    assert stored(table, mira) == {"grit": 2, "air": 8}


def test_a_condition_keeps_its_old_effect_in_a_run_under_way(playing):
    table = playing(DIG)
    mira = table.hero("Mira")
    table.afflict(mira, "dusty")
    run = table.start("mine.dig", who=mira).answer(6)
    own_games.revise(table.campaign, retyped(DIG, "bonus = -1", "bonus = -5"))
    assert [each.now.prompt.rolls[0].bonus for each in (run, table.start("mine.dig", who=mira))] == [0, -4]


def test_a_rename_onto_a_removed_stat_disturbs_neither(playing):
    table = playing(DIG)
    mira = table.hero("Mira", grit=2, wit=5)
    run = table.start("mine.dig", who=mira, by="wit").answer(1)
    own_games.revise(table.campaign, as_game('stat = [{id = "grit"}]'))
    rename(table.campaign, "mine", "grit", "wit")
    assert (table.sheet(mira).number("wit"), run.now.prompt.rolls[0].bonus) == (2, 5)


def test_a_value_waits_while_its_stat_is_of_another_kind(playing):
    table = playing('stat = [{id = "edge"}]')
    mira = table.hero("Mira", edge=3)
    own_games.revise(table.campaign, as_game('stat = [{id = "edge", kind = "dice", default = "1d4"}]'))
    assert table.sheet(mira).value("edge") == "1d4"
    sheet_values.set_value(table.campaign, mira.id, "mine", "edge", "1d8")
    own_games.revise(table.campaign, as_game('stat = [{id = "edge"}]'))
    assert table.sheet(mira).value("edge") == 3


def test_a_number_field_can_become_a_tick_box(playing):
    campaign = playing(DIG.replace("{by =", "{help = 0, by =")).campaign
    own_games.revise(campaign, as_game(DIG.replace("{by =", "{help = false, by =")))
    kinds = []
    for travel in (campaign.undo, campaign.redo):
        travel()
        kinds.append(type(flat_slots(campaign.procedure("mine.dig").setup)["help"].field))
    assert kinds == [Number, Flag]


def test_the_export_holds_the_game_and_the_rules_of_a_run_under_way(playing, tmp_path):
    table = playing(DIG)
    run = table.start("mine.dig", who=table.hero("Mira")).answer(6)
    own_games.revise(table.campaign, retyped(DIG, "size = 3", "size = 9"))
    write_json(table.campaign.store, tmp_path / "all.json")
    with closing((store := Database.blank()).connection):
        store.fill(read_json(tmp_path / "all.json"))
        moved = open_campaign(table.campaign.built_in, store)
        assert type(run)(moved, run.id).answer(6, 6).outcome == "through"


def test_a_saved_setup_forgets_only_the_choice_that_has_gone(playing):
    table = playing(DIG)
    saved = setups.save(table.campaign, table.start("mine.dig", by="wit", grit=4).id, "Tunnel")
    own_games.revise(table.campaign, as_game(DIG.replace('["grit", "wit"]', '["grit"]')))
    assert setups.start_saved(table.campaign, saved.id).draft["grit"] == 4


def test_an_attack_under_way_gets_a_tab_when_the_game_loses_its_fights(playing):
    table = playing("d20-target")
    mira, ash = table.hero("Mira"), table.foe("Ash")
    fight = QuickFight(table, mira, ash)
    fight.attack(mira, ash, "20", "2")
    run = attacks.go_on(table.campaign, attacks.aimed(table.campaign, *map(table.character, (mira, ash))), "20")
    own_games.revise(table.campaign, replace(as_game('stat = [{id = "luck"}]'), id=table.game))
    assert attacks.waiting(table.campaign) is None
    assert table.campaign.need(Run, run.id).begun
    with pytest.raises(Refusal, match="has been removed"):
        corrections.take_back(table.campaign, fight.last.id)


def test_an_attack_under_way_still_takes_a_heros_total_after_an_edit(playing):
    table = playing("d20-target")
    mira = table.hero("Mira")
    run = table.start("d20-target.attack", who=mira, opponent=table.foe("Ash")).answer(20)
    game = table.campaign.all(OwnGame)[0].game
    own_games.revise(table.campaign, replace(game, title="Edited"))
    assert own_dice.totals_in(table.campaign, run.now, run.now.prompt.rolls) == [True]


def test_search_and_a_rearranged_page_follow_an_edit_and_its_undo(playing):
    table = playing(DIG)
    campaign, search = table.campaign, Search(table.campaign)
    pages.toggle_fold(campaign, pages.pages_of(campaign)[0], "party:mine")
    assert not search.find("zeppelins")
    own_games.revise(campaign, replace(as_game(DIG), pages=(GamePage(title="Zeppelins"),)))
    assert len(search.find("zeppelins")) == 1
    assert pages.pages_of(campaign)[0].cards[-1] == "rule:mine.page-zeppelins"
    campaign.undo()
    assert not search.find("zeppelins")


def test_removing_a_game_can_be_undone_and_adding_it_again_brings_the_sheets_back(playing):
    table = playing(DIG)
    campaign, mira = table.campaign, table.hero("Mira", grit=4)
    table.afflict(mira, "dusty")
    table.start("mine.dig", who=mira).answer(6)
    before = snapshot(campaign)
    own_games.remove(campaign, "mine")
    assert (campaign.playing.id, campaign.all(Run), table.character(mira).afflictions) == ("d20", (), ())
    campaign.undo()
    assert snapshot(campaign) == before
    campaign.redo()
    own_games.add(campaign, as_game(DIG))
    assert table.sheet(mira).number("grit") == 4


def test_an_extension_adds_to_a_built_in_game_and_conditions_reach_both_ways(playing):
    table = playing(STUNTS)
    campaign, mira = table.campaign, table.hero("Mira", dexterity=3)
    assert "Zero-g stunts" in [entry.title for entry in campaign.playing.entries]
    table.afflict(mira, "giddy", "injured")
    run = table.start("mine.gamble", who=mira)
    roll, own = run.now.prompt.rolls[0], checks.check_named(campaign, table.character(mira), "expanse", "Dexterity")
    assert [(each.notation, each.bonus) for each in (roll, own)] == [("2d6", 3 - 1), ("4d6", 2 - 1)]
    assert chances(STUNTS, "gamble", "dexterity=2")["win"] * 2 == 1
    own_games.remove(campaign, "mine")
    assert table.sheet(mira).conditions == ("injured",)


def test_a_stored_game_that_no_longer_compiles_locks_nothing_and_can_be_mended(playing):
    table = playing(DIG)
    campaign = table.campaign
    run = table.start("mine.dig", who=table.hero("Mira")).answer(6)
    with campaign.change("damage"):
        campaign.put(campaign.all(OwnGame)[0], game=retyped(DIG, "roll >= 4", "rol >= 4"))
    reopened = open_campaign(campaign.built_in, campaign.store)
    assert "The nearest is “roll”" in reopened.compiled.mistakes["mine"]
    assert reopened.playing.id == "d20"
    assert Search(reopened).find("mira")
    own_games.revise(campaign, as_game(DIG))
    assert run.answer(6, 6).outcome == "through"


@pytest.fixture
def pack(playing, tmp_path):
    """Of a saved setup and an own condition, which bring their game along."""
    table = playing("three-bands")
    campaign = table.campaign
    saved = setups.save(campaign, table.start("three-bands.risk", trait="kind").id, "Plead")
    own = own_conditions.define(campaign, table.game, Condition("", "Dazed", implies=("shaken",)))
    chosen = [saved.id, own.id, campaign.all(Character)[0].id]
    write_pack(path := tmp_path / "a.storypack", with_needs(packs.material(campaign), chosen))
    return read_pack(path)


def test_a_game_travels_in_a_pack_once(evening, pack):
    campaign = evening("d20").campaign
    assert all(each.is_new for each in packs.unpack(campaign, pack))
    assert [book.id for book in campaign.shown] == ["d20", "three-bands"]
    assert [each.name for each in campaign.all(Character)] == ["Hired tough"]
    assert list(campaign.house("three-bands").conditions.values())[-1].implies == ("shaken",)
    assert not any(each.is_new for each in packs.unpack(campaign, pack))


def test_a_pack_never_replaces_a_different_game_with_the_same_id(playing, pack):
    mine = retyped("three-bands", "roll >= 10", "roll >= 11")
    campaign = playing(mine).campaign
    arrivals = packs.unpack(campaign, pack)
    assert [own.game.id for own in campaign.all(OwnGame)] == ["three-bands", "three-bands-2"]
    assert campaign.all(OwnGame)[0].game == mine
    assert campaign.all(OwnGame)[1].game.procedures == STARTERS["three-bands"].procedures
    assert arrivals[-1].becomes.procedure == "three-bands-2.risk"
    assert not packs.unpack(campaign, pack)[0].is_new


def test_a_pack_with_a_mistaken_game_is_refused_whole(evening):
    campaign = evening("d20").campaign
    with pytest.raises(Refusal, match="nearest"):
        packs.unpack(campaign, [OwnGame(id="1", game=retyped(DIG, "roll >= 4", "rol >= 4"))])
    assert not campaign.all(OwnGame)


LUNGS = """
stat = [{id = "grit"}, {id = "air", kind = "pool", max = "9 + grit"}, {id = "oil", kind = "pool", max = 8, default = 7}]
"""


def test_a_pool_falls_with_a_maximum_that_an_edit_lowers(playing):
    table = playing(LUNGS)
    everyone = table.hero("Mira", air=7), table.hero("Oren", air=7, grit=1), table.foe("Ash", air=2), table.hero("Ida")
    before = snapshot(table.campaign)
    own_games.revise(table.campaign, retyped(LUNGS, "9 + grit", "6 + grit"))
    assert [table.sheet(each).number("air") for each in everyone] == [6, 7, 2, 6]
    table.campaign.undo()
    assert snapshot(table.campaign) == before


def test_a_pool_starts_no_higher_than_its_maximum(playing):
    table = playing(LUNGS.replace("}]", '}, {id = "light", formula = "2 * oil"}]').replace("max = 8", "max = 6"))
    sheet = table.sheet(table.hero("Mira"))
    assert (sheet.number("oil"), sheet.number("light")) == (6, 12)


def test_a_pool_typed_above_its_maximum_outlasts_other_edits(playing):
    table = playing(LUNGS)
    mira = table.hero("Mira", air=12)
    own_games.revise(table.campaign, retyped(LUNGS, "9 + grit", "10 + grit"))
    rename(table.campaign, table.game, "air", "breath")
    assert table.sheet(mira).number("breath") == 12


def test_a_game_that_comes_back_with_a_lower_maximum_fits_the_pools_that_waited(playing):
    table = playing(LUNGS)
    mira = table.hero("Mira", air=7)
    own_games.remove(table.campaign, "mine")
    own_games.add(table.campaign, retyped(LUNGS, "9 + grit", "6 + grit"))
    assert table.sheet(mira).number("air") == 6
