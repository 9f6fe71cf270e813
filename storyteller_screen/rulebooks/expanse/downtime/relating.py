"""Relating: time spent forming, strengthening or changing a relationship."""

from typing import Annotated

from storyteller_screen.rulebooks.expanse.actors import Actor, Hours, as_listed
from storyteller_screen.rules.boards import Board, Grid, Pips, Row
from storyteller_screen.rules.effects import Meet, PutItem
from storyteller_screen.rules.fields import Choice, Flag, Number, Text
from storyteller_screen.rules.fills import listed_on_sheet
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.sheets import Item
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count
from storyteller_screen.rules.world import World

_RELATED = Outcome("related", "Time well spent", "good")
_REBUFFED = Outcome("rebuffed", "Rebuffed", "bad")
_ANYONE = "a crewmate"
_AIMS = {"strengthen": "Form or strengthen a Bond", "change": "Change the relationship"}


def _company(world: World, setup: "Visit") -> list[str]:
    """Those with whom there is a relationship, then the rest of the crew."""
    crew = (sheet.who.name for sheet in world.heroes() if sheet.who != setup.who)
    return list(dict.fromkeys((*listed_on_sheet("relationships")(world, setup), *crew)))


class Visit(Actor, frozen=True):
    activity = "relating"
    subject: Annotated[
        str, Text("With", fill=lambda w, s: next(iter(_company(w, s)), None), live=False, suggest=_company)
    ] = _ANYONE
    aim: Annotated[str, Choice("Aim", options=_AIMS)] = "strengthen"
    intensity: Annotated[int, as_listed("relationships", Number("Intensity now", low=0, high=20))] = 0
    bond: Annotated[str, as_listed("relationships", Text("Bond", "In the player’s words"), lambda line: line.tag)] = ""
    hours: Hours = 2
    wary: Annotated[bool, Flag("Must first be Neutral", "Won over in a social encounter")] = False

    @property
    def becomes(self) -> int:
        return self.intensity + (self.aim == "strengthen")


class Closeness(State, frozen=True):
    bond: str = ""  # its new words, if they changed


def step(setup: Visit, state: Closeness, table: Table) -> Closeness:
    question = f"Is {setup.subject} at least Neutral toward {setup.who}?"
    if setup.wary and not table.confirm("attitude", question, "Neutral or better", "Not yet"):
        setup.tell(table, f"seeks out {setup.subject}: {_REBUFFED.label}")
        return Closeness(outcome=_REBUFFED.id)
    bond = table.text("bond", "What is it now?", setup.bond, required=True) if setup.aim == "change" else ""
    deed = f"spends {count(setup.hours, 'hour')} with {setup.subject}"
    setup.tell(table, f"{deed}: {_RELATED.label}", deed)
    setup.spend(table, setup.hours)
    return Closeness(outcome=_RELATED.id, bond=bond)


def aftermath(setup: Visit, state: Closeness, table: Table) -> None:
    if state.outcome == _RELATED.id:
        bond = state.bond or setup.bond
        tie = f"{setup.who}’s Bond with {setup.subject} stands at intensity {setup.becomes}"
        table.say(tie, public=setup.public, aside=bond, recap="")
        table.apply(PutItem(setup.who, "relationships", Item(setup.subject, setup.becomes, bond)))
        if setup.subject != _ANYONE:
            table.apply(Meet(setup.subject))


def board(setup: Visit, state: Closeness, past: Past) -> Board:
    related = state.outcome == _RELATED.id
    rows = [Row(("Before", setup.bond or "–", str(setup.intensity)), lit=not related)]
    if state.outcome != _REBUFFED.id:
        rows.append(Row(("After", state.bond or setup.bond or "–", str(setup.becomes)), "good", lit=related))
    filled = setup.becomes if related else setup.intensity
    pips = Pips(f"{setup.who} and {setup.subject}", filled, max(setup.becomes, 1), public=setup.public)
    return Board((pips, Grid("", ("", "Bond", "Intensity"), tuple(rows))))


PROCEDURE = Procedure(
    id="expanse.relating",
    title="Relating",
    summary="Form, strengthen or change a relationship, and record it on the sheet.",
    situation="Downtime",
    setup=Visit,
    state=Closeness,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(_RELATED, _REBUFFED),
    odds=False,
    narrates=True,
)
