"""The tables of the Screen's first page, each as short as it can be."""

from itertools import groupby

from msgspec.structs import replace

from storyteller_screen.rulebooks.true20 import reference
from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.sheet import MOST_CONVICTION
from storyteller_screen.rules.features.pages import Screen, load_screen
from storyteller_screen.rules.house import House
from storyteller_screen.rules.reference import RuleTable, facts


def screen(house: House) -> Screen:
    tables = {name: replace(table, title="") for name, table in reference.tables().items()}
    tables |= {
        "scenes": replace(tables["scenes"], columns=("", "")),
        "conviction": _conviction(house),
        "costs": _costs(),
        "difficulties": _difficulties(),
    }
    return load_screen("true20", NUMBERS, tables)


def _conviction(house: House) -> RuleTable:
    book = NUMBERS.reroll
    boost = f"; a second die of 1–{book.boosted_up_to} gains +{book.boost}" if house["reroll"] == "boosted" else ""
    return facts([("Re-roll", f"For 1 point. The better result stands{boost}"), ("Maximum", MOST_CONVICTION)])


def _costs() -> RuleTable:
    costs = NUMBERS.recovery.costs
    alike = groupby(sorted(costs, key=costs.__getitem__), costs.__getitem__)
    return facts((", ".join(map(str.title, ids)), str(cost)) for cost, ids in alike)


def _difficulties() -> RuleTable:
    crafts = (
        (f"{each.name} item\t{each.cost} Time, materials {each.materials}", str(each.difficulty))
        for each in NUMBERS.crafts
    )
    return facts((("Recovery", str(NUMBERS.recovery.difficulty)), *crafts), targets=True)
