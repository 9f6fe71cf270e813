"""Arabic on paper, judged by the glyphs that are drawn and by where they stand."""

import pytest
from PySide6.QtGui import QFontDatabase

from storyteller_screen.model.cards import card
from storyteller_screen.ui.app import application
from storyteller_screen.ui.printing.blocks import FINE, Line, wrap
from storyteller_screen.ui.printing.document import Boxes, Chapter, Heading, Insert, Prose, Table, plain
from storyteller_screen.ui.printing.pages import paginate

JOINED, ALONE = "ببب", "ب"  # one letter, which has another form at the start, in the middle and at the end of a word
CASTLE, KING = "القلعة", "الملك"


@pytest.fixture(autouse=True)
def _application(qapp):
    application.prepare()


def lines_of(chapter):
    (page,) = paginate([chapter], "a4")
    return [mark for mark in page.marks if isinstance(mark, Line)]


def glyphs(line, part):
    runs = line.layout.glyphRuns(line.layout.text().index(part), len(part))
    return [glyph for run in runs for glyph in run.glyphIndexes()]


def place(lines, word):
    """Of its middle, in points from the paper's left edge."""
    line = next(each for each in lines if word in each.layout.text())
    return line.x + line.layout.lineAt(0).cursorToX(line.layout.text().index(word) + len(word) // 2)[0] / FINE


def as_prose(*spans):
    return Chapter("", "", [[Prose(tuple(zip(spans, ("plain", "bold", "plain"), strict=False)), "•", 10)]])


def as_card(*spans):
    words = tuple(card.Span(text, bold=n == 1) for n, text in enumerate(spans))
    return Insert("", "", [card.Card("note:n", "Note", (card.Prose(words, marker=card.Span("•")),))])


def test_letters_join_in_every_kind_of_printed_thing():
    if not QFontDatabase.families(QFontDatabase.WritingSystem.Arabic):
        pytest.skip("no font has Arabic")
    items = [Heading(JOINED, "section"), Heading(JOINED), plain(JOINED), Table(JOINED, [JOINED], [[JOINED]])]
    chapter = Chapter(JOINED, JOINED, [[*items, Boxes(JOINED, 1, 4)]])
    insert = Insert(JOINED, "", [card.Card("note:n", JOINED, (card.Prose((card.Span(JOINED),)),))])
    lines = [line for each in (chapter, insert) for line in lines_of(each) if ALONE in line.layout.text()]
    assert [len(set(glyphs(line, JOINED))) for line in lines] == [3] * 12


@pytest.mark.parametrize("printed", [as_prose, as_card])
def test_an_arabic_sentence_runs_from_its_bullet_at_the_right(printed):
    lines = lines_of(printed(f"{CASTLE} ", "Oren", f" {KING}"))
    assert place(lines, "•") > place(lines, CASTLE) > place(lines, "Oren") > place(lines, KING) > 200


@pytest.mark.parametrize("printed", [as_prose, as_card])
def test_an_arabic_name_does_not_turn_an_english_sentence_round(printed):
    lines = lines_of(printed(f"{KING} attacks ", "Oren", " twice"))
    assert place(lines, "•") < place(lines, KING) < place(lines, "attacks") < place(lines, "Oren") < 200


def test_brackets_face_the_other_way_in_arabic_and_an_arrow_stays_as_it_was_typed():
    (english,), (arabic,) = (wrap([(text, "plain")], 200, 10) for text in ("a (b) ->", f"{CASTLE} (b) {KING}"))
    assert glyphs(arabic, "(") == glyphs(english, ")") != glyphs(english, "(")
    (mixed,) = wrap([(f"{KING} goes a -> b", "plain")], 200, 10)
    assert [glyphs(mixed, sign) for sign in "->"] == [glyphs(english, sign) for sign in "->"]
