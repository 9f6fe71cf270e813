"""The one dialog for paper: what to print, a preview, and where it goes."""

from collections.abc import Callable, Sequence
from itertools import islice, takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QSize
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QDialog

from storyteller_screen.exchange.packs.campaign_json import write_export
from storyteller_screen.exchange.recap import Recap, as_markdown, stories_as_markdown
from storyteller_screen.model.campaign.records import Session
from storyteller_screen.model.cards.pages import game_of, pages_of
from storyteller_screen.model.recap import editing
from storyteller_screen.model.recap.evenings import evenings
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import count
from storyteller_screen.storage.folders import free_path
from storyteller_screen.ui.printing import inserts, kit, recap, rules_in_full
from storyteller_screen.ui.printing.document import Chapter, Insert
from storyteller_screen.ui.printing.pages import PAPERS, as_pdf, orientation_of, paginate, print_on
from storyteller_screen.ui.printing.preview import Preview
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Action, Check
from storyteller_screen.ui.widgets.dialogs import Dialog, ask, ask_save
from storyteller_screen.ui.widgets.inputs import Combo
from storyteller_screen.ui.widgets.layouts import Scroll, column, holding, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.text import Label, shortened

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

_KINDS = {"inserts": "Screen inserts", "rules": "Rules in full", "kit": "Tonight’s kit", "recap": "Session recap"}
_ABOUT = {
    "inserts": "Pages of the Screen, as you have arranged them.",
    "rules": "The rules in columns, with this campaign’s house rules.",
    "kit": "The fight, the party’s numbers and dice, conditions, timers, and tracks for the prepared procedures.",
    "recap": "The story of each evening, or the journal line by line.",
}
_EMPTY = {
    "inserts": "Select a page that has some cards.",
    "rules": "Select a rulebook, or pin some entries in the reference and select those.",
    "kit": "There is nothing for the kit yet. Add a hero, start a timer or prepare a procedure.",
}
_NO_PRINTER = "This computer has no printer set up. Add one in its settings, or save a PDF to print elsewhere."
_MOST_PREVIEWED = 20
_ALL, _ONE = "all", "one"
_VERSIONS = {
    "story": "The story, for the players",
    "rolls": "The story, with the rolls",
    "players": "The journal: no secrets",
    "full": "The journal, with secrets",
}


class PaperDialog(Dialog):
    def __init__(
        self, context: WindowContext, kind: str, page: str = "", evening: str = "", rolls: bool = False, card: str = ""
    ) -> None:
        """Of the Screen's pages, `page` is selected or, without it, those of the game being played.

        `evening` is a line of the one whose recap is wanted. `card` is the address of a thing to print alone.
        """
        super().__init__(context.window, "Print or save", width=560)
        self._context, self._campaign = context, context.campaign
        self._chapters: list[Chapter | Insert] = []
        self._evening = next((e for e in evenings(self._campaign) if e.first <= evening), None) if evening else None
        self._alone = [inserts.page_with(self._campaign, card)] if card else []
        self._make_choices(kind, card or page)
        self.version.show_options(_VERSIONS, "rolls" if rolls else "story")
        self.preview, self.length = Preview(), Label(tone="faint", wrap=True)
        self._about = Label(tone="faint", look="small", wrap=True)
        self._for_inserts = holding(column(*self.pages.values(), gap=0))
        self._for_rules = holding(column(*self.books.values(), self.pinned, gap=0))
        self._for_recap = holding(column(self.session, self.version))
        choices = (self.kind, self._about, self._for_inserts, self._for_rules, self._for_recap)
        side = Scroll(holding(column(*choices, Label("Paper", "faint"), self.paper, self.length, None, gap=8)))
        side.setFixedWidth(px(230))
        self._refresh()
        outputs = [("Save as PDF…", self._ask_pdf), ("Print…", self._ask_printer), ("Save as Markdown…", self._ask_md)]
        self.resize(QSize(px(1060), px(700)).boundedTo(self.screen().availableSize() - QSize(40, 60)))
        self.present([(holding(row(side, (self.preview, 1), gap=14)), 1)], outputs, "Close")
        self._show_kind()
        self.kind.setFocus()
        context.changed.connect(self._refresh)

    def _make_choices(self, kind: str, page: str) -> None:
        campaign = self._campaign
        self.kind = Combo("What to print", self._on_choice)
        self.kind.show_options(_KINDS, kind)
        self.pages = {
            each.id: Check(
                shortened(each.name, 26),
                self._on_choice,
                checked=each.id == page if page else game_of(each.id) == campaign.playing.id,
            )
            for each in (*self._alone, *pages_of(campaign))
        }
        self.books = {b.id: Check(b.title, self._on_choice, checked=b is campaign.playing) for b in campaign.shown}
        self.pinned = Check("Pinned entries", self._on_choice)
        sessions = {str(each.number): f"Session {each.number}, {each.date}" for each in campaign.all(Session)[::-1]}
        self.session = Combo("Session", self._on_choice)
        self.session.show_options(
            ({_ONE: self._evening.title} if self._evening else {}) | sessions | {_ALL: "All sessions"}
        )
        self.version = Combo("Version", self._on_choice)
        imperial = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        usual = self._context.preferences.paper or ("letter" if imperial else "a4")
        self.paper = Combo("Paper", self._on_paper)
        self.paper.show_options({"a4": "A4", "letter": "Letter"}, usual)

    def _closing(self, action: Action) -> Action:
        """It stays open, as the kit and the inserts are often printed together."""
        return action

    def _on_choice(self, _: object) -> None:
        self._refresh()
        self._show_kind()

    def _on_paper(self, paper: str) -> None:
        self._context.preferences.paper = paper
        self._refresh()

    def _show_kind(self) -> None:
        kind = self.kind.key()
        self._about.setText(_ABOUT[kind])
        self._for_inserts.setVisible(kind == "inserts")
        self._for_rules.setVisible(kind == "rules")
        self._for_recap.setVisible(kind == "recap")
        self.buttons[-1].setVisible(kind == "recap")

    def _refresh(self) -> None:
        self._chapters = [
            each for each in self._compose() if (each.cards if isinstance(each, Insert) else each.passages)
        ]
        pages = list(islice(paginate(self._chapters, self.paper.key()), _MOST_PREVIEWED + 1))
        self.preview.show_pages(pages[:_MOST_PREVIEWED], _EMPTY.get(self.kind.key(), ""))
        longer = f"The preview shows the first {_MOST_PREVIEWED} pages."
        self.length.setText(longer if len(pages) > _MOST_PREVIEWED else count(len(pages), "page"))

    def _compose(self) -> Sequence[Chapter | Insert]:
        campaign = self._campaign
        if self.kind.key() == "inserts":
            chosen = {id_ for id_, tick in self.pages.items() if tick.isChecked()}
            view = self._context.cards.viewpoint
            pages = (*self._alone, *pages_of(campaign))
            return [inserts.insert_of(campaign, page, view) for page in pages if page.id in chosen]
        if self.kind.key() == "kit":
            return [kit.tonights_kit(campaign)]
        if self.kind.key() == "recap" and self._is_story:
            return recap.story_chapters(campaign.settings.name, self._stories())
        if self.kind.key() == "recap":
            return [recap.as_chapter(self._recap())]
        books = [(campaign.rulebooks[id_], campaign.house(id_)) for id_ in self.books]
        pinned = [rules_in_full.pinned_entries(books, campaign.settings.pinned)] if self.pinned.isChecked() else []
        return pinned + [rules_in_full.whole_book(*each) for each in books if self.books[each[0].id].isChecked()]

    @property
    def _is_story(self) -> bool:
        return self.version.key() in ("story", "rolls")

    @property
    def _number(self) -> int | None:
        """Of the chosen session."""
        if self._evening and self.session.key() == _ONE:
            return self._evening.session
        return None if self.session.key() == _ALL else int(self.session.key())

    def _stories(self) -> list[editing.Told]:
        number = self._number
        recent = takewhile(lambda each: each.session >= (number or 0), evenings(self._campaign))
        chosen = (each for each in recent if number in (None, each.session))
        only = [self._evening] if self._evening and self.session.key() == _ONE else None
        return editing.told(self._campaign, only or chosen, rolls=self.version.key() == "rolls")

    def _recap(self) -> Recap:
        return recap.recap_of(self._campaign, self._number, full=self.version.key() == "full")

    def _markdown(self) -> str:
        if self._is_story:
            return stories_as_markdown(self._campaign.settings.name, self._stories())
        return as_markdown(self._recap())

    def _ask_pdf(self) -> None:
        self._ask_file("PDF", ".pdf", lambda: as_pdf(self._chapters, self.paper.key())[0])

    def _ask_md(self) -> None:
        self._ask_file("Markdown", ".md", lambda: self._markdown().encode())

    def _ask_file(self, format_: str, suffix: str, make: Callable[[], bytes]) -> None:
        def save(path: Path) -> None:
            if path.suffix.lower() != suffix:
                raise Refusal(f"Cannot write {path.name}: end the name in {suffix}.")
            write_export(path, make())
            self.show_notice(f"Saved as {path}", "good")

        self._need_pages()
        start = free_path(Path.home(), self._name()).with_suffix(suffix)
        ask_save(self, f"Save as {format_}", f"{format_} (*{suffix})", save, start)

    def _name(self) -> str:
        """A recap with secrets says so, lest it be the one that is sent round."""
        what = _KINDS[self.kind.key()]
        if self.kind.key() == "recap":
            what = f"Session {self._number}" if self._number else "Recap"
            what += " with secrets" if self.version.key() == "full" else ""
        return f"{what} - {self._campaign.settings.name}"

    def _need_pages(self) -> None:
        if not self._chapters:
            raise Refusal(_EMPTY[self.kind.key()])

    def _ask_printer(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo  # looking for printers is slow

        self._need_pages()
        if not QPrinterInfo.availablePrinterNames():
            ask(self, "No printer", _NO_PRINTER, [("Save as PDF…", self._ask_pdf)])
            return
        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self._printer.setPageSize(QPageSize(PAPERS[self.paper.key()]))
        self._printer.setPageOrientation(orientation_of(self._chapters[0]))
        self._printer.setDocName(self._name())
        dialog = QPrintDialog(self._printer, self)
        dialog.finished.connect(self._on_printer_chosen)
        dialog.finished.connect(dialog.deleteLater)
        dialog.setModal(True)
        dialog.show()

    def _on_printer_chosen(self, result: int) -> None:
        if result == QDialog.DialogCode.Accepted:
            attempt(self, lambda: self._print(self._printer))

    def _print(self, printer: "QPrinter") -> None:
        printer.setFullPage(True)
        ranges, numbered = printer.pageRanges(), enumerate(paginate(self._chapters, self.paper.key()), 1)
        pages = (page for number, page in numbered if ranges.isEmpty() or ranges.contains(number))
        self.show_notice(f"Sent {count(print_on(printer, pages), 'page')} to the printer.", "good")
