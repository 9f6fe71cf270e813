"""What came of a procedure: a sentence for each of its results."""

from collections.abc import Sequence

from msgspec.structs import replace

from storyteller_screen.model.campaign.records import Line
from storyteller_screen.rules.effects import Deed
from storyteller_screen.rules.words import listed

_UNDECLARED = 2  # of a run from format 1, whose last lines are the likeliest to tell its outcome


def words_of(line: Line) -> str:
    return (line.gist and line.gist.words) or line.public_text


def in_words(lines: Sequence[Line]) -> list[str]:
    if not any(line.gist for line in lines):
        return [line.public_text for line in lines[-_UNDECLARED:]]
    told: dict[str | tuple[str], list[Deed]] = {}  # under a line's words, or under the attempt that deeds share
    for line in lines:
        if deed := line.gist and line.gist.deed:
            is_check = line.gist and line.gist.minor and deed.passed is not None  # its grades need the rules
            told.setdefault((deed.attempt,), []).append(replace(deed, result="") if is_check else deed)
        else:
            told.setdefault(words_of(line), [])
    return [key if isinstance(key, str) else _together(deeds) for key, deeds in told.items()]


def _together(deeds: Sequence[Deed]) -> str:
    """Such as "Mira tries Stealth and succeeds, as does Oren; Bram fails"."""
    by_person: dict[str, list[Deed]] = {}
    for deed in deeds:
        by_person.setdefault(deed.who, []).append(deed)
    if any(deed.result for deed in deeds):
        (first, result), *rest = ((who, _results(own)) for who, own in by_person.items())
        others = listed([f"{who} ({result})" for who, result in rest])
        return f"{first} {deeds[0].attempt} ({result})" + f", as {'do' if rest[1:] else 'does'} {others}" * bool(rest)
    passed = [who for who, own in by_person.items() if own[-1].passed]
    failed = [who for who in by_person if who not in passed]
    first, *alike = passed or failed
    words = f"{first} {deeds[0].attempt} and {'succeeds' if passed else 'fails'}"
    if alike:
        words += f", as {'do' if alike[1:] else 'does'} {listed(alike)}"
    return words + f"; {listed(failed)} {'fail' if failed[1:] else 'fails'}" * bool(passed and failed)


def _results(deeds: Sequence[Deed]) -> str:
    labels = (deed.result or ("success" if deed.passed else "failure") for deed in deeds)
    return ", ".join(dict.fromkeys(label[:1].lower() + label[1:] for label in labels))
