"""What each key means in the attack box, and which keys the turn order hands on to it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.rules.prompts import AskChoice, AskText
from storyteller_screen.ui.keys.presses import is_command, letter_of, typed
from storyteller_screen.ui.keys.table import OFFERS
from storyteller_screen.ui.panels.encounter.attack_box import AttackBox
from storyteller_screen.ui.panels.encounter.order import TurnOrder
from storyteller_screen.ui.widgets.buttons import Action
from storyteller_screen.ui.widgets.keys import ARROWS, bind_keys, has_shift, intercept_keys, is_enter
from storyteller_screen.ui.widgets.notices import attempt

_SIGNS = ("-", "+", "−")


def give_keys(panel: QWidget, box: AttackBox, rows: TurnOrder) -> None:
    numbered: dict[str, Action] = {id_: partial(box.take_numbered, place) for place, id_ in enumerate(OFFERS)}
    bind_keys(panel, numbered | {"attack.dice": box.offer_ways_to_roll})
    intercept_keys(box.card.entry, partial(_on_key, box, rows))
    rows.offer_key = partial(_on_list_key, box, rows)


def _nothing() -> None:
    pass


def _action_for(box: AttackBox, rows: TurnOrder, event: QKeyEvent) -> Action | None:
    """None leaves the key to be typed. Once something is, signs are part of it, and so are an area's letters."""
    text, picking = typed(event), box.picking
    if is_enter(event):
        return _nothing if event.isAutoRepeat() else box.enter
    if event.key() == Qt.Key.Key_Escape:
        return box.escape
    if step := ARROWS.get(event.key()):
        return partial(box.step, step)
    typing = box.card.entry.text() and (box.stage == "typed area" or not text.isalpha())
    if typing or isinstance(box.decision, AskText):
        return None
    if isinstance(box.decision, AskChoice) and text.isdecimal():
        return partial(box.choose_option, box.decision, int(text))
    if text.isalpha() and has_shift(event):
        return partial(picking.do_to_target, rows.press_letter, letter_of(event))
    if text.isalpha():
        return partial(picking.pick_letter, letter_of(event))
    if text in _SIGNS:
        return partial(picking.do_to_target, rows.ask_change, text)
    signs: dict[str, Action] = {
        "*": picking.pick_opponents if picking.several else picking.type_area,
        "?": box.open_in_full,
        " ": box.roll_for_others,
    }
    return signs.get(text)


def _on_key(box: AttackBox, rows: TurnOrder, event: QKeyEvent) -> bool:
    held = is_command(event)
    if action := None if held else _action_for(box, rows, event):
        attempt(box, action)
    return action is not None


def _on_list_key(box: AttackBox, rows: TurnOrder, event: QKeyEvent) -> bool:
    """Once the fight has begun, Enter and digits go from the list to the box."""
    playing = box.stage != "not begun" and rows.campaign.playing.fighting is not None
    if playing and not is_command(event) and (typed(event).isalpha() or typed(event) in _SIGNS):
        box.picking.spare_allies()
    for_box = typed(event) in ("*", "?") or (playing and (is_enter(event) or typed(event).isdecimal()))
    if not (for_box or event.key() == Qt.Key.Key_Escape) or box.card.isHidden():
        return False
    box.take_focus()
    if for_box and not _on_key(box, rows, event):
        box.card.entry.insert(typed(event))
    return True
