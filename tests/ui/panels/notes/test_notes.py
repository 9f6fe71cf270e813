import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from storyteller_screen.model.campaign.records import Note, Picture
from storyteller_screen.model.cards.card import in_words
from storyteller_screen.model.library import handouts, notes
from tests.ui.held_timers import elapse


@pytest.fixture
def table(sitting):
    return sitting("d20")


def texts(table):
    return {note.title: note.text for note in table.campaign.all(Note)}


def begin(table, text):
    table.command("New note")
    table.type("Plan\n")
    table.type(text)
    return table.context.docks.all["notes"].content


def test_a_first_start_shows_the_first_note(sitting):
    assert sitting().panel("notes").title.text() == "Start here"


def test_typing_is_saved_at_each_pause_and_one_sitting_is_one_undo_step(table):
    panel = begin(table, "Dig at dusk")
    assert (texts(table), panel.editor.pause.isActive()) == ({"Plan": ""}, True)
    elapse(2000)
    table.type("!")
    assert texts(table) == {"Plan": "Dig at dusk"}
    table.press("Escape")
    assert panel.page.text == "Dig at dusk!"
    table.press("Ctrl+Z")
    assert texts(table) == {"Plan": ""}


@pytest.mark.parametrize("leave", [lambda table: table.context.closing.emit(), lambda table: table.press("Ctrl+K")])
def test_typing_is_committed_on_leaving(table, leave):
    begin(table, "Dig")
    leave(table)
    assert texts(table) == {"Plan": "Dig"}


def test_typing_outlives_its_note(table):
    begin(table, "Dig")
    table.campaign.undo()
    elapse(2000)
    assert texts(table) == {"Plan": "Dig"}


def test_editing_without_typing_changes_nothing(table):
    notes.add(table.campaign, "Plan", "a\xa0b\r\nc")
    table.press("Ctrl+L", "E", "Escape")
    assert table.campaign.undo_label == "adding Plan"


def test_a_capital_letter_is_the_same_key(table):
    notes.add(table.campaign, "Plan", "")
    table.press("Ctrl+L", "Shift+E")
    assert table.panel("notes").editor.hasFocus()


def test_a_mention_is_followed_by_keyboard_and_backspace_returns(table):
    notes.add(table.campaign, "Plan", "See [[<img src=x> 100%25 *Ж*]].")
    notes.add(table.campaign, "<img src=x> 100%25 *Ж*", "There")
    page = table.panel("notes").page
    assert page.text == "See <img src=x> 100%25 *Ж*."
    table.press("Tab", "Return")
    assert page.text == "There"
    table.press("Backspace")
    assert page.text.startswith("See")


def test_dice_in_brackets_roll(table):
    notes.add(table.campaign, "Plan", "[[3d1]] guards")
    table.press("Ctrl+L", "Tab", "Return")
    assert table.journal() == ["3d1: 3"]


def test_a_name_that_several_things_bear_offers_each(table):
    notes.add(table.campaign, "Plan", "[[Running battle]]")
    table.press("Ctrl+L", "Tab", "Return")
    menu = QApplication.activePopupWidget()
    assert [action.text().partition(",")[0] for action in menu.actions()] == ["Rule", "Procedure"]
    menu.close()


def test_an_unknown_name_offers_to_make_the_place(table):
    notes.add(table.campaign, "Plan", "[[The mill|there]]")
    table.press("Ctrl+L", "Tab", "Return", "Down", "Down", "Return")
    table.type("Damp")
    table.press("Escape")
    assert [(each.title, each.kind, each.text) for each in table.campaign.all(Note)][1] == ("The mill", "place", "Damp")
    assert [each.text() for each in table.panel("notes").mentioned.buttons] == ["Mentioned in", "Plan"]


def test_brackets_complete_a_name_and_escape_only_closes_the_offer(table):
    notes.add(table.campaign, "Widow 🜂 Hale")
    begin(table, "🜂 [[hal\n and ![[wid")
    table.press("Escape")
    table.type("x]] ok")
    table.press("Escape")
    assert texts(table)["Plan"] == "🜂 [[Widow 🜂 Hale]] and ![[widx]] ok"


def test_lists_go_on_whether_or_not_the_marker_is_typed(table):
    begin(table, "- [ ] a\nb\n\n> c\n> d\n\n1. e\nf")
    table.press("Escape")
    assert texts(table)["Plan"] == "- [ ] a\n- [ ] b\n\n> c\n> d\n\n1. e\n2. f"


def test_a_note_is_played_by_keys(table):
    notes.add(table.campaign, "Plan", "- [ ] dig\n\n`do: note the duke lies`\n\n> Wind %%hush%%howls.")
    table.press("Ctrl+L", "Tab", "Return", "Tab", "Return", "Tab", "Return")
    assert texts(table)["Plan"].startswith("- [x] dig")
    assert table.journal()[0] == "the duke lies"
    assert handouts.current(table.campaign).text == "Wind howls."


@pytest.mark.parametrize("line", ["Combat layout", "party juggling"])
def test_a_link_never_runs_a_command_or_takes_a_mere_likeness(table, line):
    notes.add(table.campaign, "Plan", f"`do: {line}`")
    table.press("Ctrl+L", "Tab", "Return")
    assert (table.window.layouts.current, table.window.search.text()) == ("Explore", line)


def test_a_long_note_is_laid_out_only_near_the_window_and_keeps_its_place(table):
    long = notes.add(
        table.campaign, "Long", "\n\n".join(f"Room {n}. " + "Dust and bones. " * (n % 17) for n in range(900))
    )
    other = notes.add(table.campaign, "Other")
    table.context.open(f"note:{long.id}")
    panel = table.panel("notes")
    table.press(*["PgDown"] * 9)
    place = panel.page.place_at(200).line
    assert place > 100 and len(panel.page.placed) < 100
    table.context.open(f"note:{other.id}")
    table.press("Backspace")
    assert panel.page.place_at(200).line == pytest.approx(place, abs=1)
    table.press("E")
    table.type("X")
    written = panel.editor.textCursor().blockNumber()
    table.press("Escape")
    assert written == pytest.approx(place, abs=2)
    assert panel.page.place_at(200).line == pytest.approx(place, abs=4)
    table.press("End")
    assert "Room 899." in in_words(panel.page.placed[-2].layout.card)


def test_a_link_to_a_heading_scrolls_to_it(table):
    notes.add(table.campaign, "Plan", "[[Long#Room 70]]")
    notes.add(table.campaign, "Long", "".join(f"# Room {n}\nDust\n\n" for n in range(200)))
    table.press("Ctrl+L", "Tab", "Return")
    assert table.panel("notes").page.place_at(2).line == pytest.approx(210, abs=0.5)


@pytest.mark.parametrize("keys", [("Ctrl+V",), ("E", "Ctrl+V", "Escape")])
def test_a_pasted_picture_is_added_and_embedded(table, keys):
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    image.fill(0)
    QApplication.clipboard().setImage(image)
    notes.add(table.campaign, "Plan", "Mill")
    table.press("Ctrl+L", *keys)
    QApplication.clipboard().clear()
    (picture,) = table.campaign.all(Picture)
    assert texts(table)["Plan"].strip() == f"Mill\n\n![[{picture.name}]]"
    assert [len(each.layout.images) for each in table.panel("notes").page.placed] == [0, 1, 0]


def test_the_note_that_was_being_read_is_there_at_the_next_start(sitting):
    first = sitting()
    first.say("old mill")
    first.close()
    assert sitting().panel("notes").title.text() == "The old mill"
