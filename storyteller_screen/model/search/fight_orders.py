"""Typed lines for a fight: "mira attacks bandit 1 17", "oren attacks wolf with dagger 14 6", "bandit 2 fled"."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import product

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import combatants, defenses_of
from storyteller_screen.model.campaign.records import Character, OwnDice, Ruled
from storyteller_screen.model.encounter import casualties
from storyteller_screen.model.runs import attacks
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.model.search.orders import Order
from storyteller_screen.model.search.targets import Cast, Group, names_of
from storyteller_screen.model.text.spelling import abbreviates, is_called
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.features.moves import Move
from storyteller_screen.rules.prompts import AskRoll
from storyteller_screen.rules.rolls import read_throws, split_flat
from storyteller_screen.rules.words import listed, number

_ATTACK = r"(?i)(?:(?P<who>.+?) )?(?P<verb>attacks?|hits|shoots) (?P<rest>.+)"
_RULINGS: dict[str, Ruled] = {"down": "down", "fled": "fled", "flees": "fled", "dead": "dead", "up": "up"}
_MOST_TOTALS = 2


def ruling_orders(campaign: Campaign, cast: Cast, line: str) -> Iterator[Order]:
    """A condition of that name in the game being played is left to do the work."""
    if not (found := re.fullmatch(rf"(?i)(.+?) (?:(?:is|are|has|have) )?({'|'.join(_RULINGS)})", line)):
        return
    ruled, fighting = _RULINGS[found[2].lower()], {each.id for each in combatants(campaign)}
    if any(is_called(ruled, each.name) for each in campaign.house(campaign.playing.id).conditions.values()):
        return
    for group in cast.meant_by(found[1]):
        if group := tuple(each for each in group if each.id in fighting or each.ruled):
            says = (
                f"Bring {names_of(group)} back into the fight" if ruled == "up" else f"Mark {names_of(group)} {ruled}"
            )
            details = () if ruled == "up" else ("Turns pass over whoever is out.",)
            yield Order("encounter", says, details, partial(casualties.rule, campaign, [e.id for e in group], ruled))


def attack_orders(campaign: Campaign, cast: Cast, line: str) -> Iterator[Order]:
    """With no name before it, whoever is acting makes it. "attack" and a bare name is left to open the wizard."""
    if not (campaign.playing.fighting and (found := re.fullmatch(_ATTACK, line))):
        return
    acting = campaign.get(Character, campaign.encounter.turn)
    attackers = cast.meant_by(found["who"]) if found["who"] else [(acting,)] if acting else []
    whom, *weapon = re.split(r"(?i) with ", found["rest"], maxsplit=1)
    targets, totals = _named_then_totals(cast, whom)
    if found["verb"].lower() == "attack" and not (totals or weapon):
        return
    for (attacker, *more), (target, *others) in product(attackers, targets):
        if not (more or others or attacker == target):
            try:
                move, later = _move_then_totals(campaign, attacker, weapon[0] if weapon else "")
                yield _attack(campaign, attacker, target, move, [*totals, *later])
            except Refusal as refusal:
                yield Order("attack", str(refusal), rulebook=campaign.playing.id)


def _endings(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each way to take numbers off its end, fewest first: the 1 of "bandit 1" belongs to the name if it can."""
    words = text.split()
    for cut in range(len(words), 0, -1):
        if not all(re.fullmatch(r"-?[0-9]{1,6}", each) for each in words[cut:]):
            return
        yield " ".join(words[:cut]), words[cut:]


def _named_then_totals(cast: Cast, text: str) -> tuple[list[Group], list[str]]:
    return next(((groups, totals) for name, totals in _endings(text) if (groups := cast.meant_by(name))), ([], []))


def _move_then_totals(campaign: Campaign, attacker: Character, text: str) -> tuple[Move, list[str]]:
    if not text:
        return attacks.usual_move(campaign, attacker), []
    moves = [each for each in attacks.moves_of(campaign, attacker) if not each.area]
    for (name, totals), fits in product(_endings(text), (is_called, abbreviates)):
        if move := next((each for each in moves if fits(name, each.name)), None):
            return move, totals
    raise Refusal(f"{attacker.name} can attack with {listed([each.name for each in moves], 'or')}.")


def _attack(campaign: Campaign, attacker: Character, target: Character, move: Move, totals: Sequence[str]) -> Order:
    game, rolls_damage = campaign.playing, attacks.fighting(campaign).damage_roll
    if len(totals) > (_MOST_TOTALS if rolls_damage else 1):
        raise Refusal("Type the attack’s total" + (", and then the damage." if rolls_damage else " alone."))
    now = RunView(campaign, attacks.aimed(campaign, attacker, target, move))
    if out := casualties.out(campaign, attacker):
        raise Refusal(f"{attacker.name} {casualties.WORDS[out]}, and takes no actions.")
    if now.blocked:
        raise Refusal(now.blocked)
    defenses = defenses_of(campaign, target)
    details = [
        _read_back(now, totals[0]) if totals else f"{move.dice} and every other roll are made for you.",
        *[f"On a hit, the damage roll is {total}." for total in totals[1:]],
        f"{target.name}: {', '.join(f'{name} {figure}' for name, figure in defenses.items() if figure)}.",
        *[f"{target.name} {casualties.WORDS[how]}." for how in [casualties.out(campaign, target)] if how],
        "The encounter asks for anything more, such as a decision.",
    ]
    says = f"{attacker.name} attacks {target.name} with {move.name}" + (f": {listed(totals)}" if totals else "")
    make = partial(_make, campaign, attacker.id, target.id, move, totals)
    return Order("attack", says, tuple(details), make, rulebook=game.id, goes_on_at=partial(_asks_at, campaign))


def _asks_at(campaign: Campaign) -> str:
    return "panel:encounter" if attacks.waiting(campaign) else ""


def _read_back(now: RunView, total: str) -> str:
    if not isinstance(now.prompt, AskRoll) or len(now.prompt.rolls) != 1:
        raise Refusal("This attack begins with a decision. Leave the numbers out.")
    (thrown,) = read_throws(now.prompt.rolls, f"={total}")
    dice, flat = split_flat(thrown.roll.notation)
    return f"{total} is {number(thrown.natural - flat)} on {dice}."


@contextmanager
def _rolling(campaign: Campaign, id_: str, how: OwnDice) -> Iterator[None]:
    """For this one attack, whatever they usually do."""
    usual = campaign.need(Character, id_).own_dice
    campaign.put(campaign.need(Character, id_), own_dice=how or usual)
    yield
    campaign.put(campaign.need(Character, id_), own_dice=usual)


def _make(campaign: Campaign, attacker_id: str, target_id: str, move: Move, totals: Sequence[str]) -> None:
    """With the damage already given, the target's rolls are made for them."""
    attacker, target = campaign.need(Character, attacker_id), campaign.need(Character, target_id)
    with campaign.change(f"{attacker.name}’s attack"):
        with _rolling(campaign, attacker_id, "totals"), _rolling(campaign, target_id, "rolled" if totals[1:] else ""):
            run = attacks.go_on(
                campaign, attacks.aimed(campaign, attacker, target, move), [f"={n}" for n in totals[:1]]
            )
            if run and totals[1:]:
                run = attacks.call_damage(campaign, run, f"={totals[1]}")
        run = run and attacks.roll_for_others(campaign, run)
        if run and all(each.id != attacker_id for each in combatants(campaign)):
            attacks.in_full(campaign, run)  # there is no encounter to ask in
