"""An own game's reference: its pages, and an entry for each procedure that is written from its rules."""

import re
from collections.abc import Sequence

from storyteller_screen.rules.features.pages import ScreenPage, address_of
from storyteller_screen.rules.own_games.formulas import formula
from storyteller_screen.rules.own_games.game import OPPONENT, Game, GameResult, NumberField, Written
from storyteller_screen.rules.own_games.plans import Plan
from storyteller_screen.rules.own_games.written_rolls import BRACES
from storyteller_screen.rules.reference import Entry, RuleTable
from storyteller_screen.rules.words import folded, number

_IN_WORDS = {
    r"\bcount\((\w+), *([0-9]+)\)": r"dice showing \2+ in \1",
    r"\b(natural|highest|lowest|matches)\((\w+)\)": r"\1 in \2",
    r"\bnatural in ": "natural ",
    ">=": "≥",
    "<=": "≤",
    "!=": "≠",
    "==": "=",
    r"\*": "×",
    "-": "−",
}


def page_name(title: str) -> str:
    return "page-" + "-".join(re.findall(r"\w+", folded(title)))


def entry_id(game: Game, name: str) -> str:
    return f"{game.extends}.own-{game.id}--{name}" if game.extends else f"{game.id}.{name}"


def _readable(plan: Plan, written: Written) -> str:
    """A formula with labels and a book's signs: "attack ≥ Opponent’s Defense"."""
    read = formula(written)
    labels = {name: plan.label_of(name) for name in read.names if name not in plan.rolls or name in plan.written.labels}
    text = re.sub(r"[\w.]+", lambda word: word[0] if word[0] not in labels else f"\0{word[0]}\0", read.text.lower())
    for pattern, words in _IN_WORDS.items():
        text = re.sub(pattern, words, text)
    return "".join(labels[part] if place % 2 else part for place, part in enumerate(text.split("\0")))


def _amount(plan: Plan, written: Written) -> str:
    text = _readable(plan, written)
    return text if text.startswith("−") else f"+{text}"


def total_needed(plan: Plan, result: GameResult) -> str:
    """Such as "10 or more", where the result asks nothing else."""
    found = re.fullmatch(rf"{plan.first_roll} *([<>])= *([0-9]+)", str(result.when).strip())
    return f"{found[2]} or {'more' if found[1] == '>' else 'less'}" if found else ""


def what_follows(plan: Plan, result: GameResult) -> str:
    tracks = {each.id: each.name for each in plan.written.tracks}
    parts = [f"{tracks[track]} {_amount(plan, by)}" for track, by in result.fill.items()]
    parts += [f"{plan.label_of(pool)} {_amount(plan, by)}" for pool, by in result.change.items()]
    for own, opponents, names in (("", "Opponent is ", result.gain), ("Ends ", "Ends opponent’s ", result.lose)):
        for name in names:
            called = plan.stats.condition_names[name.removeprefix(OPPONENT)]
            parts.append((opponents if name.startswith(OPPONENT) else own) + called)
    whose = "Opponent starts" if result.start.startswith(OPPONENT) else "Starts"
    parts += [f"{whose} {plan.stats.titles[result.start.removeprefix(OPPONENT)]}"] if result.start else []
    return ", ".join(parts)


def summary_of(plan: Plan) -> str:
    def part(found: re.Match[str]) -> str:
        is_added = formula(found[1]).only_name and not found.string[found.end() :].startswith("d")
        return _readable(plan, found[1]) if is_added else f"({_readable(plan, found[1])})"

    first = BRACES.sub(part, plan.written.rolls.get(plan.first_roll, ""))
    return plan.written.summary or (f"Roll {first}." if first else "")


def _when(plan: Plan, result: GameResult) -> str:
    return "Otherwise" if result.when is None else total_needed(plan, result) or _readable(plan, result.when)


def _rule(game: Game, plan: Plan) -> Entry:
    written = plan.written
    rows = [(each.name, _when(plan, each), each.text or what_follows(plan, each)) for each in written.results]
    tables = [
        RuleTable("", ("", ""), tuple((name, f"{when}\t· {then}" if then else when) for name, when, then in rows))
    ]
    for name, field in written.fields.items():
        if isinstance(field, NumberField) and field.named:
            named = tuple((words, number(value)) for words, value in field.named.items())
            targets = plan.meets_difficulty and name == plan.difficulty and not game.extends
            tables.append(RuleTable("", (plan.label_of(name), "Value"), named, targets=targets))
    if written.tracks:
        tables.append(
            RuleTable("", ("Track", "Size"), tuple((each.name, _readable(plan, each.size)) for each in written.tracks))
        )
    return Entry(entry_id(game, written.id), written.name, summary_of(plan), "", game.name, tuple(tables))


def entries_of(game: Game, plans: Sequence[Plan]) -> list[Entry]:
    pages = [Entry(entry_id(game, page_name(e.title)), e.title, "", e.text.strip(), game.name) for e in game.pages]
    return [*pages, *(_rule(game, plan) for plan in plans)]


def screen_page(game: Game) -> ScreenPage:
    names = [*(each.id for each in game.procedures), *(page_name(each.title) for each in game.pages if each.on_screen)]
    live = () if game.extends else (*["conditions"] * bool(game.conditions), "party")
    cards = (*(f"rule:{entry_id(game, name)}" for name in names), *(address_of(game.id, name) for name in live))
    return ScreenPage(game.name, cards)
