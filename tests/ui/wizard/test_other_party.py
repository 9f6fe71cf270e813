"""Choosing an opponent where the setup opens with nobody."""

from storyteller_screen.model.characters import characters
from storyteller_screen.model.runs import setups


def test_the_first_opponent_chosen_takes_the_place_of_the_nameless_one(sitting):
    table = sitting("expanse")
    ada, _ = (characters.add(table.campaign, name, "hero").id for name in ("Ada", "Bo"))
    setups.start(table.campaign, "expanse.test", {"purpose": "opposed"}, selected=[ada])
    table.settle()
    chips = {each.text(): each for each in table.wizard.form.fields.editors["resisters",].chips.buttons}
    assert "" not in chips
    chips["Bo"].click()
    table.settle()
    assert [each.who.name for each in table.wizard.now.setup.resisters] == ["Bo"]
