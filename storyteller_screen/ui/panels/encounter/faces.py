"""What the attack card says at each stage of a turn."""

from collections.abc import Callable, Sequence
from functools import partial

from storyteller_screen import dice
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Character, Line
from storyteller_screen.model.characters import conditions
from storyteller_screen.model.encounter import casualties, corrections
from storyteller_screen.model.journal import journal
from storyteller_screen.model.runs import attacks
from storyteller_screen.model.runs.own_dice import calls_totals
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules.boards import formula
from storyteller_screen.rules.drafts import Draft
from storyteller_screen.rules.features.moves import ON_A_SAVE
from storyteller_screen.rules.prompts import Adjustments, AskChoice, AskNumber, AskText, Question
from storyteller_screen.rules.rolls import Roll, split_flat
from storyteller_screen.rules.setups.roles import roles
from storyteller_screen.rules.words import listed, number
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.encounter.aim import Aim, Stage
from storyteller_screen.ui.panels.encounter.attack_card import Face
from storyteller_screen.ui.widgets.buttons import Chip
from storyteller_screen.ui.widgets.text import shortened
from storyteller_screen.ui.wizard.wording import sentences

PICK_SEVERAL = "Letters or clicks pick the targets, and * all the opponents"


def between_attacks(campaign: Campaign, aim: Aim, stage: Stage) -> Face:
    if (actor := aim.actor) is None:
        roll = f", roll them with {key_name('encounter.roll')}," if campaign.playing.initiative else ""
        there = f"In the list ({key_name('Encounter')}), type initiatives{roll} or drag the lines"
        how = sentences(there, f"{key_name('Next turn')} begins")
        return Face("Put them in order", how, "Begin")
    if stage == "won":
        beaten = aim.beaten
        detail = f"{key_name('Next turn')} passes the turn, if the fight goes on."
        return Face(f"No {beaten} is left fighting", detail, "End", "good" if beaten == "foe" else "bad")
    if stage == "no target" or not aim.moves:
        return Face(f"{actor.name}’s turn", "A letter picks a target. -7 or +3 changes the selected line.", "Next turn")
    again, last = "A target’s letter attacks again.", corrections.latest(campaign)
    if attacks.has_attacked(campaign):
        if last and last.blow and last.blow.by.id == actor.id:
            return Face(last.text, sentences(_how_it_went(campaign, last), again), "Next turn", "good")
        return Face(f"{actor.name} has attacked", again, "Next turn", "good")
    if out := casualties.out(campaign, actor):
        return Face(f"{actor.name} {casualties.WORDS[out]}", "", "Next turn", "bad")
    why = listed(conditions.stopped_by(campaign, actor))
    return Face(f"{actor.name} cannot act: {why}", "A target’s letter attacks all the same.", "Next turn", "bad")


def _how_it_went(campaign: Campaign, attack: Line) -> str:
    """Such as "Critical hit: Axe 22, Combat Defense 9, damage 14". A corrected one no longer follows from its rolls."""
    if attack.corrected or (attack.blow and attack.blow.area):
        return ""
    throws = (line.throw for line in journal.folded_under(campaign, attack) if line.throw and not line.undone)
    totals = ", ".join(f"{shortened(each.roll.title, 20)} {each.figure}" for each in throws)
    return ": ".join(filter(None, (attack.aside, totals)))


def headline(campaign: Campaign, now: RunView) -> str:
    doer, targets = (role.people_in(now.setup) for role in roles(now.procedure.setup)[:2])
    names = listed([shortened(who.name, 24) for who in targets])
    if now.run.move:
        target = None if now.run.begun else campaign.get(Character, targets[0].id)
        if target and (out := casualties.out(campaign, target)):
            names += f", who {casualties.WORDS[out]}"
        return f"{shortened(doer[0].name, 24)} attacks {names}" + (f": {now.outcome.label}" if now.outcome else "")
    return f"{now.run.draft.get('name', now.procedure.title)} on {names}"


def _needs_each(roll: Roll) -> bool:
    return roll.needs_faces and len(dice.parse(roll.notation).dice) > 1


def rolling(campaign: Campaign, now: RunView, asked: attacks.Asked, at: int) -> Face:
    """`at` is the place, among the rolls that are asked for, of the one that the box takes."""
    title = headline(campaign, now)
    if not asked.rolls:
        return Face(title, "All of it is rolled for you.", "Roll")
    roll = asked.rolls[at]
    totals, thrown = calls_totals(campaign, roll) and not _needs_each(roll), split_flat(roll.notation)[0]
    whose, wanted = f"{shortened(roll.who.name, 16)}’s {shortened(roll.title, 20)}", "total" if totals else "dice"
    if len(asked.rolls) > 1:
        how = "Up and Down go to another roller. Enter alone rolls the rest"
    else:
        what = "total" if totals else "dice" if _needs_each(roll) else "dice or their sum"
        how = f"Type the {what}. Enter alone rolls everything"
    hint = formula(roll) if totals else thrown
    return Face(
        title,
        sentences(now.prompt.detail if now.prompt and not asked.later else "", how),
        "Roll",
        roll=whose,
        wanted=wanted,
        hint=hint,
    )


def deciding(prompt: Question, answer: Callable[[str], object]) -> Face:
    face = Face(prompt.title, prompt.detail, "Enter")
    match prompt:
        case AskChoice():
            options = [
                Chip(
                    " · ".join(filter(None, (f"{n}  {each.label}", each.note))),
                    partial(answer, each.id),
                    "plain",
                    each.note,
                )
                for n, each in enumerate(prompt.options, 1)
            ]
            return face._replace(button=prompt.options[0].label, options=options, hint=f"1 to {len(options)}")
        case AskNumber():
            return face._replace(detail=sentences(prompt.detail, prompt.limits), hint=number(prompt.default))
        case AskText():
            return face._replace(hint=prompt.default)
    return face


def typed_area(targets: Sequence[Character]) -> Face:
    title = f"Area effect on {listed([shortened(each.name, 24) for each in targets])}" if targets else "Area effect"
    detail = sentences(PICK_SEVERAL, "Then type the damage, and what a save must reach")
    return Face(title, detail, "Roll", hint="3d6 14", has_details=bool(targets))


def area_chips(draft: Draft, saves: Sequence[str], choose: Callable[[str, str], object]) -> list[Chip]:
    options = [("save", save, save) for save in saves]
    options += [("on_save", key, f"Saved: {label.lower()}") for key, label in ON_A_SAVE.items()]
    return [Chip(label, partial(choose, name, key), checked=draft[name] == key) for name, key, label in options]


def area_in_words(campaign: Campaign, draft: Draft) -> str:
    against = f"against {draft.get('dc')}" if attacks.fighting(campaign).saves_take_a_number else "by its own rule"
    save = f"{draft['save']} {against} for {ON_A_SAVE[str(draft['on_save'])].lower()}" if "dc" in draft else "no save"
    return ", ".join(filter(None, (f"{draft['damage']} damage", save, str(draft.get("condition", "")))))


def modifier_chips(
    rolls: Sequence[Roll], adjustments: Adjustments, adjust: Callable[[Adjustments], object]
) -> list[Chip]:
    """Those of a second roller go by that roller's name."""
    chips = {}
    for roll in rolls:
        whose = "" if roll.who == rolls[0].who else f"{shortened(roll.who.name, 14)}: "
        for modifier in (each for each in roll.modifiers if each.matters):
            off, switch = adjustments.is_off(roll, modifier), partial(adjust, adjustments.toggled(roll, modifier))
            tip = "Switch it back on" if off else "Switch it off for this attack"
            chips[roll.who, modifier.label] = Chip(f"{'off · ' * off}{whose}{modifier}", switch, "chip", tip, not off)
    return list(chips.values())
