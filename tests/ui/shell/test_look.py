import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.page import Page


def front(table, id_):
    return table.context.docks.front_of(id_)


def in_window(table, widget):
    return widget.rect().translated(widget.mapTo(table.window, widget.rect().topLeft()))


@pytest.mark.parametrize("words", [3, 70])
def test_a_message_is_shown_whole_and_covers_no_dock(sitting, words):
    table = sitting("d20")
    table.context.tell(text := "Words " * words)
    table.settle()
    notice = table.window.notice
    assert notice.height() >= Canvas(None, 0).paragraph(text[:400], 0, 0, notice.width() - 16)
    docks = [dock for dock in table.context.docks.all.values() if dock.in_front]
    assert in_window(table, notice).top() > max(dock.geometry().bottom() for dock in docks)
    assert table.window.height() == 768


def test_starting_a_procedure_from_the_search_box_says_nothing_empty(sitting):
    table = sitting("d20")
    table.say("chase")
    assert table.wizard and not table.notice.startswith("Done")


def test_tabs_that_lack_room_go_whole_into_the_menu(sitting):
    table = sitting("d20")
    docks, window = table.context.docks, table.window
    for id_ in ("reference", "procedures", "conditions", "notes"):
        window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, docks.all[id_])  # out of its group, as by a drag
        window.tabifyDockWidget(docks.all["journal"], docks.all[id_])
    docks.settle()
    table.panel("notes")
    bar, group = docks.all["notes"].title_bar, {dock.title for dock in docks.all["notes"].group}
    shown = [bar.tabs.tabText(place) for place in range(bar.tabs.count())]
    assert "Notes" in shown and set(shown) < group
    for place, title in enumerate(shown):
        assert bar.tabs.rect().contains(bar.tabs.tabRect(place))
        assert bar.tabs.tabRect(place).width() > bar.tabs.fontMetrics().horizontalAdvance(title)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.rect().topRight())
    offered = [action.text() for action in QApplication.activePopupWidget().actions()]
    assert group - set(shown) == group & set(offered)
    table.press("Return")
    assert front(table, "notes").title == offered[0]


def test_a_click_or_an_arrow_key_changes_the_tab(sitting):
    table = sitting("d20")
    first = front(table, "reference")
    bar, place = first.title_bar, first.group.index(first)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabs.tabRect(place + 1).center())
    table.settle()
    assert front(table, "reference") is first.group[place + 1]
    front(table, "reference").title_bar.tabs.setFocus()
    table.press("Right", "Left", "Left")
    assert front(table, "reference") is first and bar.tabs.hasFocus()


def test_the_campaign_menu_is_short_and_has_every_command_once(sitting):
    table = sitting("d20")
    table.press("F10")

    def titles(menu):
        for action in menu.actions():
            if action.menu():
                yield from titles(action.menu())
            elif not action.isSeparator():
                yield action.text().partition("\t")[0]

    menu = QApplication.activePopupWidget()
    assert len([each for each in menu.actions()[0].menu().actions() if not each.isSeparator()]) <= 12
    assert sorted(titles(menu)) == sorted(command.title for command in table.context.commands)
    menu.close()


@pytest.mark.parametrize("label", ["Rumors", "−12 Hit points for Brannoc, Mira and Captain Rusk", "word " * 60])
def test_the_undo_label_is_whole_or_left_to_the_tooltip(sitting, label):
    table = sitting("d20")
    search = table.window.search.geometry()
    table.window.top_bar.undo.show_label(label)
    table.settle()
    button = table.window.top_bar.undo.button
    assert button.text().replace("\n", " ") == (f"↩ Undo {label}" if len(label) < 100 else "↩ Undo")
    assert label[:50] in button.toolTip()
    assert button.x() >= 0 and button.fontMetrics().size(0, button.text()).width() <= button.width() - 12
    assert table.window.search.geometry() == search


def test_a_narrow_table_breaks_lines_only_between_words(qapp):
    page = Page("Page", print)
    page.resize(200, 200)
    page.show()
    page.show_html('<table width="100%"><tr>' + "<td>Quartermaster general</td>" * 4 + "</tr></table>")
    qapp.processEvents()
    block, starts = page.document().begin(), set()
    while block.isValid():
        starts |= {block.layout().lineAt(n).textStart() for n in range(block.layout().lineCount())}
        block = block.next()
    page.close()
    assert starts == {0, len("Quartermaster ")}


def test_one_overlong_word_does_not_have_its_neighbors_broken(qapp):
    canvas = Canvas(None, 0)
    width, line = canvas.measure("watchman wat"), canvas.paragraph("x", 0, 0, 100)
    alone = canvas.paragraph("x" * 40, 0, 0, width)
    assert canvas.paragraph("watchman " * 8 + "x" * 40, 0, 0, width) == pytest.approx(8 * line + alone, abs=2)


def test_the_party_gives_way_when_the_encounter_comes_into_sight_but_can_be_asked_for(sitting):
    table = sitting("d20")
    docks = table.context.docks.all
    table.press("F4", "F5")
    assert not docks["party"].in_front and docks["encounter"].width() > 900
    assert table.context.docks.focused() is docks["encounter"]
    table.press("F4")
    assert docks["party"].in_front
