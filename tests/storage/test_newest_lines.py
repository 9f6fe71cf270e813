"""The newest lines are kept at hand, and always agree with the table."""

import random
import sqlite3
from contextlib import closing

import msgspec
import pytest

from storyteller_screen.model.campaign.records import Line
from storyteller_screen.model.campaign.store import LineQuery
from storyteller_screen.model.journal import rolling
from storyteller_screen.storage import history
from storyteller_screen.storage.database import Database
from tests.storage.specimen import campaign_in


def in_the_table(database):
    rows = database.connection.execute("SELECT body FROM lines ORDER BY id DESC")
    return [msgspec.json.decode(body, type=Line) for (body,) in rows]


def test_through_rolls_edits_undo_and_redo():
    with closing(Database.blank()) as database:
        campaign, rng = campaign_in(database), random.Random(1)
        for turn in range(300):
            if (luck := rng.random()) < 0.6 or turn < 3:
                rolling.roll_dice(campaign, "1d20")
            elif luck < 0.8:
                with campaign.change("an edit"):
                    campaign.put(msgspec.structs.replace(rng.choice(in_the_table(database)), text=f"Edit {turn}"))
            elif luck < 0.93:
                campaign.undo()
            elif campaign.redo_label:
                campaign.redo()
            whole = in_the_table(database)
            start, limit = rng.randrange(len(whole)), rng.choice([1, 5, 40, 100, 101])
            assert database.lines(LineQuery(limit=limit)) == whole[:limit]
            assert database.lines(LineQuery(before=whole[start].id, limit=limit)) == whole[start + 1 :][:limit]
        assert len(whole) > 150


def test_a_write_that_fails_leaves_no_line_behind(monkeypatch):
    def fail(*arguments, **options):
        raise sqlite3.OperationalError("out of memory")

    with closing(Database.blank()) as database:
        rolling.roll_dice(campaign := campaign_in(database), "1d20", "14")
        before = database.lines(LineQuery(limit=1))
        monkeypatch.setattr(history, "remember", fail)
        with pytest.raises(sqlite3.OperationalError):
            rolling.roll_dice(campaign, "1d20", "3")
        assert database.lines(LineQuery(limit=1)) == before == in_the_table(database)[:1]
