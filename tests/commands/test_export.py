import errno
import json
import os
from contextlib import closing

import pytest

from storyteller_screen.cli import main
from storyteller_screen.exchange.packs.campaign_json import read_json
from storyteller_screen.model.journal import journal
from storyteller_screen.storage.campaign_file import CampaignFile
from storyteller_screen.storage.folders import Folders
from tests.storage.specimen import campaign_in


@pytest.fixture(autouse=True)
def salt(tmp_path, monkeypatch):
    """Open all the while, in the current folder."""
    with closing(CampaignFile.create(tmp_path / "here" / "Salt.storyteller", Folders(tmp_path, tmp_path))) as file:
        campaign = campaign_in(file)
        journal.write(campaign, "Орен crosses the ford", public=True)
        journal.write(campaign, "The miller lies")
        assert file.flush(20)
        monkeypatch.chdir(file.path.parent)
        yield file.path


def refusal(capsys, *words):
    with pytest.raises(SystemExit) as stop:
        main(["export", *words])
    (line,) = capsys.readouterr().err.splitlines()
    assert stop.value.code == 2
    return line


@pytest.mark.parametrize("full", [[], ["--full"]])
def test_the_journal_has_secrets_only_when_asked(salt, full):
    main(["export", salt.name, "Recap.MD", *full])
    text = salt.with_name("Recap.MD").read_text("utf-8")
    assert "Орен crosses the ford" in text
    assert ("miller" in text) == bool(full)


def test_json_is_everything_and_says_so(salt, capsys):
    main(["export", salt.name, "all.json", "--json"])
    assert json.loads(capsys.readouterr().out) == {"path": "all.json", "secrets": True}
    assert [line.text for line in read_json(salt.with_name("all.json"))] == ["Орен crosses the ford", "The miller lies"]


@pytest.mark.parametrize(
    ("campaign", "out", "cause"),
    [
        ("Salt.storyteller", "Salt.storyteller", "the campaign itself"),
        ("Salt.storyteller", "out.txt", ".md"),
        ("Salt.storyteller", "nowhere/out.md", "Cannot write out.md"),
        ("Pepper.storyteller", "out.md", "Pepper.storyteller: there is no such file"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(salt, capsys, campaign, out, cause):
    assert cause in refusal(capsys, campaign, out)
    assert list(salt.parent.iterdir()) == [salt]


def test_the_campaign_is_not_overwritten_under_another_name(salt, capsys):
    salt.with_name("link.json").hardlink_to(salt)
    assert "the campaign itself" in refusal(capsys, salt.name, "link.json")


def test_a_failed_export_leaves_the_earlier_one(salt, capsys, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    earlier = salt.with_name("out.md")
    earlier.write_text("last week")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in refusal(capsys, salt.name, "out.md")
    assert (earlier.read_text(), set(salt.parent.iterdir())) == ("last week", {salt, earlier})


@pytest.mark.skipif(os.name != "nt", reason="only Windows keeps an open file from being replaced")
def test_an_export_over_a_file_that_is_open_says_so(salt, capsys):
    with salt.with_name("out.md").open("wb"):
        assert "open in another program" in refusal(capsys, salt.name, "out.md")
    assert len(list(salt.parent.iterdir())) == 2
