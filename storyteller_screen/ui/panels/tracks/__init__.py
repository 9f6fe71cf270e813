"""The Tracks dock's place in the window, and the links of tracks and unfinished work."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign.records import ProgressTrack
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.model.library import tracks
    from storyteller_screen.model.runs import unfinished
    from storyteller_screen.ui.panels.tracks.form import ask_track
    from storyteller_screen.ui.panels.tracks.panel import TracksPanel


def install(context: WindowContext) -> None:
    campaign = context.campaign
    context.add_panel("tracks", "Tracks", TracksPanel)
    context.add_command("Add a track…", "Play", partial(ask_track, context), keywords="progress clock countdown new")
    context.add_link("tracks", lambda _: context.show_panel("tracks"))
    context.add_link("track", partial(_open, context))
    context.add_link("edittrack", lambda id_: ask_track(context, campaign.need(ProgressTrack, id_)))
    context.add_link(
        "showtrack", lambda id_: tracks.set_public(campaign, id_, not campaign.need(ProgressTrack, id_).public)
    )
    context.add_link("work", lambda id_: context.open(f"run:{unfinished.resume(campaign, id_)}"))
    context.add_link("dropwork", lambda id_: unfinished.drop(campaign, id_))


def _open(context: WindowContext, id_: str) -> None:
    if id_ == "new":
        ask_track(context)
        return
    track = context.campaign.need(ProgressTrack, id_)
    if isinstance(panel := context.show_panel("tracks"), TracksPanel):
        panel.go_to(f"track:{track.id}")
