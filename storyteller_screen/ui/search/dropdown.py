"""The results and the answer, laid over the window. The focus never comes here: the search box steers."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.model.cards.card import Span
from storyteller_screen.model.cards.viewpoint import Viewpoint
from storyteller_screen.model.text.faults import cause_of
from storyteller_screen.ui.cards.layout import READING
from storyteller_screen.ui.cards.links import CardLinks
from storyteller_screen.ui.cards.view import CardsView
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.search.previews import plain_card
from storyteller_screen.ui.search.results import Result
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE, ink, px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.filtered_list import SteeredList
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.text import Label, shortened

_WIDTH, _HEIGHT = 800, 470
_ROW_HEIGHT = 42
_NOTHING = "Nothing matches. Try fewer words, or empty the box to see what it can do."


class _Answer(CardsView):
    def _widths(self) -> Sequence[int]:
        """It always leaves room for a scroll bar, or a long card would be laid out twice for one key."""
        return super()._widths()[-1:]


class Dropdown(QWidget):
    def __init__(self, context: WindowContext, open_link: Callable[[str], object]) -> None:
        super().__init__(context.window)
        self._context, self._shown = context, ""
        self._links = CardLinks(self, context.campaign, open_link)  # its own, so a lit row is not lit everywhere
        self.list = SteeredList[Result]("Search results", _draw, empty=_NOTHING, height=_ROW_HEIGHT)
        self.page = _Answer("The selected result", self._links, type_=READING)
        self.page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.keys = Label(tone="faint", look="small")
        self.keys.setIndent(8)
        self.setLayout(column(row((self.list, 36), (self.page, 64), gap=8), self.keys, margin=8))
        # Were it see-through, every keystroke would repaint the docks beneath it.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.list.chosen.connect(self._show_choice)
        self._links.viewpoint_changed.connect(self._show_cards)
        context.cards.viewpoint_changed.connect(self._show_new_chances)
        self.hide()

    def drop_under(self, box: QWidget) -> None:
        room = self.window().rect().adjusted(6, 0, -6, -px(40))
        top, width = box.mapTo(self.window(), QPoint(0, box.height() + 5)).y(), min(px(_WIDTH), room.width())
        # At any size but a fixed one, each change inside it would have the window lay out all its docks again.
        self.setFixedSize(width, max(0, min(px(_HEIGHT), room.height() - top)))
        self.move((self.window().width() - width) // 2, top)
        if self.isHidden():
            self.raise_()
            self.show()

    def show_results(self, results: Sequence[Result], *, keep_choice: bool = False) -> None:
        self.list.blockSignals(True)  # or the answer would be laid out twice
        self.list.show_items(results)
        if not (keep_choice and self.list.choice()):
            self.list.choose_first()
        self.list.blockSignals(False)
        choice = self.list.choice()
        self._show_cards() if keep_choice and choice and choice.key == self._shown else self._show_choice()

    def _show_choice(self) -> None:
        result, usual = self.list.choice(), self._context.cards.viewpoint
        self._links.viewpoint = Viewpoint(usual.character, usual.check, usual.rulebook, matchups=usual.matchups)
        self._shown = result.key if result else ""
        self._show_cards()
        self.page.verticalScrollBar().setValue(0)
        if self._shown in self._links.viewpoint.lit:
            self.page.go_to(self._shown)
        deeds = zip(("Enter", key_name("second")), result.deeds() if result else (), strict=False)
        keys = [f"{key} {deed.verb}" for key, deed in deeds]
        keys += [f"{key_name('keep')} keeps it on the Screen"] * bool(result and result.kept)
        keys += [f"{key_name('page.down')} reads on"] * bool(self.page.verticalScrollBar().maximum())
        self.keys.setText("  ·  ".join([*keys, "Esc goes back"]))

    def _show_new_chances(self) -> None:
        if self.isVisible():
            self._show_cards()

    def _show_cards(self) -> None:
        try:
            cards = result.preview(self._links.viewpoint) if (result := self.list.choice()) else []
        except Exception as error:
            cards = [plain_card("This cannot be shown", "", Span(cause_of(error), "bad"))]
        self.page.show_cards(cards)

    def hideEvent(self, event: QHideEvent) -> None:
        self._links.peek.hide()

    def scroll_answer(self, pages: int) -> None:
        bar = self.page.verticalScrollBar()
        bar.setValue(bar.value() + pages * bar.pageStep() * 4 // 5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()  # the window would take it for a click outside

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), ink("panel"))
            canvas = Canvas(painter, self.width())
            canvas.box(0, 0, canvas.width, self.height() / canvas.scale, edge="accent", radius=4)


def _draw(canvas: Canvas, result: Result) -> float:
    width = canvas.width - 16
    canvas.text(shortened(result.title, 120), 8, 3, width, tone=result.tone, bold=result.tone == "accent")
    canvas.text(result.label, 8, 21, width, 18, tone="faint", size=SMALL_SIZE)
    return _ROW_HEIGHT
