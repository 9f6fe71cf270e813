"""What stands in for a panel or a painted row that cannot be shown."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from storyteller_screen.model.text.faults import cause_of
from storyteller_screen.ui.widgets.buttons import Chip, ChipRow
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.layouts import column
from storyteller_screen.ui.widgets.text import Label, shortened


class Placeholder(QFrame):
    """It covers the whole of its parent."""

    def __init__(self, covered: QWidget) -> None:
        super().__init__(covered)
        self.setObjectName("card")
        self.cause, self.choices = Label(wrap=True), ChipRow()
        self.setLayout(
            column(Label("▲ This cannot be shown", "bad", "bold"), self.cause, self.choices, None, margin=10)
        )
        self.setGeometry(covered.rect())
        covered.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self.resize(event.size())
        return False

    def show_cause(self, cause: str, choices: Sequence[Chip]) -> None:
        self.cause.setText(shortened(cause, 400))
        self.choices.show_chips(choices)


def draw_or_explain(canvas: Canvas, draw: Callable[[], float], name: str, y: float = 0) -> float:
    """Gives the height that was taken, by `draw` or by two lines that say why it failed."""
    try:
        return draw()
    except Exception as error:
        canvas.box(0, y, canvas.width, 34, "alarm", radius=4)
        canvas.text(f"▲ {shortened(name, 40)} cannot be shown", 6, y, canvas.width - 12, 18, tone="bad", size=13)
        canvas.text(cause_of(error), 6, y + 17, canvas.width - 12, 16, size=12)
        return 35
