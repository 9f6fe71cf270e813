"""A run that cannot go on as it is stored: what it holds in plain words, and the ways out."""

from collections.abc import Mapping
from typing import Any

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Run
from storyteller_screen.model.runs.view import view_if_playable
from storyteller_screen.model.text.faults import on_fault
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.field_values import read_value
from storyteller_screen.rules.fields import Slot, flat_slots

with on_first_use():
    from storyteller_screen.model.runs import runs, setups


def fields_of(campaign: Campaign, run: Run) -> Mapping[str, Slot]:
    """Empty if this version lacks the procedure."""
    known = (each for book in campaign.rulebooks.values() for each in book.procedures if each.id == run.procedure)
    return next((flat_slots(procedure.setup) for procedure in known), {})


def title_of(campaign: Campaign, run: Run) -> str:
    try:
        return run.title or campaign.procedure_of(run).title
    except Refusal:
        return run.procedure


def label_of(name: str, fields: Mapping[str, Slot]) -> str:
    return fields[name].field.label if name in fields else name.replace("_", " ").capitalize()


def in_words(value: Any) -> str:
    """A stored value of any shape. A person is their name."""
    match value:
        case bool():
            return "yes" if value else "no"
        case {"name": str(name)} if value.keys() <= {"name", "id", "foe"}:
            return name or "nobody"
        case dict():
            return ", ".join(f"{key.replace('_', ' ')} {in_words(each)}" for key, each in value.items())
        case list() | tuple() if value:
            return "; ".join(map(in_words, value))
    return "none" if value in (None, "", [], ()) else str(value)


def setup_lines(campaign: Campaign, run: Run) -> list[str]:
    fields = fields_of(campaign, run)
    return [f"{label_of(name, fields)}: {in_words(value)}" for name, value in (run.setup or run.draft).items()]


def answer_lines(run: Run) -> list[str]:
    """Each roll and choice so far, oldest first."""
    lines: list[str] = []
    for answer in run.every_answer:
        for throw in answer.throws:
            with on_fault(lines.append):
                lines.append(f"{', '.join(filter(None, (throw.roll.who.name, throw.roll.title)))}: {throw.verdict}")
        if not answer.throws and answer.value not in (None, ""):
            lines.append(f"{label_of(answer.key, {})}: {in_words(answer.value)}")
    return lines


def retype(campaign: Campaign, run_id: str, name: str, text: str) -> None:
    """Type over one value, or with a blank clear it. Others may still be wrong, so the whole is not checked."""
    run = campaign.need(Run, run_id)
    fields = fields_of(campaign, run)
    draft = {key: value for key, value in run.draft.items() if key != name}
    if text.strip():
        draft[name] = read_value(fields[name], text)
    with campaign.change(f"retyping {label_of(name, fields)}"):
        campaign.put(run, draft=draft)


def begin_again(campaign: Campaign, run_id: str) -> Run:
    """End it, and start its procedure afresh with each typed value that is still valid."""
    run = campaign.need(Run, run_id)
    fields, typed = fields_of(campaign, run), {}
    for name, value in run.draft.items():
        if name in fields and view_if_playable(campaign, Run(procedure=run.procedure, draft={name: value})):
            typed[name] = value
    with campaign.change(f"beginning {title_of(campaign, run)} again"):
        runs.close(campaign, run_id)
        return setups.start(campaign, run.procedure, typed, run.title, run.timed)
