"""The Notes panel: a note to play from or to write in, or the card of any other thing in the campaign's tree."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Note, Picture
from storyteller_screen.model.cards.card import Block, Card, Prose, faint
from storyteller_screen.model.cards.note_cards import Reading
from storyteller_screen.model.library import notes
from storyteller_screen.model.library.note_text import Part, parts_of, section_of
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.keys.presses import chosen_by
from storyteller_screen.ui.panels.notes.editor import Editor
from storyteller_screen.ui.panels.notes.embedding import can_embed, embeds_of, embeds_of_pictures
from storyteller_screen.ui.panels.notes.mentioned import MentionedIn
from storyteller_screen.ui.panels.notes.reader import Place, Reader
from storyteller_screen.ui.panels.notes.verbs import ask_new, ask_rename, edit, verbs_for
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.widgets.buttons import Button, pop_menu
from storyteller_screen.ui.widgets.keys import follow_keys
from storyteller_screen.ui.widgets.layouts import column, holding, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.text import Label, shortened

_EMPTY = """No notes yet. A note holds words to read aloud, dice, tasks, and the card of anything in the campaign.

Or press {} and type a line such as:
    place The old mill
    person Widow Hale
    encounter Ambush: 1d4+1 bandits
    track the siege 6
"""
_LONGEST_TRAIL = 100


class NotesPanel(Panel):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.address = ""
        self.note: Note | None = None
        self._wanted = context.preferences.reading
        self._place: Place | None = None  # where the next showing begins
        self._places: dict[str, Place] = {}  # where each thing was left
        self._trail: list[str] = []
        self._editing = False
        self.title, self._aliases = Label(look="title"), Label(tone="faint")
        self._back = Button("‹", self._go_back, "quiet", name="Back", key="notes.back")
        self._switch = Button("Edit", self.toggle_editing, "link")
        self._more = Button("⋯", self._open_menu, "quiet", name="Add, rename, move or delete")
        self._head = holding(line := row(self.title, (self._aliases, 1), self._back, self._switch, self._more, gap=8))
        line.setContentsMargins(9, 0, 0, 0)
        self.page = Reader(context.cards, context.way_back)
        self.editor = Editor(self.campaign, self._write)
        self.mentioned = MentionedIn(context, self.turn_to)
        self._first = Button("New note…", partial(ask_new, context, "note"))
        how = Label(tone="faint", wrap=True)
        follow_keys(self, lambda: how.setText(_EMPTY.format(key_name("Search"))))
        self._empty = holding(column(how, self._first, None))
        self.setLayout(
            column(self._head, (self.page, 1), (self.editor, 1), (self._empty, 1), self.mentioned, gap=4, margin=6)
        )
        self.page.write_at.connect(self._write_at)
        self.page.dropped.connect(self._take_drop)
        context.cards.viewpoint_changed.connect(self.invalidate)

    def cares_about(self, changed: Changed) -> bool:
        """Any card may be embedded, and the journal may mention it."""
        return True

    def refresh(self) -> None:
        card = None if self.editor.is_unsaved else self._find()
        if self.note:
            self._show_note(self.note)
        elif card:
            self._show_card(card)
        name = self.note.title if self.note else card.title if card else ""
        self.title.setText(shortened(name, 120))
        self._aliases.setText(shortened(", ".join(self.note.aliases)) if self.note else "")
        self._back.setVisible(bool(self._trail))
        self._switch.setVisible(self.note is not None)
        self._show_mode()
        if self._editing or not name:
            self.mentioned.hide()
        else:
            self.mentioned.show_for(self.address, name)

    def _find(self) -> Card | None:
        """What is wanted or, if that has gone, what was read before it. It gives the card of anything but a note."""
        before, first = self.address, [f"note:{each.id}" for each in self.campaign.all(Note)[:1]]
        self.address, self.note, card = "", None, None
        for address in filter(None, (self._wanted, *reversed(self._trail), *first)):
            self.note = self.campaign.get(Note, address.removeprefix("note:"))
            if self.note or (card := self.context.cards.card(address, whole=True)):
                self.address = address
                break
        if self.address != before:
            self._editing, self._place = False, self._place or self._places.get(self.address, Place())
            self.context.preferences.reading = self.address
            self.context.reading.emit(self.address)
        return card

    def _show_note(self, note: Note) -> None:
        if self._editing:
            if not self.editor.is_unsaved and self.editor.text() != note.text:
                cursor = self.editor.place()
                self.editor.show_text(note.text)
                self.editor.go_to(cursor)
            return
        reading, after = Reading(self.campaign, note, self.context.cards.card), Part(note.text.count("\n") + 1, "")
        parts = parts_of(note.text)

        def card_of(part: Part) -> Card:
            blocks: tuple[Block, ...] = reading.sheet() if part is after else reading.blocks(part)
            return Card(f"note:{note.id}/{part.line}", "", blocks if parts else (_how_to_write(), *blocks))

        place, self._place = self._place, None
        self.page.show_parts([*parts, after], card_of, place)

    def _show_card(self, card: Card) -> None:
        blocks = (Prose(card.hint), *card.blocks) if card.hint else card.blocks
        place, self._place = self._place, None
        self.page.show_parts([Part(0, "")], lambda _: Card(card.address, "", blocks), place)

    def _show_mode(self) -> None:
        shown = self._first if not self.address else self.editor if self._editing else self.page
        if shown is not self.first_focus:
            had_focus = self.isAncestorOf(self.window().focusWidget())
            self.first_focus = shown
            self._head.setVisible(bool(self.address))
            self._empty.setVisible(not self.address)
            self._switch.set_text("Done" if self._editing else "Edit")
            shown.show()
            if had_focus:
                shown.setFocus()
            for other in {self.page, self.editor} - {shown}:
                other.hide()
            self.layout().activate()

    def _write(self, text: str, sitting: object) -> None:
        if self.note:
            self._wanted = self.address
            self.note = notes.write(self.campaign, self.note, text, sitting)

    def toggle_editing(self) -> None:
        """Writing begins at the link that the keys are on, or where the note is scrolled to, or else at its end."""
        if self._editing:
            self._stop_writing()
        elif pointed := self.page.pointed:
            self._write_at(self.page.place_at(self.page.area_of(*pointed).center().y()))
        else:
            scrolls = self.page.verticalScrollBar().maximum() > 0
            self._write_at(self.page.place_at(self.page.height() / 3) if scrolls else None)

    def _write_at(self, place: Place | None) -> None:
        if self.note is None:
            edit(self.context, self.address)
            return
        self._editing = True
        self.editor.show_text(self.note.text)
        self.invalidate()
        self.editor.go_to(place)
        self.setFocus()

    def _stop_writing(self) -> None:
        self.editor.save_typing()
        if self._editing and not self.editor.is_unsaved:
            place, self._editing = self.editor.place(), False
            self.editor.show_text("")
            self._show_mode()
            self._place = place
            self.invalidate()

    def turn_to(self, address: str, *, remember: bool = True) -> None:
        """A note's address may end in #Heading."""
        address, _, heading = address.partition("#")
        if address != self.address or heading:
            self._stop_writing()
        if self.address not in ("", address):
            self._places[self.address] = self.page.place_at()
            if remember:
                self._trail = [*self._trail[-_LONGEST_TRAIL:], self.address]
        note = self.campaign.get(Note, address.removeprefix("note:"))
        if note and heading and (section := section_of(note.text, heading)):
            self._place = Place(section.start)
        self._wanted = address
        self.invalidate()

    def write_in(self, address: str) -> None:
        self.turn_to(address)
        if not self._editing:
            self._write_at(None)

    def _go_back(self) -> None:
        if self._trail:
            self.turn_to(self._trail.pop(), remember=False)

    def _take_drop(self, data: QMimeData, line: int | None = None) -> None:
        def embed(note: Note) -> None:
            with self.campaign.change(f"writing in {note.title}"):
                notes.insert(self.campaign, note.id, embeds_of(self.campaign, data), line)

        if self.note and can_embed(data):
            attempt(self, partial(embed, self.note))

    def take_pictures(self, pictures: list[Picture], at: QPoint) -> bool:
        """Files that were dropped at that point of the screen."""
        if self.note and self._editing:
            self.editor.setTextCursor(self.editor.cursorForPosition(self.editor.viewport().mapFromGlobal(at)))
            self.editor.insert_paragraph(embeds_of_pictures(pictures))
            self.editor.setFocus()
        elif self.note:
            line = self.page.line_near(self.page.mapFromGlobal(at).y())
            notes.insert(self.campaign, self.note.id, embeds_of_pictures(pictures), line)
        return self.note is not None

    def _open_menu(self) -> None:
        self.editor.save_typing()
        pop_menu(
            self._more,
            [("New note…", partial(ask_new, self.context, "note")), None, *verbs_for(self.context, self.address)],
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys: dict[str, Callable[[], object]] = {
            "notes.write": self.toggle_editing,
            "notes.back": self._go_back,
            "notes.rename": partial(ask_rename, self.context, self.address),
            "notes.new": partial(ask_new, self.context, "note"),
            "notes.find": partial(self.context.open, "tree:"),
        }
        stop = self.toggle_editing if event.key() == Qt.Key.Key_Escape else None
        if event.matches(QKeySequence.StandardKey.Paste):
            self._take_drop(QApplication.clipboard().mimeData())
        elif self.address and (action := stop if self._editing else chosen_by(event, keys)):
            attempt(self, action)
        else:
            super().keyPressEvent(event)


def _how_to_write() -> Prose:
    return Prose((faint(f"Empty. Press {key_name('notes.write')} or double-click to write in it."),))
