"""Opening procedures, and setups saved ahead of the game."""

from storyteller_screen.model import settings
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.records import Run, SavedSetup
from storyteller_screen.model.standing import standing_if_playable
from storyteller_screen.model.views import GameView
from storyteller_screen.rules.drafts import Draft, opening, plain, resolve, typed_for
from storyteller_screen.rules.errors import Refusal


def start(
    campaign: Campaign, procedure_id: str, typed: Draft | None = None, title: str = "", timed: bool = True
) -> Run:
    """Open a procedure, filled from the party wherever nothing is typed."""
    procedure = campaign.procedure(procedure_id)
    world = GameView(campaign, procedure.rulebook)
    draft = opening(procedure.setup, world) | plain(typed or {})
    resolve(procedure.setup, draft, world)
    with campaign.change(f"starting {title or procedure.title}"):
        settings.play(campaign, procedure.rulebook)
        return campaign.put(Run(id=campaign.new_id(), procedure=procedure_id, title=title, draft=draft, timed=timed))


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
    for run in campaign.all(Run):
        if not run.begun and (now := standing_if_playable(campaign, run)):
            campaign.put(run, draft=typed_for(id_, now.setup, run.draft))
