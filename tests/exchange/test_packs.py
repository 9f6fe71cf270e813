import json

import pytest

from storyteller_screen.exchange.packs import FORMAT, MAX_BYTES, read_pack, write_pack
from storyteller_screen.model import afflictions, characters, notes, packs, setups, tables
from storyteller_screen.model.records import Character, Note, OwnCondition, SavedSetup, StoredTable
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.own_tables import OwnTable, TableRow


def table(name, text):
    return OwnTable("", name, "d2", ("",), (TableRow(1, 2, (text,)),))


@pytest.fixture
def home(evening):
    night = evening("untitled")
    campaign, mira = night.campaign, night.hero("Mira")
    tables.add(campaign, [table("Road", "[[Beast]] ahead"), table("Beast", "A wolf")])
    notes.add(campaign, "Plan", "Roll on [[road]], then [[Ambush]].")
    damp = afflictions.define(campaign, "untitled", Condition("", "Damp"))
    soaked = afflictions.define(campaign, "untitled", Condition("", "Soaked", implies=(damp.id, "shaken")))
    wolf = characters.add(campaign, "Wolf", "template", {"untitled": {"max_health": 9}})
    run = setups.start(campaign, "untitled.attack", {"who": wolf.who, "target": mira, "conditions": [soaked.id]})
    setups.save(campaign, run.id, "Ambush")
    return campaign


@pytest.fixture
def pack(home, tmp_path):
    write_pack(tmp_path / "all.storypack", packs.material(home))
    return read_pack(tmp_path / "all.storypack")


def test_a_pack_arrives_with_fresh_ids_and_its_references_in_one_undo_step(pack, evening):
    away = evening("untitled").campaign
    packs.unpack(away, pack)
    (damp, soaked), (wolf,), (ambush,) = away.all(OwnCondition), away.all(Character), away.all(SavedSetup)
    assert {piece.id for piece in pack}.isdisjoint(piece.id for piece in packs.material(away))
    assert soaked.condition.implies == (damp.id, "shaken")
    assert ambush.draft == {
        "who": {"name": "Wolf", "id": wolf.id, "foe": True},
        "target": {"name": "Mira"},
        "conditions": [soaked.id],
    }
    assert tables.roll(away, away.all(StoredTable)[0].id).result.text == "A wolf ahead"
    away.undo()
    away.undo()
    assert packs.material(away) == []


def test_someone_of_the_same_name_takes_a_part_in_a_setup(pack, evening):
    night = evening("untitled")
    mira = night.hero("Mira")
    packs.unpack(night.campaign, pack)
    assert night.campaign.all(SavedSetup)[0].draft["target"] == {"name": "Mira", "id": mira.id}


def test_a_clash_keeps_both_and_so_does_whatever_refers_to_it(pack, evening):
    away = evening("untitled").campaign
    tables.add(away, [table("Road", "[[Beast]] ahead"), table("Beast", "A bear")])
    packs.unpack(away, pack)
    results = {each.table.name: tables.roll(away, each.id).result.text for each in away.all(StoredTable)}
    assert results == {"Road": "A bear ahead", "Beast": "A bear", "Road 2": "A wolf ahead", "Beast 2": "A wolf"}
    assert away.all(Note)[0].text == "Roll on [[Road 2]], then [[Ambush]]."


def test_what_is_there_already_is_not_added_again(pack, home):
    before = packs.material(home)
    assert not any(arrival.is_new for arrival in packs.unpack(home, pack))
    assert packs.material(home) == before


def test_called_tables_and_used_conditions_come_along(pack):
    ticked = {piece.id for piece in pack if packs.name_of(piece) in ("Road", "Ambush")}
    assert list(map(packs.name_of, packs.with_needs(pack, ticked))) == ["Road", "Beast", "Damp", "Soaked", "Ambush"]


@pytest.mark.parametrize(
    ("piece", "cause"),
    [
        (StoredTable(id="1", table=OwnTable("1", "T", "banana", (), (TableRow(1, 1, ()),))), "banana"),
        (StoredTable(id="1", table=OwnTable("1", "T", "d6", (), ())), "at least one row"),
        (Character(id="1", name="W", sheets={"untitled": {"health": "lots"}}), "Health cannot be"),
        (SavedSetup(id="1", name="S", procedure="chess.mate"), "no procedure"),
        (SavedSetup(id="1", name="S", procedure="untitled.attack", draft={"who": 3}), "Attacker"),
        (OwnCondition(id="1", rulebook="chess", condition=Condition("1", "Check")), "no rulebook"),
    ],
)
def test_a_piece_that_could_not_be_used_is_refused(home, piece, cause):
    with pytest.raises(Refusal, match=cause):
        packs.unpack(home, [piece])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": "recipes"}, "not a pack"),
        ({"version": 2}, "newer"),
        ({"records": [{"record": "settings"}]}, "damaged"),
        ({"records": [{"record": "note", "id": "1", "title": "A"}] * 2}, "id of its own"),
        ({"records": []}, "1 to 2,000"),
        ({"padding": " " * MAX_BYTES}, "20 MB"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, changes, cause):
    (tmp_path / "bad").write_text(json.dumps({"format": FORMAT, "version": 1} | changes))
    with pytest.raises(Refusal, match=cause):
        read_pack(tmp_path / "bad")
