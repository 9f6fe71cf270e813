from fractions import Fraction

import pytest

from storyteller_screen.model.runs import runs, setups
from storyteller_screen.rules.errors import Refusal
from tests.evening import chances

INVESTIGATION = "multiverse.investigation"
LEDGER = {"text": "The ledger is forged", "first": "brains", "second": "charm"}


@pytest.fixture
def table(evening):
    return evening("multiverse")


def test_the_odds_are_of_finding_every_crucial_clue_by_some_way():
    assert chances(INVESTIGATION)["solved"] == (1 - Fraction(11, 20) ** 3) ** 2


@pytest.mark.parametrize(("more", "flagged"), [({}, True), ({"third": "spirit"}, False), ({"crucial": False}, False)])
def test_a_crucial_clue_with_fewer_than_three_ways_is_flagged(table, more, flagged):
    pieces = table.start(INVESTIGATION, clues=[LEDGER | more]).now.board.pieces
    assert any("Three-clue rule" in getattr(piece, "text", "") for piece in pieces) == flagged


def test_a_clue_is_secret_until_it_is_found(table):
    mira = table.hero("Mira")
    run = table.start(INVESTIGATION, clues=[LEDGER]).answer("", 11)
    assert "ledger" not in repr([each for each in (*table.lines(), *run.now.board.pieces) if each.public])
    assert run.answer("", 12).outcome == "solved"
    assert "Found: The ledger is forged" in [line.text for line in table.lines() if line.public]
    assert table.sheet(mira).number("tokens") == 1


def test_the_best_investigator_rolls_with_every_modifier(table):
    team = [{"who": table.hero("Mira", brains="1d20+3")}, {"who": (oren := table.hero("Oren")), "expertise": 5}]
    run = table.start(INVESTIGATION, team=team, time_pressure=-4, poor_conditions=-1, equipment=3).answer("")
    assert (run.now.prompt.rolls[0].who, run.now.prompt.rolls[0].bonus) == (oren, 3)


def test_spent_ways_stall_it_unless_a_new_approach_or_a_gift_follows(table):
    def spent():
        return table.start(INVESTIGATION, clues=[LEDGER]).answer("", 1, "", 1)

    assert spent().answer("").outcome == "stalled"
    assert spent().take("new-way").answer("", "fight", 12).outcome == "solved"
    assert spent().take("give").answer("").outcome == "solved"


def test_a_clue_can_be_added_in_mid_run(table):
    run = table.start(INVESTIGATION, clues=[LEDGER]).answer("", 1)
    setups.edit(table.campaign, run.id, {"clues": [LEDGER, {"text": "Mud on the sill"}]})
    labels = [option.label for option in run.now.prompt.options]
    assert labels == ["Charm: The ledger is forged", "Brains: Mud on the sill", "Wrap up"]


def test_wrapping_up_is_the_last_option_until_no_crucial_lead_is_left(table):
    run = table.start(INVESTIGATION, clues=[LEDGER, {"crucial": False}])
    assert run.now.prompt.options[-1].id == "wrap-up"
    assert run.answer("", 20).now.prompt.options[0].id == "wrap-up"


def test_the_clue_being_rolled_for_is_lit(table):
    grid = table.start(INVESTIGATION).answer("1-0").now.board.pieces[0]
    assert [row.lit for row in grid.rows] == [False, True, False]


def test_a_lead_that_all_try_is_lost_only_if_each_fails():
    found = chances(INVESTIGATION, "dcs=12", "clues.first=brains", "team.brains=1d20,1d20+4,1d12", "together=yes")
    assert found["stalled"] == Fraction(11, 20) * Fraction(7, 20) * Fraction(11, 12)


def test_several_can_try_one_lead_in_the_time_that_one_takes(table):
    mira, oren, tamsin = table.hero("Mira"), table.hero("Oren", brains="1d20+3"), table.hero("Tamsin")
    began = table.world.now
    run = table.start(INVESTIGATION, clues=[LEDGER], minutes=10).answer("").take("someone").answer("everyone")
    runs.take_offer(table.campaign, run.id, next(o for o in run.now.prompt.offers if "Tamsin" in o.option.label))
    assert [roll.who for roll in run.now.prompt.rolls] == [mira, oren]
    assert run.answer("11 9").outcome == "solved"
    assert [table.sheet(who).number("tokens") for who in (mira, oren, tamsin)] == [1, 0, 0]
    assert table.world.now - began == 600


def test_the_last_investigator_cannot_be_left_out(table):
    run = table.start(INVESTIGATION, team=[{}, {}], together=True).answer("")
    runs.take_offer(table.campaign, run.id, next(o for o in run.now.prompt.offers if o.option.id == "sit-out"))
    with pytest.raises(Refusal, match="Somebody has to roll"):
        run.take("sit-out")
