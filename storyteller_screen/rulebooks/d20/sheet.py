"""What a d20 character has. The book derives none of it but Alertness, so the rest is typed."""

from collections.abc import Callable

from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.sheets import Item, Sheet, Stat

STATS = (
    Stat("hp", "Hit points", "pool", group="Body", low=0, cap="max_hp"),
    Stat("max_hp", "Maximum hit points", default=20, group="Body", low=0, quick=True, aliases=("max hp",)),
    Stat("level", "Level", default=1, group="Body", low=1, quick=True),
    Stat("soak", "Soak", group="Body", low=0, quick=True),
    Stat("dead", "Dead", "flag", group="Body"),
    Stat("skills", "Skills", "items", group="Skills", value_label="Bonus", suggestions=(Item("Tactics"),)),
)


def skill(name: str) -> Callable[[Sheet], int]:
    return lambda sheet: sheet.item("skills", name).value


def checks(sheet: Sheet) -> list[Roll]:
    return [Roll(s.name, "1d20", sheet.who, (Modifier(s.name, s.value),), public=True) for s in sheet.items("skills")]
