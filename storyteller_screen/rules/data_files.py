"""Reading the files under resources/."""

import tomllib
from importlib import import_module
from pathlib import Path
from typing import TypeVar

import msgspec

Loaded = TypeVar("Loaded")


def load(path: str, kind: type[Loaded]) -> Loaded:
    """A TOML file under resources/, as a typed value."""
    return msgspec.convert(tomllib.loads(read(path).decode()), kind)


def read(path: str) -> bytes:
    return located(path).read_bytes()


def located(path: str) -> Path:
    return Path(import_module("storyteller_screen.resources").__path__[0], path)
