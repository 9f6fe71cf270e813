import threading

import pytest

from storyteller_screen import rulebooks
from storyteller_screen.model.campaign.game_view import sheet_of
from storyteller_screen.model.campaign.records import Run, SavedSetup
from storyteller_screen.model.characters import characters, sheet_values
from storyteller_screen.model.encounter import encounter
from storyteller_screen.model.runs import runs, setups
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.text import Label
from storyteller_screen.ui.wizard import following
from tests.sweep import check_position, sweep
from tests.ui.held_timers import elapse
from tests.ui.setup_fields import field, type_in
from tests.ui.sitting import PATIENCE


@pytest.fixture
def table(sitting):
    table = sitting("d20")
    for name in ("Mira", "Oren", "Tamsin", "Brannoc"):
        characters.add(table.campaign, name, "hero", {"d20": {"level": 5, "max_hp": 60, "soak": 2}})
    table.context.open("start:d20.mass-battle")
    table.settle()
    return table


def board(table):
    return table.wizard.board.read_out()


def click(table, text):
    (button,) = [each for each in table.wizard.findChildren(Button) if each.text() == text and each.isVisible()]
    button.click()
    table.settle()


def type_in_field(table, name, text):
    type_in(table, table.wizard.form, name, text)


@pytest.mark.parametrize("rulebook", rulebooks.load_all(), ids=lambda rulebook: rulebook.id)
def test_the_sweep_draws_every_wizard_at_every_prompt(sitting, rulebook, monkeypatch):
    table = sitting(rulebook.id)
    table.game = rulebook.id

    def check_once_settled(campaign, run_id):
        table.settle()  # the sweep works out odds too, and only one thread at a time may use the solver
        check_position(campaign, run_id)

    monkeypatch.setattr("tests.sweep.check_position", check_once_settled)

    def draws(run_id):
        table.context.open(f"run:{run_id}")
        table.settle()
        assert table.wizard.run_id == run_id
        assert table.wizard.prompt.title.text()
        assert board(table)
        assert not table.wizard.grab().isNull()

    for place, procedure in enumerate(rulebook.procedures):
        sweep(table, procedure.id, 2 + place, draws, most_prompts=6)
        for run in table.campaign.all(Run):
            runs.close(table.campaign, run.id)


def test_a_battle_is_played_by_keys_with_real_dice(table):
    assert table.wizard.prompt.title.text() == "The party rolls 1d20 for battle and needs 11"
    table.type("16\n")
    assert "Clear victory" in board(table)
    table.type("10 11 12 13\n")
    hit_points = [sheet.number("hp") for sheet in table.wizard.now.world.heroes()]
    assert hit_points == [52, 51, 50, 49]
    assert "Mira: Hit points −8" in table.wizard.latest.text()
    table.press("Return")
    assert not table.campaign.all(Run)


def test_an_impossible_die_is_refused_and_can_be_corrected(table):
    table.type("21\n")
    assert "21" in table.notice
    assert not table.wizard.now.run.begun
    table.type("2\n")
    assert table.wizard.now.state.outcome == "severe-defeat"


def test_each_option_shows_its_chance_and_the_odds_follow_the_setup(table):
    (cards,) = table.wizard.cards.values()
    assert [button.card.chance for button in cards.buttons] == ["38%", "50%", "68%"]
    type_in_field(table, "dc", "25")
    assert [button.card.chance for button in cards.buttons] == ["13%", "25%", "43%"]
    assert table.wizard.prompt.entry.hasFocus()


def test_a_number_typed_over_the_sheet_stands_until_it_is_cleared(table):
    type_in_field(table, "level", "9")
    assert table.wizard.now.setup.fighters[0].level == 9
    type_in_field(table, "level", "")
    assert table.wizard.now.setup.fighters[0].level == 5


def test_a_bad_field_is_refused_and_reverts(table):
    type_in_field(table, "tactics", "lots")
    assert "not a whole number" in table.notice
    assert field(table.wizard.form, "tactics").text() == ""


def test_a_modifier_is_switched_off_by_keys(table):
    table.press("Tab", "Tab", "Space")
    assert table.wizard.prompt.title.text().endswith("needs 16")
    assert "Chance: 25%, Damage each: 6d6 − Soak" in board(table)


def test_undo_and_back_work_while_the_prompt_has_the_focus(table):
    table.type("16\n")
    table.press("Ctrl+Z")
    assert table.wizard.now.prompt.key == "battle"
    table.type("3\n")
    table.press("Alt+Left")
    assert table.wizard.now.prompt.key == "battle"
    assert table.wizard.prompt.entry.hasFocus()


def test_an_outcome_is_ruled_from_the_keyboard(table):
    table.press("Alt+O", "Return")
    assert table.wizard.now.state.outcome == "decisive-victory"


def test_a_digit_picks_an_option_and_alt_takes_an_offer(table):
    table.context.open("start:d20.stalking-duel")
    table.settle()
    table.type("20 1\n20 1\n")
    assert table.wizard.now.state.outcome == "ambush"
    chosen = table.wizard.now.prompt.options[1].id
    table.press("2")
    assert table.wizard.now.run.answers[-1].value == chosen
    table.context.open("start:d20.stalking-duel")
    table.settle()
    table.press("Alt+3")
    assert table.wizard.now.state.outcome == "mutual-discovery"


def test_closing_the_dock_of_a_run_under_way_only_sets_it_aside(table):
    table.type("16\n")
    table.press("Ctrl+W")
    (run,) = table.campaign.all(Run)
    assert run.aside
    table.context.open(f"run:{run.id}")
    assert table.wizard.now.prompt.key == "damage"


def test_a_setup_is_saved_by_name(table):
    type_in_field(table, "dc", "Deadly")
    click(table, "Save…")
    table.type("The ford\n")
    (saved,) = table.campaign.all(SavedSetup)
    assert (saved.name, saved.draft["dc"]) == ("The ford", 25)


def test_the_wizard_follows_the_sheets(table):
    mira = table.campaign.need(characters.Character, table.wizard.now.setup.fighters[0].who.id)
    sheet_values.set_value(
        table.campaign, mira.id, "d20", "level", sheet_of(table.campaign, mira, "d20").number("level") + 4
    )
    assert table.wizard.prompt.title.text().endswith("needs 10")


def test_slow_odds_neither_block_nor_show_stale_figures(table, monkeypatch):
    release, real = threading.Event(), following.forecaster

    def slow(now):
        work = real(now)
        return lambda watch: release.wait(PATIENCE) and work(watch)

    monkeypatch.setattr(following, "forecaster", slow)
    for dc in (25, 15):
        setups.edit(table.campaign, table.wizard.run_id, table.wizard.now.run.draft | {"dc": dc})
        assert "%" not in board(table) + table.wizard.odds_line.text()
    release.set()
    table.settle()
    assert "75% for Decisive victory, Clear victory or Narrow victory" in table.wizard.odds_line.text()


def test_a_run_that_this_version_cannot_continue_says_so_and_harms_nothing(table):
    run = setups.start(table.campaign, "d20.chase")
    with table.campaign.change("a later version's"):
        table.campaign.put(run, id=table.campaign.new_id(), procedure="d20.jousting")
    table.settle()
    assert "no procedure “d20.jousting”" in table.wizard.cause.text()


def test_a_row_of_dice_can_be_typed_with_enter_between_them(table):
    table.context.open("start:d20.chase")
    table.settle()
    table.type("20\n19\n1\n2\n")
    assert [throw.natural for throw in table.wizard.now.past.throws("roll")] == [20, 19, 1, 2]


def test_an_option_is_found_by_typing_though_the_form_changes_on_the_way(sitting):
    table = sitting("untitled")
    table.context.open("start:untitled.character")
    table.settle()
    table.type("Kael\tHalfl")
    assert (table.wizard.now.setup.who.name, table.wizard.now.setup.race) == ("Kael", "halflings")


def test_the_key_for_the_open_procedure_stays_with_the_one_in_sight(table):
    battle = table.wizard.run_id
    table.context.open("start:d20.chase")
    table.context.show_panel(f"run-{battle}")
    table.press("F4", "Ctrl+.")
    assert table.wizard.run_id == battle


def test_closing_a_wizard_never_hands_the_enter_key_to_a_sheet(table):
    table.press("Ctrl+I", "Ctrl+.")
    table.type("20\n\n\n")
    assert table.context.docks.focused().id == "screen"  # which it covered when it was opened


def test_a_house_rule_is_changed_from_the_ruling_line(table):
    book = table.campaign.playing
    entry = next(entry for entry in book.entries if entry.id == table.wizard.now.procedure.rule)
    rule = next(rule for rule in book.house_rules if rule.id == entry.house_rules[0])
    option, words = list(rule.options.items())[1]
    click(table, "Change")
    table.press("Down", "Return")
    assert table.campaign.house(book.id)[rule.id] == option
    assert words in [label.text() for label in table.wizard.findChildren(Label)]


def test_a_run_is_shown_by_key_and_run_again_only_once_it_is_over(table):
    table.press("Alt+P")
    assert table.wizard.now.run.shown
    table.press("Alt+A")
    assert table.notice == "Finish or end this run first."


def test_long_odds_can_be_stopped_and_taken_up_again(sitting, monkeypatch):
    def endless(watch):
        while True:
            watch()

    table = sitting("multiverse")
    monkeypatch.setattr(following, "forecaster", lambda now: endless)
    setups.start(table.campaign, "multiverse.ritual")
    odds = table.wizard.odds
    elapse(200)
    assert odds.isVisible()
    table.press("Escape")
    assert (odds.waiting, odds.button.text()) == (False, "Go on")
    odds.button.click()
    assert odds.waiting


def test_answering_a_run_turns_the_table_to_its_game(sitting):
    table = sitting()
    table.press("Ctrl+.")
    battle = table.wizard.run_id
    table.context.open("start:multiverse.ritual")
    table.context.open(f"run:{battle}")
    table.type("12\n")
    assert (table.campaign.playing.id, table.notice.startswith("Now playing d20 Interludes")) == ("d20", True)


def test_a_board_is_said_to_be_shown_only_while_the_players_window_is_open(table):
    def captions():
        return [each.text() for each in table.wizard.findChildren(Button) if each.isVisible()]

    table.press("Alt+P")
    assert "window is closed" in table.notice
    assert "✓ Shown to players" not in captions()
    table.command("Players’ window")
    assert "✓ Shown to players" in captions()
    table.command("Players’ window")
    assert "✓ Shown to players" not in captions()


def test_a_prompt_that_needs_faces_says_so_to_a_total_and_to_too_few(sitting):
    table = sitting("expanse")
    table.context.open("start:expanse.test")
    table.type("12\n")
    assert "type all 3 faces" in table.notice
    table.type("4 3")
    table.wizard.prompt.go.click()
    assert table.notice.startswith("Type 1 more die")
    table.type("5\n")
    assert runs.last_throws(table.wizard.now.run)[0].faces == (4, 3, 5)


def test_again_is_the_same_save_and_takes_the_next_dice(sitting):
    table = sitting("untitled")
    encounter.join(table.campaign, [characters.add(table.campaign, name).id for name in ("Mira", "Oren")])
    encounter.next_turn(table.campaign)
    table.context.open("start:untitled.contest")
    table.press("Alt+S")
    table.type("Reflex\n")
    (first,) = table.wizard.now.prompt.rolls
    table.press("Return")
    encounter.next_turn(table.campaign)
    table.press("Alt+A")
    (roll,) = table.wizard.now.prompt.rolls
    assert ({first.who.name, roll.who.name}, "Reflex" in roll.title) == ({"Mira", "Oren"}, True)
    table.type("15")
    assert table.wizard.prompt.entry.text() == "15"


def test_a_wizard_that_knows_whose_roll_it_is_about_takes_dice_at_once(sitting):
    table = sitting("true20")
    characters.add(table.campaign, "Mira")
    table.say("mira fortitude")
    table.context.open("start:true20.conviction")
    table.settle()
    assert table.wizard.prompt.isAncestorOf(table.window.focusWidget())


def test_keys_that_can_do_nothing_say_why(toy):
    setups.start(toy.campaign, "toy.feat", {"fee": 10})
    toy.settle()
    toy.press("Return")
    assert toy.notice == toy.wizard.now.blocked != ""
    for key, said in {"4": "No dice", "Alt+1": "no offer", "Alt+C": "no roll", "Alt+Return": "no long run"}.items():
        toy.press(key)
        assert said in toy.notice


def test_a_tab_follows_what_happens_outside_its_run(toy):
    toy.say("mira feat")
    behind = toy.context.docks.all[f"run-{toy.wizard.run_id}"]
    toy.say("oren dig")
    characters.rename(toy.campaign, toy.ids["Mira"], "Myra")
    elapse(150)
    assert behind.title == "Feat · Myra"


def test_an_offer_says_in_full_what_its_figure_is_the_chance_of(sitting):
    table = sitting("multiverse")
    table.context.open("start:multiverse.investigation")
    table.settle()
    captions = [each.text() for each in table.wizard.prompt.chips.buttons if each.isVisible()]
    assert [each.partition("% for ")[2] for each in captions] == ["“Every crucial clue found”"] * 2
