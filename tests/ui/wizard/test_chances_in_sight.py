"""Four patients in the Downtime layout, on a laptop's screen."""

from fractions import Fraction
from itertools import product

from storyteller_screen.model.characters import characters, conditions
from storyteller_screen.model.runs import setups
from storyteller_screen.rules.words import percent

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
