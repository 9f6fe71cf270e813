import pytest
from PySide6.QtWidgets import QApplication

from storyteller_screen.model.characters import characters, conditions
from storyteller_screen.rules.sheets import Item


@pytest.fixture
def table(sitting):
    """Bo is wounded. Ada treats him, and has research of her own."""
    table = sitting("expanse")
    table.window.resize(1366, 768)
    bo = characters.add(table.campaign, "Bo", "hero")
    conditions.afflict(table.campaign, [bo.id], "expanse", "wounded", None)
    ada = {"focuses": (Item("Medicine"),), "favored": "researching"}
    characters.add(table.campaign, "Ada", "hero", {"expanse": ada})
    return table


def test_an_offer_stands_on_the_line_of_the_work_that_it_bears_on(table):
    table.say("ada researching")
    table.type("662\n")
    table.command("Close the panel")
    table.say("interlude")
    table.press("Return")
    rollers = [line.roller for line in table.wizard.prompt.group.lines]
    offers = [(each.name, any("Abandon" in chip.text for chip in each.chips)) for each in rollers]
    assert offers == [("Bo", False), ("Ada", False), ("Ada", True)]


@pytest.mark.parametrize("meanwhile", [(), ("F3",)])
def test_an_activity_that_joins_opens_on_its_own_fields(table, meanwhile):
    table.say("interlude")
    table.press("Return", *meanwhile)
    table.say("ada training")
    form = table.wizard.form
    assert form.opened.path == ("plans", 2) and form.isAncestorOf(QApplication.focusWidget())


def test_further_rows_go_to_someone_who_can_work_and_repeat_nothing(table):
    table.say("interlude")
    table.press("Alt+N", "Alt+N")
    now = table.wizard.now
    assert [(plan.who.name, plan.activity) for plan in now.setup.plans[2:]] == [("Ada", "other")] * 2
    assert not now.blocked


def test_a_row_added_in_play_can_still_be_given_its_activity(table):
    table.say("interlude")
    table.press("Return", "Alt+N")
    table.type("U")
    assert table.wizard.now.setup.plans[-1].activity == "upkeep"
