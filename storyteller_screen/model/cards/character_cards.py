"""The party's card, with the columns that the Storyteller chooses, and the pieces that a stat block shares with it."""

from collections import Counter
from collections.abc import Sequence

from msgspec import structs

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import heroes, sheet_of
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.cards.card import (
    Bar,
    Card,
    Prose,
    Row,
    Span,
    Table,
    Words,
    faint,
    with_dice,
)
from storyteller_screen.model.cards.dice_tone import dice_tone
from storyteller_screen.model.cards.rule_cards import check_link
from storyteller_screen.model.characters import conditions
from storyteller_screen.model.characters.checks import check_named, checks_of
from storyteller_screen.model.characters.pools import Gauge, counters_of, gauge_for
from storyteller_screen.rules.boards import formula
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.sheets import Sheet, Stat
from storyteller_screen.rules.words import number


def steppers(character: Character, rulebook: str, gauge: Gauge) -> Words:
    """− and +. A foe who is only kept for reuse has none."""

    def stepper(sign: str, by: int) -> Span:
        link = f"adjust:{character.id}/{rulebook}/{by}/{gauge.key}/{gauge.label}"
        return Span(sign, "faint", link, shape="button", says=f"{sign}1 {gauge.label} for {character.name}")

    return () if character.kind == "template" else (stepper("−", -1), stepper("+", 1))


def bar_of(gauge: Gauge) -> Words:
    return (Bar(gauge.value, gauge.maximum, "bad" if gauge.is_low else "good"),) if gauge.maximum else ()


def condition_chips(campaign: Campaign, character: Character) -> Words:
    """A click offers to end one."""
    chips = []
    for each in character.afflictions:
        if each.rulebook in campaign.shown_ids:
            left = conditions.time_left(campaign, each.ending)
            text = " · ".join(filter(None, (conditions.definition(campaign, each).name, left, "secret" * each.secret)))
            link, about = (
                f"cure:{character.id}/{each.rulebook}/{each.condition}",
                f"rule:{each.rulebook}.condition-{each.condition}",
            )
            chips.append(Span(text, "bad", link, shape="chip", about=about))
    counted = Counter(chips).items()
    return tuple(chip if times == 1 else structs.replace(chip, text=f"{chip.text} ×{times}") for chip, times in counted)


def ready_dice(rulebook: str, roll: Roll, usual: Roll | None) -> Span:
    """Red or green where conditions make it worse or better than `usual`."""
    now = formula(roll)
    tone, text = dice_tone(now, formula(usual) if usual else now, low_wins=roll.low_wins), now.replace(" ", "")
    return Span(text, tone, check_link(rulebook, roll), says=f"{roll.title} {text}")


def _unafflicted(character: Character) -> Character:
    return structs.replace(character, afflictions=())


def value_words(stat: Stat, sheet: Sheet) -> Words:
    value = sheet.value(stat.key)
    if stat.kind == "flag":
        return (Span("yes" if value else "–"),)
    return with_dice(number(value) if isinstance(value, int) else stat.options.get(str(value), str(value)) or "–")


def column_choices(campaign: Campaign, rulebook: str) -> dict[str, str]:
    """All that the party's card can show, with labels: "stat:KEY", "check:TITLE" and "counter:NAME"."""
    party, book = heroes(campaign), campaign.rulebooks[rulebook]
    stats = {f"stat:{stat.key}": stat.label for stat in book.stats if stat.kind != "items"}
    checks = {
        f"check:{roll.title}": f"{roll.title} roll" for hero in party for roll in checks_of(campaign, hero, rulebook)
    }
    return stats | checks | {f"counter:{each.name}": each.name for hero in party for each in hero.counters}


def columns_of(campaign: Campaign, rulebook: str) -> Sequence[str]:
    book = campaign.rulebooks[rulebook]
    usual = book.party_columns or [f"stat:{stat.key}" for stat in book.stats if stat.kind == "pool"]
    return campaign.settings.party_columns.get(rulebook, usual)


def party_card(campaign: Campaign, rulebook: str) -> Card:
    book = campaign.rulebooks[rulebook]
    columns = [each.partition(":")[::2] for each in columns_of(campaign, rulebook)]
    columns = [(kind, name) for kind, name in columns if kind != "stat" or name in book.stat]
    rows: list[Row] = []
    for hero in heroes(campaign):
        name = Span(hero.name, link=f"character:{hero.id}")
        marks = [
            structs.replace(chip, text="●", shape="", says=chip.text)
            for chip in condition_chips(campaign, hero)
            if isinstance(chip, Span)
        ]
        cells = [_party_cell(campaign, book, hero, *column, first=not place) for place, column in enumerate(columns)]
        rows.append(Row(((name, Span("\xa0" * bool(marks)), *marks), *cells), takes=hero.id))
    labels = [
        (book.stat[name].short or book.stat[name].label) if kind == "stat" else name.split()[-1]
        for kind, name in columns
    ]
    table = Table(tuple(rows), ((), *((faint(label),) for label in labels)), (False, *[True] * len(columns)))
    blocks = (
        (table,) if rows else (Prose((Span("No heroes yet. ", "faint"), Span("Add one…", "accent", "panel:party"))),)
    )
    return Card(f"party:{rulebook}", "Party", blocks, (faint("columns…", f"columns:{rulebook}"),), opens="panel:party")


def _party_cell(campaign: Campaign, book: Rulebook, hero: Character, kind: str, name: str, *, first: bool) -> Words:
    if kind == "check":
        roll = check_named(campaign, hero, book.id, name)
        usual = check_named(campaign, _unafflicted(hero), book.id, name) if hero.afflictions else None
        return (ready_dice(book.id, roll, usual) if roll else Span("–"),)
    sheet = sheet_of(campaign, hero, book.id)
    if kind == "stat" and book.stat[name].kind != "pool" and book.stat[name].gauge == "never":
        return value_words(book.stat[name], sheet)
    own = (each for each in counters_of(hero) if each.label == name)
    gauge = gauge_for(book.stat[name], sheet) if kind == "stat" else next(own, None)
    if gauge is None:
        return (Span("–"),)
    low = Span(number(gauge.value), "bad" if gauge.is_low and first else "plain")
    return low, *steppers(hero, book.id, gauge)
