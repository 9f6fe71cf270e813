"""The Screen: a page of cards, with the row of pages and the choice of whose chances are shown."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Line, Page, Run
from storyteller_screen.model.cards import pages
from storyteller_screen.model.cards.cache import CardCache
from storyteller_screen.model.cards.viewpoint import chosen_check
from storyteller_screen.rules.boards import formula
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.ui.keys.keymap import key_name, with_key
from storyteller_screen.ui.keys.presses import chosen_by, typed
from storyteller_screen.ui.panels.screen.columns import CardColumns
from storyteller_screen.ui.panels.screen.page_row import PageRow
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.theme import ink
from storyteller_screen.ui.widgets.buttons import Button, MenuItem, pop_menu
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import follow_keys, intercept_keys, is_enter, is_held_delete
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.text import Label, shortened

with on_first_use():
    from storyteller_screen.ui.panels.screen.choosing import ask_choice, ask_whose_chances, cards_to_add
    from storyteller_screen.ui.widgets.dialogs import ask_text

_EMPTY = "This page is empty. Press {} to add a card, or {} on a result of the search box."


class ScreenPanel(Panel):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.setObjectName("screen")
        self.page = Page(name="")
        self._source = CardCache(context.campaign, context.cards.viewpoint)
        self._game = ""  # whose chances the page shows
        self.pages = PageRow(self.turn_to, self._ask_new_page, self._offer_page)
        self.filter = LineEdit("Filter the wide tables", hint="Filter", width=140)
        self.chances = Button("", self.ask_check, "chip")
        self.view = CardColumns("The Screen", context.cards)
        self._empty = Label(tone="faint", wrap=True)
        follow_keys(self, lambda: self._empty.setText(_EMPTY.format(key_name("screen.add"), key_name("keep"))))
        links = Button("Add a card…", self.ask_card, "quiet"), Button("Print", self._print, "quiet")
        tools = row((self.pages, 1), self.filter, self.chances, *links, gap=2)
        tools.setContentsMargins(4, 3, 0, 3)
        self.setLayout(column(tools, self._empty, (self.view, 1), gap=0))
        self.first_focus = self.view
        context.cards.viewpoint_changed.connect(self.invalidate)
        self.filter.textChanged.connect(self._filter)
        self.view.menu_asked.connect(self._offer_card)
        self.view.card_dropped.connect(self._dropped)
        intercept_keys(self.view, self._on_key)
        intercept_keys(self.filter, self._on_filter_key)

    def cares_about(self, changed: Changed) -> bool:
        self._source.forget(changed)
        lit = {each.line for each in self.context.cards.viewpoint.lit.values()}
        if any(isinstance(run, Run) and run.aside for edit in changed.edits for run in (edit.before, edit.after)):
            return True  # it is listed with the tracks
        return any(edit.record.id in lit or not isinstance(edit.record, Line | Run) for edit in changed.edits)

    def refresh(self) -> None:
        campaign, before, viewpoint = self.campaign, self.page, self.context.cards.viewpoint
        self.page = page = pages.page_with_id(campaign, self.context.preferences.page)
        others = partial(pages.other_games_pages, campaign) if len(campaign.shown_ids) > 1 else None
        self.pages.show_pages(pages.near_pages(campaign), others, page)
        cards = pages.cards_on(page, self._source)
        self.view.show_cards(cards, page.folded)
        self._empty.setVisible(not cards)
        self.filter.setVisible(any(card.wide for card in cards))
        self._game = next((card.chances_in for card in cards if card.chances_in), "")
        check = chosen_check(campaign, viewpoint, self._game) if self._game else None
        self.chances.setVisible(check is not None)
        if check:
            self.chances.set_text(f"Chances for {shortened(check.who.name, 16)} · {_dice(check)} ▾", 60)
        if page.id != before.id:
            self.view.verticalScrollBar().setValue(0)
            self.view.go_to(cards[0].address if cards else "")
        elif len(added := set(page.cards) - set(before.cards)) == 1:
            self.view.go_to(added.pop())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), ink(self.view.ground))

    def turn_to(self, id_: str) -> None:
        self.filter.clear()
        self.context.preferences.page = id_
        self.invalidate()
        self.view.setFocus()

    def _start_filtering(self) -> None:
        if not self.filter.isVisible():
            raise Refusal("This page has no wide table to filter.")
        self.filter.setFocus()

    def _filter(self, text: str) -> None:
        self.context.cards.viewpoint.filters = dict.fromkeys(self.page.cards, text) if text else {}
        self.context.cards.viewpoint_changed.emit()

    def ask_check(self) -> None:
        ask_whose_chances(self.context, self._game or self.campaign.playing.id)

    def ask_card(self) -> None:
        ask_choice(
            self,
            "Add a card",
            cards_to_add(self.campaign, lambda address: pages.add_card(self.campaign, self.page, address)),
        )

    def _print(self) -> None:
        self.context.open(f"print:{self.page.id}")

    def _ask_new_page(self) -> None:
        ask_text(self, "Name the new page", "Add", lambda name: self.turn_to(pages.add_page(self.campaign, name).id))

    def _page_items(self, page: Page) -> list[MenuItem]:
        rename = partial(
            ask_text, self, "Rename the page", "Rename", partial(pages.rename, self.campaign, page), page.name
        )
        delete = "Reset this page" if pages.is_built_in(page) else "Delete this page"
        return [
            (with_key("New page…", "screen.page"), self._ask_new_page),
            ("Rename this page…", rename),
            (delete, partial(pages.delete, self.campaign, page)),
        ]

    def _offer_page(self, page: Page, at: QPoint) -> None:
        pop_menu(self, self._page_items(page), at)

    def _card_actions(self, address: str) -> dict[str, Callable[[], object]]:
        campaign, page = self.campaign, self.page
        return {
            "screen.fold": partial(pages.toggle_fold, campaign, page, address),
            "screen.whole": partial(pages.toggle_whole, campaign, page, address),
            "screen.earlier": partial(self._shift, address, -1),
            "screen.later": partial(self._shift, address, 1),
            "screen.remove": partial(self._remove, address),
        }

    def _offer_card(self, address: str, at: QPoint) -> None:
        fold = "Unfold" if address in self.page.folded else "Fold"
        whole = "Show it in short" if address in self.page.whole else "Show it whole"
        names = {
            "screen.fold": fold,
            "screen.whole": whole,
            "screen.earlier": "Move earlier",
            "screen.later": "Move later",
            "screen.remove": "Remove",
        }
        own = [(with_key(names[key], key), action) for key, action in self._card_actions(address).items()]
        others = [each for each in pages.near_pages(self.campaign) if address not in each.cards]
        copies = [(f"Add to {each.name}", partial(pages.add_card, self.campaign, each, address)) for each in others]
        pop_menu(self, [*own, *copies, None, *self._page_items(self.page)], at)

    def _remove(self, address: str) -> None:
        title = next(card.title for card in self.view.cards if card.address == address)
        pages.remove_card(self.campaign, self.page, address)
        self.context.tell(f"{shortened(title)} is off this page. {key_name('Undo')} brings it back.")

    def _shift(self, address: str, by: int) -> None:
        shown = [card.address for card in self.view.cards]
        place = max(0, shown.index(address) + by + (by > 0))
        pages.move_card(self.campaign, self.page, address, shown[place] if place < len(shown) else "")
        self.view.go_to(address)

    def _dropped(self, address: str, before: str) -> None:
        attempt(self, partial(pages.move_card, self.campaign, self.page, address, before))

    def _on_key(self, event: QKeyEvent) -> bool:
        actions: dict[str, Callable[[], object]] = {
            "screen.add": self.ask_card,
            "screen.chances": self.ask_check,
            "screen.page": self._ask_new_page,
            "screen.filter": self._start_filtering,
        }
        corner = self.view.mapToGlobal(QPoint())
        if pointed := self.view.pointed:
            address, corner = pointed.placed.layout.card.address, corner + self.view.area_of(*pointed).bottomLeft()
            actions |= self._card_actions(address) | {"screen.menu": partial(self._offer_card, address, corner)}
        else:
            actions["screen.menu"] = partial(self._offer_page, self.page, corner)
        action = chosen_by(event, actions)
        if (digit := typed(event)).isdecimal():  # listing the pages loads every shown game
            numbered = enumerate(pages.pages_of(self.campaign), 1)
            action = next((partial(self.turn_to, page.id) for n, page in numbered if n == int(digit)), None)
        if action and not is_held_delete(event):
            attempt(self, action)
        return action is not None

    def _on_filter_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self.filter.clear()
        if leaving := is_enter(event) or event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Down):
            self.view.setFocus()
        return leaving


def _dice(check: Roll) -> str:
    return f"{shortened(check.title, 20)} {formula(check).replace(' ', '')}"
