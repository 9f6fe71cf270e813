"""Everything that one game hands to the screen."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property

from msgspec import Struct

from storyteller_screen.rules.boards import Tone
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.data_files import load
from storyteller_screen.rules.effects import Effect
from storyteller_screen.rules.features.fighting import Fighting
from storyteller_screen.rules.features.pages import Screen, ScreenPage, address_of
from storyteller_screen.rules.features.unfinished import Unfinished
from storyteller_screen.rules.house import House, HouseRule
from storyteller_screen.rules.procedure import AnyProcedure
from storyteller_screen.rules.reference import Entry, condition_entry
from storyteller_screen.rules.rolls import Roll, Throw
from storyteller_screen.rules.sheets import Sheet, Stat
from storyteller_screen.rules.world import Event, World


class Badge(Struct, frozen=True):
    """A word for the top bar. A click starts `procedure`."""

    text: str
    tone: Tone = "plain"
    procedure: str = ""


class Rulebook(Struct, frozen=True, kw_only=True, eq=False, dict=True, weakref=True):
    id: str
    title: str
    credit: str  # for About: which game this is an unofficial aid to
    reference: Callable[[], Sequence[Entry]]  # read on first use
    procedures: Sequence[AnyProcedure]
    stats: Sequence[Stat]  # the first pool is the one that damage comes off
    checks: Callable[[Sheet], Sequence[Roll]]  # all that rolls on a click, with conditions applied
    check_named: Callable[[Sheet, str], Roll] | None = None  # a check that this sheet does not list
    initiative: Callable[[Sheet], Roll] | None = None
    can_roll: Callable[[Sheet, str], bool] = lambda sheet, title: True  # not the dice of armor that is not worn
    is_own: bool = False  # compiled whole from a game file
    round_seconds: int = 6
    house_rules: Sequence[HouseRule] = ()
    conditions: Sequence[Condition] = ()
    roll_kinds: Mapping[str, str] = {}  # what a condition can modify, with labels
    usual_kind: str = ""  # of those, the one that an ordinary check is; by default, the first
    unrolled_kinds: Collection[str] = ()  # those that are plain numbers, so that dice cannot change them
    remark: Callable[[Throw], str] | None = None  # added to a roll's journal line: "3 stunt points"
    react: Callable[[Event, World], Iterable[Effect]] | None = None
    badges: Callable[[World], Sequence[Badge]] | None = None
    unfinished: Callable[[World], Iterable[Unfinished]] | None = None  # what it keeps to be taken up again

    fighting: Fighting | None = None
    screen: Callable[[House], Screen] | None = None  # by default, one page of all its tables
    party_columns: Sequence[str] = ()  # "stat:KEY" or "check:TITLE"; by default, its pools

    @cached_property
    def screen_pages(self) -> tuple[ScreenPage, ...]:
        if self.screen:
            return self.screen(self.house()).pages
        rules = [entry for entry in self.reference() if entry.printed]
        cards = [f"rule:{entry.id}" for entry in [each for each in rules if each.tables] or rules]
        live = [address_of(self.id, name) for name in (*["conditions"] * bool(self.conditions), "party")]
        return (ScreenPage(self.title, (*cards, *live)),)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return (*self.reference(), *(condition_entry(self.id, condition) for condition in self.conditions))

    @cached_property
    def stat(self) -> dict[str, Stat]:
        return {stat.key: stat for stat in self.stats}

    def house(self, chosen: Mapping[str, str] | None = None, own: Iterable[Condition] = ()) -> House:
        return House(self.house_rules, (*self.conditions, *own), chosen or {})


def load_house_rules(rulebook: str) -> tuple[HouseRule, ...]:
    return load(f"{rulebook}/house_rules.toml", dict[str, tuple[HouseRule, ...]])["rule"]


@cache
def load_conditions(rulebook: str) -> tuple[Condition, ...]:
    return load(f"{rulebook}/conditions.toml", dict[str, tuple[Condition, ...]])["condition"]
