"""What can be done to the selected characters in any of their lists."""

from collections.abc import Sequence

from storyteller_screen.model import removal
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.characters import characters
from storyteller_screen.model.encounter import sightings
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import listed
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.characters.ending import end_items
from storyteller_screen.ui.panels.characters.listing import CharacterList, Verb
from storyteller_screen.ui.panels.characters.row import shown_afflictions
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import pop_menu


def _open_sheet(rows: CharacterList) -> None:
    rows.context.open(f"character:{rows.foremost().id}")


def _afflict(rows: CharacterList) -> None:
    rows.context.selected = tuple(rows.chosen_ids())
    rows.context.open("condition:pick")


def _end_condition(rows: CharacterList) -> None:
    """A lone condition ends at once; among several, a menu asks which."""

    chosen = rows.chosen()
    held = [(each, affliction) for each in chosen for affliction in shown_afflictions(rows.campaign, each)]
    if not held:
        raise Refusal(f"There is no condition on {listed([each.name for each in chosen], 'or')}.")
    items = end_items(rows.campaign, held)
    if len(items) == 1:
        items[0][1]()
    else:
        pop_menu(rows, items, rows.beside_current())


def _toggle_hidden(rows: CharacterList) -> None:
    chosen = rows.chosen()
    hide = not all(each.hidden for each in chosen)
    with rows.campaign.change(f"{'hiding' if hide else 'revealing'} {listed([each.name for each in chosen])}"):
        for each in chosen:
            sightings.set_hidden(rows.campaign, each.id, hide)


def _keep(rows: CharacterList) -> None:
    keep_for_reuse(rows.context, rows.foremost().id)


def _keep_on_screen(rows: CharacterList) -> None:
    for id_ in rows.chosen_ids():
        rows.context.open(f"keep:character:{id_}")


def keep_for_reuse(context: WindowContext, id_: str) -> None:
    context.tell(f"{characters.keep_for_reuse(context.campaign, id_).name[:60]} is kept for reuse, in Foes.")


def delete(context: WindowContext, people: Sequence[Character]) -> None:
    names = listed([each.name[:60] for each in people])
    with context.campaign.change(f"deleting {names}"):
        for each in people:
            removal.delete(context.campaign, each.id)
    context.tell(f"Deleted {names}. {key_name('Undo')} takes that back.")


CHANGE = Verb("", "Change a pool or a counter… (-)", lambda rows: rows.ask_change())
SHEET = Verb("characters.sheet", "Open the sheet", _open_sheet)
AFFLICT = Verb("characters.afflict", "Apply a condition…", _afflict)
END_CONDITION = Verb("characters.end", "End a condition", _end_condition)
HIDE = Verb("characters.hide", "Hide from the players, or reveal", _toggle_hidden)
KEEP = Verb("characters.reuse", "Keep for reuse", _keep)
TO_SCREEN = Verb("characters.keep", "Keep on the Screen", _keep_on_screen)
DELETE = Verb("delete", "Delete", lambda rows: delete(rows.context, rows.chosen()))
