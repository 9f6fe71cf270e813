"""The Reference dock: a game's rules as one book, with its contents and the pinned entries."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication

from storyteller_screen.model import settings
from storyteller_screen.model.campaign.records import Character, OwnCondition, Settings
from storyteller_screen.model.cards.book import book_card, entries_in_order
from storyteller_screen.model.library import reference
from storyteller_screen.rules.reference import Entry
from storyteller_screen.ui.keys.presses import chosen_by, key_of, pressed
from storyteller_screen.ui.panels.reference.book_view import BookView, Place
from storyteller_screen.ui.panels.reference.contents import Contents
from storyteller_screen.ui.panels.reference.trail import Trail
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Button, Chip, ChipRow
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import claim_keys, step_of
from storyteller_screen.ui.widgets.layouts import Scroll, column, holding, row
from storyteller_screen.ui.widgets.text import shortened
from storyteller_screen.ui.widgets.timing import timer

_CHIP_ROW, _ROOM_FOR_ENTRY = 24, 250
_BOTH_FROM, _CONTENTS_WIDTH = 640, 220  # from that width, the contents stand beside the book
_Key = Qt.Key


class Reference(Panel):
    watches = (Settings, OwnCondition, Character)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._trail = Trail()
        self._place: Place | None = None  # none until the first paint, so as not to delay it
        self._browsing = True  # the keys are in the contents, not the book
        self._opening = timer(self, 0, self._open_first)
        self.back = Button("‹", self._go_back, "quiet", name="Back", key="reference.back")
        self.forward = Button("›", self._go_forward, "quiet", name="Forward", key="reference.forward")
        self.filter = LineEdit("Filter the reference", hint="Filter")
        self.browse = Button("☰", self._show_contents, "quiet", name="Contents (Escape)")
        self.pin = Button("☆", self._toggle_pin, "link", name="Pin or unpin this rule", key="second")
        self.contents = Contents(context, self.go_to, self._turn_to_game)
        self.contents.list.steered_from(self.filter)
        self.book = BookView("The rules", context.cards)
        self.pins = ChipRow()
        self._chips = holding(column(self.pins))
        self._foot = Scroll(self._chips)
        top = row(self.back, self.forward, self.browse, (self.filter, 1), self.pin, gap=2)
        middle = holding(row((self.contents, 1), (self.book, 1), gap=8))
        self.setLayout(column(top, (middle, 1), self._foot, gap=4, margin=6))
        self.book.hide()
        self.first_focus = self.filter
        claim_keys(self.filter, self._filter_action)
        claim_keys(self.book, self._action)
        claim_keys(self, self._action)
        self.filter.textEdited.connect(self._on_typed)
        self.book.moved.connect(self._on_scrolled)
        context.cards.viewpoint_changed.connect(self.invalidate)

    @property
    def entry(self) -> Entry | None:
        """The one being read: under the keys if they are in the book, or else at its top."""
        if self._browsing and not self.book.hasFocus():
            return None
        pointed = self.book.pointed if self.book.hasFocus() else None
        return self._entry_at(pointed.placed.layout.card.address if pointed else self.book.place.address)

    def _entry_at(self, address: str) -> Entry | None:
        return reference.entry_with_id(self.campaign, address.partition(":")[2])

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._place is None:
            self._opening.start()

    def _open_first(self) -> None:
        if self._place is None:
            pinned = reference.pinned_entries(self.campaign)
            self._place = Place(f"rule:{pinned[0].id}" if pinned else "")
            self._browsing = not pinned or bool(self.filter.text())
            self.invalidate()

    def go_to(self, id_: str) -> None:
        if self._place and self._place.address not in ("", f"rule:{id_}"):
            self._trail.leave(self._place)
        self._read(Place(f"rule:{id_}"))
        self.book.show_lit_row()
        self._place = self.book.place if self.isVisible() else self._place

    def _read(self, place: Place) -> None:
        self._place, self._browsing = place, False
        self.contents.picked = place.address.partition(":")[2].partition(".")[0]
        self.filter.selectAll()
        self.invalidate()
        if self.book.hasFocus():
            self.filter.setFocus()  # the keys were on a card that has gone

    def _go_back(self) -> None:
        if self._place and self._place.address and self._browsing:
            self._read(self._place)
        elif self._place and self._trail.behind:
            self._read(self._trail.back(self._place))
        else:
            self._show_contents()

    def _go_forward(self) -> None:
        if self._place and self._trail.ahead:
            self._read(self._trail.forward(self._place))

    def _show_contents(self) -> None:
        self.filter.clear()
        self.filter.setFocus()
        self._on_typed()

    def _on_typed(self) -> None:
        self._browsing = True
        self._place = self._place or Place()
        self.invalidate()

    def _turn_to_game(self) -> None:
        if self._place and self._place.address:
            self._trail.leave(self._place)
        self._place = Place()
        self.invalidate()

    def _on_scrolled(self) -> None:
        self._place = self.book.place
        self._browsing = self._browsing and bool(self.filter.text())
        self._show_place()

    @property
    def _is_wide(self) -> bool:
        return self.width() >= px(_BOTH_FROM)

    def refresh(self) -> None:
        if self._place is None:
            return
        campaign, entry = self.campaign, self._entry_at(self._place.address)
        if entry is None:
            self._place, self._browsing = Place(), True
        focused = QApplication.focusWidget()
        if self._browsing and not self._is_wide and focused in (self.book, self.pin, self.browse):
            self.filter.setFocus()
        self.contents.setMaximumWidth(px(_CONTENTS_WIDTH) if self._is_wide else self.maximumWidth())
        self.contents.setVisible(self._browsing or self._is_wide)
        self.book.setVisible(not self._browsing or self._is_wide)
        self.browse.setVisible(not self._is_wide)
        if not self.contents.isHidden():
            self.contents.show_contents(self.filter.text())
        entries = entries_in_order(campaign, entry.rulebook if entry else self.contents.rulebook)
        by_address = {f"rule:{each.id}": each for each in ([entry] if entry and entry not in entries else []) + entries}
        card_at = cache(lambda address: book_card(campaign, by_address[address], self.context.cards.viewpoint))
        self._show_place(self._place)
        self._fit_foot()
        if layout := self.layout():
            layout.activate()  # the book needs its size
        self.contents.list.scrollTo(self.contents.list.currentIndex())
        self.book.show_book(list(by_address), card_at, self._place)

    def _show_place(self, place: Place | None = None) -> None:
        """All that follows the entry at the top of the book."""
        entry = None if self._browsing else self._entry_at((place or self.book.place).address)
        if entry:
            self.contents.list.select(entry.id)
        self.back.setEnabled(bool(self._place and self._place.address))
        self.forward.setEnabled(bool(self._trail.ahead))
        self.browse.setEnabled(entry is not None)
        self.pin.setVisible(entry is not None)
        self.pin.set_text("★" if entry and entry.id in self.campaign.settings.pinned else "☆")
        self.pins.show_chips([self._pin(each, each == entry) for each in reference.pinned_entries(self.campaign)])

    def _toggle_pin(self) -> None:
        if self.entry:
            settings.toggle_pin(self.campaign, self.entry.id)

    def _pin(self, entry: Entry, is_open: bool) -> Chip:
        tip = f"Pinned: {entry.title} ({self.campaign.rulebooks[entry.rulebook].title})"
        open_ = partial(self._open_pin, entry.id)
        return Chip(shortened(entry.title, 26), open_, tip=tip, checked=is_open, about=f"rule:{entry.id}")

    def _open_pin(self, id_: str) -> None:
        self.filter.clear()
        self.go_to(id_)

    def _fit_foot(self) -> None:
        """Many pins scroll, rather than crowd out the entry."""
        wanted = self._chips.heightForWidth(self.width() - px(12))
        room = max(px(_CHIP_ROW), min(self.height() - px(_ROOM_FOR_ENTRY), self.height() // 3))
        self._foot.setFixedHeight(max(0, min(wanted, room)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_foot()
        if (event.oldSize().width() >= px(_BOTH_FROM)) != self._is_wide:
            self.invalidate()

    def _scroll(self, steps: int) -> None:
        bar = self.book.verticalScrollBar()
        bar.setValue(bar.value() + max(-bar.pageStep(), min(steps * px(40) * abs(steps), bar.pageStep())))

    def _escape(self) -> None:
        if not self.context.way_back.take():
            self._show_contents()

    def _action(self, event: QKeyEvent) -> Callable[[], object] | None:
        """From anywhere in the panel."""
        if pressed(event, "keep"):
            chosen = self.contents.list.choice() if self._browsing else None
            id_ = self.entry.id if self.entry else chosen and chosen.key
            return partial(self.context.open, f"keep:rule:{id_}") if id_ else None
        if abs(step := step_of(event)) > 1 and not self._browsing:
            return partial(self._scroll, step)
        back = (lambda: None) if event.isAutoRepeat() else self._go_back
        fixed: dict[int, Callable[[], object]] = {_Key.Key_Escape: self._escape, _Key.Key_Backspace: back}
        own = {"second": self._toggle_pin, "reference.back": self._go_back, "reference.forward": self._go_forward}
        return chosen_by(event, own) or fixed.get(event.key())

    def _filter_action(self, event: QKeyEvent) -> Callable[[], object] | None:
        if step := step_of(event):
            return partial(self.contents.list.step if self._browsing else self._scroll, step)
        if event.key() == _Key.Key_Backspace and self._browsing and self.filter.text():
            return None
        if self._browsing and key_of(event) == "Enter":
            return self.contents.open_choice
        return self._action(event)
