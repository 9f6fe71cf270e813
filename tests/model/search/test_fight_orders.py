import pytest

from storyteller_screen.model import removal
from storyteller_screen.model.campaign.records import Run
from storyteller_screen.model.encounter import encounter
from storyteller_screen.model.runs import attacks
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.model.search.typed_line import readings
from storyteller_screen.rules.errors import Refusal
from tests.model.skirmish import Skirmish


def first_asked(campaign, run):
    return attacks.asked(campaign, RunView(campaign, run)).rolls[0]


@pytest.fixture
def fight(evening):
    made = Skirmish(evening("untitled"))
    encounter.join(made.campaign, [made.table.foe(name).id for name in ("Wolf", "Unit 17")])
    return made


def totals(fight):
    return [(line.throw.roll.who.name, line.throw.total) for line in fight.table.lines(kind="roll") if line.throw.typed]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("mira attacks bandit 1 17", ["Mira attacks Bandit 1 with Sword: 17"]),
        ("mira attack b1 17 9", ["Mira attacks Bandit 1 with Sword: 17 and 9"]),
        ("oren attacks wolf 17", ["Oren attacks Wolf with Sword: 17"]),
        ("oren attacks unit 17", ["Oren attacks Unit 17 with Sword"]),
        ("oren attacks unit 17 17", ["Oren attacks Unit 17 with Sword: 17"]),
        ("attacks bandit 2 with dag 5", ["Mira attacks Bandit 2 with Dagger: 5"]),
        ("mira attacks bandit 2 5 with dagger", ["Mira attacks Bandit 2 with Dagger: 5"]),
        ("mira attacks wolf with axe", ["Mira can attack with Sword or Dagger."]),
        ("mira attacks wolf 22", ["A total of 22 cannot be: this roll comes to 7 to 21."]),
        ("mira attacks wolf 9 9 9", ["Type the attack’s total, and then the damage."]),
        ("mira attack bandit 1", ["Start Attack for Mira against Bandit 1"]),
        ("bandit 1 -2d8", ["Take 2d8 Health off Bandit 1"]),
        ("bandit 2 fled", ["Mark Bandit 2 fled"]),
        ("bandits are dead", ["Mark Bandit 1, Bandit 2 and Bandit 3 dead"]),
        ("oren up", ["Bring Oren back into the fight"]),
    ],
)
def test_a_line_says_what_it_will_do(fight, line, expected):
    assert [order.says for order in readings(fight.campaign, line)] == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("oren grapples bandit 2", ("grapple", "Oren", "Bandit 2")),
        ("grapple bandit 2", ("grapple", "Mira", "Bandit 2")),
        ("wolf intimidation oren", ("intimidation", "Wolf", "Oren")),
    ],
)
def test_a_contest_is_started_by_its_skill(fight, line, expected):
    setup = RunView(fight.campaign, readings(fight.campaign, line)[0].carry_out()).setup
    assert (setup.contest, setup.rollers[0].who.name, setup.resisters[0].who.name) == expected


def test_the_total_is_read_back(fight):
    assert readings(fight.campaign, "mira attacks bandit 1 17")[0].details[0] == "17 is 12 on 2d8."


def test_two_totals_finish_the_attack_in_one_undo_step(fight):
    assert fight.say("mira attacks bandit 1 21 12").text == "Mira hits Bandit 1 for 12"
    assert (fight.health(fight.one), fight.campaign.all(Run)) == ([8], ())
    fight.campaign.undo()
    assert (fight.health(fight.one), fight.campaign.all(Run)) == ([20], ())


def test_a_hero_who_hits_is_then_asked_for_the_damage(fight):
    fight.say("mira attacks bandit 1 21")
    assert first_asked(fight.campaign, attacks.waiting(fight.campaign)).who == fight.mira


def test_a_total_is_the_attackers_even_if_they_are_usually_rolled_for(fight):
    fight.say("bandit 1 attacks wolf 21")
    fight.say("bandit 1 attacks oren 20 12")
    assert totals(fight) == [("Bandit 1", 21), ("Bandit 1", 20), ("Bandit 1", 12)]
    assert (fight.health(fight.oren), fight.campaign.all(Run)) == ([18], ())
    assert [fight.table.character(each).own_dice for each in (fight.one, fight.oren)] == ["", ""]


def test_outside_an_encounter_what_is_left_is_asked_in_a_wizard(fight):
    removal.end_encounter(fight.campaign)
    fight.say("mira attacks bandit 1 21")
    assert [run.quick for run in fight.campaign.all(Run)] == [False]


@pytest.mark.parametrize("game", ["d20", "expanse", "multiverse", "true20"])
def test_every_game_takes_a_called_total(evening, game):
    table = evening(game)
    encounter.join(table.campaign, [table.hero("Mira").id, table.foe("Wolf").id])
    readings(table.campaign, "mira attacks wolf 4")[0].carry_out()
    assert table.lines(kind="roll")[0].throw.total == 4


@pytest.mark.parametrize("game", ["multiverse", "true20"])
def test_a_game_with_no_roll_for_damage_takes_no_second_total(evening, game):
    table = evening(game)
    encounter.join(table.campaign, [table.hero("Mira").id, table.foe("Wolf").id])
    assert [order.says for order in readings(table.campaign, "mira attacks wolf 17 4")] == [
        "Type the attack’s total alone."
    ]


@pytest.mark.parametrize(("damage", "typed"), [(4, [17, 4]), (99, [17])])
def test_the_damage_waits_out_a_question_unless_it_cannot_be(evening, damage, typed):
    table = evening("expanse")
    encounter.join(table.campaign, [table.hero("Mira").id, table.foe("Wolf").id])
    readings(table.campaign, f"mira attacks wolf 17 {damage}")[0].carry_out()
    waiting = attacks.decide(table.campaign, attacks.waiting(table.campaign))
    assert [line.throw.total for line in table.lines(kind="roll")] == typed
    assert (waiting is None) == (damage == 4)


def test_the_game_being_played_comes_before_another_games_check(evening):
    table = evening("untitled", "true20")
    oren = table.hero("Oren")
    with table.campaign.change("a second sheet"):
        table.campaign.put(table.character(oren), sheets={"untitled": {}, "true20": {"level": 3}})
    found = [(each.kind, each.rulebook) for each in readings(table.campaign, "oren attack")]
    assert found[0] == ("procedure", "untitled")
    assert ("check", "true20") in found


@pytest.mark.parametrize("own_dice", ["totals", "rolled"])
@pytest.mark.parametrize("space", [False, True])
def test_damage_that_cannot_be_is_said_and_asked_for_again_whoever_usually_rolls(evening, own_dice, space):
    table = evening("expanse")
    campaign, mira = table.campaign, table.hero("Mira")
    with campaign.change("their own dice"):
        campaign.put(table.character(mira), own_dice=own_dice)
    encounter.join(campaign, [mira.id, table.foe("Wolf").id])
    readings(campaign, "mira attacks wolf 17 99")[0].carry_out()
    waiting = attacks.decide(campaign, attacks.waiting(campaign))
    waiting = attacks.roll_for_others(campaign, waiting) if space else waiting
    assert table.lines()[-1].alert and table.journal()[-1].startswith("The damage of 99 was not used.")
    assert first_asked(campaign, waiting).who == mira
    assert attacks.go_on(campaign, waiting, "3") is None
    assert [line.throw.total for line in table.lines(kind="roll")] == [17, 3]


def test_damage_that_cannot_be_is_refused_where_nothing_comes_between(fight):
    with pytest.raises(Refusal, match="30"):
        fight.say("mira attacks bandit 1 21 30")
    assert (totals(fight), fight.campaign.all(Run)) == ([], ())


@pytest.mark.parametrize(("game", "skill"), [("d20", "Perception"), ("untitled", "Stealth"), ("true20", "Craft")])
def test_a_skill_that_only_the_book_names_is_rolled_untrained(evening, game, skill):
    table = evening(game)
    table.hero("Mira")
    table.hero("Oren")
    check = next(each for each in readings(table.campaign, f"party {skill.lower()} vs 10") if each.kind == "check")
    assert [each.partition(":")[0] for each in check.details] == ["Mira", "Oren"]


def test_a_party_of_one_still_checks_in_secret(evening):
    table = evening("d20")
    table.hero("Mira")
    for line, public in (("party perception", False), ("mira perception", True)):
        next(each for each in readings(table.campaign, line) if each.kind == "check").carry_out()
        assert table.lines()[-1].public == public
