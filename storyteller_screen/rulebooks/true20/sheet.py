"""What a True20 character has, and what can be rolled from it."""

from msgspec.structs import replace

from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rules.features.moves import RANGE, attacks_stat
from storyteller_screen.rules.rolls import Modifier, Roll, Throw
from storyteller_screen.rules.sheets import Item, Sheet, Stat, in_groups

D20 = "1d20"
FACES = range(1, 21)
ATTACK, TOUGHNESS = "attack", "toughness"  # the kinds of their rolls
SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}  # with the ability that each starts from
MOST_CONVICTION = f"{NUMBERS.conviction.at_first_level} at level 1, and 1 more at each odd level"

ROLL_KINDS = {
    "check": "All checks",
    "attack": "Attacks",
    "initiative": "Initiative",
    "save": "Fortitude, Reflex and Will saves",
    "toughness": "Toughness saves",
    "profession": "Profession checks",
    "conviction": "Conviction recovery",
    "recovery": "Condition recovery",
    "craft": "Craft checks",
}

_ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}


def _most_conviction(sheet: Sheet) -> int:
    return NUMBERS.conviction.at_first_level + (sheet.number("level") - 1) // 2


def _time_cap(sheet: Sheet) -> int:
    return max(0, NUMBERS.time.base_cap + sheet.number("level") // 2 + sheet.number("wis") + sheet.number("time_feats"))


def _starting_wealth(sheet: Sheet) -> int:
    feats = NUMBERS.wealth.per_wealthy_feat * sheet.number("wealthy_feats")
    return max(0, NUMBERS.wealth.starting + sheet.number("cha") + feats)


def _from_ability(key: str, label: str, ability: str, base: int = 0, typed: str = "") -> Stat:
    """A figure of a fight, which follows an ability until the whole of it is typed."""
    formula = f"{base} + {ability.title()}" if base else ability.title()
    help_ = f"{formula} until you type the whole figure{typed}"
    return Stat(key, label, derive=lambda sheet: base + sheet.number(ability), starting=True, help=help_, quick=True)


_RANGE = replace(RANGE, quick=True)
_NONLETHAL = Stat("nonlethal", "Non-lethal", "flag")
STATS = in_groups(
    "Conviction",
    Stat("level", "Level", default=1, low=1, quick=True, aliases=("lvl",)),
    Stat("conviction", "Conviction", "pool", low=0, cap="max_conviction", short="Conv."),
    Stat("max_conviction", "Maximum Conviction", derive=_most_conviction, help=MOST_CONVICTION, low=0, quick=True),
    "Time",
    Stat("time", "Time", "pool", low=0, cap="max_time", starts_full=False, overflows=True, aliases=("time points",)),
    Stat("max_time", "Time cap", derive=_time_cap, help=f"{NUMBERS.time.base_cap} + half level + Wis + feats", low=0),
    Stat("time_feats", "Time cap from feats"),
    "Standing",
    Stat(
        "wealth",
        "Wealth",
        derive=_starting_wealth,
        starting=True,
        help=f"Starts at {NUMBERS.wealth.starting} + Cha, and +{NUMBERS.wealth.per_wealthy_feat} for each Wealthy feat",
        low=0,
    ),
    Stat("wealthy_feats", "Wealthy feats", low=0),
    Stat("reputation", "Reputation", low=0, aliases=("rep",)),
    "Abilities",
    *(Stat(key, name, quick=key == "dex", is_modifier=True) for key, name in _ABILITIES.items()),
    "Combat",
    Stat("weapon", "Weapon", "text"),
    Stat("attack", "Attack", quick=True, aliases=("attack bonus",)),
    _from_ability("damage", "Damage bonus", "str", typed=", with the weapon"),
    _RANGE,
    _NONLETHAL,
    _from_ability("defense", "Defense", "dex", NUMBERS.combat.defense),
    _from_ability(TOUGHNESS, "Toughness", "con", typed=", with armor and feats"),
    *(_from_ability(key, key.title(), ability) for key, ability in SAVES.items()),
    Stat("minion", "Minion", "flag", help="Down after any failed Toughness save", quick=True),
    attacks_stat(
        Stat("to_hit", "To hit", help="Added to the sheet’s Attack"),
        Stat("damage", "Damage bonus"),
        _RANGE,
        _NONLETHAL,
        paid_in="Conviction",
    ),
    "Skills",
    Stat("skills", "Skills", "items", value_label="Bonus", suggestions=(Item("Craft"), Item("Knowledge"))),
    Stat("profession", "Professional skill", "text", help="The name of one of the Skills. Automatic: the best"),
)


def best_skill(sheet: Sheet, starting: str = "") -> str | None:
    """The name of the highest skill, among those whose name starts so."""
    skills = [skill for skill in sheet.items("skills") if skill.name.casefold().startswith(starting)]
    return max(skills, key=lambda skill: skill.value).name if skills else None


def professional_skill(sheet: Sheet) -> str | None:
    return sheet.text("profession") or best_skill(sheet)


def _roll(sheet: Sheet, title: str, bonus: Modifier, *kinds: str) -> Roll:
    modifiers = (bonus, *sheet.modifiers(*kinds))
    attack = ATTACK in kinds
    kind = ATTACK if attack else ""
    return Roll(title, D20, sheet.who, modifiers, fumbles=attack, highest_passes=attack, kind=kind, public=True)


def skill_check(sheet: Sheet, name: str) -> Roll:
    kinds = ("check", "craft") if name.casefold().startswith("craft") else ("check",)
    return _roll(sheet, name, Modifier(name, sheet.item("skills", name).value), *kinds)


def checks(sheet: Sheet) -> list[Roll]:
    return [
        *(skill_check(sheet, name) for name in sheet.names("skills")),
        _roll(sheet, "Attack", Modifier("Attack", sheet.number("attack")), ATTACK),
        *(_roll(sheet, name, Modifier(name, sheet.number(key)), "check") for key, name in _ABILITIES.items()),
        *(_roll(sheet, key.title(), Modifier(key.title(), sheet.number(key)), "save") for key in SAVES),
    ]


def initiative(sheet: Sheet) -> Roll:
    return _roll(sheet, "initiative", Modifier(_ABILITIES["dex"], sheet.number("dex")), "initiative")


def remark(thrown: Throw) -> str:
    if thrown.roll.kind != ATTACK:
        return ""
    return {FACES[0]: "a natural 1 misses", FACES[-1]: "a natural 20 hits"}.get(thrown.natural, "")
