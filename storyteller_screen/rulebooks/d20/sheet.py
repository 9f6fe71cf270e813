"""What a d20 character has. The book derives none of it but Alertness, so the rest is typed."""

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.skills import ARETE, bonus_in, book_name, check, trained
from storyteller_screen.rules.features.moves import ATTACKS, RANGE, attacks_stat, note_of
from storyteller_screen.rules.reference import names
from storyteller_screen.rules.rolls import Modifier, Roll
from storyteller_screen.rules.sheets import Item, Sheet, Stat, in_groups
from storyteller_screen.rules.words import folded

_FIGHTS = NUMBERS.fights
NO_ROLE = "none"
ROLE_NAMES = {NO_ROLE: "No role", **names(NUMBERS.ransack.roles), "other": "Other"}


def usual_alertness(perception: int) -> int:
    return perception + NUMBERS.checks.alertness_base


STATS = in_groups(
    "Body",
    Stat("hp", "Hit points", "pool", low=0, short="HP", cap="max_hp", aliases=("current hp", "health")),
    Stat("max_hp", "Maximum hit points", default=20, low=0, quick=True),
    Stat("level", "Level", default=1, low=1, quick=True, aliases=("lvl", "lv")),
    Stat("soak", "Soak", low=0, quick=True),
    Stat(
        "alertness",
        "Alertness",
        short="ALR",
        derive=lambda sheet: usual_alertness(bonus_in("Perception")(sheet)),
        help=f"Perception + {NUMBERS.checks.alertness_base}",
        quick=True,
        aliases=("alr", "passive perception"),
    ),
    Stat("initiative", "Initiative bonus", aliases=("init",)),
    Stat("dead", "Dead", "flag"),
    "Combat",
    Stat(
        "defense",
        "Defense",
        default=_FIGHTS.usual_defense,
        short="Def",
        low=0,
        quick=True,
        aliases=("def", "ac", "armor class", "armour class"),
    ),
    Stat("attack_bonus", "Attack bonus", quick=True, aliases=("to hit",)),
    Stat("weapon_damage", "Weapon damage", "dice", _FIGHTS.usual_damage, quick=True, aliases=("damage", "dmg")),
    replace(RANGE, quick=True),
    Stat("save_bonus", "Save bonus", quick=True, help="For a saving throw in no skill of theirs"),
    attacks_stat(
        Stat("damage", "Damage", "dice", _FIGHTS.usual_damage), RANGE, paid_in="Mana", value_label="Attack bonus"
    ),
    "Magic",
    Stat("mana", "Mana", "pool", low=0, cap="max_mana", aliases=("mp",)),
    Stat("max_mana", "Maximum mana", low=0),
    Stat("arete", ARETE, derive=bonus_in(ARETE), starting=True, help="The bonus to casting rolls"),
    Stat("healing_dice", "Healing spell", "dice", help="The hit points that it gives back"),
    Stat("healing_cost", "Healing spell's mana", low=0),
    "Skills",
    Stat(
        "skills",
        "Skills",
        "items",
        value_label="Bonus",
        suggestions=tuple(Item(name) for name in NUMBERS.checks.skills),
    ),
    "Exploring",
    Stat("ransack_role", "Ransack role", "choice", NO_ROLE, options=ROLE_NAMES, aliases=("search role",)),
    Stat("ransack_skill", "Ransack skill", "text", help="Automatic: the role's own skill"),
    Stat("silver", "Silver", low=0, aliases=("sp", "money")),
    Stat("contacts", "Contacts", "items", lists_people="Contact"),
    Stat("rivals", "Rivals", "items", lists_people="Rival"),
)


class Weapon(Struct, frozen=True):
    """Whatever makes an attack roll, a spell included."""

    name: str
    bonus: int
    damage: str
    note: str = ""  # its range, cost and condition, in a few words
    cost: int = 0
    condition: str = ""


def _range_words(sheet: Sheet) -> str:
    return "ranged" if sheet.text("range") == "ranged" else ""


def _plain_attack(sheet: Sheet) -> Weapon:
    return Weapon("Attack", sheet.number("attack_bonus"), sheet.text("weapon_damage"), _range_words(sheet))


def weapons(sheet: Sheet) -> list[Weapon]:
    """The list's attacks. The sheet's plain one comes first if it was typed, or if there is no other."""
    rows = [(item, sheet.details(ATTACKS, item)) for item in sheet.items(ATTACKS)]
    listed = [
        Weapon(
            item.name,
            item.value,
            row.text("damage"),
            note_of(row, _range_words(row)),
            row.number("cost"),
            row.text("condition"),
        )
        for item, row in rows
        if not row.text("area")
    ]
    plain, typed = _plain_attack(sheet), {"attack_bonus", "weapon_damage"} & sheet.stored.keys()
    wanted = not listed or (typed and all(folded(each.name) != folded(plain.name) for each in listed))
    return [plain, *listed] if wanted else listed


def weapon_named(sheet: Sheet, name: str) -> Weapon:
    """Or else the plain attack."""
    return next((each for each in weapons(sheet) if folded(each.name) == folded(name.strip())), _plain_attack(sheet))


def check_named(sheet: Sheet, name: str) -> Roll:
    """Anyone may try any skill, at +0 if it is not on the sheet."""
    return check(sheet.who, name, bonus_in(name)(sheet), sheet.conditions, sheet.house)


def checks(sheet: Sheet) -> list[Roll]:
    skills = [book_name(name) for name in sheet.names("skills")]
    if trained(sheet, ARETE) or sheet.number("max_mana"):
        skills.append(ARETE)
    return [check_named(sheet, name) for name in dict.fromkeys(skills)]


def initiative(sheet: Sheet) -> Roll:
    bonus = Modifier("Initiative", sheet.number("initiative"))
    modifiers = (bonus, *sheet.modifiers("initiative"))
    return Roll("initiative", "1d20", sheet.who, modifiers, public=True)
