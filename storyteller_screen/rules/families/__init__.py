"""Kinds of procedure that many games have. A family holds the state, step, board, journal lines and fast odds.

A game declares one by subclassing the family's setup: its fields, and a method for each thing that its book says.
"""

from storyteller_screen.rules.families.action import Action, Rest
from storyteller_screen.rules.families.area_effect import AreaEffect
from storyteller_screen.rules.families.check import Check, Checked, Grade, Result, pass_or_fail
from storyteller_screen.rules.families.contest import Contest
from storyteller_screen.rules.families.race import Limits, Progress, Race
from storyteller_screen.rules.families.schedule import Agenda, Schedule, Task

__all__ = [
    "Action",
    "Agenda",
    "AreaEffect",
    "Check",
    "Checked",
    "Contest",
    "Grade",
    "Limits",
    "Progress",
    "Race",
    "Rest",
    "Result",
    "Schedule",
    "Task",
    "pass_or_fail",
]
