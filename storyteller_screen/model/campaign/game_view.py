"""The campaign as one rulebook sees it: sheets, combatants and its own records."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import msgspec

from storyteller_screen.model.campaign import Campaign, known
from storyteller_screen.model.campaign.records import Character, Kept
from storyteller_screen.model.campaign.sheet_results import FixedSheet, result_of
from storyteller_screen.model.campaign.store import LineQuery
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Person, Throw
from storyteller_screen.rules.sheets import Sheet

K = TypeVar("K")
KIND_NAMES = {"hero": "Hero", "foe": "Foe", "template": "Kept foe"}


def sheet_of(campaign: Campaign, character: Character, rulebook: str) -> Sheet:
    """It holds that game's conditions only, so one game's Prone never touches another's roll."""
    return campaign.reading_of(character, ("sheet", rulebook), lambda: _sheet_of(campaign, character, rulebook))


def _sheet_of(campaign: Campaign, character: Character, rulebook: str) -> Sheet:
    return FixedSheet(
        character.who,
        campaign.rulebooks[rulebook].stat,
        character.sheets.get(rulebook, {}),
        campaign.house(rulebook),
        tuple(affliction.condition for affliction in character.afflictions if affliction.rulebook == rulebook),
        character.ruled,
    )


def unaware_sheet(campaign: Campaign, character: Character, rulebook: str) -> Sheet:
    """Under the name that the players know, and without secret conditions."""

    def read() -> Sheet:
        sheet, who = sheet_of(campaign, character, rulebook), known.who(character)
        seen = known.conditions(character, rulebook)
        if (who, seen) == (sheet.who, sheet.conditions):
            return sheet
        return FixedSheet(who, sheet.stats, sheet.stored, sheet.house, seen, sheet.ruled)

    return campaign.reading_of(character, ("unaware", rulebook), read)


def defenses_of(campaign: Campaign, character: Character) -> Mapping[str, str]:
    """In the game that is being played, by their headings."""
    game = campaign.playing

    def read() -> Mapping[str, str]:
        return result_of(game.fighting.defenses, sheet_of(campaign, character, game.id)) if game.fighting else {}

    return campaign.reading_of(character, ("defenses", game.id), read)


def heroes(campaign: Campaign) -> list[Character]:
    return [character for character in campaign.all(Character) if character.kind == "hero"]


def actors(campaign: Campaign) -> list[Character]:
    """Heroes and foes, without those that are only kept for reuse."""
    return [character for character in campaign.all(Character) if character.kind != "template"]


def combatants(campaign: Campaign) -> list[Character]:
    return [campaign.need(Character, combatant.id) for combatant in campaign.encounter.combatants]


class GameView:
    """The `World` of the rules."""

    def __init__(self, campaign: Campaign, rulebook: str) -> None:
        self._campaign = campaign
        self._rulebook = rulebook

    @property
    def house(self) -> House:
        return self._campaign.house(self._rulebook)

    @property
    def now(self) -> int:
        return self._campaign.clock.seconds

    @property
    def scene(self) -> str:
        return self._campaign.scene.name

    @property
    def round(self) -> int:
        return self._campaign.encounter.round

    def _sheet(self, character: Character) -> Sheet:
        return sheet_of(self._campaign, character, self._rulebook)

    def sheet(self, who: Person) -> Sheet | None:
        character = self._campaign.get(Character, who.id)
        return self._sheet(character) if character else None

    def heroes(self) -> Sequence[Sheet]:
        return [self._sheet(hero) for hero in heroes(self._campaign)]

    def combatants(self) -> Sequence[Sheet]:
        return [self._sheet(each) for each in combatants(self._campaign)]

    def acting(self) -> Sheet | None:
        return self.sheet(Person(id=self._campaign.encounter.turn))

    def kept(self, key: str, kind: type[K]) -> K | None:
        record = self._campaign.get(Kept, f"{self._rulebook}/{key}")
        return msgspec.convert(record.value, kind) if record else None

    def kept_keys(self, prefix: str) -> Sequence[str]:
        start = f"{self._rulebook}/"
        return [kept.id.removeprefix(start) for kept in self._campaign.all(Kept) if kept.id.startswith(start + prefix)]

    def last_throw(self, who: Person) -> Throw | None:
        for line in self._campaign.store.lines(LineQuery(kind="roll")):
            if line.throw and line.rulebook == self._rulebook and not line.undone:
                roller = line.throw.roll.who
                if roller.id == who.id and (who.id or roller.name == who.name):
                    return line.throw
        return None


class TracedView(GameView):
    """It knows which record was being read when something went wrong."""

    last_read = ""

    def kept(self, key: str, kind: type[K]) -> K | None:
        self.last_read = key
        return super().kept(key, kind)


class RenamedView(GameView):
    """With everyone under the name that the players know."""

    def _sheet(self, character: Character) -> Sheet:
        sheet = super()._sheet(character)
        return Sheet(known.who(character), sheet.stats, sheet.stored, sheet.house, sheet.conditions)


class UnawareView(GameView):
    """With those names, and with no secret conditions."""

    def _sheet(self, character: Character) -> Sheet:
        return unaware_sheet(self._campaign, character, self._rulebook)

    def last_throw(self, who: Person) -> Throw | None:
        thrown = super().last_throw(who)
        return thrown and (thrown.told or thrown)
