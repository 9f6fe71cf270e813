"""One roll against another: what checks, social contests, maneuvers and attacks have in common."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.actors import Actor, trait_roll
from storyteller_screen.rulebooks.multiverse.numbers import TRAITS, Approach, Circumstance
from storyteller_screen.rulebooks.multiverse.tokens import attempt, award
from storyteller_screen.rules.boards import Ladder, Note, Piece, Rung, Side, Versus, winner_of
from storyteller_screen.rules.effects import Start
from storyteller_screen.rules.fields import Conditions, Number, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, win_or_lose
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Person, Roll, Rolled
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import signed

OPPONENT = Person("Opponent", foe=True)


class Contest(Actor, frozen=True):
    who: Annotated[Person, Who("Who", pick="acting")] = Person("Hero")
    target: Annotated[Person, Who("Against", pick="opponent")] = OPPONENT
    target_bonus: Annotated[int, Number("Their modifier", more=True, anytime=True)] = 0
    target_conditions: Annotated[tuple[str, ...], Conditions("Their conditions", of="target", more=True)] = ()
    target_tokens: Annotated[int, Number("Their tokens", sheet="tokens", of="target", low=0, more=True)] = 0

    def resistance(
        self,
        trait: str,
        notation: str,
        house: House,
        *modifiers: Modifier,
        kind: str = "defense",
        dc: int | None = None,
    ) -> Roll:
        parts = (*modifiers, Modifier("Other", self.target_bonus))
        return trait_roll(self.target, trait, notation, self.target_conditions, house, kind, parts, dc)

    @property
    def witnessed(self) -> bool:
        """A hero is on one side, so the players know how it went."""
        return self.who.is_hero or self.target.is_hero


def outcomes(setup: Actor) -> list[Outcome]:
    return win_or_lose(setup.who, {"success": "Success"}, {"failure": "Failure"})


def prevails(setup: Contest, first: Rolled, trait: str, notation: str, table: Table, overt: bool = False) -> bool:
    """Whether the roll that was made stands against the target's, which is asked for here.

    Unless the attempt is `overt`, a hero resists a foe in secret: the roll alone would give away a lie or an ambush.
    """
    if first.roll.doomed:
        return False
    needed = first.total + (table.house["ties"] == "initiator")
    resistance = setup.resistance(trait, notation, table.house, dc=needed)
    if not (overt or setup.who.is_hero):
        resistance = replace(resistance, public=False)
    return not attempt(table, "resist", resistance, setup.target_tokens).passed


def conclude(who: Person, won: bool, words: str, table: Table, public: bool) -> None:
    """Put the action on record. A hero who failed it gains a token; one who failed to resist it does not."""
    table.say(words, public=public)
    if not won:
        award(who, table)


def go_on_combining(setup: Contest, penalty: int, table: Table) -> None:
    """Each action of a combination has its own roll, at the same penalty."""
    if not penalty:
        return
    options = (Option("none", "No more"), Option("attack", "An attack"), Option("maneuver", "A maneuver"))
    following = table.choose("combination", f"Another action at {signed(penalty)}?", options)
    if following != "none":
        table.apply(Start(f"multiverse.{following}", {"who": setup.who, "target": setup.target, "combined": penalty}))


def pairing(approach: Approach) -> str:
    return f"{TRAITS[approach.trait]} vs {' or '.join(TRAITS[trait] for trait in approach.against)}"


def cards(approaches: Iterable[Approach]) -> Mapping[str, str]:
    return {approach.id: pairing(approach) for approach in approaches}


def side(roll: Roll, past: Past, key: str) -> Side:
    """One half of a face-off: the roll as it fell or, until then, as it will be asked."""
    roll, thrown = past.as_rolled(key, roll), past.last(key)
    detail = ", ".join([f"{roll.title} {roll.dice}", *map(str, roll.modifiers)])
    return Side(roll.who.name, detail, thrown.total if thrown else None)


def face_off(ours: Roll, theirs: Roll, outcome: str, past: Past) -> list[Piece]:
    initiator_wins_ties = past.house["ties"] == "initiator"
    left, right = side(ours, past, "roll"), side(theirs, past, "resist")
    note = f"A tie goes to {left.name if initiator_wins_ties else right.name}"
    needs = ("Equal or higher", "Lower") if initiator_wins_ties else ("Higher", "Equal or lower")
    return [
        Versus(left, right, winner_of(outcome == "success", decided=outcome), note),
        Ladder((Rung("success", needs[0]), Rung("failure", needs[1], token_note(ours.who))), "Total", "Brings"),
    ]


def token_note(who: Person) -> str:
    return "A heroic token" if who.is_hero else ""


def off_book(*typed: tuple[Circumstance, int]) -> list[Piece]:
    """A reminder for each modifier that is slighter than the book allows. It still counts."""
    return [
        Note(f"{rule.name} {signed(amount)} is outside the book’s {rule.range}.", "faint")
        for rule, amount in typed
        if 0 < abs(amount) < abs(rule.least)
    ]
