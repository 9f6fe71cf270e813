"""The Help window: the manual and the list of keys, with contents and a search."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QKeyEvent

from storyteller_screen.model.manual import Manual, Section, shipped_pages
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.help.keys import KEYS_PAGE, keys_page
from storyteller_screen.ui.help.page import ManualPage
from storyteller_screen.ui.keys.presses import chosen_by
from storyteller_screen.ui.keys.prose import with_own_keys
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.dialogs import Dialog
from storyteller_screen.ui.widgets.filtered_list import SteeredList
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import ARROWS, claim_keys, is_enter
from storyteller_screen.ui.widgets.layouts import column, holding, row

_NOTHING = "The manual has no such words. A game’s rules are in the Reference."


class _Row(NamedTuple):
    section: Section
    found_on: str = ""  # the title of its page, for a search result
    words: Sequence[str] = ()

    @property
    def key(self) -> str:
        return self.section.key

    @property
    def is_heading(self) -> bool:
        return False


class HelpWindow(Dialog):
    def __init__(self, context: WindowContext, target: str = "") -> None:
        """It opens at `target` or, without one, on the keys."""
        super().__init__(context.window, "Help", width=1080)
        pages = {path: with_own_keys(text, path.removesuffix(".md")) for path, text in shipped_pages().items()}
        self.manual = Manual({KEYS_PAGE: keys_page(context), **pages})
        self._trail: list[tuple[Section, int]] = []  # where each link was followed from, and how far down
        self.search = LineEdit("Search the manual", hint="Search the manual")
        self.back = Button("‹", self._go_back, "quiet", name="Back", key="reference.back")
        self.contents = SteeredList[_Row]("Contents", _draw, empty=_NOTHING)
        self.contents.steered_from(self.search)
        self.page = ManualPage(self.manual, self._follow)
        side = holding(column(row(self.back, (self.search, 1), gap=2), (self.contents, 1)))
        side.setFixedWidth(px(250))
        self.search.textEdited.connect(self._find)
        self.contents.chosen.connect(self._show_choice)
        claim_keys(self.search, self._search_action)
        claim_keys(self.page, self._action)
        self.present([(holding(row(side, (self.page, 1), gap=14)), 1)], [], cancel="Close")
        self.resize(self.width(), context.window.height() * 5 // 6)
        self.back.setEnabled(False)
        self._turn_to(self._section_at(target or KEYS_PAGE))
        self.search.setFocus()

    def _section_at(self, target: str) -> Section:
        if (section := self.manual.section_at(target)) is None:
            raise Refusal(f"“{target[:80]}” is not in the manual, and the screen stays offline.")
        return section

    def _turn_to(self, section: Section) -> None:
        """The contents list every page, and the sections of the open one."""
        self.search.clear()
        listed = [each for each in self.manual.sections if each.level == 1 or each.page == section.page]
        self.contents.blockSignals(True)
        self.contents.show_items([_Row(each) for each in listed if each.level == 1 or each.page != KEYS_PAGE])
        self.contents.select(section.key if section.page != KEYS_PAGE else self.contents.items[0].key)
        self.contents.blockSignals(False)
        self.page.show_section(section)

    def _find(self, text: str) -> None:
        if not text.strip():
            self._turn_to(self.page.section or self.manual.sections[0])
            return
        found = self.manual.find(text)
        self.contents.show_items([_Row(each, self.manual.page(each.page)[0].title, words) for each, words in found])
        self.contents.choose_first()
        self._show_choice()

    def _show_choice(self) -> None:
        if (chosen := self.contents.choice()) and chosen.found_on:
            self.page.show_section(chosen.section, chosen.words)
        elif chosen:
            self._turn_to(chosen.section)

    def _follow(self, target: str) -> None:
        section = self._section_at(target)
        if self.page.section:
            self._trail.append((self.page.section, self.page.verticalScrollBar().value()))
        self.back.setEnabled(True)
        self._turn_to(section)

    def _go_back(self) -> None:
        if self._trail:
            section, scrolled = self._trail.pop()
            self._turn_to(section)
            self.page.verticalScrollBar().setValue(scrolled)
        self.back.setEnabled(bool(self._trail))

    def _scroll(self, pages: int) -> None:
        bar = self.page.verticalScrollBar()
        bar.setValue(bar.value() + pages * bar.pageStep() * 9 // 10)

    def _action(self, event: QKeyEvent) -> Callable[[], object] | None:
        actions: dict[str, Callable[[], object]] = {
            "reference.back": self._go_back,
            "page.down": partial(self._scroll, 1),
            "page.up": partial(self._scroll, -1),
        }
        return chosen_by(event, actions)

    def _search_action(self, event: QKeyEvent) -> Callable[[], object] | None:
        if action := self._action(event):
            return action
        if step := ARROWS.get(event.key()):
            return partial(self.contents.step, step)
        return self.page.setFocus if is_enter(event) else None


def _draw(canvas: Canvas, item: _Row) -> float:
    section = item.section
    x = 6 if item.found_on else 6 + 12 * (section.level - 1)
    canvas.text(section.title, x, 0, canvas.width - x - 4, 24, bold=section.level == 1 and not item.found_on)
    if item.found_on:
        canvas.text(item.found_on, x, 21, canvas.width - 10, 16, tone="faint", size=SMALL_SIZE)
    return 40 if item.found_on else 24
