import json
from argparse import Namespace

import pytest

from storyteller_screen.commands.table import run


@pytest.fixture
def sky(tmp_path):
    path = tmp_path / "sky.csv"
    path.write_text("d6,Weather\n1-2,Fog\n4-6,Hail\n", encoding="utf-8")
    return path


def test_json_holds_the_rows_and_the_problems(sky, capsys):
    run(Namespace(file=sky, json=True))
    assert json.loads(capsys.readouterr().out) == [
        {
            "name": "sky",
            "die": "d6",
            "columns": ["Weather"],
            "rows": [{"low": 1, "high": 2, "text": "Fog"}, {"low": 4, "high": 6, "text": "Hail"}],
            "notes": [],
            "problems": ["Gap: no row for 3."],
        }
    ]


def test_people_see_the_table_and_then_its_problems(sky, capsys):
    run(Namespace(file=sky, json=False))
    assert capsys.readouterr().out == "sky (d6)\n  1–2  Fog\n  4–6  Hail\nGap: no row for 3.\n"
