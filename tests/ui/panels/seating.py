"""A small table for the tests of the character panels."""

import random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.characters import characters
from storyteller_screen.model.characters.pools import gauges_of
from storyteller_screen.rules.sheets import Item


class Threes(random.Random):
    def _randbelow(self, sides):
        return min(2, sides - 1)


def seat(sitting, *others):
    """Ada, Bo and Cy in the Combat layout, each with 20 Health, and 8 + 8 of both Stamina and Faith."""
    table = sitting("untitled", *others)
    for name, perception in (("Ada", 6), ("Bo", 3), ("Cy", 1)):
        skills = (Item("Perception", perception, "intelligence"),)
        characters.add(table.campaign, name, sheets={"untitled": {"skills": skills}})
    table.press("Ctrl+2")
    return table


def called(table, name):
    (character,) = [each for each in table.campaign.all(Character) if each.name == name]
    return character


def readings(table, name):
    return {gauge.label: gauge.value for gauge in gauges_of(table.campaign, called(table, name))}


def conditions_on(table, name):
    return [affliction.condition for affliction in called(table, name).afflictions]


def spoken(rows):
    """Each row as a screen reader has it."""
    return [rows.rows.index(place).data(Qt.ItemDataRole.AccessibleTextRole) for place in range(len(rows.items))]


def point_in(rows, place, x=20, y=10):
    return rows.visualRect(rows.rows.index(place)).topLeft() + QPoint(x, y)


def click(table, rows, point):
    QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=point)
    table.settle()
