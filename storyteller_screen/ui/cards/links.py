"""What every card in a window shares: the viewpoint, the card that is peeked at, and doing what a link asks."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import get_args

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtWidgets import QWidget

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Character, NoteKind
from storyteller_screen.model.cards import character_cards
from storyteller_screen.model.cards.addresses import card_at
from storyteller_screen.model.cards.card import Card
from storyteller_screen.model.cards.viewpoint import Lit, Viewpoint
from storyteller_screen.model.characters import checks, conditions, pools
from storyteller_screen.model.library import reference
from storyteller_screen.rules.time.game_time import DAY
from storyteller_screen.rules.words import name_key
from storyteller_screen.ui.widgets.buttons import MenuItem, pop_menu, with_tick
from storyteller_screen.ui.widgets.notices import tell

with on_first_use():
    from storyteller_screen.model import settings
    from storyteller_screen.model.library import mentions, notes, tables
    from storyteller_screen.model.prepared import beginning
    from storyteller_screen.model.time import filling
    from storyteller_screen.ui.cards.peek import Peek

_MOST_IN_MENU = 60
_TIMES_OFFERED = (2, 3, 4, 5, 6, 8, 10, 20)


class CardLinks(QObject):
    viewpoint_changed = Signal()

    def __init__(self, window: QWidget, campaign: Campaign, open_link: Callable[[str], object]) -> None:
        super().__init__(window)
        self.viewpoint = Viewpoint()
        self._window, self._campaign, self._open = window, campaign, open_link

    @cached_property
    def peek(self) -> Peek:
        return Peek(self._window, self._campaign, partial(self.card, whole=True), self._open)

    def card(self, address: str, *, whole: bool = False) -> Card | None:
        return card_at(self._campaign, address, self.viewpoint, whole=whole)

    def follow(self, link: str, origin: QWidget, at: QPoint) -> None:
        """A link that needs a choice offers it at that point of the screen. Any other than these is the window's."""
        scheme, _, target = link.partition(":")
        actions: dict[str, Callable[[str], object]] = {
            "check": self._roll_check,
            "adjust": self._adjust,
            "rollrule": self._roll_rule,
            "rollcard": self._roll_table,
            "resettable": partial(tables.put_back, self._campaign),
            "sort": self._sort,
            "house": self._set_house_rule,
            "tick": self._tick,
            "fill": self._fill,
        }
        menus = {
            "cure": self._ending,
            "day": self._on_day,
            "columns": self._columns,
            "name": self._namesakes,
            "rolltimes": self._how_many,
        }
        self.peek.hide()
        if scheme in actions:
            actions[scheme](target)
        elif scheme in menus:
            pop_menu(origin, menus[scheme](target)[:_MOST_IN_MENU], at)
        else:
            self._open(link)

    def afflict(self, id_: str, dragged: str) -> None:
        rulebook, _, condition = dragged.partition("/")
        if rulebook in self._campaign.rulebooks:
            conditions.afflict(self._campaign, [id_], rulebook, condition)

    def choose_check(self, character: str, check: str, rulebook: str = "") -> None:
        self.viewpoint.character, self.viewpoint.check, self.viewpoint.rulebook = character, check, rulebook
        self.viewpoint_changed.emit()

    def light(self, address: str, lit: Lit) -> None:
        self.viewpoint.lit[address] = lit
        self.viewpoint_changed.emit()

    def _roll_check(self, target: str) -> None:
        id_, rulebook, needed, title = target.split("/", 3)
        line = checks.roll_check(self._campaign, id_, rulebook, title, int(needed) if needed else None)
        tell(self._window, f"{line.text} · {line.working}" + f" against {needed}" * bool(needed))

    def _adjust(self, target: str) -> None:
        id_, rulebook, by, key, label = target.split("/", 4)
        pools.step(self._campaign, id_, rulebook, key, label, int(by))

    def _roll_rule(self, target: str) -> None:
        id_, _, place = target.rpartition("/")
        if entry := reference.entry_with_id(self._campaign, id_):
            row = reference.roll_on_table(self._campaign, entry, entry.tables[int(place)])
            self.light(f"rule:{id_}", Lit(row, int(place), line=self._campaign.store.last_line_id()))

    def _roll_table(self, target: str) -> None:
        id_, _, times = target.partition("/")
        self.light_rolled(rolled := tables.roll(self._campaign, id_, times=int(times or 1)))
        tell(self._window, f"{rolled.table.name}: {' · '.join(result.text for result in rolled.results)}")

    def light_rolled(self, rolled: "tables.Rolled") -> None:
        said = "\n".join(f"{result.rolled}: {result.text}" for result in rolled.results)
        offers = tuple(offer for each in rolled.results for offer in beginning.offers_in(self._campaign, each.linked))
        first, *others = (row for result in rolled.results for row in result.rows)
        self.light(f"table:{rolled.table.id}", Lit(first, 0, said, rolled.lines[0], offers, tuple(others)))

    def _how_many(self, id_: str) -> list[MenuItem]:
        return [(f"Roll {n} times", partial(self._roll_table, f"{id_}/{n}")) for n in _TIMES_OFFERED]

    def _sort(self, target: str) -> None:
        """Up, then down, then as it came."""
        column, _, address = target.partition("/")
        before = self.viewpoint.sorted_by.pop(address, None)
        if before != (int(column), True):
            self.viewpoint.sorted_by[address] = int(column), before == (int(column), False)
        self.viewpoint_changed.emit()

    def _set_house_rule(self, target: str) -> None:
        settings.set_house_rule(self._campaign, *target.split("/", 2))

    def _tick(self, target: str) -> None:
        id_, _, line = target.partition("/")
        notes.toggle_task(self._campaign, id_, int(line))

    def _fill(self, target: str) -> None:
        id_, _, by = target.partition("/")
        filling.fill(self._campaign, id_, int(by))

    def _on_day(self, day: str) -> list[MenuItem]:
        now = self._campaign.clock.seconds
        date = self._campaign.calendar.date(int(day) * DAY, now)
        go: list[MenuItem] = [(f"Go to {date}", partial(self._open, f"goto:{day}"))] * (int(day) > now // DAY)
        return [(f"Add an event on {date}…", partial(self._open, f"newevent:{day}")), *go]

    def _ending(self, target: str) -> list[MenuItem]:
        id_, rulebook, condition = target.split("/", 2)
        name = self._campaign.need(Character, id_).name
        return [
            (f"End it on {name}", partial(conditions.cure, self._campaign, id_, rulebook, condition)),
            ("Read it", partial(self._open, f"rule:{rulebook}.condition-{condition}")),
        ]

    def _columns(self, rulebook: str) -> list[MenuItem]:
        shown = character_cards.columns_of(self._campaign, rulebook)
        choices = sorted(
            character_cards.column_choices(self._campaign, rulebook).items(), key=lambda c: c[0] not in shown
        )
        toggle = partial(settings.toggle_party_column, self._campaign, rulebook, shown)
        return [(with_tick(label, column in shown), partial(toggle, column)) for column, label in choices]

    def _namesakes(self, name: str) -> list[MenuItem]:
        if not (found := mentions.targets(self._campaign).get(name_key(name))):
            return [
                (f"Make the {kind} “{name}”", partial(self._open, f"make:{kind}/{name}")) for kind in get_args(NoteKind)
            ]
        return [(each.kind, partial(self._open, each.link)) for each in found]
