"""What is typed on a sheet, read and stored: single values, lines of lists, counters and notes."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeVar

from msgspec.structs import replace

from storyteller_screen import dice
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import sheet_of
from storyteller_screen.model.campaign.records import Character, Counter
from storyteller_screen.model.characters import sheet_values
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.sheets import Item, Sheet, Stat, Value
from storyteller_screen.rules.words import folded, number, read_number

LARGEST_ITEM_VALUE = 9999
Named = TypeVar("Named", bound=Item | Counter)


def read_stat(stat: Stat, text: str) -> Value | None:
    """None for a blank, so that the computed value or the default stands."""
    if not (text := text.strip()):
        return None
    try:
        if stat.kind in ("number", "pool"):
            return read_number(text)
        if stat.kind == "dice" and ((expression := dice.parse(text)).test or expression.label):
            raise Refusal("it takes dice alone, such as 1d20+3.")
    except (Refusal, dice.DiceError) as error:
        raise Refusal(f"{stat.label}: {error}") from error
    return True if stat.kind == "flag" else text


def as_text(stat: Stat, value: Value) -> str:
    if isinstance(value, str):
        return stat.options.get(value, value) if stat.kind == "choice" else value
    return number(value) if isinstance(value, int) and stat.kind in ("number", "pool") else ""


def options_of(stat: Stat, sheet: Sheet) -> Mapping[str, str]:
    return {id_: each.name for id_, each in sheet.house.conditions.items()} if stat.names_condition else stat.options


def details_in_words(details: Sheet) -> list[str]:
    """What was typed in an item's columns, such as "Ranged" and "Brings Shaken"."""
    said = []
    for key, stat in details.stats.items():
        if value := details.stored.get(key):
            text = options_of(stat, details).get(str(value)) or as_text(stat, value)
            said.append(text if stat.kind == "choice" else f"{stat.label} {text}".strip())
    return said


def write_stat(campaign: Campaign, id_: str, rulebook: str, key: str, text: str) -> None:
    """In a pool, "-7" and "+3" are changes, as they are in the party list; "=-7" is the value itself."""
    stat = campaign.rulebooks[rulebook].stat[key]
    value = read_stat(stat, text.strip().removeprefix("=") if stat.kind == "pool" else text)
    if stat.kind == "pool" and isinstance(value, int) and text.strip().startswith(("-", "+")):
        sheet_values.adjust(campaign, id_, rulebook, key, value)
    elif _outgrows_default(sheet_of(campaign, campaign.need(Character, id_), rulebook), stat, value):
        with campaign.change(f"{campaign.need(Character, id_).name}’s {stat.label}"):
            sheet_values.set_value(campaign, id_, rulebook, stat.cap, value)
            sheet_values.set_value(campaign, id_, rulebook, key, None)
    else:
        sheet_values.set_value(campaign, id_, rulebook, key, value)


def _outgrows_default(sheet: Sheet, stat: Stat, value: Value | None) -> bool:
    """More than a maximum that nobody has chosen is meant as the maximum, as on a new hero's sheet."""
    if stat.kind != "pool" or stat.overflows or not stat.starts_full or not isinstance(value, int):
        return False
    return stat.cap not in sheet.stored and not sheet.stats[stat.cap].derive and value > sheet.number(stat.cap)


def write_item(campaign: Campaign, id_: str, rulebook: str, key: str, place: int, cells: Sequence[str]) -> None:
    """`cells` are a name, a value and a tag. An item that the book names arrives with the book's spelling and tag."""
    name, value, tag = (cell.strip() for cell in cells)
    items = sheet_of(campaign, campaign.need(Character, id_), rulebook).items(key)
    suggestions = campaign.rulebooks[rulebook].stat[key].suggestions
    renamed = place >= len(items) or items[place].name != name
    book = next((each for each in suggestions if renamed and folded(each.name) == folded(name)), Item(name))
    item = Item(book.name, _bounded(value, LARGEST_ITEM_VALUE) if value else book.value, book.tag or tag)
    item = replace(item, details=items[place].details if place < len(items) else book.details)
    sheet_values.set_value(campaign, id_, rulebook, key, _with_line(items, place, item) or None)


def write_detail(campaign: Campaign, id_: str, rulebook: str, key: str, place: int, column: str, text: str) -> None:
    """One column of a list's line. A default is not stored."""
    sheet = sheet_of(campaign, campaign.need(Character, id_), rulebook)
    items = sheet.items(key)
    details = sheet.details(key, items[place])
    value = read_stat(details.stats[column], text)
    stored = {**details.stored, column: None if value == details.computed(column) else value}
    item = replace(items[place], details=checked_details(sheet.stats[key], stored))
    sheet_values.set_value(campaign, id_, rulebook, key, (*items[:place], item, *items[place + 1 :]))


def checked_details(stat: Stat, values: Mapping[str, Value | None]) -> tuple[tuple[str, bool | int | str], ...]:
    """In the order of the list's columns, and without those that are None."""
    kept = []
    for column in stat.columns:
        if (value := values.get(column.key)) is None:
            continue
        kind = {"number": int, "flag": bool}.get(column.kind, str)
        if isinstance(value, tuple) or type(value) is not kind or (column.options and value not in column.options):
            raise Refusal(f"{column.label} cannot be “{str(value)[:40]}”.")
        if isinstance(value, int) and not column.low <= value <= LARGEST_ITEM_VALUE:
            raise Refusal(f"{column.label} must be from {number(column.low)} to {LARGEST_ITEM_VALUE:,}.")
        read_stat(column, str(value))
        kept.append((column.key, value))
    return tuple(kept)


def write_counter(campaign: Campaign, id_: str, place: int, cells: Sequence[str]) -> None:
    """`cells` are a name, a value and a maximum, which may be blank."""
    name, value, maximum = (cell.strip() for cell in cells)
    largest = sheet_values.LARGEST_NUMBER
    counter = Counter(name, _bounded(value or "0", largest), _bounded(maximum, largest) if maximum else None)
    if counter.maximum is not None and counter.maximum < 1:
        raise Refusal("A counter’s maximum is 1 or more. Clear it for none.")
    sheet_values.set_counters(campaign, id_, _with_line(campaign.need(Character, id_).counters, place, counter))


def _bounded(text: str, largest: int) -> int:
    if abs(value := read_number(text)) > largest:
        raise Refusal(f"{number(value)} is too large: the limit is {largest:,} either way.")
    return value


def _with_line(lines: tuple[Named, ...], place: int, line: Named) -> tuple[Named, ...]:
    """A line past the end is added, and a line without a name is removed."""
    if not line.name and place >= len(lines):
        raise Refusal("Give the new line a name first.")
    if any(folded(other.name) == folded(line.name) for at, other in enumerate(lines) if at != place):
        raise Refusal(f"{line.name[:60]} is already on this list.")
    return (*lines[:place], *([line] if line.name else []), *lines[place + 1 :])


def set_notes(campaign: Campaign, id_: str, notes: str, sitting: object = None) -> None:
    character = campaign.need(Character, id_)
    with campaign.change(f"the notes on {character.name}", sitting=sitting):
        campaign.put(character, notes=notes)


def set_kind(campaign: Campaign, id_: str, kind: Literal["hero", "foe"]) -> None:
    character = campaign.need(Character, id_)
    with campaign.change(f"making {character.name} a {kind}"):
        campaign.put(character, kind=kind)
