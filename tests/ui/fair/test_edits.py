"""An edit to a stall changes what it names, and nothing else."""

from fairgames.common.money import Currency
from tests.screen import click, find, type_in, words


def test_a_prize_that_is_typed_again_has_its_cost_and_a_like_name_has_none(volunteer):
    volunteer.add("Raffle").type("Wins 2", "Spa voucher")
    assert volunteer.reads("Cost: Spa voucher") == ""
    assert "leaves out Spa voucher" in volunteer.reads("Fair answer")
    volunteer.type("Price", "2")
    volunteer.type("Wins 2", "toy shop voucher")
    assert volunteer.reads("Cost: Toy shop voucher") == "£20.00"


def test_what_is_typed_under_wins_is_shown_as_read_and_can_be_made_one_prize(volunteer):
    volunteer.add("Hook-a-duck").type("Wins 1", "7 Wonders and Lolly x2")
    assert volunteer.reads("Wins 1, as read") == (
        "Read as 7 × “Wonders” (cost not known yet) + 2 × “Lolly” (£0.10 each)."
    )
    volunteer.click("Wins 1 is one prize")
    assert volunteer.model.stall.rules.results[0].prizes == (("7 Wonders and Lolly x2", 1),)


def test_fewer_tickets_leave_the_goes_and_offer_the_right_number(volunteer):
    volunteer.add("Tombola").type("Tickets", "100")
    assert (volunteer.reads("Goes"), volunteer.model.stall.settings.goes) == ("300", 100)
    assert "only 100" in volunteer.reads("Tickets and goes")
    assert volunteer.click("Fit to the goes").reads("Tickets") == "300"


def test_what_was_raised_stays_through_a_copy_and_new_goes(volunteer):
    volunteer.add("Hook-a-duck").go("Count-up").type("Takings: Hook-a-duck", "135")
    counted = volunteer.table("Count-up")[0]
    volunteer.go("Stalls").type("Goes", "900")
    volunteer.pick("This stall", "Copy")
    assert volunteer.go("Count-up").table("Count-up")[0] == counted
    assert volunteer.reads("Answer").startswith("With 1 of 2 stalls counted")
    volunteer.go("Stalls").select("Hook-a-duck").click("Include them")
    assert volunteer.go("Count-up").table("Count-up")[0][1] == "£450.00"


def test_rules_are_changed_in_place_and_undone_as_one_step(volunteer, fairground):
    before = volunteer.add("Fruit machine").model.stall
    dialog = volunteer.pick("This stall", "Change its rules…").dialog()
    assert "does not follow the Library" in words(dialog)
    type_in(dialog, "Title", "Fruity")
    type_in(dialog, "Result 1: prize 1", "Kite")
    click(dialog, "Use these rules")
    (stall,) = volunteer.wait().model.fair.stalls
    assert (stall.title, stall.settings) == ("Fruity", before.settings)
    assert {item.name: item.cost for item in stall.items} == {"Kite": None, "Sticker": 1_50}
    assert not fairground.library.own_games()
    volunteer.model.undo_stack.undo()
    assert volunteer.wait().model.stall == before


def test_a_sweepstakes_keeps_its_price_through_a_change_of_rules(volunteer, fairground):
    volunteer.page.adding.add_game(next(it for it in fairground.library.games() if it.kind == "sweepstakes"))
    before = volunteer.answer("Keep the numbers").model.stall
    dialog = volunteer.click("Change its rules…").dialog()
    type_in(dialog, "Title", "Grand draw")
    click(dialog, "Use these rules")
    after = volunteer.wait().model.stall
    assert (after.title, after.price, after.items) == ("Grand draw", before.price, before.items)


def test_next_year_asks_which_leftovers_keep(volunteer):
    volunteer.add("Hook-a-duck").go("Count-up").type("Lolly left: Hook-a-duck", "41")
    volunteer.type("Small teddy left: Hook-a-duck", "5")
    find(volunteer.click("Start next year's fair…").dialog(), "41 × Lolly").click()
    assert [item.have for item in volunteer.answer("OK").model.stall.items] == [5, 0]


def test_yen_have_no_halves(volunteer):
    find(volunteer.add("Hook-a-duck").page, "Currency").chosen.emit(Currency("JPY"))
    assert volunteer.answer("Keep the numbers").model.stall.price == 1_00
    volunteer.model.undo_stack.undo()
    assert volunteer.wait().reads("Price") == "£0.50"


def test_a_copy_that_was_played_brings_no_takings_back(volunteer):
    volunteer.add("Hook-a-duck").type("Price", "70p")
    volunteer.go("Count-up").type("Takings: Hook-a-duck", "135")
    volunteer.go("Stalls").pick("This stall", "Play a copy")
    volunteer.go("Stalls").pick("Add a stall", "From the Library", "Hook-a-duck")
    assert [stall.settings.count.takings for stall in volunteer.model.fair.stalls] == [135_00, None]


def test_a_button_whose_change_is_past_a_limit_says_so_and_changes_nothing(volunteer, window, monkeypatch):
    before = volunteer.add("Hook-a-duck").model.fair
    monkeypatch.setattr(type(volunteer.model), "prize_cash", lambda *_: 900_000_000_00)
    volunteer.pick("Fair options", "Floats…").answer("Give every stall this float")
    assert (volunteer.model.fair, "more money than a stall can hold" in words(window)) == (before, True)
    volunteer.answer("Done")
