"""Which importer a dropped file goes to. Where it could be either of two things, the Storyteller is asked."""

from functools import partial
from pathlib import Path

from storyteller_screen.exchange.files.text import decode_with_notes, read_file
from storyteller_screen.exchange.packs import campaign_json, pack_file
from storyteller_screen.exchange.rosters.reading import known_headings, read_listings
from storyteller_screen.exchange.tables.drafts import dice_in
from storyteller_screen.exchange.vault.folder import NOTE_SUFFIXES, path_text
from storyteller_screen.exchange.vault.note_tables import shape_of
from storyteller_screen.model.campaign.records import ImportedFile
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import folders
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.game_editor import game_files
from storyteller_screen.ui.panels.tables.dialogs import preview_file
from storyteller_screen.ui.panels.transfers import vault
from storyteller_screen.ui.panels.transfers.packs import preview_pack
from storyteller_screen.ui.panels.transfers.rosters import RosterPreview, games_of
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import Action
from storyteller_screen.ui.widgets.dialogs import ask

_OTHER_PICTURES = (".avif", ".bmp", ".heic", ".heif", ".psd", ".svg", ".tif", ".tiff")


def offer(context: WindowContext, path: Path) -> None:
    suffix = path.suffix.lower()
    if path.is_dir():
        vault.preview(context, path)
        return
    if not path.is_file():
        raise Refusal(f"{path.name} is not a file.")
    with path.open("rb") as file:
        opening = file.read(200)
    if suffix in _OTHER_PICTURES:
        raise Refusal(f"{path.name} is not a PNG, JPEG, WebP or GIF picture. Save it as one of those first.")
    if suffix == folders.SUFFIX:
        raise Refusal(f"{path.name} is a whole campaign. {key_name('Open a campaign')} opens it.")
    if campaign_json.FORMAT.encode() in opening:
        raise Refusal(f"{path.name} is a whole campaign. Choose “Import a campaign from JSON” under Campaign › Import.")
    if suffix == game_files.SUFFIX:
        game_files.preview(context, path)
    elif suffix == pack_file.SUFFIX or pack_file.FORMAT.encode() in opening:
        preview_pack(context, path)
    elif len(choices := _readings(context, path)) == 1:
        choices[0][1]()
    else:
        ask(context.window, "Import this file as", path.name, choices)


def _readings(context: WindowContext, path: Path) -> list[tuple[str, Action]]:
    tables: tuple[str, Action] = ("Tables", partial(preview_file, context, path))
    if path.suffix.lower() in NOTE_SUFFIXES:
        return _readings_of_markdown(context, path, tables)
    if path.suffix.lower() == ".txt":
        return [tables, ("A note", partial(vault.preview, context, path))]
    games = games_of(context.campaign)
    try:
        listing = read_listings(path, games)[0]
    except Refusal:
        return [tables]
    if not listing.headed or any(dice_in(heading) for heading in listing.header[:1]):
        return [tables]
    rosters: list[tuple[str, Action]] = [
        ("The party", partial(RosterPreview, context, path, "hero")),
        ("Foes", partial(RosterPreview, context, path, "template")),
    ]
    return [*rosters, tables] if known_headings(listing.header, games) else [tables, *rosters]


def _readings_of_markdown(context: WindowContext, path: Path, tables: tuple[str, Action]) -> list[tuple[str, Action]]:
    """Bare lists could be either. A file that came in as part of a vault is read as that again."""
    note: tuple[str, Action] = ("A note", partial(vault.preview, context, path, [("Only its tables…", tables[1])]))
    is_known = any(each.path == path_text(path.resolve()) for each in context.campaign.all(ImportedFile))
    shape = "note" if is_known else shape_of(decode_with_notes(read_file(path))[0])
    return {"note": [note], "tables": [tables], "lists": [tables, note]}[shape]
