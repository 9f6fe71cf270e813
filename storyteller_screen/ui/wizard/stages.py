"""Where a run is among its stages or, for one that has none, what the procedure is for."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.speech import transcribe

_JOINT = 22


class Stages(QWidget):
    def __init__(self, summary: str) -> None:
        super().__init__()
        self._summary = summary
        self._stages: tuple[str, ...] = ()
        self._at = 0

    def show_stages(self, stages: tuple[str, ...], at: int) -> None:
        if (stages, at) != (self._stages, self._at):
            self._stages, self._at = stages, at
            self.update()

    def read_out(self) -> str:
        marked = (stage + " (now)" * (place == self._at) for place, stage in enumerate(self._stages))
        return f"Stages: {', '.join(marked)}" if self._stages else self._summary

    def sizeHint(self) -> QSize:
        return QSize(0, px(22))

    def paintEvent(self, event: QPaintEvent) -> None:
        """When room is short, the earliest stages drop off."""
        transcribe(self, self.read_out)
        with QPainter(self) as painter:
            canvas = Canvas(painter, self.width())
            names = [f"✓ {stage}" if place < self._at else stage for place, stage in enumerate(self._stages)]
            widths = [canvas.measure(name, bold=True) + _JOINT for name in names]
            first = next((n for n in range(self._at) if sum(widths[n:]) <= canvas.width), min(self._at, len(names) - 1))
            x, height = 0.0, self.height() / canvas.scale
            if not names:
                canvas.text(self._summary, 0, 0, canvas.width, height, tone="faint", size=13)
            for place in range(max(first, 0), len(names)):
                tone = "good" if place < self._at else "plain" if place == self._at else "faint"
                x += canvas.text(names[place], x, 0, canvas.width - x, height, tone=tone, bold=place == self._at)
                if place + 1 < len(names):
                    canvas.text("›", x, 0, _JOINT, height, tone="faint", align="centre")
                    x += _JOINT
