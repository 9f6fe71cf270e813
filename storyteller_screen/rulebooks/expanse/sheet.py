"""What an Expanse character has, and the tests that it gives them."""

import re

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse.drama import INITIATIVE, drama_roll
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rules.features.moves import RANGE, attacks_stat
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Item, Sheet, Stat, in_groups
from storyteller_screen.rules.words import folded

ABILITIES = {ability: ability.title() for ability in NUMBERS.abilities}
ACTIVITIES = {
    "advancement": "Advancement",
    "maintenance": "Maintenance",
    "making": "Making or fixing",
    "recovering": "Recovering",
    "relating": "Relating",
    "reputation": "Reputation",
    "researching": "Researching",
    "training": "Training",
    "upkeep": "Upkeep",
    "working": "Working",
}
IMPROVEMENTS = {"focus": "Focus", "talent": "Talent degree", "ability": "Ability"}
ROLL_KINDS = {
    "test": "All tests",
    "action": "Tests that take an action",
    **{ability: f"{name} tests" for ability, name in ABILITIES.items()},
    "sight": "Tests that need sight",
    "hearing": "Tests that need hearing",
    "income": "Income tests",
    "melee-against": "Melee attacks against them",
    "ranged-against": "Ranged attacks against them",
}
_FOCUSES = tuple(Item(focus, tag=ability) for ability, focuses in NUMBERS.abilities.items() for focus in focuses)
_DAMAGE = Stat("damage", "Damage", "dice", NUMBERS.fight.assumed_damage)
_SENSES = {"seeing": "sight", "hearing": "hearing"}


class Skill(Struct, frozen=True):
    """What a test is of: an ability, a focus, or both."""

    ability: str = ""
    focus: str = ""

    def __str__(self) -> str:
        name = ABILITIES.get(self.ability, "")
        return f"{name} ({self.focus})" if name and self.focus else name or self.focus or "test"

    @property
    def title(self) -> str:
        """Short enough for a prompt. The ability shows among the roll's modifiers."""
        return self.focus or str(self)

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(filter(None, ("test", self.ability, _SENSES.get(folded(self.focus)))))


def read_skill(text: str, sheet: Sheet | None = None) -> Skill:
    """From "Intelligence (Research)", "intelligence" or "Research"."""
    text = text.strip()
    if (both := re.fullmatch(r"(\w+)\s*\((.+)\)", text)) and folded(both[1]) in ABILITIES:
        return Skill(folded(both[1]), both[2].strip())
    if folded(text) in ABILITIES:
        return Skill(folded(text))
    known = (*(focuses(sheet) if sheet else ()), *(Skill(item.tag, item.name) for item in _FOCUSES))
    return next((skill for skill in known if folded(skill.focus) == folded(text)), Skill("", text))


def focuses(sheet: Sheet) -> list[Skill]:
    read = [(item.tag, read_skill(item.name)) for item in sheet.items("focuses")]
    return [Skill(tag if tag in ABILITIES else skill.ability, skill.focus) for tag, skill in read if skill.focus]


def skill_names(sheet: Sheet | None) -> list[str]:
    """The character's own focuses first."""
    named = (Skill(item.tag, item.name) for item in _FOCUSES)
    return list(dict.fromkeys(map(str, (*(focuses(sheet) if sheet else ()), *map(Skill, ABILITIES), *named))))


def rating(sheet: Sheet, skill: Skill) -> int:
    return sheet.number(skill.ability) if skill.ability else 0


def has_focus(sheet: Sheet, skill: Skill) -> bool:
    return any(folded(own.focus) == folded(skill.focus) for own in focuses(sheet))


def full_bonus(sheet: Sheet, skill: Skill) -> int:
    return rating(sheet, skill) + NUMBERS.test.focus * has_focus(sheet, skill)


def skill_modifiers(skill: Skill, bonus: int, focus: bool) -> tuple[Modifier, ...]:
    return Modifier(ABILITIES.get(skill.ability, "Ability"), bonus), Modifier("Focus", NUMBERS.test.focus * focus)


def missing_fortune(sheet: Sheet) -> int:
    return sheet.number("max_fortune") - sheet.number("fortune")


def is_alive(sheet: Sheet) -> bool:
    return not (sheet.flag("dead") or sheet.ruled == "dead")


def is_up(sheet: Sheet) -> bool:
    """Fortune is below 0 by the damage that nothing cancelled."""
    return is_alive(sheet) and sheet.number("fortune") >= 0 and not (sheet.has("dying") or sheet.has("unconscious"))


def lasting_income(sheet: Sheet) -> int:
    """Before any windfall or reversal."""
    return sheet.number("income") - sheet.number("depletion")


def _current_income(sheet: Sheet) -> int:
    return lasting_income(sheet) + NUMBERS.working.swing * (sheet.flag("windfall") - sheet.flag("reversal"))


def _current_speed(sheet: Sheet) -> int:
    if sheet.has("restrained") or sheet.has("helpless"):
        return 0
    return sheet.number("speed") // (2 if sheet.has("exhausted") or sheet.has("hindered") else 1)


def _movement(sheet: Sheet) -> str:
    if not sheet.number("current_speed"):
        return "Cannot move"
    limits = {
        "Crawls": sheet.has("prone"),
        "By grip, push or thrust": sheet.has("free-falling"),
        "No Charge or Run": sheet.has("fatigued") or sheet.has("hindered") or sheet.has("prone"),
    }
    return " · ".join(limit for limit, holds in limits.items() if holds) or "Free"


_QUICK_ABILITIES = ("accuracy", "constitution", "dexterity", "fighting")
STATS = in_groups(
    "Character",
    Stat("fortune", "Fortune", "pool", low=0, cap="max_fortune", sinks=True),
    Stat("max_fortune", "Maximum Fortune", default=NUMBERS.fortune.assumed, low=0, quick=True),
    Stat("level", "Level", default=1, low=1, aliases=("lvl",)),
    Stat(
        "favored",
        "Favors",
        "choice",
        options={"": "None", **ACTIVITIES},
        aliases=("favored activity", "favoured activity", "favorite activity"),
    ),
    Stat("dead", "Dead", "flag"),
    "Abilities",
    *(
        Stat(key, name, quick=key in _QUICK_ABILITIES, aliases=(key[:3],), is_modifier=True)
        for key, name in ABILITIES.items()
    ),
    "Combat",
    Stat(
        "defense",
        "Defense",
        derive=lambda sheet: NUMBERS.fight.defense + sheet.number("dexterity"),
        help=f"{NUMBERS.fight.defense} + Dexterity",
        short="Def.",
    ),
    Stat("toughness", "Toughness", derive=lambda s: s.number("constitution"), short="Tough.", help="Constitution"),
    Stat("armor", "Armor", low=0, quick=True, help="Comes off damage", aliases=("armour",)),
    replace(RANGE, quick=True, help="Of the plain attack: Fighting in melee, Accuracy at range"),
    replace(_DAMAGE, quick=True, help="Of the plain attack, with any bonus"),
    attacks_stat(
        RANGE,
        Stat("focus", "Focus", "text", help=f"Such as Pistols. It adds {NUMBERS.test.focus} if Focuses lists it"),
        Stat("modifier", "Bonus", help="To hit, besides ability and focus"),
        _DAMAGE,
        paid_in="Fortune",
    ),
    Stat(
        "takes_injuries",
        "May take injuries",
        "flag",
        derive=lambda sheet: sheet.who.is_hero,
        help="Heroes may, to cancel damage. A foe is taken out once Fortune runs short",
    ),
    "Movement",
    Stat("speed", "Speed", default=10, low=0),
    Stat("current_speed", "Speed now", derive=_current_speed, help="Speed after conditions"),
    Stat("movement", "Movement", "text", derive=_movement, help="What conditions allow"),
    "Income",
    Stat("income", "Base Income"),
    Stat("depletion", "Income depleted", low=0),
    Stat("windfall", "Windfall", "flag"),
    Stat("reversal", "Reversal", "flag"),
    Stat(
        "current_income",
        "Income now",
        derive=_current_income,
        short="Income",
        help="Base Income − depletion + windfall − reversal",
    ),
    Stat(
        "lifestyle",
        "Lifestyle",
        "text",
        derive=lambda sheet: NUMBERS.income.band(sheet.number("current_income")).name,
        help="The band that Income falls in",
    ),
    "Learning",
    Stat(
        "focuses",
        "Focuses",
        "items",
        options=ABILITIES,
        suggestions=_FOCUSES,
        tag_label="Ability",
        aliases=("focus", "foci"),
    ),
    Stat("trained_level", "Trained up to level", low=0, help="The last level whose advance is secured"),
    Stat("talents", "Talents", "items", value_label="Degree"),
    Stat("training", "Training", "items", options=IMPROVEMENTS, value_label="Hours", tag_label="For"),
    "Ties",
    Stat(
        "memberships",
        "Memberships",
        "items",
        options={"held": "Held", "awarded": "Next rank awarded"},
        value_label="Rank",
        tag_label="Standing",
    ),
    Stat(
        "relationships",
        "Relationships",
        "items",
        value_label="Intensity",
        tag_label="Bond",
        lists_people="Relationship",
    ),
    Stat("reputations", "Reputations", "items"),
)


def _check(sheet: Sheet, skill: Skill, kind: str = "") -> Roll:
    own = skill_modifiers(skill, rating(sheet, skill), has_focus(sheet, skill))
    return drama_roll(skill.title, sheet.who, (*own, *sheet.modifiers(*skill.kinds)), kind=kind)


def check_named(sheet: Sheet, name: str) -> Roll:
    return _check(sheet, read_skill(name, sheet))


def regaining(who: Person, constitution: int, level: int) -> Roll:
    parts = (Modifier("Constitution", constitution), Modifier("Level", level))
    return Roll("Fortune after an encounter", NUMBERS.fortune.after_encounter, who, parts, public=True)


def checks(sheet: Sheet) -> list[Roll]:
    return [
        *(_check(sheet, skill) for skill in (*map(Skill, ABILITIES), *focuses(sheet))),
        regaining(sheet.who, sheet.number("constitution"), sheet.number("level")),
    ]


def initiative(sheet: Sheet) -> Roll:
    return replace(_check(sheet, Skill("dexterity", "Initiative"), INITIATIVE), title="initiative")
