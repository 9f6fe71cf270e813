"""The one error that is meant for the Storyteller's eyes."""


class Refusal(ValueError):
    """Something cannot be done as asked. The message names the cause in one line, and nothing has changed."""
