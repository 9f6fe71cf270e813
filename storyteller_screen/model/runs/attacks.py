"""Attacks from the encounter: a target and a number. They are ordinary runs, with no tab of their own.

The app rolls for whoever does not roll their own dice, and stops only for what a person must supply or decide.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import GameView, combatants, sheet_of
from storyteller_screen.model.campaign.records import Character, Run
from storyteller_screen.model.campaign.sheet_results import result_of
from storyteller_screen.model.encounter import casualties, encounter
from storyteller_screen.model.journal import journal
from storyteller_screen.model.runs import runs
from storyteller_screen.model.runs.own_dice import as_called, as_total, own_dice
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules.drafts import Draft, plain
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.features.fighting import Fighting
from storyteller_screen.rules.features.moves import Move
from storyteller_screen.rules.play import Finished, run_step, throws_from
from storyteller_screen.rules.procedure import AnyProcedure
from storyteller_screen.rules.prompts import Adjustments, Answer, AskGo, AskRoll, Offer
from storyteller_screen.rules.rolls import Person, Roll
from storyteller_screen.rules.setups.roles import opening, roles

_MOST_PROMPTS = 100
_GUESSES = 6  # at how an attack may go, to see which roll is the first that a person makes


def fighting(campaign: Campaign) -> Fighting:
    if campaign.playing.fighting is None:
        raise Refusal(f"{campaign.playing.title} has no attack. Roll from the sheet, then type the damage, as -7.")
    return campaign.playing.fighting


def moves_of(campaign: Campaign, character: Character) -> Sequence[Move]:
    return result_of(fighting(campaign).moves, sheet_of(campaign, character, campaign.playing.id))


def usual_target(campaign: Campaign, attacker: Character) -> Character | None:
    """Whom they or those who share their turn last attacked, or else the first opponent who is still up."""
    able = [each for each in combatants(campaign) if each != attacker and not casualties.out(campaign, each)]
    opponents = [each for each in able if each.who.foe != attacker.who.foe]
    sharing = encounter.sharing_with(campaign, attacker.id) if attacker in combatants(campaign) else []
    round_ = campaign.encounter.round
    latest_first = [each.target for each in sharing if each.attacked == round_ and each.id != attacker.id][::-1]
    remembered = [*latest_first, *(each.target for each in sharing if each.id == attacker.id)]
    known = (each for id_ in remembered for each in able if each.id == id_)
    return next(known, None) or min(opponents, key=lambda each: each.hidden, default=None)


def usual_move(campaign: Campaign, attacker: Character) -> Move:
    """The attack that they last made, or else their first."""
    last = [each.move for each in campaign.encounter.combatants if each.id == attacker.id]
    moves = moves_of(campaign, attacker)
    return next((each for each in moves if each.name in last and not each.area), moves[0])


def aimed(campaign: Campaign, attacker: Character, target: Character, move: Move | None = None) -> Run:
    """An attack that is not in the campaign yet, so nothing stays armed if it is never made."""
    if attacker.id == target.id:
        raise Refusal(f"{target.name} would be the attacker. Select the one who is attacked.")
    move = move or usual_move(campaign, attacker)
    return _unstored(campaign, fighting(campaign).attack, attacker.who, [target.who], plain(move.typed), move.name)


def aimed_at_area(campaign: Campaign, source: Character | None, targets: Sequence[Character], typed: Draft) -> Run:
    """`typed` has the `AreaEffect` fields, perhaps from a move."""
    if not targets:
        raise Refusal("Choose at least one target.")
    who = source.who if source else Person()
    return _unstored(campaign, fighting(campaign).area, who, [each.who for each in targets], plain(typed), "")


def _unstored(
    campaign: Campaign, procedure: AnyProcedure, doer: Person, targets: Sequence[Person], typed: Draft, move: str
) -> Run:
    acting, aimed_at = roles(procedure.setup)[:2]
    typed = typed | acting.given_to([doer]) | aimed_at.given_to(targets)
    draft = opening(procedure.setup, GameView(campaign, procedure.rulebook), typed=typed)
    return Run(procedure=procedure.id, draft=draft, quick=True, move=move)


def waiting(campaign: Campaign) -> Run | None:
    """The attack that has begun, and needs something more."""
    return next((run for run in campaign.all(Run) if run.quick), None)


def has_attacked(campaign: Campaign) -> bool:
    """Whoever is acting has, on this turn."""
    fight = campaign.encounter
    return any(each.id == fight.turn and each.attacked == fight.round for each in fight.combatants)


def _doer(now: RunView) -> Person:
    return roles(now.procedure.setup)[0].people_in(now.setup)[0]


def is_out_of_turn(campaign: Campaign, now: RunView) -> bool:
    return _doer(now).id != campaign.encounter.turn


def targets_of(now: RunView) -> Sequence[Person]:
    return roles(now.procedure.setup)[1].people_in(now.setup)


def _is_asked(campaign: Campaign, roll: Roll) -> bool:
    return own_dice(campaign.get(Character, roll.who.id)) != "rolled"


class Asked(NamedTuple):
    """The rolls that people make for themselves at one prompt."""

    rolls: tuple[Roll, ...] = ()  # with their modifiers as they now stand
    unadjusted: tuple[Roll, ...] = ()
    later: bool = False  # the app rolls for someone else first


def asked(campaign: Campaign, now: RunView) -> Asked:
    """What typed dice would be for: the next rolls that people make for themselves, if the attack gets that far."""
    guesses = (_first_asked(campaign, now, random.Random(seed)) for seed in range(_GUESSES))
    return next((each for each in guesses if each.rolls), Asked())


def _first_asked(campaign: Campaign, now: RunView, rng: random.Random) -> Asked:
    state, answers, adjustments, later = now.state, list[Answer](now.run.answers), now.run.adjustments, False
    with suppress(Refusal):
        for _ in range(_MOST_PROMPTS):
            result = run_step(now.procedure, now.setup, state, answers, now.house, adjustments)
            if isinstance(result, Finished) and not now.procedure.is_over(result.state):
                state, answers = result.state, []
                continue
            if not isinstance(result, AskRoll):
                break
            rolls = adjustments.applied(result.rolls)
            was_refused = not later and _called_damage_waits(campaign, now)
            if own := [place for place, roll in enumerate(rolls) if was_refused or _is_asked(campaign, roll)]:
                return Asked(tuple(rolls[n] for n in own), tuple(result.rolls[n] for n in own), later)
            answers += result.answers(throws_from(rolls, "", rng))
            adjustments, later = Adjustments(adjustments.off), True
    return Asked()


@contextmanager
def _playing(campaign: Campaign, run: Run) -> Iterator[str]:
    """One change, in which an aimed attack becomes the one that is waiting. Gives its id."""
    now = RunView(campaign, run)
    if now.blocked:
        raise Refusal(now.blocked)
    doer, what = _doer(now), now.procedure.title.lower()
    if not run.id and (character := campaign.get(Character, doer.id)) and (out := casualties.out(campaign, character)):
        raise Refusal(f"{doer.name} {casualties.WORDS[out]}, and takes no actions.")
    with campaign.change(f"{doer.name}’s {what}" if doer.name else what):
        if run.id:
            yield run.id
        else:
            abandon(campaign)
            yield campaign.put(run, id=campaign.new_id()).id
            _remember(campaign, now)  # last, as it would have the sheets read again


def _remember(campaign: Campaign, now: RunView) -> None:
    if now.run.move:
        encounter.revise(campaign, _doer(now).id, target=targets_of(now)[0].id, move=now.run.move)


def go_on(campaign: Campaign, run: Run, typed: str | Sequence[str] = "") -> Run | None:
    """Make an aimed attack, or answer the one that is waiting. Gives it back if it needs something more.

    `typed` answers the first question for a person, with a line for each of a group. If it is a roll's turn and nothing
    is typed, every roll is made for them.
    """
    if run.id and not isinstance(RunView(campaign, run).prompt, AskRoll):
        return decide(campaign, run, "".join(typed))
    lines = [typed] if isinstance(typed, str) else list(typed)
    for_everyone = not any(map(str.strip, lines))
    with _playing(campaign, run) as run_id:
        if _called_damage_waits(campaign, now := runs.view_of(campaign, run_id)) and isinstance(now.prompt, AskRoll):
            campaign.put(now.run, called_damage="")  # it was refused, and this is the answer in its place
            runs.answer(campaign, run_id, "" if for_everyone else as_total(now.prompt.rolls[0], lines[0]))
            return _play_on(campaign, run_id, [])
        campaign.put(campaign.need(Run, run_id), rolled_for=for_everyone)
        return _play_on(campaign, run_id, [] if for_everyone else lines)


def decide(campaign: Campaign, run: Run, typed: str = "") -> Run | None:
    """Answer the open prompt, whoever it is for, and play on until a person is needed."""
    with _playing(campaign, run) as run_id:
        runs.answer(campaign, run_id, typed)
        return _play_on(campaign, run_id, [])


def call_damage(campaign: Campaign, run: Run, total: str) -> Run | None:
    """If something else is asked first, the total waits for its roll."""
    if _asks_for_damage(campaign, RunView(campaign, run)):
        return go_on(campaign, run, total)
    with campaign.change("calling the damage"):
        return campaign.put(run, called_damage=total)


def _asks_for_damage(campaign: Campaign, now: RunView) -> bool:
    return isinstance(now.prompt, AskRoll) and now.prompt.key == fighting(campaign).damage_roll


def _called_damage_waits(campaign: Campaign, now: RunView) -> bool:
    return bool(now.run.called_damage) and _asks_for_damage(campaign, now)


def _use_called_damage(campaign: Campaign, now: RunView, prompt: AskRoll) -> bool:
    """If the roll, as it now stands, cannot come to that total, this says so and the attack waits for another."""
    try:
        throws_from(now.run.adjustments.applied(prompt.rolls), now.run.called_damage, campaign.rng)
    except Refusal as refusal:
        _ask_damage_again(campaign, now.run, f" {refusal}")
        return False
    campaign.put(now.run, called_damage="")
    runs.answer(campaign, now.run.id, now.run.called_damage)
    return True


def _ask_damage_again(campaign: Campaign, run: Run, why: str = "") -> None:
    text = f"The damage of {run.called_damage.lstrip('=')} was not used.{why} Give it again when it is asked for."
    journal.write(campaign, text, "note", alert=True)


def roll_for_others(campaign: Campaign, run: Run) -> Run | None:
    """Only as far as the first roll that a person makes, so that nobody picks up dice for a blow that missed."""
    with _playing(campaign, run) as run_id:
        return _play_on(campaign, run_id, [])


def take_offer(campaign: Campaign, run: Run, offer: Offer) -> Run | None:
    with _playing(campaign, run) as run_id:
        runs.take_offer(campaign, run_id, offer)
        now = runs.view_of(campaign, run_id)
        waits = isinstance(now.prompt, AskRoll) and not _called_damage_waits(campaign, now)
        return now.run if waits else _play_on(campaign, run_id, [])


def _play_on(campaign: Campaign, run_id: str, lines: Sequence[str]) -> Run | None:
    for _ in range(_MOST_PROMPTS):
        now = runs.view_of(campaign, run_id)
        if now.over:
            runs.close(campaign, run_id)
            _mark_attacked(campaign, _doer(now))
            encounter.pass_within_shared_turn(campaign, _doer(now).id)
            return None
        if isinstance(now.prompt, AskRoll) and _called_damage_waits(campaign, now):
            if _use_called_damage(campaign, now, now.prompt):
                continue
            break
        if not isinstance(now.prompt, AskRoll | AskGo):
            break
        rolls = now.prompt.rolls if isinstance(now.prompt, AskRoll) else ()
        own = [place for place, roll in enumerate(rolls) if _is_asked(campaign, roll) and not now.run.rolled_for]
        if own and len(lines) != len(own):
            break
        given = {place: as_called(campaign, rolls[place], line) for place, line in zip(own, lines, strict=False)}
        runs.answer(campaign, run_id, [given.get(place, "") for place in range(len(rolls))])
        lines = () if own else lines
    return campaign.need(Run, run_id)


def _mark_attacked(campaign: Campaign, doer: Person) -> None:
    if doer.id and doer.id == campaign.encounter.turn:
        encounter.revise(campaign, doer.id, attacked=campaign.encounter.round)


def in_full(campaign: Campaign, run: Run) -> Run:
    """As a wizard with every step, from where it stands."""
    now = RunView(campaign, run)
    with campaign.change(f"opening the {now.procedure.title.lower()}"):
        _remember(campaign, now)
        _mark_attacked(campaign, _doer(now))
        if run.called_damage:
            _ask_damage_again(campaign, run)
        return campaign.put(run, id=run.id or campaign.new_id(), quick=False, rolled_for=False, called_damage="")


def abandon(campaign: Campaign) -> None:
    """What it has done stands."""
    if run := waiting(campaign):
        runs.close(campaign, run.id)
