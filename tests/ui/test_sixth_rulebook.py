"""The rulebook in docs/extending.md, handed to the window beside the five."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from storyteller_screen import rulebooks
from storyteller_screen.model.characters import characters
from storyteller_screen.ui.printing.pages import as_pdf
from storyteller_screen.ui.printing.rules_in_full import whole_book
from storyteller_screen.ui.widgets.inputs import LineEdit
from tests import pdfs

ROOT = Path(__file__).parents[2]


@pytest.fixture
def table(sitting, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/extending.md").read_text(encoding="utf-8"), re.DOTALL)
    monkeypatch.setitem(sys.modules, "crags", crags := ModuleType("crags"))
    for code in blocks:
        exec(code, vars(crags))
    table = sitting("crags", books=[*rulebooks.load_all(), crags.RULEBOOK])
    table.hero = characters.add(table.campaign, "Ada", sheets={"crags": {"grip": 1}})
    return table


def test_it_gets_a_reference(table):
    table.say("overhang")
    assert "Roll 2d6 + Grip" in table.panel("reference").book.text


def test_it_gets_a_sheet(table):
    table.context.open(f"character:{table.hero.id}")
    fields = {field.accessibleName(): field.text() for field in table.panel("sheet").edit().findChildren(LineEdit)}
    assert (fields["Nerve"], fields["Grip"]) == ("6", "1")


def test_it_gets_a_wizard_with_odds_and_effects(table):
    table.context.open("start:crags.climb")
    table.settle()
    assert "52%" in table.wizard.board.read_out()  # (26/36)²
    table.type("3 3\n2 3\n")
    assert table.journal()[-2:] == ["Climb: Fall", "Ada: Nerve −2"]


def test_its_family_procedure_takes_the_whole_party(table):
    characters.add(table.campaign, "Bo", sheets={"crags": {"grip": 0}})
    table.say("party roped climb")
    table.settle()
    assert [(roll.who.name, roll.bonus) for roll in table.wizard.now.prompt.rolls] == [("Ada", 1), ("Bo", 0)]


def test_it_gets_screen_inserts(table, tmp_path):
    pdf, _ = as_pdf([whole_book(table.campaign.playing, table.campaign.house("crags"))], "a4")
    (path := tmp_path / "crags.pdf").write_bytes(pdf)
    assert "Overhang" in "".join(pdfs.pages_of(path))


def test_the_model_and_the_window_name_no_game():
    # "d20" is also a die, and "untitled" a plain word, so those two are sought as ids and titles.
    names = re.compile(
        r"expanse|multiverse|true20|Untitled RPG|d20 Interludes|[\"'](d20|untitled)[\"'.]", re.IGNORECASE
    )
    sources = [path for folder in ("model", "ui") for path in (ROOT / "storyteller_screen" / folder).rglob("*.py")]
    assert sources
    assert not [path.name for path in sources if names.search(path.read_text(encoding="utf-8"))]
