"""Searching area after area by standing roles: one key for each, and every roll secret."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from storyteller_screen import dice
from storyteller_screen.rulebooks.d20.numbers import NUMBERS
from storyteller_screen.rulebooks.d20.party import Participant, taking_part
from storyteller_screen.rulebooks.d20.sheet import NO_ROLE, ROLE_NAMES
from storyteller_screen.rulebooks.d20.skills import SKILLS, best_of, book_name, named_bonus, tone_of
from storyteller_screen.rules.boards import Board, Grid, Note, Piece, Row, Stop, Strip, Tone
from storyteller_screen.rules.effects import Elapse, Find, Put
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Dice, Flag, Number, Rows, Setup, Text
from storyteller_screen.rules.fills import from_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Person, Roll, Rolled, Throw
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import MINUTE, span
from storyteller_screen.rules.words import count, number, percent, signed

_BOOK = NUMBERS.ransack
_ROLE_SKILLS = {role.id: role.skills for role in _BOOK.roles}
_AREAS_SHOWN = 4
_FINDERS = {id_: name for id_, name in ROLE_NAMES.items() if id_ != NO_ROLE}


def _usual_skill(sheet: Sheet, searcher: "Searcher") -> str:
    role = searcher.role
    if role == sheet.text("ransack_role") and sheet.text("ransack_skill"):
        return sheet.text("ransack_skill")
    return best_of(sheet, _ROLE_SKILLS[role]) if role in _ROLE_SKILLS else ""


def _is_on_sheet(sheet: Sheet, searcher: "Searcher") -> bool:
    return searcher.role == sheet.text("ransack_role") and searcher.skill == _usual_skill(sheet, searcher)


class Searcher(Participant, frozen=True):
    role: Annotated[
        str, Choice("Role", "It is kept on the sheet", sheet="ransack_role", asked=True, options=ROLE_NAMES)
    ] = "searcher"
    skill: Annotated[str, Text("Skill", fill=from_sheet(_usual_skill), suggest=SKILLS)] = ""
    bonus: Annotated[int, Number("Bonus", fill=named_bonus, column="bonuses")] = 0
    dc: Annotated[int, Number("DC", column="dcs", low=0, high=99)] = NUMBERS.checks.usual_dc
    on_sheet: Annotated[bool, Flag("Role is on the sheet", fill=from_sheet(_is_on_sheet), hidden=True)] = True


class Feature(Setup, frozen=True):
    area: Annotated[int, Number("Area", "1 is the first that is searched", low=1)] = 1
    what: Annotated[str, Text("What")] = "Something hidden"
    role: Annotated[str, Choice("Found by", options=_FINDERS)] = "searcher"
    dc: Annotated[int, Number("DC", low=0, high=99)] = NUMBERS.checks.usual_dc
    loot: Annotated[bool, Flag("Treasure", "Once found, it is offered for the party’s treasure")] = False


class Routine(Setup, frozen=True):
    searchers: Annotated[tuple[Searcher, ...], Rows("Roles", anytime=True, party=True, noun="hero")] = tuple(
        Searcher(who=Person(f"Hero {place}"), role=role.id) for place, role in enumerate(_BOOK.roles, 1)
    )
    features: Annotated[tuple[Feature, ...], Rows("Hidden", anytime=True, least=0, most=60, noun="feature")] = ()
    minutes: Annotated[int, Number("Minutes an area", anytime=True, low=0)] = _BOOK.minutes
    encounter_die: Annotated[str, Dice("Encounter die", anytime=True)] = _BOOK.encounter_die
    encounter_on: Annotated[
        int, Number("Encounter up to", "The highest roll that brings one; 0 for none", anytime=True, low=0)
    ] = _BOOK.encounter_on


class Finding(Struct, frozen=True):
    what: str
    found: bool


class Progress(State, frozen=True):
    areas: int = 0
    seconds: int = 0
    findings: tuple[Finding, ...] = ()  # in the last area
    interruption: str = ""  # an encounter that has yet to be played


def _with_roles(setup: Routine) -> list[Searcher]:
    return [searcher for searcher in taking_part(setup.searchers) if searcher.role != NO_ROLE]


def _roll(searcher: Searcher, house: House) -> Roll:
    skill = searcher.skill or next(iter(_ROLE_SKILLS.get(searcher.role, ())), "")
    return searcher.check(skill, searcher.bonus, house, searcher.dc, public=False)


def _keep_roles(setup: Routine, table: Table) -> None:
    for searcher in setup.searchers:
        if not searcher.on_sheet:
            usual = book_name(searcher.skill) in _ROLE_SKILLS.get(searcher.role, ())
            table.apply(
                Put(searcher.who, "ransack_role", searcher.role),
                Put(searcher.who, "ransack_skill", "" if usual else searcher.skill),
            )


def _is_found(feature: Feature, results: Sequence[tuple[str, Rolled]]) -> bool:
    return any(role == feature.role and not rolled.roll.doomed and rolled.meets(feature.dc) for role, rolled in results)


def _interruption(results: Sequence[tuple[str, Rolled]]) -> str:
    watch = [rolled.passed for role, rolled in results if role == "sentry"]
    if not watch:
        return "An encounter, and nobody is on watch"
    return "An encounter: the sentry sees it coming" if any(watch) else "An encounter: the sentry misses it"


def _search(setup: Routine, state: Progress, table: Table) -> Progress:
    searchers, area = _with_roles(setup), state.areas + 1
    rolls = [_roll(searcher, table.house) for searcher in searchers]
    if setup.encounter_on:
        rolls.append(Roll("Encounter check", setup.encounter_die))
    thrown = table.roll_all("search", f"Ransack area {area}", rolls, "Secret and final.")
    results = [(searcher.role, rolled) for searcher, rolled in zip(searchers, thrown, strict=False)]
    here = [feature for feature in setup.features if feature.area == area]
    findings = tuple(Finding(feature.what, _is_found(feature, results)) for feature in here)
    disturbed = setup.encounter_on and not thrown[-1].meets(setup.encounter_on + 1)
    interruption = _interruption(results) if disturbed else ""
    _keep_roles(setup, table)
    table.say(f"The party ransacks area {area}", public=True, recap="The party ransacks the place")
    for finding in findings:
        table.say(f"{'Found' if finding.found else 'Missed'}: {finding.what}")
    if loot := [feature.what for feature in here if feature.loot and _is_found(feature, results)]:
        table.apply(Find("\n".join(loot)))
    if interruption:
        table.say(interruption)
    table.apply(Elapse(setup.minutes * MINUTE))
    return Progress(area, state.seconds + setup.minutes * MINUTE, findings, interruption)


def step(setup: Routine, state: Progress, table: Table) -> Progress:
    if state.interruption:
        table.proceed("encounter", state.interruption, "Carry on", detail="Play it out before the next area.")
        return replace(state, interruption="")
    if not _with_roles(setup):
        raise Refusal("Nobody has a role. Give at least one hero a role, and it is kept for next time.")
    if state.areas and table.offer("stop", (Option("stop", "Stop searching"),)):
        return replace(state, outcome="finished")
    return _search(setup, state, table)


def _searcher_row(searcher: Searcher, past: Past, last: Throw | None) -> Row:
    roll = past.adjusted(_roll(searcher, past.house))
    odds = f"{percent(roll.chance())} at DC {number(searcher.dc)}"
    skill = f"{roll.title} {signed(roll.bonus)}"
    result = last.verdict if last else "–"
    return Row((searcher.who.name, ROLE_NAMES[searcher.role], skill, odds, result), tone_of(last))


def _feature_notes(setup: Routine, state: Progress) -> list[Note]:
    groups: tuple[tuple[str, Tone, list[str]], ...] = (
        ("Found", "good", [finding.what for finding in state.findings if finding.found]),
        ("Missed", "bad", [finding.what for finding in state.findings if not finding.found]),
        ("In the next area", "faint", [f.what for f in setup.features if f.area == state.areas + 1]),
    )
    return [Note(f"{label}: {'; '.join(things)}", tone) for label, tone, things in groups if things]


def _trail(searches: Sequence[Sequence[Throw]]) -> Strip:
    """The last few areas, and how the searchers did in each."""
    stops = []
    for area, throws in enumerate(searches, 1):
        checks = [throw.passed for throw in throws if throw.roll.target is not None]
        tone: Tone = "good" if all(checks) else "plain" if any(checks) else "bad"
        stops.append(Stop(f"Area {area}", f"{sum(checks)} of {len(checks)} succeeded", tone))
    shown = tuple(stops[-_AREAS_SHOWN:])
    return Strip("", shown, len(shown) - 1)


def _encounter_note(setup: Routine) -> Note:
    try:
        chance = 1 - dice.distribution(dice.parse(setup.encounter_die)).at_least(setup.encounter_on + 1)
    except dice.DiceError:
        most = number(setup.encounter_on)
        return Note(f"An encounter on {most} or less on {setup.encounter_die}: too large for exact odds", "faint")
    return Note(f"{percent(chance)} chance of an encounter in each area", "faint")


def board(setup: Routine, state: Progress, past: Past) -> Board:
    searches = [answer.throws for answer in past.answers if answer.key == "search"]
    last = {throw.roll.who: throw for throw in searches[-1]} if searches else {}
    rows = tuple(_searcher_row(searcher, past, last.get(searcher.who)) for searcher in _with_roles(setup))
    columns = ("Hero", "Role", "Check", "Chance to pass", f"Area {state.areas}" if state.areas else "Result")
    done = f"{count(state.areas, 'area')} ransacked in {span(state.seconds)}"
    pieces: list[Piece] = [
        Note(done if state.areas else f"Each area takes {span(setup.minutes * MINUTE)}", public=True),
        *([_trail(searches)] if searches else []),
        Grid("", columns, rows, lists_setup=True),
        *_feature_notes(setup, state),
    ]
    if state.interruption:
        pieces.append(Note(state.interruption, "bad"))
    elif setup.encounter_on and not state.outcome:
        pieces.append(_encounter_note(setup))
    return Board(tuple(pieces), status=count(state.areas, "area") if state.areas else "")


PROCEDURE = Procedure(
    id="d20.ransack",
    title="Ransack",
    summary="Search room after room by standing roles, in secret.",
    situation="Explore",
    setup=Routine,
    state=Progress,
    step=step,
    board=board,
    outcomes=(Outcome("finished", "Finished"),),
    odds=False,
)
