"""The table that a step talks to. Play and the odds solver each answer it in their own way."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import reduce
from typing import TypeVar

from storyteller_screen.rules.effects import Deed, Effect, Say, Spend, afford
from storyteller_screen.rules.house import House
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Person, Roll, Rolled

R = TypeVar("R")
T = TypeVar("T", bound=Hashable)


class Table(ABC):
    """A step asks by key, each key at most once. Every roll is journalled by itself, with its working.

    The odds take the first option, the default, and no offer. A `policy` says so in words ("if nobody slips away"),
    and is wanted wherever the answer can change the outcome.
    """

    house: House
    keeps_journal = True  # the odds keep none, so a step may spare itself the wording

    def adjusted(self, roll: Roll) -> Roll:
        """Without the modifiers that are switched off. It is for an option's words, and must decide nothing."""
        return roll

    @abstractmethod
    def is_off(self, who: Person, label: str) -> bool:
        """The Storyteller has switched off that modifier of theirs. It is for a chip that has a `note`."""

    def roll(self, key: str, roll: Roll, detail: str = "") -> Rolled:
        return self.roll_all(key, "", (roll,), detail)[0]

    @abstractmethod
    def roll_all(self, key: str, title: str, rolls: Sequence[Roll], detail: str = "") -> Sequence[Rolled]:
        """Several rolls in one prompt, with a line for each."""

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

    def dice(self, key: str, title: str, default: str) -> str:
        """Dice notation, or a plain number."""
        return self.text(key, title, default)

    @abstractmethod
    def proceed(self, key: str, title: str, button: str = "Go on", *, detail: str = "") -> None:
        """Wait for Enter, unless this is one of several parts."""

    @abstractmethod
    def side_by_side(self, parts: Mapping[str, Callable[["Table"], R]], *, timed: bool = True) -> list[R]:
        """Play parts that do not depend on each other. The rolls that they ask for make one prompt.

        Each has its own keys, under its name. Unless `timed`, they leave the clock alone.
        """

    def tally(self, parts: Mapping[str, Callable[["Table"], R]], add: Callable[[T, R], T], start: T) -> T:
        """Side by side, and added up in order. The odds then grow with the different totals, not with the rollers.

        A part's result must be hashable, and a part must not read dice that were rolled outside it.
        """
        return reduce(add, self.side_by_side(parts), start)

    @abstractmethod
    def apply(self, *effects: Effect) -> None:
        """They take effect together, when the step ends."""

    def pay(self, price: Spend, held: int | None, what: str) -> None:
        """Refuses before any dice are asked for. Someone who is only a name holds None, and pays nothing."""
        if price.amount and held is not None:
            afford(price.who, held, price.amount, what)
            self.apply(price)

    def say(
        self, text: str, *, public: bool = False, working: str = "", aside: str = "", recap: Deed | str | None = None
    ) -> None:
        self.apply(Say(text, public, working, aside, recap))
