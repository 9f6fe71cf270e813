import re

import pytest
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QDialog, QFileDialog

from storyteller_screen.model import settings
from storyteller_screen.model.cards.pages import add_page
from storyteller_screen.model.journal import journal, sessions
from storyteller_screen.model.library import notes
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.dialogs import Dialog
from storyteller_screen.ui.widgets.text import Label
from tests.pdfs import pages_of, poppler, text_of


def save(s, path, button=None):
    """With Enter, or with that button."""
    dialog = s.dialog
    if button:
        dialog.buttons[button].click()
    else:
        s.press("Return")
    s.settle()
    chooser = dialog.findChild(QFileDialog)
    suggested = chooser.selectedFiles()[0]
    chooser.fileSelected.emit(str(path))
    chooser.close()
    s.settle()
    return suggested


def says(dialog):
    return " ".join(label.text() for label in dialog.findChildren(Label) if label.isVisible())


@pytest.fixture
def played(sitting):
    s = sitting("untitled")
    for told in ("The gate falls", "<b>D&D</b> в городе"):
        sessions.start_session(s.campaign)
        journal.write(s.campaign, told, public=True, aside="ASIDE")
    journal.write(s.campaign, "The castellan is a TRAITOR")
    s.command("Session recap")
    return s


def test_ctrl_p_previews_the_pages_of_the_game_being_played_and_enter_saves_those_pages(sitting, tmp_path):
    s = sitting("untitled", "d20")
    s.press("Ctrl+P")
    dialog = s.dialog
    save(s, out := tmp_path / "inserts.pdf")
    assert "Saved as" in says(dialog)
    pages = pages_of(out)
    assert len(pages) == len(dialog.preview.pages)
    assert pages[0].startswith("Untitled RPG") and "Dwarves" in "".join(pages) and "Carousing" not in "".join(pages)


def test_print_on_the_screen_offers_the_page_in_view_alone(sitting, tmp_path):
    s = sitting("untitled")
    s.panel("screen").turn_to(add_page(s.campaign, "Karrow", ["conditions:untitled"]).id)
    next(each for each in s.panel("screen").findChildren(Button) if each.text() == "Print").click()
    s.settle()
    save(s, out := tmp_path / "karrow.pdf")
    (page,) = pages_of(out)
    assert page.startswith("Karrow") and "Suppressed" in page


def test_pinned_entries_and_the_paper_are_chosen_by_keyboard_and_the_paper_is_remembered(sitting, tmp_path):
    s = sitting("untitled")
    s.context.preferences.paper = "a4"
    settings.toggle_pin(s.campaign, "untitled.condition-prone")
    s.press("Ctrl+P", "Down", "Tab", "Space")
    assert not s.dialog.preview.pages
    s.press("Return")
    assert "Select a rulebook" in says(s.dialog)
    s.press("Tab", "Space", "Tab", "Down")
    save(s, out := tmp_path / "pinned.pdf")
    assert "Prone" in text_of(out) and "Blinded" not in text_of(out)
    assert "(letter)" in poppler("pdfinfo", out)
    assert s.context.preferences.paper == "letter"


def test_a_recap_is_the_last_sessions_and_the_players_by_default(played, tmp_path):
    save(played, pdf := tmp_path / "recap.pdf")
    save(played, markdown := tmp_path / "recap.md", button=2)
    assert "<b>D&D</b> в городе" in text_of(pdf)
    for text in (text_of(pdf), markdown.read_text(encoding="utf-8")):
        assert "в городе" in text
        assert not any(word in text for word in ("TRAITOR", "ASIDE", "The gate falls"))


def test_the_full_recap_of_all_sessions_has_the_secrets_and_says_so_in_its_name(played, tmp_path):
    settings.rename(played.campaign, "../a:b")
    played.press("Tab", "End", "Tab", "End")
    assert save(played, out := tmp_path / "recap.pdf").endswith("/Recap with secrets - .. a b.pdf")
    assert "The gate falls · ASIDE" in text_of(out) and "TRAITOR (secret)" in text_of(out)


def test_a_failed_save_says_why_and_leaves_what_was_there(played, tmp_path):
    dialog = played.dialog
    save(played, tmp_path / "gone" / "recap.pdf")
    assert "Cannot write recap.pdf: No such file or directory" in says(dialog)
    (precious := tmp_path / "Karrow.storyteller").write_bytes(b"campaign")
    save(played, precious)
    assert "end the name in .pdf" in says(dialog)
    assert precious.read_bytes() == b"campaign"


@pytest.mark.qt_log_ignore("Cannot be used on non-native printers", extend=True)  # if there is really no printer
def test_the_printer_gets_the_pages_that_were_asked_for(sitting, tmp_path, monkeypatch):
    monkeypatch.setattr(QPrintDialog, "show", lambda _: None)  # Windows and macOS would wait for a click in their own
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Study"])
    s = sitting("untitled")
    s.press("Ctrl+P")
    dialog = s.dialog
    dialog.buttons[1].click()
    chooser = dialog.findChild(QPrintDialog)
    chooser.printer().setOutputFileName(str(out := tmp_path / "printed.pdf"))
    chooser.printer().setFromTo(2, 2)
    chooser.done(QDialog.DialogCode.Accepted)
    s.settle()
    assert "Sent 1 page" in says(dialog)
    (page,) = pages_of(out)
    assert "screen. 2 " in page and re.search(r"size: +(842 x 595|792 x 612)", poppler("pdfinfo", out))


def test_with_no_printer_it_says_so_and_offers_the_pdf(sitting, tmp_path, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    s = sitting("untitled")
    s.press("Ctrl+P")
    dialog = s.dialog
    dialog.buttons[1].click()
    s.settle()
    notice = dialog.findChild(Dialog)
    assert "no printer" in says(notice) and not dialog.findChild(QPrintDialog)
    notice.buttons[0].click()
    s.settle()
    dialog.findChild(QFileDialog).fileSelected.emit(str(out := tmp_path / "inserts.pdf"))
    assert pages_of(out)[0].startswith("Untitled RPG")


def test_a_note_is_printed_alone_with_its_embeds(sitting, tmp_path):
    s = sitting("untitled")
    s.say("track the siege 6: the walls fall")
    note = notes.add(s.campaign, "The mill", "Flour is hidden here.\n\n![[The siege]]")
    s.context.open(f"printcard:note:{note.id}")
    s.settle()
    save(s, out := tmp_path / "mill.pdf")
    (page,) = pages_of(out)
    assert page.startswith("The mill") and "Flour is hidden" in page and "walls fall" in page
