"""The recap as a story, its evenings, its edits, and Last time."""

import re
import time

import pytest

from storyteller_screen.exchange.recap import stories_as_markdown
from storyteller_screen.model import removal
from storyteller_screen.model.campaign.records import EditedRecap
from storyteller_screen.model.cards.addresses import card_at
from storyteller_screen.model.cards.card import Table, in_words
from storyteller_screen.model.cards.last_time import last_time_card
from storyteller_screen.model.characters import conditions
from storyteller_screen.model.encounter import casualties, corrections, encounter, foes
from storyteller_screen.model.journal import journal, rolling, sessions
from storyteller_screen.model.library import handouts, notes, tracks
from storyteller_screen.model.recap import editing
from storyteller_screen.model.recap.evenings import evenings
from storyteller_screen.model.recap.last_time import follows_a_break, last_time
from storyteller_screen.model.runs import runs
from storyteller_screen.model.time import clock, events, filling, scenes, timers
from storyteller_screen.rules.time.game_time import DAY, HOUR
from tests.model.long_evening import LongEvening
from tests.model.skirmish import Skirmish


@pytest.fixture
def table(evening):
    return evening("untitled")


@pytest.fixture
def wait(monkeypatch):
    """Real hours pass."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(time, "time_ns", lambda: int(now[0] * 1e9))
    return lambda hours: now.insert(0, now[0] + hours * 3600)


def latest(table):
    return next(evenings(table.campaign))


def told(table, **options):
    return editing.recap_of(table.campaign, latest(table), **options).split("\n\n")


def note(table, text):
    return journal.write(table.campaign, text, "note", public=True)


def test_a_fight_is_two_sentences(table):
    fight = Skirmish(table)
    fight.say("bandit 1 attacks oren 21 12")
    fight.change(fight.oren, "-30")
    fight.change(fight.oren, "+5")
    fight.next(5)
    casualties.rule(table.campaign, [fight.three.id], "fled")
    fight.change(fight.one, "-20")
    fight.change(fight.two, "-19")
    fight.say("mira attacks bandit 2 21 12")
    table.afflict(fight.mira, "shaken")
    removal.end_encounter(table.campaign, dismiss_foes=True)
    assert told(table) == [
        "# Day 1, morning",
        "The party fights three Bandits, and wins in two rounds. "
        "Oren falls but gets up again; one Bandit flees; Mira strikes the last blow; Mira is left Shaken.",
    ]


def test_a_lost_fight_and_one_that_goes_on(table):
    fight = Skirmish(table)
    assert told(table)[1] == "The party fights three Bandits, and it is not over yet."
    casualties.rule(table.campaign, [fight.mira.id], "dead")
    casualties.rule(table.campaign, [fight.oren.id], "down")
    removal.end_encounter(table.campaign)
    assert told(table)[1] == "The party fights three Bandits, and is beaten in one round. Oren falls; Mira dies."


def test_a_fall_that_was_taken_back_is_not_told(table):
    fight = Skirmish(table)
    corrections.take_back(table.campaign, fight.change(fight.oren, "-30").id)
    assert "Oren" not in told(table)[1]


@pytest.mark.parametrize(
    ("name", "many"), [("Wolf", "Wolves"), ("Harpy", "Harpies"), ("Witch", "Witches"), ("Shaman", "Shamans")]
)
def test_foes_of_a_kind_are_counted(table, name, many):
    encounter.join(table.campaign, [table.hero("Mira").id])
    kept = table.character(table.foe(name))
    removal.delete(table.campaign, kept.id)
    foes.summon(table.campaign, kept, 2)
    encounter.next_turn(table.campaign)
    assert told(table)[1].startswith(f"Mira fights two {many},")


def test_scenes_waits_handouts_tracks_and_conditions(table):
    campaign, oren = table.campaign, table.hero("Oren")
    siege = tracks.add(campaign, "The siege", 6, public=True)
    scenes.start_scene(campaign, "The mill", named_openly=True)
    handouts.show_passage(campaign, "The wheel still turns.")
    table.afflict(oren, "prone", "sickened")
    conditions.cure(campaign, oren.id, "untitled", "prone")
    scenes.start_scene(campaign, "The widow lies")
    for _ in range(3):
        clock.advance(campaign, DAY)
    filling.fill(campaign, siege.id, 1)
    filling.fill(campaign, siege.id, 2)
    note(table, "The relief is late")
    note(table, "Undone")
    campaign.undo()
    assert told(table) == [
        "# The mill (Day 1, morning)",
        "“The wheel still turns.” Oren is Sickened.",
        "# Day 4, morning",
        "3 days go by. “The siege” stands at 3 of 6. The relief is late.",
    ]


def test_rolls_are_told_when_asked_for_and_checks_for_want_of_anything_else(table):
    rolling.roll_dice(table.campaign, "2d6", "3 4", public=True)
    table.start("untitled.check", who=table.hero("Mira"), skill="Stealth", level=9).answer("8 8")
    assert told(table)[1:] == ["Mira tries Stealth and succeeds."]
    note(table, "The gate opens")
    assert told(table)[1:] == ["The gate opens."]
    assert told(table, rolls=True)[2].startswith("Rolls: 2d6: 7 · Mira, Stealth: ")
    editing.save(table.campaign, latest(table), "My own words")
    assert told(table, rolls=True)[1].startswith("Rolls: 2d6: 7")


def test_a_line_that_is_revealed_by_hand_is_told(table):
    note(table, "Dawn")
    journal.set_public(table.campaign, journal.write(table.campaign, "Rumours: the well is dry", "roll").id, True)
    assert told(table)[1] == "Dawn. Rumours: the well is dry."


@pytest.mark.parametrize("game", ["untitled", "d20", "expanse", "true20", "multiverse"])
def test_a_long_evening_tells_its_three_fights_and_no_roll(evening, game):
    LongEvening(table := evening(game)).play()
    text = " ".join(told(table))
    assert len(table.lines()) > 250 and len(text.split()) < 350
    assert text.count("The party fights") == 3 and "Widow Hale agrees" in text and "The crypt" in text
    assert not re.search(r"2d6|hits|misses|Round|Time passes|traitor|Karrow|walls", text)


def test_a_full_page_loses_what_matters_least(table):
    for number in range(400):
        journal.write(table.campaign, f"Something small happens, number {number}", public=True)
        if number == 3:
            note(table, "The king is dead")
    text = " ".join(told(table))
    assert "The king is dead" in text and "number 399." in text and "number 0." not in text


def test_evenings_part_at_sessions_and_at_breaks_that_no_secret_line_bridges(table, wait):
    note(table, "One")
    for _ in range(2):
        wait(4)
        journal.write(table.campaign, "Preparing")
    note(table, "Two")
    wait(5)
    note(table, "Three")
    sessions.start_session(table.campaign)
    assert [[line.text for line in each.lines] for each in evenings(table.campaign)] == [
        ["Session 1 begins"],
        ["Two", "Three"],
        ["One"],
    ]


def test_an_edit_is_kept_added_to_and_can_be_rebuilt_and_undone(table):
    campaign = table.campaign
    note(table, "One")
    editing.save(campaign, latest(table), "My own words")
    note(table, "Two")
    assert told(table) == ["My own words", "# Day 1, morning", "Two."]
    editing.rebuild(campaign, latest(table))
    assert (told(table)[1:], campaign.all(EditedRecap)) == (["One. Two."], ())
    campaign.undo()
    assert told(table)[0] == "My own words"


def test_an_edit_outlasts_the_hiding_of_every_line_that_it_told(table):
    first = note(table, "One")
    editing.save(table.campaign, latest(table), "My own words")
    note(table, "Two")
    journal.set_public(table.campaign, first.id, False)
    assert "My own words" in told(table)


def test_markdown_keeps_text_as_text(table):
    note(table, "# *Bold* [[Widow]]")
    stories = editing.told(table.campaign, evenings(table.campaign))
    assert stories_as_markdown("Salt", stories).split("\n\n")[2:] == [
        "### Day 1, morning",
        "\\# \\*Bold\\* \\[\\[Widow\\]\\].\n",
    ]


def test_last_time_is_the_evening_before_even_with_no_sessions(table, wait):
    note(table, "The gate holds")
    assert (last_time(table.campaign), follows_a_break(table.campaign)) == (None, False)
    wait(24 * 7)
    assert follows_a_break(table.campaign)
    note(table, "Tonight")
    assert last_time(table.campaign).text == "# Day 1, morning\n\nThe gate holds."


def test_last_time_follows_the_end_of_a_session_and_play_reads_no_lines(table, monkeypatch):
    sessions.start_session(table.campaign)
    note(table, "The gate holds")
    assert last_time(table.campaign) is None
    sessions.end_session(table.campaign)
    assert "The gate holds" in last_time(table.campaign).text and follows_a_break(table.campaign)
    sessions.start_session(table.campaign)
    last_time(table.campaign)
    monkeypatch.setattr(table.campaign.store, "lines", None)
    note(table, "Tonight")
    assert "The gate holds" in last_time(table.campaign).text


def test_last_time_in_short_leaves_nobody_with_a_condition_that_has_ended(table):
    campaign = table.campaign
    sessions.start_session(campaign)
    fight = Skirmish(table)
    table.afflict(fight.mira, "shaken", "blinded")
    removal.end_encounter(campaign, dismiss_foes=True)
    table.afflict(fight.oren, "sickened", "prone")
    clock.advance(campaign, DAY)
    conditions.cure(campaign, fight.mira.id, "untitled", "shaken")
    conditions.cure(campaign, fight.oren.id, "untitled", "sickened")
    note(table, "They reach the ford at dusk, and find the ferry sunk and the ferryman gone")
    sessions.end_session(campaign)
    short, whole = (in_words(last_time_card(campaign, whole=each)) for each in (False, True))
    assert "Mira is left Blinded. Oren is Prone." in short and "Oren is Sickened" not in short
    assert "Mira is left Shaken and Blinded. Oren is Sickened." in whole


def test_all_that_was_left_open_is_a_link(table):
    campaign, fight = table.campaign, Skirmish(table)
    going, aside = (table.start("untitled.contest", who=fight.mira).answer("") for _ in range(2))
    runs.set_aside(campaign, aside.id, True)
    table.afflict(fight.oren, "shaken", ending=conditions.after_rounds(campaign, 3))
    siege = tracks.add(campaign, "The siege", 6)
    timers.add_timer(campaign, "Torch", HOUR)
    events.add_event(campaign, "Relief", 4 * DAY)
    plan = notes.add(campaign, "Plan", "- [x] Done\n- [ ] Name [[Hale|the widow]]\n%%\n- [ ] Not this\n%%")
    card = card_at(campaign, "last-time:")
    (rows,) = [block.rows for block in card.blocks if isinstance(block, Table)]
    assert [(row.cells[0][-1].text, row.cells[0][-1].link) for row in rows] == [
        ("The fight", "panel:encounter"),
        ("Contest or save", f"run:{going.id}"),
        ("Contest or save", f"work:{aside.id}"),
        ("Oren is Shaken", f"character:{fight.oren.id}"),
        ("The siege", f"track:{siege.id}"),
        ("Torch", "panel:timers"),
        ("Relief", "panel:calendar"),
    ]
    (task,) = card.blocks[-1].words
    assert (task.text, task.link, card.blocks[-1].marker.link) == (
        "Name the widow",
        f"note:{plan.id}",
        f"tick:{plan.id}/1",
    )
    assert "Done" not in in_words(card)
    assert "Oren is Shaken | 3 rounds" in in_words(card) and "Relief | Day 5" in in_words(card)


def test_a_try_out_while_preparing_is_not_last_time(table, wait):
    note(table, "The gate holds")
    wait(48)
    handouts.show_passage(table.campaign, "Does this look right?")
    wait(48)
    assert "The gate holds" in last_time(table.campaign).text


def test_a_new_campaigns_first_evening_is_not_last_time(table):
    sessions.start_session(table.campaign)
    table.campaign.opened_after = table.campaign.store.last_line_id()
    note(table, "Tonight")
    assert last_time(table.campaign) is None


def test_a_won_fight_tells_of_a_foe_who_was_marked_dead(table):
    fight = Skirmish(table)
    casualties.rule(table.campaign, [fight.one.id], "dead")
    casualties.rule(table.campaign, [fight.two.id, fight.three.id], "fled")
    removal.end_encounter(table.campaign)
    assert told(table)[1].endswith("wins in one round. One Bandit dies; two Bandits flee.")


def test_conditions_that_do_not_outlast_an_hour_are_not_told(table):
    campaign, fight = table.campaign, Skirmish(table)
    conditions.afflict(campaign, [fight.mira.id], "untitled", "shaken", conditions.after_rounds(campaign, 2))
    table.afflict(fight.oren, "prone", "blinded")
    removal.end_encounter(campaign)
    conditions.cure(campaign, fight.oren.id, "untitled", "prone")
    conditions.afflict(campaign, [fight.oren.id], "untitled", "sickened", conditions.after_time(campaign, HOUR))
    story = "The party fights three Bandits for one round. Oren is left Blinded."
    assert told(table)[1:] == [story]
    clock.advance(campaign, 3 * HOUR)
    assert told(table)[1:] == [f"{story} 3 hours go by."]


def test_a_second_wound_and_its_healing_do_not_hide_the_first(evening):
    table = evening("expanse")
    ada = table.hero("Ada")
    for _ in range(2):
        table.afflict(ada, "wounded")
        table.start("expanse.recovering").answer("6 6 6", "6 6 6", "6 6 6")
    story = " ".join(told(table))
    assert re.findall(r"Ada is (?:no longer )?Wounded", story) == ["Ada is Wounded", "Ada is no longer Wounded"] * 2


def test_two_like_interludes_are_both_told(evening):
    table = evening("expanse")
    ada = table.hero("Ada")
    for _ in range(2):
        table.start("expanse.interlude", plans=[{"who": ada, "activity": "other"}]).answer("", "closed")
    assert " ".join(told(table)).count("An interlude of 7 days begins") == 2
