"""The commands and links that add and change pictures."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.panels.pictures.arriving import Pastes
from storyteller_screen.ui.pictures.gallery import gallery
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.model.library import pictures
    from storyteller_screen.ui.panels.pictures.actions import ask_character, ask_new, ask_words, delete, open_picture


def install(context: WindowContext) -> None:
    campaign = context.campaign
    gallery().read_from(campaign.store.picture)
    context.closing.connect(gallery().finish)
    context.add_command("Add a picture…", "Import", partial(ask_new, context), keywords="image handout map")
    Pastes(context)
    context.add_link("picture", partial(open_picture, context))
    context.add_link("editpicture", partial(ask_words, context))
    context.add_link("givepicture", partial(ask_character, context))
    context.add_link("deletepicture", partial(delete, context))
    context.add_link("unpicture", lambda id_: pictures.give(campaign, id_, ""))
