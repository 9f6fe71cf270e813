"""All the odds that a wizard shows at one prompt, worked out off the window's thread."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct, structs

from storyteller_screen.dice import DiceError
from storyteller_screen.model.runs.foresight import foreseer
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules import fields
from storyteller_screen.rules.drafts import resolve
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.odds.solver import Odds, Position, Watch, odds
from storyteller_screen.rules.prompts import Adjustments, Answer, AskChoice, AskRoll
from storyteller_screen.rules.time.game_time import span
from storyteller_screen.rules.words import listed, percent, percents

_MOST_NAMED = 3  # good outcomes
Key = TypeVar("Key")


class Forecast(Struct, frozen=True):
    overall: Odds | None = None
    rolls: tuple[Fraction | None, ...] = ()  # of passing each of the prompt's rolls
    choices: dict[Answer, Fraction] = {}  # of success in the end, after each option or offer
    cards: dict[tuple[str, str], Fraction] = {}  # likewise by setup field and option, from the start of the run
    inner: dict[tuple[str, str], Fraction] = {}  # of success for each procedure inside this one, by part and label
    trouble: str = ""


def rolls_forecaster(now: RunView) -> Callable[[Watch], Forecast]:
    """Only the chance of passing each roll, which is quick where the whole run's odds are not."""
    rolls = now.run.adjustments.applied(now.prompt.rolls) if isinstance(now.prompt, AskRoll) else []
    return lambda watch: Forecast(rolls=tuple(None if roll.target is None else roll.chance() for roll in rolls))


def forecaster(now: RunView) -> Callable[[Watch], Forecast]:
    """The campaign is read here and now; what is given back touches only frozen values."""
    prompt, here = now.prompt, now.position
    of_rolls = rolls_forecaster(now)
    open_ = now.procedure.odds and prompt is not None and not now.state.outcome
    picks = [offer.answer for offer in prompt.offers] if prompt and open_ else []
    if open_ and isinstance(prompt, AskChoice):
        picks += [Answer(prompt.key, option.id, part=prompt.part) for option in prompt.options]
    choices = {pick: structs.replace(here, answers=(*here.answers, pick)) for pick in picks}
    cards = _card_positions(now) if now.procedure.odds else {}
    present = {} if now.over else _inner_positions(here)
    foresee = foreseer(now) if present else lambda: here
    can_succeed = any(outcome.tone == "good" for outcome in now.procedure.outcomes_of(now.setup))

    def work(watch: Watch) -> Forecast:
        passing, ahead = of_rolls(watch).rolls, foresee()
        foreseen = {} if ahead is here else _inner_positions(ahead)
        inner = {key: foreseen.get(key, position) for key, position in present.items()}
        try:
            overall = odds(here, watch, timed=True) if open_ else None
        except (Refusal, DiceError) as refusal:
            return Forecast(rolls=passing, inner=_successes(inner, watch), trouble=str(refusal))
        by_choice, by_card = (_successes(choices, watch), _successes(cards, watch)) if can_succeed else ({}, {})
        return Forecast(overall, passing, by_choice, by_card, _successes(inner, watch))

    return work


def _inner_positions(at: Position) -> dict[tuple[str, str], Position]:
    inside = at.procedure.inner(at.setup, at.state, at.house) if at.procedure.inner else ()
    off = Adjustments(at.adjustments.off)
    return {
        (each.part, each.label): Position(each.procedure, each.setup, at.house, each.state, adjustments=off)
        for each in inside
        if any(outcome.tone == "good" for outcome in each.procedure.outcomes_of(each.setup))
    }


def _card_positions(now: RunView) -> dict[tuple[str, str], Position]:
    positions = {}
    for slot in fields.slots(now.procedure.setup).values():
        if isinstance(slot.field, fields.Choice) and slot.field.cards and not now.run.begun:
            for option in slot.field.options:
                setup = resolve(now.procedure.setup, now.run.draft | {slot.name: option}, now.world)
                positions[slot.name, option] = Position(now.procedure, setup, now.house)
    return positions


def _successes(positions: dict[Key, Position], watch: Watch) -> dict[Key, Fraction]:
    found = {}
    for key, position in positions.items():
        with suppress(Refusal, DiceError):  # an option that cannot be taken has no odds
            found[key] = odds(position, watch).success
    return found


def goal(now: RunView) -> str:
    """What "success" means here, in the outcomes' own words."""
    outcomes = list(now.procedure.outcomes_of(now.setup))
    good = [outcome for outcome in outcomes if outcome.tone == "good"]
    if len(good) > 2 and good == outcomes[: len(good)]:
        return f"“{good[-1].label}” or better"
    return listed([f"“{each.label}”" for each in good], "or") if len(good) <= _MOST_NAMED else "a good outcome"


def summary(now: RunView, overall: Odds, *, with_outcomes: bool) -> str:
    """What the ladder does not say: the chance of success, what that assumes, and how long it will take."""
    outcomes = [(now.procedure.outcome(now.setup, id_), chance) for id_, chance in overall.chances.items()]
    condition = f", {listed(overall.policies)}" if overall.policies else ""
    sentences = []
    if with_outcomes and 1 in overall.chances.values():
        return ""  # no dice decide this setup
    if with_outcomes:
        figures = zip(outcomes, percents(list(overall.chances.values())), strict=True)
        sentences.append(" · ".join(f"{each.label} {words}" for (each, chance), words in figures if chance) + condition)
    elif len(good := [outcome.label for outcome, chance in outcomes if chance and outcome.tone == "good"]) > 1:
        which = f"for {listed(good, 'or')}" if len(good) <= _MOST_NAMED else "to succeed"
        sentences.append(f"{percent(overall.success)} {which}{condition}")
    elif condition:
        sentences.append(f"These odds hold{condition[1:]}")
    if overall.takes:
        half, most = map(span, overall.takes)
        takes = f"within {half}" if half == most else f"within {half} half the time, and {most} nine times in ten"
        sentences.append(f"If it succeeds, it is {'usually ' if half == most else ''}done {takes}")
    return " ".join(f"{sentence}." for sentence in sentences)
