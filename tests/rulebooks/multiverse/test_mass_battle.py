from fractions import Fraction

import pytest

from storyteller_screen.model.runs import runs, setups
from tests.evening import chances

BATTLE = "multiverse.mass-battle"
FOUR = [{"role": role} for role in ("tactician", "commander", "warrior", "support")]


@pytest.fixture
def table(evening):
    return evening("multiverse")


def test_roles_come_from_the_best_trait_and_pick_the_track(table):
    for name, trait in (("Mira", "agility"), ("Oren", "charm"), ("Tamsin", "brains"), ("Brannoc", "fight")):
        table.hero(name, **{trait: "1d20+3"})
    run = table.start(BATTLE)
    assert [leader.role for leader in run.now.setup.leaders] == ["support", "commander", "tactician", "warrior"]
    assert (run.now.board.status, run.now.prompt.rolls[0].title) == ("Deployment", "Agility")
    run.answer("9 9 9 8")
    assert (run.now.state.filled, run.now.board.status) == ((2, 1, 0), "Engagement")


def test_the_odds_of_one_hero_on_one_track():
    # Two rolls at 9 in 20 for two successes, then a crisis at 6 in 20 that adds one or takes one.
    both, one, crisis = Fraction(81, 400), Fraction(198, 400), Fraction(6, 20)
    assert chances(BATTLE, "leaders.role=tactician", "successes=2", "rounds=1")["victory"] == (both + one) * crisis


@pytest.mark.parametrize(("faces", "suggested"), [((12, 12), "victory"), ((12, 1), "mixed"), ((1, 1), "defeat")])
def test_the_tracks_suggest_a_result_and_the_storyteller_declares_it(table, faces, suggested):
    mira = table.hero("Mira")
    run = table.start(BATTLE, tracks=[{"successes": 1}] * 2, objectives=2, rounds=1, crises=[]).answer(*faces)
    assert run.now.prompt.options[0].id == suggested
    assert run.answer("defeat", "The city is occupied").outcome == "defeat"
    assert "Aftermath: The city is occupied" in table.journal()
    assert table.sheet(mira).number("tokens") == (1 in faces)


@pytest.mark.parametrize(("face", "filled"), [(14, (2, 0, 0)), (13, (0, 0, 0))])
def test_a_sudden_crisis_wins_or_loses_a_success(table, face, filled):
    run = (
        table.start(BATTLE, leaders=FOUR)
        .answer("12 1 1")
        .take("crisis")
        .answer("A traitor opens the gate", "spirit", 14, face)
    )
    assert (run.now.state.filled, run.now.board.status) == (filled, "Deployment")
    assert "traitor" not in "".join(line.text for line in table.lines() if line.public)


def test_crises_and_tracks_can_be_added_in_mid_battle(table):
    draft = {"leaders": [{}], "tracks": [{}], "rounds": 1, "crises": []}
    run = table.start(BATTLE, **draft).answer(12, 1)
    setups.edit(table.campaign, run.id, draft | {"tracks": [{}, {}], "crises": [{"trait": "fight", "dc": 5}]})
    assert run.now.board.status == "Crisis"
    assert run.answer(5).now.state.filled == (2, 0)
    assert run.take("fight-on").now.board.status == "Engagement"


@pytest.mark.parametrize(("heroes", "rounds"), [(1, 11), (4, 2), (5, 2), (12, 1)])
def test_a_smaller_party_gets_more_rounds(table, heroes, rounds):
    assert table.start(BATTLE, leaders=[{}] * heroes).now.setup.rounds == rounds


def test_the_clock_moves_once_a_round(table):
    began = table.world.now
    table.start(BATTLE, leaders=FOUR, minutes=10).answer(*["1 1 1", 1] * 2)
    assert table.world.now - began == 2 * 600


def test_a_hero_with_equal_traits_rolls_the_trait_of_the_track(table):
    table.hero("Mira")
    assert table.start(BATTLE).now.setup.leaders[0].role == "tactician"
    assert table.start(BATTLE, leaders=[{"role": "support"}]).now.prompt.rolls[0].title == "Brains"


@pytest.mark.parametrize(
    ("typed", "suggested"), [({}, "victory"), ({"objectives": 2}, "mixed"), ({"objectives": 3}, "defeat")]
)
def test_any_one_objective_is_victory_unless_more_are_asked_for(table, typed, suggested):
    run = table.start(BATTLE, leaders=[{}], tracks=[{"successes": 1}] * 3, rounds=1, crises=[], **typed)
    assert run.answer(12, 1).now.prompt.options[0].id == suggested


def test_a_lost_crisis_does_not_lead_back_to_the_engagement(table):
    run = table.start(BATTLE, leaders=[{}], tracks=[{"successes": 1}], rounds=5).answer(12)
    assert run.now.board.status == "Crisis"
    assert run.answer(1).now.board.status == "Resolution"


def test_heroes_roll_together_up_to_one_whose_track_depends_on_the_others(table):
    run = table.start(BATTLE, leaders=FOUR)
    assert [roll.title for roll in run.now.prompt.rolls] == ["Brains", "Charm", "Fight"]
    (support,) = run.answer("12 11 12").now.prompt.rolls
    assert (run.now.state.filled, support.title) == ((1, 0, 1), "Charm")


def test_one_of_a_group_can_work_on_another_track_which_never_overfills(table):
    run = table.start(BATTLE, leaders=[{}, {"role": "commander"}], tracks=[{}, {"trait": "charm", "successes": 1}])
    runs.take_offer(table.campaign, run.id, next(o for o in run.now.prompt.offers if o.option.id == "track"))
    assert [roll.title for roll in run.answer("Charm").now.prompt.rolls] == ["Charm", "Charm"]
    assert run.answer("20 20").now.state.filled == (0, 1)


@pytest.mark.parametrize(("faces", "filled"), [("1 20 1 20", (1, 0, 0)), ("13 13 13 13", (0, 0, 0))])
def test_all_can_face_a_crisis_for_one_success(table, faces, filled):
    run = table.start(BATTLE, leaders=FOUR).take("crisis").answer("", "", "").take("someone").answer("everyone")
    assert run.answer(faces).now.state.filled == filled
