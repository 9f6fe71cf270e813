"""The list that Party, Encounter and Foes share: selection, keys, typed changes and dropped conditions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QItemSelection, QPoint, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QWidget

from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Character, OwnCondition, Settings
from storyteller_screen.model.characters import conditions, pools
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import count, signed
from storyteller_screen.ui.cards.dragging import DRAGGED_CONDITION
from storyteller_screen.ui.keys.keymap import keys_of, with_key
from storyteller_screen.ui.keys.presses import chosen_by, pressed, typed
from storyteller_screen.ui.panels.characters.ending import chip_menu
from storyteller_screen.ui.panels.characters.entry import Question, RowEntry
from storyteller_screen.ui.panels.characters.row import MARGIN, Glance, draw_character, glance_at, in_words
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import MenuItem, pop_menu
from storyteller_screen.ui.widgets.canvas import CHIP_HEIGHT, Canvas
from storyteller_screen.ui.widgets.keys import is_held_delete
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.rows import RowList

ROW_HEIGHT = 35


class Verb(NamedTuple):
    """Declared once, for its key and the menu."""

    key: str  # its id in the table of keys, or "" if typing begins it
    title: str
    act: Callable[["CharacterList"], object]

    def menu_item(self, rows: "CharacterList") -> MenuItem:
        return with_key(self.title, self.key) if self.key else self.title, partial(self.act, rows)


class CharacterList(RowList[Character]):
    indent = MARGIN

    def __init__(self, context: WindowContext, name: str, verbs: Sequence[Verb], empty: str) -> None:
        super().__init__(name, self.draw_row, lambda character: character.id, empty=empty, height=ROW_HEIGHT)
        self.context: WindowContext = context
        self.campaign, self._verbs = context.campaign, verbs
        self.entry = RowEntry(self)
        self._glances: dict[str, Glance] = {}
        self._under_drag: Character | None = None
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setAcceptDrops(True)
        self.viewport().setAcceptDrops(True)
        context.changed.connect(self._forget_glances)
        context.turn_passed.connect(self._drop_selection)

    def show_characters(self, characters: Sequence[Character]) -> None:
        """If the current row has gone, the one that took its place is current."""
        if [each.id for each in characters] == [each.id for each in self.items]:
            self._repaint_changed(characters)
            return
        place = self.currentIndex().row()
        self.show_items(characters)
        if characters and self.current() is None and self.hasFocus():
            self.select(characters[max(0, min(place, len(characters) - 1))].id)

    def _repaint_changed(self, characters: Sequence[Character]) -> None:
        """Painting every row would take most of the time that a change is allowed. Chips follow the clock."""
        before, self.items = self.items, characters
        for place, (old, new) in enumerate(zip(before, characters, strict=True)):
            if old is not new or new.afflictions:
                self.update(self.rows.index(place))

    def _forget_glances(self, changed: Changed) -> None:
        if changed.touches(Settings, OwnCondition):
            self._glances.clear()
            self.viewport().update()

    def _glance(self, character: Character) -> Glance:
        known = self._glances.get(character.id)
        if known is None or known.character is not character:
            known = self._glances[character.id] = glance_at(self.campaign, character)
        return known

    def draw_row(self, canvas: Canvas, character: Character) -> float:
        self.draw_drop_mark(canvas, character)
        glance = self._glance(character)
        draw_character(canvas, self.campaign, glance, self.indent)
        if canvas.painter is None:
            canvas.said = in_words(self.campaign, glance).split("\n")
        return self.row_height

    def address_of(self, item: Character) -> str:
        return f"character:{item.id}"

    def draw_drop_mark(self, canvas: Canvas, character: Character) -> None:
        if character is self._under_drag:
            canvas.box(0, 0, canvas.width, self.row_height, "alarm", "bad", radius=4)

    def in_words(self, character: Character) -> str:
        return in_words(self.campaign, self._glance(character))

    def chosen(self) -> list[Character]:
        """Those that a key acts on; never none."""
        if chosen := self.selected():
            return chosen
        if current := self.current():
            return [current]
        raise Refusal("Select a character first." if self.items else self.empty)

    def chosen_ids(self) -> list[str]:
        return [character.id for character in self.chosen()]

    def foremost(self) -> Character:
        """For what is done to one character only."""
        chosen, current = self.chosen(), self.current()
        return current if current and current in chosen else chosen[0]

    def perform(self, verb: Verb) -> None:
        attempt(self, partial(verb.act, self))

    def press_letter(self, letter: str) -> None:
        """As if the list had the keys."""
        if not (verb := next((verb for verb in self._verbs if letter.upper() in keys_of(verb.key)), None)):
            raise Refusal(f"{letter.upper()} does nothing in the list.")
        verb.act(self)

    def ask(self, question: Question, typed: str = "") -> None:
        index = self.rows.index(self.items.index(self.foremost()))
        self.scrollTo(index)
        area = self.visualRect(index)
        area.setWidth(self.viewport().width())
        self.entry.ask(question, typed, area.translated(self.viewport().pos()))

    def ask_change(self, typed: str = "-") -> None:
        people = self.chosen()
        commit = partial(pools.roll_change, self.campaign, [each.id for each in people])
        self.ask(Question(partial(self._describe_change, people), commit), typed)

    def _describe_change(self, people: Sequence[Character], text: str) -> str:
        who = people[0].name if len(people) == 1 else count(len(people), "character")
        try:
            if rolled := pools.read_dice_change(text):
                label = pools.gauge_named(self.campaign, people[0], rolled[2]).label
                return f"Roll {rolled[1]} {'onto' if rolled[0] > 0 else 'off'} {label} for {who}"
            by, name = pools.read_change(text)
            return f"{pools.gauge_named(self.campaign, people[0], name).label} {signed(by)} for {who}"
        except Refusal:
            names = [gauge.short_label.lower().rstrip(".") for gauge in self._glance(people[0]).gauges[1:2]]
            return ", ".join([f"{who[:20]}: -7", "+3", "-2d8", *(f"-2 {name}" for name in names)])

    def type_digit(self, digit: str) -> None:
        """Without its sign, a change is refused rather than guessed at."""
        self.ask_change(digit)

    def open_menu(self, origin: QWidget, at: QPoint | None = None) -> None:
        pop_menu(origin, [verb.menu_item(self) for verb in self._verbs], at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = typed(event)
        if is_held_delete(event):
            return
        if verb := chosen_by(event, {verb.key: verb for verb in self._verbs}):
            self.perform(verb)
        elif pressed(event, "characters.select"):
            self.selectionModel().select(self.currentIndex(), self.selectionModel().SelectionFlag.Toggle)
        elif text in ("-", "+", "−", "–"):
            attempt(self, partial(self.ask_change, text))
        elif text.isdecimal():
            attempt(self, partial(self.type_digit, text))
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.open_menu(self, event.globalPos())

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if self.hasFocus():
            self.share_selection()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.items and not self.selectedIndexes() and event.reason() != Qt.FocusReason.MouseFocusReason:
            self.select((self.current() or self.items[0]).id)
        self.share_selection()

    def _drop_selection(self) -> None:
        """A list that has the focus needs its place for the next key."""
        if not self.hasFocus():
            self.clearSelection()

    def share_selection(self) -> None:
        self.context.selected = tuple(character.id for character in self.selected())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        plain_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if plain_click and (character := self.item_at(point)) and self.is_on_chips(character, point):
            pop_menu(self, chip_menu(self.context, character), event.globalPosition().toPoint())

    def is_on_chips(self, character: Character, point: QPoint) -> bool:
        ruler = Canvas(None, self.viewport().width())
        start, end = draw_character(ruler, self.campaign, self._glance(character), self.indent).chips
        down = point.y() - self.visualRect(self.indexAt(point)).top()
        return start <= point.x() / ruler.scale < end and down / ruler.scale <= CHIP_HEIGHT + 1

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(DRAGGED_CONDITION))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        character = self.item_at(event.position().toPoint())
        self._hover(character if character and character.kind != "template" else None)
        event.setAccepted(self._under_drag is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._hover(None)

    def _hover(self, character: Character | None) -> None:
        self._under_drag = character
        self.viewport().update()

    def dropEvent(self, event: QDropEvent) -> None:
        """Dropped on one of several selected rows, a condition goes to them all."""
        self._hover(None)
        rulebook, _, condition = bytes(event.mimeData().data(DRAGGED_CONDITION).data()).decode().partition("/")
        if (character := self.item_at(event.position().toPoint())) and rulebook in self.campaign.rulebooks:
            ids = self.chosen_ids() if character in self.selected() else [character.id]
            event.setAccepted(attempt(self, partial(conditions.afflict, self.campaign, ids, rulebook, condition)))
