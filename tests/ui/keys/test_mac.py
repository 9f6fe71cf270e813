"""A Mac's keys, as Qt's documents say that they arrive."""

import re

from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from storyteller_screen.model.campaign.records import Character, Note
from tests.ui.keys.keyboards import ALT, on_a_mac, send
from tests.ui.panels.seating import Threes, readings

OF_A_PC = re.compile(r"\b(Ctrl|Alt|Shift\+|F\d\d?\b|Insert\b|Page (Up|Down))")


def order(table):
    return [each.name for each in table.context.docks.all["encounter"].content.rows.items]


def test_a_fight_by_keys_alone(seated):
    table = seated("darwin")
    table.campaign.rng = Threes()  # an orc defends with 7
    on_a_mac(table, "⌘2", "⌘E", "2", "↩", "⇧⌘F", "p")
    assert sorted(order(table)) == ["Mira", "Orc 1", "Orc 2", "Oren"]
    rows = table.context.docks.all["encounter"].content.rows
    while rows.current().name != "Mira":
        on_a_mac(table, "↓")
    on_a_mac(table, *["⇧⌘↑"] * order(table).index("Mira"))
    assert order(table)[0] == "Mira"
    on_a_mac(table, "⌘↩", "b", *"9↩8↩↩")
    assert [readings(table, name)["Health"] for name in ("Orc 1", "Orc 2")] == [30, 22]
    on_a_mac(table, "a", "⎋")
    gone = rows.current().name
    on_a_mac(table, "⌫")
    assert len(order(table)) == 3
    assert gone not in order(table)


def test_a_wizard_by_keys_alone(sitting, system):
    system("darwin")
    table = sitting("d20")
    on_a_mac(table, "⌘K", *"mass battle↩")
    first = table.wizard.now.prompt.key
    on_a_mac(table, *"3↩")
    assert table.wizard.now.run.begun
    on_a_mac(table, "⌃⌘←")
    assert (table.wizard.now.prompt.key, table.wizard.now.run.begun) == (first, False)
    on_a_mac(table, "⌃⌘P")
    assert table.wizard.now.run.shown
    on_a_mac(table, "⌘K", "⎋", "⇧⌘U", "⌃⌘O", "↩")
    assert table.wizard.now.state.outcome == "decisive-victory"


def test_option_types_and_moves_by_word(sitting, system):
    system("darwin")
    table = sitting("d20")
    table.context.open("start:d20.mass-battle")
    table.settle()
    for key, text in (("P", "π"), ("O", "ø"), ("1", "¡")):
        send(table, key, ALT, text, virtual=127)
    on_a_mac(table, "⌥←")
    assert (table.wizard.prompt.entry.text(), table.wizard.now.run.shown, table.notice) == ("πø¡", False, "")


def test_what_stands_for_insert_delete_and_page_down(seated):
    table = seated("darwin")
    on_a_mac(table, "⇧⌘C", "⌃⌘N")
    assert "condition" in table.dialog.windowTitle()
    on_a_mac(table, "⎋", "⌘Y", "↓", "⇧ ", "⇧ ", "⌫")
    assert [each.name for each in table.campaign.all(Character) if each.kind == "hero"] == ["Mira"]
    on_a_mac(table, "⌘/", "⌘↓")
    assert table.dialog.page.verticalScrollBar().value() > 0


def test_nothing_names_a_key_of_a_pc(sitting, system):
    system("darwin")
    table = sitting()
    said = [table.notice, *(note.text for note in table.campaign.all(Note))]
    for id_ in list(table.context.docks.all):
        table.panel(id_)
    for widget in table.window.findChildren(QWidget):
        said += [widget.toolTip(), widget.accessibleName(), getattr(widget, "empty", "")]
        said += [widget.text()] if isinstance(widget, QLabel | QAbstractButton) else []
    on_a_mac(table, "⌘/")
    sections = table.dialog.manual.sections
    said += [each.text for each in sections if each.page not in ("keys.md", "every-key.md")]
    said += [re.sub(" or [A-Z][^*]*", "", each.text) for each in sections if each.page == "every-key.md"]
    assert [found.string for text in said if (found := OF_A_PC.search(str(text)))] == []
    for section in (each for each in sections if each.level == 1 and "⌘" in each.text):
        table.dialog.page.show_section(section)
        assert "**" not in table.dialog.page.toPlainText(), section.page
    for words in ("Press **⌘K** and type", "Menu (⇧⌘M)", "| ⌃⌘O | lets you declare", "**⌃⌘E**, and make a `Wolf`"):
        assert any(words in str(text) for text in said), words
