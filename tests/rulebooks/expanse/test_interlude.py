import pytest

from storyteller_screen.model.campaign.records import Run
from storyteller_screen.model.characters import sheet_values
from storyteller_screen.model.encounter import encounter
from storyteller_screen.model.recap import editing
from storyteller_screen.model.recap.evenings import evenings
from storyteller_screen.model.runs import last_answer, runs
from storyteller_screen.model.time import scenes
from storyteller_screen.rulebooks.expanse.sheet import ACTIVITIES
from storyteller_screen.rules.prompts import AskRoll
from storyteller_screen.rules.sheets import Item
from storyteller_screen.rules.time.game_time import DAY, HOUR
from tests.evening import Playing
from tests.released.opening import READINGS, opened

MEDIC = {"focuses": (Item("Medicine"),)}


def plan(table, who, *activities, **typed):
    """Each activity is an id, or an id and its hours."""
    pairs = [each if isinstance(each, tuple) else (each, None) for each in activities]
    return table.start("expanse.interlude", plans=[{"who": who, "activity": a, "hours": h} for a, h in pairs], **typed)


def finish(run, faces="6 6 6"):
    while not run.now.over:
        prompt = run.now.prompt
        run.answer(" ".join(faces for _ in prompt.rolls) if isinstance(prompt, AskRoll) else "")
    return run


def hours(run):
    return [booked for _, booked in sorted(run.now.setup.booked(run.now.house).items())]


@pytest.mark.parametrize(
    ("activities", "fortune"),
    [
        (["other"], 8),
        ([("training", 7)], 8),
        ([("training", 8)], 13),
        ([("training", 15), "working"], 13),
        (["training"], 2 * 13),
        (["recovering"], 6 * 13),
    ],
)
def test_fortune_is_the_greater_of_the_two_amounts(table, ada, activities, fortune):
    plan(table, ada, *activities, days=2).answer("", "")
    assert table.sheet(ada).number("fortune") == fortune


def test_fortune_stops_at_its_maximum(table):
    bo = table.hero("Bo", max_fortune=20, fortune=18)
    plan(table, bo, "other").answer("", "")
    assert table.sheet(bo).number("fortune") == 20


def test_merged_interludes_pay_as_one(table, ada):
    seen = []
    for activity in ("other", ("training", 4), ("training", 4)):
        plan(table, ada, activity).answer("", "open")
        seen.append(table.sheet(ada).number("fortune"))
    assert seen == [8, 8, 13]


@pytest.mark.parametrize("between", ["ending", "fight", "scene"])
def test_an_encounter_parts_two_interludes(table, ada, between):
    plan(table, ada, "other").answer("", "closed" if between == "ending" else "open")
    if between == "fight":
        encounter.join(table.campaign, [ada.id])
        encounter.next_turn(table.campaign)
    elif between == "scene":
        scenes.start_scene(table.campaign)
    plan(table, ada, "other").answer("", "")
    assert table.sheet(ada).number("fortune") == 16


def test_four_heroes_recovering_for_five_days_take_five_days_and_regain_fortune_once(table):
    heroes = [table.hero(name, max_fortune=999, fortune=0) for name in "ABCD"]
    for hero in heroes:
        table.afflict(hero, "injured")
    interlude = table.start("expanse.interlude", days=5).answer()
    interlude.answer("1 1 1 " * 4, "6 6 5 " * 4, "")
    assert table.world.now == 8 * HOUR + 5 * DAY
    assert [(table.sheet(h).conditions, table.sheet(h).number("fortune")) for h in heroes] == [((), 15 * 11)] * 4


@pytest.mark.parametrize(("day", "budget"), [("8", 19), ("12", 27), ("4", 11)])
def test_hours_beyond_the_budget_are_refused(table, ada, day, budget):
    table.house_rule("working-hours", day)
    assert plan(table, ada, ("making", budget), days=2, hours=3).now.prompt
    assert "1 too many" in plan(table, ada, ("making", budget), ("working", 1), days=2, hours=3).now.blocked


def test_all_activities_get_their_share_of_the_hours(table, ada):
    shared = ["advancement", "maintenance", "making", "relating", "reputation", "researching", "training", "working"]
    assert hours(plan(table, ada, ("upkeep", 6), *shared)) == [6, 7, 7, 6, 6, 6, 6, 6, 6]


def test_upkeep_takes_no_hours_unless_they_are_typed(table, ada):
    assert hours(plan(table, ada, "upkeep", "training")) == [0, 56]


def test_recovering_shuts_out_the_rest_unless_the_storyteller_allows_it(table, ada):
    assert "Healed early, beside Days" in plan(table, ada, ("recovering", 48), "making").now.blocked
    run = plan(table, ada, ("recovering", 48), "training", healed_early=True).answer("", "open")
    assert hours(run) == [48, 5 * 8]
    assert "cannot both" in plan(table, ada, "working").now.blocked


def test_back_takes_away_what_the_activities_did(table, ada):
    run = plan(table, ada, "training").answer()
    assert table.sheet(ada).items("training")
    last_answer.take_back(table.campaign, run.id)
    assert not table.sheet(ada).items("training")


def test_a_reversal_outlasts_its_own_interlude_but_not_the_next(table, ada):
    plan(table, ada, "other").answer()
    table.start("expanse.working", approach="risky").answer("", "4 4 4", "open")
    plan(table, ada, "other").answer("", "closed")
    assert table.sheet(ada).number("current_income") == 3
    plan(table, ada, "other").answer()
    assert table.sheet(ada).number("current_income") == 4


def test_upkeep_and_work_come_once_and_work_restores_only_earlier_losses(table, ada):
    table.start("expanse.upkeep", classes=1).answer()
    run = plan(table, ada, "other").answer()
    table.start("expanse.upkeep", classes=2).answer()
    table.start("expanse.working", hours=8, restores=3).answer()
    assert table.sheet(ada).number("current_income") == 2
    assert "already paid" in table.start("expanse.upkeep", classes=1).now.blocked
    table.campaign.undo()
    assert "already worked" in table.start("expanse.working", approach="risky").now.blocked
    assert [each.id for each in table.campaign.all(Run) if not runs.view_of(table.campaign, each.id).over] == [run.id]


def test_eight_activities_take_one_tab_and_twelve_entries_at_most(table):
    """Every test of the work fails, so that each project takes all the rolls that it has."""
    ines, kofi, sana, tomas = (table.hero(name, income=4, depletion=1) for name in ("Ines", "Kofi", "Sana", "Tomas"))
    table.afflict(ines, "wounded")
    plans = [
        {"who": ines},
        {"who": kofi, "activity": "making", "job": "fix", "subject": "the airlock", "cost": 16, "hours": 30},
        {"who": kofi, "activity": "upkeep"},
        {"who": kofi, "activity": "maintenance"},
        {"who": sana, "activity": "researching", "subject": "the signal"},
        {"who": tomas, "activity": "training", "subject": "Piloting", "hours": 30},
        {"who": tomas, "activity": "working", "hours": 8},
        {"who": tomas, "activity": "relating"},
    ]
    run, entries = table.start("expanse.interlude", days=5, plans=plans).answer(), 0
    assert [roll.title for roll in run.now.prompt.rolls] == ["Stamina", "Income", "Research"]
    while not run.now.over:
        rolls = run.now.prompt.rolls if isinstance(run.now.prompt, AskRoll) else ()
        run.answer(" ".join("1 2 3" for _ in rolls))
        entries += 1
    assert entries <= 12
    assert (len(table.campaign.all(Run)), table.world.now) == (1, 8 * HOUR + 5 * DAY)
    assert [row.cells[2:] for row in run.now.board.pieces[0].rows] == [
        ("120 of 120 h", "0 of 15"),
        ("30 of 30 h", "0 of 5"),
        ("–", "Income stays 3"),
        ("10 h", "Maintained"),
        ("40 of 40 h", "0 of 10"),
        ("30 h", "30 of 100 hours"),
        ("8 h", "Steady pay"),
        ("2 h", "Time well spent"),
    ]


@pytest.mark.parametrize("activity", sorted(ACTIVITIES))
def test_every_activity_is_played_inside_its_interlude(table, activity):
    bo = table.hero("Bo", memberships=(Item("Navy", 1, "awarded"),))
    table.afflict(bo, "injured")
    run = finish(plan(table, bo, activity, days=2))
    assert run.now.state.results["0"].text
    assert (len(table.campaign.all(Run)), table.world.now) == (1, 8 * HOUR + 2 * DAY)


@pytest.mark.parametrize("ending", [None, "open"])
def test_an_activity_started_in_an_open_interlude_has_its_exclusions_and_its_clock(table, ada, ending):
    run = plan(table, ada, "recovering", days=1).answer()
    if ending:
        run.answer(ending)
    before = table.world.now
    joined = table.start("expanse.training", hours=100)
    assert (joined.now.procedure.id, joined.id == run.id) == ("expanse.interlude", not ending)
    assert ("cannot both" in joined.now.blocked, table.world.now) == (True, before)


def test_recovering_started_by_hand_leaves_fortune_to_the_interlude(table, ada):
    bo = table.hero("Bo")
    table.afflict(ada, "injured")
    run = plan(table, bo, "other", days=2).answer()
    table.start("expanse.recovering").answer("", "6 6 6")
    assert (table.sheet(ada).conditions, table.sheet(ada).number("fortune")) == ((), 0)
    run.answer()
    assert (table.sheet(ada).number("fortune"), table.world.now) == (6 * 13, 8 * HOUR + 2 * DAY)


def test_a_later_activity_takes_no_hours_from_an_earlier_one(table, ada):
    run = plan(table, ada, "training", days=2).answer()
    assert "no hours left" in table.start("expanse.working").now.blocked
    assert hours(run) == [16, 0]


@pytest.mark.parametrize("answers", [[], ["5 5 4"]])
def test_a_tab_that_was_opened_earlier_cannot_escape_the_interlude(table, ada, answers):
    earlier = table.start("expanse.researching")
    for each in answers:
        earlier.answer(each)
    run = plan(table, ada, "other").answer()
    assert "interlude has begun" in earlier.now.blocked
    assert runs.again(table.campaign, earlier.id).id == run.id
    assert run.now.setup.plans[1].details.progress == 4 * len(answers)


@pytest.mark.parametrize("faces", ["6 6 6", "1 1 2"])
def test_a_favored_activity_counts_its_planned_hours_whatever_the_dice_do(table, faces):
    bo = table.hero("Bo", level=3, max_fortune=999, fortune=0, favored="researching")
    finish(table.start("expanse.interlude"), faces)
    assert table.sheet(bo).number("fortune") == 7 * 13


def test_heroes_share_a_project_inside_an_interlude(table):
    team = [{"who": table.hero("Ada", intelligence=1)}, {"who": table.hero("Bo", intelligence=3)}]
    plan(table, team[0]["who"], "other", days=1).answer()
    run = table.start("expanse.researching", rollers=team).answer()
    assert [roll.bonus for roll in run.now.prompt.rolls] == [1, 3]
    assert run.answer("6 6 6 6 6 4").now.state.results["1"].text == "Complete"


def test_help_needs_a_project_to_join(table, ada):
    plans = [{"who": ada, "activity": "making", "helps": table.hero("Bo")}]
    assert "can only help" in table.start("expanse.interlude", plans=plans).now.blocked


def test_a_purchase_reads_the_income_that_the_interlude_has_left(table):
    bo = table.hero("Bo", income=4, reversal=True)
    plans = [{"who": bo, "activity": "making", "cost": 16}, {"who": bo, "activity": "upkeep", "classes": 2}]
    assert table.start("expanse.interlude", plans=plans).answer().now.prompt.rolls[0].bonus == 2


def test_the_dead_take_no_part(table, ada):
    bo = table.hero("Bo", dead=True)
    assert [each.who for each in table.start("expanse.interlude").now.setup.plans] == [ada]
    assert "is dead" in plan(table, bo, "other").now.blocked


@pytest.mark.parametrize(("condition", "left"), [("helpless", ()), ("unconscious", ()), ("dying", ("dying",))])
def test_the_bedridden_can_only_recover_which_brings_them_round(table, ada, condition, left):
    table.afflict(ada, condition)
    assert "can only be Recovering" in plan(table, ada, "training").now.blocked
    finish(table.start("expanse.interlude"))
    assert table.sheet(ada).conditions == left


@pytest.mark.parametrize(("named", "physicians"), [(False, ["Cy"]), (True, [])])
def test_someone_who_is_recovering_treats_nobody(table, ada, named, physicians):
    bo = table.hero("Bo", intelligence=4, **MEDIC)
    table.hero("Cy", **MEDIC)
    table.afflict(ada, "injured")
    plans = [{"who": ada} | ({"physician": bo} if named else {}), {"who": bo, "activity": "recovering"}]
    rolls = table.start("expanse.interlude", plans=plans).answer().now.prompt.rolls
    assert [roll.who.name for roll in rolls] == ["Ada", *physicians]


def test_the_planner_shows_no_more_fortune_than_is_missing(table):
    for name, fortune in (("Ada", 0), ("Bo", 18), ("Cy", 20)):
        table.hero(name, max_fortune=20, fortune=fortune)
    row = table.start("expanse.interlude").now.board.pieces[1].rows[-1]
    assert row.cells == ("Fortune", "+6", "+2, to full", "Full")


def test_the_next_interlude_opens_on_unfinished_work(table):
    ada, bo = table.hero("Ada", favored="relating"), table.hero("Bo")
    table.start("expanse.making", who=ada, subject="Drone", materials=True, hours=6).answer("6 6 2")
    table.start("expanse.training", who=bo, subject="Piloting").answer()
    rows = table.start("expanse.interlude").now.board.pieces[0].rows
    assert [row.cells[1] for row in rows] == ["Making or fixing: Drone", "Training: Piloting"]


def test_an_interlude_declared_in_format_1_is_finished_in_its_tabs_and_closed(tmp_path):
    (reading,) = [r for r in READINGS if (r["procedure"], r.get("stage")) == ("expanse.interlude", "between steps")]
    with opened("file", tmp_path) as campaign:
        run = Playing(campaign, reading["run"])
        world, heroes = run.now.world, [each.who for each in run.now.setup.plans]
        for who in heroes:
            sheet_values.set_value(campaign, who.id, "expanse", "max_fortune", 999)
            sheet_values.set_value(campaign, who.id, "expanse", "fortune", 0)
        before = world.now
        for each in campaign.all(Run):
            if each.procedure.startswith("expanse.") and not each.timed:
                finish(Playing(campaign, each.id))
        finish(run)
        world = run.now.world
        # All are level 5. Tamsin's favored research has 3 days of 10 hours, which make 3 full blocks.
        assert [world.sheet(who).number("fortune") for who in heroes] == [10, 10, 3 * 15, 10]
        assert (world.now - before, world.sheet(heroes[0]).item("training", "The east wall").value) == (3 * DAY, 30)


@pytest.mark.parametrize(
    ("faces", "healing"), [("6 6 6", "Bo is no longer Wounded"), ("6 6 4", "Bo is still recovering")]
)
def test_the_recap_tells_what_everyone_did_in_order(table, faces, healing):
    ada, bo, cy = (table.hero(name, income=4) for name in ("Ada", "Bo", "Cy"))
    table.afflict(bo, "wounded")
    plans = [
        {"who": ada, "activity": "relating", "subject": "Sela"},
        {"who": ada, "activity": "training", "subject": "Piloting"},
        {"who": ada, "activity": "upkeep"},
        {"who": ada, "activity": "maintenance", "subject": "the ship", "needed": 30},
        {"who": bo, "activity": "recovering"},
        {"who": cy, "activity": "making", "subject": "a drone"},
    ]
    finish(table.start("expanse.interlude", days=3, plans=plans), faces)
    story = editing.recap_of(table.campaign, next(evenings(table.campaign)))
    assert story.removesuffix(".").split("\n\n")[1].split(". ") == [
        "Bo is Wounded",
        "An interlude of 3 days begins",
        "Ada spends 8 hours with Sela",
        "Ada trains in Piloting",
        "Ada keeps up the Middle lifestyle",
        "Ada works on the ship for 8 hours, and has more to do",
        healing,
        "Cy makes a drone",
    ]


def test_the_recap_spans_the_whole_interlude_and_tells_nothing_twice(table):
    ada, bo = table.hero("Ada"), table.hero("Bo")
    table.afflict(bo, "injured")
    findings = [{"threshold": 5}, {"threshold": 12}]
    plans = [{"who": ada, "activity": "researching", "findings": findings}, {"who": bo, "activity": "recovering"}]
    finish(table.start("expanse.interlude", days=14, plans=plans))
    story = editing.recap_of(table.campaign, next(evenings(table.campaign)))
    assert story.startswith("# Day 1 to Day 15\n") and story.count("makes a discovery") == 1


@pytest.mark.parametrize("order", [1, -1])
def test_work_after_healing_is_rolled_and_reckoned_without_the_wound(table, order):
    bo = table.hero("Bo")
    table.afflict(bo, "wounded")
    plans = [{"who": bo, "activity": "recovering", "hours": 72}, {"who": bo, "activity": "reputation", "tested": True}]
    run = table.start("expanse.interlude", plans=plans[::order], healed_early=True).answer("")
    for _ in range(3):
        inner = run.now.procedure.inner(run.now.setup, run.now.state, run.now.house)
        assert [each.label for each in inner] == ["Bo, Recovering"]
        run.answer("6 6 5")
    (roll,) = run.now.prompt.rolls
    assert (roll.title, roll.chance()) == ("Expression", 0.5)  # 11 or more on a bare 3d6


@pytest.mark.parametrize(("typed", "rolls"), [({}, False), ({"condition": "injured"}, True)])
def test_someone_unhurt_rolls_to_recover_only_from_a_condition_that_is_chosen(table, ada, typed, rolls):
    run = table.start("expanse.interlude", plans=[{"who": ada, "activity": "recovering", **typed}]).answer("")
    assert isinstance(run.now.prompt, AskRoll) == rolls
