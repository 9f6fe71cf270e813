"""What was typed at a prompt, and not yet entered, is there again at the next start."""

from storyteller_screen.model.campaign.game_view import heroes
from storyteller_screen.model.characters import conditions
from storyteller_screen.model.runs import runs
from storyteller_screen.rules.sheets import Item
from storyteller_screen.ui.preferences import Preferences
from tests.ui.held_timers import elapse
from tests.ui.panels.encounter.test_attack_box import begin_fight, card, give, health


def restarted(sitting, table):
    table.close()
    return sitting()


def boxes(table):
    return [line.entry.text() for line in table.wizard.prompt.group.lines]


def test_a_groups_dice_come_back_and_typing_goes_on_at_the_first_empty_line(sitting):
    table = sitting()
    conditions.afflict(table.campaign, [each.id for each in heroes(table.campaign)], "expanse", "injured", None)
    table.say("mira and oren and tamsin and brannoc recovering")
    table.type("1 2 3\n\t4 5 6")
    last_step = table.campaign.undo_label
    table = restarted(sitting, table)
    assert (boxes(table), table.campaign.undo_label) == (["1 2 3", "", "4 5 6", ""], last_step)
    table.press("Ctrl+.")
    table.type("2 2 2\n3 3 3\n")
    assert [each.natural for each in runs.last_throws(table.wizard.now.run)] == [6, 6, 15, 9]
    table.press("Ctrl+Z")
    assert boxes(table) == [""] * 4 and not table.controller.preferences.half_typed


def test_one_rollers_dice_outlast_a_crash_and_being_set_aside(sitting):
    table = sitting()
    table.say("mira check")
    table.type("17")
    elapse(20_000)
    assert '"17"' in (table.folders.config / "preferences.json").read_text(encoding="utf-8")
    run_id = table.wizard.run_id
    for aside in (True, False):
        runs.set_aside(table.campaign, run_id, aside)
        table.settle()
    assert table.wizard.prompt.entry.text() == "17"


def test_saves_that_were_called_in_a_fight_come_back(sitting):
    table = begin_fight(sitting("untitled"), orcs=1)
    for name in ("Mira", "Oren"):
        give(table, name, skills=(Item("Reflex", 3, "agility"),))
    table.press("Ctrl+Return", "Ctrl+Return")
    table.type("**20 r12\n14\n")
    assert card(table).wanted.text().startswith("Oren")
    table = restarted(sitting, table)
    table.press("F5")
    table.type("7\n")
    assert health(table, "Mira", "Oren") == [50, 40]
    assert not table.controller.preferences.half_typed


def test_only_the_latest_prompts_are_kept():
    preferences = Preferences()
    for number in range(60):
        preferences.note_typed(str(number), ["6"])
    assert list(preferences.half_typed) == [str(number) for number in range(10, 60)]
