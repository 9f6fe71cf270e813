"""Labels and tooltips that never guess at markup."""

from math import ceil
from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QStaticText
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from storyteller_screen.ui import theme
from storyteller_screen.ui.widgets.canvas import shaped
from storyteller_screen.ui.widgets.direction import has_right_to_left

_AS_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>"})
_LONGEST_SHAPED = 300  # letters
_USUAL = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
Look = Literal["", "small", "bold", "heading", "title"]


def shortened(text: str, most: int = 60) -> str:
    text = " ".join(text[: most * 4].split("\n"))
    return text if len(text) <= most else text[: most - 1] + "…"


def set_title(window: QWidget, text: str, suffix: str = "") -> None:
    """Qt would take "[*]" for the place of its mark for unsaved work."""
    window.setWindowTitle(shortened(text).replace("[*]", "[*][*]") + suffix)


def set_tip(widget: QWidget, text: str) -> None:
    if (tip := as_tip(text)) != widget.toolTip():
        widget.setToolTip(tip)


def as_tip(text: str) -> str:
    """For any tooltip, an item model's included."""
    return f"<p>{text[:1000].translate(_AS_HTML)}</p>" if text else ""


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            (style := widget.style()).unpolish(widget)
            style.polish(widget)


class Label(QLabel):
    """Plain text. It wraps, or else is cut short with … rather than widen its dock."""

    _line: QSize | None = None

    def __init__(self, text: str = "", tone: str = "plain", look: Look = "", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("tone", tone)
        self.setProperty("look", look)
        self.setWordWrap(wrap)
        self._toned = False
        if wrap:
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self.setWordWrap(True)  # again, as it sets the policy's height-for-width

    def set_tone(self, tone: str) -> None:
        """One line is painted here in its tone, as restyling would have the whole dock laid out again."""
        if self.wordWrap():
            restyle(self, "tone", tone)
        elif tone != self.property("tone"):
            self.setProperty("tone", tone)
            self._toned = True
            self.update()

    def say(self, text: str, tone: str) -> None:
        self.setText(text)
        self.set_tone(tone)

    def setText(self, text: str) -> None:
        if text != self.text():
            self._line = None
            super().setText(text)

    def changeEvent(self, event: QEvent) -> None:
        self._line = None
        super().changeEvent(event)

    def _letters(self) -> tuple[QStaticText, float, float] | None:
        """Plain words are shaped once, both to measure and to paint. Anything else is left to Qt."""
        text = self.text()
        plain = 0 < len(text) <= _LONGEST_SHAPED and text.isprintable() and not has_right_to_left(text)
        return shaped(text, self.font()) if plain else None

    def _as_one_line(self) -> QSize:
        """Unwrapped, but for its own line breaks."""
        if self._line is None:
            if letters := self._letters():
                size = QSize(ceil(letters[1]), ceil(letters[2]))
            else:
                size = self.fontMetrics().size(Qt.TextFlag.TextExpandTabs, self.text())
            self._line = size.grownBy(self.contentsMargins())
        return self._line

    def heightForWidth(self, width: int) -> int:
        """Qt would set wrapping text some seven times to size it, though most of it fits on one line."""
        line = self._as_one_line()
        return line.height() if 0 < line.width() < width else super().heightForWidth(width)

    def _if_one_line(self) -> QSize | None:
        """The size of wrapping text that need not wrap."""
        return line if self.wordWrap() and 0 < (line := self._as_one_line()).width() < self.width() else None

    def sizeHint(self) -> QSize:
        return self._if_one_line() or super().sizeHint()

    def minimumSizeHint(self) -> QSize:
        hint = self._if_one_line() or super().minimumSizeHint()
        return QSize(min(hint.width(), theme.px(24)), hint.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        fits = self._as_one_line().width() <= self.width()
        if fits and self.alignment() == _USUAL and self.indent() < 0 and (letters := self._letters()):
            area = self.contentsRect()
            with QPainter(self) as painter:
                painter.setPen(theme.ink(self.property("tone") if self.isEnabled() else "faint"))
                painter.drawStaticText(area.x(), area.y() + round((area.height() - letters[2]) / 2), letters[0])
            return
        fits = self._as_one_line().width() <= self.width() + 1
        if self.wordWrap() or (fits and not self._toned):
            super().paintEvent(event)
            return
        area, metrics = self.contentsRect(), self.fontMetrics()
        with QPainter(self) as painter:
            painter.setPen(theme.ink(self.property("tone")))
            cut = self.text() if fits else metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, self.alignment() | Qt.TextFlag.TextSingleLine, cut)
