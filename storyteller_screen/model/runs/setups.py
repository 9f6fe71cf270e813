"""Opening procedures, and setups saved ahead of the game."""

from collections.abc import Sequence

from storyteller_screen.model import settings
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import GameView
from storyteller_screen.model.campaign.records import Character, Run, SavedSetup
from storyteller_screen.model.runs.view import RunView, view_if_playable
from storyteller_screen.rules.drafts import Draft, plain, resolve
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Setup
from storyteller_screen.rules.procedure import PartOf
from storyteller_screen.rules.setups.places import Place, check_edit, with_typed
from storyteller_screen.rules.setups.roles import opening, roles


def start(
    campaign: Campaign,
    procedure_id: str,
    typed: Draft | None = None,
    title: str = "",
    timed: bool = True,
    selected: Sequence[str] = (),
    target: str = "",
) -> Run:
    """Open a procedure for the `selected` characters, filled from the party wherever nothing is typed."""
    procedure = campaign.procedure(procedure_id)
    world = GameView(campaign, procedure.rulebook)
    people = [character.who for id_ in selected if (character := campaign.get(Character, id_))]
    draft = opening(procedure.setup, world, people, typed, target)
    setup = resolve(procedure.setup, draft, world)
    with campaign.change(f"starting {title or procedure.title}"):
        settings.play(campaign, procedure.rulebook)
        if procedure.part_of and (whole := _join(campaign, procedure.part_of, setup, draft)):
            return whole
        return campaign.put(Run(id=campaign.new_id(), procedure=procedure_id, title=title, draft=draft, timed=timed))


def _join(campaign: Campaign, part_of: PartOf, setup: Setup, draft: Draft) -> Run | None:
    """The run that it has become part of, with a row for each who does it."""
    doer = roles(type(setup))[0]
    typed = {name: value for name, value in draft.items() if name not in doer.names} | dict(part_of.row)
    people = doer.people_in(setup)
    own = draft[doer.slot.name] if doer.slot.row and doer.slot.name in draft else [{}] * len(people)
    rows = [typed | row | {"who": who} for row, who in zip(own, people, strict=True)]
    if part_of.led_by:
        rows[1:] = [row | {part_of.led_by: people[0]} for row in rows[1:]]
    for run in campaign.all(Run):
        now = view_if_playable(campaign, run) if run.procedure == part_of.procedure and run.begun else None
        if now and not now.state.outcome:
            for row in rows:
                places = RunView(campaign, campaign.need(Run, run.id)).places
                edit(campaign, run.id, next(each for each in places if each.name == part_of.rows).with_row(row))
            return campaign.put(campaign.need(Run, run.id), aside=False)
    if part_of.is_due and part_of.is_due(GameView(campaign, campaign.procedure(part_of.procedure).rulebook)):
        return start(campaign, part_of.procedure, {part_of.rows: rows})
    return None


def edit(campaign: Campaign, run_id: str, draft: Draft) -> None:
    """After the first answer, only what says so can change."""
    now = RunView(campaign, campaign.need(Run, run_id))
    with campaign.change(f"the setup of {now.title}"):
        edited = RunView(campaign, campaign.put(now.run, draft=plain(draft)))
        if now.over and edited.run.draft != now.run.draft:
            raise Refusal("The setup is fixed once the run is over. Go back to change it.")
        if now.run.begun:
            check_edit(now.places, edited.places, mid_step=bool(now.run.answers))


def start_saved(campaign: Campaign, id_: str) -> Run:
    saved = campaign.need(SavedSetup, id_)
    return start(campaign, saved.procedure, saved.draft, saved.name)


def save(campaign: Campaign, run_id: str, name: str) -> SavedSetup:
    """Keep what was typed, in place of any setup of the same name. Sheets are read afresh when it is started."""
    run, name = campaign.need(Run, run_id), name.strip()
    if not name:
        raise Refusal("A saved setup needs a name.")
    same = [saved.id for saved in campaign.all(SavedSetup) if (saved.name, saved.procedure) == (name, run.procedure)]
    with campaign.change(f"saving {name}"):
        campaign.put(run, title=name)
        id_ = same[0] if same else campaign.new_id()
        return campaign.put(SavedSetup(id=id_, name=name, procedure=run.procedure, draft=run.draft))


def delete_saved(campaign: Campaign, id_: str) -> None:
    saved = campaign.need(SavedSetup, id_)
    with campaign.change(f"deleting {saved.name}"):
        campaign.remove(saved)


def keep_numbers_of(campaign: Campaign, id_: str) -> None:
    """Before a character is deleted: open procedures go on with the name and the numbers that they last read."""

    def is_theirs(place: Place) -> bool:
        return place.person is not None and place.person.id == id_

    for run in campaign.all(Run):
        if not run.begun and (now := view_if_playable(campaign, run)):
            campaign.put(run, draft=with_typed(now.setup, run.draft, is_theirs))
