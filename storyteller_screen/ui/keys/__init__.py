"""Which key does what: the table, the Storyteller's changes to it, and reading and naming keys on each system."""
