"""The stat block in the Sheet panel: a character's card, at which real dice and changes can be typed."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRect
from PySide6.QtGui import QKeyEvent, QResizeEvent

from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.cards.card import Card, Prose, Span, faint, text_of
from storyteller_screen.model.cards.stat_block import character_card
from storyteller_screen.model.characters import checks, pools
from storyteller_screen.model.text.faults import cause_of
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.cards.cursor import Pointed
from storyteller_screen.ui.cards.layout import COMPACT
from storyteller_screen.ui.cards.view import CardsView
from storyteller_screen.ui.cards.words import Type
from storyteller_screen.ui.keys.presses import chosen_by, pressed
from storyteller_screen.ui.panels.characters.entry import Question, RowEntry
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.text import shortened

_ROOMY, _LARGE = (520, 400), Type(15, 23)
_LINKS: dict[str, str] = {"sheet.edit": "sheet:edit", "sheet.afflict": "sheet:afflict", "sheet.choose": "sheet:choose"}


class StatBlock(CardsView):
    def __init__(self, context: WindowContext) -> None:
        super().__init__("Stat block", context.cards)
        self._context, self._id = context, ""
        self.entry = RowEntry(self)
        self._character: Character | None = None

    @property
    def _is_roomy(self) -> bool:
        return self.width() >= px(_ROOMY[0]) and self.height() >= px(_ROOMY[1])

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._character and self._is_roomy != (self._type is _LARGE):
            self.show_character(self._character)
        else:
            super().resizeEvent(event)

    def show_character(self, character: Character) -> None:
        """Its title offers the other characters. A new one has the keys on its first roll."""
        self._character, self._type = character, _LARGE if self._is_roomy else COMPACT
        try:
            card = character_card(self._context.campaign, character, whole=True, roomy=self._is_roomy)
        except Exception as error:  # so that Edit is still there to mend it
            cause = Prose((Span(f"▲ This sheet cannot be shown. {cause_of(error)}", "bad"),))
            card = Card(f"character:{character.id}", character.name, (cause,))
        marks = faint(f"{shortened(text_of(card.hint), 60)}\u2003")
        hint = (marks, Span("Edit", "accent", "sheet:edit", small=True))
        self.show_cards([replace(card, title=f"{shortened(card.title, 26)} ▾", hint=hint, opens="sheet:choose")])
        if character.id != self._id:
            self._id, placed = character.id, self.placed[0]
            first = next((spot for spot in placed.layout.spots if spot.link.startswith("check:")), None)
            self._cursor.move_to(Pointed(placed, first))
            self.verticalScrollBar().setValue(0)
            self.entry.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = event.text()
        if link := chosen_by(event, _LINKS):
            attempt(self, partial(self._context.open, link))
        elif typed in ("-", "+", "−", "–"):
            change = partial(pools.change, self._context.campaign, [self._id])
            self._ask(Question(lambda _: "-7, +3, or name another pool", change), typed)
        elif typed.isdecimal() or typed == "=":
            attempt(self, partial(self._ask_dice, typed))
        elif pressed(event, "second"):
            attempt(self, partial(self._roll, "", secret=True))
        else:
            super().keyPressEvent(event)

    def _check(self) -> tuple[str, str, str]:
        """The character, game and title of the check that has the keys."""
        link = self.pointed.spot.link if self.pointed and self.pointed.spot else ""
        if not link.startswith("check:"):
            raise Refusal("Move to a check first, with the arrow keys.")
        id_, rulebook, _, title = link.removeprefix("check:").split("/", 3)
        return id_, rulebook, title

    def _ask_dice(self, typed: str) -> None:
        title = self._check()[2]
        self._ask(Question(lambda _: f"Real dice for {title}", self._roll), typed)

    def _roll(self, faces: str, *, secret: bool = False) -> None:
        line = checks.roll_check(self._context.campaign, *self._check(), typed=faces, secret=secret)
        self._context.tell(f"{line.text} · {line.working}")

    def _ask(self, question: Question, typed: str) -> None:
        self.entry.ask(question, typed, QRect(0, self.height() - px(32), self.width(), px(32)))
