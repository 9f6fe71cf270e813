"""The window's bottom line: the session, the message that passes, and whether all is saved."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from storyteller_screen.ui.keys.keymap import first_key
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.keys import follow_keys
from storyteller_screen.ui.widgets.layouts import Insulated, holding, row
from storyteller_screen.ui.widgets.speech import announce, transcribe
from storyteller_screen.ui.widgets.text import Label, shortened
from storyteller_screen.ui.widgets.timing import timer

_HEIGHT = 19
_INSET = 8


class Notice(QWidget):
    """A message that stays for a few seconds. One too long for a line makes the bar taller meanwhile."""

    def __init__(self, bar: QWidget) -> None:
        super().__init__()
        self.text, self._tone, self._bar = "", "plain", bar
        self._timer = timer(self, 0, self.clear)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def say(self, text: str, tone: str) -> None:
        self.text, self._tone = shortened(text, 400), tone
        announce(self.text)
        self.fit()
        self.update()
        if text:
            self._timer.start(8000 + 40 * len(self.text))

    def clear(self) -> None:
        self.say("", "plain")

    def fit(self) -> None:
        canvas = Canvas(None, self.width())
        needed = canvas.paragraph(self.text, 0, 0, canvas.width - 2 * _INSET) + 1
        self._bar.setFixedHeight(px(max(_HEIGHT, min(needed, 4 * _HEIGHT))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        transcribe(self, lambda: self.text)
        with QPainter(self) as painter:
            canvas, bad = Canvas(painter, self.width()), self._tone == "bad"
            if bad:
                width = min(canvas.measure(self.text) + 2 * _INSET, canvas.width)
                canvas.box(0, 0, width, self.height() / canvas.scale, "alarm")
            canvas.paragraph(self.text, _INSET, 1, canvas.width - 2 * _INSET, tone="bad" if bad else "accent")


class StatusLine(Insulated):
    def __init__(self) -> None:
        line = row()
        super().__init__(holding(line))
        self.session, self.saved = Label(tone="faint", look="small"), Label(tone="faint", look="small")
        self.saved.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.notice = Notice(self)
        helps = Label(tone="faint", look="small")
        follow_keys(self, lambda: helps.setText(f"{first_key('Help')} Help".strip()))
        line.addLayout(row(self.session, (self.notice, 1), helps, self.saved))

    def fit(self) -> None:
        self.saved.setFixedSize(px(84), px(_HEIGHT))  # so that its words, which change at each action, lay nothing out
        self.notice.fit()
