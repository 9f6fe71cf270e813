"""Rolling dice into the journal."""

from collections.abc import Sequence

from storyteller_screen import dice
from storyteller_screen.model.campaign import Campaign, known, retelling
from storyteller_screen.model.campaign.game_view import sheet_of, unaware_sheet
from storyteller_screen.model.campaign.records import Character, Line
from storyteller_screen.model.campaign.store import LineQuery
from storyteller_screen.model.journal.journal import write
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rolls import Roll, Throw, read_throws, throw
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.words import number

_MOST_LOOKED_BACK = 500  # rolls


def write_throw(campaign: Campaign, rulebook: str, thrown: Throw) -> Line:
    """The target goes in the aside, as it is often a foe's number."""
    roll, told, book = thrown.roll, thrown.told or thrown, campaign.rulebooks[rulebook]
    result = book.remark(thrown) if book.is_own and book.remark else ""
    with campaign.change(f"{roll.title} roll"):
        line = write(
            campaign,
            _in_words(book, thrown, result),
            "roll",
            public=told.roll.shown,
            told=_in_words(book, told, result),
            working=thrown.working,
            aside="" if roll.target is None else f"against {number(roll.target)}",
        )
        return campaign.put(line, rulebook=rulebook, throw=thrown)


def _in_words(rulebook: Rulebook, thrown: Throw, result: str) -> str:
    """An own game's `result` is the true one, whatever total the players know of, and needs no other verdict."""
    roll = thrown.roll
    verdict = "" if roll.target is None and not roll.doomed else ", success" if thrown.passed else ", failure"
    remarked = f" · {said}" if rulebook.remark and (said := rulebook.remark(thrown)) else ""
    name = f"{roll.who}, {roll.title}" if roll.who.name else roll.title[:1].upper() + roll.title[1:]
    return f"{name}: {thrown.figure}{f' · {result}' if result else verdict + remarked}"


def make_roll(campaign: Campaign, rulebook: str, roll: Roll, typed: str = "") -> Throw:
    """A roll from a sheet, outside any procedure, with real dice if any are typed."""
    thrown = read_throws([roll], typed)[0] if typed.strip() else throw(roll, campaign.rng)
    return record_roll(campaign, rulebook, thrown)


def record_roll(campaign: Campaign, rulebook: str, thrown: Throw) -> Throw:
    """One from a sheet, with what the players may know of it."""
    roll = thrown.roll
    character, book = campaign.get(Character, roll.who.id), campaign.rulebooks[rulebook]
    if character and known.has_secrets(character):
        asked = _on_sheet(book, sheet_of(campaign, character, rulebook), roll.title)
        unaware = _on_sheet(book, unaware_sheet(campaign, character, rulebook), roll.title)
        thrown = retelling.with_told(thrown, asked or roll, unaware)
    write_throw(campaign, rulebook, thrown)
    return thrown


def _on_sheet(rulebook: Rulebook, sheet: Sheet, title: str) -> Roll | None:
    listed = [*rulebook.checks(sheet), *([rulebook.initiative(sheet)] if rulebook.initiative else [])]
    found = next((roll for roll in listed if roll.title == title), None)
    return found or (rulebook.check_named(sheet, title) if rulebook.check_named else None)


def roll_dice(campaign: Campaign, text: str, faces: str = "", *, public: bool = False) -> dice.Roll:
    """Any expression, with its label and test. It is secret unless the Storyteller says otherwise."""
    return _roll(campaign, dice.Repeated(1, dice.parse(text)), faces, public, "")[0]


def roll_freely(campaign: Campaign, text: str, faces: str = "", *, public: bool = False) -> list[dice.Roll]:
    """Likewise for dice rolled for their own sake, which may be repeated. All their totals go on one line."""
    return _roll(campaign, dice.parse_repeated(text), faces, public, text.strip())


def _roll(campaign: Campaign, repeated: dice.Repeated, faces: str, public: bool, typed: str) -> list[dice.Roll]:
    times, expression = repeated
    if is_real := bool(faces.strip()):
        rolls = dice.each_from_faces(expression, times, dice.read_faces(faces))
    else:
        rolls = [dice.roll(expression, campaign.rng) for _ in range(times)]
    name = expression.label or expression.notation
    with campaign.change(f"{name} roll"):
        line = write(
            campaign,
            f"{name}{f', {times:,} times' * (times > 1)}: {totals_in_words(rolls)}",
            "roll",
            public=public,
            working=working_of(rolls) + " · typed in" * is_real,
            aside=str(expression.test or ""),
        )
        campaign.put(line, dice=typed)
    return rolls


def totals_in_words(rolls: Sequence[dice.Roll]) -> str:
    totals = ", ".join(number(roll.total) for roll in rolls)
    if rolls[0].passed is None:
        return totals
    if len(rolls) == 1:
        return f"{totals}, {'success' if rolls[0].passed else 'failure'}"
    return f"{totals}; {sum(bool(roll.passed) for roll in rolls)} passed"


def working_of(rolls: Sequence[dice.Roll]) -> str:
    return rolls[0].working if len(rolls) == 1 else " · ".join(f"{r.working} = {number(r.total)}" for r in rolls)


def last_roll(campaign: Campaign) -> Line:
    """The newest free roll or roll from a sheet. A procedure's rolls belong to its steps."""
    for line in campaign.store.lines(LineQuery(kind="roll", limit=_MOST_LOOKED_BACK)):
        if line.dice or (line.throw and not (line.run or line.source) and line.rulebook in campaign.rulebooks):
            return line
    raise Refusal("There is no roll to make again yet.")
