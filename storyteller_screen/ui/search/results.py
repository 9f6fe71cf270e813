"""The rows under the search box: what each says, what it shows and what Enter does to it."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from storyteller_screen.model.campaign.records import StoredTable
from storyteller_screen.model.cards.card import Card, Span
from storyteller_screen.model.cards.viewpoint import Viewpoint
from storyteller_screen.model.library.reference import condition_of
from storyteller_screen.model.search.index import Hit
from storyteller_screen.model.search.orders import Order
from storyteller_screen.model.search.typed_line import readings
from storyteller_screen.model.text.faults import on_fault
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import folded
from storyteller_screen.ui.keys.keymap import first_key
from storyteller_screen.ui.search import previews
from storyteller_screen.ui.search.searcher import searcher_of
from storyteller_screen.ui.shell.window_context import WindowContext

_KINDS = {"prepared": "prepared encounter", "setup": "saved setup", "run": "open procedure", "work": "unfinished work"}
_VERBS = {
    "procedure": "starts it",
    "setup": "starts it",
    "run": "goes back to it",
    "work": "resumes it",
    "character": "opens the sheet",
}
_READ_IN = {
    "prepared": "notes",
    "track": "tracks",
    "treasure": "notes",
    "picture": "notes",
    "rule": "reference",
    "note": "notes",
    "table": "tables",
    "character": "sheet",
}  # a link, and its panel


class Deed(Struct, frozen=True):
    verb: str  # follows the key's name: "starts it"
    do: Callable[[], object]


class Result(Struct, frozen=True):
    """What it shows and does is worked out only once it is selected."""

    key: str
    title: str
    label: str
    preview: Callable[[Viewpoint], list[Card]]
    deeds: Callable[[], list[Deed]]  # for Enter, and perhaps for Shift+Enter
    tone: str = "plain"
    is_heading: bool = False
    kept: str = ""  # the address of the card that can be kept on the Screen
    only_opens: bool = False  # an order that need change nothing


def results_for(context: WindowContext, line: str) -> list[Result]:
    """Orders come first, unless the line is just the beginning of something's name."""
    orders: Sequence[Order] = ()
    faults: list[str] = []
    with on_fault(faults.append):
        orders = readings(context.campaign, line, context.selected)
    rolls = any(order.kind.endswith("dice") for order in orders)
    hits = [] if rolls and not re.search(r"\b[^\W\d]{3}", line) else searcher_of(context).find(line)
    start = folded(" ".join(line.split()))
    named = hits[:1] if hits and not rolls and folded(hits[0].document.title[:200]).startswith(start) else []
    ordered = [_of_order(context, place, order) for place, order in enumerate(orders)]
    found = [_of_hit(context, hit) for hit in hits]
    return [*found[: len(named)], *ordered, *found[len(named) :], *map(_of_fault, faults)]


def _of_fault(cause: str) -> Result:
    said = f"This line cannot be carried out. {cause}"
    return Result(
        "fault", said, "", lambda _: [previews.plain_card("Not possible", "", Span(said, "bad"))], list, "bad"
    )


def _label(context: WindowContext, kind: str, rulebook: str) -> str:
    book = context.campaign.rulebooks.get(rulebook) if len(context.campaign.shown_ids) > 1 else None
    return f"{kind.capitalize()} · {book.title}" if book else kind.capitalize()


def _of_order(context: WindowContext, place: int, order: Order) -> Result:
    deeds = [Deed("does this", partial(_carry_out, context, order))] if order.possible else []
    label, preview = _label(context, order.kind, order.rulebook), partial(previews.of_order, context.campaign, order)
    tone = "accent" if order.possible else "bad"
    return Result(f"order:{place}", order.says, label, preview, deeds.copy, tone, only_opens=not order.carry_out)


def _carry_out(context: WindowContext, order: Order) -> None:
    if order.carry_out:
        order.carry_out()
    if link := order.goes_on_at() if order.carry_out else order.link:
        context.open(link)


def _of_hit(context: WindowContext, hit: Hit) -> Result:
    document = hit.document
    if document.kind == "command":
        command = context.commands[int(document.id)]
        key = first_key(command.id)
        preview = partial(previews.of_command, command.title, command.menu, key)
        label = f"Command · {key}" if key else "Command"
        return Result(document.key, command.title, label, preview, [Deed("does it", command.run)].copy)
    label = _label(context, _KINDS.get(document.kind, document.kind), document.rulebook)
    label = document.summary if document.kind in ("character", "note", "timer") else label
    preview = partial(previews.of_hit, context.campaign, hit)
    return Result(document.key, document.title, label, preview, partial(_deeds, context, hit), kept=_kept(context, hit))


def _kept(context: WindowContext, hit: Hit) -> str:
    if hit.document.kind in ("timer", "work"):
        return hit.document.key
    if hit.document.kind == "treasure":
        return "treasure:"
    if hit.document.kind == "procedure":
        return f"rule:{context.campaign.procedure(hit.document.id).rule}"
    return hit.document.key if hit.document.key.partition(":")[0] in _READ_IN else ""


def _deeds(context: WindowContext, hit: Hit) -> list[Deed]:
    document = hit.document
    links = {_VERBS.get(document.kind, "opens it"): document.key}
    match document.kind:
        case "condition":
            links["applies it"] = f"afflict:{condition_of(document.id)}"
        case "work":
            links["drops it"] = f"dropwork:{document.id}"
        case "picture":
            links["shows it to the players"] = f"show:{document.id}"
        case "procedure":
            links["opens its rule"] = f"rule:{context.campaign.procedure(document.id).rule}"
        case "prepared":
            links["brings it in" if context.campaign.encounter.round else "begins it"] = f"begin:{document.id}"
        case "treasure":
            links["moves it"] = f"item:{document.id}"
        case "table" if (stored := context.campaign.get(StoredTable, document.id)) and stored.table.die:
            roll = {"rolls on it": f"rolltable:{document.id}"}
            links = roll | links if hit.row() is None else links | roll
    return [Deed(verb, partial(follow, context, link, hit)) for verb, link in links.items()]


def follow(context: WindowContext, link: str, hit: Hit | None = None) -> None:
    """What is opened to be read takes the focus, so that the keys scroll and maximize it. Escape gives that back."""
    panel = _READ_IN.get(link.partition(":")[0], "")

    def read() -> None:
        context.open(link)
        context.show_panel(panel)

    if hit and link == hit.document.key and (lit := previews.lit_by(context.campaign, hit)):
        context.cards.light(link, lit)
    context.way_back.visit(read) if panel else context.open(link)


def deed_of(result: Result, second: bool) -> Deed:
    if not (deeds := result.deeds()):
        raise Refusal(result.title)
    return deeds[-1 if second else 0]
