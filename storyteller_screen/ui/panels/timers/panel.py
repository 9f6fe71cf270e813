"""The game's clock, its timers, and the scene and session under way."""

from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QKeyEvent

from storyteller_screen.model.campaign.records import Clock, Scene, Session, Settings, Timer
from storyteller_screen.model.journal import journal, sessions
from storyteller_screen.model.time import clock, events, timers
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.time.game_time import DAY, HOUR, MINUTE, span, time_of_day
from storyteller_screen.ui.keys.presses import pressed
from storyteller_screen.ui.panels.timers.dialogs import ask_event, ask_scene, ask_time, ask_timer, end_scene
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.buttons import Button, Chip, ChipRow, pop_menu
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import bind_keys, intercept_keys, is_held_delete
from storyteller_screen.ui.widgets.layouts import Scroll, column, holding, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.rows import RowList
from storyteller_screen.ui.widgets.text import Label, set_tip

_STEPS = {"10 min": 10 * MINUTE, "Hour": HOUR, "8 hours": 8 * HOUR, "Day": DAY}
_ROW_HEIGHT = 46


class _Timers(RowList[Timer]):
    """It asks room for one timer only, so that a small dock need not scroll as a whole."""

    def sizeHint(self) -> QSize:
        return QSize(40, px(_ROW_HEIGHT + 4))


class TimersPanel(Panel):
    watches = (Clock, Timer, Scene, Session, Settings)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.time, self.scene = Label(look="heading"), Label(tone="faint", look="small")
        self.steps, self.stages = ChipRow(), ChipRow()
        self.field = LineEdit("Time to pass, or a timer to add", hint="Pass 20m, or add Torch 1h")
        set_tip(
            self.field, "20m lets time pass.\nTorch 1h public adds a timer.\nPatrol every 30m 1d6 repeats and rolls."
        )
        empty = "No timers. Type a name and a length above, such as Torch 1h."
        self.list = _Timers("Timers", self._draw, lambda each: each.id, empty=empty, height=_ROW_HEIGHT)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        set_clock = Button("Set…", partial(ask_time, context), "quiet", name="Set the clock")
        add = Button("+", partial(ask_timer, context), "quiet", name="Add a timer with a form")
        body = column(
            row(self.time, (self.scene, 1), set_clock),
            self.steps,
            row((self.field, 1), add, gap=2),
            (self.list, 1),
            self.stages,
            gap=4,
        )
        body.setContentsMargins(10, 4, 8, 6)
        self.setLayout(column(Scroll(holding(body))))
        self.first_focus = self.field
        self.field.returnPressed.connect(self._try_line)
        bind_keys(self.field, {"Down": self._enter_list})
        self.list.opened.connect(self._offer)
        self.list.customContextMenuRequested.connect(self._offer_at)
        intercept_keys(self.list, self._on_list_key)
        steps = [
            Chip(text, partial(clock.advance, self.campaign, seconds), tip=f"Time passes: {span(seconds)}")
            for text, seconds in _STEPS.items()
        ]
        self.steps.show_chips([Chip("+ Round", self._pass_round, tip="Time passes: one round"), *steps])
        self._staged: object = None

    def refresh(self) -> None:
        campaign = self.campaign
        self.time.setText(campaign.calendar.moment(campaign.clock.seconds, campaign.clock.seconds))
        self.scene.setText(campaign.scene.name)
        self.list.show_items(sorted(campaign.all(Timer), key=lambda each: each.due))
        session = journal.current_session(campaign)
        if (staged := (bool(campaign.scene.name), session)) != self._staged:
            self._staged = staged
            self._show_stages(session if session and not session.ended else None)

    def _show_stages(self, under_way: Session | None) -> None:
        campaign = self.campaign
        chips = [
            Chip("New scene…", partial(ask_scene, self.context)),
            *[Chip("End scene", partial(end_scene, campaign))] * bool(campaign.scene.name),
            Chip(f"End session {under_way.number}", partial(sessions.end_session, campaign))
            if under_way
            else Chip("Start a session", partial(sessions.start_session, campaign)),
        ]
        self.stages.show_chips(chips)

    def _draw(self, canvas: Canvas, timer: Timer) -> float:
        now, width = self.campaign.clock.seconds, canvas.width - 8
        left = timer.due - now
        tone = "bad" if left * 5 <= timer.length else "accent"
        taken = canvas.text(_briefly(left), 4, 2, width, tone=tone, bold=True, align="right")
        canvas.text(timer.name, 4, 2, width - taken - 8)
        campaign = self.campaign
        due = events.due_in_words(campaign, timer.due) if timer.dated else campaign.calendar.moment(timer.due, now)
        facts = (
            f"at {time_of_day(timer.due)}" if timer.due // DAY == now // DAY else due,
            "public" if timer.public else "secret",
            f"every {_briefly(timer.length)}" if timer.repeats else "",
            timer.dice,
        )
        canvas.text(" · ".join(filter(None, facts)), 4, 21, width, 16, tone="faint", size=SMALL_SIZE)
        canvas.bar(4, 39, width, 3, left / timer.length, tone)
        return _ROW_HEIGHT

    def _pass_round(self) -> None:
        clock.advance(self.campaign, self.campaign.playing.round_seconds)

    def _try_line(self) -> None:
        if self.field.text().strip() and attempt(self, self._take_line):
            self.field.clear()

    def _take_line(self) -> None:
        """The hint's own verbs may be typed too."""
        text = self.field.text().strip().removeprefix("+")
        verb, _, rest = text.partition(" ")
        if verb.lower() == "event":
            events.add_typed(self.campaign, rest)
            return
        if text.lower().startswith("go to "):
            events.go_to(self.campaign, events.read_destination(self.campaign, rest.partition(" ")[2]))
            return
        try:
            seconds = timers.read_length(self.campaign, rest if verb.lower() == "pass" else text)
        except Refusal:
            timers.add_typed(self.campaign, rest if verb.lower() == "add" else text)
        else:
            clock.advance(self.campaign, seconds)

    def _offer_at(self, at: QPoint) -> None:
        if timer := self.list.item_at(at) or self.list.current():
            self._offer(timer)

    def _offer(self, timer: Timer) -> None:
        campaign = self.campaign
        secrecy = "Hide it from the players" if timer.public else "Let the players see it"
        items = [
            ("Let time pass until it is due", partial(timers.wait_for, campaign, timer.id)),
            ("Change it…", partial(ask_event, self.context, event=timer))
            if timer.dated
            else ("Restart it", partial(timers.restart, campaign, timer.id)),
            (secrecy, partial(timers.set_public, campaign, timer.id, not timer.public)),
            ("Keep on the Screen", partial(self.context.open, f"keep:timer:{timer.id}")),
            ("Remove it", partial(timers.remove_timer, campaign, timer.id)),
        ]
        corner = self.list.visualRect(self.list.currentIndex()).bottomLeft()
        pop_menu(self, items, self.list.viewport().mapToGlobal(corner))

    def _enter_list(self) -> None:
        if self.list.items:
            self.list.setFocus()
            self.list.select_first()

    def _on_list_key(self, event: QKeyEvent) -> bool:
        timer = self.list.current() if pressed(event, "timers.remove") else None
        if timer and not is_held_delete(event):
            attempt(self, partial(timers.remove_timer, self.campaign, timer.id))
        return timer is not None


def _briefly(seconds: int) -> str:
    """The two largest units, as in "1 h 30 min"."""
    parts = []
    for unit, size in (("d", DAY), ("h", HOUR), ("min", MINUTE), ("s", 1)):
        amount, seconds = divmod(seconds, size)
        if amount:
            parts.append(f"{amount} {unit}")
    return " ".join(parts[:2]) or "now"
