from msgspec.structs import replace

from fairgames.common.money import Currency
from fairgames.common.work import finish
from fairgames.fair.as_run import keeping_the_day
from fairgames.fair.fair import Fair, Line
from fairgames.fair.files.fair_file import fair_from_table, fair_text, stall_from_table
from fairgames.fair.next_year import copy_of, next_fair
from fairgames.fair.settings import CountUp
from fairgames.fair.sheets.fair_sheet import FairPlanner
from fairgames.fair.sizing import with_goes
from fairgames.files.tables import load_table
from tests.fair.planning.stalls import sample

POUNDS = Currency("GBP")
DUCKS = sample("hook-a-duck")
BURGERS = stall_from_table(
    {
        "format": 3,
        "title": "Barbecue",
        "currency": "GBP",
        "sells": [{"name": "Burger", "price": 3, "sold": 96, "uses": {"Patty": 1}}],
        "items": {"Patty": {"cost": 12, "pack": 24}},
    }
)


def sheet(*stalls, **others):
    return finish(FairPlanner().sheet(Fair("Fair", POUNDS, stalls, **others)))


def after(*stalls, keeping=None, **others):
    this = sheet(*stalls, **others)
    fair = next_fair(this.fair, [each.outcome for each in this.count.stalls], keeping)
    return finish(FairPlanner().sheet(fair))


def test_it_begins_with_what_was_left_and_as_many_goes_as_were_sold():
    counted = sample("lolly-tree").set(count=CountUp(100_00, None, (("lolly", 90),)))
    (stall,) = after(counted).fair.stalls
    assert ([item.have for item in stall.items], stall.settings.goes, stall.tickets) == ([90, 0], 200, 200)
    assert stall.settings.count == CountUp()
    assert after(counted, keeping=()).fair.stalls[0].items[0].have == 0


def test_more_is_bought_of_a_prize_that_ran_out_though_fewer_came():
    def teddies(made):
        return next(need for need in made.reports[0].plan.shopping.needs if need.item.name == "Small teddy")

    counted = DUCKS.set(count=CountUp(100_00, None, (("Small teddy", 0),)))
    assert (teddies(sheet(counted)).supply, teddies(after(counted)).needed) == (72, 90)
    assert "ran out last time" in after(counted).reports[0].buys["small teddy"]


def test_what_was_really_spent_is_planned_for():
    made = after(DUCKS.set(count=CountUp(150_00, 140_00)), lines=(Line("Licence", -21_00, actual=-25_00),))
    assert (made.reports[0].plan.outlay, made.fair.lines) == (140_00, (Line("Licence", -25_00),))
    assert made.reports[0].note.endswith("Last time it took £150.00, and cost £140.00.")


def test_leftover_burgers_are_not_kept_and_sales_follow_the_takings():
    (stall,) = after(BURGERS.set(count=CountUp(216_00, None, (("Patty", 24),)))).fair.stalls
    assert (stall.items[0].have, stall.sells[0].sold) == (0, 72)
    assert after(BURGERS.set(count=CountUp(288_00, None, (("Patty", 0),)))).fair.stalls[0].sells[0].sold == 120


def test_a_copy_has_no_takings_and_no_stock():
    stall = replace(DUCKS, items=(replace(DUCKS.items[0], have=9), DUCKS.items[1])).set(count=CountUp(150_00))
    assert copy_of(stall) == DUCKS


def test_what_was_raised_does_not_move_with_later_plans(tmp_path):
    counted = DUCKS.set(count=CountUp(150_00))
    changed = keeping_the_day(counted, replace(with_goes(counted, 900), price=1_00))
    assert sheet(changed, counted).count.table == sheet(counted, counted).count.table
    assert sheet(changed).budget.takings == 900_00
    assert after(changed).fair.stalls[0].settings.goes == 900
    assert keeping_the_day(changed, replace(with_goes(changed, 300), price=50)) == counted
    for fair in (sheet(changed).fair, after(DUCKS.set(count=CountUp(1_00, 0, (("Lolly", 0),)))).fair):
        (path := tmp_path / "fair.toml").write_text(fair_text(fair), "utf-8")
        assert fair_from_table(load_table(path)) == fair
