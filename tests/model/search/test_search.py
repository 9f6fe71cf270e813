import pytest

from storyteller_screen.model import settings
from storyteller_screen.model.campaign.own_tables import OwnTable, TableRow
from storyteller_screen.model.campaign.records import Note, StoredTable
from storyteller_screen.model.characters import characters, own_conditions
from storyteller_screen.model.runs import setups
from storyteller_screen.model.search.campaign_search import Search
from storyteller_screen.rules.conditions import Condition


def titles(search, text, **options):
    return [hit.document.title for hit in search.find(text, **options)]


def add_note(campaign, title, text=""):
    with campaign.change("a note"):
        return campaign.put(Note(id=campaign.new_id(), title=title, text=text))


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("shak", "Shaken"),
        ("pro", "Prone"),
        ("cove", "Cover"),
        ("frightend", "Frightened"),
        ("frigth", "Frightened"),
        ("armour", "Armor"),
        ("shield defence", "Shield Defense"),
        ("manoeuvres", "Combat maneuvers"),
        ("KITSÚNE", "Kitsune"),
        ("what is a critical hit", "Critical hit"),
        ("fumble", "Critical failure"),
    ],
)
def test_the_first_hit_is_what_a_storyteller_meant(evening, typed, first):
    assert titles(Search(evening().campaign), typed)[0] == first


def test_the_first_letters_of_every_condition_find_a_condition_before_anything_else(evening):
    campaign = evening().campaign
    characters.add(campaign, "Sha")
    search = Search(campaign)
    for name in {each.name for book in campaign.shown for each in book.conditions}:
        first = search.find(name[:3])[0].document
        assert (first.kind, first.title[:3]) == ("condition", name[:3])


def test_the_game_being_played_breaks_a_tie_and_unshown_games_are_left_out(evening):
    campaign = evening().campaign
    search = Search(campaign)
    for game in ("expanse", "untitled"):
        settings.play(campaign, game)
        assert search.find("prone")[0].document.rulebook == game
    assert search.find("expanse prone")[0].document.rulebook == "expanse"
    settings.show_rulebooks(campaign, ["d20"])
    assert titles(search, "kitsune") == []


def test_a_hit_knows_the_row_that_answers_it(evening):
    search = Search(evening("multiverse").campaign)
    hit = search.find("heavy cover")[0]
    assert hit.document.rows[hit.row()].startswith("Heavy cover +4")
    assert search.find("cover")[0].row() is None


def test_it_follows_additions_changes_and_undo(evening):
    campaign = evening("d20").campaign
    search = Search(campaign)
    note = add_note(campaign, "Château Noir", "Герцог лжёт about the harbour")
    assert [titles(search, text) for text in ("chateau", "герцог", "harbor")] == [["Château Noir"]] * 3
    with campaign.change("an edit"):
        campaign.put(note, text="The quay")
    assert (titles(search, "герцог"), titles(search, "quay")) == ([], ["Château Noir"])
    campaign.undo()
    assert titles(search, "герцог") == ["Château Noir"]
    campaign.undo()
    assert titles(search, "chateau") == []


def test_the_storytellers_own_material_is_found(evening):
    campaign = evening("d20").campaign
    own_conditions.define(campaign, "d20", Condition("", "Hexed", "Bad luck"))
    run = setups.start(campaign, "d20.chase")
    setups.save(campaign, run.id, "Over the rooftops")
    rows = (TableRow(1, 1, ("Rain",)), TableRow(2, 2, ("A plague of locusts",)))
    with campaign.change("a table"):
        campaign.put(StoredTable(id="t", table=OwnTable("t", "Omens", "1d2", ("Omen",), rows)))
    search = Search(campaign)
    assert search.find("hex")[0].document.kind == "condition"
    assert [hit.document.kind for hit in search.find("rooftops")] == ["run", "setup"]
    assert [(hit.document.title, hit.row()) for hit in search.find("locust")] == [("Omens", 1)]
    assert titles(search, "rooftops", kinds=["setup"]) == ["Over the rooftops"]


def test_one_title_among_thousands_of_like_ones_comes_first(evening):
    campaign = evening("untitled").campaign
    with campaign.change("many notes"):
        for number in range(2000):
            add_note(campaign, f"Shaky ground {number}")
    search = Search(campaign)
    assert titles(search, "shaky ground 120")[0] == "Shaky ground 120"
    assert titles(search, "shak")[0] == "Shaken"


@pytest.mark.parametrize("typed", ["", "  ", "***", "(", "\\", "zzqqxx", "x" * 5000])
def test_nonsense_finds_nothing(evening, typed):
    assert titles(Search(evening("d20").campaign), typed) == []


def test_a_singular_finds_a_plural_that_is_spelled_otherwise(evening):
    campaign = evening().campaign
    add_note(campaign, "Bowmen and their allies")
    search = Search(campaign)
    assert sum("Elves" in title for title in titles(search, "elf")) == 6
    assert titles(search, "half-elf")[0] == "Half-Elves"
    assert titles(search, "bowman ally") == ["Bowmen and their allies"]


@pytest.mark.parametrize(
    ("typed", "procedure"), [("grapple", "Contest or save"), ("make a hero", "Create a character")]
)
def test_a_procedure_is_found_by_what_it_is_for(evening, typed, procedure):
    assert procedure in titles(Search(evening("untitled").campaign), typed)[:3]
