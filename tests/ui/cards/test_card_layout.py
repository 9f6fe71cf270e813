import random
from itertools import combinations, pairwise

import pytest

from storyteller_screen import rulebooks
from storyteller_screen.model.cards import pages
from storyteller_screen.model.cards.cache import CardCache
from storyteller_screen.model.cards.card import Card, Row, Span, Table
from storyteller_screen.model.cards.viewpoint import Viewpoint
from storyteller_screen.ui.app import application
from storyteller_screen.ui.cards.flow import GAP, even_stacks, flow
from storyteller_screen.ui.cards.layout import lay_out
from storyteller_screen.ui.cards.words import Setter, Type
from storyteller_screen.ui.widgets.canvas import Canvas
from tests.sweep import seat_party


@pytest.fixture(autouse=True)
def _application(qapp):
    application.prepare()


def test_the_tallest_column_is_as_short_as_any_split_makes_it():
    rng = random.Random(1)
    for _ in range(100):
        heights, columns = [rng.randint(27, 500) for _ in range(rng.randint(4, 9))], rng.randint(1, 4)

        def tallest(stacks, heights=heights):
            return max(sum(heights[n] + GAP for n in stack) for stack in stacks)

        cuts = combinations(range(1, len(heights)), columns - 1)
        best = min(tallest([range(*ends) for ends in pairwise((0, *cut, len(heights)))]) for cut in cuts)
        stacks = even_stacks(heights, columns)
        assert tallest(stacks) == best and len(stacks) == columns
        assert [n for stack in stacks for n in stack] == list(range(len(heights)))


@pytest.mark.parametrize("columns", [1, 2, 4, 9])
@pytest.mark.parametrize("width", [240, 353, 1070])
def test_a_table_never_breaks_inside_a_word(columns, width):
    words = "Extraordinarily cantankerous quartermaster of Überwald"
    card = Card("table:t", "T", (Table((Row(((Span(words),),) * columns),)),))
    marks = lay_out(card, width).marks[1:]
    assert [word for mark in marks for word in mark.what.text.split() if word != "·"] == words.split() * columns
    assert all(mark.x + mark.width <= width for mark in marks)


def test_a_wordy_column_gets_more_room_than_a_terse_one():
    cells = ("Traps and locks", "Search or Investigation", "Goes through containers, furnishings and walls " * 3)
    row = Row(tuple((Span(cell),) for cell in cells))
    starts = sorted({mark.x for mark in lay_out(Card("", "", (Table((row,) * 3),)), 353).marks[1:]})
    assert 353 - starts[2] > starts[2] - starts[0]


@pytest.mark.parametrize("book", rulebooks.load_all(), ids=lambda book: book.id)
def test_no_word_of_a_games_pages_is_cut_short(evening, book):
    campaign, ruler = evening(book.id).campaign, Canvas(None, 0)
    seat_party(campaign, book.id)
    for page in pages.pages_of(campaign):
        cards = pages.cards_on(page, CardCache(campaign, Viewpoint()))
        assert len(cards) == len(page.cards) and "This card cannot be shown" not in [card.title for card in cards]
        for mark in (mark for placed in flow(cards, 1070, 3) for mark in placed.layout.marks):
            if isinstance(span := mark.what, Span) and not span.shape:
                assert ruler.measure(span.text.rstrip(), mark.size, span.bold) <= mark.width + 1.5, span.text


@pytest.mark.parametrize(
    ("texts", "from_the_left"),
    [
        (["They meet ", "מלך", " הצפון, and flee"], ["They meet", "הצפון", "מלך", ", and flee"]),
        (["הקוסם הזקן מטיל ", "Fire", " Bolt על השומר"], ["על השומר", "Fire", "Bolt", "הקוסם הזקן מטיל"]),
        (["ارم النرد ضد ", "DC", " 15"], ["DC", "15", "ارم النرد ضد"]),
        (["Damage to ", "אורן", " 7"], ["Damage to", "אורן", "7"]),
        (["The attack: ", "אורן", " → ", "מירה"], ["The attack:", "אורן", "→", "מירה"]),
    ],
)
def test_a_phrase_that_reads_against_its_line_keeps_its_order_across_styles(texts, from_the_left):
    words = tuple(Span(text, bold=place % 2 == 1) for place, text in enumerate(texts))
    marks = sorted(Setter(Type()).set(words, 0, 0, 900)[0], key=lambda mark: mark.x)
    assert [mark.what.says.strip() for mark in marks] == from_the_left
    assert all(left.x + left.width == pytest.approx(right.x) for left, right in pairwise(marks))


@pytest.mark.parametrize(("width", "hinted"), [(220, False), (600, True)])
def test_a_long_hint_gives_way_to_the_title_and_to_its_own_link(width, hinted):
    hint = (Span("foe · seen as the ferryman "), Span("Edit", link="sheet:edit"))
    layout = lay_out(Card("character:c", "Captain Vane", (), hint), width)
    assert layout.marks[0].width == lay_out(Card("character:c", "Captain Vane", ()), 600).marks[0].width
    assert "sheet:edit" in [spot.link for spot in layout.spots]
    assert any("ferryman" in mark.what.text for mark in layout.marks) == hinted
