"""Paper: screen inserts, the rules in full, tonight's kit and the session recap.

Each is composed as a `document`, set as `blocks` by `typeset` or `card_sheets`, and flowed into `pages`.
"""

from functools import partial

from storyteller_screen.ui.shell.window_context import WindowContext


def install(context: WindowContext) -> None:
    add = context.add_command
    add("Print…", "Print", partial(_open, context, "inserts"), keywords="paper pdf screen inserts")
    add("Print tonight’s kit…", "Print", partial(_open, context, "kit"), keywords="paper pdf party tracks")
    add("Session recap…", "Print", partial(_open, context, "recap"), keywords="print pdf markdown export journal")
    context.add_link("print", partial(_open, context, "inserts"))
    context.add_link("printcard", partial(_open_card, context))
    context.add_link("printrecap", partial(_open_evening, context))


def _open_card(context: WindowContext, address: str) -> None:
    from storyteller_screen.ui.printing.dialog import PaperDialog

    context.typing.save_all()
    PaperDialog(context, "inserts", card=address)


def _open_evening(context: WindowContext, target: str) -> None:
    from storyteller_screen.ui.printing.dialog import PaperDialog

    line_id, _, rolls = target.partition("/")
    PaperDialog(context, "recap", evening=line_id, rolls=bool(rolls))


def _open(context: WindowContext, kind: str, page: str = "") -> None:
    from storyteller_screen.ui.printing.dialog import PaperDialog

    PaperDialog(context, kind, page)
