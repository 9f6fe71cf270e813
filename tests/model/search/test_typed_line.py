import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from storyteller_screen.model.campaign.game_view import combatants
from storyteller_screen.model.campaign.records import Character, Counter, Run, Timer
from storyteller_screen.model.characters import characters, sheet_values
from storyteller_screen.model.encounter import encounter, foes, sightings
from storyteller_screen.model.runs import runs
from storyteller_screen.model.search.typed_line import readings
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.sheets import Item


@pytest.fixture
def table(evening):
    made = evening("untitled", "expanse")
    made.mira = made.hero("Mira", health=10, skills=(Item("Stealth", 7),))
    made.oren = made.hero("Oren", health=10, stamina=2)
    bandit = characters.add(made.campaign, "Bandit", "template", {"untitled": {"health": 9}})
    made.bandits = foes.summon(made.campaign, bandit, 2)
    return made


def says(table, line):
    return [order.says for order in readings(table.campaign, line)]


def do(table, line):
    readings(table.campaign, line)[0].carry_out()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("bandit 2 -7", ["Take 7 Health off Bandit 2"]),
        ("B2−7", ["Take 7 Health off Bandit 2"]),
        ("bandit -2", ["Take 2 Health off Bandit 1", "Take 2 Health off Bandit 2"]),
        ("bandits -2d6+1", ["Take 2d6+1 Health off Bandit 1 and Bandit 2"]),
        ("oren +3 stamina", ["Give Oren 3 Stamina"]),
        ("oren stamina - 3", ["Take 3 Stamina off Oren"]),
        ("oren shaken", ["Make Oren Shaken"]),
        ("shaken oren 2 rounds", ["Make Oren Shaken for 2 rounds"]),
        ("shaken bandit 2 2r", ["Make Bandit 2 Shaken for 2 rounds"]),
        ("mi, or shak for 10m", ["Make Mira and Oren Shaken for 10 minutes"]),
        ("party free-falling scene", ["Make Mira and Oren Free-falling for this scene"]),
        ("mira stealth vs 15", ["Roll Stealth for Mira against 15"]),
        ("oren stealth", ["Roll Stealth for Oren"]),
        ("party stealth", ["Roll Stealth for Mira and Oren, in secret"]),
        ("3 bandits", ["Add 3 × Bandit to the encounter"]),
        ("+1h 30m", ["Let 1 hour 30 minutes pass"]),
        ("timer torch 2 1h", ["Set a timer: Torch 2, 1 hour"]),
        ("timer patrol every 30m", ["Set a timer: Patrol, every 30 minutes"]),
        ("timer 30 min tide turns", ["Set a timer: Tide turns, 30 minutes"]),
        ("timer 1h 30m torch", ["Set a timer: Torch, 1 hour 30 minutes"]),
        ("timer bless 10 rounds", ["Set a timer: Bless, 1 minute"]),
        ("advance oren", ["Start Advance a skill for Oren"]),
        ("recovering oren", ["Start Recovering for Oren"]),
        ("attack bandit 2", ["Start Attack against Bandit 2"] * 2),  # in each game
        ("mira att b2", ["Start Attack for Mira against Bandit 2"]),
        ("mira attack mira", []),
        ("mira advance oren", []),
        ("note Oren -7 was a LIE", ["Write in the journal: Oren -7 was a LIE"]),
        ("1d20+5 vs 15 Stealth", ["Roll 1d20 + 5 vs 15 (Stealth)"]),
        ("2d6+1 = 3 4", ["Record 2d6 + 1: 8"]),
        ("1d20+5 = 14", ["Record 1d20 + 5: 19", "Roll 1d20 + 5 = 14"]),
        ("3d6 >= 11", ["Roll 3d6 vs 11"]),
    ],
)
def test_a_line_says_what_it_will_do(table, line, expected):
    assert says(table, line) == expected


def test_of_the_party_only_those_who_need_a_procedure_get_it(evening):
    table = evening("expanse")
    ada, _, cy = map(table.hero, ("Ada", "Bo", "Cy"))
    assert says(table, "party recovering") == [
        "Nobody in the party needs Recovering. For anyone else, type their name."
    ]
    table.afflict(ada, "injured")
    table.afflict(cy, "wounded")
    for line in ("party recovering", "recovering heroes"):
        patients = runs.view_of(table.campaign, readings(table.campaign, line)[0].carry_out().id).setup.rollers
        assert [(each.who.name, each.ailment) for each in patients] == [("Ada", "Injured"), ("Cy", "Wounded")]
    assert says(table, "ada, bo, cy recovering") == ["Start Recovering for Ada, Bo and Cy"]


def test_the_first_who_is_named_for_a_ritual_leads_it_and_the_rest_help(evening):
    table = evening("multiverse")
    ada, bo, cy = map(table.hero, ("Ada", "Bo", "Cy"))
    for line, people in {"party ritual": [ada, bo, cy], "cy and ada ritual": [cy, ada], "bo ritual": [bo]}.items():
        rite = runs.view_of(table.campaign, readings(table.campaign, line)[0].carry_out().id).setup
        assert [each.who for each in (rite.leader, *rite.helpers)] == people


@pytest.mark.parametrize(
    "line", ["3 goblins", "shaken", "oren", "bandit 3 -7", "2 -7", "oren -shaken", "oren -1 arrows", "+10", "dazed", ""]
)
def test_a_line_that_names_nothing_to_do_is_no_order(table, line):
    assert says(table, line) == []


@pytest.mark.parametrize("line", ["2d6q3", "2d6 = 7 1", "2d6 = 7", "2d6 =", "mira stealth = 9 9", "mira stealth ="])
def test_faulty_dice_cannot_be_carried_out(table, line):
    assert not readings(table.campaign, line)[0].possible


def test_a_whole_name_or_number_is_never_taken_for_the_start_of_another(table):
    table.hero("Miranda")
    table.foe("Bandit 12")
    assert says(table, "mira -1") == ["Take 1 Health off Mira"]
    assert says(table, "bandit 1 -1") == ["Take 1 Health off Bandit 1"]
    assert says(table, "bandits -1") == ["Take 1 Health off Bandit 1 and Bandit 2"]


def test_a_condition_of_two_games_has_two_readings_with_the_one_being_played_first(table):
    assert [order.rulebook for order in readings(table.campaign, "mira prone")] == ["untitled", "expanse"]


def test_damage_to_several_is_one_undo_step(table):
    do(table, "bandits -7")
    assert [table.sheet(each.who).number("health") for each in table.bandits] == [2, 2]
    table.campaign.undo()
    assert [table.sheet(each.who).number("health") for each in table.bandits] == [9, 9]


def test_a_condition_is_applied_runs_out_and_can_be_ended(table):
    do(table, "mira prone 10m")
    do(table, "oren shaken")
    do(table, "+9m")
    assert table.sheet(table.mira).has("prone")
    do(table, "+1m")
    assert not table.sheet(table.mira).has("prone")
    assert says(table, "party -sha") == ["End Shaken on Oren"]
    do(table, "party -sha")
    assert not table.sheet(table.oren).has("shaken")


def test_a_party_check_and_a_note_stay_secret(table):
    before = len(table.lines())
    do(table, "party stealth")
    do(table, "note the duke lies")
    assert [line.public for line in table.lines()[before:]] == [False] * 3


def test_real_dice_are_recorded(table):
    do(table, "2d6+1 = 3 4")
    do(table, "oren stealth = 4")
    assert table.journal()[-2:] == ["2d6 + 1: 8", "Oren, Stealth: 4"]


def test_foes_and_timers_are_added(table):
    do(table, "2 bandits")
    do(table, "timer torch 1h")
    names = [table.campaign.need(Character, each.id).name for each in table.campaign.encounter.combatants]
    assert names == ["Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4"]
    assert [(timer.name, timer.length) for timer in table.campaign.all(Timer)] == [("Torch", 3600)]


_WORDS = [
    "mira",
    "b",
    "bandits",
    "party",
    ",",
    "2",
    "-7",
    "+",
    "-",
    "2d6",
    "d0",
    "=",
    "prone",
    "st",
    "10m",
    "timer",
    "٣",
]


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(_WORDS) | st.text(max_size=3), max_size=5))
def test_reading_changes_nothing_and_any_order_is_done_or_refused(table, words):
    before = table.campaign.store.next_undo()
    orders = readings(table.campaign, " ".join(words))
    assert table.campaign.store.next_undo() == before
    for order in orders[:1]:
        try:
            order.carry_out and order.carry_out()
        except Refusal:
            assert table.campaign.store.next_undo() == before


def started(table, line):
    do(table, line)
    return runs.view_of(table.campaign, table.campaign.all(Run)[-1].id).setup


@pytest.mark.parametrize(
    ("line", "attacker", "target"),
    [
        ("attack bandit 2", "Mira", "Bandit 2"),
        ("attack oren", "Oren", "Bandit 1"),
        ("oren attack bandit 2", "Oren", "Bandit 2"),
        ("bandit 1 attack", "Bandit 1", "Mira"),
        ("bandit 2 attack oren", "Bandit 2", "Oren"),
    ],
)
def test_names_around_a_procedure_fill_its_sides(table, line, attacker, target):
    setup = started(table, line)
    assert (setup.attacker.who.name, setup.target.who.name) == (attacker, target)


def test_on_a_foes_turn_a_lone_hero_is_the_target(table):
    encounter.next_turn(table.campaign)
    acting = table.campaign.encounter.turn
    setup = started(table, "attack oren")
    assert (setup.attacker.who.id, setup.attacker.who.foe, setup.target.who.name) == (acting, True, "Oren")


def test_a_lone_name_is_the_patient_and_not_the_physician(table):
    assert started(table, "recovering oren").lead.who.name == "Oren"


def test_a_procedure_for_the_party_opens_with_only_those_named(table):
    assert readings(table.campaign, "rest oren")[0].details == ("Resting: Oren",)


def test_a_counter_changes_for_those_who_have_it(table):
    oren = next(each.id for each in table.campaign.all(Character) if each.name == "Oren")
    sheet_values.set_counters(table.campaign, oren, [Counter("Arrows", 12, 20)])
    assert says(table, "party -1 arrows") == ["Take 1 Arrows off Oren"]
    do(table, "oren -1 arrows")
    assert table.campaign.need(Character, oren).counters[0].value == 11
    do(table, "oren arr +30")
    assert table.campaign.need(Character, oren).counters[0].value == 20


def test_a_timer_in_the_box_takes_dice_and_may_be_public(table):
    do(table, "timer patrol every 30m 1d6 public")
    (timer,) = table.campaign.all(Timer)
    assert (timer.name, timer.length, timer.repeats, timer.dice, timer.public) == ("Patrol", 1800, True, "1d6", True)


def test_copies_of_a_hidden_kept_foe_arrive_hidden(evening):
    campaign = evening("untitled").campaign
    sightings.set_hidden(campaign, characters.add(campaign, "Assassin", "template").id, True)
    readings(campaign, "2 assassins")[0].carry_out()
    assert [(foe.name, foe.hidden) for foe in combatants(campaign)] == [("Assassin 1", True), ("Assassin 2", True)]
