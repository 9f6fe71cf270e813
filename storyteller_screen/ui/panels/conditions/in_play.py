"""The In play panel: only the conditions that someone has, each with its effect."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import OwnCondition, Settings
from storyteller_screen.ui.keys.presses import pressed
from storyteller_screen.ui.panels.characters.row import MARGIN
from storyteller_screen.ui.panels.conditions.listing import ConditionList, Listed, changes_holders, matching
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.layouts import column
from storyteller_screen.ui.widgets.notices import attempt

_SIZE, _PITCH = 13, 18


class InPlayList(ConditionList):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context, "Conditions in play", height=0)
        self.empty = "Nobody has a condition."
        self.opened.connect(lambda _: attempt(self, self.apply))

    def _draw(self, canvas: Canvas, listed: Listed) -> float:
        """An effect is never cut short. Another game's condition says whose it is."""
        names = min(max(canvas.measure(each.condition.name, _SIZE, True) for each in self.items), canvas.width / 3)
        ours = listed.rulebook is self._campaign.playing
        canvas.text(listed.condition.name, MARGIN, 2, names, _PITCH, size=_SIZE, bold=True, about=listed.address)
        effect = listed.condition.summary if ours else f"{listed.condition.summary} ({listed.rulebook.title})"
        x = MARGIN + names + 10
        height = canvas.paragraph(effect, x, 3.5, canvas.width - x - MARGIN, tone="faint", size=SMALL_SIZE)
        canvas.said += [character.name for character, _ in listed.held]
        return max(height + 7, _PITCH + 4)

    def _is_on_chips(self, listed: Listed, point: QPoint) -> bool:
        return False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self.selected() and event.reason() != Qt.FocusReason.MouseFocusReason:
            self.select_first()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pressed(event, "conditions.end"):
            attempt(self, self.offer_ending)
        elif pressed(event, "second"):
            attempt(self, self.read)
        else:
            super().keyPressEvent(event)


class InPlayPanel(Panel):
    watches = (Settings, OwnCondition)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.rows = InPlayList(context)
        self.setLayout(column((self.rows, 1), margin=4))
        self.first_focus = self.rows

    def cares_about(self, changed: Changed) -> bool:
        return super().cares_about(changed) or changes_holders(changed)

    def refresh(self) -> None:
        self.rows.show_items([each for each in matching(self.campaign, "") if each.held])
