import json
import os
import re
import subprocess
import sys

import pytest

from storyteller_screen import cli
from storyteller_screen.ui.app import application
from tests.pdfs import pages_of, poppler, text_of


def test_it_prints_every_rulebook_with_no_display_and_says_nothing_on_stderr(tmp_path):
    out = tmp_path / "All five.PDF"
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | {"QT_QPA_PLATFORM": "xcb"}
    command = [sys.executable, "-m", "storyteller_screen", "print", out, "--json"]
    done = subprocess.run(command, capture_output=True, check=True, env=env)
    assert not done.stderr
    said = json.loads(done.stdout)
    assert set(said["rulebooks"]) == {"d20", "untitled", "expanse", "multiverse", "true20"}
    assert said["pages"] == len(pages_of(out))
    assert "Pass 13 15 19" in text_of(out)  # text, not the outlines of letters


@pytest.mark.parametrize(("paper", "size"), [("a4", "595 x 842"), ("Letter", "612 x 792")])
def test_all_of_untitled_fits_four_pages_at_8_points(qapp, tmp_path, paper, size):
    application.prepare()
    out = tmp_path / "untitled.pdf"
    cli.main(["print", str(out), "--rulebook", "Untitled", "untitled", "--paper", paper])
    assert size in poppler("pdfinfo", out)
    pages = pages_of(out)
    assert len(pages) <= 4
    assert "Easy Normal Difficult Pass 13 15 19 Detail 15 17 21 More detail 17 19 23" in pages[0]
    sizes = re.findall(r'<fontspec id="\d+" size="(\d+)"', poppler("pdftohtml", "-xml", "-stdout", "-zoom", "3", out))
    assert min(map(int, sizes)) >= 8 * 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["out.pdf", "--rulebook", "chess"], "no rulebook “chess”"),
        (["Karrow.storyteller"], "end the name in .pdf"),
        (["nowhere/out.pdf", "--rulebook", "d20"], "No such file or directory"),
        (["folder.pdf", "--rulebook", "d20"], "Cannot write folder.pdf"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_no_file(qapp, tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder.pdf").mkdir()
    with pytest.raises(SystemExit, match="2"):
        cli.main(["print", *words])
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.rglob("*")] == ["folder.pdf"]
