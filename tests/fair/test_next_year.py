import datetime

import pytest
from msgspec.structs import replace

from fairgames.common.money import Currency
from fairgames.common.work import finish
from fairgames.fair import draws
from fairgames.fair.as_run import keeping_the_day
from fairgames.fair.fair import Fair, Line
from fairgames.fair.files.fair_file import fair_from_table, fair_text, stall_from_table
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.floats import with_cash
from fairgames.fair.next_year import copy_of, next_fair, next_title
from fairgames.fair.prizes import with_prizes
from fairgames.fair.selling import with_uses
from fairgames.fair.settings import CountUp
from fairgames.fair.sheets.fair_sheet import FairPlanner
from fairgames.fair.sizing import with_goes
from fairgames.fair.stall import with_items
from fairgames.files.tables import load_table
from fairgames.games.items import Item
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


@pytest.mark.parametrize("stall", [DUCKS, BURGERS])
@pytest.mark.parametrize("tin", [0, 15_00])
def test_a_tin_with_less_than_its_float_is_questioned_and_leaves_the_plan_as_it_was(stall, tin):
    counted = with_cash(stall, tin, 0)
    assert "less than its float" in sheet(counted).count.doubts[0][0]
    assert after(counted).budget.takings == sheet(stall).budget.takings


def test_donated_prizes_that_were_won_are_to_be_found_again():
    stall = draws.tombola(Item("Wine", have=40), Item("Hamper", have=1), 5, POUNDS)
    made = after(stall.set(count=CountUp(left=(("Wine", 3),))))
    assert made.shopping_answer == "Still to find: 1 × Hamper, 37 × Wine."


def test_cakes_are_asked_for_and_never_listed_as_in_hand():
    cakes = ready_stall("cakes", POUNDS)
    given = with_items(cakes, (replace(it, hoped=False) for it in cakes.items)).set(count=CountUp(120_00))
    for made, row in (
        (sheet(cakes), ["0", "ask for 96"]),
        (sheet(given), ["96", "none"]),
        (after(given), ["0", "ask for 96"]),
    ):
        assert [cell.text for cell in made.shopping.rows[0]][3:5] == row


def test_a_tombola_that_sold_out_has_more_tickets():
    (stall,) = after(ready_stall("tombola", POUNDS).set(count=CountUp(150_00))).fair.stalls
    assert (stall.settings.goes, stall.tickets) == (375, 375)


def test_so_has_one_of_donated_prizes():
    stall = with_prizes(ready_stall("tombola", POUNDS), "Prize", "Wine")
    stall = replace(stall, items=tuple(replace(it, have=40) for it in stall.items))
    assert after(stall.set(count=CountUp(150_00))).fair.stalls[0].tickets == 375


def test_stock_and_takings_that_disagree_are_questioned_and_the_stock_is_followed():
    barbecue = with_uses(ready_stall("barbecue", POUNDS), 1, "2 Sausages + Bun")
    left = ("Patty", 20), ("Sausage", 0), ("Veggie patty", 6), ("Bun", 22)
    counted = barbecue.set(count=CountUp(160_24, None, left))
    assert "would sell for £451.00, but the takings are £160.24" in sheet(counted).count.doubts[0][0]
    assert [sale.sold for sale in after(counted).fair.stalls[0].sells] == [76, 75, 10]
    assert sheet(barbecue.set(count=CountUp(430_00, None, left))).count.doubts == [[]]


def test_visitors_are_those_who_paid_to_come_in():
    ducks = ready_stall("hook-a-duck", POUNDS)
    entry = Line("Entry", 1_00, each=True, actual=262_00)
    fair = after(ducks.set(count=CountUp(131_00)), visitors=300, lines=(entry,)).fair
    assert (fair.visitors, fair.stalls[0].settings.goes, fair.stalls[0].settings.per_visitor) == (262, 262, 1)


@pytest.mark.parametrize(
    ("title", "date", "later"),
    [("Fair", datetime.date(2027, 6, 26), "Fair 2028"), ("Fair", None, "Fair 2027"), ("Fair 2030", None, "Fair 2031")],
)
def test_its_name_has_the_year_after_this_fair(title, date, later):
    assert next_title(Fair(title, POUNDS, date=date), datetime.date(2026, 12, 31)) == later


def test_costs_keep_their_names_when_less_was_spent():
    barbecue = ready_stall("barbecue", POUNDS)
    (stall,) = after(barbecue.set(count=CountUp(spent=sheet(barbecue).budget.outlay - 10_00))).fair.stalls
    assert stall.settings.itemised == (("Charcoal", 7_00), ("Sauces and napkins", 3_00))
