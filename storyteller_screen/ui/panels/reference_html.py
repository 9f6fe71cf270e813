"""A reference entry as HTML for a `Page`. Its links are whole, and ready for `Desk.open`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from html import escape

from msgspec import Struct

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.reference import chance_of_meeting
from storyteller_screen.rules.house import HouseRule
from storyteller_screen.rules.reference import Entry, RuleTable
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.words import percent
from storyteller_screen.ui.widgets.page import from_markdown, link, with_dice
from storyteller_screen.ui.widgets.text import shortened

LIT_ANCHOR = "lit"
_LONGEST_FIGURE = 9  # characters; a column of nothing longer is set to the right


class Controls(Struct, frozen=True):
    """For the Reference panel, which follows the extra links: "on-table:PLACE" and "house:RULE/OPTION"."""

    check: Roll | None = None  # whose chance shows in each cell of a table of targets
    chooser: str = ""  # HTML for under such a table


def entry_html(campaign: Campaign, entry: Entry, lit: int | None = None, controls: Controls | None = None) -> str:
    """`lit` is the place of a row, counted through all the entry's tables."""
    rulebook = campaign.rulebooks[entry.rulebook]
    parts = [heading_html(entry.title, rulebook.title), f"<p class='faint'>{with_dice(entry.summary)}</p>"]
    tables, passed = [], 0
    for place, table in enumerate(entry.tables):
        tables.append(_rule_table(table, place, None if lit is None else lit - passed, controls))
        passed += len(table.rows)
    # A row that was searched for is the answer, so it must not be below the fold.
    prose = _prose(entry.rulebook, entry.text)
    parts += [*tables, prose] if lit is not None and not controls else [prose, *tables]
    parts += [f"<p class='small'><b class='accent'>Our ruling</b>&nbsp; {with_dice(r)}</p>" for r in entry.rulings]
    house = campaign.house(rulebook.id)
    rules = [rule for rule in rulebook.house_rules if rule.id in entry.house_rules]
    return "".join([*parts, *(_house_rule(rule, house[rule.id], controls is not None) for rule in rules)])


def heading_html(title: str, beside: str = "") -> str:
    return (
        f"<table width='100%' cellspacing='0'><tr><td class='bare'><b>{escape(shortened(title, 120))}</b></td>"
        f"<td class='bare' align='right' valign='middle'><span class='faint'><span class='small'>"
        f"&nbsp;{escape(shortened(beside, 40))}</span></span></td></tr></table>"
    )


def table_html(
    columns: Sequence[str], rows: Iterable[Sequence[str]], lit: int | None = None, right: Sequence[bool] = ()
) -> str:
    """The cells are HTML already. The lit row is bold as well, so that color is not its only sign."""

    def cells(tag: str, row: Sequence[str], marked: bool = False) -> str:
        made = []
        for place, cell in enumerate(row):
            side = " style='text-align: right'" if place < len(right) and right[place] else ""
            content = f"<a name='{LIT_ANCHOR}'></a><b>{cell}</b>" if marked else cell
            made.append(f"<{tag}{side}{' class=lit' if marked else ''}>{content}</{tag}>")
        return f"<tr>{''.join(made)}</tr>"

    body = "".join(cells("td", row, place == lit) for place, row in enumerate(rows))
    return f"<table width='100%' cellspacing='0'>{cells('th', columns) if any(columns) else ''}{body}</table>"


@lru_cache(maxsize=256)
def _prose(rulebook: str, text: str) -> str:
    return from_markdown(text, partial(_whole_link, rulebook)) if text else ""


def _whole_link(rulebook: str, target: str) -> str:
    scheme, _, id_ = target.partition(":")
    return f"{scheme}:{rulebook}.{id_}" if scheme in ("rule", "start") and "." not in id_ else target


def _rule_table(table: RuleTable, place: int, lit: int | None, controls: Controls | None) -> str:
    check = controls.check if controls and table.targets else None
    rows = [[with_dice(first), *(_cell(cell, check) for cell in others)] for first, *others in table.rows]
    right = [max(map(len, column)) <= _LONGEST_FIGURE for column in zip(*table.rows, strict=True)]
    roll = link(f"Roll {table.die} on this table", f"on-table:{place}") if controls and table.die else ""
    caption = " · ".join(filter(None, [table.title and f"<b>{escape(table.title)}</b>", roll]))
    return "".join(
        [
            f"<p class='small' style='margin-top: 8px; margin-bottom: 0'>{caption}</p>" if caption else "",
            table_html([escape(column) for column in table.columns], rows, lit, [False, *right[1:]]),
            controls.chooser if controls and table.targets else "",
        ]
    )


def _cell(cell: str, check: Roll | None) -> str:
    chance = chance_of_meeting(check, cell) if check else None
    if chance is None:
        return with_dice(cell)
    return f"{escape(cell)} <span class='faint'><span class='small'>{escape(percent(chance))}</span></span>"


def _house_rule(rule: HouseRule, chosen: str, changeable: bool) -> str:
    lines = [f"<b class='accent'>House rule</b>&nbsp; {escape(rule.title)}"]
    for option, sentence in rule.options.items():
        ours = " <span class='faint'>(our ruling)</span>" if option == rule.default else ""
        if option == chosen:
            lines.append(f"● {escape(sentence)}{ours}")
        elif changeable:
            lines.append(link(f"○ {sentence}", f"house:{rule.id}/{option}") + ours)
    return f"<p class='small'>{'<br>'.join(lines)}</p>"
