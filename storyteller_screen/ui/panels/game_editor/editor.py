"""The editor's window: the game's parts, the open one's form, and its preview. Each box is saved as it is left."""

from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QMoveEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import GameDraft, OwnGame
from storyteller_screen.model.games.game_editing import Editing
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.own_games.forms.boxes import Box
from storyteller_screen.rules.own_games.forms.form import Form, new_form
from storyteller_screen.rules.own_games.forms.names import copy_of, offered, title_of, uses_of
from storyteller_screen.rules.own_games.forms.to_game import Reading
from storyteller_screen.rules.own_games.forms.trial import REACH
from storyteller_screen.rules.words import count, listed
from storyteller_screen.ui.keys.keymap import key_name, with_key
from storyteller_screen.ui.panels.game_editor.form_view import PartView
from storyteller_screen.ui.panels.game_editor.game_files import ask_export
from storyteller_screen.ui.panels.game_editor.outline import ADDED_KINDS, Item, Outline
from storyteller_screen.ui.panels.game_editor.preview import Preview
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets import right_of_way
from storyteller_screen.ui.widgets.buttons import Action, Button, pop_menu
from storyteller_screen.ui.widgets.dialogs import Dialog, ask
from storyteller_screen.ui.widgets.keys import bind_keys, is_enter
from storyteller_screen.ui.widgets.layouts import Insulated, Scroll, chain_tab_order, column, discard, holding, row
from storyteller_screen.ui.widgets.text import Label, set_title, shortened
from storyteller_screen.ui.widgets.timing import timer

_PAUSE = 500  # milliseconds without a key, before what is being typed is checked
_NEVER = f"It never happens, even with any one stat or field changed by up to {REACH}. Check “When”, and the order."


class GameEditor(Dialog):
    def __init__(self, context: WindowContext, id_: str) -> None:
        super().__init__(context.window, "Game editor")
        self.unsaved = context.typing  # type: ignore[assignment]
        self._context, self._campaign = context, context.campaign
        self._editing = Editing(context.campaign, id_)
        self._forms = self._editing.forms
        self.reading: Reading = self._editing.read(self._forms)  # with whatever is being typed
        self._typing: tuple[Form, str, str] | None = None
        self._pause = timer(self, _PAUSE, self._show_reading)
        self.outline, self.preview = Outline(), Preview(context)
        self.part = PartView(self, self._forms, self.reading)
        self._holder = column(self.part)
        self._scroll = Scroll(holding(self._holder))
        self.status = Label()
        self._lay_out()
        self._connect()
        self._refresh()
        self.open()
        context.cover = self
        self._focus_first()

    def _lay_out(self) -> None:
        self._mistake = Button("Show me", self._go_to_trouble, "link")
        self._remove = Button("Remove", lambda: self._ask_remove(self._open_part), "quiet")
        self._copy = Button("Duplicate", self._duplicate, "quiet")
        self.buttons = [
            self._mistake,
            Button("Undo", self._undo, "quiet"),
            self._copy,
            self._remove,
            Button("Export…", self._export, "quiet"),
            Button("Remove the game…", self._ask_remove_game, "quiet"),
            Button("Close", self.accept),
        ]
        self.notice.setWordWrap(False)
        self.notice.show()
        foot = row(self.status, self._mistake, (self.notice, 1), *self.buttons[1:])
        middle = holding(
            row((Insulated(self.outline), 15), (Insulated(self._scroll), 56), (Insulated(self.preview), 29), gap=12)
        )
        self.setLayout(column((middle, 1), foot, margin=10))
        window = self._context.window
        self.resize(min(window.width() - 12, px(1500)), window.height() - 12)

    def _connect(self) -> None:
        self._context.changed.connect(self._on_changed)
        self.outline.selectionModel().currentChanged.connect(self._on_choice)
        self.outline.opened.connect(self._enter)
        self.outline.clicked.connect(self._on_click)
        self.preview.odds.never_found.connect(self._show_troubles)
        keys = {f"editor.{kind}": partial(self.add_part, kind) for kind in ADDED_KINDS}
        own: dict[str, Action] = {
            "Undo": self._undo,
            "Redo": partial(self._undo, again=True),
            "editor.parts": self.outline.setFocus,
            "editor.stats": lambda: self._enter(self.outline.items[0]),
            "editor.fight": self._open_fight,
            "editor.mistake": self._go_to_trouble,
            "editor.odds": self.preview.odds.against.setFocus,
            "editor.duplicate": self._duplicate,
            "editor.try": self._try,
            "editor.up": lambda: self._move(self._in_focus, -1),
            "editor.down": lambda: self._move(self._in_focus, 1),
            "editor.remove": lambda: self._ask_remove(self._in_focus),
            "Help": partial(self._context.open, "help:own-game.md"),
        }
        bind_keys(self, {**keys, **own})

    @property
    def _open_part(self) -> Form:
        return self._forms.find(self.part.key) or self._forms

    @property
    def _in_focus(self) -> Form:
        """The row that has the focus, or else the open part."""
        self._finish_typing()
        view = self.part.view_with(self.focusWidget())
        return view.form if view else self._open_part

    def _with(self, form: Form, box: str, text: str) -> Form:
        return self._forms.with_part(self.part.key, Form(form.kind, form.key)).with_value(form.key, box, text)

    def commit(self, form: Form, box: str, text: str, sitting: object = None) -> None:
        self._typing = None
        is_shown = any(view.form.key == form.key for view in self.part.views())
        if is_shown and self._campaign.get(OwnGame, self._editing.id):
            forms = self._with(form, box, text)
            self._save(forms, "editing", forms.find(form.key) or form, sitting)

    def _save(self, forms: Form, doing: str, form: Form, sitting: object = None) -> None:
        right_of_way.claim()
        self.notice.setText("")
        what = f"the {form.kind} {shortened(form.name, 30)}".strip()
        self._editing.save(forms, f"{doing} {what}", sitting)

    def note_typing(self, form: Form, box: str, text: str) -> None:
        if box != "name":  # half a name would seem to break every formula that has the whole
            self._typing = form, box, text
            self._pause.start()

    def names_for(self, box: Box) -> list[str]:
        return offered(self._forms, self._open_part, box, self.reading.base)

    def _finish_typing(self) -> None:
        self._context.typing.save_all()

    def _on_changed(self, changed: Changed) -> None:
        if self._campaign.get(OwnGame, self._editing.id) is None:
            self.accept()
        elif changed.touches(OwnGame, GameDraft):
            self._refresh()

    def _refresh(self) -> None:
        self._forms = self._editing.forms
        set_title(self, self._editing.played.name, " – Game editor")
        if self._forms.find(self.part.key) is None:
            self.show_part(self._forms.key)
            self.outline.setFocus()
            return
        self.part.show_part(self._forms)
        for button in (self._copy, self._remove):
            button.setVisible(self._open_part.kind in ADDED_KINDS)
        chain_tab_order([self.outline, *self.part.fields(), *self.preview.fields, *self.buttons])
        self._show_reading()

    def _show_reading(self) -> None:
        self.reading = reading = self._editing.read(self._with(*self._typing) if self._typing else self._forms)
        self.outline.show_game(reading, self.part.key)
        self.preview.show_part(reading.forms.find(self.part.key) or reading.forms, reading)
        self._show_troubles()
        if troubles := len(reading.troubles):
            self.status.say(f"{count(troubles, 'thing')} to mend. The campaign plays the game as it was.", "bad")
        else:
            self.status.say("The campaign plays the game as you see it.", "faint")
        self._mistake.setVisible(bool(troubles))

    def _show_troubles(self) -> None:
        for view in self.part.views():
            never = view.form.kind == "result" and self.reading.ids.get(view.form.key) in self.preview.odds.never
            view.show_troubles(self.reading, _NEVER * never)

    def show_part(self, key: str) -> None:
        self._finish_typing()
        if key != self.part.key and (part := self._forms.find(key)):
            left, self._typing = self.part, None
            self.part = PartView(self, part, self._editing.read(self._forms))
            self._holder.replaceWidget(left, self.part)
            self.part.show()
            if left.isAncestorOf(self.focusWidget()):
                self._scroll.setFocus()
            discard(left)
            self._scroll.verticalScrollBar().setValue(0)
            self._refresh()

    def _focus_first(self) -> None:
        """Among the stats, the blank row."""
        view = self.part.views()[-1 if self._open_part.kind == "game" else 0]
        self._focus(next(iter(view.fields.values())))

    def _focus(self, field: QWidget) -> None:
        field.setFocus(Qt.FocusReason.TabFocusReason)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._scroll.ensureWidgetVisible(field, 0, px(60))

    def _on_choice(self, index: QModelIndex) -> None:
        if index.isValid() and not (item := self.outline.items[index.row()]).adds:
            self.show_part(item.key)

    def _on_click(self, index: QModelIndex) -> None:
        if (item := self.outline.items[index.row()]).adds:
            self.add_part(item.key)

    def _enter(self, item: Item) -> None:
        if item.adds:
            self.add_part(item.key)
        else:
            self.show_part(item.key)
            self._focus_first()

    def _open_fight(self) -> None:
        if base := self.reading.base:
            raise Refusal(f"These additions keep the fights of {base.title}.")
        self._enter(self.outline.items[-1])

    def add_part(self, kind: str) -> None:
        """One that is still blank is used again."""
        self._finish_typing()
        self._add(next((each for each in self._forms.all(kind) if each.is_blank), new_form(kind)))

    def _duplicate(self) -> None:
        self._finish_typing()
        if self._open_part.kind not in ADDED_KINDS or self._open_part.is_blank:
            raise Refusal("Open a procedure, a condition, a page or a foe, to duplicate it.")
        self._add(copy_of(self._forms, self._open_part))

    def _add(self, part: Form) -> None:
        self._save(self._forms.with_part(self._forms.key, part), "adding", part)
        self.show_part(part.key)
        self._focus_first()

    def open_menu(self, form: Form, under: QWidget) -> None:
        self._finish_typing()
        moves = [
            (with_key("Move up", "editor.up"), partial(self._move, form, -1)),
            (with_key("Move down", "editor.down"), partial(self._move, form, 1)),
        ]
        pop_menu(under, [*moves, (with_key("Remove", "editor.remove"), partial(self._ask_remove, form))])

    def _move(self, form: Form, by: int) -> None:
        if (moved := self._forms.with_moved(form.key, by)) != self._forms:
            self._save(moved, "moving", form)

    def _ask_remove(self, form: Form) -> None:
        self._finish_typing()
        if form.kind in ("game", "fight") or (found := self._forms.find(form.key)) is None:
            raise Refusal("There is nothing here to remove.")

        def remove() -> None:
            if (view := self.part.view_with(self.focusWidget())) and view.is_row and view.form.key == found.key:
                self._focus(self.part.after(self.focusWidget()) or self.outline)
            self._save(self._forms.without(found.key), "removing", found)
            self.show_notice(f"Removed {shortened(title_of(found), 30)}. {key_name('Undo')} brings it back.", "plain")

        if uses := list(uses_of(self._forms, found, self.reading.base)):
            kept = " Characters keep their values for it, out of sight." * (found.kind == "stat")
            used = listed([*uses[:6], *[f"{len(uses) - 6} more"] * (len(uses) > 6)])
            ask(self, f"Remove {found.name}?", f"It is used by {used}.{kept}", [("Remove", remove)])
        else:
            remove()

    def _ask_remove_game(self) -> None:
        game = self._editing.played
        undo = key_name("Undo")
        text = f"Its conditions end. Characters keep their values, out of sight, and {undo} brings it all back."
        ask(self, f"Remove {game.name} from the campaign?", text, [("Remove", self._editing.remove)])

    def _export(self) -> None:
        self._finish_typing()
        ask_export(self._context, self, self._editing.id)

    def _try(self) -> None:
        self._finish_typing()
        self.preview.trying.play()
        self.preview.trying.dice.setFocus()

    def _go_to_form(self, key: str, box: str) -> None:
        form, holder = self._forms.find(key) or self._forms, self._forms.holder_of(key)
        self.show_part(key if holder is self._forms and form.kind != "stat" else holder.key)
        fields = {name: f for view in self.part.views() if view.form.key == key for name, f in view.fields.items()}
        self._focus(fields.get(box) or next(iter(fields.values()), self.outline))

    def _go_to_trouble(self) -> None:
        self._finish_typing()
        if not self.reading.troubles:
            raise Refusal("There is nothing to mend.")
        self._go_to_form(*next(iter(self.reading.troubles)))

    def _undo(self, *, again: bool = False) -> None:
        """It turns to the box that has changed."""
        self._finish_typing()
        campaign, before = self._campaign, {each.key: each.values for each in self._forms.walk()}
        if not (label := campaign.redo_label if again else campaign.undo_label):
            raise Refusal(f"There is nothing to {'redo' if again else 'undo'}.")
        self._typing = None
        (campaign.redo if again else campaign.undo)()
        said = f"{'Redone' if again else 'Undone'}: {label}"
        if not self.isVisible():
            self._context.tell(said)
            return
        changed = [e for e in self._forms.walk() if e.values != before.get(e.key)]
        if form := next(
            (e for e in changed if self._open_part.find(e.key) and self._open_part.kind != "game"),
            next(iter(changed), None),
        ):
            was = before.get(form.key, {})
            self._go_to_form(
                form.key, next((box for box in (*was, *form.values) if form.values.get(box) != was.get(box)), "")
            )
        self.show_notice(said, "plain")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif following := self.part.after(self.focusWidget()):
            self._focus(following)

    def moveEvent(self, event: QMoveEvent) -> None:
        self._context.uncovered.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._context.uncovered.emit()

    def done(self, result: int) -> None:
        if self.isVisible():
            self._context.changed.disconnect(self._on_changed)
            self._finish_typing()
            self._pause.stop()
            self.preview.odds.stop()
            self._context.cover = None
            self._context.uncovered.emit()
            self._warn_if_half_made()
        super().done(result)

    def _warn_if_half_made(self) -> None:
        if self._campaign.get(OwnGame, self._editing.id) and self._editing.is_half_made:
            key = key_name("Edit my game")
            self._context.tell(f"Your latest edits are not in play: the game has a mistake. {key} opens it.", "bad")
