"""The turn order as a list. What is selected in it is the target, and its rows can be dragged."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication

from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.game_view import combatants
from storyteller_screen.model.campaign.records import Character, OwnCondition, Settings
from storyteller_screen.model.characters import pools
from storyteller_screen.model.encounter import turn_order
from storyteller_screen.model.encounter.letters import letters
from storyteller_screen.model.text.faults import on_fault
from storyteller_screen.rules.words import number
from storyteller_screen.ui.panels.characters.listing import CharacterList, Verb
from storyteller_screen.ui.panels.characters.row import fitted, width_of
from storyteller_screen.ui.panels.encounter import line
from storyteller_screen.ui.panels.encounter.initiative import ask_initiative
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.notices import attempt


class TurnOrder(CharacterList):
    picked = Signal()  # the Storyteller has changed the selection
    columns_changed = Signal()

    def __init__(self, context: WindowContext, verbs: Sequence[Verb], empty: str) -> None:
        super().__init__(context, "Turn order", verbs, empty)
        self.row_height, self.fills_selected = line.HEIGHT, False
        self.look_of = self._look
        self.columns = line.Columns()
        self.letters: dict[str, str] = {}
        self.offer_key: Callable[[QKeyEvent], bool] = lambda _: False  # it hears of each key first
        self._figures: dict[str, line.Figures] = {}
        self._marks: dict[str, line.Marks] = {}
        self._chances: Mapping[str, str] = {}
        self._aiming = False  # the selection is being set, not picked
        self._at_turn = False  # nothing has happened since the turn passed
        self._fitted: tuple[object, object] = (None, None)  # what the columns were made for
        self._grip: tuple[str, QPoint] | None = None  # who was pressed, and where
        self._landing: int | None = None  # the place that a dragged row would take

    def _forget_glances(self, changed: Changed) -> None:
        super()._forget_glances(changed)
        if changed.touches(Settings, OwnCondition):
            self._figures.clear()

    def _drop_selection(self) -> None:
        """The new turn has a target of its own."""

    def _figures_of(self, character: Character) -> line.Figures:
        known = self._figures.get(character.id)
        if known is None or known.character is not character:
            known = self._figures[character.id] = line.figures_of(self.campaign, character)
        return known

    def show_order(self) -> None:
        self._aiming, self.letters = True, letters(self.campaign)
        self.show_characters(combatants(self.campaign))
        self._aiming = False
        self._fit_columns()
        self._mark()

    def show_chances(self, chances: Mapping[str, str]) -> None:
        """Only the figures that have changed are painted again."""
        for place, each in enumerate(self.items):
            if chances.get(each.id) != self._chances.get(each.id) and (at := self.columns.chance):
                row = self.visualRect(self.rows.index(place))
                self.viewport().update(px(at.x), row.y(), px(at.width) + 1, row.height())
        self._chances = chances

    def _fit_columns(self) -> None:
        everyone = []
        for each in self.items:
            with on_fault(lambda _: None):  # that line says why
                everyone.append(self._figures_of(each))
        room = self.viewport().width(), px(100), {each.id for each in self.items}
        before, self._fitted = self._fitted, (room, everyone)
        if before == self._fitted:
            return
        held = self.columns.defenses if before[0] == room and self.campaign.encounter.round else ()
        if (columns := line.columns_for(Canvas(None, room[0]), everyone, held)) != self.columns:
            self.columns = columns
            self.viewport().update()
            self.columns_changed.emit()

    def _mark(self) -> None:
        """Only the lines whose marks have changed are painted again."""
        fight, chosen, before = self.campaign.encounter, {each.id for each in self.selected()}, self._marks
        self._marks, self._at_turn, above = {}, False, ""
        for place, one in enumerate(fight.combatants):
            acting, follows, above = one.id == fight.turn, bool(one.shares) and one.shares == above, one.shares
            state, letter = (one.initiative, one.surprised, one.delaying), self.letters.get(one.id, "")
            aimed_at = one.id in chosen and bool(fight.turn) and chosen != {fight.turn}
            self._marks[one.id] = line.Marks(*state, letter, acting, follows, one.id in chosen, aimed_at)
            if self._marks[one.id] != before.get(one.id):
                self.update(self.rows.index(place))

    def aim_at(self, ids: Collection[str]) -> None:
        """Select exactly these."""
        selection, flag = QItemSelection(), QItemSelectionModel.SelectionFlag
        indexes = [self.rows.index(place) for place, each in enumerate(self.items) if each.id in ids]
        for index in indexes:
            selection.select(index, index)
        self._aiming = True
        self.selectionModel().setCurrentIndex(indexes[-1] if indexes else self.rows.index(-1), flag.NoUpdate)
        self.selectionModel().select(selection, flag.ClearAndSelect)
        self._aiming = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if self.items:
            self._mark()
            if not self._aiming:
                self.picked.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_columns()
        if self._at_turn:
            self.scroll_to_turn()
        elif event.size().height() <= self.visualRect(self.currentIndex()).bottom() < event.oldSize().height():
            self.scrollTo(self.currentIndex())  # the card has grown over the target

    def scroll_to_turn(self) -> None:
        """To the target, and then to whoever acts. It holds through the new height that their card leaves the list."""
        self._at_turn = True
        acting = [place for place, each in enumerate(self.items) if each.id == self.campaign.encounter.turn]
        for index in (self.currentIndex(), *map(self.rows.index, acting)):
            self.scrollTo(index)

    def type_digit(self, digit: str) -> None:
        ask_initiative(self, digit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.offer_key(event):
            super().keyPressEvent(event)

    def _look(self, character: Character) -> object:
        """None while something is dragged, or if the line has a fault to tell."""
        if (marks := self._marks.get(character.id)) and not (self._grip or self._under_drag):
            with on_fault(lambda _: None):
                figures = self._figures_of(character)
                return figures, marks, self.columns, line.chips_of(self.campaign, figures, marks)
        return None

    def draw_over(self, canvas: Canvas, item: Character) -> None:
        if (chance := self._chances.get(item.id)) and (marks := self._marks.get(item.id)):
            line.draw_chance(canvas, chance, marks, self.columns)

    def draw_row(self, canvas: Canvas, character: Character) -> float:
        if not (marks := self._marks.get(character.id)):  # a hidden list catches up only when it is next shown
            return line.HEIGHT
        figures = self._figures_of(character)
        self.draw_drop_mark(canvas, character)
        line.draw_line(canvas, self.campaign, figures, marks, self.columns)
        if self._grip and self._landing == self.items.index(character):
            downward = self._grip[0] in [each.id for each in self.items[: self._landing]]
            canvas.box(0, line.HEIGHT - 2 if downward else 0, canvas.width, 2, "accent", radius=1)
        if canvas.painter is None:
            canvas.said = [*self.in_words(character).split("\n"), *self._marks_in_words(figures, marks)]
        return line.HEIGHT

    def _marks_in_words(self, figures: line.Figures, marks: line.Marks) -> list[str]:
        return [
            "hero" if figures.character.kind == "hero" else "foe",
            marks.letter and f"letter {marks.letter}",
            "" if marks.initiative is None else f"initiative {number(marks.initiative)}",
            "acting now" * marks.acting,
            "shares the turn above" * marks.follows,
            *(tag.text for tag in line.states_of(figures, marks)),
            *(f"{heading} {dice}" for heading, dice in figures.defenses.items() if dice),
            f"{chance} to hit" if (chance := self._chances.get(figures.character.id)) else "",
        ]

    def is_on_chips(self, character: Character, point: QPoint) -> bool:
        if not (character.afflictions and (marks := self._marks.get(character.id))):
            return False
        ruler, at = Canvas(None, self.viewport().width()), self.columns.tags
        taken = width_of(
            ruler, fitted(ruler, line.chips_of(self.campaign, self._figures_of(character), marks), at.width)
        )
        return at.x <= point.x() / ruler.scale < at.x + min(taken, at.width)

    def _step_pool(self, event: QMouseEvent) -> bool:
        """− and + leave the target as it is."""
        point = event.position().toPoint()
        character, step = self.item_at(point), line.step_at(self.columns, point.x() * 100 / px(100))
        if not (character and step and event.button() == Qt.MouseButton.LeftButton):
            return False
        pool, game = self._figures_of(character).pools[step[0]], self.campaign.playing.id
        if step[0] and pool.idle:
            return False
        attempt(self, partial(pools.step, self.campaign, character.id, game, pool.key, pool.label, step[1]))
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = self._landing = None
        if self._step_pool(event):
            return
        super().mousePressEvent(event)
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (pressed := self.item_at(point)):
            self._grip = pressed.id, point
            self.picked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._step_pool(event):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._grip and abs(point.y() - self._grip[1].y()) >= QApplication.startDragDistance():
            under = self.indexAt(QPoint(1, point.y()))
            self._landing = under.row() if under.isValid() else 0 if point.y() < 0 else len(self.items) - 1
            self.scrollTo(self.rows.index(self._landing))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grip, landing, self._grip, self._landing = self._grip, self._landing, None, None
        if grip and landing is not None:
            attempt(self, partial(turn_order.move, self.campaign, grip[0], landing))
            self.viewport().update()
        elif grip:
            super().mouseReleaseEvent(event)
