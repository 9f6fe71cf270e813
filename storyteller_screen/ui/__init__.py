"""The window. It is handed a campaign and its rulebooks, and never names a game."""
