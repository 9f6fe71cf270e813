"""Writing an encounter down: its name, its foes on one line, its loot and its notes."""

import re

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter

from storyteller_screen.dice import DiceError
from storyteller_screen.model.campaign.records import PreparedEncounter
from storyteller_screen.model.cards.card import Card, Prose, Span
from storyteller_screen.model.cards.prepared_cards import chances, foes_in_words
from storyteller_screen.model.prepared import beginning, encounters, foe_list
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.dialog_draft import DialogDraft
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.prepared.live_card import LiveCard
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.dialogs import Dialog
from storyteller_screen.ui.widgets.inputs import LineEdit, TextEdit
from storyteller_screen.ui.widgets.keys import bind_keys, has_control, intercept_keys, is_enter
from storyteller_screen.ui.widgets.layouts import column
from storyteller_screen.ui.widgets.text import Label

_LAST_NAME = re.compile(r"(?is)(?P<before>(?:.*[,;])? *(?:\S*\d\S* +(?:[x×] )?)?)(?P<name>.*)")


class _FoeNames(QCompleter):
    """It completes the name that is being typed at the end of the line."""

    def __init__(self, field: LineEdit, names: list[str]) -> None:
        super().__init__(names, field)
        self._field, self._before = field, ""
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setFilterMode(Qt.MatchFlag.MatchContains)
        field.setCompleter(self)
        self.popup().setObjectName("suggestions")
        intercept_keys(self.popup(), self._take_on_tab)

    def splitPath(self, path: str) -> list[str]:
        found = _LAST_NAME.fullmatch(path)
        self._before, name = found.groups() if found else ("", "")
        return [name or "\n"]  # which no name holds

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        return f"{self._before}{index.data()}"

    def _take_on_tab(self, event: QKeyEvent) -> bool:
        if event.key() != Qt.Key.Key_Tab:
            return False
        popup = self.popup()
        self._field.setText(self._before + (popup.currentIndex().data() or popup.model().index(0, 0).data()))
        popup.hide()
        return True


class EncounterEditor(Dialog):
    def __init__(self, context: WindowContext, old: PreparedEncounter) -> None:
        super().__init__(context.window, "Edit the encounter" if old.name else "Prepare an encounter", width=640)
        self._context, self._campaign, self._old = context, context.campaign, old
        self.name = LineEdit("Name", hint="Ambush at the ford")
        self.foes = LineEdit("Foes", hint="Captain Rusk, 1d4+1 bandits, wraith hidden")
        self.loot = LineEdit("Loot", hint="3d6 silver, a sealed letter")
        self.notes = TextEdit("Notes", "Tactics, the ground, what they want. [[Names]] and dice work here.")
        self.notes.setFixedHeight(px(72))
        self.name.setText(old.name)
        self.foes.setText(foe_list.as_line(self._campaign, old.foes))
        self.loot.setText(", ".join(old.loot))
        self.notes.setPlainText(old.notes)
        _FoeNames(self.foes, foe_list.names_to_offer(self._campaign))
        self.preview = LiveCard(context, "Its foes and chances", self._card, 250)
        self.foes.textChanged.connect(self.preview.remake)
        draft, fields = DialogDraft(context, self, self._store_draft), (self.name, self.foes, self.loot, self.notes)
        for field in fields:
            field.textChanged.connect(draft.note_edit)
        name, foes, loot, notes = (column(Label(f.accessibleName(), "faint", "small"), f, gap=2) for f in fields)
        go = f"Save and {beginning.verb(self._campaign).lower()}"
        choices = [("Save", draft.confirming(self._save)), (go, draft.confirming(self._save_and_begin))]
        self.present([name, foes, loot, notes, (self.preview, 1)], choices)
        bind_keys(self, {"prepared.foe": self._make_unknown_foe})
        intercept_keys(self.notes, self._saves_on_control_enter)
        (self.foes if old.name else self.name).setFocus()

    def _saves_on_control_enter(self, event: QKeyEvent) -> bool:
        if saves := is_enter(event) and has_control(event):
            self.buttons[0].click()
        return saves

    def _card(self) -> Card:
        campaign = self._campaign
        try:
            foes = foe_list.read(campaign, self.foes.text(), self._old.foes)
        except (Refusal, DiceError) as refusal:
            return Card("", "Foes", (Prose((Span(str(refusal), "bad"),)),))
        unknown = [foe.name for foe in foes if not foe.id]
        hint = (Span(f"{key_name('prepared.foe')} makes {unknown[0][:30]}", "faint", small=True),) if unknown else ()
        blocks = (foes_in_words(campaign, foes, linked=False), *chances(campaign, foes, self._context.cards.viewpoint))
        return Card("", "Against this party", blocks, hint)

    def _make_unknown_foe(self) -> None:
        unknown = [foe.name for foe in foe_list.read(self._campaign, self.foes.text()) if not foe.id]
        self._context.open(f"makefoe:{next(iter(unknown), '')}")

    def _write(self, name: str) -> PreparedEncounter:
        now = self._campaign.get(PreparedEncounter, self._old.id) or self._old
        return encounters.write(self._campaign, now, name, self.foes.text(), self.loot.text(), self.notes.text())

    def _store_draft(self) -> None:
        self._write(self.name.text().strip() or "Unnamed encounter")

    def _save(self) -> None:
        saved = self._write(self.name.text())
        self._context.tell(f"{saved.name[:60]} is prepared.")

    def _save_and_begin(self) -> None:
        self._context.open(f"begin:{self._write(self.name.text()).id}")


def edit(context: WindowContext, id_: str) -> EncounterEditor:
    """With no id, a new one."""
    campaign = context.campaign
    old = campaign.need(PreparedEncounter, id_) if id_ else PreparedEncounter(id=campaign.new_id(), name="")
    return EncounterEditor(context, old)
