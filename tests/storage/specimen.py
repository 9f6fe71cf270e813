"""A campaign that holds every kind of record.

When a format is released, `python -m tests.storage.specimen` adds its fixtures. They are never made again: they stand
for files that people have.
"""

import random
import tempfile
from contextlib import closing
from pathlib import Path

from storyteller_screen import rulebooks
from storyteller_screen.exchange.packs.campaign_json import write_json
from storyteller_screen.model import settings
from storyteller_screen.model.campaign.own_tables import OwnTable, TableRow
from storyteller_screen.model.campaign.records import (
    Counter,
    Drawn,
    EditedRecap,
    GameDraft,
    ImportedFile,
    Kept,
    Note,
    OwnGame,
    StoredTable,
)
from storyteller_screen.model.campaign.store import LineQuery
from storyteller_screen.model.cards import pages
from storyteller_screen.model.characters import characters, conditions, own_conditions, sheet_values
from storyteller_screen.model.encounter import encounter
from storyteller_screen.model.journal import rolling, sessions
from storyteller_screen.model.library import handouts, pictures, tracks, treasure
from storyteller_screen.model.opening import open_campaign
from storyteller_screen.model.prepared import encounters
from storyteller_screen.model.runs import runs, setups
from storyteller_screen.model.time import calendars, clock, scenes, timers
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.own_games.forms.form import Form
from storyteller_screen.rules.own_games.starters import starters
from storyteller_screen.rules.time.calendar import REAL
from storyteller_screen.storage.campaign_file import CampaignFile
from storyteller_screen.storage.database import FORMAT_VERSION
from storyteller_screen.storage.folders import Folders

FIXTURES = Path(__file__).parent / "fixtures"


def campaign_in(store):
    return open_campaign([rulebooks.load("d20")], store, random.Random(1))


def contents(store):
    """All but the undo history, in a form that can be compared."""
    records = {(type(record), record.id): record for record in store.records()}
    return records, list(store.lines(LineQuery(limit=None)))


def carried(store):
    """As they are exported or salvaged, with the bytes of pictures."""
    return [*pictures.with_bytes(store, store.records()), *store.lines(LineQuery(limit=None))]


def told(store):
    return [line.text for line in reversed(store.lines(LineQuery(limit=None)))]


def fill(campaign):
    settings.rename(campaign, "Соль & Iron")
    settings.toggle_favourite(campaign, "2d6+1")
    sessions.start_session(campaign)
    scenes.start_scene(campaign, "The ford")
    timers.add_timer(campaign, "Torch", 3600, repeats=True, roll="1d6")
    hero, foe = characters.add(campaign, "Oren"), characters.add(campaign, "Wolf", "foe")
    sheet_values.set_counters(campaign, hero.id, [Counter("Arrows", 12, 20)])
    soaked = own_conditions.define(campaign, "d20", Condition("", "Soaked"))
    conditions.afflict(campaign, [hero.id], "d20", soaked.id, conditions.after_time(campaign, 7200))
    encounter.join(campaign, [hero.id, foe.id], 10)
    encounter.next_turn(campaign)
    clock.advance(campaign, 60)
    run = setups.start(campaign, "d20.mass-battle")
    setups.save(campaign, run.id, "Battle of the ford")
    for _ in range(2):
        runs.answer(campaign, run.id)
    table = OwnTable("weather", "Weather", "d2", ("Sky",), (TableRow(1, 1, ("Rain",)), TableRow(2, 2, ("Fog",))))
    _prepare(campaign)
    with campaign.change("preparation"):
        campaign.put(Note(id=campaign.new_id(), title="Plans", text="The *miller* lies."))
        stored = campaign.put(StoredTable(id=campaign.new_id(), table=table))
        campaign.put(Drawn(id=stored.id, places=((0, 0),)))
        campaign.put(ImportedFile(id=campaign.new_id(), path="/vault/Plans.md", root="/vault"))
        campaign.put(Kept(id="d20/project", value={"progress": [1, 2]}))
    rolling.roll_dice(campaign, "1d20+5 Stealth", "14")
    campaign.undo()


def _prepare(campaign):
    ambush = encounters.add(campaign, "Ambush", "wolf, 1d4 bandits hidden", "3d6 silver")
    pages.add_page(campaign, "Tonight", [f"prepared:{ambush.id}"])
    treasure.add(campaign, "40 silver")
    tracks.add(campaign, "The siege", 6)
    calendars.choose(campaign, REAL)
    handouts.show_picture(campaign, pictures.add(campaign, "Map", b"a map", 4, 3).id)
    with campaign.change("a game and a recap"):
        own, line = campaign.put(OwnGame(id=campaign.new_id(), game=starters()[0])), campaign.store.last_line_id()
        campaign.put(GameDraft(id=own.id, forms=Form("game", "1"), beside=""))
        campaign.put(EditedRecap(id=campaign.new_id(), first=line, last=line, text="They crossed the ford."))


def write_specimen():
    """The campaign file of this version, with its export beside it."""
    path = FIXTURES / f"format-{FORMAT_VERSION}.storyteller"
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(CampaignFile.create(path, Folders(Path(scratch), Path(scratch)))) as file,
    ):
        fill(campaign_in(file))
        write_json(file, path.with_suffix(".json"))


if __name__ == "__main__":
    write_specimen()
