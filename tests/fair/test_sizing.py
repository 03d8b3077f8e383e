import pytest

from fairgames.common.money import Currency
from fairgames.common.work import finish
from fairgames.fair import draws
from fairgames.fair.fair import Fair
from fairgames.fair.files.fair_file import stall_from_table, stall_table
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.sheets.fair_sheet import FairPlanner
from fairgames.fair.sizing import fitted, fitting_size, with_goes, with_pace
from fairgames.fair.visitors import with_visitors
from fairgames.games.items import Item
from tests.fair.planning.stalls import sample

POUNDS = Currency("GBP")


def ready(name):
    return ready_stall(name, POUNDS)


def report(stall):
    return finish(FairPlanner().report(stall))


def needed(stall):
    return [need.needed for need in report(stall).plan.shopping.needs]


def test_a_tree_of_80_raises_28_pounds():
    assert report(with_goes(ready("lolly-tree"), 80)).plan.mean_profit == 28_00


@pytest.mark.parametrize(
    ("name", "visitors", "tickets", "prizes"),
    [
        ("lolly-tree", 900, 900, [900, 90]),
        ("lucky-dip", 60, 60, [4, 56]),
        ("tombola", 120, 120, [1, 23]),
        ("tombola", 1_000, 1_000, [1, 199]),
        ("raffle", 2_000, 3_000, [1, 1, 1]),
        ("raffle", 20, 100, [1, 1, 1]),
    ],
)
def test_draws_follow_the_visitors(name, visitors, tickets, prizes):
    (stall,) = with_visitors(Fair("Fair", POUNDS, (ready(name).set(per_visitor=1),)), visitors).stalls
    assert (stall.settings.goes, stall.tickets, needed(stall)) == (visitors, tickets, prizes)


@pytest.mark.parametrize("name", ["lolly-tree", "tombola", "raffle", "lucky-dip"])
@pytest.mark.parametrize("goes", [1, 7, 100_000])
def test_a_draw_goes_on_following_after_any_number(name, goes):
    assert with_goes(with_goes(ready(name), goes), 300).tickets == ready(name).tickets


def test_a_number_of_tickets_that_was_chosen_stays_and_says_what_is_left():
    stall = with_goes(sample("tombola").set(goes=400), 300)
    assert (stall.tickets, fitting_size(stall), fitted(stall).tickets) == (500, 300, 300)
    assert report(stall).note == (
        "With 200 unsold, expect prizes left over: Jar of sweets (40). The chance that nobody wins “Hamper” is 40%."
    )


def test_a_tombola_of_prizes_in_hand_keeps_its_size():
    stall = draws.tombola(Item("Jar", have=40), None, 5, POUNDS)
    assert [with_goes(stall, goes).tickets for goes in (50, 900)] == [200, 200]


def test_goes_come_back_with_the_tickets():
    fewer = stall_from_table(stall_table(draws.with_tickets(ready("tombola"), 100)))
    assert (fewer.settings.goes, draws.with_tickets(fewer, 500).settings.goes) == (100, 300)
    assert draws.with_count(draws.with_count(ready("lolly-tree"), 1, 20), 1, 270) == ready("lolly-tree")


@pytest.mark.parametrize("name", ["lolly-tree", "hook-a-duck", "raffle"])
def test_goes_come_back_when_they_are_no_longer_estimated(name):
    estimated = with_pace(ready(name), 25)
    assert (estimated.settings.goes, with_pace(estimated, 0)) == (288, ready(name))


@pytest.mark.parametrize("name", ["lolly-tree", "tombola", "raffle", "lucky-dip"])
def test_a_draw_has_its_own_mix_again_whatever_sizes_it_has_been(name):
    stall = ready(name)
    for goes in (3, 14, 1_001, 23):
        stall = stall_from_table(stall_table(with_goes(stall.set(per_visitor=None), goes)))
    assert with_goes(stall, 300).rules == with_goes(ready(name), 300).rules


def test_a_count_typed_in_a_small_draw_is_the_new_mix():
    stall = draws.with_counts(with_goes(ready("lucky-dip"), 10), [3, 7])
    assert needed(with_goes(stall, 100)) == [30, 70]
