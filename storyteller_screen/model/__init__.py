"""The campaign, and everything that can be done to it. It is handed rulebooks, and never names a game."""
