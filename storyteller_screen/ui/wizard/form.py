"""A procedure's setup. One section of it is open for editing, and the rest stand as lines round that."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules.drafts import Draft
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Party, Rows
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.setups.places import Path, Place, every
from storyteller_screen.ui.keys.keymap import first_key, key_name
from storyteller_screen.ui.widgets.buttons import Action
from storyteller_screen.ui.widgets.dialogs import ask_text
from storyteller_screen.ui.widgets.keys import is_enter
from storyteller_screen.ui.widgets.layouts import column, join_tab_order
from storyteller_screen.ui.wizard.lines import Line, Lines, Link
from storyteller_screen.ui.wizard.open_fields import OpenFields
from storyteller_screen.ui.wizard.people import new_row, person_named, role_of
from storyteller_screen.ui.wizard.sections import MOST_FIELDS, Listing, Section, is_carded, noun_of, sections

_FIELDS = Line("")  # marks where the open section's fields stand among the lines


class SetupForm(QWidget):
    def __init__(self, campaign: Campaign, commit: Callable[[Draft], object]) -> None:
        super().__init__()
        self._campaign, self._commit = campaign, commit
        self._now: RunView
        self._places: dict[Path, Place] = {}
        self._kept: set[Path] = set()
        self._chances: dict[Path, str] = {}
        self.whole = self.opened = Section((), "")
        self._page, self.page_count = 0, 1
        self.above, self.below = Lines("Earlier parts of the setup"), Lines("Later parts of the setup")
        self.fields = OpenFields(campaign, self.type_in, self._order_tabs)
        self.setLayout(column(self.above, self.fields, self.below, gap=3))

    @property
    def keys(self) -> dict[str, Action]:
        return {
            "page.down": partial(self._step, 1),
            "page.up": partial(self._step, -1),
            "wizard.more": self.turn_page,
            "wizard.add_row": self.add_row,
            "wizard.remove_row": self._remove_open_row,
        }

    def show_run(self, now: RunView) -> None:
        self._now, within = now, list(every(now.places))
        self._places = {each.path: each for place in within for each in (place, *place.for_all)}
        if not self._page:  # on a later page, a field that is typed in must stay where it is
            self._kept |= {path for path, place in self._places.items() if place.is_typed}
        self.whole = sections(now.places, now.house, self._kept)
        self.opened = next((each for each in self.whole.walk() if each.path == self.opened.path), self.whole)
        pages = self.opened.pages(MOST_FIELDS - sum(map(is_carded, now.places)))
        self._page, self.page_count = min(self._page, len(pages) - 1), len(pages)
        self.fields.show_entries(pages[self._page], now)
        self._show_lines()

    def show_chances(self, chances: dict[Path, str]) -> None:
        if chances != self._chances:
            self._chances = chances
            self._show_lines()

    @property
    def row_paths(self) -> set[Path]:
        """Of the outermost rows that have a line."""
        return {row.path for listing in self.whole.listings for row in listing.rows}

    def _show_lines(self) -> None:
        lines = list(self._lines_of(self.whole, None, 0))
        at = next(place for place, line in enumerate(lines) if line is _FIELDS)
        self.above.show_lines(lines[:at])
        self.below.show_lines(lines[at + 1 :])

    def _order_tabs(self) -> None:
        for lines in (self.above, self.below):
            lines.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        join_tab_order(self, [self.above, *self.fields.tab_order(), self.below])

    def _lines_of(self, section: Section, listing: Listing | None, depth: int) -> Iterator[Line]:
        is_open, house = section is self.opened, self._now.house
        if listing or (not is_open and (section.asked or section.folded)):
            index = listing.rows.index(section) if listing else 0
            removable = listing and not listing.by_chips and listing.place.can_remove(index) and not self._now.over
            remove = partial(self._remove_row, section.path) if removable else None
            chance = self._chances.get(section.path, "")
            open_, figure = partial(self.open, section.path), chance and f"{chance} to succeed"
            yield Line(section.title, section.summary(house), open_, remove, is_open, (), depth, figure)
        links = [
            Link(f"{each.title} ›", partial(self._toggle, each.path), each.summary(house), each is self.opened)
            for each in section.members
        ]
        if is_open:
            yield _FIELDS
        if links or (is_open and self._more()):
            yield Line("Numbers of" if links else "", links=[*links, *(self._more() if is_open else ())], depth=depth)
        if any(each is self.opened for each in section.members):
            yield _FIELDS
            yield from [Line("", links=self._more(), depth=depth)] if self._more() else []
        if section is self.whole or self.opened.path[: len(section.path)] == section.path:
            for each in section.listings:
                yield from self._lines_of_rows(each, depth + bool(listing))

    def _lines_of_rows(self, listing: Listing, depth: int) -> Iterator[Line]:
        place = listing.place
        tucked = place.slot.field.more and self.opened.path[: len(place.path)] != place.path
        if tucked and self.page_count > 1 and not self._page:
            return
        if not listing.by_chips:
            links = (
                [Link(f"All {len(listing.rows)} ›", partial(self.open, (*place.path, 0)))]
                if tucked and listing.rows
                else []
            )
            if place.can_add and not self._now.over:
                links.append(
                    Link(f"+ {noun_of(place)}", partial(self.add_row, place.path), first_key("wizard.add_row"))
                )
            yield Line(place.slot.field.label, links=links, depth=depth)
        for row in () if tucked else listing.rows:
            yield from self._lines_of(row, listing, depth)

    def _more(self) -> list[Link]:
        last = self._page == self.page_count - 1
        words = "‹ First fields" if last else "More fields ›"
        counted = f" ({self._page + 1} of {self.page_count})" if self.page_count > 2 else ""
        return (
            [Link(words + counted, self.turn_page, first_key("wizard.more"), apart=True)] if self.page_count > 1 else []
        )

    def take_focus(self) -> bool:
        """A row's person is usually right, so the field after that takes it. False if nothing can be edited."""
        if self.fields.take_focus(past_person=bool(self.opened.path)):
            return True
        rows = [each for each in self.whole.walk() if any(entry.place.is_open for entry in each.asked)]
        if self.opened is self.whole and rows and rows[0] is not self.whole and not self._now.over:
            self.open(rows[0].path)
            return True
        return False

    def open(self, path: Path, page: int = 0) -> None:
        self.fields.finish()
        if not page:
            self._kept = set()
        self.opened, self._page = Section(path, ""), page
        self.show_run(self._now)
        if not self.fields.take_focus(past_person=bool(path)):
            (self.below if self.above.isHidden() else self.above).setFocus()

    def _toggle(self, path: Path) -> None:
        self.open(() if path == self.opened.path else path)

    def turn_page(self) -> None:
        if self.page_count == 1:
            raise Refusal(f"There are no more fields here. {key_name('page.down')} opens the next part of the setup.")
        self.open(self.opened.path, (self._page + 1) % self.page_count)

    def _step(self, step: int) -> None:
        paths = [each.path for each in self.whole.walk()]
        self.open(paths[(paths.index(self.opened.path) + step) % len(paths)])

    def type_in(self, path: Path, value: Any) -> None:
        """For rows, the value is their people."""
        if place := self._places.get(path):  # or its row has just been removed
            self._commit(self._with_people(place, value) if place.slot.row else place.with_value(value))

    def _with_people(self, rows: Place, chosen: Sequence[Person]) -> Draft:
        kind, people = rows.slot.field, list(dict.fromkeys(chosen))
        assert isinstance(kind, Rows)
        if not kind.least <= len(people) <= kind.most:
            self.show_run(self._now)  # the chip that was pressed springs back
            raise Refusal(f"{kind.label} takes {kind.least} to {kind.most}. Choose another first, or type a name.")
        if isinstance(kind, Party) and len(people) == 1 and not rows.is_typed:
            return self._places[*rows.path, "who"].with_value(people[0])
        return rows.with_people(people)

    def _rows_in_hand(self) -> Path:
        """Those that the open row is one of, or else the first that can grow."""
        lists = [each.place for section in self.whole.walk() for each in section.listings if each.place.can_add]
        lists.sort(key=lambda rows: rows.path != self.opened.path[:-1])
        if not lists:
            raise Refusal("This setup has no list that a row can be added to now.")
        return lists[0].path

    def add_row(self, path: Path = ()) -> None:
        self.fields.finish()
        rows = self._places[path or self._rows_in_hand()]
        role = role_of(rows)
        if role is None:
            self._add(rows.path, {})
        elif typed := new_row(rows, role, self._now):
            self._add(rows.path, typed)
        else:
            ask_text(self, f"Who is the new {noun_of(rows).lower()}?", "Add", partial(self._add_named, rows.path))

    def _add_named(self, path: Path, name: str) -> None:
        self._add(path, {"who": person_named(self._campaign, name)})

    def _add(self, path: Path, typed: Draft) -> None:
        rows = self._places[path]
        self._commit(rows.with_row(typed))
        self.open((*path, len(rows.value)))

    def _remove_open_row(self) -> None:
        self._remove_row(self.opened.path)

    def _remove_row(self, path: Path) -> None:
        self.fields.finish()
        index = path[-1] if path else None
        if not (isinstance(index, int) and (rows := self._places[path[:-1]]).can_remove(index)):
            raise Refusal("No row is open that can be removed.")
        self._commit(rows.without_row(index))
        self.open((*rows.path, min(index, len(rows.value) - 2)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a row goes on to the next. After the last, it is the wizard's."""
        lists = [each.rows for section in self.whole.walk() for each in section.listings]
        following = [after for rows in lists for row, after in pairwise(rows) if row is self.opened]
        if is_enter(event) and following:
            self.open(following[0].path)
        else:
            super().keyPressEvent(event)
