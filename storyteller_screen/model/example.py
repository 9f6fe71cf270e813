"""The example campaign of a first start, played out from resources/example.toml."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from storyteller_screen.model import settings
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.own_tables import OwnTable
from storyteller_screen.model.campaign.records import Character, Clock, Note, Settings, StoredTable
from storyteller_screen.model.characters import characters, conditions
from storyteller_screen.model.encounter import encounter, foes
from storyteller_screen.model.journal import journal, rolling, sessions
from storyteller_screen.model.library import pictures, treasure, typed_tracks
from storyteller_screen.model.prepared import encounters
from storyteller_screen.model.runs import runs, setups
from storyteller_screen.model.time import calendars, events, filling, scenes, timers
from storyteller_screen.rules.data_files import load, read
from storyteller_screen.rules.drafts import plain
from storyteller_screen.rules.sheets import Value
from storyteller_screen.rules.time.calendar import Calendar
from storyteller_screen.rules.time.game_time import DAY, read_span


class _Cast(Struct, forbid_unknown_fields=True):
    """One game's sheets, by name."""

    heroes: dict[str, dict[str, Value]]
    foes: dict[str, dict[str, Value]]


class _Timer(Struct, forbid_unknown_fields=True):
    name: str
    length: str
    repeats: bool = False
    dice: str = ""
    public: bool = False


class _Condition(Struct, forbid_unknown_fields=True):
    who: str
    rulebook: str
    condition: str
    rounds: int
    source: str


class _Procedure(Struct, forbid_unknown_fields=True):
    """With answers it is left open at the next prompt; without, it is a saved setup."""

    id: str
    title: str
    typed: dict[str, Any] = {}
    answers: list[str] = []


class _Picture(Struct, forbid_unknown_fields=True):
    name: str
    file: str
    width: int
    height: int
    caption: str


class _Encounter(Struct, forbid_unknown_fields=True):
    name: str
    foes: str
    loot: str
    notes: str


class _Example(Struct, forbid_unknown_fields=True):
    settings: Settings
    day: int
    time: str
    last_time: list[str]  # public notes from before the first session
    scene: str
    foes: dict[str, int]
    rolls: list[tuple[str, str]]
    calendar: Calendar
    events: list[str]  # as they are typed
    tracks: dict[str, int]  # as they are typed, with how full each is
    timers: list[_Timer]
    conditions: list[_Condition]
    procedures: list[_Procedure]
    notes: list[Note]
    tables: list[OwnTable]
    pictures: list[_Picture]

    encounters: list[_Encounter]
    treasure: str


def seat_cast(campaign: Campaign) -> dict[str, Character]:
    """The heroes, and the foes as templates, with a sheet for each rulebook."""
    casts = {id_: load(f"{id_}/example.toml", _Cast) for id_ in campaign.rulebooks}
    seated = {}
    for name in dict.fromkeys(name for cast in casts.values() for name in cast.heroes):
        sheets = {id_: cast.heroes[name] for id_, cast in casts.items() if name in cast.heroes}
        seated[name] = characters.add(campaign, name, "hero", sheets)
    for name in dict.fromkeys(name for cast in casts.values() for name in cast.foes):
        sheets = {id_: cast.foes[name] for id_, cast in casts.items() if name in cast.foes}
        seated[name] = characters.add(campaign, name, "template", sheets)
    return seated


def furnish(campaign: Campaign, reword: Callable[[str], str] = str) -> None:
    """`reword` puts this computer's keys into the notes."""
    example = load("example.toml", _Example)
    with campaign.change("the example"):
        campaign.put(example.settings)
        now = (example.day - 1) * DAY + read_span(example.time)
        campaign.put(Clock(seconds=now, together=now))
        calendars.choose(campaign, example.calendar)
        cast = seat_cast(campaign)
        for told in example.last_time:
            journal.write(campaign, told, "note", public=True)
        sessions.start_session(campaign)
        scenes.start_scene(campaign, example.scene)
        for note in example.notes:
            campaign.put(note, id=campaign.new_id(), text=reword(note.text))
        for drawn in example.pictures:
            picture = pictures.add(campaign, drawn.name, read(drawn.file), drawn.width, drawn.height)
            pictures.set_caption(campaign, picture.id, drawn.caption)
        for table in example.tables:
            id_ = campaign.new_id()
            campaign.put(StoredTable(id=id_, table=OwnTable(id_, table.name, table.die, table.columns, table.rows)))
        for prepared in example.encounters:
            encounters.add(campaign, prepared.name, prepared.foes, prepared.loot, prepared.notes)
        treasure.add(campaign, example.treasure)
        for timer in example.timers:
            length = read_span(timer.length)
            timers.add_timer(campaign, timer.name, length, repeats=timer.repeats, roll=timer.dice, public=timer.public)
        for event in example.events:
            events.add_typed(campaign, event)
        for track, filled in example.tracks.items():
            filling.fill(campaign, typed_tracks.add_typed(campaign, track).id, filled)
        encounter.join(campaign, [each.id for each in cast.values() if each.kind == "hero"])
        for name, count in example.foes.items():
            foes.summon(campaign, cast[name], count, hidden=count == 1)
        for each in example.conditions:
            ending = conditions.after_rounds(campaign, each.rounds)
            conditions.afflict(campaign, [cast[each.who].id], each.rulebook, each.condition, ending, source=each.source)
        for expression, faces in example.rolls:
            rolling.roll_dice(campaign, expression, faces)
        for procedure in example.procedures:
            _play(campaign, procedure)
        settings.play(campaign, example.settings.playing)  # starting a procedure changes the game


def _play(campaign: Campaign, procedure: _Procedure) -> None:
    run = setups.start(campaign, procedure.id, plain(procedure.typed), procedure.title)
    for typed in procedure.answers:
        runs.answer(campaign, run.id, typed)
    if not procedure.answers:
        setups.save(campaign, run.id, procedure.title)
        runs.close(campaign, run.id)
