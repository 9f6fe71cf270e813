"""Records of format 1 in the shape of format 2. It works on plain JSON, for campaign files, exports and packs alike."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from storyteller_screen.model.upgrades.guesses import Guesses
from storyteller_screen.model.upgrades.notation import Notation
from storyteller_screen.model.upgrades.runs import upgraded_run, upgraded_setup
from storyteller_screen.model.upgrades.secrets import Knowledge
from storyteller_screen.rules.data_files import load

Json = dict[str, Any]


BLANK_SETTINGS: Json = {"record": "settings"}  # what a campaign without that record plays with

_TOPICS = {
    "A scene begins": "scene",
    "The scene ends": "scene-end",
    "The encounter ends": "fight-end",
    "Session [0-9]+ ends": "session-end",
    "Session [0-9]+ begins|Time passes: .*": "routine",
}


def upgrade_campaign(records: Sequence[Json]) -> list[Json]:
    if not any(record["record"] == "settings" for record in records):
        records = [BLANK_SETTINGS, *records]
    return upgrade_records(records)


def upgrade_records(records: Sequence[Json]) -> list[Json]:
    """All of a campaign's, journal lines included, or all of a pack's."""
    return list(map(upgrader(records), records))


def upgrader(records: Sequence[Json]) -> Callable[[Json], Json]:
    """What upgrades one record. Whatever that needs to know of the others is gathered here, from all of them.

    The undo history's earlier and deleted records pass through it too, so it must give equal results for equal
    records, keep each one's kind and id, and change nothing in place.
    """
    known, guesses, notation = Knowledge(records), Guesses(records), Notation(records)
    by_kind: dict[str, Callable[[Json], Json]] = {
        "settings": _with_house_rules_fixed,
        "character": lambda character: known.of_character(guesses.on_sheets(character)),
        "encounter": known.of_encounter,
        "line": _with_gist,
        "run": lambda run: upgraded_run(known.of_run(guesses.in_draft(run))),
        "savedsetup": lambda saved: upgraded_setup(guesses.in_draft(saved)),
    }
    return lambda record: by_kind.get(record["record"], dict)(notation.of_record(record))


def _with_gist(line: Json) -> Json:
    """Format 1 marked rounds, scenes, sessions and waits only by these fixed words."""
    if line.get("kind") != "time" or not line.get("public"):
        return line
    text = line["text"]
    if found := re.fullmatch(r"Round ([0-9]{1,9})", text):
        return line | {"gist": {"topic": "round", "amount": int(found[1])}}
    topic = next((topic for words, topic in _TOPICS.items() if re.fullmatch(words, text)), "")
    return line | {"gist": {"topic": topic}} if topic else line


def _with_house_rules_fixed(settings: Json) -> Json:
    """Each at the option that was in force, so that a new default never changes a campaign's game."""
    house = dict(settings.get("house", {}))
    for rulebook, rules in _house_rules().items():
        chosen = house.get(rulebook, {})
        in_force = {rule: chosen[rule] if chosen.get(rule) in known else known[0] for rule, known in rules.items()}
        house[rulebook] = chosen | in_force
    return settings | {"house": house}


@cache
def _house_rules() -> dict[str, dict[str, list[str]]]:
    return load("format_1/house_rules.toml", dict[str, dict[str, list[str]]])
