from storyteller_screen.rulebooks.untitled import RULEBOOK

ENTRIES = {entry.id.removeprefix("untitled."): entry for entry in RULEBOOK.entries}


def test_each_difficulty_table_is_an_entry_of_targets():
    targeted = [id_ for id_, entry in ENTRIES.items() if any(table.targets for table in entry.tables)]
    assert targeted == ["novice", "journeyman", "expert", "master", "grandmaster"]
    assert ENTRIES["grandmaster"].summary == "Levels 19–20 roll 3d10 + level."
    assert ENTRIES["master"].tables[0].rows == (
        ("Pass", "22", "26", "30"),
        ("Detail", "24", "30", "34"),
        ("More detail", "30", "34", "36"),
    )


def test_each_race_has_an_entry_but_paper_gets_one_table():
    races = [entry for entry in ENTRIES.values() if entry.section == "Races"]
    assert len(races) == len(ENTRIES["races"].tables[0].rows) == 29
    assert not any(entry.printed for entry in races)
    assert ENTRIES["race-volarthi-fel"].summary == "Agility +2, Strength −2, 2 skill points, Darkvision"


def test_the_tables_show_the_books_figures():
    dice, stamina = ENTRIES["shields"].tables
    assert (dice.rows[-1], stamina.rows[-1]) == (("16–18", "4d4", "4d6", "4d8"), ("16–18", "none", "none", "−5"))
    assert ENTRIES["advancement"].tables[0].rows[-1] == ("8", "12", "16", "35", "24", "77")
    counters, saves = ENTRIES["saves"].tables
    assert [row[2] for row in counters.rows] == ["Int", "Vir", "Int", "Vig", "Str", "Str", "Vir", "Vir"]
    assert [row[2] for row in saves.rows] == ["Str", "Agi", "Vig", "Vir", "Int", "Agi", "Vig", "Vig"]
