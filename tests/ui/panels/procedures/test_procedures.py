from storyteller_screen.model.campaign.records import Run, SavedSetup
from storyteller_screen.model.runs import runs, setups


def headings(panel):
    return [row.title for row in panel.list.items if row.is_heading]


def prepare(table, name):
    run = setups.start(table.campaign, "d20.chase")
    setups.save(table.campaign, run.id, name)
    return run


def test_it_lists_every_procedure_by_game_or_by_situation(sitting):
    table = sitting("d20", "untitled")
    panel = table.panel("procedures")
    assert headings(panel) == ["d20 Interludes", "Untitled RPG"]
    panel.by_situation.click()
    assert headings(panel) == ["Checks", "Explore", "Combat", "Downtime", "Characters"]
    listed = sorted(row.key for row in panel.list.items if not row.is_heading)
    assert listed == sorted(f"start:{each.id}" for book in table.campaign.shown for each in book.procedures)


def test_the_hint_suggests_no_procedure_that_the_game_lacks(sitting):
    assert sitting("true20").panel("procedures").filter.placeholderText() == "Type to filter"


def test_typing_filters_and_enter_starts_just_once(sitting):
    table = sitting("d20")
    table.press("F3")
    table.type("carusing\n")
    table.press("F3", "Return")
    assert [run.procedure for run in table.campaign.all(Run)] == ["d20.carousing"]


def test_a_saved_setup_starts_with_a_digit_and_is_deleted_with_delete(sitting):
    table = sitting("d20")
    for name in ("Rooftops", "Sewers"):
        runs.close(table.campaign, prepare(table, name).id)
    table.press("F3", "2")
    assert [run.title for run in table.campaign.all(Run)] == ["Sewers"]
    table.press("F3", "Down", "Delete")
    assert [saved.name for saved in table.campaign.all(SavedSetup)] == ["Sewers"]


def test_a_run_that_was_set_aside_waits_on_top(sitting):
    table = sitting("d20")
    run = prepare(table, "Rooftops")
    runs.set_aside(table.campaign, run.id, True)
    assert headings(table.panel("procedures"))[:2] == ["Set aside", "Saved setups"]
    table.press("Down", "Return")
    assert not table.campaign.need(Run, run.id).aside
    assert "Set aside" not in headings(table.panel("procedures"))
