"""The table that a step talks to. Play and the odds solver each answer it in their own way."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from storyteller_screen.rules.effects import Effect, Say
from storyteller_screen.rules.house import House
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Roll, Rolled


class Table(ABC):
    """A step asks by key, each key at most once. Every roll is journalled by itself, with its working.

    The odds take the first option, the default, and no offer. A `policy` says so in words ("if nobody slips away"),
    and is wanted wherever the answer can change the outcome.
    """

    house: House

    def roll(self, key: str, roll: Roll, detail: str = "") -> Rolled:
        return self.roll_all(key, "", (roll,), detail)[0]

    @abstractmethod
    def roll_all(self, key: str, title: str, rolls: Sequence[Roll], detail: str = "") -> Sequence[Rolled]:
        """Several rolls in one prompt, typed as one row."""

    @abstractmethod
    def choose(self, key: str, title: str, options: Sequence[Option], *, detail: str = "", policy: str = "") -> str: ...

    def confirm(self, key: str, title: str, yes: str, no: str, *, detail: str = "", policy: str = "") -> bool:
        return self.choose(key, title, (Option("yes", yes), Option("no", no)), detail=detail, policy=policy) == "yes"

    @abstractmethod
    def offer(self, key: str, options: Sequence[Option], *, policy: str = "") -> str:
        """Options that stand beside the next prompt and cost no key. Gives "" unless one was taken."""

    @abstractmethod
    def number(
        self, key: str, title: str, default: int, low: int, high: int, *, detail: str = "", policy: str = ""
    ) -> int: ...

    @abstractmethod
    def text(self, key: str, title: str, default: str = "", *, detail: str = "", required: bool = False) -> str: ...

    @abstractmethod
    def proceed(self, key: str, title: str, button: str = "Go on", *, detail: str = "") -> None:
        """Wait for Enter."""

    @abstractmethod
    def apply(self, *effects: Effect) -> None:
        """They take effect together, when the step ends."""

    def say(self, text: str, *, public: bool = False, working: str = "", aside: str = "") -> None:
        self.apply(Say(text, public, working, aside))
