"""No record can lock a campaign: what cannot be shown says why, can be mended, and leaves the rest working."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from storyteller_screen import rulebooks
from storyteller_screen.model.campaign.own_tables import OwnTable, TableRow
from storyteller_screen.model.campaign.records import (
    Affliction,
    Character,
    Clock,
    Combatant,
    Encounter,
    Ending,
    Kept,
    Played,
    Run,
    SavedSetup,
    StoredTable,
    Timer,
)
from storyteller_screen.model.characters import characters, sheet_values
from storyteller_screen.model.library import notes
from storyteller_screen.model.runs import runs, setups
from storyteller_screen.ui.panels.characters import listing
from storyteller_screen.ui.panels.notes import panel as notes_panel
from storyteller_screen.ui.printing.kit import tonights_kit
from tests.ui import setup_fields


@pytest.fixture
def table(sitting):
    table = sitting("d20")
    oren = characters.add(table.campaign, "Oren")
    sheet_values.set_value(table.campaign, oren.id, "d20", "ransack_role", "searcher")
    return table


@pytest.fixture
def expected(faults):
    yield
    assert faults
    faults.clear()


def store(table, record, **fields):
    with table.campaign.change("the damage"):
        table.campaign.put(record, **fields)
    table.settle()


def press(table, chips, text):
    next(button for button in chips.buttons if button.text() == text).click()
    table.settle()


def retype(table, field, text):
    assert field.isVisible()
    field.setFocus()
    field.selectAll()
    table.type(f"{text}\n")


def reopened(sitting, table, **options):
    table.close()
    return sitting(**options)


def test_an_encounter_die_too_large_for_odds_is_played_without_them(sitting, table):
    setups.start(table.campaign, "d20.ransack", {"encounter_die": "1000d100"})
    table = reopened(sitting, table)
    assert "1000d100: too large for exact odds" in table.wizard.board.read_out()
    table.press("Return")
    assert "The party ransacks area 1" in table.journal()


@pytest.mark.parametrize("part", ["board", "step"])
def test_a_run_whose_board_or_prompt_raises_opens_and_its_value_is_typed_over(sitting, table, expected, part):
    run = setups.start(table.campaign, "d20.ransack")
    runs.answer(table.campaign, run.id)
    setups.edit(table.campaign, run.id, run.draft | {"minutes": 0})
    sound = table.campaign.procedure("d20.ransack")
    faulty = replace(sound, **{part: lambda setup, *rest: 1 / setup.minutes and getattr(sound, part)(setup, *rest)})
    books = [
        replace(b, procedures=tuple(faulty if p is sound else p for p in b.procedures)) for b in rulebooks.load_all()
    ]
    table = reopened(sitting, table, books=books)

    def said():
        return table.wizard.board.read_out() + table.wizard.prompt.detail.text()

    assert "ZeroDivisionError" in said()
    assert "Ransack" in str(tonights_kit(table.campaign).passages)
    retype(table, setup_fields.field(table.wizard.form, "minutes"), "5")
    assert "ZeroDivisionError" not in said()


def test_a_draft_that_no_longer_resolves_is_typed_over_value_by_value(sitting, table):
    run = setups.start(table.campaign, "d20.ransack")
    store(table, run, draft=run.draft | {"minutes": -5, "encounter_die": "banana"})
    table = reopened(sitting, table)
    assert "Minutes an area must be" in table.wizard.cause.text()
    retype(table, table.wizard.fields["minutes"], "7")
    assert "Encounter die" in table.wizard.cause.text()
    retype(table, table.wizard.fields["encounter_die"], "1d8")
    assert (table.wizard.now.setup.minutes, table.wizard.now.setup.encounter_die) == (7, "1d8")
    table.campaign.undo()
    table.settle()
    press(table, table.wizard.choices, "End it")
    assert not table.campaign.all(Run)


def test_a_run_under_rules_that_changed_shows_what_it_holds_and_is_begun_again(table):
    run = setups.start(table.campaign, "d20.ransack", {"minutes": 25, "encounter_on": 0})
    runs.answer(table.campaign, run.id, "17")
    run = table.campaign.need(Run, run.id)
    store(table, run, played=(Played({"areas": "many"}, run.played[0].answers),))
    assert "has changed since" in table.wizard.cause.text()
    setup, rolls = table.wizard.stored.text().split("So far")
    assert "Minutes an area: 25" in setup
    assert ("Oren" in rolls, "17" in rolls) == (True, True)
    press(table, table.wizard.choices, "Begin again")
    assert (table.wizard.now.run.begun, table.wizard.now.setup.minutes) == (False, 25)


def test_a_row_that_cannot_be_drawn_says_why_and_the_others_are_drawn(table, expected, monkeypatch):
    real = listing.glance_at
    monkeypatch.setattr(
        listing, "glance_at", lambda campaign, who: real(campaign, who) if who.name == "Oren" else {}[7]
    )
    characters.add(table.campaign, "Mira")
    table.settle()
    rows = table.panel("party").findChild(listing.CharacterList).rows
    sound, faulty = (rows.data(rows.index(place), Qt.ItemDataRole.AccessibleTextRole) for place in (0, 1))
    assert (sound[:4], faulty) == ("Oren", "▲ Mira cannot be shown, KeyError: 7.")


def test_a_panel_that_cannot_be_shown_offers_undo_and_comes_back(table, expected, monkeypatch):
    monkeypatch.setattr(notes_panel, "parts_of", lambda *_: 1 / 0)
    panel = table.panel("notes")
    notes.add(table.campaign, "Plan")
    assert "ZeroDivisionError" in panel.placeholder.cause.text()
    press(table, panel.placeholder.choices, "Undo adding Plan")
    assert (panel.placeholder, panel.editor.isEnabled()) == (None, True)


def test_a_panel_that_cannot_be_built_is_tried_again_after_a_change(table, expected, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(notes_panel, "Reader", lambda *_: 1 / 0)
        assert "ZeroDivisionError" in table.panel("notes").placeholder.cause.text()
    notes.add(table.campaign, "Plan")
    assert table.panel("notes").title.text() == "Plan"


def test_a_kept_record_behind_a_badge_is_named_and_can_be_deleted(sitting, expected):
    books = [replace(b, badges=lambda world: [][: world.kept("luck", int) or 0]) for b in rulebooks.load_all()]
    table = sitting("d20", books=books)
    store(table, Kept(id="d20/luck", value="lots"))
    table = reopened(sitting, table, books=books)
    table.window.top_bar._badges.buttons[0].click()
    table.dialog.buttons[-1].click()
    assert not table.campaign.all(Kept)


def nonsense(campaign):
    """Records that fit the stored format and little else."""
    hero, run = campaign.all(Character)[0], campaign.all(Run)[0]
    sheets = {id_: {stat.key: "?" for stat in book.stats} for id_, book in campaign.rulebooks.items()}
    house = {id_: {rule.id: "?" for rule in book.house_rules} for id_, book in campaign.rulebooks.items()}
    return {
        "sheet": [replace(hero, sheets=sheets)],
        "condition": [
            replace(hero, afflictions=(Affliction("gone", "x"), Affliction("d20", "x", Ending("rounds", "y"))))
        ],
        "encounter": [Encounter(combatants=(Combatant("nobody"),), round=1, turn="nobody")],
        "timer": [Timer(id="t", name="Odd", due=-(2**62), length=0, repeats=True, dice="banana")],
        "clock": [Clock(seconds=-(2**62))],
        "table": [StoredTable(table=OwnTable("0", "Odd", "banana", (), (TableRow(9, 1, ()),)), id="0")],
        "run": [replace(run, id="not a number"), replace(run, played=(Played({}),), draft={"who": 5})],
        "setup": [SavedSetup(id="s", name="Odd", procedure="d20.ransack", draft={"searchers": 5})],
        "kept": [replace(kept, value=[None]) for kept in (*campaign.all(Kept), Kept(id="true20/scene", value=0))],
        "settings": [replace(campaign.settings, house=house, pinned=("?",), favourites=("banana",), playing="gone")],
    }


@pytest.mark.parametrize(
    "kind", ["sheet", "condition", "encounter", "timer", "clock", "table", "run", "setup", "kept", "settings"]
)
def test_a_campaign_with_a_senseless_record_opens_in_every_panel(sitting, faults, kind):
    table = sitting()
    for record in nonsense(table.campaign)[kind]:
        store(table, record)
    table = reopened(sitting, table)
    for id_ in list(table.context.docks.all):
        table.panel(id_).grab()
    for line in ("odd", "mira", "mira stealth"):
        table.press("Ctrl+K")
        table.type(line)
    assert tonights_kit(table.campaign).passages
    table.say("2d6 Luck = 3 4")
    assert table.journal()[-1] == "Luck: 7"
    table.close()
    faults.clear()


def test_a_window_that_cannot_be_made_at_all_gives_way_to_a_message(sitting, table, expected, monkeypatch):
    table.close()
    monkeypatch.setattr("storyteller_screen.ui.app.window.TopBar", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in sitting().controller.open_failed.cause.text()


def test_an_encounter_with_someone_who_is_gone_can_be_cleared(table):
    store(table, nonsense_encounter := Encounter(combatants=(Combatant("nobody"),)))
    panel = table.panel("encounter")
    press(table, panel.placeholder.choices, "Clear the encounter")
    assert (table.campaign.encounter != nonsense_encounter, panel.placeholder) == (True, None)
