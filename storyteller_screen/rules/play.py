"""Playing a procedure: rerun the step with the answers so far, until it ends or asks for one more."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, NoReturn

from msgspec import Struct, structs

from storyteller_screen.dice import DiceError, parse
from storyteller_screen.rules.effects import Effect, Elapse, Say
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Setup
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import AnyProcedure, State
from storyteller_screen.rules.prompts import (
    UNADJUSTED,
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
from storyteller_screen.rules.rolls import Person, Roll, Rolled, Throw, read_throws, throw
from storyteller_screen.rules.table import R, Table
from storyteller_screen.rules.words import folded, listed, number, read_number

GO = "go"  # the key of the prompt that stands in for a step that asks nothing


class Finished(Struct, frozen=True):
    state: State
    effects: tuple[Effect, ...]


def run_step(
    procedure: AnyProcedure,
    setup: Setup,
    state: State,
    answers: Sequence[Answer],
    house: House,
    adjustments: Adjustments = UNADJUSTED,
) -> Finished | Prompt:
    table = _AnsweredTable(house, answers, adjustments)
    try:
        after = procedure.next_step(state)(setup, state, table)
    except _Unanswered as unanswered:
        return unanswered.prompt
    return Finished(after, tuple(table.effects))


def open_prompt(
    procedure: AnyProcedure,
    setup: Setup,
    state: State,
    answers: Sequence[Answer],
    house: House,
    adjustments: Adjustments,
) -> Prompt:
    """The question to show. A step with nothing to ask still waits for Enter, and says what it is about to do."""
    result = run_step(procedure, setup, state, answers, house, adjustments)
    if isinstance(result, Finished):
        said = [effect.text for effect in result.effects if isinstance(effect, Say)]
        return AskGo(GO, said[0] if said else "Ready", "; ".join(said[1:]), button="Apply")
    return result


def first_question(procedure: AnyProcedure, setup: Setup, state: State, house: House) -> Prompt | None:
    """What the next step would ask first as a part of another. None if it would ask nothing."""
    try:
        _AnsweredTable(house, ()).side_by_side({"/": partial(procedure.next_step(state), setup, state)})
    except _Unanswered as unanswered:
        return unanswered.prompt
    return None


def parting_effects(state: State, house: House) -> list[Effect]:
    table = _AnsweredTable(house, ())
    state.cut_short(table)
    return table.effects


def throws_from(rolls: Sequence[Roll], typed: str | Sequence[str], rng: random.Random) -> tuple[Throw, ...]:
    """Real dice as one row, or as a line for each roll. Whatever is left empty is rolled."""
    if isinstance(typed, str):
        return read_throws(rolls, typed.strip()) if typed.strip() else tuple(throw(roll, rng) for roll in rolls)
    throws: list[Throw] = []
    for roll, line in zip(rolls, typed, strict=True):
        try:
            throws += throws_from([roll], line, rng)
        except (Refusal, DiceError) as error:
            raise Refusal(f"{roll.who.name or roll.title}: {error}") from error
    return tuple(throws)


def value_from(prompt: AskChoice | AskNumber | AskText | AskGo, typed: str) -> int | str:
    """What the Storyteller typed, as an answer. Nothing typed takes the default."""
    typed = typed.strip()
    match prompt:
        case AskChoice():
            for option in prompt.options:
                if typed == option.id or not typed or folded(typed) == folded(option.label):
                    return option.id
            raise Refusal(f"Choose {listed([option.label for option in prompt.options], 'or')}.")
        case AskNumber():
            value = read_number(typed) if typed else prompt.default
            if not prompt.low <= value <= prompt.high:
                raise Refusal(f"Type a number from {number(prompt.low)} to {number(prompt.high)}.")
            return value
        case AskText(is_dice=True):
            try:
                return parse(typed or prompt.default).notation
            except DiceError as error:
                raise Refusal(str(error)) from error
        case AskText():
            if prompt.required and not (typed or prompt.default):
                raise Refusal("This needs a few words.")
            return typed or prompt.default
        case AskGo():
            return ""


class _Unanswered(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


def _joined(waiting: Sequence[Prompt]) -> Prompt:
    """Any other question comes first. Then the parts' rolls are one prompt."""
    rolling = [each for each in waiting if isinstance(each, AskRoll)]
    if len(rolling) < len(waiting) or len(waiting) == 1:
        return next((each for each in waiting if not isinstance(each, AskRoll)), waiting[0])
    details = {each.detail for each in rolling}
    firsts = zip(accumulate((len(each.rolls) for each in rolling), initial=0), rolling, strict=False)
    offers = [structs.replace(o, line=first + (o.line or 0)) for first, each in firsts for o in each.offers]
    return AskRoll(
        rolling[0].key,
        "",
        details.pop() if len(details) == 1 else "",
        any(each.public for each in rolling),
        tuple(offers),
        rolling[0].part,
        rolls=tuple(roll for each in rolling for roll in each.rolls),
        joins=tuple(part for each in rolling for part in each.joins or (each,)),
    )


class _AnsweredTable(Table):
    def __init__(self, house: House, answers: Sequence[Answer], adjustments: Adjustments = UNADJUSTED) -> None:
        self._off = Adjustments(adjustments.off)
        self.house = house
        self.effects: list[Effect] = []
        self._answers = {(answer.part, answer.key): answer for answer in answers}
        self._offers: list[Offer] = []
        self._part = ""
        self._answered = 0

    def adjusted(self, roll: Roll) -> Roll:
        return self._off.applied([roll])[0]

    def is_off(self, who: Person, label: str) -> bool:
        return (who.identity, label) in self._off.off

    def _ask(self, prompt: Prompt) -> NoReturn:
        raise _Unanswered(structs.replace(prompt, offers=tuple(self._offers), part=self._part))

    def _found(self, key: str) -> Answer | None:
        return self._answers.get((self._part, key))

    def _take(self, answer: Answer) -> Answer:
        """The offers that stood beside its prompt were passed over."""
        self._offers.clear()
        self._answered += 1
        return answer

    def _value(self, prompt: Prompt) -> Any:
        return self._take(self._found(prompt.key) or self._ask(prompt)).value

    def side_by_side(self, parts: Mapping[str, Callable[[Table], R]], *, timed: bool = True) -> list[R]:
        outer, offers, answered, applied = self._part, self._offers, self._answered, len(self.effects)
        results, waiting = [], []
        for name, part in parts.items():
            self._part, self._offers = outer + name, []
            try:
                results.append(part(self))
            except _Unanswered as unanswered:
                waiting.append(unanswered.prompt)
            finally:
                self._part = outer
        self._offers = offers if answered == self._answered else []
        if waiting:
            prompt = _joined(waiting)
            raise _Unanswered(structs.replace(prompt, offers=(*self._offers, *prompt.offers)))
        if not timed:
            self.effects[applied:] = [each for each in self.effects[applied:] if not isinstance(each, Elapse)]
        return results

    def roll_all(self, key: str, title: str, rolls: Sequence[Roll], detail: str = "") -> Sequence[Rolled]:
        if not rolls:
            return ()
        if (answer := self._found(key)) is None or len(answer.throws) != len(rolls):
            self._ask(AskRoll(key, title, detail, all(roll.shown for roll in rolls), rolls=tuple(rolls)))
        return self._take(answer).throws

    def choose(self, key: str, title: str, options: Sequence[Option], *, detail: str = "", policy: str = "") -> str:
        prompt = AskChoice(key, title, detail, options=tuple(options))
        if (chosen := self._value(prompt)) not in [option.id for option in options]:
            self._ask(prompt)  # the sheet has changed, and the option with it
        return str(chosen)

    def offer(self, key: str, options: Sequence[Option], *, policy: str = "") -> str:
        if (answer := self._found(key)) and answer.value in [option.id for option in options]:
            return str(self._take(answer).value)
        self._offers.extend(Offer(key, option, self._part) for option in options)
        return ""

    def number(
        self, key: str, title: str, default: int, low: int, high: int, *, detail: str = "", policy: str = ""
    ) -> int:
        return int(self._value(AskNumber(key, title, detail, default=default, low=low, high=high)))

    def text(self, key: str, title: str, default: str = "", *, detail: str = "", required: bool = False) -> str:
        return str(self._value(AskText(key, title, detail, default=default, required=required)))

    def dice(self, key: str, title: str, default: str) -> str:
        return str(self._value(AskText(key, title, "Dice or a number.", default=default, required=True, is_dice=True)))

    def proceed(self, key: str, title: str, button: str = "Go on", *, detail: str = "") -> None:
        if not self._part:
            self._value(AskGo(key, title, detail, button=button))

    def apply(self, *effects: Effect) -> None:
        self.effects.extend(effects)
