"""A procedure's odds against one of its fields, and difficulty in reverse."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from storyteller_screen.model.campaign.records import (
    Character,
    Clock,
    Encounter,
    Kept,
    OwnCondition,
    Run,
    Scene,
    Settings,
)
from storyteller_screen.model.runs import setups
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules.drafts import Draft
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Number
from storyteller_screen.rules.odds import what_if
from storyteller_screen.rules.odds.what_if import DAMAGE, Knob
from storyteller_screen.rules.words import number
from storyteller_screen.ui.panels.odds import curve
from storyteller_screen.ui.panels.odds.figures import Figures, Table
from storyteller_screen.ui.panels.odds.subject import Subjects
from storyteller_screen.ui.panels.odds.sweep import Question, Sweep
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.charts import Chart
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit, NumberEdit
from storyteller_screen.ui.widgets.keys import ARROWS, bind_keys
from storyteller_screen.ui.widgets.layouts import Flow, column, discard, holding, labelled, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.text import Label
from storyteller_screen.ui.widgets.timing import timer
from storyteller_screen.ui.wizard.form import SetupForm

_AFRESH = "This run has begun and the field is fixed, so these are the odds of starting it again."


class ProcedureOdds(Panel):
    watches = (Run, Character, Settings, Kept, OwnCondition, Encounter, Clock, Scene)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._subjects = Subjects(context)
        self.now: RunView | None = None
        self._subject = self._knob = self._measure = self._caveat = ""
        self._range: tuple[int, int] | None = None
        self._range_typed = self._unfolded = self._set_when_found = False
        self.sweep = Sweep(self, context.worker)
        self.sweep.ended.connect(self._on_end)
        self._redraw = timer(self, 120, self._show_progress)
        self.form: SetupForm | None = None
        self._build()

    def _build(self) -> None:
        self.subject = Combo("Procedure", self.choose_subject, width=260)
        self._fold, self._go = Button("", self._toggle_setup, "quiet"), Button("", self._go_to_run, "link")
        self._form_box = column()
        self.measure = Combo("Plot", self._choose_measure, width=170)
        self.knob = Combo("Against", self._choose_knob, width=220)
        self.low = NumberEdit("From", partial(self._type_end, 0))
        self.high = NumberEdit("To", partial(self._type_end, 1))
        self._controls = {each: holding(labelled(each)) for each in (self.measure, self.knob, self.low, self.high)}
        flow = Flow(gap=8)
        for each in self._controls.values():
            flow.addWidget(each)
        self.wanted = LineEdit("Wanted chance, in percent", hint="70", width=52, keypad=True)
        self.answer, self.set_it = Label(wrap=True), Button("Set it", self._set_nearest, "primary")
        self._reverse = holding(row(Label("About"), self.wanted, Label("% →"), (self.answer, 1), self.set_it))
        self.figures, self.note = Figures("The odds at each value"), Label(tone="faint", look="small", wrap=True)
        self._progress, self.stop = QProgressBar(), Button("Stop", self._toggle_work, "link")
        self._progress.setTextVisible(False)
        self._progress.setAccessibleName("Points worked out")
        self._count = Label(tone="faint", look="small")
        self.working = holding(row(self._count, (self._progress, 1), self.stop))
        top = row((self.subject, 1), self._fold, self._go)
        parts = (top, self._form_box, flow, self._reverse, (self.figures, 1), self.note, self.working)
        self.setLayout(column(*parts, gap=8))
        self.first_focus = self.wanted
        self.wanted.textChanged.connect(self._type_wanted)
        self.wanted.returnPressed.connect(self._on_enter)
        self.figures.list.opened.connect(self._try_setting)

    def choose_subject(self, key: str) -> None:
        self._subject, self._knob, self._measure = key, "", ""
        self._choose_knob("")

    def _choose_knob(self, key: str) -> None:
        self._knob, self._range, self._range_typed = key, None, False
        self.figures.show_figures(Chart(), Table())
        self.invalidate()

    def _choose_measure(self, key: str) -> None:
        self._measure = key
        self.invalidate()

    def _type_wanted(self) -> None:
        self.invalidate()

    def _type_end(self, which: int, value: int | None) -> None:
        """A blank goes back to the usual range. An end that passes the other takes that along."""
        if not (self._range and (question := self.sweep.question)):
            return
        least, most = question.knob.limits
        if value is not None and not least <= value <= most:
            raise Refusal(f"{question.knob.field.label} runs from {number(least)} to {number(most)}.")
        low, high = self._range
        self._range_typed = value is not None
        self._range = None if value is None else (min(low, value), value) if which else (value, max(high, value))
        self.invalidate()

    def refresh(self) -> None:
        options = self._subjects.options()
        if self._subject not in options:
            was = self.now.procedure.id if self.now else ""
            self._subject, self._range = was if was in options else next(iter(options), ""), None
        self.subject.show_options(options, self._subject)
        self._set_when_found = False
        try:
            question = self._show_question(self._subjects.view_of(self._subject))
        except Refusal as refusal:
            question, self._caveat = None, str(refusal)
        self.sweep.ask(question)
        self._show_points()
        if question and self.figures.list.current() is None:
            self.figures.choose(question.settings[0] if question.present is None else question.present)

    def _show_question(self, now: RunView) -> Question:
        self._show_setup(now)
        knobs, measures = what_if.knobs(now.setup, now.house), what_if.measures(now.procedure, now.setup)
        self.measure.show_options(measures, self._measure)
        before = self.knob.key()
        chosen = self._knob if self._knob in knobs else what_if.first_knob(now.procedure, knobs)
        self.knob.show_options({key: each.label for key, each in knobs.items()}, chosen)
        if not knobs:
            raise Refusal("This setup has no field to vary.")
        knob = knobs[self.knob.key()]
        if knob.key != before:
            self._range = None
        basis = self._subjects.basis(now, knob)
        self._caveat = "" if basis is now else _AFRESH
        present = knob.settings_in(basis.setup)
        settings = what_if.spread(*self._show_range(knob, basis, present), present)
        position_at = partial(self._subjects.position_at, basis, knob)
        only = present[0] if len(present) == 1 else None
        return Question(knob, self.measure.key(), settings, only, self._wanted_chance(), position_at)

    def _show_setup(self, now: RunView) -> None:
        if self.form and self.now and (self.now.procedure, self.now.run.id) != (now.procedure, now.run.id):
            discard(self.form)
            self.form = None
        self.now = now
        self._fold.set_text("Setup ▲" if self._unfolded else "Setup ▼")
        self._go.set_text("Go to the run" if now.run.id else "Start it")
        if self._unfolded:
            if self.form is None:
                self.form = SetupForm(self.campaign, partial(self._edit_form, self._subject))
                self._form_box.addWidget(self.form)
                bind_keys(self.form, self.form.keys)
                self.form.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                QWidget.setTabOrder(self._go, self.form)
            self.form.show_run(now)
        if self.form:
            self.form.setVisible(self._unfolded)

    def _show_range(self, knob: Knob, basis: RunView, present: list[int]) -> tuple[int, int]:
        kept = self._range
        if kept is None or not (self._range_typed or all(kept[0] <= each <= kept[1] for each in present)):
            kept = self._range = knob.usual_range(basis.setup)
        for field, end in zip((self.low, self.high), kept, strict=True):
            field.show_number(end)
            self._controls[field].setVisible(isinstance(knob.field, Number))
        return kept

    def _wanted_chance(self) -> Fraction | None:
        try:
            return None if self.measure.key() == DAMAGE else what_if.read_chance(self.wanted.text())
        except Refusal:
            return None

    def _on_end(self) -> None:
        self._show_points()
        if self._set_when_found:
            attempt(self, self._set_nearest)

    def _show_progress(self) -> None:
        """Quick work is over before it would be worth showing."""
        self.working.show()
        self._show_points()

    def _show_points(self) -> None:
        sweep, question = self.sweep, self.sweep.question
        if sweep.busy:
            self._redraw.start()
        else:
            self._redraw.stop()
        self.working.setVisible(not sweep.finished and (self.working.isVisible() or not sweep.busy))
        self.note.setText(f"{self._caveat} {curve.conditions(sweep.points)}".strip())
        self._show_answer()
        if question is None:
            self.figures.show_figures(Chart(), Table())
            return
        table = curve.table(question, sweep.points, self.measure.currentText())
        self.figures.show_figures(curve.chart(question, sweep.points), table)
        if sweep.nearest is not None and not self.figures.list.hasFocus():
            self.figures.choose(sweep.nearest)
        total = max(len(question.settings), len(sweep.points) + 1)
        self._progress.setRange(0, total)
        self._progress.setValue(len(sweep.points))
        self._count.setText(f"{'Working out' if sweep.busy else 'Stopped at'} {len(sweep.points) + 1} of {total}")
        self.stop.set_text("Stop" if sweep.busy else "Go on")

    def _show_answer(self) -> None:
        question, found = self.sweep.question, self.sweep.nearest
        self.set_it.setEnabled(found is not None and not self._caveat)
        self.answer.set_tone("faint" if found is None else "plain")
        if question is None:
            said = ""
        elif question.measure == DAMAGE:
            said = "Plot a chance to find the value that gives it."
        elif question.wanted is None:
            said = "Type a percentage from 0 to 100, to find the value that comes nearest."
        elif found is None:
            said = "No value has odds." if self.sweep.finished else "Looking…" if self.sweep.busy else "Stopped."
        else:
            chance = curve.in_words(self.sweep.points[found], question.measure)
            said = f"{question.knob.field.label} {question.knob.words(found)} is nearest, at {chance}."
        self.answer.setText(said)

    def _toggle_work(self) -> None:
        if self.sweep.busy:
            self.sweep.stop()
        else:
            self.sweep.go_on()
        self._set_when_found = False
        self._show_points()

    def _toggle_setup(self) -> None:
        self._unfolded = not self._unfolded
        self.invalidate()

    def _go_to_run(self) -> None:
        now = self._subjects.view_of(self._subject)
        if now.run.id:
            self.context.open(f"run:{now.run.id}")
        else:
            self._subject = setups.start(self.campaign, now.procedure.id, now.run.draft).id
            self.invalidate()

    def _edit_form(self, subject: str, draft: Draft) -> None:
        """A form that is on its way out may still commit what was being typed in it."""
        if subject in self._subjects.options():
            self._subjects.edit(self._subjects.view_of(subject), draft)
            self.invalidate()

    def _on_enter(self) -> None:
        """Enter may well come before the search is over."""
        self._set_when_found = self.sweep.busy and self._wanted_chance() is not None
        if not self._set_when_found:
            attempt(self, self._set_nearest)

    def _set_nearest(self) -> None:
        if (found := self.sweep.nearest) is None:
            raise Refusal(self.answer.text() or self._caveat)
        self._set(found)

    def _try_setting(self, setting: int) -> None:
        attempt(self, partial(self._set, setting))

    def _set(self, setting: int) -> None:
        assert self.now and self.sweep.question
        knob = self.sweep.question.knob
        self._subjects.edit(self.now, knob.turned(self.now.run.draft, self.now.setup, setting))
        if self.now.run.id:
            self.wanted.setModified(False)  # so that Ctrl+Z takes back the setting, and not the typing
        self.invalidate()
        self.figures.choose(setting)
        self.context.tell(f"{knob.label} is now {knob.words(setting)}{'' if self.now.run.id else ' in this trial'}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.sweep.busy:
            self._toggle_work()
        elif event.key() in ARROWS and self.wanted.hasFocus():
            self.figures.list.setFocus()
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        """Odds that nobody sees would only hold up a wizard's."""
        if self.sweep.busy:
            self.sweep.stop()
            self._stale = True
