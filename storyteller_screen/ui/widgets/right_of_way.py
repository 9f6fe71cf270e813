"""The window's right of way. It answers a key slowly while another thread shares the interpreter."""

from time import monotonic

PAINTING = 0.025  # seconds that the window has to itself, to answer a key and paint
_claims = [0.0]  # when the last was made


def claim() -> None:
    _claims[0] = monotonic()


def left_of_claim(since: float) -> float:
    """The seconds for which work that was asked for at that time is to pause. Later work is part of the answer."""
    return max(_claims[0] + PAINTING - monotonic(), 0) if _claims[0] > since else 0
