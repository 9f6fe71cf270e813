"""What a d20 character has. The book derives none of it but Alertness, so the rest is typed."""

from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.skills import ARETE, bonus_in, book_name, check, trained
from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.sheets import Item, Sheet, Stat

NO_ROLE = "none"
ROLE_NAMES = {NO_ROLE: "No role", **{role.id: role.name for role in NUMBERS.ransack.roles}, "other": "Other"}


def usual_alertness(perception: int) -> int:
    return perception + NUMBERS.checks.alertness_base


STATS = (
    Stat("hp", "Hit points", "pool", group="Body", low=0, cap="max_hp", aliases=("current hp", "health")),
    Stat("max_hp", "Maximum hit points", default=20, group="Body", low=0, quick=True, aliases=("max hp", "hp max")),
    Stat("level", "Level", default=1, group="Body", low=1, quick=True, aliases=("lvl", "lv")),
    Stat("soak", "Soak", group="Body", low=0, quick=True),
    Stat(
        "alertness",
        "Alertness",
        group="Body",
        derive=lambda sheet: usual_alertness(bonus_in("Perception")(sheet)),
        help=f"Perception + {NUMBERS.checks.alertness_base}",
        quick=True,
        aliases=("alr", "passive perception"),
    ),
    Stat("initiative", "Initiative bonus", group="Body", aliases=("init",)),
    Stat("dead", "Dead", "flag", group="Body"),
    Stat("mana", "Mana", "pool", group="Magic", low=0, cap="max_mana", aliases=("mp",)),
    Stat("max_mana", "Maximum mana", group="Magic", low=0, aliases=("max mana", "max mp")),
    Stat("arete", ARETE, group="Magic", derive=bonus_in(ARETE), starting=True, help="The bonus to casting rolls"),
    Stat(
        "skills",
        "Skills",
        "items",
        group="Skills",
        value_label="Bonus",
        suggestions=tuple(Item(name) for name in NUMBERS.checks.skills),
    ),
    Stat("ransack_role", "Ransack role", "choice", NO_ROLE, "Exploring", options=ROLE_NAMES, aliases=("search role",)),
    Stat("ransack_skill", "Ransack skill", "text", group="Exploring", help="Blank for the role's own skill"),
    Stat("silver", "Silver", group="Exploring", low=0, aliases=("sp", "money")),
)


def check_named(sheet: Sheet, name: str) -> Roll:
    """Anyone may try any skill, at +0 if it is not on the sheet."""
    return check(sheet.who, name, bonus_in(name)(sheet), sheet.conditions, sheet.house)


def checks(sheet: Sheet) -> list[Roll]:
    names = [book_name(name) for name in sheet.names("skills")]
    if trained(sheet, ARETE) or sheet.number("max_mana"):
        names.append(ARETE)
    return [check_named(sheet, name) for name in dict.fromkeys(names)]


def initiative(sheet: Sheet) -> Roll:
    bonus = Modifier("Initiative", sheet.number("initiative"))
    modifiers = (bonus, *sheet.modifiers("initiative"))
    return Roll("initiative", "1d20", sheet.who, modifiers, public=True)
