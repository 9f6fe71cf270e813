"""A skill against its counter skill, or a save against a number."""

from collections.abc import Sequence
from typing import Annotated

from storyteller_screen.rulebooks.untitled import grapples, verdicts
from storyteller_screen.rulebooks.untitled.numbers import NUMBERS, Resistance
from storyteller_screen.rulebooks.untitled.roller import Roller
from storyteller_screen.rulebooks.untitled.skills import check_or_save
from storyteller_screen.rules.boards import Note
from storyteller_screen.rules.effects import Afflict, Put
from storyteller_screen.rules.families import Checked, Contest, Grade, Result
from storyteller_screen.rules.fields import Choice, Flag, Number, Party
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Past
from storyteller_screen.rules.rolls import Person, Roll, Rolled
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.world import World

_PAIRS = {pair.name.lower(): pair for pair in NUMBERS.counters}
_SAVES = {save.name.lower(): save for save in NUMBERS.saves}
_CONTESTS = (
    {id_: f"{pair.name} against {pair.skill}" for id_, pair in _PAIRS.items()}
    | {id_: f"{save.name} save" for id_, save in _SAVES.items()}
    | {"other": "Any skill against a counter or save"}
)
_NORMAL = {tier.targets["normal"][0]: f"{tier.name}, Normal" for tier in NUMBERS.tiers if tier.targets}


def _unnoticed(world: World, setup: "ContestOrSave") -> bool:
    """An open Perception or Intuition roll would tell the players that a foe is hiding something."""
    return setup.pair.covert and not all(each.who.is_hero for each in setup.rollers)


class ContestOrSave(Contest[Roller], verdicts.SkillRolls[Roller], frozen=True):
    contest: Annotated[str, Choice("Contest", options=_CONTESTS)] = "stealth"
    rollers: Annotated[
        tuple[Roller, ...], Party("Who", "Those who act, or who make the save", given={"named": lambda s: s.skill})
    ] = (Roller(),)
    target: Annotated[int, Number("Save against", when=lambda s: not s.is_opposed, low=1, high=99, named=_NORMAL)] = 15
    resisters: Annotated[
        tuple[Roller, ...],
        Party(
            "Resisters",
            when=lambda setup: setup.is_opposed,
            pick="opponent",
            noun="resister",
            prefix="counter_",
            names={"who": "resister", "skill": "counter"},
            given={"named": lambda setup: setup.pair.skill},
        ),
    ] = (Roller(Person("Opponent", foe=True), skill="Reflex"),)
    secret: Annotated[bool, Flag("Secret", "Players see nothing of it", fill=_unnoticed)] = False

    @property
    def pair(self) -> Resistance:
        """Blank for a save, and where both skills are typed."""
        return _PAIRS.get(self.contest, Resistance("", ""))

    @property
    def skill(self) -> str:
        return self.pair.name if self.is_opposed else _SAVES[self.contest].skill

    @property
    def is_opposed(self) -> bool:
        return self.contest not in _SAVES

    def roll_of(self, roller: Roller, house: House) -> Roll:
        if not self.is_opposed:
            return roller.roll(house, "save", target=self.target, public=not self.secret)
        return roller.roll(house, "check", "restraint" if self.pair.restrains else "", public=not self.secret)

    def resistance_of(self, resister: Roller, house: House) -> Roll:
        return resister.roll(house, check_or_save(resister.name), resisting=True, public=not self.secret)

    def ask_resister(self, resister: Roller, roll: Roll, table: Table) -> Rolled:
        rolled = super().ask_resister(resister, roll, table)
        verdicts.announce_fumble(resister, rolled, table)
        return rolled

    def grades(self) -> Sequence[Grade]:
        if self.is_opposed:
            means = f"May leave the resister {self.pair.inflicts.title()}" if self.pair.inflicts else ""
            won = Grade("success", "Success", "good", "the higher total", means)
            return won, Grade("failure", "Resisted", "bad", "a tie or less"), verdicts.CRITICAL_FAILURE
        saved = Grade("success", "Saved", "good", f"{self.target}+")
        return saved, Grade("failure", "Failed", "bad", f"under {self.target}"), verdicts.CRITICAL_FAILURE

    def attempt(self, result: Result, house: House) -> str:
        return super().attempt(result, house) if self.is_opposed else f"tries the {_CONTESTS[self.contest]}"

    def is_evident(self, roller: Roller, house: House) -> bool:
        """A hero who sneaks or lies, or does what the book does not list, is not told whether it worked."""
        return super().is_evident(roller, house) and not self.pair.covert and self.contest != "other"

    def follow(self, result: Result, table: Table) -> None:
        if result.grade == "success" and self.pair.inflicts:
            for place, resister in enumerate(self.against(result)):
                _inflict(self.pair.inflicts, self.rollers[result.roller].who, resister, str(place or ""), table)

    def more_pieces(self, state: Checked, past: Past) -> list[Note]:
        if self.is_opposed:
            return verdicts.warnings(past.house, self.rollers, self.resisters)
        return verdicts.warnings(past.house, (), self.rollers)


def _inflict(condition: str, winner: Person, loser: Roller, key: str, table: Table) -> None:
    name = table.house.conditions[condition].name
    if not table.confirm(f"inflict{key}", f"Is {loser.who} now {name}?", name, "No condition"):
        return
    if condition == "oppressed":
        held = max(0, loser.oppression - table.house.added_to("oppression", loser.conditions))
        penalty = table.number(f"penalty{key}", "Penalty to Virtue skills", held, 0, 999)
        table.apply(Put(loser.who, "oppression", penalty))
    table.apply(Afflict(loser.who, condition, source=winner.name))
    if condition == "grappled":
        table.apply(Afflict(winner, condition, source=loser.who.name), *grapples.hold(winner, loser.who))


PROCEDURE = ContestOrSave.procedure(
    id="untitled.contest",
    title="Contest or save",
    summary="Roll a skill against its counter skill, as to grapple or sneak, or make a saving throw.",
    situation="Checks",
    rule="untitled.saves",
    difficulty="counter_level",
    ways={pair.name: {"contest": id_} for id_, pair in _PAIRS.items()},
)
