"""Training: hours that add up on the sheet until they secure an improvement."""

from typing import Annotated

from storyteller_screen.rulebooks.expanse.actors import MOST_HOURS, Actor, Hours, as_listed, carried
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.sheet import ABILITIES, IMPROVEMENTS, has_focus, read_skill, skill_names
from storyteller_screen.rules.boards import Board, Mark, Note, Piece, Sum, Tone, Track
from storyteller_screen.rules.effects import Change, DropItem, Effect, Keep, Put, PutItem
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Choice, Flag, Number, Text
from storyteller_screen.rules.fills import from_sheet, listed_on_sheet
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Glance, Outcome, Past, Procedure, State
from storyteller_screen.rules.sheets import Item, Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, folded, listed
from storyteller_screen.rules.world import World

_SECURED = Outcome("complete", "Secured", "good")
_BANKED = Outcome("unfinished", "Hours banked")


def _under_way(sheet: Sheet) -> str | None:
    return sheet.first_name("training")


def _suggestions(world: World, setup: "Course") -> list[str]:
    own = (*listed_on_sheet("training")(world, setup), *listed_on_sheet("talents")(world, setup))
    return list(dict.fromkeys((*own, *skill_names(None))))


def _kind(world: World, setup: "Course") -> str | None:
    if folded(setup.subject.strip()) in ABILITIES:
        return "ability"
    if (sheet := world.sheet(setup.who)) is None:
        return None
    is_talent = sheet.item("talents", setup.subject).value
    return sheet.item("training", setup.subject).tag or ("talent" if is_talent else None)


def _degree(sheet: Sheet, setup: "Course") -> int:
    if setup.kind == "focus":
        return int(has_focus(sheet, read_skill(setup.subject, sheet)))
    return sheet.item("talents", setup.subject).value


class Course(Actor, frozen=True):
    activity = "training"
    subject: Annotated[str, Text("Training in", sheet=_under_way, live=False, asked=True, suggest=_suggestions)] = (
        "Technology"
    )
    kind: Annotated[str, Choice("For a", fill=_kind, live=False, options=IMPROVEMENTS)] = "focus"
    hours: Hours = 8
    progress: Annotated[int, as_listed("training", Number("Hours so far", low=0, high=MOST_HOURS))] = 0
    needed: Annotated[
        int, carried("needed", Number("Hours needed", "0 waives them", asked=True, low=0, high=MOST_HOURS))
    ] = NUMBERS.training.hours
    level: Annotated[int, Number("Level", sheet=lambda sheet: sheet.held("level"), hidden=True, low=1)] = 1
    trained: Annotated[
        int, Number("Trained up to level", sheet=lambda sheet: sheet.held("trained_level"), hidden=True, low=0)
    ] = 0
    earned: Annotated[
        bool,
        Flag(
            "Advance earned",
            "By a level, and not yet secured; until then the hours are only banked. Tick it to waive that.",
            asked=True,
            fill=from_sheet(lambda _, setup: setup.level > max(setup.trained, 1)),
        ),
    ] = True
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
    if setup.kind == "talent" and setup.degree >= NUMBERS.training.degrees:
        raise Refusal(f"{setup.who} already has all {NUMBERS.training.degrees} degrees of {setup.subject}.")


def step(setup: Course, state: State, table: Table) -> State:
    _check(setup)
    table.proceed("train", f"{setup.who} trains for {count(setup.worked, 'hour')}", "Apply")
    outcome = _SECURED if setup.earned and setup.total >= setup.needed else _BANKED
    deed = f"trains in {setup.subject} for {count(setup.worked, 'hour')} ({setup.total} of {setup.needed})"
    setup.tell(table, f"{deed}: {outcome.label}", f"trains in {setup.subject}")
    return State(outcome=outcome.id)


def _improvement(setup: Course) -> Effect:
    if setup.kind == "ability":
        return Change(setup.who, folded(setup.subject.strip()), 1, "training")
    if setup.kind == "talent":
        return PutItem(setup.who, "talents", Item(setup.subject, setup.degree + 1))
    skill = read_skill(setup.subject)
    return PutItem(setup.who, "focuses", Item(skill.focus or setup.subject, tag=skill.ability))


def aftermath(setup: Course, state: State, table: Table) -> None:
    _check(setup)
    setup.spend(table, setup.worked)
    if state.outcome == _SECURED.id:
        setup.tell(table, f"gains {_prize(setup)}")
        table.apply(DropItem(setup.who, "training", setup.subject), _improvement(setup), Keep(setup.project, None))
        trained = min(setup.trained + 1, setup.level) if setup.trained else setup.level
        table.apply(Put(setup.who, "trained_level", trained))
    else:
        table.apply(PutItem(setup.who, "training", Item(setup.subject, setup.total, setup.kind)))
        table.apply(Keep(setup.project, {"subject": setup.subject, "needed": setup.needed}))


def _prize(setup: Course) -> str:
    prizes = {"focus": "the focus", "talent": f"degree {setup.degree + 1} of", "ability": "+1"}
    return f"{prizes[setup.kind]} {setup.subject}"


def _outlook(setup: Course, working_day: int) -> str:
    if (left := setup.needed - setup.total) > 0:
        days = count(-(-left // working_day), "more day")
        return f"That leaves {count(left, 'hour')}: {days} at {working_day} hours a day."
    return "That is enough." if setup.earned else "That is enough, once a new level earns the advance."


def board(setup: Course, state: State, past: Past) -> Board:
    goal, secured = max(setup.needed, 1), state.outcome == _SECURED.id
    done = goal if secured else setup.total if state.outcome else setup.progress
    marks = (Mark(setup.total, "after this"),) if done < setup.total < goal else ()
    tone: Tone = "good" if secured else "accent"
    pieces: list[Piece] = [
        Track(f"Towards {_prize(setup)}", min(done, goal), goal, marks, tone, "hours", setup.public),
        Sum((f"{setup.progress} so far", f"{setup.worked} now"), count(setup.total, "hour"), setup.public),
    ]
    if not secured:
        pieces.append(Note(_outlook(setup, int(past.house["working-hours"])), public=setup.public))
    elif setup.total < setup.needed:
        pieces.append(Note(f"Waived: {count(setup.needed - setup.total, 'hour')}.", public=setup.public))
    return Board(tuple(pieces), status=f"{min(done, setup.needed)} of {setup.needed}")


def glance(setup: Course, state: State, house: House) -> Glance:
    if state.outcome == _SECURED.id:
        return Glance(f"Gains {_prize(setup)}")
    done = min(setup.total if state.outcome else setup.progress, setup.needed)
    return Glance(f"{done} of {setup.needed} hours", (done, max(setup.needed, 1)))


PROCEDURE = Procedure(
    id="expanse.training",
    title="Training",
    summary="Bank hours towards a focus, a talent degree or an ability.",
    situation="Downtime",
    setup=Course,
    state=State,
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=(_SECURED, _BANKED),
    glance=glance,
    odds=False,
    narrates=True,
)
