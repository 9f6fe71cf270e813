from storyteller_screen.model.campaign.game_view import combatants
from storyteller_screen.model.prepared import beginning, encounters


def test_a_foe_joins_when_made_in_the_encounter_or_while_anyone_is_in_it(sitting):
    table = sitting("untitled")
    for key, name in (("F5", "Wolf"), ("Ctrl+E", "Bear")):
        table.press(key, "N")
        table.type(f"{name}\n")
        assert table.notice == f"In the encounter: {name}. {name} is kept for reuse, in Foes."


def test_foes_made_ahead_stay_out_of_the_next_fight(sitting):
    table = sitting("untitled")
    for name in ("Wolf", "Duke"):
        table.press("Ctrl+E", "N")
        table.type(f"{name}\n")
    assert table.notice == "Duke is kept for reuse, in Foes."
    beginning.begin(table.campaign, encounters.add(table.campaign, "Den", "wolf hidden").id)
    assert [(each.name, each.hidden) for each in combatants(table.campaign)] == [("Wolf", True)]


def test_a_foe_made_ahead_as_hidden_arrives_hidden(sitting):
    table = sitting("untitled")
    table.press("Ctrl+E", "N")
    table.dialog.hidden.setChecked(True)
    table.dialog.count.setText("0")
    table.type("Wight\n")
    table.press("Ctrl+K")
    table.type("2 wights\n")
    assert [each.hidden for each in combatants(table.campaign)] == [True, True]


def test_a_hint_is_the_value_that_will_stand(sitting):
    table = sitting("true20")
    table.press("Ctrl+E", "N")
    fields = table.dialog.fields
    assert fields["max_conviction"].placeholderText() == "3"
    fields["level"].setFocus()
    table.type("5")
    assert fields["max_conviction"].placeholderText() == "5"


def test_the_form_shows_the_dice_that_the_foe_will_fight_with(sitting):
    table = sitting("untitled")
    table.press("Ctrl+E", "N")
    table.dialog.fields["weapon_level"].setFocus()
    table.type("5")
    assert "Weapon 2d8 +5" in table.dialog.dice.text()
