"""The check that Wealth, Reputation and Conviction all grow by. Its outcomes are the gain: "0", "1", "2"…"""

from storyteller_screen.rulebooks.true20.numbers import NUMBERS
from storyteller_screen.rulebooks.true20.sheet import FACES
from storyteller_screen.rulebooks.true20.spending import ON_THE_DIE
from storyteller_screen.rules.boards import Ladder, Rung
from storyteller_screen.rules.procedure import Outcome
from storyteller_screen.rules.rolls import Roll, Rolled
from storyteller_screen.rules.words import faces_giving

# A re-roll knows by its title what a check was for.
TITLES = {"wealth": "Wealth gain", "reputation": "Reputation gain", "conviction": "Conviction gain"}


def difficulty(current: int) -> int:
    return NUMBERS.gain.base_difficulty + current


def gain_at(margin: int) -> int:
    return max(0, 1 + margin // NUMBERS.gain.step)


def gain_of(rolled: Rolled) -> int:
    return gain_at(rolled.total - (rolled.roll.target or 0)) if rolled.passed else 0


def gains_by_face(roll: Roll, room: int | None = None) -> dict[int, int]:
    """`room` is how much can be gained before the maximum."""
    gains = {face: 0 if roll.doomed else gain_at(face + roll.bonus - (roll.target or 0)) for face in FACES}
    return gains if room is None else {face: min(gain, room) for face, gain in gains.items()}


def outcome(what: str, gain: str) -> Outcome:
    return Outcome(gain, "No gain", "bad") if gain == "0" else Outcome(gain, f"+{gain} {what}", "good")


def outcomes(what: str, bonus: int, current: int, room: int | None = None) -> list[Outcome]:
    """Those within reach of the setup's own bonus. A condition or the situation may bring more."""
    best = gain_at(FACES[-1] + bonus - difficulty(current))
    most = max(1, best if room is None else min(best, room))
    return [outcome(what, str(gain)) for gain in range(most + 1)]


def ladder(roll: Roll, what: str, current: int, reached: str, room: int | None = None) -> Ladder:
    """A rung for each gain that the die can give, and for the one that came true."""
    by_face = gains_by_face(roll, room)
    rungs = tuple(
        Rung(str(gain), faces_giving(gain, by_face), str(current + gain))
        for gain in sorted({*by_face.values(), int(reached or 0)}, reverse=True)
    )
    return Ladder(rungs, ON_THE_DIE, f"{what} after")
