"""The questions that a step can ask, and their recorded answers. What does not say `public` is secret."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct, structs

from storyteller_screen.rules.rolls import Modifier, Roll, Throw
from storyteller_screen.rules.words import number

SITUATIONAL = "Situation"


class Option(Struct, frozen=True):
    id: str
    label: str
    note: str = ""


class Offer(Struct, frozen=True):
    """Something that may be done instead of answering the prompt."""

    key: str
    option: Option
    part: str = ""
    line: int | None = None  # in a group's roll, the place of the roll that it bears on

    @property
    def answer(self) -> "Answer":
        return Answer(self.key, self.option.id, part=self.part)


class Question(Struct, frozen=True):
    key: str
    title: str
    detail: str = ""
    public: bool = False
    offers: tuple[Offer, ...] = ()
    part: str = ""  # of a step whose parts are played side by side


class AskRoll(Question, frozen=True, kw_only=True):
    """One roll or a group's, before the Storyteller's adjustments."""

    rolls: tuple[Roll, ...]
    joins: tuple["AskRoll", ...] = ()  # the parts' own prompts, where it stands for several

    def answers(self, throws: Sequence[Throw]) -> tuple["Answer", ...]:
        rest = iter(throws)
        asked = self.joins or (self,)
        return tuple(Answer(each.key, throws=tuple(islice(rest, len(each.rolls))), part=each.part) for each in asked)


class AskChoice(Question, frozen=True, kw_only=True):
    options: tuple[Option, ...]


class AskNumber(Question, frozen=True, kw_only=True):
    default: int
    low: int
    high: int

    @property
    def limits(self) -> str:
        """In words. An upper one that nobody would reach is left unsaid."""
        low = number(self.low)
        return f"{low} or more" if self.high >= 999_999 else f"From {low} to {number(self.high)}"


class AskText(Question, frozen=True, kw_only=True):
    default: str
    required: bool
    is_dice: bool = False


class AskGo(Question, frozen=True, kw_only=True):
    button: str


Prompt = AskRoll | AskChoice | AskNumber | AskText | AskGo


class Answer(Struct, frozen=True, omit_defaults=True):
    key: str
    value: int | str = ""
    throws: tuple[Throw, ...] = ()
    part: str = ""


class Adjustments(Struct, frozen=True, omit_defaults=True):
    """Modifiers switched off for the rest of the run, and one added to the next roll only."""

    off: tuple[tuple[str, str], ...] = ()
    extra: int = 0

    def is_off(self, roll: Roll, modifier: Modifier) -> bool:
        return (roll.who.identity, modifier.label) in self.off

    def toggled(self, roll: Roll, modifier: Modifier) -> "Adjustments":
        return Adjustments(tuple(sorted(set(self.off) ^ {(roll.who.identity, modifier.label)})), self.extra)

    def applied(self, rolls: Sequence[Roll], first: Roll | None = None) -> list[Roll]:
        """In a group, the added modifier is for the first roller's side: on both sides of a contest it would cancel."""
        adjusted = []
        for roll in rolls:
            kept = [m for m in roll.modifiers if m.matters and not self.is_off(roll, m)]
            if self.extra and _side(roll) == _side(first or rolls[0]):
                kept.append(Modifier(SITUATIONAL, self.extra))
            adjusted.append(structs.replace(roll, modifiers=tuple(kept)))
        return adjusted


def _side(roll: Roll) -> tuple[bool, bool]:
    return roll.who.foe, bool(roll.who.name)


UNADJUSTED = Adjustments()
