"""The top bar, and the banner for trouble that lasts."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Clock, Settings
from storyteller_screen.ui.keys.keymap import first_key, with_key
from storyteller_screen.ui.keys.table import LAYOUTS
from storyteller_screen.ui.shell.badges import badge_chips
from storyteller_screen.ui.shell.layouts import Layouts
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE, TEXT_SIZE, px
from storyteller_screen.ui.widgets.buttons import Action, Button, Chip, ChipRow, as_caption
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.keys import follow_keys
from storyteller_screen.ui.widgets.layouts import discard, row
from storyteller_screen.ui.widgets.speech import announce
from storyteller_screen.ui.widgets.text import Label, restyle, set_tip, shortened

_ROOMY = 1250  # pixels at 100%; below this the bar drops words


def _ways(said: str) -> Iterator[tuple[list[str], int]]:
    """Of writing it: the lines, and their size."""
    yield [said], TEXT_SIZE
    halves = textwrap.wrap(said, len(said) * 3 // 5 + 2, break_long_words=False)
    yield halves if len(halves) == 2 else [said], SMALL_SIZE


class _Undo(QWidget):
    """Its room is the same whatever it says, so that the search box keeps still."""

    def __init__(self, undo: Action) -> None:
        super().__init__()
        self._label = ""
        self.button = Button("", undo, "quiet")
        self.button.setObjectName("undo")
        self.button.setParent(self)

    def show_label(self, label: str) -> None:
        """Whole, on one line or two small ones. If it is longer still, it is left to the tooltip."""
        self._label, canvas, said = label, Canvas(None, self.width()), f"↩ Undo {shortened(label, 200)}".strip()
        fitting = (way for way in _ways(said) if all(canvas.measure(e, way[1]) + 16 <= canvas.width for e in way[0]))
        lines, size = next(fitting, (["↩ Undo"], TEXT_SIZE))
        self.button.setText("\n".join(as_caption(line, 210) for line in lines))
        restyle(self.button, "look", "small" if size == SMALL_SIZE else "")
        width = px(max(canvas.measure(line, size) for line in lines) + 16)
        self.button.setFixedSize(width, self.height())  # so that its next words lay nothing out
        self.button.move(self.width() - width, 0)
        self.button.setEnabled(bool(label))
        set_tip(self.button, with_key(f"Undo {label}", "Undo"))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(72), px(32))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_label(self._label)


class TopBar(QWidget):
    def __init__(
        self, context: WindowContext, layouts: Layouts, search: QWidget, open_menu: Action, undo: Action
    ) -> None:
        super().__init__()
        self._context, self._layouts = context, layouts
        self.menu_button = Button("", open_menu, "quiet", name="Menu", key="Menu")
        self.menu_button.setObjectName("menuButton")
        self.menu_button.setFocusPolicy(
            Qt.FocusPolicy.NoFocus
        )  # it has its key, and strayed focus suits the search box
        self._layout_buttons: list[Button] = []
        self._layout_row = row(gap=0)
        self.clock = Button("", lambda: context.show_panel("timers"), "quiet", name="The clock and timers")
        self.clock.setObjectName("clock")
        self._badges = ChipRow()
        self._badges.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.undo = _Undo(undo)
        parts = (self.menu_button, self._layout_row, (search, 3), self.clock, self._badges, (self.undo, 2))
        self.setLayout(box := row(*parts, gap=8))
        box.setContentsMargins(0, 6, 0, 6)
        box.setSizeConstraint(box.SizeConstraint.SetNoConstraint)
        context.changed.connect(self._follow)
        layouts.switched.connect(self._show_layouts)
        follow_keys(self, self._show_layouts)
        context.restyled.connect(self.refresh)

    @property
    def _roomy(self) -> bool:
        return self.width() >= px(_ROOMY)

    def _follow(self, changed: Changed) -> None:
        if changed.touches(Settings, Clock):
            self._show_name_and_time()
        self._show_badges_and_undo()

    def refresh(self) -> None:
        self._show_name_and_time()
        self._show_badges_and_undo()

    def _show_name_and_time(self) -> None:
        campaign = self._context.campaign
        self.menu_button.set_text(f"☰ {campaign.settings.name}" if self._roomy else "☰", 26)
        self.clock.set_text(campaign.calendar.moment(campaign.clock.seconds, campaign.clock.seconds))
        self.clock.setAccessibleName(f"{self.clock.text()}, the clock and timers")
        width = px(Canvas(None, 0).measure(re.sub(r"\d", "0", self.clock.text())) + 16)
        self.clock.setFixedSize(width, self.menu_button.sizeHint().height())

    def _show_badges_and_undo(self) -> None:
        campaign = self._context.campaign
        books = [campaign.rulebooks[id_] for id_ in campaign.shown_ids if id_ not in campaign.compiled.waiting]
        self._badges.show_chips([chip for book in books for chip in badge_chips(self._context, book)])
        self.undo.show_label(campaign.undo_label)

    def _show_layouts(self) -> None:
        for button in self._layout_buttons:
            discard(button)
        self._layout_buttons = []
        for place, name in enumerate(self._layouts.names, 1):
            if place <= 4 or name == self._layouts.current:
                button = Button(shortened(name, 12), partial(self._layouts.switch, name), "quiet")
                button.setObjectName("layout")
                button.setCheckable(True)
                button.setChecked(name == self._layouts.current)
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                set_tip(button, first_key(LAYOUTS[place - 1]) if place <= len(LAYOUTS) else "")
                self._layout_row.addWidget(button)
                self._layout_buttons.append(button)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()


class Banner(QFrame):
    """Stays until the trouble is over."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.text = Label(tone="bad", look="bold", wrap=True)
        self._choices = ChipRow()
        self.setLayout(row((self.text, 1), self._choices, margin=6))
        self.hide()

    def show_trouble(self, text: str, choices: Sequence[tuple[str, Action]]) -> None:
        if (text := shortened(text, 400)) != self.text.text() or self.isHidden():
            announce(text)
        self.text.setText(text)
        self._choices.show_chips([Chip(label, action, "plain") for label, action in choices])
        self.show()
