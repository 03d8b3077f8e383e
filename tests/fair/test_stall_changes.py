import pytest

from fairgames.common.errors import InputError
from fairgames.common.money import Currency
from fairgames.fair import draws
from fairgames.fair.fair import Fair
from fairgames.fair.prize_text import as_one_prize, write_prizes
from fairgames.fair.prizes import with_item, with_prizes
from fairgames.games.items import Item
from tests.fair.planning.stalls import sample

POUNDS = Currency("GBP")


def winners(stall, result):
    return [number for number, ending in enumerate(draws.face_endings(stall.rules), 1) if ending.result == result]


@pytest.mark.parametrize(
    ("typed", "prizes", "cash"),
    [
        ("", {}, 0),
        ("nothing", {}, 0),
        (" lolly,2 Lollies ; 3x Pen + £1 + 20p", {"Lolly": 3, "Pen": 3}, 1_20),
        ("9-volt battery + 50p piece + 2 Xylophones", {"9-volt battery": 1, "50p piece": 1, "Xylophones": 2}, 0),
        ("1,50", {}, 1_50),
        ("Lolly x2", {"Lolly": 2}, 0),
        ("x3 pens; Kite (x2), Yo-yo × 4", {"pens": 3, "Kite": 2, "Yo-yo": 4}, 0),
        ("100 piece jigsaw", {"100 piece jigsaw": 1}, 0),
        ("2 x 100 piece jigsaw + 500 ml bottle", {"100 piece jigsaw": 2, "500 ml bottle": 1}, 0),
        ("4 x 4 truck + Xbox 360 + 2 packs of cards", {"4 x 4 truck": 1, "Xbox 360": 1, "packs of cards": 2}, 0),
        ("2 pounds", {}, 2_00),
        ("10 pound voucher and £5 cash", {"10 pound voucher": 1}, 5_00),
        ("Small teddy and Lolly", {"Small teddy": 1, "Lolly": 1}, 0),
        ("Kite, Pen, and a lolly", {"Kite": 1, "Pen": 1, "Lolly": 1}, 0),
        ("Bat and ball", {"Bat and ball": 1}, 0),
        ("Meal for two, with wine", {"Meal for two, with wine": 1}, 0),
        (as_one_prize("7 Wonders, Lolly and £1"), {"7 Wonders, Lolly and £1": 1}, 0),
        ("£1,000, Cup", {"Cup": 1}, 1_000_00),
    ],
)
def test_prizes_as_they_are_typed(typed, prizes, cash):
    stall = with_prizes(sample("hook-a-duck"), "Star duck", typed)
    result = stall.rules.result_named["Star duck"]
    assert (dict(result.prizes), result.pays) == (prizes, cash)
    assert with_prizes(stall, "Star duck", write_prizes(result, POUNDS)) == stall


def test_a_new_name_takes_a_cost_only_from_the_same_thing():
    def item(typed, *shop):
        return with_prizes(sample("hook-a-duck"), "Star duck", typed, shop).items[0]

    assert item("small teddies") == Item("Small teddy", 14_40, 12)
    assert item("Tall teddy") == Item("Tall teddy")
    assert item("Bike") == Item("Bike")
    assert item("salt, pepper", Item("Salt, pepper", 3_00, 6, have=9)) == Item("Salt, pepper", 3_00, 6)


def test_the_losers_of_a_tombola_can_have_a_sweet():
    stall = with_prizes(sample("tombola"), "Nothing", "Sweet")
    assert (stall.rules.result_named["Nothing"].prizes, stall.items[-1]) == ((("Sweet", 1),), Item("Sweet"))


def test_a_shared_prize_keeps_one_cost_until_it_is_donated():
    fair = Fair("Fair", POUNDS, (sample("hook-a-duck"), sample("lolly-tree")))
    for change, other in (
        ({"cost": 3_00, "have": 5}, Item("Lolly", 3_00, 20)),
        ({"cost": None}, Item("Lolly", 2_00, 20)),
    ):
        assert with_item(fair, 0, "lolly", **change).stalls[1].items[0] == other


def test_fewer_tickets_move_the_star_prize_and_the_goes():
    stall = draws.with_tickets(sample("tombola"), 200)
    assert (stall.settings.goes, winners(stall, "Star prize"), len(winners(stall, "Ends in 0 or 5"))) == (
        200,
        [200],
        39,
    )


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [("Ending in 5 or 0", [5, 10, 15, 20]), ("ends with a 3 or 7", [3, 7, 13, 17]), ("2-4, 9", [2, 3, 4, 9])],
)
def test_winning_numbers_as_they_are_typed(typed, numbers):
    stall = draws.with_numbers(draws.with_tickets(sample("tombola"), 21), "Ends in 0 or 5", typed)
    assert winners(stall, "Ends in 0 or 5") == numbers


@pytest.mark.parametrize("name", ["tombola", "hook-a-duck", "beanbag-toss"])
def test_a_prize_that_is_added_and_removed_changes_nothing(name):
    stall = sample(name)
    added = draws.with_another(stall)
    assert len(winners(added, added.rules.results[0].name)) == 1
    assert draws.without(added, added.rules.results[0].name).rules.steps == stall.rules.steps


def test_the_quick_start_gives_each_prize_a_ticket():
    stall = draws.tombola(Item("Jar", have=80), Item("Hamper", have=2), 5, POUNDS)
    assert (stall.tickets, winners(stall, "Star prize"), len(winners(stall, "Prize"))) == (410, [405, 410], 80)
    with pytest.raises(InputError, match="8,000 tickets"):
        draws.tombola(Item("Jar", have=80), None, 100, POUNDS)
