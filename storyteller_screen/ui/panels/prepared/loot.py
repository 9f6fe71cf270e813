"""Adding to the party's treasure, taking loot, and moving things to a hero and back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from storyteller_screen.model.campaign.game_view import heroes
from storyteller_screen.model.campaign.records import Treasure
from storyteller_screen.model.library import treasure
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import read_number
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import MenuItem, pop_menu
from storyteller_screen.ui.widgets.dialogs import Dialog, ask_text
from storyteller_screen.ui.widgets.text import Label
from storyteller_screen.ui.widgets.ticks import Tickable, TickList


def ask_to_add(context: WindowContext) -> None:
    title = "What was found? Such as 3d6 silver, a rope"
    ask_text(context.window, title, "Add", partial(treasure.add, context.campaign))


def ask_to_take(context: WindowContext) -> None:
    campaign = context.campaign
    if not (offered := treasure.on_offer(campaign)):
        raise Refusal("No loot is waiting to be taken.")
    dialog, ids = Dialog(context.window, "Add to the party’s treasure?"), [item.id for item in offered]
    ticks = TickList("Loot", [Tickable(item.id, treasure.in_words(item), "") for item in offered], 8)
    choices = [
        ("Take", lambda: treasure.take(campaign, list(ticks.ticked), ids)),
        ("Leave it all", lambda: treasure.take(campaign, [], ids)),
    ]
    dialog.present([ticks, Label("Space clears a tick, and that thing is left behind.", "faint")], choices, "Later")
    ticks.setFocus()


def offer_moves(context: WindowContext, id_: str) -> None:
    campaign, item = context.campaign, context.campaign.need(Treasure, id_)

    def some(title: str, button: str, do: Callable[[int], object]) -> None:
        if item.amount == 1:
            do(1)
        else:
            asked = f"{title}: how many of {treasure.in_words(item)}?"
            ask_text(context.window, asked, button, lambda typed: do(read_number(typed)), str(item.amount))

    takers = {"": "Back to the party"} | {hero.id: f"Give to {hero.name}" for hero in heroes(campaign)}
    items: list[MenuItem | None] = [
        (words, partial(some, words, "Give", partial(treasure.move, campaign, id_, holder)))
        for holder, words in takers.items()
        if holder != item.holder
    ]
    rewrite = partial(treasure.rewrite, campaign, id_)
    items += [
        None,
        ("Spend or lose", partial(some, "Spend", "Spend", partial(treasure.spend, campaign, id_))),
        (
            "Change…",
            partial(ask_text, context.window, "Its amount and name", "Change", rewrite, treasure.in_words(item)),
        ),
    ]
    origin = QApplication.focusWidget() or context.window
    pop_menu(origin, items, QCursor.pos() if origin.underMouse() else origin.mapToGlobal(origin.rect().center()))
