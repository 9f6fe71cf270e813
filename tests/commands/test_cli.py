import json
import os
import subprocess
import sys

import pytest

from storyteller_screen import rulebooks
from storyteller_screen.cli import main

PROCEDURES = sum(len(book.procedures) for book in rulebooks.load_all())


@pytest.fixture
def answer(capsys):
    def run(command, *words):
        assert main([command, "--json", *words]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(
    ("words", "total"),
    [
        (["4d6", "kh3", "--faces", "1", "3", "4", "6"], 13),
        (["-1d4", "--faces", "3"], -3),
        (["2dF", "--faces", "-1", "-1"], -2),
    ],
)
def test_roll_adds_up_real_dice(answer, words, total):
    assert answer("roll", *words)["total"] == total


def test_odds_of_dice_are_fractions_in_lowest_terms(answer):
    found = answer("odds", "2d4 vs 7")
    assert found["outcomes"] == dict(zip("2345678", ["1/16", "1/8", "3/16", "1/4", "3/16", "1/8", "1/16"], strict=True))
    assert (found["mean"], found["success"]) == ("5", "3/16")


def test_odds_of_a_procedure_take_lists(answer):
    # A score of 9 against DC 20 wins on 11 to 20.
    outcomes = answer("odds", "d20.mass-battle", "levels=5,5,5,5", "posture=moderate", "dc=20")["outcomes"]
    assert (outcomes["clear-victory"], outcomes["narrow-victory"], outcomes["massacre"]) == ("1/4", "1/4", "1/20")


def test_a_chance_that_is_not_sure_is_never_printed_as_sure(capsys):
    main(["odds", "10d6 vs 11"])
    assert capsys.readouterr().out.splitlines()[-1] == "Success >99.99%"


def test_procedures_lists_them_all_with_their_fields(answer):
    listed = {procedure["id"]: procedure for procedure in answer("procedures")}
    assert len(listed) == PROCEDURES
    assert {"levels", "posture", "dc"} <= {field["name"] for field in listed["d20.mass-battle"]["fields"]}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["roll"], "EXPR"),
        (["roll", "2d6", "--faces", "3", "7"], "7"),
        (["odds", "1000d10000"], "too large"),
        (["odds", "d20.jousting"], "no procedure"),
        (["odds", "chess.gambit"], "no rulebook"),
        (["odds", "true20.award"], "no odds"),
        (["odds", "untitled.check", "conditions=wobbly"], "no condition “wobbly”"),
    ],
)
def test_bad_input_exits_with_2_and_one_line_naming_the_cause(capsys, words, cause):
    with pytest.raises(SystemExit) as stopped:
        main(words)
    (line,) = capsys.readouterr().err.splitlines()
    assert (stopped.value.code, cause in line) == (2, True)


def test_the_commands_for_scripts_do_without_qt():
    code = "import sys; from storyteller_screen.cli import main; main(['procedures']); main(['lookup', 'cover'])"
    subprocess.run(
        [sys.executable, "-c", f"{code}; assert 'PySide6' not in sys.modules"], check=True, capture_output=True
    )


@pytest.mark.needs_qt
def test_the_self_test_passes():
    done = subprocess.run(
        [sys.executable, "-m", "storyteller_screen", "self-test", "--json"], capture_output=True, check=True
    )
    assert json.loads(done.stdout)["checks"]["procedures"] == f"{PROCEDURES} played"


def test_roll_gives_each_total_of_a_repeat(capsys):
    main(["roll", "2x 1d6!+1", "--json", "--faces", "6", "2", "3"])
    assert json.loads(capsys.readouterr().out)["totals"] == [9, 4]


@pytest.mark.parametrize(
    ("words", "stream", "said"),
    [(["lookup", "shaken"], "stdout", "−2"), (["odds", "шахматы.гамбит"], "stderr", "шахматы")],
    ids=["stdout", "stderr"],
)
def test_piped_output_is_utf_8_whatever_the_code_page(words, stream, said):
    command = [sys.executable, "-m", "storyteller_screen", *words]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert said in getattr(done, stream).decode()


def test_a_program_with_no_console_runs_commands_and_refuses_bad_ones(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["roll", "1d4-5"]) == 0
    with pytest.raises(SystemExit, match="2"):
        main(["roll", "1d0"])


def test_a_reader_that_stops_early_is_no_error():
    command = [sys.executable, "-m", "storyteller_screen", "procedures", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
