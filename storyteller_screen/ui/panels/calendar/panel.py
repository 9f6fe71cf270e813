"""The month view."""

from functools import partial

from storyteller_screen.model.campaign.records import Character, Clock, ProgressTrack, Timer
from storyteller_screen.model.cards.calendar_card import calendar_card
from storyteller_screen.rules.time.game_time import DAY
from storyteller_screen.ui.cards.view import CardsView
from storyteller_screen.ui.keys.presses import chosen_by
from storyteller_screen.ui.panels.calendar.form import CalendarForm
from storyteller_screen.ui.panels.timers.dialogs import ask_destination, ask_event
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.widgets.buttons import Chip, ChipRow
from storyteller_screen.ui.widgets.keys import claim_keys
from storyteller_screen.ui.widgets.layouts import column


class CalendarPanel(Panel):
    """It turns back to this month whenever the day changes."""

    watches = (Clock, Timer, ProgressTrack, Character)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._today = self._day = 0
        self.month, self.actions_row = CardsView("The month", context.cards), ChipRow()
        self.actions_row.setParent(self)  # or it would flash up as a window of its own
        self.actions_row.show_chips(
            [
                Chip("Event…", partial(ask_event, context)),
                Chip("Go to…", partial(ask_destination, context)),
                Chip("Set up…", partial(CalendarForm, context), tip="Months, weekdays and today’s date"),
                Chip("To Screen", partial(context.open, "keep:calendar:"), tip="Keep it on the Screen"),
            ]
        )
        foot = column(self.actions_row)
        foot.setContentsMargins(10, 2, 8, 6)
        self.setLayout(column((self.month, 1), foot, gap=0))
        self.first_focus = self.month
        keys = {
            "page.up": partial(self._turn, False),
            "page.down": partial(self._turn, True),
            "calendar.today": partial(self.turn_to, None),
        }
        claim_keys(self.month, lambda event: chosen_by(event, keys))

    def refresh(self) -> None:
        if (today := self.campaign.clock.seconds // DAY) != self._today:
            self._today = self._day = today
        self.month.show_cards([calendar_card(self.campaign, self._day)])

    def turn_to(self, day: int | None) -> None:
        self.freshen()
        self._day = self._today if day is None else max(day, 0)
        self.invalidate()

    def _turn(self, forward: bool) -> None:
        days = self.campaign.calendar.month_around(self._day)
        self.turn_to(days.stop if forward else days.start - 1)
