"""Buttons, ticks, chips and menus. They show "D&D" as typed, and say why when their action is refused."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QAction, QEnterEvent, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QSizePolicy, QWidget

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui import theme
from storyteller_screen.ui.keys.keymap import with_key
from storyteller_screen.ui.widgets.canvas import Shown
from storyteller_screen.ui.widgets.keys import follow_keys, is_enter
from storyteller_screen.ui.widgets.layouts import Flow, join_tab_order
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.pointing import CardOffer
from storyteller_screen.ui.widgets.text import restyle, set_tip, shortened

with on_first_use():
    from PySide6.QtWidgets import QStyle, QStyleOptionButton

Kind = Literal["plain", "primary", "quiet", "link", "chip", "alarm", "offer"]
Action = Callable[[], object]
MenuItem = tuple[str, Action]


def as_caption(text: str, most: int = 48) -> str:
    """For a button, a menu item or a tab."""
    return shortened(text, most).replace("&", "&&").replace("\t", " ")


class Button(QPushButton):
    """Enter presses it as Space does. `name` is what a screen reader says of a button that shows only a sign.

    `key` is the id of a key that does the same, which follows the name.
    """

    def __init__(
        self, text: str, action: Action | None = None, kind: Kind = "plain", *, name: str = "", key: str = ""
    ) -> None:
        super().__init__()
        self.action = action
        self.set_text(text)
        self.setProperty("kind", kind)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if kind in ("quiet", "link") else Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if key:
            follow_keys(self, lambda: self._set_name(with_key(name, key)))
        elif name:
            self._set_name(name)
        self.clicked.connect(self._act)

    def _set_name(self, name: str) -> None:
        self.setAccessibleName(name)
        set_tip(self, name)

    def set_text(self, text: str, most: int = 48) -> None:
        self.setText(as_caption(text, most))

    def _act(self) -> None:
        if self.action:
            attempt(self, self.action)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)


class Check(QCheckBox):
    """`action` hears of the Storyteller's ticks only, never of `setChecked`."""

    def __init__(self, text: str, action: Callable[[bool], object] | None = None, checked: bool = False) -> None:
        super().__init__(as_caption(text, 64))
        self._action = action
        self.setChecked(checked)
        self.clicked.connect(self._act)

    def _act(self) -> None:
        if self._action and not attempt(self, partial(self._action, self.isChecked())):
            self.toggle()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Fusion's box has no visible edge on a dark ground."""
        super().paintEvent(event)
        option = QStyleOptionButton()
        self.initStyleOption(option)
        box = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxIndicator, option, self)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.ink("accent" if self.isChecked() else "faint"), 1))
            painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2)


class Chip(NamedTuple):
    text: str
    action: Action | None = None
    kind: Kind = "chip"
    tip: str = ""
    checked: bool | None = None  # None: not a switch
    about: str = ""  # the address of its card; without one, any name in its text shows its own


class ChipRow(QWidget):
    """Buttons that wrap. They are reused from one showing to the next, which keeps it quick and keeps the focus."""

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[Button] = []
        self._chips: Sequence[Chip] = ()
        self._offers: list[CardOffer] = []
        self._flow = Flow(self)

    def enterEvent(self, event: QEnterEvent) -> None:
        for offer in self._offers:
            offer.follow_mouse(True)

    def leaveEvent(self, event: QEvent) -> None:
        for offer in self._offers:
            offer.follow_mouse(False)

    def _shown(self, place: int, point: QPoint | None) -> list[Shown]:
        chip = self._chips[place]
        return [Shown(QRectF(self.buttons[place].rect()), chip.text, chip.about, note=chip.tip)]

    def show_chips(self, chips: Sequence[Chip]) -> None:
        differing = [place for place, chip in enumerate(chips) if not self._looks_like(place, chip)]
        before, self._chips = self._chips, chips
        if differing or len(chips) != len(before):
            self._change_buttons(differing)
        for button, chip in zip(self.buttons, chips, strict=False):
            button.action = chip.action
        self.setVisible(bool(chips))
        self._flow.activate()

    def _looks_like(self, place: int, chip: Chip) -> bool:
        same = place < len(self._chips) and self._chips[place]._replace(action=chip.action) == chip
        return same and self.buttons[place].isChecked() == bool(chip.checked)

    def _change_buttons(self, differing: Sequence[int]) -> None:
        chips = self._chips
        self._flow.setEnabled(False)  # or each button that is shown would have them all laid out
        while len(self.buttons) < len(chips):
            self.buttons.append(Button("", kind=chips[len(self.buttons)].kind))
            self._offers.append(CardOffer(self.buttons[-1], partial(self._shown, len(self.buttons) - 1)))
            self._offers[-1].follow_mouse(self.underMouse())
            self._flow.addWidget(self.buttons[-1])
            join_tab_order(self, self.buttons)
        for place in differing:
            button, chip = self.buttons[place], chips[place]
            button.set_text(chip.text, 76 if chip.kind == "offer" else 48)  # an offer ends in what its chance is of
            button.setCheckable(chip.checked is not None)
            button.setChecked(bool(chip.checked))
            restyle(button, "kind", chip.kind)
            set_tip(button, chip.tip)
            if (name := "" if any(map(str.isalnum, chip.text)) else chip.tip) != button.accessibleName():
                button.setAccessibleName(name)
            button.show()
        for button in self.buttons[len(chips) :]:
            button.hide()
        self._flow.setEnabled(True)


def with_tick(text: str, ticked: bool) -> str:
    """For a menu of options, some of them in force."""
    return f"{'✓' if ticked else '    '} {text}"


def add_item(menu: QMenu, caption: str, action: Action) -> None:
    item = QAction(caption, menu)  # PySide never lets go of one that `addAction(text)` makes
    item.triggered.connect(lambda: action())
    menu.addAction(item)


def pop_menu(origin: QWidget, items: Iterable[MenuItem | None], at: QPoint | None = None) -> QMenu:
    """A menu under `origin`, or `at` a point of the screen. None is a separator. It does not block."""
    menu = QMenu(origin)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for item in items:
        if item is None:
            menu.addSeparator()
        else:
            add_item(menu, as_caption(item[0], 120), partial(attempt, origin, item[1]))
    menu.popup(at or origin.mapToGlobal(origin.rect().bottomLeft()))
    if menu.actions():
        menu.setActiveAction(menu.actions()[0])
    else:
        menu.close()
    return menu
