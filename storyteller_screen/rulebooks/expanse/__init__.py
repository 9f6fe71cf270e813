"""The Expanse: tests with the Drama Die, Income, and interludes with their ten activities."""

from storyteller_screen.rulebooks.expanse import attack, purchase, reactions, sheet, single, task
from storyteller_screen.rulebooks.expanse.downtime import interlude, plans
from storyteller_screen.rulebooks.expanse.drama import remark
from storyteller_screen.rulebooks.expanse.fighting import FIGHTING
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.reference import entries
from storyteller_screen.rulebooks.expanse.screen import screen
from storyteller_screen.rulebooks.expanse.unfinished import unfinished
from storyteller_screen.rules.rulebook import Rulebook, load_conditions, load_house_rules

RULEBOOK = Rulebook(
    id="expanse",
    title="The Expanse",
    credit="The Expanse Roleplaying Game, published by Green Ronin",
    reference=entries,
    procedures=(
        single.PROCEDURE,
        task.PROCEDURE,
        purchase.PROCEDURE,
        attack.PROCEDURE,
        interlude.PROCEDURE,
        *plans.PROCEDURES.values(),
    ),
    fighting=FIGHTING,
    screen=screen,
    party_columns=("stat:fortune", "stat:defense", "stat:toughness", "stat:current_income"),
    stats=sheet.STATS,
    checks=sheet.checks,
    check_named=sheet.check_named,
    initiative=sheet.initiative,
    round_seconds=NUMBERS.round_seconds,
    house_rules=load_house_rules("expanse"),
    conditions=load_conditions("expanse"),
    roll_kinds=sheet.ROLL_KINDS,
    remark=remark,
    react=reactions.react,
    unfinished=unfinished,
    badges=reactions.badges,
)
