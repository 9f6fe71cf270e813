"""What the players are told of a step, a reaction or a roll. It is worked out as it happens, and then recorded.

A rulebook knows nothing of hidden foes or secret conditions. So the same rule is run again on the campaign as the
players know it, and they are told what comes out of that.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from msgspec import Struct, structs

from storyteller_screen.rules.effects import Deed, Effect, Say
from storyteller_screen.rules.rolls import Person, Roll, Throw

Value = TypeVar("Value")
_PLAIN = {int, bool, str, type(None)}  # most fields, in which nobody need be looked for


class Retold(Struct, frozen=True):
    effect: Effect
    expected: bool = True  # it would have happened without any secret condition
    words: str = ""  # of a `Say`, for the players; none if it is secret
    recap: Deed | str | None = None  # likewise


def openly(effects: Sequence[Effect]) -> list[Retold]:
    """Where there is nothing to hide."""
    return [Retold(e, True, e.text, e.recap) if isinstance(e, Say) and e.public else Retold(e) for e in effects]


def retold(effects: Sequence[Effect], renamed: Sequence[Effect], unaware: Sequence[Effect]) -> list[Retold]:
    """`renamed` came of the same rule under the names that the players know, and `unaware` also without secrets.

    A line is told in the first one's words, if the second shows that they owe nothing to a secret.
    """
    told = []
    for kind in {type(each) for each in effects}:
        places = [place for place, each in enumerate(effects) if type(each) is kind]
        twins = [each for each in renamed if type(each) is kind]
        told += list(zip(places, twins, strict=True)) if len(places) == len(twins) else []
    twin_at = dict(told)
    return [_retold(each, twin_at.get(place), unaware) for place, each in enumerate(effects)]


def _retold(effect: Effect, twin: Effect | None, unaware: Sequence[Effect]) -> Retold:
    if isinstance(twin, Say):
        public = twin.public and any(isinstance(each, Say) and each.text == twin.text for each in unaware)
        return Retold(effect, True, twin.text, twin.recap) if public else Retold(effect, False)
    return Retold(effect, twin in unaware)


def with_told(thrown: Throw, asked: Roll, unaware: Roll | None) -> Throw:
    """`asked` is the roll before the Storyteller adjusted it, and `unaware` as the players would have made it up.

    They get the total that they would add up themselves, with the verdict that really came of it.
    """
    if unaware is None:
        return structs.replace(thrown, told=Throw(Roll("", thrown.roll.notation), thrown.natural))
    used = thrown.roll.modifiers
    kept = [each for each in unaware.modifiers if each in used or (each.matters and each not in asked.modifiers)]
    added = [each for each in used if each not in asked.modifiers]
    roll = structs.replace(
        thrown.roll, title=unaware.title, who=unaware.who, modifiers=(*kept, *added), fumbles=asked.fumbles
    )
    told = structs.replace(thrown, roll=roll)
    if roll.target is not None and told.passed != thrown.passed:
        told = structs.replace(told, roll=structs.replace(roll, target=told.total + (not thrown.passed)))
    return thrown if told == thrown else structs.replace(thrown, told=told)


def with_people(value: Value, rename: Callable[[Person], Person]) -> Value:
    """A setup, a state or answers, with each character in them replaced."""
    return cast(Value, _with_people(value, rename))


def _with_people(value: object, rename: Callable[[Person], Person]) -> object:
    if isinstance(value, Person):
        return rename(value) if value.id else value
    if isinstance(value, Struct):
        fields = structs.asdict(value).items()
        return structs.replace(value, **{k: _with_people(v, rename) for k, v in fields if type(v) not in _PLAIN})
    return tuple(_with_people(each, rename) for each in value) if isinstance(value, tuple) else value


def people_in(value: object) -> list[Person]:
    """The characters, and not those who are only a name."""
    if isinstance(value, Person):
        return [value] if value.id else []
    parts = structs.astuple(value) if isinstance(value, Struct) else value if isinstance(value, tuple) else ()
    return [person for part in parts if type(part) not in _PLAIN for person in people_in(part)]
