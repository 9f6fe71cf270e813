"""Training: hours that add up on the sheet until they secure an improvement."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse.actors import MOST_HOURS, Actor, Hours, from_sheet, listed_on_sheet
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.sheet import ABILITIES, IMPROVEMENTS, has_focus, read_skill, skill_names
from storyteller_screen.rules.boards import Board, Mark, Note, Track
from storyteller_screen.rules.effects import Change, DropItem, Effect, PutItem
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Flag, Number, Text
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, State
from storyteller_screen.rules.sheets import Item, Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, folded, listed
from storyteller_screen.rules.world import World


def _under_way(sheet: Sheet) -> str | None:
    return next((item.name for item in sheet.items("training")), None)


def _suggestions(world: World, setup: "Course") -> list[str]:
    own = (*listed_on_sheet("training")(world, setup), *listed_on_sheet("talents")(world, setup))
    return list(dict.fromkeys((*own, *skill_names(None))))


def _kind(world: World, setup: "Course") -> str | None:
    if folded(setup.subject.strip()) in ABILITIES:
        return "ability"
    if (sheet := world.sheet(setup.who)) is None:
        return None
    return sheet.item("training", setup.subject).tag or (
        "talent" if sheet.item("talents", setup.subject).value else None
    )


def _degree(sheet: Sheet, setup: "Course") -> int:
    if setup.kind == "focus":
        return int(has_focus(sheet, read_skill(setup.subject, sheet)))
    return sheet.item("talents", setup.subject).value


class Course(Actor, frozen=True):
    subject: Annotated[str, Text("Training in", sheet=_under_way, live=False, suggest=_suggestions)] = (
        "Intelligence (Technology)"
    )
    kind: Annotated[str, Choice("For a", fill=_kind, live=False, options=IMPROVEMENTS)] = "focus"
    hours: Hours = 8
    progress: Annotated[
        int,
        Number(
            "Hours so far",
            fill=from_sheet(lambda sheet, setup: sheet.item("training", setup.subject).value),
            live=False,
            low=0,
            high=MOST_HOURS,
        ),
    ] = 0
    needed: Annotated[int, Number("Hours needed", "0 waives them", low=0, high=MOST_HOURS)] = NUMBERS.training.hours
    earned: Annotated[bool, Flag("Advance earned", "By gaining a level; until then the hours are only banked")] = True
    degree: Annotated[
        int,
        Number(
            "Degrees held", fill=from_sheet(_degree), live=False, when=lambda s: s.kind != "ability", more=True, low=0
        ),
    ] = 0

    @property
    def worked(self) -> int:
        return max(0, min(self.hours, self.needed - self.progress))

    @property
    def total(self) -> int:
        return self.progress + self.worked


def _check(setup: Course) -> None:
    if not setup.subject.strip():
        raise Refusal("Name the focus, talent or ability to train.")
    if setup.kind == "ability" and folded(setup.subject.strip()) not in ABILITIES:
        raise Refusal(f"“{setup.subject}” is not an ability. They are {listed(list(ABILITIES.values()))}.")
    if setup.kind == "focus" and setup.degree:
        raise Refusal(f"{setup.who} already has {setup.subject}. Name something else to train.")


def step(setup: Course, state: State, table: Table) -> State:
    _check(setup)
    setup.tell(table, f"trains in {setup.subject} for {count(setup.worked, 'hour')}: {setup.total} of {setup.needed}")
    setup.spend(table, setup.worked)
    table.apply(PutItem(setup.who, "training", Item(setup.subject, setup.total, setup.kind)))
    return State(outcome="complete" if setup.earned and setup.total >= setup.needed else "unfinished")


def _improvement(setup: Course) -> Effect:
    if setup.kind == "ability":
        return Change(setup.who, folded(setup.subject.strip()), 1, "training")
    if setup.kind == "talent":
        return PutItem(setup.who, "talents", Item(setup.subject, setup.degree + 1))
    skill = read_skill(setup.subject)
    return PutItem(setup.who, "focuses", Item(skill.focus or setup.subject, tag=skill.ability))


def aftermath(setup: Course, state: State, table: Table) -> State:
    if state.outcome == "complete":
        _check(setup)
        setup.tell(table, f"gains {_prize(setup)}")
        table.apply(DropItem(setup.who, "training", setup.subject), _improvement(setup))
    return replace(state, done=True)


def _prize(setup: Course) -> str:
    prizes = {"focus": "the focus", "talent": f"degree {setup.degree + 1} of", "ability": "+1"}
    return f"{prizes[setup.kind]} {setup.subject}"


def board(setup: Course, state: State, past: Past) -> Board:
    goal = max(setup.needed, 1)
    done = {"": setup.progress, "unfinished": setup.total, "complete": goal}[state.outcome]
    marks = (Mark(setup.total, "after this"),) if done < setup.total < goal else ()
    if state.outcome == "complete":
        note = Note(f"{setup.who} has gained {_prize(setup)}.", "good", setup.public)
    elif setup.total < setup.needed:
        left = count(setup.needed - setup.total, "more hour")
        note = Note(f"After this, {left} for {_prize(setup)}.", public=setup.public)
    else:
        waits = "" if setup.earned else ", once a new level earns it"
        note = Note(f"This is enough for {_prize(setup)}{waits}.", "accent", setup.public)
    track = Track(setup.subject, min(done, goal), goal, marks, note="hours", public=setup.public)
    return Board((track, note), status=f"{min(done, setup.needed)} of {setup.needed}")


PROCEDURE = Procedure(
    id="expanse.training",
    title="Training",
    summary="Bank hours towards a focus, a talent degree or an ability.",
    situation="Downtime",
    rule="expanse.training",
    setup=Course,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(Outcome("complete", "Secured", "good"), Outcome("unfinished", "Hours banked")),
    odds=False,
)
