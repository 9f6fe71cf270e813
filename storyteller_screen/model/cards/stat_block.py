"""A character's card: a stat block, with what a fight needs first and no empty or default fields."""

from collections.abc import Container, Iterable, Iterator, Sequence

from msgspec.structs import replace

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import KIND_NAMES, defenses_of, sheet_of
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.campaign.sheet_results import result_of
from storyteller_screen.model.cards.card import Block, Card, Pairs, Prose, Span, Words, faint, with_dice
from storyteller_screen.model.cards.character_cards import bar_of, condition_chips, ready_dice, steppers, value_words
from storyteller_screen.model.cards.dice_tone import dice_tone
from storyteller_screen.model.cards.note_cards import prose_of
from storyteller_screen.model.cards.picture_cards import portrait
from storyteller_screen.model.cards.treasure_cards import carried
from storyteller_screen.model.characters.checks import check_named, checks_of
from storyteller_screen.model.characters.pools import Gauge, gauges_of
from storyteller_screen.model.characters.sheet_edits import details_in_words
from storyteller_screen.rules.boards import Tone, formula
from storyteller_screen.rules.features.moves import ATTACKS
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.sheets import Item, Sheet, Stat
from storyteller_screen.rules.words import folded, number

_BETWEEN = Span("\u2003")
_LONGEST_UNBROKEN = 28  # letters of a label


def character_card(campaign: Campaign, character: Character, *, whole: bool, roomy: bool = False) -> Card:
    """A compact one leaves out untrained rolls and, for a hero, notes and gear. A roomy one has headings."""
    book = campaign.playing
    sheet, dice = sheet_of(campaign, character, book.id), _Dice(campaign, character)
    gauges = _telling_gauges(campaign, character)
    pools = [_gauge(character, book.id, each, bar=roomy or not place) for place, each in enumerate(gauges)]
    chips, fight, trained = condition_chips(campaign, character), list(dice.for_a_fight()), dice.checks(trained=True)
    notes, facts = [], []
    if whole or character.kind != "hero":
        notes, facts = (
            [*prose_of(campaign, character.notes)],
            _facts(book, sheet, dice.titles, defenses_of(campaign, character)),
        )
    facts += carried(campaign, character)
    untrained = dice.checks(trained=False) if whole else []
    if roomy:
        blocks = [*_run_on(pools), *_run_on([chips]), *_section("In a fight", fight), *_section("Checks", trained)]
        blocks += [
            *_section("Other checks" if book.is_own else "Untrained", untrained),
            *_section("Gear and traits", facts),
        ]
        blocks += [_heading("Notes"), *notes] if notes else []
    else:
        blocks = [*_run_on([*pools, chips]), *_run_on([*fight, *trained]), *notes]
        blocks += [*_run_on(facts), *_run_on(untrained)]
    blocks += portrait(campaign, character, whole=whole)
    seen_as = f"seen as {character.known_as}" if character.known_as not in ("", character.name) else ""
    marks = (KIND_NAMES[character.kind].lower(), "hidden" * character.hidden, seen_as)
    hint = (faint(" · ".join(filter(None, marks))),)
    return Card(f"character:{character.id}", character.name, tuple(blocks), hint, takes=character.id)


def _run_on(items: Iterable[Words]) -> list[Block]:
    """Short facts side by side, as many to a line as fit."""
    words = [each for item in items if item for each in (_BETWEEN, *item)]
    return [Prose(tuple(words[1:]))] if words else []


def _heading(text: str) -> Prose:
    return Prose((Span(text, bold=True),), "heading")


def _section(heading: str, items: Sequence[Words]) -> list[Block]:
    return [_heading(heading), Pairs(tuple(items))] if items else []


def _label(text: str) -> Span:
    """It stays on one line with the figure that follows."""
    return Span(f"{text} ".replace(" ", "\xa0" if len(text) <= _LONGEST_UNBROKEN else " "), "faint")


def _untouched(character: Character) -> Character:
    return replace(character, sheets={}, counters=(), afflictions=())


def _telling_gauges(campaign: Campaign, character: Character) -> list[Gauge]:
    """A foe's lesser pools are left out while they hold what anyone's would."""
    fighting = campaign.playing.fighting
    chief = len(fighting.pools) if fighting and fighting.pools else 2
    lesser = gauges_of(campaign, _untouched(character))[chief:] if character.kind != "hero" else []
    usual = {(each.key, each.value) for each in lesser}
    return [each for each in gauges_of(campaign, character) if not each.idle and (each.key, each.value) not in usual]


def _gauge(character: Character, rulebook: str, gauge: Gauge, *, bar: bool) -> Words:
    maximum = faint("\xa0" if gauge.maximum is None else f"/{number(gauge.maximum)}\xa0")
    figures = Span(number(gauge.value), bold=True), maximum
    return _label(gauge.label), *figures, *(bar_of(gauge) if bar else ()), *steppers(character, rulebook, gauge)


def _tight(dice: str) -> str:
    return dice.replace(" ", "")


class _Dice:
    """A character's rolls. Each is given once, so a check that is also an attack or a defense is not repeated."""

    def __init__(self, campaign: Campaign, character: Character) -> None:
        self._campaign, self._character, self._book = campaign, character, campaign.playing
        self._left = checks_of(campaign, character, self._book.id)
        self.titles = {roll.title for roll in self._left}
        self._unafflicted = replace(character, afflictions=()) if character.afflictions else character
        self._well = self._by_title(checks_of(campaign, self._unafflicted, self._book.id))
        self._anyones = self._by_title(checks_of(campaign, _untouched(character), self._book.id))

    @staticmethod
    def _by_title(rolls: Sequence[Roll]) -> dict[str, Roll]:
        return {roll.title: roll for roll in rolls}

    def _ready(self, label: str, roll: Roll) -> Words:
        return _label(label), ready_dice(self._book.id, roll, self._well.get(roll.title))

    def _figure(self, label: str, dice: str, candidates: Iterable[Roll | None], tone: Tone) -> Words:
        """It rolls as the check that has those dice or, without one, in secret under its own name."""
        if roll := next((each for each in candidates if each and _tight(formula(each)) == _tight(dice)), None):
            self._left = [each for each in self._left if each.title != roll.title]
            return self._ready(label, roll)
        return _label(label), *self._named(with_dice(dice), label, tone)

    def _named(self, words: Words, label: str, tone: Tone = "accent") -> Words:
        title = f"{self._character.name[:30]}, {label[:30]}"
        return tuple(
            replace(each, text=_tight(each.text), tone=tone, link=f"{each.link} # {title}", says=f"{label} {each.text}")
            if isinstance(each, Span) and each.link
            else each
            for each in words
        )

    def for_a_fight(self) -> Iterator[Words]:
        if (fighting := self._book.fighting) is None:
            return
        sheet = sheet_of(self._campaign, self._character, self._book.id)
        well = sheet_of(self._campaign, self._unafflicted, self._book.id)
        usual = result_of(fighting.defenses, well)
        for heading, dice in defenses_of(self._campaign, self._character).items():
            if dice:
                tone = dice_tone(dice, usual.get(heading, dice), low_wins=False)
                yield self._figure(heading, dice, [r for r in self._left if folded(heading) in folded(r.title)], tone)
        usual = {move.name: move.dice for move in result_of(fighting.moves, well)}
        for move in result_of(fighting.moves, sheet):
            named = check_named(self._campaign, self._character, self._book.id, move.name)
            comma = "," * move.note[:1].isdigit()  # or two sets of dice would run together
            note = self._named(with_dice(f"{comma}\xa0{move.note}", faint("")), move.name) if move.note else ()
            tone = dice_tone(move.dice, usual.get(move.name, move.dice), low_wins=move.low_wins)
            yield *self._figure(move.name, move.dice, [] if move.area else [named], tone), *note

    def checks(self, *, trained: bool) -> list[Words]:
        def is_trained(roll: Roll) -> bool:
            anyones = self._anyones.get(roll.title)
            return anyones is None or formula(anyones) != formula(self._well.get(roll.title, roll))

        return [self._ready(roll.title, roll) for roll in self._left if is_trained(roll) == trained]


def _facts(book: Rulebook, sheet: Sheet, rolled: set[str], defenses: Container[str]) -> list[Words]:
    """Each thing that was typed and is no default, unless the pools or the dice say it already."""
    said = {stat.cap for stat in book.stats} | {s.key for s in book.stats if s.kind == "pool" or s.gauge != "never"}
    said |= {ATTACKS} if book.fighting else set()
    said |= {s.key for s in book.stats if s.kind == "number" and s.label in defenses}
    typed = [s for s in book.stats if (s.key in sheet.stored or s.always_shown) and s.key not in said]
    typed = [
        s
        for s in typed
        if s.starting or sheet.value(s.key) not in ("" if s.always_shown else sheet.computed(s.key), "")
    ]
    facts = [_fact(s, sheet) for s in typed if s.kind != "items" and not _is_rolled(s, rolled)]
    for stat in typed:
        items = [item for item in sheet.items(stat.key) if item.name not in rolled or item.details]
        if stat.lists_people and items:
            people = (Span(_item(stat, item, sheet), "accent", f"name:{item.name}") for item in items)
            facts.append((_label(stat.label), *[each for span in people for each in (Span(", "), span)][1:]))
        elif names := [_item(stat, item, sheet) for item in items]:
            facts.append((_label(stat.label), *with_dice(", ".join(names))))
    return facts


def _is_rolled(stat: Stat, rolled: set[str]) -> bool:
    return stat.label in rolled and stat.kind in ("number", "dice")


def _fact(stat: Stat, sheet: Sheet) -> Words:
    if stat.kind == "flag":
        return (Span(stat.label if sheet.flag(stat.key) else f"{stat.label}: no"),)
    return _label(stat.label), *value_words(stat, sheet)


def _item(stat: Stat, item: Item, sheet: Sheet) -> str:
    tag = stat.options.get(item.tag, item.tag) if item.tag and stat.tag_label else ""
    more = ", ".join(filter(None, (tag, *details_in_words(sheet.details(stat.key, item)))))
    return item.name + (f" {number(item.value)}" if stat.value_label else "") + (f" ({more})" if more else "")
