"""An offline game master's screen."""

__version__ = "2.0.0"
