"""The reference entries, with their tables laid out from the book's figures."""

from itertools import pairwise

from storyteller_screen.rulebooks.d20.mass_battle import damage_words
from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rules.reference import Entry, RuleTable, load_entries
from storyteller_screen.rules.words import signed


def entries() -> tuple[Entry, ...]:
    battle = NUMBERS.mass_battle
    least = [result.margin for result in battle.results if result.margin is not None]
    margins = [
        f"{signed(least[0])} or more",
        *(f"{signed(low)} to {signed(above - 1)}" for above, low in pairwise(least)),
        f"{signed(least[-1] - 1)} or less",
    ]
    tables = {
        "postures": RuleTable(
            "Postures", ("Posture", "Die", "Means"), tuple((p.name, p.die or "none", p.means) for p in battle.postures)
        ),
        "battle-difficulties": RuleTable(
            "Battle DC", ("Battle", "DC", "When"), tuple((d.name, str(d.dc), d.means) for d in battle.difficulties)
        ),
        "battle-results": RuleTable(
            "Result and damage, before Soak",
            ("Margin", "Result", *(posture.name for posture in battle.postures)),
            tuple((m, r.name, *map(damage_words, r.damage)) for m, r in zip(margins, battle.results, strict=True)),
        ),
    }
    return load_entries("d20", NUMBERS, tables)
