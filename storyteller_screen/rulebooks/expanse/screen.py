"""The short tables of the Screen's first page, under the house rules in force."""

from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.features.pages import Screen, load_screen
from storyteller_screen.rules.house import House
from storyteller_screen.rules.reference import RuleTable, facts

_TARGETS = ((7, 9, 11, 13), (15, 17, 19, 21))  # only a spread to show chances at: the excerpt names no difficulties


def _income(house: House) -> RuleTable:
    n = NUMBERS.income
    limit = f"Income + {n.depletes}"
    depleting = f"Cost above {limit}" if house["depletion"] == "above" else f"Cost of {limit} or more"
    rows = (
        ("No roll", f"Cost up to Income + {n.automatic}"),
        (f"Income −{n.depletion}", depleting),
        (f"Helper +{n.helper}", "with as much Income or more"),
        ("Try again", "after Cost in hours"),
    )
    return facts(rows)


def screen(house: House) -> Screen:
    targets = tuple(("TN" * (not place), *map(str, row)) for place, row in enumerate(_TARGETS))
    focuses = tuple((ability.title(), ", ".join(names)) for ability, names in NUMBERS.abilities.items())
    tables = {
        "targets": RuleTable("", ("",) * len(targets[0]), targets, targets=True),
        "income": _income(house),
        "day": facts([("Working day", f"{house['working-hours']} hours")]),
        "focuses": RuleTable("", ("Ability", "Usual focuses"), focuses, wide=True),
    }
    return load_screen("expanse", NUMBERS, tables)
