import pytest
from msgspec.structs import replace

from fairgames.common.money import Currency
from fairgames.common.work import finish
from fairgames.fair.fair import Fair
from fairgames.fair.files.ready_stalls import READY_STALLS, ready_stall
from fairgames.fair.kinds import stall_of
from fairgames.fair.prizes import with_prizes
from fairgames.fair.settings import CountUp, Offer
from fairgames.fair.sheets.fair_sheet import FairPlanner
from fairgames.fair.sheets.helper_sheet import helper_sheets
from fairgames.fair.stall import STALL_GAMES
from fairgames.files.presets import preset
from fairgames.files.ready_made import ready_made
from fairgames.games.items import Item
from tests.fair.planning.stalls import sample

POUNDS = Currency("GBP")


def sheet(*stalls, target=0):
    return finish(FairPlanner().sheet(Fair("Fair", stalls[0].currency, stalls, target)))


def texts(row):
    return [cell.text for cell in row]


@pytest.mark.parametrize(
    ("goes", "price", "answer"),
    [
        (500, 30, "Spend £124.00. Expect to raise about £26. You break even after 414 goes."),
        (300, 30, "Spend £124.00. Expect to lose about £34. It takes 414 goes to break even."),
        (500, 20, "Spend £124.00. Expect to lose about £24. Even selling all 500 will not break even."),
        (500, 0, "Spend £124.00. Expect to lose about £124. At this price more goes will not help."),
    ],
)
def test_the_answer_in_plain_words(goes, price, answer):
    assert sheet(replace(sample("tombola"), price=price).set(goes=goes)).reports[0].answer == answer


def test_more_goes_are_not_promised_to_break_even_if_they_need_more_prizes():
    (report,) = sheet(replace(sample("hook-a-duck"), price=30).set(offer=Offer(3, 1_00))).reports
    assert report.answer.endswith("Expect to lose about £25. At this price the takings do not cover the costs.")
    assert report.warnings == ["The offer costs more than 3 single goes."]


def test_with_leftovers_kept_the_cost_of_what_is_won_is_told():
    assert sheet(sample("beanbag-toss")).reports[0].note.startswith("The prizes won cost $21.00 on average")


def test_too_few_donated_prizes_for_a_tombolas_tickets_are_told():
    stall = replace(sample("tombola"), items=(Item("Hamper", have=1), Item("Jar of sweets", have=80)))
    made = sheet(stall)
    assert made.reports[0].warnings == [
        "Jar of sweets: there are 99 to be won, and you have 80. The chance that a winner finds none left is 100%."
    ]
    assert "find 19 more" in texts(made.shopping.rows[0])


def test_every_ready_made_stall_raises_money_with_no_warning():
    for report in sheet(*(ready_stall(name, POUNDS) for name in READY_STALLS)).reports:
        assert (report.plan.mean_profit > 50_00, report.warnings) == (True, [])


def test_every_game_in_the_library_that_can_be_a_stall_is_planned():
    for game in (game for game in ready_made() if game.kind in STALL_GAMES):
        (report,) = sheet(replace(stall_of(preset(game.name)), price=1_00).set(goes=20)).reports
        assert report.plan.takings == 20_00, game.name
        assert helper_sheets([report])[0].steps


def test_a_stall_that_cannot_be_planned_is_left_out_and_says_why():
    ducks = sample("hook-a-duck")
    step = ducks.rules.steps[0]
    endless = replace(
        ducks, rules=replace(ducks.rules, steps=(replace(step, rules=(replace(step.rules[1], then="Go"),)),))
    )
    made = sheet(ducks, endless)
    assert "never finish" in made.reports[1]
    assert made.answer == "The fair should raise about £30. Stalls that cannot be planned are left out."


def test_the_count_up_allows_for_cash_prizes_leftovers_and_shared_packs():
    ducks = sample("hook-a-duck")
    cash = with_prizes(ducks, "Star duck", "£1.20").set(count=CountUp(45_00))
    (counted,) = sheet(cash).count.stalls
    assert (counted.planned_takings, counted.profit, counted.sold) == (90_00, 45_00 - 26_00 - 8_00, 150)
    kept = ducks.set(leftovers="kept", count=CountUp(150_00, None, (("Lolly", 10), ("Small teddy", 22))))
    assert sheet(kept).count.stalls[0].profit == 150_00 - 8_00 - 250 * 10 - 50 * 1_20
    as_planned = sheet(*[ducks.set(count=CountUp(150_00))] * 2, target=100_00).count
    assert as_planned.answer == "The fair raised £73.60. The plan was £73.60. That is £26.40 short of your target."
    paid = sheet(*[ducks.set(count=CountUp(150_00, 100_00))] * 2).count
    assert texts(paid.table.total) == ["Total", "£300.00", "£300.00", "£73.60", "£100.00", "+£26.40"]


def test_prizes_that_are_neither_in_hand_nor_for_sale_are_in_both_answers():
    made = sheet(replace(sample("tombola"), items=(Item("Hamper"), Item("Jar of sweets", have=80))))
    assert made.shopping_answer == "Still to find: 1 × Hamper, 19 × Jar of sweets."
    assert made.reports[0].answer.startswith(made.shopping_answer)


def test_a_prize_that_is_given_while_it_lasts_need_not_be_found():
    made = sheet(replace(sample("hook-a-duck"), items=(Item("Lolly", 2_00, 20), Item("Small teddy", have=1))))
    assert "find" not in made.shopping_answer + made.reports[0].answer.lower()


@pytest.mark.parametrize(
    ("price", "offer", "coin"),
    [(50, None, "50p"), (75, None, "5p"), (99, None, "1p"), (22_00, None, "£1"), (1_00, Offer(3, 2_50), "50p")],
)
def test_the_float_can_give_change_for_the_price_and_the_offer(price, offer, coin):
    (report,) = sheet(replace(sample("hook-a-duck"), price=price).set(offer=offer)).reports
    assert helper_sheets([report])[0].float_note.split(" × ")[1].split()[0] == coin


def test_the_tables_say_where_cash_prizes_and_kept_leftovers_went():
    ducks = sample("hook-a-duck")
    made = sheet(ducks), sheet(with_prizes(ducks, "Star duck", "£1")), sheet(ducks.set(leftovers="kept"))
    assert [(each.stalls.note, each.count.table.note) for each in made] == [
        ("", ""),
        (
            "Cash prizes of £50.00 come out of the profit.",
            "Takings here are what stays in the tin, after cash prizes: £50.00 in the plan.",
        ),
        ("Kept leftovers of £27.40 count as profit.", ""),
    ]


def test_more_leftovers_than_the_whole_fair_had_are_questioned():
    ducks = sample("hook-a-duck")
    counted = ducks.set(count=CountUp(1_00, None, (("Lolly", 300),)))
    assert sheet(counted).count.doubts == [["Lolly: check the count, as 300 are left and the plan began with 260."]]
    assert sheet(counted, ducks).count.doubts == [[], []]


def test_takings_that_are_mostly_luck_do_not_set_next_years_goes():
    craps = stall_of(preset("craps")).set(count=CountUp(20_00))
    assert sheet(craps).count.stalls[0].sold is None


def test_a_near_certainty_is_not_a_row_of_nines():
    stall = replace(sample("tombola"), items=(Item("Hamper", have=1), Item("Jar of sweets", have=12))).set(goes=300)
    assert sheet(stall).reports[0].warnings[0].endswith("none left is over 99%.")


def test_a_classroom_game_with_no_prize_asks_for_one():
    doubles = replace(stall_of(preset("doubles")), price=50)
    assert sheet(doubles).reports[0].warnings == ["Nothing can be won yet. Type a prize under Wins."]
    assert not sheet(with_prizes(doubles, "Double", "$1")).reports[0].warnings
