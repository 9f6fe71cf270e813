"""What the editor says to explain its forms."""

HEADINGS = {
    "stat": ("Stats", "What is on a character’s sheet"),
    "field": ("Fields", "What the wizard asks before the roll, if anything"),
    "roll": ("Rolls", "Each is made when a result first needs it"),
    "result": ("Results", "The first that holds is the result. The last has no “When”."),
    "question": ("Questions", "Yes or no, asked when a formula first needs the name"),
    "track": ("Tracks", "With any, the rolls repeat until one is full"),
}
_FORMULAS = """
**Formulas** hold names and whole numbers, with + - * / and brackets. Division rounds down.

| For example | Gives |
|---|---|
| 10 + Wits | a sum |
| max(Might, Wits) | the larger |
| 2 if Level >= 5 else 1 | one or the other |
"""
GUIDES = {
    "game": """Type a name and press Enter, for each stat.

A **number** with a formula is worked out from other stats, and can still be typed over on a sheet.

A **pool** goes down and up in play, like health. It needs a maximum, and starts full unless you say otherwise.

Then add a **procedure**, which is a roll and its results: {key}.
"""
    + _FORMULAS,
    "condition": """A condition shows as a chip on a character, and changes their rolls while it lasts.

**Changes to stats** reach every formula that reads them. \
Points, dice and advantage usually bear on the first roll of each procedure.

A result gives one with “gain Weary”, and ends it with “lose Weary”.""",
    "foe": """It waits in the Foes panel, where any number of copies can join a fight.

A box that is left empty has the stat’s usual value.""",
    "fight": """The encounter needs an **attack**: a procedure with a result that takes from an opponent’s pool. \
Under that result, type something like “Opponent’s Health - Damage”.

Everything here may be left as it is.

A **save** is a procedure with a field of stats to choose from.
"""
    + _FORMULAS,
    "procedure": """The odds appear here as soon as the procedure is whole. For example:

| Part | Name | Has |
|---|---|---|
| Roll | Dice | 2d6 + Might |
| Result | Success | Dice >= 10 |
| Result | At a cost | Dice >= 7 |
| Result | Failure | |

| A formula can read | Which is |
|---|---|
| Dice | a roll’s total |
| natural(Dice) | its dice alone |
| highest(Dice), lowest(Dice) | one face |
| count(Dice, 5) | how many show 5 or more |
| matches(Dice) | the most that are alike |
| Opponent’s Guard | someone else’s stat |

Join comparisons with **and**, **or** and **not**. A number of dice can be a formula too: (Might + 1)d6.""",
}
