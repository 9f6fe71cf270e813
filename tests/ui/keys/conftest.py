import pytest

from storyteller_screen.model.characters import characters
from storyteller_screen.ui.keys import keymap


@pytest.fixture
def system(sitting, monkeypatch):
    """Call it to be on that system."""
    return lambda name: monkeypatch.setattr(keymap, "system", name)


@pytest.fixture
def seated(sitting, system):
    """Call it for Mira, Oren and a kept orc, on that system."""

    def seat(name="linux"):
        system(name)
        table = sitting("untitled")
        for hero in ("Mira", "Oren"):
            characters.add(table.campaign, hero, sheets={"untitled": {"weapon_level": 6, "max_health": 60}})
        characters.add(table.campaign, "Orc", "template", {"untitled": {"defense_level": 1, "max_health": 30}})
        table.settle()
        return table

    return seat
