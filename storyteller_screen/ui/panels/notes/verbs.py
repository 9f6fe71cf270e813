"""What can be done to a thing of the campaign's tree, for the tree's menu and the note's."""

from functools import partial

from storyteller_screen.model import campaign_tree
from storyteller_screen.model.campaign.records import Note, NoteKind
from storyteller_screen.model.library import notes
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import MenuItem
from storyteller_screen.ui.widgets.dialogs import Dialog, ask_text
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.text import Label, shortened

_EDITED_BY = {"note": "write", "prepared": "editprepared", "track": "edittrack", "picture": "editpicture"}


def ask_new(context: WindowContext, kind: NoteKind, folder: str = "") -> None:
    def add(title: str) -> None:
        context.open(f"write:{notes.add(context.campaign, title, kind=kind, folder=folder).id}")

    context.typing.save_all()
    ask_text(context.window, f"{'Title' if kind == 'note' else 'Name'} of the new {kind}", "Add", add)


def ask_new_folder(context: WindowContext, parent: str) -> None:
    """It begins with a note, as a folder lasts only while it holds something."""

    def begin(name: str) -> None:
        if not name.strip(" /"):
            raise Refusal("A folder needs a name.")
        ask_new(context, campaign_tree.note_kind_in(parent), f"{parent}/{name}")

    ask_text(context.window, "Name of the new folder", "Next", begin)


def edit(context: WindowContext, address: str) -> None:
    scheme, _, id_ = address.partition(":")
    context.open(f"{_EDITED_BY.get(scheme, scheme)}:{id_}")


def ask_rename(context: WindowContext, address: str) -> None:
    name = campaign_tree.thing_at(context.campaign, address).name
    ask_text(context.window, f"Rename {name}", "Rename", partial(campaign_tree.rename, context.campaign, address), name)


def ask_folder(context: WindowContext, address: str) -> None:
    campaign = context.campaign
    thing = campaign_tree.thing_at(campaign, address)
    dialog, field = Dialog(context.window, f"Move {thing.name} to"), LineEdit("Folder")
    field.setText(thing.folder)
    field.selectAll()
    field.suggest(campaign_tree.folders(campaign))
    hint = Label("A new name makes a folder, and Places/Karrow is one inside another.", "faint", wrap=True)
    dialog.present([field, hint], [("Move", lambda: campaign_tree.move(campaign, address, field.text()))])
    field.setFocus()


def delete(context: WindowContext, address: str) -> None:
    name = campaign_tree.thing_at(context.campaign, address).name
    campaign_tree.delete(context.campaign, address)
    context.tell(f"Deleted {shortened(name)}. {key_name('Undo')} brings it back.")


def _ask_aliases(context: WindowContext, note: Note) -> None:
    keep = partial(notes.set_aliases, context.campaign, note.id)
    ask_text(context.window, "Other names, with commas between", "Keep", keep, ", ".join(note.aliases))


def _open_sheet(context: WindowContext, note: Note) -> None:
    context.open(f"character:{notes.give_sheet(context.campaign, note.id).id}")


def verbs_for(context: WindowContext, address: str) -> list[MenuItem]:
    items: list[MenuItem] = [("Rename…", partial(ask_rename, context, address))]
    if not address.startswith("character:"):
        items.append(("Move to a folder…", partial(ask_folder, context, address)))
    if note := context.campaign.get(Note, address.removeprefix("note:")):
        items.append(("Other names…", partial(_ask_aliases, context, note)))
        if note.kind == "person":
            items.append(
                (
                    "Open the sheet" if notes.sheet_of(context.campaign, note) else "Give a sheet",
                    partial(_open_sheet, context, note),
                )
            )
    if not address.startswith("folder:"):
        items.append(("Keep on the Screen", partial(context.open, f"keep:{address}")))
        items.append(("Print…", partial(context.open, f"printcard:{address}")))
    return [*items, ("Delete", partial(delete, context, address))]
