import random

import pytest

from storyteller_screen.model.campaign.records import Character, Note
from storyteller_screen.model.campaign_tree import rename_character
from storyteller_screen.model.cards.addresses import card_at
from storyteller_screen.model.cards.card import Inset, Prose, in_words, lines_of
from storyteller_screen.model.cards.note_cards import Reading
from storyteller_screen.model.cards.passages import passage_at
from storyteller_screen.model.characters import characters
from storyteller_screen.model.encounter import encounter
from storyteller_screen.model.journal import journal
from storyteller_screen.model.library import backlinks, notes, pictures
from storyteller_screen.model.library.completion import completions
from storyteller_screen.model.library.note_text import Part, parts_of
from storyteller_screen.model.prepared import encounters
from storyteller_screen.model.removal import end_encounter
from storyteller_screen.model.search.typed_line import readings
from storyteller_screen.rules.errors import Refusal


@pytest.fixture
def campaign(evening):
    return evening("d20").campaign


def card(campaign, text):
    return card_at(campaign, f"note:{notes.add(campaign, 'Plan', text).id}", whole=True)


def spans(blocks):
    for block in blocks:
        if isinstance(block, Inset):
            yield from (*block.head, *block.hint, *spans(block.blocks), *block.foot)
        elif isinstance(block, Prose):
            yield from filter(None, (block.marker, *block.words))


def links(blocks):
    return [(each.text, each.link) for each in spans(blocks) if getattr(each, "link", "")]


def test_links_take_words_headings_and_aliases(campaign):
    mill = notes.add(campaign, "The mill", "# Loft")
    notes.set_aliases(campaign, mill.id, "Hale’s, , the MILL")
    at = f"note:{mill.id}"
    assert campaign.need(Note, mill.id).aliases == ("Hale’s",)
    assert links(
        card(campaign, "[[the mill|there]] [[The mill#Loft]] [[hale's]] [[Nobody|x]] `[[The mill]]`").blocks
    ) == [
        ("there", at),
        ("The mill › Loft", f"{at}#Loft"),
        ("hale's", at),
        ("x", "name:Nobody"),
    ]


def test_a_markdown_link_leads_to_a_note_and_never_to_a_cards_own_action(campaign):
    mill = notes.add(campaign, "The mill", "Damp")
    blocks = card(campaign, "[a](Places/The%20mill.md) [b](tick:x/y) ![c](The%20mill)").blocks
    assert links(blocks)[:2] == [("a", f"note:{mill.id}"), ("b", " tick:x/y")]
    assert lines_of(blocks)[-1] == "Damp"


def test_a_name_with_a_bar_or_a_hash_is_still_found(campaign):
    room = notes.add(campaign, "Room #3|b")
    assert links(card(campaign, "[[Room #3|b]]").blocks) == [("Room #3|b", f"note:{room.id}")]


def test_code_rolls_dice_and_gives_orders(campaign):
    text = "`dice: 2d6|nodice` `do: party spot` [look](<do:party spot vs 9>) ==a **b**== a == b"
    blocks = card(campaign, text).blocks
    assert links(blocks) == [("2d6", "roll:2d6"), ("party spot", "do:party spot"), ("look", "do:party spot vs 9")]
    assert "".join(each.text for each in spans(blocks) if each.marked) == "a b"


def test_notes_that_embed_each_other_stop_after_one_level(campaign):
    notes.add(campaign, "Other", "inner\n![[Plan]]\n![[Other]]")
    assert lines_of(card(campaign, "outer\n![[Other]]\n![[Plan]]").blocks) == [
        "outer",
        "Other · note",
        "inner",
        "Plan",
        "Other",
        "Plan",
    ]


def test_one_heading_embeds_with_its_own_task_lines(campaign):
    other = notes.add(campaign, "Other", "# A\nno\n## B\n- [ ] dig\n### C\nyes\n```\n# not\n```\n## D\nno")
    blocks = card(campaign, "![[Other#b]]").blocks
    assert lines_of(blocks)[1:] == ["dig", "C", "yes", "# not"]
    assert links(blocks)[1] == ("☐", f"tick:{other.id}/3")


@pytest.mark.parametrize(
    "text",
    [
        "> Wind %%SECRET%%howls.",
        "> Wind howls.%%\n> SECRET\n\nSECRET%%",
        "> Wind [[SECRET|howls]].",
        "> Wind howls.![[SECRET]]![SECRET](x.png)",
        "> Wind howls.`do: SECRET -7``dice: [[SECRET]]`".replace("``", "` `"),
        "> Wind howls.\n> > [!secret]\n> > SECRET",
        "> Wind howls.\n> > [!note]\n> > > SECRET",
        "> Wind howls.\n> [!secret] SECRET\n> SECRET",
        "> Wind howls.<!-- SECRET -->",
        "> Wind [howls](SECRET).",
        "> [!players] SECRET\n> Wind howls.",
        "> Wind howls.\n\nSECRET",
        "> Wind howls.\n>\n> | |\n> |-|\n> |![[SECRET]]|",
    ],
)
def test_the_players_get_only_the_words(text):
    assert passage_at(Note(title="SECRET", text=f"SECRET\n\n{text}"), 2) == "Wind howls."


@pytest.mark.parametrize(
    "text",
    [
        "> [!secret]\n> x",
        "> [!secret]\n%%why%%\n> x",
        "> [!SECRET]- Why\n> > x",
        "> [!tip]\n> > [!players]\n> > x",
        "%%\n\n> x\n\n%%",
        "> [!secret]\n> ![[Aloud]]",
    ],
)
def test_a_secret_is_never_offered(campaign, text):
    notes.add(campaign, "Aloud", "> x")
    assert not [link for _, link in links(card(campaign, text).blocks) if link.startswith("show")]
    for line in range(5):
        with pytest.raises(Refusal):
            passage_at(Note(title="", text=text), line)


def test_a_picture_in_a_secret_is_not_offered_even_as_a_portrait(campaign):
    face = pictures.add(campaign, "face.png", b"bytes", 8, 8)
    pictures.give(campaign, characters.add(campaign, "Oren").id, face.id)
    for prefix, offers in (("", 2), ("> [!secret]\n> ", 0)):
        found = links(card(campaign, f"{prefix}![[face.png]] ![[Oren]]").blocks)
        assert [link for _, link in found].count(f"show:{face.id}") == offers


def test_nothing_is_shown_while_a_comment_is_unclosed():
    with pytest.raises(Refusal, match="never closed"):
        passage_at(Note(title="", text="50%% off\n\n%%\n\n> the duke lies\n\n%%"), 4)


def test_a_note_reads_the_same_in_parts_as_whole(campaign):
    pieces = [
        "",
        "",
        "words",
        "> said",
        "> [!secret]",
        "- [ ] task",
        "  more",
        "```",
        "# Head",
        "| a |",
        "|---|",
        "1. one",
    ]
    rng, note = random.Random(4), notes.add(campaign, "Plan")
    reading = Reading(campaign, note, lambda _: None)
    for _ in range(300):
        text = "\n".join(rng.choices(pieces, k=14))
        in_parts = [block for part in parts_of(text) for block in reading.blocks(part)]
        assert links(in_parts) == links(reading.blocks(Part(0, text))), text


def test_a_long_secret_is_not_cut_into_passages():
    assert len(parts_of("> [!secret]\n" + "> x\nlazy\n" * 100)) == 1
    assert len(parts_of("- x\n" * 100)) == 5


def test_renaming_keeps_a_links_words_and_heading(campaign):
    oren, plan = (
        characters.add(campaign, "Oren"),
        notes.add(campaign, "Plan", "![[oren]] [[Oren|he]] [[Oren#A]] [[Orens]]"),
    )
    rename_character(campaign, oren.id, "Ash")
    assert campaign.need(Note, plan.id).text == "![[Ash]] [[Ash|he]] [[Ash#A]] [[Orens]]"


def test_a_person_gains_a_sheet_that_shares_their_name(campaign):
    hale = notes.add(campaign, "Hale", kind="person")
    sheet = notes.give_sheet(campaign, hale.id)
    notes.rename(campaign, hale.id, "Widow Hale")
    assert (
        [each.name for each in campaign.all(Character)] == ["Widow Hale"] == [notes.give_sheet(campaign, hale.id).name]
    )
    assert links(card(campaign, "[[Widow Hale]]").blocks) == [("Widow Hale", f"note:{hale.id}")]
    assert links(card_at(campaign, f"note:{hale.id}").blocks)[0] == ("Widow Hale", f"character:{sheet.id}")


def test_a_fallen_person_keeps_their_sheet_when_the_fight_is_cleared_away(campaign):
    sheet = notes.give_sheet(campaign, notes.add(campaign, "Hale", kind="person").id)
    encounter.join(campaign, [sheet.id])
    with campaign.change("falling"):
        campaign.put(campaign.need(Character, sheet.id), ruled="dead")
    end_encounter(campaign, dismiss_foes=True)
    assert [each.name for each in campaign.all(Character)] == ["Hale"]


def test_a_person_is_one_with_the_foe_of_their_name_and_with_no_other(campaign):
    rusk, hale = (notes.add(campaign, name, kind="person") for name in ("Rusk", "Hale"))
    encounters.add(campaign, "Ambush", "Rusk, 2 rats", "")
    foe = characters.add(campaign, "Rusk", "template")
    assert links(card(campaign, "[[Rusk]]").blocks) == [("Rusk", f"note:{rusk.id}")]
    assert (notes.sheet_of(campaign, rusk), notes.sheet_of(campaign, hale)) == (foe, None)
    assert [each.name for each in backlinks.mentioned_in(campaign, f"note:{rusk.id}", "Rusk")] == ["Ambush", "Plan"]
    assert backlinks.mentioned_in(campaign, f"note:{hale.id}", "Hale") == []


def test_mentions_follow_writing_and_undo(campaign):
    hale, plan = notes.add(campaign, "Hale", "[[Hale]]"), notes.add(campaign, "Plan", "Hale")
    notes.set_aliases(campaign, hale.id, "The widow")

    def mentioning():
        return [each.name for each in backlinks.mentioned_in(campaign, f"note:{hale.id}", "Hale")]

    assert mentioning() == []
    notes.write(campaign, plan, "![[the widow#Fears]]")
    assert mentioning() == ["Plan"]
    campaign.undo()
    assert mentioning() == []
    for text in ("Hale lies", "Haley sings", "the widow weeps", "a widow of the town", "Hale is gone"):
        journal.write(campaign, text, "note")
    campaign.undo()
    assert [line.text for line in backlinks.journal_lines(campaign, f"note:{hale.id}", "Hale")] == [
        "the widow weeps",
        "Hale lies",
    ]


def test_completion_puts_own_things_first_and_knows_aliases_and_headings(campaign):
    note = notes.add(campaign, "The running man", "# Fears\n# Wants")
    notes.set_aliases(campaign, note.id, "Zed")
    assert [each.inside for each in completions(campaign, "runn")][:2] == ["The running man", "Running battle"]
    assert completions(campaign, "ze")[0].inside == "The running man|Zed"
    assert [each.inside for each in completions(campaign, "zed#wa")] == ["The running man#Wants"]


def test_a_line_makes_a_person_once(campaign):
    readings(campaign, "person Widow Hale: hides flour")[0].carry_out()
    (hale,) = campaign.all(Note)
    assert in_words(card_at(campaign, f"note:{hale.id}")) == "Widow Hale · person\nhides flour"
    assert readings(campaign, "person widow hale")[0].link == f"note:{hale.id}"


def test_code_stands_out_from_the_words_around_it(campaign):
    assert [each.text for each in spans(card(campaign, "Type `shak` here").blocks) if each.italic] == ["shak"]


def test_a_task_with_no_words_yet_is_a_box(campaign):
    assert [words for words, _ in links(card(campaign, "- [ ] dig\n- [ ] ").blocks)] == ["☐", "☐"]
