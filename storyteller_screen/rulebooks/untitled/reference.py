"""The reference entries, with their tables laid out from the book's figures."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from storyteller_screen.rulebooks.untitled.numbers import (
    ATTRIBUTES,
    GRADES,
    GRANDMASTER,
    LEGENDARY,
    NUMBERS,
    Gear,
    Race,
    Resistance,
    Tier,
    levels_of,
    total_cost,
)
from storyteller_screen.rules.reference import Entry, RuleTable, load_entries
from storyteller_screen.rules.words import count, signed

_COST_COLUMNS = 3


def entries() -> tuple[Entry, ...]:
    tables = {
        "tiers": RuleTable("", ("Tier", "Levels", "Dice", "Cost"), tuple(map(tier_row, NUMBERS.tiers))),
        "counters": _resistances("Counter skills", ("Skill", "Counter", "CA"), NUMBERS.counters),
        "saves": _resistances("Checks and saves", ("Save", "Skill", "CA"), NUMBERS.saves),
        "armor-dice": _gear("Armor dice", NUMBERS.armor, Gear.dice),
        "armor-stamina": _gear("Stamina cost", NUMBERS.armor, _stamina),
        "shield-dice": _gear("Shield dice", NUMBERS.shields, Gear.dice),
        "shield-stamina": _gear("Stamina cost", NUMBERS.shields, _stamina),
        "costs": _costs(),
        "races": _races(),
    }
    skills, *others = load_entries("untitled", NUMBERS, tables)
    difficulties = (_difficulty_entry(tier) for tier in NUMBERS.tiers if tier.targets)
    return (skills, *difficulties, *others, *(_race_entry(id_, race) for id_, race in NUMBERS.races.items()))


def tier_row(tier: Tier) -> tuple[str, ...]:
    return (tier.name, levels_of(tier), "yours" if tier is LEGENDARY else tier.dice, str(tier.cost))


def _difficulty_entry(tier: Tier) -> Entry:
    columns = [map(str, targets) for targets in tier.targets.values()]
    rows = tuple(zip(GRADES.values(), *columns, strict=True))
    misprint = f"The book repeats Master’s bonuses here. The bonus is the level, {levels_of(tier)}."
    return Entry(
        f"untitled.{tier.id}",
        f"{tier.name} difficulties",
        f"Levels {levels_of(tier)} roll {tier.dice} + level.",
        section="Skills",
        tables=(RuleTable("", ("", *map(str.title, tier.targets)), rows, targets=True),),
        rulings=(misprint,) if tier is GRANDMASTER else (),
        keywords=("difficulty table", "target number", "DC"),
    )


def _resistances(title: str, columns: tuple[str, ...], rows: Sequence[Resistance]) -> RuleTable:
    return RuleTable(title, columns, tuple((r.name, r.skill, NUMBERS.controlling[r.skill][:3].title()) for r in rows))


def _stamina(gear: Gear, level: int) -> str:
    return signed(-gear.cost(level)) if gear.cost(level) else "none"


def _gear(title: str, weights: Mapping[str, Gear], cell: Callable[[Gear, int], str]) -> RuleTable:
    tiers = NUMBERS.tiers[: len(weights["light"].stamina)]
    rows = tuple((levels_of(tier), *(cell(gear, tier.lowest) for gear in weights.values())) for tier in tiers)
    return RuleTable(title, ("Level", *map(str.title, weights)), rows)


def _costs() -> RuleTable:
    height = NUMBERS.last_costed_level // _COST_COLUMNS
    rows = tuple(
        tuple(str(n) for level in range(top, NUMBERS.last_costed_level + 1, height) for n in (level, total_cost(level)))
        for top in range(1, height + 1)
    )
    return RuleTable("Points in all to reach a level", ("Level", "Total") * _COST_COLUMNS, rows)


def _races() -> RuleTable:
    def row(race: Race) -> tuple[str, ...]:
        modifiers = (signed(by) if (by := race.attributes.get(key)) else "" for key in ATTRIBUTES)
        return race.name, *modifiers, _gifts(replace(race, attributes={}))

    columns = ("Race", *(name[:3] for name in ATTRIBUTES.values()), "Has")
    return RuleTable("", columns, tuple(map(row, NUMBERS.races.values())), wide=True)


def _gifts(race: Race) -> str:
    """All that sets a race apart, in one line."""
    parts = [f"{ATTRIBUTES[key]} {signed(by)}" for key, by in race.attributes.items()]
    if race.chosen:
        which = "one attribute" if len(race.chosen) == 1 else "two attributes"
        parts.append(f"{signed(race.chosen[0])} to any {which}")
    parts += [f"{skill} {signed(bonus)}" for skill, bonus in race.skills.items()]
    if race.skill_points:
        parts.append(count(race.skill_points, "skill point"))
    if race.movement:
        parts.append(f"movement {race.movement}")
    return ", ".join((*parts, *race.traits))


def _race_entry(id_: str, race: Race) -> Entry:
    body = f"{NUMBERS.size}, base {NUMBERS.base_attribute}, movement {race.movement or NUMBERS.movement}."
    return Entry(
        f"untitled.race-{id_}",
        race.name,
        _gifts(race),
        f"{body}\n\n[Create a character](start:character) or compare [all races](rule:races).",
        "Races",
        house_rules=("racial-skills",) if race.skills else (),
        keywords=("race",),
        printed=False,
    )
