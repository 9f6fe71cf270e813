from storyteller_screen.ui.desk import Desk


def install(desk: Desk) -> None:
    pass
