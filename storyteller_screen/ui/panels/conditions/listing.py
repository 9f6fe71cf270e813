"""Every condition of the shown games, with who has it, as a list to filter and to drag from."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QDrag, QMouseEvent
from PySide6.QtWidgets import QApplication

from storyteller_screen.model.campaign import Campaign, Changed
from storyteller_screen.model.campaign.records import Character, OwnCondition
from storyteller_screen.model.characters import conditions
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.words import folded
from storyteller_screen.ui.cards.dragging import DRAGGED_CONDITION
from storyteller_screen.ui.keys.keymap import with_key
from storyteller_screen.ui.panels.characters import ending
from storyteller_screen.ui.panels.characters.ending import Held, end_items
from storyteller_screen.ui.panels.characters.row import MARGIN, Tag, counted, draw_tags, fitted, width_of
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.buttons import MenuItem, pop_menu
from storyteller_screen.ui.widgets.canvas import CHIP_HEIGHT, Canvas
from storyteller_screen.ui.widgets.dialogs import Dialog
from storyteller_screen.ui.widgets.filtered_list import Finder
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.rows import RowList

_HEIGHT = 40
_NO_MATCH = "No condition matches. Clear the filter, or define one of your own."
_NONE_AT_ALL = "This game lists no conditions. Define your own with + in Conditions."


class Listed(NamedTuple):
    rulebook: Rulebook
    condition: Condition
    held: list[Held]

    @property
    def key(self) -> str:
        return f"{self.rulebook.id}/{self.condition.id}"

    @property
    def address(self) -> str:
        return f"rule:{self.rulebook.id}.condition-{self.condition.id}"


def matching(campaign: Campaign, text: str) -> list[Listed]:
    """The best matches first; among equals the playing game's, and among those the ones that someone has."""
    held: dict[tuple[str, str], list[Held]] = {}
    for character in campaign.all(Character):
        for affliction in character.afflictions:
            held.setdefault((affliction.rulebook, affliction.condition), []).append((character, affliction))
    found = [
        Listed(rulebook, condition, held.get((rulebook.id, condition.id), []))
        for rulebook in campaign.shown
        for condition in campaign.house(rulebook.id).conditions.values()
    ]
    playing, words = campaign.playing, folded(text).split()
    found.sort(key=lambda each: (each.rulebook is not playing, not each.held))
    if words:
        found = [each for each in found if all(word in _searched(each) for word in words)]
        found.sort(key=lambda each: not folded(each.condition.name).startswith(words[0]))
    return found


def changes_holders(changed: Changed) -> bool:
    def shown_of(record: object) -> object:
        return (record.name, record.afflictions) if isinstance(record, Character) else None

    return any(shown_of(edit.before) != shown_of(edit.after) for edit in changed.edits)


def _searched(listed: Listed) -> str:
    holders = [character.name for character, _ in listed.held]
    return folded(" ".join([listed.condition.name, listed.condition.summary, listed.rulebook.title, *holders]))


class ConditionList(RowList[Listed]):
    def __init__(self, context: WindowContext, name: str = "Conditions", height: float = _HEIGHT) -> None:
        super().__init__(name, self._draw, lambda listed: listed.key, height=height)
        self._context, self._campaign = context, context.campaign
        self._pressed_at: QPoint | None = None

    def show_matching(self, text: str) -> None:
        self.empty = _NO_MATCH if text.strip() else _NONE_AT_ALL
        self.show_items(matching(self._campaign, text))

    def _tags(self, listed: Listed) -> list[Tag]:
        left = partial(conditions.time_left, self._campaign)
        return counted(Tag(who.name, left(has.ending), "bad", f"character:{who.id}") for who, has in listed.held)

    def _draw(self, canvas: Canvas, listed: Listed) -> float:
        self._draw_heading(canvas, listed)
        summary = listed.condition.summary
        canvas.text(summary, MARGIN, 21, canvas.width - 2 * MARGIN, 16, tone="faint", size=SMALL_SIZE)
        return _HEIGHT

    def _draw_heading(self, canvas: Canvas, listed: Listed) -> float:
        """Gives where the chips begin. Only the playing game's label gives way to them."""
        right, game = canvas.width - MARGIN, listed.rulebook.title if len(self._campaign.shown_ids) > 1 else ""
        x = MARGIN + 8 + canvas.text(listed.condition.name, MARGIN, 2, right * 0.6, bold=True, about=listed.address)
        reserved = 0 if listed.rulebook is self._campaign.playing else min(canvas.measure(game, SMALL_SIZE) + 6, 60)
        room = right + 3 - x - reserved
        tags = fitted(canvas, self._tags(listed), room)
        start = right + 3 - min(width_of(canvas, tags), room)
        spare = start - 3 - x - 4 * bool(tags)
        if reserved or spare >= canvas.measure(game, SMALL_SIZE):
            canvas.text(game, x, 3, spare, tone="faint", size=SMALL_SIZE, align="right")
        draw_tags(canvas, tags, start, 2, room)
        return start

    def chosen(self) -> Listed:
        if (listed := self.current()) is None:
            raise Refusal("Choose a condition first.")
        return listed

    def apply(self) -> None:
        self._context.open(f"afflict:{self.chosen().key}")

    def read(self) -> None:
        listed = self.chosen()
        ending.read(self._context, listed.rulebook.id, listed.condition.id)

    def offer_ending(self) -> None:
        if not (listed := self.chosen()).held:
            raise Refusal(f"Nobody is {listed.condition.name[:60]}.")
        pop_menu(self, end_items(self._campaign, listed.held), self.beside_current())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if listed := self.current():
            reading = "Edit or delete it…" if self._campaign.get(OwnCondition, listed.condition.id) else "Read it"
            items: list[MenuItem] = [("Apply it… (Enter)", self.apply), (with_key(reading, "second"), self.read)]
            pop_menu(self, [*items, *end_items(self._campaign, listed.held)], event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed_at = event.position().toPoint() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start = self._pressed_at
        if start is None or (event.position().toPoint() - start).manhattanLength() < QApplication.startDragDistance():
            return
        self._pressed_at = None
        if listed := self.item_at(start):
            drag = QDrag(self)
            drag.setMimeData(as_dragged(listed))
            drag.setPixmap(self.viewport().grab(self.visualRect(self.indexAt(start)).adjusted(0, 0, 0, -px(18))))
            drag.exec(Qt.DropAction.CopyAction)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point, self._pressed_at = self._pressed_at, None
        listed = None if point is None else self.item_at(point)
        if point is not None and listed and listed.held and self._is_on_chips(listed, point):
            attempt(self, self.offer_ending)

    def address_of(self, item: Listed) -> str:
        return item.address

    def _is_on_chips(self, listed: Listed, point: QPoint) -> bool:
        ruler = Canvas(None, self.viewport().width())
        down = (point.y() - self.visualRect(self.indexAt(point)).top()) / ruler.scale
        return point.x() / ruler.scale >= self._draw_heading(ruler, listed) and down <= CHIP_HEIGHT + 2


def as_dragged(listed: Listed) -> QMimeData:
    data = QMimeData()
    data.setData(DRAGGED_CONDITION, listed.key.encode())
    return data


class Picker(Dialog):
    """The list as a dialog, for when the characters are chosen first."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.window, "Which condition?")
        self.rows = ConditionList(context)
        self.finder = Finder("Filter the conditions", self.rows, "Type its first letters")
        self.rows.setMinimumHeight(px(6 * _HEIGHT))
        self.finder.textChanged.connect(self._filter)
        self.rows.opened.connect(self.accept)
        self.accepted.connect(self._go_on)
        self._filter()
        self.present([self.finder, (self.rows, 1)], [("Choose", self.rows.chosen)])
        self.finder.setFocus()

    def _filter(self) -> None:
        self.rows.show_matching(self.finder.text())
        self.rows.select_first()

    def _go_on(self) -> None:
        attempt(self.parentWidget(), self.rows.apply)
