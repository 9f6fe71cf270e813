"""The tables of the Screen's first page, each as short as it can be."""

from storyteller_screen.rulebooks.multiverse.contests import pairing
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, Circumstance
from storyteller_screen.rules.features.pages import Screen, load_screen
from storyteller_screen.rules.house import House
from storyteller_screen.rules.reference import RuleTable, facts
from storyteller_screen.rules.words import signed


def screen(house: House) -> Screen:
    social, clues, combat = NUMBERS.social, NUMBERS.investigation, NUMBERS.combat
    contests = [(each.name, pairing(each)) for each in (*social.approaches, *combat.maneuvers) if each.id != "force"]
    covers = ((f"{c.name}\t{c.means}", signed(c.bonus)) for c in combat.covers if c.bonus)
    combined = ((f"{each.name}\t{each.means}", signed(each.penalty)) for each in combat.combinations)
    tables = {
        "difficulties": _difficulties(),
        "contests": facts(
            [*contests, ("A tie", "The starter wins" if house["ties"] == "initiator" else "The resister wins")]
        ),
        "social": _modifiers(social.friend, social.enemy, social.leverage, social.evidence, social.consequences),
        "clues": _modifiers(clues.time_pressure, clues.poor_conditions, clues.equipment, clues.expertise),
        "ways": facts((trait.name, trait.clues) for trait in NUMBERS.traits if trait.clues),
        "terrain": facts((trait.name, trait.terrain) for trait in NUMBERS.traits if trait.terrain),
        "covers": facts(covers),
        "combined": facts(combined),
        "long": _long_actions(house),
    }
    return load_screen("multiverse", NUMBERS, tables)


def _modifiers(*rules: Circumstance) -> RuleTable:
    return facts((rule.when, rule.range) for rule in rules)


def _difficulties() -> RuleTable:
    door, research = NUMBERS.objects.door, NUMBERS.lost_kingdom
    rows = (
        (f"{door.name}\tDurability {door.durability}", str(door.dc)),
        (f"Long research\t{research.successes} successes", str(research.dc)),
        ("A crisis in battle\tours", str(OURS.dc + OURS.dc_step)),
    )
    return facts(rows, targets=True)


def _long_actions(house: House) -> RuleTable:
    weapon = " + weapon" * (house["object-bonus"] == "added")
    crushing = f"Crushing ×{NUMBERS.objects.crushing}" + " if brittle" * (house["crushing"] == "brittle")
    lost = "pass" if house["failure-threshold"] == "exceeded" else "reach"
    token = "each failed roll, at once" if house["tokens"] == "each" else "a failed action, when it ends"
    return facts(
        (
            ("Token", f"To a hero for {token}"),
            ("Object", f"Damage is total − DC{weapon}; {crushing}"),
            ("Ritual", f"Totals that meet the Minimum add up; lost when failures {lost} the Threshold"),
            ("Chase", "A round’s winner moves it a step: Close, Medium, Long"),
        )
    )
