"""Adding, opening and changing a picture."""

from functools import partial

from storyteller_screen.model.campaign.game_view import KIND_NAMES
from storyteller_screen.model.campaign.records import Character, Picture
from storyteller_screen.model.library import pictures
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.screen.choosing import Choice, ask_choice
from storyteller_screen.ui.pictures import adding
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.dialogs import Dialog, ask_file
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.text import Label


def open_picture(context: WindowContext, id_: str) -> None:
    if id_ == "new":
        ask_new(context)
    else:
        context.open(f"read:picture:{context.campaign.need(Picture, id_).id}")


def ask_new(context: WindowContext) -> None:
    ask_file(
        context.window,
        "Add a picture",
        adding.FILTER,
        lambda path: context.open(f"picture:{adding.add_file(context.campaign, path).id}"),
    )


def ask_words(context: WindowContext, id_: str) -> None:
    campaign = context.campaign
    picture = campaign.need(Picture, id_)
    name, caption = LineEdit("Name"), LineEdit("Caption")
    name.setText(picture.name)
    name.selectAll()
    caption.setText(picture.caption)

    def save() -> None:
        with campaign.change(f"editing {picture.name}"):
            if name.text() != picture.name:
                pictures.rename(campaign, id_, name.text())
            pictures.set_caption(campaign, id_, caption.text())

    body = [Label("Name, which only you see", "faint"), name, Label("Caption, which the players see", "faint"), caption]
    Dialog(context.window, "Name and caption").present(body, [("Save", save)])
    name.setFocus()


def ask_character(context: WindowContext, id_: str) -> None:
    if not (characters := context.campaign.all(Character)):
        raise Refusal("The campaign has no characters yet.")
    choices = [Choice(each.name, KIND_NAMES[each.kind], partial(give, context, each.id, id_)) for each in characters]
    ask_choice(context.window, "Whose picture is it?", choices)


def give(context: WindowContext, character_id: str, id_: str) -> None:
    pictures.give(context.campaign, character_id, id_)
    context.tell(f"The picture is in the stat block of {context.campaign.need(Character, character_id).name}.")


def delete(context: WindowContext, id_: str) -> None:
    name = context.campaign.need(Picture, id_).name
    pictures.delete(context.campaign, id_)
    context.tell(f"Deleted {name}. {key_name('Undo')} brings it back.")
