"""What is remembered of a sheet is what the game would make of it afresh."""

import random
from contextlib import suppress

import pytest

from storyteller_screen import rulebooks
from storyteller_screen.model.campaign.game_view import sheet_of
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.campaign.sheet_results import result_of
from storyteller_screen.model.characters import conditions, sheet_values
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.sheets import Item, Sheet, Stat


def any_value(rng, stat):
    if stat.kind == "items":
        return tuple(Item(each.name, rng.randrange(4), each.tag) for each in stat.suggestions if rng.random() < 0.3)
    choices = {"flag": [False, True], "choice": list(stat.options), "dice": ["1d6", "2d8"], "text": ["", "Pilot"]}
    return rng.choice(choices.get(stat.kind, range(6)))


@pytest.mark.parametrize("book", rulebooks.load_all(), ids=lambda book: book.id)
def test_after_any_edit_a_sheet_gives_what_it_would_unremembered(evening, book):
    table, rng = evening(book.id), random.Random(1)
    campaign, id_, seen = table.campaign, table.hero("Oren").id, set()
    for _ in range(150):
        stat = rng.choice(list(book.stat.values()))
        with suppress(Refusal):
            if (luck := rng.random()) < 0.7:
                sheet_values.set_value(campaign, id_, book.id, stat.key, any_value(rng, stat))
            elif luck < 0.75 and book.conditions:
                conditions.afflict(campaign, [id_], book.id, rng.choice(book.conditions).id)
            elif campaign.undo_label and len(campaign.need(Character, id_).sheets.get(book.id, ())) > 1:
                campaign.undo()
        sheet = sheet_of(campaign, campaign.need(Character, id_), book.id)
        plain = Sheet(sheet.who, sheet.stats, sheet.stored, sheet.house, sheet.conditions, sheet.ruled)
        reads = (book.checks, book.fighting.defenses, book.fighting.moves)
        found = [result_of(read, sheet) for read in reads]
        assert found == [read(plain) for read in reads]
        seen.add(repr(found))
    assert len(seen) > 5


def test_it_is_worked_out_again_only_for_a_value_or_a_formula_that_it_read(evening):
    table = evening("d20")
    like, worked = table.sheet(table.hero("Oren")), []
    stats = {key: Stat(key, key, default=1) for key in ("might", "health")}

    def double(sheet):
        worked.append(sheet.number("might"))
        return 2 * worked[-1]

    def with_(stats=stats, **stored):
        return result_of(double, Sheet(like.who, stats, stored, like.house))

    assert [with_(), with_(health=3), with_(might=4), with_(might=4, health=2), with_()] == [2, 2, 8, 8, 2]
    assert with_({"might": Stat("might", "might", default=7)}) == 14
    assert worked == [1, 4, 7]
