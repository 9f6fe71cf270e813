"""The chips, option cards and rollers' lines of the open prompt, as data."""

from functools import partial

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.runs import runs
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules.prompts import Answer, AskChoice, AskRoll, Offer
from storyteller_screen.rules.rolls import Roll, split_flat
from storyteller_screen.rules.words import percent
from storyteller_screen.ui.keys.keymap import offer_key
from storyteller_screen.ui.widgets.buttons import Chip, Kind
from storyteller_screen.ui.widgets.roll_line import Roller
from storyteller_screen.ui.widgets.text import shortened
from storyteller_screen.ui.wizard.cards import Card
from storyteller_screen.ui.wizard.forecast import Forecast, goal
from storyteller_screen.ui.wizard.wording import needed


class PromptParts:
    def __init__(self, campaign: Campaign, now: RunView, forecast: Forecast) -> None:
        self._campaign, self._now, self._forecast = campaign, now, forecast
        self._asked = now.prompt.rolls if isinstance(now.prompt, AskRoll) else ()
        self.rolls = now.run.adjustments.applied(self._asked)
        self.goal = goal(now)

    def chance_of(self, line: int) -> str:
        """Blank while it is being worked out, or if the roll has no target."""
        chance = self._forecast.rolls[line] if self._forecast.rolls else None
        return "" if chance is None else percent(chance)

    def modifiers(self, roll: Roll) -> list[Chip]:
        """Of a roll as it was asked."""
        chips, run, alone = [], self._now.run, len(self._asked) == 1
        for modifier in roll.modifiers:
            if modifier.matters:
                off = run.adjustments.is_off(roll, modifier)
                switch = partial(runs.adjust, self._campaign, run.id, run.adjustments.toggled(roll, modifier))
                tip = "Switch it back on" if off else "Switch it off for the rest of this run"
                kind: Kind = "alarm" if (modifier.fails or modifier.amount < 0) and not alone else "chip"
                chips.append(Chip(f"{'off · ' if off and alone else ''}{modifier}", switch, kind, tip, not off))
        return chips

    def rollers(self) -> list[Roller]:
        """None for a lone roll."""
        lines = zip(self._asked, self.rolls, strict=True) if len(self._asked) > 1 else ()
        return [
            Roller(
                roll.who.name,
                roll.title,
                [*self.modifiers(asked), *self.offers_to(line)],
                needed(roll),
                self.chance_of(line),
                split_flat(roll.notation)[0],
            )
            for line, (asked, roll) in enumerate(lines)
        ]

    def options(self, prompt: AskChoice) -> list[Card]:
        chances = [self._forecast.choices.get(Answer(prompt.key, each.id, part=prompt.part)) for each in prompt.options]
        return [
            Card(
                f"{place}  {option.label}" if place < 10 else option.label,
                option.note,
                percent(chance) if chance is not None and len(set(chances)) > 1 else "",
                partial(runs.answer, self._campaign, self._now.run.id, option.id),
            )
            for place, (option, chance) in enumerate(zip(prompt.options, chances, strict=True), 1)
        ]

    def offers_to(self, line: int | None) -> list[Chip]:
        """Those on one roller's line, or on nobody's."""
        offers = enumerate(self._now.prompt.offers if self._now.prompt else (), 1)
        return [self._offer(place, offer) for place, offer in offers if offer.line == line]

    def _offer(self, place: int, offer: Offer) -> Chip:
        """It shows the chance of success, if taking it would change that."""
        chance, overall = self._forecast.choices.get(offer.answer), self._forecast.overall
        odds = f" · {percent(chance)} for {self.goal}" if chance and overall and chance != overall.success else ""
        text = f"{offer_key(place)}  {shortened(offer.option.label, 28)}{odds}".lstrip()
        take = partial(runs.take_offer, self._campaign, self._now.run.id, offer)
        return Chip(text, take, "offer", "\n".join(filter(None, (offer.option.label + odds, offer.option.note))))
