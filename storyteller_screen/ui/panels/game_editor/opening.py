"""Which of the campaign's games a command is meant for, and adding another."""

from collections.abc import Callable
from functools import partial

from storyteller_screen.model.campaign.records import OwnGame
from storyteller_screen.model.games import own_games
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.game_editor.beginning import Beginning
from storyteller_screen.ui.panels.game_editor.editor import GameEditor
from storyteller_screen.ui.panels.game_editor.game_files import ask_export
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.dialogs import Dialog
from storyteller_screen.ui.widgets.inputs import Combo


def edit(context: WindowContext, game_id: str = "") -> None:
    if own := own_games.with_id(context.campaign, game_id):
        GameEditor(context, own.id)
    elif context.campaign.all(OwnGame):
        _with_one(context, "Edit", partial(GameEditor, context))
    else:
        ask_new(context)


def export(context: WindowContext) -> None:
    if not context.campaign.all(OwnGame):
        raise Refusal(f"This campaign has no game of your own. {key_name('Edit my game')} begins one.")
    _with_one(context, "Export", partial(ask_export, context, context.window))


def _with_one(context: WindowContext, verb: str, then: Callable[[str], object]) -> None:
    """Among several, it asks, and offers the one that is being played."""
    games = context.campaign.all(OwnGame)
    if len(games) == 1:
        then(games[0].id)
        return
    dialog, which = Dialog(context.window, f"{verb} which game?"), Combo("Game")
    playing = next((own.id for own in games if own.game.rulebook == context.campaign.playing.id), "")
    which.show_options({own.id: own.game.name for own in games}, playing)
    dialog.present([which], [(verb, lambda: then(which.key()))])
    which.setFocus()


def ask_new(context: WindowContext) -> None:
    dialog, beginning = Dialog(context.window, "A game of my own"), Beginning("", context.campaign.built_in)
    dialog.present([beginning], [("Create", lambda: edit(context, beginning.add_to(context.campaign).id))])
    beginning.name.setFocus()
