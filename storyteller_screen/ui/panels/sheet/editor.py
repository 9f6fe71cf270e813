"""A character's fields, as each shown game sees them."""

from functools import partial
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import KIND_NAMES, sheet_of
from storyteller_screen.model.campaign.records import Affliction, Character, OwnDice
from storyteller_screen.model.campaign_tree import rename_character
from storyteller_screen.model.characters import characters, pools, sheet_edits
from storyteller_screen.model.encounter import sightings
from storyteller_screen.model.runs import own_dice
from storyteller_screen.model.text.faults import on_fault
from storyteller_screen.rules.words import number
from storyteller_screen.ui.panels.characters import ending, verbs
from storyteller_screen.ui.panels.characters.row import condition_tag, shown_afflictions
from storyteller_screen.ui.panels.foes.form import FoeForm
from storyteller_screen.ui.panels.party.actions import ask_for_hero
from storyteller_screen.ui.panels.sheet.checks import SheetChecks
from storyteller_screen.ui.panels.sheet.lines import Cells, Column, Lines
from storyteller_screen.ui.panels.sheet.notes import SheetNotes
from storyteller_screen.ui.panels.sheet.stats import GameSheet, Writers
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Button, Check, Chip, ChipRow, pop_menu
from storyteller_screen.ui.widgets.inputs import Combo, LineEdit
from storyteller_screen.ui.widgets.layouts import Scroll, chain_tab_order, column, discard, holding, labelled, row
from storyteller_screen.ui.widgets.text import Label, shortened


def roster_of(campaign: Campaign) -> dict[str, str]:
    """Names by id: heroes, then foes, then those kept for reuse."""
    everyone = sorted(campaign.all(Character), key=lambda each: list(KIND_NAMES).index(each.kind))
    return {each.id: shortened(each.name, 40) + " (kept)" * (each.kind == "template") for each in everyone}


class SheetEditor(QWidget):
    picked = Signal(str)  # another character
    outdated = Signal()
    done = Signal()

    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self.context, self.campaign = context, context.campaign
        self.character_id = ""
        self._in_view = ("", "")  # the character and the game that the scroll position belongs to
        self._game, self._playing = "", ""  # the sheet in view follows the game being played, until another is chosen
        self.sheets: dict[str, GameSheet] = {}
        self.picker = Combo("Character", self.picked.emit, width=130)
        self.name = LineEdit("Name", lambda name: rename_character(self.campaign, self.character_id, name))
        self.name.setProperty("look", "heading")
        self.kind = Combo("Hero or foe", self._set_kind, width=88)
        self.hidden = Check("Hidden", lambda hidden: sightings.set_hidden(self.campaign, self.character_id, hidden))
        self.more = Button("More", self._offer_more, "quiet", name="Keep for reuse, delete, or add a character")
        self.known_as = LineEdit("Players call them", self._set_known_as, width=170)
        self.own_dice = Combo("Their dice", self._set_own_dice, width=136)
        self.games, self.conditions = ChipRow(), ChipRow()
        self.counters = Lines(
            "Counter", (Column("Now", 56, step=self._step_counter), Column("Maximum", 64)), self._write_counter
        )
        self.fault = Label(tone="bad", wrap=True)
        self.notes, self.checks = SheetNotes(self.campaign), SheetChecks(self.campaign)
        self._lay_out()

    def _lay_out(self) -> None:
        self._pages = column()
        own = (Label("Your own counters", "accent", "heading"), self.counters, Label("Notes", "accent", "heading"))
        page = column(
            row(labelled(self.known_as), labelled(self.own_dice), None), self._pages, *own, self.notes, None, gap=4
        )
        page.setContentsMargins(0, 0, px(6), 0)
        self.scroll_area = Scroll(holding(page))
        header = row(
            (self.name, 1),
            self.kind,
            self.hidden,
            self.picker,
            self.more,
            Button("Done", self.done.emit, name="Back to the stat block (Esc)"),
        )
        body = row((self.scroll_area, 1), self.checks)
        layout = column(header, self.games, self.conditions, self.fault, body, margin=10)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)

    @property
    def first_field(self) -> QWidget:
        return self.sheets[self._game].first_field or self.name

    def _show_game(self, id_: str) -> None:
        self.finish_typing()
        self._game = id_
        self.outdated.emit()

    def finish_typing(self) -> None:
        """What is half typed belongs to the sheet that it was typed on."""
        self.notes.save_typing()
        if isinstance(field := self.focusWidget(), LineEdit) and field.isModified():
            field.finish()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.checks.setFixedWidth(min(px(196), self.width() * 36 // 100))

    def show_character(self, character: Character) -> None:
        self.character_id = character.id
        self._show_header(character)
        self.fault.hide()
        self._show_sheet(character)

    def _show_header(self, character: Character) -> None:
        campaign, kept = self.campaign, character.kind == "template"
        if self._playing != campaign.playing.id or self._game not in campaign.shown_ids:
            self._game = self._playing = campaign.playing.id
        self.picker.show_options(roster_of(campaign), character.id)
        self.name.show_text(character.name)
        self.kind.show_options(
            {k: label for k, label in KIND_NAMES.items() if (k == "template") == kept}, character.kind
        )
        self.hidden.setChecked(character.hidden)
        self.known_as.show_text(character.known_as)
        self.known_as.setPlaceholderText(shortened(character.copy_of or character.name))
        self.own_dice.show_options(dict(characters.OWN_DICE_NAMES.items()), own_dice.own_dice(character))
        games = [Chip(b.title, partial(self._show_game, b.id), checked=b.id == self._game) for b in campaign.shown]
        self.games.show_chips(games if len(games) > 1 else [])
        conditions = [self._condition_chip(character, each) for each in shown_afflictions(campaign, character)]
        self.conditions.show_chips(
            [] if kept else [*conditions, Chip("+ Condition", partial(self.context.open, "sheet:afflict"))]
        )

    def _condition_chip(self, character: Character, affliction: Affliction) -> Chip:
        source = f"From {affliction.source}. " if affliction.source else ""
        end = partial(ending.end, self.campaign, [(character, affliction)])
        text = shortened(condition_tag(self.campaign, affliction).in_full, 44)
        return Chip(f"{text}  ×", end, "alarm", f"{source}Press to end it.")

    def _show_sheet(self, character: Character) -> None:
        for id_, sheet in list(self.sheets.items()):
            if sheet.rulebook is not self.campaign.rulebooks.get(id_):
                discard(self.sheets.pop(id_))
        if self._game not in self.sheets:
            self._add_sheet(self._game)
        for id_, sheet in self.sheets.items():
            sheet.setVisible(id_ == self._game)
        with on_fault(partial(self._hide_part, self.sheets[self._game], "This game’s sheet")):
            self.sheets[self._game].show_sheet(sheet_of(self.campaign, character, self._game))
        self.counters.show_lines(
            [(c.name, number(c.value), "" if c.maximum is None else number(c.maximum)) for c in character.counters]
        )
        self.notes.show_notes(character)
        self.notes.setFixedHeight(px(120))
        self.checks.show()
        with on_fault(partial(self._hide_part, self.checks, "The checks")):
            self.checks.show_checks(character, self._game)
        if self._in_view != (character.id, self._game):
            self._in_view = (character.id, self._game)
            self.scroll_area.verticalScrollBar().setValue(0)

    def _hide_part(self, part: QWidget, name: str, cause: str) -> None:
        part.hide()
        self.fault.setText(f"▲ {name} cannot be shown. {cause}")
        self.fault.show()

    def _add_sheet(self, id_: str) -> None:
        """Its fields would come last in the window's tab order, so they are put before the counters."""
        writers = (self._write, self._step, self._write_item, self._write_detail)
        sheet = GameSheet(self.campaign.rulebooks[id_], Writers(*(partial(each, id_) for each in writers)))
        self._pages.addWidget(sheet)
        self.sheets[id_] = sheet
        chain_tab_order([self.own_dice, *sheet.fields])

    def _write(self, rulebook: str, key: str, text: str) -> None:
        sheet_edits.write_stat(self.campaign, self.character_id, rulebook, key, text)
        self.outdated.emit()  # even if nothing changed, what was typed gives way to what stands

    def _write_item(self, rulebook: str, key: str, place: int, cells: Cells) -> None:
        sheet_edits.write_item(self.campaign, self.character_id, rulebook, key, place, cells)

    def _write_detail(self, rulebook: str, key: str, place: int, column: str, text: str) -> None:
        sheet_edits.write_detail(self.campaign, self.character_id, rulebook, key, place, column, text)
        self.outdated.emit()

    def _step(self, rulebook: str, key: str, by: int) -> None:
        self.finish_typing()
        pools.step(
            self.campaign, self.character_id, rulebook, key, self.campaign.rulebooks[rulebook].stat[key].label, by
        )

    def _step_counter(self, place: int, by: int) -> None:
        self.finish_typing()
        for counter in self.campaign.need(Character, self.character_id).counters[place : place + 1]:
            pools.step(self.campaign, self.character_id, self._game, "", counter.name, by)

    def _set_known_as(self, name: str) -> None:
        characters.set_known_as(self.campaign, self.character_id, name)

    def _set_own_dice(self, how: str) -> None:
        own_dice.set_own_dice(self.campaign, self.character_id, cast(OwnDice, how))

    def _write_counter(self, place: int, cells: Cells) -> None:
        sheet_edits.write_counter(self.campaign, self.character_id, place, cells)

    def _set_kind(self, kind: str) -> None:
        if kind != "template":
            sheet_edits.set_kind(self.campaign, self.character_id, "hero" if kind == "hero" else "foe")

    def _offer_more(self) -> None:
        self.finish_typing()
        context, character = self.context, self.campaign.need(Character, self.character_id)
        items = [
            ("Keep a copy for reuse", partial(verbs.keep_for_reuse, context, character.id)),
            (f"Delete {shortened(character.name)}", partial(verbs.delete, context, [character])),
            None,
            ("Add a hero…", partial(ask_for_hero, context)),
            ("Make a foe…", partial(FoeForm, context)),
        ]
        pop_menu(self.more, items)
