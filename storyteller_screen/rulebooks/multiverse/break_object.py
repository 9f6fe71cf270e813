"""Breaking an object, or gear that someone is wearing: beat its DC until the damage reaches its Durability."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.actors import Seconds
from storyteller_screen.rulebooks.multiverse.combat import Circumstances, Dodger, Fighter, OwnCircumstances, is_armed
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS
from storyteller_screen.rulebooks.multiverse.tokens import ExtendedProgress, attempt
from storyteller_screen.rules.boards import Note, Piece
from storyteller_screen.rules.effects import Keep
from storyteller_screen.rules.families import Limits, Race
from storyteller_screen.rules.families.race import Gains
from storyteller_screen.rules.features.unfinished import Unfinished
from storyteller_screen.rules.fields import Choice, Flag, Group, Number, Party, Text
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.reference import names
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import folded
from storyteller_screen.rules.world import World

_BOOK = NUMBERS.objects
_PERCENTS = {material.id: material.percent for material in OURS.materials}
_MATERIAL = Choice("Against its material", "For fire or blades", options=names(OURS.materials), anytime=True, more=True)
_WEAPON = Number("Weapon damage", sheet="weapon_bonus", low=0, when=is_armed, house=("object-bonus", "added"))
_WEARER_NAMES = {"who": "target", "defense": "defense"}
_WEARER = Group("Wearer", pick="opponent", prefix="target_", names=_WEARER_NAMES, when=lambda setup: setup.worn)
_STOP = (Option("stop", "Leave it standing"),)


class Damaged(Struct, frozen=True):
    """An object that still stands. Format 1 kept only its damage."""

    damage: int
    name: str = ""
    wearer: Person | None = None
    figures: dict[str, int | bool] = {}  # the fields that describe it


def _kept(world: World, key: str) -> Damaged | None:
    kept: int | Damaged | None = world.kept(key, int | Damaged)  # type: ignore[arg-type]
    return Damaged(kept) if isinstance(kept, int) else kept


def _kept_damage(world: World, setup: "Sundering") -> int | None:
    return kept.damage if (kept := _kept(world, setup.record)) else None


class Breaker(Fighter, frozen=True):
    crushing: Annotated[bool, Flag("Crushing", sheet="crushing", when=is_armed)] = False
    weapon_bonus: Annotated[int, _WEAPON] = 0


class Wear(ExtendedProgress, frozen=True):
    found: int = 0  # the damage that was on record when this run began


class Sundering(Race[Breaker, Wear], frozen=True):
    won = Outcome("destroyed", "Destroyed", "good")
    lost = Outcome("standing", "Still standing", "bad")
    is_evident = False  # the damage of a roll would give away the DC

    rollers: Annotated[tuple[Breaker, ...], Party("Who", pick="acting")] = (Breaker(),)
    name: Annotated[str, Text("Object", "It keeps its damage under this name")] = _BOOK.door.name
    dc: Annotated[int, Number("DC", low=0)] = _BOOK.door.dc
    durability: Annotated[int, Number("Durability", low=1)] = _BOOK.door.durability
    brittle: Annotated[bool, Flag("Brittle", "Glass or ceramic", house=("crushing", "brittle"))] = False
    worn: Annotated[bool, Flag("Worn or wielded")] = False
    wearer: Annotated[Dodger, _WEARER] = Dodger()
    damaged: Annotated[int, Number("Damage so far", low=0, fill=_kept_damage, live=False, asked=True)] = 0
    on_record: Annotated[int, Number("Damage on record", fill=_kept_damage, hidden=True)] = 0
    circumstances: OwnCircumstances = Circumstances()
    material: Annotated[str, _MATERIAL] = "ordinary"
    attacks: Annotated[int | None, Number("Rounds allowed", empty="no limit", low=1, high=99, more=True)] = None
    seconds: Seconds = OURS.round_seconds

    @property
    def track_label(self) -> str:
        return self.name.strip() or "The object"

    @property
    def record(self) -> str:
        return f"object/{self.wearer.who.identity if self.worn else ''}/{folded(self.name.strip())}"

    def keep(self, damage: int) -> Keep:
        figures = {name: getattr(self, name) for name in ("dc", "durability", "brittle")}
        kept = Damaged(damage, self.name.strip(), self.wearer.who if self.worn else None, figures)
        return Keep(self.record, kept if 0 < damage < self.durability else None)

    def limits(self, house: House) -> Limits:
        return Limits(self.durability, self.attacks, seconds=self.seconds)

    def first_state(self) -> Wear:
        return Wear(total=self.damaged, found=self.on_record)

    def instead(self, state: Wear, table: Table) -> Wear | None:
        self.circumstances.refuse_total_cover(self.track_label)
        if self.on_record > max(state.total, state.found):
            table.say(f"{self.track_label} has taken {self.on_record} damage by now")
            return self.judged(replace(state, total=self.on_record), table.house)
        return replace(state, outcome=self.lost.id) if table.offer("stop", _STOP) else None

    def contribution(self, roller: Breaker, state: Wear, table: Table) -> int | None:
        house, around = table.house, self.circumstances
        dc = self.dc + (0 if self.worn else around.cover_bonus.amount)
        rolled = attempt(table, "roll", around.attack_by(roller, house, dc), roller.tokens)
        if not rolled.passed:
            return None
        if self.worn:
            dodge = self.wearer.dodge(house, around.cover_bonus, attack=rolled.total)
            if attempt(table, "resist", dodge, self.wearer.tokens).passed:
                return None
        weapon = roller.weapon_bonus if is_armed(roller) and house["object-bonus"] == "added" else 0
        damage = rolled.total + around.lost_to_concealment(rolled.roll) - dc + weapon
        if self.material != "ordinary":  # it takes the place of Crushing, so the two never stack
            return damage * _PERCENTS[self.material] // 100
        crushes = roller.crushing and is_armed(roller) and (self.brittle or house["crushing"] == "all")
        return damage * _BOOK.crushing if crushes else damage

    def after_round(self, before: Wear, after: Wear, gains: Gains, table: Table) -> Wear:
        if any(gain is not None for gain in gains):
            dealt = sum(filter(None, gains))
            table.say(f"{self.track_label} takes {dealt} damage", working=f"{after.total} of {self.durability}")
        if self.name.strip() and not after.outcome:
            table.apply(self.keep(after.total))
        return after.after_failures(self.people, gains, table)

    def _headline(self, state: Wear) -> Note:
        shape = "destroyed" if state.outcome == self.won.id else "damaged" if state.total else "whole"
        seen = any(who.is_hero for who in self.people) or (self.worn and self.wearer.who.is_hero)
        return Note(f"{self.track_label}: {shape}", public=seen)

    def conclude(self, state: Wear, table: Table) -> Wear:
        headline, damage = self._headline(state), self.reached(state, table.house)
        table.say(
            headline.text,
            public=headline.public,
            aside=f"{damage} of {self.durability} damage",
            recap=f"{self.track_label} {'is destroyed' if state.outcome == self.won.id else 'holds'}",
        )
        if self.name.strip():
            table.apply(self.keep(damage))
        return replace(state.settled(table), done=True)

    def more_pieces(self, state: Wear, past: Past) -> Sequence[Piece]:
        return [self._headline(state)]


def unfinished(world: World) -> Iterator[Unfinished]:
    for key in world.kept_keys("object/"):
        kept, (_, identity, name) = _kept(world, key) or Damaged(0), key.split("/", 2)
        sheet = world.sheet(Person(id=identity))
        wearer = sheet.who if sheet else kept.wearer or (Person(identity) if identity else None)
        name = kept.name or name.capitalize()
        yield Unfinished(
            key=key,
            title=name,
            who=wearer.name if wearer else "",
            procedure=PROCEDURE.id,
            typed={"name": name, **kept.figures, **({"worn": True, "target": wearer} if wearer else {})},
            is_taken_up_by=partial(_is_object, key),
            done=kept.damage,
            goal=kept.figures.get("durability", 0),
        )


def _is_object(key: str, setup: Sundering) -> bool:
    return setup.record == key


PROCEDURE = Sundering.procedure(
    id="multiverse.break-object",
    title="Break an object",
    summary="Batter down a door or sunder worn gear: damage past its DC adds up to its Durability.",
    situation="Explore",
    rule="multiverse.objects",
    difficulty="dc",
)
