import pytest

from storyteller_screen.model import removal
from storyteller_screen.model.campaign.records import Kept, Run
from storyteller_screen.model.cards.addresses import card_at
from storyteller_screen.model.cards.card import in_words
from storyteller_screen.model.cards.track_cards import tracks_card
from storyteller_screen.model.runs import runs, unfinished
from storyteller_screen.model.search.campaign_search import Search


def listed(table):
    return [(work.title, work.about, work.status) for work in unfinished.all_work(table.campaign)]


def resumed(table):
    (work,) = unfinished.all_work(table.campaign)
    return runs.view_of(table.campaign, unfinished.resume(table.campaign, work.id))


@pytest.fixture
def crew(evening):
    return evening("expanse")


@pytest.mark.parametrize(
    ("procedure", "typed", "row"),
    [
        ("researching", {"findings": [{"threshold": 15}]}, ("Mira · Researching", "5 of 15")),
        ("making", {"materials": True, "threshold": 20, "job": "fix"}, ("Mira · Making or fixing", "5 of 10")),
        ("advanced-test", {"threshold": 30}, ("Mira · Advanced test", "5 of 30")),
        ("advancement", {"awarded": True, "tested": True, "threshold": 12}, ("Mira · Advancement", "5 of 12")),
        ("recovering", {"condition": "hazard", "threshold": 14}, ("Mira · Recovering", "5 of 14")),
    ],
)
def test_long_work_is_listed_found_and_resumed_where_it_stopped(crew, procedure, typed, row):
    crew.hero("Oren")
    search, mira = Search(crew.campaign), crew.hero("Mira")
    search.catch_up()
    run = crew.start(f"expanse.{procedure}", who=mira, subject="Ring/Gate", **typed).answer("6 6 5")
    runs.close(crew.campaign, run.id)
    assert listed(crew) == [("Ring/Gate", *row)]
    assert search.find("ring gate")[0].document.kind == "work"
    now = resumed(crew)
    assert (now.setup.lead.who, now.state.total) == (mira, 5)
    assert resumed(crew).run.id == now.run.id
    unfinished.drop(crew.campaign, unfinished.all_work(crew.campaign)[0].id)
    assert (listed(crew), crew.campaign.all(Run), search.find("ring gate", ["work"])) == ([], (), [])
    crew.campaign.undo()
    assert listed(crew) == [("Ring/Gate", *row)]


def test_dropping_training_takes_its_hours_off_the_sheet(crew):
    mira = crew.hero("Mira")
    crew.start("expanse.training", who=mira, subject="Piloting", hours=30, needed=80).answer("")
    assert listed(crew) == [("Piloting", "Mira · Training", "30 of 80")]
    assert resumed(crew).setup.progress == 30
    unfinished.drop(crew.campaign, unfinished.all_work(crew.campaign)[0].id)
    assert (listed(crew), crew.sheet(mira).items("training")) == ([], ())


def test_work_of_someone_who_is_only_a_name_is_listed_and_a_deleted_characters_is_not(crew):
    crew.start("expanse.maintenance", subject="the drive", needed=20, hours=8).answer("")
    mira = crew.hero("Mira")
    runs.close(crew.campaign, crew.start("expanse.researching", who=mira).answer("6 6 5").id)
    assert len(listed(crew)) == 2
    removal.delete(crew.campaign, mira.id)
    assert listed(crew) == [("The drive", "The character · Maintenance", "8 of 20")]
    assert resumed(crew).setup.rollers[0].progress == 8


def test_a_damaged_door_is_resumed_with_its_own_figures(evening):
    table = evening("multiverse")
    table.hero("Mira")
    run = table.start("multiverse.break-object", name="Crypt Door", dc=3, durability=70).answer("15")
    damage = run.now.state.total
    runs.set_aside(table.campaign, run.id, True)
    assert listed(table) == [("Crypt Door", "Break an object", f"{damage} of 70")]
    assert (resumed(table).run.id, run.now.run.aside) == (run.id, False)
    runs.close(table.campaign, run.id)
    setup = resumed(table).setup
    assert (setup.name, setup.dc, setup.durability, setup.damaged) == ("Crypt Door", 3, 70, damage)


def test_worn_gear_is_resumed_on_its_wearer_even_from_format_1(evening):
    table = evening("multiverse")
    table.hero("Mira")
    table.foe("Other")
    knight = table.foe("Knight")
    with table.campaign.change("an old record"):
        table.campaign.put(Kept(id=f"multiverse/object/{knight.id}/oak shield", value=4))
    assert listed(table) == [("Oak shield", "Knight · Break an object", "4 so far")]
    setup = resumed(table).setup
    assert (setup.wearer.who, setup.damaged) == (knight, 4)


def test_a_run_that_was_set_aside_is_listed_until_it_is_resumed(evening):
    table = evening("multiverse")
    run = table.start("multiverse.ritual")
    runs.set_aside(table.campaign, run.id, True)
    assert "set aside" in in_words(card_at(table.campaign, "tracks:"))
    assert resumed(table).run.id == run.id
    assert listed(table) == []


def test_an_unreadable_record_is_listed_so_that_it_can_be_dropped(crew, faults):
    crew.hero("Mira")
    with crew.campaign.change("a damaged record"):
        crew.campaign.put(Kept(id="expanse/project/researching/0/a", value="nonsense"))
    runs.close(crew.campaign, crew.start("expanse.researching", subject="the ring").answer("6 6 5").id)
    (damaged,) = unfinished.all_work(crew.campaign)
    assert damaged.title == "Work in The Expanse that cannot be read"
    unfinished.drop(crew.campaign, damaged.id)
    assert [title for title, _, _ in listed(crew)] == ["The ring"]
    faults.clear()


def test_work_that_an_interlude_has_planned_is_resumed_there_with_no_second_row(crew):
    runs.close(crew.campaign, crew.start("expanse.researching", who=crew.hero("Mira")).answer("6 6 5").id)
    interlude = crew.start("expanse.interlude").answer("")
    now = resumed(crew)
    assert (now.run.id, [plan.activity for plan in now.setup.plans], now.blocked) == (interlude.id, ["researching"], "")


def test_the_list_says_whose_work_it_is(crew):
    crew.start("expanse.training", who=crew.hero("Mira"), subject="Piloting", hours=30).answer("")
    assert "Piloting · Mira" in in_words(tracks_card(crew.campaign))
