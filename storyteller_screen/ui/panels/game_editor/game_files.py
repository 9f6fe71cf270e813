"""A game's file: importing one after a look at what it holds, and exporting one."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from storyteller_screen.exchange.game_file import as_toml, read_game
from storyteller_screen.exchange.packs.campaign_json import write_export
from storyteller_screen.model.campaign.records import OwnGame
from storyteller_screen.model.games import own_games
from storyteller_screen.model.games.game_editing import Editing
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.own_games.game import Game
from storyteller_screen.rules.words import count, listed
from storyteller_screen.storage.folders import free_path
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.dialogs import Dialog, ask_file, ask_save
from storyteller_screen.ui.widgets.encodings import EncodingChoice
from storyteller_screen.ui.widgets.layouts import row
from storyteller_screen.ui.widgets.notices import tell
from storyteller_screen.ui.widgets.text import Label, shortened

SUFFIX = ".toml"
_GAME_FILES = f"Games (*{SUFFIX})"
_LONGEST_LINE = 220


def ask_import(context: WindowContext) -> None:
    ask_file(context.window, "Import a game", f"{_GAME_FILES};;All files (*)", partial(preview, context))


def preview(context: WindowContext, path: Path, encoding: str = "") -> None:
    campaign = context.campaign
    try:
        game = read_game(path, encoding)
        own_games.as_it_would_be(campaign, game)
    except Refusal as refusal:
        said = [Label(shortened(str(refusal), 600), "bad", wrap=True), Label("Nothing was changed.", "faint")]
        Dialog(context.window, f"{path.name} cannot be imported", width=520).present(said, [], "Close")
        return
    own = own_games.with_id(campaign, game.id)
    if own and own.game == game:
        context.tell(f"You have {shortened(game.name)} already, just as it is in {path.name}.")
        return
    lines = [Label(shortened(line, _LONGEST_LINE), wrap=True) for line in _contents(game)]
    if game.extends:
        lines.insert(0, Label(f"It adds to {campaign.rulebooks[game.extends].title}.", wrap=True))
    if own:
        lines += [Label(shortened(line, _LONGEST_LINE), "accent", wrap=True) for line in _update(context, own, game)]

    def take() -> None:
        own_games.add(campaign, game)
        context.tell(f"{'Updated' if own else 'Added'} {shortened(game.name)}. {key_name('Edit my game')} edits it.")

    def reread(chosen: str) -> None:
        read_game(path, chosen)  # a refusal leaves this preview open
        dialog.reject()
        preview(context, path, chosen)

    verb = "Update" if own else "Import"
    dialog = Dialog(context.window, f"{verb} {game.name}", width=560)
    dialog.present([*lines, row(EncodingChoice(reread, encoding), None)], [(verb, take)])
    dialog.buttons[0].setFocus()


def _parts(game: Game) -> dict[str, dict[str, str]]:
    """The names of each kind, by id."""
    return {
        "stat": {each.id: each.name for each in game.stats},
        "procedure": {each.id: each.name for each in game.procedures},
        "condition": {each.id: each.name for each in game.conditions},
        "page": {each.title: each.title for each in game.pages},
        "foe": {each.name: each.name for each in game.foes},
    }


def _contents(game: Game) -> list[str]:
    lines = [f"{count(len(names), noun)}: {', '.join(names.values())}" for noun, names in _parts(game).items() if names]
    return lines or ["It has nothing in it yet."]


def _update(context: WindowContext, own: OwnGame, game: Game) -> Iterator[str]:
    undo = key_name("Undo")
    yield f"It takes the place of your {own.game.name}. Characters keep their values, and {undo} takes it back."
    old, new = _parts(own.game), _parts(game)
    for words, these, those in (("New", new, old), ("Gone", old, new)):
        if names := [name for noun in these for id_, name in these[noun].items() if id_ not in those[noun]]:
            yield f"{words}: {listed(names)}."
    if Editing(context.campaign, own.id).is_half_made:
        yield "Your unfinished changes in the editor go too."


def ask_export(context: WindowContext, parent: QWidget, id_: str) -> None:
    editing = Editing(context.campaign, id_)

    def export(path: Path) -> None:
        write_export(path, as_toml(editing.played).encode())
        without = ", as it last was without a mistake" * editing.is_half_made
        tell(parent, f"Exported {shortened(editing.played.name)} to {path.name}{without}.")

    ask_save(
        parent, "Export the game", _GAME_FILES, export, free_path(Path.home(), editing.played.id).with_suffix(SUFFIX)
    )
