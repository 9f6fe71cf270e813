"""Paper: screen inserts, the rules in full, tonight's kit and the session recap.

Each is composed as a `document`, set as `blocks` by `typeset` or `card_sheets`, and flowed into `pages`.
"""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.printing.dialog import PaperDialog


def install(context: WindowContext) -> None:
    add = context.add_command
    add("Print…", "Print", partial(PaperDialog, context, "inserts"), keywords="paper pdf screen inserts")
    add("Print tonight’s kit…", "Print", partial(PaperDialog, context, "kit"), keywords="paper pdf party tracks")
    add("Session recap…", "Print", partial(PaperDialog, context, "recap"), keywords="print pdf markdown export journal")
    context.add_link("print", partial(PaperDialog, context, "inserts"))
    context.add_link("printcard", partial(_open_card, context))
    context.add_link("printrecap", partial(_open_evening, context))


def _open_card(context: WindowContext, address: str) -> None:
    context.typing.save_all()
    PaperDialog(context, "inserts", card=address)


def _open_evening(context: WindowContext, target: str) -> None:
    line_id, _, rolls = target.partition("/")
    PaperDialog(context, "recap", evening=line_id, rolls=bool(rolls))
