"""The Notes panel's place in the window, with its commands and links."""

from functools import partial
from typing import cast, get_args

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign.records import Note, NoteKind
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.model.cards.passages import passage_at
    from storyteller_screen.model.library import notes
    from storyteller_screen.ui.panels.notes.panel import NotesPanel
    from storyteller_screen.ui.panels.notes.verbs import ask_new


def install(context: WindowContext) -> None:
    context.add_panel("notes", "Notes", NotesPanel)
    context.add_link("note", partial(_open, context))
    context.add_link("write", lambda id_: _panel(context).write_in(f"note:{id_}"))
    context.add_link("read", lambda address: _panel(context).turn_to(address))
    context.add_link("showpart", partial(_show_passage, context))
    context.add_link("make", partial(_make, context))
    for kind in get_args(NoteKind):
        context.add_command(f"New {kind}…", "Edit", partial(ask_new, context, kind), keywords="add write prep")


def _panel(context: WindowContext) -> NotesPanel:
    return cast(NotesPanel, context.show_panel("notes"))


def _open(context: WindowContext, target: str) -> None:
    context.campaign.need(Note, target.partition("#")[0])
    _panel(context).turn_to(f"note:{target}")


def _show_passage(context: WindowContext, target: str) -> None:
    id_, _, line = target.partition("/")
    context.open(f"showtext:{passage_at(context.campaign.need(Note, id_), int(line) if line.isdecimal() else -1)}")


def _make(context: WindowContext, target: str) -> None:
    kind, _, name = target.partition("/")
    if kind not in get_args(NoteKind):
        raise Refusal("Only a note, a person or a place is made in this way.")
    context.open(f"write:{notes.add(context.campaign, name, kind=cast(NoteKind, kind)).id}")
