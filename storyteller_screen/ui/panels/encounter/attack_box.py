"""Playing a turn from one box: a letter picks the target, a number is a roll, and Enter does what the card says."""

from collections.abc import Callable
from functools import partial

from msgspec import structs
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QAbstractItemView, QWidget

from storyteller_screen.dice import DiceError
from storyteller_screen.model.campaign.records import Character, Run
from storyteller_screen.model.characters.characters import OWN_DICE_NAMES
from storyteller_screen.model.runs import attacks, own_dice, runs
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.prompts import Adjustments, AskChoice, AskGo, AskRoll, Prompt
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.ui.keys.keymap import key_name, offer_key
from storyteller_screen.ui.panels.encounter import actions, faces
from storyteller_screen.ui.panels.encounter.aim import Aim, Stage
from storyteller_screen.ui.panels.encounter.attack_card import AttackCard, Face
from storyteller_screen.ui.panels.encounter.order import TurnOrder
from storyteller_screen.ui.panels.encounter.picking import Picking
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import Action, Chip, pop_menu
from storyteller_screen.ui.widgets.speech import Topic, give_topics
from storyteller_screen.ui.widgets.text import shortened
from storyteller_screen.ui.wizard.group_roll import await_more
from storyteller_screen.ui.wizard.typed_dice import ReadBack, read_back

_LARGEST_EXTRA = 999


class AttackBox(QObject):
    aimed = Signal()  # it has been shown afresh

    def __init__(self, parent: QWidget, context: WindowContext, rows: TurnOrder) -> None:
        super().__init__(parent)
        self._context, self._campaign, self._rows = context, context.campaign, rows
        self.picking = Picking(rows, self.refresh)
        self.stage: Stage = "not begun"
        self.card = card = AttackCard(self.enter, self._set_extra)
        self._face = Face("")
        self._now: RunView | None = None
        self._asked = attacks.Asked()
        self._called: dict[int, str] = {}  # so far, by the place of the roll among those asked for
        self._at = 0
        self._question: object = None  # what the typed text is an answer to
        self._kept_as = ""  # the same, if its run is in the campaign and so outlasts the app
        self._numbered: list[Action] = []
        card.details.action = self.open_in_full
        card.own_dice.action = lambda: self._offer_ways(card.own_dice, self.aim.actor)
        card.wanted.action = lambda: self._offer_ways(card.wanted, self._roller)
        card.entry.textChanged.connect(self._read_back)
        card.entry.textChanged.connect(self._keep_typed)
        card.extra.returnPressed.connect(self.take_focus)
        rows.picked.connect(self.refresh)
        give_topics(card, self._topics)

    def _topics(self) -> list[Topic]:
        face = self._face
        offers = (chip.text for chip in (*face.options, *face.chips) if chip.checked is None)
        said = (face.title, face.roll and f"{face.roll}: {face.wanted}", face.detail, *offers)
        return [Topic((repr(self._question), said[:2]), "\n".join(said))]

    @property
    def aim(self) -> Aim:
        return self.picking.aim

    @property
    def _prompt(self) -> Prompt | None:
        return self._now.prompt if self._now else None

    @property
    def decision(self) -> Prompt | None:
        return None if isinstance(self._prompt, AskRoll | AskGo) else self._prompt

    @property
    def _roll(self) -> Roll | None:
        return self._asked.rolls[self._at] if self._asked.rolls else None

    @property
    def _roller(self) -> Character | None:
        return self._campaign.get(Character, self._roll.who.id) if self._roll else None

    def take_focus(self) -> None:
        self.card.entry.setFocus()

    def begin_turn(self) -> None:
        self._question = None
        self.picking.start_over()

    # Showing

    def refresh(self) -> None:
        before = self._now if self.stage == "waiting" else None
        if before and not attacks.waiting(self._campaign) and attacks.is_out_of_turn(self._campaign, before):
            self.stage = self.aim.stage
            self.picking.aim_as_usual()  # or whoever is up would be aimed at somebody else's target
        self.stage, self._now, self._asked = self.aim.stage, None, attacks.Asked()
        spared = (self._campaign.encounter.turn, *self.aim.spared)
        if self.stage == "attack" and all(each.id in spared for each in self._rows.selected()):
            self.stage = "no target"
        modes = QAbstractItemView.SelectionMode
        self._rows.setSelectionMode(modes.MultiSelection if self.picking.several else modes.ExtendedSelection)
        self._numbered = []
        self._show_moves()
        try:
            self._face = self._new_face()
        except (Refusal, DiceError) as refusal:
            self._now, several = None, self.picking.several and not self._rows.selected()
            actor, move = self.aim.actor, self.aim.move
            title = f"{actor.name}: {move.name}" if actor and move and self.stage != "waiting" else "This cannot go on"
            self._face = Face(title, f"{faces.PICK_SEVERAL}." if several else str(refusal), options=self._way_out())
        self.card.show_face(self._face)
        self._read_back()
        self.aimed.emit()

    def _way_out(self) -> list[Chip]:
        return [Chip("Esc  Abandon it", self.escape, "plain")] if self.stage == "waiting" else []

    def _number(self, text: str, action: Action) -> tuple[str, Action]:
        self._numbered.append(action := partial(self._then_type, action))
        return f"{text}   {offer_key(len(self._numbered))}".rstrip(), action

    def _then_type(self, action: Callable[..., object], *given: object) -> None:
        action(*given)
        self.take_focus()

    def _show_moves(self) -> None:
        chips, actor = [], self.aim.actor
        waiting = attacks.waiting(self._campaign)
        in_use = self.aim.move if self.stage in ("attack", "area", "no target") or (waiting and waiting.move) else None
        for place, move in enumerate(self.aim.moves):
            text, choose = f"{shortened(move.name, 22)} {move.dice}", partial(self.picking.choose_move, place)
            named = (text, choose) if waiting else self._number(text, choose)
            chips.append(Chip(*named, "plain", move.note, move == in_use))
        way = f"{shortened(actor.name, 16)} {OWN_DICE_NAMES[own_dice.own_dice(actor)].lower()}" if actor else ""
        self.card.show_moves(actor.name if actor else "", chips, way)

    def _new_face(self) -> Face:
        if self.stage == "typed area":
            self._forget_text_unless(self.stage)
            return faces.typed_area(self._rows.selected())
        if self.stage not in ("attack", "area", "waiting"):
            self._forget_text_unless(self.stage)
            return faces.between_attacks(self._campaign, self.aim, self.stage)
        self._now = now = RunView(self._campaign, self.aim.run(self._rows.selected()))
        if now.run.id:
            self._rows.aim_at([who.id for who in attacks.targets_of(now)])
        if (prompt := now.prompt) is None:
            raise Refusal(now.blocked)
        self._asked = attacks.Asked() if self.decision else attacks.asked(self._campaign, now)
        rollers = [roll.who.identity for roll in self._asked.rolls]
        self._forget_text_unless((now.run.id, len(now.run.played), len(now.run.answers), rollers), bool(now.run.id))
        offers = [
            Chip(
                *self._number(offer.option.label, partial(self._play, attacks.take_offer, offer)),
                "offer",
                offer.option.note,
            )
            for offer in prompt.offers
        ]
        leave = [Chip("Esc  Abandon", self.escape, "offer")] * (self.stage == "waiting")
        if self.decision:
            face = faces.deciding(prompt, partial(self._play, attacks.decide))
            return face._replace(chips=[*offers, *leave], has_details=True)
        adjustments, first = now.run.adjustments, prompt.rolls[:1] if isinstance(prompt, AskRoll) else ()
        own = self._asked.unadjusted[self._at : self._at + 1]
        rolls = own if own and not self._asked.later else [*first, *own]
        chips = [*self._rollers(), *faces.modifier_chips(rolls, adjustments, partial(self._then_type, self._adjust))]
        if self._asked.later:
            chips.append(Chip("Space  Roll up to this", self.roll_for_others, "offer"))
        face = faces.rolling(self._campaign, now, self._asked, self._at)
        return face._replace(chips=[*chips, *offers, *leave], extra=adjustments.extra, has_details=True)

    def _rollers(self) -> list[Chip]:
        """A chip for each of a group, with what they have called."""
        rolls = self._asked.rolls if len(self._asked.rolls) > 1 else ()
        return [
            Chip(
                f"{shortened(roll.who.name, 14)} {self._called.get(n, '…')}",
                partial(self._turn_to, n),
                checked=n == self._at,
            )
            for n, roll in enumerate(rolls)
        ]

    def _forget_text_unless(self, question: object, lasting: bool = False) -> None:
        if question != self._question:
            preferences = self._context.preferences
            preferences.note_typed(self._kept_as, ())
            self._question, self._kept_as = question, repr(question) if lasting else ""
            kept = preferences.half_typed.get(self._kept_as, ())[: len(self._asked.rolls) or 1]
            self._called = {place: text for place, text in enumerate(kept) if text}
            self._at = next((place for place, text in enumerate(kept) if not text), 0)
            self.card.entry.setText(self._called.get(self._at, ""))

    def _keep_typed(self) -> None:
        if self._kept_as:
            typed = self._called | {self._at: self.card.entry.text()}
            places = range(len(self._asked.rolls) or 1)
            self._context.preferences.note_typed(self._kept_as, [typed.get(place, "") for place in places])

    def _said(self) -> ReadBack:
        text = self.card.entry.text()
        if self._roll:
            return read_back(self._roll, own_dice.as_called(self._campaign, self._roll, text))
        if self.stage != "typed area" or not text.strip():
            return ReadBack()
        try:
            draft = self.aim.area_draft(self._rows.selected(), text)
            return ReadBack(faces.area_in_words(self._campaign, draft), "plain")
        except (Refusal, DiceError) as refusal:
            return ReadBack(str(refusal), "bad", refused=True)

    def _read_back(self) -> None:
        said, typed = self._said(), self.card.entry.text()
        self.card.say(said.text or self._face.detail, "faint" if said.refused and len(typed) < 2 else said.tone)
        if self._roll:
            self.card.go.set_text("Enter ⏎" if typed.strip() else "Roll ⏎")
        if self.stage == "typed area":
            targets = self._rows.selected()
            draft = self.aim.area_draft(targets, "" if said.refused else typed)
            choose = partial(self._then_type, self.picking.choose_for_area)
            leave = Chip("Esc  Abandon", partial(self._then_type, self._disarm), "offer")
            self.card.chips.show_chips([*faces.area_chips(draft, self.aim.saves(targets), choose), leave])

    # Choosing

    def take_numbered(self, place: int) -> None:
        if place >= len(self._numbered):
            raise Refusal(f"Nothing is on {offer_key(place + 1)} now.")
        self._numbered[place]()

    def _adjust(self, adjustments: Adjustments) -> None:
        if run := attacks.waiting(self._campaign):
            runs.adjust(self._campaign, run.id, adjustments)
        else:
            self.aim.adjustments = adjustments
            self.refresh()

    def _set_extra(self, extra: int | None) -> None:
        if abs(extra or 0) > _LARGEST_EXTRA:
            raise Refusal(f"A modifier is at most {_LARGEST_EXTRA} either way.")
        if self._now:
            self._adjust(structs.replace(self._now.run.adjustments, extra=extra or 0))

    def _offer_ways(self, under: QWidget, character: Character | None) -> None:
        if character:
            pop_menu(under, actions.ways_to_roll(self._context, [character]))

    def offer_ways_to_roll(self) -> None:
        self._offer_ways(self.card.entry, self._roller or self.aim.actor)

    def step(self, by: int) -> None:
        """To another of a group who are rolling, or else to another target."""
        if (many := len(self._asked.rolls)) > 1:
            self._turn_to((self._at + by) % many)
        else:
            self.picking.pick_next(by)

    def _turn_to(self, place: int) -> None:
        """Another of a group. What was typed for this one is kept."""
        self._keep_called()
        self._at = place
        self.card.entry.setText(self._called.get(place, ""))
        self.card.entry.selectAll()
        self.refresh()
        self.take_focus()

    # Playing

    def _keep_called(self) -> None:
        if (said := self._said()).refused or said.unfinished:
            await_more(self.card.entry, said)
            raise Refusal(said.text)
        self._called.pop(self._at, None)
        if typed := self.card.entry.text().strip():
            self._called[self._at] = typed

    def _play(self, action: Callable[..., Run | None], *given: object) -> None:
        """Once it is made, or is waiting in the campaign, nothing more is armed."""
        aim, run = self.aim, self.aim.run(self._rows.selected(), self.card.entry.text())
        self.picking.aim = Aim(self._campaign)
        try:
            action(self._campaign, run, *given)
        except (Refusal, DiceError):
            self.picking.aim = aim
            self.card.entry.selectAll()
            raise
        if self.stage != "waiting" and len(self._rows.selected()) > 1:
            self.picking.aim_as_usual()
            self.refresh()
        if attacks.waiting(self._campaign) or action is not attacks.in_full:
            self.take_focus()

    def open_in_full(self) -> None:
        self._play(attacks.in_full)

    def enter(self) -> None:
        self.take_focus()
        typed = self.card.entry.text().strip()
        if self.stage == "typed area":
            if not typed:
                raise Refusal("Type the damage, such as 3d6, and then what a save must reach.")
            self._play(attacks.decide)  # the damage is rolled here, whoever it comes from
        elif self.decision:
            self._play(attacks.decide, typed)
        elif self._roll:
            self._call(typed)
        elif typed:
            self.card.entry.clear()
            how = f"{key_name('attack.dice')} lets whoever acts roll their own." if self._now else self._face.detail
            raise Refusal(f"No dice are asked for now. {how}")
        elif self.stage == "won":
            actions.ask_to_end(self._context)
        elif self.stage in ("done", "no target", "not begun"):
            actions.next_turn(self._context)
        else:
            self._play(attacks.go_on)

    def _call(self, typed: str) -> None:
        """In a group it goes on to the next who has not called. An empty box, or the last, answers for them all."""
        self._keep_called()
        places = range(len(self._asked.rolls))
        silent = [place for place in (*places[self._at :], *places[: self._at]) if place not in self._called]
        if typed and silent:
            self._turn_to(silent[0])
        else:
            self._play(attacks.go_on, [self._called.get(place, "") for place in places])

    def escape(self) -> None:
        if self.card.entry.text():
            self.card.entry.clear()
        elif self.stage == "waiting":
            attacks.abandon(self._campaign)
            self.take_focus()
        elif self.picking.armed:
            self._disarm()
        else:
            self._rows.setFocus()

    def _disarm(self) -> None:
        self.begin_turn()
        self.refresh()

    def choose_option(self, prompt: AskChoice, place: int) -> None:
        if not 1 <= place <= len(prompt.options):
            raise Refusal(f"There is no option {place}: press 1 to {min(len(prompt.options), 9)}.")
        self._play(attacks.decide, prompt.options[place - 1].id)

    def roll_for_others(self) -> None:
        if self._now and not self.decision:
            self._play(attacks.roll_for_others)
