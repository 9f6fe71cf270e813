"""The ways to make foes and send them in."""

from functools import partial

from storyteller_screen.model.encounter import foes
from storyteller_screen.rules.words import read_number
from storyteller_screen.ui.panels.characters import verbs
from storyteller_screen.ui.panels.characters.entry import Question
from storyteller_screen.ui.panels.characters.listing import CharacterList, Verb
from storyteller_screen.ui.panels.foes.form import FoeForm, arrival_of
from storyteller_screen.ui.shell.window_context import WindowContext


def send_in(context: WindowContext, ids: list[str], typed: str) -> None:
    """`typed` is how many, followed by h or "hidden" if they are to be hidden."""
    amount, letter, rest = typed.lower().partition("h")
    hidden = bool(letter) and "idden".startswith(rest.strip())
    sent = foes.send_in(context.campaign, ids, read_number((amount.strip() or "1") if hidden else typed), hidden=hidden)
    context.tell(arrival_of(sent))


def ask_how_many(rows: CharacterList, typed: str = "1") -> None:
    rows.ask(Question(lambda _: "How many? 5h for hidden", partial(send_in, rows.context, rows.chosen_ids())), typed)


def ask_afresh(rows: CharacterList) -> None:
    ask_how_many(rows)
    rows.entry.field.selectAll()


VERBS = (
    Verb("foes.add", "Add to the encounter…", ask_afresh),
    Verb("characters.new", "Make a foe…", lambda rows: FoeForm(rows.context)),
    verbs.SHEET,
    verbs.TO_SCREEN,
    verbs.HIDE,
    verbs.KEEP,
    verbs.END_CONDITION,
    verbs.DELETE,
)
