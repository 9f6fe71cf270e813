"""What belongs to this computer rather than to a campaign: the look, the keys, the layouts and the recent files."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

MOST_RECENT = 10
_MOST_HALF_TYPED = 50  # prompts


class Arrangement(Struct):
    """Docks as Qt saves them, with the names of those that it speaks of."""

    state: bytes
    docks: list[str]
    edition: int = 0  # of the built-in layout that it grew from


class Preferences(Struct):
    theme: str = "dark"
    zoom: int = 100
    recent: list[str] = []
    geometry: bytes = b""
    layout: str = ""  # the name of the one in use
    arrangements: dict[str, Arrangement] = {}  # each layout as it was last left, and the Storyteller's own
    page: str = ""  # the id of the Screen's page that was last in view
    reading: str = ""  # the address of what the Notes panel last showed
    closed: tuple[str, ...] = ("Tables", "Heroes", "Foes")  # folders of the campaign's tree
    players_monitor: str = ""  # the one that the players' window fills, for the campaign that was last opened
    paper: str = ""  # "a4" or "letter"; by default, as the locale has it
    keys: Any = {}  # the changed ones, by id. A bad entry must not cost the rest, so they are checked when used.
    # What is in the boxes of each prompt. In the campaign it would be a step to undo, and would stand in Back's way.
    half_typed: dict[str, Sequence[str]] = {}

    def note_opened(self, path: Path) -> None:
        if self.recent[:1] != [str(path)]:
            self.players_monitor = ""
        self.recent = [str(path), *(other for other in self.recent if other != str(path))][:MOST_RECENT]

    def note_typed(self, prompt: str, texts: Sequence[str]) -> None:
        self.half_typed.pop(prompt, None)
        if any(texts):
            self.half_typed = dict([*self.half_typed.items(), (prompt, texts)][-_MOST_HALF_TYPED:])


def load(path: Path) -> Preferences | None:
    """None if they are damaged."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=Preferences)
    except FileNotFoundError:
        return Preferences()
    except (OSError, msgspec.DecodeError, UnicodeError, RecursionError):
        logging.getLogger(__name__).warning("%s cannot be read", path, exc_info=True)
        return None


def save(preferences: Preferences, path: Path) -> None:
    """Failing to keep a preference is no reason to interrupt play."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        fresh = path.with_suffix(".new")
        fresh.write_bytes(msgspec.json.encode(preferences))
        fresh.replace(path)
    except OSError:
        logging.getLogger(__name__).exception("%s cannot be written", path)
