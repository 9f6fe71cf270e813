"""What the players have been shown, and nothing else. Their window is built from this alone.

It holds words and board pieces, and no id or record by which anything more could be reached.
"""

from msgspec import Struct

from storyteller_screen.model import afflictions
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.records import Character, Run, Timer
from storyteller_screen.model.standing import Standing, standing_if_playable
from storyteller_screen.model.views import combatants, in_sight
from storyteller_screen.rules.boards import Piece
from storyteller_screen.rules.prompts import AskRoll
from storyteller_screen.rules.rolls import split_flat
from storyteller_screen.rules.words import DAY, span, time_of_day


class Countdown(Struct, frozen=True):
    name: str
    left: str
    share: float  # of its whole length


class Turn(Struct, frozen=True):
    name: str
    foe: bool
    acting: bool
    conditions: tuple[str, ...] = ()


class Call(Struct, frozen=True):
    """The dice to pick up. What is added to them stays out, as it may hold a foe's number."""

    who: str
    what: str
    dice: str


class Exhibit(Struct, frozen=True):
    title: str
    pieces: tuple[Piece, ...]


class Revealed(Struct, frozen=True):
    campaign: str = ""
    day: int = 1
    time: str = ""
    timers: tuple[Countdown, ...] = ()
    round: int = 0
    order: tuple[Turn, ...] = ()
    calls: tuple[Call, ...] = ()  # one roll, or a group's
    exhibits: tuple[Exhibit, ...] = ()


def reveal(campaign: Campaign) -> Revealed:
    now, order, known = campaign.clock.seconds, _order(campaign), _known_runs(campaign)
    timers = sorted((timer for timer in campaign.all(Timer) if timer.public), key=lambda timer: timer.due)
    return Revealed(
        campaign=campaign.settings.name,
        day=now // DAY + 1,
        time=time_of_day(now),
        timers=tuple(Countdown(t.name, span(t.due - now), (t.due - now) / t.length) for t in timers),
        round=campaign.encounter.round if order else 0,
        order=order,
        calls=_calls(known),
        exhibits=tuple(exhibit for each in known if each.run.shown and (exhibit := _exhibit(each)).pieces),
    )


def _order(campaign: Campaign) -> tuple[Turn, ...]:
    seen = [each for each in combatants(campaign) if in_sight(campaign, each)] if campaign.encounter.round else []
    if not seen:
        return ()
    acting = _seems_to_act(campaign, [each.id for each in seen])
    return tuple(Turn(each.name, each.who.foe, each.id == acting, _conditions(campaign, each)) for each in seen)


def _seems_to_act(campaign: Campaign, seen: list[str]) -> str:
    """A hidden turn passes for part of the turn before it or, at the top of a round, of the one after it."""
    encounter = campaign.encounter
    if encounter.turn in seen:
        return encounter.turn
    acted = [combatant.id for combatant in encounter.combatants if combatant.acted and combatant.id in seen]
    return acted[-1] if acted else seen[0]


def _conditions(campaign: Campaign, character: Character) -> tuple[str, ...]:
    """Without their durations, which may name a hidden foe's turn."""
    games = {rulebook.id for rulebook in campaign.shown}
    known = [each for each in character.afflictions if not each.secret and each.rulebook in games]
    return tuple(dict.fromkeys(afflictions.definition(campaign, each).name for each in known))


def _known_runs(campaign: Campaign) -> list[Standing]:
    """Those that are shown, or in which the players have already rolled.

    Being open is not enough: the run may be prepared for later, or about to be marked as secret.
    """
    known = []
    for run in campaign.all(Run):
        if not run.aside and (run.shown or _players_have_rolled(run)):
            standing = standing_if_playable(campaign, run)
            if standing and not standing.involves_hidden:
                known.append(standing)
    return known


def _players_have_rolled(run: Run) -> bool:
    answers = (*run.answers, *(answer for played in run.played for answer in played.answers))
    return any(throw.roll.shown for answer in answers for throw in answer.throws)


def _calls(known: list[Standing]) -> tuple[Call, ...]:
    """Only the run that was opened or answered last calls for dice: an older one is not what the table is playing."""
    latest = max(known, key=lambda each: each.run.touched, default=None)
    if latest and isinstance(prompt := latest.prompt, AskRoll) and prompt.public:
        return tuple(Call(roll.who.name, roll.title, split_flat(roll.dice)[0]) for roll in prompt.rolls)
    return ()


def _exhibit(standing: Standing) -> Exhibit:
    """Under the procedure's title, as the one that was typed may itself be a secret."""
    return Exhibit(standing.procedure.title, tuple(piece for piece in standing.board.pieces if piece.public))
