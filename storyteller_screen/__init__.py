"""An offline game master's screen."""

__version__ = "1.0.0"
