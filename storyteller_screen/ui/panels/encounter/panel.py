"""The Encounter panel: the round, the turn order, the attack box and the last blow."""

from functools import partial

from PySide6.QtGui import QFocusEvent, QResizeEvent

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import (
    Character,
    Clock,
    Encounter,
    Kept,
    Line,
    OwnCondition,
    PreparedEncounter,
    Run,
    Scene,
    Settings,
)
from storyteller_screen.model.campaign.store import LineQuery
from storyteller_screen.model.encounter import corrections, encounter
from storyteller_screen.model.prepared import beginning
from storyteller_screen.model.runs import attacks
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.characters import verbs
from storyteller_screen.ui.panels.encounter import actions, line
from storyteller_screen.ui.panels.encounter.attack_box import AttackBox
from storyteller_screen.ui.panels.encounter.box_keys import give_keys
from storyteller_screen.ui.panels.encounter.chances import HitChances
from storyteller_screen.ui.panels.encounter.order import TurnOrder
from storyteller_screen.ui.panels.encounter.prepared_notes import PreparedNotes
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Button, Chip, pop_menu
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.layouts import chain_tab_order, column, row
from storyteller_screen.ui.widgets.painted import Painted, Spot
from storyteller_screen.ui.widgets.pointing import offer_card, offer_names
from storyteller_screen.ui.widgets.text import Label, set_tip, shortened

_ROOMY = 560  # any narrower, and the buttons would cut off the round
_RECENT = 30  # lines of the journal


def _recent(campaign: Campaign) -> list[Line]:
    """Newest first."""
    return [each for each in campaign.store.lines(LineQuery(limit=_RECENT)) if not each.undone]


class _Headings(Painted):
    def __init__(self, rows: TurnOrder) -> None:
        super().__init__("Headings")
        self._rows, self.chance = rows, ""
        rows.columns_changed.connect(self.redraw)

    def draw(self, canvas: Canvas, spots: list[Spot]) -> float:
        line.draw_headings(canvas, self._rows.columns, self.chance)
        return 16


class EncounterPanel(Panel):
    watches = (Encounter, Character, Settings, OwnCondition, Clock, Scene, Run, Kept, Line, PreparedEncounter)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._turn: tuple[int, str] | None = None
        self._roomy = True
        self.rows = TurnOrder(context, actions.VERBS, _how_to_begin())
        self.rows.opened.connect(self._open_sheet)
        self._headings = _Headings(self.rows)
        self.box = AttackBox(self, context, self.rows)
        self.box.aimed.connect(self._follow_aim)
        self.chances = HitChances(self, context, self.rows.show_chances)
        self.name, self.heading = Label(look="heading"), Label(tone="faint")
        self.add = Button("Add…", self._offer_additions, "quiet", name="Add the party or foes")
        self.area = Button("Area effect…", partial(context.open, "attack:area"), "quiet", name="Area effect (*)")
        self.more = Button("More", self._offer_more, "quiet", name="All that can be done in the encounter")
        self.next = Button("", self._next_turn, name="Next turn", key="Next turn")
        self.last, self.correct = Label(), Button("Correct…", self._correct, "link")
        self.notes = PreparedNotes(context)
        offer_card(self.name, self._prepared_address)
        offer_names(self.last)
        header = row(self.name, (self.heading, 1), self.add, self.area, self.more, self.next, gap=6)
        footer = row(self.last, self.correct, None, gap=2)
        self.setLayout(box := column(header, self.notes, self._headings, (self.rows, 1), self.box.card, footer, gap=2))
        box.setContentsMargins(px(8), px(4), px(8), px(2))
        chain_tab_order([self.rows, self.box.card.entry])
        give_keys(self, self.box, self.rows)
        self.first_focus = self.rows

    def refresh(self) -> None:
        fight = self.campaign.encounter
        self._roomy = self.width() >= px(_ROOMY)
        self.box.card.set_roomy(self._roomy)
        self.rows.show_order()
        new_turn, self._turn = (fight.round, fight.turn) != self._turn, (fight.round, fight.turn)
        self.first_focus = self.box.card.entry if fight.turn else self.rows
        if not fight.combatants and self.box.card.isAncestorOf(self.window().focusWidget()):
            self.rows.setFocus()  # or hiding the box would send the focus wandering
        self.box.card.setVisible(bool(fight.combatants))
        if new_turn:
            if fight.turn and self.isAncestorOf(self.window().focusWidget()):
                self.box.take_focus()
                self._uncover_sheet()
            self.box.begin_turn()
        self.box.refresh()
        self._show_header()
        self._show_last()
        if new_turn and fight.turn:
            self.rows.scroll_to_turn()

    def _uncover_sheet(self) -> None:
        """Foes has done its work once a turn is played, and the target's stat block is wanted again."""
        docks = self.context.docks
        if docks.all["foes"].in_front and docks.all["sheet"] in docks.all["foes"].group:
            docks.reveal("sheet", focus=False)

    def _show_header(self) -> None:
        fight, roomy = self.campaign.encounter, self._roomy
        prepared = beginning.under_way(self.campaign)
        self.name.setText(shortened(prepared[0].name if prepared else self.campaign.scene.name, 36))
        self.notes.show_notes(prepared)
        self.name.setVisible(roomy and bool(self.name.text()))
        words = [f"Round {fight.round}" if fight.round else "Not begun" if fight.combatants else "No encounter"]
        if fight.round and (coming := encounter.coming(self.campaign)):
            words.append(f"next: {shortened(self.campaign.need(Character, coming[0].id).name, 30)}")
        self.heading.setText(" · ".join(words))
        self.next.set_text("Begin" if not fight.round else "Next turn" if roomy else "Next")
        self.area.setVisible(roomy and self.campaign.playing.fighting is not None)

    def _prepared_address(self) -> str:
        return next((f"prepared:{each.id}" for each in beginning.under_way(self.campaign)), "")

    def _show_last(self) -> None:
        campaign, last = self.campaign, corrections.latest(self.campaign)
        if run := attacks.waiting(campaign):
            said = [each.text for each in _recent(campaign) if each.event == run.id][::-1]
            text, last = f"So far: {' · '.join(said)}" * bool(said), None
        elif campaign.encounter.round:
            text = f"Last: {last.text}" if last else ""
        else:
            text, last = next((each.text for each in _recent(campaign) if each.ends_fight), ""), None
        self.rows.empty = ("" if campaign.encounter.combatants or not text else f"{text}.\n\n") + _how_to_begin()
        self.last.setText(shortened(text, 300) if campaign.encounter.combatants else "")
        self.last.setMinimumHeight(self.correct.sizeHint().height())
        set_tip(self.last, self.last.text())
        self.correct.setVisible(last is not None)

    def _follow_aim(self) -> None:
        aim, picked = self.box.aim, self.rows.selected()
        actor, move = aim.actor, aim.move
        attack = (actor, move, aim.adjustments) if actor and move and not move.area and aim.typed_area is None else None
        self.chances.ask(attack)
        if (heading := f"{shortened(attack[0].name, 20)} hits" if attack else "") != self._headings.chance:
            self._headings.chance = heading
            self._headings.update()
        target = picked[0].id if len(picked) == 1 else ""
        if target and target != self.context.target:
            self.context.targeted.emit(target)
        self.context.target = target

    def remedies(self) -> list[Chip]:
        return [Chip("Clear the encounter", self._clear, "plain"), *super().remedies()]

    def _clear(self) -> None:
        with self.campaign.change("clearing the encounter"):
            self.campaign.remove(self.campaign.encounter)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.freshen()
        super().focusInEvent(event)
        self.box.card.entry.end(False)  # so that a half-typed number goes on, and is not typed over

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (self.width() >= px(_ROOMY)) != self._roomy:
            self.invalidate()

    def _next_turn(self) -> None:
        actions.next_turn(self.context)

    def _offer_additions(self) -> None:
        pop_menu(self.add, [verb.menu_item(self.rows) for verb in actions.ADDING])

    def _offer_more(self) -> None:
        self.rows.open_menu(self.more)

    def _correct(self) -> None:
        if last := corrections.latest(self.campaign):
            self.context.open(f"correct:{last.id}")

    def _open_sheet(self) -> None:
        self.rows.perform(verbs.SHEET)


def _how_to_begin() -> str:
    return (
        f"Nobody is fighting. Press {key_name('encounter.party')} here for the party, "
        f"{key_name('encounter.foes')} for kept foes, {key_name('characters.new')} for a new foe "
        f"or {key_name('encounter.prepared')} for a prepared fight."
    )
