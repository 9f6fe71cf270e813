"""The tables of the Screen's first page, each as short as it can be."""

from collections.abc import Mapping

from storyteller_screen.rulebooks.untitled.numbers import GRADES, NUMBERS, Gear, levels_of
from storyteller_screen.rulebooks.untitled.reference import tier_row
from storyteller_screen.rules.features.pages import Screen, load_screen
from storyteller_screen.rules.house import House
from storyteller_screen.rules.reference import RuleTable, facts
from storyteller_screen.rules.words import signed


def screen(house: House) -> Screen:
    tiers = (("Untrained", "0", NUMBERS.untrained_dice, ""), *map(tier_row, NUMBERS.tiers))
    tables = {
        "difficulties": _difficulties(),
        "tiers": RuleTable("", ("", "Levels", "Dice", "Cost"), tiers),
        "resistances": _resistances(),
        "armor": _gear(NUMBERS.armor),
        "shields": _gear(NUMBERS.shields),
    }
    return load_screen("untitled", NUMBERS, tables)


def _difficulties() -> RuleTable:
    tiers = [tier for tier in NUMBERS.tiers if tier.targets]
    rows = tuple(
        (tier.name * (not place), grade.split()[0], *(str(targets[place]) for targets in tier.targets.values()))
        for tier in tiers
        for place, grade in enumerate(GRADES.values())
    )
    return RuleTable("", ("", "", *map(str.title, tiers[0].targets)), rows, targets=True)


def _resistances() -> RuleTable:
    against: dict[str, dict[str, None]] = {}
    for each in (*NUMBERS.counters, *NUMBERS.saves):
        against.setdefault(each.skill, {})[each.name] = None
    return facts((", ".join(names), skill) for skill, names in against.items())


def _gear(weights: Mapping[str, Gear]) -> RuleTable:
    def cell(gear: Gear, level: int) -> str:
        return f"{gear.dice(level)}\t{signed(-gear.cost(level)) if gear.cost(level) else 0}"

    tiers = NUMBERS.tiers[: len(weights["light"].stamina)]
    levels = [*map(levels_of, tiers[:-1]), f"{tiers[-1].lowest}+"]
    rows = tuple(
        (at, *(cell(gear, t.lowest) for gear in weights.values())) for at, t in zip(levels, tiers, strict=True)
    )
    return RuleTable("", ("Level", *map(str.title, weights)), rows)
