from fractions import Fraction as F

import pytest

from storyteller_screen.model import removal
from storyteller_screen.model.characters import characters, sheet_values
from storyteller_screen.model.encounter import casualties, corrections
from storyteller_screen.model.runs import runs
from storyteller_screen.model.time import clock
from storyteller_screen.rulebooks.d20.battles.route_board import unit_chances
from storyteller_screen.rules.errors import Refusal

BATTLE = "d20.running-battle"
SHORT = [{"opportunities": 1}] * 3


def options(run):
    return [option.label for option in run.now.prompt.options]


def notes(run):
    return " ".join(getattr(piece, "text", "") for piece in run.now.board.pieces)


def test_three_areas_of_four_opportunities_need_fifteen_vp(table):
    assert table.start(BATTLE).now.board.status == "0 of 15 VP"


@pytest.mark.parametrize("areas", [[{}] * 2, [{}] * 7, [{"dc": 9}] * 3, [{"dc": 21}] * 3])
def test_a_route_has_three_to_six_areas_at_dc_ten_to_twenty(table, areas):
    with pytest.raises(Refusal):
        table.start(BATTLE, areas=areas)


def test_a_hero_has_two_checks_in_each_area(table, party):
    run = table.start(BATTLE).answer("Mira", 20, "Mira", 1)
    assert "Mira" not in options(run)
    run.take("fight-now").answer("no", "", "")
    assert "Mira" in options(run)


@pytest.mark.parametrize(("faces", "units"), [((15, 15, 15, 15), 1), ((15, 14, 15, 14), 3), ((1, 1, 1, 1), 5)])
def test_unearned_vp_become_foes_in_the_encounter(table, faces, units):
    run = table.start(BATTLE, raiders=[{}] * 4)
    for face in faces:
        run.answer("", face)
    run.answer()
    assert [sheet.who.foe for sheet in table.world.combatants()] == [True] * units


def test_the_party_joins_the_fight_against_copies_of_a_kept_foe(table, party):
    characters.add(table.campaign, "Guard", "template", {"d20": {"max_hp": 11}})
    table.start(BATTLE, areas=[{"opportunities": 1, "foe": "Guard"}] * 3).answer("", 1, "")
    combatants = table.world.combatants()
    assert [sheet.who for sheet in combatants[:4]] == list(party.values())
    assert [sheet.number("hp") for sheet in combatants[4:]] == [11, 11]


@pytest.mark.parametrize(("heroes", "checks"), [(2, 4), (3, 6)])
def test_opportunities_beyond_the_partys_checks_are_warned_of_and_become_combat(table, heroes, checks):
    assert "only" not in notes(table.start(BATTLE, raiders=[{}] * heroes, areas=[{"opportunities": checks}] * 3))
    run = table.start(BATTLE, raiders=[{}] * heroes, areas=[{"opportunities": checks + 1}] * 3)
    assert f"only {checks} checks" in notes(run)
    assert "2 combat units" in run.answer(*["", 20] * checks).now.prompt.title


def test_a_planned_total_that_differs_is_warned_of(table):
    assert "holds 15 VP, not the 20" in notes(table.start(BATTLE, target_vp=20))


@pytest.mark.parametrize(("face", "earned"), [(8, 1), (7, 0)])
def test_a_spell_rolls_arete_uses_a_check_and_costs_mana_either_way(table, party, face, earned):
    state = table.start(BATTLE).answer("Tamsin").take("spell").answer(5, face).now.state
    assert (state.earned, state.checks_left(2)) == (earned, 1)
    assert table.sheet(party["Tamsin"]).number("mana") == 13


def test_a_support_spell_costs_only_mana(table, party):
    state = table.start(BATTLE).take("support").answer("", 4).now.state
    assert (state.earned, state.checks_left(2)) == (0, 2)
    assert table.sheet(party["Tamsin"]).number("mana") == 14


def test_a_spell_beyond_the_casters_mana_is_refused_before_the_roll(table, party):
    run = table.start(BATTLE).answer("Tamsin").take("spell")
    with pytest.raises(Refusal, match="0 to 18"):
        run.answer(19)
    assert table.sheet(party["Tamsin"]).number("mana") == 18


def test_typed_mana_cannot_lead_to_a_roll_that_the_sheet_cannot_pay_for(table):
    ila = table.hero("Ila", max_mana=3)
    run = table.start(BATTLE, raiders=[{"who": ila, "mana": 60}]).answer("Ila").take("spell")
    with pytest.raises(Refusal, match="0 to 3"):
        run.answer(4)
    assert run.answer(3, 20).now.state.earned == 1
    assert table.sheet(ila).number("mana") == 0


def test_mana_without_a_character_runs_out_too(table):
    run = table.start(BATTLE, raiders=[{"mana": 5}]).take("support").answer("", 3).take("support").answer("")
    with pytest.raises(Refusal, match="0 to 2"):
        run.answer(3)


def test_a_check_may_use_any_skill_and_its_own_dc(table, party, curse):
    curse(party["Oren"], check=-1)
    run = table.start(BATTLE).answer("Oren").take("other-dc").answer(20).take("other-skill").answer("Intimidate")
    assert run.now.prompt.rolls[0].needed == 20 - 4 + 1
    roll = run.answer(1, "Brannoc").take("other-skill").answer("other", "Masonry", 2).now.prompt.rolls[0]
    assert (roll.title, roll.needed) == ("Masonry", 15 - 2)


def test_clearing_the_last_area_reaches_the_objective_with_grace_in_between(table):
    began = table.world.now
    run = table.start(BATTLE, areas=SHORT).answer("", 1, "no", 1)
    assert run.now.board.status == "1 of 6 VP"
    run.answer(1, 2).answer("", 20, "no", "", 5).answer("", 20, "no", "")
    assert (run.outcome, run.now.board.status) == ("objective", "6 of 6 VP")
    assert table.world.now - began == (2 + 5) * 6


@pytest.mark.parametrize(("answer", "outcome"), [("yes", "overwhelmed"), ("no", "")])
def test_the_time_limit_runs_on_the_game_clock(table, answer, outcome):
    run = table.start(BATTLE, areas=SHORT, time_limit=2).answer("", 20, "no")
    clock.advance(table.campaign, 120)
    assert run.now.prompt.key == "cleared"
    clock.advance(table.campaign, 6)
    assert run.now.prompt.key == "time"
    assert run.answer(answer).outcome == outcome


def test_the_storyteller_may_call_the_party_overwhelmed(table):
    assert table.start(BATTLE).take("overwhelmed").outcome == "overwhelmed"


def test_the_forecast_of_combat_units_uses_the_best_checks_left(table):
    now = table.start(BATTLE, raiders=[{}, {"stealth": 4}], areas=[{"opportunities": 3}] * 3).now
    # Two checks at 1/2, then one at 3/10.
    assert unit_chances(now.setup, now.state, now.past) == {1: F(3, 40), 2: F(13, 40), 3: F(17, 40), 4: F(7, 40)}


def test_a_long_forecast_is_grouped_so_that_it_makes_a_whole(table):
    grid = table.start(BATTLE, raiders=[{"stealth": 4}] * 3, areas=[{"opportunities": 5}] * 3).now.board.pieces[-1]
    # Five checks at 1/2: 6, 20 and 6 of the 32 cases.
    assert grid.columns[1:] == ("1–2 units", "3–4 units", "5–6 units")
    assert grid.rows[0].cells[1:] == ("19%", "62%", "19%")


def test_players_do_not_see_the_names_along_the_route(table, party):
    run = table.start(BATTLE, areas=[{"name": "The vault", "opportunities": 1}] * 3).answer("", 20, "no", "")
    assert "vault" not in repr((table.journal(public=True), [p for p in run.now.board.pieces if p.public]))


def test_a_caster_is_shown_the_chance_of_a_spell_while_they_have_mana(table):
    run = table.start(BATTLE, raiders=[{"arete": 6, "mana": 1}, {"arete": 6}])
    assert [option.note for option in run.now.prompt.options] == [
        "30% to pass, 60% by spell",
        "Athletics +0 · 30% to pass",
    ]


@pytest.mark.parametrize(("typed", "title", "bonus"), [("tools", "Tools", 6), ("perceive", "Perception", 5)])
def test_another_skill_is_read_from_the_sheet(table, party, typed, title, bonus):
    run = table.start(BATTLE).answer("Mira").take("other-skill").answer("other")
    assert "Tools +6" in run.now.prompt.detail
    (roll,) = run.answer(typed).now.prompt.rolls
    assert (roll.title, roll.bonus) == (title, bonus)


def into_combat(table):
    """A run whose first area has left two units, and their ids."""
    run = table.start(BATTLE, areas=SHORT).answer("", 1, "yes")
    return run, [sheet.who.id for sheet in table.world.combatants()[-2:]]


def set_hp(table, id_, hp):
    sheet_values.set_value(table.campaign, id_, "d20", "hp", hp)


def test_a_unit_earns_its_vp_for_as_long_as_it_is_out(table, party):
    run, (first, _) = into_combat(table)
    set_hp(table, party["Oren"].id, 0)
    set_hp(table, first, 0)
    casualties.rule(table.campaign, [first], "dead")
    assert (run.now.board.status, run.now.prompt.default) == ("1 of 6 VP", 1)
    casualties.rule(table.campaign, [first], "up")
    assert run.now.board.status == "0 of 6 VP"


def test_beaten_units_clear_the_area_even_after_the_encounter_has_ended(table, party):
    run, (first, second) = into_combat(table)
    set_hp(table, first, 0)
    casualties.rule(table.campaign, [second], "fled")
    removal.end_encounter(table.campaign, dismiss_foes=True)
    assert run.now.prompt.title == "Every combat unit is beaten"
    run.answer("", "", "", 1, "yes")
    assert (run.now.state.area, run.now.board.status) == (1, "2 of 6 VP")


def test_a_unit_that_was_counted_by_hand_does_not_count_again(table, party):
    run, (first, _) = into_combat(table)
    run.answer(1)
    set_hp(table, first, 0)
    assert run.now.board.status == "1 of 6 VP"


def test_another_runs_units_earn_nothing(table, party):
    earlier, _ = into_combat(table)
    later, (first, _) = into_combat(table)
    set_hp(table, first, 0)
    assert [run.now.board.status for run in (earlier, later)] == ["0 of 6 VP", "1 of 6 VP"]


@pytest.mark.parametrize("end", [lambda run: run.take("overwhelmed"), lambda run: runs.close(run.campaign, run.id)])
def test_a_unit_that_falls_after_the_end_earns_nothing(table, party, end):
    run, (first, _) = into_combat(table)
    end(run)
    set_hp(table, first, 0)
    assert not any("is beaten" in line for line in table.journal())


def test_a_healing_spell_heals_and_costs_only_mana(table, party):
    run = table.start(BATTLE).take("heal").answer("", "", "", "", "4 5")
    assert (table.sheet(party["Oren"]).number("hp"), table.sheet(party["Tamsin"]).number("mana")) == (14 + 9, 18 - 3)
    assert (run.now.state.earned, run.now.state.checks_left(2)) == (0, 2)


def test_the_grace_period_heals_the_living_and_then_goes_on(table, party):
    run = table.start(BATTLE, areas=SHORT).answer("", 20, "no", "")
    sheet_values.set_value(table.campaign, party["Brannoc"].id, "d20", "dead", True)
    run.take("first-aid").answer("Everyone", "10")
    assert [table.sheet(who).number("hp") for who in party.values()] == [38, 24, 29, 40]
    assert run.answer().now.state.area == 1


def test_taking_back_the_hit_that_beat_a_unit_takes_back_its_vp(table, party):
    run, (first, _) = into_combat(table)
    set_hp(table, first, 3)
    table.start("d20.attack", target={"id": first}).answer(20, 8)
    assert run.now.board.status == "1 of 6 VP"
    corrections.take_back(table.campaign, corrections.latest(table.campaign).id)
    assert run.now.board.status == "0 of 6 VP"


def test_whoever_is_down_neither_tries_nor_casts_until_healed(table, party):
    run = table.start(BATTLE)
    set_hp(table, party["Tamsin"].id, 0)
    assert sorted(options(run)) == ["Brannoc", "Mira", "Oren"]
    assert "Tamsin" not in options(run.take("heal"))
    run.answer("", "Tamsin", "5", "0")
    assert "Tamsin" in options(run)


def test_with_everyone_down_the_checks_end_and_nobody_casts(table, party):
    run = table.start(BATTLE)
    for hero in party.values():
        set_hp(table, hero.id, 0)
    with pytest.raises(Refusal, match="Nobody is left standing"):
        run.take("support")
    assert run.answer().now.state.phase == "alarm"


@pytest.mark.parametrize(("ruled", "can_be_healed"), [("down", True), ("dead", False)])
def test_whoever_is_marked_out_by_hand_does_not_try(table, party, ruled, can_be_healed):
    run = table.start(BATTLE)
    casualties.rule(table.campaign, [party["Mira"].id], ruled)
    assert "Mira" not in options(run)
    assert ("Mira" in options(run.take("heal").answer(""))) == can_be_healed
