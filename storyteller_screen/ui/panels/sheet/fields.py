"""What the editor's fields share: room for their words, and − and + beside a counter."""

from collections.abc import Callable
from functools import partial
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.rules.sheets import Stat
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import intercept_keys, is_enter
from storyteller_screen.ui.widgets.layouts import row

_LEAST_CHOICE, _AROUND_CHOICE = 112, 32  # the second is a combo's padding and arrow


def text_width(text: str) -> int:
    return ceil(Canvas(None, 0).measure(text))


def choice_width(stat: Stat) -> int:
    mark = "= " if stat.derive else ""
    return max([_LEAST_CHOICE, *(text_width(mark + label) + _AROUND_CHOICE for label in stat.options.values())])


def on_enter(field: QWidget, go_on: Callable[[], object]) -> None:
    def on_key(event: QKeyEvent) -> bool:
        if pressed := is_enter(event):
            go_on()
        return pressed

    if isinstance(field, LineEdit):
        field.returnPressed.connect(go_on)
    else:
        intercept_keys(field, on_key)


class Steppers(QWidget):
    """For the mouse: the keys type the number."""

    def __init__(self, name: str, step: Callable[[int], object]) -> None:
        super().__init__()
        self.less = Button("−", partial(step, -1), "quiet", name=f"{name}: 1 less")
        self.more = Button("+", partial(step, 1), "quiet", name=f"{name}: 1 more")
        for button in (self.less, self.more):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(self.less, self.more, gap=0))
