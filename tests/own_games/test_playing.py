"""What an own game's rolls say, what they lead to, and what its conditions leave behind."""

from fractions import Fraction

import pytest

from storyteller_screen.model.campaign.records import Line, Run
from storyteller_screen.model.cards.addresses import card_at
from storyteller_screen.model.cards.card import in_words
from storyteller_screen.model.cards.stat_block import character_card
from storyteller_screen.model.characters import checks, conditions, sheet_values
from storyteller_screen.model.games import own_games
from storyteller_screen.model.recap.events import events_of
from storyteller_screen.model.runs import runs
from storyteller_screen.model.search.typed_line import readings
from tests.own_games.games import chances, compiled, retyped

POOL = """
stat = [{id = "air", kind = "pool", max = 4}]
condition = [{id = "thin", changes = {air = -1}}]
[[procedure]]
id = "force"
rolls = {dice = "3d6"}
result = [{id = "yes", when = "highest(dice) == 6", start = "opponent.panic"}, {id = "no", start = "panic"}]
[[procedure]]
id = "panic"
rolls = {dice = "2d6"}
result = [{id = "calm", when = "dice > 6 and highest(dice) > 3"}, {id = "flee"}]
[[procedure]]
id = "dive"
track = [{id = "drowned", size = 1}, {id = "across", size = 4}]
result = [{id = "out", when = "air <= 0", fill = {drowned = 1}}, {id = "on", change = {air = -1}, fill = {across = 1}}]
"""


def forcing(table):
    mira, ash = table.hero("Mira"), table.foe("Ash")
    return table.start("mine.force", **{"who": mira, "opponent.who": ash})


def started(table):
    views = [runs.view_of(table.campaign, run.id) for run in table.campaign.all(Run) if run.procedure == "mine.panic"]
    return [view.setup.rollers[0].who.name for view in views]


def test_a_sum_is_shown_only_where_the_rule_reads_it(playing):
    table = playing(POOL)
    run = forcing(table).answer("2 5 4")
    line = next(each for each in table.lines() if each.kind == "roll")
    assert line.text == line.public_text == "Mira, Force: 5 4 2"
    assert "11" not in f"{line.working} {run.now.board}"
    table.start("mine.panic").answer("5 4")
    assert "Mira, Panic: 9" in [each.text for each in table.lines()]


def test_a_result_starts_a_procedure_for_either_side(playing):
    for dice, who in (("6 1 1", "Ash"), ("1 1 1", "Mira")):
        forcing(table := playing(POOL)).answer(dice)
        assert started(table) == [who]


def test_a_run_that_outlasts_the_procedure_that_it_starts_leaves_it_out(playing):
    table = playing(POOL.replace('rolls = {dice = "3d6"}', 'rolls = {a = "1d6", dice = "{a}d6"}'))
    run = forcing(table).answer("1")
    own_games.revise(table.campaign, retyped(POOL, "panic", "fright"))
    assert (run.answer("2").outcome, started(table)) == ("no", [])


def test_a_condition_on_a_pool_counts_once_in_every_round():
    assert chances(POOL, "dive") == {"across": 1}
    assert chances(POOL, "dive", "conditions=thin") == {"drowned": 1}
    assert chances(POOL, "dive", "conditions=thin", "air=5") == {"across": 1}


def test_advancing_does_not_store_what_a_condition_adds(playing):
    table = playing('extends = "untitled"\ncondition = [{id = "keen", changes = {save_level = 3}}]')
    mira = table.hero("Mira", save_level=1, skill_points=50, agility=12)
    table.afflict(mira, "keen")
    table.start("untitled.advance", who=mira, skill="Reflex").answer()
    conditions.cure(table.campaign, mira.id, "untitled", "keen")
    assert table.sheet(mira).item("skills", "Reflex").value == 2


def test_a_condition_adds_its_dice_to_an_empty_pool():
    game = """
    stat = [{id = "n"}]
    condition = [{id = "helped", dice = 2}, {id = "hurt", dice = -1}]
    procedure = [{id = "p", rolls = {r = "{n}d6"}, result = [{id = "six", when = "highest(r) == 6"}, {id = "no"}]}]
    """
    assert chances(game, "p", "conditions=helped")["no"] == Fraction(5, 6) ** 2
    assert chances(game, "p", "conditions=helped,hurt")["no"] == Fraction(5, 6)
    assert chances(game, "p", "conditions=hurt") == {"no": 1}


def test_the_die_of_a_pool_is_no_link_to_roll_one(playing):
    card = card_at(playing(POOL.replace('"3d6"', '"{air}d6"')).campaign, "rule:mine.force")
    assert [(span.text, span.link) for span in card.blocks[0].words] == [("Roll (Air)d6.", "")]


def test_the_called_total_of_one_die_gives_its_face(playing):
    assert forcing(playing(POOL.replace('"3d6"', '"1d6 + 1 + {air}"'))).answer("=11").outcome == "yes"


def test_the_stat_block_has_an_added_stat_that_nobody_typed(playing):
    table = playing(
        'extends = "expanse"\nstat = [{id = "legs", formula = "dexterity + 1"}, {id = "motto", kind = "text"}]'
    )
    mira = table.character(table.hero("Mira", dexterity=2))
    said = " ".join(in_words(character_card(table.campaign, mira, whole=True)).split())
    assert "Legs 3" in said
    assert "Motto" not in said


def test_a_result_is_worded_with_the_names_that_things_have_now():
    book = compiled("""
    condition = [{id = "weary", label = "Spent"}]
    procedure = [{id = "p", result = [{id = "7-9", gain = ["weary"], lose = ["opponent.weary"]}]}]
    """)
    assert book.entries[0].tables[0].rows == (("7-9", "Otherwise\t· Spent, Ends opponent’s Spent"),)


def test_the_recap_tells_which_track_filled_and_not_each_round(playing):
    table = playing(POOL.replace('id = "dive"', 'id = "dive"\nrolls = {dice = "1d6"}').replace("air <= 0", "dice == 1"))
    table.start("mine.dive", who=table.hero("Mira")).answer("4").answer("1")
    assert [each.text for each in events_of([e for e in table.lines() if e.public])] == ["Dive: Drowned."]


def test_a_sheet_shows_a_formula_with_the_names_that_were_typed():
    stats = 'stat = [{id = "lamp_oil", kind = "pool", max = 3}, {id = "glow", formula = "max(lamp_oil, max_lamp_oil)"}]'
    assert compiled(stats).stat["glow"].help == "max(Lamp oil, Maximum Lamp oil)"


def test_the_journal_has_a_tracks_last_round_before_its_outcome(playing):
    table = playing("highest-die")
    table.start("highest-die.job", who=table.hero("Mira"), work=2).answer("6 1")
    lines = table.journal()
    assert lines.index("Mira: Smooth") < lines.index("Long job: Done")


FRAIL = """
stat = [{id = "might", default = 3}, {id = "grit", kind = "pool", max = "might + 5"}]
condition = [{id = "weary", changes = {might = -2}}, {id = "hale", changes = {max_grit = 2}}]
"""


def grit(table, who):
    return table.sheet(who).number("grit"), table.sheet(who).number("max_grit")


def test_a_pool_falls_to_a_maximum_that_a_condition_lowers_and_stays_there(playing):
    table = playing(FRAIL)
    mira, oren = table.hero("Mira", grit=7), table.hero("Oren", grit=5)
    conditions.afflict(table.campaign, [mira.id, oren.id], table.game, "weary")
    assert (grit(table, mira), grit(table, oren)) == ((6, 6), (5, 6))
    assert table.journal(public=True) == ["Mira is Weary", "Mira: Grit −1", "Oren is Weary"]
    conditions.cure(table.campaign, mira.id, table.game, "weary")
    assert grit(table, mira) == (6, 8)


def test_a_pool_falls_when_a_raised_maximum_ends_and_a_secret_stays_one(playing):
    table = playing(FRAIL)
    mira = table.hero("Mira", grit=8)
    conditions.afflict(table.campaign, [mira.id], table.game, "hale", secret=True)
    sheet_values.set_value(table.campaign, mira.id, table.game, "grit", 10)
    conditions.cure(table.campaign, mira.id, table.game, "hale")
    assert (grit(table, mira), table.journal(public=True)) == ((8, 8), [])


@pytest.mark.parametrize("typed", [{}, {"grit": 8}])
@pytest.mark.parametrize(("condition", "during", "after"), [("weary", (6, 6), (6, 8)), ("hale", (8, 10), (8, 8))])
def test_a_full_pool_fares_alike_whether_or_not_it_was_ever_changed(playing, typed, condition, during, after):
    table = playing(FRAIL)
    mira = table.hero("Mira", **typed)
    conditions.afflict(table.campaign, [mira.id], table.game, condition)
    assert grit(table, mira) == during
    conditions.cure(table.campaign, mira.id, table.game, condition)
    assert grit(table, mira) == after


DARE = """
stat = [{id = "wits", default = 1}]
condition = [{id = "cursed", changes = {wits = -3}}]
[[procedure]]
id = "dare"
fields = {trait = ["wits"], risk = 8}
rolls = {dice = "2d6 + {trait}"}
result = [{id = "triumph", when = "dice >= risk + 3"}, {id = "fair", when = "dice >= risk"}, {id = "poor"}]
"""


def test_a_sheets_roll_is_graded_against_the_difficulty_that_was_typed(playing):
    table = playing(DARE)
    mira = table.hero("Mira")
    said = [checks.roll_check(table.campaign, mira.id, table.game, "Wits", risk, "6 5").text for risk in (None, 10, 13)]
    assert said == ["Mira, Wits: 12 · Triumph", "Mira, Wits: 12 · Fair", "Mira, Wits: 12 · Poor"]


def test_a_target_alone_judges_a_roll_whose_results_have_no_difficulty(playing):
    table = playing(DARE.replace(">= risk", ">= 8"))
    line = checks.roll_check(table.campaign, table.hero("Mira").id, table.game, "Wits", 13, "6 5")
    assert line.text == "Mira, Wits: 12, failure"


def test_players_hear_the_true_result_of_a_sheets_roll_under_a_secret_condition(playing):
    table = playing(DARE)
    mira = table.hero("Mira")
    conditions.afflict(table.campaign, [mira.id], table.game, "cursed", secret=True)
    line = checks.roll_check(table.campaign, mira.id, table.game, "Wits", None, "6 5")
    assert (line.text, line.told) == ("Mira, Wits: 9 · Fair", "Mira, Wits: 12 · Fair")


def test_real_dice_in_the_search_box_keep_a_condition_secret(playing):
    table = playing(DARE)
    campaign = table.campaign
    conditions.afflict(campaign, [table.hero("Mira").id], table.game, "cursed", secret=True)
    readings(campaign, "mira wits = 6 5")[0].carry_out()
    assert campaign.need(Line, campaign.store.last_line_id()).told == "Mira, Wits: 12 · Fair"
