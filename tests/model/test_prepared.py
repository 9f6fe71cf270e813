from fractions import Fraction

import pytest

from storyteller_screen.model import removal, settings
from storyteller_screen.model.campaign.game_view import combatants
from storyteller_screen.model.campaign.own_tables import OwnTable, TableRow
from storyteller_screen.model.campaign.records import Character, Note, PreparedEncounter
from storyteller_screen.model.cards.addresses import card_at
from storyteller_screen.model.cards.card import in_words
from storyteller_screen.model.cards.viewpoint import Viewpoint
from storyteller_screen.model.characters import characters, pools
from storyteller_screen.model.encounter import casualties, encounter
from storyteller_screen.model.example import seat_cast
from storyteller_screen.model.games import own_games
from storyteller_screen.model.library import notes, tables, treasure
from storyteller_screen.model.prepared import beginning, encounters, foe_list
from storyteller_screen.model.prepared.matchups import figures_of, position_of
from storyteller_screen.model.search.typed_line import readings
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.own_games.starters import starters


@pytest.fixture
def night(evening):
    night = evening("d20")
    night.hero("Mira"), night.foe("Captain Rusk")
    for name in ("Bandit", "Wolf", "Wraith"):
        characters.add(night.campaign, name, "template")
    return night


@pytest.fixture
def campaign(night):
    return night.campaign


def say(campaign, line):
    readings(campaign, line)[0].carry_out()


def fighting(campaign):
    return [each.name for each in combatants(campaign)]


def table(campaign, name, text):
    return tables.add(campaign, [OwnTable("", name, "d2", ("",), (TableRow(1, 2, (text,)),))])[0]


def whole_card(campaign, prepared, view=None):
    view = view or Viewpoint()
    card_at(campaign, f"prepared:{prepared.id}", view, whole=True)
    for matchup in list(view.matchups.wanted.values()):
        view.matchups.learn(matchup, figures_of(position_of(campaign, matchup), matchup.fighting))
    return in_words(card_at(campaign, f"prepared:{prepared.id}", view, whole=True)).replace("\xa0", " ")


def test_one_line_prepares_it_and_its_card_is_one_line(campaign):
    say(
        campaign,
        "encounter Ambush at the ford: Captain Rusk, 1d4+1 bandits, wolf, wraith hidden, loot 1,200 silver, a key",
    )
    (ambush,) = campaign.all(PreparedEncounter)
    assert ambush.loot == ("1,200 silver", "a key")
    assert in_words(card_at(campaign, f"prepared:{ambush.id}")) == (
        "Ambush at the ford · Captain Rusk, 1d4+1 Bandits, Wolf, Wraith (hidden) Begin"
    )


@pytest.mark.parametrize(
    "name", ["Wolf", "Harpy", "Zombie", "Bowman", "Witch", "Cyclops", "Guard 2", "Rusk, the Red", "Hidden One", "龍"]
)
@pytest.mark.parametrize("count", ["1", "3", "2d4"])
def test_the_editor_reads_back_what_it_shows(campaign, name, count):
    foe = characters.add(campaign, name, "template")
    before = (foe_list.PreparedFoe(foe.id, count, True, name),)
    assert foe_list.read(campaign, foe_list.as_line(campaign, before), before) == before


@pytest.mark.parametrize("foes", ["51 bandits", "0 wolves", "10d6 bandits", "wolf," * 27])
def test_too_many_or_none_is_refused(campaign, foes):
    assert not readings(campaign, f"encounter Horde: {foes}")[0].possible


def test_it_begins_with_the_party_and_like_foes_share_a_turn(night, campaign):
    beginning.begin(campaign, encounters.add(campaign, "Ford", "captain rusk, 3 bandits, wraith hidden").id)
    assert fighting(campaign) == ["Mira", "Captain Rusk", "Bandit 1", "Bandit 2", "Bandit 3", "Wraith"]
    assert [each.hidden for each in combatants(campaign)] == [False] * 5 + [True]
    assert [len(encounter.sharing_with(campaign, each.id)) for each in combatants(campaign)] == [1, 1, 3, 3, 3, 1]
    assert night.journal(public=True) == []
    campaign.undo()
    assert (fighting(campaign), len(campaign.all(Character))) == ([], 5)


def test_dice_are_rolled_anew_each_time(campaign):
    ford, counts = encounters.add(campaign, "Ford", "1d4+1 bandits"), set()
    for _ in range(30):
        beginning.begin(campaign, ford.id)
        counts.add(len(fighting(campaign)) - 1)
        removal.end_encounter(campaign, dismiss_foes=True)
    assert counts == {2, 3, 4, 5}


@pytest.mark.parametrize("cleared", [True, False])
def test_it_can_be_used_again_after_its_only_captain_fell(night, campaign, cleared):
    lord = night.foe("Lord", max_hp=33)
    duel = encounters.add(campaign, "Duel", "lord")
    beginning.begin(campaign, duel.id)
    pools.change(campaign, [lord.id], "-33")
    removal.end_encounter(campaign, dismiss_foes=cleared)
    beginning.begin(campaign, duel.id)
    again = combatants(campaign)[-1]
    assert (night.sheet(again.who).number("hp"), casualties.out(campaign, again)) == (33, "")


def test_an_unknown_foe_takes_the_numbers_of_one_that_is_made_later(night, campaign):
    den = encounters.add(campaign, "Den", "2 harpies")
    assert "2 Harpies Give it numbers…" in whole_card(campaign, den)
    harpy = characters.add(campaign, "Harpy", "template", {"d20": {"max_hp": 17}})
    beginning.begin(campaign, den.id)
    assert night.sheet(combatants(campaign)[-1].who).number("hp") == 17
    removal.end_encounter(campaign, dismiss_foes=True)
    removal.delete(campaign, harpy.id)
    beginning.begin(campaign, den.id)
    assert fighting(campaign) == ["Mira", "Harpy 1", "Harpy 2"]


def test_reinforcements_bring_their_loot_which_is_rolled_once_and_offered(night, campaign):
    table(campaign, "Finds", "2 pearls")
    beginning.begin(campaign, encounters.add(campaign, "Ford", "wolf", "3d6×10 silver").id)
    encounter.next_turn(campaign)
    night.hero("Latecomer")
    beginning.begin(campaign, encounters.add(campaign, "Pack", "2 wolves", "[[Finds]], a collar").id)
    assert fighting(campaign) == ["Mira", "Wolf", "Wolf 2", "Wolf 3"]
    removal.end_encounter(campaign)
    silver, pearls, collar = treasure.on_offer(campaign)
    assert silver.amount in range(30, 181, 10)
    treasure.take(campaign, [silver.id, pearls.id], [collar.id])
    assert [treasure.in_words(each) for each in treasure.held_by(campaign)] == [f"{silver.amount} silver", "2 pearls"]
    assert treasure.on_offer(campaign) == []


def test_a_fight_that_never_began_leaves_no_loot(campaign):
    beginning.begin(campaign, encounters.add(campaign, "Ford", "wolf", "a pelt").id)
    removal.end_encounter(campaign)
    assert treasure.on_offer(campaign) == []


def test_a_table_offers_the_count_that_it_rolled(campaign):
    encounters.add(campaign, "Ford", "wolf")
    result = tables.roll(
        campaign, table(campaign, "Road", "2d4 [[Bandit]] and a [[Wraith]] hidden, or [[Ford]]").id
    ).results[0]
    count = int(result.text.split()[0])
    assert result.text == f"{count} Bandit and a Wraith hidden, or Ford"
    (words, link), (name, _) = beginning.offers_in(campaign, result.linked)
    assert (words, name) == (f"{count} Bandits, Wraith (hidden)", "Ford")
    beginning.bring_in(campaign, beginning.foes_in_link(campaign, link.removeprefix("fight:")))
    assert len(fighting(campaign)) == count + 2


def test_chances_are_exact_and_follow_the_sheets(evening):
    night, view = evening("d20"), Viewpoint()
    campaign = night.campaign
    night.hero("Ila", attack_bonus=4, weapon_damage="1d8", defense=16)
    ogre = characters.add(campaign, "Ogre", "template", {"d20": {"weapon_damage": "2d6", "defense": 15}})
    den = encounters.add(campaign, "Den", "2 ogres")
    # 11 or more on the d20, for 4.5; and 16 or more, for 7.
    assert "Ogre | 50% · 2.2\nFoes attack | Ila\nOgre | 25% · 1.8" in whole_card(campaign, den, view)
    with campaign.change("armor"):
        campaign.put(ogre, sheets={"d20": ogre.sheets["d20"] | {"defense": 21}})
    assert "Ogre | 20% · 0.9" in whole_card(campaign, den, view)


def test_without_damage_numbers_it_gives_the_chance_to_injure(evening):
    night, view = evening("true20"), Viewpoint()
    ila, thug = night.character(night.hero("Ila", attack=4, damage=3)), night.foe("Thug", defense=15, toughness=2)
    view.matchups.figures(night.campaign, ila, night.character(thug))
    (matchup,) = view.matchups.wanted.values()
    # It hits on 11 or more, and the save against 18 fails on 15 or less.
    assert figures_of(position_of(night.campaign, matchup), matchup.fighting) == (Fraction(1, 2), None, Fraction(3, 8))


@pytest.mark.parametrize("game", ["d20", "untitled", "expanse", "multiverse", "true20"])
def test_every_game_has_both_figures_each_way(evening, game):
    campaign = evening(game).campaign
    seat_cast(campaign)
    assert whole_card(campaign, encounters.add(campaign, "Ford", "bandit, wraith")).count("% · ") == 16


def test_an_own_game_has_them_too(evening):
    night = evening("d20")
    (game,) = (each for each in starters() if each.id == "d20-target")
    own_games.add(night.campaign, game)
    settings.play(night.campaign, game.id)
    night.hero("Ila"), night.foe("Ogre")
    assert whole_card(night.campaign, encounters.add(night.campaign, "Den", "ogre")).count("% · ") == 2


def test_treasure_moves_to_a_hero_and_back_by_typed_lines(campaign):
    mira = campaign.all(Character)[0]
    for line in ("treasure 40 silver, a potion", "loot 2 potions", "give mira 2 potions", "spend 15 silver"):
        say(campaign, line)
    assert in_words(card_at(campaign, "treasure:")).split("\n")[1:] == [
        "The party | 25 silver, potion",
        "Mira | 2 potions",
    ]
    assert "Carries 2 potions" in in_words(card_at(campaign, f"character:{mira.id}"))
    say(campaign, "give potions back")
    assert [treasure.in_words(each) for each in treasure.held_by(campaign)] == ["25 silver", "3 potions"]
    campaign.undo()
    with pytest.raises(Refusal, match="has 25 silver"):
        say(campaign, "spend 26 silver")
    removal.delete(campaign, mira.id)
    assert [each.amount for each in treasure.held_by(campaign)] == [25, 3]


def test_ransacking_offers_only_the_treasure_that_was_found(evening):
    night = evening("d20")
    night.hero("Ila", ransack_role="searcher")
    features = [
        {"what": "20 silver", "dc": 5, "loot": True},
        {"what": "A door", "dc": 5},
        {"what": "A gem", "dc": 30, "loot": True},
    ]
    night.start("d20.ransack", features=features, encounter_on=0).answer(12)
    assert [treasure.in_words(each) for each in treasure.on_offer(night.campaign)] == ["20 silver"]


def test_carousing_makes_or_links_people_who_follow_a_new_name(evening):
    night = evening("d20")
    campaign, hale = night.campaign, notes.add(night.campaign, "Widow Hale", kind="person")
    night.hero("Ila", silver=99), night.hero("Jon", silver=99)
    assert night.start("d20.carousing").answer("", "2 3", "widow hale", "Rusk").now.over
    assert [(each.title, each.kind) for each in campaign.all(Note)] == [("Widow Hale", "person"), ("Rusk", "person")]
    notes.rename(campaign, hale.id, "Mother Hale")
    assert [in_words(card_at(campaign, f"note:{each.id}")).split("\n")[1] for each in campaign.all(Note)] == [
        "Contact of Ila",
        "Rival of Jon",
    ]


def test_a_relationship_is_a_person_unless_it_is_with_the_crew(evening):
    night = evening("expanse")
    ila, _ = night.hero("Ila"), night.hero("Jon")
    for subject in ("Jon", "Dock boss"):
        run = night.start("expanse.relating", who=ila, subject=subject, bond="Owes me")
        while not run.now.over:
            run.answer()
    (boss,) = night.campaign.all(Note)
    assert "Relationship of Ila · Owes me · intensity 1" in in_words(card_at(night.campaign, f"note:{boss.id}"))


@pytest.mark.parametrize("remove", [removal.leave_encounter, removal.delete])
def test_loot_is_offered_when_the_last_combatant_is_removed(campaign, remove):
    beginning.begin(campaign, encounters.add(campaign, "Ford", "wolf", "2 pelts").id)
    encounter.next_turn(campaign)
    for each in campaign.encounter.combatants:
        assert treasure.on_offer(campaign) == []
        remove(campaign, each.id)
    assert [treasure.in_words(each) for each in treasure.on_offer(campaign)] == ["2 pelts"]


@pytest.mark.parametrize(
    ("several", "one"),
    [("healing potions", "healing potion"), ("pairs of boots", "pair of boots"), ("arrows +1", "arrow +1")],
)
def test_one_of_a_pile_with_a_long_name_reads_as_one_and_joins_it_again(campaign, several, one):
    say(campaign, f"loot 3 {several}")
    pile = treasure.held_by(campaign)[0]
    treasure.move(campaign, pile.id, (mira := campaign.all(Character)[0]).id, 1)
    assert [treasure.in_words(each) for each in treasure.held_by(campaign, mira.id)] == [one]
    treasure.return_all(campaign, mira.id)
    assert [treasure.in_words(each) for each in treasure.held_by(campaign)] == [f"3 {several}"]


def test_copies_that_are_taken_out_of_the_encounter_free_their_numbers(campaign):
    ford = encounters.add(campaign, "Ford", "wraith, 2 bandits")
    beginning.begin(campaign, ford.id)
    for each in combatants(campaign)[1:]:
        removal.dismiss(campaign, each.id)
    beginning.begin(campaign, ford.id)
    assert fighting(campaign) == ["Mira", "Wraith", "Bandit 1", "Bandit 2"]


def test_a_hurt_or_edited_copy_waits_in_foes_and_a_lone_one_comes_back_in_person(campaign):
    ford = encounters.add(campaign, "Ford", "wraith, wolf, Captain Rusk")
    beginning.begin(campaign, ford.id)
    _, wraith, wolf, _ = before = combatants(campaign)
    pools.change(campaign, [wraith.id], "-1")
    with campaign.change("a note"):
        campaign.put(wolf, notes="One ear")
    for each in before[1:]:
        removal.dismiss(campaign, each.id)
    beginning.begin(campaign, ford.id)
    assert [each.id for each in combatants(campaign)] == [each.id for each in before]
