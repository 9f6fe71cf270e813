"""What the dice refuse."""


class DiceError(ValueError):
    """Notation or faces that cannot be used; the message is one line that names the cause."""


class TooLargeError(DiceError):
    """The dice can be rolled, but their exact odds would take too long to work out."""
