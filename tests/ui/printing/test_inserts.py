import re

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QPainter

from storyteller_screen import rulebooks
from storyteller_screen.model.campaign.own_tables import OwnTable, TableRow
from storyteller_screen.model.campaign.records import StoredTable
from storyteller_screen.model.cards import pages
from storyteller_screen.model.cards.viewpoint import Viewpoint
from storyteller_screen.model.library import notes
from storyteller_screen.ui import theme
from storyteller_screen.ui.app import application
from storyteller_screen.ui.pictures.gallery import gallery
from storyteller_screen.ui.printing.blocks import FINE, Line, Photo
from storyteller_screen.ui.printing.inserts import insert_of, page_with
from storyteller_screen.ui.printing.pages import as_pdf, paginate
from tests.pdfs import pages_of, poppler
from tests.sweep import seat_party


@pytest.fixture(autouse=True)
def _application(qapp):
    application.prepare()


@pytest.fixture
def campaign(evening):
    seat_party(campaign := evening("untitled").campaign, "untitled")
    return campaign


@pytest.fixture
def printed(campaign, tmp_path):
    def write(page, view=None):
        (tmp_path / "out.pdf").write_bytes(as_pdf([insert_of(campaign, page, view or Viewpoint())], "a4")[0])
        return pages_of(tmp_path / "out.pdf")

    return write


def with_table(campaign, columns, rows, die=""):
    rows = tuple(TableRow(n, n, row) for n, row in enumerate(rows, 1))
    with campaign.change("a table"):
        campaign.put(StoredTable(id="t", table=OwnTable("t", "Loot", die, columns, rows)))
    return pages.add_page(campaign, "Mine", ["table:t"])


def lines_of(page):
    return [mark for mark in page.marks[5:] if isinstance(mark, Line)]


def test_the_first_page_is_one_sheet_on_its_side_with_nothing_to_click(campaign, printed, tmp_path):
    (sheet,) = printed(pages.pages_of(campaign)[0])
    assert "842 x 595" in poppler("pdfinfo", tmp_path / "out.pdf")
    assert "Journeyman Pass 13 15 19" in sheet and "Suppressed" in sheet and "Brannoc" in sheet
    assert not re.search("%|click|drag onto|columns…|− \\+", sheet)


def test_cards_print_in_their_order_without_the_folded_ones(campaign, printed):
    page = pages.add_page(campaign, "Mine", ["timers:", "conditions:untitled", "party:untitled"])
    pages.toggle_fold(campaign, page, "conditions:untitled")
    (sheet,) = printed(pages.page_with_id(campaign, page.id))
    assert sheet.index("Timers") < sheet.index("Party") and "Prone" not in sheet


def test_a_long_table_runs_on_under_its_title_and_headings_and_loses_no_row(campaign, printed):
    text = " ".join(printed(with_table(campaign, ("Find", "Worth"), [(f"item{n}", "3") for n in range(300)], "1d300")))
    assert re.findall(r"item(\d+)", text) == [str(n) for n in range(300)]
    assert text.count("Loot") == text.count("Find Worth") > 3 and "Roll" not in text


def test_a_wide_table_prints_sorted_and_filtered_with_its_words_whole(campaign, printed):
    rows = [(name, *["Extraordinarily cantankerous"] * 11) for name in ("wolf b", "wolf a", "bear")]
    view = Viewpoint(sorted_by={"table:t": (0, False)}, filters={"table:t": "wolf"})
    (sheet,) = printed(with_table(campaign, tuple("ABCDEFGHIJKL"), rows), view)
    assert re.findall("wolf .|bear", sheet) == ["wolf a", "wolf b"]
    assert sheet.count("Extraordinarily") == sheet.count("cantankerous") == 22


def test_a_row_taller_than_a_sheet_loses_no_word(campaign, printed):
    words = [f"w{n}" for n in range(900)]
    text = " ".join(printed(with_table(campaign, ("Saga",), [(" ".join(words),)])))
    assert re.findall(r"w\d+", text) == words


def test_a_note_prints_to_its_end_and_its_markup_stays_text(campaign, printed):
    note = notes.add(campaign, "<b>" + "Ж" * 500)
    notes.write(campaign, note, "\n".join(f"- <i>line{n}" for n in range(60)), object())
    (sheet,) = printed(pages.add_page(campaign, "Mine", [f"note:{note.id}"]))
    assert "<i>line59" in sheet and "Ж…" in sheet and "Read on" not in sheet


def test_the_windows_zoom_changes_nothing_on_paper(campaign):
    def places():
        (sheet,) = paginate([insert_of(campaign, pages.pages_of(campaign)[0], Viewpoint())], "a4")
        return [(line.x, line.y) for line in lines_of(sheet)]

    theme.apply("light", 150)
    large = places()
    theme.apply("dark", 100)
    assert large == places()


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("book", rulebooks.load_all(), ids=lambda book: book.id)
def test_every_games_pages_stay_within_the_margins_at_8_points_or_more(evening, book, paper):
    seat_party(campaign := evening(book.id).campaign, book.id)
    first, *others = (insert_of(campaign, page, Viewpoint()) for page in pages.pages_of(campaign))
    for sheet in paginate([first, *others], paper):
        for line in lines_of(sheet):
            right = line.x + line.layout.lineAt(0).naturalTextRect().right() / FINE
            assert right <= sheet.size.width() - 30 and line.y <= sheet.size.height() - 50
            assert line.layout.font().pixelSize() >= 8 * FINE


@pytest.mark.parametrize("sentences", [30, 100, 150, 200])
def test_a_note_printed_alone_reaches_across_its_sheet(campaign, sentences):
    note = notes.add(campaign, "The mill", "\n\n".join(["The mill grinds slowly. " * 10] * (sentences // 10)))
    (sheet,) = paginate([insert_of(campaign, page_with(campaign, f"note:{note.id}"), Viewpoint())], "a4")
    ends = [line.x + line.layout.lineAt(0).naturalTextWidth() / FINE for line in lines_of(sheet)]
    assert 0.85 * sheet.size.width() < max(ends) < sheet.size.width() - 30


def test_a_picture_that_was_missing_prints_once_it_is_there(monkeypatch):
    def printed_colour():
        (paper := QImage(10, 10, QImage.Format.Format_RGB32)).fill("white")
        with QPainter(paper) as painter:
            Photo("the map", 0, 0, 1, 1).paint(painter)
        return paper.pixelColor(5, 5).name()

    stored = {}
    monkeypatch.setattr(gallery(), "_source", stored.get)
    assert printed_colour() == "#ffffff"
    (red := QImage(4, 4, QImage.Format.Format_RGB32)).fill("red")
    red.save(file := QBuffer(), "png")
    stored["the map"] = bytes(file.data().data())
    assert printed_colour() == "#ff0000"
