"""Playing a procedure: rerun the step with the answers so far, until it ends or asks for one more."""

import random
from collections.abc import Sequence
from typing import Any, NoReturn

from msgspec import Struct, structs

from storyteller_screen.rules.effects import Effect, Say
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Setup
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import AnyProcedure, State
from storyteller_screen.rules.prompts import (
    Adjustments,
    Answer,
    AskChoice,
    AskGo,
    AskNumber,
    AskRoll,
    AskText,
    Offer,
    Option,
    Prompt,
)
from storyteller_screen.rules.rolls import Roll, Rolled, read_throws, throw
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import folded, listed, number, read_number

GO = "go"  # the key of the prompt that stands in for a step that asks nothing


class Finished(Struct, frozen=True):
    state: State
    effects: tuple[Effect, ...]


def run_step(
    procedure: AnyProcedure, setup: Setup, state: State, answers: Sequence[Answer], house: House
) -> Finished | Prompt:
    table = _AnsweredTable(house, answers)
    step = procedure.aftermath if state.outcome and procedure.aftermath else procedure.step
    try:
        after = step(setup, state, table)
    except _Unanswered as unanswered:
        return unanswered.prompt
    return Finished(after, tuple(table.effects))


def open_prompt(procedure: AnyProcedure, setup: Setup, state: State, answers: Sequence[Answer], house: House) -> Prompt:
    """The question to show. A step with nothing to ask still waits for Enter, and says what it is about to do."""
    result = run_step(procedure, setup, state, answers, house)
    if isinstance(result, Finished):
        said = [effect.text for effect in result.effects if isinstance(effect, Say)]
        return AskGo(GO, said[0] if said else "Ready", "; ".join(said[1:]), button="Apply")
    return result


def parting_effects(state: State, house: House) -> list[Effect]:
    table = _AnsweredTable(house, ())
    state.cut_short(table)
    return table.effects


def answer_from(prompt: Prompt, typed: str, adjustments: Adjustments, rng: random.Random) -> Answer:
    """What the Storyteller typed, as an answer. Nothing typed rolls the dice, or takes the default."""
    typed = typed.strip()
    match prompt:
        case AskRoll():
            rolls = adjustments.applied(prompt.rolls)
            throws = read_throws(rolls, typed) if typed else tuple(throw(roll, rng) for roll in rolls)
            return Answer(prompt.key, throws=throws)
        case AskChoice():
            for option in prompt.options:
                if typed == option.id or not typed or folded(typed) == folded(option.label):
                    return Answer(prompt.key, option.id)
            raise Refusal(f"Choose {listed([option.label for option in prompt.options], 'or')}.")
        case AskNumber():
            value = read_number(typed) if typed else prompt.default
            if not prompt.low <= value <= prompt.high:
                raise Refusal(f"Type a number from {number(prompt.low)} to {number(prompt.high)}.")
            return Answer(prompt.key, value)
        case AskText():
            if prompt.required and not (typed or prompt.default):
                raise Refusal("This needs a few words.")
            return Answer(prompt.key, typed or prompt.default)
        case AskGo():
            return Answer(prompt.key)


class _Unanswered(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class _AnsweredTable(Table):
    def __init__(self, house: House, answers: Sequence[Answer]) -> None:
        self.house = house
        self.effects: list[Effect] = []
        self._answers = {answer.key: answer for answer in answers}
        self._offers: list[Offer] = []

    def _ask(self, prompt: Prompt) -> NoReturn:
        raise _Unanswered(structs.replace(prompt, offers=tuple(self._offers)))

    def _value(self, prompt: Prompt) -> Any:
        if prompt.key not in self._answers:
            self._ask(prompt)
        self._offers.clear()
        return self._answers[prompt.key].value

    def roll_all(self, key: str, title: str, rolls: Sequence[Roll], detail: str = "") -> Sequence[Rolled]:
        if not rolls:
            return ()
        if key not in self._answers or len(self._answers[key].throws) != len(rolls):
            self._ask(AskRoll(key, title, detail, all(roll.shown for roll in rolls), rolls=tuple(rolls)))
        self._offers.clear()
        return self._answers[key].throws

    def choose(self, key: str, title: str, options: Sequence[Option], *, detail: str = "", policy: str = "") -> str:
        prompt = AskChoice(key, title, detail, options=tuple(options))
        if (chosen := self._value(prompt)) not in [option.id for option in options]:
            self._ask(prompt)  # the sheet has changed, and the option with it
        return str(chosen)

    def offer(self, key: str, options: Sequence[Option], *, policy: str = "") -> str:
        if key in self._answers and self._answers[key].value in [option.id for option in options]:
            self._offers.clear()
            return str(self._answers[key].value)
        self._offers.extend(Offer(key, option) for option in options)
        return ""

    def number(
        self, key: str, title: str, default: int, low: int, high: int, *, detail: str = "", policy: str = ""
    ) -> int:
        return int(self._value(AskNumber(key, title, detail, default=default, low=low, high=high)))

    def text(self, key: str, title: str, default: str = "", *, detail: str = "", required: bool = False) -> str:
        return str(self._value(AskText(key, title, detail, default=default, required=required)))

    def proceed(self, key: str, title: str, button: str = "Go on", *, detail: str = "") -> None:
        self._value(AskGo(key, title, detail, button=button))

    def apply(self, *effects: Effect) -> None:
        self.effects.extend(effects)
