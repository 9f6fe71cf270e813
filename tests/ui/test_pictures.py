import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from storyteller_screen.model.campaign.records import Character, Note, Picture
from storyteller_screen.model.cards.addresses import card_at
from storyteller_screen.model.characters import characters
from storyteller_screen.model.library import notes, pictures
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.panels.characters.listing import CharacterList
from storyteller_screen.ui.panels.sheet.block import StatBlock
from storyteller_screen.ui.pictures import adding, gallery
from storyteller_screen.ui.pictures.decoding import decode
from storyteller_screen.ui.players.miniature import Miniature
from storyteller_screen.ui.printing.document import Insert
from storyteller_screen.ui.printing.pages import paginate
from tests.ui.file_gestures import drag_enter
from tests.ui.players.test_players_window import open_windows

RED, BLUE = "#ff0000", "#0000ff"


def drawn(kind="png", width=400, height=200, left=RED, **options):
    """Its left half has one color, and its right half is blue."""
    image, file = Image.new("RGB", (width, height), BLUE), BytesIO()
    image.paste(left, (0, 0, width // 2, height))
    image.save(file, kind, **options)
    return file.getvalue()


def has(image, color):
    return any(
        image.pixelColor(x, y).name() == color for x in range(0, image.width(), 7) for y in range(0, image.height(), 7)
    )


def drop(s, widget, point, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    at = widget.mapTo(s.window, point)
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(s.window, drag_enter(at, *rest))
    QApplication.sendEvent(s.window.windowHandle(), QDropEvent(QPointF(at), *rest))
    s.settle()


@pytest.fixture
def s(sitting):
    yield sitting("untitled")
    QApplication.clipboard().clear()


@pytest.fixture
def mill(tmp_path):
    (path := tmp_path / "traitor.png").write_bytes(drawn())
    return path


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "gif"])
def test_each_kind_is_stored_as_it_came_and_refused_if_cut_short(s, kind):
    picture = adding.add_bytes(s.campaign, data := drawn(kind), "mill")
    assert (picture.width, picture.height, s.campaign.store.picture(picture.digest)) == (400, 200, data)
    with pytest.raises(Refusal, match="half is damaged or cut short"):
        adding.add_bytes(s.campaign, data[: len(data) * 2 // 3], "half")
    assert len(s.campaign.all(Picture)) == 1


def test_other_kinds_are_refused(s):
    for data in b"", b"<svg xmlns='http://www.w3.org/2000/svg'/>", drawn("bmp"):
        with pytest.raises(Refusal, match="is not a PNG, JPEG, WebP or GIF picture"):
            adding.add_bytes(s.campaign, data, "x.png")


@pytest.mark.parametrize("kind", ["jpeg", "webp"])
def test_a_photograph_taken_on_its_side_stands_upright(s, kind):
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)  # 6: turn it clockwise
    data = drawn(kind, exif=exif) + b"\xff\xda a phone's own additions" * (kind == "jpeg")
    picture, image = adding.add_bytes(s.campaign, data, "photo"), decode(data, QSize(100, 100))[0]
    assert (picture.width, picture.height, image.size()) == (200, 400, QSize(50, 100))
    assert image.pixelColor(25, 10).red() > 200 > image.pixelColor(25, 90).red()


def test_too_many_bytes_or_pixels_are_refused_unread(s, tmp_path):
    with (path := tmp_path / "huge.png").open("wb") as file:
        file.truncate(50 * 2**20 + 1)
    with pytest.raises(Refusal, match="limit of 50 MB"):
        adding.add_file(s.campaign, path)
    header = b"IHDR" + struct.pack(">II", 10_001, 10_000) + drawn()[24:29]
    with pytest.raises(Refusal, match="10,001 × 10,000 pixels, which is over the limit"):
        adding.add_bytes(s.campaign, drawn()[:12] + header + zlib.crc32(header).to_bytes(4) + drawn()[33:], "vast")


def test_dropped_on_the_window_it_opens_and_a_broken_one_spoils_the_whole_drop(s, mill, tmp_path, qtbot):
    (broken := tmp_path / "broken.png").write_bytes(drawn()[:60])
    drop(s, s.window, QPoint(700, 10), mill, broken)
    assert "broken.png is damaged" in s.notice and not s.campaign.all(Picture)
    drop(s, s.window, QPoint(700, 10), mill)
    assert s.notice == "Added traitor.png"
    qtbot.waitUntil(lambda: has(s.window.grab().toImage(), RED))


def test_dropped_on_a_note_it_is_embedded_and_follows_a_renaming(s, mill):
    note = notes.add(s.campaign, "The mill", "Flour.")
    s.context.open(f"note:{note.id}")
    drop(s, panel := s.panel("notes"), panel.rect().center(), mill)
    assert "![[traitor.png]]" in s.campaign.need(Note, note.id).text
    pictures.rename(s.campaign, s.campaign.all(Picture)[0].id, "The wheel")
    assert "![[The wheel]]" in s.campaign.need(Note, note.id).text
    s.campaign.undo(), s.campaign.undo()
    assert (s.campaign.need(Note, note.id).text, s.campaign.all(Picture)) == ("Flour.", ())


def test_dropped_or_pasted_on_a_character_it_is_in_their_stat_block_until_deleted(s, mill, qtbot):
    mira, oren = (characters.add(s.campaign, name) for name in ("Mira", "Oren"))
    rows = s.panel("party").findChild(CharacterList)
    drop(s, rows.viewport(), rows.visualRect(rows.model().index(1)).center(), mill)
    assert [each.picture for each in s.campaign.all(Character)] == ["", s.campaign.all(Picture)[0].id]
    s.context.open(f"character:{mira.id}")
    s.panel("sheet").read()
    s.settle()
    QApplication.clipboard().setImage(QImage.fromData(drawn(left="#00ff00")))
    s.press("Ctrl+V")
    assert s.campaign.need(Character, mira.id).picture
    qtbot.waitUntil(lambda: has(s.panel("sheet").findChild(StatBlock).grab().toImage(), "#00ff00"))
    pictures.delete(s.campaign, s.campaign.need(Character, oren.id).picture)
    assert s.campaign.need(Character, oren.id).picture == ""


def test_one_key_shows_it_without_its_name_and_one_takes_it_down(s, mill, qtbot):
    picture = adding.add_file(s.campaign, mill)
    pictures.set_caption(s.campaign, picture.id, "An old mill")
    s.context.open(f"picture:{picture.id}")
    s.settle()
    s.press("Ctrl+Shift+H")
    (theirs,), small = open_windows(), s.window.findChild(Miniature)
    qtbot.waitUntil(lambda: has(theirs.grab().toImage(), RED) and has(small.grab().toImage(), RED))
    pictures.set_caption(s.campaign, picture.id, "Edited later")
    s.press("Ctrl+Shift+P")
    assert not small.isVisible()
    s.press("Ctrl+Shift+P")
    assert small.isVisible() and theirs.accessibleDescription() == "A picture | An old mill"
    assert "traitor" not in repr(theirs.revealed)
    s.press("Ctrl+Shift+T")
    qtbot.waitUntil(lambda: not has(theirs.grab().toImage(), RED))
    s.press("Ctrl+Z")
    qtbot.waitUntil(lambda: has(theirs.grab().toImage(), RED))
    QTest.mouseClick(small, Qt.MouseButton.LeftButton, pos=small.rect().bottomLeft() + QPoint(20, -8))
    qtbot.waitUntil(lambda: theirs.revealed.handout is None)


def test_a_passage_comes_without_its_secrets_and_the_key_never_guesses_between_two(s, mill):
    note = notes.add(s.campaign, "The mill", "Secret plan.\n\n> A [[Wraith|shape]] stirs. %%It is hungry.%%\n")
    s.context.open(f"note:{note.id}")
    s.settle()
    s.press("Ctrl+Shift+H")
    assert open_windows()[0].accessibleDescription() == "A shape stirs."
    s.press("Ctrl+Shift+T")
    notes.write(s.campaign, note, f"{note.text}\n![[{adding.add_file(s.campaign, mill).name}]]\n")
    s.settle()
    s.press("Ctrl+Shift+H")
    assert len(QApplication.activePopupWidget().actions()) == 2
    assert not s.campaign.undo_label.startswith("showing")
    QApplication.activePopupWidget().close()


def test_the_search_box_finds_it_by_its_caption_and_shows_it(s, mill):
    pictures.set_caption(s.campaign, adding.add_file(s.campaign, mill).id, "Waterwheel")
    s.press("Ctrl+K")
    s.type("waterwheel")
    s.press("Shift+Return")
    assert open_windows()[0].revealed.handout.text == "Waterwheel"


def test_its_card_prints_with_the_picture(s, mill):
    card = card_at(s.campaign, f"picture:{adding.add_file(s.campaign, mill).id}")
    (page,) = paginate([Insert("Page", "", [card])], "a4")
    paper = QImage(page.size.toSize(), QImage.Format.Format_RGB32)
    paper.fill(0xFFFFFF)
    with QPainter(paper) as painter:
        page.paint(painter, 1)
    assert has(paper, RED)


def test_the_cache_is_bounded_and_holds_only_the_size_asked_for(s, qtbot, monkeypatch):
    monkeypatch.setattr(gallery, "MOST_KEPT", 300_000)
    kept = gallery.Gallery()
    kept.read_from(s.campaign.store.picture)
    for shade in range(8):
        picture = adding.add_bytes(s.campaign, drawn(width=1000, height=500, left=f"#00{shade}000"), "p")
        assert kept.image(picture.digest, 250) is None
        qtbot.waitUntil(lambda: kept.idle)
        assert kept.image(picture.digest, 250).size() == QSize(256, 128)
    assert kept.bytes_kept == 2 * 256 * 128 * 4
    in_sight = [each.digest for each in s.campaign.all(Picture)[:4]]
    for _ in range(2):
        painted = [kept.image(digest, 250) for digest in in_sight]
        qtbot.waitUntil(lambda: kept.idle)
    assert None not in painted
