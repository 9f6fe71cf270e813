"""Four patients in the Downtime layout, on a laptop's screen."""

from fractions import Fraction
from itertools import product

from storyteller_screen.model.characters import characters, conditions
from storyteller_screen.model.runs import runs, setups
from storyteller_screen.rules.boards import Grid, Row
from storyteller_screen.rules.words import percent
from storyteller_screen.ui.boards import tables
from storyteller_screen.ui.widgets.buttons import Chip
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.wizard.forecast import forecaster

# In one day, an injury heals on 3d6 − 1 of 11 or more with a Drama Die of 5 or 6.
HEALS = Fraction(sum(sum(dice) >= 12 and dice[2] >= 5 for dice in product(range(1, 7), repeat=3)), 216)


def ward(sitting, **typed):
    table = sitting("expanse")
    table.window.resize(1366, 748)
    table.press("Ctrl+3")
    crew = [characters.add(table.campaign, name, "hero").id for name in ("Ada Okoye", "Bex Marlow", "Cal Ruiz", "Dov")]
    conditions.afflict(table.campaign, crew, "expanse", "injured", None)
    setups.start(table.campaign, "expanse.recovering", {"days": 1, **typed}, selected=crew)
    table.settle()
    return table


def test_the_ladder_and_each_patients_chance_are_in_sight_under_the_open_setup(sitting):
    wizard = ward(sitting).wizard
    assert [line.figure for line in wizard.form.below.lines if line.open] == [f"{percent(HEALS)} to succeed"] * 4
    assert wizard.board.visibleRegion().boundingRect() == wizard.board.rect()
    assert wizard.inner_line.isHidden() and wizard.ladder_line.isHidden()


def test_a_ladder_that_has_no_room_is_told_in_one_line_until_it_is_scrolled_to(sitting):
    table = ward(sitting, medicine=-20)  # an auto-doc that never helps, but doubles the lines of dice
    line = table.wizard.ladder_line
    table.settle()
    assert line.isVisible() and line.text.startswith(f"The worst result: Recovered {percent(HEALS**4)} · ")
    bar = line.parentWidget().verticalScrollBar()
    bar.setValue(bar.maximum())
    assert line.isHidden()


def test_in_a_small_panel_the_dice_leave_room_for_the_setup_and_the_chances(sitting):
    table = ward(sitting, medicine=-20)
    table.window.resize(1366, 560)
    table.settle()
    table.settle()
    days = table.wizard.form.fields.editors["days",].widget
    assert days.visibleRegion().boundingRect() == days.rect() and table.wizard.ladder_line.isVisible()


def test_a_chance_before_begin_counts_the_training_that_comes_first(sitting):
    table = sitting("expanse")
    ada = characters.add(table.campaign, "Ada", "hero", {"expanse": {"level": 2}})
    who = {"name": "Ada", "id": ada.id}
    plans = [
        {"who": who, "activity": "researching", "hours": 4, "findings": [{"threshold": 1}]},
        {"who": who, "activity": "training", "subject": "Research", "hours": 4, "needed": 4},
    ]
    run = setups.start(table.campaign, "expanse.interlude", {"days": 1, "plans": plans})
    table.settle()
    with_focus = Fraction(sum(sum(dice) + 2 >= 11 for dice in product(range(1, 7), repeat=3)), 216)
    for _ in ("before", "after"):
        assert list(forecaster(runs.view_of(table.campaign, run.id))(lambda *_: None).inner.values()) == [with_focus]
        runs.answer(table.campaign, run.id, "" if not runs.view_of(table.campaign, run.id).run.begun else "1 1 1")


def test_in_a_narrow_panel_a_rollers_chips_are_whole_and_share_one_line(sitting):
    line = ward(sitting).wizard.prompt.group.lines[1]
    chips = [Chip(text, lambda: None) for text in ("Constitution +2", "Focus +2", "Wounded −2")]
    line.show_roller(line.roller._replace(chips=chips))
    line.draw(canvas := Canvas(None, 400), spots := [])
    assert len({spot.area.y() for spot in spots}) == 1
    assert [spot.area.width() for spot in spots] == [canvas.chip_width(chip.text) for chip in chips]
    assert spots[0].area.y() >= line.entry.geometry().bottom()


def test_in_a_narrow_table_a_bar_gives_way_to_the_words(sitting):
    sitting()
    cells = ("Mira", "150 silver a week", "1 week", "Indiscretion")
    heights = [
        tables.grid(Canvas(None, 400), Grid("", (), (Row(cells, bar=bar, bar_at=3),)), 0) for bar in (None, (1, 1))
    ]
    assert heights == [tables.ROW, tables.ROW + 4]
