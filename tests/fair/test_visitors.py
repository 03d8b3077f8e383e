"""A fair that is planned from its visitors, with money that belongs to no stall."""

from datetime import date
from fractions import Fraction

import pytest
from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.fair.files.fair_file import fair_from_table, fair_text
from fairgames.fair.floats import with_takings
from fairgames.fair.visitors import with_following, with_hours, with_visitors
from fairgames.files.tables import read_table
from tests.fair.planning.test_sales import SUMMER, sheet_of, summer


def test_the_whole_summer_fair():
    sheet = sheet_of(summer())
    assert sheet.budget.profit == sheet.budget.takings - sheet.budget.outlay == 1079_20
    spend, wet, busy = (fact.text for fact in sheet.outlook)
    # 645 + 120 + 300 + 150 at the stalls, and 50p to come in.
    assert spend == "£4.55"
    # Barbecue 168.10, cakes 75, castle 60, ducks -45.40, entry 75, and 79 that does not depend on the weather.
    assert wet == "£411.70"
    # Barbecue 505.60, cakes 120, castle 360, ducks 35.60 as their 260 lollies last 312 goes, entry 225, and 79.
    assert busy == "£1,325.20"


def test_only_what_is_for_each_visitor_follows_them():
    fair = with_visitors(summer(), 500)
    barbecue, cakes, castle, ducks = fair.stalls
    assert [sale.sold for stall in (barbecue, cakes, castle) for sale in stall.sells] == [200, 150, 150, 250]
    assert ducks.settings.goes == 500
    assert sheet_of(fair).budget.lines == [250_00, 100_00, -21_00]
    assert with_visitors(fair, 300) == summer()
    assert fair_from_table(read_table(SUMMER.read_text("utf-8").replace("= 300", "= 500"))) == fair


def test_a_stall_that_is_made_to_follow_keeps_its_numbers_through_its_file():
    fair = replace(summer(), visitors=70_001, school="Hill School", date=date(2027, 6, 26))
    fair = with_hours(
        replace(fair, stalls=tuple(with_following(it, 70_001, on=True) for it in fair.stalls)), (720, 900)
    )
    assert fair.stalls[1].sells[0].per_visitor == Fraction(2143, 10**6)
    assert {stall.settings.minutes for stall in fair.stalls} == {180}
    assert fair_from_table(read_table(fair_text(fair))) == fair


def test_other_money_is_counted_as_typed_or_else_as_planned():
    fair = summer()
    fair = fair.with_line(0, replace(fair.lines[0], actual=130_00)).with_stall(1, with_takings(fair.stalls[1], 100_00))
    assert "you have raised £230.00. Their plan was £270.00." in sheet_of(fair).count.answer
    takings = 645_00, 100_00, 300_00, 150_00
    count = sheet_of(replace(fair, stalls=tuple(map(with_takings, fair.stalls, takings)))).count
    assert "The fair raised £1,039.20. The plan was £1,079.20." in count.answer
    assert "Taken as planned: Sponsor, Licence." in count.table.note


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("each = 0.50", "each = 0.50, amount = 1", "either"),
        ("visitors = 300", "visitors = -1", "visitors"),
        ("visitors = 300", 'date = "June"', "year, month and day"),
        ("sold = 150, ", "", "how many will be sold"),
        ("per_visitor = 0.4", "per_visitor = -1", "per_visitor"),
        ("per_visitor = 0.4", "per_visitor = nan", "not a number"),
        ("Patty = 1", "Paty = 1", "Nothing that is sold uses this"),
        ("Patty = 1", "Patty = 0.5", "whole number"),
        ('"Hot dog"', '"burger"', "Two things"),
        ('title = "Cakes"', 'title = "Cakes"\ngame = "custom"', "not both"),
        ("fixed_costs = 90", "fixed_costs = { Hire = -90 }", "negative"),
        ("fixed_costs = 90", "float = { 0 = 5 }", "at least"),
    ],
)
def test_a_fault_in_the_file_is_named(old, new, told):
    with pytest.raises(InputError, match=told):
        fair_from_table(read_table(SUMMER.read_text("utf-8").replace(old, new)))
