import pytest

from storyteller_screen.rules.errors import Refusal

WEEK = 7 * 24 * 3600


@pytest.mark.parametrize(("level", "cost"), [(1, 30), (5, 150), (10, 300)])
def test_a_week_costs_thirty_silver_a_level(table, level, cost):
    ila = table.hero("Ila", level=level, silver=300)
    assert table.start("d20.carousing").answer(1).now.over
    assert table.sheet(ila).number("silver") == 300 - cost


def test_each_face_has_its_result(table):
    names = ["Business", "Contact", "Enmity", "Gossip", "Heroism", "Indiscretion", "Renown", "Windfall"]
    table.start("d20.carousing", revelers=[{}] * 8).answer("1 2 3 4 5 6 7 8")
    said = {line.partition(":")[0] for line in table.journal(public=True)}
    assert {f"Hero {face}, {name}" for face, name in enumerate(names, 1)} <= said


def test_heroes_carouse_in_the_same_weeks_and_pay_for_each(table):
    heroes, began = [table.hero(name, silver=100) for name in ("Ila", "Jon")], table.world.now
    assert table.start("d20.carousing", weeks=2).answer("1 2", "3 4").now.over
    assert [table.sheet(who).number("silver") for who in heroes] == [40, 40]
    assert table.world.now - began == 2 * WEEK


def test_one_who_runs_short_is_told_and_the_rest_go_on_without_them(table, party):
    run = table.start("d20.carousing", weeks=2).answer("1 1 1 1")
    assert "Brannoc needs 150 silver and has 30: 120 short" in run.now.prompt.detail
    assert table.sheet(party["Mira"]).number("silver") == 420 - 150
    assert run.answer("1 1 1").now.over
    assert [table.sheet(who).number("silver") for who in party.values()] == [120, 10, 220, 30]


def test_a_purse_without_a_character_runs_out_too(table):
    run = table.start("d20.carousing", weeks=2, revelers=[{"silver": 59}]).answer(1)
    assert "1 short" in run.now.prompt.detail
    assert run.answer().now.over


def test_a_spree_that_nobody_can_pay_for_is_refused(table):
    ila = table.hero("Ila", level=2, silver=59)
    assert "Ila needs 60 silver and has 59: 1 short" in table.start("d20.carousing").now.blocked
    assert table.sheet(ila).number("silver") == 59


def test_fines_and_windfalls_move_silver(table):
    heroes = [table.hero(name, silver=100) for name in ("Ila", "Jon")]
    run = table.start("d20.carousing").answer("6 8", 20, 55)
    assert [table.sheet(who).number("silver") for who in heroes] == [50, 125]
    assert run.now.board.pieces[0].parts == ("Ila −50", "Jon +25")


def test_a_fine_that_cannot_be_paid_is_refused_and_jail_is_free(table):
    ila = table.hero("Ila", silver=40)
    run = table.start("d20.carousing").answer(6)
    with pytest.raises(Refusal, match="1 short"):
        run.answer(11)
    run.answer()
    assert "Ila spends a night in jail" in table.journal()
    assert table.sheet(ila).number("silver") == 10


def test_a_spree_can_stop_early(table):
    assert table.start("d20.carousing", weeks=4).answer(1).take("stop").now.over


def test_a_paid_week_is_not_priced_again_while_a_fine_is_open(table, party):
    account = table.start("d20.carousing").answer("1 1 1 6").now.board.pieces[0]
    assert (account.parts[-1], account.result) == ("Brannoc −150", "600 silver spent in 1 week")


def test_the_price_of_a_later_week_names_that_week(table, party):
    assert table.start("d20.carousing", weeks=2).answer("1 1 1 1").now.board.pieces[0].result == "450 silver for week 2"
