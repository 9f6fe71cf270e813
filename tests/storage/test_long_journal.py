"""A long journal's older lines are read after the opening, and checked before anything depends on them."""

import random
import sqlite3
import threading
from contextlib import closing, suppress

import pytest

from storyteller_screen.model.campaign.records import Line, Note, Picture
from storyteller_screen.model.campaign.store import LineQuery, digest_of
from storyteller_screen.storage import backups, database, reading
from storyteller_screen.storage.campaign_file import CampaignFile
from storyteller_screen.storage.errors import BadFile, Damaged
from tests.storage.test_damage import bits_in_use, everything, flipped
from tests.storage.watching import LONG, on_disk, say

LINES = [Line(id=f"{n:014x}", text=f"line {n} of {'many' if n % 2 else 'several'}") for n in range(1, 31)]


@pytest.fixture(autouse=True)
def short_and_unhurried(monkeypatch):
    monkeypatch.setattr(reading, "RECENT_LINES", 5)
    monkeypatch.setattr(backups, "FIRST_AFTER", LONG)


@pytest.fixture
def long(path, folders):
    picture = Picture(id="p", name="Map", width=1, height=1, digest=digest_of(b"map"), data=b"map")
    CampaignFile.create(path, folders, [Note(id="n", title="Plans"), picture, *LINES]).close()
    return path


def early(path, folders):
    return closing(CampaignFile.open(path, folders, recent_first=True))


def spoil(path, words):
    path.write_bytes(data := path.read_bytes().replace(words, words.upper()))
    return data


@pytest.mark.parametrize(
    ("ask", "answer"),
    [
        (lambda file: file.lines(LineQuery(limit=3)), LINES[:-4:-1]),
        (lambda file: file.lines(LineQuery(limit=6)), LINES[:-7:-1]),
        (lambda file: file.lines(LineQuery(limit=None)), LINES[::-1]),
        (lambda file: file.lines(LineQuery("several", limit=1)), LINES[-1:]),
        (lambda file: file.lines(LineQuery(before=LINES[2].id, limit=1)), LINES[1:2]),
        (lambda file: file.line(LINES[0].id), LINES[0]),
        (lambda file: file.line("ff"), None),
        (lambda file: file.picture(digest_of(b"map")), b"map"),
    ],
)
def test_the_first_question_is_answered_from_all_of_it(long, folders, ask, answer):
    with early(long, folders) as file:
        assert ask(file) == answer


def test_a_change_joins_all_of_it(long, folders):
    with early(long, folders) as file:
        say(file, "tonight")
    for copy in long, backups.backups_of(long, folders)[0].path:
        texts = on_disk(copy, lambda store: [line.text for line in store.lines(LineQuery())])
        assert texts == ["tonight", *(line.text for line in LINES[::-1])]


def test_damage_in_an_old_line_stops_every_change_and_backup(long, folders):
    data, kept = spoil(long, b"line 2 of"), backups.backups_of(long, folders)
    with early(long, folders) as file:
        assert file.lines(LineQuery(limit=5)) == LINES[:-6:-1]
        for need in lambda: say(file, "tonight"), file.back_up, lambda: file.fingerprint:
            with pytest.raises(Damaged):
                need()
    assert long.read_bytes() == data
    assert backups.backups_of(long, folders) == kept
    assert not folders.rescues.exists()


def test_it_is_noticed_without_being_asked(long, folders, monkeypatch):
    spoil(long, b"line 2 of")
    monkeypatch.setattr(backups, "FIRST_AFTER", 0)
    with early(long, folders) as file:
        file.on_status = (told := threading.Event()).set
        assert file.refusal or told.wait(LONG)
        assert isinstance(file.refusal, Damaged)


@pytest.mark.parametrize("words", [b"line 28 of", b"Plans"])
def test_damage_in_what_would_be_shown_first_refuses_the_opening(long, folders, words):
    spoil(long, words)
    with pytest.raises(Damaged):
        early(long, folders)


def test_the_rest_is_never_taken_from_another_version_of_the_file(long, folders, opened, tmp_path):
    (other := tmp_path / "other.storyteller").write_bytes(long.read_bytes())
    with closing(opened(other)) as elsewhere:
        say(elsewhere, "on another computer")
    with early(long, folders) as file:
        long.write_bytes(other.read_bytes())
        with pytest.raises(BadFile, match="something else changed it"):
            say(file, "tonight")
    assert long.read_bytes() == other.read_bytes()


def test_with_any_bit_flipped_it_ends_identical_or_refused(path, specimens):
    sound, expected, opened = specimens[2].read_bytes(), on_disk(specimens[2], everything), 0
    for bit in bits_in_use(sound, random.Random(4), 200):
        path.write_bytes(flipped(sound, bit))
        if recent := reading.read_recent(path):
            opened += 1
            with closing(recent), suppress(BadFile), closing(reading.read_rest(path, recent)()) as whole:
                assert (recent.records(), recent.next_undo()) == (whole.records(), whole.next_undo())
                assert everything(whole) == expected
    assert 0 < opened < 200


def test_nothing_can_write_between_checking_a_file_with_pictures_and_copying_it(long, monkeypatch):
    check, refused = database._check_integrity, []

    def check_and_meddle(*args):
        check(*args)
        with closing(sqlite3.connect(long, timeout=0)) as other, pytest.raises(sqlite3.OperationalError) as error:
            other.execute("BEGIN EXCLUSIVE")
        refused.append(error.value.sqlite_errorname)

    monkeypatch.setattr(database, "_check_integrity", check_and_meddle)
    reading.read_campaign(long).close()
    assert set(refused) == {"SQLITE_BUSY"}
