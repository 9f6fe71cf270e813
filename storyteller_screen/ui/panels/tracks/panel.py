"""Every track, and all unfinished work, each as its card."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent

from storyteller_screen.model.campaign.records import (
    Character,
    Clock,
    Kept,
    Note,
    ProgressTrack,
    Run,
    Settings,
)
from storyteller_screen.model.cards.track_cards import track_card, tracks_card, work_card
from storyteller_screen.model.library import tracks, typed_tracks
from storyteller_screen.model.runs import unfinished
from storyteller_screen.model.time import filling
from storyteller_screen.ui.cards.view import CardsView
from storyteller_screen.ui.keys.presses import pressed
from storyteller_screen.ui.panels.tracks.form import ask_track
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import bind_keys, intercept_keys, is_held_delete
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.notices import attempt

_STEPS = {"+": 1, "=": 1, "-": -1}


class TracksPanel(Panel):
    watches = (ProgressTrack, Kept, Run, Character, Note, Settings, Clock)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.field = LineEdit("A track to add", hint="Add The siege 6")
        self.cards = CardsView("Tracks and unfinished work", context.cards)
        add = Button("+", partial(ask_track, context), "quiet", name="Add a track with a form")
        top = row((self.field, 1), add, gap=2)
        top.setContentsMargins(10, 4, 8, 2)
        self.setLayout(column(top, (self.cards, 1), gap=2))
        self.first_focus = self.field
        self.field.returnPressed.connect(self._take_line)
        bind_keys(self.field, {"Down": self.cards.setFocus})
        intercept_keys(self.cards, self._on_key)

    def refresh(self) -> None:
        campaign = self.campaign
        cards = [
            *(
                replace(track_card(campaign, each, whole=True), opens=f"edittrack:{each.id}")
                for each in campaign.all(ProgressTrack)
            ),
            *map(work_card, unfinished.all_work(campaign)),
        ]
        self.cards.show_cards(cards or [tracks_card(campaign)])

    def go_to(self, address: str) -> None:
        self.freshen()
        self.cards.setFocus()
        self.cards.go_to(address)

    def _take_line(self) -> None:
        """The search box's word for it, or the hint's, may be typed too."""
        verb, _, rest = (text := self.field.text().strip()).partition(" ")
        typed = rest if verb.lower() in ("add", "track") and " " in rest else text
        if text and attempt(self, partial(typed_tracks.add_typed, self.campaign, typed)):
            self.field.clear()

    def _on_key(self, event: QKeyEvent) -> bool:
        pointed = self.cards.pointed
        scheme, _, id_ = (pointed.placed.layout.card.address if pointed else "").partition(":")
        if scheme == "track" and event.text() in _STEPS:
            attempt(self, partial(filling.fill, self.campaign, id_, _STEPS[event.text()]))
        elif scheme in ("track", "work") and pressed(event, "delete") and not is_held_delete(event):
            attempt(self, partial(tracks.delete if scheme == "track" else unfinished.drop, self.campaign, id_))
        else:
            return False
        return True
