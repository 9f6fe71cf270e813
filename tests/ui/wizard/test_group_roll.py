import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from storyteller_screen.dice import TooLargeError
from storyteller_screen.model.characters import characters
from storyteller_screen.model.runs import runs, setups
from storyteller_screen.rules.odds.solver import odds
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.ui.wizard.typed_dice import read_back, spread


@pytest.fixture
def table(toy):
    toy.say("party feat")
    return toy


def lines(table):
    return table.wizard.prompt.group.lines


def thrown(table):
    return [(each.natural, each.typed) for each in runs.last_throws(table.wizard.now.run)]


def test_each_line_says_what_the_die_must_show_and_how_likely_that_is(table):
    assert [(line.roller.name, line.roller.needs, line.roller.chance) for line in lines(table)] == [
        ("Mira", "4", "50%"),
        ("Oren", "3", "67%"),
        ("Tamsin", "2", "83%"),
        ("Brannoc", "5", "33%"),
    ]


def test_dice_go_in_any_order_and_empty_lines_are_rolled(table):
    table.press("Up")
    table.type("4")
    table.press("Up", "Up")
    table.type("3")
    assert [line.read_back[0] for line in lines(table)] == [
        "will be rolled",
        "4, success",
        "will be rolled",
        "3, failure",
    ]
    table.type("\n\n")
    assert [typed and face for face, typed in thrown(table)] == [False, 3, False, 4]


@pytest.mark.parametrize("keys", ["6 5 1 2\n", "6\n5\n1\n2\n", "6 5\n1 2\n", "6\t5\t1\t2\n"])
def test_a_group_is_typed_as_a_row_or_line_by_line(table, keys):
    table.type(keys)
    assert thrown(table) == [(6, True), (5, True), (1, True), (2, True)]


def test_a_bad_line_says_whose_and_why_and_the_others_are_kept(table):
    table.type("2\t7\t3\n")
    assert table.notice.startswith("Oren: A d6 cannot show 7")
    table.type("6\n1\n")
    assert [face for face, _ in thrown(table)] == [2, 6, 3, 1]


def test_the_button_rolls_what_is_not_typed(table):
    table.type("2")
    table.wizard.prompt.go.click()
    assert [typed for _, typed in thrown(table)] == [True, False, False, False]


def test_a_chip_is_switched_off_for_one_roller_and_the_board_follows(table):
    (spot,) = lines(table)[2].spots
    QTest.mouseClick(lines(table)[2], Qt.MouseButton.LeftButton, pos=spot.area.center().toPoint())
    table.settle()
    assert [line.roller.needs for line in lines(table)] == ["4", "3", "4", "5"]
    assert "Success, Chance: 94%" in table.wizard.board.read_out()  # 1 − (3·2·3·4)/6⁴


def test_chips_are_reached_by_tab_after_the_dice(table):
    table.press(*["Tab"] * 5, "Space")
    assert [line.roller.needs for line in lines(table)] == ["4", "4", "2", "5"]


def test_one_line_is_corrected_alone(table):
    table.type("1 1 1 1\n")
    assert table.wizard.now.state.outcome == "failure"
    table.press("Alt+C", "Down", "Return")
    table.type("6\n")
    assert [face for face, _ in thrown(table)] == [1, 6, 1, 1]
    assert table.wizard.now.state.outcome == "success"
    assert table.wizard.prompt.go.hasFocus()


def test_a_long_race_is_rolled_to_its_end_with_one_key(toy):
    setups.start(toy.campaign, "toy.dig", {"depth": 60}, selected=list(toy.ids.values()))
    toy.settle()
    toy.press("Alt+Return")
    assert toy.wizard.now.state.outcome
    toy.press("Ctrl+Z")
    assert not toy.wizard.now.run.begun


def test_twelve_rollers_fit_on_a_small_screen(toy):
    for place in range(8):
        characters.add(toy.campaign, f"Recruit {place}")
    toy.say("party feat")
    boxes = [line.entry for line in lines(toy)]
    assert len(boxes) == 12
    assert all(box.visibleRegion().boundingRect() == box.rect() for box in [*boxes, toy.wizard.prompt.go])


def test_a_run_inside_another_shows_its_own_chance(toy):
    plan = {"who": {"name": "Oren", "id": toy.ids["Oren"]}, "kind": "dig", "depth": 6, "rounds": 1}
    setups.start(toy.campaign, "toy.day", {"plans": [plan]})
    toy.settle()
    toy.press("Return")
    assert "Chance 33%" in toy.wizard.board.read_out().replace(":", "")  # a 5 or a 6
    assert toy.wizard.inner_line.isHidden()
    toy.press("Alt+S")  # this setup's rows do not say which task is theirs
    assert toy.wizard.inner_line.text() == "Oren, dig: 33% to succeed"


def test_each_runner_has_a_chance_where_the_whole_chase_is_too_large_to_work_out(sitting, monkeypatch):
    def only_inner(position, watch, timed=False):
        if timed:
            raise TooLargeError("Too many cases.")
        return odds(position, watch)

    monkeypatch.setattr("storyteller_screen.ui.wizard.forecast.odds", only_inner)
    table = sitting("multiverse")
    runners = [characters.add(table.campaign, name).id for name in ("Ada", "Bo", "Cy")]
    setups.start(table.campaign, "multiverse.chase", selected=runners)
    table.settle()
    assert table.wizard.odds_line.text() == "Too many cases."
    assert table.wizard.inner_line.text().count("% to succeed") == 3


def test_a_digit_typed_on_a_button_goes_to_the_dice(table):
    table.wizard.prompt.go.setFocus()
    table.type("3")
    assert lines(table)[0].entry.text() == "3"


FACES, SUMS = Roll("Test", "3d6", needs_faces=True), Roll("Damage", "3d6")


@pytest.mark.parametrize(
    ("rolls", "typed", "meant"),
    [
        ([FACES] * 2, ["435 126", ""], ["4 3 5", "1 2 6"]),
        ([FACES] * 2, ["4 3", ""], ["4 3", ""]),
        ([SUMS] * 2, ["4 5", ""], ["4", "5"]),
        ([SUMS] * 2, ["12 9", ""], ["12", "9"]),
        ([SUMS] * 2, ["1 2 3 4", ""], ["1 2 3", "4"]),
        ([SUMS] * 2, ["1 2 3 4", "9"], ["1 2 3 4", "9"]),
    ],
)
def test_a_row_runs_on_only_into_empty_lines(rolls, typed, meant):
    assert spread(rolls, typed) == meant


def test_too_few_dice_are_told_from_a_total_that_will_not_do():
    assert read_back(FACES, "4 3").text == "Type 1 more die"
    assert read_back(FACES, "12").text == "This rule reads each die: type all 3 faces."
