"""What must hold of every panel and every wizard at once."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit, QScrollArea, QWidget

from storyteller_screen.model import settings
from storyteller_screen.model.campaign.records import Note, Run
from storyteller_screen.model.cards import pages
from storyteller_screen.model.characters import characters, conditions, own_conditions
from storyteller_screen.model.encounter import encounter, foes
from storyteller_screen.model.journal import journal
from storyteller_screen.model.library import notes, tracks
from storyteller_screen.model.prepared import encounters
from storyteller_screen.model.runs import runs, setups
from storyteller_screen.model.time import events, scenes, timers
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.time.game_time import DAY
from tests.sweep import snapshot
from tests.ui.monkey import wheel_event

NAMES = ["<img src=x>", "D&D", "../a:b", "Ж" * 5000, "Жанна д’Арк"]


def every_panel(table):
    for id_ in list(table.context.docks.all):
        yield table.panel(id_)


def every_wizard(table):
    for rulebook in table.campaign.shown:
        for procedure in rulebook.procedures:
            run = setups.start(table.campaign, procedure.id)
            table.settle()
            yield table.wizard
            runs.close(table.campaign, run.id)


def shown(holder, kind=QWidget):
    return [widget for widget in holder.findChildren(kind) if widget.isVisible()]


@pytest.mark.parametrize("name", NAMES, ids=range(len(NAMES)))
def test_any_name_shows_as_typed_and_harms_nothing(sitting, name):
    table = sitting("untitled")
    campaign = table.campaign
    settings.rename(campaign, name)
    hero = characters.add(campaign, name)
    encounter.join(campaign, [hero.id])
    foes.summon(campaign, characters.add(campaign, name, "template"), 2)
    own = own_conditions.define(campaign, "untitled", Condition("", name, summary=name))
    conditions.afflict(campaign, [hero.id], "untitled", own.id, source=name)
    timers.add_timer(campaign, name, 60)
    scenes.start_scene(campaign, name)
    journal.write(campaign, name, "note")
    with campaign.change(name):
        campaign.put(Note(id=campaign.new_id(), title=name, text=name))
    setups.save(campaign, setups.start(campaign, "untitled.attack").id, name)
    encounter.next_turn(campaign)
    events.add_event(campaign, name, DAY, public=True)
    pages.add_page(campaign, name)
    things = [
        f"track:{tracks.add(campaign, name[:100], 4, name, public=True).id}",
        f"prepared:{encounters.add(campaign, name, notes=name).id}",
        f"note:{notes.add(campaign, name[:100], name, 'person', name).id}",
    ]
    for address in things:
        table.context.open(f"read:{address}")
        assert name[:20] in table.context.cards.card(address).title
    for _ in every_panel(table):
        assert (table.window.width(), table.window.height()) == (1366, 768)
        assert all(label.textFormat() == Qt.TextFormat.PlainText for label in shown(table.window, QLabel))
        for widget in shown(table.window):
            assert "<img" not in widget.toolTip()
            assert not isinstance(widget, QAbstractButton) or "&" not in widget.text().replace("&&", "")
    table.context.open(f"run:{campaign.all(Run)[0].id}")
    assert table.wizard.title.text() == name
    assert name[:20] in table.wizard.prompt.title.text()
    table.close()
    assert sitting().campaign.settings.name == name


def test_every_control_has_a_name_for_screen_readers(sitting):
    table = sitting()
    assert_named(table.window.top_bar)
    for holder in every_panel(table):
        assert_named(holder)
    for holder in every_wizard(table):
        assert_named(holder)


def assert_named(holder):
    for widget in shown(holder):
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
            caption = widget.text() if isinstance(widget, QAbstractButton) else ""
            assert widget.accessibleName() or any(map(str.isalnum, caption)), (holder, widget, caption)


def test_the_wheel_scrolls_a_panel_and_changes_no_field_under_the_pointer(sitting):
    table = sitting()
    setups.start(table.campaign, "multiverse.mass-battle")
    before = snapshot(table.campaign)
    for panel in every_panel(table):
        for field in shown(panel, QComboBox) + shown(panel, QLineEdit):
            text = field.currentText if isinstance(field, QComboBox) else field.text
            said, event = text(), wheel_event(QPoint(4, 4), -120)
            QApplication.sendEvent(field, event)
            assert (text(), event.isAccepted()) == (said, False)  # what is not accepted goes on to the panel
    assert snapshot(table.campaign) == before


@pytest.mark.parametrize("zoom_steps", [0, 3])
def test_nothing_needs_scrolling_sideways_or_sticks_out_of_its_panel(sitting, zoom_steps):
    table = sitting()
    for _ in range(zoom_steps):
        table.command("Larger text")
    table.command("Reset this layout")
    trouble = set()
    for panels in (every_panel(table), every_wizard(table)):
        for panel in panels:
            name = panel.now.procedure.id if hasattr(panel, "now") else type(panel).__name__
            areas = shown(panel, QScrollArea)
            trouble |= {(name, "scrolls") for area in areas if area.horizontalScrollBar().maximum()}
            for widget in shown(panel):
                scrolled = any(area.isAncestorOf(widget) for area in areas)
                place = widget.rect().translated(widget.mapTo(panel, QPoint()))
                if not scrolled and not widget.isWindow() and not panel.rect().contains(place) and not place.isEmpty():
                    trouble.add((name, type(widget).__name__))
    assert not trouble


def test_tab_reaches_all_that_shift_tab_does_and_stops_on_nothing_unseen(sitting):
    table = sitting()

    def stops(key):
        seen = []
        while (focus := QApplication.focusWidget()) not in seen[:-1] and len(seen) < 400:
            seen.append(focus)
            table.window.focusNextPrevChild(key == "Tab")
        return set(seen)

    for panel in every_panel(table):
        forwards = stops("Tab")
        assert {each for each in stops("Shift+Tab") if panel.isAncestorOf(each)} <= forwards, panel
        assert all(each.height() > 4 for each in forwards)


def has_keypad(field):
    QApplication.sendEvent(field, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint()))
    menu = QApplication.activePopupWidget()
    captions = [each.text() for each in menu.findChildren(QAbstractButton)]
    menu.close()
    return "7" in captions


def test_fields_for_numbers_and_real_dice_have_a_keypad(sitting):
    table = sitting()
    table.panel("sheet")
    table.press("E")
    holders = [table.panel(id_) for id_ in ("sheet", "dice", "tables")]
    setups.start(table.campaign, "multiverse.check")
    table.settle()
    fields = [field for holder in (*holders, table.wizard) for field in holder.findChildren(QLineEdit)]
    for name in ("Strength", "Real dice", "Real dice, if you roll them", "Difficulty"):
        assert {has_keypad(field) for field in fields if field.accessibleName() == name} == {True}, name
    assert {has_keypad(field) for field in fields if field.accessibleName() == "Players call them"} == {False}
