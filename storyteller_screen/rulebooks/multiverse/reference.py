"""The reference entries, with their tables laid out from the book's figures."""

from collections.abc import Iterable

from storyteller_screen.rulebooks.multiverse.contests import pairing
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, TRAITS, Circumstance, TraitUse
from storyteller_screen.rules.reference import Entry, Named, RuleTable, load_entries
from storyteller_screen.rules.words import signed


def _table(title: str, columns: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> RuleTable:
    return RuleTable(title, columns, tuple(rows))


def _modifiers(*rules: Circumstance) -> RuleTable:
    return _table("Modifiers", ("For", "Roll", "When"), ((rule.name, rule.range, rule.when) for rule in rules))


def _meanings(title: str, column: str, things: Iterable[Named]) -> RuleTable:
    return _table(title, (column, "Means"), ((thing.name, thing.means) for thing in things))


def _traits_used(title: str, column: str, uses: Iterable[TraitUse]) -> RuleTable:
    return _table(title, (column, "Trait"), ((use.name, TRAITS.get(use.trait, "Any")) for use in uses))


def _tables() -> dict[str, RuleTable]:
    social, clues, combat, door = NUMBERS.social, NUMBERS.investigation, NUMBERS.combat, NUMBERS.objects.door
    return {
        "approaches": _table("Contests", ("Roll", "To"), ((pairing(each), each.means) for each in social.approaches)),
        "social": _modifiers(social.friend, social.enemy, social.leverage, social.evidence, social.consequences),
        "clues": _table("Ways to a clue", ("Trait", "To"), ((t.name, t.clues) for t in NUMBERS.traits if t.clues)),
        "investigation": _modifiers(clues.time_pressure, clues.poor_conditions, clues.equipment, clues.expertise),
        "terrain": _table("Traits", ("Trait", "For"), ((t.name, t.terrain) for t in NUMBERS.traits if t.terrain)),
        "objects": _table("Example", ("Object", "DC", "Durability"), [(door.name, str(door.dc), str(door.durability))]),
        "materials": _meanings("Our multipliers", "Damage", OURS.materials),
        "mishaps": _meanings("Mishaps", "Kind", NUMBERS.ritual.mishaps),
        "ranges": _meanings("Ranges", "Range", NUMBERS.chase.ranges),
        "obstacles": _traits_used("Complications", "Obstacle", NUMBERS.chase.obstacles),
        "combinations": _table(
            "Penalty to each roll",
            ("Combination", "Roll", "Such as"),
            ((each.name, signed(each.penalty), each.means) for each in combat.combinations),
        ),
        "maneuvers": _table(
            "Contests", ("Maneuver", "Roll"), ((each.name, pairing(each)) for each in combat.maneuvers)
        ),
        "covers": _table(
            "Bonus to the dodge",
            ("Cover", "Agility", "Such as"),
            (
                (each.name, signed(each.bonus) if each.bonus else "No direct attack", each.means)
                for each in combat.covers
            ),
        ),
        "roles": _traits_used("Roles", "Role", NUMBERS.mass_battle.roles),
        "phases": _meanings("Phases", "Phase", NUMBERS.mass_battle.phases),
    }


def entries() -> tuple[Entry, ...]:
    return load_entries("multiverse", NUMBERS, _tables())
