"""What a game lays out on the Screen: pages of cards, chosen for play."""

from collections.abc import Mapping

from msgspec import Struct

from storyteller_screen.rules.data_files import load
from storyteller_screen.rules.reference import Entry, RuleTable, facts

_LIVE = ("conditions", "party")


class ScreenPage(Struct, frozen=True):
    title: str
    cards: tuple[str, ...]  # addresses, in reading order: down each column in turn


class Screen(Struct, frozen=True):
    pages: tuple[ScreenPage, ...]
    cards: tuple[Entry, ...] = ()  # made for these pages, and in no list of the reference


class _WrittenCard(Struct, forbid_unknown_fields=True):
    id: str
    title: str
    see: str
    text: str = ""
    hint: str = ""
    tables: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()


class _Written(Struct, forbid_unknown_fields=True):
    page: tuple[ScreenPage, ...]
    card: tuple[_WrittenCard, ...] = ()
    facts: dict[str, tuple[tuple[str, str], ...]] = {}  # tables of two columns, with no headings


def address_of(rulebook: str, name: str) -> str:
    """A page names an entry or a card of its game by its id, or else "conditions", "party" or "timers"."""
    if name == "timers":
        return "timers:"
    return f"{name}:{rulebook}" if name in _LIVE else f"rule:{rulebook}.{name}"


def load_screen(rulebook: str, numbers: object, tables: Mapping[str, RuleTable]) -> Screen:
    """From screen.toml. Its words read `numbers` as the reference's do."""
    written = load(f"{rulebook}/screen.toml", _Written)
    tables = dict(tables)
    for id_, rows in written.facts.items():
        tables[id_] = facts((name.format(n=numbers), text.format(n=numbers)) for name, text in rows)
    pages = (ScreenPage(each.title, tuple(address_of(rulebook, name) for name in each.cards)) for each in written.page)
    cards = (
        Entry(
            f"{rulebook}.{card.id}",
            card.title,
            "",
            card.text.format(n=numbers).strip(),
            tables=tuple(tables[name] for name in card.tables),
            house_rules=card.house_rules,
            see=card.see,
            hint=card.hint,
        )
        for card in written.card
    )
    return Screen(tuple(pages), tuple(cards))
