"""What shows in place of the window when a start cannot open a campaign."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from storyteller_screen.ui.app.window import TITLE
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Chip, ChipRow
from storyteller_screen.ui.widgets.layouts import column
from storyteller_screen.ui.widgets.speech import announce
from storyteller_screen.ui.widgets.text import Label, shortened

CANNOT_OPEN = "That campaign cannot be opened"


class OpenFailed(QWidget):
    def __init__(self, cause: str, choices: Mapping[str, Callable[[], object]], title: str = CANNOT_OPEN) -> None:
        super().__init__()
        self.setWindowTitle(TITLE)
        self.cause = Label(shortened(cause, 600), wrap=True)
        self.choices = ChipRow()
        self._notice = Label(wrap=True)
        heading = Label(title, look="title")
        self.setLayout(column(heading, self.cause, self.choices, self._notice, None, gap=12, margin=20))
        self.choices.show_chips([Chip(text, action, "plain") for text, action in choices.items()])
        self.resize(px(680), px(260))
        self.show()
        self.choices.buttons[0].setFocus()
        announce(f"{title}\n{self.cause.text()}")

    def show_notice(self, text: str, tone: str) -> None:
        self._notice.say(shortened(text, 400), tone)
        announce(self._notice.text())
