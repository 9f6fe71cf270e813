"""The dialog that corrects one old event."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from storyteller_screen.model.campaign.game_view import actors, combatants
from storyteller_screen.model.campaign.records import Character, Line
from storyteller_screen.model.encounter import corrections
from storyteller_screen.model.search.targets import Cast
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import listed
from storyteller_screen.ui.keys.keymap import with_key
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import Check
from storyteller_screen.ui.widgets.dialogs import Dialog
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit, NumberEdit
from storyteller_screen.ui.widgets.keys import bind_keys
from storyteller_screen.ui.widgets.layouts import Part, chain_tab_order, discard, holding, labelled, row
from storyteller_screen.ui.widgets.text import Label

_TAKE_BACK = "journal.take_back"


def ask_correction(context: WindowContext, line_id: str = "") -> None:
    """Of that line or, without one, of the latest event."""
    line = context.campaign.need(Line, line_id) if line_id else corrections.latest(context.campaign)
    if line is None or not corrections.can_correct(line):
        raise Refusal("There is nothing to correct: choose an attack, a change to a number or a condition.")
    corrections.check_still_played(context.campaign, line)
    CorrectionDialog(context, line)


class CorrectionDialog(Dialog):
    """Digits change the amount, and a few letters of a name the target."""

    def __init__(self, context: WindowContext, line: Line) -> None:
        super().__init__(context.window, "Correct an event", width=520)
        self._context, self._campaign, self._line = context, context.campaign, line
        self._names = {who.id: who.name for who in line.blow.targets} if line.blow else {}
        self._names |= {each.id: each.name for each in actors(self._campaign)}
        self.subject = Combo("Which target", self._show_subject)
        self.subject.show_options({id_: self._names.get(id_, "Someone") for id_ in corrections.subjects(line)})
        self.amount, self.wound = NumberEdit("Amount", width=70), Combo("Result")
        wounds = corrections.wounds_for(self._campaign, line)
        self.wound.show_options({"": "As it was"} | {name: name for name in wounds})
        self.target = LineEdit("It happened to")
        self._others = Combo("Or choose", self._choose_target)
        people = {each.id: each.name for each in (*combatants(self._campaign), *actors(self._campaign))}
        self._others.show_options({"": ""} | people)
        self._marks: dict[str, Check] = {}
        self._ticks = row()
        used: dict[QWidget, object] = {
            self.subject: self.subject.count() > 1,
            self.amount: corrections.amount_of(self._campaign, line, self.subject.key()) is not None,
            self.wound: wounds,
            self.target: True,
            self._others: True,
        }
        self._fields = [field for field, wanted in used.items() if wanted]
        body: list[Part] = [
            Label(line.text, wrap=True),
            row(*map(labelled, self._fields)),
            row(holding(self._ticks), None),
        ]
        hint = Label("What came after it stays as it is.", "faint", "small")
        self.present(
            [*body, hint], [("Correct", self._correct), (with_key("Take it back", _TAKE_BACK), self._take_back)]
        )
        bind_keys(self, {_TAKE_BACK: self.buttons[1].click})
        self._show_subject(self.subject.key())
        self._fields[0].setFocus()

    def _show_subject(self, id_: str) -> None:
        self.amount.show_number(corrections.amount_of(self._campaign, self._line, id_))
        self.target.setText(self._names.get(id_, ""))
        self.amount.selectAll()
        self.target.selectAll()
        for tick in self._marks.values():
            discard(tick)
        marks = corrections.marks_of(self._campaign, self._line, id_)
        self._marks = {key: Check(name, checked=True) for key, name in marks.items()}
        for tick in self._marks.values():
            self._ticks.addWidget(tick)
        chain_tab_order([*self._fields, *self._marks.values(), *self.buttons])

    def _choose_target(self, id_: str) -> None:
        self.target.setText(self._names.get(id_ or self.subject.key(), ""))

    def _meant(self) -> str:
        typed = self.target.text().strip()
        for id_ in (self._others.key(), self.subject.key()):
            if typed == self._names.get(id_):
                return id_
        found: list[Character] = [group[0] for group in Cast(self._campaign).meant_by(typed) if len(group) == 1]
        found = [each for each in found if each in combatants(self._campaign)] or found
        if len(found) != 1:
            names = listed([each.name for each in found], "or")
            raise Refusal(f"“{typed[:40]}” could be {names}." if found else f"Nobody is called “{typed[:40]}”.")
        return found[0].id

    def _correct(self) -> None:
        left = corrections.correct(
            self._campaign,
            self._line.id,
            self.subject.key(),
            amount=self.amount.value(),
            target=self._meant(),
            wound=self.wound.key(),
            without=[key for key, tick in self._marks.items() if not tick.isChecked()],
        )
        self._report(f"Now: {self._campaign.need(Line, self._line.id).text}.", left)

    def _take_back(self) -> None:
        self._report(f"Taken back: {self._line.text}.", corrections.take_back(self._campaign, self._line.id))

    def _report(self, done: str, left: Sequence[str]) -> None:
        self._context.tell(" ".join((done, *left)), "accent" if left else "plain")
