"""The campaign file: saving, backups, migrations and recovery."""
