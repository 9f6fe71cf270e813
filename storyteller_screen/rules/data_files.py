"""Reading the files under resources/."""

import tomllib
from importlib import resources
from importlib.resources.abc import Traversable
from typing import TypeVar

import msgspec

Loaded = TypeVar("Loaded")


def load(path: str, kind: type[Loaded]) -> Loaded:
    """A TOML file under resources/, as a typed value."""
    return msgspec.convert(tomllib.loads(read(path).decode()), kind)


def read(path: str) -> bytes:
    return located(path).read_bytes()


def located(path: str) -> Traversable:
    return resources.files("storyteller_screen.resources").joinpath(path)
