"""The dialog that applies one condition: to whom, until when, from what, and whether in secret."""

import re

from PySide6.QtCore import QItemSelectionModel
from PySide6.QtWidgets import QAbstractItemView

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import actors, combatants
from storyteller_screen.model.campaign.records import Character, Ending
from storyteller_screen.model.characters import conditions
from storyteller_screen.model.time import events
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.time.game_time import read_span
from storyteller_screen.rules.words import count, listed, read_number
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.buttons import Check
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.dialogs import Dialog
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit
from storyteller_screen.ui.widgets.layouts import Part, row
from storyteller_screen.ui.widgets.rows import RowList
from storyteller_screen.ui.widgets.text import Label, shortened

MOST_ROUNDS = 999
_ROW, _ROWS_IN_VIEW = 24, 7


def open_apply_dialog(context: WindowContext, rulebook: str, condition: str) -> None:
    campaign = context.campaign
    if rulebook not in campaign.rulebooks or condition not in campaign.house(rulebook).conditions:
        raise Refusal("That condition is no longer in the campaign.")
    if not _candidates(campaign):
        raise Refusal(f"There is nobody to apply it to. Add a hero in Party ({key_name('Party')}) first.")
    ApplyDialog(context, rulebook, campaign.house(rulebook).conditions[condition])


def _candidates(campaign: Campaign) -> list[Character]:
    """Combatants in their order, then heroes, then other foes."""
    others = sorted(actors(campaign), key=lambda each: each.kind != "hero")
    return list({each.id: each for each in (*combatants(campaign), *others)}.values())


class ApplyDialog(Dialog):
    def __init__(self, context: WindowContext, rulebook: str, condition: Condition) -> None:
        super().__init__(context.window, f"Apply {condition.name}", width=460)
        self._campaign, self._rulebook, self._condition = context.campaign, rulebook, condition
        self._ticked: set[str] = set()
        self.heading = Label(look="bold")
        self.people: RowList[Character] = RowList("Who", self._draw, lambda each: each.id, height=_ROW)
        self.length = LineEdit("How long: rounds, or game time", hint="2, or 10m", width=92)
        self.ending, self.anchor = Combo("How it ends", self._fit, width=210), Combo("Whose turn")
        self.source, self.secret = LineEdit("Source", hint="From what, if you like"), Check("Secret from the players")
        self._offer_people(context.selected)
        self._offer_endings()
        self.length.textEdited.connect(self._follow_length)
        about = f"{self._campaign.rulebooks[rulebook].title} · {condition.summary}".removesuffix(" · ")
        body: list[Part] = [
            Label(shortened(about, 160), "faint", wrap=True),
            self.heading,
            self.people,
            row(Label("Lasts"), self.length, (self.ending, 2), (self.anchor, 1)),
            row((self.source, 1), self.secret),
        ]
        self.present(body, [("Apply", self._apply)])
        self._fit(self.ending.key())
        self.people.opened.connect(self.buttons[0].click)
        (self.length if self._ticked else self.people).setFocus()

    def _offer_people(self, selected: tuple[str, ...]) -> None:
        people, flag = self.people, QItemSelectionModel.SelectionFlag
        people.setSelectionMode(QAbstractItemView.SelectionMode.MultiSelection)
        people.doubleClicked.disconnect()  # two quick ticks are not Enter
        people.show_items(_candidates(self._campaign))
        people.setFixedHeight(px(_ROW) * min(len(people.items), _ROWS_IN_VIEW) + 2)
        for place, character in reversed(list(enumerate(people.items))):
            if character.id in selected:
                people.selectionModel().setCurrentIndex(people.rows.index(place), flag.Select)
        people.selectionModel().selectionChanged.connect(self._count_ticks)
        self._count_ticks()

    def _count_ticks(self) -> None:
        ticked = self.people.selected()
        self._ticked = {each.id for each in ticked}
        names = shortened(listed([each.name for each in ticked]), 52)
        self.heading.setText(f"To {names}" if ticked else "To whom? Space selects a name.")

    def _draw(self, canvas: Canvas, character: Character) -> float:
        canvas.tick_box(6, 5, character.id in self._ticked)
        has = any((a.rulebook, a.condition) == (self._rulebook, self._condition.id) for a in character.afflictions)
        note = "has it already" if has else "hidden foe" if character.hidden and character.who.foe else character.kind
        taken = canvas.text(note, 0, 2, canvas.width - 8, tone="faint", size=SMALL_SIZE, align="right")
        canvas.text(character.name, 28, 2, canvas.width - taken - 44)
        return _ROW

    def _offer_endings(self) -> None:
        rounds, fighting = self._condition.rounds, combatants(self._campaign)
        by_hand = "until ended by hand"
        self._endings = {
            "usual": f"as usual: {count(rounds, 'round')}" if rounds else by_hand,
            **({"hand": by_hand} if rounds else {}),
            "rounds": "rounds",
            "time": "of game time",
            **({"turn-start": "to the next turn’s start of"} if fighting else {}),
            **({"turn-end": "to the next turn’s end of"} if fighting else {}),
            "scene": "until the scene ends",
        }
        self.ending.show_options(self._endings)
        self.anchor.show_options({each.id: each.name for each in fighting}, self._campaign.encounter.turn)

    def _follow_length(self, text: str) -> None:
        """A bare number is rounds, and anything with a unit is game time."""
        kind = "usual" if not text.strip() else "rounds" if _without_rounds(text).isdecimal() else "time"
        self.ending.show_options(self._endings, kind)
        self.anchor.hide()

    def _fit(self, kind: str) -> None:
        self.anchor.setVisible(kind.startswith("turn"))
        if kind not in ("rounds", "time"):
            self.length.clear()

    def _read_ending(self) -> Ending | None:
        campaign, text = self._campaign, self.length.text()
        match self.ending.key():
            case "rounds":
                if not 1 <= (rounds := read_number(_without_rounds(text) or "0")) <= MOST_ROUNDS:
                    raise Refusal(f"Type how many rounds it lasts, from 1 to {MOST_ROUNDS}.")
                return conditions.after_rounds(campaign, rounds)
            case "time" if until := re.fullmatch(r"(?i)\s*until (.+)", text):
                return conditions.after_time(campaign, events.read_due(campaign, until[1]) - campaign.clock.seconds)
            case "time":
                if not text.strip() or not (seconds := read_span(text)):
                    raise Refusal("Type how long it lasts, such as 10m, 2h or until tomorrow.")
                return conditions.after_time(campaign, seconds)
            case "turn-start":
                return conditions.with_turn(campaign, "turn-start", self._anchor())
            case "turn-end":
                return conditions.with_turn(campaign, "turn-end", self._anchor())
            case kind:
                return {"hand": conditions.BY_HAND, "scene": conditions.WITH_SCENE}.get(kind)

    def _anchor(self) -> str:
        if all(combatant.id != self.anchor.key() for combatant in self._campaign.encounter.combatants):
            raise Refusal("That combatant has left the encounter.")
        return self.anchor.key()

    def _apply(self) -> None:
        if not (ids := [each.id for each in self.people.selected()]):
            self.people.setFocus()
            raise Refusal("Select at least one name, with Space or a click.")
        source, secret = self.source.text().strip(), self.secret.isChecked()
        conditions.afflict(
            self._campaign, ids, self._rulebook, self._condition.id, self._read_ending(), source=source, secret=secret
        )


def _without_rounds(text: str) -> str:
    """The 2 of "2r" or "2 rounds"."""
    amount, letter, rest = text.lower().partition("r")
    return amount.strip() if "rounds".startswith(letter + rest.strip()) else text.strip()
