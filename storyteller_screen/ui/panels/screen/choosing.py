"""Choosing one of many by typing a few letters: a card to add, or whose chances to show."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import KIND_NAMES
from storyteller_screen.model.campaign.records import Character, Note, Picture, ProgressTrack, StoredTable, Timer
from storyteller_screen.model.cards.viewpoint import checks_to_choose
from storyteller_screen.model.library import reference
from storyteller_screen.rules.boards import formula
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import folded
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.dialogs import Dialog
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import as_list_key, intercept_keys, step_of
from storyteller_screen.ui.widgets.rows import RowList

_ROW, _MOST_LISTED = 26, 200


class Choice(NamedTuple):
    name: str
    detail: str
    take: Callable[[], object]


def cards_to_add(campaign: Campaign, add: Callable[[str], object]) -> list[Choice]:
    found = [(each.title, "Note", f"note:{each.id}") for each in campaign.all(Note)]
    found += [(each.table.name, "Table", f"table:{each.id}") for each in campaign.all(StoredTable)]
    found += [(each.name, KIND_NAMES[each.kind], f"character:{each.id}") for each in campaign.all(Character)]
    found += [(each.name, "Picture", f"picture:{each.id}") for each in campaign.all(Picture)]
    found += [("Calendar", "This month", "calendar:"), ("Tracks", "All of them, and unfinished work", "tracks:")]
    found += [(track.name, "Track", f"track:{track.id}") for track in campaign.all(ProgressTrack)]
    found += [("Timers", "All of them", "timers:"), *((t.name, "Timer", f"timer:{t.id}") for t in campaign.all(Timer))]
    for book in campaign.shown:
        entries = (*reference.screen_cards(campaign, book.id), *reference.entries_of(campaign, book.id))
        found += [("Party", book.title, f"party:{book.id}"), ("Conditions", book.title, f"conditions:{book.id}")]
        found += [(each.title, book.title, f"rule:{each.id}") for each in entries]
    return [Choice(name, detail, partial(add, address)) for name, detail, address in found]


def ask_whose_chances(context: WindowContext, game: str) -> None:
    choose = context.cards.choose_check
    choices = [
        Choice(f"{roll.who.name} · {roll.title}", formula(roll), partial(choose, roll.who.id, roll.title, game))
        for roll in checks_to_choose(context.campaign, game)
    ]
    ask_choice(context.window, "Whose chances?", choices)


def ask_choice(parent: QWidget, title: str, choices: Sequence[Choice]) -> Dialog:
    """Each typed word must begin a word of the name or its detail."""
    if not choices:
        raise Refusal("There is nobody to choose yet. Add a hero in Party.")

    def draw(canvas: Canvas, choice: Choice) -> float:
        taken = canvas.text(choice.detail, 8, 3, canvas.width - 16, tone="faint", size=SMALL_SIZE, align="right")
        canvas.text(choice.name, 8, 3, canvas.width - 24 - taken)
        return _ROW

    def narrow(text: str) -> None:
        wanted = [f" {word}" for word in folded(text).split()]
        found = [each for each in choices if all(word in folded(f" {each.name} {each.detail}") for word in wanted)]
        listing.show_items(found[:_MOST_LISTED])
        listing.select_first()

    def steer(event: QKeyEvent) -> bool:
        if step := step_of(event):
            listing.keyPressEvent(as_list_key(event))
        return bool(step)

    def take() -> None:
        if (choice := listing.current()) is None:
            raise Refusal("Nothing matches. Type less.")
        choice.take()

    dialog, field = Dialog(parent, title, width=440), LineEdit(title, hint="Type a few letters")
    listing = RowList[Choice](title, draw, lambda choice: str(id(choice)), height=_ROW)
    listing.setMinimumHeight(px(10 * _ROW))
    field.textChanged.connect(narrow)
    intercept_keys(field, steer)
    listing.steered_from(field)
    narrow("")
    dialog.present([field, listing], [("Choose", take)])
    listing.opened.connect(lambda _: dialog.buttons[0].click())
    field.setFocus()
    return dialog
