"""What stands beside a form: a procedure's odds, a page as it will look, or a few words of help."""

from PySide6.QtWidgets import QWidget

from storyteller_screen.dice import DiceError
from storyteller_screen.model.cards.card import Card
from storyteller_screen.model.cards.markdown import blocks_of
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.own_games.forms.form import Form
from storyteller_screen.rules.own_games.forms.to_game import Reading
from storyteller_screen.ui.cards.links import CardLinks
from storyteller_screen.ui.cards.view import CardsView
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.game_editor.odds_view import OddsView
from storyteller_screen.ui.panels.game_editor.trying import TryBox
from storyteller_screen.ui.panels.game_editor.wording import GUIDES
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import Check
from storyteller_screen.ui.widgets.layouts import column, holding
from storyteller_screen.ui.widgets.text import Label


class _NoLinks(CardLinks):
    def follow(self, link: str, origin: QWidget, at: object) -> None:
        raise Refusal("This is only a preview.")


class Preview(QWidget):
    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self.odds = OddsView(context.worker)
        self.trying = TryBox(context.campaign, lambda: self.odds.trial)
        self.card = CardsView("Preview and help", _NoLinks(self, context.campaign, context.open))
        self._words = "", ""  # the card's title and text
        self._waits = Label(tone="bad", look="small", wrap=True)
        self._wants_help = Check("How to write formulas", lambda _: self._arrange())
        self._trial = holding(column((self.odds, 1), self.trying))
        self.setLayout(column(self._waits, (self._trial, 1), (self.card, 1), self._wants_help))
        odds, trying = self.odds, self.trying
        self.fields = (
            odds.against,
            odds.value,
            odds.option,
            odds.results,
            trying.dice,
            trying.button,
            self.card,
            self._wants_help,
        )

    def show_part(self, part: Form, reading: Reading) -> None:
        before, cause = self.odds.trial, ""
        if part.kind != "procedure" or part.is_blank or reading.has_trouble(part):
            self.odds.stop()
        else:
            try:
                self.odds.show_game(reading.with_only(part), reading.others)
            except (Refusal, DiceError) as refusal:
                self.odds.stop()
                cause = f"No odds yet. {refusal}"
        if self.odds.trial is not before:
            self.trying.clear()
        self._waits.setText(cause)
        self._waits.setVisible(bool(cause))
        guide = GUIDES.get(part.kind, "").replace("{key}", key_name("editor.procedure"))
        title, text = (part.name, part["text"]) if part.kind == "page" else ("How this works", guide)
        if (title, text) != self._words:
            self._words = title, text
            self.card.show_cards([Card("", title, blocks_of(text))])
        self._arrange()

    def _arrange(self) -> None:
        has_odds = self.odds.trial is not None
        self._wants_help.setVisible(has_odds)
        self._trial.setVisible(shown := has_odds and not self._wants_help.isChecked())
        self.card.setVisible(not shown)
