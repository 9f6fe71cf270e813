"""The list of a game's parts, with a row for adding each kind."""

from typing import NamedTuple

from storyteller_screen.rules.own_games.forms.names import title_of
from storyteller_screen.rules.own_games.forms.to_game import Reading
from storyteller_screen.ui.keys.keymap import first_key
from storyteller_screen.ui.theme import SMALL_SIZE
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.rows import RowList

ADDED_KINDS = ("procedure", "condition", "page", "foe")
_HEIGHT = 24


class Item(NamedTuple):
    key: str  # of a form or, in a row that adds one, its kind
    title: str
    shortcut: str = ""  # the id of its key
    has_trouble: bool = False

    @property
    def adds(self) -> bool:
        return self.key in ADDED_KINDS


class Outline(RowList[Item]):
    def __init__(self) -> None:
        super().__init__("The parts of the game", _draw, lambda item: item.key, height=_HEIGHT)

    def show_game(self, reading: Reading, current: str) -> None:
        game, fight = reading.forms, reading.forms.all("fight")[0]
        on_first = any(key == game.key for key, _ in reading.troubles) or any(
            map(reading.has_trouble, game.all("stat"))
        )
        items = [Item(game.key, title_of(game), "editor.stats", on_first)]
        for kind in ADDED_KINDS:
            items.append(Item(kind, f"+ {kind.capitalize()}", f"editor.{kind}"))
            items += [Item(each.key, title_of(each), "", reading.has_trouble(each)) for each in game.all(kind)]
        if reading.base is None:
            items.append(Item(fight.key, title_of(fight), "editor.fight", reading.has_trouble(fight)))
        now = self.current()
        if items != list(self.items) or not (now and (now.key == current or (now.adds and self.hasFocus()))):
            self.selectionModel().blockSignals(True)
            self.show_items(items)
            self.select(current)
            self.selectionModel().blockSignals(False)
            self.viewport().update()


def _draw(canvas: Canvas, item: Item) -> float:
    x, end = 6 if item.shortcut else 18, canvas.width - 6
    aside, tone = ("to mend", "bad") if item.has_trouble else (first_key(item.shortcut), "faint")
    taken = canvas.measure(aside, SMALL_SIZE)
    canvas.text(item.title, x, 0, end - x - taken - 4, _HEIGHT, tone="accent" if item.adds else "plain")
    canvas.text(aside, x, 0, end - x, _HEIGHT, tone=tone, size=SMALL_SIZE, align="right")
    return _HEIGHT
