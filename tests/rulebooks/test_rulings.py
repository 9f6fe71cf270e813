import pytest

from storyteller_screen.model.runs import runs
from tests.sweep import seat_party


@pytest.fixture
def rule(evening):
    """Rules an outcome at the first prompt, with the example heroes seated."""

    def ruled(procedure, outcome, **typed):
        game = procedure.partition(".")[0]
        table = evening(game)
        seat_party(table.campaign, game)
        run = table.start(procedure, **typed)
        runs.overrule(table.campaign, run.id, outcome)
        return table, run.now

    return ruled


@pytest.mark.parametrize(
    ("procedure", "outcome", "said", "unsaid"),
    [
        ("multiverse.mass-battle", "victory", "in place of the tracks", "Objective lost"),
        ("multiverse.mass-battle", "mixed", "in place of the tracks", "Objective lost"),
        ("multiverse.mass-battle", "defeat", "Objective lost", "in place of the tracks"),
        ("multiverse.investigation", "solved", "Found: Clue 2", "Still to be found"),
        ("multiverse.investigation", "stalled", "Still to be found", "Found: Clue"),
        ("expanse.making", "unfinished", "stops before buying", "cannot get materials"),
    ],
)
def test_the_journal_agrees_with_a_ruling(rule, procedure, outcome, said, unsaid):
    journal = "\n".join(rule(procedure, outcome)[0].journal())
    assert said in journal
    assert unsaid not in journal


@pytest.mark.parametrize(
    ("procedure", "outcome", "typed", "status"),
    [
        ("multiverse.investigation", "solved", {}, "2 of 3"),
        ("multiverse.extended-action", "complete", {}, "4 of 4"),
        ("multiverse.break-object", "destroyed", {}, "15 of 15"),
        ("multiverse.ritual", "complete", {}, "60 of 60"),
        ("expanse.maintenance", "unfinished", {}, "0 of 8"),
        ("expanse.maintenance", "maintained", {"hours": 2}, "8 of 8"),
    ],
)
def test_the_board_agrees_with_a_ruling(rule, procedure, outcome, typed, status):
    assert rule(procedure, outcome, **typed)[1].board.status == status


@pytest.mark.parametrize(
    ("procedure", "outcome", "line"),
    [
        ("untitled.advance", "advanced", "Mira: Skill points −2"),
        ("untitled.rest", "rested", "Oren: Stamina +3"),
        ("untitled.character", "created", "New hero joins the party"),
        ("expanse.working", "steady", "Mira: Income depleted −1"),
        ("expanse.upkeep", "above-means", "Mira: Income depleted +1"),
    ],
)
def test_what_is_ruled_to_have_happened_happens(rule, procedure, outcome, line):
    table, now = rule(procedure, outcome)
    assert now.over
    assert line in table.journal()


def test_hours_that_are_ruled_banked_reach_the_sheet(rule):
    table, now = rule("expanse.training", "unfinished")
    assert [item.value for item in table.sheet(now.setup.who).items("training")] == [64 + 8]
