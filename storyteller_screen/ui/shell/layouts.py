"""Named layouts: four for the usual situations, and the Storyteller's own. Each remembers how it was left."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.shell.docks import Plan
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import pop_menu

with on_first_use():
    from storyteller_screen.ui.widgets.dialogs import ask_text

PLANS: dict[str, Plan] = {
    "Explore": [
        [(100, ["screen", "procedures", "reference", "notes", "tables", "encounter"])],
        [(62, ["journal", "timers", "tracks", "party"]), (38, ["dice", "conditions"])],
    ],
    "Combat": [
        [(100, ["encounter", "screen", "procedures", "reference"])],
        [(34, ["sheet", "foes"]), (22, ["in_play", "conditions"]), (44, ["journal", "timers", "dice"])],
    ],
    "Downtime": [
        [(62, ["reference", "notes", "tables"]), (38, ["timers", "tracks", "calendar", "conditions"])],
        [(100, ["procedures", "sheet"])],
        [(36, ["party"]), (64, ["journal", "dice"])],
    ],
    "Prep": [
        [(100, ["tree"])],
        [(100, ["notes", "sheet", "tables", "reference", "procedures", "odds", "encounter"])],
        [(45, ["last_time", "journal", "party"]), (55, ["calendar", "tracks", "timers"])],
    ],
}
_EDITIONS = {"Explore": 1, "Combat": 1, "Prep": 1}
"""Raise one when its plan is made anew, and what was kept of the older plan gives way to it."""
_COMPANIONS = {
    "last_time": "journal",
    "screen": "procedures",
    "foes": "party",
    "party": "journal",
    "timers": "journal",
    "tracks": "timers",
    "calendar": "timers",
    "dice": "journal",
    "conditions": "reference",
    "notes": "reference",
    "tree": "journal",
    "tables": "reference",
}
_MOST_OWN = 5  # each has a key


class Layouts(QObject):
    switched = Signal()

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context, self._preferences = context, context.preferences
        context.docks.companions = _COMPANIONS
        self._fight_in_sight = False
        context.docks.settled.connect(self._put_party_behind)
        for name in PLANS:
            context.add_command(f"{name} layout", "Layout", partial(self.switch, name))
        for place in range(len(PLANS), len(PLANS) + _MOST_OWN):
            title = f"Your own layout {place - len(PLANS) + 1}"
            context.add_command(title, "Layout", partial(self._switch_to_place, place))
        context.add_command("Save this layout as…", "Layout", self._ask_name)
        context.add_command("Delete a layout…", "Layout", self._offer_deletion)
        context.add_command("Reset this layout", "Layout", self.reset, keywords="default docks panels")
        context.add_command("Maximize or restore the panel", "Layout", context.way_back.maximise_or_restore)
        context.add_command("Float or dock the panel", "Layout", self._float)
        context.add_command("Close the panel", "Layout", self._close)
        context.add_command("Next panel", "Layout", partial(self._step, 1))
        context.add_command("Previous panel", "Layout", partial(self._step, -1))
        context.add_command("Next tab", "Layout", self._next_tab)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*PLANS, *self._preferences.arrangements]))

    @property
    def current(self) -> str:
        return self._preferences.layout if self._preferences.layout in self.names else next(iter(PLANS))

    def _put_party_behind(self) -> None:
        """The encounter has the heroes' lines, so as it comes into sight the Party gives way to a tab beside it."""
        docks, before = self._context.docks, self._fight_in_sight
        if docks.has_maximised:
            return
        party, self._fight_in_sight = docks.all["party"], docks.all["encounter"].in_front
        fellows = [dock for dock in party.group if dock is not party]
        if self._fight_in_sight and not before and party.in_front and fellows:
            docks.reveal(fellows[0].id, focus=False)

    def remember(self) -> None:
        edition = _EDITIONS.get(self.current, 0)
        self._preferences.arrangements[self.current] = replace(self._context.docks.arrangement(), edition=edition)

    def switch(self, name: str) -> None:
        self.remember()
        self._preferences.layout = name
        self.apply()

    def apply(self) -> None:
        docks, kept = self._context.docks, self._preferences.arrangements.get(self.current)
        docks.tab_order = [id_ for groups in PLANS.get(self.current, ()) for _, ids in groups for id_ in ids]
        if not (kept and kept.edition >= _EDITIONS.get(self.current, 0) and docks.restore(kept)):
            docks.lay_out(
                PLANS.get(self.current) or next(iter(PLANS.values())),
                wide_side=self.current == "Combat",
                narrow_first=self.current == "Prep",
            )
        docks.laid_out.emit()
        docks.settle()
        self.switched.emit()

    def reset(self) -> None:
        if self.current not in PLANS:
            self._preferences.layout = ""
        self._preferences.arrangements.pop(self.current, None)
        self.apply()

    def save_as(self, name: str) -> None:
        name = name.strip()
        if not name or name in PLANS:
            raise Refusal("Give the layout a name of its own.")
        if name not in self.names and len(self.names) == len(PLANS) + _MOST_OWN:
            raise Refusal(f"There is room for {_MOST_OWN} layouts of your own. Delete one first.")
        self._preferences.arrangements[name] = self._context.docks.arrangement()
        self._preferences.layout = name
        self.switched.emit()

    def delete(self, name: str) -> None:
        in_use = name == self.current
        del self._preferences.arrangements[name]
        if in_use:
            self.apply()
        else:
            self.switched.emit()

    def _switch_to_place(self, place: int) -> None:
        if place < len(self.names):
            self.switch(self.names[place])
        else:
            self._ask_name()

    def _ask_name(self) -> None:
        ask_text(self._context.window, "Save this layout as", "Save", self.save_as)

    def _offer_deletion(self) -> None:
        if not (own := self.names[len(PLANS) :]):
            raise Refusal("You have no layouts of your own.")
        window = self._context.window
        items = [(f"Delete {name}", partial(self.delete, name)) for name in own]
        pop_menu(window, items, window.mapToGlobal(window.rect().center()))

    def _float(self) -> None:
        if dock := self._context.docks.focused():
            self._context.docks.restore_size()
            dock.toggle_floating()

    def _close(self) -> None:
        if dock := self._context.docks.focused():
            self._context.docks.restore_size()
            dock.close()

    def _step(self, by: int) -> None:
        docks = self._context.docks
        shown = sorted((dock for dock in docks.all.values() if dock.in_front), key=lambda dock: (dock.x(), dock.y()))
        if shown:
            place = shown.index(focused) + by if (focused := docks.focused()) in shown and focused else 0
            docks.reveal(shown[place % len(shown)].id)

    def _next_tab(self) -> None:
        if dock := self._context.docks.focused():
            self._context.docks.reveal(dock.group[(dock.group.index(dock) + 1) % len(dock.group)].id)
