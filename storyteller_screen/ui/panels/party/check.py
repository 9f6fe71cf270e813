"""One secret check for the whole party: a skill's name, Enter, and the results side by side."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from weakref import WeakKeyDictionary

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import heroes
from storyteller_screen.model.characters import checks
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rolls import Throw
from storyteller_screen.rules.words import folded, number
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.dialogs import Dialog
from storyteller_screen.ui.widgets.filtered_list import Finder
from storyteller_screen.ui.widgets.inputs import NumberEdit
from storyteller_screen.ui.widgets.layouts import row
from storyteller_screen.ui.widgets.rows import RowList
from storyteller_screen.ui.widgets.text import Label, shortened

_NAME_ROW, _RESULT_ROW, _ROWS_IN_VIEW = 24, 42, 7
_TRAILING_TARGET = re.compile(r"\s+(?:vs\.?\s*|dc\s*|tn\s*)?([0-9]{1,4})$", re.IGNORECASE)
_last_rolled: WeakKeyDictionary[Campaign, str] = WeakKeyDictionary()


def ask_for_check(context: WindowContext) -> None:
    if not heroes(context.campaign):
        raise Refusal(f"There are no heroes to roll for. Add them in Party ({key_name('Party')}).")
    CheckDialog(context)


def _known_names(campaign: Campaign) -> list[str]:
    """What the heroes have and then, where anyone may try anything, what else the book names."""
    return list(dict.fromkeys([*checks.party_check_names(campaign), *checks.untrained_names(campaign.playing)]))


class CheckDialog(Dialog):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.window, "Secret party check")
        self._context, self._campaign = context, context.campaign
        self._known = _known_names(self._campaign)
        self._throws: list[Throw] = []
        self.names: RowList[str] = RowList("Checks", self._draw, str, empty="No such check.", height=_NAME_ROW)
        self.names.setFixedHeight(px(_NAME_ROW) * _ROWS_IN_VIEW + 2)
        self.finder = Finder("Skill", self.names, "A skill, such as “perc” or “perc 15”")
        self.target = NumberEdit("Target", hint="Target", width=72)
        self.finder.setText(_last_rolled.get(self._campaign, ""))
        self.finder.selectAll()
        self.finder.textChanged.connect(self._complete)
        self._complete()
        self.accepted.connect(self._show_results)
        self.present([row((self.finder, 1), self.target), self.names], [("Roll for everyone", self._roll)])
        self.names.opened.connect(self.buttons[0].click)
        self.finder.setFocus()

    def _complete(self) -> None:
        typed = _TRAILING_TARGET.sub("", self.finder.text().strip()[:200])
        wanted = folded(typed)
        found = [name for name in self._known if wanted in folded(name)]
        found.sort(key=lambda name: (folded(name) != wanted, not folded(name).startswith(wanted)))
        if typed and self._campaign.playing.check_named and wanted not in map(folded, found):
            found.append(typed)
        self.names.show_items(found)
        self.names.select_first()

    def _draw(self, canvas: Canvas, name: str) -> float:
        note = "" if name in self._known else "as typed: on nobody’s sheet"
        taken = canvas.text(note, 0, 2, canvas.width - 8, tone="faint", size=SMALL_SIZE, align="right")
        canvas.text(name, 8, 2, canvas.width - taken - 20)
        return _NAME_ROW

    def _roll(self) -> None:
        if (name := self.names.current()) is None:
            raise Refusal("Type the name of a check.")
        trailing = _TRAILING_TARGET.search(self.finder.text().strip()[:200])
        self._throws = checks.party_check(self._campaign, name, int(trailing[1]) if trailing else self.target.value())
        _last_rolled[self._campaign] = name

    def _show_results(self) -> None:
        if self._throws:
            Results(self._context, self._throws)


class Results(Dialog):
    """The highest first. Enter or Escape closes it."""

    def __init__(self, context: WindowContext, throws: Sequence[Throw]) -> None:
        roll = throws[0].roll
        against = "" if roll.target is None else f" against {number(roll.target)}"
        super().__init__(context.window, f"{shortened(roll.title, 30)}{against}")
        book = context.campaign.playing
        draw = partial(_draw_throw, book.remark if book.is_own else None)
        self.rows: RowList[Throw] = RowList("Results", draw, lambda each: each.roll.who.id, height=_RESULT_ROW)
        self.rows.show_items(sorted(throws, key=_standing, reverse=True))
        self.rows.setFixedHeight(px(_RESULT_ROW) * min(len(throws), _ROWS_IN_VIEW) + 2)
        graded = book.is_own and book.remark and book.remark(throws[0])
        passed = (
            "" if roll.target is None or graded else f"{sum(each.passed for each in throws)} of {len(throws)} passed. "
        )
        self.present([self.rows, Label(f"{passed}It is in the journal, in secret.", "faint")], [], "Close")
        self.rows.opened.connect(self.accept)
        self.rows.setFocus()


def _standing(thrown: Throw) -> tuple[bool, list[int]]:
    return not thrown.roll.doomed, sorted(thrown.faces, reverse=True) if thrown.roll.unsummed else [thrown.total]


def _draw_throw(result_of: Callable[[Throw], str] | None, canvas: Canvas, thrown: Throw) -> float:
    result = result_of(thrown) if result_of else ""
    judged = not result and (thrown.roll.target is not None or thrown.roll.doomed)
    verdict, tone = ("", "plain") if not judged else ("Passes", "good") if thrown.passed else ("Fails", "bad")
    canvas.text(thrown.roll.who.name, 56, 2, canvas.width - 130, bold=True)
    if not thrown.roll.unsummed:
        canvas.text(number(thrown.total), 0, 0, 44, _RESULT_ROW, tone=tone, size=22, bold=True, align="right")
    canvas.text(result or verdict, 0, 2, canvas.width - 8, tone=tone, align="right")
    canvas.text(thrown.working, 56, 22, canvas.width - 64, 16, tone="faint", size=SMALL_SIZE)
    return _RESULT_ROW
