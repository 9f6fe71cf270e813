from typing import Annotated

import pytest
from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from storyteller_screen import rulebooks
from storyteller_screen.model.campaign.records import Run
from storyteller_screen.model.characters import characters
from storyteller_screen.model.encounter import encounter
from storyteller_screen.model.runs import runs
from storyteller_screen.rules.fields import Party
from storyteller_screen.rules.reference import Entry
from storyteller_screen.ui.widgets.buttons import Button
from tests.rules.toy_game import ABOUT, RULEBOOK, Doer, Feat
from tests.ui.setup_fields import every_page, type_in


def start(table, procedure):
    table.context.open(f"start:{procedure}")
    table.settle()
    return table.wizard.form


def in_sight(form):
    return [editor.widget.accessibleName() for editor in form.fields.editors.values()]


def rollers(table):
    return [each.who.name for each in table.wizard.now.setup.rollers]


def click(table, text):
    """A button of the wizard, or a painted line or link of its form."""
    form = table.wizard.form
    buttons = [each for each in table.wizard.findChildren(Button) if each.text() == text and each.isVisible()]
    spots = [(lines, spot) for lines in (form.above, form.below) for spot in lines.spots if spot.name == text]
    target, point = (
        (buttons[0], buttons[0].rect().center()) if buttons else (spots[0][0], spots[0][1].area.center().toPoint())
    )
    QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=point)
    table.settle()


@pytest.mark.parametrize("rulebook", rulebooks.load_all(), ids=lambda rulebook: rulebook.id)
def test_no_setup_shows_more_than_twelve_fields_however_it_is_folded(sitting, rulebook):
    table = sitting(rulebook.id)
    table.context.selected = tuple(characters.add(table.campaign, name).id for name in ("Ada", "Bo", "Cy", "Di"))
    for procedure in rulebook.procedures:
        form = start(table, procedure.id)
        for _ in every_page(form):
            boxes = [each for kind in (QLineEdit, QComboBox, QCheckBox) for each in form.findChildren(kind)]
            shown = [each for each in boxes if each.isVisible() and not isinstance(each.parent(), QComboBox)]
            cards = [each for each in table.wizard.cards.values() if each.isVisible()]
            assert len(shown) + len(cards) <= 12, procedure.id
        runs.close(table.campaign, table.wizard.run_id)


def test_a_sheets_numbers_are_folded_until_they_are_typed_over(toy):
    form = start(toy, "toy.feat")
    assert in_sight(form)[:3] == ["Who", "Feat", "Opposed"]
    toy.press("PgDown")
    assert in_sight(form) == ["Skill", "Coins"]
    toy.type("3\n")
    assert toy.wizard.prompt.title.text().endswith("cannot fail")
    toy.press("PgUp")
    assert "Skill" in in_sight(form)


def test_someone_who_is_only_a_name_is_asked_for_their_numbers(toy):
    form = start(toy, "toy.feat")
    toy.press("Alt+S")
    toy.type("The ferryman\n")
    assert (rollers(toy), in_sight(form)[:4]) == (["The ferryman"], ["Who", "Feat", "Skill", "Coins"])


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("or", ["Oren"]),
        ("ta or", ["Tamsin", "Oren"]),
        ("all", ["Mira", "Oren", "Tamsin", "Brannoc"]),
        ("+Guard", ["Mira", "Guard"]),
    ],
)
def test_a_party_is_chosen_by_keys(toy, typed, names):
    start(toy, "toy.feat")
    toy.press("Alt+S")
    toy.type(f"{typed}\n")
    assert rollers(toy) == names


def test_a_party_is_chosen_by_chips_and_keeps_at_least_one(toy):
    start(toy, "toy.feat")
    click(toy, "Mira")
    assert "takes 1 to 12" in toy.notice
    click(toy, "Tamsin")
    click(toy, "Mira")
    assert rollers(toy) == ["Tamsin"]
    click(toy, "All")
    assert len(rollers(toy)) == 4


def test_a_shared_field_is_asked_once_and_one_member_can_differ(toy):
    toy.say("mira and oren feat")
    form = toy.wizard.form
    type_in(toy, form, "feat", "Climb")
    click(toy, "Oren ›")
    toy.press("Ctrl+A")
    toy.type("Swim\n")
    assert [line.roller.title for line in toy.wizard.prompt.group.lines] == ["Climb", "Swim"]


def test_dice_typed_where_a_name_goes_are_refused(toy):
    start(toy, "toy.feat")
    toy.press("Alt+S")
    toy.type("15\n")
    assert (rollers(toy), "“15” is not a name" in toy.notice) == (["Mira"], True)


def test_eight_activities_are_declared_by_keys_and_nobody_is_invented(toy):
    start(toy, "toy.day")
    assert "Activity" not in toy.wizard.board.read_out()
    toy.press("Alt+S")
    toy.type("d\t\t7\nf\nd\nf")
    for _ in range(4):
        toy.press("Alt+N")
        toy.type("d")
    plans = toy.wizard.now.setup.plans
    assert [each.who.name for each in plans] == ["Mira", "Oren", "Tamsin", "Brannoc"] * 2
    assert [each.kind for each in plans] == ["dig", "feat", "dig", "feat", *["dig"] * 4]
    assert plans[0].details.depth == 7
    toy.press("Alt+Del")
    assert len(toy.wizard.now.setup.plans) == 7


def test_a_row_is_added_from_the_board_once_the_run_has_begun(toy):
    start(toy, "toy.day")
    toy.press("Return")
    assert "Activity" in toy.wizard.board.read_out()
    click(toy, "+ Row")
    toy.type("d\n\n")
    assert (len(toy.wizard.now.state.states), toy.wizard.now.setup.plans[4].kind) == (5, "dig")


def test_what_is_half_typed_is_kept_when_another_row_is_clicked(toy):
    start(toy, "toy.day")
    toy.press("PgDown", "Tab", "Ctrl+A")
    toy.type("Juggling")
    click(toy, "Tamsin")
    assert [each.details.rollers[0].feat for each in toy.wizard.now.setup.plans] == ["Juggling", "Feat", "Feat", "Feat"]


@pytest.mark.parametrize("way", [lambda t: t.context.open("start:toy.feat"), lambda t: t.say("feat")])
def test_a_wizard_opens_on_the_selected_until_the_turn_passes(toy, way):
    encounter.join(toy.campaign, [toy.ids["Tamsin"], toy.ids["Mira"]])
    toy.panel("party")
    toy.press("Down")
    way(toy)
    toy.settle()
    assert rollers(toy) == ["Oren"]
    runs.close(toy.campaign, toy.wizard.run_id)
    encounter.next_turn(toy.campaign)
    way(toy)
    toy.settle()
    assert rollers(toy) == ["Tamsin"]


def test_the_odds_panel_tries_a_procedure_for_the_selected(toy):
    toy.context.selected = (toy.ids["Brannoc"],)
    assert toy.panel("odds").procedure.now.setup.rollers[0].who.name == "Brannoc"
    assert not toy.campaign.all(Run)


class LoneFeat(Feat, frozen=True):
    rollers: Annotated[tuple[Doer, ...], Party("Who", most=1)] = (Doer(),)
    resisters: Annotated[tuple[Doer, ...], Party("Against", hidden=True, pick="nobody", prefix="their_")] = (Doer(),)


def test_a_party_of_one_offers_no_more_and_a_chip_takes_the_place(sitting):
    lone = LoneFeat.procedure(id="toy.lone", title="Lone feat", **ABOUT)
    book = structs.replace(RULEBOOK, procedures=[lone], reference=lambda: [Entry("toy.lone", "Rules", "")])
    table = sitting("toy", books=[book])
    for name in ("Ada", "Bo"):
        characters.add(table.campaign, name)
    start(table, "toy.lone")
    offered = {button.text() for button in table.wizard.findChildren(Button) if button.isVisible()}
    assert {"Ada", "Bo"} <= offered
    assert not {"All", "+"} & offered
    click(table, "Bo")
    assert rollers(table) == ["Bo"]


@pytest.mark.parametrize(
    ("procedure", "heading"),
    [
        ("multiverse.investigation", "Ways left"),
        ("multiverse.mass-battle", "Objective:"),
        ("d20.running-battle", "VP · DC"),
    ],
)
def test_a_board_leaves_a_list_to_the_setup_while_that_is_open(sitting, procedure, heading):
    table = sitting(procedure.partition(".")[0])
    start(table, procedure)
    assert heading not in table.wizard.board.read_out()
    table.press("Return")
    assert heading in table.wizard.board.read_out()


def test_a_row_that_is_nobodys_has_the_number_that_the_prompt_gives_it(sitting):
    table = sitting("multiverse")
    start(table, "multiverse.investigation")
    click(table, "Clue 3")
    assert table.wizard.form.opened.path == ("clues", 2)


def test_the_heroes_lines_are_not_under_the_heading_of_another_list(sitting):
    form = start(sitting("d20"), "d20.running-battle")
    titles = [spot.name for spot in form.below.spots if spot.name in ("Hero", "Area 1")]
    assert titles == ["Hero", "Area 1"]
