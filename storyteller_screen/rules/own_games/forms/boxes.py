"""The boxes of each kind of form."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from storyteller_screen.rules.own_games.forms.form import FOE_STAT, Form
from storyteller_screen.rules.own_games.stats import cap_of
from storyteller_screen.rules.procedure import Situation
from storyteller_screen.rules.rulebook import Rulebook

Holds = Literal["text", "prose", "tick", "choice", "formula", "roll", "stats", "effects", "kinds"]
WITH_NAMES = ("formula", "roll", "stats", "effects")


class Box(NamedTuple):
    key: str
    label: str
    holds: Holds = "text"
    hint: str = ""
    share: int = 1  # of its line's width
    options: Mapping[str, str] = {}
    among: str = ""  # the kind of form whose keys are further options
    later_hint: str | None = None  # once its row is begun, where an example would look like a value


_TONES = {"": "Automatic", "good": "Good", "bad": "Bad", "plain": "Neither"}
_SITUATIONS = {"": "Checks"} | {each: each for each in get_args(Situation) if each != "Checks"}
_KINDS = {"": "Number", "pool": "Pool", "dice": "Dice", "text": "Text"}
_ADVANTAGE = {"": "Neither", "1": "Advantage", "-1": "Disadvantage"}

LINES: dict[str, list[list[Box]]] = {
    "game": [[Box("name", "Name of the game")]],
    "stat": [
        [
            Box("name", "Name", hint="Add a stat", share=5),
            Box("kind", "Kind", "choice", share=3, options=_KINDS),
            Box("formula", "Formula, or a pool’s maximum", "formula", share=7),
            Box("default", "Starts at", share=2),
            Box("min", "Lowest", share=2),
            Box("group", "Group", share=3),
        ]
    ],
    "condition": [
        [Box("name", "Name", hint="Weary"), Box("changes", "Changes to stats", "stats", "Might -1, Wits -1", 2)],
        [
            Box("bonus", "Adds to a roll", hint="0"),
            Box("dice", "Adds dice", hint="0"),
            Box("advantage", "Advantage", "choice", options=_ADVANTAGE),
        ],
        [Box("applies_to", "The rolls that those three bear on", "kinds", "the usual ones; Down lists them all")],
        [
            Box("summary", "In a few words", hint="automatic", share=3),
            Box("rounds", "Lasts, in rounds", hint="until ended"),
            Box("no_actions", "Cannot act", "tick"),
        ],
        [Box("text", "In full", "prose")],
    ],
    "page": [
        [Box("name", "Title", hint="Prices", share=3), Box("off_screen", "Leave off the Screen", "tick")],
        [
            Box(
                "text",
                "Text",
                "prose",
                "Words, **bold**, lists and tables:\n\n| Thing | Costs |\n|---|---|\n| Rope | 1d4 |",
            )
        ],
    ],
    "procedure": [
        [Box("name", "Name", hint="Take a risk"), Box("summary", "In a few words", hint="automatic", share=2)]
    ],
    "field": [
        [
            Box("name", "Name", hint="Add a field", share=2),
            Box("default", "Starts as", "stats", "0, 1d6, no, or stats: Might, Wits", 4, later_hint="0"),
            Box("named", "Named values", hint="Easy 10, Hard 15", share=3, later_hint=""),
        ]
    ],
    "roll": [
        [
            Box("name", "Name", hint="Add a roll", share=2),
            Box("dice", "Dice", "roll", "2d6 + Might", 5),
            Box("opposed", "Opponent rolls", "tick", share=2),
        ]
    ],
    "question": [
        [Box("name", "Name", hint="Add a question", share=2), Box("asks", "Asks", hint="Push the roll?", share=7)]
    ],
    "result": [
        [
            Box("name", "Name", hint="Add a result", share=2),
            Box("when", "When", "formula", "otherwise", 5),
            Box("tone", "Counts as", "choice", share=2, options=_TONES),
        ],
        [
            Box("effects", "Then", "effects", "Then… (such as Health - 1, or gain Weary)", 5),
            Box("text", "Words to show", hint="Words to show", share=4),
        ],
    ],
    "track": [
        [
            Box("name", "Name", hint="Add a track", share=2),
            Box("size", "Size", "formula", "6", 5),
            Box("tone", "Counts as", "choice", share=2, options=_TONES),
        ]
    ],
    "foe": [[Box("name", "Name", hint="Bandit")], [Box("notes", "Notes", "prose")]],
    "fight": [
        [
            Box("attack", "The attack", "choice", options={"": "Automatic"}, among="procedure"),
            Box("damage", "The pool that takes damage", "choice", options={"": "Automatic"}, among="pool"),
        ],
        [
            Box("initiative", "Initiative", "roll", "none, or 1d20 + Wits"),
            Box("defenses", "Stats shown in the encounter", "stats", "those that the attack reads"),
        ],
        [Box("down", "Down when", "formula", "that pool is empty"), Box("dead", "Dead when", "formula", "never")],
        [
            Box("save", "The save against an area effect", "choice", options={"": "None"}, among="procedure"),
            Box("round_seconds", "Seconds in a round", hint="6"),
        ],
    ],
}
LAST_LINES = {
    "procedure": [
        [Box("cost", "Costs, before the roll", "formula", "nothing, or Nerve 2")],
        [
            Box("situation", "Listed under", "choice", options=_SITUATIONS),
            Box("difficulty", "The difficulty is", "choice", options={"": "Automatic"}, among="field"),
            Box("minutes", "Minutes that it takes", hint="0"),
            Box("roll_under", "Low rolls are better", "tick"),
        ],
    ]
}
"""Those that stand below a form's tables."""
TABLES = {"game": ("stat",), "procedure": ("field", "roll", "result", "question", "track")}


def boxes_of(kind: str) -> list[Box]:
    return [box for line in (*LINES[kind], *LAST_LINES.get(kind, ())) for box in line]


def options_of(box: Box, form: Form, game: Form) -> dict[str, str]:
    pools = [each for each in game.filled("stat") if each["kind"] == "pool"]
    among = pools if box.among == "pool" else [*game.filled(box.among), *form.filled(box.among)]
    return {**box.options, **{each.key: each.name for each in among}}


def foe_boxes(game: Form, base: Rulebook | None) -> list[Box]:
    """One for each stat."""
    inherited = [each for each in (base.stats if base else ()) if each.kind in ("number", "pool", "dice", "text")]
    boxes = [Box(FOE_STAT + each.key, each.label) for each in inherited]
    for stat in game.filled("stat"):
        if stat["kind"] == "pool":
            boxes.append(Box(FOE_STAT + cap_of(stat.key), f"Maximum {stat.name}", hint=stat["formula"]))
            boxes.append(Box(FOE_STAT + stat.key, f"{stat.name} at the start", hint=stat["default"] or "full"))
        else:
            usual = stat["formula"] or stat["default"] or ("" if stat["kind"] else "0")
            boxes.append(Box(FOE_STAT + stat.key, stat.name, hint=usual))
    return boxes
