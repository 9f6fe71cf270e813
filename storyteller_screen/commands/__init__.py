"""One module for each command, each with `run(args)`. This is where the rulebooks are handed to the rest."""
